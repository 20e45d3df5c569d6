use tempfile::TempDir;

use super::plan::Mode;
use super::{Course, End, PracticeTarget, Run, RunPlan, RunSummary};
use crate::campaign::Campaign;
use crate::game::profile::{Board, Challenge, Medal, PracticeSetup, Profile, Score};
use crate::level::{Folder, Level};
use crate::replay::{Replay, Seeker, Summary};
use crate::shell::Approach;
use crate::sim::{Difficulty, Input, PhaseEnd};
use crate::words;

/// Two phases that are won by waiting. On lunatic, a rain that no ship survives falls through both.
const STAGE: &str = r#"
name = "Shoal"
emitter.rain = { every = 10, count = "diff(0, 0, 0, 1)", angle = "aim", speed = 9 }
spawn = [{ boss = "keeper" }]
[boss.keeper]
phase = [
  { name = "First", timeout = "diff(1s, 1s, 1s, 60s)", emitters = ["rain"] },
  { name = "Second", timeout = "1s", emitters = ["rain"] },
]
"#;

fn level() -> Level {
    Level::parse("shoal.toml", STAGE).unwrap()
}

fn begin(mode: Mode, difficulty: Difficulty) -> (Run, Profile, TempDir) {
    let home = tempfile::tempdir().unwrap();
    let profile = Profile::open(home.path(), Campaign::built_in());
    (Run::new(RunPlan::new(mode, difficulty), &profile, 100), profile, home)
}

fn play_out(run: &mut Run) -> End {
    let mut endings = (0..10_000).map(|_| run.step(Input::default()).map(|()| run.ending()).unwrap());
    endings.find_map(|ending| ending).expect("the stage ends")
}

/// Tries and clean clears.
fn record(profile: &Profile, stage: &str, phase: Option<&str>, difficulty: Difficulty) -> Option<[u32; 2]> {
    let record = profile.progress.record(&Challenge::new(stage, phase, difficulty))?;
    Some([record.tries, record.clean_clears])
}

/// The score at the end of each stage of the recording that `outcome` names.
fn replayed(profile: &Profile, outcome: &RunSummary) -> Vec<u64> {
    let replay = Replay::open(profile.replays_folder.join(outcome.score.replay.as_ref().unwrap())).unwrap();
    let scores = replay.runs().map(|(mut game, inputs)| {
        inputs.iter().for_each(|&input| game.step(input).unwrap());
        game.score()
    });
    scores.collect()
}

#[test]
fn a_dive_carries_its_score_through_one_replay_and_opens_all_that_it_reached() {
    let (mut run, mut profile, _home) =
        begin(Mode::Dive(Campaign::built_in(), vec![level(); 3]), Difficulty::Easy);
    for is_last in [false, false, true] {
        assert_eq!((play_out(&mut run), run.has_next_stage()), (End::Cleared, !is_last));
        run.next_stage();
    }
    let outcome = run.finish(&mut profile).unwrap();
    assert!(outcome.is_whole_dive() && run.finish(&mut profile).is_none());
    assert_eq!(replayed(&profile, &outcome), [200_000, 400_000, 600_000]);
    assert_eq!(outcome.summaries[2].figures(), ["200,000", "0", "0", "2 of 2", "0"]);
    assert_eq!(profile.scores.on(&Board::new(None, Difficulty::Easy)), [&outcome.score]);
    for (stage, phase) in [("twilight", None), ("midnight", Some("First")), ("abyss", Some("Second"))] {
        assert_eq!(record(&profile, stage, phase, Difficulty::Easy), Some([1, 1]));
    }
}

