//! Each drawable, or each effect, on a card of its own.

mod drawn;
mod effects;
mod lights;
mod moving;
mod robot;
mod sprites;

use twinpipe::prelude::*;

use super::Update;
use super::pixel_art::{Art, CREAM, GOLD, INK, MIST, ink};

const SIZE: Vec2 = vec2(1280.0, 720.0);
const COLUMNS: usize = 6;
const CARD: Vec2 = vec2(196.0, 200.0);
const GAP: f32 = 12.0;

type Exhibit = fn(&mut Card) -> Result;

/// Each card's title, note and exhibit.
type Page = [(&'static str, &'static str, Exhibit); 18];

const DRAWABLES: Page = [
    ("Sprite", "flipped, tinted, skewed", sprites::plain),
    ("Sliced and tiled", "corners stay, hearts repeat", sprites::sliced_and_tiled),
    ("Filled", "bars and dials", sprites::filled),
    ("Blend", "alpha, add, multiply", sprites::blends),
    ("Mask", "box, ellipse, image, inverted", sprites::masks),
    ("Label", "outline, shadow and wrapping", drawn::label),
    ("BitmapLabel", "glyphs from a sheet", drawn::bitmap_label),
    ("Shape", "fills, strokes and curves", drawn::shapes),
    ("TileLayer", "animated, in four layers", drawn::tiles),
    ("SpriteBatch", "400 quads in one node", sprites::batch),
    ("Emitter", "gravity and radius motion", moving::emitters),
    ("Action", "tweens and their curves", moving::actions),
    ("Clip", "frame by frame", moving::clips),
    ("Skeleton", "IK, tracks and a rider", robot::show),
    ("Mesh", "lit, textured, translucent", moving::meshes),
    ("Mesh2D", "your own vertices", moving::wheel),
    ("Material", "your own WGSL", moving::material),
    ("Custom", "your own wgpu code", moving::custom),
];

const EFFECTS: Page = [
    ("Blur", "a Gaussian of any width", effects::blur),
    ("DropShadow", "kept as it moves", effects::drop_shadow),
    ("Colour", "the eight of CSS, with no pass", effects::colors),
    ("ColorMatrix", "any mix of channels", effects::color_matrix),
    ("Outline", "one round another", effects::outline),
    ("Glow", "a halo beneath", effects::glow),
    ("Bloom", "bright parts spill light", effects::bloom),
    ("Pixelate", "averages over cells", effects::pixelate),
    ("BackdropBlur", "frosted glass", effects::backdrop_blur),
    ("Shader", "your own WGSL", effects::shader),
    ("Composite", "all sixteen blend modes", effects::composites),
    ("Soft mask", "by an image's alpha", effects::soft_mask),
    ("Drawn mask", "by what a node draws", effects::drawn_mask),
    ("Cached", "400 shapes as one quad", effects::cached),
    ("Camera effects", "sepia, bloom and contrast", effects::camera),
    ("Point light", "with soft shadows", lights::point),
    ("Cone lights", "turned by their nodes", lights::cone),
    ("Normal map", "under two lights", lights::normal_map),
];

/// Changes the scene, given the time.
type Motion = Box<dyn Fn(&mut Scene, f32) -> Result>;

/// What an exhibit is built with. It has about 170 by 130 units round its origin.
struct Card<'a> {
    scene: &'a mut Scene,
    art: &'a Art,
    origin: NodeId,
    motions: &'a mut Vec<Motion>,
}

impl Card<'_> {
    fn add(&mut self, node: Node) -> Result<NodeId> {
        Ok(self.scene.add(self.origin, node)?)
    }

    fn add_running(&mut self, node: Node, action: Action) -> Result {
        let node = self.add(node)?;
        self.scene.run(node, action.forever())?;
        Ok(())
    }

    /// For changes that no action makes.
    fn add_moving(
        &mut self,
        node: Node,
        motion: impl Fn(NodeMut, f32) -> Result + 'static,
    ) -> Result {
        let node = self.add(node)?;
        self.set_moving(node, motion);
        Ok(())
    }

    fn set_moving(&mut self, node: NodeId, motion: impl Fn(NodeMut, f32) -> Result + 'static) {
        self.motions.push(Box::new(move |scene, time| motion(scene.node_mut(node)?, time)));
    }
}

pub fn drawables() -> Result<(Game, Update)> {
    build("Twinpipe gallery", DRAWABLES)
}

pub fn effects() -> Result<(Game, Update)> {
    build("Twinpipe effects", EFFECTS)
}

fn build(heading: &str, page: Page) -> Result<(Game, Update)> {
    let mut scene = Scene::new(SIZE);
    let art = Art::new()?;
    let mut motions = Vec::new();
    scene.background = INK;
    let heading = art.text(heading, GOLD).font_size(20.0);
    scene.spawn(Node::with(heading).anchor([0.0, 0.5]).position([24.0, 682.0]));
    let keys = text("P  pipeline      B  batching      F3  overlay", 15.0, MIST);
    scene.spawn(Node::with(keys).anchor([1.0, 0.5]).position([1256.0, 682.0]));

    for (index, (title, note, exhibit)) in page.into_iter().enumerate() {
        let cell = vec2((index % COLUMNS) as f32, -((index / COLUMNS) as f32));
        let plate =
            Shape::rounded_rect(CARD, 10.0).fill(Color::hex(0x262243)).stroke(ink('d'), 2.0);
        // Below zero, so that it is behind meshes too.
        let plate = Node::with(plate).name(title).global_z(-1.0);
        let plate = scene.spawn(plate.position(vec2(120.0, 546.0) + cell * (CARD + GAP)));
        scene.add(plate, Node::with(text(title, 18.0, CREAM)).position([0.0, -64.0]))?;
        scene.add(plate, Node::with(text(note, 13.0, MIST)).position([0.0, -84.0]))?;
        let origin = scene.add(plate, Node::new().position([0.0, 24.0]))?;
        exhibit(&mut Card { scene: &mut scene, art: &art, origin, motions: &mut motions })?;
    }

    let update = move |cx: &mut Context| {
        motions.iter().try_for_each(|motion| motion(&mut cx.scene, cx.time))
    };
    Ok((Game::new(scene), Box::new(update)))
}

fn text(text: &str, size: f32, color: Color) -> Label {
    Label::new(text).font_size(size).color(color).system_fonts(false)
}

/// A bright colour, which goes round the rainbow once in a turn from 0 to 1.
fn hue(turn: f32) -> Color {
    let phases = (vec3(0.0, 0.33, 0.67) - turn) * std::f32::consts::TAU;
    Color::from_vec4((0.66 + 0.34 * phases.map(f32::cos)).extend(1.0))
}
