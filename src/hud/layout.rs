//! Where a field of any shape and its figures lie in a window of any shape.

use macroquad::math::{Rect, Vec2, vec2};

use super::figures;
use crate::render::ui::{Ui, fitted, narrowed};
use crate::shell::page::CORNER;
use crate::sim::Game;

const SIDEBAR_WIDTH: f32 = 236.0;
const SIDEBAR_GAP: f32 = 30.0;
/// Sidebars say more than a strip does, and so may leave a field that is this share of the largest.
const SIDEBARS_WORTH: f32 = 0.88;
/// So much lies behind the ship's edge of a field, for the boss's marker.
const MARKER: f32 = 20.0;
/// The buttons for Bomb and Flare take so much of the bottom left corner.
const THUMB_ROOM: Vec2 = vec2(150.0, 72.0);
/// Cards may lie so far under a field, where a window has the room.
const OVERHANG: f32 = 190.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub field: Rect,
    pub figures: Figures,
    /// What cards and prompts over the field may cover. It is wider than a slim field.
    pub words: Rect,
}

#[derive(Clone, Copy)]
pub enum Figures {
    /// All that there is to say stands to the left and the right of the field.
    Sidebars([Rect; 2]),
    /// What matters most stands over the field or beside it, in so many columns.
    Strip(Rect, usize),
}

impl Layout {
    /// Takes the arrangement that leaves the largest field. It keeps `reserved` free at the right and at the bottom.
    pub fn new(ui: &Ui, game: &Game, reserved: Vec2) -> Self {
        let (window, shape) = (ui.window(), Vec2::from(game.level().program().half_field));
        let whole = Rect { h: window.h - reserved.y, ..window };
        let marker = if game.level().rules().forward.is_up() { vec2(0.0, MARKER) } else { vec2(MARKER, 0.0) };
        let field_within = |[left, top, right]: [f32; 3]| {
            let (left, bottom) = (left + marker.x, marker.y.max(4.0));
            let room = Rect::new(
                whole.x + left,
                whole.y + top,
                (whole.w - left - right).max(1.0),
                (whole.h - top - bottom).max(1.0),
            );
            let field = fitted(shape, room);
            Rect { x: (whole.center().x - field.w / 2.0).min(room.right() - field.w).max(room.x), ..field }
        };
        let columns = figures::columns_within(whole.w - CORNER - 12.0);
        let over = figures::strip_size(columns);
        let beside = figures::strip_size(1);
        let side = SIDEBAR_WIDTH + SIDEBAR_GAP;
        let [left, right] = match ui.is_upright() {
            true => [4.0; 2],
            false => [if ui.is_for_fingers { THUMB_ROOM.x } else { 4.0 }, reserved.x],
        };
        // What is left over goes under the field, where the thumbs are.
        let under_strip = Rect { y: whole.y + over.y + 10.0, ..field_within([left, over.y + 10.0, right]) };
        let by_strip = field_within([beside.x + 16.0, 4.0, reserved.x]);
        let between = field_within([side + 14.0, 12.0, side + 14.0]);

        let (field, figures) = if !ui.is_compact()
            && between.w >= SIDEBARS_WORTH * under_strip.w.max(by_strip.w)
        {
            let sidebar = |x| Rect::new(x, whole.y + 28.0, SIDEBAR_WIDTH, whole.h - 36.0);
            (
                between,
                Figures::Sidebars([between.x - marker.x - side, between.right() + SIDEBAR_GAP].map(sidebar)),
            )
        } else if under_strip.w > by_strip.w {
            let strip =
                narrowed(whole, ((whole.w - under_strip.w.max(over.x + 2.0 * CORNER)) / 2.0).max(0.0) + 6.0);
            let width = strip.w.min(whole.right() - CORNER - strip.x);
            (under_strip, Figures::Strip(Rect::new(strip.x, whole.y + 4.0, width, over.y), columns))
        } else {
            let x = (by_strip.center().x - by_strip.w.max(440.0) / 2.0 - marker.x - beside.x - 10.0)
                .max(whole.x + 6.0);
            (by_strip, Figures::Strip(Rect::new(x, whole.y + 6.0, beside.x, beside.y), 1))
        };
        let left = match figures {
            Figures::Strip(strip, 1) => strip.right() + 6.0,
            _ => whole.x + 4.0,
        };
        let width = (field.w - 24.0)
            .clamp(440.0, 560.0)
            .min(2.0 * (field.center().x - left).min(whole.right() - 4.0 - field.center().x));
        let bottom = match ui.is_upright() {
            true => (field.bottom() + OVERHANG).min(whole.bottom().min(window.bottom() - THUMB_ROOM.y)),
            false => field.bottom(),
        };
        Self {
            field,
            figures,
            words: Rect::new(field.center().x - width / 2.0, field.y, width, bottom - field.y),
        }
    }

    pub fn sidebars(&self) -> Option<[Rect; 2]> {
        if let Figures::Sidebars(sides) = self.figures { Some(sides) } else { None }
    }

    /// Returns the interface's units to one of the field's.
    pub fn scale(&self, game: &Game) -> f32 {
        self.field.h / (2.0 * game.level().program().half_field.y.to_f32())
    }

    /// Returns where the ship is drawn.
    pub fn ship(&self, game: &Game) -> Vec2 {
        self.field.center() + Vec2::from(game.view().ship().position) * self.scale(game)
    }
}

/// A plate over the field gets out of the way of a ship that comes near, since bullets pass behind it.
pub(super) fn plate_opacity(game: &Game, field: Rect, plate: Rect) -> f32 {
    let half_field = Vec2::from(game.level().program().half_field);
    let ship = field.center() + Vec2::from(game.view().ship().position) / half_field * field.size() / 2.0;
    let distance = ship.distance(ship.clamp(plate.point(), plate.point() + plate.size()));
    (0.25 + distance / 90.0).min(1.0)
}