#[test]
fn a_continue_keeps_the_score_before_it_and_marks_the_one_after() {
    let (mut run, mut profile, _home) =
        begin(Mode::Dive(Campaign::built_in(), vec![level(); 3]), Difficulty::Lunatic);
    assert_eq!(play_out(&mut run), End::Lost);
    run.save(&mut profile);
    run.use_continue(&mut profile).unwrap();
    run.note_speed(70);
    assert_eq!(play_out(&mut run), End::Lost);
    let outcome = run.finish(&mut profile).unwrap();
    let marks: Vec<_> = profile.scores.all().iter().map(|score| (score.continues, score.speed)).collect();
    assert_eq!((marks, outcome.score.cleared), (vec![(0, 100), (1, 70)], false));
    assert_eq!(outcome.all_scores, profile.scores.all());
    assert_eq!(replayed(&profile, &outcome), [outcome.score.points]);
    let summary = Summary::open(&profile.replays_folder.join(outcome.score.replay.unwrap())).unwrap();
    assert_eq!(
        (summary.metadata.speed_percent, summary.metadata.continues, summary.is_interrupted),
        (70, 1, false)
    );
    let [score, _, _, bonuses, _] = outcome.summaries[0].figures();
    assert_eq!(
        (score, &*bonuses, summary.score),
        (words::number(outcome.score.points), "–", outcome.score.points)
    );
    assert_eq!(record(&profile, "twilight", Some("First"), Difficulty::Lunatic), Some([1, 0]));
    assert_eq!(record(&profile, "twilight", Some("Second"), Difficulty::Lunatic), None);
}

#[test]
fn a_lost_run_is_saved_before_it_is_finished_and_only_once() {
    let (mut run, mut profile, _home) =
        begin(Mode::Dive(Campaign::built_in(), vec![level(); 3]), Difficulty::Lunatic);
    assert_eq!(play_out(&mut run), End::Lost);
    let state = |profile: &Profile| {
        (profile.scores.all().len(), record(profile, "twilight", Some("First"), Difficulty::Lunatic))
    };
    run.save(&mut profile);
    assert_eq!(state(&profile), (1, Some([1, 0])));
    let (score, file) =
        (&profile.scores.all()[0], profile.replays_folder.join(run.recording.name.as_ref().unwrap()));
    let summary = Summary::open(&file).unwrap();
    assert_eq!(
        (summary.is_interrupted, summary.ticks, summary.score),
        (false, run.game.tick(), score.points)
    );
    assert_eq!(run.finish(&mut profile).unwrap().place, Some(0));
    assert_eq!(state(&profile), (1, Some([1, 0])));
}

#[test]
fn a_new_score_does_not_bear_the_last_players_name() {
    let (mut run, mut profile, _home) = begin(Mode::Level(level()), Difficulty::Easy);
    profile.scores.change(|scores| scores.enter(Score { name: "Ada".into(), points: 1, ..Score::default() }));
    play_out(&mut run);
    assert_eq!(
        (&*run.finish(&mut profile).unwrap().score.name, profile.scores.latest_name("Diver")),
        ("Diver", "Ada")
    );
}

#[test]
fn practice_starts_at_every_phase_of_the_dive() {
    let (_, profile, _home) = begin(Mode::Level(level()), Difficulty::Normal);
    let phases: Vec<_> =
        PracticeTarget::all(&profile).unwrap().into_iter().filter(|target| target.boss().is_some()).collect();
    assert!(phases.len() >= 18);
    for target in phases {
        let wanted = target.challenge(Difficulty::Normal);
        let (mut run, ..) = begin(Mode::Practice(target, Default::default()), Difficulty::Normal);
        while run.game.bullet_count() == 0 && run.game.tick() < 600 {
            run.step(Input::default()).unwrap();
        }
        assert_eq!((run.phase(), run.game.bullet_count() > 0), (Some(wanted), true));
    }
}

#[test]
fn practice_ends_with_its_phase_and_counts_only_that() {
    let target =
        PracticeTarget { campaign: Campaign::built_in(), stage: 1, level: level(), section: Some(0) };
    let (mut run, mut profile, _home) = begin(Mode::Practice(target, Default::default()), Difficulty::Easy);
    assert_eq!(play_out(&mut run), End::Phase { how: PhaseEnd::Won, is_clean: true });
    assert_eq!(run.medal(), Some(Medal::Silver));
    assert!(run.finish(&mut profile).is_none() && profile.scores.all().is_empty());
    let records = [None, Some("First"), Some("Second")]
        .map(|phase| record(&profile, "midnight", phase, Difficulty::Easy));
    assert_eq!(records, [None, Some([1, 1]), None]);
    let summary = Summary::open(&profile.replays_folder.join(run.recording.name.unwrap())).unwrap();
    assert_eq!(summary.section.as_deref(), Some("First"));
}

