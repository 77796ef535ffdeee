//! Parses the name of an enum's value, such as `no-corners`.

use alloc::string::String;
use alloc::vec::Vec;

/// How much of an unknown name an error repeats.
pub(crate) const SHOWN_LETTERS: usize = 40;

/// Text that names none of an option's values.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{name:?} is not one of {}", known.join(", "))]
pub struct NameError {
    name: String,
    known: Vec<&'static str>,
}

/// The one of `all` that `text` names, in any letter case and with `_` for `-`.
pub(crate) fn parse<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, NameError> {
    let wanted = text.trim().replace('_', "-");
    all.iter().copied().find(|&value| name(value).eq_ignore_ascii_case(&wanted)).ok_or_else(|| {
        let known = all.iter().copied().map(name).collect();
        NameError { name: text.chars().take(SHOWN_LETTERS).collect(), known }
    })
}
