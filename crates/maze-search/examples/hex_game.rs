//! A turn-based game on hexagons, with a river, a road, movement points and zones of control.

use std::error::Error;

use maze_search::{
    Direction8, EdgeCost, FieldQuery, HexLayout, Map, Maze, Move, Movement, Outcome, Overlay,
    Point, Query, Rule, Searcher, Size, Wrap,
};

/// `f` is forest, `^` is mountain, and `x` is an enemy. A river runs between columns 5 and 6, and a
/// road along row 1.
const WORLD: [&str; 6] = [
    "..ff....^^..^^",
    ".............^",
    ".f..f...ff..^^",
    "..ff...x..f.^.",
    "^...f.......^^",
    "^^....ff...^^^",
];
const RIVER_BANK: i64 = 5;
const ROAD_ROW: i64 = 1;
/// Each turn's movement points.
const POINTS: f64 = 4.0;
const SCOUT: Movement = Movement::new().area_cost(b'f', 2.0).area_cost(b'^', f64::INFINITY);
const CAMP: Point = Point::new(1, 3);
const TOWN: Point = Point::new(10, 4);

fn symbol(point: Point) -> u8 {
    WORLD[point.y as usize].as_bytes()[point.x as usize]
}

fn neighbors(map: &Map, point: Point) -> Vec<Point> {
    Direction8::ALL.into_iter().filter_map(|way| map.neighbor(point, way)).collect()
}

fn world() -> Result<Maze, Box<dyn Error>> {
    let mut map = Map::new(Size::new(WORLD[0].len() as u32, WORLD.len() as u32)?);
    map.set_hex(Some(HexLayout::OddR))?;
    map.set_wrap(Wrap::X)?;
    for from in map.size().points() {
        map.set_area(from, symbol(from))?;
        for to in neighbors(&map, from) {
            if (from.y, to.y) == (ROAD_ROW, ROAD_ROW) {
                map.set_edge_cost(from, to, EdgeCost::new().with_scale(0.5))?;
            } else if (from.x, to.x) == (RIVER_BANK, RIVER_BANK + 1) {
                map.set_edge_cost(from, to, EdgeCost::new().with_extra(2.0))?;
            }
        }
    }
    Ok(Maze::new(map))
}

/// What a move costs, with the points that it wastes. Points do not carry over to the next turn, and
/// entering a zone of control uses up all that are left.
fn by_turns(step: &Move, zones: &[Point]) -> f64 {
    let left = POINTS - step.so_far() % POINTS;
    let (wasted, left) = if step.cost() > left { (left, POINTS) } else { (0.0, left) };
    wasted + if zones.contains(&step.to()) { left } else { step.cost() }
}

fn turn(cost: f64) -> f64 {
    (cost / POINTS).ceil()
}

/// The points that the scout needs to reach the town, and a map of the turn in which it can reach each
/// cell, as far as the third.
fn plan() -> Result<(f64, String), Box<dyn Error>> {
    let (maze, mut searcher) = (world()?, Searcher::new());
    let (mut enemies, mut zones) = (Overlay::new(), Vec::new());
    for enemy in maze.size().points().filter(|&point| symbol(point) == b'x') {
        enemies.set(enemy, f64::INFINITY)?;
        zones.extend(neighbors(maze.map(), enemy));
    }
    // No move costs less than one along the road.
    let rule = Rule::on(&maze, 0.5, |step| Some(by_turns(step, &zones)))?;

    let march = Query::new(CAMP, TOWN).movement(SCOUT).overlay(&enemies);
    if searcher.search_by(&rule, &march)? != Outcome::Found {
        return Err("the town cannot be reached".into());
    }
    let points = searcher.route().cost();

    let range = FieldQuery::outward_from([CAMP]).range(3.0 * POINTS);
    let range = searcher.field_by(&rule, &range.movement(SCOUT).overlay(&enemies))?;
    let mut picture = String::new();
    for point in maze.size().points() {
        if point.x == 0 {
            picture += if point.y % 2 == 1 { "\n " } else { "\n" };
        }
        let shown = range.distance(point).map_or(symbol(point), |cost| b'0' + turn(cost) as u8);
        picture.extend([char::from(shown), ' ']);
    }
    Ok((points, picture))
}

fn main() -> Result<(), Box<dyn Error>> {
    let (points, picture) = plan()?;
    println!("The turn in which the scout can reach each cell:{picture}");
    println!("It needs {} turns to reach the town at {TOWN}.", turn(points));
    Ok(())
}

#[test]
fn the_march_loses_the_half_point_that_is_left_of_its_second_turn() {
    let (maze, mut searcher) = (world().unwrap(), Searcher::new());
    assert_eq!(searcher.search(&maze, &Query::new(CAMP, TOWN).movement(SCOUT)), Ok(Outcome::Found));
    assert_eq!((searcher.route().cost(), plan().unwrap().0), (8.5, 9.0));
}