#[test]
fn a_wave_that_asks_for_it_is_practised_until_the_next_begins() {
    let text = "emitter.drip = { every = 9, angle = 0 }\nspawn = [{ name = 'A', emitter = 'drip', until = 900 }, \
        { name = 'B', practice = true, at = 50, emitter = 'drip', until = 90 }, { name = 'C', practice = true, at = 150, emitter = 'drip', until = 200 }]";
    let level = Level::parse("waves.toml", text).unwrap();
    let target = PracticeTarget { campaign: Campaign::built_in(), stage: 1, level, section: Some(1) };
    let (mut run, mut profile, _home) = begin(Mode::Practice(target, Default::default()), Difficulty::Easy);
    assert!(!run.is_under_way());
    run.step(Input::default()).unwrap();
    assert!(run.is_under_way());
    assert_eq!(play_out(&mut run), End::Phase { how: PhaseEnd::Won, is_clean: true });
    assert!(!run.is_under_way() && run.game.tick() < 200);
    run.finish(&mut profile);
    let records = ["A", "B", "C"].map(|wave| record(&profile, "midnight", Some(wave), Difficulty::Easy));
    assert_eq!(records, [None, Some([1, 1]), None]);
}

#[test]
fn practice_with_endless_lives_outlasts_any_number_of_hits() {
    let (mut run, ..) =
        practice(PracticeSetup { lives: Some(PracticeTarget::ENDLESS), ..Default::default() });
    while run.game.stats().hits < 12 {
        run.step(Input::default()).unwrap();
        assert_eq!(run.game.status(), crate::sim::Status::Playing);
    }
}

#[test]
fn a_disk_that_takes_no_recording_does_not_stop_the_run() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut profile = Profile::open(not_a_folder.path(), Campaign::built_in());
    let mut run = Run::new(RunPlan::level(level(), Difficulty::Easy), &profile, 100);
    assert_eq!(play_out(&mut run), End::Cleared);
    let outcome = run.finish(&mut profile).unwrap();
    assert_eq!((outcome.place, outcome.score.replay, run.recording.warnings.len()), (Some(0), None, 1));
}

fn practice(setup: PracticeSetup) -> (Run, Profile, TempDir) {
    let text = "emitter.doom = { delay = 700, every = 1, speed = 0, dy = 240, life = 1 }\n\
                emitter.drip = { every = 7, angle = 'rand(-60, 60)' }\nspawn = [{ emitter = 'doom' }, { emitter = 'drip' }]";
    let level = Level::parse("doom.toml", text).unwrap();
    begin(
        Mode::Practice(
            PracticeTarget { campaign: Campaign::built_in(), stage: 0, level, section: None },
            setup,
        ),
        Difficulty::Normal,
    )
}

#[test]
fn practice_starts_with_what_the_player_has_set() {
    let (run, ..) =
        practice(PracticeSetup { power: Some(50), lives: Some(7), speed: Some(40), ..Default::default() });
    let stock = run.game.stock();
    assert_eq!([stock.power, stock.lives, stock.bombs, run.plan.speed(90)], [50, 7, 3, 40]);
}

#[test]
fn a_rewind_goes_to_five_seconds_before_the_hit_even_from_a_lost_game() {
    let (mut run, mut profile, _home) = practice(PracticeSetup { lives: Some(0), ..Default::default() });
    let mut hashes = vec![run.game.hash()];
    while run.ending().is_none() {
        run.step(Input::new(0, 0, if hashes.len() % 9 < 4 { Input::FIRE } else { 0 })).unwrap();
        hashes.push(run.game.hash());
    }
    assert!(run.was_just_hit());
    for tick in [702 - 300, 702 - 600] {
        run.rewind();
        assert_eq!(
            (run.game.tick(), run.game.hash(), run.ending(), run.was_just_hit()),
            (tick, hashes[tick as usize], None, false)
        );
    }
    (0..200).for_each(|_| run.step(Input::new(100, 0, 0)).unwrap());
    run.finish(&mut profile);
    let replay = Replay::open(profile.replays_folder.join(run.recording.name.unwrap())).unwrap();
    let verdict = replay.verify();
    assert_eq!((verdict.first_bad_tick, verdict.ticks, verdict.hash), (None, 302, run.game.hash()));
    assert_eq!(replay.summary().metadata.rewinds, 2);
}

