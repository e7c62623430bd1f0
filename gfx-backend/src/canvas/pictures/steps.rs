//! Turns effects into steps, each of which fills a new region from one or two others.

use glam::{Mat2, Vec2, Vec4};

use super::cache::Finished;
use super::layout::Layout;
use super::nesting::OpenPicture;
use super::quads::QuadDraw;
use super::region::{Region, has_area, mapping, on_grid, widened};
use crate::canvas::view::{Stage, Turn};
use crate::shaders::{PictureOp, PictureQuad};
use crate::{Canvas, Color, ColorMatrix, Effect, Error, Material, OwnerIndex, Rect};

/// An outline is found among at most this many texels to each side. A wider one is found more coarsely.
const WIDEST_OUTLINE: f32 = 24.0;

/// How long a region lasts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Home {
    Scratch,
    Cache,
}

/// One step, and where its result lies.
pub(super) struct Step<'a> {
    pub op: PictureOp,
    pub sources: &'a [&'a Region],
    pub area: Rect,
    /// How many pixels a texel of the result covers.
    pub scale: Vec2,
    pub material: Option<&'a Material>,
    pub home: Home,
}

/// The steps of one picture, as they are being recorded.
pub(super) struct Steps<'a, 'c> {
    canvas: &'a mut Canvas<'c>,
    turn: Turn,
    owner: Option<OwnerIndex>,
    pub layout: Layout,
    /// That of the effect under way.
    pub name: &'static str,
    /// Where the last step wrote, unless there was none.
    last_home: Option<Home>,
}

impl<'a> Step<'a> {
    pub fn new(op: PictureOp, sources: &'a [&'a Region], area: Rect, home: Home) -> Self {
        Self { op, sources, area, scale: Vec2::ONE, material: None, home }
    }
}

/// Fills in the first of a quad's numbers.
pub(super) fn numbers<const N: usize>(given: [Vec4; N]) -> [Vec4; 5] {
    std::array::from_fn(|index| given.get(index).copied().unwrap_or_default())
}

fn columns(matrix: Mat2) -> Vec4 {
    Vec4::from_array(matrix.to_cols_array())
}

impl Canvas<'_> {
    /// Room for some pixels, with a texel for each `scale` of them.
    pub(super) fn region(
        &mut self,
        turn: Turn,
        home: Home,
        area: Rect,
        scale: Vec2,
    ) -> Result<Region, Error> {
        let most = Vec2::splat(self.uploads.device.max_texture_side() as f32);
        let area = on_grid(area, scale);
        let texels = (area.size() / scale).round().clamp(Vec2::ONE, most);
        let pictures = &mut self.storage.pictures;
        let room = match home {
            Home::Cache => pictures.cache.allocate(texels.as_uvec2(), &mut pictures.pool)?,
            Home::Scratch => {
                let pages = pictures.scratch.pages.entry(turn).or_default();
                pages.allocate(texels.as_uvec2(), |size| pictures.pool.lend(size))?
            }
        };
        Ok(Region { room, texels, area: Rect { min: area.min, max: area.min + texels * scale } })
    }
}

impl<'a, 'c> Steps<'a, 'c> {
    pub fn new(
        canvas: &'a mut Canvas<'c>,
        stage: Stage,
        layout: Layout,
        owner: Option<OwnerIndex>,
    ) -> Self {
        Self { turn: canvas.turn(stage, 0), canvas, owner, layout, name: "", last_home: None }
    }

    /// Records a step. `numbers` gives its quad's, from the region that it fills.
    pub fn run(
        &mut self,
        step: Step,
        numbers: impl FnOnce(&Region) -> [Vec4; 5],
    ) -> Result<Region, Error> {
        self.turn.step += 1;
        self.last_home = Some(step.home);
        let canvas = &mut *self.canvas;
        let result = canvas.region(self.turn, step.home, step.area, step.scale)?;
        canvas.add_pass(self.owner, self.name, result.texels);
        let [first, last] = [step.sources[0], step.sources[step.sources.len() - 1]];
        let quad = PictureQuad {
            area: result.bounds(),
            sources: [first, last].map(|source| source.source_for(&result)),
            numbers: numbers(&result),
            is_clamped: f32::from(u8::from(self.layout.is_clamped)),
            ..PictureQuad::default()
        };
        let key = (self.turn, result.room.page.id());
        let view = match canvas.storage.pictures.scratch.views.get(&key) {
            Some(view) => *view,
            None => canvas.add_page_view(&result.room.page, self.turn)?,
        };
        canvas.storage.pictures.scratch.views.insert(key, view);
        let textures = [&first.room.page, &last.room.page];
        let draw = QuadDraw {
            material: step.material,
            ..QuadDraw::new(step.op, &textures[..step.sources.len()])
        };
        canvas.in_view(view, |canvas| canvas.add_quad(&draw, quad))?;
        Ok(result)
    }

