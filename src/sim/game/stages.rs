//! The stages of a game's tick. Each hands some systems what they read and write.

use std::mem;

use super::Game;
use crate::level::{Level, Rules, live};
use crate::math::{Point, Tick};
use crate::sim::field::Field;
use crate::sim::script::stage::{bosses, spawn_due, time_spawns};
use crate::sim::script::{Earnings, Fallible, Scripts};
use crate::sim::systems::clearing::Area;
use crate::sim::systems::collision::{Contacts, ShipCollider};
use crate::sim::systems::{combat, defeat, glow, outcome, pickups, scoring, ship, shots, strikes};
use crate::sim::view::Moving;
use crate::sim::world::bullets::Pools;
use crate::sim::world::{EventKind, Events, Input, Player, Requests, Ship, Source, Status, World};

/// The parts of a game that systems take, borrowed all at once.
struct Parts<'a> {
    level: &'a Level,
    rules: &'a Rules,
    tick: Tick,
    world: &'a mut World,
    bullets: &'a mut Pools,
    player: &'a mut Player,
    requests: &'a mut Requests,
    events: &'a mut Events,
}

impl Game {
    fn parts(&mut self) -> Parts<'_> {
        let Field { world, bullets, scripts, requests, .. } = &mut self.field;
        let level = &scripts.globals.level;
        let events = &mut scripts.outputs.events;
        Parts {
            level,
            rules: level.rules(),
            tick: scripts.globals.tick,
            world,
            bullets,
            player: &mut self.player,
            requests,
            events,
        }
    }

    pub(super) fn control_ship(&mut self, input: Input) {
        let is_talking = self.view().is_talking();
        let Parts { level, rules, tick, world, player, requests, events, .. } = self.parts();
        if let Some(loot) = ship::spend_stock(world.query(), input, rules, tick, player, events) {
            // The loot is dropped at once, or it would count as a kill from close by.
            requests.loot.push(loot);
            pickups::drop_loot(world.query(), rules, &mut player.stats, requests);
        }
        ship::fly(world.query(), input, level, player);
        glow::start_flare(world.query(), input, rules, tick, player, events);
        if !is_talking {
            glow::drain_multiplier(world.query(), rules, player);
        }
        if input.holds(Input::FIRE) && !is_talking {
            shots::fire(world.query(), rules, tick, player, &mut requests.commands, events);
        }
        world.apply(&mut requests.commands);
        self.field.set_target(self.view().ship().position);
    }

    pub(super) fn tell_scripts_of_buttons(&mut self, input: Input) {
        let Scripts { globals, outputs, .. } = &mut self.field.scripts;
        let holds = |button| f64::from(input.holds(button) && self.player.status != Status::GameOver);
        let values = &mut globals.level_values.live;
        if holds(Input::SPECIAL) > values[live::SPECIAL] && globals.level.program().uses_special() {
            outputs.events.add(EventKind::Special, globals.target);
        }
        values[live::FOCUSED] = holds(Input::FOCUS);
        values[live::FIRING] = holds(Input::FIRE);
        values[live::SPECIAL] = holds(Input::SPECIAL);
    }

    /// Gives the other names of the player their values as they stand.
    pub(super) fn tell_scripts_of_player(&mut self) {
        let Field { world, scripts: Scripts { globals, .. }, .. } = &mut self.field;
        let Player { stock, stats, .. } = &self.player;
        let program = globals.level.program();
        let values = &mut globals.level_values.live;
        values[live::POWER] = stock.power.into();
        values[live::LIVES] = stock.lives.into();
        values[live::BOMBS] = stock.bombs.into();
        values[live::SCORE] = stock.score as f64;
        values[live::HITS] = stats.hits.into();
        if program.reads_live(live::ENEMY_X) || program.reads_live(live::ENEMY_Y) {
            let ahead = || globals.target + Point::polar(globals.level.rules().firing_angle(), 1_000.0);
            let enemy = combat::nearest_exposed(world.query(), globals.target, &globals.level);
            [values[live::ENEMY_X], values[live::ENEMY_Y]] = enemy.unwrap_or_else(ahead).units();
        }
    }

    /// Starts the spawns that are due, and takes each boss on through its fight.
    pub(super) fn run_timeline(&mut self, input: Input) -> Fallible {
        let Field { world, bullets, scripts, timeline, requests, .. } = &mut self.field;
        if scripts.globals.tick == 1 {
            time_spawns(timeline, &scripts.globals)?;
        }
        scripts.globals.time_zero = bosses::time_zero(world.query(), timeline);
        spawn_due(timeline, world.query(), world.query(), bullets, input, &mut scripts.context(), requests)?;
        world.apply(&mut requests.commands);
        bosses::advance(world.query(), &mut scripts.context(), timeline, &self.player.stats, input)?;
        scripts.globals.time_zero = bosses::time_zero(world.query(), timeline);
        Ok(())
    }

    pub(super) fn move_shots_and_items(&mut self, ship: &Moving<Ship>) {
        let Parts { level, rules, tick, world, bullets, player, requests, events } = self.parts();
        player.is_earning = scoring::is_earning(rules, ship, tick);
        shots::seek(world.query(), world.query(), ship.position, level, tick);
        shots::fly(world.query(), level, &mut requests.commands);
        pickups::fall(world.query(), world.query(), ship, ship.position, level, player, requests);
        pickups::collect(requests.collected.drain(), rules, player, events);
        world.apply(&mut requests.commands);
        let searches = strikes::searches(bullets, |pool| pool.has().shootable);
        shots::list_targets(world.query(), rules, tick, searches, &mut requests.shots);
    }

    pub(super) fn hit_ship(&mut self, ship: &Ship, collider: &ShipCollider, contacts: Contacts) {
        let can_be_hit = !self.setup().is_ghost && !self.view().is_ship_shielded();
        let run_tick = self.tick();
        let Parts { rules, tick, world, player, events, .. } = self.parts();
        let rammed = combat::ram(world.query(), collider, &rules.player);
        ship::count_contacts(ship, contacts, rammed, run_tick, rules, player, events);
        if contacts.touch.or(rammed).is_some() && can_be_hit {
            ship::take_hit(world.query(), tick, player, events);
        }
    }

    pub(super) fn hit_units(&mut self, ship: &Ship) {
        let Parts { level, tick, world, requests, events, .. } = self.parts();
        combat::hit_with_shots(world.query(), level, tick, requests, events);
        if let Some(bomb) = ship.bomb() {
            combat::hit_with_bomb(world.query(), bomb, level, tick);
        }
    }

    pub(super) fn pay_for_units(&mut self, grazes: u32) {
        let grazes = if grazes > 0 && self.view().is_glow_spent() { 0 } else { grazes };
        let Parts { level, rules, tick, world, player, requests, events, .. } = self.parts();
        defeat::pay(world.query(), level, tick, player, requests, events);
        glow::gather(world.query(), grazes, &requests.loot, rules, tick, player, events);
        pickups::drop_loot(world.query(), rules, &mut player.stats, requests);
        world.apply(&mut requests.commands);
    }

    /// Pays the `score` and leaves the `drops` of this tick's steps, volleys and triggers.
    pub(super) fn pay_for_effects(&mut self) {
        let Field { world, scripts, requests, .. } = &mut self.field;
        let Earnings { points, loot } = &mut scripts.outputs.effects.earnings;
        self.player.earn(Source::Feats, mem::take(points));
        // Items are numbered as they are dropped, and those past the limit are not.
        loot.sort_unstable();
        requests.loot.append(loot);
        pickups::drop_loot(world.query(), scripts.globals.rules(), &mut self.player.stats, requests);
        world.apply(&mut requests.commands);
    }

    pub(super) fn clear_bullets_for_points(&mut self, ship: &Moving<Ship>) {
        let Parts { level, rules, tick, world, bullets, player, requests, events } = self.parts();
        glow::spread_flare(bullets, world, level, tick, player, events);
        let shockwave = ship.shockwave.map(|wave| (wave.front(rules, tick), wave.is_bomb));
        let mut paying = 0;
        if mem::take(&mut requests.clears_field) {
            self.field.clear_units(|unit, _| unit.spawn.is_none());
            paying = self.field.clear_bullets(Area::WholeField);
        } else if let Some((front, is_bomb)) = shockwave {
            let level = self.level().clone();
            let spared = if is_bomb { &level.program().bombproof_origins[..] } else { &[] };
            paying = self.field.clear_bullets(Area::Inside(front, spared)) * u64::from(is_bomb);
        }
        let Parts { rules, player, requests, events, .. } = self.parts();
        scoring::pay_for_cleared(paying, rules, player);
        if let Some(earlier_points) = requests.timed_out_after.take() {
            scoring::forfeit_phase(earlier_points, ship.position, rules, player, events);
        }
    }

    pub(super) fn settle_outcome(&mut self, ship: &Moving<Ship>) {
        if self.player.status != Status::Playing {
            return;
        }
        let Field { world, bullets, timeline, .. } = &self.field;
        let is_over = self.view().ship().hit_at.is_none()
            && outcome::is_level_over(self.level().program(), timeline, world, bullets);
        let Parts { rules, player, events, .. } = self.parts();
        outcome::grant_extra_lives(&mut player.stock, rules, ship.position, events);
        if is_over {
            player.status = Status::Cleared;
            events.add(EventKind::LevelCleared, ship.position);
        }
    }
}
