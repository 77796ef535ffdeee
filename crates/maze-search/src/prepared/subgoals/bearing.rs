//! Which way an edge of the subgoal graph points, and which edges can follow it in a shortest route.
//!
//! An edge's moves can be made in any order. So if any move of one edge and any move of the next
//! could together be cut short, the two are not *taut*, and no shortest route has them in a row.

use alloc::vec::Vec;
use core::array;
use core::ops::Range;

use crate::cells::Spot;
use crate::sort::sort_stably;
use crate::uniform::Metric;

const BEARINGS: usize = 16;

/// One of the eight directions, or the wedge between two of them, counted clockwise from the right.
/// Edges with one bearing are made of the same moves. The value `BEARINGS` stands for no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bearing(u8);

impl Bearing {
    #[inline]
    pub(super) fn of(from: Spot, to: Spot) -> Self {
        /// The signs of x, y and |x| - |y|, as a number in base 3.
        const fn signs(Spot { x, y }: Spot) -> usize {
            (13 + 9 * x.signum() + 3 * y.signum() + (x.abs() - y.abs()).signum()) as usize
        }
        const BY_SIGNS: [Bearing; 27] = {
            let (mut table, mut at) = ([Bearing(BEARINGS as u8); 27], 0);
            while at < BEARINGS as u8 {
                table[signs(Bearing(at).example())] = Bearing(at);
                at += 1;
            }
            table
        };
        BY_SIGNS[signs(Spot { x: to.x - from.x, y: to.y - from.y })]
    }

    /// A short offset that has this bearing.
    const fn example(self) -> Spot {
        const X: [i32; BEARINGS] = [2, 2, 2, 1, 0, -1, -2, -2, -2, -2, -2, -1, 0, 1, 2, 2];
        Spot { x: X[self.0 as usize], y: X[(self.0 as usize + 12) % BEARINGS] }
    }

    /// The one or two moves that it is made of.
    fn moves(self, metric: Metric) -> impl Iterator<Item = Spot> {
        let lines = metric.lines(Spot::default(), self.example());
        lines.into_iter().filter(|line| line.moves > 0).map(|line| line.step)
    }
}

/// Which of the four cells that touch a subgoal diagonally are walls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walls(u8);

impl Walls {
    pub(super) fn around(subgoal: Spot, is_blocked: impl Fn(Spot) -> bool) -> Self {
        let diagonals = [(-1, -1), (1, -1), (-1, 1), (1, 1)].map(|(x, y)| Spot { x, y });
        let is_wall = |step: &Spot| is_blocked(subgoal.moved(step.x, step.y));
        Self(diagonals.into_iter().filter(is_wall).map(Self::bit).sum())
    }

    fn bit(diagonal: Spot) -> u8 {
        1 << (u8::from(diagonal.x > 0) + 2 * u8::from(diagonal.y > 0))
    }

    /// The bearings that are taut after `arrival`, which are always an arc. `[first, end, wrapped]`
    /// stands for `first..end` and, if the arc passes bearing 0, `0..wrapped`.
    fn taut_arc(self, metric: Metric, arrival: Bearing) -> [u8; 3] {
        const ALL: u8 = BEARINGS as u8;
        if arrival.0 == ALL {
            return [0, ALL, 0];
        }
        let is_turn_taut = |last: Spot, next: Spot| match last.x * next.x + last.y * next.y {
            alignment if metric == Metric::Manhattan => alignment >= 0,
            0 if last.x * last.y == 0 => self.0 & Self::bit(next.moved(-last.x, -last.y)) != 0,
            alignment => alignment > 0,
        };
        let is_taut = |onward: &u8| {
            let mut nexts = Bearing(onward % ALL).moves(metric);
            nexts.all(|next| arrival.moves(metric).all(|last| is_turn_taut(last, next)))
        };
        let before = (0..arrival.0 + ALL).rev().take_while(is_taut).count() as u8;
        let first = (arrival.0 + ALL - before) % ALL;
        let end = first + (0..ALL).filter(is_taut).count() as u8;
        [first, end.min(ALL), end.saturating_sub(ALL)]
    }
}

/// Where one subgoal's items are.
#[derive(Clone, Copy, Debug)]
struct List {
    first: u32,
    /// For each bearing, the offset of its first item from `first`. The last entry is the list's length.
    before: [u16; BEARINGS + 1],
    walls: Walls,
}

/// For each subgoal, a list of items, such as its edges, sorted by the bearing on which they leave it. A
/// route that arrives on one bearing can leave on only a few, so most of the list is skipped.
#[derive(Clone, Debug)]
pub(super) struct ByBearing<T> {
    pub(super) items: Vec<T>,
    lists: Vec<List>,
    /// [`Walls::taut_arc`] for each pattern of walls and each bearing of arrival.
    arcs: Vec<[[u8; 3]; BEARINGS + 1]>,
}

impl<T: Copy> ByBearing<T> {
    pub(super) fn with_capacity(metric: Metric, lists: usize, items: usize) -> Self {
        let arcs = |walls| array::from_fn(|at| Walls(walls).taut_arc(metric, Bearing(at as u8)));
        let (items, lists) = (Vec::with_capacity(items), Vec::with_capacity(lists));
        Self { items, lists, arcs: (0..16).map(arcs).collect() }
    }

    /// Adds the next subgoal's list. `None` if it is too long.
    pub(super) fn push(
        &mut self,
        walls: Walls,
        items: &mut [T],
        bearing: impl Fn(&T) -> Bearing,
    ) -> Option<()> {
        u16::try_from(items.len()).ok()?;
        sort_stably(items, |item| bearing(item).0);
        let before =
            array::from_fn(|at| items.partition_point(|item| bearing(item).0 < at as u8) as u16);
        self.lists.push(List { first: self.items.len() as u32, before, walls });
        self.items.extend_from_slice(items);
        Some(())
    }

    /// The ranges of `items` by which a shortest route can go on from `subgoal`.
    #[inline]
    pub(super) fn taut(&self, subgoal: u32, arrival: Bearing) -> [Range<usize>; 2] {
        let List { first, before, walls } = &self.lists[subgoal as usize];
        let place = |bearing: u8| *first as usize + usize::from(before[usize::from(bearing)]);
        let [from, to, wrapped] = self.arcs[usize::from(walls.0)][usize::from(arrival.0)];
        [place(from)..place(to), *first as usize..place(wrapped)]
    }

    pub(super) fn memory(&self) -> usize {
        size_of_val(&self.items[..]) + size_of_val(&self.lists[..])
    }
}
