//! Holds a route from each method against the plain answer, and walks it.

use maze_search::{Algorithm, Diagonals, Maze, Outcome, Point, Query, SearchError, Searcher, Step};

use crate::inputs::{Place, Round, RouteAsk, square};
use crate::plain::{Rules, assert_near, least};
use crate::turns::as_it_is;

/// A query, with its places put on a map.
#[derive(Debug)]
struct Trip<'a> {
    ask: &'a RouteAsk,
    start: Point,
    via: Vec<Point>,
    ends: Vec<Point>,
    cap: f64,
}

/// A way to finish: a state, what a last move from it costs, and the cell that the route ends on.
type Finish = (usize, f64, usize);

struct Answer {
    outcome: Outcome,
    cost: f64,
    /// Each leg's costs, as far as the route goes, and the ways to finish the last.
    legs: Vec<Vec<f64>>,
    finishes: Vec<Finish>,
}

impl<'a> Trip<'a> {
    fn new(rules: &Rules, ask: &'a RouteAsk) -> Self {
        let place = |stops: &[_]| stops.iter().map(|&stop| rules.place(stop)).collect();
        // Clear of every sum of the tiny costs, which are too small to tell from rounding.
        let cap = ask.max_cost.map_or(f64::INFINITY, |cap| f64::from(cap) + 5e-5);
        Self {
            ask,
            start: rules.place(ask.start),
            via: place(&ask.via),
            ends: place(&ask.ends),
            cap,
        }
    }

    fn query(&self, rules: &Rules) -> Query {
        let (ask, query) =
            (self.ask, Query::any(self.start, self.ends.clone()).overlay(&rules.overlay));
        let query =
            self.via.iter().copied().fold(query.movement(rules.agent.movement()), Query::via);
        let query = query.closest(ask.closest).leave_blocked_start(ask.leaves).max_cost(self.cap);
        let query = query.enter_blocked_end(ask.enters).stop_beside_end(ask.stops_beside);
        ask.within
            .into_iter()
            .fold(query, Query::within)
            .straight(ask.straight)
            .all_best(ask.all_best)
            .allow_no_goal(ask.allows_no_goal)
    }

    fn is_valid(&self, rules: &Rules) -> bool {
        let (ask, fits) = (self.ask, |&point: &Point| rules.fits(point));
        let is_loose = ask.enters || ask.stops_beside;
        let may_miss = ask.closest || ask.allows_no_goal;
        (ask.leaves || fits(&self.start))
            && (may_miss || self.via.iter().all(fits))
            && (may_miss || is_loose || ask.within.is_some() || self.ends.iter().any(fits))
            && !(is_loose && ask.within.is_some())
    }

    fn finishes(&self, rules: &Rules, cell: usize) -> Vec<Finish> {
        let (ask, point) = (self.ask, rules.point(cell));
        let is_loose = ask.enters || ask.stops_beside;
        let steps = |from: Point, to| match rules.map.hex() {
            Some(hex) => hex.distance(from, to),
            None if rules.agent.diagonals == Diagonals::Never => from.manhattan_distance(to),
            None => from.chebyshev_distance(to),
        };
        let is_there = self.ends.iter().any(|&end| match ask.within {
            Some(reach) => square(point, rules.agent.size).any(|part| {
                rules.share_a_floor(point, end)
                    && rules.images(end).any(|end| steps(rules.wrapped(part), end) <= reach.into())
            }),
            None => end == point && (is_loose || rules.fits[cell]),
        });
        let mut finishes =
            Vec::from_iter(rules.states(cell).filter(|_| is_there).map(|state| (state, 0.0, cell)));
        for &step in rules.moves[cell].iter().filter(|step| is_loose && step.step.is_some()) {
            for state in rules.states(cell).filter(|_| self.ends.contains(&rules.point(step.to))) {
                finishes.push(if ask.stops_beside {
                    (state, 0.0, cell)
                } else {
                    (state, rules.follow(state, step).1, step.to)
                });
            }
        }
        finishes
    }

