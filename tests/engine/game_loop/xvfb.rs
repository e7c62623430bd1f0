//! A display of one test's own, and a copy of that test to play on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use tempfile::TempDir;
use twinpipe::prelude::*;

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(60);
const PLAYER: &str = "TWINPIPE_TEST_PLAYER";

/// Whether this process is the copy that opens the window.
pub fn is_player() -> bool {
    std::env::var_os(PLAYER).is_some()
}

/// A process that ends with the test, and the lines that it prints.
pub struct Process {
    child: Child,
    lines: Receiver<String>,
}

impl Process {
    fn spawn(command: &mut Command) -> Self {
        let spawned = command.stdout(Stdio::piped()).spawn();
        let mut child = spawned.unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
        let output = BufReader::new(child.stdout.take().unwrap());
        let (sender, lines) = channel();
        let forward = move || output.lines().map_while(Result::ok).try_for_each(|l| sender.send(l));
        std::thread::spawn(forward);
        Self { child, lines }
    }

    /// The running test again, as the player, with these variables and no other display.
    pub fn player(variables: &[(&str, &str)]) -> Self {
        let test = std::thread::current().name().expect("tests are named").to_owned();
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args([&test, "--exact", "--nocapture"]).env(PLAYER, "1");
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
        Self::spawn(command.env("WINIT_X11_SCALE_FACTOR", "1").envs(variables.iter().copied()))
    }

    /// Waits for a line with `label`, and returns what follows that.
    #[track_caller]
    pub fn says(&self, label: &str) -> String {
        loop {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else { panic!("no `{label}` came") };
            if let Some((_, rest)) = line.split_once(label) {
                return rest.trim().into();
            }
        }
    }

    #[track_caller]
    pub fn passes(self) {
        assert!(self.says("test result:").starts_with("ok. 1 passed"));
    }
}

impl Drop for Process {
    /// Asks rather than kills, so that Xvfb removes its socket.
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill {}", self.child.id())]).status();
        let _ = self.child.wait();
    }
}

pub struct Xvfb {
    pub display: String,
    _server: Process,
    /// Holds the screen's pixels as an XWD file, and whatever else the test saves.
    pub folder: TempDir,
}

impl Xvfb {
    /// With a screen of 800×600.
    pub fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = "-displayfd 1 -screen 0 800x600x24 -nolisten tcp -nocursor -noreset -fbdir";
        let server =
            Process::spawn(Command::new("Xvfb").args(options.split(' ')).arg(folder.path()));
        Self { display: format!(":{}", server.says("")), _server: server, folder }
    }

    /// Runs xdotool, and returns what it prints.
    pub fn xdotool(&self, arguments: &str) -> String {
        let mut command = Command::new("xdotool");
        let output = command.args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        String::from_utf8(output.expect("this test needs xdotool").stdout).unwrap().trim().into()
    }

    /// Waits for a window with this title, gives it the keyboard, and returns its id.
    #[track_caller]
    pub fn focus(&self, title: &str) -> String {
        let search = || self.xdotool(&format!("search --onlyvisible --name ^{title}$"));
        assert!(eventually(|| !search().is_empty()), "no window is called {title}");
        let window = search();
        self.xdotool(&format!("windowfocus --sync {window}"));
        window
    }

    pub fn screen(&self) -> Image {
        let file = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]);
        let header = field(0);
        let width = field(4);
        let height = field(5);
        let stride = field(12);
        let pixels = &file[(header + field(19) * 12) as usize..];
        let color = |x, y| {
            let pixel = &pixels[(y * stride + x * 4) as usize..];
            Color::rgb(pixel[2], pixel[1], pixel[0])
        };
        Image::from_fn(width, height, color).unwrap()
    }

    /// Waits until the screen has these colours at these pixels from its top left.
    #[track_caller]
    pub fn shows(&self, expected: &[([u32; 2], Color)]) {
        let matches = |screen: Image| expected.iter().all(|&([x, y], c)| screen.pixel(x, y) == c);
        let keep = || crate::support::keep(&self.screen(), "screen");
        assert!(eventually(|| matches(self.screen())), "{expected:?} is not in {:?}", keep());
    }
}

pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !holds() {
        if start.elapsed() > PATIENCE {
            return false;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    true
}
