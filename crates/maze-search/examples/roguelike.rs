//! Three monsters, each with its own way to move, on tiles that the game keeps for itself.

use std::error::Error;

use maze_search::{Diagonals, FieldQuery, Movement, Point, Query, Rule, Searcher, Size};

const DUNGEON: [&[u8]; 5] = [
    b"......#.......#.....",
    b"......+..~~~..#.....",
    b"......#..~~~..+.....",
    b"..#####..~~~..#.....",
    b"..............#.....",
];

fn tile(point: Point) -> u8 {
    DUNGEON[point.y as usize][point.x as usize]
}

fn main() -> Result<(), Box<dyn Error>> {
    let (size, hero) = (Size::new(20, 5)?, Point::new(8, 1));
    let (movement, mut searcher) =
        (Movement::from(Diagonals::Always).diagonal_cost(1.0), Searcher::new());
    let walking = |opens_doors: bool| {
        Rule::new(size, 1.0, move |_, to| match tile(to) {
            b'.' => Some(1.0),
            b'~' => Some(3.0),
            b'+' if opens_doors => Some(2.0),
            _ => None,
        })
    };

    for (name, at, opens_doors) in
        [("orc", Point::new(18, 0), true), ("wolf", Point::new(18, 4), false)]
    {
        let query = Query::new(at, hero).movement(movement).stop_beside_end(true).closest(true);
        let outcome = searcher.search_by(&walking(opens_doors)?, &query)?;
        let corners: Vec<String> =
            searcher.route().corners().map(|corner| corner.to_string()).collect();
        println!(
            "The {name}: {outcome:?} in {} turns, by {}",
            searcher.route().cost(),
            corners.join(" ")
        );
    }

    // One field serves any number of rats.
    let scent = searcher
        .field_by(&walking(false)?, &FieldQuery::toward([hero]).movement(movement).range(5.0))?;
    let mut rat = Point::new(7, 2);
    while let Some(way) = scent.step_away(rat) {
        rat += way;
    }
    println!("The rat flees to {rat}");
    Ok(())
}
