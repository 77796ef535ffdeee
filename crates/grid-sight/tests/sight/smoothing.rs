use std::cell::Cell;

use grid_core::{CellSize, Direction, Direction8, EdgeCost, Portal, Zero};
use grid_sight::{Map, Obstacles, Point, Scene, SightError, Size, SmoothRoute, smooth};
use proptest::prelude::*;

/// The share of the leg inside a closed box, given in half cells, if they touch at all.
fn share_in(from: Point, to: Point, low: [i64; 2], high: [i64; 2]) -> Option<f64> {
    let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
    for (axis, (start, end)) in [(from.x, to.x), (from.y, to.y)].into_iter().enumerate() {
        let [a, b] =
            [low, high].map(|side| (side[axis] - 2 * start) as f64 / (2 * (end - start)) as f64);
        (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
    }
    (enter <= leave).then_some(leave - enter)
}

fn share_in_cell(from: Point, to: Point, Point { x, y }: Point) -> Option<f64> {
    share_in(from, to, [2 * x - 1, 2 * y - 1], [2 * x + 1, 2 * y + 1])
}

/// What one agent pays.
#[derive(Clone, Copy, Debug)]
struct Agent {
    mean_step_cost: bool,
    /// What a cell of area 1 costs it.
    wading: Option<f64>,
    /// What it pays for each unit of height that it gains, up to 2 in one move.
    climbing: Option<f64>,
}

impl Agent {
    fn cell(self, map: &Map, cell: Point) -> f64 {
        map.cost(cell).unwrap() * self.wading.filter(|_| map.area(cell) == Some(1)).unwrap_or(1.0)
    }

    fn toll(self, map: &Map, from: Point, to: Point) -> f64 {
        let gain = map.height_at(to).unwrap() - map.height_at(from).unwrap();
        self.climbing
            .map_or(0.0, |cost| if gain > 2.0 { f64::INFINITY } else { cost * gain.max(0.0) })
    }

    fn extra(self, map: &Map, from: Point, to: Point) -> f64 {
        let extra = |from, to| map.edge_cost(from, to).map(EdgeCost::extra);
        let round = |by| extra(from, by).unwrap_or(0.0) + extra(by, to).unwrap_or(0.0);
        let [one, other] = flanks(from, to).map(round);
        extra(from, to).unwrap_or(one.min(other)) + self.toll(map, from, to)
    }

    fn step(self, map: &Map, from: Point, to: Point) -> f64 {
        let [left, entered] = [from, to].map(|cell| self.cell(map, cell));
        let ground = if self.mean_step_cost { (left + entered) / 2.0 } else { entered };
        length(map, from, to) * ground * scale(map, from, to) + self.extra(map, from, to)
    }

    fn leg(self, map: &Map, from: Point, to: Point) -> f64 {
        let share =
            |cell| Some((cell, share_in_cell(from, to, cell).filter(|&share| share > 0.0)?));
        let mut cells: Vec<_> = map.size().points().filter_map(share).collect();
        cells.sort_by_key(|&(cell, _)| from.manhattan_distance(cell));
        let mut cost = 0.0;
        for (at, &(cell, share)) in cells.iter().enumerate() {
            let scale_into = |at: usize| {
                let at = at.clamp(1, cells.len() - 1);
                scale(map, cells[at - 1].0, cells[at].0)
            };
            let rate = match self.mean_step_cost {
                true => self.cell(map, cell) * (scale_into(at) + scale_into(at + 1)) / 2.0,
                false if at == 0 => self.cell(map, to) * scale_into(cells.len()),
                false => self.cell(map, cell) * scale_into(at),
            };
            cost += rate * share * length(map, from, to);
        }
        for (from, to) in cells.windows(2).map(|pair| (pair[0].0, pair[1].0)) {
            let round =
                flanks(from, to).map(|by| self.toll(map, from, by) + self.toll(map, by, to));
            cost += if round.contains(&f64::INFINITY) {
                f64::INFINITY
            } else {
                self.extra(map, from, to)
            };
        }
        cost
    }
}

fn flanks(from: Point, to: Point) -> [Point; 2] {
    [Point::new(from.x, to.y), Point::new(to.x, from.y)]
}

fn scale(map: &Map, from: Point, to: Point) -> f64 {
    map.edge_cost(from, to).map_or(1.0, EdgeCost::scale)
}

fn length(map: &Map, from: Point, to: Point) -> f64 {
    let [width, height] = map.cell_size().map_or([1.0; 2], |size| [size.width, size.height]);
    ((to.x - from.x) as f64 * width).hypot((to.y - from.y) as f64 * height)
}

/// Whether one leg may replace the moves along `cells`, by trying every cell and every thin wall.
fn may_replace(map: &Map, agent: Agent, cells: &[Point]) -> bool {
    let (from, to) = (cells[0], cells[cells.len() - 1]);
    let is_blocked_by = |(a, b): (Point, Point)| {
        let ([x, y], way, gap) = ([a.x + b.x, a.y + b.y], b - a, to - from);
        let [wide, high] = [way.dy.abs(), way.dx.abs()];
        a.manhattan_distance(b) == 1
            && way.dx * gap.dx + way.dy * gap.dy > 0
            && share_in(from, to, [x - wide, y - high], [x + wide, y + high]).is_some()
    };
    let moves: f64 = cells.windows(2).map(|step| agent.step(map, step[0], step[1])).sum();
    map.walls().points().all(|wall| share_in_cell(from, to, wall).is_none())
        && !map.thin_walls().any(is_blocked_by)
        && agent.leg(map, from, to) <= (moves * (1.0 + 1e-9)).min(f64::MAX)
}

/// A walk that cuts corners and never comes back to a cell. Way 8 makes a portal and takes it.
fn walk(map: &mut Map, start: Point, ways: &[(usize, usize, Point)]) -> Vec<Point> {
    let mut route = vec![start];
    for &(way, times, far) in ways {
        for _ in 0..times {
            let here = route[route.len() - 1];
            let next = Direction8::ALL.get(way).map_or(far, |&way| here + way);
            let next =
                if way == 8 { map.size().wrap(next) } else { map.wrap().apply(map.size(), next) };
            if map.is_open(next) && !route.contains(&next) {
                if way == 8 {
                    map.add_portal(Portal::two_way(next, here)).unwrap();
                }
                route.push(next);
            }
        }
    }
    route
}

fn points() -> impl Strategy<Value = Point> {
    (0..99_i64, 0..99_i64).prop_map(|(x, y)| Point::new(x, y))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, ..crate::seeded() })]

    #[test]
    fn every_leg_is_allowed_and_no_waypoint_can_go(
        mut map in crate::maps(19, 14),
        start in points(),
        ways in prop::collection::vec((0..9_usize, 1..4_usize, points()), 0..30),
        costs in prop::option::of(prop::collection::vec((points(), 0..9_u8), 0..60)),
        fences in prop::collection::vec((points(), 0..4_usize), 0..25),
        edges in prop::option::of(prop::collection::vec((points(), 0..8_usize, 1..5_u8, 0..3_u8), 0..90)),
        hills in prop::collection::vec((points(), 1..4_u8), 0..20),
        (mean_step_cost, is_oblong) in any::<(bool, bool)>(),
        (wading, climbing) in (prop::option::of(0.2..4.0), prop::option::of(0.0..1.0)),
    ) {
        let (size, agent) = (map.size(), Agent { mean_step_cost, wading, climbing });
        map.set_zero(Zero::Free);
        map.set_cell_size(is_oblong.then_some(CellSize { width: 0.5, height: 3.0 })).unwrap();
        map.set_areas(grid_core::Grid::from_fn(size, |cell| ((cell.x + cell.y * cell.y) % 5) as u8)).unwrap();
        for (cell, height) in hills {
            map.set_height(size.wrap(cell), height.into()).unwrap();
        }
        for (cell, way, halves, extra) in edges.unwrap_or_default() {
            let edge = EdgeCost::new().with_scale(f64::from(halves) / 2.0).with_extra(extra.into());
            map.set_one_way_edge_cost(size.wrap(cell), size.wrap(cell + Direction8::ALL[way]), edge).ok();
        }
        for (cell, cost) in costs.unwrap_or_default() {
            map.set_cost(size.wrap(cell), cost.into()).unwrap();
        }
        for (cell, way) in fences {
            map.set_one_way_wall(size.wrap(cell), size.wrap(cell + Direction::ALL[way]), true).ok();
        }
        let route = walk(&mut map, size.wrap(start), &ways);
        let is_jump = |at: usize| {
            let (from, to) = (route[at - 1], route[at]);
            from.chebyshev_distance(to) > 1 || map.portals().iter().any(|portal| portal.leads(from, to))
        };
        let may_join = |from: usize, to: usize| !(from + 1..=to).any(is_jump) && may_replace(&map, agent, &route[from..=to]);

        let (cost, toll) = (|cell| agent.cell(&map, cell), |from, to| agent.toll(&map, from, to));
        let world = Obstacles::of(&map).mean_step_cost(mean_step_cost);
        let world = if wading.is_some() { world.cell_costs(&cost) } else { world };
        let world = if climbing.is_some() { world.tolls(&toll) } else { world };
        let smoothed = smooth(&world, route.iter().copied()).unwrap();
        let place = |waypoint| route.iter().position(|cell| cell == waypoint).unwrap();
        let kept: Vec<usize> = smoothed.waypoints().iter().map(place).collect();
        prop_assert_eq!([kept[0], kept[kept.len() - 1]], [0, route.len() - 1]);
        for (leg, ends) in kept.windows(2).enumerate() {
            prop_assert!(ends[1] == ends[0] + 1 || may_join(ends[0], ends[1]), "{:?} of {:?}", ends, route);
            prop_assert_eq!(smoothed.is_jump(leg + 1), is_jump(ends[1]));
        }
        for three in kept.windows(3) {
            prop_assert!(!may_join(three[0], three[2]), "{:?} of {:?}", three, route);
        }
    }
}

