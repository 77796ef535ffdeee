//! Where units come to rest, when they share a goal or it is taken.

mod rings;
pub(super) mod settling;
pub(super) mod swapping;
