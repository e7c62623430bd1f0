//! A canvas has no input method, clipboard or phone's keyboard. While the player types, an unseen
//! text input has the keys, and passes on to the canvas all that the canvas could have read itself.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::{EventListener, EventListenerOptions, EventListenerPhase};
use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    ClipboardEvent, CompositionEvent, Event, FocusEvent, HtmlCanvasElement, HtmlElement,
    HtmlInputElement, InputEvent, KeyboardEvent, KeyboardEventInit,
};

use crate::page::{document, focus, window};
use crate::stage::element;

/// An iPhone zooms in on an input with a smaller font.
const STYLE: &str = "position:absolute;width:1px;height:1.2em;padding:0;border:0;opacity:0;\
                     pointer-events:none;font-size:16px";

/// Text that has come with no key.
pub enum Typed {
    /// What an input method has so far. It is empty when that is over.
    Composing(String),
    /// From an input method or a phone's keyboard.
    Entered(String),
    /// From the clipboard.
    Pasted(String),
}

/// The unseen input beside a canvas.
pub struct Keyboard {
    shared: Rc<Shared>,
    _listeners: [EventListener; 10],
}

struct Shared {
    canvas: HtmlCanvasElement,
    input: HtmlInputElement,
    is_wanted: Cell<bool>,
    typed: RefCell<Vec<Typed>>,
}

impl Keyboard {
    pub(crate) fn beside(canvas: &HtmlCanvasElement) -> Self {
        let input: HtmlInputElement = element("input", STYLE).unchecked_into();
        for (name, value) in
            [("autocomplete", "off"), ("autocapitalize", "off"), ("tabindex", "-1")]
        {
            _ = input.set_attribute(name, value);
        }
        _ = canvas.after_with_node_1(&input);
        let (is_wanted, typed) = Default::default();
        let shared = Rc::new(Shared { canvas: canvas.clone(), input, is_wanted, typed });
        let listen = |target: &HtmlElement, name: &'static str, handle: fn(&Shared, &Event)| {
            let shared = shared.clone();
            let options =
                EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
            EventListener::new_with_options(target, name, options, move |event| {
                handle(&shared, event)
            })
        };
        let input = &shared.input;
        let _listeners = [
            listen(input, "keydown", |it, event| it.pass_on(event.unchecked_ref())),
            listen(input, "keyup", |it, event| it.pass_on(event.unchecked_ref())),
            listen(input, "compositionupdate", |it, event| {
                it.add(event.unchecked_ref::<CompositionEvent>().data().map(Typed::Composing));
            }),
            listen(input, "compositionend", |it, _| {
                it.add(Some(Typed::Composing(String::new())));
                it.enter();
            }),
            listen(input, "input", |it, event| {
                if !event.unchecked_ref::<InputEvent>().is_composing() {
                    it.enter();
                }
            }),
            listen(input, "paste", |it, event| {
                event.prevent_default();
                let data = event.unchecked_ref::<ClipboardEvent>().clipboard_data();
                it.add(data.and_then(|data| data.get_data("text").ok()).map(Typed::Pasted));
            }),
            // The game has the keys for as long as either of the two has.
            listen(canvas, "blur", |it, event| {
                if goes_to(event, &it.input) {
                    event.stop_immediate_propagation();
                }
            }),
            listen(input, "blur", |it, event| {
                if !goes_to(event, &it.canvas) {
                    _ = FocusEvent::new("blur").map(|blur| it.canvas.dispatch_event(&blur));
                }
            }),
            listen(input, "focus", |it, _| {
                _ = FocusEvent::new("focus").map(|focus| it.canvas.dispatch_event(&focus));
            }),
            // An iPhone shows its keyboard only from within a touch.
            listen(canvas, "touchend", |it, _| {
                if it.is_wanted.get() {
                    focus(&it.canvas);
                    focus(&it.input);
                }
            }),
        ];
        Self { shared, _listeners }
    }

    /// Has it take the keys from the canvas, at a pixel of that, or give them back.
    pub fn set_wanted(&self, pixel: Option<[f32; 2]>) {
        let Shared { canvas, input, is_wanted, .. } = &*self.shared;
        if !is_wanted.replace(pixel.is_some()) && pixel.is_none() {
            return;
        }
        let has_keys =
            |element: &HtmlElement| document().active_element().as_ref() == Some(element);
        let Some(pixel) = pixel else {
            return if has_keys(input) {
                focus(canvas)
            };
        };
        for (side, pixels) in ["left", "top"].into_iter().zip(pixel) {
            let length = f64::from(pixels) / window().device_pixel_ratio();
            _ = input.style().set_property(side, &format!("{}px", length as i32));
        }
        if has_keys(canvas) {
            focus(input);
        }
    }

    /// Sets whether the browser must neither show nor learn what is typed.
    pub fn set_secret(&self, is_secret: bool) {
        let kind = if is_secret { "password" } else { "text" };
        if self.shared.input.type_() != kind {
            self.shared.input.set_type(kind);
        }
    }

    /// What has come since the last call.
    pub fn take_typed(&self) -> Vec<Typed> {
        self.shared.typed.take()
    }
}

impl Shared {
    fn add(&self, typed: Option<Typed>) {
        self.typed.borrow_mut().extend(typed);
    }

    fn enter(&self) {
        self.add(Some(Typed::Entered(self.input.value())));
        self.input.set_value("");
    }

    fn pass_on(&self, event: &KeyboardEvent) {
        /// What a key has that an input method takes.
        const TAKEN: u32 = 229;
        let key = event.key();
        let is_command = event.meta_key() || event.ctrl_key() && !event.alt_key();
        let is_v = key.eq_ignore_ascii_case("v") || !key.is_ascii() && event.code() == "KeyV";
        if event.is_composing() || event.key_code() == TAKEN || key == "Dead" || is_command && is_v
        {
            return;
        }
        let init = KeyboardEventInit::new();
        init.set_cancelable(true);
        init.set_key(&key);
        // A phone's keyboard gives Backspace and Enter no code.
        init.set_code(&Some(event.code()).filter(|code| !code.is_empty()).unwrap_or(key));
        init.set_location(event.location());
        init.set_repeat(event.repeat());
        init.set_shift_key(event.shift_key());
        init.set_ctrl_key(event.ctrl_key());
        init.set_alt_key(event.alt_key());
        init.set_meta_key(event.meta_key());
        let send = |kind: &str| {
            self.canvas
                .dispatch_event(&*KeyboardEvent::new_with_keyboard_event_init_dict(kind, &init)?)
        };
        if send(&event.type_()) == Ok(false) {
            event.prevent_default();
        }
        // A Mac tells of no key that comes up while Command is held.
        if event.meta_key() && !matches!(&*event.key(), "Meta" | "Shift" | "Alt" | "Control") {
            _ = send("keyup");
        }
    }
}

fn goes_to(blur: &Event, element: &HtmlElement) -> bool {
    blur.unchecked_ref::<FocusEvent>().related_target().as_ref() == Some(element)
}

/// Puts a text on the clipboard, which only a secure page has.
pub fn copy_text(text: &str) {
    let start = || {
        let clipboard = Reflect::get(&window().navigator(), &"clipboard".into())?;
        let write: Function = Reflect::get(&clipboard, &"writeText".into())?.unchecked_into();
        write.call1(&clipboard, &text.into()).map(Promise::from)
    };
    let written = start().map(JsFuture::from);
    spawn_local(async move {
        if async { written?.await }.await.is_err() {
            log::warn!("the browser did not let the game copy text");
        }
    });
}
