//! The real program under Xvfb, with software OpenGL: its first picture, its CPU when idle, and its memory.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use cartwright_pipeline::nes;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ImageFormat};
use x11rb::rust_connection::RustConnection;

use crate::grown::{self, Size};
use crate::{report, timed};

const NAVY: u8 = 0x01;
/// A column of the display that crosses the game's message window.
const COLUMN: i16 = 1400;
const HEIGHT: u16 = 940;

struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        drop((self.0.kill(), self.0.wait()));
    }
}

struct Display {
    name: String,
    connection: RustConnection,
    _server: Process,
}

pub fn run() {
    let display = Display::start();
    for size in grown::fitting() {
        let (root, name) = (tempfile::tempdir().unwrap(), &size.name);
        size.write(root.path());
        let (windows, pictures) = (0..7).map(|_| display.open(root.path()).1).unzip();
        report(&format!("until the window shows anything (the baseline), {name}"), windows);
        report(&format!("until the game's first picture, {name}"), pictures);

        let program = display.play(root.path());
        let pid = program.0.id();
        let running = busy_share(pid);
        display.xdotool("key F6");
        println!("CPU with the game paused, {name}: {:.2}%; running (the baseline): {running:.0}%", busy_share(pid));
    }
}

/// The sizes run side by side, so that an hour takes an hour.
pub fn memory() {
    let minutes = std::env::var("MINUTES").map_or(2, |it| it.parse().unwrap());
    let measure = |size: &Size| {
        let (display, root) = (Display::start(), tempfile::tempdir().unwrap());
        size.write(root.path());
        let program = display.play(root.path());
        let (pid, at_start) = (program.0.id(), megabytes(program.0.id(), "VmRSS"));
        let (start, mut strokes, mut own, mut files) = (Instant::now(), 0, 0.0_f32, 0.0_f32);
        while start.elapsed() < Duration::from_secs(60 * minutes) {
            work(&display, strokes);
            strokes += 1;
            // The system may page out the libraries, which must not make room under the peak.
            own = own.max(megabytes(pid, "RssAnon") + megabytes(pid, "RssShmem"));
            files = files.max(megabytes(pid, "RssFile"));
        }
        println!(
            "memory in {minutes} minutes and {strokes} strokes, {}: {:.0} MB at most, {files:.0} MB of it files; \
            at the start (the baseline): {at_start:.0} MB",
            size.name,
            megabytes(pid, "VmHWM").max(own + files),
        );
    };
    std::thread::scope(|scope| {
        for size in grown::fitting() {
            scope.spawn(move || measure(&size));
        }
    });
}

/// Draws a stroke, and after some of them undoes, or walks and rewinds, with the game running.
fn work(display: &Display, stroke: usize) {
    let (x, y, button) = (560 + stroke * 37 % 200, 250 + stroke * 53 % 250, 1 + stroke % 2 * 2);
    display.xdotool(&format!(
        "mousemove {x} {y} mousedown {button} sleep 0.1 mousemove 700 400 sleep 0.1 mouseup {button}"
    ));
    match stroke % 12 {
        3 | 7 => display.xdotool("key ctrl+z"),
        11 => display.xdotool(
            "key F5 sleep 0.1 key Left sleep 0.2 key Right keydown BackSpace sleep 0.5 keyup BackSpace key Escape",
        ),
        _ => {}
    }
}

impl Display {
    fn start() -> Self {
        let arguments = format!("-displayfd 1 -nolisten tcp -screen 0 1600x{HEIGHT}x24");
        let server =
            Command::new("Xvfb").args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::null()).spawn();
        let mut server = Process(server.expect("this benchmark needs Xvfb"));
        let name = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
        Self { connection: x11rb::connect(Some(&name)).unwrap().0, name, _server: server }
    }

    /// With the times until the window, and until the game in it.
    fn open(&self, root: &Path) -> (Process, (Duration, Duration)) {
        self.wait_until(|pixels| pixels.iter().all(|&pixel| pixel == [0; 3]));
        let (data, start) = (root.join(".data"), Instant::now());
        let mut program = Command::new(env!("CARGO_BIN_EXE_cartwright"));
        program.arg(root).env("DISPLAY", &self.name).env("XDG_DATA_HOME", data).stderr(Stdio::null());
        let program = Process(program.spawn().unwrap());
        self.wait_until(|pixels| pixels.iter().any(|&pixel| pixel != [0; 3]));
        let window = start.elapsed();
        self.wait_until(|pixels| pixels.iter().filter(|&&pixel| pixel == nes::rgb(NAVY)).count() > 20);
        (program, (window, start.elapsed()))
    }

    /// In a new game.
    fn play(&self, root: &Path) -> Process {
        let (program, _) = self.open(root);
        self.xdotool("search --sync --onlyvisible --name Cartwright windowfocus");
        self.xdotool("sleep 0.5 key ctrl+r sleep 2");
        program
    }

    fn wait_until(&self, is_so: impl Fn(&[[u8; 3]]) -> bool) {
        let (root, start) = (self.connection.setup().roots[0].root, Instant::now());
        loop {
            let image =
                self.connection.get_image(ImageFormat::Z_PIXMAP, root, COLUMN, 0, 1, HEIGHT / 2 + 100, !0).unwrap();
            let bytes = image.reply().unwrap().data;
            if is_so(&Vec::from_iter(bytes.as_chunks().0.iter().map(|&[blue, green, red, _]| [red, green, blue]))) {
                return;
            }
            assert!(start.elapsed().as_secs() < 30, "the display never showed it");
            sleep(Duration::from_millis(2));
        }
    }

    fn xdotool(&self, steps: &str) {
        timed(Command::new("xdotool").args(steps.split(' ')).env("DISPLAY", &self.name));
    }
}

/// Of one core, in percent, once notices have gone.
fn busy_share(pid: u32) -> f64 {
    const SECONDS: u64 = 10;
    let nanoseconds = || -> u64 {
        let threads = std::fs::read_dir(format!("/proc/{pid}/task")).unwrap();
        let stats = threads.filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("schedstat")).ok());
        stats.filter_map(|stat| stat.split(' ').next()?.parse::<u64>().ok()).sum()
    };
    sleep(Duration::from_secs(4));
    let before = nanoseconds();
    sleep(Duration::from_secs(SECONDS));
    nanoseconds().saturating_sub(before) as f64 / SECONDS as f64 / 1e7
}

fn megabytes(pid: u32, field: &str) -> f32 {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f32>().unwrap() / 1024.0
}
