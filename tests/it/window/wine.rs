//! The Windows binary, under Wine. `.ci/wine` builds it, makes Wine's folder, and runs this.

use std::fs;
use std::path::PathBuf;

use super::drops::check_a_level_and_a_game_open;
use super::harness::{Desktop, wait_for};
use super::menus::{is_title, press};
use super::play::{CALM, has_shots, quit, ship_x, verify};

#[test]
#[ignore = "needs Wine, and the binary for Windows"]
fn it_plays_saves_and_takes_drops_in_folders_with_spaces_and_accents() {
    let [binary, prefix] =
        ["SEAGLOW_EXE", "WINEPREFIX"].map(|name| PathBuf::from(std::env::var_os(name).expect(name)));
    let desktop = Desktop::new();
    fs::create_dir(desktop.path("Mes jeux préférés")).unwrap();
    fs::copy(binary, desktop.path("Mes jeux préférés/seaglow.exe")).unwrap();
    fs::write(desktop.path("Mes jeux préférés/eau calme é.toml"), CALM).unwrap();
    let open = |args: &[&str]| {
        let mut command =
            desktop.command_of("wine".as_ref(), &[&["Mes jeux préférés/seaglow.exe"], args].concat());
        command.env_remove("SEAGLOW_HOME");
        let window = desktop.open_with(command);
        desktop.xdotool(&["windowmove", "--sync", &window.id, "0", "0"]);
        window
    };
    let only_file_in =
        |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).next().unwrap();
    let users = fs::read_dir(prefix.join("drive_c/users"))
        .unwrap()
        .map(|user| user.unwrap().path().join("AppData/Roaming"));
    let saves = users.into_iter().find(|folder| folder.exists()).unwrap().join("Seaglow");

    let mut window = open(&["play", r"Mes jeux préférés\eau calme é.toml"]);
    window.wait_until("the ship", |picture| ship_x(picture).is_some_and(|x| x.abs() < 3.0));
    ["Right", "z"].into_iter().for_each(|key| window.hold(key));
    window.wait_until("it to move and fire", |picture| {
        ship_x(picture).is_some_and(|x| x > 200.0) && has_shots(picture)
    });
    ["Right", "z"].into_iter().for_each(|key| window.release(key));
    quit(&mut window);
    let replay = only_file_in(saves.join("data/replays"));
    assert_eq!(
        verify(&desktop, replay.to_str().unwrap())["ok"],
        true,
        "a run on Windows plays the same on Linux"
    );

    // Each start lowers the music by a step from where the last one left it.
    let settings = || fs::read_to_string(saves.join("config/settings.toml")).unwrap_or_default();
    let lower_music = |percent: u32| {
        let window = open(&[]);
        window.wait_until("the title", is_title);
        press(&window, "Up Up Return Down Left Escape");
        wait_for("the volume", || settings().contains(&format!("music_volume = {percent}")).then_some(()));
        window
    };
    let mut window = lower_music(70);
    press(&window, "Escape Return");
    assert!(window.wait_for_exit().success());
    let window = lower_music(60);
    window.wait_until("the title again", is_title);
    check_a_level_and_a_game_open(&desktop, &window);

    desktop.xdotool(&["windowsize", "--sync", &window.id, "900", "600", "sleep", "1"]);
    for size in ["1280x720", "900x600"] {
        desktop.xdotool(&["windowfocus", &window.id, "key", "F11"]);
        wait_for(&format!("a window of {size}"), || (window.size() == size).then_some(()));
    }
}
