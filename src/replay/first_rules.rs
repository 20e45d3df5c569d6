//! The first release had one ship, whose figures were among the rules. This gives that ship a file like any other.

use serde::Deserialize;
use toml::{Table, Value, toml};

#[derive(Deserialize)]
struct FirstRules {
    ship: Table,
    bomb: Table,
    shots: Shots,
    #[serde(flatten)]
    unchanged: Table,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shots {
    every: u32,
    speed: f64,
    radius: f64,
    main_damage: u32,
    drone_damage: u32,
    power_per_drone: u32,
    max_power: u32,
    power_lost_with_ship: u32,
    twin_gap: f64,
    wide_gap: f64,
    focused_gap: f64,
    focus_ticks: u32,
    wide_fan: f64,
    focused_fan: f64,
}

/// Returns the rules as they are laid out today, and the text of the ship's file.
pub fn split(rules: Table) -> Result<(Table, String), toml::de::Error> {
    let FirstRules { ship: mut player, bomb, shots, unchanged: mut rules } = rules.try_into()?;
    let mut ship = toml! {
        name = "Lantern"
        hero = "Diver"
        focus_ticks = (shots.focus_ticks.max(1))
        shot_margin = (2.0 * shots.wide_gap)
        bomb = bomb
        gun = (guns(&shots))
    };
    let moved = ["speed", "focused_speed", "hitbox", "graze_reach"];
    ship.extend(moved.into_iter().filter_map(|key| player.remove_entry(key)));
    player.extend(toml! {
        max_power = (shots.max_power)
        power_lost_with_ship = (shots.power_lost_with_ship)
    });
    rules.insert("player".into(), player.into());
    Ok((rules, ship.to_string()))
}

fn guns(shots: &Shots) -> Vec<Value> {
    // With no time to close in, the drones never did.
    let (focused_gap, focused_fan) = match shots.focus_ticks {
        0 => (shots.wide_gap, shots.wide_fan),
        _ => (shots.focused_gap, shots.focused_fan),
    };
    let twins = toml! {
        count = 2
        gap = (shots.twin_gap)
        damage = (shots.main_damage)
    };
    let drones = toml! {
        drone = "drone"
        shot = "lance"
        count = 0
        power_per_barrel = (shots.power_per_drone)
        y = (-shots.wide_gap)
        curve = 0.75
        gap = (shots.wide_gap)
        spread = (shots.wide_fan)
        focused = { gap = focused_gap, spread = focused_fan }
        damage = (shots.drone_damage)
    };
    let guns = [Some(twins), (shots.power_per_drone > 0).then_some(drones)].into_iter().flatten();
    let with_shared_keys = |mut gun: Table| {
        gun.extend(toml! {
            every = (shots.every)
            speed = (shots.speed)
            radius = (shots.radius)
        });
        gun.into()
    };
    guns.map(with_shared_keys).collect()
}
