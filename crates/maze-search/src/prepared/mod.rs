//! Mazes that trade set-up for the fastest queries.
