//! A private X display for one test, the game's window on it, and pictures of both.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

/// Long, since tests share their cores with a software renderer. Only a failing test waits it out.
const PATIENCE: Duration = Duration::from_secs(90);

/// Asks until there is an answer. `what` completes "gave up waiting for".
pub fn wait_for<T>(what: &str, answer: impl FnMut() -> Option<T>) -> T {
    poll(answer).unwrap_or_else(|| panic!("gave up waiting for {what}"))
}

fn poll<T>(mut answer: impl FnMut() -> Option<T>) -> Option<T> {
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        if let Some(answer) = answer() {
            return Some(answer);
        }
        std::thread::sleep(Duration::from_millis(30));
    }
    None
}

/// An Xvfb server with no window manager, and a folder that is the game's home and working directory.
pub struct Desktop {
    server: Child,
    pub display: String,
    folder: TempDir,
}

impl Desktop {
    /// The size of the game's window, which so fills it.
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-noreset",
                "-nolisten",
                "tcp",
                "-screen",
                "0",
                "1280x720x24",
                "-fbdir",
            ])
            .arg(folder.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .expect("window tests need Xvfb");
        // It prints the number of a free display once that takes connections.
        let mut number = String::new();
        BufReader::new(server.stdout.take().unwrap()).read_line(&mut number).unwrap();
        assert!(!number.is_empty(), "Xvfb did not start");
        Self { server, display: format!(":{}", number.trim()), folder }
    }

    /// For windows that are opened afterwards. 96 is a scale of 1.
    pub fn set_dpi(&self, dpi: u32) {
        let (name, value) = ("RESOURCE_MANAGER", format!("Xft.dpi: {dpi}\n"));
        self.tool("xprop", &["-root", "-f", name, "8s", "-set", name, &value]).expect("xprop failed");
    }

    pub fn set_layout(&self, layout: &str) {
        self.tool("setxkbmap", &[layout]).expect("setxkbmap failed");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The game, on this display, with `SEAGLOW_HOME` at `path("home")` and no sound server.
    pub fn command(&self, args: &[&str]) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_seaglow").as_ref(), args)
    }

    /// The same, for a copy of the program.
    pub fn command_of(&self, program: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.folder.path()).env("DISPLAY", &self.display);
        command.env("SEAGLOW_HOME", self.path("home"));
        command.env("PULSE_SERVER", format!("unix:{}", self.path("no-sound").display()));
        command
    }

    /// Starts the game, and waits until its window has the keyboard. It may not have drawn yet.
    pub fn open(&self, args: &[&str]) -> Window<'_> {
        self.open_with(self.command(args))
    }

    pub fn open_with(&self, mut command: Command) -> Window<'_> {
        let game = command.spawn().unwrap();
        let mut window = Window { desktop: self, game, id: String::new() };
        window.id = wait_for("the window", || {
            assert_eq!(window.game.try_wait().unwrap(), None, "the game ended before it had a window");
            self.tool("xdotool", &["search", "--onlyvisible", "--class", "seaglow"])
        });
        self.xdotool(&["windowfocus", "--sync", &window.id]);
        window
    }

    pub fn xdotool(&self, args: &[&str]) -> String {
        self.tool("xdotool", args).unwrap_or_else(|| panic!("xdotool {args:?} failed"))
    }

    /// What it printed, if it succeeded.
    fn tool(&self, name: &str, args: &[&str]) -> Option<String> {
        let output = Command::new(name).args(args).env("DISPLAY", &self.display).output();
        let output = output.unwrap_or_else(|error| panic!("window tests need {name}: {error}"));
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    /// Xvfb keeps its screen in a file, in the format of `xwd`.
    pub fn screenshot(&self) -> Picture {
        let dump = std::fs::read(self.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(dump.as_chunks().0[index]) as usize;
        let (header_bytes, width, height, colors) = (field(0), field(4), field(5), field(19));
        let pixels = dump[header_bytes + 12 * colors..].as_chunks().0.iter().take(width * height);
        Picture { width, height, pixels: pixels.map(|&[blue, green, red, _]| [red, green, blue]).collect() }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // Asked politely, it removes its socket.
        if !Command::new("kill")
            .arg(self.server.id().to_string())
            .status()
            .is_ok_and(|status| status.success())
        {
            self.server.kill().ok();
        }
        self.server.wait().ok();
    }
}

/// The running game, which is killed when this is dropped.
pub struct Window<'a> {
    desktop: &'a Desktop,
    game: Child,
    /// For `xdotool`.
    pub id: String,
}

