//! What the names that people give to layers, classes and values say of walls.

const WALLS: &str =
    "wall collision collide collider collidable obstacle solid blocked blocking barrier impassable";
const NOT_WALLS: &str = "no non not decor decoration shadow background bg";

/// In lower case and without a plural's `s`, split at signs, digits and capitals.
pub(crate) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        spaced.extend((before.is_lowercase() && letter.is_uppercase()).then_some(' '));
        spaced.push(letter.to_ascii_lowercase());
    }
    let words =
        spaced.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty());
    words.map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}

/// Whether `name` has any of the words in `list`.
pub(crate) fn has_word(name: &str, list: &str) -> bool {
    let is_listed =
        |own: &String| list.split(' ').any(|word| own == word.strip_suffix('s').unwrap_or(word));
    words(name).iter().any(is_listed)
}

/// Goes by whole words, so `MainCollisions` is, and `Wallpaper` and `wall shadows` are not.
pub(crate) fn is_like_walls(name: &str) -> bool {
    has_word(name, WALLS) && !has_word(name, NOT_WALLS)
}

/// A class names one thing, by its last word: a `StoneWall` is a wall, and a `WallTorch` is not.
pub(crate) fn is_class_of_walls(class: &str) -> bool {
    is_like_walls(class) && words(class).last().is_some_and(|last| has_word(last, WALLS))
}
