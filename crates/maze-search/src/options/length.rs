//! Lengths in cells or in metres.

use super::error::OptionError;

/// Lengths in metres are rounded to this part of a cell: 0.15 / 0.05 alone falls just short of 3.
const PARTS_OF_A_CELL: f64 = 1e9;

/// A length as a user gives it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Length {
    /// A bare number.
    Cells(f64),
    /// Text such as `0.22m`.
    Metres(f64),
}

impl Length {
    /// The length on a map whose cells are `resolution` metres across, if that is known.
    ///
    /// # Errors
    ///
    /// If it is in metres, and there is no resolution. If there is one, and the length is a bare
    /// number between 0 and 1, which was almost surely meant as metres.
    pub fn cells(self, resolution: Option<f64>) -> Result<f64, OptionError> {
        match (self, resolution) {
            (Self::Cells(cells), Some(_)) if cells > 0.0 && cells < 1.0 => {
                Err(OptionError::UnderOneCell { cells })
            }
            (Self::Cells(cells), _) => Ok(cells),
            (Self::Metres(_), None) => Err(OptionError::NoResolution),
            (Self::Metres(metres), Some(resolution)) => Ok(rounded(metres / resolution)),
        }
    }
}

/// What is negative, huge or not a number stays so, for the search to refuse.
fn rounded(cells: f64) -> f64 {
    let parts = cells * PARTS_OF_A_CELL;
    let can_round = (0.0..u64::MAX as f64).contains(&parts);
    if can_round { (parts + 0.5) as u64 as f64 / PARTS_OF_A_CELL } else { cells }
}

/// A decimal number of up to 18 digits. `str::parse` would add 12 KB of tables to every web page that
/// searches, to be exact in a last bit that [`rounded`] drops.
pub(super) fn decimal(text: &str) -> Option<f64> {
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    if fraction.starts_with(['+', '-']) {
        return None;
    }
    let number = [whole, fraction].concat().parse::<i64>().ok()? as f64;
    let power = i64::from(exponent.parse::<i8>().ok()?) - fraction.len() as i64;
    let scale = (0..power.abs()).fold(1.0, |scale, _| scale * 10.0);
    Some(if power < 0 { number / scale } else { number * scale })
}

#[cfg(test)]
mod tests {
    use super::decimal;

    #[test]
    fn decimals_are_read_as_the_standard_library_reads_them() {
        let numbers =
            ["0.22", "3", "-1.5", "+.5", "-.25", "2.", "1e-7", "2.5E3", "0.123456789012345"];
        let others = ["", ".", "-", ".-5", "1.2.3", "1e", "e1", "1 2", "0,5", "1c"];
        for text in numbers.into_iter().chain(others) {
            assert_eq!(decimal(text), text.parse().ok(), "{text}");
        }
    }
}
