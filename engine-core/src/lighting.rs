//! 2D lights, and the light that falls everywhere.

use twinpipe_gfx::{Color, Rect};

use crate::{Assembler, DrawKind, Error, HasSettings, Needs, UserDrawable};

/// How many lights with shadows may be in view at once.
pub const MAX_SHADOWED_LIGHTS: usize = 1024;

/// What a scene's [`Light2D`]s add to, and what they fall on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    /// Multiplies what no light reaches. White leaves it as it is.
    pub ambient: Color,
    /// 2D content is lit if its [`layers`](crate::Node::layers) share a bit with this. The default is
    /// 1, so a HUD on any other layer stays as it is.
    pub layers: u32,
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: Color::WHITE, layers: 1 }
    }
}

/// A light at its node's origin. It follows the node's transform, tint and opacity, and shines in the
/// cameras that draw the node's layers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light2D {
    /// How far it reaches.
    pub radius: f32,
    /// Its colour.
    pub color: Color,
    /// Multiplies that. All lights together add at most 2.
    pub intensity: f32,
    /// At a part `t` of its radius it has `(1 - t)^falloff` of its strength.
    pub falloff: f32,
    /// The angle that it shines in, in degrees, round its node's x axis. 360 is all round.
    pub cone: f32,
    /// How many degrees at each edge of the cone it fades over.
    pub cone_fade: f32,
    /// How far it is above the scene, which only normal maps show.
    pub height: f32,
    /// The radius of its source, if nodes cast shadows in it. A larger one gives softer shadows.
    pub shadows: Option<f32>,
}

impl Light2D {
    /// A white light that shines all round, from a quarter of its radius above the scene.
    pub fn point(radius: f32) -> Self {
        Self {
            radius,
            color: Color::WHITE,
            intensity: 1.0,
            falloff: 1.5,
            cone: 360.0,
            cone_fade: 10.0,
            height: radius / 4.0,
            shadows: None,
        }
    }

    /// The same, in a cone of some degrees round its node's x axis.
    pub fn cone(radius: f32, degrees: f32) -> Self {
        Self { cone: degrees, ..Self::point(radius) }
    }

    crate::builders! {
        color: Color => color,
        intensity: f32 => intensity,
        falloff: f32 => falloff,
        cone_fade: f32 => cone_fade,
        height: f32 => height,
        shadows: f32 => Some(shadows),
    }
}

impl UserDrawable for Light2D {
    const NAME: &'static str = "a 2D light";
}

impl HasSettings for Light2D {
    type Settings = Self;

    fn settings(&self) -> &Self {
        self
    }

    fn edit_settings(&mut self, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let mut changed = *self;
        change(&mut changed);
        changed.check(Rect::UNIT).map(|()| *self = changed)
    }
}

impl Assembler for Light2D {
    fn kind(&self) -> DrawKind {
        DrawKind::Nothing
    }

    fn extent(&self, _: Rect) -> Rect {
        Rect::default().grown(self.radius)
    }

    fn hit_box(&self, _: Rect) -> Rect {
        Rect::NOTHING
    }

    fn reach(&self, _: Rect) -> Rect {
        Rect::NOTHING
    }

    fn each_outline(&self, _: Rect, _: Rect, _: &mut dyn FnMut(crate::Outline)) {}

    fn needs(&self) -> Needs {
        Needs::LIGHT | Needs::CHECK
    }

    fn check(&self, _: Rect) -> Result<(), Error> {
        let numbers = [
            ("radius", self.radius),
            ("intensity", self.intensity),
            ("falloff", self.falloff),
            ("cone", self.cone),
            ("cone_fade", self.cone_fade),
            ("height", self.height),
            ("shadows", self.shadows.unwrap_or(0.0)),
        ];
        match numbers.into_iter().find(|(_, number)| !(0.0..f32::INFINITY).contains(number)) {
            None => Ok(()),
            Some((name, number)) => Err(Error::Invalid {
                what: "light",
                why: format!("`{name}` is {number}, and must be finite and not negative"),
            }),
        }
    }
}
