use std::ops::RangeInclusive;

use glam::Vec2;
use twinpipe_core::Error;
use twinpipe_gfx::Rect;

use super::brush::{inset, strip};
use super::{Base, Brush, Gesture, Response, Widget, check_number};
use crate::{Command, Motion, Part};

/// How many presses of a key cross a slider that has no step.
const KEY_STEPS: f32 = 20.0;

/// A knob that picks a number.
#[derive(Clone, Debug)]
pub struct Slider {
    /// The number.
    pub value: f32,
    /// What it is at the left.
    pub min: f32,
    /// What it is at the right.
    pub max: f32,
    /// Above 0, the player picks only `min` and whole steps from it.
    pub step: f32,
    pub(super) base: Base,
}

impl Slider {
    /// With no steps.
    pub fn new(range: RangeInclusive<f32>, value: f32) -> Self {
        let (min, max) = range.into_inner();
        Self { value, min, max, step: 0.0, base: Base::default() }
    }

    twinpipe_core::builders! {
        step: f32 => step,
    }

    fn knob_side(&self) -> f32 {
        self.base.theme.ems(1.2)
    }

    /// Where the knob's middle can be.
    fn travel(&self, bounds: Rect) -> Rect {
        inset(bounds, self.knob_side() / 2.0, self.knob_side() / 2.0)
    }

    fn fraction(&self) -> f32 {
        let fraction = (self.value - self.min) / (self.max - self.min);
        if fraction.is_nan() { 0.0 } else { fraction.clamp(0.0, 1.0) }
    }

    fn pick(&mut self, fraction: f32) -> Response {
        let span = self.max - self.min;
        let along = fraction * span.abs();
        let along = if self.step > 0.0 { (along / self.step).round() * self.step } else { along };
        let value = match along {
            _ if fraction >= 1.0 || along >= span.abs() => self.max,
            _ => self.min + along.max(0.0) * span.signum(),
        };
        Response::changed_if(std::mem::replace(&mut self.value, value) != value)
    }
}

impl Widget for Slider {
    fn measure(&self, width: f32) -> Vec2 {
        let theme = &self.base.theme;
        Vec2::new(width.min(theme.ems(10.0)).max(theme.ems(3.0)), theme.ems(1.8))
    }

    fn paint(&self, bounds: Rect, brush: &mut Brush) {
        let track = strip(bounds, self.base.theme.ems(0.33));
        let x = self.travel(bounds).at(Vec2::splat(self.fraction())).x;
        brush.part(Part::Track, track);
        brush.part(Part::Fill, Rect { max: track.max.with_x(x), ..track });
        let side = self.knob_side() * self.base.by_state([0.9, 1.0, 1.0]);
        brush.part(Part::Knob, Rect::centered(track.center().with_x(x), Vec2::splat(side)));
    }

    fn check_fields(&self, _: Rect) -> Result<(), Error> {
        check_number("slider's value", self.value)?;
        check_number("slider's range", self.max - self.min)?;
        check_number("slider's step", self.step)
    }

    fn respond(&mut self, gesture: Gesture, bounds: Rect) -> Response {
        let travel = self.travel(bounds);
        let span = (self.max - self.min).abs();
        let step = if self.step > 0.0 { self.step / span } else { KEY_STEPS.recip() };
        self.pick(match gesture {
            Gesture::Press { point, .. } | Gesture::Drag(point) => {
                (point.x - travel.min.x) / travel.size().x.max(f32::MIN_POSITIVE)
            }
            Gesture::Command(Command::Move(Motion::Left)) => self.fraction() - step,
            Gesture::Command(Command::Move(Motion::Right)) => self.fraction() + step,
            Gesture::Command(Command::Move(Motion::Start)) => 0.0,
            Gesture::Command(Command::Move(Motion::End)) => 1.0,
            _ => return Response::Ignored,
        })
    }
}
