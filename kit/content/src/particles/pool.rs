//! An emitter's particles, in order of birth.

use std::collections::VecDeque;

use glam::{Vec2, Vec4};
use twinpipe_gfx::Rect;

use super::lanes::{Vectors, copy_lane};
use super::packet::{Look, Packet, PoseInputs, Trajectory, Turn};

/// The time of death of a lane that holds no particle.
const VACANT: f32 = f32::NEG_INFINITY;

/// A dead particle keeps its lane until its whole packet is dead, or the gaps are worth closing.
#[derive(Clone, Default)]
pub(super) struct Pool {
    /// The parts of each packet lie apart, because steering reads only trajectories, counting only
    /// deaths, and drawing often no turns.
    trajectories: VecDeque<Trajectory>,
    looks: VecDeque<Look>,
    turns: VecDeque<Turn>,
    deaths: VecDeque<Vec4>,
    /// How many lanes of the last packet have yet to be used.
    free_lanes: usize,
    /// How many were alive at `settled_at`.
    live: usize,
    settled_at: f32,
    /// The time of each birth since then, in order.
    births: Vec<f32>,
    /// Scratch space: the time and index of each death since then.
    dying: Vec<(f32, u32)>,
}

impl Pool {
    pub fn live(&self) -> usize {
        self.live
    }

    /// The time by the particles' clock.
    pub fn time(&self) -> f32 {
        self.settled_at
    }

    /// The parts of each packet.
    pub fn iter(&self) -> impl Iterator<Item = (&Trajectory, &Look, &Turn, Vec4)> {
        let parts =
            self.trajectories.iter().zip(self.looks.iter().zip(&self.turns)).zip(&self.deaths);
        parts.map(|((trajectory, (look, turn)), death)| (trajectory, look, turn, *death))
    }

    /// A rectangle round the live particles, if each shows this part of its own coordinates.
    pub fn extent(&self, part: Rect, inputs: &PoseInputs) -> Rect {
        let (middle, half) = (Vectors::splat(part.center()), Vectors::splat(part.size() / 2.0));
        let mut min = [Vec4::MAX; 2];
        let mut max = [Vec4::MIN; 2];
        for (trajectory, look, turn, death) in self.iter() {
            let is_alive = death.cmpgt(Vec4::splat(inputs.time));
            let (placed, _) = trajectory.pose(look, turn, death, inputs);
            let center = placed.point(middle);
            let reach = placed.x_axis.abs() * half.x + placed.y_axis.abs() * half.y;
            for (axis, (at, reach)) in
                [(center.x, reach.x), (center.y, reach.y)].into_iter().enumerate()
            {
                min[axis] = Vec4::select(is_alive, (at - reach).min(min[axis]), min[axis]);
                max[axis] = Vec4::select(is_alive, (at + reach).max(max[axis]), max[axis]);
            }
        }
        Rect {
            min: Vec2::from(min.map(Vec4::min_element)),
            max: Vec2::from(max.map(Vec4::max_element)),
        }
    }

    pub fn trajectories_mut(&mut self) -> impl Iterator<Item = &mut Trajectory> {
        self.trajectories.iter_mut()
    }

    pub fn looks_mut(&mut self) -> impl Iterator<Item = (&mut Look, &mut Turn)> {
        self.looks.iter_mut().zip(&mut self.turns)
    }

    /// Ends all particles, and sets the clock.
    pub fn clear(&mut self, time: f32) {
        self.drop_oldest(self.deaths.len());
        self.live = 0;
        self.settled_at = time;
    }

    fn drop_oldest(&mut self, packets: usize) {
        self.trajectories.drain(..packets);
        self.looks.drain(..packets);
        self.turns.drain(..packets);
        self.deaths.drain(..packets);
        if self.deaths.is_empty() {
            self.free_lanes = 0;
        }
    }

    /// Puts the particle in a packet's lane at an index of the pool.
    #[inline]
    fn put(&mut self, index: usize, packet: &Packet, lane: usize) {
        copy_lane(&packet.trajectory, lane, &mut self.trajectories[index / 4], index % 4);
        copy_lane(&packet.look, lane, &mut self.looks[index / 4], index % 4);
        copy_lane(&packet.turn, lane, &mut self.turns[index / 4], index % 4);
        copy_lane(&packet.death, lane, &mut self.deaths[index / 4], index % 4);
    }

