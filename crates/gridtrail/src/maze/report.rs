//! What `maze solve` prints.

use std::collections::BTreeMap;
use std::time::Duration;

use grid_core::{Map, Role, Scene};
use grid_geometry::Point;
use grid_sight::SmoothRoute;
use maze_search::{ClassicResult, Outcome, Route, Searcher};
use serde::{Serialize, Serializer};

use super::frame::{Frame, Position};
use crate::failure::Failure;
use crate::output::{Count, Number, print, print_json};
use crate::terminal::{room, write_scene};

pub(super) struct Solution {
    pub(super) map: Map,
    pub(super) via: Vec<Point>,
    pub(super) searcher: Searcher,
    pub(super) outcome: Outcome,
    pub(super) all_best: bool,
    pub(super) smoothed: Option<SmoothRoute>,
    /// In cells.
    pub(super) clearance: Option<f64>,
    pub(super) elapsed: Duration,
    pub(super) frame: Frame,
}

/// A route's cells, written one by one, since a list of millions would double the memory.
struct Cells<'a>(Option<&'a Route>, Frame);

impl Serialize for Cells<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer
            .collect_seq(self.0.into_iter().flat_map(Route::points).map(|point| self.1.x_y(point)))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    found: bool,
    route: Cells<'a>,
    moves: Option<usize>,
    cost: Option<f64>,
    visited: u64,
    elapsed_ms: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_cells: Option<Vec<[i64; 2]>>,
    #[serde(flatten)]
    smoothed: Option<Smoothed>,
    #[serde(flatten)]
    metres: Option<Metres>,
}

#[derive(Serialize)]
struct Smoothed {
    waypoints: Vec<[i64; 2]>,
    length: Option<f64>,
}

/// The route on a ROS map or a raster, through the centres of its cells.
#[derive(Serialize)]
struct Metres {
    /// `route_m` and `waypoints_m`, or the same with another unit's symbol.
    #[serde(flatten)]
    lines: BTreeMap<String, Vec<[f64; 2]>>,
    length_m: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearance_m: Option<f64>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Classic<'a> {
    msg: &'static str,
    status: u8,
    elapsed: f64,
    num_visited: u64,
    route: Cells<'a>,
    cost: Option<usize>,
}

impl Solution {
    pub(super) fn draw_maze(&self, scene: &mut Scene) {
        self.map.draw(scene);
        self.via.iter().for_each(|&waypoint| scene.draw_cell(waypoint, Role::Waypoint));
    }

    pub(super) fn draw_route(&self, scene: &mut Scene) {
        self.searcher.best_cells().for_each(|cell| scene.draw_cell(cell, Role::Trail));
        match &self.smoothed {
            Some(smoothed) => smoothed.draw(scene),
            None => self.searcher.route().draw(scene),
        }
    }

    pub(super) fn print_text(&self) -> Result<(), Failure> {
        let (mut scene, route) =
            (Scene::new(self.map.size().bounds(), room()), self.searcher.route());
        self.draw_maze(&mut scene);
        self.draw_route(&mut scene);
        let length =
            format!("{}, cost {}", Count(route.moves() as u64, "move"), Number(route.cost()));
        let result =
            match (self.outcome, route.points().next_back().map(|last| self.frame.shown(last))) {
                (Outcome::Found, Some(last)) => format!("Reached {last} in {length}."),
                (_, Some(last)) => format!("No route. The closest cell is {last}: {length}."),
                (_, None) => "No route.".to_owned(),
            };
        print(|out| {
            write_scene(out, &scene)?;
            writeln!(
                out,
                "{result} Visited {} in {:.2} ms.",
                Count(self.searcher.visited(), "cell"),
                self.milliseconds()
            )?;
            if self.all_best && !route.is_empty() {
                let best = Count(self.searcher.best_cells().len() as u64, "cell");
                writeln!(out, "The cheapest routes cover {best}.")?;
            }
            if let Some(smoothed) = self.smoothed.as_ref().filter(|_| !route.is_empty()) {
                let shown =
                    smoothed.waypoints().iter().map(|&point| self.frame.shown(point).to_string());
                let (shown, length) = (Vec::from_iter(shown).join(" "), Number(smoothed.length()));
                writeln!(out, "Smoothed, it is {length} long, by {shown}.")?;
            }
            let ends = [route.points().next(), route.points().next_back()];
            let (Some(Metres { length_m, clearance_m, .. }), [Some(from), Some(to)]) =
                (self.metres(), ends.map(|end| Some(Position::of(self.frame.place?, end?))))
            else {
                return Ok(());
            };
            write!(out, "That is {} m, from {from} to {to}", Number(length_m))?;
            if let Some(clearance) = clearance_m {
                write!(out, ", with a clearance of {} m", Number(clearance))?;
            }
            writeln!(out, ".")
        })
    }

