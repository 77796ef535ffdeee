//! Every combination of options, against plain Dijkstra.

use maze_search::{Algorithm, Direction8, Map, Maze, Outcome, Point, Query, Rule, Searcher};
use proptest::prelude::*;

use crate::plain::{Agent, State, assert_near};
use crate::worlds::Chance;

#[derive(Debug)]
struct Case {
    agent: Agent,
    start: Point,
    via: Vec<Point>,
    ends: Vec<Point>,
    closest: bool,
    leaves: bool,
    enters: bool,
    stops_beside: bool,
}

impl Case {
    fn new(chance: &mut Chance, map: &Map) -> Self {
        let (via, ends) = (chance.pick(&[0, 0, 1, 3]), chance.pick(&[1, 1, 2, 20]));
        let mut point =
            || if chance.one_in(5) { chance.point(map.size()) } else { chance.open_point(map) };
        let (start, via, ends) =
            (point(), (0..via).map(|_| point()).collect(), (0..ends).map(|_| point()).collect());
        let [closest, leaves, enters, stops_beside] =
            [3, 2, 4, 5].map(|times| chance.one_in(times));
        Self { agent: chance.agent(), start, via, ends, closest, leaves, enters, stops_beside }
    }

    fn query(&self) -> Query {
        let query = Query::any(self.start, self.ends.clone()).movement(self.agent.movement());
        let query = self.via.iter().fold(query, |query, &waypoint| query.via(waypoint));
        let query = query.closest(self.closest).leave_blocked_start(self.leaves);
        query.enter_blocked_end(self.enters).stop_beside_end(self.stops_beside)
    }

    fn is_valid(&self, map: &Map) -> bool {
        let fits = |&point: &Point| self.agent.fits(map, point);
        (self.leaves || fits(&self.start))
            && (self.closest || self.via.iter().all(fits))
            && (self.closest || self.enters || self.stops_beside || self.ends.iter().any(fits))
    }

    /// The outcome, and the cost if there is a route.
    fn expected(&self, map: &Map) -> (Outcome, Option<f64>) {
        let agent = self.agent;
        let mut reached = agent.reach(map, vec![agent.at(self.start)]);
        for &waypoint in &self.via {
            let is_there = |state: &&State| state.point == waypoint && agent.fits(map, waypoint);
            let arrivals: Vec<State> = reached.iter().filter(is_there).copied().collect();
            if arrivals.is_empty() {
                return self.fallback(&reached, &[waypoint]);
            }
            reached = agent.reach(map, arrivals);
        }
        let is_loose = self.enters || self.stops_beside;
        let mut costs = Vec::new();
        for &state in &reached {
            if self.ends.contains(&state.point) && (is_loose || agent.fits(map, state.point)) {
                costs.push(state.cost);
            }
            let moves = Direction8::ALL.into_iter().filter_map(|way| agent.push(map, state, way));
            let last_moves = moves.filter(|next| is_loose && self.ends.contains(&next.point));
            costs.extend(
                last_moves.map(|next| if self.stops_beside { state.cost } else { next.cost }),
            );
        }
        match costs.into_iter().reduce(f64::min) {
            None => self.fallback(&reached, &self.ends),
            found => (Outcome::Found, found),
        }
    }

    fn fallback(&self, reached: &[State], ends: &[Point]) -> (Outcome, Option<f64>) {
        let gap = |state: &&State| ends.iter().map(|end| end.squared_distance(state.point)).min();
        match self.closest {
            true => (Outcome::Closest, reached.iter().min_by_key(gap).map(|state| state.cost)),
            false => (Outcome::Unreachable, None),
        }
    }

