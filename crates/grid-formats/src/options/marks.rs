//! The start and the ends that the caller gives, put on a map.

use grid_core::Map;
use grid_geometry::Point;

use super::ReadOptions;
use crate::error::FormatError;

impl ReadOptions {
    /// Marks a file's own `start` and `ends` afresh, but for those that given ones replace.
    pub(crate) fn mark_over(
        &self,
        map: &mut Map,
        start: Option<Point>,
        ends: &[Point],
    ) -> Result<(), FormatError> {
        map.clear_marks();
        start.into_iter().try_for_each(|start| map.set_start(start))?;
        ends.iter().filter(|_| self.ends.is_empty()).try_for_each(|&end| map.add_end(end))?;
        self.mark(map)
    }

    /// Marks the start and the ends that were given. Readers leave out the marks that these replace.
    pub(crate) fn mark(&self, map: &mut Map) -> Result<(), FormatError> {
        let (size, origin) = (map.size(), self.origin.unwrap_or_default());
        let locate = |x, y| Some(origin.point(x, y, size)).filter(|&at| size.contains(at));
        if let Some([x, y]) = self.start {
            map.set_start(locate(x, y).ok_or(FormatError::StartOutside { x, y, size })?)?;
        }
        for &[x, y] in &self.ends {
            map.add_end(locate(x, y).ok_or(FormatError::EndOutside { x, y, size })?)?;
        }
        Ok(())
    }
}
