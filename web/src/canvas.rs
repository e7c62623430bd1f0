//! The canvas that a game is drawn on.

use std::cell::Cell;
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use web_sys::{Blob, Event, HtmlCanvasElement, HtmlElement, KeyboardEvent};

use crate::download::download;
use crate::keyboard::Keyboard;
use crate::page::{document, focus, window};
use crate::stage::{element, holder, stage};

/// It is black behind, because WebGL shows what is behind a canvas and WebGPU does not.
const STYLE: &str = "position:absolute;inset:0;width:100%;height:100%;background:#000;\
                     outline:none;touch-action:none;-webkit-tap-highlight-color:transparent";

/// A canvas that is not on the page.
pub fn new_canvas() -> HtmlCanvasElement {
    element("canvas", STYLE).unchecked_into()
}

/// A canvas that fills the game's part of the page.
pub struct GameCanvas {
    /// The element.
    pub element: HtmlCanvasElement,
    /// Takes its keys while the player types.
    pub keyboard: Keyboard,
    takes_f5: Rc<Cell<bool>>,
    _browser_keys: EventListener,
}

impl GameCanvas {
    /// Puts a new one in place of what the game showed before. Where the page gives it no height,
    /// it has the shape of this size.
    pub fn new([width, height]: [u32; 2]) -> Self {
        let element = new_canvas();
        let stage: HtmlElement = stage().unchecked_into();
        _ = stage.style().set_property("--twinpipe-shape", &format!("{width}/{height}"));
        stage.replace_children_with_node_1(&element);

        let takes_f5 = Rc::new(Cell::new(false));
        let is_f5_taken = takes_f5.clone();
        // The game's listener comes after this one, and keeps every key that it gets.
        let spare = move |event: &Event| {
            if event.dyn_ref().is_some_and(|key| is_the_browsers(key, is_f5_taken.get())) {
                event.stop_immediate_propagation();
            }
        };
        let options = EventListenerOptions::run_in_capture_phase();
        let _browser_keys = EventListener::new_with_options(&element, "keydown", options, spare);
        Self { keyboard: Keyboard::beside(&element), element, takes_f5, _browser_keys }
    }

    /// Sets whether F5 goes to the game, in place of reloading the page.
    pub fn take_f5(&self, takes: bool) {
        self.takes_f5.set(takes);
    }

    /// Takes the keyboard unless something else on the page has it, and does not scroll.
    pub fn focus_if_free(&self) {
        let document = document();
        if document.active_element() == document.body().map(Into::into) {
            focus(&self.element);
        }
    }

    /// Names the page, unless the game is only a part of that.
    pub fn set_title(&self, title: &str) {
        if holder().is_none() {
            document().set_title(title);
        }
    }

    /// Its size in physical pixels: the one `reported`, unless that ignores the pixel ratio, as it
    /// does where a browser's tools stand in for a phone.
    pub fn pixels(&self, reported: [u32; 2]) -> [u32; 2] {
        let ratio = window().device_pixel_ratio();
        let sides = [self.element.client_width(), self.element.client_height()];
        let expected = sides.map(|side| (f64::from(side) * ratio).round() as u32);
        let is_near =
            |side: usize| f64::from(reported[side].abs_diff(expected[side])) <= ratio + 1.0;
        if is_near(0) && is_near(1) { reported } else { expected }
    }

    /// Has the browser save, as a PNG file, the frame that has just been drawn.
    pub fn download(&self, name: String) {
        let save = Closure::once_into_js(move |picture: Option<Blob>| download(&name, picture));
        _ = self.element.to_blob(save.unchecked_ref());
    }
}

/// Reloading, zooming, the address bar, fullscreen and the developer tools.
fn is_the_browsers(event: &KeyboardEvent, is_f5_taken: bool) -> bool {
    // Control with Alt is how Windows reports AltGr.
    let is_command = event.meta_key() || event.ctrl_key() && !event.alt_key();
    match &*event.key().to_ascii_lowercase() {
        "f5" => !is_f5_taken,
        "f11" | "f12" => true,
        "r" | "l" | "+" | "=" | "-" | "0" => is_command,
        // Option changes the letter, so these go by their places.
        _ if is_command && (event.shift_key() || event.alt_key()) => {
            matches!(&*event.code(), "KeyI" | "KeyJ")
        }
        _ => false,
    }
}
