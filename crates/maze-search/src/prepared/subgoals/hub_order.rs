//! Which subgoal to make a hub next: the one on the most shortest routes that no hub is on yet.
//!
//! The routes are counted in a sample of shortest-path trees, which is drawn afresh when half of it
//! has been covered. Any order is correct; a good one makes small labels.
//!
//! Daniel Delling, Andrew V. Goldberg, Thomas Pajor and Renato F. Werneck, "Robust Distance Queries
//! on Massive Networks", Algorithms (ESA 2014), Springer, pages 321–333.

use alloc::collections::BinaryHeap;
use alloc::vec;
use alloc::vec::Vec;

use super::labelling::Labelling;
use super::tree::{Slot, lay_out};
use crate::sort::sort_by_key;

/// A sample holds each subgoal about this many times.
const DEPTH: usize = 16;
/// The most nodes in a sample, which bounds its memory.
const MOST_SAMPLED: usize = 200_000;
const NONE: u32 = u32::MAX;

/// A subgoal in a sampled tree. Each tree is listed depth first.
#[derive(Clone, Copy, Debug, Default)]
struct Sample {
    subgoal: u32,
    parent: u32,
    size: u32,
    /// The routes from the root that pass here and are not yet covered.
    routes: u32,
    /// The same subgoal in an earlier tree.
    twin: u32,
}

pub(super) struct HubOrder {
    /// The subgoals that are not hubs, well shuffled, to take roots from in turn.
    candidates: Vec<u32>,
    samples: Vec<Sample>,
    /// For each subgoal, its last sample, and the sum of its samples' routes.
    latest: Vec<u32>,
    scores: Vec<u32>,
    /// Scores only fall, so one that is still true when it comes to the top is the highest.
    best: BinaryHeap<(u32, u32)>,
    roots: usize,
    uncovered: usize,
    resample_below: usize,
}

impl HubOrder {
    pub(super) fn new(subgoals: usize) -> Self {
        let mut candidates: Vec<u32> = (0..subgoals as u32).collect();
        sort_by_key(&mut candidates, |subgoal| subgoal.wrapping_mul(0x9e37_79b9));
        Self {
            candidates,
            samples: Vec::new(),
            latest: vec![NONE; subgoals],
            scores: vec![0; subgoals],
            best: BinaryHeap::new(),
            roots: 1,
            uncovered: 0,
            resample_below: 0,
        }
    }

    /// The next hub, of which there must be one. `None` if the budget will not last.
    pub(super) fn next(&mut self, labelling: &mut Labelling<'_>) -> Option<u32> {
        if self.uncovered <= self.resample_below {
            self.resample(labelling)?;
        }
        labelling.is_on_course(self.uncovered / self.roots).then_some(())?;
        loop {
            let (score, subgoal) = self.best.pop()?;
            match self.scores[subgoal as usize] {
                now if now == score => {
                    self.cover(subgoal);
                    return Some(subgoal);
                }
                0 => {}
                now => self.best.push((now, subgoal)),
            }
        }
    }

    fn resample(&mut self, labelling: &mut Labelling<'_>) -> Option<()> {
        self.candidates.retain(|&subgoal| !labelling.is_hub(subgoal));
        self.samples.clear();
        self.latest.fill(NONE);
        self.scores.fill(0);
        let (wanted, mut roots, mut slots) =
            ((self.candidates.len() * DEPTH).min(MOST_SAMPLED), 0, Vec::new());
        while roots < self.candidates.len() && self.samples.len() < wanted {
            let (tree, first) =
                (labelling.uncovered(self.candidates[roots])?, self.samples.len() as u32);
            lay_out(tree, &mut slots);
            self.samples.resize(self.samples.len() + tree.len(), Sample::default());
            for (node, &Slot { place, size, .. }) in tree.iter().zip(&slots) {
                let parent =
                    if place == 0 { NONE } else { first + slots[node.parent as usize].place };
                let twin =
                    core::mem::replace(&mut self.latest[node.subgoal as usize], first + place);
                self.samples[(first + place) as usize] =
                    Sample { subgoal: node.subgoal, parent, size, routes: size, twin };
                self.scores[node.subgoal as usize] += size;
            }
            roots += 1;
        }
        (self.roots, self.uncovered) = (roots, self.samples.len());
        // A sample of every root is the whole truth, and lasts to the end.
        self.resample_below = if roots == self.candidates.len() { 0 } else { self.uncovered / 2 };
        self.candidates.rotate_left(roots);
        let scored =
            self.candidates.iter().map(|&subgoal| (self.scores[subgoal as usize], subgoal));
        self.best = scored.filter(|&(score, _)| score > 0).collect();
        Some(())
    }

    /// Takes the routes through `subgoal` out of the sample.
    fn cover(&mut self, subgoal: u32) {
        let mut at = self.latest[subgoal as usize];
        while let Some(&Sample { parent, size, routes, twin, .. }) = self.samples.get(at as usize) {
            if routes > 0 {
                self.uncovered -= routes as usize;
                for sample in &mut self.samples[at as usize..(at + size) as usize] {
                    self.scores[sample.subgoal as usize] -= core::mem::take(&mut sample.routes);
                }
                let mut above = parent;
                while let Some(sample) = self.samples.get_mut(above as usize) {
                    sample.routes -= routes;
                    self.scores[sample.subgoal as usize] -= routes;
                    above = sample.parent;
                }
            }
            at = twin;
        }
    }
}