    /// As much of some pixels as anything will need. It is never empty.
    pub fn limited(&self, area: Rect) -> Rect {
        let Layout { limit, .. } = self.layout;
        Some(area.intersection(limit))
            .filter(|area| has_area(*area))
            .unwrap_or(Rect { max: limit.min + 1.0, ..limit })
    }

    /// Applies a picture's effects to its content.
    pub fn finish(mut self, open: &OpenPicture, home: Home) -> Result<Finished, Error> {
        let is_of_backdrop = |effect: &&Effect| matches!(effect, Effect::BackdropBlur(_));
        let coverage = open.effects.iter().find(is_of_backdrop).map(|effect| {
            self.name = effect.name();
            self.coverage(&open.content, open.backdrop_box, home)
        });
        let coverage = coverage.transpose()?;
        self.last_home = None;

        let mut effects = open.effects.iter().filter(|effect| !is_of_backdrop(effect)).peekable();
        let mut picture = open.content.clone();
        while let Some(effect) = effects.next() {
            self.name = effect.name();
            let mut color = ColorMatrix::of(effect);
            while let Some(joined) = color
                .zip(effects.peek())
                .and_then(|(color, next)| color.then(&ColorMatrix::of(next)?))
            {
                color = Some(joined);
                effects.next();
            }
            let home = if effects.peek().is_none() { home } else { Home::Scratch };
            picture = match color {
                Some(color) => self.recolor(&picture, &color, home)?,
                None => self.apply(effect, picture, open.values, home)?,
            };
        }
        let is_too_coarse = open.showing.op == PictureOp::ShowSharp && picture.scale() != Vec2::ONE;
        if is_too_coarse || self.last_home.unwrap_or(Home::Scratch) != home {
            self.name = "keep";
            picture = self.recolor(&picture, &ColorMatrix::IDENTITY, home)?;
        }
        Ok(Finished { picture, coverage })
    }

    /// For any effect but those of colour and of the backdrop.
    fn apply(
        &mut self,
        effect: &Effect,
        picture: Region,
        values: [f32; 4],
        home: Home,
    ) -> Result<Region, Error> {
        let axes = self.layout.axes;
        match *effect {
            Effect::Blur(blur) => self.blur(picture, axes * blur, home),
            Effect::DropShadow { offset, blur, color } => {
                let moved = picture.placed(1.0, (axes * offset).clamp_length_max(1e6));
                let shadow = self.blur(moved, axes * blur, Home::Scratch)?;
                self.underlay(&picture, &shadow, color, Vec2::X, home)
            }
            Effect::Glow { blur, color, strength } => {
                let halo = self.blur(picture.clone(), axes * blur, Home::Scratch)?;
                self.underlay(&picture, &halo, color, Vec2::X * strength, home)
            }
            Effect::Outline { width, color } => match self.dilate(&picture, width)? {
                Some(band) => {
                    // The edge of a coarse band is made as steep as a fine one's.
                    let slope = band.scale().min_element();
                    self.underlay(
                        &picture,
                        &band,
                        color,
                        Vec2::new(slope, (1.0 - slope) / 2.0),
                        home,
                    )
                }
                None => Ok(picture),
            },
            Effect::Bloom { blur, threshold, strength } => {
                let light =
                    self.blur_above(picture.clone(), axes * blur, Some(threshold), Home::Scratch)?;
                let area = self.limited(picture.area.union(light.area));
                self.run(Step::new(PictureOp::AddLight, &[&picture, &light], area, home), |_| {
                    numbers([Vec4::splat(strength)])
                })
            }
            Effect::Pixelate(side) => self.pixelate(picture, axes * side, home),
            Effect::Shader { ref material, reach } => {
                self.shade(&picture, material, reach, values, home)
            }
            _ => Ok(picture),
        }
    }

    fn recolor(
        &mut self,
        picture: &Region,
        color: &ColorMatrix,
        home: Home,
    ) -> Result<Region, Error> {
        self.run(
            Step::new(PictureOp::Recolor, &[picture], self.limited(picture.area), home),
            |_| color.columns(),
        )
    }

