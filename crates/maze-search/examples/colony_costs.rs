//! A colony on two floors, where every kind of unit of each faction has its own costs on one maze.

use std::error::Error;

use maze_search::{Diagonals, Map, Maze, Movement, Outcome, Overlay, Point, Query, Searcher};

/// `=` is road, `~` is water, and `r` and `b` are the doors of the red and the blue faction.
const FLOORS: [&str; 2] = [
    "\
....~~......
....~~......
....~~......
============
============",
    "\
.....r......
.....r......
.....#......
.....#......
.....b......",
];
const ROAD: u8 = b'=';
const WATER: u8 = b'~';
const RED_DOOR: u8 = b'r';
const BLUE_DOOR: u8 = b'b';
const BARRED: f64 = f64::INFINITY;

/// An area is any byte, so here each symbol is its own.
fn floor(text: &str) -> Result<Map, Box<dyn Error>> {
    let mut map: Map = text.replace(['=', '~', 'r', 'b'], ".").parse()?;
    for (point, symbol) in map.size().points().zip(text.lines().flat_map(str::bytes)) {
        map.set_area(point, symbol)?;
    }
    Ok(map)
}

fn units() -> [(&'static str, Movement); 4] {
    let unit = Movement::from(Diagonals::NoCorners).area_cost(ROAD, 0.5);
    let (walker, swimmer) = (unit.area_cost(WATER, 8.0), unit.area_cost(WATER, 0.5));
    let cart = unit.agent_size(2).area_cost(WATER, BARRED);
    [
        ("red walker", walker.area_cost(BLUE_DOOR, BARRED)),
        ("red cart", cart.area_cost(BLUE_DOOR, BARRED)),
        ("blue swimmer", swimmer.area_cost(RED_DOOR, BARRED)),
        ("blue cart", cart.area_cost(RED_DOOR, BARRED)),
    ]
}

struct Colony {
    maze: Maze,
    searcher: Searcher,
    /// What is here today and gone tomorrow stays out of the maze.
    danger: Overlay,
}

impl Colony {
    fn new() -> Result<Self, Box<dyn Error>> {
        let mut maze = Maze::new(Map::from_floors([floor(FLOORS[0])?, floor(FLOORS[1])?])?);
        maze.add_stairs((0, Point::new(10, 0)), (1, Point::new(10, 0)), 3.0)?;
        for (_, movement) in units() {
            maze.prepare(movement)?;
        }
        Ok(Self { maze, searcher: Searcher::new(), danger: Overlay::new() })
    }

    fn at(&self, floor: usize, x: i64, y: i64) -> Result<Point, Box<dyn Error>> {
        Ok(self.maze.map().point_on(floor, Point::new(x, y))?)
    }

    /// What it costs each unit to get from the gate to the store upstairs.
    fn haul(&mut self) -> Result<Vec<Option<f64>>, Box<dyn Error>> {
        let job = Query::new(self.at(0, 0, 0)?, self.at(1, 0, 0)?);
        let (job, mut costs) = (job.overlay(&self.danger).allow_no_goal(true), Vec::new());
        for (_, movement) in units() {
            let outcome = self.searcher.search(&self.maze, &job.clone().movement(movement))?;
            costs.push((outcome == Outcome::Found).then(|| self.searcher.route().cost()));
        }
        Ok(costs)
    }
}

type Day = (&'static str, Vec<Option<f64>>);

fn story() -> Result<Vec<Day>, Box<dyn Error>> {
    let mut colony = Colony::new()?;
    let mut days = vec![("A quiet day", colony.haul()?)];

    colony.danger.set(colony.at(0, 5, 3)?, 20.0)?;
    colony.danger.set(colony.at(0, 5, 4)?, 20.0)?;
    days.push(("The bridge is on fire", colony.haul()?));

    // One edit reaches every kind of unit, and what was prepared for it.
    colony.danger.clear();
    for y in [0, 1] {
        colony.maze.set_area(colony.at(1, 5, y)?, BLUE_DOOR)?;
    }
    days.push(("Blue takes the red door", colony.haul()?));

    colony.maze.set_wall(colony.at(1, 0, 0)?, true)?;
    days.push(("The store caves in", colony.haul()?));
    Ok(days)
}

fn main() -> Result<(), Box<dyn Error>> {
    for (day, costs) in story()? {
        println!("{day}");
        for ((name, _), cost) in units().into_iter().zip(costs) {
            println!("  {name:14}{}", cost.map_or("no way".into(), |cost| format!("{cost:.1}")));
        }
    }
    Ok(())
}

#[test]
fn doors_part_the_factions_and_only_the_swimmer_ignores_the_fire() {
    let days = story().unwrap();
    let arrivals = days.iter().map(|(_, costs)| Vec::from_iter(costs.iter().map(Option::is_some)));
    let at_first = [true, true, true, false];
    assert!(arrivals.eq([at_first, at_first, [false, false, true, true], [false; 4]]));
    let is_dearer = days[1].1.iter().zip(&days[0].1).map(|(on_fire, quiet)| on_fire > quiet);
    assert!(is_dearer.eq([true, true, false, false]));
}
