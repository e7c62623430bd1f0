//! What the overlay says, and where.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{UVec2, Vec2};

use super::super::comparing::Comparer;
use super::super::notice::Notice;
use super::brush::{Brush, Grid, Ink, MARGIN};
use super::history::{FRAMES, History, PARTS, part_name};
use crate::{
    BatchItem, Batching, Color, FrameStats, Mode, Node, NodeId, Pass, Rect, Result, Scene,
    SpriteBatch, units,
};

const SIZE: Vec2 = Vec2::new(296.0, 340.0);
const LEFT: f32 = 12.0;
const RIGHT: f32 = SIZE.x - LEFT;
const WIDTH: f32 = RIGHT - LEFT;
const GRAPH: Rect = Rect::new(LEFT, 34.0, WIDTH, 48.0);
/// The height of a line of text.
const LINE: f32 = 16.0;

const BACKGROUND: Color = Color::hex(0x11151d).with_alpha(248);
const WELL: Color = Color::WHITE.with_alpha(16);
const RULE: Color = Color::WHITE.with_alpha(34);
const ACCENT: Color = Color::hex(0x6cc4ff);
const WARNING: Color = Color::hex(0xffb454);
const WAITING: Color = Color::hex(0x4a5872);
const PART_COLORS: [Color; PARTS] = [
    Color::hex(0x7ee081),
    Color::hex(0x4fd6c8),
    Color::hex(0x6cc4ff),
    Color::hex(0xb49cff),
    Color::hex(0xff8fc0),
    Color::hex(0xffb454),
];

const LARGE: Ink = Ink::new(15.0, Color::WHITE);
const PLAIN: Ink = Ink::new(11.5, Color::hex(0xe6eaf2));
const QUIET: Ink = Ink::new(11.5, Color::hex(0xb0bacd));
const SMALL: Ink = Ink { size: 10.0, ..QUIET };

/// All that the panel tells of.
pub(super) struct Report<'a> {
    pub scene: &'a Scene,
    pub mode: Mode,
    pub stats: &'a FrameStats,
    pub history: &'a History,
    pub tints: bool,
    pub shown_draws: Option<u32>,
    pub notice: Option<Notice>,
}

pub(super) struct Panel {
    pub scene: Scene,
    grid: Grid,
    /// Kept for its textures while the grid stays the same.
    brush: Option<Brush>,
    /// The node of the graph's bars, and the milliseconds at its top.
    graph: Option<(NodeId, f32)>,
}

impl Panel {
    pub fn new() -> Self {
        Self { scene: Scene::new(SIZE), grid: Grid::default(), brush: None, graph: None }
    }

    pub fn text(&self) -> &[String] {
        self.brush.as_ref().map_or(&[], |brush| &brush.text)
    }

    /// Follows the window, shrinking where that is too small. Returns whether anything changed.
    pub fn fit(&mut self, size: [u32; 2], scale_factor: f32) -> bool {
        let screen = UVec2::from(size).as_vec2();
        let room = (screen / (SIZE + 2.0 * MARGIN)).min_element();
        let grid = Grid { scale: room.min(scale_factor).max(0.5), screen };
        self.scene.size = screen;
        std::mem::replace(&mut self.grid, grid) != grid
    }

    pub fn write(&mut self, report: &Report) -> Result {
        let kept = self.brush.take().filter(|brush| brush.grid == self.grid);
        let brush = self.brush.insert(kept.map_or_else(|| Brush::new(self.grid), Ok)?);
        brush.text.clear();
        brush.fill_rounded(Rect { min: Vec2::ZERO, max: SIZE }, BACKGROUND);
        brush.write([LEFT, 18.0], LARGE, report.mode.to_string());
        let graph_top = match (report.shown_draws, &report.notice) {
            (Some(shown), _) => {
                report.current_draw(brush, shown);
                None
            }
            (None, Some(notice)) => {
                tell(brush, notice);
                None
            }
            (None, None) => Some(report.times(brush)),
        };
        for y in [146.0, 192.0, 288.0] {
            brush.fill(Rect::new(LEFT, y, WIDTH, 1.0), RULE);
        }
        report.counts(brush, 162.0);
        report.rebuilds(brush, 205.0);
        report.breaks(brush, 243.0);
        report.keys(brush, 304.0);
        let fits_beside = self.grid.screen.x / self.grid.scale >= 2.0 * SIZE.x + 3.0 * MARGIN;
        report.passes(brush, (SIZE + MARGIN) * if fits_beside { Vec2::X } else { Vec2::Y });

        self.scene.remove_children(self.scene.root())?;
        brush.nodes.drain(..).for_each(|node| _ = self.scene.spawn(node));
        let bars = || Node::with(SpriteBatch::new(&brush.white, []));
        self.graph = graph_top.map(|top| (self.scene.spawn(bars()), top));
        Ok(())
    }

