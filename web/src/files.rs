//! Files on the page's own host, by the paths of their addresses. Each is fetched once, and then
//! kept outside the program's memory.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use futures_util::future::join_all;
use gloo_events::EventListener;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ProgressEvent, Url, XmlHttpRequest, XmlHttpRequestResponseType};

use crate::BrowserError;
use crate::page::document;

/// Browsers refuse requests once too many are waiting.
const AT_ONCE: usize = 16;

thread_local! {
    /// `None` for a file that the host does not have.
    static FETCHED: RefCell<BTreeMap<PathBuf, Option<Uint8Array>>> = RefCell::default();
}

/// Why a file cannot be had.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum FetchError {
    #[error("there is no such file on this page's host")]
    Missing,
    #[error("it cannot be fetched: the host answers with status {0}")]
    Status(u16),
    #[error("it cannot be fetched: the host does not answer")]
    NoAnswer,
    #[error("it cannot be fetched: {0}")]
    Refused(BrowserError),
}

impl From<wasm_bindgen::JsValue> for FetchError {
    fn from(thrown: wasm_bindgen::JsValue) -> Self {
        Self::Refused(thrown.into())
    }
}

/// The folder that the page's relative links start from.
pub fn page_folder() -> PathBuf {
    let path = || {
        let base = document().base_uri().ok()??;
        let encoded = Url::new_with_base(".", &base).ok()?.pathname();
        js_sys::decode_uri_component(&encoded).ok().map(String::from)
    };
    path().unwrap_or("/".into()).into()
}

/// A file's bytes. The page stands still while one that was not [fetched](fetch_all) arrives.
pub fn read(path: &Path) -> Result<Uint8Array, FetchError> {
    if !is_known(path) {
        let request = open(path, false)?;
        // A request that blocks can only ask for text. This encoding makes a character of a byte.
        request.override_mime_type("text/plain; charset=x-user-defined")?;
        request.send().map_err(|_| FetchError::NoAnswer)?;
        keep(path, &request, |text| bytes_of(&text.as_string().unwrap_or_default()))?;
    }
    FETCHED.with_borrow(|fetched| fetched[path].clone()).ok_or(FetchError::Missing)
}

/// A byte-order mark overrules the encoding that was asked for. Such a file comes as the text that
/// it is, and is handed on as UTF-8.
fn bytes_of(text: &str) -> Uint8Array {
    let byte = |unit| matches!(unit, '\0'..='\x7f' | '\u{f780}'..='\u{f7ff}').then_some(unit as u8);
    let bytes: Option<Vec<u8>> = text.chars().map(byte).collect();
    bytes.as_deref().unwrap_or(text.as_bytes()).into()
}

/// Fetches files side by side, and calls `progress` with how much has come, from 0 to 1. One that
/// fails stops no other.
pub async fn fetch_all(
    paths: &[PathBuf],
    progress: impl Fn(f32) + 'static,
) -> Result<(), (PathBuf, FetchError)> {
    let share = 1.0 / paths.len() as f64;
    let done = Cell::new(0.0);
    let advance: Rc<dyn Fn(f64)> = Rc::new(move |files| {
        done.update(|done| done + files * share);
        progress(done.get() as f32);
    });
    let waiting = RefCell::new(paths.iter());
    let next = || waiting.borrow_mut().next();
    let worker = async || {
        let mut outcome = Ok(());
        while let Some(path) = next() {
            let fetched = fetch(path, advance.clone()).await;
            outcome = outcome.and(fetched.map_err(|error| (path.clone(), error)));
        }
        outcome
    };
    join_all((0..AT_ONCE).map(|_| worker())).await.into_iter().collect()
}

/// Calls `advance` with each further part of the file that has come.
async fn fetch(path: &Path, advance: Rc<dyn Fn(f64)>) -> Result<(), FetchError> {
    let reached = Cell::new(0.0);
    let reach = Rc::new(move |part: f64| advance(part - reached.replace(part)));
    if !is_known(path) {
        let request = open(path, true)?;
        request.set_response_type(XmlHttpRequestResponseType::Arraybuffer);
        let reach = reach.clone();
        let _progress = EventListener::new(&request, "progress", move |event| {
            let event: &ProgressEvent = event.unchecked_ref();
            if event.total() > 0.0 {
                reach((event.loaded() / event.total()).min(1.0));
            }
        });
        let ended = Promise::new(&mut |resolve, _| request.set_onloadend(Some(&resolve)));
        request.send()?;
        JsFuture::from(ended).await?;
        keep(path, &request, |buffer| Uint8Array::new(&buffer))?;
    }
    reach(1.0);
    read(path).map(drop)
}

fn is_known(path: &Path) -> bool {
    FETCHED.with_borrow(|fetched| fetched.contains_key(path))
}

fn open(path: &Path, is_async: bool) -> Result<XmlHttpRequest, FetchError> {
    // Each name is escaped, so that no path can lead to another host.
    let escaped = |name: &std::ffi::OsStr| js_sys::encode_uri_component(&name.to_string_lossy());
    let names = path.iter().filter(|name| *name != "/").map(escaped);
    let address: String = names.map(|name| format!("/{name}")).collect();
    let request = XmlHttpRequest::new()?;
    request.open_with_async("GET", &address, is_async)?;
    Ok(request)
}

/// Keeps the answer to a request. A failure is not kept, so that a later request can succeed.
fn keep(
    path: &Path,
    request: &XmlHttpRequest,
    bytes: fn(wasm_bindgen::JsValue) -> Uint8Array,
) -> Result<(), FetchError> {
    let kind = request.get_response_header("content-type")?.unwrap_or_default();
    let asks_for_a_page = path.extension().is_some_and(|end| end == "html" || end == "htm");
    let file = match request.status()? {
        // Development servers answer with their front page for a file that they lack.
        200 if kind.starts_with("text/html") && !asks_for_a_page => None,
        200 => Some(bytes(request.response()?)),
        // Hosts that keep their files in buckets, as itch.io does, say 403.
        403 | 404 | 410 => None,
        0 => return Err(FetchError::NoAnswer),
        status => return Err(FetchError::Status(status)),
    };
    FETCHED.with_borrow_mut(|fetched| fetched.insert(path.into(), file));
    Ok(())
}