    fn assert_answered(&self, map: &Map, searcher: &Searcher, outcome: Outcome) {
        let ((expected, cost), route) = (self.expected(map), searcher.route());
        assert_eq!((outcome, route.is_empty()), (expected, cost.is_none()), "{self:?} in\n{map}");
        let Some(cost) = cost else { return };
        assert_near(route.cost(), cost);
        assert_eq!(route.points().next(), Some(self.start));
        let last = self.agent.walk(map, route).point;
        assert!(self.enters || last == self.start || self.agent.fits(map, last));
        if outcome == Outcome::Found {
            let mut rest = route.points().peekable();
            for waypoint in &self.via {
                while rest.next_if(|point| point != waypoint).is_some() {}
            }
            assert!(rest.next().is_some(), "the waypoints are passed in order");
            assert!(
                self.ends
                    .iter()
                    .any(|end| end.chebyshev_distance(last) <= self.stops_beside.into())
            );
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(500))]

    #[test]
    fn options_combine_and_outlast_edits(seed: u64) {
        let (mut chance, mut searcher) = (Chance::new(seed), Searcher::new());
        let mut maze = Maze::new(chance.terrain());
        for _ in 0..3 {
            let case = Case::new(&mut chance, maze.map());
            let outcome = searcher.search(&maze, &case.query());
            prop_assert_eq!(outcome.is_ok(), case.is_valid(maze.map()));
            if let Ok(outcome) = outcome {
                case.assert_answered(maze.map(), &searcher, outcome);
            }
            chance.edit_walls(&mut maze);
            if chance.one_in(2) {
                maze.set_cost(chance.point(maze.size()), chance.cost()).unwrap();
            }
        }
    }

    #[test]
    fn a_rule_that_reads_a_map_acts_as_the_map(seed: u64) {
        let (mut chance, mut searcher) = (Chance::new(seed), Searcher::new());
        let map = chance.terrain();
        // A rule has no cost for a blocked cell, and no way to say that a start is one.
        let case = Case { enters: false, leaves: false, ..Case::new(&mut chance, &map) };
        if case.is_valid(&map) {
            let rule = Rule::new(map.size(), 0.3, |_, to| map.cost(to).filter(|_| map.is_open(to))).unwrap();
            let mut outcome = searcher.search_by(&rule, &case.query().budget(40)).unwrap();
            while outcome == Outcome::Paused {
                outcome = searcher.resume_by(&rule).unwrap();
            }
            case.assert_answered(&map, &searcher, outcome);
        }
    }

    #[test]
    fn a_budget_changes_nothing_but_the_pauses(seed: u64, budget in 1..30_u64) {
        use Algorithm::{AStar, Auto, BreadthFirst, JumpPoint, Linear};
        let (mut chance, mut whole, mut paused) = (Chance::new(seed), Searcher::new(), Searcher::new());
        let maze = Maze::new(chance.terrain());
        let case = Case::new(&mut chance, maze.map());
        let plain = Query::new(case.start, case.ends[0]);
        let named = [AStar, Auto, BreadthFirst, JumpPoint, Linear].map(|named| plain.clone().algorithm(named));
        for query in named.into_iter().chain([case.query(), plain.movement(case.agent.diagonals)]) {
            let expected = whole.search(&maze, &query);
            let (mut outcome, mut calls) = (paused.search(&maze, &query.budget(budget)), 1);
            while outcome == Ok(Outcome::Paused) {
                prop_assert!(paused.route().is_empty());
                (outcome, calls) = (paused.resume(&maze), calls + 1);
            }
            prop_assert_eq!(outcome, expected);
            prop_assert!(paused.route().points().eq(whole.route().points()));
            prop_assert!(paused.explored().eq(whole.explored()));
            // One expansion of a breadth-first search queues up to four cells.
            prop_assert!(whole.visited() <= 1 + 4 * budget * calls);
        }
    }
}

#[test]
fn a_rule_can_put_a_wall_between_two_cells() {
    let size = maze_search::Size::new(2, 2).unwrap();
    let is_fenced = |from: Point, to: Point| from.y == 0 && to.y == 0;
    let rule = Rule::new(size, 1.0, |from, to| (!is_fenced(from, to)).then_some(1.0)).unwrap();
    let query =
        Query::new(Point::ZERO, Point::new(1, 0)).movement(maze_search::Diagonals::NoCorners);
    let mut searcher = Searcher::new();
    assert_eq!(searcher.search_by(&rule, &query), Ok(Outcome::Found));
    assert_eq!(searcher.route().cost(), 3.0);
}
