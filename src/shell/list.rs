//! The rows of a menu. They make a table where the page is wide enough, and otherwise each takes as many lines as it needs.

use macroquad::math::Rect;

use super::Frame;
use super::menu::{Menu, row_style};
use crate::render::ui::{Block, Style, Ui, column, label, row, text};

/// A table wraps a title that is wider.
const TITLE_WIDTH: f32 = 250.0;
/// So many rows from the top of a list decide its form, and so many from the first in sight.
const MEASURED: [usize; 2] = [64, 16];
/// A few rows may be higher than they need to be by this factor.
const AIRINESS: f32 = 1.25;

pub struct Entry<'a> {
    pub icon: Block<'a>,
    pub title: String,
    /// Unless this has a colour, the title is brighter while it is chosen.
    pub style: Style,
    /// Each of these has a column in a table, and so has the value, which comes last.
    pub details: Vec<Block<'a>>,
    pub value: Block<'a>,
    /// It stands under the title if every row then fits, and otherwise under the list while the row is chosen.
    pub note: String,
}

impl Entry<'_> {
    pub fn new(title: impl Into<String>, style: Style) -> Self {
        let (icon, value) = Default::default();
        Self { icon, title: title.into(), style, details: Vec::new(), value, note: String::new() }
    }
}

pub struct List<'a> {
    pub count: usize,
    entry: Box<dyn Fn(usize) -> Entry<'a> + 'a>,
    /// These stand over a table's columns, or else before each detail.
    pub heads: Vec<String>,
    /// Details lie at the left of their columns with 0, and at the right with 1.
    pub anchor: f32,
    /// Whether a row is costly, so that only those near the ones in sight are asked for.
    pub is_lazy: bool,
    /// This is shown in place of no rows.
    pub if_empty: String,
}

/// How a list is set at one width.
pub(super) struct Form {
    /// A table has the width of each detail, and then that of the value.
    columns: Option<Vec<f32>>,
    has_notes: bool,
    heads_height: f32,
    row_height: f32,
}

impl Form {
    pub(super) fn height(&self, rows: usize) -> f32 {
        self.heads_height + self.row_height * rows as f32
    }

    pub(super) fn airy_height(&self, rows: usize) -> f32 {
        self.heads_height + (AIRINESS * self.row_height).floor() * rows as f32
    }
}

impl<'a> List<'a> {
    pub fn new(count: usize, entry: impl Fn(usize) -> Entry<'a> + 'a) -> Self {
        Self {
            count,
            entry: Box::new(entry),
            heads: Vec::new(),
            anchor: 0.0,
            is_lazy: false,
            if_empty: String::new(),
        }
    }

