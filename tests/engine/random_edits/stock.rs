//! Random nodes, with every kind of drawable.

use std::sync::Arc;

use twinpipe::prelude::*;
use twinpipe::{BitmapFontData, BitmapGlyph, FrameLayout, FramePolygon, MapLabel, MapOutline};

use super::dice::Dice;
use crate::custom_drawable::Star;
use crate::custom_drawing::painted_square;
use crate::materials::tinting_material;
use crate::support::*;

/// How much of the engine a run uses. The poorer ones stay on the pipelines' fast paths.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Variety {
    /// Plain sprites, in any order.
    Sprites,
    /// Also text, shapes, tiles, particles, rectangular masks, layers and more cameras.
    Flat,
    /// Also materials, stencil masks, 3D, meshes, callbacks and a render target.
    Everything,
}

pub struct Stock {
    pub dice: Dice,
    pub variety: Variety,
    /// Sprites show these, and edits paint and resize them.
    textures: Vec<Texture2D>,
    pub materials: [Material; 3],
    fonts: [BitmapFont; 2],
    tileset: Arc<Tileset>,
    stencil: Texture2D,
}

/// A hard edge inside a texture would turn rounding noise into whole levels, so pictures are
/// smooth, and the texels of pixel art are close in colour.
fn gradient(index: usize, side: u32, sampling: Sampling) -> Image {
    let step = if sampling == Sampling::NEAREST { 1 } else { 255 / side };
    let alpha = 255 - 25 * (index % 4) as u8;
    let color = |x, y| Color::rgba(red_of(index), (x * step) as u8, 255 - (y * step) as u8, alpha);
    Image::from_fn(side, side, color).unwrap()
}

fn red_of(index: usize) -> u8 {
    (30 + index * 83 % 190) as u8
}

fn gradient_texture(index: usize, side: u32, sampling: Sampling) -> Texture2D {
    Texture2D::with(gradient(index, side, sampling), sampling, None)
}

/// A font whose digits are cut from a texture.
fn digits(page: Texture2D, distance_range: Option<f32>) -> BitmapFont {
    let glyph = |letter: char| {
        let rect = Rect::new(f32::from(letter as u8 - b'0' + 1), 2.0, 6.0, 10.0);
        (letter, BitmapGlyph { rect, advance: 7.0, ..BitmapGlyph::default() })
    };
    BitmapFont::new(BitmapFontData {
        size: 10.0,
        line_height: 12.0,
        baseline: 10.0,
        pages: vec![page],
        glyphs: ('0'..='9').map(glyph).collect(),
        distance_range,
        ..Default::default()
    })
    .unwrap()
}

/// The distance field of a disc.
fn disc_field() -> Texture2D {
    texture(24, 24, |x, y| {
        let inside = 5.0 - vec2(x as f32, y as f32).distance(vec2(8.0, 7.0));
        let level = (128.0 + inside * 20.0) as u8;
        Color::rgb(level, level, level)
    })
}

fn material_of_values() -> Material {
    let source = "fn shade(in: Fragment) -> vec4f {
        return sample_texture(in.uv) * vec4f(1.0 - in.values.xyz, 1.0) * (1.0 - in.values.w / 2.0);
    }";
    Material::new(&Shader::new(source).unwrap())
}

impl Stock {
    pub fn new(dice: Dice, variety: Variety) -> Self {
        let mut samplings = vec![Sampling::default(); 4];
        samplings.push(Sampling::NEAREST);
        if variety == Variety::Everything {
            samplings.push(Sampling { wrap: Wrap::Mirror, ..Sampling::default() });
            samplings.push(Sampling {
                wrap_v: Some(Wrap::Repeat),
                mipmaps: true,
                ..Sampling::default()
            });
        }
        let textures = (samplings.iter().enumerate())
            .map(|(index, sampling)| gradient_texture(index, 16 + 2 * index as u32, *sampling));
        let sheet = gradient_texture(8, 16, Sampling::default());
        let tileset = Tileset::from_texture(&sheet, [8, 8]).unwrap();
        let page = gradient_texture(9, 24, Sampling::default());
        Self {
            dice,
            variety,
            textures: textures.collect(),
            materials: [tinting_material(), tinting_material(), material_of_values()],
            fonts: [digits(page, None), digits(disc_field(), Some(12.0))],
            tileset: Arc::new(tileset.with_type(3, TileType::animated([0, 1, 2], 9.0))),
            stencil: texture(8, 8, |x, y| RED.with_alpha(((x + y) * 18) as u8)),
        }
    }

