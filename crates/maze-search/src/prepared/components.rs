//! Connected components, kept up to date under edits, so that an unreachable goal is known at once.
//!
//! Invariant: two open cells have labels with one root exactly when moves join them, taken either
//! way. An edit that joins components unites their labels. One that may split a component starts a
//! breadth-first search on each side, in turns, so the work follows the smaller part. If both parts
//! are large, the labels are dropped.
//!
//! Shimon Even and Yossi Shiloach, "An On-Line Edge-Deletion Problem", Journal of the ACM 28(1),
//! 1981, pages 1–4.

use alloc::vec::Vec;
use core::array;

use grid_geometry::Direction8;

use crate::cells::{DirectionSet, Rect, Spot};
use crate::memory::{OutOfMemory, reserve, zeros};
use crate::space::{FarEnd, Flow, MazeGraph, inside};

/// While a split is sought, the cells that each side has reached have these labels.
const FIRST_SIDE: u32 = u32::MAX - SIDES as u32;
const SIDES: usize = 9;
/// A split is given up once it has reached one cell in so many, or this many. Labelling afresh, if that
/// is ever needed, is then about as quick.
const CELLS_A_SPLIT: usize = 32;
const LEAST_SPLIT: usize = 1024;

/// Disjoint sets of labels, united by rank.
#[derive(Clone, Debug, Default)]
struct UnionFind {
    parents: Vec<u32>,
    ranks: Vec<u8>,
}

impl UnionFind {
    fn add(&mut self) -> u32 {
        self.parents.push(self.parents.len() as u32);
        self.ranks.push(0);
        self.parents.len() as u32 - 1
    }

    #[inline]
    fn root(&self, mut label: u32) -> u32 {
        while self.parents[label as usize] != label {
            label = self.parents[label as usize];
        }
        label
    }

