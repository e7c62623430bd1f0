//! A random scene with every kind of drawable, and random edits to it.

use std::sync::Arc;

use fastrand::Rng;
use twinpipe::prelude::*;

use crate::custom_drawing::painted_square;
use crate::materials::tinting_material;
use crate::support::*;

pub struct Editor {
    pub scene: Scene,
    pub random: Rng,
    textures: Vec<Texture2D>,
    materials: [Material; 2],
    minimap: Texture2D,
    digits: BitmapFont,
    tileset: Arc<Tileset>,
    /// Even seeds have only what tuned can patch, so that long runs of patches are tried too.
    is_exotic: bool,
}

/// The minimap's camera sees the first two layers.
const HUD: u32 = 4;

/// A font whose digits are cut from a texture.
fn digits(page: &Texture2D) -> BitmapFont {
    let glyph = |(letter, index): (char, u8)| {
        let rect = Rect::new(index.into(), 2.0, 6.0, 10.0);
        (letter, BitmapGlyph { rect, advance: 7.0, ..BitmapGlyph::default() })
    };
    let (pages, glyphs) = (vec![page.clone()], ('0'..='9').zip(1..).map(glyph).collect());
    let (size, line_height, baseline) = (10.0, 12.0, 10.0);
    BitmapFont::new(BitmapFontData {
        size,
        line_height,
        baseline,
        pages,
        glyphs,
        ..Default::default()
    })
    .unwrap()
}

