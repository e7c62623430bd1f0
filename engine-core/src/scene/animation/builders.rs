//! The short ways to write a tween.

use std::sync::Arc;

use glam::{Vec2, Vec3};
use twinpipe_gfx::Color;

use super::{
    Action, Callback, CallbackError, CameraProperty, Curve, Ease, Lerp, MotionPath, Property,
    PropertyValue, Timeline, Tween,
};
use crate::{NodeId, Scene};

macro_rules! tweens {
    ($($name:ident($value:ident: $given:ty) => $variant:ident($stored:expr),)*) => {$(
        #[doc = concat!("A linear [`Tween::", stringify!($variant), "`].")]
        pub fn $name(seconds: f32, $value: $given) -> Self {
            Self::Tween { tween: Tween::$variant($stored), seconds, ease: Ease::Linear }
        }
    )*};
}

fn collect(points: impl IntoIterator<Item: Into<Vec2>>) -> Vec<Vec2> {
    points.into_iter().map(Into::into).collect()
}

impl Action {
    tweens! {
        move_to(position: impl Into<Vec2>) => MoveTo(position.into()),
        move_by(offset: impl Into<Vec2>) => MoveBy(offset.into()),
        rotate_to(degrees: f32) => RotateTo(degrees),
        turn_to(degrees: f32) => TurnTo(degrees),
        rotate_by(degrees: f32) => RotateBy(degrees),
        turn_3d_to(degrees: impl Into<Vec3>) => Turn3dTo(degrees.into()),
        rotate_3d_by(degrees: impl Into<Vec3>) => Rotate3dBy(degrees.into()),
        scale_to(scale: impl Into<Vec2>) => ScaleTo(scale.into()),
        scale_by(factor: impl Into<Vec2>) => ScaleBy(factor.into()),
        fade_to(opacity: f32) => FadeTo(opacity),
        fade_by(opacity: f32) => FadeBy(opacity),
        tint_to(color: Color) => TintTo(color),
        tint_by(channels: [i16; 3]) => TintBy(channels),
        flash_to(flash: Color) => FlashTo(flash),
    }

    /// A linear tween of any property.
    pub fn tween_to(seconds: f32, property: Property, value: impl Into<PropertyValue>) -> Self {
        Self::TweenTo { property, value: value.into(), seconds, ease: Ease::Linear }
    }

    /// A tween of the size of the node's box.
    pub fn size_to(seconds: f32, size: impl Into<Vec2>) -> Self {
        Self::tween_to(seconds, Property::Size, size.into())
    }

    /// A tween of how much of the node's sprite shows.
    pub fn fill_to(seconds: f32, amount: f32) -> Self {
        Self::tween_to(seconds, Property::Fill, amount)
    }

    /// A tween of a [`Property::Uniform`].
    pub fn uniform_to(seconds: f32, name: &str, value: impl Into<PropertyValue>) -> Self {
        Self::tween_to(seconds, Property::Uniform(name.into()), value)
    }

    /// A tween of a [`Property::Effect`].
    pub fn effect_to(
        seconds: f32,
        index: usize,
        name: &str,
        value: impl Into<PropertyValue>,
    ) -> Self {
        Self::tween_to(seconds, Property::Effect(index, name.into()), value)
    }

    /// A tween of the position of the first camera that draws to the screen.
    pub fn pan_to(seconds: f32, position: impl Into<Vec2>) -> Self {
        Self::tween_to(seconds, Property::Camera(None, CameraProperty::Position), position.into())
    }

    /// A tween of that camera's zoom.
    pub fn zoom_to(seconds: f32, zoom: f32) -> Self {
        Self::tween_to(seconds, Property::Camera(None, CameraProperty::Zoom), zoom)
    }

    /// A tween of anything: `set` is given the scene, the node and each value in turn.
    pub fn tween<T: Lerp>(
        seconds: f32,
        from: T,
        to: T,
        set: impl Fn(&mut Scene, NodeId, T) + Send + Sync + 'static,
    ) -> Self {
        Self::try_tween(seconds, from, to, move |scene, node, value| {
            set(scene, node, value);
            Ok(())
        })
    }

    /// As [`tween`](Self::tween). An error is treated as one of [`try_call`](Self::try_call) is.
    pub fn try_tween<T: Lerp>(
        seconds: f32,
        from: T,
        to: T,
        set: impl Fn(&mut Scene, NodeId, T) -> Result<(), CallbackError> + Send + Sync + 'static,
    ) -> Self {
        let setter =
            Callback::new(move |scene, node, share| set(scene, node, from.lerp_to(&to, share)));
        Self::TweenWith { setter, seconds, ease: Ease::Linear }
    }

    fn along(seconds: f32, curve: Curve, is_relative: bool) -> Self {
        let path = Arc::new(MotionPath { curve, is_relative, facing: None });
        Self::MoveAlong { path, seconds, ease: Ease::Linear }
    }

    /// A move along a [`Curve::Bezier`].
    pub fn bezier_to(seconds: f32, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::along(seconds, Curve::Bezier(collect(points)), false)
    }

    /// The same, with points that are measured from the start.
    pub fn bezier_by(seconds: f32, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::along(seconds, Curve::Bezier(collect(points)), true)
    }

    /// A move along a [`Curve::Spline`].
    pub fn spline_to(seconds: f32, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::along(seconds, Curve::Spline(collect(points)), false)
    }

    /// The same, with points that are measured from the start.
    pub fn spline_by(seconds: f32, points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::along(seconds, Curve::Spline(collect(points)), true)
    }

    /// A move along a [`Curve::Jump`].
    pub fn jump_to(seconds: f32, end: impl Into<Vec2>, height: f32, jumps: u32) -> Self {
        Self::along(seconds, Curve::Jump { end: end.into(), height, jumps }, false)
    }

    /// The same, with an end that is measured from the start.
    pub fn jump_by(seconds: f32, end: impl Into<Vec2>, height: f32, jumps: u32) -> Self {
        Self::along(seconds, Curve::Jump { end: end.into(), height, jumps }, true)
    }

    /// Plays a timeline once. Many nodes can share one in an `Arc`.
    pub fn timeline(timeline: impl Into<Arc<Timeline>>) -> Self {
        Self::Timeline(timeline.into())
    }
}
