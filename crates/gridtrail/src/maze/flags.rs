//! The flags that say how the cells of a world are joined.

use std::str::FromStr;

use clap::Args;
use grid_core::{Map, MapError, Portal};
use grid_geometry::{HexLayout, Wrap};

use super::frame::{Frame, Xy};
use crate::choice::one_of;
use crate::failure::{Failure, warn};

#[derive(Debug, Default, PartialEq, Args)]
#[command(next_help_heading = "Shaping the world")]
pub(super) struct ShapeArgs {
    /// Join each edge to the opposite one
    #[arg(long)]
    wrap: bool,
    /// Join only the left and right edges
    #[arg(long)]
    wrap_x: bool,
    /// Join only the top and bottom edges
    #[arg(long)]
    wrap_y: bool,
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

#[derive(Clone, Copy, Debug, PartialEq)]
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
        for (is_given, wrap, flags) in [
            (self.wrap, Wrap::Both, "--wrap or --hex"),
            (self.wrap_x, Wrap::X, "--wrap-x or --hex"),
            (self.wrap_y, Wrap::Y, "--wrap-y or --hex"),
        ] {
            if is_given {
                map.set_wrap(map.wrap().union(wrap)).map_err(|error| refused(error, flags))?;
            }
        }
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
                    warn(warning);
                }
            }
        }
        Ok(())
    }
}
