//! The three engines on one map: the solver finds a way, a snake takes it, and drags a rope behind.

use std::error::Error;

use maze_search::{Generator, Scene, Size, Style, solve};
use rope_sim::{Direction8, Role, Rope};
use snake_engine::{Food, Game, Rules};

fn main() -> Result<(), Box<dyn Error>> {
    let map = Generator::new(Size::new(33, 17)?)?.style(Style::Rooms).seed(4).generate();
    let route = solve(&map)?.ok_or("a generated maze has a route")?;

    let food = route.points().skip(1).step_by(4).collect();
    let mut game = Game::on_level(&map, Rules::new(), Food::Listed(food))?;
    let mut rope = Rope::from_knots([game.board().tail(); 8])?;
    for way in route.directions().filter_map(|way| way.to_straight()) {
        game.step(way);
        if let Some(pull) = Direction8::from_offset(game.board().tail() - rope.head()) {
            rope.step(pull);
        }
    }

    let mut scene = Scene::new(map.size().bounds(), map.size());
    map.draw(&mut scene);
    route.draw(&mut scene);
    game.draw(&mut scene);
    rope.knots().iter().for_each(|&knot| scene.draw_cell(knot, Role::Knot));
    println!("{scene}{} moves, and a score of {}", game.completed(), game.score());
    Ok(())
}
