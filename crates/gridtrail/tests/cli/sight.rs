use crate::command::{gridtrail, transcript, words};

const ROOM: &str = "S....\n..#..\n....E\n";

#[test]
fn views_and_refusals() {
    insta::assert_snapshot!(transcript(&[
        ("maze sight -", ROOM),
        ("maze sight - --from 0,1 --radius 2.5", ROOM),
        ("maze sight - --radius 1 --format json", ROOM),
        ("maze sight - --from 0,0 --radius 1 --origin bottom-left --format json", ROOM),
        ("maze sight - --from 2,1 --radius 0", ROOM),
        ("maze sight - --hex odd-r --radius 2", ROOM),
        ("maze sight - --format json", "S#\n#."),
        ("maze sight - --solid-corners --format json", "S#\n#."),
        (
            "maze sight - --from 0,0 --input-format thin-wall",
            "+-+-+-+\n|   | |\n+ +-+ +\n|     |\n+-+-+-+"
        ),
        ("maze sight -", "...\n.#."),
        ("maze sight - --from 5,0", ROOM),
        ("maze sight - --radius -1", ROOM),
    ]));
}

#[test]
fn every_kind_of_picture_depends_on_what_is_seen() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.svg", "a.png", "a.gif"] {
        let path = folder.path().join(name);
        let [near, far] = ["maze sight - --radius 0", "maze sight -"].map(|line| {
            let run = gridtrail(
                &[&words(line)[..], &["--picture", path.to_str().unwrap()]].concat(),
                ROOM,
            );
            assert_eq!(run.exit, 0, "{run}");
            std::fs::read(&path).unwrap()
        });
        assert_ne!(near, far);
    }
}
