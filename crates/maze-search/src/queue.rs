//! An exact priority queue that is quick when keys rise a little at a time, as a search's do.
//!
//! Keys are dealt into a ring of narrow buckets, and only the bucket being served is sorted. Keys
//! that do not suit the ring go to a binary heap, so the worst case is that of a heap.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

const BUCKETS: usize = 1024;
/// How far an entry is sorted into the bucket being served, before it is left to the heap.
const DEEPEST_INSERT: usize = 16;
const NONE: u32 = u32::MAX;

/// Keys are never negative, so their bits sort as they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Entry {
    key: u64,
    item: u32,
}

#[derive(Clone, Copy, Debug)]
struct Link {
    key: u64,
    item: u32,
    next: u32,
}

/// A bucket's first and last link, which mean something only while its bit is set.
#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    first: u32,
    last: u32,
}

/// Of equal keys, the latest mostly comes first, which carries a search along a plateau.
#[derive(Clone, Debug, Default)]
pub(crate) struct Queue {
    /// The bucket being served, with the least key last. All of the ring comes after it.
    serving: Vec<Entry>,
    serving_number: i64,
    ring: Vec<Bucket>,
    occupied: [u64; BUCKETS / 64],
    links: Vec<Link>,
    free_link: u32,
    heap: BinaryHeap<Reverse<Entry>>,
    buckets_per_unit: f64,
}

impl Queue {
    /// Empties the queue. It works best if keys `bucket_width` apart are few, and if no key is more
    /// than a thousand widths past the least.
    pub(crate) fn reset(&mut self, bucket_width: f64) {
        self.serving.clear();
        self.links.clear();
        self.heap.clear();
        self.ring.resize(BUCKETS, Bucket::default());
        (self.occupied, self.free_link, self.serving_number) = (Default::default(), NONE, 0);
        self.buckets_per_unit = (1.0 / bucket_width).min(f64::MAX);
    }

    pub(crate) fn reserve(&mut self, entries: usize) {
        self.reset(1.0);
        self.serving.reserve(entries);
        self.heap.reserve(entries);
        self.links.resize(entries, Link { key: 0, item: 0, next: NONE });
    }

    #[inline]
    fn bucket_number(&self, key: f64) -> i64 {
        (key * self.buckets_per_unit) as i64
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: f64, item: u32) {
        let (number, key) = (self.bucket_number(key), key.to_bits());
        let ahead = number - self.serving_number;
        if ahead <= 0 {
            self.serve(Entry { key, item });
        } else if ahead < BUCKETS as i64 {
            self.deal(number as usize % BUCKETS, Link { key, item, next: NONE });
        } else {
            self.heap.push(Reverse(Entry { key, item }));
        }
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self) -> Option<(f64, u32)> {
        if self.serving.is_empty() {
            self.advance();
        }
        let entry = match (self.serving.last(), self.heap.peek()) {
            (Some(served), Some(Reverse(heaped))) if served.key <= heaped.key => self.serving.pop(),
            (_, None) => self.serving.pop(),
            _ => self.heap.pop().map(|Reverse(entry)| entry),
        };
        entry.map(|entry| (f64::from_bits(entry.key), entry.item))
    }

    #[inline(always)]
    fn serve(&mut self, entry: Entry) {
        match self.serving.last() {
            Some(least) if least.key < entry.key => self.sort_in(entry),
            _ => self.serving.push(entry),
        }
    }

    fn sort_in(&mut self, entry: Entry) {
        let mut at = self.serving.len();
        if at > DEEPEST_INSERT && self.serving[at - DEEPEST_INSERT].key < entry.key {
            return self.heap.push(Reverse(entry));
        }
        self.serving.push(entry);
        while at > 0 && self.serving[at - 1].key < entry.key {
            self.serving[at] = self.serving[at - 1];
            at -= 1;
        }
        self.serving[at] = entry;
    }

    #[inline(always)]
    fn deal(&mut self, slot: usize, link: Link) {
        let at = match self.links.get_mut(self.free_link as usize) {
            Some(free) => {
                core::mem::replace(&mut self.free_link, core::mem::replace(free, link).next)
            }
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
        let (word, bit) = (&mut self.occupied[slot / 64], 1 << (slot % 64));
        let bucket = &mut self.ring[slot];
        if *word & bit == 0 {
            bucket.first = at;
        } else {
            self.links[bucket.last as usize].next = at;
        }
        bucket.last = at;
        *word |= bit;
    }

    /// Moves on to the next bucket that holds anything, in the ring or in the heap.
    fn advance(&mut self) {
        let heaped = self.heap.peek().map(|top| self.bucket_number(f64::from_bits(top.0.key)));
        match self.next_in_ring() {
            Some(number) if heaped.is_none_or(|heaped| number <= heaped) => self.open(number),
            _ => self.serving_number = self.serving_number.max(heaped.unwrap_or(0)),
        }
    }

    fn next_in_ring(&self) -> Option<i64> {
        let mut ahead = 0;
        while ahead < BUCKETS {
            let slot = (self.serving_number as usize).wrapping_add(ahead) % BUCKETS;
            let bits = self.occupied[slot / 64] >> (slot % 64);
            if bits != 0 {
                return Some(self.serving_number + ahead as i64 + i64::from(bits.trailing_zeros()));
            }
            ahead += 64 - slot % 64;
        }
        None
    }

    fn open(&mut self, number: i64) {
        let slot = number as usize % BUCKETS;
        let Bucket { first, last } = self.ring[slot];
        let mut at = first;
        while let Some(&Link { key, item, next }) = self.links.get(at as usize) {
            self.serve(Entry { key, item });
            at = next;
        }
        self.links[last as usize].next = core::mem::replace(&mut self.free_link, first);
        self.occupied[slot / 64] &= !(1 << (slot % 64));
        self.serving_number = number;
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::Queue;

    #[test]
    fn it_gives_the_least_key_whatever_the_bucket_width() {
        let (mut queue, mut chance) = (Queue::default(), Pcg32::new(1, 1));
        for width in [1e-320, 1e-9, 0.01, 1.0, 50.0, 1e9] {
            queue.reset(width);
            let (mut plain, mut least) = (Vec::new(), 0.0);
            for item in 0..3000 {
                let key = least + f64::from(chance.next_u32() % 4000) / 100.0 - 1.0;
                queue.push(key.max(0.0), item);
                plain.push((key.max(0.0), item));
                for _ in 0..(chance.next_u32() % 4 / 2 + item / 1500).min(plain.len() as u32) {
                    let popped = queue.pop().unwrap();
                    assert!(plain.iter().all(|&(key, _)| popped.0 <= key));
                    plain.swap_remove(plain.iter().position(|&entry| entry == popped).unwrap());
                    least = popped.0;
                }
            }
            assert_eq!(core::iter::from_fn(|| queue.pop()).count(), plain.len());
        }
    }
}
