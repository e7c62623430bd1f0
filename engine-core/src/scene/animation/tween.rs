use glam::{DQuat, DVec4, Quat, Vec2, Vec3, Vec4};
use twinpipe_gfx::Color;

use crate::{NodeMut, NodeRef, Spatial};

/// A gradual change of one of a node's commonest properties.
///
/// A `To` goes from the value that it finds when it begins, and overrides other changes. A `By`
/// adds to whatever else changes that property meanwhile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tween {
    /// To a position, or to an [offset](crate::Pin::offset) from a pin or from a place in a layout.
    MoveTo(Vec2),
    /// Adds to the position, or to that offset.
    MoveBy(Vec2),
    /// To a rotation in degrees, through every angle between the two numbers.
    RotateTo(f32),
    /// To a rotation in degrees, the shorter way round.
    TurnTo(f32),
    /// Adds degrees to the rotation.
    RotateBy(f32),
    /// To a rotation in space, given as a [`Rotation3d`](crate::Property::Rotation3d) is, the
    /// shorter way round.
    Turn3dTo(Vec3),
    /// Turns it in space: about this axis of its parent's, by as many degrees as the axis is long.
    Rotate3dBy(Vec3),
    /// To a scale.
    ScaleTo(Vec2),
    /// Multiplies the scale.
    ScaleBy(Vec2),
    /// To an opacity.
    FadeTo(f32),
    /// Adds to the opacity.
    FadeBy(f32),
    /// To a colour.
    TintTo(Color),
    /// Adds to the colour's red, green and blue, which go from 0 to 255.
    TintBy([i16; 3]),
    /// To a flash. An alpha of 0 fades the flash out.
    FlashTo(Color),
}

/// The properties that crowds of nodes tween, which no node lacks and so need no checks.
#[derive(Clone, Copy)]
enum Tweened {
    Position,
    Rotation,
    Rotation3d,
    Scale,
    Opacity,
    Color,
    Flash,
}

/// What a running tween remembers.
#[derive(Clone, Copy, Default)]
pub(super) struct TweenState {
    /// The property's value without this tween. Finer than the property, so that rounding does
    /// not add up from frame to frame.
    base: DVec4,
    /// The value that this tween last left. Any other is the work of something else.
    left: Vec4,
}

fn pad(x: f32, y: f32) -> Vec4 {
    Vec4::new(x, y, 0.0, 0.0)
}

fn unit(rotation: DVec4) -> DQuat {
    DQuat::from_vec4(rotation.normalize_or(DVec4::W))
}

fn channels(color: Color) -> Vec4 {
    Vec4::from_array(color.to_array().map(f32::from))
}

impl Tweened {
    #[inline(always)]
    fn read(self, node: NodeRef) -> Vec4 {
        match self {
            Self::Position => {
                let Vec2 { x, y } = node.offset();
                pad(x, y)
            }
            Self::Rotation => pad(node.rotation(), 0.0),
            Self::Rotation3d => node.spatial().unwrap_or_default().rotation.into(),
            Self::Scale => pad(node.scale().x, node.scale().y),
            Self::Opacity => pad(node.opacity(), 0.0),
            Self::Color => channels(node.color()),
            Self::Flash => channels(node.flash()),
        }
    }

    #[inline(always)]
    fn write(self, node: &mut NodeMut, value: Vec4) {
        match self {
            Self::Position => node.set_offset(Vec2::new(value.x, value.y)),
            Self::Rotation => node.set_rotation(value.x),
            Self::Rotation3d => node.set_rotation_3d(Quat::from_vec4(value)),
            Self::Scale => node.set_scale([value.x, value.y]),
            Self::Opacity => node.set_opacity(value.x),
            Self::Color => node.set_color(Color::from_vec4(value / 255.0)),
            Self::Flash => node.set_flash(Color::from_vec4(value / 255.0)),
        };
    }
}