fn cells<const N: usize>(cells: [(i64, i64); N]) -> [Point; N] {
    cells.map(|(x, y)| Point::new(x, y))
}

#[test]
fn a_straight_run_is_one_leg_whatever_it_costs() {
    let mut map: Map = "....".parse().unwrap();
    let route = cells([(0, 0), (1, 0), (2, 0), (3, 0)]);
    route
        .iter()
        .zip([1e15, 0.3, 7.0, 1e-9])
        .for_each(|(&cell, cost)| map.set_cost(cell, cost).unwrap());
    assert_eq!(smooth(&map, route).unwrap().waypoints(), [route[0], route[3]]);
}

#[test]
fn a_seam_is_one_move_long_and_a_portal_has_no_length() {
    let mut map = Map::new(Size::new(6, 2).unwrap());
    map.set_wrap(true).unwrap();
    map.add_portal(Portal::one_way(Point::new(3, 0), Point::new(1, 1))).unwrap();
    let route = smooth(&map, cells([(1, 0), (0, 0), (5, 0), (4, 0), (3, 0), (1, 1)])).unwrap();
    assert_eq!(route.waypoints(), cells([(1, 0), (0, 0), (5, 0), (3, 0), (1, 1)]));
    assert_eq!(route.length(), 4.0);
    let mut scene = Scene::new(map.size().bounds(), map.size());
    route.draw(&mut scene);
    assert_eq!(scene.to_string(), "* * . * * * \n. * . . . . \n");
}

