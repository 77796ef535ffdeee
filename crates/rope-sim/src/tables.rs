//! The method for short moves: every step is made, but tables make many at once.
//!
//! The first link is solved a command at a time. The moves that come out of it pass through the other
//! links, two links and two moves to a lookup, and what is left marks a bit for each cell.

use alloc::vec;
use alloc::vec::Vec;

use grid_geometry::Direction;

use crate::commands::Command;
use crate::link::{Unit, react};

/// Past this mean count, making every step is slower than following whole runs.
const LONGEST_MEAN_COUNT: u64 = 48;
/// The bits of the plane that a command may pay for, so that memory follows the commands.
const BITS_PER_COMMAND: u64 = 1024;
/// Moves are made in batches that stay in the processor's nearest cache.
const BATCH: usize = 4096;
/// The moves of a command are written in whole blocks, of which the excess is overwritten.
const BLOCK: usize = 32;

/// The tail's visits, or `None` if the moves are too long or spread too wide for this method.
pub(crate) fn tail_visits(commands: &[Command], knots: usize) -> Option<u64> {
    let mut plane = Plane::around(commands)?;
    let mut links = Links::new(knots.saturating_sub(2));
    let mut moves = [Unit::ZERO.0; BATCH + 2 * BLOCK];
    let (mut length, mut gap) = (0, if knots == 1 { NO_LINK } else { Unit::ZERO.0 });
    for command in commands {
        let opening = OPENINGS[usize::from(gap) % 16][command.direction() as usize]
            [command.count().min(3) as usize];
        let mut left = (command.count() - u32::from(opening.idle_steps)) as usize;
        let (along, mut first) = (opening.along, opening.first_move);
        loop {
            moves[length..length + BLOCK].fill(along);
            moves[length] = first;
            length += left.min(BLOCK);
            if length >= BATCH {
                plane.mark(links.pass(&mut moves, length));
                length = 0;
            }
            if left <= BLOCK {
                break;
            }
            (left, first) = (left - BLOCK, along);
        }
        gap = opening.gap;
    }
    plane.mark(links.pass(&mut moves, length));
    Some(plane.visits)
}

/// What a command does to the first link: the follower waits, makes one move that may be diagonal,
/// and from then on moves `along` with the head.
#[derive(Clone, Copy)]
struct Opening {
    idle_steps: u8,
    first_move: u8,
    along: u8,
    gap: u8,
}

/// In place of the first link's gap, for a rope that is only a head.
const NO_LINK: u8 = Unit::COUNT as u8;

/// By gap, direction and count. After three steps one way, nothing changes any more.
static OPENINGS: [[[Opening; 4]; 4]; 16] = {
    let mut table = [[[Opening { idle_steps: 0, first_move: 0, along: 0, gap: 0 }; 4]; 4]; 16];
    let mut at = 0;
    while at < (Unit::COUNT + 1) * 16 {
        let (gap, along, count) = (at / 16, Unit::of(Direction::ALL[at / 4 % 4]), at % 4);
        let mut opening =
            Opening { idle_steps: 0, first_move: along.0, along: along.0, gap: gap as u8 };
        while opening.gap != NO_LINK && (opening.idle_steps as usize) < count {
            let reaction = react(Unit(opening.gap), along);
            opening.gap = reaction.gap.0;
            if reaction.follower_move.0 != Unit::ZERO.0 {
                opening.first_move = reaction.follower_move.0;
                break;
            }
            opening.idle_steps += 1;
        }
        table[gap][at / 4 % 4][count] = opening;
        at += 1;
    }
    table
};

/// Two moves in one number, and likewise the gaps of two links.
const PAIRS: usize = Unit::COUNT * Unit::COUNT;
// A stage is two links, one link or none. These are the first states of the last two kinds.
const ONE_LINK: usize = PAIRS;
const NO_LINKS: usize = ONE_LINK + Unit::COUNT;
/// The stages that one pass runs side by side. They wait on one another less than on themselves.
const STAGES: usize = 4;

/// A stage's next state, as the start of its row in the table, and the pair of moves that it lets out.
#[derive(Clone, Copy)]
struct Transition {
    row: u16,
    moves: u16,
}

/// By state and pair of moves.
static TRANSITIONS: [Transition; (NO_LINKS + 1) * PAIRS] = {
    let mut table = [Transition { row: 0, moves: 0 }; (NO_LINKS + 1) * PAIRS];
    let mut at = 0;
    while at < table.len() {
        let (state, mut moves) = (at / PAIRS, [Unit((at % PAIRS / 9) as u8), Unit((at % 9) as u8)]);
        let (first, links) = match state {
            0..ONE_LINK => (0, 2),
            ONE_LINK..NO_LINKS => (ONE_LINK, 1),
            _ => (NO_LINKS, 0),
        };
        let (mut gaps, mut step) =
            ([Unit(((state - first) % 9) as u8), Unit(((state - first) / 9) as u8)], 0);
        while step < 2 * links {
            let reaction = react(gaps[step / 2], moves[step % 2]);
            (gaps[step / 2], moves[step % 2]) = (reaction.gap, reaction.follower_move);
            step += 1;
        }
        let next = first + gaps[0].0 as usize + 9 * gaps[1].0 as usize;
        table[at] =
            Transition { row: (next * PAIRS) as u16, moves: (moves[0].0 * 9 + moves[1].0) as u16 };
        at += 1;
    }
    table
};