    /// Paints the alpha of `under`, times `curve.x` and plus `curve.y`, beneath a picture.
    fn underlay(
        &mut self,
        picture: &Region,
        under: &Region,
        color: Color,
        curve: Vec2,
        home: Home,
    ) -> Result<Region, Error> {
        let area = self.limited(picture.area.union(under.area));
        let given = [color.tint(1.0).to_vec4(), (curve, Vec2::ZERO).into()];
        self.run(Step::new(PictureOp::Underlay, &[picture, under], area, home), |_| numbers(given))
    }

    /// All that is within some units of a picture, unless that is too thin to show.
    fn dilate(&mut self, picture: &Region, width: f32) -> Result<Option<Region>, Error> {
        let axes = self.layout.axes;
        let radii =
            (Vec2::new(axes.row(0).length(), axes.row(1).length()) * width).min(Vec2::splat(1e4));
        if radii.min_element() < 0.01 {
            return Ok(None);
        }
        let coarseness = (radii / WIDEST_OUTLINE).map(|part| part.log2().ceil().exp2());
        let mut shrunk = picture.clone();
        while shrunk.is_finer_than(coarseness) {
            shrunk = self.shrink(PictureOp::OutlineShrink, &shrunk, coarseness, 0.0)?;
        }
        let scale = shrunk.scale();
        let given = numbers([(radii / scale, Vec2::ZERO).into()]);
        let area = widened(shrunk.area, radii).intersection(widened(self.layout.limit, radii));
        let rows = self.run(
            Step { scale, ..Step::new(PictureOp::OutlineRows, &[&shrunk], area, Home::Scratch) },
            |_| given,
        )?;
        let area = self.limited(area);
        self.run(
            Step { scale, ..Step::new(PictureOp::OutlineColumns, &[&rows], area, Home::Scratch) },
            |_| given,
        )
        .map(Some)
    }

    /// `cell` holds the sides of a cell, in pixels.
    fn pixelate(&mut self, picture: Region, cell: Mat2, home: Home) -> Result<Region, Error> {
        let size = cell.abs() * Vec2::ONE;
        let Some(inverse) = cell.try_inverse().filter(|_| size.max_element() > 1.0) else {
            return Ok(picture);
        };
        let area = self.limited(widened(picture.area, size));
        let origin = Rect::around([self.layout.origin]);
        self.run(Step::new(PictureOp::Pixelate, &[&picture], area, home), |result| {
            numbers([
                columns(cell),
                columns(inverse),
                (result.texels_of(origin).min, Vec2::ZERO).into(),
            ])
        })
    }

    fn shade(
        &mut self,
        picture: &Region,
        material: &Material,
        reach: f32,
        values: [f32; 4],
        home: Home,
    ) -> Result<Region, Error> {
        let Layout { axes, frame, offset, .. } = self.layout;
        let margin = axes.abs() * Vec2::splat(reach);
        // The content's own region has a fringe, which a material that fills its frame must not paint.
        let is_content = picture.area == self.layout.area;
        let drawn = if is_content { picture.area.intersection(frame) } else { picture.area };
        let area = self.limited(widened(drawn, margin).grown(-0.01));
        let sources = [picture];
        let step =
            Step { material: Some(material), ..Step::new(PictureOp::Shade, &sources, area, home) };
        self.run(step, |result| {
            let uv_from_pixel = mapping(result.texels_of(frame), Rect::UNIT);
            let texel_from_uv = mapping(Rect::UNIT, picture.texels_of(frame));
            let to_screen = result.area.min - result.room.corner + offset;
            numbers([uv_from_pixel, values.into(), texel_from_uv, (to_screen, Vec2::ZERO).into()])
        })
    }

    /// Where a picture's backdrop is blurred. `own_box` is in the node's coordinates.
    fn coverage(
        &mut self,
        content: &Region,
        own_box: Option<Rect>,
        home: Home,
    ) -> Result<Region, Error> {
        let Layout { axes, origin, .. } = self.layout;
        let own_box = own_box.unwrap_or_default();
        let inverse =
            (axes * Mat2::from_diagonal(own_box.size())).try_inverse().unwrap_or(Mat2::ZERO);
        let corner = Rect::around([origin + axes * own_box.min]);
        self.run(Step::new(PictureOp::Coverage, &[content], content.area, home), |result| {
            numbers([
                columns(inverse),
                (-(inverse * result.texels_of(corner).min), Vec2::ZERO).into(),
            ])
        })
    }
}
