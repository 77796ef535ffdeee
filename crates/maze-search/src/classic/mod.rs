//! The interface of the npm package `snake`.
