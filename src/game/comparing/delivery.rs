//! Gets a run's report to the player: as a file, on the terminal and on the overlay.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use web_time::Instant;

use super::super::notice::Notice;
use super::run::Run;
use crate::Result;
use crate::measure::Report;

/// How long the overlay tells of it.
const NOTICE_TIME: Duration = Duration::from_secs(10);

/// How it ended, and when. A browser takes some frames to read the pictures back.
pub struct Delivery(Arc<OnceLock<(Notice, Instant)>>);

impl Delivery {
    pub fn new() -> Self {
        Self(Arc::default())
    }

    /// In a browser, a failure is only told of.
    pub fn send(&self, run: Run, name: String, path: PathBuf) -> Result {
        let ending = self.0.clone();
        let deliver = async move {
            let saved = run.report(&name).await.and_then(|report| {
                tell(&report.to_string());
                save(&report, &path).map(|()| report.summary().headline)
            });
            let (heading, detail) = match &saved {
                Ok(headline) => (headline.clone(), format!("wrote {}", path.display())),
                Err(error) => ("No report".into(), error.to_string()),
            };
            tell(&detail);
            _ = ending.set((Notice { heading, detail, progress: 1.0 }, Instant::now()));
            saved.map(drop)
        };
        cfg_select! {
            target_family = "wasm" => {{
                twinpipe_web::spawn(async { _ = deliver.await });
                Ok(())
            }}
            _ => twinpipe_gfx::block_on("a task", deliver),
        }
    }

    pub fn notice(&self) -> Option<Notice> {
        let (notice, time) = self.0.get()?;
        (time.elapsed() < NOTICE_TIME).then(|| notice.clone())
    }
}

/// A game's standard output is its own, and it may have no logger.
fn tell(text: &str) {
    cfg_select! {
        target_family = "wasm" => log::info!("{text}"),
        _ => _ = std::io::Write::write_all(&mut std::io::stderr(), format!("{text}\n").as_bytes()),
    }
}

fn save(report: &Report, path: &Path) -> Result {
    let is_json = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
    let text = match is_json {
        true => report.to_json(),
        #[cfg(feature = "report")]
        false => report.to_html()?,
        #[cfg(not(feature = "report"))]
        false => return Err(crate::Error::file(path, "a page needs the feature `report`")),
    };
    cfg_select! {
        target_family = "wasm" => {{
            twinpipe_web::download_text(&path.to_string_lossy(), &text);
            Ok(())
        }}
        _ => crate::write_atomically(path, text),
    }
}
