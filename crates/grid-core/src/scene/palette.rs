//! Every glyph and colour, for text and pictures alike.

use crate::{Cell, Role};

/// An sRGB colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rgb {
    /// The red channel.
    pub red: u8,
    /// The green channel.
    pub green: u8,
    /// The blue channel.
    pub blue: u8,
}

impl Rgb {
    const fn hex(code: u32) -> Self {
        Self { red: (code >> 16) as u8, green: (code >> 8) as u8, blue: code as u8 }
    }

    /// The colour `share` 255ths of the way to `other`.
    fn mix(self, other: Self, share: u8) -> Self {
        let share = u32::from(share);
        let blend =
            |from, to| ((u32::from(from) * (255 - share) + u32::from(to) * share) / 255) as u8;
        Self {
            red: blend(self.red, other.red),
            green: blend(self.green, other.green),
            blue: blend(self.blue, other.blue),
        }
    }
}

const FLOOR: Rgb = Rgb::hex(0xf6f4ee);
const WALL: Rgb = Rgb::hex(0x262a33);
// A light bluish green and a dark red differ in lightness and in blue, not only in hue.
const GREEN: Rgb = Rgb::hex(0x1fc28b);
const RED: Rgb = Rgb::hex(0xc4260e);
const BLUE: Rgb = Rgb::hex(0x1467d6);

/// The colour of `ground` (floor, terrain or wall) seen through `wash` (heat, explored or trail).
pub(super) fn backdrop(ground: Cell, wash: Cell) -> Rgb {
    let shade = ground.shade().unwrap_or(u8::MAX);
    match (ground.role(), wash.role()) {
        (_, Role::Floor) => ground.color(),
        // A wall takes its share of a block, but a wash on a whole wall must still show.
        (Role::Wall, _) if ground.shade().is_some() => wash.color().mix(WALL, shade / 4 * 3),
        (Role::Terrain, Role::Explored) => wash.color().mix(Rgb::hex(0x8f5f14), 40 + shade / 3 * 2),
        _ => wash.color(),
    }
}

impl Cell {
    /// The cell's colour. Colours may be tuned between versions.
    pub fn color(self) -> Rgb {
        let shade = self.shade().unwrap_or(u8::MAX);
        match self.role() {
            Role::Floor => FLOOR,
            Role::Terrain => Rgb::hex(0xebe2c8).mix(Rgb::hex(0xa98b52), shade),
            Role::Wall => FLOOR.mix(WALL, shade),
            Role::Heat if shade < 128 => Rgb::hex(0xfdeca0).mix(Rgb::hex(0xf08a5d), shade * 2),
            Role::Heat => Rgb::hex(0xf08a5d).mix(Rgb::hex(0x7b3fa0), (shade - 128) * 2),
            Role::Explored => FLOOR.mix(Rgb::hex(0xf5d48a), shade),
            Role::Trail => Rgb::hex(0xa8c8f0),
            Role::Route => BLUE,
            Role::Body | Role::Knot => Rgb::hex(0x7fb0f0).mix(BLUE, shade),
            Role::Food | Role::End => RED,
            Role::Waypoint => Rgb::hex(0xf0a800),
            Role::Start | Role::Head => GREEN,
        }
    }

    /// The two columns that show the cell without colour. Glyphs may be tuned between versions.
    pub fn glyph(self) -> &'static str {
        const TENTHS: [&str; 10] = ["0 ", "1 ", "2 ", "3 ", "4 ", "5 ", "6 ", "7 ", "8 ", "9 "];
        let shade = usize::from(self.shade().unwrap_or(u8::MAX));
        match self.role() {
            Role::Floor => ". ",
            Role::Terrain => ["~ ", "~~"][shade / 128],
            Role::Wall => [". ", "::", "::", "##"][shade / 64],
            Role::Heat => TENTHS[shade * 10 / 256],
            Role::Explored => "- ",
            Role::Trail => "+ ",
            Role::Route => "* ",
            Role::Body | Role::Knot => "o ",
            Role::Food => "$ ",
            Role::Waypoint => "V ",
            Role::Start => "S ",
            Role::End => "E ",
            Role::Head => "@ ",
        }
    }
}
