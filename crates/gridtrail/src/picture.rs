//! The `--picture` flag.

use std::io;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PathBufValueParser, TypedValueParser};
use grid_core::Scene;
use grid_geometry::{Bounds, Size};
use grid_render::{write_gif, write_png, write_svg};

use crate::failure::Failure;
use crate::save::{savable, save};

#[derive(Debug, Args)]
pub(crate) struct PictureArgs {
    /// Save a picture: .svg, .png, or an animated .gif
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(Picture::new))]
    picture: Option<Picture>,
}

impl PictureArgs {
    pub(crate) fn get(&self) -> Option<&Picture> {
        self.picture.as_ref()
    }
}

/// A picture to save, checked with the arguments so that no work is done in vain.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    path: PathBuf,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Svg,
    Png,
    Gif,
}

impl Picture {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let kind = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Kind::Svg,
            Some("png") => Kind::Png,
            Some("gif") => Kind::Gif,
            _ => return Err("the name must end in .svg, .png or .gif"),
        };
        Ok(Self { path: savable(path)?, kind })
    }

    pub(crate) fn is_animated(&self) -> bool {
        self.kind == Kind::Gif
    }

    /// The largest scene that keeps the file to a few MB. A larger world is scaled down.
    pub(crate) fn largest(&self) -> Size {
        let side = match self.kind {
            Kind::Svg => 1024,
            Kind::Png => 2048,
            Kind::Gif => 640,
        };
        Size::new(side, side).unwrap_or(Size::ONE)
    }

    /// Saves a picture of `world`, where `draw` shows how things stand after so many of `steps`.
    ///
    /// A still asks for the last step alone. An animation asks for rising steps, from 0 to the last.
    pub(crate) fn save(
        &self,
        title: &str,
        world: Bounds,
        steps: u64,
        mut draw: impl FnMut(u64, &mut Scene),
    ) -> Result<(), Failure> {
        let mut scene_after = |step| {
            let mut scene = Scene::new(world, self.largest());
            draw(step, &mut scene);
            scene
        };
        save(&self.path, |out| {
            match self.kind {
                Kind::Svg => write_svg(out, &scene_after(steps), title),
                Kind::Png => write_png(out, &scene_after(steps)),
                Kind::Gif => write_gif(out, steps, scene_after),
            }
            .map_err(io::Error::other)
        })
    }
}