    /// Now and then, in a run of at least this variety.
    pub fn rarely(&mut self, variety: Variety) -> bool {
        self.variety >= variety && self.dice.one_in(10)
    }

    pub fn texture(&mut self) -> Texture2D {
        self.dice.one_of(&self.textures)
    }

    pub fn paint_texture(&mut self) {
        let index = self.dice.usize(..self.textures.len());
        let texture = &self.textures[index];
        let before = texture.to_image().unwrap();
        let [left, top] = before.size().map(|side| self.dice.u32(..side - 7));
        let red = red_of(index) + self.dice.u8(..30);
        if texture.sampling() == Sampling::NEAREST {
            let [width, height] = before.size();
            let all = Image::from_fn(width, height, |x, y| Color { r: red, ..before.pixel(x, y) });
            return texture.update(0, 0, &all.unwrap()).unwrap();
        }
        let patch =
            Image::from_fn(8, 8, |x, y| Color { r: red, ..before.pixel(left + x, top + y) });
        texture.update(left, top, &patch.unwrap()).unwrap();
    }

    pub fn resize_texture(&mut self) {
        let index = self.dice.usize(..self.textures.len());
        let texture = &self.textures[index];
        texture.replace(gradient(index, self.dice.u32(16..40), texture.sampling())).unwrap();
    }

    /// It has a pivot, and may have a polygon.
    pub fn packed_frame(&mut self) -> SpriteFrame {
        let pivot = Some(self.dice.size(0.0, 1.0));
        let layout = FrameLayout { pivot, ..FrameLayout::new([2.0, 3.0, 12.0, 10.0]) };
        let vertices = vec![vec2(0.0, 0.0), vec2(12.0, 1.0), vec2(9.0, 10.0), vec2(1.0, 7.0)];
        let texels = vertices.iter().map(|vertex| *vertex + layout.rect.min).collect();
        let polygon = FramePolygon::new(vertices, texels, vec![[0, 1, 2], [0, 2, 3]]).unwrap();
        let has_polygon = self.dice.bool();
        SpriteFrame::with(&self.texture(), layout, None)
            .with_polygon(has_polygon.then_some(polygon))
    }

    pub fn sprite(&mut self) -> Sprite {
        let mut sprite = Sprite::new(&self.texture()).flip(self.dice.bool(), self.dice.bool());
        if self.variety >= Variety::Flat && self.dice.one_in(4) {
            sprite.set_frame(&self.packed_frame());
        }
        let amount = self.dice.f32();
        let filled = |fill| SpriteMode::Filled(fill);
        let choices = match self.variety {
            Variety::Sprites => 8,
            Variety::Flat => 13,
            Variety::Everything => 17,
        };
        match self.dice.u8(..choices) {
            0 => sprite.rect([2.0, 3.0, 11.0, 9.0]),
            1 => sprite.blend(Blend::Add),
            8 => sprite.slice([4.0, 3.0, 2.0, 5.0]),
            9 => sprite.mode(SpriteMode::Tiled),
            10 => sprite.mode(filled(Fill::Horizontal { start: 0.0, amount })),
            11 => sprite.mode(filled(Fill::Vertical { start: 1.0, amount: -amount })),
            12 => sprite.mode(filled(Fill::Radial { center: vec2(0.5, 0.5), start: 20.0, amount })),
            13 => sprite.blend(Blend::Multiply),
            14.. => sprite.material(&self.dice.one_of(&self.materials)),
            _ => sprite,
        }
    }

