#![doc = include_str!("../README.md")]
#![no_std]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod classic;
mod generate;
mod prepared;
mod uniform;

pub use classic::*;
pub use generate::*;
pub use prepared::*;
