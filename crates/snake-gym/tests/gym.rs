//! The gym, held against games that are stepped and looked at one by one.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use snake_engine::{Board, Point, Position, Step};
use snake_gym::{
    Autoreset, Buffers, Config, Direction, Ending, Food, Game, Gym, GymError, Map, Observation,
    Rewards, Rules, Size, Tile,
};

/// All that a step writes.
#[derive(Clone, Debug, PartialEq)]
struct Output {
    observations: Vec<u8>,
    finals: Vec<u8>,
    rewards: Vec<f32>,
    terminations: Vec<bool>,
    truncations: Vec<bool>,
    masks: Vec<bool>,
}

impl Output {
    fn new(gym: &Gym) -> Self {
        let (games, bytes) = (gym.games(), gym.games() * gym.observation_len());
        Self {
            observations: vec![9; bytes],
            finals: vec![9; bytes],
            rewards: vec![9.0; games],
            terminations: vec![true; games],
            truncations: vec![true; games],
            masks: vec![true; games * 4],
        }
    }

    fn step(&mut self, gym: &mut Gym, actions: &[u8]) -> Result<(), GymError> {
        let Self { observations, finals, rewards, terminations, truncations, masks } = self;
        let buffers = Buffers::new(observations, rewards, terminations, truncations);
        gym.step(actions, buffers.safe_moves(masks).final_observations(finals))
    }
}

fn open_game(width: u32, height: u32) -> Game {
    Game::new(Size::new(width, height).unwrap(), Rules::new(), Food::Seeded(0)).unwrap()
}

fn plain_observation(board: &Board, observation: Observation) -> Vec<u8> {
    let size = board.size();
    let tile = |mut point: Point| {
        if board.rules().wraps() {
            point.x = point.x.rem_euclid(size.width().into());
            point.y = point.y.rem_euclid(size.height().into());
        }
        match point {
            _ if !size.contains(point) || board.is_wall(point) => Tile::Wall,
            _ if point == board.head() => Tile::Head,
            _ if point == board.tail() => Tile::Tail,
            _ if !board.is_free(point) => Tile::Body,
            _ if board.food() == Some(point) => Tile::Food,
            _ => Tile::Empty,
        }
    };
    if let Observation::Window { radius } = observation {
        let (reach, Point { x, y }) = (-i64::from(radius)..=i64::from(radius), board.head());
        let row = |dy| reach.clone().map(move |dx| tile(Point::new(x + dx, y + dy)) as u8);
        return reach.clone().flat_map(row).collect();
    }
    let plane = |marked| size.points().map(move |point| u8::from(tile(point) == marked));
    [Tile::Food, Tile::Wall, Tile::Body, Tile::Tail, Tile::Head]
        .into_iter()
        .flat_map(plane)
        .collect()
}

/// Mostly a safe move, so that snakes grow long.
fn action(board: &Board, wish: u8) -> u8 {
    let is_safe = |&action: &u8| wish >= 60 || board.is_safe(Direction::ALL[usize::from(action)]);
    (wish..wish + 4).map(|action| action % 4).find(is_safe).unwrap_or(0)
}

