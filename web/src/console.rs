//! A browser has no standard error, so logs, panics and errors are brought to where they are seen.

use std::cell::Cell;
use std::fmt::Display;
use std::sync::Once;

use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{ErrorEvent, Event, PromiseRejectionEvent};

use crate::error::message_of;
use crate::page::window;
use crate::{spawn, stage};

thread_local!(static LAST_PRINTED: Cell<Option<String>> = const { Cell::new(None) });

struct Console;

impl log::Log for Console {
    /// The decoder of sounds has news of every file that it opens.
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.level() <= log::Level::Warn || !about.target().starts_with("symphonia")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            console_log::log(record);
        }
    }

    fn flush(&self) {}
}

/// Sends panics to the console, and logs too unless the program has a logger of its own.
///
/// No library's code can run before `main`, so whatever a game is likely to make first calls this.
pub fn connect_console() {
    static CONNECTED: Once = Once::new();
    CONNECTED.call_once(|| {
        if log::set_logger(&Console).is_ok() {
            log::set_max_level(log::LevelFilter::Info);
        }
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            report_failure(panic);
            earlier(panic);
        }));
        spawn(after_main());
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

/// Keeps an error that is being printed, in case it is the one that `main` returns. Printing it is
/// all that Rust does with that, and it shows nowhere.
pub fn note_printed_error(error: &dyn Display) {
    connect_console();
    LAST_PRINTED.set(Some(error.to_string()));
}

/// Runs when `main` has ended or begun a game.
async fn after_main() {
    if cfg!(feature = "page") && !stage::exists() {
        LAST_PRINTED.take().inspect(|error| report_failure(error));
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
