//! A game as a part of a page.

use serde_json::json;
use twinpipe::{Assets, Color};

use crate::chromium::{BACKSPACE, Browser, CONTROL, DOWN, ENTER, F3, F8, Graphics, RIGHT};
use crate::site::{BLUE, RED};

const AT_START: [([u32; 2], Color); 2] = [([200, 100], RED), ([300, 100], BLUE)];
const MOVED: [([u32; 2], Color); 2] = [([200, 100], BLUE), ([300, 100], RED)];

fn arena(graphics: Graphics, page: &str) -> Browser {
    let browser = Browser::start(graphics);
    browser.open(page);
    browser.shows(&AT_START);
    browser
}

#[test]
fn the_best_backend_and_the_named_pipeline_draw_and_a_lost_device_comes_back() {
    for (graphics, pipeline) in Graphics::BOTH.into_iter().zip(["queue", "flow"]) {
        let browser = arena(graphics, &format!("probe.html?probe=arena&pipeline={pipeline}"));
        assert_eq!(browser.value("document.title"), "Arena");
        browser.tap('n');
        assert_eq!(
            browser.says("drawn by"),
            format!("{pipeline} tuned on Some({})", graphics.backend())
        );
        browser.tap(RIGHT);
        browser.shows(&MOVED);
        browser.assert_quiet();

        if graphics == Graphics::WebGl2 {
            let context = "document.querySelector('canvas').getContext('webgl2')";
            browser.value(&format!("{context}.getExtension('WEBGL_lose_context').loseContext()"));
            browser.says("is being replaced");
            browser.shows(&MOVED);
        }
        browser.tap('l');
        browser.says("is being replaced");
        browser.shows(&[([200, 100], Color::WHITE), MOVED[1]]);
        browser.devtools("Browser.crashGpuProcess", json!({}));
        browser.says("is being replaced");
        browser.shows(&[([200, 100], Color::WHITE), MOVED[1]]);
        browser.tap(RIGHT);
        browser.shows(&[([300, 100], Color::WHITE), ([395, 100], RED)]);
    }
}

#[test]
fn webgl2_takes_over_from_a_webgpu_that_does_not_last() {
    let browser = Browser::start(Graphics::WebGpu);
    let sabotage = "const request = GPUAdapter.prototype.requestDevice;
        GPUAdapter.prototype.requestDevice = async function (wanted) {
            const device = await request.call(this, wanted);
            setTimeout(() => device.destroy(), 200);
            return device;
        }";
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": sabotage}));
    browser.open("probe.html?probe=arena");
    (0..4).for_each(|_| _ = browser.says("is being replaced"));
    browser.until("WebGL2 draws", || {
        browser.tap('n');
        browser.console().iter().any(|line| line.contains("on Some(Gl)")).then_some(())
    });
    browser.shows(&AT_START);
}

#[test]
fn the_canvas_follows_its_element_and_keeps_keys_and_the_wheel_from_the_page() {
    let browser = arena(Graphics::WebGl2, "article.html?probe=arena");
    browser.resize([800, 600], 1.0);
    let pixels = "(({width, height}) => `${width}x${height}`)(document.querySelector('canvas'))";
    browser.until_true(&format!("{pixels} == '400x200'"));
    assert_eq!(browser.value("document.title"), "Host");

    browser.tap(DOWN);
    browser.tap(' ');
    browser.act("wheel", json!([{"type": "scroll", "x": 50, "y": 50, "deltaX": 0, "deltaY": 120}]));
    browser.says("Press(Key(Down))");
    assert_eq!(browser.says("Text"), "(' ')");
    assert!(browser.says("Wheel").ends_with("-3.0))"));
    assert_eq!(browser.value("scrollY"), 0);

    browser.value("twinpipe.style.cssText = 'width: 300px; height: 150px'");
    browser.resize([800, 600], 2.0);
    browser.until_true(&format!("{pixels} == '600x300'"));
    browser.shows(&[
        ([271, 150], RED),
        ([268, 150], BLUE),
        ([599, 299], BLUE),
        ([600, 0], Color::WHITE),
    ]);
    browser.click([156, 72]);
    assert_eq!(browser.says("clicked"), "[104, 52] at 2x");

    // Elsewhere on the page, the keys are the page's.
    browser.click([500, 400]);
    browser.says("Focus(false)");
    browser.tap(DOWN);
    browser.until_true("scrollY > 0");
    browser.assert_quiet();
}

