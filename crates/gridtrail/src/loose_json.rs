//! JSON as people write it by hand, made strict. Every line keeps its number, for the errors.

/// No title has more lines.
const MOST_TITLE_LINES: usize = 32;

/// The object that `text` holds, if it holds one, without what JSON forbids: a title above it,
/// `//` comments, trailing commas, bare keys, single quotes, a last semicolon, and line ends inside
/// strings (as in a long list of moves).
pub(crate) fn strict_object(text: &str) -> Option<String> {
    let is_title = |line: &&str| !line.contains(['{', '[']);
    let title: usize =
        text.split_inclusive('\n').take(MOST_TITLE_LINES).take_while(is_title).map(str::len).sum();
    let (title, object) = text.split_at(title);
    // A second brace opens an array in C.
    if object.trim_start().strip_prefix('{')?.trim_start().starts_with('{') {
        return None;
    }

    let (mut strict, mut rest) = ("\n".repeat(title.matches('\n').count()), object);
    strict.reserve(object.len());
    while let Some(at) = rest.find(['"', '\'', ':', '/', ']', '}']) {
        strict.push_str(&rest[..at]);
        let taken = match rest.as_bytes()[at..] {
            [quote @ (b'"' | b'\''), ..] => push_string(&rest[at..], quote, &mut strict),
            [b':', ..] => {
                let key = strict.trim_end();
                let key = key
                    .trim_end_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_')
                    .len()..key.len();
                if !key.is_empty() {
                    strict.insert(key.end, '"');
                    strict.insert(key.start, '"');
                }
                strict.push(':');
                1
            }
            [b'/', b'/', ..] => rest[at..].find('\n').unwrap_or(rest.len() - at),
            _ => {
                if let Some(comma) = strict.trim_end().strip_suffix(',').map(str::len) {
                    strict.replace_range(comma..=comma, " ");
                }
                strict.push_str(&rest[at..=at]);
                1
            }
        };
        rest = &rest[at + taken..];
    }
    Some(strict + &rest.replacen(';', "", 1))
}

/// Copies the string that `text` begins with, and gives its length. Its line ends follow it.
fn push_string(text: &str, quote: u8, strict: &mut String) -> usize {
    let mut is_escaped = true;
    let closing = text.bytes().position(|byte| {
        let closes = byte == quote && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        closes
    });
    let string = &text[..closing.map_or(text.len(), |at| at + 1)];
    let inside = &text[1..closing.unwrap_or(text.len())];
    strict.push('"');
    strict.push_str(&inside.replace('\n', "\\n").replace(['\r', '\t'], " "));
    strict.extend(closing.map(|_| '"'));
    strict.extend(string.matches('\n'));
    string.len()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;
    use serde_json::{Value, json};

    use super::strict_object;

    #[test]
    fn it_mends_what_people_type_and_keeps_the_lines() {
        let typed = "My game\n// notes\n{\"a\": [1, 2,], // first\n \"b\": \"x//,]\\\"\r\ny\",\n}";
        let strict = strict_object(typed).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&strict).unwrap(),
            json!({"a": [1, 2], "b": "x//,]\" \ny"})
        );
        assert_eq!(strict.lines().count(), typed.lines().count());
        let javascript = strict_object("{maze : [[0]], heuristic: 'linear'};\n").unwrap();
        assert_eq!(javascript, "{\"maze\" : [[0]], \"heuristic\": \"linear\"}\n");
        assert_eq!(["[[0]]", "{{0, 1}}", "maze = {}", ""].map(strict_object), [const { None }; 4]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn strict_json_is_left_alone_and_nothing_panics(text in r#"[\[\]{}"',:;/\\é\n 1]{0,12}"#) {
            let strict = json!({&text: [&text, {"": []}]}).to_string();
            prop_assert_eq!(strict_object(&strict), Some(strict));
            let loose = strict_object(&format!("{{ 1{text}")).unwrap();
            prop_assert_eq!(loose.matches('\n').count(), text.matches('\n').count());
        }
    }
}
