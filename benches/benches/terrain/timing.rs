//! Times two ways of finding the same routes, and checks that their costs agree.

use std::time::{Duration, Instant};

use maze_search::{Maze, Movement, Point, Query, Searcher};

/// Our time and the peer's.
pub(crate) type Times = [Duration; 2];
pub(crate) type Ends = [Point; 2];

pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let began = Instant::now();
    let result = work();
    (began.elapsed(), result)
}

/// Each side's mean time for a pair of `ends`, taking for each pair the least of so many `passes`. The
/// sides take turns at whole passes, so that a busy moment does not fall on one alone, and no route is
/// found twice in a row.
pub(crate) fn race(
    ends: &[Ends],
    passes: [usize; 2],
    sides: [&mut dyn FnMut(Ends) -> f64; 2],
) -> Times {
    let mut results = [(); 2].map(|()| vec![(Duration::MAX, f64::NAN); ends.len()]);
    let mut sides = sides;
    for pass in 0..passes[0].max(passes[1]) {
        for side in (0..2).filter(|&side| pass < passes[side]) {
            for (result, &ends) in results[side].iter_mut().zip(ends) {
                let (time, cost) = timed(|| sides[side](ends));
                *result = (result.0.min(time), cost);
            }
        }
    }
    results[0].iter().zip(&results[1]).for_each(|(ours, theirs)| assert_same(ours.1, theirs.1));
    results.map(|side| side.iter().map(|result| result.0).sum::<Duration>() / ends.len() as u32)
}

/// Finds every cell of a route on `maze`, and gives its cost.
pub(crate) fn router(maze: &Maze, movement: impl Into<Movement>) -> impl FnMut(Ends) -> f64 {
    let (movement, mut searcher) = (movement.into(), Searcher::new());
    move |ends| route(&mut searcher, maze, movement, ends)
}

pub(crate) fn route(
    searcher: &mut Searcher,
    maze: &Maze,
    movement: Movement,
    [start, end]: Ends,
) -> f64 {
    let _outcome = searcher.search(maze, &Query::new(start, end).movement(movement)).unwrap();
    searcher.route().cost()
}

pub(crate) fn assert_same(cost: f64, right: f64) {
    assert!(
        cost == right || (cost - right).abs() <= right * 1e-6,
        "a route costs {cost}, not {right}"
    );
}
