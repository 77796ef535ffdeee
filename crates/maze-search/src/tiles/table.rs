//! A tile's table: the cheapest ways within the tile between the cells of its ports.
//!
//! The tables form an overlay graph with the same distances as the maze. So a search crosses a tile in
//! one step, and an edit spoils only the tables of the tiles that hold it.
//!
//! Daniel Delling, Andrew V. Goldberg, Thomas Pajor and Renato F. Werneck, "Customizable Route
//! Planning", Experimental Algorithms (SEA 2011), Lecture Notes in Computer Science 6630, Springer,
//! <https://doi.org/10.1007/978-3-642-20662-7_32>.

use alloc::vec::Vec;
use core::array;

use fearless_simd::Simd;
use grid_geometry::Direction8::{self, Down, Left, Right, Up};

use super::lanes::{Line, NUDGE, Number, Square, Vector};
use super::ports::{LINKS, Ports};
use super::scale::Scale;
use super::sweep::{Axis, Sweeper};
use crate::cells::{direction_at, ones};
use crate::memory::{OutOfMemory, refill};
use crate::space::tiling::{Local, SIDE};
use crate::space::{Flow, Graph, MazeGraph};
use crate::vectors::prefetch;

/// The four sides, and one group of links. A tile with more groups has no table.
pub(super) const FACES: usize = LINKS + 1;
/// The lines that hold the weights of the moves along the sides, back and forth.
const ALONG: usize = 2 * LINKS;

/// The first move toward one cell from each cell of the tile. Each row has a word for each of the
/// three bits of a direction.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
pub(super) struct Tree([[u16; 3]; SIDE]);

impl Tree {
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        [0, SIDE - 1].into_iter().for_each(|y| prefetch(&self.0[y][2]));
    }

    #[inline(always)]
    pub(super) fn direction(&self, from: Local) -> Direction8 {
        let (row, x) = (self.0[usize::from(from) / SIDE], usize::from(from) % SIDE);
        let [low, middle, high] = row.map(|word| (word >> x & 1) as u8);
        direction_at(low + 2 * middle + 4 * high)
    }
}

/// The lanes of a tile's ports where the agent fits, and a number for each distinct cell among them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Nodes {
    pub(super) open: [u16; FACES],
    numbers: [[u8; SIDE]; FACES],
    count: u8,
    /// How many lines a row has: one for each side, and one more if there are links.
    pub(super) faces: u8,
}

impl Nodes {
    /// `None` if the tile has too many links for a table.
    pub(super) fn of(graph: &MazeGraph<'_>, ports: &Ports<'_>) -> Option<Self> {
        (ports.groups.len() <= 1).then_some(())?;
        let mut nodes = Self { faces: (LINKS + ports.groups.len()) as u8, ..Self::default() };
        let mut known = [None; SIDE * SIDE];
        for port in ports.iter() {
            for lane in ports.lanes(port).filter(|&lane| graph.fits(ports.spot(port, lane))) {
                let number = known[usize::from(ports.local(port, lane))].get_or_insert(nodes.count);
                nodes.count += u8::from(*number == nodes.count);
                nodes.numbers[port.face][lane] = *number;
                nodes.open[port.face] |= 1 << lane;
            }
        }
        Some(nodes)
    }

    fn lines(&self) -> usize {
        if self.count == 0 { 0 } else { ALONG + usize::from(self.count) * usize::from(self.faces) }
    }

