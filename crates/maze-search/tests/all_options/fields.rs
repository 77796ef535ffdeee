//! Holds every cell of a field against the plain answer, as built and as repaired.

use maze_search::{Field, FieldQuery, Maze, Point, Searcher};

use crate::agents::Agent;
use crate::inputs::FieldAsk;
use crate::plain::{Rules, assert_near, least};
use crate::turns::as_it_is;

/// Added to every value, so that the plain search meets none below 0.
const LIFT: f64 = 4.0;

/// A field, with what it was asked.
pub(crate) struct Kept {
    field: Field,
    agent: Agent,
    sources: Vec<(Point, f64)>,
    ask: FieldAsk,
}

impl Kept {
    fn open_sources(&self, rules: &Rules) -> Vec<(usize, f64)> {
        let open = self
            .sources
            .iter()
            .filter(|&&(source, _)| self.ask.blocked_sources || rules.fits(source));
        open.map(|&(source, value)| (rules.cell(source), value)).collect()
    }

    fn is_refused(&self, rules: &Rules) -> bool {
        !self.ask.allows_no_goal && self.open_sources(rules).is_empty()
    }

    fn distances(&self, rules: &Rules) -> Vec<f64> {
        let (sources, mut seeds, facing) =
            (self.open_sources(rules), rules.unreached(), self.agent.facing);
        for &(cell, value) in &sources {
            for state in rules
                .states(cell)
                .filter(|&state| self.ask.is_toward || state == rules.state(cell, facing))
            {
                seeds[state] = seeds[state].min(value + LIFT);
            }
        }
        let (cells, ends) =
            (0..rules.fits.len(), Vec::from_iter(sources.iter().map(|source| source.0)));
        if self.ask.is_toward {
            let costs = rules.backward(seeds, &[], &ends);
            cells.map(|cell| costs[rules.state(cell, facing)]).collect()
        } else {
            let costs = rules.forward(seeds);
            cells.map(|cell| least(rules.states(cell).map(|state| costs[state]))).collect()
        }
    }

    /// A rule cannot say that a cell is blocked, only that its moves are.
    fn assert_right(&self, field: &Field, rules: &Rules, is_by_rule: bool) {
        let (range, sources) = (self.ask.range.unwrap_or(f64::MAX), self.open_sources(rules));
        let mut leads_home = vec![false; rules.fits.len()];
        let listed = rules.size.points().filter_map(|point| Some((point, field.distance(point)?)));
        assert!(field.reached().eq(listed));
        for (point, lifted) in rules
            .size
            .points()
            .zip(self.distances(rules))
            .filter(|&(point, _)| !is_by_rule || rules.fits(point))
        {
            assert_eq!(
                field.distance(point).is_some(),
                lifted - LIFT <= range,
                "{point} in\n{}",
                rules.map
            );
            let Some(distance) = field.distance(point) else { continue };
            assert_near(distance + LIFT, lifted, 1e-9);

            let legal = rules.moves[rules.cell(point)].iter().filter(|step| rules.fits[step.to]);
            let beyond = |direction| {
                field.distance(rules.wrapped(point + direction)).unwrap_or(f64::INFINITY)
            };
            let farthest = legal.filter_map(|step| Some(beyond(step.step?.0))).reduce(f64::max);
            assert_eq!(
                field.step_away(point).map(beyond),
                farthest.filter(|&farthest| farthest > distance)
            );

            let Some(next) = field.next_toward(point) else {
                assert!(
                    sources.contains(&(rules.cell(point), distance))
                        && field.step_toward(point).is_none()
                );
                continue;
            };
            assert!(
                field
                    .step_toward(point)
                    .is_none_or(|direction| rules.wrapped(point + direction) == next)
            );
            let (from, to) = if self.ask.is_toward { (point, next) } else { (next, point) };
            let moves =
                rules.moves[rules.cell(from)].iter().filter(|step| step.to == rules.cell(to));
            let cost = least(
                moves
                    .filter(|step| step.step.is_some() == field.step_toward(point).is_some())
                    .map(|step| step.cost),
            );
            assert!(cost.is_finite(), "there is no move from {from} to {to}");
            if self.agent.turn_cost == 0.0 {
                assert_near(field.distance(next).unwrap() + cost + LIFT, lifted, 1e-9);
            }
            let steps = std::iter::successors(Some(point), |&at| field.next_toward(at));
            let steps =
                steps.take_while(|&at| !leads_home[rules.cell(at)]).take(rules.fits.len() + 1);
            let steps = Vec::from_iter(steps);
            assert!(steps.len() <= rules.fits.len(), "the steps from {point} loop");
            steps.into_iter().for_each(|at| leads_home[rules.cell(at)] = true);
        }
    }
}

pub(crate) fn check(
    maze: &Maze,
    searcher: &mut Searcher,
    rules: &Rules,
    ask: &FieldAsk,
) -> Option<Kept> {
    let sources =
        Vec::from_iter(ask.sources.iter().map(|&(stop, value)| (rules.place(stop), value)));
    let query = if ask.is_toward { FieldQuery::toward([]) } else { FieldQuery::outward_from([]) };
    let query = sources.iter().fold(query, |query, &(source, value)| query.source(source, value));
    let query = query
        .movement(rules.agent.movement())
        .overlay(&rules.overlay)
        .allow_no_goal(ask.allows_no_goal)
        .blocked_sources(ask.blocked_sources);
    let query = ask.range.into_iter().fold(query, FieldQuery::range);
    let mut kept = Kept { field: Field::default(), agent: rules.agent, sources, ask: ask.clone() };
    if let Some(rule) =
        rules.as_rule().filter(|_| kept.sources.iter().all(|&(source, _)| rules.fits(source)))
    {
        kept.assert_right(searcher.field_by(&rule, &query).unwrap(), rules, true);
    }
    if let Some(rule) = as_it_is(maze, rules).filter(|_| !kept.is_refused(rules)) {
        kept.assert_right(searcher.field_by(&rule, &query).unwrap(), rules, false);
    }
    let built = searcher.field(maze, &query);
    assert_eq!(built.is_err(), kept.is_refused(rules));
    kept.field = built.ok()?.clone();
    kept.assert_right(&kept.field, rules, false);
    Some(kept)
}

pub(crate) fn check_repair(maze: &Maze, searcher: &mut Searcher, kept: &mut Kept) {
    let (rules, repaired) =
        (Rules::new(maze.map(), kept.agent), searcher.repair(maze, &mut kept.field));
    assert_eq!(repaired.is_err(), kept.is_refused(&rules));
    if repaired.is_ok() {
        kept.assert_right(&kept.field, &rules, false);
    }
}
