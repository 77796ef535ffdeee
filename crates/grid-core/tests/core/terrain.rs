//! Costs in bulk, areas, heights and the size of a cell.

use grid_core::{BitGrid, CellSize, Grid, HexLayout, Map, Point, Size, Zero};
use proptest::prelude::*;
use proptest::sample::select;

const AT: fn(i64, i64) -> Point = Point::new;

fn row<T: Clone>(cells: &[T]) -> Grid<T> {
    Grid::from_vec(Size::new(cells.len() as u32, 1).unwrap(), cells.to_vec()).unwrap()
}

#[test]
fn areas_take_no_room_until_one_is_not_0() {
    let (mut map, blank) = ("...".parse::<Map>().unwrap(), "...".parse().unwrap());
    map.set_area(AT(1, 0), 0).unwrap();
    map.set_areas(row(&[0, 0, 0])).unwrap();
    assert_eq!(map.areas(), None);
    map.set_area(AT(1, 0), 255).unwrap();
    assert_eq!([0, 1, 3].map(|x| map.area(AT(x, 0))), [Some(0), Some(255), None]);
    assert_ne!(map, blank);
    map.set_area(AT(1, 0), 0).unwrap();
    assert_eq!(map, blank);
    map.set_areas(row(&[3, 0, 4])).unwrap();
    assert_eq!(map.areas(), Some(&row(&[3, 0, 4])));
}

#[test]
fn a_cell_with_no_height_is_a_wall_until_it_has_one() {
    let mut map = Map::new(Size::new(50, 3).unwrap());
    assert_eq!((map.height_at(AT(0, 0)), map.height_at(AT(0, 3))), (Some(0.0), None));
    let height = |cell: Point| if cell.x == 30 { f64::NAN } else { -cell.y as f64 };
    map.set_heights(Grid::from_fn(map.size(), height)).unwrap();
    map.set_height(AT(0, 0), f64::NAN).unwrap();
    assert!(map.walls().points().eq([AT(0, 0), AT(30, 0), AT(30, 1), AT(30, 2)]));
    assert_eq!(map, map.try_clone().unwrap());
    assert!(map.set_wall(AT(30, 1), false).is_err());
    map.set_height(AT(30, 1), 4.5).unwrap();
    map.set_wall(AT(30, 1), false).unwrap();
    assert_eq!([AT(30, 1), AT(1, 2)].map(|cell| map.height_at(cell)), [Some(4.5), Some(-2.0)]);
}

#[test]
fn a_free_cell_becomes_a_wall_when_zero_does() {
    let mut map: Map = "..".parse().unwrap();
    map.set_zero(Zero::Free);
    map.set_cost(AT(1, 0), -0.0).unwrap();
    assert_eq!((map.cost(AT(1, 0)).map(f64::to_bits), map.is_open(AT(1, 0))), (Some(0), true));
    map.set_zero(Zero::Wall);
    assert_eq!(map, ".#".parse().unwrap());
}

#[test]
fn costs_in_bulk_are_kept_under_walls() {
    let mut map: Map = "#...".parse().unwrap();
    map.set_costs(row(&[7.0, 2.0, 0.0, 3.0])).unwrap();
    map.add_walls(&BitGrid::from_fn(map.size(), |cell| cell.x == 3)).unwrap();
    assert_eq!((map.to_string(), map.costs()), ("#.##\n".into(), Some(&row(&[7., 2., 1., 3.]))));
}

#[test]
fn a_bad_value_is_refused_and_changes_nothing() {
    let mut map: Map = "..".parse().unwrap();
    map.set_zero(Zero::Free);
    map.set_height(AT(0, 0), f64::NAN).unwrap();
    let mut hexagons = map.clone();
    hexagons.set_hex(Some(HexLayout::OddR)).unwrap();
    map.set_cell_size(Some(CellSize { width: 2.0, height: 3.0 })).unwrap();
    let before = map.clone();
    let errors = [
        map.set_areas(row(&[1])),
        map.set_cost(AT(1, 0), -1.0),
        map.set_costs(row(&[-1.0, f64::NAN])),
        map.set_heights(row(&[1.0, f64::NEG_INFINITY])),
        map.set_wall(AT(0, 0), false),
        map.set_cell_size(Some(CellSize { width: 0.0, height: 3.0 })),
        map.set_hex(Some(HexLayout::OddR)),
        hexagons.set_cell_size(map.cell_size()),
    ];
    insta::assert_snapshot!(errors.map(|error| error.unwrap_err().to_string()).join("\n"), @r"
    the areas are 1 × 1, but the map is 2 × 1
    the cost at (1, 0) is -1.0; a cost must be from 0 to 1e15
    the cost at (1, 0) is NaN; a cost must be from 0 to 1e15
    the height at (1, 0) is -inf; a height must be within 1e15 of 0
    (0, 0) has no height, so it is a wall; give it a height before opening it
    a cell is 0.0 wide and 3.0 high; both must be above 0 and at most 1e15
    a cell size is for rectangles, and does not combine with hexagons
    a cell size is for rectangles, and does not combine with hexagons
    ");
    assert_eq!(map, before);
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_raster_is_read_as_cell_by_cell(
        (width, height) in (1..70_u32, 1..4_u32),
        palette in prop::collection::vec(select(vec![
            1.0, 1.0, 1.0, 0.0, -0.0, -3.0, 5e-324, 2.5, 255.0, 1e15, 3e38, f64::NAN, f64::INFINITY,
        ]), 1..4),
        picks in prop::collection::vec(0..12_usize, 210),
        zero in select(Zero::ALL.to_vec()),
        nodata in select(vec![None, Some(f64::NAN), Some(255.0), Some(3e38), Some(0.0), Some(1.0)]),
    ) {
        let size = Size::new(width, height).unwrap();
        let cost_of = |cell| palette[picks[size.index_of(cell).unwrap()] % palette.len()];
        let mut plain = Map::new(size);
        plain.set_zero(zero);
        let plain = size.points().try_for_each(|cell| match cost_of(cell) {
            cost if nodata.is_some_and(|value| cost == value || cost.is_nan())
                || cost < 0.0
                || cost == f64::INFINITY
                || cost == 0.0 && zero == Zero::Wall => plain.set_wall(cell, true),
            cost => plain.set_cost(cell, cost),
        }).map(|()| plain);
        let fast = Map::from_raster(Grid::from_fn(size, cost_of), zero, nodata);
        // As text, since an error may hold a NaN.
        prop_assert_eq!(format!("{fast:?}"), format!("{plain:?}"));
    }
}
