//! A browser has no standard error, so logs, panics and errors are brought to where they are seen.

use std::cell::RefCell;
use std::fmt::Display;
use std::sync::Once;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, Event, PromiseRejectionEvent};

use crate::error::message_of;
use crate::page::window;
use crate::{later, stage};

/// Sends panics to the console, and logs too unless the program has a logger of its own.
///
/// No library's code can run before `main`, so whatever a game is likely to make first calls this.
pub fn connect_console() {
    static CONNECTED: Once = Once::new();
    CONNECTED.call_once(|| {
        _ = console_log::init_with_level(log::Level::Info);
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            report_failure(panic);
            earlier(panic);
        }));
    });
}

/// Says on the console, and on a game's page, why the program has stopped.
pub fn report_failure(why: &dyn Display) {
    let why = why.to_string();
    web_sys::console::error_1(&why.as_str().into());
    if cfg!(feature = "page") {
        stage::show_message("The game cannot go on.", &why);
    }
}

/// Reports an error that was printed, if it turns out that `main` has ended with no game begun.
///
/// All that Rust does with the error that `main` returns is to print it, which shows nowhere.
pub fn note_printed_error(error: &dyn Display) {
    thread_local!(static LAST: RefCell<Option<String>> = const { RefCell::new(None) });
    if cfg!(feature = "page") && !stage::exists() {
        LAST.set(Some(error.to_string()));
        later(|| LAST.take().iter().filter(|_| !stage::exists()).for_each(|e| report_failure(e)));
    }
}

/// Keeps an exception whose message starts this way out of the console.
pub fn hush_exception(start: &'static str) {
    for kind in ["error", "unhandledrejection"] {
        let hush = move |event: &Event| {
            let error = event.dyn_ref().map(ErrorEvent::error);
            let thrown = error.or_else(|| event.dyn_ref().map(PromiseRejectionEvent::reason));
            if thrown.as_ref().and_then(message_of).is_some_and(|text| text.starts_with(start)) {
                event.prevent_default();
            }
        };
        let options = EventListenerOptions::enable_prevent_default();
        EventListener::new_with_options(&window(), kind, options, hush).forget();
    }
}
