//! `gridtrail maze inspect`.

use std::collections::BTreeSet;
use std::io::{self, Write};

use grid_core::{Map, Scene};
use grid_formats::{Georeference, Placement};
use grid_geometry::Point;
use serde::{Serialize, Serializer};

use super::frame::{Frame, Position};
use super::load::{EndArgs, Loaded, MazeArgs};
use crate::advice::worded;
use crate::failure::{Failure, file_name};
use crate::help::briefly;
use crate::output::{Count, Format, Number, print, print_json};
use crate::picture::PictureArgs;
use crate::terminal::{printable, room, write_scene};

const MOST_LISTED: usize = 8;

/// Show what a file is read as, and what is assumed
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridtrail maze inspect level.tmx --layer Walls")]
#[command(mut_args = briefly(&["format", "picture", "costs", "wall", "layer", "heights"]))]
pub(crate) struct Args {
    #[command(flatten)]
    ends: EndArgs,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    maze: MazeArgs,
}

/// A list that is written item by item, since a large map's would take far more memory than the map.
struct Lazy<F>(F);

impl<I: Iterator<Item: Serialize>, F: Fn() -> I> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Json<'a, Rows, Costs, Areas, ThinWalls> {
    kind: &'static str,
    width: u32,
    height: u32,
    walls: usize,
    rows: Rows,
    start: Option<[i64; 2]>,
    ends: Vec<[i64; 2]>,
    notes: &'a [String],
    costs: Option<Costs>,
    areas: Option<Areas>,
    thin_walls: ThinWalls,
    hex: Option<&'static str>,
    layers: &'a [String],
    resolution: Option<f64>,
    origin: Option<[f64; 3]>,
    #[serde(flatten)]
    raster: Raster,
}

/// What only some maps have, and most of those are rasters.
#[derive(Serialize)]
struct Raster {
    #[serde(skip_serializing_if = "Option::is_none")]
    cell_size: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transform: Option<[f64; 6]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    crs: Option<String>,
}

struct Findings {
    kind: &'static str,
    notes: Vec<String>,
    layers: Vec<String>,
    map: Map,
    frame: Frame,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let Loaded { map, frame, format, notes, layers, .. } = args.maze.load(&args.ends)?;
    let (kind, notes) = (format.name(), notes.iter().map(worded).collect());
    if let Some(picture) = args.picture.get() {
        let title = file_name(&args.maze.file);
        picture.save(&title, map.size().bounds(), 0, |_, scene| map.draw(scene))?;
    }
    let findings = Findings { kind, notes, layers, map, frame };
    match args.format {
        Format::Text => print(|out| findings.write_text(out)),
        Format::Json => findings.print_json(),
    }
}

impl Findings {
    /// Each thin wall once, as the two cells that it parts.
    fn thin_walls(&self) -> impl Iterator<Item = [[i64; 2]; 2]> {
        let walls = self.map.thin_walls().filter(|(from, to)| (from.y, from.x) < (to.y, to.x));
        walls.map(|(from, to)| [from, to].map(|cell| self.frame.x_y(cell)))
    }

