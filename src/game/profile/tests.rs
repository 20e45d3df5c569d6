use std::fs;

use tempfile::TempDir;

use super::*;
use crate::campaign::Campaign;
use crate::platform::gamepad::PadButton;
use crate::shell::Settings;
use crate::shell::controls::Action;

/// Files as the first release wrote them. They are never to be edited.
const GOLDEN: [(&str, &str); 3] = [
    ("settings.toml", include_str!("../../../tests/saves/settings.toml")),
    ("scores.json", include_str!("../../../tests/saves/scores.json")),
    ("progress.json", include_str!("../../../tests/saves/progress.json")),
];

/// The first of them, as it is saved today.
const THIRD_SETTINGS: &str = include_str!("../../../tests/saves/settings-3.toml");

fn home_with(bytes: impl Fn(&str) -> Vec<u8>) -> TempDir {
    let home = tempfile::tempdir().unwrap();
    GOLDEN.iter().for_each(|(name, text)| fs::write(home.path().join(name), bytes(text)).unwrap());
    home
}

/// All three saved files.
struct Saves {
    settings: Saved<Settings>,
    scores: Saved<Scores>,
    progress: Saved<Progress>,
}

impl Saves {
    fn open(folder: &Path) -> Self {
        let Profile { scores, progress, .. } = Profile::open(folder, Campaign::built_in());
        Self { settings: Saved::open(folder), scores, progress }
    }

    fn take_warnings(&mut self) -> impl Iterator<Item = String> {
        [self.settings.take_warning(), self.scores.take_warning(), self.progress.take_warning()]
            .into_iter()
            .flatten()
    }
}

fn open(home: &TempDir) -> Saves {
    Saves::open(home.path())
}

fn save_all(saves: &mut Saves) {
    saves.settings.change(|_| ());
    saves.scores.change(|_| ());
    saves.progress.change(|_| ());
}

#[test]
fn the_golden_files_mean_what_they_meant() {
    let Saves { settings, scores, progress, .. } = open(&home_with(|text| text.into()));
    assert_eq!((settings.music_volume.get(), settings.game_speed.get(), settings.flashes), (30, 70, false));
    assert_eq!(settings.keys.of(Action::Bomb)[1].name, "Right Ctrl");
    assert_eq!(settings.pad.of(Action::Focus), [PadButton::West]);
    let best = scores.on(&Board { difficulty: "hard".into(), ..Board::default() })[0];
    assert_eq!((&*best.name, best.points, best.continues, best.speed), ("Zoë \"Z\"", 5_000_000_000, 1, 70));
    let phase = Challenge { stage: "twilight".into(), phase: Some("Bell".into()), difficulty: "easy".into() };
    assert_eq!(progress.record(&phase).map(|record| (record.tries, record.clean_clears)), Some((12, 3)));
    assert!(progress.has_reached(&Challenge { difficulty: "lunatic".into(), ..phase }));
}