#[test]
fn taking_over_at_the_end_of_a_lost_replay_can_rewind_to_before_the_hit() {
    let (mut lost, mut profile, _home) = practice(PracticeSetup { lives: Some(0), ..Default::default() });
    play_out(&mut lost);
    lost.finish(&mut profile);
    let mut seeker =
        Seeker::of_replay(&Replay::open(profile.replays_folder.join(lost.recording.name.unwrap())).unwrap());
    seeker.seek(seeker.end(), || true);
    let (earlier, inputs) = seeker.look_back(600);
    let mut run = Run::new(RunPlan::take_over(Approach { earlier, inputs }.into()), &profile, 100);
    assert_eq!((run.ending(), run.game.hash()), (Some(End::Lost), lost.game.hash()));
    run.rewind();
    assert_eq!((run.ending(), run.game.tick()), (None, 702 - 300));
}

fn dive(stage: &str) -> (Run, Profile, TempDir) {
    begin(
        Mode::Dive(Campaign::built_in(), vec![Level::parse("stage.toml", stage).unwrap()]),
        Difficulty::Easy,
    )
}

fn medal(profile: &Profile, phase: &str) -> Option<Medal> {
    profile.progress.record(&Challenge::new("twilight", Some(phase), Difficulty::Easy))?.medal()
}

#[test]
fn a_phase_that_is_won_after_a_continue_or_a_rewind_earns_bronze_in_one_try() {
    let (mut run, mut profile, _home) =
        dive(&STAGE.replace("diff(0, 0, 0, 1)", "t < 14s").replace("diff(1s,", "diff(20s,"));
    assert_eq!(play_out(&mut run), End::Lost);
    run.save(&mut profile);
    run.use_continue(&mut profile).unwrap();
    assert_eq!(play_out(&mut run), End::Cleared);
    run.finish(&mut profile);
    assert_eq!(medal(&profile, "First"), Some(Medal::Bronze));
    assert_eq!(record(&profile, "twilight", Some("First"), Difficulty::Easy), Some([1, 0]));

    let level = Level::parse("shoal.toml", STAGE.replace("diff(1s,", "diff(20s,")).unwrap();
    let target = PracticeTarget { campaign: Campaign::built_in(), stage: 0, level, section: Some(0) };
    let (mut run, mut profile, _home) = begin(Mode::Practice(target, Default::default()), Difficulty::Easy);
    (0..600).for_each(|_| run.step(Input::default()).unwrap());
    run.rewind();
    assert_eq!(play_out(&mut run), End::Phase { how: PhaseEnd::Won, is_clean: false });
    run.finish(&mut profile);
    assert_eq!(medal(&profile, "First"), Some(Medal::Bronze));
    assert_eq!(record(&profile, "twilight", Some("First"), Difficulty::Easy), Some([1, 0]));
}

#[test]
fn phases_of_one_name_have_a_record_each() {
    let (mut run, mut profile, _home) = dive(&STAGE.replace("Second", "First"));
    play_out(&mut run);
    run.finish(&mut profile);
    let records =
        ["First", "First (2)"].map(|phase| record(&profile, "twilight", Some(phase), Difficulty::Easy));
    assert_eq!(records, [Some([1, 1]); 2]);
}

#[test]
fn a_pause_saves_the_try_and_the_score_and_quitting_takes_back_only_the_score() {
    let (mut run, mut profile, home) = dive(STAGE);
    let board = run.board().unwrap();
    for points in 1..=10 {
        profile
            .scores
            .change(|scores| scores.enter(Score { board: board.clone(), points, ..Score::default() }));
    }
    let on_disk = || {
        let reloaded = Profile::open(home.path(), Campaign::built_in());
        let points = Vec::from_iter(reloaded.scores.on(&board).iter().map(|score| score.points));
        ([points[0], points[1], points[9]], record(&reloaded, "twilight", Some("Second"), Difficulty::Easy))
    };
    while run.game.section() != Some(1) {
        run.step(Input::default()).unwrap();
        if run.game.score() > 0 {
            run.save(&mut profile);
        }
    }
    assert_eq!(on_disk(), ([100_000, 10, 2], Some([1, 0])));
    run.abandon(&mut profile);
    run.finish(&mut profile);
    assert_eq!(on_disk(), ([10, 9, 1], Some([1, 0])));
}

