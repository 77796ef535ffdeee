//! A maze file and the flags that say how to read it.

use std::path::Path;

use clap::Args;
use grid_formats::{Format, Margin, ReadOptions, Reading, UnknownSpace, read_beside};

use crate::advice::{explain, tell_note};
use crate::choice::one_of;
use crate::failure::Failure;
use crate::input::read_bytes;

#[derive(Debug, Default, Args)]
#[command(next_help_heading = "Reading the maze")]
pub(crate) struct ReadArgs {
    /// The walls' symbols (X*), numbers or tile ids (255 or 2,-1) or words; all else is then open
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    wall: Option<String>,
    /// The open cells, named as for --wall; all else is then a wall
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    open: Option<String>,
    /// Costs or walls by symbol, number or tile id, such as 'S=3,W=6,T=#'; implies --costs
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    terrain: Vec<String>,
    /// The symbol, number, object or entity that marks the start, in place of S
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    start_mark: Option<String>,
    /// The symbol, number, object or entity that marks an end, in place of E, G and F
    #[arg(long, value_name = "M", allow_hyphen_values = true)]
    end_mark: Option<String>,
    /// Swap 0 and 1, or dark and light
    #[arg(long)]
    invert: bool,
    /// Read every line and column as cells, and skip none as a title or as names
    #[arg(long)]
    no_header: bool,
    /// In a picture, a grey below N of 255 is a wall
    #[arg(long, value_name = "N")]
    threshold: Option<u8>,
    /// Whether a route may go round the outside of the maze
    #[arg(long, default_value = "auto", value_parser = one_of(Margin::ALL, Margin::name))]
    margin: Margin,
    /// A Tiled or LDtk layer that holds the walls; may be repeated
    #[arg(long, value_name = "NAME")]
    layer: Vec<String>,
    /// The level, in an LDtk project that has several
    #[arg(long, value_name = "NAME")]
    ldtk_level: Option<String>,
    /// What a ROS map's unknown cells are [default: wall]
    #[arg(long, value_name = "WHAT", value_parser = one_of(UnknownSpace::ALL, UnknownSpace::name))]
    unknown: Option<UnknownSpace>,
    /// The kind of file, where its content leaves a doubt
    #[arg(long, value_name = "KIND", default_value = "auto", value_parser = one_of(Format::ALL, Format::name))]
    input_format: Format,
}

impl ReadArgs {
    /// Reads the file at `path`, and tells its notes. `options` holds the costs and the ends.
    pub(crate) fn read(&self, path: &Path, options: ReadOptions) -> Result<Reading, Failure> {
        let bytes = read_bytes(path)?;
        let reading = self.added_to(options).inspect_with(&bytes, |name| read_beside(path, name));
        let reading = reading.map_err(|error| explain(&error).in_file(path))?;
        reading.notes().iter().for_each(|note| tell_note(note, path));
        Ok(reading)
    }

    fn added_to(&self, options: ReadOptions) -> ReadOptions {
        type Setter = fn(ReadOptions, &str) -> ReadOptions;
        let texts: [(&[String], Setter); 7] = [
            (self.wall.as_slice(), ReadOptions::walls),
            (self.open.as_slice(), ReadOptions::open),
            (&self.terrain, ReadOptions::terrain),
            (self.start_mark.as_slice(), ReadOptions::start_mark),
            (self.end_mark.as_slice(), ReadOptions::end_mark),
            (&self.layer, ReadOptions::layer),
            (self.ldtk_level.as_slice(), ReadOptions::ldtk_level),
        ];
        let options = texts.into_iter().fold(options, |options, (values, set)| {
            values.iter().fold(options, |options, value| set(options, value))
        });
        let options = self.threshold.into_iter().fold(options, ReadOptions::threshold);
        let options = self.unknown.into_iter().fold(options, ReadOptions::unknown);
        let options = options.format(self.input_format).margin(self.margin);
        options.invert(self.invert).no_header(self.no_header)
    }
}