    fn print_json(&self) -> Result<(), Failure> {
        let (map, frame, size) = (&self.map, self.frame, self.frame.size);
        let row = move |y: u32| (0..size.width()).map(move |x| Point::new(x.into(), y.into()));
        let rows = || (0..size.height()).map(row);
        let symbol = |point| if map.is_wall(point) { '#' } else { '.' };
        let cost = |point| map.cost(point).filter(|_| map.is_open(point));
        let placement = frame.place.and_then(Georeference::placement);
        print_json(&Json {
            kind: self.kind,
            width: size.width(),
            height: size.height(),
            walls: map.walls().count(),
            rows: Lazy(|| rows().map(|row| row.map(symbol).collect::<String>())),
            start: map.start().map(|start| frame.x_y(start)),
            ends: map.ends().iter().map(|&end| frame.x_y(end)).collect(),
            notes: &self.notes,
            costs: map
                .costs()
                .map(|_| Lazy(|| rows().map(|row| row.map(cost).collect::<Vec<_>>()))),
            areas: map
                .areas()
                .map(|areas| Lazy(move || areas.as_slice().chunks(size.width() as usize))),
            thin_walls: Lazy(|| self.thin_walls()),
            hex: map.hex().map(|layout| layout.name()),
            layers: &self.layers,
            resolution: placement.as_ref().map(Placement::resolution),
            origin: placement.as_ref().map(Placement::origin),
            raster: Raster {
                cell_size: map.cell_size().map(|size| [size.width, size.height]),
                transform: frame.raster().map(|place| place.transform()),
                crs: frame.raster().and_then(|place| place.crs().name()),
            },
        })
    }

    fn write_text(&self, out: &mut dyn Write) -> io::Result<()> {
        let (map, frame) = (&self.map, self.frame);
        let mut scene = Scene::new(frame.size.bounds(), room());
        map.draw(&mut scene);
        write_scene(out, &scene)?;
        let walls = Count(map.walls().count() as u64, "wall");
        write!(out, "Read as {}: {} cells, {walls}", self.kind, frame.size)?;
        if map.has_thin_walls() {
            write!(out, ", {}", Count(self.thin_walls().count() as u64, "thin wall"))?;
        }
        map.hex().into_iter().try_for_each(|layout| write!(out, ", {layout} hexagons"))?;
        writeln!(
            out,
            ".\nStart: {}. Ends: {}.",
            self.list(map.start().as_slice()),
            self.list(map.ends())
        )?;
        if map.costs().is_some() {
            let costs =
                || frame.size.points().filter(|&at| map.is_open(at)).filter_map(|at| map.cost(at));
            let (least, most) =
                (costs().fold(f64::INFINITY, f64::min), costs().fold(0.0, f64::max));
            writeln!(out, "Costs: from {} to {}.", Number(least.min(most)), Number(most))?;
        }
        if let Some(heights) = map.heights() {
            let [least, most] = [f64::min, f64::max]
                .map(|pick| Number(heights.as_slice().iter().copied().fold(f64::NAN, pick)));
            writeln!(out, "Heights: from {least} to {most}.")?;
        }
        let corners = [frame.size.bounds().top_left(), frame.size.bounds().bottom_right()];
        if let Some(place) = frame.raster() {
            let [first, last] = corners.map(|cell| Position::of(place, cell));
            let system = place.crs().epsg().map(|code| format!(", in EPSG:{code}"));
            writeln!(out, "Its cells run from {first} to {last}{}.", system.unwrap_or_default())?;
        }
        if let Some(areas) = map.areas() {
            let used = BTreeSet::from_iter(areas.as_slice().chunk_by(u8::eq).map(|run| run[0]));
            writeln!(out, "Areas: {}.", Vec::from_iter(used.iter().map(u8::to_string)).join(", "))?;
        }
        if !self.layers.is_empty() {
            writeln!(out, "Layers: {}.", printable(&self.layers.join(", ")))?;
        }
        frame.place.and_then(Georeference::placement).into_iter().try_for_each(|placement| {
            let ([x, y, _], side) = (placement.origin(), placement.resolution());
            writeln!(
                out,
                "A cell is {side} m across, and the bottom left corner is at {x} m, {y} m."
            )
        })
    }

    fn list(&self, points: &[Point]) -> String {
        let shown = points.iter().take(MOST_LISTED).map(|&at| self.frame.shown(at).to_string());
        match (shown.collect::<Vec<_>>().join(", "), points.len()) {
            (_, 0) => "none".to_owned(),
            (listed, ..=MOST_LISTED) => listed,
            (listed, count) => format!("{listed} and {} more", count - MOST_LISTED),
        }
    }
}
