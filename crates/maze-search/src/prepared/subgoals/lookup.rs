//! The tables of a maze without costs, and one query of them.

use alloc::vec::Vec;
use core::f64::consts::SQRT_2;

use super::budget::Budget;
use super::detours::{Detours, MOST_WORDS};
use super::grid::SubgoalGrid;
use super::heavy_paths::{Descent, HeavyPaths};
use super::hub_labels::{HubLabels, Meeting};
use crate::Route;
use crate::cells::Spot;
use crate::memory::touch;
use crate::space::ConfigSpace;
use crate::uniform::{DeadEnds, Metric, Tracer};

/// The method that crosses the core.
#[derive(Clone, Debug)]
enum Crossing {
    HubLabels(HubLabels),
    Detours(Detours),
}

#[derive(Clone, Debug)]
pub(crate) struct Subgoals {
    heavy_paths: HeavyPaths,
    grid: SubgoalGrid,
    crossing: Crossing,
}

/// A searcher's memory for queries of [`Subgoals`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookup {
    descent: Descent,
    meeting: Meeting,
    levels: Vec<u64>,
    tracer: Tracer,
}

impl Subgoals {
    /// `None` if the maze has too many subgoals or edges.
    pub(crate) fn new(space: &ConfigSpace, dead_ends: &DeadEnds) -> Option<Self> {
        Self::within(space, dead_ends, Budget::for_size(space.numbering.size))
    }

    fn within(space: &ConfigSpace, dead_ends: &DeadEnds, budget: Budget) -> Option<Self> {
        let core = dead_ends.core(space.numbering.size);
        let grid = SubgoalGrid::new(&core, Metric::of(space.profile.diagonals));
        let crossing = HubLabels::new(&grid, budget)
            .map(Crossing::HubLabels)
            .or_else(|| Detours::new(&core, &grid).map(Crossing::Detours))?;
        Some(Self { heavy_paths: HeavyPaths::new(space, dead_ends), grid, crossing })
    }

    pub(crate) fn warm_up(&self, lookup: &mut Lookup) {
        touch(&mut lookup.descent, 64);
        match &self.crossing {
            Crossing::HubLabels(_) => lookup.meeting.warm_up(self.grid.count()),
            Crossing::Detours(_) => touch(&mut lookup.levels, MOST_WORDS),
        }
    }

    /// Adds the way between two connected cells to `route`. `None` if the tables do not hold it.
    #[inline]
    pub(crate) fn route(
        &self,
        dead_ends: &DeadEnds,
        ends: [u32; 2],
        lookup: &mut Lookup,
        route: &mut Route,
    ) -> Option<()> {
        let tops = self.heavy_paths.append_ascent(dead_ends, ends, &mut lookup.descent, route);
        if tops[0] != tops[1] {
            self.cross(tops.map(|top| route.numbering.spot(top)), lookup, route)?;
        }
        self.heavy_paths.append_descent(&lookup.descent, route);
        Some(())
    }

    /// Extends `route`, which ends at the first of two cells of the core, to the second.
    #[inline]
    fn cross(&self, ends: [Spot; 2], lookup: &mut Lookup, route: &mut Route) -> Option<()> {
        let (Lookup { meeting, levels, tracer, .. }, grid) = (lookup, &self.grid);
        if grid.is_line_open(ends) {
            tracer.trace(route, (grid.metric, SQRT_2), ends[0], [ends[1]]);
            return Some(());
        }
        match &self.crossing {
            Crossing::HubLabels(labels) => labels.route(grid, ends, meeting, tracer, route),
            Crossing::Detours(detours) => detours.route(ends, levels, route),
        }
    }

    pub(crate) fn memory(&self) -> usize {
        let crossing = match &self.crossing {
            Crossing::HubLabels(labels) => labels.memory(),
            Crossing::Detours(detours) => detours.memory(),
        };
        self.heavy_paths.memory() + self.grid.memory() + crossing
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;
    use crate::space::Profile;
    use crate::uniform::Index;
    use crate::{Algorithm, Diagonals, Map, Maze, Outcome, Query, Searcher, Size};

    /// Holds the tables against A* on random routes, and names what crosses the core.
    fn check(map: &Map, diagonals: Diagonals, budget: Budget, chance: &mut Pcg32) -> &'static str {
        let space =
            ConfigSpace::new(map, Profile::of(crate::Movement::from(diagonals).agent()).unwrap())
                .unwrap();
        let (numbering, dead_ends) = (space.numbering, Index::new(&space, 0).unwrap().dead_ends);
        let Some(subgoals) = Subgoals::within(&space, &dead_ends, budget) else { return "nothing" };
        let (method, may_miss) = match subgoals.crossing {
            Crossing::HubLabels(_) => ("hub labels", 0),
            Crossing::Detours(_) => ("detours", 120),
        };
        let (maze, mut searcher, mut lookup) =
            (Maze::new(map.clone()), Searcher::new(), Lookup::default());
        let mut misses = 0;
        // Enough for the epoch of the hub labels to wrap round.
        for _ in 0..1200 {
            let ends = [(); 2].map(|()| chance.next_u32() % map.size().area() as u32);
            let [start, end] = ends.map(|cell| numbering.spot(cell).point());
            let query = Query::new(start, end).movement(diagonals).algorithm(Algorithm::AStar);
            if searcher.search(&maze, &query) != Ok(Outcome::Found) {
                continue;
            }
            let mut route = searcher.route().clone();
            route.truncate(1, 0.0);
            if subgoals.route(&dead_ends, ends, &mut lookup, &mut route).is_none() {
                misses += 1;
                continue;
            }
            assert!((route.cost() - searcher.route().cost()).abs() < 1e-9);
            assert_eq!(route.moves(), searcher.route().moves());
            let mut at = Spot::of(start);
            for (direction, point) in route.directions().zip(route.points().skip(1)) {
                assert!(space.moves_of(numbering.cell(at)).has(direction));
                at = at.step(direction, 1);
                assert_eq!(at.point(), point);
            }
            assert_eq!(at.point(), end);
        }
        assert!(misses <= may_miss, "{method} missed {misses}");
        method
    }

    /// Only large maps fall back by themselves, so this starves small ones.
    #[test]
    fn each_fallback_is_as_exact_as_a_star() {
        let mut chance = Pcg32::new(7, 7);
        for (width, height, density, winds) in
            [(140, 23, 8, false), (64, 30, 15, false), (21, 70, 12, false), (129, 40, 6, true)]
        {
            let size = Size::new(width, height).unwrap();
            // Long walls, open at each end in turn, take more detours than are tried.
            let is_baffle = |x, y| winds && y % 8 == 7 && if y % 16 == 7 { x > 5 } else { x < 123 };
            let map =
                Map::from_fn(size, |at| is_baffle(at.x, at.y) || chance.next_u32() % 100 < density);
            let full = Budget::for_size(size);
            for diagonals in [Diagonals::Never, Diagonals::NoCorners] {
                let has_detours = diagonals == Diagonals::Never && !winds;
                let fallback = if has_detours { "detours" } else { "nothing" };
                for (budget, method) in [
                    (full, "hub labels"),
                    (Budget { connections: 0, ..full }, "hub labels"),
                    (Budget { entries: 0, ..full }, fallback),
                    (Budget { reads: 100_000, ..full }, fallback),
                    (Budget { edges: 100, ..full }, fallback),
                ] {
                    assert_eq!(check(&map, diagonals, budget, &mut chance), method);
                }
            }
        }
    }
}