    /// One bar for each frame, the newest on the right: its parts, and above them the time that it
    /// spent waiting.
    pub fn plot(&mut self, history: &History) -> Result {
        let Some((bars, top)) = self.graph else { return Ok(()) };
        let bars = &mut self.scene.node_mut(bars)?.get_mut::<SpriteBatch>()?.items;
        bars.clear();
        for (age, sample) in history.samples.iter().enumerate() {
            let corner = |age: usize, milliseconds: f32| {
                GRAPH.at(1.0 - Vec2::new(age as f32 / FRAMES as f32, (milliseconds / top).min(1.0)))
            };
            let waiting = (sample.milliseconds - sample.parts.iter().sum::<f32>()).max(0.0);
            let mut below = 0.0;
            for (time, color) in
                sample.parts.into_iter().zip(PART_COLORS).chain([(waiting, WAITING)])
            {
                let bar = Rect { min: corner(age, below), max: corner(age + 1, below + time) };
                let bar = self.grid.rect(bar);
                if bar.size().y > 0.0 {
                    bars.push(BatchItem {
                        scale: bar.size(),
                        color,
                        ..BatchItem::at(bar.center())
                    });
                }
                below += time;
            }
        }
        Ok(())
    }
}

impl Report<'_> {
    /// Returns the milliseconds at the graph's top: the least doubling of 5 that all frames but the
    /// odd stall are under.
    fn times(&self, brush: &mut Brush) -> f32 {
        let frame = self.history.mean(|sample| sample.milliseconds);
        if frame > 0.0 {
            let rate = format!("{frame:.1} ms · {:.0} fps", 1e3 / frame);
            brush.write([RIGHT, 19.0], PLAIN.right(), rate);
        }
        let samples = &self.history.samples;
        let holds = |top: &f32| {
            samples.iter().filter(|sample| sample.milliseconds > top * 0.9).count() * 20
                <= samples.len()
        };
        let top = (0..8).map(|doublings| (5 << doublings) as f32).find(holds).unwrap_or(1280.0);
        brush.fill(GRAPH, WELL);
        brush.write([LEFT + 4.0, GRAPH.min.y + 8.0], SMALL, format!("{top} ms"));

        for (part, color) in PART_COLORS.into_iter().enumerate() {
            let (x, y) = (LEFT + (part / 3) as f32 * 146.0, 98.0 + (part % 3) as f32 * LINE);
            let time = self.history.mean(|sample| sample.parts[part]);
            brush.fill_rounded(Rect::new(x, y - 4.0, 8.0, 8.0), color);
            brush.write([x + 14.0, y], QUIET, part_name(part));
            brush.write([x + 126.0, y], PLAIN.right(), format!("{time:.2} ms"));
        }
        top
    }

    fn current_draw(&self, brush: &mut Brush, shown: u32) {
        brush.write([RIGHT, 19.0], Ink { color: WARNING, ..PLAIN }.right(), "paused");
        let Some(draw) = self.stats.draws().get(shown as usize - 1) else {
            return brush.write([LEFT, 48.0], QUIET, "This frame has no draws.");
        };
        let total = self.stats.draw_calls;
        progress(brush, &format!("draw {shown} of {total}"), shown as f32 / total as f32);
        let reason = if shown == 1 { "first draw" } else { draw.reason.name() };
        let node = Brush::end_of(&self.path(draw.node), PLAIN, WIDTH - 52.0);
        for (y, name, value) in [(83.0, "node", &*node), (83.0 + LINE, "reason", reason)] {
            brush.write([LEFT, y], QUIET, name);
            brush.write([LEFT + 52.0, y], PLAIN, value);
        }
        key(brush, Rect::new(LEFT, 118.0, 68.0, LINE), "Left / Right", "1 draw", false);
        key(brush, Rect::new(LEFT + 146.0, 118.0, 62.0, LINE), "Down / Up", "10 draws", false);
    }

    fn counts(&self, brush: &mut Brush, y: f32) {
        let uploaded = match self.shown_draws {
            Some(_) => self.stats.upload_bytes as f32,
            None => self.history.mean_upload_bytes(),
        };
        let counts = [
            (self.stats.draw_calls.to_string(), "draws"),
            (self.stats.quads.to_string(), "quads"),
            (units::bytes(uploaded.round() as u64), "uploaded a frame"),
        ];
        for (column, (count, name)) in counts.into_iter().enumerate() {
            let x = LEFT + column as f32 * WIDTH / 3.0;
            brush.write([x, y], LARGE, count);
            brush.write([x, y + LINE], SMALL, name);
        }
    }

    fn rebuilds(&self, brush: &mut Brush, y: f32) {
        brush.write([LEFT, y], QUIET, "rebuilds");
        if self.mode.batching == Batching::Classic {
            return brush.write([RIGHT, y], QUIET.right(), "classic batches every frame");
        }
        let count = self.history.rebuilds().count();
        let frames = self.history.samples.len();
        brush.write([RIGHT, y], PLAIN.right(), format!("{count} in {frames} frames"));
        if let Some(last) = self.history.rebuilds().next() {
            let ink = Ink { color: WARNING, ..PLAIN };
            brush.write([LEFT, y + LINE], ink, last.reason.name());
        }
    }

    /// The commonest reasons, each with the first node that it struck.
    fn breaks(&self, brush: &mut Brush, y: f32) {
        let mut by_reason = BTreeMap::new();
        for start in self.stats.breaks() {
            by_reason.entry(start.reason).or_insert((0, start.node)).0 += 1;
        }
        let mut commonest = Vec::from_iter(by_reason);
        commonest.sort_by_key(|(_, (count, _))| Reverse(*count));
        if commonest.is_empty() {
            brush.write([LEFT, y], QUIET, "no batch breaks");
        }
        for (row, (reason, (count, node))) in commonest.into_iter().take(3).enumerate() {
            let y = y + row as f32 * LINE;
            let share = count as f32 / self.stats.breaks().len() as f32;
            brush.fill(Rect::new(LEFT, y - 7.0, WIDTH * share, 14.0), ACCENT.with_alpha(40));
            brush.write([LEFT + 4.0, y], PLAIN, format!("{count} × {}", reason.name()));
            brush.write([RIGHT, y], QUIET.right(), Brush::end_of(&self.path(node), QUIET, 136.0));
        }
    }

    /// A box of its own, with the largest first.
    fn passes(&self, brush: &mut Brush, corner: Vec2) {
        const MOST_LISTED: usize = 18;
        let mut passes = self.stats.passes.clone();
        if passes.is_empty() {
            return;
        }
        let pixels: u64 = passes.iter().map(Pass::pixels).sum();
        let title = format!("{} passes", passes.len());
        passes.sort_by_key(|pass| Reverse(pass.pixels()));
        passes.truncate(MOST_LISTED);
        let size = Vec2::new(SIZE.x, 40.0 + passes.len() as f32 * LINE);
        brush.fill_rounded(Rect { min: corner, max: corner + size }, BACKGROUND);
        let at = |x: f32, y: f32| (corner + Vec2::new(x, y)).to_array();
        brush.write(at(LEFT, 18.0), LARGE, title);
        brush.write(at(RIGHT, 19.0), PLAIN.right(), format!("{pixels} pixels"));
        for (row, pass) in passes.iter().enumerate() {
            let y = 40.0 + row as f32 * LINE;
            let owner =
                pass.node.map_or_else(|| format!("camera {}", pass.camera), |node| self.path(node));
            let [width, height] = pass.size;
            brush.write(at(LEFT, y), QUIET, Brush::end_of(&owner, QUIET, 112.0));
            brush.write(at(LEFT + 120.0, y), PLAIN, pass.name);
            brush.write(at(RIGHT, y), PLAIN.right(), format!("{width}×{height}"));
        }
    }

    fn keys(&self, brush: &mut Brush, y: f32) {
        let keys = [
            ("F3", "close", false),
            ("F4", "tint", self.tints),
            ("F7", "step draws", self.shown_draws.is_some()),
            ("F5", "pipeline", false),
            ("F6", "batching", false),
        ];
        let is_comparing = self.notice.as_ref().is_some_and(|notice| notice.progress < 1.0);
        let compare = Comparer::IS_BUILT.then_some(("F8", "compare", is_comparing));
        for (index, (name, action, is_on)) in keys.into_iter().chain(compare).enumerate() {
            let (x, y) = (LEFT + (index % 3) as f32 * WIDTH / 3.0, y + (index / 3) as f32 * 20.0);
            key(brush, Rect::new(x, y - LINE / 2.0, 22.0, LINE), name, action, is_on);
        }
    }

    fn path(&self, node: NodeId) -> String {
        let path = self.scene.node(node).map(|node| node.path().replace(char::is_control, " "));
        path.unwrap_or_else(|_| "a removed node".into())
    }
}

fn tell(brush: &mut Brush, notice: &Notice) {
    progress(brush, &notice.heading, notice.progress);
    let detail = notice.detail.replace(char::is_control, " ");
    brush.write([LEFT, 83.0], PLAIN, Brush::end_of(&detail, PLAIN, WIDTH));
}

/// A heading over a bar, in the place of the graph.
fn progress(brush: &mut Brush, heading: &str, share: f32) {
    let ink = Ink { color: ACCENT, ..LARGE };
    brush.write([LEFT, 48.0], ink, Brush::end_of(heading, ink, WIDTH));
    let track = Rect::new(LEFT, 63.0, WIDTH, 4.0);
    brush.fill(track, WAITING);
    brush.fill(track.part(Rect::new(0.0, 0.0, share, 1.0)), ACCENT);
}

fn key(brush: &mut Brush, cap: Rect, name: &str, action: &str, is_on: bool) {
    let (face, color) = if is_on { (ACCENT, Color::BLACK) } else { (RULE, PLAIN.color) };
    brush.fill_rounded(cap, face);
    brush.write(cap.center().into(), Ink { color, ..SMALL }.centered(), name);
    brush.write([cap.max.x + 6.0, cap.center().y], QUIET, action);
}
