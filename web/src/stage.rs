//! The part of the page that is the game's. It shows one thing: a progress bar, a canvas or a
//! message.

use std::cell::OnceCell;

use web_sys::Element;

use crate::page::document;

const LOOK: &str = "display:flex;flex-direction:column;align-items:center;justify-content:center;\
                    overflow:hidden;background:#000;color:#eee;font:16px/1.5 system-ui,sans-serif";
const OVER_THE_PAGE: &str = "position:fixed;inset:0";
/// The shape counts only where the element has no height of its own.
const IN_AN_ELEMENT: &str =
    "position:relative;width:100%;height:100%;aspect-ratio:var(--twinpipe-shape,16/9)";

thread_local!(static STAGE: OnceCell<Element> = const { OnceCell::new() });

pub fn exists() -> bool {
    STAGE.with(|stage| stage.get().is_some())
}

/// The element with the id `twinpipe`, if the page has one that can hold others.
pub fn holder() -> Option<Element> {
    document().query_selector("#twinpipe:not(canvas)").ok()?
}

pub fn stage() -> Element {
    let create = || {
        let holder = holder();
        let place = if holder.is_some() { IN_AN_ELEMENT } else { OVER_THE_PAGE };
        let stage = element("div", &format!("{place};{LOOK}"));
        match holder {
            // What it held was there to be seen until now.
            Some(holder) => holder.replace_children_with_node_1(&stage),
            None => _ = document().body().map(|body| body.append_child(&stage)),
        }
        stage
    };
    STAGE.with(|stage| stage.get_or_init(create).clone())
}

pub fn element(tag: &str, style: &str) -> Element {
    let element = document().create_element(tag).expect("the tag is valid");
    // Unlike the attribute, this passes a page's content security policy.
    _ = js_sys::Reflect::set(&element, &"style".into(), &style.into());
    element
}

/// Shows a heading and a text in place of the game.
pub fn show_message(heading: &str, text: &str) {
    let message = element("div", "max-width:40em;padding:1em;overflow:auto");
    _ = message.set_attribute("role", "alert");
    for (text, style) in [(heading, "font-size:1.25em;font-weight:600"), (text, "color:#bbb")] {
        let line = element("div", &format!("{style};white-space:pre-wrap;overflow-wrap:anywhere"));
        line.set_text_content(Some(text));
        _ = message.append_child(&line);
    }
    stage().replace_children_with_node_1(&message);
}

/// Shows a bar that is this full, from 0 to 1, in place of the game.
pub fn show_progress(fraction: f32) {
    let stage = stage();
    let bar = stage.query_selector("progress").ok().flatten().unwrap_or_else(|| {
        let bar = element("progress", "width:min(60%,20em);color-scheme:dark");
        _ = bar.set_attribute("aria-label", "Loading");
        stage.replace_children_with_node_1(&bar);
        bar
    });
    _ = bar.set_attribute("value", &fraction.to_string());
}