    fn answer(&self, rules: &Rules) -> Answer {
        let mut seeds = rules.unreached();
        seeds[rules.state(rules.cell(self.start), rules.agent.facing)] = 0.0;
        let mut legs = Vec::new();
        for leg in 0.. {
            legs.push(rules.forward(seeds));
            let (costs, waypoint) = (&legs[leg], self.via.get(leg));
            let is_reached = |&cell: &usize| {
                rules.states(cell).any(|state| costs[state].is_finite() && costs[state] <= self.cap)
            };
            let reached = (0..rules.fits.len()).filter(is_reached);
            let stay = |cell| rules.states(cell).map(move |state| (state, 0.0, cell));
            let mut finishes: Vec<Finish> = match waypoint {
                Some(&waypoint) => {
                    stay(rules.cell(waypoint)).filter(|_| rules.fits(waypoint)).collect()
                }
                None => reached.clone().flat_map(|cell| self.finishes(rules, cell)).collect(),
            };
            let cost_of = |finishes: &[Finish]| {
                least(finishes.iter().map(|&(state, more, _)| costs[state] + more))
            };
            let mut outcome = Outcome::Found;
            if cost_of(&finishes) > self.cap.min(f64::MAX) {
                let ends = waypoint.map_or(&self.ends[..], std::slice::from_ref);
                let gap = |&cell: &usize| {
                    least(ends.iter().map(|&end| rules.squared_gap(rules.point(cell), end)))
                };
                let nearest = least(reached.clone().map(|cell| gap(&cell)));
                finishes = reached.filter(|cell| gap(cell) == nearest).flat_map(stay).collect();
                outcome = if self.ask.closest { Outcome::Closest } else { Outcome::Unreachable };
            }
            if waypoint.is_none() || outcome != Outcome::Found {
                return Answer { outcome, cost: cost_of(&finishes), legs, finishes };
            }
            seeds = rules.unreached();
            finishes.iter().for_each(|&(state, ..)| seeds[state] = costs[state]);
        }
        unreachable!("the last leg returns")
    }

    /// For each cell, the cost of the cheapest route that passes it.
    fn costs_through(&self, rules: &Rules, Answer { legs, finishes, .. }: &Answer) -> Vec<f64> {
        let (mut through, mut seeds) = (vec![f64::INFINITY; rules.fits.len()], rules.unreached());
        for &(state, more, last) in finishes {
            seeds[state] = seeds[state].min(more);
            through[last] = through[last].min(legs[legs.len() - 1][state] + more);
        }
        for (leg, from_start) in legs.iter().enumerate().rev() {
            let to_end = rules.backward(seeds, &[rules.cell(self.start)], &[]);
            for (cell, through) in through.iter_mut().enumerate() {
                *through = through
                    .min(least(rules.states(cell).map(|state| from_start[state] + to_end[state])));
            }
            seeds = rules.unreached();
            let waypoint = self.via[..leg].last().into_iter();
            waypoint
                .flat_map(|&point| rules.states(rules.cell(point)))
                .for_each(|state| seeds[state] = to_end[state]);
        }
        through
    }

    fn assert_answered(
        &self,
        rules: &Rules,
        answer: &Answer,
        searcher: &Searcher,
        outcome: Outcome,
    ) {
        let route = searcher.route();
        assert_eq!(outcome, answer.outcome, "{self:?} in\n{}", rules.map);
        assert_eq!(route.is_empty(), outcome == Outcome::Unreachable);
        if route.is_empty() {
            return assert_eq!(searcher.best_cells().len(), 0);
        }
        assert_near(route.cost(), answer.cost, 1e-6);
        assert_eq!(route.points().next(), Some(self.start));
        assert_near(route.cost(), walk(rules, searcher, self.ask.enters), 1e-9);
        let mut rest = route.points().peekable();
        for waypoint in &self.via[..answer.legs.len() - 1] {
            while rest.next_if(|point| point != waypoint).is_some() {}
        }
        let last = rules.cell(rest.last().expect("the waypoints are passed in order"));
        assert!(
            answer.finishes.iter().any(|finish| finish.2 == last),
            "it ends on {}",
            rules.point(last)
        );

        let best: Vec<Point> = searcher.best_cells().collect();
        assert!(
            best.is_sorted_by_key(|&point| rules.cell(point))
                && best.is_empty() != self.ask.all_best
        );
        if self.ask.all_best {
            for (point, cost) in rules.size.points().zip(self.costs_through(rules, answer)) {
                if best.contains(&point) {
                    assert_near(cost, answer.cost, 1e-6);
                } else {
                    // In a large sum, a detour over a tiny cost is lost to rounding.
                    assert!(
                        cost > answer.cost * (1.0 + 1e-13) || answer.cost > 1e4,
                        "{point} is left out"
                    );
                }
            }
        }
    }
}

