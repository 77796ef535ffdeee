//! The game of snake, with its turn queue, its pilot and its recording.

use snake_engine::{Direction, Food, Point, Position, Recording, Rules, TurnQueue};
use snake_pilot::Pilot;
use values::{
    JsMap, JsPoint, Result, Thrown, direction_name, map_value, named, object, point_value,
    points_value,
};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    pub type JsGame;

    #[wasm_bindgen(method, getter)]
    fn wrap(this: &JsGame) -> bool;
    #[wasm_bindgen(method, getter, js_name = strictTail)]
    fn strict_tail(this: &JsGame) -> bool;
    #[wasm_bindgen(method, getter)]
    fn seed(this: &JsGame) -> Option<u64>;
    #[wasm_bindgen(method, getter)]
    fn food(this: &JsGame) -> Option<Vec<JsPoint>>;
    #[wasm_bindgen(method, getter)]
    fn body(this: &JsGame) -> Option<Vec<JsPoint>>;
}

#[wasm_bindgen]
pub enum Step {
    Moved = "moved",
    Ate = "ate",
    Ended = "ended",
}

fn direction(name: &str) -> Result<Direction> {
    named("direction", name, &Direction::ALL, direction_name)
}

fn direction_value(direction: Option<Direction>) -> JsValue {
    direction.map_or(JsValue::NULL, |direction| direction_name(direction).into())
}

#[wasm_bindgen(js_name = snakeGame)]
pub fn snake_game(rows: u32, cols: u32, moves: &str, food: Vec<JsPoint>) -> Result<JsValue> {
    let food = Vec::from_iter(food.iter().map(JsPoint::point).map(Point::to_row_col));
    let game = snake_engine::snake_game(rows, cols, moves, &food)?;
    Ok(object(&[
        ("score", (game.score() as f64).into()),
        ("completed", (game.completed() as f64).into()),
    ]))
}

#[wasm_bindgen]
pub struct Game {
    game: snake_engine::Game,
    moves: Vec<Direction>,
    turns: TurnQueue,
    pilot: Option<Pilot>,
}

#[wasm_bindgen]
impl Game {
    #[wasm_bindgen(constructor)]
    pub fn new(level: &JsMap, options: &JsGame) -> Result<Self> {
        let level = level.map()?;
        let rules = Rules::new().wrap(options.wrap()).strict_tail(options.strict_tail());
        let food = match (options.food(), options.seed()) {
            (None, seed) => Food::Seeded(seed.unwrap_or(0)),
            (Some(food), None) => Food::Listed(food.iter().map(JsPoint::point).collect()),
            _ => return Err(Thrown::new("a game takes either food or a seed, and not both")),
        };
        let game = match options.body() {
            None => snake_engine::Game::on_level(&level, rules, food),
            Some(body) => {
                let position = Position::new(body.iter().map(JsPoint::point), None);
                snake_engine::Game::from_position(&level, rules, &position, food)
            }
        }?;
        Ok(Self { game, moves: Vec::new(), turns: TurnQueue::new(), pilot: None })
    }

    pub fn step(&mut self, name: &str) -> Result<Step> {
        let direction = direction(name)?;
        if self.game.ended().is_none() {
            self.moves.push(direction);
        }
        Ok(match self.game.step(direction) {
            snake_engine::Step::Moved => Step::Moved,
            snake_engine::Step::Ate => Step::Ate,
            _ => Step::Ended,
        })
    }

    pub fn press(&mut self, name: &str) -> Result<bool> {
        Ok(self.turns.press(direction(name)?, self.game.board()))
    }

    #[wasm_bindgen(js_name = pressedMove)]
    pub fn pressed_move(&mut self) -> JsValue {
        direction_value(self.turns.next_move(self.game.board()))
    }

    #[wasm_bindgen(js_name = pilotMove)]
    pub fn pilot_move(&mut self) -> Result<JsValue> {
        let board = self.game.board();
        let pilot = match &mut self.pilot {
            Some(pilot) => pilot,
            empty => empty.insert(Pilot::new(board)?),
        };
        Ok(direction_value(self.game.ended().map_or_else(|| pilot.next_move(board), |_| None)))
    }

    #[wasm_bindgen(js_name = isSafe)]
    pub fn is_safe(&self, name: &str) -> Result<bool> {
        Ok(self.game.board().is_safe(direction(name)?))
    }

    pub fn score(&self) -> f64 {
        self.game.score() as f64
    }

    pub fn completed(&self) -> f64 {
        self.game.completed() as f64
    }

    pub fn ended(&self) -> Option<String> {
        self.game.ended().map(|ending| ending.to_string())
    }

    pub fn head(&self) -> JsValue {
        point_value(self.game.board().head())
    }

    pub fn heading(&self) -> JsValue {
        direction_value(self.game.board().heading())
    }

    pub fn food(&self) -> JsValue {
        point_value(self.game.board().food())
    }

    #[wasm_bindgen(js_name = isFull)]
    pub fn is_full(&self) -> bool {
        self.game.board().is_full()
    }

    pub fn body(&self) -> JsValue {
        points_value(self.game.board().body())
    }

    pub fn level(&self) -> JsValue {
        map_value(&self.game.board().level(), None)
    }

    pub fn recording(&self) -> Result<String> {
        Ok(serde_json::to_string(&Recording::new(&self.game, self.moves.iter().copied()))?)
    }
}
