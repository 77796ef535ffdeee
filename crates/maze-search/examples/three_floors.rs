//! A tower of three floors, joined by stairs and by a chute that only goes down.

use std::error::Error;

use maze_search::{Map, Maze, Outcome, Point, Portal, Query, Route, Scene, Searcher};

const FLOORS: [&str; 3] = [
    "\
S..#.....
.#.#.###.
.#...#...
.#####.#.
.......#.",
    "\
....#....
.##.#.##.
..#...#..
#.#####.#
.........",
    "\
.........
.#######.
.#E....#.
.#####.#.
.........",
];

fn tower() -> Result<Maze, Box<dyn Error>> {
    let floors: Result<Vec<Map>, _> = FLOORS.into_iter().map(str::parse).collect();
    let mut map = Map::from_floors(floors?)?;
    map.add_stairs((0, Point::new(8, 4)), (1, Point::new(8, 4)), 3.0)?;
    map.add_stairs((1, Point::new(0, 0)), (2, Point::new(0, 0)), 3.0)?;
    let chute = Point::new(4, 4);
    map.add_portal(Portal::one_way(map.point_on(2, chute)?, map.point_on(0, chute)?))?;
    Ok(Maze::new(map))
}

/// The floors that a route is on, in order.
fn floors(route: &Route, map: &Map) -> Vec<usize> {
    let mut floors =
        Vec::from_iter(route.points().filter_map(|point| Some(map.floor_of(point)?.0)));
    floors.dedup();
    floors
}

fn there_and_back(maze: &Maze) -> Result<Vec<Route>, Box<dyn Error>> {
    let (door, treasure) = (maze.map().start().ok_or("no start")?, maze.map().ends()[0]);
    let (mut searcher, mut routes) = (Searcher::new(), Vec::new());
    for query in [Query::new(door, treasure), Query::new(treasure, door)] {
        if searcher.search(maze, &query)? == Outcome::Found {
            routes.push(searcher.route().clone());
        }
    }
    Ok(routes)
}

fn main() -> Result<(), Box<dyn Error>> {
    let maze = tower()?;
    for route in there_and_back(&maze)? {
        let mut scene = Scene::new(maze.size().bounds(), maze.size());
        maze.map().draw(&mut scene);
        route.draw(&mut scene);
        println!("{scene}It costs {}, by floors {:?}.\n", route.cost(), floors(&route, maze.map()));
    }
    Ok(())
}

#[test]
fn the_way_up_is_by_the_stairs_and_the_way_down_by_the_chute() {
    let maze = tower().unwrap();
    let routes = there_and_back(&maze).unwrap();
    assert!(routes.iter().map(|route| floors(route, maze.map())).eq([vec![0, 1, 2], vec![2, 0]]));
}
