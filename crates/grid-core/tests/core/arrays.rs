use grid_core::{BitGrid, Grid, Map, MapError, Size, Zero};
use proptest::prelude::*;

const ODD: [f32; 9] = [0.0, -0.0, -3.0, 0.25, 7.0, 9e14, f32::INFINITY, f32::NAN, 1e20];

/// Mostly ones, so that the first other cost may come after many words.
fn cells() -> impl Strategy<Value = (Size, Vec<(f32, bool)>)> {
    let odd = || prop::sample::select(&ODD[..]);
    (1..40_u32, 1..9_u32, 1..200_u32, odd()).prop_flat_map(move |(width, height, ones, common)| {
        let cost = prop_oneof![ones => Just(1.0), 4 => Just(common), 1 => odd()];
        let size = Size::new(width, height).unwrap();
        (Just(size), prop::collection::vec((cost, any::<bool>()), size.area()))
    })
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn an_array_gives_the_map_of_its_raster_with_its_walls_added(
        (size, cells) in cells(),
        zero in prop::sample::select(&Zero::ALL[..]),
        nodata in prop::option::of(prop::sample::select(&[7.0, 1.0, f64::NAN][..])),
    ) {
        let mut walls = BitGrid::new(size);
        walls.fill_from(&cells, |(_, is_wall)| is_wall);
        prop_assert_eq!(&walls, &BitGrid::from_fn(size, |at| cells[size.index_of(at).unwrap()].1));

        let plain = cells.iter().map(|&(cost, is_wall)| {
            let is_refused = cost == 1e20 || cost.is_nan();
            if is_wall && is_refused { 1.0 } else { f64::from(cost) }
        });
        let plain = Map::from_raster(Grid::from_vec(size, plain.collect()).unwrap(), zero, nodata);
        let plain = plain.and_then(|mut map| map.add_walls(&walls).map(|()| map));
        let costs: Vec<f32> = cells.iter().map(|&(cost, _)| cost).collect();
        let map = Map::from_array(walls, &costs, f64::from, zero, nodata, &mut vec![5.0; 9]);
        let worded = |map: Result<Map, MapError>| map.map_err(|error| error.to_string());
        prop_assert_eq!(worded(map), worded(plain));
    }
}

#[test]
fn an_array_needs_a_value_for_each_cell() {
    let walls = BitGrid::new(Size::new(3, 2).unwrap());
    let map = Map::from_array(walls, &[1_u8; 5], f64::from, Zero::Wall, None, &mut Vec::new());
    assert!(matches!(map, Err(MapError::WrongCount { count: 5, .. })));
}
