//! Options that are one of a few names.

use grid_geometry::{Direction, Direction8};

use crate::{Result, Thrown};

/// The one of `all` that `text` names. The error says which `option` was wrong.
pub fn named<T: Copy>(
    option: &str,
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T> {
    let found = all.iter().copied().find(|&choice| name(choice) == text);
    found.ok_or_else(|| unknown(option, text, &Vec::from_iter(all.iter().copied().map(name))))
}

fn unknown(option: &str, text: &str, names: &[&str]) -> Thrown {
    Thrown::new(&format!("{option} is \"{text:.40}\"; it must be one of {}", names.join(", ")))
}

pub fn direction_name(direction: Direction) -> &'static str {
    Direction8::from(direction).name()
}
