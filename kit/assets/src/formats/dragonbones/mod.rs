//! DragonBones files: a rig for each armature.

mod animation;
mod armature;
mod cues;
mod easing;
mod keys;
mod mesh;
mod pictures;
mod pose;
mod schema;
mod skins;

use std::collections::{HashMap, HashSet};
use std::path::Path;

use twinpipe_content::rig::{MAX_RIG_DEPTH, Rig};
use twinpipe_gfx::Sampling;

use crate::budget::{Budget, Price};
use crate::error::{Cause, explained};
use crate::{Assets, Error, Result, json};
use pictures::Pictures;
use schema::File;

const TEXT_BYTE: Price = Price { what: "text", bytes: 128 };
/// A number of a key, a curve or a mesh. A file can ask for far more of these than it holds.
const NUMBER: Price = Price { what: "keys and meshes", bytes: 32 };

/// The armatures that no other shows come first, from the largest down.
pub(super) fn load(assets: &mut Assets, path: &Path, sampling: Sampling) -> Result<Vec<Rig>> {
    let in_file = |cause: Cause| Error::file(path, cause);
    if assets.read(path)?.starts_with(b"DBDT") {
        return Err(in_file("it is binary; export it from DragonBones as JSON".into()));
    }
    let text = assets.read_text(path)?;
    let mut budget = Budget::default();
    budget.charge(TEXT_BYTE, text.len() as u64).map_err(|over| in_file(over.into()))?;
    let file: File = json::parse(path, &text)?;
    check(&file).map_err(in_file)?;

    let mut import = Import {
        path,
        pictures: Pictures::find(assets, path, &file, sampling)?,
        armatures: indices(file.armature.iter().map(|armature| &*armature.name)),
        rigs: vec![None; file.armature.len()],
        chain: Vec::new(),
        file: &file,
        budget,
    };
    let displays = file.armature.iter().flat_map(schema::Armature::displays);
    let nested =
        HashSet::<_>::from_iter(displays.filter(|it| it.is_armature()).map(|it| it.source()));
    let rigs = (0..file.armature.len()).map(|index| import.rig(index));
    let mut rigs = rigs.collect::<Result<Vec<_>, _>>().map_err(in_file)?;
    rigs.sort_by_key(|rig| (nested.contains(rig.name()), std::cmp::Reverse(rig.size())));
    Ok(rigs)
}

fn check(file: &File) -> Result<(), Cause> {
    let is_known = |version: &str| matches!(version, "4.0" | "4.5" | "5.0" | "5.5" | "4" | "5");
    let animations = || file.armature.iter().flat_map(|armature| &armature.animation);
    let again = "export it as version 5.5";
    Err(match () {
        () if file.bones.is_some() => {
            "it is Spine's format; only DragonBones and glTF are read".into()
        }
        () if file.armature.is_empty() => {
            "it has no `armature`, so it is no DragonBones file".into()
        }
        () if !(is_known(file.version.or("5.5")) || is_known(&file.compatible_version)) => {
            format!("it is version {:.20}; {again}", &*file.version).into()
        }
        () if animations().any(|it| it.timeline.is_some()) => {
            format!("it has the timelines of version 5.6; {again}").into()
        }
        () if file.is_global.0 => format!("its coordinates are global; {again}").into(),
        () => return Ok(()),
    })
}

/// The place of each name. Of two that are alike, the first counts.
fn indices<'a>(names: impl Iterator<Item = &'a str>) -> HashMap<&'a str, usize> {
    let mut places = HashMap::new();
    names.enumerate().for_each(|(index, name)| _ = places.entry(name).or_insert(index));
    places
}

/// Says where a fault is.
fn within<T>(what: &str, name: &str, result: Result<T, Cause>) -> Result<T, Cause> {
    result.map_err(|cause| explained(format!("the {what} `{name:.100}`"), cause))
}

/// What the armatures of one file share.
struct Import<'a> {
    path: &'a Path,
    file: &'a File,
    pictures: Pictures,
    budget: Budget,
    armatures: HashMap<&'a str, usize>,
    rigs: Vec<Option<Rig>>,
    /// The armatures that are being made, outermost first.
    chain: Vec<usize>,
}

impl Import<'_> {
    fn rig(&mut self, index: usize) -> Result<Rig, Cause> {
        if let Some(rig) = &self.rigs[index] {
            return Ok(rig.clone());
        }
        let armature = &self.file.armature[index];
        let made = match () {
            () if self.chain.contains(&index) => Err("it shows itself".into()),
            () if self.chain.len() == MAX_RIG_DEPTH => {
                Err(format!("armatures nest past the limit of {MAX_RIG_DEPTH}").into())
            }
            () => {
                self.chain.push(index);
                let made = armature::rig(self, armature);
                self.chain.pop();
                made
            }
        };
        Ok(self.rigs[index].insert(within("armature", &armature.name, made)?).clone())
    }
}