#[test]
fn games_that_begin_together_each_keep_their_replay() {
    let home = tempfile::tempdir().unwrap();
    let open = || Profile::open(home.path(), Campaign::built_in());
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| drop(Run::new(RunPlan::level(level(), Difficulty::Easy), &open(), 100)));
        }
    });
    assert_eq!(open().recordings().count(), 8);
}

#[test]
fn a_signed_replay_has_its_name_and_still_verifies() {
    let (mut run, mut profile, _home) = dive(STAGE);
    play_out(&mut run);
    let file = run.finish(&mut profile).unwrap().score.replay.unwrap();
    let signed =
        crate::replay::with_name(&std::fs::read(profile.replays_folder.join(file)).unwrap(), "Zoë").unwrap();
    let replay = Replay::from_bytes(&signed).unwrap();
    assert_eq!(replay.verify().hash, run.game.hash());
    assert_eq!(crate::campaign::claims(&replay.summary().metadata), ["whole game", "by Zoë"]);
}

#[test]
fn only_a_whole_clear_opens_the_extra_stage_which_has_full_power_and_a_board_of_its_own() {
    let (mut run, mut profile, home) = begin(Mode::Level(level()), Difficulty::Easy);
    let mut dive = Run::new(
        RunPlan::new(Mode::Dive(Campaign::built_in(), vec![level()]), Difficulty::Easy),
        &profile,
        100,
    );
    let open_stages = [&mut run, &mut dive].map(|run| {
        assert_eq!(play_out(run), End::Cleared);
        run.finish(&mut profile);
        profile.open_stages()
    });
    assert_eq!(open_stages, [3, 4]);
    // It stays open when that score is gone.
    std::fs::remove_file(home.path().join("scores.json")).unwrap();
    assert!(Profile::open(home.path(), Campaign::built_in()).has_cleared());

    let plan = super::Course::ExtraStage.plan(&profile).unwrap();
    assert_eq!(plan.game(0, None).unwrap().stock().power, 100);
    assert!(plan.caption(0).starts_with("Extra stage") && !plan.board().unwrap().is_whole_game());
}

#[test]
fn a_score_attack_has_a_board_and_a_ghost_for_each_ship() {
    let files = [
        (
            "game.toml",
            "title = 'T'\nstages = ['one.toml']\nships = ['lantern', 'marlin']\n\
             score_attack = { file = 'one.toml', name = 'Rush', ranks = { A = 900, B = 500, S = 901 } }",
        ),
        ("one.toml", "spawn = [{ emitter = 'pay' }]\nemitter.pay = { count = 0, volleys = 9, score = 100 }"),
    ];
    let bundle = files.map(|(name, text)| (name.to_owned(), text.as_bytes().into()));
    let home = tempfile::tempdir().unwrap();
    let mut profile = Profile::open(home.path(), Campaign::load(Folder::Memory(bundle.into())).unwrap());
    let begin = |profile: &Profile| Run::new(Course::ScoreAttack.plan(profile).unwrap(), profile, 100);

    let mut first = begin(&profile);
    assert!(first.ghost.is_none() && first.plan.retries_at_once());
    first.step(Input::new(Input::FULL, 0, 0)).unwrap();
    let aside = first.game.view().ship().position;
    play_out(&mut first);
    let score = first.finish(&mut profile).unwrap().score;
    let attack = first.plan.score_attack().unwrap();
    assert_eq!((score.points, attack.rank(900), attack.next_rank(900)), (900, Some("A"), Some(("S", 901))));
    assert_eq!(attack.rank(499), None);

    let mut second = begin(&profile);
    second.step(Input::default()).unwrap();
    let ghost = second.ghost.as_ref().unwrap();
    assert_eq!((ghost.flight().unwrap()[0], ghost.score()), (aside, 100));
    profile.choose_ship(1);
    assert!(begin(&profile).ghost.is_none());
    assert_eq!(profile.scores.best(&begin(&profile).board().unwrap()), 0);
}
