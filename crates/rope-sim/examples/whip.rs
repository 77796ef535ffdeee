//! The same hand swings a rope and leads a party, to show how the two rules differ.

use std::error::Error;

use rope_sim::{Bounds, Direction8, Follow, Point, Role, Rope, Scene, Size};

fn main() -> Result<(), Box<dyn Error>> {
    use Direction8::{Down, DownLeft, Left, Right, UpRight};
    let swing = [(Right, 8), (UpRight, 5), (Right, 4), (Down, 6), (DownLeft, 2), (Left, 4)];
    for follow in [Follow::Rope, Follow::Trail] {
        let mut rope =
            Rope::from_knots((0..8).map(|behind| Point::new(-behind, 0)))?.follow(follow);
        let trail: Vec<Point> =
            rope.knot_trail(7, swing.iter().flat_map(|&(way, steps)| vec![way; steps])).collect();

        let world =
            Bounds::around(trail.iter().chain(rope.knots()).copied()).ok_or("nothing to draw")?;
        let mut scene = Scene::new(world, Size::new(40, 20)?);
        trail.iter().for_each(|&point| scene.draw_cell(point, Role::Trail));
        rope.draw(&mut scene);
        println!("{follow:?}\n{scene}");
    }
    Ok(())
}
