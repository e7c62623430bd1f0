//! The scenes that are measured, and their updates.

mod content;
mod effects;
mod horde;
mod inventory;
mod materials;
mod menus;
mod play;
mod rigs;
mod skeletons;
mod sprites;

use twinpipe::measure::{Contender, Playback};
use twinpipe::{Device, Error, Mode, Result, Scene};

use crate::Floor;

pub use inventory::INVENTORY_QUADS_IN_VIEW;

/// A workload's update: called once before each frame.
pub type Script = Box<dyn FnMut(&mut Scene) -> Result>;

type Built = Result<(Scene, Script)>;

/// A scene that is measured.
#[derive(Clone, Copy)]
pub struct Workload {
    /// Its name on the command line.
    pub name: &'static str,
    /// What it shows.
    pub about: &'static str,
    /// How many of what `about` names it has unless told otherwise.
    pub size: usize,
    /// Whether it stands for a whole game, and not for one thing that games do.
    pub is_game: bool,
    build: fn(usize) -> Built,
    floor: Option<fn(&Device, usize) -> Result<Floor>>,
}

const fn workload(
    name: &'static str,
    size: usize,
    build: fn(usize) -> Built,
    about: &'static str,
) -> Workload {
    Workload { name, about, size, is_game: false, build, floor: None }
}

const fn game(
    name: &'static str,
    size: usize,
    build: fn(usize) -> Built,
    about: &'static str,
) -> Workload {
    Workload { is_game: true, ..workload(name, size, build, about) }
}

impl Workload {
    /// Every workload.
    pub const ALL: &[Self] = &[
        game("horde", 5000, horde::build, "y-sorted enemies, with bullets, hits, a map and a HUD"),
        game("rigs", 100_000, rigs::build, "nodes in walking characters of 50, 5% moving limbs"),
        game("materials", 3000, materials::build, "cards of three shaders each, 1% moving"),
        game("inventory", 10_000, inventory::build, "rows of a clipped list that shows 12"),
        Self {
            floor: Some(Floor::bunnies),
            ..workload(
                "bunnies",
                100_000,
                sprites::bunnies,
                "siblings with one texture, all moving",
            )
        },
        Self {
            floor: Some(Floor::tree),
            ..workload("tree", 100_000, sprites::tree, "a 4-ary tree whose root turns")
        },
        workload("bulk", 100_000, sprites::bulk, "bunnies, moved by one call of set_positions"),
        workload("still", 100_000, sprites::still, "bunnies, none moving"),
        workload("sparse", 100_000, sprites::sparse, "bunnies, a random 1% moving"),
        workload(
            "churn",
            100_000,
            sprites::churn,
            "bunnies at rest, a random 1% replaced each frame",
        ),
        workload("interleaved", 20_000, sprites::interleaved, "moving, with 8 textures in turn"),
        workload("ysort", 20_000, sprites::ysort, "moving, with 8 textures, ordered by y"),
        workload(
            "world",
            1_000_000,
            sprites::world,
            "at rest in rows, of which a panning camera sees 2%",
        ),
        workload("ui", 10_000, sprites::ui, "clipped panels of 20 sprites, one of them scrolling"),
        workload(
            "text",
            10_000,
            content::text,
            "glyphs of moving counters, a tenth of them changing",
        ),
        workload("widgets", 224, menus::widgets, "of every kind, filling the view, at rest"),
        workload("list", 100_000, menus::list, "rows of a list widget that scrolls"),
        workload("layout", 5000, menus::layout, "laid-out nodes, one label changing"),
        workload("map", 1024 * 1024, content::map, "tiles under a panning camera"),
        workload("small-map", 128 * 128, content::map, "the same pan over a smaller map"),
        workload("particles", 100_000, content::particles, "alive in one fountain"),
        workload("trails", 500, play::trails, "curving ribbons of 18 segments"),
        workload(
            "skeletons",
            500,
            skeletons::build,
            "animated rigs of 20 bones, with sprites between them",
        ),
        workload("bodies", 2000, play::bodies, "balls in a heap that a paddle stirs"),
        workload("overlaps", 10_000, play::overlaps, "moving, each asking what it overlaps"),
        workload(
            "effects",
            200,
            effects::together,
            "moving cards with shadows, each with a light and 5 recoloured sprites",
        ),
        workload("cards", 200, effects::still_cards, "cards with shadows, none moving"),
        workload(
            "blur",
            32,
            effects::blur,
            "pixels of standard deviation, over a view of moving sprites",
        ),
    ];

    /// The whole games, and one workload for each other thing that sets the pipelines apart.
    pub fn usual() -> impl Iterator<Item = Self> {
        const OTHERS: [&str; 8] =
            ["bunnies", "tree", "churn", "interleaved", "world", "text", "skeletons", "effects"];
        Self::ALL.iter().copied().filter(|it| it.is_game || OTHERS.contains(&it.name))
    }

    /// The workload with this name.
    pub fn named(name: &str) -> Result<Self> {
        let found = Self::ALL.iter().find(|workload| workload.name == name).copied();
        found.ok_or_else(|| {
            Error::unknown("workload", name, Self::ALL.iter().map(|workload| workload.name))
        })
    }

    /// Whether hand-written wgpu code draws it too.
    pub fn has_floor(&self) -> bool {
        self.floor.is_some()
    }

    /// Its scene at a size, and the update that goes with it.
    pub fn build(&self, size: usize) -> Result<(Scene, Script)> {
        (self.build)(size)
    }

    /// Its scene, ready to be drawn one way.
    pub fn playback(&self, device: &Device, mode: Mode, size: usize) -> Result<Playback<Script>> {
        let (scene, script) = self.build(size)?;
        Ok(Playback::new(device, mode, scene, script))
    }

    /// The hand-written renderer of the same frames, where there is one.
    pub fn floor(&self, device: &Device, size: usize) -> Result<Option<Floor>> {
        self.floor.map(|floor| floor(device, size)).transpose()
    }

    /// Every way of drawing it, and then the floor.
    pub fn contenders(&self, device: &Device, size: usize) -> Result<Vec<Box<dyn Contender>>> {
        let modes = Mode::all()
            .map(|mode| Ok(Box::new(self.playback(device, mode, size)?) as Box<dyn Contender>));
        modes.chain(self.floor(device, size)?.map(|floor| Ok(Box::new(floor) as _))).collect()
    }
}
