//! Headless Chromium, driven over WebDriver by a ChromeDriver that the test starts. Both are found on PATH.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::folder::eventually;

pub const ENTER: &str = "\u{E007}";
pub const ESCAPE: &str = "\u{E00C}";
pub const DOWN: &str = "\u{E015}";
/// WebDriver's name for an element's id.
const ELEMENT: &str = "element-6066-11e4-a52e-4f735466cecf";
const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--mute-audio",
];

pub struct Browser {
    driver: Child,
    port: u16,
    session: String,
    profile: tempfile::TempDir,
}

fn on_path(names: &[&str]) -> PathBuf {
    let path = std::env::var_os("PATH").unwrap();
    let mut files = std::env::split_paths(&path).flat_map(|folder| names.iter().map(move |name| folder.join(name)));
    files.find(|file| file.is_file()).unwrap_or_else(|| panic!("{} is not on PATH", names[0]))
}

impl Browser {
    /// For a reader of this language.
    pub fn start(language: &str) -> Self {
        let mut driver =
            Command::new(on_path(&["chromedriver"])).arg("--port=0").stdout(Stdio::piped()).spawn().unwrap();
        let mut lines = BufReader::new(driver.stdout.take().unwrap()).lines().map_while(Result::ok);
        let port =
            lines.find_map(|line| line.split_once("successfully on port ")?.1.trim_end_matches('.').parse().ok());
        std::thread::spawn(move || lines.count());
        let mut browser =
            Self { driver, port: port.unwrap(), session: String::new(), profile: tempfile::tempdir().unwrap() };
        let mut flags = FLAGS.map(str::to_owned).to_vec();
        flags.push(format!("--user-data-dir={}", browser.profile.path().display()));
        flags.push(format!("--accept-lang={language}"));
        // Chromium will not start as root with its sandbox.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox".to_owned());
        }
        let options = json!({ "binary": on_path(&["chromium", "chromium-browser"]), "args": flags });
        let wanted = json!({ "goog:chromeOptions": options, "goog:loggingPrefs": { "browser": "WARNING" } });
        let made = browser.post("", json!({ "capabilities": { "alwaysMatch": wanted } }));
        browser.session = format!("/{}", made["sessionId"].as_str().unwrap());
        browser.resize(1280, 800);
        browser
    }

    pub fn open(&self, file: &Path) {
        let escape = |byte: u8| match byte {
            b'/' | b'.' | b'-' | b'#' => char::from(byte).to_string(),
            _ if byte.is_ascii_alphanumeric() => char::from(byte).to_string(),
            _ => format!("%{byte:02X}"),
        };
        let path: String = file.to_str().unwrap().bytes().map(escape).collect();
        self.post("/url", json!({ "url": format!("file://{path}") }));
    }

    pub fn reload(&self) {
        self.post("/refresh", json!({}));
    }

    pub fn resize(&self, width: usize, height: usize) {
        let size = json!({ "width": width, "height": height, "deviceScaleFactor": 1, "mobile": false });
        self.devtools("Emulation.setDeviceMetricsOverride", size);
    }

    /// Such as `prefers-color-scheme`.
    pub fn prefer(&self, name: &str, value: &str) {
        self.devtools("Emulation.setEmulatedMedia", json!({ "features": [{ "name": name, "value": value }] }));
    }

    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({ "cmd": command, "params": parameters }))
    }

    /// The value of an expression, in which `$` finds one element and `$$` all. A promise is awaited.
    #[track_caller]
    pub fn eval(&self, expression: &str) -> Value {
        let helpers = "const $ = (s) => document.querySelector(s), $$ = (s) => [...document.querySelectorAll(s)];";
        self.post("/execute/sync", json!({ "script": format!("{helpers} return ({expression});"), "args": [] }))
    }

    #[track_caller]
    pub fn until(&self, condition: &str) {
        eventually(condition, || self.eval(condition) == true);
    }

    /// Of each element that shows.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let shown = format!("$$({}).filter((it) => it.checkVisibility()).map((it) => it.textContent)", json!(selector));
        serde_json::from_value(self.eval(&shown)).unwrap()
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        let is_covered = "(it) => it.getBoundingClientRect().top < 120 && !it.closest('.bar')";
        self.eval(&format!("[$({})].filter({is_covered})[0]?.scrollIntoView({{ block: 'center' }})", json!(selector)));
        self.post(&format!("{}/click", self.element(selector)), json!({}));
    }

    /// To whatever has the focus.
    #[track_caller]
    pub fn press(&self, keys: &str) {
        let stroke = |key: char| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key }));
        let actions: Vec<Value> = keys.chars().flat_map(stroke).collect();
        self.post("/actions", json!({ "actions": [{ "type": "key", "id": "keys", "actions": actions }] }));
    }

    /// No script has failed, no file was missing, and the page's policy has blocked nothing.
    #[track_caller]
    pub fn assert_no_complaint(&self) {
        assert_eq!(self.post("/se/log", json!({ "type": "browser" })), json!([]));
    }

    #[track_caller]
    fn element(&self, selector: &str) -> String {
        let found = self.post("/element", json!({ "using": "css selector", "value": selector }));
        format!("/element/{}", found[ELEMENT].as_str().unwrap())
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let value = self.request("POST", path, &body.to_string()).unwrap()["value"].take();
        assert!(value.get("error").is_none(), "{path} {body}: {}", value["message"]);
        value
    }

    fn request(&self, method: &str, path: &str, body: &str) -> std::io::Result<Value> {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port))?;
        let head = format!("{method} /session{}{path} HTTP/1.1\r\nHost: 127.0.0.1:{}", self.session, self.port);
        stream.write_all(format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).as_bytes())?;
        let (mut reader, mut length) = (BufReader::new(stream), 0);
        for line in reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()) {
            length = line
                .to_lowercase()
                .strip_prefix("content-length:")
                .and_then(|it| it.trim().parse().ok())
                .unwrap_or(length);
        }
        Ok(serde_json::from_reader(reader.take(length))?)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        drop(self.request("DELETE", "", ""));
        drop(self.driver.kill());
        drop(self.driver.wait());
    }
}
