//! The way in for a browser, as `cli` is for a desktop. The pages are in `web/site/`.

mod editor;
mod jobs;

use std::process::ExitCode;
use std::rc::Rc;

use serde::Deserialize;

use self::editor::Editor;
use self::jobs::Job;
use crate::app::{self, Start};
use crate::campaign::{Campaign, pack};
use crate::level::{Error, Folder};
use crate::platform::{page, storage, threads};
use crate::shell::Settings;
use crate::shell::save_file::SaveFile;
use crate::sim::Setup;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Purpose {
    Game,
    Playground,
    Job(Job),
}

/// Starts what the page asks for. A window goes on after this returns.
pub fn main() -> ExitCode {
    std::panic::set_hook(Box::new(|panic| page::tell("panic", &panic.to_string())));
    threads::start_pool(Some(1));
    match page::ask("purpose").expect("every page has a purpose") {
        Purpose::Game => match game().and_then(Campaign::load) {
            Ok(campaign)
                if campaign.file.title_screen.stress_mode && page::ask("asksForWater") == Some(true) =>
            {
                run(campaign, Start::Water)
            }
            Ok(campaign) => run(campaign, Start::Title),
            Err(error) => page::tell("refuse", &error.to_string()),
        },
        Purpose::Playground => {
            run(Campaign::built_in(), Start::Preview(Box::new(Editor::default()), Setup::default(), None))
        }
        Purpose::Job(job) => page::tell("answer", &job.run(game).to_string()),
    }
    ExitCode::SUCCESS
}

fn run(campaign: Rc<Campaign>, start: Start) {
    storage::keep_settings_apart(Settings::FILE_NAME, Settings::NEWEST_FORMAT);
    app::run(campaign, start);
}

/// The game is the pack that the page holds, or else Seaglow's own.
fn game() -> Result<Folder, Error> {
    page::send("readPack", "", &[]).map_or(Ok(Folder::BuiltIn), |bytes| pack::unpack(pack::FILE_NAME, &bytes))
}
