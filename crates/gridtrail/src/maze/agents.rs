//! `gridtrail maze agents`.

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use grid_core::{Cell, Role};
use grid_formats::{Scenario, read_scenarios};
use indicatif::{ProgressBar, ProgressStyle};
use maze_agents::{Agent, Maze, Outcome, Plan, PlanError, Planner};
use serde::{Serialize, Serializer};
use signal_hook::consts::SIGINT;

use super::load::MapArgs;
use super::scenarios::{find_map, named_map};
use crate::Status;
use crate::failure::{Failure, file_name};
use crate::help::briefly;
use crate::input::read_bytes;
use crate::output::{Count, Format, Number, print, print_json};
use crate::overwrite::check_input;
use crate::picture::{Picture, PictureArgs};
use crate::progress::progress_bar;

/// The work between two looks at the clock: about a hundredth of a second.
const SLICE: u64 = 50_000;
/// A day.
const MOST_SECONDS: f64 = 86_400.0;

/// Plan paths without collisions for the agents of a Moving AI scenario file
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail maze agents depot.scen --agents 20 --improve 1 --picture plan.gif"
)]
#[command(mut_args = briefly(&["agents", "map", "improve", "time_limit", "picture"]))]
pub(crate) struct Args {
    /// A scenario file, each of whose rows is an agent; - is standard input
    #[arg(value_name = "FILE.scen")]
    file: PathBuf,
    /// Plan for the first N rows [default: all]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    agents: Option<NonZeroUsize>,
    /// The map [default: the one that the rows name, beside the scenario file]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Shorten the first plan for this long; Ctrl-C stops early, and keeps the best
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    improve: Duration,
    /// Give up if there is no first plan after this long
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds, allow_negative_numbers = true)]
    time_limit: Duration,
    /// The same seed gives the same first plan
    #[arg(long, value_name = "N", default_value = "0", allow_negative_numbers = true)]
    seed: u64,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    reading: MapArgs,
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=MOST_SECONDS).contains(seconds));
    let refusal = || format!("it must be a number of seconds from 0 to {MOST_SECONDS}");
    seconds.map(|seconds: f64| Duration::from_secs_f64(seconds.abs())).ok_or_else(refusal)
}

#[derive(Serialize)]
struct Json<'a> {
    solved: bool,
    outcome: &'static str,
    sum_of_costs: Option<u64>,
    lower_bound: u64,
    makespan: Option<usize>,
    #[serde(serialize_with = "write_paths")]
    paths: Option<&'a Plan>,
    elapsed_ms: f64,
}

fn write_paths<S: Serializer>(plan: &Option<&Plan>, serializer: S) -> Result<S::Ok, S::Error> {
    let paths = plan.iter().flat_map(|plan| plan.paths());
    serializer.collect_seq(paths.map(|path| Vec::from_iter(path.iter().map(|at| [at.x, at.y]))))
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    let rows = read_rows(args)?;
    let map = find_map(args.map.as_deref(), &args.reading, &args.file, &rows)?.into_map();
    let agents: Vec<Agent> = rows.iter().map(|row| Agent::new(row.start(), row.end())).collect();

    let (began, maze) = (Instant::now(), Maze::new(map));
    let planner = Planner::new(&maze, &agents);
    let mut planner =
        planner.map_err(|error| explain(&error, &rows).in_file(&args.file))?.seed(args.seed);
    let outcome = solve(&mut planner, args.time_limit);
    if outcome == Outcome::Solved && !args.improve.is_zero() {
        improve(&mut planner, args.improve).map_err(Failure::new)?;
    }
    let (elapsed, plan) = (began.elapsed(), planner.plan());

    if let Some(picture) = args.picture.get() {
        save(picture, &file_name(&args.file), &maze, &agents, plan.as_ref())?;
    }
    let json = Json {
        solved: plan.is_some(),
        outcome: match outcome {
            Outcome::Solved => "solved",
            Outcome::Impossible => "impossible",
            _ => "out-of-time",
        },
        sum_of_costs: plan.as_ref().map(Plan::sum_of_costs),
        lower_bound: planner.lower_bound(),
        makespan: plan.as_ref().map(Plan::makespan),
        paths: plan.as_ref(),
        elapsed_ms: elapsed.as_nanos() as f64 / 1e6,
    };
    match args.format {
        Format::Text => print(|out| write_text(out, &json, outcome, agents.len())),
        Format::Json => print_json(&json),
    }?;
    Ok(if json.solved { Status::Done } else { Status::Unmet })
}