#[test]
fn old_settings_gain_a_flare_button_that_is_free_and_lose_none() {
    let settings =
        open(&home_with(|text| text.replace(r#"focus = ["Shift"]"#, r#"focus = ["C", "E"]"#).into()))
            .settings;
    assert_eq!([Action::Focus, Action::Flare].map(|action| settings.keys.of(action)[0].name), ["C", "V"]);
    assert_eq!(
        [Action::Focus, Action::Flare].map(|action| settings.pad.of(action)),
        [[PadButton::West], [PadButton::North]]
    );
}

#[test]
fn old_scores_stay_whole_on_their_own_board_however_many_new_ones_come() {
    let home = home_with(|text| text.into());
    let (mut saves, board) = (open(&home), Board::new(None, Difficulty::Hard));
    let old = saves.scores.all().to_vec();
    for points in 1..=12 {
        saves
            .scores
            .change(|scores| scores.enter(Score { board: board.clone(), points, ..Score::default() }));
    }
    let scores = open(&home).scores;
    assert_eq!(
        (&scores.all()[..old.len()], scores.best(&board), scores.on(&board).len()),
        (&old[..], 12, PLACES)
    );
    assert!(old.iter().all(|score| score.board.earlier_scoring() == Some(1)));
}

#[test]
fn an_old_clean_clear_is_a_silver_medal_and_a_medal_is_never_lost() {
    let home = home_with(|text| text.into());
    let phase = Challenge::new("twilight", Some("Bell"), Difficulty::Easy);
    let medal_after = |earned| {
        open(&home).progress.change(|progress| progress.add_win(phase.clone(), earned));
        open(&home).progress.record(&phase).unwrap().medal()
    };
    let medals = [Medal::Bronze, Medal::Gold, Medal::Bronze].map(medal_after);
    assert_eq!(medals, [Medal::Silver, Medal::Gold, Medal::Gold].map(Some));
}

#[test]
fn files_lose_nothing_in_being_saved_again_however_an_editor_left_them() {
    let clean = |text: &str| text.into();
    let notepad = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n")).into();
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for editor in [clean, notepad, utf16] {
        let home = home_with(editor);
        let mut saves = open(&home);
        save_all(&mut saves);
        assert_eq!(saves.take_warnings().next(), None);
        let with_new_keys = ("settings.toml", THIRD_SETTINGS);
        for (name, text) in [with_new_keys, GOLDEN[1], GOLDEN[2]] {
            assert_eq!(fs::read_to_string(home.path().join(name)).unwrap(), text.replace('\r', ""));
        }
    }
}

#[test]
fn damaged_scores_and_progress_are_set_aside_whole() {
    type Damage = fn(&str) -> Vec<u8>;
    let damages: [(Damage, &str); 4] = [
        (|text| text[..text.rfind('"').unwrap()].into(), "is damaged"),
        (|_| vec![], "is damaged"),
        (|_| vec![0xc3, 0, 0x9f, 0xff], "not UTF-8"),
        (|text| text.replace("difficulty", "hardness").into(), "unknown key"),
    ];
    for (damage, expected) in damages {
        let home = home_with(damage);
        fs::remove_file(home.path().join("settings.toml")).unwrap();
        fs::write(home.path().join("scores.json.aside-1"), "from before").unwrap();
        let mut saves = open(&home);
        assert_eq!(saves.take_warnings().filter(|said| said.contains(expected)).count(), 2, "{expected}");
        save_all(&mut saves);
        for ((name, text), number) in GOLDEN[1..].iter().zip([2, 1]) {
            assert_eq!(fs::read(home.path().join(format!("{name}.aside-{number}"))).unwrap(), damage(text));
        }
        assert_eq!(open(&home).take_warnings().next(), None);
    }
}

#[test]
fn a_mistake_in_the_settings_costs_only_its_key() {
    let mistyped = include_str!("../../../tests/faults/mistyped-settings.toml");
    let with = |mistake: &str| mistyped.replace("music_volme = 30", mistake);
    let mistakes = [
        "music_volme = 30",
        "music_volume = 'x'",
        "keys.bmob = ['X']",
        "music_volume = 3o",
        "music_volume 30",
    ];
    for (mistake, is_toml) in mistakes.into_iter().zip([true, true, true, false, false]) {
        let home = tempfile::tempdir().unwrap();
        let [path, aside] = ["settings.toml", "settings.toml.aside-1"].map(|name| home.path().join(name));
        fs::write(&path, with(mistake)).unwrap();
        let mut saves = open(&home);
        assert!(saves.take_warnings().next().unwrap().contains("at line 3"), "{mistake}");
        assert_eq!(fs::read_to_string(&path).unwrap(), with(mistake));
        saves.settings.change(|settings| settings.auto_fire = true);
        let Settings { flashes, shake, auto_fire, .. } = *open(&home).settings;
        assert_eq!([flashes, shake, auto_fire], [false, false, true], "{mistake}");
        assert_eq!(fs::read_to_string(aside).ok(), (!is_toml).then(|| with(mistake)));
    }
}

#[test]
fn a_newer_releases_files_are_never_touched_and_this_one_saves_beside_them() {
    let newer = |text: &str| text.replacen('1', "9", 1).into();
    let home = home_with(newer);
    let mut saves = open(&home);
    assert_eq!(saves.take_warnings().filter(|said| said.contains("newer Seaglow (format 9)")).count(), 3);
    assert!(!saves.settings.flashes);
    saves.scores.change(|scores| scores.enter(Score { points: 7, ..Score::default() }));
    save_all(&mut saves);
    GOLDEN.iter().for_each(|(name, text)| assert_eq!(fs::read(home.path().join(name)).unwrap(), newer(text)));
    let mut again = open(&home);
    assert_eq!((again.scores.best(&Board::default()), again.settings.flashes), (7, false));
    assert_eq!(again.take_warnings().next(), None);
}

#[test]
fn a_second_window_takes_up_options_but_not_the_full_screen() {
    let home = tempfile::tempdir().unwrap();
    let [mut first, mut second] = [(); 2].map(|()| open(&home).settings);
    first.change(|settings| (settings.flashes, settings.full_screen) = (false, true));
    second.catch_up();
    assert_eq!([second.flashes, second.full_screen], [false, false]);
}

#[test]
fn the_chosen_difficulty_is_kept_and_an_old_file_gives_that_of_its_latest_record() {
    let home = home_with(|text| text.into());
    let mut profile = Profile::open(home.path(), Campaign::built_in());
    assert_eq!(profile.difficulty(), Difficulty::Easy);
    profile.choose_difficulty(Difficulty::Lunatic);
    assert_eq!(Profile::open(home.path(), Campaign::built_in()).difficulty(), Difficulty::Lunatic);
}

#[test]
fn progress_of_the_second_format_becomes_the_third() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("progress.json");
    fs::write(&path, include_str!("../../../tests/saves/progress-2.json")).unwrap();
    let setup = super::PracticeSetup { lives: Some(100_000), retries_on_hit: true, ..Default::default() };
    Profile::open(home.path(), Campaign::built_in())
        .progress
        .change(|progress| progress.set_up_practice(setup));
    let third_format = include_str!("../../../tests/saves/progress-3.json");
    assert_eq!(fs::read_to_string(path).unwrap(), third_format.replace('\r', ""));
    assert_eq!(Profile::open(home.path(), Campaign::built_in()).progress.practice(), setup);
}

#[test]
fn saving_settings_keeps_the_players_comments() {
    let commented =
        |text: &str| text.replace("[keys]", "# For the laptop\n[keys]").replace("= 30", "= 30 # Quiet");
    let home = home_with(|text| commented(text).into());
    open(&home).settings.change(|settings| settings.music_volume.add(10));
    let expected = commented(THIRD_SETTINGS).replace("= 30", "= 40").replace('\r', "");
    assert_eq!(fs::read_to_string(home.path().join("settings.toml")).unwrap(), expected);
}

#[test]
fn a_bad_setting_is_named_with_its_line() {
    let home = home_with(|text| text.replace("game_speed = 70", "game_speed = 0").into());
    let warning = open(&home).take_warnings().next().unwrap();
    assert!(warning.contains("expected a number from 50 to 100 at line 10"), "{warning}");
}

#[test]
fn a_disk_that_takes_nothing_is_reported_once_and_changes_still_hold() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let mut saves = Saves::open(not_a_folder.path());
    saves.settings.change(|settings| settings.shake = false);
    assert!(saves.take_warnings().any(|said| said.contains("cannot be saved")));
    saves.settings.change(|settings| settings.flashes = false);
    assert_eq!(saves.take_warnings().next(), None);
    assert!(!saves.settings.shake && !saves.settings.flashes);
}

#[test]
fn two_games_at_once_keep_each_others_scores() {
    let home = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        for points in 1..=PLACES as u64 {
            let folder = home.path();
            scope.spawn(move || {
                Saved::<Scores>::open(folder)
                    .change(|scores| scores.enter(Score { points, ..Score::default() }))
            });
        }
    });
    assert_eq!(open(&home).scores.all().len(), PLACES);
}