/// For each pair of moves, those that are not idle, and how many they are.
static PACKED: [([u8; 2], u16); 128] = {
    let mut table = [([0; 2], 0); 128];
    let mut pair = 0;
    while pair < PAIRS as u8 {
        let (first, second, idle) = (pair / 9, pair % 9, Unit::ZERO.0);
        let count = (first != idle) as u16 + (second != idle) as u16;
        table[pair as usize] = ([if first == idle { second } else { first }, second], count);
        pair += 1;
    }
    table
};

/// The links after the first: for each pass, the row of each stage's state.
struct Links(Vec<[u16; STAGES]>);

impl Links {
    fn new(links: usize) -> Self {
        let zero = usize::from(Unit::ZERO.0);
        let state = |stage: usize| {
            [NO_LINKS, ONE_LINK + zero, zero * 10][links.saturating_sub(2 * stage).min(2)]
        };
        let pass =
            |pass| core::array::from_fn(|stage| (state(pass * STAGES + stage) * PAIRS) as u16);
        Self((0..links.div_ceil(2 * STAGES)).map(pass).collect())
    }

    /// Turns the first `length` of `moves` into the tail's moves.
    fn pass<'a>(&mut self, moves: &'a mut [u8; BATCH + 2 * BLOCK], mut length: usize) -> &'a [u8] {
        for kept in &mut self.0 {
            if length == 0 {
                break;
            }
            moves[length] = Unit::ZERO.0;
            let (mut rows, mut written) = (kept.map(usize::from), 0);
            for read in 0..length.div_ceil(2) {
                let mut pair = usize::from(moves[2 * read]) * 9 + usize::from(moves[2 * read + 1]);
                for row in &mut rows {
                    let transition = &TRANSITIONS[*row + pair];
                    (*row, pair) = (transition.row.into(), transition.moves.into());
                }
                let (packed, count) = PACKED[pair % 128];
                moves[written..written + 2].copy_from_slice(&packed);
                written += usize::from(count);
            }
            (*kept, length) = (rows.map(|row| row as u16), written);
        }
        &moves[..length]
    }
}

/// A bit for each cell of the box that the head keeps within, which no knot can leave.
struct Plane {
    words: Vec<u64>,
    /// What each move adds to the position, which wraps around the plane's bits.
    strides: [usize; 256],
    position: usize,
    visits: u64,
}

impl Plane {
    /// Cell numbers are multiplied by this odd number, which keeps them distinct and puts neighbours
    /// in different words, so that marking one need not wait for the last.
    const SPREAD: i64 = 65;

    fn around(commands: &[Command]) -> Option<Self> {
        let ([mut x, mut y], mut steps) = ([0_i64; 2], 0);
        let [mut left, mut right, mut top, mut bottom] = [0; 4];
        for command in commands {
            let (offset, count) = (command.direction().offset(), i64::from(command.count()));
            (x, y, steps) = (x + offset.dx * count, y + offset.dy * count, steps + count as u64);
            (left, right, top, bottom) = (left.min(x), right.max(x), top.min(y), bottom.max(y));
        }
        let (width, paying) = (right - left + 1, commands.len() as u64 + 64);
        let area = (width as u64).checked_mul((bottom - top + 1) as u64)?;
        if steps > paying * LONGEST_MEAN_COUNT || area > paying * BITS_PER_COMMAND {
            return None;
        }
        let mut words = vec![0; usize::try_from(area.next_power_of_two()).ok()?.div_ceil(64)];
        words[0] = 1;
        let mut strides = [0; 256];
        for (unit, stride) in (0..Unit::COUNT as u8).zip(&mut strides) {
            *stride =
                ((Unit(unit).offset().dy * width + Unit(unit).offset().dx) * Self::SPREAD) as usize;
        }
        Some(Self { words, strides, position: 0, visits: 1 })
    }

    fn mark(&mut self, moves: &[u8]) {
        let Some(last) = self.words.len().checked_sub(1) else { return };
        let (words, mut position, mut visits) =
            (&mut self.words[..=last], self.position, self.visits);
        for &unit in moves {
            position = position.wrapping_add(self.strides[usize::from(unit)]);
            let word = &mut words[(position / 64) & last];
            let marked = *word | 1 << (position % 64);
            visits += u64::from(*word < marked);
            *word = marked;
        }
        (self.position, self.visits) = (position, visits);
    }
}
