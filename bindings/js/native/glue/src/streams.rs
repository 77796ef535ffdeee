//! Sorts a module's bytes into streams by what they mean, which makes it compress an eighth smaller.
//! `src/streams.ts` makes the same walk to put them back.
//!
//! The layout is the WebAssembly specification's binary format.

use Stream::{Branch, Call, Constant, Get, Header, Offset, Opcode, Other, Set, Wide};

#[derive(Clone, Copy, PartialEq)]
enum Stream {
    Other,
    Header,
    Opcode,
    Get,
    Set,
    Constant,
    Wide,
    Offset,
    Branch,
    Call,
}

const STREAMS: usize = Call as usize + 1;
const CODE_SECTION: usize = 10;

struct Splitter<'a> {
    rest: &'a [u8],
    streams: [Vec<u8>; STREAMS],
    /// A local variable is written as its rank among those last used: move-to-front coding.
    recent: Vec<u8>,
}

pub fn split(module: &[u8]) -> [Vec<u8>; STREAMS] {
    let mut walk = Splitter { rest: module, streams: Default::default(), recent: Vec::new() };
    walk.bytes(Other, 8);
    while !walk.rest.is_empty() {
        match [walk.number(Other), walk.number(Other)] {
            [CODE_SECTION, _] => (0..walk.number(Other)).for_each(|_| walk.function()),
            [_, size] => walk.bytes(Other, size),
        }
    }
    walk.streams
}

impl Splitter<'_> {
    fn byte(&mut self, stream: Stream) -> u8 {
        let byte = *self.rest.split_off_first().expect("a module ends with a whole section");
        let mut written = byte;
        if stream == Get || stream == Set {
            let rank = self.recent.iter().take_while(|&&local| local != byte).count();
            self.recent[..=rank].rotate_right(1);
            written = rank as u8;
        }
        self.streams[stream as usize].push(written);
        byte
    }

    fn bytes(&mut self, stream: Stream, count: usize) {
        (0..count).for_each(|_| _ = self.byte(stream));
    }

    /// In LEB128. A constant's value may wrap, and is not used.
    fn number(&mut self, stream: Stream) -> usize {
        let byte = usize::from(self.byte(stream));
        if byte < 0x80 { byte } else { (byte & 0x7f) | self.number(stream) << 7 }
    }

    fn numbers(&mut self, stream: Stream, count: usize) {
        (0..count).for_each(|_| _ = self.number(stream));
    }

    fn function(&mut self) {
        let size = self.number(Header);
        let (end, groups) = (self.rest.len() - size, self.number(Header));
        self.numbers(Header, 2 * groups);
        self.recent = Vec::from_iter(0..=u8::MAX);
        while self.rest.len() > end {
            self.instruction();
        }
    }

    fn instruction(&mut self) {
        match self.byte(Opcode) {
            0x02..=0x04 | 0x23..=0x26 | 0x3f | 0x40 | 0xd0 => self.numbers(Opcode, 1),
            0x0c | 0x0d => self.numbers(Branch, 1),
            0x0e => {
                let labels = self.number(Branch);
                self.numbers(Branch, labels + 1);
            }
            0x10 | 0xd2 => self.numbers(Call, 1),
            0x11 => self.numbers(Call, 2),
            0x1c => self.numbers(Opcode, 2),
            0x20 => self.numbers(Get, 1),
            0x21 | 0x22 => self.numbers(Set, 1),
            0x28..=0x3e => self.address(),
            0x41 => self.numbers(Constant, 1),
            0x42 => self.numbers(Wide, 1),
            0x43 => self.bytes(Wide, 4),
            0x44 => self.bytes(Wide, 8),
            0xfc => match self.number(Opcode) {
                8 | 10 | 12 | 14 => self.numbers(Opcode, 2),
                9.. => self.numbers(Opcode, 1),
                _ => {}
            },
            0xfd => match self.number(Opcode) {
                ..=11 | 92 | 93 => self.address(),
                12 | 13 => self.bytes(Wide, 16),
                21..=34 => self.bytes(Opcode, 1),
                84..=91 => {
                    self.address();
                    self.bytes(Opcode, 1);
                }
                _ => {}
            },
            _ => {}
        }
    }

    /// An alignment and an offset.
    fn address(&mut self) {
        self.number(Opcode);
        self.number(Offset);
    }
}
