use crate::command::transcript;

#[test]
fn counts_pictures_and_refusals() {
    insta::assert_snapshot!(transcript(&[
        ("rope run samples/rope.txt", ""),
        (
            "rope run - --knots 1,3,1000 --format json",
            "\u{feff}r1000000000\r\n\r\nU 1000000000\r\n"
        ),
        ("rope run - --knots 3 --draw", "R 5\nU 4"),
        ("rope run - --knots 2 --draw", "R 1000000000\nU 20000000"),
        ("rope run -", "R 1\nR 1.5"),
        ("rope run -", "N 1"),
        ("rope run - --knots 0", "R 1"),
    ]));
}
