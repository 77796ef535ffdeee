use proptest::prelude::*;
use serde_json::Value;
use snake_engine::{
    Direction, Ending, Food, Game, Map, Point, Recording, Rules, Scene, Size, Step, snake_game,
};

/// The rules as they are written, on a list.
struct Plain {
    level: Map,
    rules: Rules,
    body: Vec<Point>,
    food: Vec<Point>,
}

impl Plain {
    fn discard_covered_food(&mut self) {
        while self.food.first().is_some_and(|piece| self.body.contains(piece)) {
            self.food.remove(0);
        }
    }

    fn step(&mut self, direction: Direction) -> Step {
        let (mut head, size) = (self.body[0] + direction, self.level.size());
        if self.rules.wraps() {
            head = Point::new(
                head.x.rem_euclid(size.width().into()),
                head.y.rem_euclid(size.height().into()),
            );
        }
        let eats = self.food.first() == Some(&head);
        let staying = self.body.len() - usize::from(!eats && !self.rules.has_strict_tail());
        match head {
            _ if !size.contains(head) => return Step::Ended(Ending::HitEdge),
            _ if self.level.is_wall(head) => return Step::Ended(Ending::HitWall),
            _ if self.body[..staying].contains(&head) => return Step::Ended(Ending::HitSelf),
            _ => self.body.insert(0, head),
        }
        if eats {
            self.discard_covered_food();
            return Step::Ate;
        }
        self.body.pop();
        Step::Moved
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn every_step_is_that_of_the_plain_rules(
        (width, height, wrap, strict_tail) in (1..8_u32, 1..6_u32, any::<bool>(), any::<bool>()),
        (walls, food) in (prop::collection::vec(1..40_usize, 0..4), prop::collection::vec(0..40_usize, 0..60)),
        wishes in prop::collection::vec(0..4_usize, 0..250),
    ) {
        let (size, rules) = (Size::new(width, height).unwrap(), Rules::new().wrap(wrap).strict_tail(strict_tail));
        let level = Map::from_fn(size, |point| walls.contains(&size.index_of(point).unwrap()));
        let food: Vec<Point> = food.into_iter().filter_map(|cell| size.point_at(cell)).filter(|&piece| level.is_open(piece)).collect();
        let mut game = Game::on_level(&level, rules, Food::Listed(food.clone())).unwrap();
        let (mut plain, mut made) = (Plain { level, rules, body: vec![Point::ZERO], food }, Vec::new());
        plain.discard_covered_food();
        for (turn, &wish) in wishes.iter().enumerate() {
            // Mostly a safe move, so that snakes grow long.
            let mut ways = (wish..wish + 4).map(|at| Direction::ALL[at % 4]);
            let way = ways.find(|&way| game.board().is_safe(way) || turn % 60 == 59).unwrap_or(Direction::Up);
            made.push(way);
            let step = game.step(way);
            prop_assert_eq!(step, plain.step(way));
            prop_assert!(game.board().body().eq(plain.body.iter().copied()), "a fatal move changes nothing");
            prop_assert_eq!(game.board().food(), plain.food.first().copied());
            prop_assert_eq!(game.completed(), made.len() as u64 - u64::from(game.ended().is_some()));
            if game.ended().is_some() {
                prop_assert!(Direction::ALL.into_iter().all(|way| game.step(way) == step));
                break;
            }
        }
        let replayed = Recording::new(&game, made).replay();
        prop_assert!(replayed.board().body().eq(game.board().body()) && replayed.ended() == game.ended());
    }
}

#[test]
fn the_reference_answers_hold() {
    for case in serde_json::from_str::<Vec<Value>>(include_str!("../data/cases.json")).unwrap() {
        let [rows, cols, score, completed] =
            ["rows", "cols", "score", "completed"].map(|key| case[key].as_u64().unwrap());
        let food: Vec<[i64; 2]> = serde_json::from_value(case["food"].clone()).unwrap();
        let game =
            snake_game(rows as u32, cols as u32, case["moves"].as_str().unwrap(), &food).unwrap();
        assert_eq!((game.score(), game.completed()), (score, completed), "{}", case["id"]);
    }
}

#[test]
fn the_leaving_tail_kills_only_under_the_strict_rule() {
    let food = [Point::new(1, 0), Point::new(1, 1), Point::new(0, 1)];
    for (strict_tail, completed, ended) in [(false, 5, None), (true, 3, Some(Ending::HitSelf))] {
        let rules = Rules::new().strict_tail(strict_tail);
        let mut game =
            Game::new(Size::new(2, 2).unwrap(), rules, Food::Listed(food.to_vec())).unwrap();
        game.play(snake_engine::parse_moves("r d\nl,U R").unwrap());
        assert_eq!((game.completed(), game.ended(), game.board().length()), (completed, ended, 4));
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let on = |level: &str, food| {
        Game::on_level(&level.parse().unwrap(), Rules::new(), Food::Listed(food))
    };
    let games = [
        snake_game(0, 3, "", &[]),
        snake_game(20_000, 20_000, "", &[]),
        snake_game(2, 3, "R", &[[0, 1], [2, 1]]),
        snake_game(2, 3, "UU\nRx", &[]),
        on(".#", vec![Point::new(1, 0)]),
        on("##", Vec::new()),
    ];
    insta::assert_snapshot!(games.map(|game| format!("{}\n", game.unwrap_err())).concat());
}

#[test]
fn it_draws_itself() {
    let game = snake_game(3, 5, "RRD", &[[0, 1], [0, 2], [2, 4]]).unwrap();
    let mut scene = Scene::new(game.board().size().bounds(), game.board().size());
    game.draw(&mut scene);
    insta::assert_snapshot!(scene);
}
