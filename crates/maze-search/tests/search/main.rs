//! The crate, through its public interface.

mod generate;
