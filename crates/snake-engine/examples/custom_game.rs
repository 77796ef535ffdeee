//! A game of your own: a walled level whose edges wrap, and a bot that looks one move ahead.

use std::error::Error;

use snake_engine::{Board, Direction, Food, Game, Map, Recording, Rules, Scene, Step};

const LEVEL: &str = "\
####....####
#..........#
..S.####....
#..........#
####....####";

fn choose(board: &Board) -> Option<Direction> {
    let distance = |&way: &Direction| {
        Some(board.neighbor(board.head(), way)?.manhattan_distance(board.food()?))
    };
    Direction::ALL.into_iter().filter(|&way| board.is_safe(way)).min_by_key(distance)
}

fn main() -> Result<(), Box<dyn Error>> {
    let level: Map = LEVEL.parse()?;
    let (mut game, mut moves) =
        (Game::on_level(&level, Rules::new().wrap(true), Food::Seeded(2))?, Vec::new());
    while let Some(way) = choose(game.board()).filter(|_| moves.len() < 100) {
        moves.push(way);
        if game.step(way) == Step::Ate {
            println!("Ate at {} on move {}", game.board().head(), game.completed());
        }
    }

    let mut scene = Scene::new(level.size().bounds(), level.size());
    game.draw(&mut scene);
    println!(
        "{scene}Score {}; its recording scores {}",
        game.score(),
        Recording::new(&game, moves).replay().score()
    );
    Ok(())
}
