//! Mazes made from a seed.
