//! The pieces that screens share.

use macroquad::color::Color;
use macroquad::math::{Rect, Vec2, vec2};

use super::{Block, Style, Ui, around, fitted, picture, row, text, theme};
use crate::level::catalogue::{Portrait, SpriteId};
use crate::level::format::Face;
use crate::render::Atlas;
use crate::words::say;

/// Some keys, and the id of the message that says what they do. The keys `Up`, `Down`, `Left` and `Right` are drawn as arrows,
/// and one that begins with `control-` is the id of a message too.
pub type Hint<'a> = (&'a [&'a str], &'a str);

const PORTRAIT_SIZE: Vec2 = vec2(200.0, 260.0);
const CAP_HEIGHT: f32 = 24.0;
const CAP_GAP: f32 = 4.0;
const HINT_PADDING: f32 = 8.0;

impl Ui {
    pub fn panel(&self, rect: Rect) {
        #[cfg(test)]
        self.survey.borrow_mut().texts.retain(|(.., place)| !place.overlaps(&rect));
        self.rounded(rect, 12.0, theme::panel());
        self.outline(rect, 12.0, theme::edge());
    }

    /// A built-in sprite, as large as fits `area`. `frame` wraps round.
    pub fn sprite(&self, id: SpriteId, frame: usize, area: Rect, color: Color) {
        self.level_sprite(&Atlas::built_in(), id, frame, area, color);
    }

    /// The same, for any sprite of a level's `atlas`.
    pub fn level_sprite(&self, atlas: &Atlas, id: SpriteId, frame: usize, area: Rect, color: Color) {
        let area = fitted(atlas.info(id).size.into(), area);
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
        self.faded(opacity, || self.rect(self.window(), theme::deep()));
    }

    /// A track that is filled from the left to `share`.
    pub fn bar(&self, rect: Rect, share: f32, color: Color) {
        self.rounded(rect, rect.h, theme::edge());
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
    pub fn keycaps(&self, keys: &[impl AsRef<str>], at: Vec2, color: Color) -> f32 {
        let mut cap = Rect::new(at.x, at.y - CAP_HEIGHT / 2.0, 0.0, CAP_HEIGHT);
        for key in keys.iter().map(AsRef::as_ref) {
            #[cfg(test)]
            self.survey.borrow_mut().keys.push(key.to_string());
            cap.w = self.keycaps_width(&[key]);
            self.rounded(cap, 5.0, theme::mix(theme::panel(), color, 0.12));
            self.outline(cap, 5.0, theme::with_opacity(color, 0.45));
            match arrow_of(key) {
                Some(direction) => self.arrow(cap.center(), direction, 10.0, color),
                None => drop(self.text(key, cap.center(), Style::SMALL.color(color).centred())),
            }
            cap.x += cap.w + CAP_GAP;
        }
        self.keycaps_width(keys)
    }

    pub fn keycaps_width(&self, keys: &[impl AsRef<str>]) -> f32 {
        let label = |key| if arrow_of(key).is_some() { 0.0 } else { self.width(key, Style::SMALL) };
        keys.iter().map(|key| (label(key.as_ref()) + 14.0).max(CAP_HEIGHT) + CAP_GAP).sum::<f32>() - CAP_GAP
    }

    /// Returns keys as a block.
    pub fn keys<'a>(&self, keys: &[impl AsRef<str>], color: Color) -> Block<'a> {
        let keys = Vec::from_iter(keys.iter().map(|key| key.as_ref().to_owned()));
        picture(self.keycaps_width(&keys), CAP_HEIGHT + CAP_GAP, move |ui, place| {
            ui.keycaps(&keys, place.center() - vec2(ui.keycaps_width(&keys) / 2.0, 0.0), color);
        })
    }

    /// A click on a hint presses its key, and one on its words counts for the last.
    fn offer_hint(&self, keys: &[String], place: Rect) {
        if place.contains(self.pointer()) {
            self.rounded(place, 7.0, theme::with_opacity(theme::accent(), 0.13));
        }
        for (count, key) in keys.iter().enumerate().rev() {
            let left =
                place.x + if count == 0 { 0.0 } else { HINT_PADDING + self.keycaps_width(&keys[..count]) };
            self.hint_areas
                .borrow_mut()
                .push((Rect { x: left, w: place.right() - left, ..place }, key.clone()));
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
}

/// A centred row of hints. A player who is using a finger gets none.
pub fn hints<'a>(ui: &Ui, hints: &[Hint]) -> Block<'a> {
    let hint = |&(keys, does): &Hint| {
        let keys = Vec::from_iter(
            keys.iter().map(|&key| if key.starts_with("control-") { say!(key) } else { key.into() }),
        );
        let whole = row(8.0, [ui.keys(&keys, theme::text()), text(say!(does), Style::SMALL.dim())]);
        whole.padded(HINT_PADDING, 2.0).over(move |ui, place| ui.offer_hint(&keys, place))
    };
    row(8.0, hints.iter().filter(|_| ui.shows_hints).map(hint)).anchored(0.5)
}

/// A track of at least this width, which is filled from the left to `share`.
pub fn bar<'a>(width: f32, share: f32, color: Color) -> Block<'a> {
    picture(width, 6.0, move |ui, place| ui.bar(around(place.center(), vec2(place.w, 6.0)), share, color))
}

/// A hairline across a column.
pub fn rule<'a>(color: Color) -> Block<'a> {
    picture(0.0, 1.0, move |ui, place| ui.rule(place.center(), place.w, color))
}

/// Lays a dark plate under words that lie over the field.
pub fn plate(words: Block, opacity: f32) -> Block {
    words
        .padded(12.0, 4.0)
        .over(move |ui, place| ui.rounded(place, 12.0, theme::with_opacity(theme::deep(), opacity)))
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
