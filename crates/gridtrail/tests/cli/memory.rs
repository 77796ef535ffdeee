//! A file that does not fit in memory is refused, and aborts nothing.
#![cfg(target_os = "linux")]

use std::fs;
use std::process::Command;

const CAP_IN_KIB: u32 = 160 << 10;

#[test]
fn a_file_that_would_swell_past_the_memory_is_refused() {
    let many = |item: &str, count: usize| item.repeat(count).trim_end_matches(',').to_owned();
    let tmx = |inside: String| format!(r#"<map width="1" height="1">{inside}</map>"#);
    let ldtk = |layer: String| format!(r#"{{"layerInstances": [{{{layer}}}]}}"#);
    let saved = r#"{"format": "gridtrail-map", "version": 1, "map": {"walls": "#;
    let texts = [
        tmx(many(r#"<tileset x="1"/>"#, 300_000)),
        tmx(format!(r#"<object><polygon points="{}"/></object>"#, many("0,0 ", 2_000_000))),
        format!(r#"{{"tilewidth": 1, "layers": [{}]}}"#, many("[],", 500_000)),
        format!(r#"{{"tilewidth": 1, "layers": [], "tilesets": [{}]}}"#, many("0,", 5_000_000)),
        ldtk(format!(r#""entityInstances": [{}]"#, many("{},", 1_000_000))),
        ldtk(r#""__type": "IntGrid", "__cWid": 9999, "__cHei": 9999, "intGrid": []"#.into()),
        format!("{saved}[{}]}}}}", many("\"#\",", 3_000_000)),
    ];
    let latin_1 = [b'S', 0xe9].repeat(25_000_000);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large");
    for (at, bytes) in texts.map(String::into_bytes).into_iter().chain([latin_1]).enumerate() {
        fs::write(&path, bytes).unwrap();
        let line = format!("ulimit -v {CAP_IN_KIB}; exec \"$0\" maze inspect \"$1\"");
        let arguments = ["-c", &line, env!("CARGO_BIN_EXE_gridtrail")];
        let run = Command::new("sh").args(arguments).arg(&path).output().unwrap();
        let told = String::from_utf8_lossy(&run.stderr);
        assert!(
            run.status.code() == Some(2) && told.contains("not enough memory"),
            "{at}: {run:?}"
        );
    }
}
