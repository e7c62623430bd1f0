//! Particles.

mod lanes;
mod packet;
mod pool;
mod settings;
mod simulation;
mod stream;

use std::sync::LazyLock;

use glam::{Affine2, Mat4, Vec2, Vec3};
use twinpipe_core::{
    Assembler, DrawKind, Error, HasSettings, Needs, Redraw, SpriteFrame, UserDrawable,
};
use twinpipe_gfx::{Color, Image, Paint, Primitives, Quad, Rect, Tag, Texture2D, flattened};

use lanes::Transforms;
use packet::PoseInputs;
use simulation::{NodeMotion, Simulation};

pub use settings::{
    EmitterSettings, GravityMotion, MAX_PARTICLE_LIFESPAN, MAX_PARTICLES,
    MAX_STEERED_PARTICLE_SECONDS, ParticleMotion, ParticleSpace, RadiusMotion, Varied,
};

/// A source of particles at its node's origin. It runs in [`advance`](twinpipe_core::Scene::advance).
///
/// What it shows depends on its settings and the time that has passed, never on the frame rate.
#[derive(Clone)]
pub struct Emitter {
    settings: EmitterSettings,
    tag: Option<Tag>,
    simulation: Simulation,
    /// When it was last started, unless it has been stopped.
    started_at: Option<f64>,
    /// Particles that wait to learn where the node is.
    pending_burst: u32,
    /// From the node's coordinates to those that particles stay in. `None` before the first
    /// advance, when they stay in the node's own.
    placement: Option<Affine2>,
    /// The same, where the node has been moved since that advance.
    later_placement: Option<Affine2>,
    /// Whether a frame has shown it since it was placed, after which its particles stay put.
    has_been_shown: bool,
}

impl Emitter {
    /// An emitter that has been started, or why the settings cannot be used.
    pub fn new(settings: EmitterSettings) -> Result<Self, Error> {
        Self::with(settings, None)
    }

    /// The same, with a tag.
    pub fn with(settings: EmitterSettings, tag: Option<Tag>) -> Result<Self, Error> {
        settings.check()?;
        let mut emitter = Self {
            settings,
            tag,
            simulation: Simulation::default(),
            started_at: None,
            pending_burst: 0,
            placement: None,
            later_placement: None,
            has_been_shown: false,
        };
        emitter.restart();
        Ok(emitter)
    }

    /// What it does.
    pub fn settings(&self) -> &EmitterSettings {
        &self.settings
    }

    /// Changes what it does, or says why not and changes nothing.
    ///
    /// Live particles keep what they drew at birth, and take the new gravity, picture and blend.
    /// Another space or kind of motion ends them.
    pub fn set_settings(&mut self, settings: EmitterSettings) -> Result<(), Error> {
        settings.check()?;
        let old = &self.settings;
        let pool = &mut self.simulation.pool;
        let time = pool.time();
        let change = settings.motion.gravity() - old.motion.gravity();
        if (old.space, old.motion.is_polar()) != (settings.space, settings.motion.is_polar()) {
            pool.clear(time);
            self.forget_place();
        } else if change != Vec2::ZERO {
            pool.trajectories_mut().for_each(|trajectory| trajectory.offset_gravity(time, change));
        }
        self.simulation.adopt(&settings);
        self.settings = settings;
        Ok(())
    }

    /// Changes some of its settings, as [`set_settings`](Self::set_settings) does.
    pub fn edit(&mut self, change: impl FnOnce(&mut EmitterSettings)) -> Result<(), Error> {
        let mut settings = self.settings.clone();
        change(&mut settings);
        self.set_settings(settings)
    }

    /// What its maker noted on it. Its settings may have been changed since.
    pub fn tag(&self) -> Option<&Tag> {
        self.tag.as_ref()
    }

    /// Emits from now on for its whole duration, beginning with its burst. Live particles stay.
    pub fn start(&mut self) {
        self.started_at = Some(self.simulation.time);
        self.burst(self.settings.burst);
    }

    /// Emits no more, not even a burst that is waiting. Live particles live out their lives.
    pub fn stop(&mut self) {
        self.started_at = None;
        self.pending_burst = 0;
    }

