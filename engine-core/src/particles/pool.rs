//! An emitter's particles, in order of birth.

use std::collections::VecDeque;

use glam::{UVec4, Vec4};

use super::cohort::Cohort;

/// The time of death of a lane that holds no particle.
const VACANT: f32 = f32::NEG_INFINITY;

/// Particles never move here. A dead one keeps its lane until its whole cohort can be dropped, which
/// costs less than closing the gap and keeps the draw order.
#[derive(Clone, Default)]
pub(super) struct Pool {
    cohorts: VecDeque<Cohort>,
    /// One for each cohort; apart from them, because counting reads nothing else.
    deaths: VecDeque<Vec4>,
    /// How many lanes of the last cohort have yet to be used.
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

    /// Each cohort, with its times of death.
    pub fn iter(&self) -> impl Iterator<Item = (&Cohort, Vec4)> {
        self.cohorts.iter().zip(self.deaths.iter().copied())
    }

    pub fn cohorts_mut(&mut self) -> impl Iterator<Item = &mut Cohort> {
        self.cohorts.iter_mut()
    }

    /// Ends all particles, and sets the clock.
    pub fn clear(&mut self, time: f32) {
        self.cohorts.clear();
        self.deaths.clear();
        (self.free_lanes, self.live, self.settled_at) = (0, 0, time);
    }

    /// Adds `count` particles, then needs [`settle`](Self::settle). `make` is given the number of
    /// the particle in each lane, from 0, and returns their births and what [`Cohort::new`] does.
    pub fn add(&mut self, count: u32, mut make: impl FnMut(UVec4) -> (Vec4, (Cohort, Vec4))) {
        const LANES: UVec4 = UVec4::new(0, 1, 2, 3);
        let mut added = 0;
        while added < count {
            let first = (4 - self.free_lanes as u32) % 4;
            let end = 4.min(first + count - added);
            let (birth, (cohort, death)) =
                make((LANES + added).saturating_sub(UVec4::splat(first)));
            if first == 0 {
                self.cohorts.push_back(cohort);
                self.deaths.push_back(Vec4::splat(VACANT));
            } else if let Some(last) = self.cohorts.back_mut() {
                last.adopt(LANES.as_vec4().cmpge(Vec4::splat(first as f32)), &cohort);
            }
            let last = self.deaths.len() - 1;
            for lane in (first as usize..end as usize).filter(|lane| death[*lane] > birth[*lane]) {
                self.deaths[last][lane] = death[lane];
                self.births.push(birth[lane]);
            }
            (added, self.free_lanes) = (added + end - first, 4 - end as usize);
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
        while self.deaths.pop_front_if(|death| alive(*death, time) == 0).is_some() {
            self.cohorts.pop_front();
        }
        // Only a long life ahead of many short ones holds up so many.
        if self.cohorts.len() > 2 * self.live + 16 {
            let mut deaths = self.deaths.iter();
            self.cohorts.retain(|_| deaths.next().is_some_and(|death| alive(*death, time) != 0));
            self.deaths.retain(|death| alive(*death, time) != 0);
            self.free_lanes = 0;
        }
        if self.cohorts.is_empty() {
            self.free_lanes = 0;
        }
    }

    /// Ends the oldest particle at each birth that finds no room. A particle's fate thus depends
    /// only on younger ones, so a long step need not replay what came before them.
    fn make_room(&mut self, until: f32, capacity: usize) {
        self.dying.clear();
        for (cohort, death) in self.deaths.iter().enumerate() {
            let lanes = alive(*death, self.settled_at) & !alive(*death, until);
            self.dying.extend(each(lanes).map(|lane| (death[lane], (cohort * 4 + lane) as u32)));
        }
        self.dying.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (mut dying, mut live, mut oldest) = (self.dying.iter().peekable(), self.live, 0);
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

    /// Has the clock begin at `time`, after `last_touch` has seen each cohort by the old one.
    pub fn rebase(&mut self, time: f32, mut last_touch: impl FnMut(&mut Cohort)) {
        self.settled_at -= time;
        self.deaths.iter_mut().for_each(|death| *death -= time);
        for cohort in &mut self.cohorts {
            last_touch(cohort);
            cohort.rebase(time);
        }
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
