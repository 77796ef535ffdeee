//! The snake: its steps against a plain engine, and the pilot's moves and time.

use std::collections::{HashSet, VecDeque};

use gridtrail_benches::{Bench, Notes, Target};
use snake_engine::{Direction, Ending, Food, Game, Point, Rules, Size, Step};
use snake_pilot::Pilot;

const SIDE: u32 = 100;

/// The engine that anyone would write first.
struct Plain {
    body: VecDeque<(i32, i32)>,
    cells: HashSet<(i32, i32)>,
    food: VecDeque<(i32, i32)>,
}

impl Plain {
    fn step(&mut self, direction: Direction) -> bool {
        let (x, y) = self.body[0];
        let head = (x + direction.offset().dx as i32, y + direction.offset().dy as i32);
        if !(0..SIDE as i32).contains(&head.0) || !(0..SIDE as i32).contains(&head.1) {
            return false;
        }
        if self.food.front() == Some(&head) {
            self.food.pop_front();
        } else if let Some(tail) = self.body.pop_back() {
            self.cells.remove(&tail);
        }
        self.body.push_front(head);
        self.cells.insert(head)
    }
}

/// One lap of the whole board: along the top row, back and forth down the rest, and up the left edge.
fn lap() -> Vec<Direction> {
    use Direction::{Down, Left, Right, Up};
    let side = SIDE as usize;
    let row =
        |y: usize| [vec![Down], vec![if y % 2 == 1 { Left } else { Right }; side - 2]].concat();
    [vec![Right; side - 1], (1..side).flat_map(row).collect(), vec![Left], vec![Up; side - 1]]
        .concat()
}

fn steps(bench: &mut Bench) {
    let (lap, mut table) = (
        lap(),
        bench.table("snake 10,000 steps", "VecDeque and HashSet").target(Target::Faster(3.0)),
    );
    for length in [4, 100, 9000] {
        let set_up = |_: &mut Notes| {
            let cells = lap
                .iter()
                .scan(Point::ZERO, |head, &way| Some(std::mem::replace(head, *head + way) + way));
            let food: Vec<Point> = cells.take(length - 1).collect();
            let pieces = food.iter().map(|piece| (piece.x as i32, piece.y as i32)).collect();
            let plain = Plain { body: [(0, 0)].into(), cells: [(0, 0)].into(), food: pieces };
            (
                Game::new(Size::new(SIDE, SIDE).unwrap(), Rules::new(), Food::Listed(food))
                    .unwrap(),
                plain,
            )
        };
        table.compare(
            &format!("length {length}"),
            set_up,
            |(game, _), _| {
                assert!(lap.iter().all(|&way| !matches!(game.step(way), Step::Ended(_))));
                assert_eq!((game.board().length(), game.board().head()), (length, Point::ZERO));
            },
            |(_, plain), _| {
                assert!(lap.iter().all(|&way| plain.step(way)));
                assert_eq!((plain.body.len(), plain.body[0]), (length, (0, 0)));
            },
        );
    }
}

fn pilot(bench: &mut Bench) {
    let mut table = bench.table("snake pilot, a game", "").cases(10);
    for (side, strict_tail) in [(10, false), (10, true), (30, false), (30, true)] {
        let (size, rules) = (Size::new(side, side).unwrap(), Rules::new().strict_tail(strict_tail));
        table.measure(
            &format!("{size}, {} tail", if strict_tail { "strict" } else { "default" }),
            |_| (),
            |(), seed| {
                let mut game = Game::new(size, rules, Food::Seeded(seed as u64)).unwrap();
                Pilot::new(game.board()).unwrap().play(&mut game).for_each(drop);
                assert_eq!(game.ended(), Some(Ending::Won));
            },
        );
    }
}

fn main() {
    let mut bench = Bench::from_args();
    steps(&mut bench);
    pilot(&mut bench);
}
