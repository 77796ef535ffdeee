//! The flags that say how an agent moves, and how the cells of its world are joined.

use std::str::FromStr;

use anstyle::AnsiColor;
use clap::Args;
use grid_core::{Map, MapError, Portal};
use grid_geometry::{Direction8, HexLayout};
use maze_search::{Diagonals, Movement};

use super::frame::{Frame, Xy};
use crate::choice::one_of;
use crate::failure::{Failure, tell};

#[derive(Debug, Args)]
#[command(next_help_heading = "Moving")]
pub(super) struct MovementArgs {
    /// When a move may be diagonal: never, or past no, one or two wall corners [default: never; for scenarios, no-corners]
    #[arg(long, value_name = "RULE", value_parser = one_of(Diagonals::ALL, Diagonals::name))]
    diagonals: Option<Diagonals>,
    /// What a diagonal move multiplies its cost by [default: √2]
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    diagonal_cost: Option<f64>,
    /// Added at each change of heading; 0.001 gives the shortest route with the fewest turns
    #[arg(long, value_name = "C", default_value = "0", allow_negative_numbers = true)]
    turn_cost: f64,
    /// The heading before the first move, which is otherwise no turn
    #[arg(long, value_name = "WAY", value_parser = one_of(&Direction8::ALL, Direction8::name))]
    facing: Option<Direction8>,
    /// Move an N × N agent, whose point is its top-left cell
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true)]
    pub(super) agent_size: u32,
    /// Keep more than R cells from every wall's centre; on a ROS map, 0.2m is in metres
    #[arg(long, value_name = "R", allow_hyphen_values = true)]
    clearance: Option<Length>,
}

#[derive(Clone, Copy, Debug)]
enum Length {
    Cells(f64),
    Metres(f64),
}

impl FromStr for Length {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let length = match text.trim().strip_suffix('m') {
            Some(metres) => metres.trim().parse().map(Self::Metres),
            None => text.trim().parse().map(Self::Cells),
        };
        length.map_err(|_| "a length is a number of cells, such as 1.5, or on a ROS map 0.2m")
    }
}

impl MovementArgs {
    /// `usual` is the rule unless the flags name one.
    pub(super) fn movement(&self, usual: Diagonals, frame: Frame) -> Result<Movement, Failure> {
        let clearance = self.clearance(frame)?.unwrap_or(0.0);
        let movement = Movement::from(self.diagonals.unwrap_or(usual)).clearance(clearance);
        let movement = movement.turn_cost(self.turn_cost).agent_size(self.agent_size);
        let movement = self.diagonal_cost.into_iter().fold(movement, Movement::diagonal_cost);
        Ok(self.facing.into_iter().fold(movement, Movement::facing))
    }

    /// In cells.
    pub(super) fn clearance(&self, frame: Frame) -> Result<Option<f64>, Failure> {
        Ok(match self.clearance {
            None => None,
            Some(Length::Cells(cells)) => Some(cells),
            Some(Length::Metres(metres)) => Some(frame.scale()?.cells_in(metres)),
        })
    }

    pub(super) fn warn_of_idle_flags(&self, usual: Diagonals) {
        if self.diagonal_cost.is_some() && self.diagonals.unwrap_or(usual) == Diagonals::Never {
            tell("warning", AnsiColor::Yellow, "--diagonal-cost has no effect without --diagonals");
        }
        if self.facing.is_some() && self.turn_cost == 0.0 {
            tell("warning", AnsiColor::Yellow, "--facing has no effect without --turn-cost");
        }
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Shaping the world")]
pub(super) struct ShapeArgs {
    /// Join each edge to the opposite one
    #[arg(long)]
    wrap: bool,
    /// Take the cells for hexagons; odd-r shoves odd rows right, and odd-q odd columns down
    #[arg(long, value_name = "LAYOUT", value_parser = one_of(&HexLayout::ALL, HexLayout::name))]
    hex: Option<HexLayout>,
    /// Join two cells by one move, which costs 1 unless told; may be repeated
    #[arg(long, value_name = "X,Y:X,Y[:COST]", allow_hyphen_values = true)]
    portal: Vec<Link>,
    /// The same, from the first cell to the second only
    #[arg(long, value_name = "X,Y:X,Y[:COST]", allow_hyphen_values = true)]
    one_way_portal: Vec<Link>,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    ends: [Xy; 2],
    cost: f64,
}

impl FromStr for Link {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let wrong = "a portal is two points and maybe a cost, such as 1,2:9,4 or 1,2:9,4:2.5";
        let (from, to, cost) = match text.split(':').collect::<Vec<_>>()[..] {
            [from, to] => (from, to, 1.0),
            [from, to, cost] => (from, to, cost.trim().parse().map_err(|_| wrong)?),
            _ => return Err(wrong),
        };
        Ok(Self { ends: [from.parse()?, to.parse()?], cost })
    }
}

impl ShapeArgs {
    /// Adds to the shape that the file gave `map`.
    pub(super) fn apply(&self, map: &mut Map, frame: Frame) -> Result<(), Failure> {
        let refused = |mut error: MapError, flag: &str| {
            if let MapError::Outside { point, .. }
            | MapError::Cost { point, .. }
            | MapError::PortalToItself { point, .. } = &mut error
            {
                *point = frame.shown(*point);
            }
            Failure::new(error).hint(format_args!("change {flag}"))
        };
        map.set_hex(self.hex.or(map.hex())).map_err(|error| refused(error, "--hex"))?;
        map.set_wrap(map.wrap().union(self.wrap.into()))
            .map_err(|error| refused(error, "--wrap or --hex"))?;
        for (links, is_two_way, flag) in
            [(&self.portal, true, "--portal"), (&self.one_way_portal, false, "--one-way-portal")]
        {
            for &Link { ends: [from, to], cost } in links {
                let (from, to) = (frame.point(from)?, frame.point(to)?);
                let portal =
                    if is_two_way { Portal::two_way(from, to) } else { Portal::one_way(from, to) };
                map.add_portal(portal.with_cost(cost)).map_err(|error| refused(error, flag))?;
                if let Some(end) = [from, to].into_iter().find(|&end| map.is_wall(end)) {
                    let warning = format!(
                        "{flag}: {} is on a wall, so the portal has no effect",
                        frame.shown(end)
                    );
                    tell("warning", AnsiColor::Yellow, &warning);
                }
            }
        }
        Ok(())
    }
}
