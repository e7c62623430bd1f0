//! Files reach a game in each way, and a missing one is named.

use std::io::{Read, Write};

use serde_json::json;

use crate::chromium::{Browser, Graphics};
use crate::site::{self, BLUE, RED};

/// The probe's largest file then takes two seconds.
fn slow_down(browser: &Browser) {
    let pattern = format!("{}*/art/*", site::host());
    let slow = json!({"urlPattern": pattern, "latency": 0, "downloadThroughput": 130_000, "uploadThroughput": -1});
    browser.devtools("Network.enable", json!({}));
    let rules = json!({"offline": false, "matchedNetworkConditions": [slow]});
    browser.devtools("Network.emulateNetworkConditionsByRule", rules);
}

fn requests_for_art(browser: &Browser) -> serde_json::Value {
    browser
        .value("performance.getEntriesByType('resource').filter(r => /png$/.test(r.name)).length")
}

#[test]
fn plain_loading_code_works_as_it_is_and_an_embedded_folder_needs_no_host() {
    let browser = Browser::start(Graphics::WebGl2);
    browser.open("probe.html?probe=plain");
    browser.shows(&[([200, 100], RED)]);
    assert_eq!(browser.says("showing"), "art/red dot#1.png");
    assert_eq!(requests_for_art(&browser), 1);

    browser.open("probe.html?probe=texts");
    assert_eq!(browser.says("texts are"), "é世 é世 é世");

    browser.open("probe.html?probe=embedded");
    assert!(browser.says("showing").ends_with("card0.png"));
    assert_eq!(requests_for_art(&browser), 0);
    browser.assert_quiet();

    for (probe, file) in [("missing", "<b>gone"), ("preloaded&also=art/lost.png", "lost")] {
        browser.open(&format!("probe.html?probe={probe}"));
        let expected = format!("/my site/art/{file}.png: there is no such file");
        assert!(browser.message().contains(&expected), "{}", browser.message());
    }
}

#[test]
fn a_skeleton_a_level_and_an_svg_are_fetched_and_shown() {
    let browser = Browser::start(Graphics::WebGl2);
    browser.open("probe.html?probe=formats");
    browser.shows(&[([200, 100], RED), ([16, 152], RED), ([50, 50], BLUE), ([86, 50], BLUE)]);
    browser.assert_quiet();
}

#[test]
fn a_bar_fills_before_the_game_and_frames_go_on_during_a_load() {
    let browser = Browser::start(Graphics::WebGl2);
    slow_down(&browser);
    browser.open("probe.html?probe=preloaded");
    browser
        .until_true("(part => part > 0.5 && part < 1)(document.querySelector('progress')?.value)");
    browser.shows(&[([200, 100], RED)]);
    assert_eq!(requests_for_art(&browser), 2, "each is fetched once");

    browser.open("probe.html?probe=background");
    let seen: Vec<f32> = serde_json::from_str(&browser.says("progress was")).unwrap();
    assert!(seen.is_sorted() && seen.len() > 3 && seen.ends_with(&[1.0]), "{seen:?}");
    browser.shows(&[([200, 100], RED)]);
    assert!(browser.says("gone.png").contains("404"));
    browser.assert_quiet();
}

#[test]
fn the_server_gives_only_what_is_in_its_folder() {
    std::fs::create_dir_all(site::scratch()).unwrap();
    let secret = site::scratch().join("secret");
    std::fs::write(&secret, "").unwrap();
    let address = site::host().trim_start_matches("http://").trim_end_matches('/');
    let status = |path: &str| {
        let mut stream = std::net::TcpStream::connect(address).unwrap();
        write!(stream, "GET {path} HTTP/1.0\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer.split(' ').nth(1).unwrap().to_owned()
    };
    assert!(address.starts_with("127.0.0.1:"));
    assert_eq!(status("/my%20site/?demo=game"), "200");
    let absolute = format!("/{}", secret.display().to_string().replace(' ', "%20"));
    for path in ["/../secret", "/%2e%2e%2fsecret", &absolute] {
        assert_eq!(status(path), "404", "{path}");
    }
}