impl Editor {
    pub fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        // Smooth pictures: a hard edge inside a texture would turn rounding noise into whole levels.
        let mut smooth = |side: u32, sampling| {
            let (red, alpha) = (random.u8(..), random.u8(150..));
            let color =
                |x, y| Color::rgba(red, (x * 255 / side) as u8, (y * 255 / side) as u8, alpha);
            Texture2D::with(Image::from_fn(side, side, color).unwrap(), sampling, None)
        };
        let mut textures: Vec<_> =
            (0..5).map(|index| smooth(16 + 4 * index, Sampling::default())).collect();
        textures.push(smooth(20, Sampling { wrap: Wrap::Mirror, ..Sampling::default() }));
        let (materials, minimap) =
            ([tinting_material(), tinting_material()], Texture2D::render_target(48, 48).unwrap());
        let scene = Scene::new([160.0, 120.0]);
        let (digits, is_exotic) = (digits(&textures[2]), seed % 2 == 1);
        let tileset = Tileset::from_texture(&textures[0], [8, 8]).unwrap();
        let tileset = Arc::new(tileset.with_type(3, TileType::animated([0, 1, 2], 9.0)));
        let mut editor =
            Self { scene, random, textures, materials, minimap, digits, tileset, is_exotic };
        if editor.is_exotic {
            let target = Some(editor.minimap.clone());
            editor.scene.cameras.push(Camera { target, zoom: 0.3, mask: 3, ..Camera::default() });
            editor.scene.spawn(Node::sprite(&editor.minimap).position([130.0, 90.0]).layers(HUD));
        }
        (0..if seed % 4 < 2 { 40 } else { 150 }).for_each(|_| editor.add());
        editor
    }

    fn between(&mut self, low: f32, high: f32) -> f32 {
        low + self.random.f32() * (high - low)
    }

    fn offset(&mut self, reach: f32) -> Vec2 {
        vec2(self.between(-reach, reach), self.between(-reach, reach))
    }

    fn color(&mut self) -> Color {
        Color::rgba(
            self.random.u8(99..),
            self.random.u8(99..),
            self.random.u8(99..),
            self.random.u8(200..) | 0xf0,
        )
    }

    fn rarely(&mut self) -> bool {
        self.is_exotic && self.random.u8(..8) == 0
    }

    /// Any node but the minimap's sprite, or the root.
    fn any_node(&mut self) -> NodeId {
        let nodes: Vec<_> =
            self.scene.nodes().filter(|node| node.layers() != HUD).map(NodeRef::id).collect();
        self.random.choice(nodes).unwrap_or(self.scene.root())
    }

    /// Often one of the first few nodes, so that some families keep growing.
    fn any_parent(&mut self) -> NodeId {
        match self.random.u8(..4) {
            0 => self.any_node(),
            1 => self
                .scene
                .nodes()
                .nth(self.random.usize(1..4))
                .filter(|node| node.layers() != HUD)
                .map_or(self.scene.root(), NodeRef::id),
            _ => self.scene.root(),
        }
    }

    fn sprite(&mut self) -> Sprite {
        let texture = self.random.usize(..self.textures.len() - usize::from(!self.is_exotic));
        let sprite =
            Sprite::new(&self.textures[texture]).flip(self.random.bool(), self.random.bool());
        match self.random.u8(..if self.is_exotic { 14 } else { 9 }) {
            0 => sprite.rect([2.0, 3.0, 11.0, 9.0]),
            1 => sprite.blend(Blend::Add),
            2 => sprite.slice([4.0, 3.0, 2.0, 5.0]),
            9 => sprite.blend(Blend::Multiply),
            10 => sprite.material(&self.materials[self.random.usize(..2)]),
            11 => sprite.mode(SpriteMode::Tiled),
            12 => sprite.mode(SpriteMode::Filled(Fill::Radial {
                center: vec2(0.5, 0.5),
                start: 20.0,
                amount: self.random.f32(),
            })),
            _ => sprite,
        }
    }

    /// Up to four digits, or none.
    fn number(&mut self) -> String {
        (0..self.random.u8(..5)).map(|_| self.random.digit(10)).collect()
    }

    fn tile_layer(&mut self) -> TileLayer {
        let grid = TileGrid::new([self.random.u32(1..20), 3], [8.0, 8.0]);
        let slant = if self.random.bool() { TileOrientation::Isometric } else { grid.orientation };
        let mut layer = TileLayer::new(grid.orientation(slant), self.tileset.clone()).unwrap();
        layer.fill(|_, _| Some(self.random.u32(..6)).filter(|id| *id < 4)).unwrap();
        if self.rarely() {
            layer.style.parallax = Parallax::new([0.8, 1.1]);
        }
        layer
    }

    /// A label, a bitmap label, a tile layer, an emitter or a shape.
    fn content(&mut self) -> Drawable {
        let (size, color) = (self.between(8.0, 20.0), self.color());
        match self.random.u8(..7) {
            0 => Label::new(self.number()).font_size(size).into(),
            1 => Label::new(self.number()).outline(1.0, color).shadow([1.0, -1.0], BLUE).into(),
            2 => BitmapLabel::new(&self.digits.clone(), self.number()).font_size(size).into(),
            3 => self.tile_layer().into(),
            4 => {
                let settings = EmitterSettings {
                    seed: self.random.u64(..),
                    capacity: self.random.u32(1..30),
                    prewarm: self.random.f32() / 2.0,
                    space: if self.random.bool() {
                        ParticleSpace::World
                    } else {
                        ParticleSpace::Local
                    },
                    lifespan: Varied::new(0.4, 0.2),
                    ..EmitterSettings::default()
                };
                Emitter::new(settings).unwrap().into()
            }
            5 => Shape::rounded_rect([size * 2.0, size], 3.0).stroke(color, 2.0).into(),
            _ => Shape::polygon([Vec2::ZERO, self.offset(25.0), self.offset(25.0)]).into(),
        }
    }

    fn drawable(&mut self) -> Drawable {
        match self.random.u8(..if self.is_exotic { 24 } else { 12 }) {
            2..5 => self.content(),
            0 => Drawable::default(),
            1 => {
                let items: Vec<_> =
                    (0..self.random.u8(..9)).map(|_| BatchItem::at(self.offset(20.0))).collect();
                SpriteBatch::new(&self.textures[0], items).into()
            }
            12 => painted_square(self.between(3.0, 9.0)).into(),
            13 => {
                let corners = [
                    0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 22.0, 3.0, 1.0, 0.0, 1.0, 1.0, 1.0,
                    1.0, 9.0, 19.0, 0.0, 1.0, 1.0, 0.0, 1.0, 0.5,
                ];
                Mesh2D::new(
                    Geometry::from_numbers(VertexFormat::sprite(), &corners, [0, 1, 2]).unwrap(),
                )
                .texture(&self.textures[1])
                .into()
            }
            _ => self.sprite().into(),
        }
    }

    fn mask(&mut self) -> Mask {
        let mask = match self.random.u8(..if self.is_exotic { 4 } else { 2 }) {
            2 => Mask::ellipse(),
            3 => Mask::image(&texture(8, 8, |x, y| RED.with_alpha(((x + y) * 18) as u8)), 0.4),
            _ => Mask::rect(),
        };
        if self.rarely() { mask.inverted() } else { mask }
    }

    fn add(&mut self) {
        let parent = self.any_parent();
        let place = if parent == self.scene.root() {
            self.offset(55.0) + vec2(80.0, 60.0)
        } else {
            self.offset(20.0)
        };
        let mut node = Node::with(self.drawable()).position(place).color(self.color());
        node.y_sort = self.rarely();
        node.layers = if self.rarely() { 2 } else { 1 };
        node.global_z = if self.rarely() { self.random.i8(-2..3).into() } else { 0.0 };
        if self.random.u8(..20) == 0 {
            node =
                node.mask(self.mask()).size([self.between(20.0, 70.0), self.between(20.0, 70.0)]);
        } else if self.rarely() {
            let turn = Quat::from_rotation_y(self.between(-1.0, 1.0))
                * Quat::from_rotation_x(self.between(-1.0, 1.0));
            node = node.rotation_3d(turn).position_3d(place.extend(self.between(-30.0, 30.0)));
        }
        let id = self.scene.add(parent, node).unwrap();
        if self.rarely() {
            let (mesh, depth) =
                (Mesh::cube().transparent(self.random.bool()), self.between(-30.0, 30.0));
            let cube = Node::with(mesh)
                .scale_3d([14.0; 3])
                .position_3d([3.0, 2.0, depth])
                .rotation_3d(Quat::from_rotation_x(0.5));
            // A mesh's scale would blow up any children, so it is kept out of later edits.
            self.scene.add(id, cube.layers(HUD)).unwrap();
        } else if self.random.u8(..6) == 0 {
            let child = Node::with(self.sprite()).position(self.offset(12.0));
            self.scene.add(id, child).unwrap();
        }
    }

    /// Makes a few edits, and says which kinds.
    pub fn edit(&mut self) -> Vec<(u8, u8)> {
        let edit = |_| {
            let (family, kind) = (self.random.u8(..11), self.random.u8(..9));
            match family {
                0 => self.restructure(kind),
                1..5 => self.retouch(kind),
                5..9 => self.change_scene(kind),
                _ => self.change_content(kind),
            }
            (family, kind)
        };
        (0..2).map(edit).collect()
    }

    fn retouch(&mut self, kind: u8) {
        let (id, offset, amount) = (self.any_node(), self.offset(9.0), self.random.f32());
        let (sprite, color) = (self.sprite(), self.color());
        let mut node = self.scene.node_mut(id).unwrap();
        match kind {
            0 => node.translate(offset),
            1 => node.set_rotation(if amount < 0.5 { 90.0 } else { amount * 700.0 }),
            2 => node.set_scale(Vec2::ONE + offset / 20.0),
            3 => node.set_skew(offset),
            4 => node.set_opacity(amount * 1.6 - 0.3),
            5 => node.set_visible(!node.read().visible()),
            6 => node.set_color(color),
            7 => node.set_size(offset * 2.0 + 25.0).set_anchor([amount, 0.5]),
            _ => node.set_drawable(sprite),
        };
    }

    /// Lets time pass, or edits a drawable in place.
    fn change_content(&mut self, kind: u8) {
        let is_content = |node: &NodeRef| {
            use Drawable::*;
            matches!(
                node.drawable(),
                Label(_) | BitmapLabel(_) | TileLayer(_) | Emitter(_) | Shape(_)
            )
        };
        let all: Vec<_> = self.scene.nodes().filter(is_content).map(NodeRef::id).collect();
        let Some(id) = self.random.choice(all).filter(|_| kind < 6) else {
            return self.scene.advance(self.random.f32() / 4.0);
        };
        let (text, color, amount) = (self.number(), self.color(), self.random.f32());
        let cell = [self.random.i32(-2..20), self.random.i32(-1..4)];
        let restyled = |style| match kind {
            3 => TextStyle { color, ..style },
            _ => TextStyle { font_size: 8.0 + amount * 12.0, wrap: Some(20.0), ..style },
        };
        let scene = &mut self.scene;
        if let Ok(label) = scene.node_mut(id).unwrap().get_mut::<Label>() {
            match kind {
                0..3 => label.set_text(text),
                3..5 => label.set_style(restyled(label.style())),
                _ => label.set_outline((amount < 0.7).then_some(TextOutline { width: 1.5, color })),
            }
        } else if let Ok(label) = scene.node_mut(id).unwrap().get_mut::<BitmapLabel>() {
            if kind < 3 { label.set_text(text) } else { label.set_style(restyled(label.style())) }
        } else if let Ok(layer) = scene.node_mut(id).unwrap().get_mut::<TileLayer>() {
            match kind {
                0..4 => layer.set_tile(cell, u32::from(kind)).unwrap(),
                4 => _ = layer.remove_tile(cell),
                _ => layer.style.offset.x = amount * 9.0,
            }
        } else if let Ok(emitter) = scene.node_mut(id).unwrap().get_mut::<Emitter>() {
            match kind {
                0 => emitter.stop(),
                1 => emitter.restart(),
                2 => emitter.burst(12),
                3 => emitter.edit(|settings| settings.blend = Blend::Add).unwrap(),
                _ => emitter.edit(|settings| settings.capacity = (amount * 60.0) as u32).unwrap(),
            }
        } else {
            let shape = scene.node_mut(id).unwrap().get_mut::<Shape>().unwrap();
            match kind {
                0..2 => shape.fill = (amount < 0.8).then_some(color),
                2..4 => shape.stroke = Some(Stroke { width: amount * 5.0, ..Stroke::default() }),
                _ => shape.figure = Figure::Ellipse { size: vec2(5.0 + amount * 30.0, 14.0) },
            }
        }
    }

    fn change_scene(&mut self, kind: u8) {
        let (id, offset, amount) = (self.any_node(), self.offset(9.0), self.random.f32());
        let (root, all) =
            (self.scene.root(), self.scene.nodes().map(NodeRef::id).collect::<Vec<_>>());
        let mut each = |ids: &[NodeId], step, edit: &dyn Fn(&mut NodeMut)| {
            ids.iter().step_by(step).for_each(|id| edit(&mut self.scene.node_mut(*id).unwrap()));
        };
        match kind {
            0 => each(&all, 1, &|node| _ = node.translate(offset / 4.0)),
            1 => each(&all, 2, &|node| _ = node.set_visible(true).set_opacity(1.0 - amount / 4.0)),
            2 => {
                each(&[root], 1, &|node| _ = node.translate(offset).set_opacity(1.0 - amount / 3.0))
            }
            3 => {
                _ = self.materials[0].set("tint", &[(amount * 2.0).floor(), 1.0, 1.0, 1.0]).unwrap()
            }
            4 => {
                let camera = self.scene.camera_mut();
                (camera.position, camera.zoom) =
                    (Some(offset * 3.0 + vec2(80.0, 60.0)), 0.7 + amount * 0.6);
            }
            5 if id != root => self.scene.remove(id).unwrap(),
            _ => self.add(),
        }
    }

    fn restructure(&mut self, kind: u8) {
        let (id, other, drawable, mask) =
            (self.any_node(), self.any_parent(), self.drawable(), self.mask());
        let small = self.random.i8(-2..3);
        let tilted = Spatial { rotation: Quat::from_rotation_x(0.6), ..Spatial::default() };
        let mut node = self.scene.node_mut(id).unwrap();
        match kind {
            0 => _ = node.set_z_index(small.into()),
            1 => _ = node.set_global_z(small.into()),
            2 => _ = node.set_drawable(drawable),
            3 => _ = node.set_mask((small > 0).then_some(mask)),
            4 => _ = node.set_y_sort(small >= 0),
            5 => _ = node.set_layers(1 + u32::from(small > 0)),
            6 => _ = node.set_spatial((small > 0).then_some(tilted)),
            7 => _ = self.scene.duplicate(other, id).unwrap(),
            _ => assert!(matches!(
                self.scene.reparent(id, other),
                Ok(()) | Err(SceneError::Cycle { .. })
            )),
        }
    }
}
