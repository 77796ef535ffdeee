//! `gridtrail rope`.

use std::path::PathBuf;

use clap::Subcommand;
use rope_sim::{Commands, Rope, RopeError, Scene};
use serde::Serialize;

use crate::failure::{Failure, file_name};
use crate::input::parse_text;
use crate::output::{Count, Format, print, print_json};
use crate::picture::PictureArgs;
use crate::terminal::{room, write_scene};

/// Pull a rope of knots across an endless grid
#[derive(Debug, Subcommand)]
#[command(after_help = "Example:\n  gridtrail rope run moves.txt --draw")]
pub(crate) enum Command {
    Run(Args),
}

/// Count the cells that a rope's tail stands on
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  printf 'R 5\\nU 8\\n' | gridtrail rope run - --knots 2,10 --draw"
)]
pub(crate) struct Args {
    /// Commands such as "R 4", one to a line; - is standard input
    file: PathBuf,
    /// The lengths of rope to pull; a picture shows the last
    #[arg(long, value_name = "N,...", value_delimiter = ',', default_value = "2,10", value_parser = knots, allow_negative_numbers = true)]
    knots: Vec<usize>,
    /// Paint each rope and its trail, in the text format
    #[arg(long)]
    draw: bool,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Serialize)]
struct Json {
    results: Vec<Visits>,
}

#[derive(Serialize)]
struct Visits {
    knots: usize,
    visited: u64,
}

fn knots(text: &str) -> Result<usize, String> {
    let knots = text.trim().parse().ok().filter(|knots| (1..=Rope::MAX_KNOTS).contains(knots));
    knots.ok_or_else(|| format!("a rope has from 1 to {} knots", Rope::MAX_KNOTS))
}

pub(crate) fn run(Command::Run(args): &Command) -> Result<(), Failure> {
    let failure = |error: RopeError| Failure::new(error).in_file(&args.file);
    let commands: Commands = parse_text(&args.file, |text| text.parse().map_err(failure))?;
    let visits = |&knots: &usize| Ok(Visits { knots, visited: commands.tail_visits(knots)? });
    let results = args.knots.iter().map(visits).collect::<Result<Vec<_>, _>>().map_err(failure)?;

    if let (Some(picture), Some(&knots)) = (args.picture.get(), args.knots.last()) {
        // The head goes farther than the tail, and only a still can leave that out.
        let world = commands
            .tail_trail(if picture.is_animated() { 1 } else { knots })
            .map_err(failure)?
            .bounds();
        let title = format!(
            "A rope of {} pulled by {}",
            Count(knots as u64, "knot"),
            file_name(&args.file)
        );
        picture.save(&title, world, commands.steps(), |step, scene| {
            commands.first_steps(step).tail_trail(knots).iter().for_each(|trail| trail.draw(scene));
        })?;
    }
    if args.format == Format::Json {
        return print_json(&Json { results });
    }
    for Visits { knots, visited } in results {
        let trail = args.draw.then(|| commands.tail_trail(knots)).transpose().map_err(failure)?;
        print(|out| {
            if let Some(trail) = trail {
                let mut scene = Scene::new(trail.bounds(), room());
                trail.draw(&mut scene);
                write_scene(out, &scene)?;
            }
            writeln!(
                out,
                "{}: the tail visits {}.",
                Count(knots as u64, "knot"),
                Count(visited, "cell")
            )
        })?;
    }
    Ok(())
}