    pub fn clip(&mut self) -> Clip {
        if self.variety >= Variety::Flat && self.dice.one_in(4) {
            return Clip::new((0..3).map(|_| self.packed_frame()), 20.0);
        }
        if self.dice.bool() {
            // Frames of one size, of which the last reach outside the texture and so leave its atlas page.
            let texture = self.texture();
            let cut = |step: u8| Rect::new(f32::from(step) * texture.size().x / 4.0, 0.0, 6.0, 5.0);
            return Clip::new((0..5).map(|step| SpriteFrame::new(&texture, cut(step))), 30.0);
        }
        let cut = |step: u8| Rect::new(step.into(), 1.0, 8.0 + f32::from(step), 12.0);
        Clip::new((0..4).map(|step| SpriteFrame::new(&self.texture(), cut(step))), 12.0)
    }

    pub fn batch_item(&mut self) -> BatchItem {
        let rotation = if self.dice.bool() { self.dice.between(0.0, 360.0) } else { 0.0 };
        BatchItem { rotation, color: self.dice.color(), ..BatchItem::at(self.dice.offset(20.0)) }
    }

    fn batch(&mut self) -> SpriteBatch {
        let items: Vec<_> = (0..self.dice.u8(..7)).map(|_| self.batch_item()).collect();
        SpriteBatch::new(&self.texture(), items)
    }

    fn label(&mut self) -> Label {
        let label = Label::new(self.dice.number()).font_size(self.dice.u8(8..20).into());
        match self.dice.bool() {
            true => label.outline(1.0, self.dice.color()).shadow([1.0, -1.0], BLUE),
            false => label,
        }
    }

    fn map_label(&mut self) -> MapLabel {
        let mut text = MapLabel::new(self.label());
        text.italic = self.dice.bool();
        text.underline = self.dice.bool();
        text.parallax = Parallax::new(self.dice.one_of(&[[1.0; 2], [0.8, 1.1]]));
        text
    }

    fn bitmap_label(&mut self) -> BitmapLabel {
        let font = self.dice.one_of(&self.fonts);
        BitmapLabel::new(&font, self.dice.number()).font_size(self.dice.between(8.0, 20.0))
    }

    /// Some are several chunks long, and longer than the view.
    pub fn tile_layer(&mut self) -> TileLayer {
        let columns = if self.dice.one_in(3) { 70 } else { self.dice.u32(1..20) };
        let mut grid = TileGrid::new([columns, 3], [8.0, 8.0]);
        if self.dice.one_in(3) {
            let oblique = TileOrientation::Oblique(vec2(3.0, -1.0));
            grid = grid.orientation(self.dice.one_of(&[TileOrientation::Isometric, oblique]));
        }
        let mut layer = TileLayer::new(grid, self.tileset.clone()).unwrap();
        layer.fill(|_, _| Some(self.dice.u32(..6)).filter(|id| *id < 4)).unwrap();
        if self.dice.one_in(3) {
            layer.style.parallax = Parallax::new([0.8, 1.1]);
        }
        layer
    }

    fn emitter(&mut self) -> Emitter {
        Emitter::new(EmitterSettings {
            seed: self.dice.u64(..),
            capacity: self.dice.u32(1..20),
            prewarm: self.dice.f32() / 2.0,
            space: self.dice.one_of(&[ParticleSpace::World, ParticleSpace::Local]),
            lifespan: Varied::new(0.4, 0.2),
            ..EmitterSettings::default()
        })
        .unwrap()
    }

    pub fn shape(&mut self) -> Shape {
        let size = self.dice.size(6.0, 30.0);
        let points = [Vec2::ZERO, self.dice.offset(25.0), self.dice.offset(25.0)];
        let shape = match self.dice.u8(..8) {
            0 => Shape::rect(size),
            1 => Shape::rounded_rect(size, 3.0),
            2 => Shape::circle(size.x / 2.0),
            3 => Shape::ellipse(size),
            4 => Shape::line(points[1], points[2]),
            5 => Shape::polyline(points),
            6 => Shape::path(ShapePath::new().move_to(size).quadratic_to(points[1], points[2])),
            _ => Shape::polygon(points),
        };
        if self.dice.bool() { shape.stroke(self.dice.color(), 2.0) } else { shape }
    }

