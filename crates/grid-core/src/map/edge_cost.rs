//! What one edge adds to the cost of a move.

use core::fmt;
use core::num::NonZeroU64;

/// The cost of a move between two neighbours is multiplied by its scale, and then has its extra
/// added. Both are checked when a map takes them.
///
/// ```
/// use grid_core::EdgeCost;
///
/// let (road, river) = (EdgeCost::new().with_scale(0.5), EdgeCost::new().with_extra(2.0));
/// assert_eq!((road.extra(), river.scale()), (0.0, 1.0));
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct EdgeCost {
    /// The scale's bits, inverted. The niche keeps an `Option<EdgeCost>` to 16 bytes.
    scale: NonZeroU64,
    extra: f64,
}

impl EdgeCost {
    /// A scale of 1 and no extra.
    pub const fn new() -> Self {
        Self { scale: NonZeroU64::MAX, extra: 0.0 }.with_scale(1.0)
    }

    /// The same with another scale, which must be positive.
    #[must_use]
    pub const fn with_scale(self, scale: f64) -> Self {
        // All ones is a NaN, and so is the value that takes its place.
        let scale = match NonZeroU64::new(!scale.to_bits()) {
            Some(bits) => bits,
            None => NonZeroU64::MIN,
        };
        Self { scale, ..self }
    }

    /// The same with another extra, which must be 0 or more.
    #[must_use]
    pub const fn with_extra(self, extra: f64) -> Self {
        Self { extra, ..self }
    }

    /// What the move's cost is multiplied by.
    #[inline]
    pub const fn scale(self) -> f64 {
        f64::from_bits(!self.scale.get())
    }

    /// What is then added.
    #[inline]
    pub const fn extra(self) -> f64 {
        self.extra
    }
}

impl Default for EdgeCost {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for EdgeCost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (scale, extra) = (self.scale(), self.extra);
        f.debug_struct("EdgeCost").field("scale", &scale).field("extra", &extra).finish()
    }
}
