//! An author's game, from its pack beside the program.

use std::fs;

use super::harness::{Desktop, Picture, wait_for};

const MANIFEST: &str = "title = 'Tiny'\nstages = ['one.toml', 'one.toml']\ntitle_screen.background = 'red.png'\n\
                        ending = [{ text = 'Fin', background = 'green.png' }]";
const STAGE: &str = "unit.prey = { health = 1, score = 7000 }\nspawn = [{ unit = 'prey', y = 100 }]";

fn has_corner(picture: &Picture, part: usize) -> bool {
    let corner = picture.at(5, 700);
    (0..3).all(|other| if other == part { corner[other] > 0 } else { corner[other] == 0 })
}

#[test]
#[ignore = "needs a display"]
fn a_pack_beside_the_program_is_played_to_its_ending_and_keeps_its_own_scores() {
    let desktop = Desktop::new();
    fs::create_dir(desktop.path("tiny")).unwrap();
    fs::write(desktop.path("tiny/game.toml"), MANIFEST).unwrap();
    fs::write(desktop.path("tiny/one.toml"), STAGE).unwrap();
    for (name, pixel) in [("tiny/red.png", [255, 0, 0]), ("tiny/green.png", [0, 255, 0])] {
        Picture { width: 1, height: 1, pixels: vec![pixel] }.save(&desktop.path(name));
    }
    assert!(desktop.command(&["pack", "tiny"]).status().unwrap().success());
    fs::copy(env!("CARGO_BIN_EXE_seaglow"), desktop.path("moths")).unwrap();

    let window = desktop.open_with(desktop.command_of(&desktop.path("moths"), &[]));
    window.wait_until("the game's own title screen", |picture| has_corner(picture, 0));
    assert_eq!(desktop.xdotool(&["getwindowname", &window.id]), "Tiny");
    window.wait_until("its ending", |picture| {
        let has_ended = has_corner(picture, 1);
        if !has_ended {
            desktop.xdotool(&["keydown", "z", "sleep", "0.3", "keyup", "z", "sleep", "0.3"]);
        }
        has_ended
    });
    let saves =
        wait_for("its saves", || Some(fs::read_dir(desktop.path("home/games")).ok()?.next()?.ok()?.path()));
    let scores: serde_json::Value =
        serde_json::from_slice(&fs::read(saves.join("scores.json")).unwrap()).unwrap();
    assert_eq!(
        (&scores["scores"][0]["name"], &scores["scores"][0]["cleared"]),
        (&"Player".into(), &true.into())
    );
    assert_eq!(fs::read_dir(saves.join("replays")).unwrap().count(), 1);
    assert!(!desktop.path("home/scores.json").exists() && !desktop.path("home/replays").exists());
}
