use grid_core::{BitGrid, Grid, Point, Size};
use proptest::prelude::*;

#[test]
fn a_grid_is_stored_row_by_row() {
    let size = Size::new(3, 2).unwrap();
    let grid = Grid::from_fn(size, |point| point.x + 10 * point.y);
    assert_eq!(grid.rows().collect::<Vec<_>>(), [[0, 1, 2], [10, 11, 12]]);
    assert_eq!(grid.get(Point::new(2, 1)), Some(&12));
    assert_eq!(grid.get(Point::new(3, 0)), None);
    assert_eq!(Grid::from_vec(size, vec![0; 5]), None);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_bit_grid_acts_as_a_grid_of_bools(
        width in 1_u32..140,
        writes in prop::collection::vec((0_i64..140, 0_i64..4, any::<u64>()), 0..12),
    ) {
        let size = Size::new(width, 3).unwrap();
        let (mut bits, mut plain) = (BitGrid::new(size), Grid::new(size, false));
        for (x, y, word) in writes {
            bits.set_word(Point::new(x, y), word);
            let mut kept = 0;
            for bit in 0..64 {
                if let Some(cell) = plain.get_mut(Point::new(x + bit, y)) {
                    *cell = word >> bit & 1 == 1;
                    kept |= word & 1 << bit;
                }
            }
            prop_assert_eq!(bits.word(Point::new(x, y)), kept);
        }
        let set: Vec<_> = size.points().filter(|&point| plain.get(point) == Some(&true)).collect();
        prop_assert_eq!(bits.count(), set.len());
        prop_assert_eq!(bits.points().collect::<Vec<_>>(), set);
        prop_assert_eq!(BitGrid::from_fn(size, |point| bits.get(point)), bits);
    }
}

#[test]
fn transposing_swaps_x_and_y_across_tiles() {
    let size = Size::new(131, 70).unwrap();
    let is_set = |x: i64, y: i64| (x * x + 3 * y) % 7 < 3;
    let swapped = BitGrid::from_fn(size.transposed(), |point| is_set(point.y, point.x));
    assert_eq!(BitGrid::from_fn(size, |point| is_set(point.x, point.y)).transposed(), swapped);
}
