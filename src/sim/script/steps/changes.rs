//! What the keys of a step do to a batch of bullets.

use super::names::BulletNames;
use crate::level::expr::{Bindings, LANES, LaneSet, each_lane};
use crate::level::program::Step;
use crate::level::slot;
use crate::math::{Ramp, Tick, Tween, normalized, shorter_turn, unit_vector};
use crate::sim::script::env::{Evaluator, Fallible};
use crate::sim::script::step_locals::{gravity_angle, pick_and_style};
use crate::sim::world::components::{Damage, Harmless};
use crate::sim::world::picked;
use crate::sim::world::steering::{Currents, Drag, Floats};

type Names<'a, 'r> = BulletNames<'a, 'r, LANES>;
type Values = Option<[f64; LANES]>;

/// All keys are evaluated before any is applied, and so see the bullets as they were before the step.
pub struct Changes<'s> {
    step: &'s Step,
    over: [Tick; LANES],
    speed: Values,
    angle: Values,
    turn: Values,
    gravity: Values,
    homing: Values,
    drag: Values,
    orbit: Values,
    scale: Values,
    pick: Values,
    damage: Option<[u32; LANES]>,
    floats: Values,
}

impl<'s> Changes<'s> {
    /// The order in which the keys are evaluated fixes the order of their random draws, and so may not change.
    #[inline(always)]
    pub fn evaluate(step: &'s Step, over: [Tick; LANES], names: &mut Names) -> Fallible<Self> {
        Ok(Self {
            step,
            over,
            speed: names.optional_values(&step.speed)?,
            angle: names.optional_values(&step.angle)?,
            turn: names.optional_values(&step.turn)?,
            gravity: names.optional_values(&step.gravity)?,
            homing: names.optional_values(&step.homing)?,
            drag: names.optional_values(&step.drag)?,
            orbit: names.optional_values(&step.orbit)?,
            scale: names.optional_values(&step.scale)?,
            pick: names.optional_values(&step.pick)?,
            damage: names.optional_wholes(&step.damage)?,
            floats: names.optional_values(&step.floats)?,
        })
    }

    /// Returns the lanes whose heading has changed at a stroke.
    #[inline(always)]
    pub fn apply(&self, names: &mut Names) -> LaneSet {
        let Step { currents, release, sprites, colors, .. } = self.step;
        if let Some(speed) = &self.speed {
            let ramps = self.ramps(&names.slot(slot::SPEED), speed, names.globals.tick);
            names.rows.set_speeds(names.batch, names.lanes, &ramps);
        }
        let turns = self.angle.is_some() || self.turn.is_some();
        if turns {
            self.change_headings(names);
        }
        let forces = [&self.gravity, &self.homing, &self.drag, &self.orbit, &self.floats];
        if forces.iter().any(|values| values.is_some()) || currents.is_some() || *release {
            names.lanes.for_each(|lane| self.change_forces(names, lane));
        }
        if let Some(scale) = self.scale.as_ref().filter(|_| names.rows.pool.has().scaling) {
            names.lanes.for_each(|lane| self.change_scale(names, lane, scale[lane].abs()));
        }
        if !sprites.is_empty() || !colors.is_empty() {
            names.lanes.for_each(|lane| self.change_look(names, lane));
        }
        if let Some(damage) = &self.damage {
            for lane in names.lanes {
                let row = names.batch[lane];
                names.rows.bullets.damage[row] = Damage(damage[lane]);
                names.rows.bullets.collider[row].harmless.set(Harmless::FRIENDLY, damage[lane] > 0);
            }
        }
        if turns { names.lanes.matching(&self.over, |over| over == 0) } else { LaneSet::NONE }
    }

    #[inline(always)]
    fn ramp(&self, lane: usize, from: f64, to: f64, tick: Tick) -> Ramp {
        let origin = tick - 1;
        let tween = Tween::new(from, origin, origin.saturating_add(self.over[lane]), self.step.ease);
        if self.over[lane] == 0 { Ramp::steady(to) } else { Ramp { to, tween } }
    }

    #[inline(always)]
    fn ramps(&self, from: &[f64; LANES], to: &[f64; LANES], tick: Tick) -> [Ramp; LANES] {
        each_lane(|lane| self.ramp(lane, from[lane], to[lane], tick))
    }

    #[inline(always)]
    fn change_headings(&self, names: &mut Names) {
        let from = names.slot(slot::HEADING);
        let mut to = from;
        if let Some(angle) = &self.angle {
            to = each_lane(|lane| from[lane] + shorter_turn(from[lane], normalized(angle[lane])));
        }
        if let Some(turn) = &self.turn {
            to = each_lane(|lane| to[lane] + turn[lane]);
        }
        names.rows.set_headings(names.batch, names.lanes, &self.ramps(&from, &to, names.globals.tick));
    }

    fn change_forces(&self, names: &mut Names, lane: usize) {
        let row = names.batch[lane];
        let rows = &mut *names.rows;
        if let Some(strength) = &self.gravity {
            rows.set_gravity(row, unit_vector(gravity_angle(names.volley, rows, row)) * strength[lane]);
        }
        if let Some(rate) = &self.homing {
            rows.set_homing(row, rate[lane]);
        }
        if let Some(drag) = &self.drag {
            rows.bullets.drag[row] = Drag(drag[lane] as f32);
        }
        if let Some(share) = &self.floats {
            rows.bullets.floats[row] = Floats(share[lane] as f32);
        }
        if let Some(currents) = self.step.currents {
            rows.bullets.currents[row] = Currents(currents);
        }
        if let (Some(orbit), Some(following)) = (&self.orbit, rows.bullets.following.get_mut(row)) {
            following.orbit = orbit[lane];
        }
        if self.step.release {
            rows.let_go(row);
        }
        if let Some(tether) = rows.bullets.tether.get_mut(row) {
            tether.0.take_if(|_| self.step.release && !names.volley.carrier);
        }
    }

    /// Steering then gives the bullet that size.
    fn change_scale(&self, names: &mut Names, lane: usize, to: f64) {
        let tick = names.globals.tick;
        let row = names.batch[lane];
        let scale = &mut names.rows.bullets.scaling[row].scale;
        *scale = self.ramp(lane, scale.at(tick - 1), to, tick);
        names.rows.bullets.scales_until[row].0 = tick.max(scale.ends());
    }

    fn change_look(&self, names: &mut Names, lane: usize) {
        let row = names.batch[lane];
        let Step { sprites, colors, .. } = self.step;
        let program = names.globals.program();
        let (pick, style) = pick_and_style(names.volley, names.rows, row);
        let pick = self.pick.map_or(pick, |own| own[lane]);
        let bullets = &mut names.rows.bullets;
        let (old_id, old_tint) = program.looks.parts(bullets.sprite[row].look());
        let id = if sprites.is_empty() { old_id } else { picked(sprites, pick) };
        let tint = if colors.is_empty() { old_tint } else { picked(colors, pick) };
        bullets.sprite[row] = bullets.sprite[row].with_look(program.looks.of(id, tint));
        // A laser's hitbox comes from its width.
        if sprites.is_empty() || !bullets.beam.is_empty() {
            return;
        }
        if let Some(scaling) = bullets.scaling.get_mut(row) {
            scaling.unit_hitbox = style.scaling(program, id).unit_hitbox;
            bullets.scales_until[row].0 = names.globals.tick.max(scaling.scale.ends());
        }
        names.rows.restyle(row, style.hitbox(program, id));
    }
}
