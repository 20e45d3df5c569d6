//! How long it takes to seek in a replay, and for the preview to reload, in each shipped stage.
//!
//! `cargo bench --bench seek [-- STAGE...]`

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use seaglow::internals::{Metadata, Recorder, Seeker, start_pool};
use seaglow::{Difficulty, Game, Input, Level, Replay, Status};

const STAGES: [&str; 3] = ["twilight", "midnight", "abyss"];
const FOUR_MINUTES: u32 = 4 * 60 * 60;
/// Where a level that has no end is left.
const LONGEST: u32 = 4 * FOUR_MINUTES;
const SEEKS: usize = 400;

fn main() {
    start_pool(None);
    let asked: Vec<_> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    for name in if asked.is_empty() { STAGES.map(String::from).into() } else { asked } {
        println!("{name}");
        seek_in_a_replay(&name);
        reload(&name);
    }
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// A run to the level's end that weaves, fires half of the time and always continues, with each tick's hash.
fn play(level: &Level) -> (Replay, Vec<u64>) {
    let start = Game::new(level, Difficulty::Normal, 0);
    let (mut game, mut inputs, mut hashes) = (start.clone(), Vec::new(), vec![start.hash()]);
    while game.status() != Status::Cleared && game.tick() < LONGEST {
        let fire = if game.tick() % 120 < 60 { Input::FIRE } else { 0 };
        let input = Input::new([40, -40, -40, 40][game.tick() as usize / 20 % 4], 0, fire | Input::CONTINUE);
        game.step(input).unwrap();
        inputs.push(input);
        hashes.push(game.hash());
    }
    let file = Recorder::whole_run(&Metadata::default(), [(start, &inputs[..])]).unwrap();
    println!("  replay: {:.1} minutes in {} KiB", inputs.len() as f64 / 3600.0, file.len() >> 10);
    (Replay::from_bytes(&file).unwrap(), hashes)
}

fn seek_in_a_replay(name: &str) {
    let (replay, hashes) = play(&Level::load(name).unwrap());
    let mut seeker = Seeker::of_replay(&replay);
    let scan = milliseconds(|| assert!(seeker.scan(|| true)));
    let (peak, mebibytes) = (seeker.overview().bullets.iter().max().unwrap(), seeker.snapshot_bytes() >> 20);
    println!("  playing through: {scan:.0} ms, up to {peak} bullets, about {mebibytes} MiB of snapshots");

    let mut times = [0.0; SEEKS];
    for (turn, time) in times.iter_mut().enumerate() {
        // Multiples of the golden ratio cover the run evenly, in jumps both ways.
        let tick = ((turn as f64 * 0.618_034).fract() * hashes.len() as f64) as usize;
        *time = milliseconds(|| assert!(seeker.seek(tick as u32, || true)));
        assert_eq!(seeker.game().hash(), hashes[tick], "a seek to tick {tick} differs from playing through");
    }
    times.sort_by(f64::total_cmp);
    let (median, worst) = (times[SEEKS / 2], times[SEEKS - 1]);
    println!("  {SEEKS} seeks: median {median:.1} ms, worst {worst:.1} ms, or 1/{:.0} of that", scan / worst);
}

/// What the preview does after a save. Its ship does not fire, so every boss phase lasts until its time is up.
fn reload(name: &str) {
    let folder = tempfile::tempdir().unwrap();
    let files = copy_stage(name, folder.path());
    let run = |earlier: Option<&Seeker>, tick| {
        let mut seeker = Seeker::of_level(&Level::load(&files[0]).unwrap(), tick);
        earlier.inspect(|earlier| seeker.inherit(earlier));
        assert!(seeker.seek(tick, || true));
        seeker
    };
    let earlier = run(None, LONGEST);
    println!(
        "  reload in the last tick of a wave or phase, after an edit to it; and from the stage's start:"
    );
    for (section, tick) in earlier.finished_sections() {
        copy_stage(name, folder.path());
        edit(&files, section);
        let mut hashes = Vec::new();
        let [resumed, whole] = [Some(&earlier), None]
            .map(|earlier| milliseconds(|| hashes.push(run(earlier, tick).game().hash())));
        assert_eq!(hashes[0], hashes[1], "resuming in {section} differs from playing through");
        println!("    {section:24} {resumed:5.0} ms {whole:5.0} ms");
    }
}

/// Returns the copies, the main file first.
fn copy_stage(name: &str, folder: &Path) -> Vec<PathBuf> {
    let levels = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    fs::create_dir_all(folder.join(name)).unwrap();
    let parts = fs::read_dir(levels.join(name))
        .unwrap()
        .map(|entry| Path::new(name).join(entry.unwrap().file_name()));
    let copy =
        |path: PathBuf| fs::copy(levels.join(&path), folder.join(&path)).map(|_| folder.join(path)).unwrap();
    [format!("{name}.toml").into()].into_iter().chain(parts).map(copy).collect()
}

/// Renames a phase, or moves the first spawn of a wave by half a unit.
fn edit(files: &[PathBuf], section: &str) {
    let heading = format!("]]\nname = \"{section}");
    let (file, mut text, start) = files
        .iter()
        .filter(|file| file.extension().is_some_and(|extension| extension == "toml"))
        .map(|file| (file, fs::read_to_string(file).unwrap()))
        .find_map(|(file, text)| text.find(&heading).map(|start| (file, text, start)))
        .unwrap();
    if text[..start].ends_with(".phase") {
        text.insert(start + heading.len(), '!');
    } else {
        let end = start + text[start..].find("\n\n").unwrap();
        match text[start..end].find("\ny = -").map(|y| start + y + 1) {
            Some(y) => text.insert_str(y + text[y..].find('\n').unwrap(), ".5"),
            None => text.insert_str(end, "\ny = 0.5"),
        }
    }
    fs::write(file, text).unwrap();
}
