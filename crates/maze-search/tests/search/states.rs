//! Searches over a caller's own states, against a plain Dijkstra.

use maze_search::{Direction8, Outcome, Point, Size, StateSearch, solve_states};
use proptest::collection::vec;
use proptest::prelude::*;

const NODES: usize = 24;
const GOAL: usize = NODES - 1;
/// The least is the smallest `f64`, and the largest times 1,000 is the highest cost allowed.
const SCALES: [f64; 9] = [5e-324, 1e-300, 1e-12, 1e-3, 0.1, 1.0, 7.0, 1e6, 1e12];

/// From, to and cost.
type Edge = (usize, usize, f64);

/// Graphs whose costs have one scale or several, with many ties or few, and some moves that are free.
fn edges() -> impl Strategy<Value = Vec<Edge>> {
    let units = prop_oneof![(0..4).prop_map(f64::from), 0.0..1000.0];
    let scales = vec(prop::sample::select(&SCALES[..]), 1..4);
    (scales, vec((0..NODES, 0..NODES, units), 30..120)).prop_map(|(scales, edges)| {
        let scaled = edges.into_iter().zip(scales.into_iter().cycle());
        scaled.map(|((from, to, units), scale)| (from, to, units * scale)).collect()
    })
}

fn dijkstra(edges: &[Edge], source: usize) -> [f64; NODES] {
    let (mut costs, mut open) = ([f64::INFINITY; NODES], Vec::from_iter(0..NODES));
    costs[source] = 0.0;
    loop {
        open.sort_by(|&one, &other| costs[other].total_cmp(&costs[one]));
        let Some(nearest) = open.pop() else { return costs };
        for &(_, to, cost) in edges.iter().filter(|edge| edge.0 == nearest) {
            costs[to] = costs[to].min(costs[nearest] + cost);
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1000))]

    #[test]
    fn states_come_in_order_and_the_route_is_cheapest_at_every_scale(
        edges in edges(),
        // The estimate is this share of the true cost at each node: admissible, but not consistent.
        shares in prop_oneof![Just(vec![0.0; NODES]), Just(vec![1.0; NODES]), vec(0.0..1.0, NODES)],
        // On the largest grids, few states get a layer of their own.
        (width, height) in prop::sample::select(&[(1, 1), (5, 3), (3, 21), (1500, 1100), (9, 1 << 20)][..]),
        budget in 1..9_u64,
    ) {
        let size = Size::new(width, height).unwrap();
        let cell = |node: usize| size.wrap(Point::new(node as i64 * 977, node as i64 * -331));
        let from_start = dijkstra(&edges, 0);
        let reversed = Vec::from_iter(edges.iter().map(|&(from, to, cost)| (to, from, cost)));
        let to_goal = dijkstra(&reversed, GOAL).map(|cost| cost.min(1e17));
        let moves = |_, &node: &usize| {
            let out = edges.iter().filter(move |edge| edge.0 == node);
            out.map(|&(_, to, cost)| (cell(to), to, cost))
        };
        let estimate = |_, &node: &usize| shares[node] * to_goal[node];
        let mut expanded = Vec::new();
        let route = solve_states(size, (cell(0), 0), moves, estimate, |point, &node| {
            assert_eq!(point, cell(node));
            expanded.push(node);
            node == GOAL
        }).unwrap();

        let best = from_start[GOAL];
        prop_assert_eq!(route.is_some(), best.is_finite());
        if let Some(route) = &route {
            prop_assert!((route.cost() - best).abs() <= best * 1e-9, "{} for {best}", route.cost());
            let price = |step: &[(Point, usize)]| {
                let joining = edges.iter().filter(|edge| (edge.0, edge.1) == (step[0].1, step[1].1));
                joining.map(|edge| edge.2).fold(f64::INFINITY, f64::min)
            };
            let walked: f64 = route.states().windows(2).map(price).sum();
            prop_assert!((walked - best).abs() <= best * 1e-9);
            prop_assert_eq!((route.states()[0].1, route.states().last().unwrap().1), (0, GOAL));
        }
        if shares == [0.0; NODES] {
            let is_in_order = |&one: &usize, &next: &usize| from_start[one] <= from_start[next] * (1.0 + 1e-12);
            prop_assert!(expanded.is_sorted_by(is_in_order));
        }

        let mut search = StateSearch::new(size, (cell(0), 0)).unwrap();
        while search.run(budget, moves, estimate, |_, &node| node == GOAL) == Ok(Outcome::Paused) {
            prop_assert_eq!(search.route(), None);
        }
        prop_assert_eq!(search.route(), route);
    }
}

#[test]
fn an_endless_tree_is_searched_level_by_level() {
    let alone = SCALES.map(|cost| (0.0, cost));
    for (toll, cost) in alone.into_iter().chain([(1e12, 1e-3)]) {
        let moves = |at, &n: &u64| match n {
            0 => vec![(at, 1, toll)],
            _ => vec![(at, 2 * n, cost), (at, 2 * n + 1, cost)],
        };
        let mut search = StateSearch::new(Size::ONE, (Point::ZERO, 0)).unwrap();
        assert_eq!(search.run(8, moves, |_, _| 0.0, |_, &n| n == 4), Ok(Outcome::Found));
        assert_eq!(search.route().unwrap().cost(), toll + cost + cost);
    }
}

#[test]
fn rounding_does_not_spread_the_search_over_routes_of_equal_cost() {
    let (size, end) = (Size::new(300, 200).unwrap(), Point::new(299, 170));
    for straight in [1e-7, 0.1, 1.0, 1e9 / 3.0] {
        let diagonal = straight * std::f64::consts::SQRT_2;
        let moves = |at: Point, _: &()| {
            Direction8::ALL
                .map(|way| (at + way, (), if way.is_diagonal() { diagonal } else { straight }))
        };
        let estimate = |at: Point, _: &()| {
            let diagonals = at.manhattan_distance(end) - at.chebyshev_distance(end);
            diagonals as f64 * diagonal + (at.chebyshev_distance(end) - diagonals) as f64 * straight
        };
        let mut search = StateSearch::new(size, (Point::ZERO, ())).unwrap();
        assert_eq!(search.run(400, moves, estimate, |at, _| at == end), Ok(Outcome::Found));
    }
}
