//! Heights from one file, laid under the map from another.

use crate::choices::Setting;
use crate::error::FormatError;
use crate::geo::Georeference;
use crate::reading::Reading;

impl Reading {
    /// Gives the map the heights of a file that was read [`as_heights`](crate::ReadOptions::as_heights).
    /// A cell with no height becomes a wall. A map with no place on the earth, or no cell size, takes
    /// those of the heights.
    ///
    /// ```
    /// use grid_formats::{Point, ReadOptions};
    ///
    /// let heights = ReadOptions::new().as_heights(true).inspect(b"0,-2.5,nan")?;
    /// let map = ReadOptions::new().inspect(b"S..")?.with_heights(heights)?.into_map();
    /// assert_eq!((map.height_at(Point::new(1, 0)), map.to_string()), (Some(-2.5), "S.#\n".into()));
    /// # Ok::<(), grid_formats::FormatError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the two differ in size, place or reference system. Nothing is resampled or reprojected.
    pub fn with_heights(mut self, heights: Self) -> Result<Self, FormatError> {
        let (own, other) = (self.map.size(), heights.map.size());
        // A ROS map's frame is its robot's, which no other file shares.
        let is_raster = |place: &Georeference| place.placement().is_none();
        let place = heights.georeference.filter(is_raster);
        let misfit = match (&self.georeference, &place) {
            _ if own != other => Some(format!("they have {other} cells, and the map has {own}")),
            (Some(own), Some(other)) if is_raster(own) => misfit(own, other),
            _ => None,
        };
        if let Some(misfit) = misfit {
            return Err(FormatError::Misaligned { misfit });
        }
        self.georeference = self.georeference.or(place);
        let takes_cell_size = self.map.cell_size().is_none() && self.map.hex().is_none();
        if takes_cell_size {
            self.map.set_cell_size(heights.map.cell_size())?;
        }
        let notes = heights.notes.into_iter();
        let notes =
            notes.filter(|note| takes_cell_size || note.setting() != Some(Setting::CellSize));
        self.notes.extend(notes.map(|note| note.about("in the heights")));
        heights.map.into_heights().into_iter().try_for_each(|grid| self.map.set_heights(grid))?;
        Ok(self)
    }
}

fn misfit(own: &Georeference, other: &Georeference) -> Option<String> {
    if own.crs().differs_from(other.crs()) {
        let [own, other] = [own, other].map(|place| match place.crs().epsg() {
            Some(code) => format!("EPSG:{code}"),
            None => format!("a system in {}", place.crs().unit()),
        });
        return Some(format!("they are in {other}, and the map is in {own}"));
    }
    let span = |place: &Georeference| {
        let [[left, top], .., [right, bottom]] = place.corners();
        format!("from {left},{top} to {right},{bottom}")
    };
    (!own.lines_up_with(other))
        .then(|| format!("they reach {}, and the map {}", span(other), span(own)))
}
