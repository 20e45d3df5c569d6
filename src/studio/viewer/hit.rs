//! The path of what hit the ship, shown from a little before the hit until a little after.

use macroquad::math::{Rect, Vec2, vec2};

use crate::level::program::{BodyId, Program};
use crate::math::{Point, TICKS_PER_SECOND, Tick};
use crate::render::ui::{Style, plate, split_top, text, theme};
use crate::render::{FieldView, Gizmo};
use crate::replay::{self, MarkKind};
use crate::shell::Frame;
use crate::sim::{Culprit, Game, Touch};
use crate::studio::transport::Stages;
use crate::words::{say, translated};

const TICKS_BEFORE: Tick = 2 * TICKS_PER_SECOND;
const TICKS_AFTER: Tick = 3 * TICKS_PER_SECOND / 2;

pub struct Hit {
    stage: usize,
    touch: Touch,
    /// A place for each tick, of which the last is that of the touch.
    path: Vec<Point>,
}

impl Hit {
    /// Traces the hit that is near the present tick, unless that is `shown` already.
    pub fn follow(shown: &mut Option<Self>, stages: &Stages) {
        let (stage, seeker) = (stages.stage(), stages.seeker());
        let near = seeker.overview().marks.iter().find_map(|mark| match mark.kind {
            MarkKind::Hit(touch) if is_near(touch, seeker.game()) => Some(touch),
            _ => None,
        });
        if let Some(touch) = near
            && shown.as_ref().is_none_or(|shown| (shown.stage, shown.touch) != (stage, touch))
        {
            *shown = Some(Self { stage, touch, path: replay::path_to(seeker, touch) });
        }
    }

    pub fn is_near(&self, stages: &Stages) -> bool {
        self.stage == stages.stage() && is_near(self.touch, stages.seeker().game())
    }

    /// The whole path, and a ring round the culprit on its way along it.
    pub fn outline(&self, game: &Game, view: &mut FieldView) {
        for ends in self.path.windows(2) {
            view.add_gizmo(Gizmo::capsule(Vec2::from(ends[0]), Vec2::from(ends[1]), 0.4, theme::reward()));
        }
        let ticks_to_go = self.touch.tick.saturating_sub(game.tick()) as usize;
        if let Some(&now) = self.path.iter().nth_back(ticks_to_go) {
            [14.0, 15.0]
                .into_iter()
                .for_each(|radius| view.add_gizmo(Gizmo::circle(Vec2::from(now), radius, theme::reward())));
        }
    }

    pub fn draw_caption(&self, frame: &Frame, game: &Game, room: Rect) {
        let culprit = describe(self.touch.culprit, game.level().program());
        let caption = match self.touch.tick.checked_sub(game.tick()) {
            Some(ticks @ 1..) => say!("hit-soon", ticks = ticks, culprit = culprit),
            _ => say!("hit-by", culprit = culprit),
        };
        let caption = plate(text(caption, Style::BODY.color(theme::reward()).centred()), 0.6);
        caption.float(frame.ui, split_top(room, 52.0).1, vec2(0.5, 0.0));
    }
}

/// In a player's words. The names of emitters and units are the author's own.
fn describe(culprit: Culprit, program: &Program) -> String {
    match culprit {
        Culprit::Bullet(origin) => {
            let behavior = program
                .volleys
                .iter()
                .find(|volley| volley.origin == origin)
                .and_then(|volley| volley.behavior.as_ref());
            let is_laser = behavior
                .is_some_and(|behavior| behavior.keys.laser.is_some() || behavior.keys.trail.is_some());
            say!(if is_laser { "a-laser" } else { "a-bullet" })
        }
        Culprit::Unit(id @ BodyId::Boss(_)) => translated(&program.body(id).name),
        Culprit::Unit(_) => say!("an-enemy"),
    }
}

fn is_near(touch: Touch, game: &Game) -> bool {
    (touch.tick.saturating_sub(TICKS_BEFORE)..=touch.tick + TICKS_AFTER).contains(&game.tick())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::level::Level;

    #[test]
    fn what_hit_is_told_without_the_authors_own_names() {
        let text = "emitter = { fan_2 = {}, ray_b = { laser = 9 } }\nunit.jelly_3 = {}\n\
                    boss.b1 = { name = 'Medusa', phase = [{ name = 'One', emitters = ['fan_2', 'ray_b'] }] }\n\
                    spawn = [{ boss = 'b1' }, { unit = 'jelly_3' }]";
        let level = Level::parse("test.toml", text).unwrap();
        let culprits = [
            Culprit::Bullet(0),
            Culprit::Bullet(1),
            Culprit::Unit(BodyId::Boss(0)),
            Culprit::Unit(BodyId::Unit(0)),
        ];
        assert_eq!(
            culprits.map(|culprit| describe(culprit, level.program())),
            ["a bullet", "a laser", "Medusa", "an enemy"]
        );
    }
}