    pub(super) fn measured(&self, menu: &Menu) -> impl Iterator<Item = Entry<'a>> {
        let from_top = self.count.min(if self.is_lazy { 0 } else { MEASURED[0] });
        (0..from_top)
            .chain(from_top.max(menu.top())..self.count.min(menu.top() + MEASURED[1]))
            .map(&self.entry)
    }

    pub(super) fn note(&self, menu: &Menu) -> String {
        if menu.chosen < self.count { (self.entry)(menu.chosen).note } else { String::new() }
    }

    pub(super) fn form(&self, ui: &Ui, menu: &Menu, width: f32, has_notes: bool) -> Form {
        let mut columns = Vec::from_iter(self.heads.iter().map(|head| label(head, Style::LABEL).width(ui)));
        let mut title_width = 0f32;
        for Entry { icon, title, style, details, value, note } in self.measured(menu) {
            let words = column(
                0.0,
                [text(title, style), text(if has_notes { note } else { String::new() }, Style::BODY)],
            );
            title_width = title_width.max(icon.width(ui) + words.width(ui).min(TITLE_WIDTH));
            columns.resize(columns.len().max(details.len() + 1), 0.0);
            columns
                .iter_mut()
                .zip(details.iter().chain([&value]))
                .for_each(|(width, cell)| *width = width.max(cell.width(ui)));
        }
        let gap = ui.spacing().padding.x + 2.0;
        let cells = columns.iter().filter(|&&width| width > 0.0).map(|width| width + gap);
        let needed = title_width + 3.0 * gap + cells.sum::<f32>();
        let mut form = Form {
            columns: (needed <= width).then_some(columns),
            has_notes,
            heads_height: 0.0,
            row_height: 0.0,
        };
        let least = if menu.is_inert { 0.0 } else { ui.spacing().target };
        form.row_height = self
            .measured(menu)
            .map(|entry| self.row(ui, entry, &form, false).height(ui, width))
            .fold(least, f32::max)
            .ceil();
        form.heads_height = if form.columns.is_some() && !self.heads.is_empty() { 28.0 } else { 0.0 };
        form
    }

    pub(super) fn draw(&self, frame: &Frame, menu: &mut Menu, form: &Form, mut area: Rect) {
        let (ui, chosen) = (frame.ui, (!menu.is_inert).then_some(menu.chosen));
        if self.count == 0 {
            return text(&self.if_empty, Style::LARGE.dim().centred()).draw(ui, area);
        }
        if let Some(columns) = form.columns.as_ref().filter(|_| form.heads_height > 0.0) {
            let heads = self.heads.iter().map(|head| label(head, Style::LABEL)).chain([Block::default()]);
            let heads = row(
                ui.spacing().padding.x + 2.0,
                [Block::default().flex()].into_iter().chain(self.cells(heads, columns)),
            );
            heads.padded(ui.spacing().padding.x, 0.0).least(0.0, form.heads_height).take_top(ui, &mut area);
        }
        let in_sight = (area.h / form.row_height + 0.001).floor().clamp(1.0, self.count as f32);
        let height = (area.h / in_sight).clamp(form.row_height, (AIRINESS * form.row_height).floor());
        menu.draw(frame, area, height, self.count, |number, place| {
            self.row(ui, (self.entry)(number), form, chosen.is_none_or(|chosen| chosen == number))
                .draw(ui, place);
        });
    }

    fn cells(
        &self,
        cells: impl Iterator<Item = Block<'a>>,
        columns: &[f32],
    ) -> impl Iterator<Item = Block<'a>> {
        let anchors = (1..columns.len()).map(|_| self.anchor).chain([1.0]);
        cells
            .zip(columns)
            .zip(anchors)
            .map(|((cell, &width), anchor)| row(0.0, [cell]).anchored(anchor).least(width, 0.0))
    }

    fn row(&self, ui: &Ui, entry: Entry<'a>, form: &Form, is_chosen: bool) -> Block<'a> {
        let Entry { icon, title, style, mut details, value, note } = entry;
        let title = text(title, row_style(style, is_chosen)).lines(2);
        let note = text(if form.has_notes { note } else { String::new() }, Style::BODY.dim());
        let padding = (ui.spacing().padding.x, if note.is_empty() { 1.0 } else { 5.0 });
        let whole = match &form.columns {
            Some(columns) => {
                details.resize_with(columns.len() - 1, Block::default);
                let cells = self.cells(details.into_iter().chain([value]), columns);
                row(
                    ui.spacing().padding.x + 2.0,
                    [icon, column(0.0, [title, note]).flex()].into_iter().chain(cells),
                )
            }
            None => {
                let heads = self.heads.iter().map(String::as_str).chain(std::iter::repeat(""));
                let details = details.into_iter().zip(heads).filter(|(detail, _)| !detail.is_empty());
                let details = row(
                    12.0,
                    details.map(|(detail, head)| row(5.0, [text(head, Style::SMALL.dim()), detail])),
                );
                row(
                    8.0,
                    [
                        icon,
                        column(0.0, [row(8.0, [title.grow(), value]).anchored(1.0), details, note]).flex(),
                    ],
                )
            }
        };
        whole.padded(padding.0, padding.1)
    }
}