#[test]
fn a_text_field_takes_keys_composed_text_and_the_clipboard() {
    let browser = Browser::start(Graphics::WebGl2);
    browser.open("probe.html?probe=typing");
    browser.says("ready");
    browser.swipe(&[[200, 100]]);
    // That is what brings up a phone's keyboard.
    browser.until_true("document.activeElement.tagName == 'INPUT'");
    "ab x".chars().chain([BACKSPACE]).for_each(|key| browser.tap(key));
    let composed = json!({"text": "nihao", "selectionStart": 5, "selectionEnd": 5});
    browser.devtools("Input.imeSetComposition", composed);
    assert_eq!(browser.says("composing"), "nihao");
    browser.devtools("Input.insertText", json!({"text": "é"}));
    browser.tap(ENTER);
    assert_eq!(browser.says("entered"), "(ab é)");

    let shortcut = |key| {
        browser.hold(CONTROL);
        browser.tap(key);
        browser.release(CONTROL);
    };
    "ax".chars().for_each(shortcut);
    browser.tap(ENTER);
    assert_eq!(browser.says("entered"), "()");
    "vv".chars().for_each(shortcut);
    browser.tap(ENTER);
    assert_eq!(browser.says("entered"), "(ab éab é)");
    browser.assert_quiet();
}

#[test]
fn touches_fullscreen_and_screenshots_work_and_the_browsers_keys_stay_its_own() {
    let browser = arena(Graphics::WebGl2, "probe.html?probe=arena&fullscreen=1");
    let touch = |kind, points| {
        browser.devtools("Input.dispatchTouchEvent", json!({"type": kind, "touchPoints": points}));
    };
    touch("touchStart", json!([{"x": 204, "y": 100}]));
    assert_eq!(browser.says("clicked"), "[102, 50] at 1x");
    touch("touchCancel", json!([]));
    browser.says("Cancel(Mouse(Left))");
    assert!(!browser.console().iter().any(|line| line.contains("Release")));

    let folder = tempfile::tempdir().unwrap();
    let downloads = json!({"behavior": "allow", "downloadPath": folder.path()});
    browser.devtools("Browser.setDownloadBehavior", downloads);
    assert_eq!(browser.value("document.fullscreenElement"), json!(null));
    browser.tap('s');
    let shot = browser.until("a download", || Assets::in_folder(&folder).image("arena.png").ok());
    assert_eq!(AT_START.map(|([x, y], _)| shot.pixel(x, y)), [RED, BLUE]);
    // The second F8 ends the comparison early.
    [F3, F8, F8].into_iter().for_each(|key| browser.tap(key));
    let read = || std::fs::read_to_string(folder.path().join("comparison.html")).ok();
    browser.until("a comparison", || read().filter(|page| page.contains("on which all agree")));
    browser.tap(F3);
    for element in ["CANVAS", "undefined", "CANVAS"] {
        browser.until_true(&format!("`${{document.fullscreenElement?.tagName}}` == '{element}'"));
        browser.tap('f');
    }

    let is_left_alone = |key: &str| {
        let event = format!("new KeyboardEvent('keydown', {{cancelable: true, {key}}})");
        browser.value(&format!("document.querySelector('canvas').dispatchEvent({event})"))
    };
    let keys = ["key: 'F12'", "key: 'F5'", "key: 'r', ctrlKey: true", "key: 'r'"];
    assert_eq!(keys.map(is_left_alone), [true, true, true, false]);
    browser.assert_quiet();
}

#[test]
fn a_hidden_tab_pauses_and_saves_and_the_next_visit_finds_that() {
    let browser = arena(Graphics::WebGl2, "probe.html?probe=arena");
    assert_eq!(browser.says("visit"), "1");
    let time = || {
        browser.tap('t');
        browser.says("time is").parse::<f32>().unwrap()
    };
    let start = std::time::Instant::now();
    let before = time();
    browser.post("/window/minimize", json!({}));
    browser.until_true("document.hidden");
    let saved = browser.value("localStorage['twinpipe/arena']");
    assert_eq!(saved, r#"{"version":1,"values":{"visits":1}}"#);
    std::thread::sleep(std::time::Duration::from_secs(2));
    browser.post("/window/rect", json!({"width": 800, "height": 600}));
    let played = time() - before;
    assert!(played < start.elapsed().as_secs_f32() - 1.5, "{played} s were played");

    for visit in ["2", "3"] {
        browser.open("probe.html?probe=arena");
        assert_eq!(browser.says("visit"), visit);
        browser.shows(&AT_START);
    }
    browser.assert_quiet();
}

#[test]
fn what_ends_a_game_is_said_on_the_page() {
    let browser = Browser::start(Graphics::WebGl2);
    for (key, expected) in [('q', "has ended"), ('e', "pressed E"), ('p', "pressed P")] {
        browser.open("probe.html?probe=arena");
        browser.shows(&AT_START);
        browser.tap(key);
        assert!(browser.message().contains(expected), "{}", browser.message());
    }
    browser.says("the player pressed E");
    assert!(browser.says("panicked at").contains("arena.rs"));
    drop(browser);

    let browser = Browser::start(Graphics::Neither);
    browser.open("probe.html?probe=arena");
    assert!(browser.message().contains("this browser gives no WebGPU or WebGL2"));
}