    /// Becomes as it was when new, so that it shows the same particles again.
    pub fn restart(&mut self) {
        self.simulation = Simulation::default();
        self.pending_burst = 0;
        self.forget_place();
        self.simulation.adopt(&self.settings);
        self.start();
        self.prewarm(self.settings.prewarm);
    }

    /// Emits this many particles at once, started or not. They appear at the next advance, where
    /// the node is then.
    pub fn burst(&mut self, count: u32) {
        self.pending_burst = self.pending_burst.saturating_add(count);
    }

    /// Lets time pass for this emitter alone, as if its node stood still.
    pub fn prewarm(&mut self, seconds: f32) {
        if seconds > 0.0 {
            self.run(seconds, self.placement.unwrap_or_default());
        }
    }

    /// How many particles are alive.
    pub fn live_count(&self) -> usize {
        self.simulation.pool.live()
    }

    /// Whether it has been started, and its duration is not over.
    pub fn is_emitting(&self) -> bool {
        self.simulation.time < self.stops_at()
    }

    /// Whether it has no particles, and will have none until it is told to.
    pub fn is_finished(&self) -> bool {
        let flows = self.is_emitting() && self.settings.sustained_rate() > 0.0;
        !flows && self.pending_burst == 0 && self.live_count() == 0
    }

    /// The time at which its stream of particles ends.
    fn stops_at(&self) -> f64 {
        let duration = self.settings.duration.map_or(f64::INFINITY, f64::from);
        self.started_at.map_or(0.0, |start| start + duration)
    }

    fn forget_place(&mut self) {
        self.placement = None;
        self.later_placement = None;
        self.has_been_shown = false;
    }

    /// The placement that particles are drawn under.
    fn shown_placement(&self) -> Option<Affine2> {
        self.later_placement.or(self.placement)
    }

    /// Moves the places that its particles were born at.
    fn carry(&mut self, by: &Affine2) {
        let by = Transforms::splat(by);
        for (look, turn) in self.simulation.pool.looks_mut() {
            look.set_home(turn, by.after(&look.home(turn)));
        }
    }

    fn run(&mut self, seconds: f32, to: Affine2) {
        if self.pending_burst > 0 {
            self.simulation.burst(&self.settings, std::mem::take(&mut self.pending_burst), &to);
        }
        let motion = NodeMotion { from: self.placement.unwrap_or(to), to };
        self.simulation.run(&self.settings, seconds, self.stops_at(), &motion);
    }

    /// Where a node with this world matrix puts its particles. One that is flattened to a line
    /// has no way back from the world, and counts as unmoved.
    fn placement_in(&self, world: &Mat4) -> Option<Affine2> {
        let flat = flattened(world);
        let is_usable = flat.is_finite() && flat.matrix2.determinant().abs() > 1e-12;
        if self.settings.space == ParticleSpace::World && is_usable {
            Some(flat)
        } else {
            self.placement
        }
    }

    fn picture(&self) -> &SpriteFrame {
        self.settings.picture.as_ref().unwrap_or_else(|| &SOFT_DOT).as_rectangle()
    }

    fn pose_inputs(&self) -> PoseInputs {
        let since_advance = NodeMotion {
            from: self.placement.unwrap_or_default(),
            to: self.shown_placement().unwrap_or_default(),
        };
        self.simulation.pose_inputs(&self.settings, &since_advance)
    }

    /// A particle one unit across.
    fn unit_quad(&self) -> Quad {
        self.picture().quad(Rect::centered(Vec2::ZERO, Vec2::ONE))
    }

    /// Gives its quads, at most `QUADS` in a call.
    fn assemble_by<const QUADS: usize>(&self, emit: &mut dyn FnMut(Paint, Primitives)) {
        let inputs = self.pose_inputs();
        let mut quads = [self.unit_quad(); QUADS];
        let mut filled = 0;
        for (trajectory, look, turn, death) in self.simulation.pool.iter() {
            let alive = pool::alive(death, inputs.time);
            if alive == 0 {
                continue;
            }
            let (transforms, tints) = trajectory.pose(look, turn, death, &inputs);
            // A dead lane is written and then overwritten: a branch here would be mispredicted.
            for (lane, tint) in tints.into_iter().enumerate() {
                quads[filled].transform = transforms.lane(lane);
                quads[filled].tint = tint;
                filled += (alive >> lane & 1) as usize;
            }
            if filled + 4 > quads.len() {
                emit(self.paint(), Primitives::Quads(&quads[..std::mem::take(&mut filled)]));
            }
        }
        if filled > 0 {
            emit(self.paint(), Primitives::Quads(&quads[..filled]));
        }
    }

