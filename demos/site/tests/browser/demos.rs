//! The demos' own page.

use serde_json::json;
use twinpipe::Color;

use crate::chromium::{Browser, DOWN, ENTER, Graphics, RIGHT, TAB};

fn started(browser: &Browser, status: &str) {
    browser.until_true(&format!("/{status}, draws: [1-9]/.test(document.body.innerText)"));
}

#[test]
fn the_game_is_played_with_keys() {
    // Places in the game's view at twice its size, under the page's bar of 44 pixels.
    let heart = ([70, 71], Color::rgb(221, 65, 80));
    let bridge = ([560, 223], Color::rgb(54, 41, 46));
    let [first_row, second_row] = [[400, 184], [400, 216]];
    let [chosen, unchosen] = [Color::rgb(245, 138, 60), Color::rgb(27, 23, 48)];

    for (graphics, pipeline) in Graphics::BOTH.into_iter().zip(["flow", "queue"]) {
        let browser = Browser::start(graphics);
        browser.resize([640, 404], 1.0);
        browser.open(&format!("?demo=game&pipeline={pipeline}"));
        started(&browser, &format!("{pipeline} tuned, Web..."));
        browser.shows(&[heart, bridge]);

        // The camera follows the hero, and the bridge slides away under the HUD, which stays.
        browser.hold(RIGHT);
        browser.until("the view moves", || {
            let screen = browser.screen();
            let ([x, y], wood) = bridge;
            (x - 8..x + 8).all(|x| screen.pixel(x, y) != wood).then_some(())
        });
        browser.release(RIGHT);
        browser.shows(&[heart]);

        browser.tap(TAB);
        browser.shows(&[(first_row, chosen), (second_row, unchosen)]);
        browser.tap(DOWN);
        browser.shows(&[(first_row, unchosen), (second_row, chosen)]);
        // That row begins the first night again.
        browser.tap(ENTER);
        browser.shows(&[heart, bridge]);
        browser.assert_quiet();
    }
}

/// Keeps the page's audio contexts, and the loudest sample that any was given.
const EAR: &str = "window.contexts = [];
    window.loudest = 0;
    window.AudioContext = class extends AudioContext {
        constructor(options) { super(options); contexts.push(this); }
    };
    const copy = AudioBuffer.prototype.copyToChannel;
    AudioBuffer.prototype.copyToChannel = function (samples, ...rest) {
        loudest = samples.reduce((a, b) => Math.max(a, b), loudest);
        copy.call(this, samples, ...rest);
    }";

/// How many pixels under the page's bar have a colour.
fn count(browser: &Browser, color: Color) -> usize {
    let screen = browser.screen();
    let pixels = screen.bytes().as_chunks().0.iter().skip(44 * screen.size()[0] as usize);
    pixels.filter(|pixel| **pixel == color.to_array()).count()
}

#[test]
fn the_platformer_is_played_with_keys_and_its_music_begins_at_the_first() {
    let [panel, coin] = [Color::hex(0x2e2a4f), Color::hex(0xffd45e)];
    let browser = Browser::start(Graphics::WebGl2);
    browser.devtools("Page.addScriptToEvaluateOnNewDocument", json!({"source": EAR}));
    browser.resize([320, 224], 1.0);
    browser.open("?demo=platformer");
    browser.until("the title shows", || (count(&browser, panel) > 3000).then_some(()));
    assert_eq!(browser.value("contexts.length"), 0);

    browser.tap(ENTER);
    browser.until("the title goes", || (count(&browser, panel) < 100).then_some(()));
    browser.until_true("contexts[0].state == 'running' && loudest > 0.05");
    assert!(count(&browser, coin) > 20);
    // Over the hill a beetle waits, and the level begins again behind a fade.
    browser.hold(RIGHT);
    browser.until("the view fades", || (browser.screen().pixel(160, 60).b < 150).then_some(()));
    browser.release(RIGHT);
    browser.assert_quiet();
}

