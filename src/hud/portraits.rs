//! The diver and the boss in the corners of the window, whose faces follow the fight.

use macroquad::math::{Rect, vec2};

use crate::level::format::Face;
use crate::math::Tick;
use crate::render::Atlas;
use crate::render::ui::{Ui, theme};
use crate::sim::{BossState, EventKind, Game, Item, PhaseEnd};

const MOOD_TICKS: Tick = 110;
const SCALE: f32 = 0.8;

#[derive(Default)]
pub struct Portraits {
    /// The diver's face and the boss's, with the tick from which they have been made.
    mood: Option<([Face; 2], Tick)>,
}

impl Portraits {
    /// Call it after each tick.
    pub fn observe(&mut self, game: &Game) {
        let faces = game.events().iter().rev().find_map(|event| match event.kind {
            EventKind::ShipHit | EventKind::ShipLost => Some([Face::Hurt, Face::Glad]),
            EventKind::Bomb => Some([Face::Angry, Face::Hurt]),
            EventKind::PhaseEnded { how: PhaseEnd::Won, .. } => Some([Face::Glad, Face::Hurt]),
            EventKind::Flare => Some([Face::Glad, Face::Angry]),
            EventKind::PhaseBegan => Some([Face::Calm, Face::Angry]),
            EventKind::ExtraLife | EventKind::Collected(Item::Life) | EventKind::LevelCleared => {
                Some([Face::Glad, Face::Calm])
            }
            _ => None,
        });
        let lasting = self.mood.filter(|&(_, since)| game.tick() < since + MOOD_TICKS);
        self.mood = faces.map(|faces| (faces, game.tick())).or(lasting);
    }

    pub fn draw(&self, ui: &Ui, atlas: &Atlas, game: &Game, [left, right]: [Rect; 2]) {
        let fight = game.view().boss();
        if game.view().is_talking() {
            return;
        }
        let [diver, boss] = self.mood.map_or([Face::Calm; 2], |(faces, _)| faces);
        let foe =
            fight.filter(|fight| fight.state != BossState::Entering).and_then(|fight| fight.boss.portrait);
        // Dim, so that they never pull the eye from the field.
        let light = theme::mix(theme::faint(), theme::dim(), 0.7);

        for (portrait, face, side) in
            [(game.level().rules().ship.art.portrait, diver, right), (foe, boss, left)]
        {
            let centre = vec2(side.center().x, ui.window().bottom() - 124.0 * SCALE);
            portrait
                .into_iter()
                .for_each(|portrait| ui.level_portrait(atlas, portrait, face, centre, SCALE, light));
        }
    }
}