    fn paint(&self) -> Paint<'_> {
        Paint::new(self.picture().texture(), self.settings.blend)
    }
}

/// White, and fading smoothly from its middle to its edge.
static SOFT_DOT: LazyLock<SpriteFrame> = LazyLock::new(|| {
    const SIDE: u32 = 64;
    let image = Image::from_fn(SIDE, SIDE, |x, y| {
        let from_middle = (Vec2::new(x as f32, y as f32) + 0.5) * (2.0 / SIDE as f32) - 1.0;
        let nearness = (1.0 - from_middle.length()).max(0.0);
        Color::WHITE
            .with_alpha((nearness * nearness * (3.0 - 2.0 * nearness) * 255.0).round() as u8)
    });
    SpriteFrame::from(&Texture2D::new(image.expect("its size is within the limit")))
});

impl UserDrawable for Emitter {
    const NAME: &'static str = "an emitter";
}

impl HasSettings for Emitter {
    type Settings = EmitterSettings;

    fn settings(&self) -> &EmitterSettings {
        &self.settings
    }

    fn edit_settings(&mut self, change: impl FnOnce(&mut EmitterSettings)) -> Result<(), Error> {
        self.edit(change)
    }
}

impl Assembler for Emitter {
    #[inline]
    fn kind(&self) -> DrawKind {
        DrawKind::Batch
    }

    /// Round the live particles; [`Rect::NOTHING`] when there are none.
    fn extent(&self, _: Rect) -> Rect {
        if self.live_count() == 0 {
            return Rect::NOTHING;
        }
        self.simulation.pool.extent(self.unit_quad().bounds, &self.pose_inputs())
    }

    fn culling_box(&self) -> Option<[Vec3; 2]> {
        Some(self.extent(Rect::NOTHING).flat_box())
    }

    fn hit_box(&self, _: Rect) -> Rect {
        Rect::NOTHING
    }

    /// Sparks and smoke take no click from what is under them.
    fn covers(&self, _: Rect, _: Vec2) -> bool {
        false
    }

    fn quad_count(&self, _: Rect) -> usize {
        self.settings.capacity as usize
    }

    fn assemble(&self, _: Rect, emit: &mut dyn FnMut(Paint, Primitives)) {
        // Setting up room for 64 quads would cost a small emitter more than its particles do.
        match self.live_count() {
            0 => {}
            1..=24 => self.assemble_by::<16>(emit),
            _ => self.assemble_by::<64>(emit),
        }
    }

    fn needs(&self) -> Needs {
        Needs::TIME | Needs::CULLING | Needs::of(self.paint())
    }

    fn advance(&mut self, seconds: f32, world: &Mat4) -> Redraw {
        let was_shown = self.live_count() > 0;
        let placement = self.placement_in(world);
        let has_changed =
            seconds > 0.0 || self.pending_burst > 0 || placement != self.shown_placement();
        if let (None, Some(first)) = (self.placement, placement) {
            self.carry(&first);
        }
        self.run(seconds.max(0.0), placement.unwrap_or_default());
        self.placement = placement;
        self.later_placement = None;
        Redraw::all_if(has_changed && (was_shown || self.live_count() > 0))
    }

    fn start_from(&mut self, world: &Mat4) {
        if self.placement.is_none() {
            self.advance(0.0, world);
        }
    }

    fn pinned_at(&mut self, world: &Mat4) {
        let unseen = self.placement.filter(|_| !self.has_been_shown);
        if let Some((from, to)) = unseen.zip(self.placement_in(world)) {
            self.carry(&(to * from.inverse()));
            self.placement = Some(to);
        }
    }

    /// Until its first advance, a move only puts it where it is to begin.
    fn moved_to(&mut self, world: &Mat4) -> Redraw {
        let before = self.shown_placement();
        self.later_placement = self.placement.and(self.placement_in(world));
        self.has_been_shown = self.placement.is_some();
        Redraw::all_if(self.shown_placement() != before && self.live_count() > 0)
    }
}

impl std::fmt::Debug for Emitter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Emitter({} of {} particles)", self.live_count(), self.settings.capacity)
    }
}
