//! Keeps a shape's triangles, and shares them between equal shapes.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use glam::Vec2;
use rustc_hash::FxHashMap;
use twinpipe_core::Error;
use twinpipe_gfx::{Color, Tint, Triangles, Vertex};

use super::tessellation::{Recipe, Tessellation};

/// The triangles that were last made. They are no part of a shape's value.
#[derive(Clone, Default)]
pub(super) struct Cache(Option<Painted>);

#[derive(Clone)]
struct Painted {
    /// The shape's own copy: comparing a path with its clone takes no time.
    recipe: Recipe,
    tessellation: Arc<Tessellation>,
    /// Of the fill and the stroke.
    colors: [Color; 2],
    vertices: Arc<[Vertex]>,
}

impl Cache {
    /// Returns whether anything changed.
    pub fn update(&mut self, recipe: Recipe, colors: [Color; 2]) -> Result<bool, Error> {
        let tessellation = match self.0.as_mut().filter(|painted| painted.recipe == recipe) {
            Some(painted) if painted.colors == colors => {
                painted.recipe = recipe;
                return Ok(false);
            }
            Some(painted) => painted.tessellation.clone(),
            None => SHARED.with_borrow_mut(|shared| shared.get(&recipe))?,
        };
        let vertices = paint(&tessellation, colors);
        self.0 = Some(Painted { recipe, tessellation, colors, vertices });
        Ok(true)
    }

    pub fn recipe(&self) -> Option<&Recipe> {
        Some(&self.0.as_ref()?.recipe)
    }

    pub fn tessellation(&self) -> Option<&Tessellation> {
        Some(&self.0.as_ref()?.tessellation)
    }

    pub fn triangles(&self) -> Option<Triangles<'_>> {
        let Painted { vertices, tessellation, .. } = self.0.as_ref()?;
        Some(Triangles { vertices, indices: &tessellation.mesh.indices })
    }
}

/// The stroke goes over the fill here, so that the GPU has one colour to fade.
fn paint(tessellation: &Tessellation, [fill, stroke]: [Color; 2]) -> Arc<[Vertex]> {
    let vertices = tessellation.mesh.vertices.iter().map(|vertex| {
        let tint = match vertex.coverage.to_array() {
            [under, 0.0] => fill.tint(under),
            [0.0, over] => stroke.tint(over),
            [under, over] => {
                let Tint(over) = stroke.tint(over);
                let Tint(under) = fill.tint(under).times(Tint([255 - over[3]; 4]));
                Tint(std::array::from_fn(|channel| over[channel] + under[channel]))
            }
        };
        Vertex { position: vertex.at, uv: Vec2::splat(0.5), tint }
    });
    vertices.collect()
}

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl std::fmt::Debug for Cache {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}

thread_local!(static SHARED: RefCell<TessellationPool> = RefCell::default());

/// The tessellations that some shape holds, by their recipes' fingerprints.
#[derive(Default)]
struct TessellationPool {
    known: FxHashMap<u64, Weak<Tessellation>>,
    /// How many were left by the last search for dropped ones.
    live: usize,
}

impl TessellationPool {
    fn get(&mut self, recipe: &Recipe) -> Result<Arc<Tessellation>, Error> {
        let fingerprint = recipe.fingerprint();
        let known = self.known.get(&fingerprint).and_then(Weak::upgrade);
        if let Some(known) = known.filter(|known| known.recipe == *recipe) {
            return Ok(known);
        }
        if self.known.len() > 2 * self.live + 64 {
            self.known.retain(|_, known| known.strong_count() > 0);
            self.live = self.known.len();
        }
        let made = Arc::new(recipe.tessellate()?);
        self.known.insert(fingerprint, Arc::downgrade(&made));
        Ok(made)
    }
}
