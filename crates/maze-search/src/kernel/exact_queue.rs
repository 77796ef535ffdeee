//! A priority queue in exact order at any scale, which is quick when many keys are equal.
//!
//! Items with one key form a stack, and a binary heap orders the stacks. A small cache finds the
//! stack of a recent key. A miss only starts a second stack with that key, so no order depends on it.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

use crate::memory::{OutOfMemory, reserve};

/// Whole costs keep a few dozen keys in the queue at once, and these seldom collide in 256 slots.
const CACHE_BITS: u32 = 8;
const NONE: u32 = u32::MAX;

/// A stack is a list of these. Its first stays in place, so the heap and the cache can point to it.
#[derive(Clone, Copy, Debug)]
struct Link {
    item: u32,
    next: u32,
}

/// Keys are never negative, so their bits sort as they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stack {
    key: u64,
    first: u32,
}

const NO_STACK: Stack = Stack { key: u64::MAX, first: NONE };

#[derive(Clone, Debug)]
pub(crate) struct ExactQueue {
    stacks: BinaryHeap<Reverse<Stack>>,
    cache: [Stack; 1 << CACHE_BITS],
    links: Vec<Link>,
    /// The first of the links that are not in use.
    free: u32,
}

impl ExactQueue {
    pub(crate) fn new() -> Self {
        let (stacks, links) = Default::default();
        Self { stacks, cache: [NO_STACK; 1 << CACHE_BITS], links, free: NONE }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: f64, item: u32) -> Result<(), OutOfMemory> {
        let (key, slot) = (key.to_bits(), slot_of(key.to_bits()));
        // Older stacks may have the least key too, and the latest item must come out before theirs.
        let Stack { key: known, first } = match self.stacks.peek() {
            Some(&Reverse(least)) if least.key == key => least,
            _ => self.cache[slot],
        };
        if known == key {
            self.links[first as usize].next =
                self.store(Link { item, next: self.links[first as usize].next })?;
        } else {
            self.stacks.try_reserve(1).map_err(|_| OutOfMemory)?;
            self.cache[slot] = Stack { key, first: self.store(Link { item, next: NONE })? };
            self.stacks.push(Reverse(self.cache[slot]));
        }
        Ok(())
    }

    /// An item with the least key: the latest of its stack, which carries a search along a plateau.
    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(f64, u32)> {
        let Reverse(stack) = *self.stacks.peek()?;
        let mut taken = self.links[stack.first as usize].next;
        if taken == NONE {
            taken = stack.first;
            self.stacks.pop();
            let cached = &mut self.cache[slot_of(stack.key)];
            if *cached == stack {
                *cached = NO_STACK;
            }
        } else {
            self.links[stack.first as usize].next = self.links[taken as usize].next;
        }
        let link = &mut self.links[taken as usize];
        link.next = mem::replace(&mut self.free, taken);
        Some((f64::from_bits(stack.key), link.item))
    }

    #[inline(always)]
    fn store(&mut self, link: Link) -> Result<u32, OutOfMemory> {
        if let Some(free) = self.links.get_mut(self.free as usize) {
            return Ok(mem::replace(&mut self.free, mem::replace(free, link).next));
        }
        if self.links.len() == NONE as usize {
            return Err(OutOfMemory);
        }
        reserve(&mut self.links, 1)?;
        self.links.push(link);
        Ok(self.links.len() as u32 - 1)
    }
}

/// Fibonacci hashing, whose top bits depend on every bit of the key.
#[inline(always)]
fn slot_of(key: u64) -> usize {
    (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (u64::BITS - CACHE_BITS)) as usize
}