/// What the searcher's route costs, move by move.
fn walk(rules: &Rules, searcher: &Searcher, may_enter: bool) -> f64 {
    let route = searcher.route();
    assert_eq!(route.steps().len(), route.moves());
    let before_any_portal = route.steps().take_while(|step| matches!(step, Step::Move(_)));
    assert!(route.directions().map(Step::Move).eq(before_any_portal));
    let first = rules.cell(route.points().next().unwrap());
    let mut states = vec![(rules.state(first, rules.agent.facing), 0.0)];
    for (made, (step, (from, to))) in
        (1..).zip(route.steps().zip(route.points().zip(route.points().skip(1))))
    {
        let may_enter = rules.fits(to) || may_enter && made == route.moves();
        match step {
            Step::Move(direction) => assert_eq!(rules.wrapped(from + direction), to),
            portal => assert_eq!(portal, Step::Portal(to)),
        }
        // On a map that wraps in two cells, two moves lead to one neighbour.
        let moves = rules.moves[rules.cell(from)]
            .iter()
            .filter(|next| next.to == rules.cell(to) && (may_enter || next.is_escape));
        let moves = moves.filter(|next| next.step.is_none() == matches!(step, Step::Portal(_)));
        let mut next = Vec::new();
        for (&step, &(state, cost)) in
            moves.flat_map(|step| states.iter().map(move |state| (step, state)))
        {
            let (state, more) = rules.follow(state, step);
            next.push((state, cost + more));
        }
        assert!(!next.is_empty(), "there is no move from {from} to {to}");
        next.sort_by(|one, other| one.partial_cmp(other).unwrap());
        next.dedup_by_key(|&mut (state, _)| state);
        states = next;
    }
    least(states.into_iter().map(|(_, cost)| cost))
}

/// What the maze says of one cell without a search.
fn check_cell(maze: &Maze, rules: &Rules, [start, end]: [Point; 2]) {
    let (movement, mut seeds) = (rules.agent.movement(), rules.unreached());
    assert_eq!(maze.fits(start, movement), Ok(rules.fits(start)));
    let open_moves = rules.moves[rules.cell(start)].iter().filter(|step| rules.fits[step.to]);
    let mut neighbors = [
        Vec::from_iter(
            maze.neighbors(start, movement).unwrap().map(|(to, cost)| (rules.cell(to), cost)),
        ),
        Vec::from_iter(open_moves.map(|step| (step.to, step.cost))),
    ];
    neighbors
        .iter_mut()
        .for_each(|listed| listed.sort_by(|one, other| one.partial_cmp(other).unwrap()));
    assert_eq!(neighbors[0].len(), neighbors[1].len(), "{neighbors:?}");
    for (ours, plain) in neighbors[0].iter().zip(&neighbors[1]) {
        assert_eq!(ours.0, plain.0);
        assert_near(ours.1, plain.1, 1e-13);
    }
    seeds[rules.state(rules.cell(start), None)] = 0.0;
    let costs = rules.forward(seeds);
    let is_reached = rules.states(rules.cell(end)).any(|state| costs[state].is_finite());
    assert_eq!(maze.connected(start, end, movement), Ok(rules.fits(start) && is_reached));
}

/// On a maze that is not prepared, a route depends on the map and the query alone.
pub(crate) fn check_same_when_reloaded(
    maze: &Maze,
    searcher: &mut Searcher,
    rules: &Rules,
    ask: &RouteAsk,
) {
    let (query, mut fresh) = (Trip::new(rules, ask).query(rules), Searcher::new());
    let mut reloaded = Maze::new(maze.map().clone());
    maze.prepared().for_each(|movement| _ = reloaded.prepare(movement).unwrap());
    assert_eq!(searcher.search(maze, &query), fresh.search(&reloaded, &query));
    assert_eq!(searcher.route(), fresh.route());
}

pub(crate) fn check(maze: &Maze, searcher: &mut Searcher, rules: &Rules, ask: &RouteAsk) {
    let trip = Trip::new(rules, ask);
    let (query, start, end) = (trip.query(rules), trip.start, trip.ends[0]);
    if rules.overlay.is_empty() {
        check_cell(maze, rules, [start, end]);
    }
    if !trip.is_valid(rules) {
        return assert!(searcher.search(maze, &query).is_err() && searcher.route().is_empty());
    }
    let rules = &rules.leaving(start);
    let answer = trip.answer(rules);
    for &algorithm in Algorithm::ALL {
        match (searcher.search(maze, &query.clone().algorithm(algorithm)), algorithm) {
            (Err(error), _) => {
                assert!(matches!(error, SearchError::Unsupported { .. }), "{error}");
                assert!(!matches!(algorithm, Algorithm::Auto | Algorithm::AStar));
            }
            (Ok(outcome), Algorithm::DepthFirst | Algorithm::Linear | Algorithm::Manhattan) => {
                let cost = searcher.route().cost();
                trip.assert_answered(
                    rules,
                    &Answer { cost, ..trip.answer(rules) },
                    searcher,
                    outcome,
                );
            }
            (Ok(outcome), _) => trip.assert_answered(rules, &answer, searcher, outcome),
        }
    }
    if let Some(rule) = as_it_is(maze, rules).filter(|_| !ask.enters) {
        let mut outcome = searcher.search_by(&rule, &query.clone().budget(40)).unwrap();
        while outcome == Outcome::Paused {
            outcome = searcher.resume_by(&rule).unwrap();
        }
        trip.assert_answered(rules, &answer, searcher, outcome);
    }
    // A rule has no cost for a blocked cell, no way to say that a start is one, and cannot tell a
    // blocked end from a fence before it.
    let has_rule =
        rules.fits(start) && !ask.enters && !(ask.stops_beside && rules.map.has_thin_walls());
    if let Some(rule) = rules.as_rule().filter(|_| has_rule) {
        let mut outcome = searcher.search_by(&rule, &query.budget(40)).unwrap();
        while outcome == Outcome::Paused {
            outcome = searcher.resume_by(&rule).unwrap();
        }
        trip.assert_answered(rules, &answer, searcher, outcome);
    }
}