    pub(super) fn print_json(&self) -> Result<(), Failure> {
        let route = Some(self.searcher.route()).filter(|route| !route.is_empty());
        print_json(&Json {
            found: self.outcome == Outcome::Found,
            route: Cells(route, self.frame),
            moves: route.map(Route::moves),
            cost: route.map(Route::cost),
            visited: self.searcher.visited(),
            elapsed_ms: self.milliseconds(),
            best_cells: self
                .all_best
                .then(|| self.searcher.best_cells().map(|cell| self.frame.x_y(cell)).collect()),
            smoothed: self.smoothed.as_ref().map(|smoothed| Smoothed {
                waypoints: smoothed
                    .waypoints()
                    .iter()
                    .map(|&point| self.frame.x_y(point))
                    .collect(),
                length: route.map(|_| smoothed.length()),
            }),
            metres: self.metres(),
        })
    }

    pub(super) fn print_classic(&self) -> Result<(), Failure> {
        let route = (self.outcome == Outcome::Found).then(|| self.searcher.route());
        print_json(&Classic {
            msg: if route.is_some() { ClassicResult::FOUND } else { ClassicResult::NOT_FOUND },
            status: route.is_some().into(),
            elapsed: self.milliseconds(),
            num_visited: self.searcher.visited(),
            route: Cells(route, self.frame),
            cost: route.map(|route| route.points().len()),
        })
    }

    pub(super) fn print_geojson(&self) -> Result<(), Failure> {
        let route = self.searcher.route();
        let cells = match &self.smoothed {
            _ if route.is_empty() => Vec::new(),
            Some(smoothed) => smoothed.waypoints().to_vec(),
            None => route.points().collect(),
        };
        let text = self.frame.place.map(|place| place.geojson(cells, route.cost()));
        print(|out| text.iter().try_for_each(|text| writeln!(out, "{text}")))
    }

    /// `None` unless there is a route, on a map that has coordinates of its own.
    fn metres(&self) -> Option<Metres> {
        let (route, frame) = (self.searcher.route(), self.frame);
        let place = frame.place.filter(|_| route.points().next().is_some())?;
        let (unit, center) = (place.crs().unit(), |cell| place.center_of(cell));
        let line: Vec<_> = route.points().map(center).collect();
        let legs = line.windows(2).map(|leg| place.metres_between(leg[0], leg[1]));
        let rounded = |metres: f64| (metres * 1e6).round() / 1e6;
        let length_m = rounded(legs.fold(0.0, |sum, leg| sum + leg));
        let mut lines = BTreeMap::from([(format!("route_{unit}"), line)]);
        if let Some(smoothed) = &self.smoothed {
            let waypoints = smoothed.waypoints().iter().copied().map(center);
            lines.insert(format!("waypoints_{unit}"), waypoints.collect());
        }
        let clearance_m = self.clearance.zip(frame.resolution()).map(|(cells, side)| cells * side);
        Some(Metres { lines, length_m, clearance_m: clearance_m.map(rounded) })
    }

    fn milliseconds(&self) -> f64 {
        self.elapsed.as_nanos() as f64 / 1e6
    }
}