    /// Adds `count` particles, then needs [`settle`](Self::settle). `make` is given the number of
    /// the particle in each lane, counted from 0.
    pub fn add(&mut self, count: u32, mut make: impl FnMut([u32; 4]) -> Packet) {
        for first in (0..count).step_by(4) {
            let packet = make([0, 1, 2, 3].map(|lane| first + lane));
            let wanted = (1 << (count - first).min(4)) - 1;
            for lane in each(packet.death.cmpgt(packet.trajectory.birth).bitmask() & wanted) {
                if self.free_lanes == 0 {
                    self.trajectories.push_back(packet.trajectory);
                    self.looks.push_back(packet.look);
                    self.turns.push_back(packet.turn);
                    self.deaths.push_back(Vec4::splat(VACANT));
                    self.free_lanes = 4;
                }
                self.put(self.deaths.len() * 4 - self.free_lanes, &packet, lane);
                self.free_lanes -= 1;
                self.births.push(packet.trajectory.birth[lane]);
            }
        }
    }

    /// Plays out the births and deaths up to `time`, so that no more than `capacity` ever live.
    pub fn settle(&mut self, time: f32, capacity: usize) {
        if self.live + self.births.len() > capacity {
            self.make_room(time, capacity);
        }
        self.births.clear();
        self.settled_at = time;
        self.live = self.deaths.iter().map(|death| alive(*death, time).count_ones() as usize).sum();
        self.drop_oldest(self.deaths.iter().take_while(|death| alive(**death, time) == 0).count());
        if self.deaths.len() * 4 > self.live + self.live / 8 + 16 {
            self.close_gaps();
        }
    }

    /// Moves particles towards the young end, where there are fewest gaps, keeping their order.
    fn close_gaps(&mut self) {
        let mut first = self.deaths.len() * 4 - self.free_lanes;
        for source in (0..self.deaths.len()).rev() {
            let death = self.deaths[source];
            let lanes = alive(death, self.settled_at);
            if lanes == 0b1111 && first == (source + 1) * 4 {
                first -= 4;
                continue;
            }
            let trajectory = self.trajectories[source];
            let look = self.looks[source];
            let turn = self.turns[source];
            let packet = Packet { trajectory, look, turn, death };
            self.deaths[source] = Vec4::splat(VACANT);
            first -= lanes.count_ones() as usize;
            each(lanes).zip(first..).for_each(|(lane, index)| self.put(index, &packet, lane));
        }
        self.drop_oldest(first / 4);
    }

    /// Ends the oldest particle at each birth that finds no room. A particle's fate thus depends
    /// only on younger ones, so a long step need not replay what came before them.
    fn make_room(&mut self, until: f32, capacity: usize) {
        self.dying.clear();
        for (packet, death) in self.deaths.iter().enumerate() {
            let lanes = alive(*death, self.settled_at) & !alive(*death, until);
            self.dying.extend(each(lanes).map(|lane| (death[lane], (packet * 4 + lane) as u32)));
        }
        self.dying.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let mut dying = self.dying.iter().peekable();
        let mut live = self.live;
        let mut oldest = 0;
        // With no birth, it is the capacity that has shrunk.
        let arrivals = self.births.iter().map(|time| (*time, 1));
        for (time, arrived) in [(self.settled_at, 0)].into_iter().chain(arrivals) {
            while let Some((_, index)) = dying.next_if(|(death, _)| *death <= time) {
                live -= usize::from(*index as usize >= oldest);
            }
            live += arrived;
            while live > capacity {
                let death = std::mem::replace(&mut self.deaths[oldest / 4][oldest % 4], VACANT);
                live -= usize::from(death > time);
                oldest += 1;
            }
        }
    }

    /// Has the clock begin now.
    pub fn reset_clock(&mut self) {
        let time = std::mem::take(&mut self.settled_at);
        self.deaths.iter_mut().for_each(|death| *death -= time);
        self.trajectories.iter_mut().for_each(|trajectory| trajectory.birth -= time);
    }
}

/// A bit for each lane that is alive.
#[inline]
pub(super) fn alive(death: Vec4, time: f32) -> u32 {
    death.cmpgt(Vec4::splat(time)).bitmask()
}

fn each(mut lanes: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then(|| lanes.trailing_zeros() as usize);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}
