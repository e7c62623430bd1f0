//! Tuned geometry: one instance a quad, kept between frames.

use std::ops::Range;

use bytemuck::Zeroable;
use glam::{Affine2, Mat2, Vec2};
use rustc_hash::FxHashMap;

use crate::buffer::{MirroredBuffer, Scattered};
use crate::canvas::{Request, Work};
use crate::chunk_bounds::ChunkBounds;
use crate::look::{ADDITIVE, ALIKE, CLIP_SHIFT, LIVE, Look, TRIANGLE, TURNED};
use crate::material::WeakMaterial;
use crate::pipelines::Feed;
use crate::uniforms::CLIPS_PER_PAGE;
use crate::{Blend, BreakReason, Canvas, Cause, Error, Placed, Quad, QuadState, Rect, Stage, Tint};

const fn per_instance(
    bytes: usize,
    attributes: &[wgpu::VertexAttribute],
) -> wgpu::VertexBufferLayout<'_> {
    let step_mode = wgpu::VertexStepMode::Instance;
    wgpu::VertexBufferLayout { array_stride: bytes as u64, step_mode, attributes }
}

pub(crate) const INSTANCE_LAYOUTS: [wgpu::VertexBufferLayout; 5] = [
    per_instance(size_of::<Vec2>(), &wgpu::vertex_attr_array![0 => Float32x2]),
    per_instance(size_of::<Mat2>(), &wgpu::vertex_attr_array![1 => Float32x4]),
    per_instance(
        size_of::<Look>(),
        &wgpu::vertex_attr_array![2 => Float32x4, 3 => Float32x4, 5 => Uint32],
    ),
    per_instance(size_of::<Tint>(), &wgpu::vertex_attr_array![4 => Unorm8x4]),
    per_instance(size_of::<[u16; 4]>(), &wgpu::vertex_attr_array![6 => Uint16x4]),
];

/// A shorter run is drawn whole: what culling could save there is worth less than a steady count
/// of draws.
const MIN_QUADS_TO_CULL: usize = 1 << 15;

/// What a node adds to its quads.
#[derive(Clone, Copy, Debug)]
pub struct QuadStyle {
    /// Its transform within its plane.
    pub world: Affine2,
    /// Its colour and opacity.
    pub tint: Tint,
    /// Its index among [`Canvas::set_clips`], or 0 for none.
    pub clip: u32,
    /// Whether all the node's quads differ in transform and tint alone, as particles do.
    pub are_alike: bool,
}

/// Consecutive quads that one draw can show.
#[derive(Default)]
struct Run {
    start: usize,
    state: QuadState,
    has_forms: bool,
    /// The page of clips that its quads index, once one of them is clipped.
    clip_page: Option<u32>,
    /// From its first quad that is not blank to its last; `None` when that must be found again.
    live: Option<Range<usize>>,
}

/// Quads in draw order, divided into runs.
///
/// Each quad is stored in four parts, so that a move uploads 8 bytes, a turn 24, a change of colour
/// 4 more, and only a change of shape or picture all 64.
pub struct InstanceBuffer {
    origins: MirroredBuffer<Vec2>,
    bases: MirroredBuffer<Mat2>,
    looks: MirroredBuffer<Look>,
    tints: MirroredBuffer<Tint>,
    /// Only as long as materials need it.
    frames: MirroredBuffer<[u16; 4]>,
    len: usize,
    runs: Vec<Run>,
    /// Materials that joined another's run because their values were equal, and that other.
    stand_ins: FxHashMap<[usize; 2], [WeakMaterial; 2]>,
    /// The run that last lost all its quads, and for how many frames it has stayed empty.
    emptied: Option<(usize, u32)>,
    chunks: ChunkBounds,
    /// Scratch space for [`reorder`](Self::reorder).
    sources: Vec<u32>,
}

impl Default for InstanceBuffer {
    fn default() -> Self {
        let usage = wgpu::BufferUsages::VERTEX;
        Self {
            origins: MirroredBuffer::new("quad origins", usage),
            bases: MirroredBuffer::new("quad bases", usage),
            looks: MirroredBuffer::new("quad looks", usage),
            tints: MirroredBuffer::new("quad tints", usage),
            frames: MirroredBuffer::new("quad frames", usage),
            len: 0,
            runs: Vec::new(),
            stand_ins: FxHashMap::default(),
            emptied: None,
            chunks: ChunkBounds::default(),
            sources: Vec::new(),
        }
    }
}

