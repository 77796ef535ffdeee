//! Holds movement points, and rules on a maze, against the plain answer.

use std::collections::VecDeque;

use maze_search::{FieldQuery, Maze, Move, Outcome, Point, Pricing, Query, Rule, Searcher};

use crate::inputs::RouteAsk;
use crate::plain::{Rules, assert_near, least};

/// A turn's movement points. No sum of the maps' costs comes near a multiple of it by rounding alone.
const POINTS: f64 = 6.1 * std::f64::consts::LN_2;
const SPENT: f64 = 0.75;
const RANGE: f64 = 20.0005;

fn longest_move(rules: &Rules) -> f64 {
    let diagonal = rules.map.cell_size().map(|cell| cell.width.hypot(cell.height));
    diagonal.unwrap_or(rules.agent.diagonal_cost).max(1.0)
}

/// The least that any move costs for its length, or less.
fn least_cost(rules: &Rules) -> Option<f64> {
    let cheapest = least(rules.moves.iter().flatten().map(|step| step.cost)).min(1.0);
    (cheapest > 0.0).then_some(cheapest / longest_move(rules))
}

/// A rule that leaves every cost as it is.
pub(crate) fn as_it_is<'a>(maze: &'a Maze, rules: &Rules) -> Option<Rule<impl Pricing + use<'a>>> {
    Some(Rule::on(maze, least_cost(rules)?, |step| Some(step.cost())).unwrap())
}

fn is_zone(Point { x, y }: Point) -> bool {
    (x * 3 + y * 5) % 7 == 0
}

/// The points that are gone after a move, with those that it wastes.
fn after(gone: f64, to: Point, cost: f64) -> Option<f64> {
    let turn_end = |gone: f64| (gone / POINTS + 1e-9).floor() * POINTS + POINTS;
    let is_short = gone + cost > turn_end(gone) + POINTS * 1e-9;
    let begun = if is_short { turn_end(gone) } else { gone };
    (cost <= POINTS).then(|| if is_zone(to) { turn_end(begun) } else { begun + cost })
}

/// Each state's least cost, by relaxing every move until none improves.
fn plain(rules: &Rules, start: Point, price: impl Fn(f64, Point, f64) -> Option<f64>) -> Vec<f64> {
    let (first, mut costs) =
        (rules.state(rules.cell(start), rules.agent.facing), rules.unreached());
    costs[first] = 0.0;
    let mut waiting = VecDeque::from([first]);
    while let Some(state) = waiting.pop_front() {
        for &step in rules.moves[state / rules.headings].iter().filter(|step| rules.fits[step.to]) {
            let (next, turn) = rules.follow(state, crate::plain::Move { cost: 0.0, ..step });
            let so_far = costs[state] + turn;
            let arrival = price(so_far, rules.point(step.to), step.cost).map(|cost| so_far + cost);
            if let Some(cost) = arrival.filter(|&cost| cost < costs[next] * (1.0 - 1e-13)) {
                costs[next] = cost;
                waiting.push_back(next);
            }
        }
    }
    costs
}

/// Half of the time by the query's movement points, and half by a rule that also makes dear moves cheaper.
pub(crate) fn check(maze: &Maze, searcher: &mut Searcher, rules: &Rules, ask: &RouteAsk) {
    let (start, end) = (rules.place(ask.start), rules.place(ask.ends[0]));
    if !rules.fits(start) || !rules.fits(end) {
        return;
    }
    let is_by_rule = (start.x + end.y) % 2 == 0;
    let price = |so_far: f64, to, cost: f64| {
        let cost = if is_by_rule { cost.clamp(0.37, 4.0) } else { cost };
        Some(after(so_far + SPENT, to, cost)? - (so_far + SPENT))
    };
    let by_step = |step: &Move| price(step.so_far(), step.to(), step.cost());
    let rule = Rule::on(maze, 0.36 / longest_move(rules), by_step).unwrap();
    let costs = plain(rules, start, price);
    let cost_at = |point| least(rules.states(rules.cell(point)).map(|state| costs[state]));
    let assert_cost = |got: f64, wanted: f64| assert_near(got + 1.0, wanted + 1.0, 1e-7);
    let (movement, zones) =
        (rules.agent.movement(), || rules.size.points().filter(|&at| is_zone(at)));

    let query = Query::new(start, end).movement(movement).overlay(&rules.overlay);
    let mut outcome = match is_by_rule {
        true => searcher.search_by(&rule, &query),
        false => {
            let query = query.movement_points(POINTS).points_spent(SPENT);
            searcher.search(maze, &query.zones_of_control(zones()).budget(25))
        }
    };
    while outcome == Ok(Outcome::Paused) {
        outcome = searcher.resume(maze);
    }
    assert_eq!(outcome.unwrap() == Outcome::Found, cost_at(end).is_finite());
    assert_cost(searcher.route().cost(), cost_at(end));

    let query = FieldQuery::outward_from([start]).movement(movement).overlay(&rules.overlay);
    let field = match is_by_rule {
        true => searcher.field_by(&rule, &query.range(RANGE)),
        false => {
            let query = query.movement_points(POINTS).points_spent(SPENT);
            searcher.field(maze, &query.zones_of_control(zones()).range(RANGE))
        }
    };
    let field = field.unwrap();
    for point in rules.size.points() {
        let cost = if cost_at(point) <= RANGE { cost_at(point) } else { f64::INFINITY };
        assert_cost(field.distance(point).unwrap_or(f64::INFINITY), cost);
    }
}
