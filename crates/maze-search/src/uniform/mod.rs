//! The searches for flat maps of squares on which all cells, or nearly all, cost 1.

mod bitboards;
mod climb;
mod crossing;
mod dead_ends;
mod hadlock;
mod index;
mod jump;
mod leg;
mod marks;
mod metric;
mod scan_window;
mod stops;
mod trace;
mod walk;

pub(crate) use self::bitboards::{Bitboards, StopAt};
pub(crate) use self::crossing::Terrain;
pub(crate) use self::dead_ends::DeadEnds;
pub(crate) use self::index::Index;
pub(crate) use self::leg::Uniform;
pub(crate) use self::metric::Metric;
pub(crate) use self::scan_window::{Cursor, Window};
pub(crate) use self::trace::Tracer;
pub(crate) use self::walk::Walk;
