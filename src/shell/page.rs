//! What a menu screen holds: a heading, a list or some other body in a panel, a note, and hints.

use macroquad::math::{Rect, Vec2, vec2};

use super::Frame;
use super::list::List;
use super::menu::Menu;
use crate::render::ui::{
    Block, Hint, Style, Ui, around, column, fitted, hints, inset, narrowed, rule, split_left, split_top,
    text, theme,
};
use crate::words::say;

/// The button in the top right corner of a page that is used by touch has this side.
pub const CORNER: f32 = 48.0;
/// A picture takes at most this share of a panel beside a list, or that under it.
const PICTURE_SHARES: [f32; 2] = [0.45, 0.4];

type Picture<'a> = (Vec2, Box<dyn FnOnce(Rect) + 'a>);

pub struct Page<'a> {
    frame: &'a Frame<'a>,
    heading: String,
    /// The panel is no wider.
    width: f32,
    hints: Vec<(Vec<&'static str>, &'static str)>,
    tap_hint: String,
    can_go_back: bool,
    above: Vec<Block<'a>>,
    note: String,
    picture: Option<Picture<'a>>,
}

impl<'a> Page<'a> {
    pub fn new(frame: &'a Frame<'a>, heading: String, width: f32) -> Self {
        let (hints, tap_hint, above, note, picture) = Default::default();
        Self { frame, heading, width, hints, tap_hint, can_go_back: true, above, note, picture }
    }

    /// `does` is the id of a message, here and in the next two.
    pub fn hint(mut self, keys: &[&'static str], does: &'static str) -> Self {
        self.hints.push((keys.into(), does));
        self
    }

    pub fn confirm(self, does: &'static str) -> Self {
        let key = self.frame.menu_labels()[0];
        self.hint(&[key], does)
    }

    /// A player who is using a finger gets this in place of the hints.
    pub fn tap(self, advice: &'static str) -> Self {
        Self { tap_hint: say!(advice), ..self }
    }

    /// Leaves out the hint for going back, where that only goes on.
    pub fn one_way(self) -> Self {
        Self { can_go_back: false, ..self }
    }

    /// Adds a block between the heading and the panel.
    pub fn above(mut self, block: Block<'a>) -> Self {
        self.above.push(block);
        self
    }

    pub fn note(self, note: String) -> Self {
        Self { note, ..self }
    }

    /// The list shares its panel with a picture of this shape.
    pub fn picture(self, shape: Vec2, draw: impl FnOnce(Rect) + 'a) -> Self {
        Self { picture: Some((shape, Box::new(draw))), ..self }
    }

    /// Draws the page, with a panel that is as high as `body` needs or the page allows.
    pub fn show(mut self, mut body: Block) {
        let (ui, mut room) = (self.frame.ui, self.draw_margins());
        footnote(&self.note).take_foot(ui, &mut room);
        let inside = self.inside(room);
        let area = draw_panel(ui, inside, body.height(ui, inside.w));
        body.draw(ui, area);
    }

    /// Draws the page with a list in its panel.
    pub fn list(mut self, menu: &mut Menu, list: List) {
        let (ui, mut room) = (self.frame.ui, self.draw_margins());
        let list_area = |note_height| self.shared(self.inside(Rect { h: room.h - note_height, ..room })).0;
        let area = list_area(footnote(&self.note).height(ui, room.w));
        let mut form = list.form(ui, menu, area.w, true);
        let mut note = footnote(&self.note);
        if form.height(list.count) > area.h && list.measured(menu).any(|entry| !entry.note.is_empty()) {
            // Every row's note must have room, or the list would change its size as the choice moves.
            let with = |own: String| footnote(format!("{own} {}", self.note).trim());
            let height =
                list.measured(menu).map(|entry| with(entry.note).height(ui, room.w)).fold(0.0, f32::max);
            form = list.form(ui, menu, list_area(height).w, false);
            note = with(list.note(menu)).least(0.0, height);
        }
        note.take_foot(ui, &mut room);
        let is_full = self.picture.is_some() || list.count == 0;
        let panel =
            draw_panel(ui, self.inside(room), if is_full { room.h } else { form.airy_height(list.count) });
        let (area, place) = self.shared(panel);
        list.draw(self.frame, menu, &form, area);
        self.picture.into_iter().for_each(|(_, draw)| draw(place));
    }

    /// Draws all that lies round the panel and the note, and returns the room that is left for them.
    fn draw_margins(&mut self) -> Rect {
        let (ui, spacing) = (self.frame.ui, self.frame.ui.spacing());
        let (top, room) = split_top(narrowed(ui.page(), 4.0), spacing.header);
        let heading = text(&self.heading, Style::HEADING.centred()).lines(1).grow();
        let underline = column(0.0, [rule(theme::with_opacity(theme::accent(), 0.7))]);
        let underline = underline.padded((top.w / 2.0 - 260.0).max(0.0), spacing.padding.y);
        column(0.0, [heading, underline]).draw(ui, narrowed(top, CORNER - 4.0));

        let mut room = narrowed(room, (room.w - self.width.max(900.0)).max(0.0) / 2.0);
        let back = [self.frame.menu_labels()[1]];
        let all = self
            .hints
            .iter()
            .map(|(keys, does)| (&keys[..], *does))
            .chain(self.can_go_back.then_some((&back[..], "back")));
        foot(ui, &Vec::from_iter(all), &self.tap_hint).take_foot(ui, &mut room);
        column(0.0, self.above.drain(..)).take_top(ui, &mut room);
        room
    }

    /// Returns the inside of the largest panel that `room` holds.
    fn inside(&self, room: Rect) -> Rect {
        around(room.center(), vec2(room.w.min(self.width), room.h) - 2.0 * self.frame.ui.spacing().padding)
    }

    /// Returns the places of the list, and of the picture beside it or under it.
    fn shared(&self, panel: Rect) -> (Rect, Rect) {
        let Some((shape, _)) = self.picture else { return (panel, Rect::default()) };
        let [beside, under] = PICTURE_SHARES;
        let (list, rest) = match panel.w > 1.1 * panel.h {
            true => split_left(panel, panel.w - 10.0 - (panel.h * shape.x / shape.y).min(beside * panel.w)),
            false => split_top(panel, panel.h - (panel.w * shape.y / shape.x).min(under * panel.h)),
        };
        (list, fitted(shape, inset(Rect { x: rest.x + 10.0, w: rest.w - 10.0, ..rest }, 3.0)))
    }
}

/// The foot of a page has hints for keys, or else advice for a finger.
pub fn foot<'a>(ui: &Ui, keys: &[Hint], for_a_finger: &str) -> Block<'a> {
    let advice =
        text(if ui.shows_hints { "" } else { for_a_finger }, Style::SMALL.dim().centred().shadowed());
    column(0.0, [hints(ui, keys), advice]).padded(0.0, 2.0).least(0.0, ui.spacing().foot)
}

fn footnote<'a>(note: &str) -> Block<'a> {
    text(note, Style::SMALL.dim().centred()).lines(4).padded(4.0, if note.is_empty() { 0.0 } else { 3.0 })
}

/// Draws a panel round the top of `inside`, and returns that part.
fn draw_panel(ui: &Ui, inside: Rect, height: f32) -> Rect {
    let inside = Rect { h: inside.h.min(height), ..inside };
    ui.panel(around(inside.center(), inside.size() + 2.0 * ui.spacing().padding));
    inside
}
