//! `gridtrail maze field`.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::str::FromStr;

use clap::ValueEnum;
use clap::builder::{PathBufValueParser, TypedValueParser};
use grid_core::{Cell, Map, Role, Scene};
use grid_geometry::{Direction8, Point, Size};
use maze_search::{Field, FieldOptions, FieldQuery, Maze, Searcher};
use serde::{Serialize, Serializer};

use super::export::Export;
use super::flags::ShapeArgs;
use super::frame::Xy;
use super::load::{Loaded, MazeArgs};
use super::refusal::{explain, note_gis_flags, warn_of_idle_flags};
use crate::failure::{Failure, file_name};
use crate::help::briefly;
use crate::option_flags::OptionFlags;
use crate::output::{Count, Format, Number, print, print_json};
use crate::picture::{Picture, PictureArgs};
use crate::progress::{is_large, progress_bar};
use crate::terminal::printable;

/// In the order of [`Direction8::ALL`].
const ARROWS: [&str; 8] = ["↑", "↓", "←", "→", "↖", "↘", "↗", "↙"];
/// The frames over which an animated field spreads.
const SPREADING_STEPS: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Show {
    Distances,
    Toward,
    Away,
}

/// A cell, and the distance that it starts at.
#[derive(Clone, Copy, Debug)]
struct Source(Xy, f64);

impl FromStr for Source {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (point, value) = text.split_once(':').unwrap_or((text, "0"));
        let value =
            value.trim().parse().map_err(|_| "a starting value is a number, as in 3,14:-2.5")?;
        Ok(Self(point.parse()?, value))
    }
}

/// Give every cell's distance toward or from some sources, and its next step
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridtrail maze field level.txt --from 3,4 --range 6")]
#[command(mut_args = briefly(&["toward", "from", "range", "format", "output", "picture"]))]
pub(crate) struct Args {
    /// Measure toward this cell, whose own distance is VALUE or 0; may be repeated [default: the file's ends]
    #[arg(long, visible_alias = "end", value_name = "X,Y[:VALUE]", allow_hyphen_values = true)]
    toward: Vec<Source>,
    /// Measure from this cell; may be repeated [default, with no ends: the file's start]
    #[arg(
        long,
        visible_alias = "start",
        value_name = "X,Y[:VALUE]",
        allow_hyphen_values = true,
        conflicts_with = "toward"
    )]
    from: Vec<Source>,
    /// What the text table holds: distances, or arrows toward or away from the sources
    #[arg(long, value_name = "WHAT", default_value = "distances")]
    show: Show,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    /// Save the distances, in place of the table, as .tif, .asc or .npy; a raster's keep its place
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Export::new), conflicts_with = "show")]
    output: Option<Export>,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten, next_help_heading = "Measuring")]
    options: OptionFlags<FieldOptions>,
    #[command(flatten)]
    shape: ShapeArgs,
}

/// A value for every cell, as rows from the top.
struct Rows<F>(Size, F);

impl<T: Serialize, F: Fn(Point) -> T> Serialize for Rows<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let row = |y: u32| {
            (0..self.0.width()).map(|x| self.1(Point::new(x.into(), y.into()))).collect::<Vec<_>>()
        };
        serializer.collect_seq((0..self.0.height()).map(row))
    }
}

#[derive(Serialize)]
struct Json<Distances, Toward, Away, Next> {
    width: u32,
    height: u32,
    distances: Distances,
    toward: Toward,
    away: Away,
    /// The cell that each step toward leads to, if there are portals.
    #[serde(skip_serializing_if = "Option::is_none")]
    next: Option<Next>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let given = [&args.from[..], &args.toward[..]].concat();
    let points = Vec::from_iter(given.iter().map(|source| source.0));
    let Loaded { mut map, frame, saved, .. } = args.maze.load_sources(&points)?;
    let options = args.options.over(saved)?;
    args.shape.apply(&mut map, frame)?;
    warn_of_idle_flags(&options.movement, &map);
    note_gis_flags(&options.movement, &map, frame);
    let is_toward = args.from.is_empty() && !map.ends().is_empty();
    let marks =
        if map.ends().is_empty() { Vec::from_iter(map.start()) } else { map.ends().to_vec() };
    let mut sources =
        Vec::from_iter(marks.into_iter().filter(|_| given.is_empty()).map(|mark| (mark, 0.0)));
    for &Source(point, value) in &given {
        sources.push((frame.point(point)?, value));
    }
    map.clear_marks();
    let query = if is_toward { FieldQuery::toward([]) } else { FieldQuery::outward_from([]) };
    let query = sources.iter().fold(query, |query, &(source, value)| query.source(source, value));
    let query = options.apply(query, frame.resolution())?;
    let (maze, mut searcher) = (Maze::new(map), Searcher::new());
    let bar = is_large(frame.size).then(|| progress_bar(frame.size.area() as u64, "cells"));
    let field = searcher.field_with_progress(&maze, &query, |share| {
        bar.iter().for_each(|bar| bar.set_position((share * frame.size.area() as f64) as u64));
        ControlFlow::Continue(())
    });
    drop(bar);
    let field = field.map_err(|error| explain(error, frame).in_file(&args.maze.file))?;

