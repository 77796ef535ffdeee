//! `gridtrail maze scenarios`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use grid_formats::{Reading, Scenario, read_scenarios};
use grid_geometry::Origin;
use maze_search::{Algorithm, Diagonals, MovementOptions};
use serde::Serialize;

use super::flags::ShapeArgs;
use super::frame::Frame;
use super::load::MapArgs;
use super::refusal::warn_of_idle_flags;
use super::trial::Trial;
use crate::Status;
use crate::choice::one_of;
use crate::failure::{Failure, file_name};
use crate::help::briefly;
use crate::input::read_bytes;
use crate::jobs::Jobs;
use crate::option_flags::OptionFlags;
use crate::output::{Count, Format, Number, print, print_json};
use crate::progress::progress_bar;
use crate::terminal::printable;

/// The files round their lengths.
const TOLERANCE: f64 = 0.01;
const MOST_LISTED: usize = 10;
const DIAGONALS_HELP: &str =
    "When a move may be diagonal [default: no-corners; on hexagons, never]";

/// Solve every row of Moving AI scenario files, check the lengths and time it
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridtrail maze scenarios arena.map.scen --prepare")]
#[command(mut_arg("diagonals", |arg| arg.help(DIAGONALS_HELP)))]
#[command(mut_args = briefly(&["map", "prepare", "jobs", "format", "diagonals"]))]
pub(crate) struct Args {
    /// Scenario files; - is standard input
    #[arg(value_name = "FILE.scen", required = true)]
    files: Vec<PathBuf>,
    /// The map [default: the one that each row names, beside its scenario file]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The search
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = one_of(Algorithm::ALL, Algorithm::name))]
    algorithm: Algorithm,
    /// Study each map first, so that its queries take microseconds
    #[arg(long)]
    prepare: bool,
    /// How many threads to search on [default: 1]
    #[arg(long, value_name = "N")]
    jobs: Option<Jobs>,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    reading: MapArgs,
    #[command(flatten)]
    movement: OptionFlags<MovementOptions>,
    #[command(flatten)]
    shape: ShapeArgs,
}

#[derive(Default)]
struct Tally {
    queries: u64,
    /// The rows whose world or movement is not the one that their length is for.
    not_compared: u64,
    mismatches: u64,
    listed: Vec<String>,
    total_cost: f64,
    setting_up: Duration,
    searching: Duration,
}

#[derive(Serialize)]
struct Json {
    queries: u64,
    mismatches: u64,
    total_cost: f64,
    setup_ms: f64,
    mean_us: f64,
}

pub(super) fn run(args: &Args) -> Result<Status, Failure> {
    if args.prepare && args.algorithm != Algorithm::Auto {
        return Err(Failure::new("a prepared maze has a search of its own")
            .hint("leave out --algorithm or --prepare"));
    }
    let read = |path: &PathBuf| {
        read_scenarios(&read_bytes(path)?).map_err(|error| Failure::new(error).in_file(path))
    };
    let mut files = args.files.iter().map(read).collect::<Result<Vec<_>, _>>()?;
    let progress = progress_bar(files.iter().map(|rows| rows.len() as u64).sum(), "queries");
    let (algorithm, prepare, jobs) = (args.algorithm, args.prepare, args.jobs.unwrap_or(Jobs::ONE));

    let mut tally = Tally::default();
    for (path, rows) in args.files.iter().zip(&mut files) {
        rows.sort_by(|one, other| one.map_name().cmp(other.map_name()));
        for rows in
            rows.chunk_by(|one, next| args.map.is_some() || one.map_name() == next.map_name())
        {
            let reading = find_map(args.map.as_deref(), &args.reading, path, rows)?;
            // The rows count from the top left, so the portals do too.
            let frame = Frame { origin: Origin::TopLeft, ..Frame::of(&reading) };
            let mut map = reading.into_map();
            args.shape.apply(&mut map, frame).map_err(|failure| failure.in_file(path))?;
            let mut options = args.movement.clone();
            if map.hex().is_none() {
                options.diagonals.get_or_insert(Diagonals::NoCorners);
            }
            if tally.queries == 0 {
                warn_of_idle_flags(&options, &map);
            }
            let movement = options.to_movement(frame.resolution())?;
            let is_compared =
                movement == Diagonals::NoCorners.into() && args.shape == ShapeArgs::default();
            let trial = Trial { movement, algorithm, prepare, jobs, progress: &progress };
            let timed = trial.run(map, rows).map_err(|failure| failure.in_file(path))?;
            tally.setting_up += timed.setting_up;
            tally.searching += timed.searching;
            rows.iter()
                .zip(timed.costs)
                .for_each(|(row, cost)| tally.add(path, row, cost, is_compared));
        }
    }
    drop(progress);

    let json = Json {
        queries: tally.queries,
        mismatches: tally.mismatches,
        total_cost: tally.total_cost,
        setup_ms: tally.setting_up.as_secs_f64() * 1e3,
        mean_us: tally.searching.as_secs_f64() * 1e6 / tally.queries.max(1) as f64,
    };
    match args.format {
        Format::Text => print(|out| write_text(out, &json, &tally)),
        Format::Json => print_json(&json),
    }?;
    Ok(if tally.mismatches == 0 { Status::Done } else { Status::Unmet })
}

