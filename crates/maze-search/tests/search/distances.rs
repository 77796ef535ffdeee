//! What a field answers besides distances, and the matrix of distances, held against single routes.

use std::ops::ControlFlow;

use maze_search::{
    BitGrid, CellSize, Diagonals, FieldQuery, Grid, HexLayout, Map, Maze, Movement, Outcome, Point,
    Portal, Query, SearchError, Searcher, Size, Slope, StepCost, Wrap, Zero,
};

/// A seeded world of several tiles, a way to move in it, and some points, of which a few are walls.
fn world(seed: u64) -> (Maze, Movement, Vec<Point>) {
    let mut state = seed;
    let mut below = |limit: u64| {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) % limit
    };
    let size = Size::from_u64(2 + 2 * below(24), 2 + 2 * below(18)).unwrap();
    let (costs, kinds) = ([1.0, 1.0, -1.0, 2.5, 0.3, 40.0, 0.0, 0.0], 2 + below(7));
    let costs = Grid::from_fn(size, |_| costs[below(kinds) as usize]);
    let mut map = Map::from_raster(costs, Zero::Free, None).unwrap();
    let points =
        Vec::from_iter((0..30).map(|_| size.point_at(below(size.area() as u64) as usize).unwrap()));
    let mut movement = Movement::new().step_cost(StepCost::ALL[below(2) as usize]);
    if below(4) == 0 {
        map.set_hex(Some(HexLayout::ALL[below(4) as usize])).unwrap();
    } else {
        movement = movement
            .diagonals(Diagonals::ALL[below(4) as usize])
            .agent_size(1 + u32::from(below(6) == 0));
        map.set_cell_size((below(2) == 0).then_some(CellSize { width: 3.0, height: 2.0 })).unwrap();
    }
    map.set_wrap(Wrap::new(below(3) == 0, below(3) == 0)).unwrap();
    if below(2) == 0 {
        map.set_heights(Grid::from_fn(size, |_| below(5) as f64 / 4.0)).unwrap();
        movement = movement.slope(Slope::Tobler).climb_cost(2.0).max_climb(0.75);
    }
    if below(8) == 0 && points[0] != points[1] {
        map.add_portal(Portal::one_way(points[0], points[1])).unwrap();
    }
    (Maze::new(map), movement.turn_cost(if below(8) == 0 { 1.5 } else { 0.0 }), points)
}

fn cost(maze: &Maze, movement: Movement, start: Point, end: Point) -> f64 {
    let mut searcher = Searcher::new();
    let outcome = searcher.search(maze, &Query::new(start, end).movement(movement));
    outcome.map_or(f64::INFINITY, |_| searcher.route().cost())
}

fn assert_near(got: f64, wanted: f64, seed: u64) {
    assert!(
        got == wanted || (got - wanted).abs() <= 1e-6 * wanted.abs(),
        "{got}, {wanted} with seed {seed}"
    );
}

#[test]
fn a_matrix_holds_the_costs_of_routes() {
    let mut searcher = Searcher::new();
    for seed in 0..120 {
        let (maze, movement, points) = world(seed);
        // Many points share the tiles' tables, and a few have a field each.
        let [starts, ends] =
            [[2, 0], [2, 0], [27, 0], [0, 27]][seed as usize % 4].map(|at| &points[at..]);
        let matrix = searcher.distances(&maze, starts, ends, movement).unwrap();
        for (at, &distance) in matrix.iter().enumerate().step_by(1 + matrix.len() / 70) {
            let wanted = cost(&maze, movement, starts[at / ends.len()], ends[at % ends.len()]);
            assert_near(distance, wanted, seed);
        }
    }
}

