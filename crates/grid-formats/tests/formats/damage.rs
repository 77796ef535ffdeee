//! The entry points that are fuzzed, on seeded damage.

use grid_formats::{Format, ReadOptions, read_scenarios};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::moving_ai::SCENARIOS;
use crate::texts::{MARKED, UNMARKED};

proptest! {
    #![proptest_config(crate::seeded(3000))]

    #[test]
    fn a_damaged_file_is_refused_or_gives_a_sound_map(
        text in select([MARKED, UNMARKED, &crate::thin_walls::STYLES, &[SCENARIOS, "P1 3 2 010 100", "P5 2 2 255 a!~z"]].concat()),
        patches in prop::collection::vec((any::<Index>(), 0..4_usize, r##"[\[\]"',;# \t\n\r0-9S.é/*-]{0,3}"##), 1..4),
        format in select(&[Format::Auto, Format::Auto, Format::Text, Format::Table, Format::Array, Format::MovingAi, Format::ThinWall][..]),
        costs: bool,
    ) {
        let mut bytes = text.as_bytes().to_vec();
        for (place, cut, patch) in patches {
            let at = place.index(bytes.len());
            bytes.splice(at..(at + cut).min(bytes.len()), patch.into_bytes());
        }
        if let Ok(map) = ReadOptions::new().format(format).costs(costs).read(&bytes) {
            prop_assert!(map.start().iter().chain(map.ends()).all(|&mark| map.is_open(mark)));
        }
        for row in read_scenarios(&bytes).unwrap_or_default() {
            prop_assert!(row.map_size().contains(row.start()) && row.map_size().contains(row.end()));
        }
    }

    #[test]
    fn what_a_map_prints_reads_back(rows in (1..140_usize).prop_flat_map(|width| prop::collection::vec(prop::collection::vec(select(&b"##..E"[..]), width), 1..5))) {
        let text = String::from_utf8(rows.join(&b'\n')).unwrap();
        prop_assert_eq!(ReadOptions::new().gaps_in_text(false).read(text.as_bytes()).ok(), text.parse().ok());
    }
}
