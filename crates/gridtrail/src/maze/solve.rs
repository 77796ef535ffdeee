//! `gridtrail maze solve`.

use std::time::Instant;

use clap::ValueEnum;
use grid_core::{Role, Scene};
use maze_search::{Maze, Outcome, Place, Query, RouteOptions, Searcher};

use super::flags::ShapeArgs;
use super::frame::{Frame, Xy};
use super::load::{EndArgs, Loaded, MazeArgs};
use super::refusal::{explain, missing, note_gis_flags, warn_of_idle_flags};
use super::report::Solution;
use crate::Status;
use crate::failure::{Failure, file_name, note};
use crate::help::briefly;
use crate::option_flags::OptionFlags;
use crate::picture::{Picture, PictureArgs};
use crate::progress::spinner;

const CHOOSING: &str = "Choosing the route";

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum SolveFormat {
    /// The painted maze, and a summary
    Text,
    /// One JSON object, for programs
    Json,
    /// The result object of the npm package `snake`
    Classic,
    /// A line in a raster's own coordinates, for a GIS
    Geojson,
}

/// Find a shortest route through a maze
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail maze solve maze.csv --start 0,0 --end 9,4 --diagonals no-corners"
)]
#[command(mut_args = briefly(&["start", "end", "format", "picture", "costs", "diagonals"]))]
pub(crate) struct Args {
    #[command(flatten)]
    ends: EndArgs,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: SolveFormat,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    maze: MazeArgs,
    /// A cell to pass on the way; several are passed in order
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, help_heading = CHOOSING)]
    via: Vec<Xy>,
    #[command(flatten, next_help_heading = CHOOSING)]
    options: OptionFlags<RouteOptions>,
    #[command(flatten)]
    shape: ShapeArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let Loaded { mut map, frame, algorithm, saved, .. } = args.maze.load(&args.ends)?;
    let options = &args.options.over(saved)?;
    if args.format == SolveFormat::Classic && (options.all_best || options.smooth) {
        return Err(Failure::new("the classic result has no place for best cells or waypoints")
            .hint("use --format json"));
    }
    args.shape.apply(&mut map, frame)?;
    warn_of_idle_flags(&options.movement, &map);
    note_gis_flags(&options.movement, &map, frame);
    if args.format == SolveFormat::Geojson {
        check_geojson(frame, options).map_err(|failure| failure.in_file(&args.maze.file))?;
    }
    let start = map.start().ok_or_else(|| missing(Place::Start).in_file(&args.maze.file))?;
    let via = args.via.iter().map(|&at| frame.point(at)).collect::<Result<Vec<_>, _>>()?;
    let query = via.iter().copied().fold(Query::any(start, map.ends().iter().copied()), Query::via);
    let query = options.apply(query.algorithm(algorithm), frame.resolution())?;

    let began = Instant::now();
    let (maze, mut searcher) = (Maze::new(map), Searcher::new());
    let refused = |error| explain(error, frame).in_file(&args.maze.file);
    let spinner = spinner(frame.size, "searching");
    let outcome = searcher.search(&maze, &query).map_err(refused)?;
    let smoothed = options.smooth.then(|| searcher.smooth(&maze)).transpose().map_err(refused)?;
    drop(spinner);
    let (elapsed, map, all_best) = (began.elapsed(), maze.into_map(), options.all_best);
    let clearance =
        options.movement.clearance.map(|length| length.cells(frame.resolution())).transpose()?;
    let solution =
        Solution { map, via, searcher, outcome, all_best, smoothed, clearance, elapsed, frame };

    if let Some(picture) = args.picture.get() {
        save_picture(
            picture,
            &format!("A route through {}", file_name(&args.maze.file)),
            &solution,
        )?;
    }
    match args.format {
        SolveFormat::Text => solution.print_text(),
        SolveFormat::Json => solution.print_json(),
        SolveFormat::Classic => solution.print_classic(),
        SolveFormat::Geojson => solution.print_geojson(),
    }?;
    Ok(if outcome == Outcome::Found { Status::Done } else { Status::Unmet })
}

fn check_geojson(frame: Frame, options: &RouteOptions) -> Result<(), Failure> {
    let cause = match frame.place {
        None => "GeoJSON needs a map with coordinates of its own, such as a GeoTIFF",
        Some(_) if options.all_best => "a GeoJSON line has no place for best cells",
        Some(place) => {
            if place.crs().name().is_none() {
                let text = "the map's reference system has no name, so the GeoJSON's crs is null";
                note(text);
            }
            return Ok(());
        }
    };
    Err(Failure::new(cause).hint("use --format json"))
}

/// The search spreads for three quarters of an animation, and the route is traced in the rest.
fn save_picture(picture: &Picture, title: &str, solution: &Solution) -> Result<(), Failure> {
    let (searcher, world) = (&solution.searcher, solution.map.size().bounds());
    let (visited, cells) = (searcher.visited(), searcher.route().points().len() as u64);
    let tracing = (visited / 3).max(cells.min(60));
    let mut backdrop = Scene::new(world, picture.largest());
    solution.draw_maze(&mut backdrop);
    // Where the best cells are wanted, the far more that were explored would hide them. They would
    // also tint a raster's colours, which its key explains, and whole tiles of them would hide the costs.
    let would_hide = !backdrop.key().is_empty() || searcher.method() == "tiles";
    let is_shown = !solution.all_best && (picture.is_animated() || !would_hide);
    let (mut explored, mut drawn) = (searcher.explored().filter(|_| is_shown), 0);
    picture.save(title, world, visited + tracing, |step, scene| {
        let due = step.min(visited);
        explored
            .by_ref()
            .take((due - drawn) as usize)
            .for_each(|point| backdrop.draw_cell(point, Role::Explored));
        drawn = due;
        scene.clone_from(&backdrop);
        let traced = (step - due) * cells / tracing.max(1);
        if traced == cells {
            return solution.draw_route(scene);
        }
        scene.draw_path(
            searcher.route().points().take(traced as usize).map(|point| (point, Role::Route)),
        );
    })
}
