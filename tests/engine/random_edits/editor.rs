//! A random scene with every kind of drawable, and random edits to it.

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
    /// Even seeds have only what tuned can patch, so that long runs of patches are tried too.
    is_exotic: bool,
}

/// The minimap's camera sees the first two layers.
const HUD: u32 = 4;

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
        let mut editor =
            Self { scene, random, textures, materials, minimap, is_exotic: seed % 2 == 1 };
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

    fn drawable(&mut self) -> Drawable {
        match self.random.u8(..if self.is_exotic { 24 } else { 12 }) {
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
            let (family, kind) = (self.random.u8(..9), self.random.u8(..9));
            match family {
                0 => self.restructure(kind),
                1..5 => self.retouch(kind),
                _ => self.change_scene(kind),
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
