//! Tile layers, and the maps that Tiled saves.

#[cfg(feature = "tiled")]
mod attributes;
#[cfg(feature = "tiled")]
mod corpus;
#[cfg(feature = "tiled")]
mod faults;
#[cfg(feature = "tiled")]
mod files;
#[cfg(feature = "tiled")]
mod images;
mod layers;
mod ldtk;
#[cfg(feature = "tiled")]
mod objects;
mod picking;
#[cfg(feature = "tiled")]
mod placing;
mod repeating;
mod rows;
mod views;
mod worlds;

use twinpipe::prelude::*;

use crate::support::*;

const WHITE: Color = Color::WHITE;
const BLACK: Color = Color::BLACK;
const COLORS: [Color; 4] = [RED, GREEN, BLUE, WHITE];

/// Red, green, blue and white quarters of 8×8, in reading order.
fn sheet() -> Image {
    Image::from_fn(16, 16, |x, y| COLORS[(x / 8 + y / 8 * 2) as usize]).unwrap()
}

/// Four plain tiles, numbered as [`COLORS`].
fn plain_tiles() -> Tileset {
    Tileset::new(&sheet(), [8, 8], Filter::Linear).unwrap()
}

fn filled(grid: TileGrid, tileset: Tileset, id_at: impl Fn(i32, i32) -> i32) -> TileLayer {
    let mut layer = TileLayer::new(grid, tileset).unwrap();
    layer.fill(|x, y| Some(id_at(x, y) as u32)).unwrap();
    layer
}

/// A scene as large as a layer's grid.
fn scene_of(layer: TileLayer) -> (Scene, NodeId) {
    let mut scene = Scene::new(layer.grid().pixel_size());
    let id = scene.spawn(Node::with(layer));
    (scene, id)
}

fn edit(scene: &mut Scene, id: NodeId) -> &mut TileLayer {
    scene.node_mut(id).unwrap().get_mut().unwrap()
}

/// Draws with renderers that have drawn the scene before, and asserts that each shows what new ones
/// show.
#[track_caller]
fn redraw(renderers: &mut [Renderer], scene: &mut Scene) -> Image {
    let expected = renderer(Mode::all().next().unwrap()).capture(&mut scene.clone()).unwrap();
    for renderer in renderers {
        assert_alike(&expected, &renderer.capture(scene).unwrap(), renderer.mode());
    }
    expected
}

/// The quarters of a square of 16 with its bottom left at `corner`, in reading order.
#[track_caller]
fn assert_quarters(picture: &Image, [x, y]: [u32; 2], expected: [Color; 4]) {
    let places = [[x + 4, y + 12], [x + 12, y + 12], [x + 4, y + 4], [x + 12, y + 4]];
    places.into_iter().zip(expected).for_each(|(place, color)| assert_at(picture, place, color));
}
