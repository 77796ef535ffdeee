//! Where a search keeps what it knows of each state.

use alloc::vec::Vec;

use super::pages::Pages;
use crate::memory::{OutOfMemory, make_room, reserve, touch};

/// The link of a state that the search began on.
pub(crate) const SEED: u32 = u32::MAX;

/// The best way to a state that is known so far.
#[derive(Clone, Copy, Debug)]
#[repr(Rust, packed(4))]
pub(crate) struct Label {
    /// Negative once the state has been expanded at this cost.
    signed_cost: f64,
    /// How the state was reached, in the space's own terms: its parent, at least.
    pub(crate) link: u32,
}

impl Label {
    #[inline(always)]
    pub(crate) fn open(cost: f64, link: u32) -> Self {
        Self { signed_cost: cost, link }
    }

    /// Infinite until the state is reached.
    #[inline(always)]
    pub(crate) fn cost(self) -> f64 {
        self.signed_cost.abs()
    }

    #[inline(always)]
    pub(crate) fn is_reached(self) -> bool {
        self.cost() < f64::INFINITY
    }

    #[inline(always)]
    pub(super) fn is_closed(self) -> bool {
        self.signed_cost.is_sign_negative()
    }

    #[inline(always)]
    pub(super) fn close(&mut self) {
        self.signed_cost = -self.cost();
    }
}

impl Default for Label {
    #[inline(always)]
    fn default() -> Self {
        Self::open(f64::INFINITY, SEED)
    }
}

/// A label for each state. Clearing never takes longer than the search did.
pub(crate) trait Store {
    fn clear(&mut self);
    fn label(&self, state: u32) -> Label;
    fn label_mut(&mut self, state: u32) -> Result<&mut Label, OutOfMemory>;

    /// The costs of three states in a row.
    #[inline(always)]
    fn three_costs(&self, first: u32) -> [f64; 3] {
        costs_one_by_one(self, first)
    }
}

#[inline(never)]
fn costs_one_by_one(store: &(impl Store + ?Sized), first: u32) -> [f64; 3] {
    [0, 1, 2].map(|at| store.label(first.wrapping_add(at)).cost())
}

/// For searches that reach states whose numbers are near one another.
pub(crate) type Dense = Pages<Label>;

impl Store for Dense {
    fn clear(&mut self) {
        Pages::clear(self);
    }

    #[inline(always)]
    fn label(&self, state: u32) -> Label {
        self.get(state)
    }

    #[inline(always)]
    fn label_mut(&mut self, state: u32) -> Result<&mut Label, OutOfMemory> {
        self.get_mut(state)
    }

    #[inline(always)]
    fn three_costs(&self, first: u32) -> [f64; 3] {
        match self.three(first) {
            Some([one, two, three]) => [one.cost(), two.cost(), three.cost()],
            None => costs_one_by_one(self, first),
        }
    }
}

/// For searches that reach a few scattered states: a sparse set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sparse {
    /// For each state, its place in `labels`, which is valid only if that entry agrees. So the
    /// table is never cleared.
    places: Vec<u32>,
    labels: Vec<(u32, Label)>,
}

impl Sparse {
    /// Must come before a search of so many states.
    #[inline]
    pub(crate) fn fit(&mut self, states: usize) -> Result<(), OutOfMemory> {
        make_room(&mut self.places, states)
    }

    pub(crate) fn warm_up(&mut self, states: usize, reached: usize) {
        touch(&mut self.places, states);
        touch(&mut self.labels, reached);
        self.labels.clear();
    }
}

impl Store for Sparse {
    fn clear(&mut self) {
        self.labels.clear();
    }

    #[inline(always)]
    fn label(&self, state: u32) -> Label {
        let entry = self.labels.get(self.places[state as usize] as usize);
        entry.filter(|entry| entry.0 == state).map_or_else(Label::default, |entry| entry.1)
    }

    #[inline(always)]
    fn label_mut(&mut self, state: u32) -> Result<&mut Label, OutOfMemory> {
        let place = &mut self.places[state as usize];
        if self.labels.get(*place as usize).is_none_or(|entry| entry.0 != state) {
            reserve(&mut self.labels, 1)?;
            *place = self.labels.len() as u32;
            self.labels.push((state, Label::default()));
        }
        Ok(&mut self.labels[*place as usize].1)
    }
}