impl InstanceBuffer {
    /// The index that the next clip gets when `count` are taken. The first of each page is passed
    /// over: it stands for no clip, and must hold [`Rect::EVERYTHING`].
    pub fn next_clip(count: usize) -> usize {
        count + usize::from(count.is_multiple_of(CLIPS_PER_PAGE))
    }

    /// Forgets all quads and runs, and makes room for `capacity` quads.
    pub fn restart(&mut self, capacity: usize) {
        self.origins.resize(capacity);
        self.bases.resize(capacity);
        self.looks.resize(capacity);
        self.tints.resize(capacity);
        self.frames.resize(0);
        self.len = 0;
        self.runs.clear();
        self.stand_ins.clear();
        self.emptied = None;
    }

    /// The index of the next quad to be appended.
    #[inline]
    pub fn end(&self) -> usize {
        self.len
    }

    /// Ends the last run and begins another. Returns its index.
    pub fn begin_run(&mut self) -> usize {
        self.runs.push(Run { start: self.len, ..Run::default() });
        self.runs.len() - 1
    }

    /// Adds quads to the last run, or says why they need a new one.
    #[inline]
    pub fn append(
        &mut self,
        paint: &Placed,
        quads: &[Quad],
        style: &QuadStyle,
    ) -> Result<(), BreakReason> {
        self.write(self.runs.len() - 1, self.len, paint, quads, style)?;
        self.len += quads.len();
        Ok(())
    }

    /// Adds blanks to the last run up to index `end`: room for quads that may come later.
    #[inline]
    pub fn append_blanks(&mut self, end: usize) {
        self.looks.edit(self.len..end).fill(Look::zeroed());
        self.len = end;
    }

    /// Replaces the quads from `at` on, or says why the runs that hold them cannot take these.
    #[inline]
    pub fn overwrite(
        &mut self,
        mut at: usize,
        paint: &Placed,
        mut quads: &[Quad],
        style: &QuadStyle,
    ) -> Result<(), BreakReason> {
        while !quads.is_empty() {
            let run = self.run_at(at);
            let (here, rest) = quads.split_at(quads.len().min(self.run_end(run) - at));
            self.write(run, at, paint, here, style)?;
            (at, quads) = (at + here.len(), rest);
        }
        Ok(())
    }

    /// Makes some of one node's quads draw nothing. Its blanks come last, so the first ends the work.
    pub fn blank(&mut self, quads: Range<usize>) {
        let looks = self.looks.data()[quads.clone()].iter();
        let live = looks.take_while(|look| look.is_live()).count();
        if live == 0 {
            return;
        }
        self.looks.edit(quads.start..quads.start + live).fill(Look::zeroed());
        let runs = self.run_at(quads.start)..=self.run_at(quads.start + live - 1);
        self.runs[runs].iter_mut().for_each(|run| run.live = None);
    }

    /// Lays ranges of quads end to end, in the order given, from the start of the lowest, which it
    /// returns. What lay between them is lost. `None`, with nothing done, if they span several runs.
    pub fn reorder(&mut self, ranges: impl Iterator<Item = Range<usize>>) -> Option<usize> {
        self.sources.clear();
        ranges.for_each(|range| self.sources.extend(range.start as u32..range.end as u32));
        let (Some(&first), Some(&last)) = (self.sources.iter().min(), self.sources.iter().max())
        else {
            return Some(0);
        };
        let (whole, run) = (first as usize..last as usize + 1, self.run_at(first as usize));
        if whole.end > self.run_end(run) {
            return None;
        }
        self.origins.gather(whole.clone(), &self.sources);
        self.bases.gather(whole.clone(), &self.sources);
        self.looks.gather(whole.clone(), &self.sources);
        self.tints.gather(whole.clone(), &self.sources);
        if !self.frames.data().is_empty() {
            self.frames.gather(whole.clone(), &self.sources);
        }
        self.runs[run].live = None;
        Some(whole.start)
    }

