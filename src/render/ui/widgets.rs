//! The pieces that screens share.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Style, Ui, around, theme};
use crate::level::catalogue::{Portrait, SpriteId};
use crate::level::format::Face;
use crate::render::Atlas;

/// Some keys, and what they do. The keys `Up`, `Down`, `Left` and `Right` are drawn as arrows.
pub type Hint<'a> = (&'a [&'a str], &'a str);

const PORTRAIT_SIZE: Vec2 = vec2(200.0, 260.0);
const CAP_HEIGHT: f32 = 24.0;
const CAP_GAP: f32 = 4.0;

impl Ui {
    pub fn panel(&self, rect: Rect) {
        #[cfg(test)]
        self.survey.borrow_mut().texts.retain(|(.., place)| !place.overlaps(&rect));
        self.rounded(rect, 12.0, theme::PANEL);
        self.outline(rect, 12.0, theme::EDGE);
    }

    /// A built-in sprite, as large as fits `area`. `frame` wraps round.
    pub fn sprite(&self, id: SpriteId, frame: usize, area: Rect, color: Color) {
        self.level_sprite(&Atlas::built_in(), id, frame, area, color);
    }

    /// The same, for any sprite of a level's `atlas`.
    pub fn level_sprite(&self, atlas: &Atlas, id: SpriteId, frame: usize, area: Rect, color: Color) {
        let size = Vec2::from(atlas.info(id).size);
        let area = around(area.center(), size * (area.size() / size).min_element());
        atlas.paint(id, frame % atlas.frames(id), self.on_screen(area), self.ink(color));
    }

    /// A bust, and over it the one cell of its face that shows `face`.
    pub fn portrait(&self, [bust, faces]: [SpriteId; 2], face: Face, centre: Vec2, scale: f32, color: Color) {
        for (id, frame) in [(bust, 0), (faces, face as usize)] {
            self.sprite(
                id,
                frame,
                around(centre, Vec2::from(Atlas::built_in().info(id).size) * scale),
                color,
            );
        }
    }

    /// A level's own is in its `atlas`, and is fitted to the place of a built-in one. A face that it lacks is its first.
    pub fn level_portrait(
        &self,
        atlas: &Atlas,
        portrait: Portrait,
        face: Face,
        centre: Vec2,
        scale: f32,
        color: Color,
    ) {
        match portrait {
            Portrait::BuiltIn(sprites) => self.portrait(sprites, face, centre, scale, color),
            Portrait::Own(id) => {
                let frame = if (face as usize) < atlas.frames(id) { face as usize } else { 0 };
                self.level_sprite(atlas, id, frame, around(centre, PORTRAIT_SIZE * scale), color);
            }
        }
    }

    /// Darkens all that has been drawn so far.
    pub fn darken(&self, opacity: f32) {
        self.faded(opacity, || self.rect(self.window(), theme::DEEP));
    }

    /// A track that is filled from the left to `share`.
    pub fn bar(&self, rect: Rect, share: f32, color: Color) {
        self.rounded(rect, rect.h, theme::EDGE);
        if share > 0.0 {
            self.rounded(Rect { w: (rect.w * share.min(1.0)).max(rect.h), ..rect }, rect.h, color);
        }
    }

    /// A hairline that fades out towards both ends.
    pub fn rule(&self, centre: Vec2, width: f32, color: Color) {
        let (half, clear) =
            (Rect::new(centre.x, centre.y, width / 2.0, 1.0), theme::with_opacity(color, 0.0));
        self.gradient(half.offset(vec2(-half.w, 0.0)), Vec2::X, [clear, color]);
        self.gradient(half, Vec2::X, [color, clear]);
    }

    /// Draws keys side by side from the left edge `at`, and returns their width.
    pub fn keycaps(&self, keys: &[&str], at: Vec2, color: Color) -> f32 {
        let mut cap = Rect::new(at.x, at.y - CAP_HEIGHT / 2.0, 0.0, CAP_HEIGHT);
        for key in keys {
            #[cfg(test)]
            self.survey.borrow_mut().keys.push(key.to_string());
            cap.w = self.keycaps_width(&[key]);
            self.rounded(cap, 5.0, theme::mix(theme::PANEL, color, 0.12));
            self.outline(cap, 5.0, theme::with_opacity(color, 0.45));
            match arrow_of(key) {
                Some(direction) => self.arrow(cap.center(), direction, 10.0, color),
                None => drop(self.text(key, cap.center(), Style::SMALL.color(color).centred())),
            }
            cap.x += cap.w + CAP_GAP;
        }
        self.keycaps_width(keys)
    }

