//! The real binary in a real window.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use crate::folder::{Folder, eventually, program};

/// Ends its process when a test does.
struct Started(Child);

impl Drop for Started {
    fn drop(&mut self) {
        drop(self.0.kill().and_then(|()| self.0.wait()));
    }
}

#[test]
#[ignore = "needs a display: Xvfb and xdotool"]
fn the_window_opens_rebuilds_gen_and_quits() {
    // Without -noreset, the server restarts whenever xdotool leaves, and may turn the program away.
    let server = Command::new("Xvfb")
        .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1280x720x24"])
        .stdout(Stdio::piped())
        .spawn();
    let mut server = Started(server.expect("Xvfb is installed"));
    let display = format!(":{}", BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    let xdotool = |arguments: &[&str]| {
        Command::new("xdotool").env("DISPLAY", &display).args(arguments).output().expect("xdotool is installed")
    };

    let folder = Folder::test_maze();
    let mut command = program();
    command
        .arg(&folder.root)
        .env("DISPLAY", &display)
        .env_remove("WAYLAND_DISPLAY")
        .env("XDG_DATA_HOME", folder.root.join(".data"));
    let mut window = Started(command.spawn().unwrap());
    let search = ["search", "--onlyvisible", "--name", "Test Maze - Cartwright"];
    eventually("the window has the project's title", || xdotool(&search).status.success());

    folder.replace(
        "art/sprites.json",
        "\"palettes\": {",
        "\"palettes\": { \"added\": [\"0F\", \"01\", \"02\", \"03\"],",
    );
    eventually("gen/ has the new palette", || folder.read("gen/sprites.inc").contains("PAL_ADDED"));

    xdotool(&[&search[..], &["windowfocus", "--sync"]].concat());
    eventually("it has quit", || {
        xdotool(&["key", "ctrl+q"]);
        window.0.try_wait().unwrap().is_some()
    });
    assert!(window.0.wait().unwrap().success());
}
