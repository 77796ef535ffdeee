//! Every glyph and colour, for text and pictures alike.

use super::cell::{Cell, Role};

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

    /// The colour of agent or portal `number`, far from those of the numbers near it.
    pub fn distinct(number: usize) -> Self {
        // Steps of the golden angle spread any run of numbers round the wheel of 6 × 256 hues.
        // The first few keep clear of the colours of the route, the start and the end.
        let hue = (number % 1536 * 587 + 1155) % 1536;
        let channel = |peak: usize| {
            let away = (hue + 1536 - peak) % 1536;
            512_usize.saturating_sub(away.min(1536 - away)).min(255) as u8
        };
        let pure = Self { red: channel(0), green: channel(512), blue: channel(1024) };
        let (tone, share) = [(WALL, 60), (WALL, 130), (FLOOR, 70)][number / 3 % 3];
        pure.mix(tone, share).mix(WALL, 20)
    }

    /// Black or white, whichever reads on this colour.
    pub fn ink(self) -> Self {
        // Green carries most of a colour's lightness.
        Self::hex(if self.green > 128 { 0 } else { 0xffffff })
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
        (Role::Terrain, Role::Explored) => wash.color().mix(Rgb::hex(0x5b4793), 40 + shade / 3 * 2),
        (Role::Height | Role::Cost, Role::Explored) => ground.color().mix(wash.color(), 130),
        _ => wash.color(),
    }
}

/// `color` on a slope that is lit by so many steps, or shaded.
pub(super) fn lit(color: Rgb, light: i8) -> Rgb {
    let (tone, step) = if light < 0 { (WALL, 28) } else { (Rgb::hex(0xffffff), 18) };
    color.mix(tone, light.unsigned_abs().saturating_mul(step))
}

/// The colour `shade` 255ths of the way along four.
fn ramp(stops: [u32; 4], shade: u8) -> Rgb {
    let leg = (shade / 85).min(2);
    let [from, to] = [leg, leg + 1].map(|stop| Rgb::hex(stops[usize::from(stop)]));
    from.mix(to, (shade - 85 * leg) * 3)
}

/// `color` where nothing sees it. Walls stay darker than floor, and seen walls darker still.
pub(super) fn in_shadow(color: Rgb) -> Rgb {
    color.mix(Rgb::hex(0x7d8496), 180)
}

impl Cell {
    /// The cell's colour. Colours may be tuned between versions.
    pub fn color(self) -> Rgb {
        let shade = self.shade().unwrap_or(u8::MAX);
        match self.role() {
            Role::Floor => FLOOR,
            Role::Terrain => Rgb::hex(0xebe2c8).mix(Rgb::hex(0xa98b52), shade),
            Role::Height => ramp([0x7fae7a, 0xcfd79a, 0xdcb77f, 0xb07d5c], shade),
            Role::Cost => ramp([0xfffbdc, 0xf6d584, 0xdd9440, 0x94501c], shade),
            Role::Wall => FLOOR.mix(WALL, shade),
            Role::Heat if shade < 128 => Rgb::hex(0xfdeca0).mix(Rgb::hex(0xf08a5d), shade * 2),
            Role::Heat => Rgb::hex(0xf08a5d).mix(Rgb::hex(0x7b3fa0), (shade - 128) * 2),
            Role::Explored => FLOOR.mix(Rgb::hex(0xd9cdf5), shade),
            Role::Trail => Rgb::hex(0xa8c8f0),
            Role::Route => BLUE,
            Role::Body | Role::Knot => Rgb::hex(0x7fb0f0).mix(BLUE, shade),
            Role::Food | Role::End => RED,
            Role::Waypoint => Rgb::hex(0xf0a800),
            Role::Start | Role::Head => GREEN,
            Role::Goal | Role::Agent => Rgb::distinct(shade.into()),
        }
    }

    /// The two columns that show the cell without colour. Glyphs may be tuned between versions.
    pub fn glyph(self) -> &'static str {
        const TENTHS: [&str; 10] = ["0 ", "1 ", "2 ", "3 ", "4 ", "5 ", "6 ", "7 ", "8 ", "9 "];
        const AGENTS: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z ";
        const GOALS: &str = "a b c d e f g h i j k l m n o p q r s t u v w x y z ";
        let shade = usize::from(self.shade().unwrap_or(u8::MAX));
        match self.role() {
            Role::Floor => ". ",
            Role::Terrain => ["~ ", "~~"][shade / 128],
            Role::Height => [". ", "^ ", "^^"][shade / 86],
            Role::Cost => [". ", "~ ", "~~"][shade / 86],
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
            Role::Goal => &GOALS[shade % 26 * 2..][..2],
            Role::Agent => &AGENTS[shade % 26 * 2..][..2],
        }
    }
}