    #[inline]
    fn unite(&mut self, one: u32, other: u32) {
        let [one, other] = [one, other].map(|label| self.root(label) as usize);
        let (low, high) =
            if self.ranks[one] < self.ranks[other] { (one, other) } else { (other, one) };
        self.parents[low] = high as u32;
        self.ranks[high] += u8::from(low != high && self.ranks[low] == self.ranks[high]);
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Components {
    /// Each cell's label. A blocked cell's means nothing.
    labels: Vec<u32>,
    sets: UnionFind,
    sides: [Vec<u32>; SIDES],
}

impl Components {
    pub(crate) fn new(graph: MazeGraph<'_>) -> Result<Self, OutOfMemory> {
        let (space, numbering) = (graph.space, graph.space.numbering);
        let (mut labels, mut runs) = (zeros::<u32>(numbering.size.area())?, UnionFind::default());
        let width = numbering.size.width();
        let is_plain = |cell| !graph.is_directed && !space.is_irregular(cell);
        let runs_on = |cell| space.moves_of(cell).has(Direction8::Right) && is_plain(cell + 1);
        // Where a row and the one above both run on from cells that are joined, so are the cells that follow.
        let joined_after = |cell: u32, left_in_row: u32| {
            let are_joined =
                |&at: &u32| runs_on(at) && runs_on(at - width) && runs_on(at - width + 1);
            let most = if is_plain(cell - width) { left_in_row.saturating_sub(1) } else { 0 };
            (cell..cell + most).take_while(are_joined).count()
        };
        let mut others = Vec::new();
        for y in 0..numbering.size.height() as i32 {
            reserve(&mut runs.parents, width as usize)?;
            let (mut run, mut joined, mut x) = (0, 0, -1);
            while x + 1 < width as i32 {
                x += 1;
                let (spot, cell) = (Spot { x, y }, y as u32 * width + x as u32);
                if !space.fits(spot) {
                    continue;
                }
                let moves =
                    if is_plain(cell) { space.moves_of(cell) } else { DirectionSet::default() };
                if !is_plain(cell) {
                    reserve(&mut others, 1)?;
                    others.push(spot);
                }
                if !moves.has(Direction8::Left) {
                    run = runs.add();
                    joined = run;
                }
                labels[cell as usize] = run;
                for direction in [Direction8::UpLeft, Direction8::Up, Direction8::UpRight] {
                    let above = labels.get(numbering.step(cell, direction) as usize).copied();
                    if let Some(above) =
                        above.filter(|&above| moves.has(direction) & (above != joined))
                    {
                        runs.unite(above, run);
                        joined = above;
                    }
                }
                if moves.has(Direction8::Up) {
                    let joined_cells = joined_after(cell, width - 1 - x as u32);
                    labels[cell as usize + 1..][..joined_cells].fill(run);
                    x += joined_cells as i32;
                }
            }
        }
        let mut components = Self { labels, sets: runs, sides: Default::default() };
        others.into_iter().for_each(|spot| components.unite_around(graph, spot));
        components.renumber();
        Ok(components)
    }

    /// Gives each component one label.
    fn renumber(&mut self) {
        let runs = core::mem::take(&mut self.sets);
        let mut numbers = Vec::with_capacity(runs.parents.len());
        for (run, &parent) in (0..).zip(&runs.parents) {
            numbers.push(if run == parent { self.sets.add() } else { 0 });
        }
        (0..numbers.len()).for_each(|run| numbers[run] = numbers[runs.root(run as u32) as usize]);
        for label in &mut self.labels {
            *label = numbers.get(*label as usize).copied().unwrap_or(0);
        }
    }

    /// Equal for two open cells exactly when they are in one component.
    #[inline]
    pub(crate) fn of(&self, cell: u32) -> u32 {
        if self.is_all_one() { 0 } else { self.sets.root(self.labels[cell as usize]) }
    }

    #[inline]
    pub(crate) fn is_all_one(&self) -> bool {
        self.sets.parents.len() == 1
    }

    /// Whether edits have left so many labels behind that it is time to begin again.
    fn is_worn(&self) -> bool {
        self.sets.parents.len() > self.labels.len() + 1024
    }

    fn unite_around(&mut self, graph: MazeGraph<'_>, spot: Spot) {
        let label = self.labels[graph.space.numbering.cell(spot) as usize];
        neighbors(graph, spot, |cell| self.sets.unite(label, self.labels[cell as usize]));
    }

    /// Takes in that `spot` was opened, and says whether the labels are still worth keeping.
    pub(crate) fn open(&mut self, graph: MazeGraph<'_>, spot: Spot) -> bool {
        let mut label = None;
        neighbors(graph, spot, |cell| label = Some(self.labels[cell as usize]));
        self.labels[graph.space.numbering.cell(spot) as usize] =
            label.unwrap_or_else(|| self.sets.add());
        if !is_ring_unbroken(graph, spot) {
            self.join(graph, spot);
        }
        !self.is_worn()
    }

    /// Takes in that `spot` was blocked, and says whether the labels are still right and worth keeping.
    pub(crate) fn close(&mut self, graph: MazeGraph<'_>, spot: Spot) -> bool {
        // The far end of a link may be a whole floor away by any other route.
        let cell = graph.space.numbering.cell(spot);
        let has_link = |flow| !graph.space.links_at(cell, flow).is_empty();
        is_ring_unbroken(graph, spot)
            || !has_link(Flow::Forward) && !has_link(Flow::Backward) && self.split(graph, spot)
    }

    /// Takes in that there are new moves among the cells round `spot`.
    pub(crate) fn join(&mut self, graph: MazeGraph<'_>, spot: Spot) {
        around(graph, spot).for_each(|spot| self.unite_around(graph, spot));
    }

    /// Takes in that moves among the cells round `spot` are gone, and says whether the labels are still
    /// right and worth keeping.
    pub(crate) fn split(&mut self, graph: MazeGraph<'_>, spot: Spot) -> bool {
        let mut cells = around(graph, spot).map(|spot| graph.space.numbering.cell(spot));
        let mut seeds: [_; SIDES] =
            array::from_fn(|_| cells.next().map(|cell| (cell, self.of(cell))));
        while let Some(&(_, root)) = seeds.iter().flatten().next() {
            for (side, seed) in seeds.iter_mut().enumerate() {
                // On a map that wraps in a cell or two, a cell comes twice.
                let cell = seed.take_if(|seed| seed.1 == root).map(|seed| seed.0);
                if let Some(cell) = cell.filter(|&cell| self.labels[cell as usize] < FIRST_SIDE) {
                    self.labels[cell as usize] = FIRST_SIDE + side as u32;
                    self.sides[side].push(cell);
                }
            }
            if !self.separate(graph, root) {
                return false;
            }
        }
        !self.is_worn()
    }

    /// Spreads from each side until all that are still spreading have met, and says whether they did.
    fn separate(&mut self, graph: MazeGraph<'_>, root: u32) -> bool {
        let Self { labels, sets, sides } = self;
        let (mut groups, mut done): ([usize; SIDES], _) = (array::from_fn(|side| side), [0; SIDES]);
        let mut survivor = sides.iter().position(|cells| !cells.is_empty());
        loop {
            let mut spreading = (0..SIDES).filter(|&side| done[side] < sides[side].len());
            survivor = spreading.next().or(survivor);
            if spreading
                .all(|side| survivor.is_some_and(|survivor| groups[survivor] == groups[side]))
            {
                break;
            } else if done.iter().sum::<usize>() > LEAST_SPLIT.max(labels.len() / CELLS_A_SPLIT) {
                return false;
            }
            for (side, cells) in sides.iter_mut().enumerate() {
                let Some(&cell) = cells.get(done[side]) else { continue };
                done[side] += 1;
                neighbors(graph, graph.space.numbering.spot(cell), |next| {
                    if let Some(other) = labels[next as usize].checked_sub(FIRST_SIDE) {
                        let (from, to) = (groups[other as usize], groups[side]);
                        groups = groups.map(|group| if group == from { to } else { group });
                    } else {
                        labels[next as usize] = FIRST_SIDE + side as u32;
                        cells.push(next);
                    }
                });
            }
        }
        let mut new_labels = [None; SIDES];
        survivor.into_iter().for_each(|side| new_labels[groups[side]] = Some(root));
        for (cells, group) in sides.iter_mut().zip(groups).filter(|(cells, _)| !cells.is_empty()) {
            let label = *new_labels[group].get_or_insert_with(|| sets.add());
            cells.drain(..).for_each(|cell| labels[cell as usize] = label);
        }
        true
    }

    pub(crate) fn memory(&self) -> usize {
        size_of_val(&self.labels[..]) + 5 * self.sets.parents.len()
    }
}

/// Whether the open cells round `spot` are joined without it, by moves from each to the next. An edit
/// there then joins and splits nothing, as most do.
#[inline]
fn is_ring_unbroken(graph: MazeGraph<'_>, spot: Spot) -> bool {
    use Direction8::{Down, Left, Right, Up};
    let (space, mut at, mut arcs) = (graph.space, spot.moved(-1, -1), 0);
    for onward in [Right, Right, Down, Down, Left, Left, Up, Up] {
        arcs += u32::from(space.fits(at) && !space.moves_of(space.numbering.cell(at)).has(onward));
        at = at.step(onward, 1);
    }
    arcs <= 1 && !space.is_irregular(space.numbering.cell(spot))
}

/// The open cells of the 3 × 3 square round `spot`.
fn around(graph: MazeGraph<'_>, spot: Spot) -> impl Iterator<Item = Spot> {
    let square = Rect::at(spot).grown(1, 1).spots();
    square
        .filter_map(move |spot| inside(graph.map, spot))
        .filter(move |&spot| graph.space.fits(spot))
}

/// The open cells that have a move to or from `spot`.
#[inline]
fn neighbors(graph: MazeGraph<'_>, spot: Spot, mut each: impl FnMut(u32)) {
    let (space, cell) = (graph.space, graph.space.numbering.cell(spot));
    if graph.is_directed || space.is_irregular(cell) {
        for flow in [Flow::Forward, Flow::Backward] {
            graph.edges_at(spot, flow, FarEnd::Open).for_each(|edge| each(edge.cell));
        }
    } else {
        space.moves_of(cell).for_each(|direction| each(space.numbering.step(cell, direction)));
    }
}
