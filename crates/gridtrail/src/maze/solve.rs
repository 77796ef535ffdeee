//! `gridtrail maze solve`.

use std::time::Instant;

use clap::ValueEnum;
use grid_core::{Role, Scene};
use maze_search::{Algorithm, Diagonals, Maze, Outcome, Place, Query, Searcher};

use super::flags::{MovementArgs, ShapeArgs};
use super::frame::Xy;
use super::load::{Loaded, MazeArgs};
use super::refusal::{explain, missing};
use super::report::Solution;
use crate::Status;
use crate::choice::one_of;
use crate::failure::{Failure, file_name};
use crate::picture::{Picture, PictureArgs};

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum SolveFormat {
    /// The painted maze, and a summary
    Text,
    /// One JSON object, for programs
    Json,
    /// The result object of the npm package `snake`
    Classic,
}

/// Find a shortest route through a maze
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail maze solve maze.csv --start 0,0 --end 9,4 --diagonals no-corners"
)]
pub(crate) struct Args {
    /// Where to start, in place of the file's S
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    start: Option<Xy>,
    /// Where to end, in place of the file's E; of several, the cheapest to reach
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    end: Vec<Xy>,
    /// A cell to pass on the way; several are passed in order
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    via: Vec<Xy>,
    /// If no end can be reached, go as near as possible
    #[arg(long)]
    closest: bool,
    /// Let the start be on a wall
    #[arg(long)]
    leave_blocked_start: bool,
    /// Let the last move enter an end that is on a wall
    #[arg(long)]
    enter_blocked_end: bool,
    /// Stop one move short of an end
    #[arg(long)]
    stop_beside_end: bool,
    /// Stop as soon as any cell of the agent is within N steps of an end, whatever is between
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    within: Option<u32>,
    /// Take a route that would cost more than this for no route
    #[arg(long, value_name = "C", allow_negative_numbers = true)]
    max_cost: Option<f64>,
    /// Of the cheapest routes, take the one nearest the line from start to end
    #[arg(long)]
    straight: bool,
    /// Also give every cell that is on any cheapest route
    #[arg(long)]
    all_best: bool,
    /// Also give the route as a few waypoints, joined by straight legs at any angle
    #[arg(long)]
    smooth: bool,
    /// The search; auto is the fastest that is sure to be shortest [default: auto]
    #[arg(long, value_name = "NAME", value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Option<Algorithm>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: SolveFormat,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    movement: MovementArgs,
    #[command(flatten)]
    shape: ShapeArgs,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    if args.format == SolveFormat::Classic && (args.all_best || args.smooth) {
        return Err(Failure::new("the classic result has no place for best cells or waypoints")
            .hint("use --format json"));
    }
    let Loaded { mut map, frame, algorithm } = args.maze.load(args.start, &args.end)?;
    args.shape.apply(&mut map, frame)?;
    args.movement.warn_of_idle_flags(Diagonals::Never);
    let movement = args.movement.movement(Diagonals::Never, frame)?;
    let start = map.start().ok_or_else(|| missing(Place::Start).in_file(&args.maze.file))?;
    let via = args.via.iter().map(|&at| frame.point(at)).collect::<Result<Vec<_>, _>>()?;
    let query = via.iter().copied().fold(Query::any(start, map.ends().iter().copied()), Query::via);
    let query = query
        .algorithm(args.algorithm.unwrap_or(algorithm))
        .movement(movement)
        .closest(args.closest)
        .leave_blocked_start(args.leave_blocked_start)
        .enter_blocked_end(args.enter_blocked_end)
        .stop_beside_end(args.stop_beside_end)
        .max_cost(args.max_cost.unwrap_or(f64::INFINITY))
        .straight(args.straight)
        .all_best(args.all_best);
    let query = args.within.into_iter().fold(query, Query::within);

    let began = Instant::now();
    let (maze, mut searcher) = (Maze::new(map), Searcher::new());
    let refused = |error| explain(error, frame).in_file(&args.maze.file);
    let outcome = searcher.search(&maze, &query).map_err(refused)?;
    let smoothed = args.smooth.then(|| searcher.smooth(&maze)).transpose().map_err(refused)?;
    let (elapsed, map, all_best) = (began.elapsed(), maze.into_map(), args.all_best);
    let clearance = args.movement.clearance(frame)?;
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
    }?;
    Ok(if outcome == Outcome::Found { Status::Done } else { Status::Unmet })
}

/// The search spreads for three quarters of an animation, and the route is traced in the rest.
fn save_picture(picture: &Picture, title: &str, solution: &Solution) -> Result<(), Failure> {
    let (searcher, world) = (&solution.searcher, solution.map.size().bounds());
    let (visited, cells) = (searcher.visited(), searcher.route().points().len() as u64);
    let tracing = (visited / 3).max(cells.min(60));
    let mut backdrop = Scene::new(world, picture.largest());
    solution.draw_maze(&mut backdrop);
    // Where the best cells are wanted, the far more that were explored would hide them.
    let (mut explored, mut drawn) = (searcher.explored().filter(|_| !solution.all_best), 0);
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
