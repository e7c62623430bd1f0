//! Loads a world: maps, and where each lies.

use std::path::Path;

use glam::Vec2;
use regex_lite::Regex;
use serde::Deserialize;
use twinpipe_gfx::{Filter, Sampling};

use super::map;
use crate::budget::{Budget, Price, UNPACKED_BYTE};
use crate::error::{Cause, explained};
use crate::sniff::has_extension;
use crate::{Assets, Error, Origin, Result, TileMap, json};

/// Each is a load of its own besides.
const MAP: Price = Price { what: "maps", bytes: 128 << 10 };
/// Each is tried on every file of the folder.
const PATTERN: Price = Price { what: "patterns", bytes: 8 << 20 };

#[derive(Deserialize)]
#[serde(expecting = "a Tiled world")]
struct World {
    maps: Option<Vec<Entry>>,
    patterns: Option<Vec<Pattern>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    file_name: String,
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
}

/// Places each file of the folder whose name it matches, by the two numbers that it captures.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Pattern {
    regexp: String,
    multiplier_x: Option<f32>,
    multiplier_y: Option<f32>,
    #[serde(default)]
    offset_x: f32,
    #[serde(default)]
    offset_y: f32,
}

pub fn load(assets: &mut Assets, path: &Path, filter: Filter) -> Result<TileMap> {
    let mut budget = Budget::default();
    let text = assets.read_text(path)?;
    budget.charge(UNPACKED_BYTE, text.len() as u64).map_err(|over| Error::file(path, over))?;
    let entries = entries(assets, path, json::parse(path, &text)?, &mut budget);
    let mut levels = Vec::new();
    for Entry { file_name, x, y } in entries.map_err(|cause| Error::file(path, cause))? {
        let file = assets.beside(path, &file_name);
        if has_extension(&file, "world") || !Vec2::new(x, y).is_finite() {
            return Err(Error::file(
                path,
                format!("`{file_name}` must be a map, at a finite place"),
            ));
        }
        let sampling = Sampling { filter, ..Sampling::default() };
        let map = assets.cached(file, sampling, |assets, file| map::load(assets, file, filter))?;
        levels.push((Vec2::new(x, y), map));
    }
    TileMap::world(Origin::file(path), filter, None, levels, &mut budget)
}

fn entries(
    assets: &Assets,
    path: &Path,
    World { maps, patterns }: World,
    budget: &mut Budget,
) -> Result<Vec<Entry>, Cause> {
    if maps.is_none() && patterns.is_none() {
        return Err("it is not a Tiled world: it has no `maps` or `patterns`".into());
    }
    let (mut entries, patterns) = (maps.unwrap_or_default(), patterns.unwrap_or_default());
    budget.charge(MAP, entries.len() as u64)?;
    budget.charge(PATTERN, patterns.len() as u64)?;
    let names = if patterns.is_empty() { Vec::new() } else { assets.names_beside(path) };
    for pattern in &patterns {
        let found = pattern.matches(&names)?;
        budget.charge(MAP, found.len() as u64)?;
        entries.extend(found);
    }
    if entries.is_empty() && !patterns.is_empty() {
        return Err(
            "no file beside it matches its patterns; a browser sees only embedded ones".into()
        );
    }
    Ok(entries)
}

impl Pattern {
    fn matches(&self, names: &[String]) -> Result<Vec<Entry>, Cause> {
        let regex = Regex::new(&self.regexp);
        let regex =
            regex.map_err(|why| explained(format!("bad pattern `{:.100}`", self.regexp), why))?;
        if regex.captures_len() != 3 {
            return Err(
                format!("the pattern `{:.100}` must capture two numbers", self.regexp).into()
            );
        }
        let entry = |name: &String| {
            let captures = regex.captures(name)?;
            let number = |group| captures.get(group)?.as_str().parse::<f32>().ok();
            Some(Entry {
                file_name: name.clone(),
                x: number(1)? * self.multiplier_x.unwrap_or(1.0) + self.offset_x,
                y: number(2)? * self.multiplier_y.unwrap_or(1.0) + self.offset_y,
            })
        };
        Ok(names.iter().filter_map(entry).collect())
    }
}