#[test]
fn a_clear_in_the_first_release_opens_the_extra_stage() {
    let home = home_with(|text| text.into());
    assert!(Profile::open(home.path(), Campaign::built_in()).has_cleared());
}

#[test]
fn settings_of_the_second_format_gain_only_the_special_button() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.toml"), include_str!("../../../tests/saves/settings-2.toml"))
        .unwrap();
    save_all(&mut open(&home));
    assert_eq!(
        fs::read_to_string(home.path().join("settings.toml")).unwrap(),
        THIRD_SETTINGS.replace('\r', "")
    );
}

#[test]
fn scores_of_the_third_format_open_on_their_ships_board() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("scores.json"), include_str!("../../../tests/saves/scores-3.json")).unwrap();
    let profile = Profile::open(home.path(), Campaign::built_in());
    let board =
        Board { has_second_scoring: true, scoring: None, ..Board::of_score_attack(Difficulty::Normal) };
    let best = |ship| profile.scores.best(&board.clone().of_ship(ship));
    assert_eq!(Vec::from_iter(profile.campaign.ships.iter().map(best)), [0, 4_200_000, 0]);
}

#[test]
fn a_board_shows_every_ships_scores_and_none_of_an_earlier_scoring() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("scores.json"), include_str!("../../../tests/saves/scores-3-ships.json"))
        .unwrap();
    let profile = Profile::open(home.path(), Campaign::built_in());
    let points = |board: Board| Vec::from_iter(profile.scores.on(&board).iter().map(|score| score.points));
    let board = Board::new(None, Difficulty::Normal);
    assert_eq!(points(board.clone()), [700, 500]);
    assert_eq!(points(board.of_ship(profile.ship())), [500]);
    let earlier = &profile.scores.all()[0].board;
    assert_eq!((earlier.earlier_scoring(), points(earlier.clone())), (Some(2), vec![90_000_000]));
}
