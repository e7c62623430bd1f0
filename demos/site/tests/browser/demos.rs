//! The demos' own page.

use twinpipe::Image;

use crate::chromium::{Browser, Graphics, RIGHT, TAB};

/// The game's view of 320×180 at twice its size, under the page's bar.
const BAR: u32 = 44;

fn started(browser: &Browser, status: &str) {
    browser.until_true(&format!("/{status}, draws: [1-9]/.test(document.body.innerText)"));
}

/// How many pixels of a rectangle (x, y, width, height) of the game's view have a colour.
fn count(screen: &Image, [left, top, width, height]: [u32; 4], color: twinpipe::Color) -> usize {
    let pixels = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
    pixels.filter(|&(x, y)| screen.pixel(x, y + BAR) == color).count()
}

#[test]
fn the_game_is_played_with_keys() {
    for (graphics, pipeline) in Graphics::BOTH.into_iter().zip(["flow", "queue"]) {
        let browser = Browser::start(graphics);
        browser.resize([640, 360 + BAR], 1.0);
        browser.open(&format!("?demo=game&pipeline={pipeline}"));
        started(&browser, &format!("{pipeline} tuned, Web(GL2|GPU)"));
        let save = |n: &str| {
            use twinpipe::ImageFile;
            std::fs::write(
                format!("/tmp/g-{pipeline}-{n}.png"),
                browser.screen().encode_png().unwrap(),
            )
            .unwrap();
        };
        save("0");
        browser.hold(RIGHT);
        std::thread::sleep(std::time::Duration::from_secs(2));
        browser.release(RIGHT);
        save("1");
        browser.tap(TAB);
        std::thread::sleep(std::time::Duration::from_secs(2));
        save("2");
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
        }
        browser.open("?workloads=tree&nodes=300");
        browser.until_true("document.body.className == 'menu'");
        browser.click_on("button");
        browser.until_true("results.innerText.includes('The pictures agree')");
        let first_cells =
            "[...results.querySelectorAll('tr')].map(row => row.cells[0].innerText).join()";
        assert_eq!(
            browser.value(first_cells),
            ",flow classic,flow tuned,queue classic,queue tuned,floor"
        );
        browser.assert_quiet();

        browser.open("?demo=<i>none");
        assert!(browser.message().contains("`<i>none` is not a known demo"));
    }
}