    pub fn keycaps_width(&self, keys: &[&str]) -> f32 {
        let label = |key| if arrow_of(key).is_some() { 0.0 } else { self.width(key, Style::SMALL) };
        keys.iter().map(|key| (label(key) + 14.0).max(CAP_HEIGHT) + CAP_GAP).sum::<f32>() - CAP_GAP
    }

    /// A row of hints, centred on `centre`. The first are left out if the page is too narrow for all.
    pub fn hints(&self, mut hints: &[Hint], centre: Vec2) {
        const AFTER_KEYS: f32 = 8.0;
        const BETWEEN: f32 = 24.0;
        let style = Style::SMALL.color(theme::MUTED);
        let width = |(keys, does): &Hint| self.keycaps_width(keys) + AFTER_KEYS + self.width(does, style);
        let total = |hints: &[Hint]| hints.iter().map(|hint| width(hint) + BETWEEN).sum::<f32>() - BETWEEN;
        while total(hints) > self.page().w {
            hints = &hints[1..];
        }
        let mut at = centre - vec2(total(hints) / 2.0, 0.0);
        for (keys, does) in hints.iter().filter(|_| self.shows_hints) {
            let whole = Rect::new(at.x - 6.0, at.y - 17.0, width(&(keys, does)) + 12.0, 34.0);
            if whole.contains(self.pointer()) {
                self.rounded(whole, 7.0, theme::with_opacity(theme::ACCENT, 0.13));
            }
            // A click on the words counts for the last key.
            for (count, &key) in keys.iter().enumerate().rev() {
                let left = if count == 0 { whole.x } else { at.x + self.keycaps_width(&keys[..count]) };
                self.hint_areas
                    .borrow_mut()
                    .push((Rect { x: left, w: whole.right() - left, ..whole }, key.into()));
            }
            at.x += self.keycaps(keys, at, theme::TEXT) + AFTER_KEYS;
            at.x += self.text(does, at, style) + BETWEEN;
        }
    }

    /// The key of the hint that is drawn where the mouse is.
    pub fn hint_under_pointer(&self) -> Option<String> {
        self.hint_areas
            .borrow()
            .iter()
            .find(|(area, _)| area.contains(self.pointer()))
            .map(|(_, key)| key.clone())
    }

    /// An error as the terminal shows it. Its carets count on letters of one width, so they become an underline.
    /// Returns the height that it took.
    pub fn report(&self, report: &str, mut area: Rect) -> f32 {
        let top = area.y;
        let gutter = if self.is_narrow() { 34.0 } else { 52.0 };
        let style = Style::SMALL;
        let mut quoted = "";
        for line in report.lines() {
            if area.h < Style::BODY.line_height() {
                break;
            }
            let at = area.point() + vec2(gutter, style.line_height() / 2.0);
            let quote =
                line.split_once('|').filter(|(number, _)| number.trim().chars().all(char::is_numeric));
            let height = match quote.map(|(number, text)| (number.trim(), text)) {
                Some(("", "")) => 4.0,
                Some(("", marks)) => {
                    let indent = marks.len() - marks.trim_start().len();
                    let help = marks.trim_start().trim_start_matches('^');
                    let [start, end] = [indent, marks.len() - help.len()].map(|letters| {
                        self.width(&String::from_iter(quoted.chars().take(letters)), style)
                            .min(area.w - gutter)
                    });
                    self.rect(Rect::new(at.x + start, area.y, end - start, 2.0), theme::ALERT);
                    let below = Rect::new(at.x, area.y + 4.0, area.w - gutter, area.h - 4.0);
                    4.0 + self.paragraph(help.trim(), below, style.color(theme::GOLD))
                }
                Some((number, text)) => {
                    quoted = text;
                    self.text(number, at - vec2(8.0, 0.0), style.color(theme::FAINT).right());
                    self.text_within(text, at, area.w - gutter, style);
                    style.line_height()
                }
                None => match line.trim_start().strip_prefix("--> ") {
                    Some(place) => self.paragraph(place, area, style.color(theme::MUTED)),
                    None => {
                        let color = if line.starts_with("warning") { theme::GOLD } else { theme::ALERT };
                        self.paragraph(line, area, Style::BODY.color(color)).max(12.0)
                    }
                },
            };
            (area.y, area.h) = (area.y + height, area.h - height);
        }
        area.y - top
    }
}

fn arrow_of(key: &str) -> Option<Vec2> {
    match key {
        "Up" => Some(Vec2::NEG_Y),
        "Down" => Some(Vec2::Y),
        "Left" => Some(Vec2::NEG_X),
        "Right" => Some(Vec2::X),
        _ => None,
    }
}
