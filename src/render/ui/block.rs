//! The one layout. A screen says what it holds as a tree of blocks, and this fits that to any room and any length of words.
//!
//! Widths go down the tree and heights come back up. Text wraps, and so does a row. A block is centred in the height it is given.

use std::ops::Range;

use macroquad::math::{Rect, Vec2, vec2};

use super::{Style, Ui, around};

/// A text is cut after so many lines, unless it asks for another number.
const USUAL_LINES: usize = 6;

type Painter<'a> = Box<dyn FnMut(&Ui, Rect) + 'a>;

#[derive(Default)]
pub struct Block<'a> {
    content: Content<'a>,
    least: Vec2,
    padding: Vec2,
    /// Whether it takes a share of the room that its row or column has left over.
    grows: bool,
    /// Whether it gives up width, down to its least, before its row would wrap.
    yields: bool,
    /// Whether it is left out of a column that would otherwise be too high.
    is_optional: bool,
    /// This draws in the block's place, under its content.
    painter: Option<Painter<'a>>,
}

#[derive(Default)]
enum Content<'a> {
    #[default]
    Nothing,
    /// It has at most so many lines. With 1, it shrinks before it is cut.
    Text(String, Style, usize),
    Row(Group<'a>),
    Column(Group<'a>),
}

struct Group<'a> {
    blocks: Vec<Block<'a>>,
    gap: f32,
    /// This share of the room that nothing takes comes before the blocks.
    anchor: f32,
}

pub fn text<'a>(words: impl Into<String>, style: Style) -> Block<'a> {
    Block { content: Content::Text(words.into(), style, USUAL_LINES), ..Block::default() }
}

/// A word or two in capitals, as over a value.
pub fn label<'a>(words: &str, style: Style) -> Block<'a> {
    text(words.to_uppercase(), style)
}

/// Sets blocks side by side from the left, and goes on to another line where they do not fit.
pub fn row<'a>(gap: f32, blocks: impl IntoIterator<Item = Block<'a>>) -> Block<'a> {
    Block { content: Content::Row(Group::new(blocks, gap, 0.0)), ..Block::default() }
}

pub fn column<'a>(gap: f32, blocks: impl IntoIterator<Item = Block<'a>>) -> Block<'a> {
    Block { content: Content::Column(Group::new(blocks, gap, 0.5)), ..Block::default() }
}

/// `paint` is given a place of at least this size, if there is room.
pub fn picture<'a>(width: f32, height: f32, paint: impl FnMut(&Ui, Rect) + 'a) -> Block<'a> {
    Block::default().least(width, height).over(paint)
}

impl<'a> Block<'a> {
    pub fn least(self, width: f32, height: f32) -> Self {
        Self { least: vec2(width, height), ..self }
    }

    pub fn padded(self, x: f32, y: f32) -> Self {
        Self { padding: vec2(x, y), ..self }
    }

    pub fn grow(self) -> Self {
        Self { grows: true, ..self }
    }

    /// It grows, and also yields.
    pub fn flex(self) -> Self {
        Self { grows: true, yields: true, ..self }
    }

    pub fn optional(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub fn over(self, paint: impl FnMut(&Ui, Rect) + 'a) -> Self {
        Self { painter: Some(Box::new(paint)), ..self }
    }

    /// Limits a text to so many lines.
    pub fn lines(mut self, most: usize) -> Self {
        if let Content::Text(.., lines) = &mut self.content {
            *lines = most;
        }
        self
    }

    /// Puts a row's or a column's blocks at its start with 0, and at its end with 1.
    pub fn anchored(mut self, share: f32) -> Self {
        if let Content::Row(group) | Content::Column(group) = &mut self.content {
            group.anchor = share;
        }
        self
    }

    /// Such a block takes no room, and has no gap beside it.
    pub fn is_empty(&self) -> bool {
        let has_content = match &self.content {
            Content::Nothing => false,
            Content::Text(words, ..) => !words.is_empty(),
            Content::Row(group) | Content::Column(group) => !group.blocks.is_empty(),
        };
        !has_content && self.least == Vec2::ZERO && !self.grows
    }

    /// Returns the width at which nothing in it wraps.
    pub fn width(&self, ui: &Ui) -> f32 {
        let inner = match &self.content {
            Content::Nothing => 0.0,
            Content::Text(words, style, _) => {
                words.lines().map(|line| ui.width(line, ui.sized(*style))).fold(0.0, f32::max)
            }
            Content::Row(group) => group.total(group.blocks.iter().map(|block| block.width(ui))),
            Content::Column(group) => group.blocks.iter().map(|block| block.width(ui)).fold(0.0, f32::max),
        };
        self.least.x.max(inner + 2.0 * self.padding.x).ceil()
    }

    pub fn height(&self, ui: &Ui, width: f32) -> f32 {
        let width = width - 2.0 * self.padding.x;
        let inner = match &self.content {
            Content::Nothing => 0.0,
            Content::Text(words, style, most) => {
                let style = ui.sized(*style);
                ui.lines(words, width, *most, style).len() as f32 * style.line_height()
            }
            Content::Row(group) => group.stacked(ui, &group.wrapped(ui, width)),
            Content::Column(group) => group.total(group.blocks.iter().map(|block| block.height(ui, width))),
        };
        self.least.y.max(inner + 2.0 * self.padding.y)
    }

    /// Returns the size that it takes by itself, where it may be so wide.
    pub fn size(&self, ui: &Ui, most_width: f32) -> Vec2 {
        let width = self.width(ui).min(most_width);
        vec2(width, self.height(ui, width))
    }

    /// Draws it at its own size, and returns its place. With an `anchor` of 0 that is at the top left of `room`, and with 1 at
    /// the bottom right.
    pub fn float(mut self, ui: &Ui, room: Rect, anchor: Vec2) -> Rect {
        let size = self.size(ui, room.w).min(room.size());
        let place = around(room.point() + size / 2.0 + anchor * (room.size() - size), size);
        self.draw(ui, place);
        place
    }

    /// Draws it across the top of `room`, which keeps the rest.
    pub fn take_top(mut self, ui: &Ui, room: &mut Rect) {
        let place = Rect { h: self.height(ui, room.w), ..*room };
        (room.y, room.h) = (place.bottom(), room.h - place.h);
        self.draw(ui, place);
    }

    /// The same at the foot.
    pub fn take_foot(mut self, ui: &Ui, room: &mut Rect) {
        let height = self.height(ui, room.w);
        room.h -= height;
        self.draw(ui, Rect { y: room.bottom(), h: height, ..*room });
    }

    pub fn draw(&mut self, ui: &Ui, place: Rect) {
        self.painter.iter_mut().for_each(|paint| paint(ui, place));
        let inside = around(place.center(), place.size() - 2.0 * self.padding);
        match &mut self.content {
            Content::Nothing => {}
            Content::Text(words, style, most) => {
                let style = if *most == 1 {
                    ui.shrunk_to_fit(words, inside.w, ui.sized(*style))
                } else {
                    ui.sized(*style)
                };
                let height = ui.lines(words, inside.w, *most, style).len() as f32 * style.line_height();
                ui.paragraph(words, around(inside.center(), vec2(inside.w, height)), style);
            }
            Content::Row(group) => group.draw_row(ui, inside),
            Content::Column(group) => group.draw_column(ui, inside),
        }
    }
}

/// One line of a row holds these blocks, at these widths.
type RowLine = (Range<usize>, Vec<f32>);

impl<'a> Group<'a> {
    fn new(blocks: impl IntoIterator<Item = Block<'a>>, gap: f32, anchor: f32) -> Self {
        Self { blocks: blocks.into_iter().filter(|block| !block.is_empty()).collect(), gap, anchor }
    }

