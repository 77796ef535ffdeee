use proptest::prelude::*;
use rope_sim::{Commands, tail_visits};

#[test]
fn commands_read_the_same_however_they_were_typed() {
    let clean: Commands = "R 4\nU 12\nL 0\nD 300\n".parse().unwrap();
    for typed in [
        "\u{feff}R 4\r\nU 12\r\nL 0\r\nD 300",
        "R 4\rU 12\rL 0\rD 300\r",
        "\n  r4\n\nu\t12  \nl  0\nd 0300\n\n\n",
        "direction,count\nR,4\n\"U\",\"12\"\n,\nL;0\nD,300,\n",
        "My rope, day 9\n# out\nR 4\nU 12\n# back\nL 0\nD 300\n",
    ] {
        assert_eq!(typed.parse(), Ok(clean.clone()), "{typed:?}");
    }
    assert_eq!(tail_visits(" \n", 5), Ok(1));
}

#[test]
fn errors_give_the_line_and_the_text() {
    let bad = [
        "R 1\r\n\r\nX 4",
        "R 1\nU 2\nR -4\n",
        "R 1.5",
        "U 1000000001",
        "R 99999999999999999999",
        "D",
        "Right 4\nU 1",
        "Right: 4 steps\nU 1",
        "R 4 U 3",
        "hello",
    ];
    let errors = bad
        .map(|text| tail_visits(text, 2))
        .into_iter()
        .chain([0, 2_000_000_000].map(|knots| tail_visits("R 1", knots)));
    insta::assert_snapshot!(
        errors.map(|error| format!("{}\n", error.unwrap_err())).collect::<String>()
    );
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    /// A space before each line keeps it from the quick reader.
    #[test]
    fn the_quick_reader_agrees_with_the_patient_one(text in "([UDLRrx][ ]?[0-9]{0,3}[ é/:-]{0,1}\n{0,2}|[UD] [0-9]{1,2}\n){0,6}") {
        let padded: String = text.split_inclusive('\n').map(|line| format!(" {line}")).collect();
        prop_assert_eq!(text.parse::<Commands>(), padded.parse());
        prop_assert_eq!(tail_visits(&text, 3).is_ok(), text.parse::<Commands>().is_ok());
    }
}
