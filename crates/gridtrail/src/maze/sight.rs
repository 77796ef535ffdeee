//! `gridtrail maze sight`.

use grid_core::{Map, Role, Scene};
use grid_geometry::Point;
use grid_sight::{FieldOfView, Obstacles, SightError, field_of_view};
use serde::{Serialize, Serializer};

use super::flags::ShapeArgs;
use super::frame::{Frame, Xy};
use super::load::{Loaded, MazeArgs};
use crate::failure::{Failure, file_name, note};
use crate::help::briefly;
use crate::output::{Count, Format, print, print_json};
use crate::picture::{Picture, PictureArgs};
use crate::terminal::{room, write_scene};

/// The most frames over which an animated view spreads.
const SPREADING_STEPS: u64 = 60;

/// Show the cells that can be seen from one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  gridtrail maze sight level.txt --from 3,4 --radius 8")]
#[command(mut_args = briefly(&["from", "radius", "solid_corners", "format", "picture"]))]
pub(crate) struct Args {
    /// Look from this cell [default: the file's start]
    #[arg(long, visible_alias = "start", value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<Xy>,
    /// See no farther than this, in a straight line or in hexagons [default: no limit]
    #[arg(long, value_name = "R", allow_negative_numbers = true)]
    radius: Option<f64>,
    /// Do not see between two walls that touch at a corner
    #[arg(long)]
    solid_corners: bool,
    /// How to print the result
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    picture: PictureArgs,
    #[command(flatten)]
    maze: MazeArgs,
    #[command(flatten)]
    shape: ShapeArgs,
}

#[derive(Serialize)]
struct Json<'a> {
    visible: Visible<'a>,
}

/// The cells that are seen, by the user's `x` and then `y`, written one by one.
struct Visible<'a>(&'a FieldOfView, Frame);

impl Serialize for Visible<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(view, frame) = self;
        let column = |x: u32| (0..frame.size.height()).map(move |y| [x, y].map(i64::from));
        let cells = (0..frame.size.width()).flat_map(column);
        serializer.collect_seq(
            cells.filter(|&[x, y]| view.contains(frame.origin.point(x, y, frame.size))),
        )
    }
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let Loaded { mut map, frame, .. } = args.maze.load_sources(args.from.as_slice())?;
    args.shape.apply(&mut map, frame)?;
    let origin = map.start().ok_or_else(|| {
        let failure = Failure::new("there is no cell to look from").in_file(&args.maze.file);
        failure.hint("give --from X,Y, or mark it S")
    })?;
    // An end would show through the shadow.
    map.clear_marks();
    let world = Obstacles::of(&map).solid_corners(args.solid_corners);
    let view = field_of_view(&world, origin, args.radius.unwrap_or(f64::INFINITY));
    let view = view.map_err(|error| match error {
        SightError::Radius { .. } => Failure::new(error).hint("change --radius"),
        _ => Failure::new(error).in_file(&args.maze.file),
    })?;
    if !map.portals().is_empty() {
        note("sight does not pass through portals");
    }

    if let Some(picture) = args.picture.get() {
        let title = format!("Sight in {}", file_name(&args.maze.file));
        save_picture(picture, &title, &map, origin, &view)?;
    }
    match args.format {
        Format::Json => print_json(&Json { visible: Visible(&view, frame) }),
        Format::Text => print(|out| {
            let mut scene = Scene::new(frame.size.bounds(), room());
            map.draw(&mut scene);
            scene.draw_cell(origin, Role::Start);
            view.draw(&mut scene);
            write_scene(out, &scene)?;
            writeln!(
                out,
                "Saw {} from {}.",
                Count(view.count() as u64, "cell"),
                frame.shown(origin)
            )
        }),
    }
}

fn save_picture(
    picture: &Picture,
    title: &str,
    map: &Map,
    origin: Point,
    view: &FieldOfView,
) -> Result<(), Failure> {
    let mut backdrop = Scene::new(map.size().bounds(), picture.largest());
    map.draw(&mut backdrop);
    backdrop.draw_cell(origin, Role::Start);
    let distance = |cell: Point| {
        let short_way =
            |gap: u64, side: u32, wraps| if wraps { gap.min(u64::from(side) - gap) } else { gap };
        let across = short_way(cell.x.abs_diff(origin.x), map.size().width(), map.wrap().x());
        let down = short_way(cell.y.abs_diff(origin.y), map.size().height(), map.wrap().y());
        (across * across + down * down).isqrt()
    };
    let farthest = view.points().map(distance).max().unwrap_or(0);
    let steps = farthest.min(SPREADING_STEPS);
    picture.save(title, backdrop.bounds(), steps, |step, scene| {
        scene.clone_from(&backdrop);
        scene.draw_seen(view.points().filter(|&cell| distance(cell) * steps <= farthest * step));
    })
}
