//! The files that a level editor's file names, whether or not they are needed to read it.
//!
//! Pictures, exports, other levels and custom properties all hold paths, so every value is looked at.

use crate::resolver::{Files, joined};
use crate::weight::json_strings;

const LONGEST_PATH: usize = 4096;

/// Tells `files` of `value`, from the file at `referrer`, if it has a folder or an extension.
pub(crate) fn mention(value: &str, referrer: &str, files: &mut dyn Files) {
    let is_ending = |ending: &str| !ending.contains(' ') && ending.contains(char::is_alphabetic);
    if value.len() <= LONGEST_PATH
        && value.rsplit_once(['.', '/', '\\']).is_some_and(|(_, ending)| is_ending(ending))
    {
        files.mention(&joined(referrer, value));
    }
}

/// The same for each string in `json`.
pub(crate) fn mention_all(json: &str, referrer: &str, files: &mut dyn Files) {
    let may_be_path =
        |token: &&str| token.len() <= LONGEST_PATH && token.contains(['.', '/', '\\']);
    let strings = json_strings(json).filter(may_be_path).flat_map(serde_json::from_str::<String>);
    strings.for_each(|value| mention(&value, referrer, files));
}
