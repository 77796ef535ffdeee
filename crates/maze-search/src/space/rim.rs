//! The cells that are just within reach of an end. A route from outside comes to one of them first,
//! so they can stand for goals that are too many to list.

use alloc::vec::Vec;

use grid_geometry::Point;

use super::goals::Goal;
use super::graph::{Flow, Graph};
use crate::Diagonals;
use crate::cells::Spot;
use crate::heuristic::Plane;
use crate::movement::Gait;
use crate::sort::sort_by_key;

/// Lists the cells from which the agent is exactly `steps` from an end, in order. It gives `None`
/// if they are a large part of the maze, or that is not one floor of flat squares with no portal.
pub(crate) fn list_rim(
    graph: &impl Graph,
    ends: &[Point],
    steps: u32,
    movement: &Gait,
    rim: &mut Vec<Goal>,
) -> Option<()> {
    (graph.plane() == Plane::default() && graph.links(Flow::Forward).is_empty()).then_some(())?;
    let numbering = graph.numbering();
    let (size, steps, back) =
        (numbering.size, i64::from(steps), i64::from(movement.agent_size) - 1);
    let cells = (8 * steps + 4 * back).saturating_mul(ends.len() as i64);
    (cells <= size.area() as i64 / 4).then_some(())?;
    rim.clear();
    for end in ends {
        for y in end.y - back - steps..=end.y + steps {
            let rise = (y - end.y).max(end.y - back - y).max(0);
            let run = steps - if movement.diagonals == Diagonals::Never { rise } else { 0 };
            let (left, right) = (end.x - back - run, end.x + run);
            let stride = if rise == steps { 1 } else { right - left };
            let row = (left..=right).step_by(stride as usize).map(|x| Point::new(x, y));
            let spots = row.filter(|&point| size.contains(point)).map(Spot::of);
            rim.extend(spots.map(|spot| Goal::at(numbering.cell(spot))));
        }
    }
    sort_by_key(rim, |goal| goal.cell);
    Some(())
}
