use glam::Vec2;
use twinpipe_core::{Curve, MotionPath};

use super::*;

object! {
    /// A way from where a node is when it sets out. One key says what kind.
    #[derive(Default)]
    MotionPathKeys as "MotionPath" {
        optional {
            /// Cubic Bézier segments: for each, two control points and then its end.
            bezier: Vec<Numbers<2>>,
            /// A smooth line through each point.
            spline: Vec<Numbers<2>>,
            /// Where some arcs end.
            jump: Numbers<2>,
            /// How far each arc rises.
            height: f32,
            /// How many arcs there are.
            jumps: Whole<u32>,
            /// Whether its points are measured from the start.
            relative: bool,
            /// Turns the node to the way that it goes: its rotation while it goes right.
            facing: f32,
        }
    }
}

impl Keys for MotionPathKeys {
    type Value = MotionPath;

    fn load(&self, _: &mut Loader) -> Outcome<MotionPath> {
        exactly_one(presence!(self => bezier, spline, jump))?;
        only_if(self.jump.is_present(), presence!(self => height, jumps), "it needs a `jump`")?;
        let points = |list: &[Numbers<2>]| list.iter().copied().map(Vec2::from).collect();
        let curve = match self.jump.get() {
            Some(end) => {
                let height = self.height.0.ok_or("a `jump` needs its `height`")?;
                Curve::Jump { end, height, jumps: self.jumps.or(1) }
            }
            None if self.bezier.is_present() => Curve::Bezier(points(self.bezier.items())),
            None => Curve::Spline(points(self.spline.items())),
        };
        let path =
            MotionPath { curve, is_relative: self.relative.or(false), facing: self.facing.0 };
        path.check()?;
        Ok(path)
    }

    fn save(path: &MotionPath, _: &mut Saver) -> Outcome<Self> {
        let relative = Key::unless(path.is_relative, false);
        let mut keys = Self { relative, facing: Key(path.facing), ..Self::default() };
        match path.curve {
            Curve::Bezier(ref points) => keys.bezier = Key::points(points),
            Curve::Spline(ref points) => keys.spline = Key::points(points),
            Curve::Jump { end, height, jumps } => {
                keys.jump = Key::of(end.into());
                keys.height = Key::of(height);
                keys.jumps = Key::unless(jumps, 1);
            }
        }
        Ok(keys)
    }

    /// A running one measures each segment at many places.
    fn weight(&self) -> usize {
        self.bezier.items().len() + self.spline.items().len()
    }
}