#[test]
fn stops_are_kept_in_their_order() {
    let (map, mut route) = ("....".parse::<Map>().unwrap(), SmoothRoute::new());
    let there_and_back = cells([(0, 0), (1, 0), (2, 0), (3, 0), (2, 0), (1, 0)]);
    route.compute_via(&map, there_and_back, &cells([(0, 0), (3, 0), (3, 0), (2, 0)])).unwrap();
    assert_eq!(route.waypoints(), cells([(0, 0), (3, 0), (2, 0), (1, 0)]));
    let refused = route.compute_via(&map, there_and_back, &cells([(3, 0), (0, 0)]));
    assert!(matches!(refused, Err(SightError::NotOnRoute { .. })) && route.waypoints().is_empty());
    route.compute(&map, []).unwrap();
    assert_eq!((route.waypoints().len(), route.length().to_string()), (0, "0".to_owned()));
}

#[test]
fn a_long_route_takes_little_work_and_a_reused_one_no_allocation() {
    let asked = Cell::new(0);
    let ledge = Obstacles::new(Size::new(10_000, 3).unwrap(), |cell: Point| {
        asked.set(asked.get() + 1);
        cell.y == 1
    });
    let mut route = SmoothRoute::new();
    route.compute(&ledge, (0..10_000).map(|x| Point::new(x, 0))).unwrap();
    assert!(route.waypoints().len() == 2 && asked.get() < 50_000, "{asked:?}");
    let chequers =
        Obstacles::new(Size::new(10_000, 2).unwrap(), |cell: Point| cell.x % 2 != cell.y);
    let zigzag = (0..10_000).map(|x| Point::new(x, x % 2));
    assert_eq!(
        allocation_counter::measure(|| route.compute(&chequers, zigzag).unwrap()).count_total,
        0
    );
    assert_eq!(route.waypoints().len(), 10_000);
}
