//! A table of what areas cost, read from a map of values or from text such as `1=3,5=inf`.

use alloc::vec::Vec;

use super::length::decimal;
use super::value::{FromValue, OptionKind, OptionValue};

impl FromValue for Vec<(u8, f64)> {
    fn kind() -> OptionKind {
        OptionKind::Table
    }

    fn from_value(value: &OptionValue) -> Option<Self> {
        let mut table = Self::new();
        let mut add = |area: u8, cost: f64| {
            table.iter().all(|&(known, _)| known != area).then(|| table.push((area, cost)))
        };
        match value {
            OptionValue::Table(entries) => {
                entries.iter().try_for_each(|(key, value)| add(area(key)?, cost(value)?))?;
            }
            OptionValue::Text(text) if text.trim().is_empty() => {}
            OptionValue::Text(text) => text.split(',').try_for_each(|entry| {
                let (key, value) = entry.split_once('=')?;
                add(area(&key.into())?, cost(&value.into())?)
            })?,
            _ => return None,
        }
        Some(table)
    }
}

/// JavaScript and JSON have only text for a key.
fn area(key: &OptionValue) -> Option<u8> {
    match key {
        OptionValue::Text(text) => text.trim().parse().ok(),
        _ => u32::from_value(key)?.try_into().ok(),
    }
}

/// The search checks its range.
fn cost(value: &OptionValue) -> Option<f64> {
    match value {
        OptionValue::Text(text) if matches!(text.trim(), "inf" | "Infinity") => Some(f64::INFINITY),
        OptionValue::Text(text) => decimal(text.trim()),
        _ => f64::from_value(value),
    }
}