    if let Some(picture) = args.picture.get() {
        let mut backdrop = Scene::new(frame.size.bounds(), picture.largest());
        maze.map().draw(&mut backdrop);
        sources.iter().for_each(|&(source, _)| {
            backdrop.draw_cell(source, if is_toward { Role::End } else { Role::Start })
        });
        save_picture(
            picture,
            &format!("Distances in {}", file_name(&args.maze.file)),
            &backdrop,
            field,
        )?;
    }
    if let Some(output) = &args.output {
        output.save(field, frame)?;
        if args.format == Format::Text {
            let cells = Count(field.reached().count() as u64, "cell");
            let name = printable(&file_name(&output.path)).to_string();
            return print(|out| writeln!(out, "Saved the distances of {cells} to {name}."));
        }
    }
    let (size, has_portals) = (frame.size, !maze.map().portals().is_empty());
    let toward = |point| {
        field
            .next_toward(point)
            .map(|_| field.step_toward(point).map_or("portal", Direction8::name))
    };
    match args.format {
        Format::Text => print(|out| write_table(out, maze.map(), field, args.show)),
        Format::Json => print_json(&Json {
            width: size.width(),
            height: size.height(),
            distances: Rows(size, |point| field.distance(point)),
            toward: Rows(size, toward),
            away: Rows(size, |point| field.step_away(point).map(Direction8::name)),
            next: has_portals.then_some(Rows(size, |point| {
                field.next_toward(point).map(|next| frame.x_y(next))
            })),
        }),
    }
}

fn write_table(out: &mut dyn Write, map: &Map, field: &Field, show: Show) -> io::Result<()> {
    let arrow = |step: Option<Direction8>| step.map_or("o", |way| ARROWS[way as usize]).to_owned();
    let text = |point| match (field.distance(point), show) {
        (None, _) => if map.is_wall(point) { "#" } else { "-" }.to_owned(),
        (Some(distance), Show::Distances) => Number(distance).to_string(),
        (_, Show::Toward)
            if field.step_toward(point).is_none() && field.next_toward(point).is_some() =>
        {
            "@".to_owned()
        }
        (_, Show::Toward) => arrow(field.step_toward(point)),
        (_, Show::Away) => arrow(field.step_away(point)),
    };
    let width = field.reached().map(|(point, _)| text(point).chars().count()).max().unwrap_or(1);
    let last = map.size().bounds().bottom_right().x;
    map.size().points().try_for_each(|point| {
        write!(out, "{:>width$}{}", text(point), if point.x == last { '\n' } else { ' ' })
    })
}

fn save_picture(
    picture: &Picture,
    title: &str,
    backdrop: &Scene,
    field: &Field,
) -> Result<(), Failure> {
    let nearest = field.reached().map(|(_, distance)| distance).fold(0.0, f64::min);
    let beyond = field.reached().map(|(point, distance)| (point, distance - nearest));
    let farthest = beyond.clone().map(|(_, distance)| distance).fold(f64::MIN_POSITIVE, f64::max);
    picture.save(title, backdrop.bounds(), SPREADING_STEPS, |step, scene| {
        scene.clone_from(backdrop);
        if !backdrop.key().is_empty() {
            let distance = |shade: u8| nearest + farthest * f64::from(shade) / 255.0;
            scene.set_key(
                (0..=255).step_by(51).map(|at| (Cell::shaded(Role::Heat, at), distance(at))),
            );
        }
        let shares = beyond.clone().map(|(point, distance)| (point, distance / farthest));
        for (point, share) in
            shares.filter(|&(_, share)| share * SPREADING_STEPS as f64 <= step as f64)
        {
            scene.draw_cell(point, Cell::shaded(Role::Heat, (share * 255.0) as u8));
        }
    })
}
