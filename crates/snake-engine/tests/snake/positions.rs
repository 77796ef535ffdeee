use std::hash::{BuildHasher, RandomState};

use proptest::prelude::*;
use snake_engine::{
    Direction, Ending, Food, Game, Map, Point, Position, Recording, Rules, Size, Step, snake_game,
};

/// The first safe move from `wish` on.
fn safe_move(game: &Game, wish: usize) -> Direction {
    let mut ways = (wish..wish + 4).map(|at| Direction::ALL[at % 4]);
    ways.find(|&way| game.board().is_safe(way)).unwrap_or(Direction::Up)
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn a_game_from_a_position_goes_on_as_the_one_that_reached_it(
        (width, height, wrap, strict_tail) in (2..6_u32, 1..5_u32, any::<bool>(), any::<bool>()),
        (wall, seed, listed) in (2..30_usize, any::<u64>(), any::<bool>()),
        before in prop::collection::vec(0..4_usize, 0..60),
        after in prop::collection::vec((0..4_usize, prop::option::weighted(0.2, any::<u64>())), 0..80),
    ) {
        let (size, rules) = (Size::new(width, height).unwrap(), Rules::new().wrap(wrap).strict_tail(strict_tail));
        let level = Map::from_fn(size, |point| size.index_of(point) == Some(wall));
        let mut first = Game::on_level(&level, rules, Food::Seeded(seed)).unwrap();
        before.iter().for_each(|&wish| _ = first.step(safe_move(&first, wish)));
        prop_assume!(first.ended().is_none());
        let (position, score) = (first.board().position(), first.score());
        let food = if listed { Food::Listed(vec![Point::ZERO]) } else { Food::Seeded(!seed) };
        let mut second = Game::from_position(&level, rules, &position, food).unwrap();
        let (hasher, mut moves) = (RandomState::new(), Vec::new());
        for (wish, reseed) in [(0, Some(1))].into_iter().chain(after) {
            if let Some(seed) = reseed {
                first.reseed(seed);
                second.reseed(seed);
            }
            let way = safe_move(&first, wish);
            moves.push(way);
            prop_assert_eq!(first.step(way), second.step(way));
            prop_assert_eq!(first.board(), second.board());
            prop_assert_eq!(hasher.hash_one(first.board()), hasher.hash_one(second.board()));
        }
        prop_assert_eq!(second.score(), first.score() - score);
        let recording = Recording::new(&second, moves.iter().copied());
        prop_assert_eq!(recording.replay().board().position(), first.board().position());
        #[cfg(feature = "serde")]
        prop_assert_eq!(serde_json::from_str(&serde_json::to_string(&recording).unwrap()).ok(), Some(recording));
        second.reset();
        prop_assert_eq!(second.board().position(), position);
        second.play(moves);
        prop_assert_eq!(second.board(), first.board());
    }
}

#[test]
fn boards_differ_by_the_order_of_the_body_the_food_the_walls_and_the_rules() {
    let board = |level: &str, rules, body: [(i64, i64); 2], food| {
        let position =
            Position::new(body.map(|(x, y)| Point::new(x, y)), Some(Point::new(food, 1)));
        let game = Game::from_position(&level.parse().unwrap(), rules, &position, Food::Seeded(0));
        game.unwrap().board().clone()
    };
    let boards = [
        board("...\n...", Rules::new(), [(0, 0), (1, 0)], 0),
        board("...\n...", Rules::new(), [(1, 0), (0, 0)], 0),
        board("...\n...", Rules::new(), [(0, 0), (1, 0)], 1),
        board("..#\n...", Rules::new(), [(0, 0), (1, 0)], 0),
        board("...\n...", Rules::new().wrap(true), [(0, 0), (1, 0)], 0),
    ];
    assert!(boards[1..].iter().all(|other| *other != boards[0]));
    assert_eq!(
        [0, 1].map(|at| boards[at].heading()),
        [Direction::Left, Direction::Right].map(Some)
    );
    let hasher = RandomState::new();
    assert_ne!(hasher.hash_one(&boards[0]), hasher.hash_one(&boards[1]));
}

#[test]
fn a_bad_position_says_why() {
    let level: Map = "..#\n...".parse().unwrap();
    let error = |(body, food): (&[[i64; 2]], [i64; 2])| {
        let point = |[row, col]: [i64; 2]| Point::from_row_col(row, col);
        let position = Position::new(body.iter().copied().map(point), Some(point(food)));
        let game = Game::from_position(&level, Rules::new(), &position, Food::Seeded(0));
        format!("{}\n", game.unwrap_err())
    };
    let positions: [(&[_], _); 8] = [
        (&[], [1, 1]),
        (&[[0, 0], [i64::MIN, 0]], [1, 1]),
        (&[[0, 1], [0, 2]], [1, 1]),
        (&[[0, 0], [0, 1], [0, 0]], [1, 1]),
        (&[[1, 0], [1, 2]], [1, 1]),
        (&[[0, 0], [0, 1]], [0, 1]),
        (&[[0, 0]], [0, 2]),
        (&[[0, 0]], [2, 0]),
    ];
    insta::assert_snapshot!(positions.map(error).concat());
}

#[test]
fn a_level_wraps_or_is_refused_as_its_shape_asks() {
    let mut level = Map::new(Size::new(3, 2).unwrap());
    level.set_wrap(true).unwrap();
    let mut game = Game::on_level(&level, Rules::new(), Food::Listed(Vec::new())).unwrap();
    assert_eq!(game.step(Direction::Left), Step::Moved);
    level.set_thin_wall(Point::ZERO, Point::new(1, 0), true).unwrap();
    let error = Game::on_level(&level, Rules::new(), Food::Seeded(0)).unwrap_err();
    assert_eq!(error.to_string(), "the level has thin walls, which snake cannot be played with");
    level.set_wrap(grid_core::Wrap::X).unwrap();
    let error = Game::on_level(&level, Rules::new(), Food::Seeded(0)).unwrap_err();
    assert!(error.to_string().starts_with("the level has wrapping on one axis"));
}

#[test]
fn a_listed_game_that_is_reseeded_draws_from_the_whole_board_and_can_be_won() {
    let large = snake_game(600, 500, "", &[[0, 1], [0, 2]]).unwrap();
    let rows = (0..40).map(|seed| {
        let mut guess = large.clone();
        guess.reseed(seed);
        guess.step(Direction::Right);
        guess.board().food().unwrap().y / 200
    });
    assert_eq!(rows.collect::<std::collections::BTreeSet<_>>(), [0, 1, 2].into());
    let mut small = snake_game(1, 3, "", &[[0, 1]]).unwrap();
    small.reseed(0);
    small.play([Direction::Right; 2]);
    assert_eq!(small.ended(), Some(Ending::Won));
}
