//! Saved crowds: their future, the stored fixture, and damage.

use maze_agents::{Crowd, Diagonals, Map, Maze, Movement, Point, SavedCrowd, Size, Status, Unit};
use maze_search::Generator;
use serde_json::Value;

use crate::chance::Chance;
use crate::{at, checked_mixed_tick, plain};

/// The crowd, by way of both a format that names its fields and one that does not.
pub(crate) fn reloaded(crowd: &mut Crowd) -> Crowd {
    let saved = crowd.save().unwrap();
    let bytes = postcard::to_allocvec(&saved).unwrap();
    let text = serde_json::to_string(&postcard::from_bytes::<SavedCrowd>(&bytes).unwrap()).unwrap();
    Crowd::restore(serde_json::from_str(&text).unwrap()).unwrap()
}

/// Twelve units in a perfect maze, whose jams take several ticks to plan.
fn jammed(seed: u64) -> Crowd {
    let map = Generator::new(Size::new(13, 9).unwrap()).unwrap().seed(seed).generate();
    let agents = Chance::new(seed).agents(&plain::mainland(&map, Diagonals::Never), 12);
    let mut crowd = Crowd::new(Maze::new(map), Diagonals::Never).unwrap();
    crowd.set_budget(2000);
    for agent in agents {
        let unit = crowd.add(agent.start()).unwrap();
        crowd.set_goal(unit, agent.goal()).unwrap();
    }
    crowd
}

/// Mixed units, of which twenty share a field that takes several ticks to build.
fn army() -> Crowd {
    let mut map = Map::from_fn(Size::new(24, 12).unwrap(), |Point { x, y }| x == 12 && y > 2);
    map.set_area(at(8, 4), 5).unwrap();
    map.set_cost(at(9, 1), 2.5).unwrap();
    let mut crowd = Crowd::new(Maze::new(map), Diagonals::NoCorners).unwrap().seed(7);
    let tank = crowd.movement().agent_size(2).area_cost(5, f64::INFINITY);
    crowd.prepare(tank).unwrap();
    crowd.set_budget(90);
    for (start, goal) in [(at(10, 0), at(20, 9)), (at(14, 0), at(6, 9))] {
        let unit = crowd.add_with(start, tank).unwrap();
        crowd.set_goal(unit, goal).unwrap();
    }
    for n in 0..20 {
        let unit = crowd.add(at(n % 4, n / 4)).unwrap();
        crowd.set_goal(unit, at(20, 4)).unwrap();
    }
    let guard = crowd.add(at(17, 5)).unwrap();
    crowd.hold(guard, true).unwrap();
    crowd
}

fn saved_after(mut crowd: Crowd, ticks: usize) -> Value {
    (0..ticks).for_each(|_| _ = crowd.tick());
    serde_json::to_value(crowd.save().unwrap()).unwrap()
}

fn restored(saved: Value) -> Crowd {
    Crowd::restore(serde_json::from_value(saved).unwrap()).unwrap()
}

#[test]
fn a_save_on_any_tick_changes_nothing() {
    for crowd in [army(), jammed(0), jammed(1), jammed(2)] {
        let (mut live, mut restored) = (crowd.clone(), crowd);
        for tick in 0..150 {
            restored = reloaded(&mut restored);
            assert_eq!(restored.tick(), live.tick(), "tick {tick}");
        }
        assert_eq!(restored.save().unwrap(), live.save().unwrap());
    }
}

/// On a maze of many tiles, the route that a search picks among equals depends on earlier edits.
#[test]
fn a_restored_crowd_has_the_same_future_on_a_large_maze_that_keeps_changing() {
    for seed in 0..12 {
        let (mut chance, rule) = (Chance::new(seed), Diagonals::ALL[seed as usize / 6]);
        let (has_costs, is_prepared) = (seed % 3 == 0, seed % 2 == 0);
        let map = chance.map(90, 70, [10, 10, 28][seed as usize % 3]);
        let (size, mut crowds) = (map.size(), vec![Crowd::new(Maze::new(map), rule).unwrap()]);
        if is_prepared {
            crowds[0].prepare(rule).unwrap();
        }
        for tick in 0..90 {
            let [start, goal, wall, mud] = [(); 4].map(|()| chance.point(size));
            let movement = Movement::from(rule).agent_size(chance.pick(&[1, 1, 2]));
            if tick % 30 == 29 {
                crowds.truncate(1);
                let twin = reloaded(&mut crowds[0]);
                crowds.push(twin);
            }
            let play = |crowd: &mut Crowd| {
                _ = crowd.add_with(start, movement).and_then(|unit| crowd.set_goal(unit, goal));
                _ = crowd.set_wall(wall, crowd.maze().map().is_open(wall));
                _ = crowd.set_cost(mud, if has_costs { 0.5 + f64::from(tick % 4) } else { 1.0 });
                _ = crowd.hold(Unit::new(mud.x as u64), mud.y % 2 == 0);
                crowd.tick().to_vec()
            };
            let moves: Vec<_> = crowds.iter_mut().map(play).collect();
            assert_eq!(moves.first(), moves.last(), "seed {seed}, tick {tick}");
        }
    }
}

