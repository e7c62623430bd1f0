//! Gives the browser its turn.

use wasm_bindgen::JsCast;
use wasm_bindgen::closure::Closure;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageChannel, MessagePort};

use crate::page::{document, window};

/// Calls `work` once the browser has had a turn, with no other Rust beneath it on the stack.
pub fn later(work: impl FnOnce() + 'static) {
    let work = Closure::once_into_js(work);
    window().set_timeout_with_callback(work.unchecked_ref()).expect("it is a function");
}

/// Goes on once the browser has had a turn. A timer would take 4 ms, or a second in a hidden tab.
pub async fn next_task() {
    let channel = MessageChannel::new().expect("every browser has channels");
    let [receiver, sender]: [MessagePort; 2] = [channel.port1(), channel.port2()];
    let received = js_sys::Promise::new(&mut |resolve, _| receiver.set_onmessage(Some(&resolve)));
    sender.post_message(&0.into()).expect("a number can be sent");
    _ = JsFuture::from(received).await;
    receiver.close();
}

/// Leaves the thread idle for a few milliseconds. In a hidden tab, where that would take a second,
/// it does nothing.
pub async fn rest() {
    if document().hidden() {
        return;
    }
    let rung = js_sys::Promise::new(&mut |resolve, _| {
        let timer = window().set_timeout_with_callback_and_timeout_and_arguments_0(&resolve, 1);
        timer.expect("it is a function");
    });
    _ = JsFuture::from(rung).await;
}