    /// What their table takes.
    pub(super) fn bytes<N>(&self) -> u64 {
        (self.lines() * size_of::<Line<N>>() + usize::from(self.count) * size_of::<Tree>()) as u64
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Table<N> {
    /// Whether it holds for the maze as it is.
    pub(super) is_fresh: bool,
    pub(super) nodes: Nodes,
    /// The least weight of a straight move.
    pub(super) cheapest: N,
    /// [`ALONG`] lines, and then for each node its *row*: the distance to it from each port's cells.
    lines: Vec<Line<N>>,
    trees: Vec<Tree>,
}

impl<N: Number> Table<N> {
    /// Works it out afresh, by one backward search from each of `nodes`.
    pub(super) fn build(
        &mut self,
        (graph, scale): (&MazeGraph<'_>, Scale),
        (tile, nodes): (u32, Nodes),
        sweeper: &mut Sweeper<N>,
    ) -> Result<(), OutOfMemory> {
        refill(&mut self.lines, nodes.lines(), Line::INFINITE)?;
        refill(&mut self.trees, nodes.count.into(), Tree::default())?;
        self.lines.shrink_to_fit();
        self.trees.shrink_to_fit();
        (self.nodes, self.is_fresh) = (nodes, true);
        if nodes.count == 0 {
            return Ok(());
        }
        let ports = Ports::of(graph.space, tile);
        sweeper.load(graph, tile, Flow::Backward, scale);
        let planes = &sweeper.weights.planes;
        let straight = [Down, Right].map(|way| planes[way as usize].0.as_flattened());
        self.cheapest = straight.into_iter().flatten().copied().fold(N::INFINITE, N::lesser);
        for port in ports.iter().filter(|port| port.face < LINKS) {
            for (at, way) in [[Left, Right], [Up, Down]][port.face % 2].into_iter().enumerate() {
                self.lines[2 * port.face + at] = ports.read(port, &planes[way as usize]);
            }
        }
        let mut built = 0;
        for (port, lane) in
            ports.iter().flat_map(|port| ones(nodes.open[port.face]).map(move |lane| (port, lane)))
        {
            if usize::from(nodes.numbers[port.face][lane]) < built {
                continue;
            }
            let mut labels = Square::INFINITE;
            labels[ports.local(port, lane)] = N::ORIGIN;
            sweeper.solve(&mut labels, [Axis::Vertical, Axis::Horizontal][port.face % 2], NUDGE);
            self.trees[built] =
                Tree(sweeper.steps(&labels, u16::MAX).map(|[a, b, c, _]| [a, b, c]));
            let row = &mut self.lines[ALONG + built * usize::from(nodes.faces)..];
            for from in ports.iter() {
                let (line, open) = (ports.read(from, &labels), nodes.open[from.face]);
                let distance =
                    |lane| if open >> lane & 1 == 1 { line.0[lane] } else { N::INFINITE };
                row[from.face] = Line(array::from_fn(distance));
            }
            built += 1;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn row(&self, face: usize, lane: usize) -> &[Line<N>] {
        let (node, faces) = (self.nodes.numbers[face][lane % SIDE], usize::from(self.nodes.faces));
        &self.lines[ALONG + usize::from(node) * faces..][..faces]
    }

    /// Asks memory for all but its rows and trees.
    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(&self.lines);
        prefetch(&self.nodes.numbers[0]);
        prefetch(&self.nodes.numbers[LINKS]);
    }

    /// Asks memory for what a visit from the side `face` reads first.
    #[inline(always)]
    pub(super) fn prefetch_side(&self, face: usize) {
        self.lines.iter().skip(2 * face).take(2).for_each(prefetch);
    }

    #[inline(always)]
    pub(super) fn tree(&self, face: usize, lane: usize) -> &Tree {
        &self.trees[usize::from(self.nodes.numbers[face][lane % SIDE])]
    }

    /// The lanes of a side whose rows a backward search needs. Any other does as well by a move along
    /// the side, so its neighbour's row covers its own. That is half of them or more.
    #[inline(always)]
    pub(super) fn undominated<S: Simd>(&self, simd: S, face: usize, labels: N::Vector<S>) -> u16 {
        let back = labels.previous().plus(N::Vector::load(simd, &self.lines[2 * face].0));
        let forth = labels.next().plus(N::Vector::load(simd, &self.lines[2 * face + 1].0));
        labels.below(back.lesser(forth).nudged(NUDGE))
    }
}
