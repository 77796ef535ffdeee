//! What a search over tiles knows so far: the labels of ports, and the tiles that wait for a visit.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use super::lanes::{Line, Number, Square};
use super::ports::Ports;
use super::table::FACES;
use crate::memory::{OutOfMemory, make_room, reserve};
use crate::space::ConfigSpace;

/// The low bits of a queue entry's priority. They break ties in favour of the latest push.
const AGE_BITS: u32 = 20;

/// A sparse set with a value for each number, which is cleared in constant time.
#[derive(Clone, Debug)]
pub(super) struct SparseMap<T> {
    /// For each number, its place in `numbers`, which is valid only if that entry agrees.
    places: Vec<u32>,
    pub(super) numbers: Vec<u32>,
    pub(super) values: Vec<T>,
}

impl<T> Default for SparseMap<T> {
    fn default() -> Self {
        Self { places: Vec::new(), numbers: Vec::new(), values: Vec::new() }
    }
}

impl<T> SparseMap<T> {
    fn reset(&mut self, numbers: usize) -> Result<(), OutOfMemory> {
        self.numbers.clear();
        self.values.clear();
        make_room(&mut self.places, numbers)
    }

    #[inline(always)]
    pub(super) fn place_of(&self, number: u32) -> Option<usize> {
        let place = *self.places.get(number as usize)? as usize;
        (self.numbers.get(place) == Some(&number)).then_some(place)
    }

    #[inline(always)]
    pub(super) fn get(&self, number: u32) -> Option<&T> {
        self.values.get(self.place_of(number)?)
    }

    /// `number` must not be in it yet.
    #[inline(always)]
    pub(super) fn insert(&mut self, number: u32, value: T) -> Result<usize, OutOfMemory> {
        reserve(&mut self.values, 1)?;
        self.places[number as usize] = self.numbers.len() as u32;
        self.numbers.push(number);
        self.values.push(value);
        Ok(self.values.len() - 1)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct PortState<N> {
    /// The least known cost from each cell to a goal.
    pub(super) labels: Line<N>,
    pub(super) estimates: Line<N>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TileState<N> {
    /// Its key in the queue, or infinity if it is not there.
    pub(super) key: N,
    /// For each face, the lanes whose labels have fallen since it last saw them.
    pub(super) waiting: [u16; FACES],
    /// The lanes whose rows of its table have been used.
    pub(super) relaxed: [u16; FACES],
    /// The index in `interiors` of the labels of all its cells, once it has been swept or has a goal.
    pub(super) interior: Option<u32>,
    /// Whether it needs sweeping though no port has changed: it has a new goal, or was edited.
    pub(super) is_unsettled: bool,
    pub(super) is_swept: bool,
    pub(super) has_goal: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frontier<N> {
    pub(super) ports: SparseMap<PortState<N>>,
    pub(super) tiles: SparseMap<TileState<N>>,
    pub(super) interiors: Vec<Square<N>>,
    /// Places in `tiles`. An entry whose key is no longer its tile's is passed over.
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    pushes: u64,
}

impl<N: Number> Frontier<N> {
    pub(super) fn reset(&mut self, space: &ConfigSpace) -> Result<(), OutOfMemory> {
        self.interiors.clear();
        self.queue.clear();
        self.pushes = 0;
        self.ports.reset(Ports::count(space))?;
        self.tiles.reset(space.tiling.len())
    }

    /// Takes the memory for a search of so many `tiles`, all swept unless they have tables.
    pub(super) fn warm_up(&mut self, tiles: usize, has_tables: bool) {
        let blank = PortState { labels: Line::INFINITE, estimates: Line::INFINITE };
        self.ports.values.resize(2 * tiles, blank);
        self.interiors.resize(if has_tables { tiles.min(64) } else { tiles }, Square::INFINITE);
        self.ports.numbers.reserve(2 * tiles);
        self.tiles.numbers.reserve(tiles);
        self.tiles.values.reserve(tiles);
        self.queue.reserve(tiles);
    }

    /// The place of `tile`, which is added if it is new.
    #[inline(always)]
    pub(super) fn reach(&mut self, tile: u32) -> Result<usize, OutOfMemory> {
        if let Some(place) = self.tiles.place_of(tile) {
            return Ok(place);
        }
        let (waiting, relaxed, interior, is_unsettled, is_swept, has_goal) = Default::default();
        let state = TileState {
            key: N::INFINITE,
            waiting,
            relaxed,
            interior,
            is_unsettled,
            is_swept,
            has_goal,
        };
        self.tiles.insert(tile, state)
    }

    /// Where the labels of a tile's cells are. They are made if it has none.
    #[inline(always)]
    pub(super) fn interior(&mut self, place: usize) -> Result<usize, OutOfMemory> {
        let interior = &mut self.tiles.values[place].interior;
        if interior.is_none() {
            reserve(&mut self.interiors, 1)?;
            self.interiors.push(Square::INFINITE);
        }
        Ok(*interior.get_or_insert(self.interiors.len() as u32 - 1) as usize)
    }

    /// Queues a tile, unless it already has a key as low.
    #[inline(always)]
    pub(super) fn push(&mut self, place: usize, key: N) {
        let state = &mut self.tiles.values[place];
        if key < state.key {
            state.key = key;
            self.pushes += 1;
            let age = !self.pushes % (1 << AGE_BITS);
            self.queue.push(Reverse((key.rank() << AGE_BITS | age, place as u32)));
        }
    }

    /// The place and the key of the most promising tile, if that key is below `bound`.
    #[inline(always)]
    pub(super) fn pop(&mut self, bound: N) -> Option<(usize, N)> {
        while let Some(&Reverse((order, place))) = self.queue.peek()
            && order >> AGE_BITS < bound.rank()
        {
            self.queue.pop();
            let key = &mut self.tiles.values[place as usize].key;
            if key.rank() == order >> AGE_BITS {
                return Some((place as usize, core::mem::replace(key, N::INFINITE)));
            }
        }
        None
    }

    /// The tile that is likeliest to be visited next.
    #[inline(always)]
    pub(super) fn upcoming(&self) -> Option<u32> {
        self.queue.peek().map(|&Reverse((_, place))| self.tiles.numbers[place as usize])
    }

    pub(super) fn clear_queue(&mut self) {
        self.queue.clear();
        self.tiles.values.iter_mut().for_each(|state| state.key = N::INFINITE);
    }
}
