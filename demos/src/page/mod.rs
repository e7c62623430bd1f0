//! The demos' page: a menu, one demo, or the comparison, as its address asks.

mod compare;
mod element;

use twinpipe::{Mode, Pipeline, Result};
use twinpipe_web::{query, report_failure};

use crate::demos::{DEMOS, Entry, switch_mode};
use element::{Element, add, add_link, by_id};

pub fn open() {
    twinpipe_web::connect_console();
    // A game never returns, and the script that started this waits for it to.
    twinpipe_web::later(|| {
        let shown = match query("demo") {
            Some(name) => play(&name),
            None => menu(),
        };
        if let Err(error) = shown {
            show_view("demo");
            report_failure(&error);
        }
    });
}

/// The style sheet shows the parts of the page that belong to this view.
fn show_view(view: &str) {
    by_id("page").set_class_name(view);
}

fn menu() -> Result {
    let pipeline = Pipeline::from_env()?;
    add_pipeline_links(&by_id("menu-pipelines"), pipeline, |choice| format!("?pipeline={choice}"));
    for demo in DEMOS {
        let card = add_link(&by_id("demos"), "", &address(demo, pipeline));
        add(&card, "h3", demo.name);
        add(&card, "p", demo.about);
    }
    compare::offer();
    show_view("menu");
    Ok(())
}

fn play(name: &str) -> Result {
    let demo = &Entry::named(name)?;
    let mode = Mode::from_env()?;
    twinpipe_web::document().set_title(&format!("twinpipe: {name}"));
    add_pipeline_links(&by_id("demo-pipelines"), mode.pipeline, |choice| address(demo, choice));
    show_view("demo");

    let (game, mut update) = (demo.build)()?;
    let status = by_id("status");
    let mut shown = String::new();
    game.mode(mode).run(|cx| {
        switch_mode(cx);
        if cx.input.pressed(twinpipe::Key::F) && !cx.ui.is_typing(&cx.scene) {
            cx.window.fullscreen ^= true;
        }
        let backend = cx.device().map_or("", compare::backend_name);
        let text = format!("{}, {backend}, draws: {}", cx.mode, cx.stats.draw_calls);
        if text != shown {
            status.set_text_content(Some(&text));
            shown = text;
        }
        update(cx)
    })
}

fn address(demo: &Entry, pipeline: Pipeline) -> String {
    format!("?demo={}&pipeline={pipeline}", demo.name)
}

fn add_pipeline_links(parent: &Element, current: Pipeline, address: impl Fn(Pipeline) -> String) {
    for &pipeline in Pipeline::ALL {
        let link = add_link(parent, pipeline.name(), &address(pipeline));
        _ = link.set_attribute("aria-current", &(pipeline == current).to_string());
    }
}