    fn total(&self, lengths: impl Iterator<Item = f32>) -> f32 {
        (lengths.map(|length| length + self.gap).sum::<f32>() - self.gap).max(0.0)
    }

    /// Shares what `lengths` leave of `room` among the blocks that grow.
    fn share(&self, blocks: Range<usize>, lengths: &mut [f32], room: f32) {
        let (spare, blocks) = ((room - self.total(lengths.iter().copied())).max(0.0), &self.blocks[blocks]);
        let growers = blocks.iter().filter(|block| block.grows).count() as f32;
        lengths
            .iter_mut()
            .zip(blocks)
            .filter(|(_, block)| block.grows)
            .for_each(|(length, _)| *length += spare / growers);
    }

    fn wrapped(&self, ui: &Ui, room: f32) -> Vec<RowLine> {
        let mut lines = Vec::<RowLine>::new();
        for (index, block) in self.blocks.iter().enumerate() {
            let width = room.min(if block.yields { block.least.x } else { block.width(ui) });
            match lines
                .last_mut()
                .filter(|(_, widths)| self.total(widths.iter().copied().chain([width])) <= room + 0.01)
            {
                Some((blocks, widths)) => {
                    blocks.end += 1;
                    widths.push(width);
                }
                None => lines.push((index..index + 1, vec![width])),
            }
        }
        lines.iter_mut().for_each(|(blocks, widths)| self.share(blocks.clone(), widths, room));
        lines
    }

    fn height_of(&self, ui: &Ui, (blocks, widths): &RowLine) -> f32 {
        self.blocks[blocks.clone()]
            .iter()
            .zip(widths)
            .map(|(block, &width)| block.height(ui, width))
            .fold(0.0, f32::max)
    }

    /// The lines of a row have no gap between them, since text has its own leading.
    fn stacked(&self, ui: &Ui, lines: &[RowLine]) -> f32 {
        lines.iter().map(|line| self.height_of(ui, line)).sum()
    }

    fn draw_row(&mut self, ui: &Ui, room: Rect) {
        let lines = self.wrapped(ui, room.w);
        let spare = room.h - self.stacked(ui, &lines);
        // A lone line takes the whole height, so that what can be pressed in it is as large as it can be.
        let (mut y, extra) = if lines.len() == 1 { (room.y, spare) } else { (room.y + spare / 2.0, 0.0) };
        for line in lines {
            let height = self.height_of(ui, &line) + extra;
            let mut x = room.x + self.anchor * (room.w - self.total(line.1.iter().copied()));
            for (block, width) in self.blocks[line.0].iter_mut().zip(line.1) {
                block.draw(ui, Rect::new(x, y, width, height));
                x += width + self.gap;
            }
            y += height;
        }
    }

    fn draw_column(&mut self, ui: &Ui, room: Rect) {
        let mut heights = Vec::from_iter(self.blocks.iter().map(|block| block.height(ui, room.w)));
        while self.total(heights.iter().copied()) > room.h + 0.01
            && let Some(last) = self.blocks.iter().rposition(|block| block.is_optional)
        {
            self.blocks.remove(last);
            heights.remove(last);
        }
        self.share(0..heights.len(), &mut heights, room.h);
        let mut y = room.y + self.anchor * (room.h - self.total(heights.iter().copied())).max(0.0);
        for (block, height) in self.blocks.iter_mut().zip(heights) {
            block.draw(ui, Rect { y, h: height, ..room });
            y += height + self.gap;
        }
    }
}