impl Tween {
    /// What it changes, and the value that it goes to or by.
    #[inline(always)]
    fn property_and_amount(self) -> (Tweened, Vec4) {
        match self {
            Self::MoveTo(v) | Self::MoveBy(v) => (Tweened::Position, pad(v.x, v.y)),
            Self::RotateTo(x) | Self::TurnTo(x) | Self::RotateBy(x) => {
                (Tweened::Rotation, pad(x, 0.0))
            }
            Self::Turn3dTo(degrees) => (Tweened::Rotation3d, Spatial::rotation_of(degrees).into()),
            Self::Rotate3dBy(degrees) => (Tweened::Rotation3d, degrees.extend(0.0)),
            Self::ScaleTo(v) | Self::ScaleBy(v) => (Tweened::Scale, pad(v.x, v.y)),
            Self::FadeTo(x) | Self::FadeBy(x) => (Tweened::Opacity, pad(x, 0.0)),
            Self::TintTo(color) => (Tweened::Color, channels(color)),
            Self::TintBy([r, g, b]) => (Tweened::Color, [r, g, b, 0].map(f32::from).into()),
            Self::FlashTo(flash) => (Tweened::Flash, channels(flash)),
        }
    }

    pub(super) fn is_finite(self) -> bool {
        let (_, amount) = self.property_and_amount();
        amount.is_finite()
    }

    pub(super) fn moves(self) -> bool {
        let (property, _) = self.property_and_amount();
        matches!(property, Tweened::Position | Tweened::Rotation | Tweened::Scale)
    }

    pub(super) fn begin(self, node: NodeRef) -> TweenState {
        let (property, _) = self.property_and_amount();
        let left = property.read(node);
        let mut base = left.as_dvec4();
        if let Self::TurnTo(goal) = self {
            base.x += ((f64::from(goal) - base.x) / 360.0).round() * 360.0;
        }
        // A flash that does not show has no colour worth starting from.
        if let Self::FlashTo(goal) = self
            && base.w == 0.0
        {
            base = channels(goal.with_alpha(0)).as_dvec4();
        }
        TweenState { base, left }
    }

    /// Sets the property as it is once a share of the change has been made.
    #[inline]
    pub(super) fn apply(self, share: f32, state: &mut TweenState, node: &mut NodeMut) {
        // The commonest get code of their own, with no choices left in it.
        match self {
            Self::MoveTo(goal) => Self::MoveTo(goal).change(share, state, node),
            Self::MoveBy(offset) => Self::MoveBy(offset).change(share, state, node),
            _ => self.change(share, state, node),
        }
    }

    #[inline(always)]
    fn change(self, share: f32, state: &mut TweenState, node: &mut NodeMut) {
        let (property, amount) = self.property_and_amount();
        let share = f64::from(share);
        let found = property.read(node.read()).as_dvec4();
        let left = state.left.as_dvec4();
        let amount = amount.as_dvec4();
        let value = match self {
            Self::MoveBy(_) | Self::RotateBy(_) | Self::FadeBy(_) | Self::TintBy(_) => {
                state.base += found - left;
                state.base + amount * share
            }
            Self::ScaleBy(_) => {
                // A scale that was left at 0 gives no ratio. This tween's own flip has an unharmed
                // base; after another's, the base is whatever leaves the scale as it was found.
                let factor = DVec4::ONE.lerp(amount, share);
                let is_own = (found * factor).cmpeq(DVec4::ZERO);
                let from_zero = DVec4::select(is_own, state.base, found / factor);
                let scaled = state.base * (found / left);
                state.base = DVec4::select(left.cmpeq(DVec4::ZERO), from_zero, scaled);
                state.base * factor
            }
            Self::Rotate3dBy(_) => {
                if found != left {
                    state.base = (unit(state.base) * unit(left).inverse() * unit(found)).into();
                }
                let turn = amount.truncate().map(f64::to_radians) * share;
                (DQuat::from_scaled_axis(turn) * unit(state.base)).into()
            }
            _ if share == 1.0 => amount,
            Self::Turn3dTo(_) => unit(state.base).slerp(unit(amount), share).into(),
            Self::FlashTo(goal) if goal.a == 0 => state.base.with_w(state.base.w * (1.0 - share)),
            _ => state.base.lerp(amount, share),
        };
        property.write(node, value.as_vec4());
        state.left = property.read(node.read());
    }
}