/// It is [`army`] after two ticks.
const VERSION_1: &str = include_str!("../data/crowd-v1.json");

fn assert_army_arrives(mut crowd: Crowd) {
    crowd.set_budget(None);
    (0..200).for_each(|_| _ = checked_mixed_tick(&mut crowd));
    let count = |status| crowd.units().filter(|&unit| crowd.status(unit) == Ok(status)).count();
    assert_eq!([Status::Arrived, Status::Settled, Status::Held].map(count), [3, 19, 1]);
}

#[test]
fn version_1_opens_whole_and_its_units_arrive() {
    let saved: SavedCrowd = serde_json::from_str(VERSION_1).unwrap();
    assert_eq!(
        postcard::from_bytes(include_bytes!("../data/crowd-v1.postcard")),
        Ok(saved.clone())
    );
    let (crowd, original) = (Crowd::restore(saved).unwrap(), army());
    let orders =
        |it: &Crowd| Vec::from_iter(it.units().map(|unit| (it.goal(unit), it.movement_of(unit))));
    assert_eq!((crowd.maze().map(), orders(&crowd)), (original.maze().map(), orders(&original)));
    assert!(crowd.maze().prepared().eq(original.maze().prepared()));
    assert_eq!((crowd.budget(), crowd.position(Unit::new(0))), (90, Ok(at(12, 0))));
    assert_army_arrives(crowd);
}

#[test]
fn a_snapshot_of_other_internals_is_skipped_and_the_units_find_new_paths() {
    let mut saved: Value = serde_json::from_str(VERSION_1).unwrap();
    let whole = restored(saved.clone());
    saved["snapshot"] = serde_json::json!({ "revision": 0, "bytes": [9, 9] });
    let crowd = restored(saved);
    assert!(crowd.positions().eq(whole.positions()));
    assert_army_arrives(crowd);
}

#[test]
fn a_later_version_is_named() {
    let error = serde_json::from_str::<SavedCrowd>(r#"{"version": 2, "new": 0}"#).unwrap_err();
    assert!(error.to_string().starts_with("the crowd was saved in version 2 of the format"));
}

fn numbers<'a>(value: &'a mut Value, all: &mut Vec<&'a mut Value>) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| numbers(item, all)),
        Value::Object(fields) => {
            let own = fields.iter_mut().filter(|(name, _)| *name != "map");
            own.for_each(|(_, field)| numbers(field, all));
        }
        Value::Number(_) => all.push(value),
        _ => {}
    }
}

#[test]
fn damaged_data_is_refused_or_breaks_no_rule() {
    let (mut chance, mut refused) = (Chance::new(1), 0);
    let jams = (20..60).step_by(4).map(|ticks| saved_after(jammed(0), ticks));
    for saved in jams.chain([2, 9].map(|ticks| saved_after(army(), ticks))) {
        for _ in 0..150 {
            let (mut damaged, mut all) = (saved.clone(), Vec::new());
            numbers(&mut damaged, &mut all);
            let [one, other] = [(); 2].map(|()| chance.below(all.len()));
            let values = [0.into(), 1.into(), 127.into(), u32::MAX.into(), all[other].clone()];
            *all[one] = values[chance.below(5)].clone();
            match serde_json::from_value(damaged).map(Crowd::restore) {
                Ok(Ok(mut crowd)) => (0..8).for_each(|_| _ = checked_mixed_tick(&mut crowd)),
                _ => refused += 1,
            }
        }
    }
    assert!((300..1500).contains(&refused), "{refused}");
}
