//! Routes, fields, sight and making mazes, for the package's TypeScript to wrap.

mod field;
mod generate;
mod maze;
mod overlay;
mod query;
mod searcher;