    #[inline]
    fn run_at(&self, quad: usize) -> usize {
        self.runs.partition_point(|run| run.start <= quad) - 1
    }

    #[inline]
    fn run_end(&self, run: usize) -> usize {
        self.runs.get(run + 1).map_or(self.len, |next| next.start)
    }

    #[inline]
    fn write(
        &mut self,
        run: usize,
        at: usize,
        placed: &Placed,
        quads: &[Quad],
        style: &QuadStyle,
    ) -> Result<(), BreakReason> {
        let (run, paint, range) = (&mut self.runs[run], &placed.paint, at..at + quads.len());
        let (page, clip) = (style.clip / CLIPS_PER_PAGE as u32, style.clip % CLIPS_PER_PAGE as u32);
        if clip != 0 && run.clip_page.is_some_and(|other| other != page) {
            return Err(BreakReason::BufferFull);
        }
        let slot = run.state.admit(paint)?;
        run.clip_page = run.clip_page.or((clip != 0).then_some(page));
        run.live = None;
        if let (Some(own), Some(shared)) = (paint.material, &run.state.material) {
            if own.address() != shared.address() {
                let pair = || [own.downgrade(), shared.downgrade()];
                self.stand_ins.entry([own.address(), shared.address()]).or_insert_with(pair);
            }
            self.frames.resize(self.looks.data().len());
            self.frames.edit(range.clone()).fill(paint.frame);
        }
        let additive = if paint.blend == Blend::Add { ADDITIVE } else { 0 };
        let alike = if style.are_alike { ALIKE } else { 0 };
        let flags = slot | additive | alike | LIVE | clip << CLIP_SHIFT;
        let (region, tint, mut forms) = (placed.region, style.tint, 0);
        // A node's alike quads come first and share a look, so the last speaks for those before it.
        let is_kept = |quad| self.looks.data()[range.end - 1] == Look::of(quad, region, flags);
        if !(style.are_alike && at < self.len && quads.last().is_some_and(is_kept)) {
            let mut looks = self.looks.scattered();
            for (quad, index) in quads.iter().zip(at as u32..) {
                let look = Look::of(quad, region, flags);
                forms |= look.flags & (TURNED | TRIANGLE);
                looks.update(index, look);
            }
        }
        for (quad, own_tint) in quads.iter().zip(self.tints.edit(range)) {
            *own_tint = tint.times(quad.tint);
        }
        run.has_forms |= forms != 0;
        self.place(at, quads, &style.world);
        Ok(())
    }

    /// Moves the quads from `at` on, leaving their appearance.
    #[inline]
    pub fn place(&mut self, at: usize, quads: &[Quad], world: &Affine2) {
        let (range, world) = (at..at + quads.len(), &{ *world });
        let places = self.origins.edit(range.clone()).iter_mut().zip(self.bases.edit(range));
        for (quad, (origin, basis)) in quads.iter().zip(places) {
            let placement = quad.placement(world);
            (*origin, *basis) = (placement.translation, placement.matrix2);
        }
    }

