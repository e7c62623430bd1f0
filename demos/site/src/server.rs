//! Serves a folder to this machine alone.

use std::fs::File;
use std::net::Ipv4Addr;
use std::path::{Component, Path, PathBuf};

use percent_encoding::percent_decode_str;
use tiny_http::{Header, Request, Response};

use crate::Result;

/// The last two isolate the page, for which browsers give it a finer clock.
const HEADERS: [(&str, &str); 3] = [
    ("Cache-Control", "no-cache"),
    ("Cross-Origin-Opener-Policy", "same-origin"),
    ("Cross-Origin-Embedder-Policy", "require-corp"),
];

/// A static host on loopback.
pub struct Server {
    http: tiny_http::Server,
    folder: PathBuf,
}

impl Server {
    /// On a port, or for 0 on any that is free.
    pub fn bind(folder: &Path, port: u16) -> Result<Self> {
        let http = tiny_http::Server::http((Ipv4Addr::LOCALHOST, port));
        let http = http.map_err(|error| format!("cannot serve on port {port}: {error}"))?;
        Ok(Self { http, folder: folder.into() })
    }

    /// That of the folder, with a slash at its end.
    pub fn address(&self) -> String {
        format!("http://{}/", self.http.server_addr())
    }

    /// Answers until the process ends.
    pub fn run(&self) {
        std::thread::scope(|scope| {
            // A slow reader holds up only its own answer, and one that has left needs none.
            for request in self.http.incoming_requests() {
                scope.spawn(|| _ = self.answer(request));
            }
        });
    }

    fn answer(&self, request: Request) -> std::io::Result<()> {
        let Some(path) = self.file_at(request.url()) else {
            return request.respond(Response::from_string("not found").with_status_code(404));
        };
        // With a length, and not in chunks, so that a page can show its progress.
        let mut response =
            Response::from_file(File::open(&path)?).with_chunked_threshold(usize::MAX);
        for (name, value) in HEADERS.into_iter().chain([("Content-Type", media_type(&path))]) {
            response.add_header(Header::from_bytes(name, value).expect("it is ASCII"));
        }
        request.respond(response)
    }

    /// Only ever one inside the folder.
    fn file_at(&self, address: &str) -> Option<PathBuf> {
        let path = address.split('?').next()?.strip_prefix('/')?;
        let path = PathBuf::from(&*percent_decode_str(path).decode_utf8().ok()?);
        let stays_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
        let found = self.folder.join(path);
        let file = if found.is_dir() { found.join("index.html") } else { found };
        (stays_inside && file.is_file()).then_some(file)
    }
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    }
}
