//! Drives headless Chromium through WebDriver.

use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use base64::Engine;
use serde_json::{Value, json};
use twinpipe::{Color, Image, ImageFile};

use crate::site;

/// Only a test that has failed waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

/// WebDriver's codes for keys that type nothing.
pub const RIGHT: char = '\u{e014}';
pub const DOWN: char = '\u{e015}';
pub const ENTER: char = '\u{e006}';
pub const CONTROL: char = '\u{e009}';
pub const BACKSPACE: char = '\u{e003}';
pub const F3: char = '\u{e033}';
pub const F8: char = '\u{e038}';
pub const TAB: char = '\u{e004}';

/// What the browser has to draw with. The engine is not told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Graphics {
    WebGl2,
    WebGpu,
    Neither,
}

impl Graphics {
    pub const BOTH: [Self; 2] = [Self::WebGl2, Self::WebGpu];

    fn flags(self) -> &'static str {
        match self {
            Self::WebGl2 => "--use-angle=swiftshader --enable-unsafe-swiftshader",
            // Without the Vulkan flags the device is lost, while frames still seem to succeed.
            Self::WebGpu => {
                "--use-angle=swiftshader --enable-unsafe-webgpu --enable-features=Vulkan \
                 --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader"
            }
            Self::Neither => "--disable-gpu --disable-3d-apis",
        }
    }

    /// As wgpu names it.
    pub fn backend(self) -> &'static str {
        if self == Self::WebGpu { "BrowserWebGpu" } else { "Gl" }
    }
}

pub struct Browser {
    driver: Child,
    /// The address of its WebDriver session.
    session: String,
    /// What the page has logged, and no test has waited for yet.
    console: RefCell<Vec<String>>,
    /// Two that draw in software at once would starve each other.
    _turn: MutexGuard<'static, ()>,
}

impl Browser {
    /// With a view of 400×200.
    pub fn start(graphics: Graphics) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        site::host();
        let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let driver = Command::new("chromedriver").arg("--port=0").stdout(Stdio::piped()).spawn();
        let mut driver = driver.expect("these tests need chromedriver; scripts/test installs it");
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let port = lines
            .find_map(|line| Some(line.split_once("successfully on port ")?.1.replace('.', "")));
        let session = format!("http://127.0.0.1:{}/session", port.expect("chromedriver starts"));
        let mut browser = Self { driver, session, console: RefCell::default(), _turn };

