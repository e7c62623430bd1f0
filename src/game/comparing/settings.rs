//! What the environment says of comparing.

use std::env::var_os;
use std::path::PathBuf;
use std::time::Duration;

use crate::measure::Length;
use crate::{Result, SceneError};

const USUAL_LENGTH: Length = Length { least: 6, most: 300, time: Duration::from_secs(10) };
const USUAL_PATH: &str =
    if cfg!(feature = "report") { "comparison.html" } else { "comparison.json" };
const MOST_FRAMES: u32 = 1_000_000;

pub struct Settings {
    pub path: PathBuf,
    pub length: Length,
    pub begins_at_once: bool,
}

impl Settings {
    pub fn from_env() -> Result<Self> {
        let read = |name| var_os(name).filter(|value| !value.is_empty());
        let path = read("TWINPIPE_COMPARE");
        let frames =
            read("TWINPIPE_COMPARE_FRAMES").map(|text| parse_frames(&text.to_string_lossy()));
        Ok(Self {
            begins_at_once: path.is_some(),
            path: path.map_or(USUAL_PATH.into(), PathBuf::from),
            length: frames.transpose()?.map_or(USUAL_LENGTH, Length::exactly),
        })
    }
}

fn parse_frames(text: &str) -> Result<u32> {
    let frames = text.trim().parse().ok().filter(|frames| (1..=MOST_FRAMES).contains(frames));
    let why = || format!("`{text}` is not a number of frames from 1 to {MOST_FRAMES}");
    Ok(frames.ok_or_else(|| SceneError::Invalid { what: "TWINPIPE_COMPARE_FRAMES", why: why() })?)
}