#[test]
fn the_horde_is_fought() {
    let [panel, heart] = [Color::hex(0x2e2a4f), Color::hex(0xdd4150)];
    let browser = Browser::start(Graphics::WebGpu);
    browser.resize([426, 284], 1.0);
    browser.open("?demo=horde&pipeline=queue");
    browser.until("the title shows", || (count(&browser, panel) > 3000).then_some(()));
    browser.tap(ENTER);
    browser.until("the hearts show", || (count(&browser, heart) > 150).then_some(()));
    let counter = || {
        let screen = browser.screen();
        let is_lit = |at: u32| screen.pixel(193 + at % 40, 50 + at / 40) == Color::hex(0xfff7e8);
        (0..40 * 12).map(is_lit).collect::<Vec<_>>()
    };
    let all_5000 = counter();
    assert!(all_5000.contains(&true));
    browser.until("a monster is banished", || (counter() != all_5000).then_some(()));
    browser.assert_quiet();
}

#[test]
fn the_card_game_is_played_by_touch_upright_and_on_its_side() {
    let browser = Browser::start(Graphics::WebGl2);
    let is_mostly = |[left, top]: [u32; 2], channel: usize| {
        let screen = browser.screen();
        let pixels = (0..400).map(|at| screen.pixel(left + at % 20, top + at / 20).to_array());
        let leads = |pixel: &[u8; 4]| {
            (0..3).all(|it| it == channel || pixel[channel] > pixel[it].saturating_add(25))
        };
        (pixels.filter(leads).count() > 200).then_some(())
    };
    let [red, blue] = [0, 2];
    // The view, and the places of Play, of a card in the hand and of the board's middle.
    for (view, play, card, middle) in [
        ([360, 684], [180, 422], [180, 600], [180, 376]),
        ([740, 364], [574, 123], [118, 220], [370, 216]),
    ] {
        browser.resize(view, 1.0);
        browser.open("?demo=cards");
        browser.until("the menu shows", || is_mostly([play[0] - 90, play[1] - 10], red));
        browser.swipe(&[play]);
        // By its corner: the deal varies, and some totems fill a card's middle with white.
        browser.until("the cards are dealt", || is_mostly([card[0] - 32, card[1] - 36], blue));
        browser.swipe(&[card, [card[0] + 20, card[1] - 20], middle]);
        let on_board = [middle[0] - 22, middle[1] - 28];
        browser.until("the card lies there", || {
            is_mostly(on_board, blue).or(is_mostly(on_board, red))
        });
        browser.assert_quiet();
    }
}

#[test]
fn the_menu_opens_every_demo_and_compares_the_pipelines() {
    for graphics in Graphics::BOTH {
        let browser = Browser::start(graphics);
        browser.resize([480, 320], 1.0);
        for demo in ["gallery", "effects", "bunnymark", "mixed"] {
            browser.open("?pipeline=queue");
            browser.until_true("document.body.className == 'menu'");
            browser.click_on(&format!("a[href='?demo={demo}&pipeline=queue']"));
            started(&browser, "queue tuned, Web...");
            // The last camera of `mixed` has a small viewport, which must not clip the canvas.
            browser.until(&format!("{demo} fills the view"), || {
                let screen = browser.screen();
                let black = screen.bytes().chunks(4).filter(|pixel| pixel[..3] == [0; 3]).count();
                (black < 480 * 320 / 10).then_some(())
            });
        }
        if graphics == Graphics::WebGpu {
            // `mixed` has masks, and the stencil of the size before must not wait for the collector.
            browser.value("void (GPUTexture.prototype.destroy = () => window.wasFreed = true)");
            browser.resize([400, 300], 1.0);
            browser.until_true("window.wasFreed");
        }
        browser.open("?workloads=tree&nodes=300");
        browser.until_true("document.body.className == 'menu'");
        browser.click_on("button");
        browser.until_true("results.innerText.includes('The pictures agree')");
        browser.until_true("results.querySelector('h3').innerText.startsWith('Pick ')");
        let headings = "[...results.querySelector('tr').cells].map(cell => cell.innerText).join()";
        assert_eq!(
            browser.value(headings),
            ",flow classic,flow tuned,queue classic,queue tuned,floor"
        );
        browser.assert_quiet();

        browser.open("?demo=<i>none");
        assert!(browser.message().contains("`<i>none` is not a known demo"));
    }
}
