//! The way in for a browser, as `cli` is for a desktop. The pages are in `web/site/`.

mod editor;

use std::process::ExitCode;
use std::rc::Rc;

use serde::Deserialize;
use serde_json::json;

use self::editor::Editor;
use crate::app::{self, Start};
use crate::campaign::{Campaign, pack};
use crate::level::Error;
use crate::platform::{page, threads};
use crate::replay::Replay;
use crate::sim::Setup;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Purpose {
    Game,
    Playground,
    /// Plays one replay with no window, as `seaglow replay --verify` does.
    Verify,
}

/// Starts what the page asks for. A window goes on after this returns.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::tell("panic", &panic.to_string())));
    threads::start_pool(Some(1));
    match page::ask("purpose").expect("every page has a purpose") {
        Purpose::Game => match campaign() {
            Ok(campaign) => _ = app::run(campaign, Start::Title),
            Err(error) => page::tell("refuse", &error.to_string()),
        },
        Purpose::Playground => {
            _ = app::run(
                Campaign::built_in(),
                Start::Preview(Box::new(Editor::open()), Setup::default(), None),
            )
        }
        Purpose::Verify => page::tell("verdict", &verdict().to_string()),
    }
    ExitCode::SUCCESS
}

/// That of the pack beside the page, or else Seaglow's own.
fn campaign() -> Result<Rc<Campaign>, Error> {
    match page::send("takePack", "", &[]) {
        Some(bytes) => Campaign::load(pack::unpack(pack::FILE_NAME, &bytes)?),
        None => Ok(Campaign::built_in()),
    }
}

fn verdict() -> serde_json::Value {
    let bytes = page::send("replay", "", &[]).unwrap_or_default();
    match Replay::from_bytes(&bytes).map(|replay| replay.verify()) {
        Ok(verdict) => {
            json!({ "hash": format!("{:016x}", verdict.hash), "first_bad_tick": verdict.first_bad_tick })
        }
        Err(error) => json!({ "error": error.to_string() }),
    }
}
