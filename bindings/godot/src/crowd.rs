//! `GridtrailCrowd`.

use std::sync::Arc;

use godot::prelude::*;
use maze_agents::{Crowd, Unit};
use maze_search::MovementOptions;

use crate::constants::{add_help, script_enum};
use crate::error::{Report, Result, refuse};
use crate::frame::Frame;
use crate::options::Named;
use crate::state::Shared;
use crate::world::{Owner, World};

/// Units that walk one grid, a tick at a time, and never collide.
///
/// [method GridtrailGrid2D.create_crowd] makes one. Edit the grid between ticks, and the units find new routes. Weights choose
/// their routes, but every move takes one tick. The crowd ends when it is freed, or when the grid makes new cells or another crowd.
///
/// ```gdscript
/// var crowd := grid.create_crowd()
/// var scout := crowd.add_unit(Vector2i(0, 0))
/// crowd.set_goal(scout, Vector2i(9, 4))
/// for unit in crowd.tick():
///     sprites[unit].position = crowd.get_point_position(unit)
/// ```
#[derive(GodotClass)]
#[class(no_init, base = RefCounted)]
pub(crate) struct GridtrailCrowd {
    shared: Arc<Shared>,
    number: u64,
    movement: MovementOptions,
}

script_enum!(Status {
    Idle: "STATUS_IDLE", "It has no goal. It steps aside for others, and stays where that leaves it.";
    Waiting: "STATUS_WAITING", "It has no route yet, because the last tick's budget ran out.";
    Moving: "STATUS_MOVING", "It is on its way.";
    Arrived: "STATUS_ARRIVED", "It is on its goal. If it steps aside, it comes back.";
    Settled: "STATUS_SETTLED", "Others take up its goal, and it rests as near as there is room.";
    Held: "STATUS_HELD", "It has been told to hold its place.";
    Unreachable: "STATUS_UNREACHABLE", "No route leads to its goal. It sets out when one opens.";
    Stuck: "STATUS_STUCK", "Others have kept it from getting nearer for about 100 ticks. It keeps trying.";
});
add_help!(GridtrailCrowd, constants_xml: Status::HELP);

pub(crate) fn register() {
    Status::register::<GridtrailCrowd>();
}

#[godot_api]
impl GridtrailCrowd {
    /// Adds an idle unit, and gives its number, or -1 after an error. No number is used twice. The `options` change how this
    /// one moves, such as its `area_costs`, or an `agent_size` of up to 4, whose id is its top-left cell.
    #[func]
    fn add_unit(&self, id: Vector2i, #[opt(default = &Named::default())] options: Named) -> i64 {
        let movement = self.shared.read(|state, _| {
            Ok(options.movement(state, self.movement.clone())?.to_movement(None)?)
        });
        let add = |movement| {
            self.edit(|crowd, frame| Ok(number(crowd.add_with(frame.point(id)?, movement)?)))
        };
        movement.and_then(add).or_report_as(-1)
    }

    /// Removes a unit.
    #[func]
    fn remove_unit(&self, unit: i64) {
        self.edit(|crowd, _| Ok(crowd.remove(named(unit)?)?)).or_report();
    }

    /// Sends a unit to a point. Any number may share a goal.
    #[func]
    fn set_goal(&self, unit: i64, id: Vector2i) {
        self.edit(|crowd, frame| Ok(crowd.set_goal(named(unit)?, frame.point(id)?)?)).or_report();
    }

    /// Makes a unit idle.
    #[func]
    fn clear_goal(&self, unit: i64) {
        self.edit(|crowd, _| Ok(crowd.set_goal(named(unit)?, None)?)).or_report();
    }

    /// Makes a unit stay where it is, or lets it go on. Others take a held unit for a wall. It keeps its goal.
    #[func]
    fn hold(&self, unit: i64, #[opt(default = true)] held: bool) {
        self.edit(|crowd, _| Ok(crowd.hold(named(unit)?, held)?)).or_report();
    }

