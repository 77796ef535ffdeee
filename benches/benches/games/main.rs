//! What games ask for: area costs, overlays, a colony on floors, and turns on hexagons.

mod areas;
mod colony;
mod hexes;

use gridtrail_benches::{Bench, Chance};
use maze_search::{Offset, Point, Size};

/// The cells of a danger zone: 129, where none is off the map.
fn zone(centre: Point) -> impl Iterator<Item = Point> {
    let square = (-6..=6).flat_map(|dy| (-6..=6).map(move |dx| Offset::new(dx, dy)));
    square.filter(|gap| gap.dx * gap.dx + gap.dy * gap.dy <= 40).map(move |gap| centre + gap)
}

fn any_point(size: Size, chance: &mut Chance) -> Point {
    Point::new(chance.below(size.width()).into(), chance.below(size.height()).into())
}

#[track_caller]
fn assert_same_cost(ours: f64, theirs: f64) {
    assert!(ours == theirs || (ours / theirs - 1.0).abs() < 1e-6, "{ours} against {theirs}");
}

fn main() {
    let mut bench = Bench::from_args();
    areas::run(&mut bench);
    colony::run(&mut bench);
    hexes::run(&mut bench);
}
