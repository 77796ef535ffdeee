//! The pilot, playing whole games.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use snake_engine::Map;
use snake_pilot::{Direction, Ending, Food, Game, Pilot, Point, Rules, Size};

fn played(mut game: Game) -> Game {
    let before = game.completed();
    let moves = Pilot::new(game.board()).unwrap().play(&mut game).count();
    assert_eq!(before + moves as u64, game.completed(), "no move is fatal");
    game
}

fn sizes() -> impl Iterator<Item = Size> {
    (2..=9).flat_map(|width| (2..=9).map(move |height| Size::new(width, height).unwrap()))
}

/// Whether a win is promised.
fn is_winnable(size: Size, rules: Rules) -> bool {
    !rules.has_strict_tail() || size.area().is_multiple_of(2)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_wins_every_small_board_from_any_start(seed: u64, start: prop::sample::Index, wrap: bool) {
        for (size, strict_tail) in sizes().flat_map(|size| [(size, false), (size, true)]) {
            let (mut level, rules) = (Map::new(size), Rules::new().strict_tail(strict_tail).wrap(wrap));
            level.set_start(size.point_at(start.index(size.area())).unwrap()).unwrap();
            let game = played(Game::on_level(&level, rules, Food::Seeded(seed)).unwrap());
            prop_assert!(game.board().length() >= size.area() - 1, "{size} {rules:?}");
            prop_assert!(game.ended() == Some(Ending::Won) || !is_winnable(size, rules), "{size} {rules:?}");
        }
    }

    #[test]
    fn among_walls_it_ends_and_eats_what_it_safely_can(seed: u64, wrap: bool, strict_tail: bool) {
        let rules = Rules::new().wrap(wrap).strict_tail(strict_tail);
        for (level, least) in [("S.......\n..##....\n..##....\n........\n........", 18), ("S..#..\n...#..", 0), (".S...", 0), ("S", 0)] {
            let game = played(Game::on_level(&level.parse().unwrap(), rules, Food::Seeded(seed)).unwrap());
            prop_assert!(game.score() >= least, "{} in\n{level}", game.score());
        }
    }
}

/// Tries every place for every piece of food, and counts the games.
fn win_whatever_the_food(size: Size, rules: Rules, food: &mut Vec<Point>) -> u64 {
    let game = played(Game::new(size, rules, Food::Listed(food.clone())).unwrap());
    assert_eq!(game.score(), food.len() as u64, "{size} {rules:?} {food:?}");
    let free = size.points().filter(|&point| game.board().is_free(point));
    let with = |piece| {
        food.push(piece);
        let games = win_whatever_the_food(size, rules, food);
        food.pop();
        games
    };
    free.map(with).sum::<u64>().max(1)
}

#[test]
fn no_sequence_of_food_beats_it() {
    for (width, height, strict_tail, games) in
        [(3, 2, false, 120), (2, 3, true, 120), (4, 2, true, 5040), (3, 3, false, 40_320)]
    {
        let (size, rules) =
            (Size::new(width, height).unwrap(), Rules::new().strict_tail(strict_tail));
        assert_eq!(win_whatever_the_food(size, rules, &mut Vec::new()), games);
    }
}

#[test]
fn it_takes_over_from_a_person_and_refuses_what_it_cannot_play() {
    let mut game =
        snake_engine::snake_game(4, 6, "RRR", &[[0, 1], [0, 2], [0, 3], [3, 0], [0, 0]]).unwrap();
    assert_eq!(played(game.clone()).score(), 5);
    let other = Game::new(Size::new(1025, 1024).unwrap(), Rules::new(), Food::Seeded(0)).unwrap();
    let mut pilot = Pilot::new(game.board()).unwrap();
    assert_eq!(pilot.next_move(other.board()), None);
    game.step(Direction::Up);
    assert_eq!(pilot.play(&mut game).count(), 0);
    assert_eq!(
        Pilot::new(other.board()).unwrap_err().to_string(),
        "a 1025 × 1024 board is past the pilot's limit of 1048576 cells"
    );
}
