//! The letters and digits on marks, as lines, so that no format needs a font.

/// Letters as lines through points of a mark that is 1 across.
pub(crate) const LETTER_S: &[[f32; 2]] = &[
    [0.13, -0.18],
    [0.05, -0.23],
    [-0.06, -0.23],
    [-0.14, -0.16],
    [-0.13, -0.06],
    [0.13, 0.05],
    [0.14, 0.16],
    [0.06, 0.23],
    [-0.05, 0.23],
    [-0.14, 0.18],
];
pub(crate) const LETTER_E: &[[f32; 2]] = &[
    [0.14, -0.22],
    [-0.12, -0.22],
    [-0.12, 0.0],
    [0.1, 0.0],
    [-0.12, 0.0],
    [-0.12, 0.22],
    [0.14, 0.22],
];
pub(crate) const LETTER_V: &[[f32; 2]] = &[[-0.16, -0.18], [0.0, 0.23], [0.16, -0.18]];
pub(crate) const STALK: &[[f32; 2]] = &[[0.0, -0.2], [0.03, -0.33], [0.13, -0.41]];

/// The digits, on the six points of a seven-segment display, numbered row by row.
const DIGITS: [&[u8]; 10] = [
    &[0, 1, 5, 4, 0],
    &[0, 1, 5],
    &[0, 1, 3, 2, 4, 5],
    &[0, 1, 3, 2, 3, 5, 4],
    &[0, 2, 3, 1, 5],
    &[1, 0, 2, 3, 5, 4],
    &[1, 0, 4, 5, 3, 2],
    &[0, 1, 5],
    &[2, 0, 1, 5, 4, 2, 3],
    &[3, 2, 0, 1, 5, 4],
];

/// A line for each of the last two digits of `number`.
pub(crate) fn digits(number: usize) -> impl Iterator<Item = Vec<[f32; 2]>> {
    let placed = match number {
        0..10 => vec![(number, 0.0)],
        _ => vec![(number / 10 % 10, -0.16), (number % 10, 0.16)],
    };
    placed.into_iter().map(|(digit, middle)| figure(char::from(b'0' + digit as u8), middle))
}

/// The line of one character of a number, with its centre at `middle` across the mark.
pub(crate) fn figure(symbol: char, middle: f32) -> Vec<[f32; 2]> {
    let (points, half_width): (&[u8], f32) = match (symbol, symbol.to_digit(10)) {
        ('1', _) => (DIGITS[1], 0.03),
        (_, Some(digit)) => (DIGITS[digit as usize], 0.08),
        ('.', _) => (&[4, 5], 0.01),
        ('e', _) => (&[1, 0, 2, 3, 2, 4, 5], 0.08),
        _ => (&[2, 3], 0.06),
    };
    let point = |&at: &u8| {
        [middle + half_width * (f32::from(at % 2) * 2.0 - 1.0), 0.19 * (f32::from(at / 2) - 1.0)]
    };
    points.iter().map(point).collect()
}