    /// Every quad's translation. For a quad with no transform of its own, this is its node's.
    #[inline]
    pub fn origins_mut(&mut self) -> Scattered<'_, Vec2> {
        self.origins.scattered()
    }

    /// Every quad's translation, and the rest of its transform.
    #[inline]
    pub fn placements_mut(&mut self) -> (Scattered<'_, Vec2>, Scattered<'_, Mat2>) {
        (self.origins.scattered(), self.bases.scattered())
    }

    /// Whether materials that share a run have stopped being equal.
    pub fn materials_diverged(&mut self) -> bool {
        let mut diverged = false;
        self.stand_ins.retain(|_, [own, shared]| {
            own.upgrade()
                .zip(shared.upgrade())
                .inspect(|(own, shared)| diverged |= own != shared)
                .is_some()
        });
        diverged
    }

    /// Whether a run between two others has been empty for so long that it is not just blinking,
    /// and keeps them apart for nothing. Call it once a frame.
    pub fn has_dead_run(&mut self) -> bool {
        const PATIENCE: u32 = 30;
        let is_dead = |run: usize| {
            (1..self.runs.len() - 1).contains(&run) && self.runs[run].state.slots().next().is_none()
        };
        self.emptied =
            self.emptied.filter(|(run, _)| is_dead(*run)).map(|(run, frames)| (run, frames + 1));
        self.emptied.is_some_and(|(_, frames)| frames >= PATIENCE)
    }

    /// Sends what has changed to the GPU; call it before drawing.
    pub fn upload(&mut self, canvas: &mut Canvas) -> Result<(), Error> {
        if self.len >= MIN_QUADS_TO_CULL {
            let (origins, bases, looks) =
                (self.origins.data(), self.bases.data(), self.looks.data());
            let changed =
                [self.origins.dirty_blocks(), self.bases.dirty_blocks(), self.looks.dirty_blocks()];
            self.chunks.update(self.len, changed, |quads| {
                let live = quads.filter(|quad| looks[*quad].is_live());
                Rect::around(live.flat_map(|quad| {
                    let placement = Affine2::from_mat2_translation(bases[quad], origins[quad]);
                    crate::quad::corners(
                        &placement,
                        looks[quad].bounds,
                        looks[quad].flags & TRIANGLE != 0,
                    )
                }))
            });
        } else {
            self.chunks = ChunkBounds::default();
        }
        self.origins.upload(&mut canvas.uploads, 0)?;
        self.bases.upload(&mut canvas.uploads, 0)?;
        self.looks.upload(&mut canvas.uploads, 0)?;
        self.tints.upload(&mut canvas.uploads, 0)?;
        self.frames.upload(&mut canvas.uploads, 0)
    }

    /// Draws the quads of a run that may show in `view`, a rectangle of the stage's plane.
    /// `owner_of` names the owner of a quad, and is called only when causes are recorded.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        (run, reason): (usize, BreakReason),
        (stage, view): (Stage, impl FnOnce() -> Rect),
        owner_of: impl Fn(usize) -> u32,
    ) -> Result<(), Error> {
        let live = self.live_quads(run);
        let run = &self.runs[run];
        let mut reasons = [reason].into_iter().chain(std::iter::repeat(BreakReason::Culled));
        let mut draw = |quads: Range<usize>| {
            let first_live = || quads.clone().find(|quad| self.looks.data()[*quad].is_live());
            let owner =
                canvas.records_causes().then(|| owner_of(first_live().unwrap_or(live.start)));
            let cause = reasons.next().map(|reason| Cause { owner: owner.unwrap_or(0), reason });
            let buffers = [
                self.origins.gpu(),
                self.bases.gpu(),
                self.looks.gpu(),
                self.tints.gpu(),
                self.frames.gpu(),
            ];
            let buffers = buffers.map(Option::<&_>::cloned);
            let work = Work::Instances { buffers, quads: quads.start as u32..quads.end as u32 };
            let feed = Feed::Instances { forms: run.has_forms, clip: run.clip_page.is_some() };
            let (state, clip_page) = (&run.state, run.clip_page.unwrap_or(0));
            canvas.record(Request { work, feed, state, stage, uniform: None, clip_page, cause })
        };
        match live.len() {
            0 => Ok(()),
            1..MIN_QUADS_TO_CULL => draw(live.clone()),
            _ => self.chunks.visible(live.clone(), view()).try_for_each(draw),
        }
    }

    fn live_quads(&mut self, index: usize) -> Range<usize> {
        let end = self.run_end(index);
        let run = &mut self.runs[index];
        if let Some(live) = &run.live {
            return live.clone();
        }
        let (looks, is_live) = (&self.looks.data()[run.start..end], Look::is_live);
        let live = match looks.iter().position(is_live).zip(looks.iter().rposition(is_live)) {
            Some((first, last)) => run.start + first..run.start + last + 1,
            None => {
                if run.state.slots().next().is_some() {
                    self.emptied = Some((index, 0));
                }
                // An empty run lets go of its material, and is open to any paint again.
                *run = Run { start: run.start, ..Run::default() };
                0..0
            }
        };
        run.live.insert(live).clone()
    }
}
