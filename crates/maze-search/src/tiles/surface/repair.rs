//! Takes back the distances of a surface that edits have made too low.

use grid_geometry::Direction8;

use super::{Surface, SurfaceSweeper};
use crate::cells::Spot;
use crate::kernel::ROUNDING;
use crate::space::{FarEnd, Graph, MazeGraph};

impl SurfaceSweeper {
    /// Forgets the distances that edits to the `changed` cells have made too low, and has the tiles
    /// round all those swept again.
    pub(crate) fn mend(
        &mut self,
        surface: &mut Surface,
        graph: &MazeGraph<'_>,
        changed: &[u32],
        keeps_blocked_sources: bool,
    ) {
        let numbering = graph.numbering();
        self.cells.clear();
        for &cell in changed {
            let (at, distance) = (numbering.spot(cell), surface.distances[cell as usize]);
            surface.moves[cell as usize] = graph.moves_of(cell).0;
            self.wake_around(graph, cell, distance.min(self.range));
            let holds = match surface.next(numbering, cell) {
                _ if distance == f64::INFINITY => true,
                None => keeps_blocked_sources || graph.fits(at),
                Some((next, _)) => {
                    let mut edges = graph.edges_at(at, self.flow.reversed(), FarEnd::Any);
                    let onward = surface.distances[numbering.cell(next) as usize];
                    let edge = edges.find(|edge| {
                        edge.spot == next && onward + edge.cost <= distance * ROUNDING
                    });
                    edge.inspect(|&edge| surface.set_step((cell, at), edge)).is_some()
                        && graph.fits(at)
                }
            };
            self.cells.extend((!holds).then_some(cell));
        }
        while let Some(cell) = self.cells.pop_front() {
            let distance = core::mem::replace(&mut surface.distances[cell as usize], f64::INFINITY);
            if distance == f64::INFINITY {
                continue;
            }
            self.wake_around(graph, cell, distance);
            let spot = numbering.spot(cell);
            let around =
                Direction8::ALL.map(|way| Spot::of(numbering.size.wrap(spot.step(way, 1).point())));
            let linked = graph.space.links_at(cell, self.flow).iter().map(|link| link.far);
            self.cells.extend(
                around.map(|spot| numbering.cell(spot)).into_iter().chain(linked).filter(
                    |&child| {
                        surface.distances[child as usize] < f64::INFINITY
                            && surface.next(numbering, child).is_some_and(|(next, _)| next == spot)
                    },
                ),
            );
        }
    }

    /// Queues the tiles from which `cell` can get a distance.
    fn wake_around(&mut self, graph: &MazeGraph<'_>, cell: u32, key: f64) {
        let linked = graph.space.links_at(cell, self.flow.reversed()).iter().map(|link| link.far);
        for cell in linked.chain([cell]) {
            self.wake(graph, graph.numbering().spot(cell), key.min(f64::MAX));
        }
    }
}