impl Window<'_> {
    /// Presses and releases a key, by its X name, such as `z`, `Return` or `Left`.
    pub fn press(&self, key: &str) {
        self.desktop.xdotool(&["key", key]);
    }

    pub fn hold(&self, key: &str) {
        self.desktop.xdotool(&["keydown", key]);
    }

    pub fn release(&self, key: &str) {
        self.desktop.xdotool(&["keyup", key]);
    }

    /// Waits for a screenshot that passes `test`. If none does, the last is saved to be looked at.
    pub fn wait_until(&self, what: &str, mut test: impl FnMut(&Picture) -> bool) -> Picture {
        poll(|| Some(self.desktop.screenshot()).filter(&mut test)).unwrap_or_else(|| {
            let name = what.replace(|letter: char| !letter.is_alphanumeric(), "-");
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name + ".png");
            self.desktop.screenshot().save(&path);
            panic!("gave up waiting for {what}; see {}", path.display())
        })
    }

    /// As `xdotool` gives it, such as `1280x720`.
    pub fn size(&self) -> String {
        let geometry = self.desktop.xdotool(&["getwindowgeometry", &self.id]);
        geometry.rsplit(' ').next().unwrap().to_owned()
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        wait_for("the game to end", || self.game.try_wait().unwrap())
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        self.game.kill().ok();
        self.game.wait().ok();
    }
}

/// Red, green and blue.
pub type Pixel = [u8; 3];

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top.
    pub pixels: Vec<Pixel>,
}

impl Picture {
    /// From a PNG file, which must be opaque.
    pub fn load(path: &Path) -> Self {
        let mut reader = png::Decoder::new(BufReader::new(File::open(path).unwrap())).read_info().unwrap();
        assert_eq!(reader.output_color_type(), (png::ColorType::Rgb, png::BitDepth::Eight));
        let (width, height) = (reader.info().width as usize, reader.info().height as usize);
        let mut pixels = vec![[0; 3]; width * height];
        reader.next_frame(pixels.as_flattened_mut()).unwrap();
        Self { width, height, pixels }
    }

    pub fn save(&self, path: &Path) {
        let mut encoder =
            png::Encoder::new(File::create(path).unwrap(), self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(self.pixels.as_flattened()).unwrap();
    }

    pub fn at(&self, x: usize, y: usize) -> Pixel {
        self.pixels[y * self.width + x]
    }

    pub fn crop(&self, columns: Range<usize>, rows: Range<usize>) -> Self {
        let (width, height) = (columns.len(), rows.len());
        let pixels = rows.flat_map(|y| columns.clone().map(move |x| self.at(x, y))).collect();
        Self { width, height, pixels }
    }

    pub fn count(&self, test: impl Fn(Pixel) -> bool) -> usize {
        self.pixels.iter().filter(|&&pixel| test(pixel)).count()
    }

    /// The mean x and y of the pixels that pass `test`, if any does.
    pub fn centre_of(&self, test: impl Fn(Pixel) -> bool) -> Option<[f64; 2]> {
        let found: Vec<_> = (0..self.pixels.len()).filter(|&index| test(self.pixels[index])).collect();
        let mean = |sum: usize| sum as f64 / found.len() as f64 + 0.5;
        let (x, y) =
            (found.iter().map(|index| index % self.width), found.iter().map(|index| index / self.width));
        (!found.is_empty()).then(|| [mean(x.sum()), mean(y.sum())])
    }
}

/// Brightness in greyscale, from 0 to 1.
pub fn luma([red, green, blue]: Pixel) -> f64 {
    (0.2126 * f64::from(red) + 0.7152 * f64::from(green) + 0.0722 * f64::from(blue)) / 255.0
}
