//! Plays through a private PulseAudio server, and records what comes out of its null sink.

use std::io::Read;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, sleep};
use std::time::{Duration, Instant};

use strum::VariantArray;

use super::measure::*;
use super::{Audio, Effect, Track};
use crate::platform::speaker::{Source, Speaker};

/// The least that counts as sound.
const AUDIBLE: f32 = 0.001;

/// A child process that ends with the test.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// The folder of a server, which holds its socket and everything else that it writes.
struct Home(tempfile::TempDir);

/// A running server, and all that has been recorded from it.
struct Server {
    recorded: Arc<Mutex<Vec<f32>>>,
    _processes: [Process; 2],
}

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn socket(&self) -> PathBuf {
        self.0.path().join("socket")
    }

    fn speaker(&self, source: Source) -> Speaker {
        let socket = self.socket();
        Speaker::open_at(move || Some(socket.clone()), source)
    }

    fn audio(&self) -> Audio {
        Audio::through(|source| self.speaker(source))
    }

    fn spawn(&self, program: &str, arguments: &[&str]) -> Process {
        let mut command = Command::new(program);
        command.args(arguments).env_clear().envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", self.0.path()).env("XDG_RUNTIME_DIR", self.0.path());
        // An address that leads nowhere keeps the server off the machine's message bus.
        let no_bus = format!("unix:path={}/none", self.0.path().display());
        command.env("DBUS_SESSION_BUS_ADDRESS", &no_bus).env("DBUS_SYSTEM_BUS_ADDRESS", &no_bus);
        let child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        Process(child.unwrap_or_else(|error| panic!("these tests need {program}: {error}")))
    }

    fn serve(&self) -> Server {
        let _ = std::fs::remove_file(self.socket());
        let socket = self.socket().display().to_string();
        let sink = format!("--load=module-null-sink format=float32le rate={RATE} norewinds=1");
        let protocol = format!("--load=module-native-protocol-unix auth-anonymous=1 socket={socket}");
        let options = ["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm", "--realtime=no"];
        let server =
            self.spawn("pulseaudio", &[&options[..], &["--high-priority=no", &sink, &protocol]].concat());
        wait_for("the server", || std::os::unix::net::UnixStream::connect(self.socket()).ok());

        let (address, rate) = (format!("--server=unix:{socket}"), format!("--rate={RATE}"));
        let options = [&address, &rate, "--device=null.monitor", "--format=float32le", "--latency-msec=8"];
        let mut recorder = self.spawn("parec", &options);
        let (mut pipe, recorded) = (recorder.0.stdout.take().unwrap(), Arc::<Mutex<Vec<f32>>>::default());
        let tape = Arc::clone(&recorded);
        thread::spawn(move || {
            let mut frames = [[0; 4]; 64];
            while pipe.read_exact(frames.as_flattened_mut()).is_ok() {
                tape.lock().unwrap().extend(frames.map(f32::from_le_bytes));
            }
        });
        wait_for("the recorder", || recorded.lock().unwrap().first().copied());
        Server { recorded, _processes: [recorder, server] }
    }
}

impl Server {
    /// Waits for `seconds` of sound. The silence before it is left out, and so is any that the server
    /// puts in when a busy machine makes the speaker late.
    fn hear(&self, seconds: f64) -> Vec<f32> {
        wait_for("sound", || {
            let recorded = self.recorded.lock().unwrap().clone();
            let frames = recorded.chunks_exact(2).filter(|frame| frame != &[0.0; 2]);
            let sound: Vec<f32> = frames.flatten().copied().take(span(seconds)).collect();
            (sound.len() == span(seconds)).then_some(sound)
        })
    }
}

fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(result) = attempt() {
            return result;
        }
        assert!(start.elapsed() < Duration::from_secs(30), "gave up waiting for {what}");
        sleep(Duration::from_millis(50));
    }
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn sound_server_hears_the_densest_scene_without_clipping() {
    let home = Home::new();
    let (server, audio) = (home.serve(), home.audio());
    audio.play_music(Track::named("abyss_boss"));
    audio.set_volumes(1.0, 1.0);
    audio.set_muffled(false);
    server.hear(0.3);
    for _ in 0..180 {
        Effect::VARIANTS.iter().for_each(|&effect| audio.play(effect, 0.0));
        sleep(Duration::from_millis(16));
    }
    let sound = server.hear(3.0);
    assert!(loudness(&sound) > -20.0, "{} dB", loudness(&sound));
    assert!((0.8..0.9).contains(&peak(&sound)), "a peak of {}", peak(&sound));
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn sound_server_hears_no_click_at_any_seam() {
    for track in Track::all() {
        let home = Home::new();
        let server = home.serve();
        let _speaker = home.speaker(Box::new(move |_| {
            let mut mixer = before_seam(track, 0.8);
            Box::new(move |samples| mixer.fill(samples))
        }));
        let sound = server.hear(1.4);
        // The server passes samples on unchanged, so the seam is found by those that lead up to it.
        let lead_in = render(&mut before_seam(track, 0.8), 0.8).split_off(span(0.8) - 8);
        let start = sound.windows(lead_in.len()).position(|run| run == lead_in);
        assert_seamless(&sound, start.expect("the seam was recorded") + lead_in.len(), track);
    }
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn sound_server_may_come_late_go_away_and_come_back() {
    let home = Home::new();
    let audio = home.audio();
    audio.play_music(Track::named("twilight"));
    for _ in 0..2 {
        // With no server, far more calls than any queue would hold all return.
        (0..1_000_000).for_each(|_| audio.play(Effect::Shot, 0.0));
        sleep(Duration::from_millis(700));
        assert!(loudness(&home.serve().hear(1.0)) > -30.0);
    }
}

#[test]
#[ignore = "needs pulseaudio and parec"]
fn sound_server_hears_no_effect_from_before_it_started() {
    let home = Home::new();
    let audio = home.audio();
    audio.play(Effect::Bomb, 0.0);
    let server = home.serve();
    // A running mixer is never exactly silent.
    assert!(peak(&server.hear(0.3)) < AUDIBLE);
    audio.play(Effect::Bomb, 0.0);
    wait_for("the bomb", || (peak(&server.recorded.lock().unwrap()) > 0.1).then_some(()));
}