/// Plain routes from one start to cells all over the map.
pub(crate) fn check_many(maze: &Maze, searcher: &mut Searcher, rules: &Rules, start: Place) {
    let (start, mut seeds) = (rules.place((start, false)), rules.unreached());
    seeds[rules.cell(start)] = 0.0;
    let ends = rules.size.points().zip(rules.forward(seeds)).step_by(rules.fits.len().div_ceil(61));
    for (end, cost) in ends.filter(|&(end, _)| rules.fits(start) && rules.fits(end)) {
        let outcome = searcher.search(
            maze,
            &Query::new(start, end).movement(rules.agent.movement()).overlay(&rules.overlay),
        );
        assert_eq!(
            outcome,
            Ok(if cost.is_finite() { Outcome::Found } else { Outcome::Unreachable })
        );
        if cost.is_finite() {
            assert_near(searcher.route().cost(), cost, 1e-6);
            assert_near(searcher.route().cost(), walk(rules, searcher, false), 1e-9);
            assert_eq!(searcher.route().points().last(), Some(end));
        }
    }
}

/// With no edit, a budget changes nothing but the pauses. With edits, an answer is right for the
/// maze as it is at the end.
pub(crate) fn check_under_edits(
    maze: &mut Maze,
    searcher: &mut Searcher,
    rules: &Rules,
    round: &Round,
) {
    let trip = Trip::new(rules, &round.route);
    let (query, mut edits) =
        (trip.query(rules).tolerate_edits(round.tolerates_edits), round.edits.iter());
    // On a copy, since a search may finish making tables, which then pick another of equal routes.
    let expected = searcher.search(&maze.clone(), &query);
    let whole = (searcher.route().clone(), Vec::from_iter(searcher.explored()));
    let (mut outcome, mut calls) = (searcher.search(maze, &query.budget(round.budget)), 1);
    while outcome == Ok(Outcome::Paused) {
        assert!(searcher.route().is_empty());
        edits.next().into_iter().for_each(|edit| edit.apply(maze));
        (outcome, calls) = (searcher.resume(maze), calls + 1);
    }
    if round.edits.is_empty() || calls == 1 {
        // A prepared maze soon labels its components, which ends a search for a goal that is cut off.
        // A small budget has no room for that, so such a search may look at more cells.
        let may_label = maze.prepared().len() > 0 && outcome != Ok(Outcome::Found);
        assert_eq!((outcome, searcher.route()), (expected, &whole.0));
        assert!(may_label || searcher.explored().eq(whole.1));
        // A step of a climb lists two cells, and an open line one more.
        let (most, uses_tiles) = (
            2 * round.budget * calls + 30 * (1 + trip.via.len() as u64),
            rules.agent.turn_cost == 0.0,
        );
        // A sweep of 256 cells counts as 32 expansions, and one begins while any budget is left.
        let swept = 256 * round.budget.div_ceil(32) * calls;
        assert!(searcher.visited() <= most + swept * u64::from(uses_tiles));
    } else if outcome != Ok(Outcome::Stale) {
        let rules = Rules::new(maze.map(), rules.agent).leaving(trip.start);
        let mut answer = trip.answer(&rules);
        if round.tolerates_edits && !round.route.all_best {
            assert!(searcher.route().cost() >= answer.cost * (1.0 - 1e-9));
            answer.cost = searcher.route().cost();
        }
        trip.assert_answered(&rules, &answer, searcher, outcome.unwrap());
    }
    edits.for_each(|edit| edit.apply(maze));
}