fn games() -> impl Strategy<Value = Game> {
    (3..7_u32, 1..5_u32, 3..30_usize, any::<[bool; 3]>()).prop_map(
        |(width, height, wall, flags)| {
            let (size, [wrap, strict_tail, is_long]) = (Size::new(width, height).unwrap(), flags);
            let level = Map::from_fn(size, |point| size.index_of(point) == Some(wall));
            let position =
                Position::new((0..=i64::from(is_long)).rev().map(|x| Point::new(x, 0)), None);
            let rules = Rules::new().wrap(wrap).strict_tail(strict_tail);
            Game::from_position(&level, rules, &position, Food::Listed(Vec::new())).unwrap()
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_replayed_episode_has_the_same_future(
        game in games(),
        (seed, split) in (any::<u64>(), 0..60_usize),
        wishes in prop::collection::vec(0..64_u8, 80),
    ) {
        let config = Config::new(game).starvation_limit(Some(9)).record(0);
        let [mut gym, mut twin] = [seed, 0].map(|seed| Gym::new(config.clone(), 1, seed).unwrap());
        let (mut out, mut twins) = (Output::new(&gym), Output::new(&twin));
        for (step, wish) in wishes.into_iter().enumerate() {
            if step == split {
                twin.replay(0, gym.episode(0).unwrap().seed(), gym.recording(0).unwrap().moves()).unwrap();
                twins = out.clone();
            }
            let actions = [action(gym.game(0).unwrap().board(), wish)];
            out.step(&mut gym, &actions).unwrap();
            if step >= split {
                twins.step(&mut twin, &actions).unwrap();
                prop_assert_eq!((&twins, twin.episode(0)), (&out, gym.episode(0)));
            }
        }
    }

    #[test]
    fn every_step_is_that_of_a_plain_game(
        mut plain in games(),
        (radius, mode, seed) in (prop::option::of(0..10_u32), prop::sample::select(Autoreset::ALL), any::<u64>()),
        (hunger_limit, step_limit) in (prop::option::of(1..20_u64), prop::option::of(1..60_u64)),
        wishes in prop::collection::vec(0..64_u8, 0..120),
    ) {
        let observation = radius.map_or(Observation::Planes, |radius| Observation::Window { radius });
        let rewards = Rewards::new().food(2.0).death(-4.0).win(8.0).starvation(-16.0).step(0.5);
        let config = Config::new(plain.clone()).observation(observation).rewards(rewards).autoreset(mode);
        let mut gym = Gym::new(config.starvation_limit(hunger_limit).step_limit(step_limit).record(4), 1, seed).unwrap();
        plain.reset_with_seed(seed);
        let (mut out, mut steps, mut hunger, mut total) = (Output::new(&gym), 0, 0, 0.0);
        for wish in wishes {
            let action = action(plain.board(), wish);
            out.step(&mut gym, &[action]).unwrap();
            let step = plain.step(Direction::ALL[usize::from(action)]);
            (steps, hunger) = (steps + 1, if step == Step::Moved { hunger + 1 } else { 0 });
            let reward = 0.5 + match step {
                Step::Moved => if Some(hunger) == hunger_limit { -16.0 } else { 0.0 },
                Step::Ate => 2.0,
                Step::Ended(Ending::Won) => 10.0,
                _ => -4.0,
            };
            total += f64::from(reward);
            let flags = (plain.ended().is_some(), Some(hunger) == hunger_limit || Some(steps) == step_limit);
            prop_assert_eq!((out.rewards[0], (out.terminations[0], out.truncations[0])), (reward, flags));
            if flags.0 || flags.1 {
                prop_assert_eq!(&out.finals, &plain_observation(plain.board(), observation));
                prop_assert!(mode == Autoreset::SameStep || out.observations == out.finals);
                if mode == Autoreset::NextStep {
                    out.step(&mut gym, &[0]).unwrap();
                    prop_assert_eq!((out.rewards[0], out.terminations[0], out.truncations[0]), (0.0, false, false));
                } else if mode == Autoreset::Disabled {
                    let is_refused = matches!(out.step(&mut gym, &[0]), Err(GymError::NeedsReset { game: 0, .. }));
                    prop_assert!(is_refused);
                    prop_assert_eq!(gym.recording(0).ok(), gym.last_recording(0).unwrap());
                    gym.reset_game(0, None).unwrap();
                    gym.observe(&mut out.observations).unwrap();
                    gym.safe_moves(&mut out.masks).unwrap();
                }
                let episode = gym.last_episode(0).unwrap().unwrap();
                prop_assert_eq!((episode.score(), episode.steps(), episode.total_reward(), episode.ending()), (plain.score(), steps, total, plain.ended()));
                prop_assert_eq!(gym.last_recording(0).unwrap().unwrap().replay().board().position(), plain.board().position());
                (plain, steps, hunger, total) = (gym.game(0).unwrap().clone(), 0, 0, 0.0);
                prop_assert_eq!((plain.completed(), plain.ended()), (0, None));
            }
            prop_assert_eq!(&out.observations, &plain_observation(plain.board(), observation));
            prop_assert_eq!(&out.masks, &Direction::ALL.map(|way| plain.board().is_safe(way)));
        }
        prop_assert_eq!(gym.recording(0).unwrap().replay().board().position(), plain.board().position());
    }
}

/// An observation, a reward, and the seed of the last episode.
type Seen = (Vec<u8>, f32, Option<u64>);

/// Each game's steps, under a policy that sees only that game.
fn histories(observation: Observation, games: usize, seed: u64) -> Vec<Vec<Seen>> {
    let config = Config::new(open_game(5, 4)).observation(observation).step_limit(Some(40));
    let mut gym = Gym::new(config, games, seed).unwrap();
    let (mut out, mut histories) = (Output::new(&gym), vec![Vec::new(); games]);
    for turn in 0..300_u32 {
        let wish = (turn * turn / 3 % 64) as u8;
        let actions = (0..games).map(|game| action(gym.game(game).unwrap().board(), wish));
        let actions = Vec::from_iter(actions);
        out.step(&mut gym, &actions).unwrap();
        for (game, observation) in out.observations.chunks(gym.observation_len()).enumerate() {
            let seed = gym.last_episode(game).unwrap().map(|episode| episode.seed());
            histories[game].push((observation.to_vec(), out.rewards[game], seed));
        }
    }
    histories
}

#[test]
fn a_game_is_the_same_in_any_batch_on_any_thread_and_its_episodes_differ() {
    let [whole, _] = [Observation::Planes, Observation::Window { radius: 5 }].map(|observation| {
        let part = |(games, seed)| std::thread::spawn(move || histories(observation, games, seed));
        let (whole, parts) =
            (histories(observation, 37, 10), [(1, 10), (19, 11), (17, 30)].map(part));
        assert!(whole == parts.map(|part| part.join().unwrap()).concat());
        whole
    });
    let mut seeds = Vec::from_iter(whole.iter().flatten().filter_map(|step| step.2));
    seeds.dedup();
    assert!(seeds.len() > 20);
    assert_eq!(seeds.len(), std::collections::HashSet::<_>::from_iter(&seeds).len());
}

#[test]
fn a_window_of_any_size_is_right_on_the_narrowest_boards() {
    for (width, height, wrap) in [(1, 2, false), (2, 1, false), (1, 2, true), (2, 2, true)] {
        for radius in (0..10).chain([Observation::MAX_RADIUS]) {
            let (size, window) =
                (Size::new(width, height).unwrap(), Observation::Window { radius });
            let game = Game::new(size, Rules::new().wrap(wrap), Food::Seeded(0)).unwrap();
            let mut gym = Gym::new(Config::new(game).observation(window), 1, 0).unwrap();
            let mut out = Output::new(&gym);
            for action in [1, 3, 3, 1] {
                out.step(&mut gym, &[action]).unwrap();
                assert!(
                    out.observations == plain_observation(gym.game(0).unwrap().board(), window)
                );
            }
        }
    }
}

#[test]
fn stepping_and_resetting_allocate_nothing() {
    for observation in [Observation::Planes, Observation::Window { radius: 5 }] {
        let config = Config::new(open_game(4, 3)).observation(observation);
        let mut gym = Gym::new(config.step_limit(Some(100)).record(100), 8, 0).unwrap();
        let mut out = Output::new(&gym);
        let used = allocation_counter::measure(|| {
            for turn in 0..2000_usize {
                let wish = |game| ((turn * turn / 7 + game) % 61) as u8;
                let actions: [u8; 8] =
                    std::array::from_fn(|game| action(gym.game(game).unwrap().board(), wish(game)));
                out.step(&mut gym, &actions).unwrap();
            }
            gym.reset(Some(3));
        });
        assert!(gym.last_episode(7).unwrap().is_some());
        assert_eq!(used.count_total, 0);
    }
}

#[test]
fn bad_settings_say_why() {
    let config = || Config::new(open_game(4, 3));
    let error = |config, games| Gym::new(config, games, 0).unwrap_err().to_string();
    assert_eq!(error(config(), 0), "the number of games must be at least 1");
    assert_eq!(error(config().step_limit(Some(0)), 1), "the step limit must be at least 1");
    assert!(error(config().starvation_limit(Some(0)), 1).contains("starvation limit"));
    assert!(error(config().rewards(Rewards::new().win(f32::NAN)), 1).contains("for a win"));
    assert!(
        error(config().observation(Observation::Window { radius: u32::MAX }), 1)
            .ends_with("limit of 255")
    );
    assert!(error(config(), usize::MAX).contains("past the limit"));
    assert!(error(config().record(usize::MAX), 1).contains("past the limit"));
    assert!(error(Config::new(open_game(1, 1)), 1).contains("no move to make"));
    assert!("next".parse::<Autoreset>().unwrap_err().to_string().contains("next-step"));
}

#[test]
fn a_bad_call_says_why_and_moves_no_game() {
    let mut gym = Gym::new(Config::new(open_game(4, 3)), 2, 0).unwrap();
    let mut out = Output::new(&gym);
    let mut error =
        |out: &mut Output, actions| out.step(&mut gym, actions).unwrap_err().to_string();
    assert_eq!(error(&mut out, &[3, 4]), "the action of game 1 is 4, but actions run from 0 to 3");
    assert_eq!(error(&mut out, &[3]), "the actions have 1 entries, but 2 are needed");
    out.finals.pop();
    assert_eq!(
        error(&mut out, &[3, 3]),
        "the final observations have 119 entries, but 120 are needed"
    );
    assert_eq!(gym.game(0).unwrap().completed(), 0);
    assert_eq!(gym.reset_game(2, None).unwrap_err().to_string(), "there is no game 2 among 2");
    assert_eq!(gym.recording(0), Err(GymError::NotRecording));
}
