use proptest::prelude::*;
use snake_engine::{Direction, TurnQueue, snake_game};

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn no_run_of_presses_turns_the_head_into_the_neck(
        ticks in prop::collection::vec(prop::collection::vec(prop::sample::select(&Direction::ALL[..]), 0..6), 1..30),
    ) {
        let food = [[30, 31], [30, 29], [29, 30], [31, 30], [31, 31]];
        let mut game = snake_game(70, 70, &"DR".repeat(30), &food).unwrap();
        let mut turns = TurnQueue::new();
        for presses in ticks {
            presses.into_iter().for_each(|key| _ = turns.press(key, game.board()));
            let way = turns.next_move(game.board()).unwrap();
            prop_assert_ne!(game.board().body().nth(1), Some(game.board().head() + way));
            game.step(way);
        }
    }
}

#[test]
fn every_key_of_a_tick_counts_in_order_and_a_held_key_counts_once() {
    use Direction::{Down, Left, Right};
    let (mut game, mut turns) =
        (snake_game(9, 9, "RRR", &[[0, 1], [0, 2]]).unwrap(), TurnQueue::new());
    assert_eq!(
        [Right, Left, Down, Down, Left].map(|key| turns.press(key, game.board())),
        [false, false, true, false, true]
    );
    let moves = [(); 3].map(|()| turns.next_move(game.board()).inspect(|&way| _ = game.step(way)));
    assert_eq!(moves, [Some(Down), Some(Left), Some(Left)]);
}