    /// Sets how much searching a tick may do, in about as many cells. Units that it leaves with no route wait for a later tick.
    /// 0 restores the default, which grows with the number of units.
    #[func]
    fn set_budget(&self, work: i64) {
        self.edit(|crowd, _| {
            let Ok(work) = u64::try_from(work) else {
                refuse!("the budget is {work}; it must be 0 or more")
            };
            crowd.set_budget((work > 0).then_some(work));
            Ok(())
        })
        .or_report();
    }

    /// Moves every unit by one cell at most, and gives those that moved. No two overlap, swap cells or cross on a diagonal.
    #[func]
    fn tick(&self) -> PackedInt64Array {
        self.edit(|crowd, _| Ok(crowd.tick().iter().map(|step| number(step.unit)).collect()))
            .or_report()
    }

    /// Every unit, in the order in which they were added.
    #[func]
    fn get_units(&self) -> PackedInt64Array {
        self.read(|crowd, _| Ok(crowd.units().map(number).collect())).or_report()
    }

    /// The unit that covers a point, or -1.
    #[func]
    fn get_unit_at(&self, id: Vector2i) -> i64 {
        self.read(|crowd, frame| Ok(crowd.unit_at(frame.point(id)?).map_or(-1, number)))
            .or_report_as(-1)
    }

    /// The id of the point that a unit is on.
    #[func]
    fn get_point_id(&self, unit: i64) -> Vector2i {
        self.read(|crowd, frame| Ok(frame.id(crowd.position(named(unit)?)?))).or_report()
    }

    /// The position of the point that a unit is on.
    #[func]
    fn get_point_position(&self, unit: i64) -> Vector2 {
        self.read(|crowd, frame| Ok(frame.position(frame.id(crowd.position(named(unit)?)?))))
            .or_report()
    }

    /// A unit's [enum Status]. Whether its goal can be reached is known after a tick.
    #[func]
    fn get_status(&self, unit: i64) -> i64 {
        use maze_agents::Status::*;
        let status = |crowd: &Crowd, _: &Frame| match crowd.status(named(unit)?)? {
            Idle => Ok(Status::Idle),
            Waiting => Ok(Status::Waiting),
            Moving => Ok(Status::Moving),
            Arrived => Ok(Status::Arrived),
            Settled => Ok(Status::Settled),
            Held => Ok(Status::Held),
            Unreachable => Ok(Status::Unreachable),
            Stuck => Ok(Status::Stuck),
            other => refuse!("the status {other} has no constant"),
        };
        self.read(status).or_report_as(Status::Idle) as i64
    }

    pub(crate) fn new(shared: &Arc<Shared>, options: &Named) -> Result<Self> {
        shared.write(|state| {
            let (movement, number) =
                (options.movement(state, MovementOptions::default())?, state.crowds_made);
            let world = state.world_mut()?;
            // A copy, since a crowd that refuses the movement would drop the maze.
            let crowd = Crowd::new(world.maze().clone(), movement.to_movement(None)?)?;
            world.owner = Owner::Crowd(Box::new(crowd), number);
            state.crowds_made += 1;
            Ok(Self { shared: Arc::clone(shared), number, movement })
        })
    }

    fn read<T>(&self, read: impl FnOnce(&Crowd, &Frame) -> Result<T>) -> Result<T> {
        self.shared.read(|_, World { frame, owner }| match owner {
            Owner::Crowd(crowd, number) if *number == self.number => read(crowd, frame),
            _ => ended(),
        })
    }

    fn edit<T>(&self, edit: impl FnOnce(&mut Crowd, &Frame) -> Result<T>) -> Result<T> {
        self.shared.edit(|World { frame, owner }| match owner {
            Owner::Crowd(crowd, number) if *number == self.number => edit(crowd, frame),
            _ => ended(),
        })
    }
}

impl Drop for GridtrailCrowd {
    fn drop(&mut self) {
        self.shared.set(|state| {
            state.world = state.world.take().map(|world| world.without_crowd(self.number))
        });
    }
}

fn ended<T>() -> Result<T> {
    refuse!("this crowd ended when its grid made new cells or another crowd")
}

fn number(unit: Unit) -> i64 {
    unit.number() as i64
}

fn named(unit: i64) -> Result<Unit> {
    let Ok(number) = unit.try_into() else { refuse!("there is no unit {unit}") };
    Ok(Unit::new(number))
}
