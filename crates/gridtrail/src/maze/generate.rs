//! `gridtrail maze generate`.

use grid_geometry::Size;
use maze_search::{Generator, Style};
use serde::Serialize;

use crate::choice::one_of;
use crate::failure::Failure;
use crate::help::briefly;
use crate::output::{Format, print, print_json};
use crate::picture::PictureArgs;

/// Make a maze that can always be solved
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example:\n  gridtrail maze generate --width 41 --height 21 --style braided --seed 7"
)]
#[command(mut_args = briefly(&["width", "height", "seed", "style", "format", "picture"]))]
pub(crate) struct Args {
    /// Cells across; corridors fit an odd number best
    #[arg(long, value_name = "W", allow_negative_numbers = true)]
    width: u64,
    /// Cells down
    #[arg(long, value_name = "H", allow_negative_numbers = true)]
    height: u64,
    /// The same seed gives the same maze, everywhere and for good
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u64,
    /// Corridors with one way between any two places, or with loops; rooms and doors; or scattered blocks
    #[arg(long, value_name = "NAME", default_value = "perfect", value_parser = one_of(Style::ALL, Style::name))]
    style: Style,
    /// The width of a corridor [default: 1] or a room [default: 7]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    spacing: Option<u32>,
    /// The percentage of cells that are blocks [default: 25]
    #[arg(long, value_name = "PERCENT", value_parser = clap::value_parser!(u8).range(..=100))]
    density: Option<u8>,
    /// How to print the maze
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PictureArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    width: u64,
    height: u64,
    seed: u64,
    rows: Vec<&'a str>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    if args.density.is_some() && args.style != Style::Blocks {
        return Err(Failure::new("only scattered blocks have a density").hint("add --style blocks"));
    }
    if args.spacing.is_some() && args.style == Style::Blocks {
        return Err(Failure::new("scattered blocks have no spacing").hint("leave out --spacing"));
    }
    let &Args { width, height, seed, .. } = args;
    let too_large_or_small =
        |error: &dyn std::error::Error| Failure::new(error).hint("change --width or --height");
    let size = Size::from_u64(width, height).map_err(|error| too_large_or_small(&error))?;
    let generator = Generator::new(size).map_err(|error| too_large_or_small(&error))?;
    let generator = generator.seed(seed).style(args.style);
    let generator = args.spacing.into_iter().fold(generator, Generator::spacing);
    let map = args.density.into_iter().fold(generator, Generator::density).generate();

    if let Some(picture) = args.picture.get() {
        picture.save(&format!("A maze of {size} cells"), size.bounds(), 0, |_, scene| {
            map.draw(scene)
        })?;
    }
    match args.format {
        Format::Text => print(|out| write!(out, "{map}")),
        Format::Json => {
            print_json(&Json { width, height, seed, rows: map.to_string().lines().collect() })
        }
    }
}