#[test]
fn each_cell_has_a_path_to_its_nearest_source() {
    for seed in 0..80 {
        let ((maze, movement, points), is_toward) = (world(seed), seed % 2 == 0);
        let sources = [(points[0], 0.0), (points[1], 3.0), (points[2], -2.0), (points[1], 1.0)];
        let query = if is_toward { FieldQuery::toward([]) } else { FieldQuery::outward_from([]) };
        let query = sources.iter().fold(query, |query, &(at, value)| query.source(at, value));
        let query = query.movement(movement).range(if seed % 5 == 0 { 3.0 } else { f64::INFINITY });
        let Ok(mut field) = Searcher::new().field(&maze, &query).cloned() else { continue };
        let nearest = Vec::from_iter(field.nearest_sources().unwrap());
        assert!(nearest.iter().map(|pair| pair.0).eq(field.reached().map(|pair| pair.0)));
        for &(cell, place) in nearest.iter().step_by(1 + nearest.len() / 20) {
            let ((source, value), path) = (sources[place], field.path(cell).unwrap());
            let (start, end) = if is_toward { (cell, source) } else { (source, cell) };
            assert_eq!(
                (path[0], path[path.len() - 1], field.nearest(cell)),
                (start, end, Some(place))
            );
            let distance = field.distance(cell).unwrap() + 2.0;
            assert_near(cost(&maze, movement, start, end) + value + 2.0, distance, seed);
            let (mut searcher, by_path) =
                (Searcher::new(), Query::new(start, end).movement(movement));
            let outcome = searcher.search(&maze, &path.iter().copied().fold(by_path, Query::via));
            assert_eq!(outcome, Ok(Outcome::Found));
            assert_near(searcher.route().cost() + value + 2.0, distance, seed);
        }

        let (whole, distances) = (field.clone(), field.take_distances().unwrap());
        for cell in maze.size().points().step_by(7) {
            let distance = |at| distances.get(at).copied().filter(|distance| distance.is_finite());
            assert_eq!(
                (distance(cell), field.path(cell)),
                (whole.distance(cell), whole.path(cell))
            );
            assert_eq!(field.step_away_by(cell, distance), whole.step_away(cell));
        }
        assert!(field.nearest_sources().unwrap().eq(nearest));
        Searcher::new().repair(&maze, &mut field).unwrap();
        assert!(field.reached().eq(whole.reached()));
    }
}

#[test]
fn sources_come_from_a_mask_or_from_starting_values() {
    let (size, [a, b]) = (Size::new(3, 2).unwrap(), [Point::new(2, 0), Point::new(0, 1)]);
    let mask = BitGrid::from_fn(size, |cell| cell == a || cell == b);
    assert_eq!(FieldQuery::toward(mask.points()), FieldQuery::toward([a, b]));
    let values = Grid::from_vec(size, vec![f64::NAN, f64::INFINITY, -1.0, 0.0, f64::NAN, f64::NAN]);
    let wanted = FieldQuery::toward([]).source(a, -1.0).source(b, 0.0);
    assert_eq!(FieldQuery::toward([]).starting_values(&values.unwrap()), wanted);
}

#[test]
fn long_work_tells_its_progress_and_can_be_stopped() {
    let (maze, mut searcher) = (Maze::new(Map::new(Size::new(600, 400).unwrap())), Searcher::new());
    let (corner, far) = (Point::ZERO, Point::new(599, 399));
    for movement in [Movement::new(), Movement::new().turn_cost(1.0)] {
        let (query, mut shares) = (FieldQuery::toward([corner]).movement(movement), Vec::new());
        let stopped = searcher.field_with_progress(&maze, &query, |share| {
            shares.push(share);
            if shares.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        assert_eq!(stopped.err(), Some(SearchError::Stopped));
        assert!(shares[0] < shares[2] && shares[2] < 1.0, "{shares:?}");
        assert_eq!(searcher.take_field().reached().count(), 0);
    }
    let stop = |_| ControlFlow::Break(());
    let stopped = searcher.distances_with_progress(&maze, &[corner], &[far], Movement::new(), stop);
    assert_eq!(stopped, Err(SearchError::Stopped));
    assert_eq!(
        searcher.field(&maze, &FieldQuery::toward([corner])).unwrap().distance(far),
        Some(998.0)
    );
}