/// The rows to plan for: at least one, and all on one map.
fn read_rows(args: &Args) -> Result<Vec<Scenario>, Failure> {
    let in_file = |failure: Failure| failure.in_file(&args.file);
    let mut rows =
        read_scenarios(&read_bytes(&args.file)?).map_err(Failure::new).map_err(in_file)?;
    let mut runs = rows.chunk_by(|one, next| one.map_name() == next.map_name());
    runs.try_for_each(|run| check_input(&named_map(&args.file, &run[0])))?;
    let count = args.agents.map_or(rows.len(), NonZeroUsize::get);
    let Some(first) = rows.first() else { return Err(in_file(Failure::new("there are no rows"))) };
    if count > rows.len() {
        let cause = format!("--agents is {count}, but it has {}", Count(rows.len() as u64, "row"));
        return Err(in_file(Failure::new(cause)));
    }
    let is_elsewhere = |row: &&Scenario| args.map.is_none() && row.map_name() != first.map_name();
    if let Some(row) = rows[..count].iter().find(is_elsewhere) {
        let [name, usual] = [row, first].map(Scenario::map_name);
        let cause =
            format!("line {}: the row is for {name}, but the first is for {usual}", row.line());
        return Err(in_file(Failure::new(cause).hint("name the one map with --map")));
    }
    rows.truncate(count);
    Ok(rows)
}

fn explain(error: &PlanError, rows: &[Scenario]) -> Failure {
    match (error, error.agent()) {
        (PlanError::Shared { .. }, Some(agent)) => {
            let hint = format!("--agents {agent} plans for the rows before it");
            Failure::new(format!("line {}: {error}", rows[agent].line())).hint(hint)
        }
        (_, Some(agent)) => Failure::new(format!("line {}: {error}", rows[agent].line())),
        (PlanError::TooLarge { .. }, _) => Failure::new(error).hint("plan for fewer with --agents"),
        _ => Failure::new(error),
    }
}

/// A bar that fills as `time` passes.
fn clock(time: Duration, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {msg}, {elapsed}");
    let bar = progress_bar(time.as_millis() as u64, message);
    bar.with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

fn solve(planner: &mut Planner, limit: Duration) -> Outcome {
    let (began, bar) = (Instant::now(), clock(limit, "looking for a first plan"));
    loop {
        let (outcome, spent) = (planner.solve(SLICE), began.elapsed());
        if outcome != Outcome::OutOfBudget || spent >= limit {
            return outcome;
        }
        bar.set_position(spent.as_millis() as u64);
    }
}

fn improve(planner: &mut Planner, time: Duration) -> io::Result<()> {
    // A second Ctrl-C ends the command as usual.
    let is_stopped = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, Arc::clone(&is_stopped))?;
    signal_hook::flag::register(SIGINT, Arc::clone(&is_stopped))?;
    let (began, bar, bound) = (Instant::now(), clock(time, ""), planner.lower_bound());
    while began.elapsed() < time
        && !is_stopped.load(Ordering::Relaxed)
        && let Some(cost) = planner.improve(SLICE).filter(|&cost| cost > bound)
    {
        bar.set_position(began.elapsed().as_millis() as u64);
        bar.set_message(format!("cost {cost}, {:.3} × the bound", cost as f64 / bound as f64));
    }
    is_stopped.store(true, Ordering::Relaxed);
    Ok(())
}

/// An animation shows every tick. A still shows the starts, the goals and the cells walked.
fn save(
    picture: &Picture,
    title: &str,
    maze: &Maze,
    agents: &[Agent],
    plan: Option<&Plan>,
) -> Result<(), Failure> {
    let moving = plan.filter(|_| picture.is_animated());
    let ticks = moving.map_or(0, Plan::makespan) as u64;
    picture.save(title, maze.size().bounds(), ticks, |tick, scene| {
        maze.map().draw(scene);
        if let Some(plan) = moving {
            return plan.draw(scene, tick as usize);
        }
        for path in plan.iter().flat_map(|plan| plan.paths()) {
            scene.draw_path(path.iter().map(|&point| (point, Role::Route)));
        }
        for (number, agent) in agents.iter().enumerate() {
            scene.draw_cell(agent.goal(), Cell::shaded(Role::Goal, number as u8));
            scene.draw_cell(agent.start(), Cell::shaded(Role::Agent, number as u8));
        }
    })
}

fn write_text(out: &mut dyn Write, json: &Json, outcome: Outcome, agents: usize) -> io::Result<()> {
    let agents = Count(agents as u64, "agent");
    match json.paths {
        Some(plan) => {
            let (cost, bound) = (plan.sum_of_costs(), plan.lower_bound());
            let ticks = Count(plan.makespan() as u64, "tick");
            write!(out, "Planned for {agents} in {:.2} ms. ", json.elapsed_ms)?;
            writeln!(out, "The last arrives after {ticks}.")?;
            if cost == bound {
                return writeln!(out, "The sum of costs is {cost}, which is the lower bound.");
            }
            let ratio = Number(cost as f64 / bound as f64);
            writeln!(out, "The sum of costs is {cost}, {ratio} times the lower bound of {bound}.")
        }
        None if outcome == Outcome::Impossible => {
            writeln!(out, "No plan exists: the {agents} cannot get past one another.")
        }
        None => writeln!(
            out,
            "No plan was found in time, though one may exist. Try a longer --time-limit."
        ),
    }
}
