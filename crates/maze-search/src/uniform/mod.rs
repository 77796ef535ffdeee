//! Fast searches for mazes where every open cell costs the same.