impl Tally {
    fn add(&mut self, path: &Path, row: &Scenario, cost: Option<f64>, is_compared: bool) {
        self.queries += 1;
        self.not_compared += u64::from(!is_compared);
        self.total_cost += cost.unwrap_or(0.0);
        let agrees = cost
            .zip(row.length())
            .map_or(cost == row.length(), |(cost, length)| (cost - length).abs() <= TOLERANCE);
        if is_compared && !agrees {
            self.mismatches += 1;
            if self.listed.len() < MOST_LISTED {
                let [cost, length] = [cost, row.length()].map(|cost| {
                    cost.map_or("no route".to_owned(), |cost| Number(cost).to_string())
                });
                self.listed.push(format!(
                    "{}: line {}: found {cost}, but the file has {length}",
                    file_name(path),
                    row.line()
                ));
            }
        }
    }
}

/// The map that `row` names, beside the file at `scenarios`.
pub(super) fn named_map(scenarios: &Path, row: &Scenario) -> PathBuf {
    scenarios.with_file_name(row.map_name().rsplit(['/', '\\']).next().unwrap_or_default())
}

/// Reads the map that `rows`, from the file at `scenarios`, were written for.
pub(super) fn find_map(
    given: Option<&Path>,
    reading: &MapArgs,
    scenarios: &Path,
    rows: &[Scenario],
) -> Result<Reading, Failure> {
    let path = given.map_or_else(|| named_map(scenarios, &rows[0]), Path::to_owned);
    let found = reading.read(&path).map_err(|failure| match path.exists() {
        true => failure,
        false => failure.hint("name the map with --map"),
    })?;
    let size = found.map().size();
    match rows.iter().find(|row| row.map_size() != size) {
        None => Ok(found),
        Some(row) => {
            let cause = format!(
                "line {}: the row is for a {} map, but {} is {size}",
                row.line(),
                row.map_size(),
                file_name(&path)
            );
            Err(Failure::new(cause).in_file(scenarios).hint("name the map with --map"))
        }
    }
}

fn write_text(out: &mut dyn Write, json: &Json, tally: &Tally) -> io::Result<()> {
    tally.listed.iter().try_for_each(|line| writeln!(out, "{}", printable(line)))?;
    let verdict = match json.mismatches {
        0 if tally.not_compared > 0 => {
            "the lengths are for no-corners alone, and were not compared".to_owned()
        }
        0 => "every length matches".to_owned(),
        count => format!("the length differs in {}", Count(count, "row")),
    };
    writeln!(
        out,
        "Solved {}: {verdict}. Total cost {}.",
        Count(json.queries, "row"),
        Number(json.total_cost)
    )?;
    writeln!(out, "Set-up took {:.2} ms, and a query {:.2} µs.", json.setup_ms, json.mean_us)
}
