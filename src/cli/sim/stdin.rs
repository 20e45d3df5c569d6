//! `sim --stdin`: a line of input for each tick, and a line of state in answer. `docs/library.md` gives both.

use std::io::{self, BufRead, BufWriter, Read, Write};

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::nearest;
use crate::api::scene::Bullet;
use crate::cli::failure::Failure;
use crate::level::{Error, plain_words};
use crate::sim::{Game, Input, Setup, Status};

const MOST_LINE_BYTES: usize = 4_096;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "an object, such as {\"dx\": -1, \"fire\": true}")]
struct Controls {
    /// From -1 to 1.
    dx: f64,
    dy: f64,
    fire: bool,
    focus: bool,
    bomb: bool,
    flare: bool,
    special: bool,
    skip: bool,
    r#continue: bool,
    /// The run begins again in place of a tick, with another seed if there is one.
    restart: bool,
    seed: Option<u64>,
}

enum Command {
    Step(Input),
    Restart { seed: Option<u64> },
}

/// What an answer says of the bullets.
#[derive(Clone, Copy)]
pub struct Detail {
    pub positions: bool,
    pub near: Option<usize>,
}

/// It ends when the input does.
pub fn play(mut game: Game, detail: Detail) -> Result<(), Failure> {
    let (mut lines, mut out, mut line) =
        (io::stdin().lock(), BufWriter::new(io::stdout().lock()), Vec::new());
    let mut reach = 0.0;
    for number in 1u64.. {
        let wrong = |cause: String| Error::plain(format!("in line {number} of the input, {cause}"));
        line.clear();
        let read = lines.by_ref().take(MOST_LINE_BYTES as u64 + 1).read_until(b'\n', &mut line);
        if read.map_err(|cause| wrong(cause.to_string()))? == 0 {
            break;
        }
        match parse(&line).map_err(wrong)? {
            Command::Step(input) => game.step(input)?,
            Command::Restart { seed } => {
                let setup = Setup { seed: seed.unwrap_or(game.setup().seed), ..game.setup().clone() };
                game = Game::with_setup(&game.level().clone(), setup);
            }
        }
        let bullets = match detail.near {
            Some(count) => Some(nearest::of(&game, count, &mut reach)),
            None => {
                detail.positions.then(|| game.scene().bullets().filter(|bullet| bullet.is_harmful).collect())
            }
        };
        // In a crowd the hash would take longer than the tick.
        let hash = detail.near.is_none().then(|| format!("{:016x}", game.hash()));
        serde_json::to_writer(&mut out, &state(&game, hash, bullets.as_deref())).map_err(io::Error::from)?;
        writeln!(out)?;
        out.flush()?;
    }
    Ok(())
}

fn parse(line: &[u8]) -> Result<Command, String> {
    if line.len() > MOST_LINE_BYTES {
        return Err(format!("a line is limited to {MOST_LINE_BYTES} bytes"));
    }
    let controls: Controls = match encoding_rs::UTF_8.decode(line).0.trim() {
        "" => Controls::default(),
        text => serde_json::from_str(text)
            .map_err(|cause| plain_words(&cause.to_string()).replace(" at line 1 column", " at column"))?,
    };
    match (controls.restart, controls.seed) {
        (true, seed) => return Ok(Command::Restart { seed }),
        (false, Some(_)) => return Err("a `seed` needs `\"restart\": true`".into()),
        (false, None) => {}
    }
    let axis = |name: &str, share: f64| match (-1.0..=1.0).contains(&share) {
        true => Ok((share * f64::from(Input::FULL)).round() as i8),
        false => Err(format!("`{name}` is {share}, but must be from -1 to 1")),
    };
    let buttons = [
        (controls.fire, Input::FIRE),
        (controls.focus, Input::FOCUS),
        (controls.bomb, Input::BOMB),
        (controls.flare, Input::FLARE),
        (controls.special, Input::SPECIAL),
        (controls.skip, Input::SKIP),
        (controls.r#continue, Input::CONTINUE),
    ];
    let held = buttons.into_iter().filter_map(|(is_held, button)| is_held.then_some(button));
    Ok(Command::Step(Input::new(axis("dx", controls.dx)?, axis("dy", controls.dy)?, held.sum())))
}

#[derive(serde::Serialize)]
struct State {
    #[serde(flatten)]
    figures: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    hash: Option<String>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    state: Map<String, Value>,
    /// The harmful bullets, in the same order in all three.
    #[serde(skip_serializing_if = "Option::is_none")]
    positions: Option<Vec<[f32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    velocities: Option<Vec<[f32; 2]>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hitboxes: Option<Vec<f32>>,
}

fn state(game: &Game, hash: Option<String>, bullets: Option<&[Bullet]>) -> State {
    let (scene, stock) = (game.scene(), game.stock());
    let ship = scene.ship().map(|ship| {
        json!({ "position": ship.position, "hitbox": ship.hitbox, "hit": ship.is_hit, "safe": ship.is_safe })
    });
    let boss = scene.boss().map(|boss| {
        json!({
            "name": boss.name, "phase": boss.phase, "position": boss.position, "health": boss.health_share,
            "ticks_left": boss.ticks_left, "line": boss.line,
        })
    });
    let units = scene.units().map(|unit| {
        json!({
            "id": unit.id, "name": unit.name, "position": unit.position, "velocity": unit.velocity,
            "hitbox": unit.hitbox, "health": unit.health,
        })
    });
    let lasers = scene.lasers().map(|laser| {
        json!({ "segments": Vec::from_iter(laser.segments()), "hitbox": laser.hitbox, "harmful": laser.is_harmful })
    });
    let items =
        scene.pickups().map(|pickup| json!({ "item": pickup.item.name(), "position": pickup.position }));
    let status = match game.status() {
        Status::Playing => "playing",
        Status::GameOver => "game_over",
        Status::Cleared => "cleared",
    };
    let figures = json!({
        "tick": game.tick(), "status": status,
        "score": stock.score, "lives": stock.lives, "bombs": stock.bombs, "power": stock.power,
        "glow": stock.glow, "multiplier": stock.multiplier(),
        "grazes": stock.grazes, "hits": game.stats().hits, "bullets": game.bullet_count(),
        "ship": ship, "boss": boss, "line": scene.line(),
        "units": Value::from_iter(units), "items": Value::from_iter(items),
        "lasers": Value::from_iter(lasers),
    });
    let bullets = || bullets.map(|all| all.iter());
    State {
        figures,
        hash,
        state: super::state::to_json(game),
        positions: bullets().map(|all| all.map(|bullet| bullet.position).collect()),
        velocities: bullets().map(|all| all.map(|bullet| bullet.velocity).collect()),
        hitboxes: bullets().map(|all| all.map(|bullet| bullet.hitbox).collect()),
    }
}
