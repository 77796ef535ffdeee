//! What a number means: floor or a wall, a cost, a height, or no data.

use grid_core::{Map, Zero};

use super::names::Name;
use super::{Legend, Meaning, Place};
use crate::choices::Setting;
use crate::error::FormatError;
use crate::options::ReadOptions;
use crate::raster::is_nodata;

impl Legend<'_> {
    #[inline]
    pub(crate) fn number(&self, number: f64, place: Place) -> Result<Meaning, FormatError> {
        if let Some(meaning) = self.raster_number(number) {
            return Ok(meaning);
        }
        let costs = self.options.has_costs();
        if costs {
            self.log.honour(Setting::Costs);
        }
        match self.named_number(number) {
            Some(Meaning::Open) if costs && number > 0.0 && number <= Map::MAX_COST => {
                return Ok(Meaning::Cost(number));
            }
            Some(meaning) => return Ok(meaning),
            None => {}
        }
        let Place { line, column } = place;
        let meaning = self.plain_number(number).map_err(|cost| match costs {
            true => FormatError::Cost { line, column, cost, limit: Map::MAX_COST },
            false => FormatError::UnexpectedCost { line, column, number },
        })?;
        if number == 0.0 && meaning == Meaning::Wall && self.options.open.is_none() {
            self.has_walled_zero.set(true);
        }
        Ok(meaning)
    }

    /// What `number` means as no data, a height or a free cell, unless a rule names it.
    #[inline]
    fn raster_number(&self, number: f64) -> Option<Meaning> {
        let ReadOptions { nodata, zero, as_heights, .. } = *self.options;
        if nodata.is_some() {
            self.log.honour(Setting::Nodata);
        }
        let zero = zero.filter(|_| self.options.has_costs() && !as_heights);
        if zero.is_some() {
            self.log.honour(Setting::Zero);
        }
        let is_free = number == 0.0 && zero == Some(Zero::Free) && self.options.open.is_none();
        let meaning = match nodata.is_some_and(|nodata| is_nodata(number, nodata)) {
            true => Meaning::Wall,
            false if as_heights || is_free => Meaning::Cost(number),
            false => return None,
        };
        Some(meaning).filter(|_| self.rules.peek(Name::Number(number)).is_none())
    }

    /// What a number means if no rule names it, or else the number back.
    #[inline]
    pub(super) fn plain_number(&self, mut number: f64) -> Result<Meaning, f64> {
        let costs = self.options.has_costs();
        if self.options.open.is_some() || self.options.wall.is_some() && !costs {
            return Ok(self.blank());
        }
        if self.options.invert && (number == 0.0 || number == 1.0) {
            self.log.honour(Setting::Invert);
            number = 1.0 - number;
        }
        let one_is_wall =
            || !self.options.costs && self.rules.peek(Name::Number(1.0)) == Some(Meaning::Wall);
        match (number, costs) {
            (0.0, false) | (1.0, true) => Ok(Meaning::Open),
            (0.0, true) if one_is_wall() => Ok(Meaning::Open),
            (1.0, false) | (..=0.0 | f64::INFINITY, true) => Ok(Meaning::Wall),
            (..=Map::MAX_COST, true) => Ok(Meaning::Cost(number)),
            _ => Err(number),
        }
    }
}
