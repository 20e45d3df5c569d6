//! Each of the game's screens, filled as a long-time player's would be, for tests of layout.

use super::{
    ErrorScreen, Title, breakdown, daily, difficulty, ending, extras, high_scores, levels, medals,
    music_room, name_entry, options, play, practice, practice_setup, rebinding, replays, results, ships,
};
use crate::game::profile::{Board, Medal, Profile, Score};
use crate::game::run::{Course, PracticeTarget, RunSummary};
use crate::level::Level;
use crate::shell::{Screen, Shell, Transition};

/// The first word of its name is that of the screen's type.
pub type Sample = (&'static str, Box<dyn Screen<Profile>>);

pub fn all(shell: &Shell, profile: &mut Profile) -> Vec<Sample> {
    let run = filled_run(shell, profile);
    let plays = play::samples::all(shell, profile);
    let targets = PracticeTarget::all(profile).unwrap();
    for target in &targets {
        let challenge = target.challenge(profile.difficulty());
        profile.progress.change(|progress| {
            progress.add_try(challenge.clone());
            progress.add_win(challenge, Medal::Gold);
        });
    }
    let Transition::Replace(ending) = ending::Ending::or_results(run.clone(), profile) else { panic!() };
    let error =
        Level::parse("wrong.toml", "emitter.ring = { color = 'gren', count = 24, every = 20 }").unwrap_err();
    let mut samples: Vec<Sample> = vec![
        ("Title", Box::new(Title::new(profile))),
        ("DifficultySelect", Box::new(difficulty::DifficultySelect::new(profile, Course::WholeGame))),
        ("ShipSelect", Box::new(ships::ShipSelect::new(profile, Course::WholeGame))),
        (
            "DifficultySelect with ranks",
            Box::new(difficulty::DifficultySelect::new(profile, Course::ScoreAttack)),
        ),
        ("Daily", Box::new(daily::Daily::new(profile).unwrap())),
        ("Practice", Box::new(practice::Practice::new(profile).unwrap())),
        ("PracticeSetupScreen", Box::new(practice_setup::PracticeSetupScreen::new(targets[1].clone()))),
        ("Levels", Box::new(levels::Levels::new(profile))),
        ("Replays", Box::new(replays::Replays::new(profile))),
        ("HighScores", Box::new(high_scores::HighScores::default())),
        ("Extras", Box::new(extras::Extras::default())),
        ("Medals", Box::new(medals::Medals::new(profile).unwrap())),
        ("MusicRoom", Box::new(music_room::MusicRoom::new(profile).unwrap())),
        ("Options", Box::new(options::Options::default())),
        ("Rebinding", Box::new(rebinding::Rebinding::new(true))),
        ("Ending", ending),
        ("NameEntry", Box::new(name_entry::NameEntry::of(vec![run.score.clone()], profile).unwrap())),
        ("Results", Box::new(results::Results::new(run.clone()))),
        ("Breakdown", Box::new(breakdown::Breakdown::new(run))),
        ("ErrorScreen", Box::new(ErrorScreen::new("cannot-play-level", error))),
    ];
    samples.extend(plays.into_iter().map(|(name, play)| -> Sample { (name, Box::new(play)) }));
    samples
}

/// A clear of six stages after a continue, on a full board.
fn filled_run(shell: &Shell, profile: &mut Profile) -> RunSummary {
    let mut run = play::samples::lost_run(shell, profile);
    let board = Board::new(None, profile.difficulty());
    run.score =
        Score { board, name: "Wilhelmina W".into(), cleared: true, continues: 2, speed: 70, ..run.score };
    profile.scores.change(|scores| (0..10).for_each(|_| _ = scores.enter(run.score.clone())));
    profile.progress.change(|progress| progress.note_clear());
    let mut stage = run.summaries[0].clone();
    stage.ledger.points.fill(12_345_678);
    (stage.ledger.missed_bonuses, stage.ledger.forfeited, stage.ledger.sunk_items) =
        (2_000_000, 3_000_000, 99);
    RunSummary { all_scores: vec![run.score.clone(); 2], summaries: vec![stage; 6], ..run }
}
