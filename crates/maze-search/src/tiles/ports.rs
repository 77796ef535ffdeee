//! The cells by which a route enters or leaves a tile, in *ports* of up to sixteen.
//!
//! A port is a side that two tiles share, or a group of the cells in one tile that links end on. Sides
//! are numbered first, and then groups. A corner lies on four sides, and has a label in each.
//!
//! A *lane* is a cell's index in its port, and so in a vector. A *face* is one of the sides, or [`LINKS`].

use core::array;
use core::ops::Range;

use super::lanes::{Line, Number, Square};
use crate::cells::{Spot, ones};
use crate::space::tiling::{BOTTOM, Border, Local, RIGHT, SIDE, TOP, Window};
use crate::space::{ConfigSpace, Flow, MazeGraph};

/// The face of a tile's groups, which come after its four sides.
pub(super) const LINKS: usize = 4;

/// A lane of a port, in the tile that holds it.
#[derive(Clone, Copy, Debug)]
pub(super) struct LinkEnd {
    pub(super) tile: u32,
    pub(super) port: u32,
    pub(super) lane: usize,
}

/// One of a tile's ports.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub(super) number: u32,
    /// Which side it is, or [`LINKS`].
    pub(super) face: usize,
    /// The tile that shares it. A group has none.
    pub(super) beyond: Option<u32>,
}

/// All the ports of one tile.
#[derive(Clone)]
pub(super) struct Ports<'a> {
    space: &'a ConfigSpace,
    pub(super) window: Window,
    borders: [Option<Border>; 4],
    pub(super) groups: Range<usize>,
}

impl<'a> Ports<'a> {
    pub(super) fn count(space: &ConfigSpace) -> usize {
        2 * space.tiling.len() + space.links.groups.len()
    }

    #[inline(always)]
    pub(super) fn of(space: &'a ConfigSpace, tile: u32) -> Self {
        let (window, borders) = (space.tiling.window(tile), space.tiling.borders(tile));
        Self { space, window, borders, groups: space.links.groups_of(tile) }
    }

    /// The port with this number, and all the ports of the tile that owns it.
    pub(super) fn numbered(space: &'a ConfigSpace, number: u32) -> (Self, Port) {
        let (tile, face) = match (number as usize).checked_sub(2 * space.tiling.len()) {
            Some(group) => (space.links.groups[group].tile, LINKS),
            None => (number / 2, number as usize % 2),
        };
        (Self::of(space, tile), Port { number, face, beyond: None })
    }

    /// The side with this `face`, or the first group.
    #[inline(always)]
    pub(super) fn get(&self, face: usize) -> Option<Port> {
        match self.borders.get(face) {
            Some(border) => border.map(|Border { side, beyond }| Port {
                number: side,
                face,
                beyond: Some(beyond),
            }),
            None => self.groups.clone().next().map(|group| self.group(group)),
        }
    }

    #[inline(always)]
    fn group(&self, group: usize) -> Port {
        Port { number: (2 * self.space.tiling.len() + group) as u32, face: LINKS, beyond: None }
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = Port> {
        let sides = (0..LINKS).filter_map(|face| self.get(face));
        sides.chain(self.groups.clone().map(|group| self.group(group)))
    }

    #[inline]
    fn ends(&self, group: Port) -> &'a [Local] {
        &self.space.links.groups[group.number as usize - 2 * self.space.tiling.len()].ends
    }

    /// The lanes of `port` that hold a cell.
    #[inline]
    pub(super) fn lanes(&self, port: Port) -> Range<usize> {
        0..if port.face == LINKS {
            self.ends(port).len()
        } else {
            self.window.last[port.face % 2] + 1
        }
    }

    #[inline(always)]
    pub(super) fn local(&self, port: Port, lane: usize) -> Local {
        if port.face == LINKS {
            self.ends(port)[lane]
        } else {
            self.window.on_side(port.face, lane)
        }
    }

    #[inline]
    pub(super) fn spot(&self, port: Port, lane: usize) -> Spot {
        self.window.spot(self.local(port, lane))
    }

    /// Those of the tile's `cells`, as rows of bits, that no other tile owns.
    #[inline]
    pub(super) fn owned(&self, cells: [u16; SIDE]) -> [u16; SIDE] {
        let [columns, rows] = [RIGHT, BOTTOM]
            .map(|face| self.window.last[1 - face % 2] + usize::from(self.borders[face].is_none()));
        array::from_fn(|y| if y < rows { cells[y] & !(u32::MAX << columns) as u16 } else { 0 })
    }

    /// The row or the column that a side lies on.
    #[inline(always)]
    pub(super) fn line(&self, side: Port) -> usize {
        if side.face < BOTTOM { 0 } else { self.window.last[1 - side.face % 2] % SIDE }
    }

    /// Reads the labels of `port` out of the tile's.
    #[inline(always)]
    pub(super) fn read<N: Number>(&self, port: Port, labels: &Square<N>) -> Line<N> {
        let line = self.line(port);
        Line(match port.face {
            TOP | BOTTOM => labels.0[line],
            LINKS => {
                let ends = self.ends(port);
                array::from_fn(|lane| ends.get(lane).map_or(N::INFINITE, |&end| labels[end]))
            }
            _ => array::from_fn(|y| labels.0[y][line]),
        })
    }

    /// Lowers the tile's `labels` to those of `port`, and says whether any fell.
    #[inline(always)]
    pub(super) fn merge<N: Number>(
        &self,
        port: Port,
        line: &Line<N>,
        labels: &mut Square<N>,
    ) -> bool {
        let mut has_fallen = false;
        let at = self.line(port);
        match port.face {
            TOP | BOTTOM => {
                for (label, &offer) in labels.0[at].iter_mut().zip(&line.0) {
                    has_fallen |= lower(label, offer);
                }
            }
            LINKS => {
                for (&end, &offer) in self.ends(port).iter().zip(&line.0) {
                    has_fallen |= lower(&mut labels[end], offer);
                }
            }
            _ => {
                for (row, &offer) in labels.0.iter_mut().zip(&line.0) {
                    has_fallen |= lower(&mut row[at], offer);
                }
            }
        }
        has_fallen
    }

    /// The far end of each link at these `lanes` of a group, with the lane and the link's cost.
    pub(super) fn links(
        &self,
        graph: MazeGraph<'a>,
        (group, lanes): (Port, u16),
        flow: Flow,
    ) -> impl Iterator<Item = (usize, f64, LinkEnd)> {
        ones(lanes).flat_map(move |lane| {
            let links = graph.links_at(self.window.cell(self.local(group, lane)), flow);
            links.filter_map(move |link| {
                Some((lane, link.cost, LinkEnd::at(graph.space, link.far)?))
            })
        })
    }
}

/// Says whether `label` has fallen.
#[inline(always)]
fn lower<N: Number>(label: &mut N, offer: N) -> bool {
    offer < core::mem::replace(label, label.lesser(offer))
}

impl LinkEnd {
    /// `None` if no link ends on `cell`.
    pub(super) fn at(space: &ConfigSpace, cell: u32) -> Option<Self> {
        let (tile, local) = space.tiling.owner(space.numbering.spot(cell));
        let (group, lane) = space.links.find((tile, local))?;
        Some(Self { tile, port: (2 * space.tiling.len() + group) as u32, lane })
    }
}