        let usual = "--headless --disable-quic --disable-component-update --disable-dev-shm-usage";
        let mut flags: Vec<_> = usual.split(' ').chain(graphics.flags().split(' ')).collect();
        // Chromium does not start as root with its sandbox.
        if Command::new("id").arg("-u").output().is_ok_and(|id| id.stdout == b"0\n") {
            flags.push("--no-sandbox");
        }
        let wanted =
            json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        let opened = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.session += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser.resize([400, 200], 1.0);
        browser
    }

    #[track_caller]
    pub fn post(&self, path: &str, body: Value) -> Value {
        let request = ureq::post(format!("{}{path}", self.session));
        let request = request.config().http_status_as_error(false).proxy(None).build();
        let mut response = request.send(body.to_string()).unwrap();
        let text = response.body_mut().with_config().read_to_string().unwrap();
        assert!(response.status().is_success(), "{path} {body}: {text}");
        serde_json::from_str::<Value>(&text).unwrap()["value"].take()
    }

    /// A command of the DevTools protocol.
    pub fn devtools(&self, command: &str, parameters: Value) -> Value {
        self.post("/goog/cdp/execute", json!({"cmd": command, "params": parameters}))
    }

    /// Gives the view a size in logical pixels, and a pixel ratio.
    pub fn resize(&self, [width, height]: [u32; 2], ratio: f32) {
        let screen =
            json!({"width": width, "height": height, "deviceScaleFactor": ratio, "mobile": false});
        self.devtools("Emulation.setDeviceMetricsOverride", screen);
    }

    pub fn open(&self, page: &str) {
        self.post("/url", json!({"url": format!("{}my%20site/{page}", site::host())}));
    }

    /// The value of an expression on the page.
    pub fn value(&self, expression: &str) -> Value {
        self.post("/execute/sync", json!({"script": format!("return {expression}"), "args": []}))
    }

    pub fn hold(&self, key: char) {
        self.act("key", json!([{"type": "keyDown", "value": key}]));
    }

    pub fn release(&self, key: char) {
        self.act("key", json!([{"type": "keyUp", "value": key}]));
    }

    pub fn tap(&self, key: char) {
        self.hold(key);
        self.release(key);
    }

    /// At a logical pixel of the view.
    pub fn click(&self, [x, y]: [u32; 2]) {
        let [down, up] =
            ["pointerDown", "pointerUp"].map(|kind| json!({"type": kind, "button": 0}));
        self.act("pointer", json!([{"type": "pointerMove", "x": x, "y": y}, down, up]));
    }

    /// Puts a finger down at the first of some logical pixels, and lifts it at the last.
    pub fn swipe(&self, points: &[[u32; 2]]) {
        let touch = |kind, points| {
            self.devtools("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
        };
        for (index, [x, y]) in points.iter().enumerate() {
            touch(if index == 0 { "touchStart" } else { "touchMove" }, json!([{"x": x, "y": y}]));
        }
        touch("touchEnd", json!([]));
    }

    pub fn click_on(&self, selector: &str) {
        let found = self.post("/element", json!({"using": "css selector", "value": selector}));
        let id = found.as_object().unwrap().values().next().unwrap().as_str().unwrap();
        self.post(&format!("/element/{id}/click"), json!({}));
    }

    pub fn act(&self, source: &str, actions: Value) {
        self.post(
            "/actions",
            json!({"actions": [{"type": source, "id": source, "actions": actions}]}),
        );
    }

    pub fn screen(&self) -> Image {
        let shot = self.devtools("Page.captureScreenshot", json!({}));
        let png = base64::prelude::BASE64_STANDARD.decode(shot["data"].as_str().unwrap());
        Image::decode(&png.unwrap()).unwrap()
    }

    /// Waits for something, and otherwise fails with the console and a picture.
    #[track_caller]
    pub fn until<T>(&self, what: &str, mut found: impl FnMut() -> Option<T>) -> T {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            if let Some(found) = found() {
                return found;
            }
            std::thread::sleep(Duration::from_millis(50));
        }
        let test = std::thread::current().name().unwrap().replace(':', "-");
        let path = site::scratch().join(format!("{test}.png"));
        std::fs::write(&path, self.screen().encode_png().unwrap()).unwrap();
        panic!("never {what}; see {path:?} and {:#?}", self.console());
    }

    #[track_caller]
    pub fn until_true(&self, expression: &str) {
        self.until(expression, || (self.value(expression) == true).then_some(()));
    }

    /// Waits until the view has these colours at these physical pixels from its top left.
    #[track_caller]
    pub fn shows(&self, expected: &[([u32; 2], Color)]) {
        self.until(&format!("{expected:?}"), || {
            let screen = self.screen();
            expected.iter().all(|&([x, y], color)| screen.pixel(x, y) == color).then_some(())
        });
    }

    /// Waits for a message in place of the game, and returns it.
    #[track_caller]
    pub fn message(&self) -> String {
        let text = "document.querySelector('[role=alert]')?.innerText";
        self.until("a message", || self.value(text).as_str().map(String::from))
    }

    /// All that is logged and has not been [said](Self::says), each line after its level.
    pub fn console(&self) -> Vec<String> {
        let entries = self.post("/se/log", json!({"type": "browser"}));
        let text = |entry: &Value, key| entry[key].as_str().unwrap().replace("\\\"", "'");
        let lines = entries
            .as_array()
            .unwrap()
            .iter()
            .map(|e| format!("{} {}", text(e, "level"), text(e, "message")));
        self.console.borrow_mut().extend(lines);
        self.console.borrow().clone()
    }

    /// Waits for a line with `label`, and returns what follows that.
    #[track_caller]
    pub fn says(&self, label: &str) -> String {
        let found = || self.console().iter().position(|line| line.contains(label));
        let index = self.until(label, found);
        let line = self.console.borrow_mut().remove(index);
        line.split_once(label).unwrap().1.trim_matches([' ', '"']).into()
    }

    /// No exception, error or fault of WebGL or WebGPU has been logged.
    #[track_caller]
    pub fn assert_quiet(&self) {
        let is_fault = |line: &String| {
            ["SEVERE", "INVALID_", "[Invalid", "While "].iter().any(|mark| line.contains(mark))
        };
        let faults: Vec<_> = self.console().into_iter().filter(is_fault).collect();
        assert!(faults.is_empty(), "{faults:#?}");
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        _ = ureq::delete(&self.session).config().proxy(None).build().call();
        _ = self.driver.kill();
        _ = self.driver.wait();
    }
}