    fn mesh_2d(&mut self) -> Mesh2D {
        let corners = [
            [0.0, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0],
            [22.0, 3.0, 1.0, 0.0, 1.0, 1.0, 1.0, 1.0],
            [9.0, self.dice.between(9.0, 25.0), 0.0, 1.0, 1.0, 0.0, 1.0, 0.5],
        ];
        let numbers = corners.as_flattened();
        let triangle = Geometry::from_numbers(VertexFormat::sprite(), numbers, [0, 1, 2]).unwrap();
        let mesh = Mesh2D::new(triangle).texture(&self.texture());
        if self.dice.one_in(3) { mesh.material(&self.dice.one_of(&self.materials)) } else { mesh }
    }

    /// Anything but a mesh.
    pub fn drawable(&mut self) -> Drawable {
        let choices = match self.variety {
            Variety::Sprites => 13,
            Variety::Flat => 22,
            Variety::Everything => 24,
        };
        match self.dice.u8(..choices) {
            0 if self.rarely(Variety::Flat) => MapOutline::default().into(),
            0 => Drawable::default(),
            13 => self.batch().into(),
            15 if self.dice.one_in(3) => self.map_label().into(),
            14 | 15 => self.label().into(),
            16 | 17 => self.bitmap_label().into(),
            19 if self.dice.one_in(3) => Star { tips: self.dice.u32(3..9) }.into(),
            18 | 19 => self.shape().into(),
            20 if self.dice.bool() => self.tile_layer().into(),
            21 => self.emitter().into(),
            22 => painted_square(self.dice.between(3.0, 9.0)).into(),
            23 => self.mesh_2d().into(),
            _ => self.sprite().into(),
        }
    }

    pub fn mesh(&mut self) -> Node {
        let mesh = if self.dice.one_in(4) { Mesh::plane() } else { Mesh::cube() };
        let mut mesh = match self.dice.u8(..4) {
            0 => mesh.texture(&self.texture()),
            1 => mesh.material(&self.dice.one_of(&self.materials)),
            _ => mesh,
        };
        let part = &mut mesh.parts[0];
        part.sorted = self.dice.bool();
        part.linear_colors = self.dice.one_in(4);
        if self.dice.one_in(4) {
            let texture = self.dice.bool().then(|| self.texture());
            part.emission = Some(twinpipe::Emission { texture, ..self.dice.color().into() });
        }
        let mut node = Node::with(mesh.transparent(self.dice.one_in(3))).color(self.dice.color());
        node.spatial = Some(self.dice.tilt());
        node.scale_3d([14.0; 3])
    }

    pub fn mask(&mut self) -> Mask {
        let mask = match self.dice.u8(..if self.variety == Variety::Everything { 4 } else { 1 }) {
            2 => Mask::ellipse(),
            3 => Mask::image(&self.stencil, 0.4),
            _ => Mask::rect(),
        };
        if self.rarely(Variety::Everything) { mask.inverted() } else { mask }
    }

    pub fn layers(&mut self) -> u32 {
        self.dice.one_of(&[1, 1, 2, 3])
    }

    pub fn node(&mut self) -> Node {
        let mut node = Node::with(self.drawable()).color(self.dice.color());
        node.y_sort = self.rarely(Variety::Flat);
        if self.rarely(Variety::Sprites) {
            node.rotation = self.dice.between(0.0, 360.0);
        }
        if self.rarely(Variety::Flat) {
            node.z_index = self.dice.order().into();
        }
        if self.rarely(Variety::Flat) {
            node.global_z = self.dice.order().into();
        }
        if self.rarely(Variety::Flat) {
            node.layers = self.layers();
        }
        if self.rarely(Variety::Flat) {
            node = node.flash(self.dice.flash()).values(self.dice.values());
        }
        if self.rarely(Variety::Flat) && self.dice.bool() {
            node = node.mask(self.mask()).size(self.dice.size(20.0, 70.0));
        }
        if self.rarely(Variety::Everything) {
            node.spatial = Some(self.dice.tilt());
        }
        node
    }
}
