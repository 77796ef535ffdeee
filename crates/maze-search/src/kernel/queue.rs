//! A bucket queue, which is quick when keys rise a little at a time, as a search's do.
//!
//! Keys are dealt into a ring of narrow buckets, each served last in, first out, which carries a
//! search along a plateau. Keys that do not suit the ring go to a binary heap.
//!
//! Robert B. Dial, "Algorithm 360: Shortest-Path Forest with Topological Ordering", Communications
//! of the ACM 12(11), 1969, pages 632–633.

use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;
use core::mem;

const BUCKETS: usize = 1024;
const NONE: u32 = u32::MAX;
/// The heap takes keys that differ only in so many low bits as equal.
const ROUNDED_BITS: u32 = 10;

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    key: f64,
    item: u32,
    next: u32,
}

/// The least key is greatest and, of equal keys, the latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Heaped {
    rounded_key: Reverse<u64>,
    arrival: u32,
    item: u32,
    key: u64,
}

/// Keys are never negative, so their bits sort as they do.
#[derive(Clone, Debug)]
pub(crate) struct Queue {
    /// Each bucket's latest link.
    heads: Vec<u32>,
    /// A bit for each bucket that holds a link, and maybe for the one being served.
    occupied: [u64; BUCKETS / 64],
    links: Vec<Link>,
    free: u32,
    /// The number of the bucket being served.
    serving: i64,
    buckets_per_unit: f64,
    heap: BinaryHeap<Heaped>,
    arrivals: u32,
    /// 1 if the bucket being served is sorted, by way of the heap.
    sorted_buckets: u64,
}

impl Default for Queue {
    fn default() -> Self {
        Self {
            heads: Vec::new(),
            occupied: [0; BUCKETS / 64],
            links: Vec::new(),
            free: NONE,
            serving: 0,
            buckets_per_unit: 1.0,
            heap: BinaryHeap::new(),
            arrivals: 0,
            sorted_buckets: 0,
        }
    }
}

impl Queue {
    /// Empties the queue. Keys less than `bucket_width` apart may come out in either order.
    #[inline]
    pub(crate) fn reset(&mut self, bucket_width: f64) {
        self.heads.resize(BUCKETS, NONE);
        for (heads, bits) in self.heads.chunks_exact_mut(64).zip(&mut self.occupied) {
            while *bits != 0 {
                heads[bits.trailing_zeros() as usize] = NONE;
                *bits &= *bits - 1;
            }
        }
        self.links.clear();
        self.heap.clear();
        (self.free, self.serving, self.arrivals, self.sorted_buckets) = (NONE, 0, 0, 0);
        self.buckets_per_unit = bucket_width.recip().min(f64::MAX);
    }

    pub(crate) fn warm_up(&mut self, entries: usize) {
        crate::memory::touch(&mut self.links, entries);
        self.heap.reserve(entries / 16);
        self.reset(1.0);
    }

    /// From now on, keys come out in order.
    pub(crate) fn make_exact(&mut self) {
        self.sorted_buckets = 1;
        let mut at = mem::replace(&mut self.heads[self.serving as usize % BUCKETS], NONE);
        while let Some(&Link { key, item, next }) = self.links.get(at as usize) {
            self.push_heap(key, item);
            self.links[at as usize].next = mem::replace(&mut self.free, at);
            at = next;
        }
    }

    /// Adding 2⁵² leaves the nearest whole number in the low bits. So round keys fall in the middle
    /// of a bucket, where rounding cannot split a plateau.
    #[inline(always)]
    fn bucket_of(&self, key: f64) -> i64 {
        (key * self.buckets_per_unit + (1_u64 << 52) as f64).to_bits() as i64
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, key: f64, item: u32) {
        let bucket = self.bucket_of(key);
        let ahead = bucket.wrapping_sub(self.serving) as u64;
        if ahead.wrapping_sub(self.sorted_buckets) >= BUCKETS as u64 - 1 {
            return self.push_heap(key, item);
        }
        let slot = bucket as usize % BUCKETS;
        let link = Link { key, item, next: self.heads[slot] };
        if link.next == NONE {
            self.occupied[slot / 64] |= 1 << (slot % 64);
        }
        self.heads[slot] = match self.links.get_mut(self.free as usize) {
            Some(free) => mem::replace(&mut self.free, mem::replace(free, link).next),
            None => {
                self.links.push(link);
                self.links.len() as u32 - 1
            }
        };
    }

    #[inline(never)]
    fn push_heap(&mut self, key: f64, item: u32) {
        let key = key.to_bits();
        let rounded_key = Reverse((key + (1 << (ROUNDED_BITS - 1))) >> ROUNDED_BITS);
        self.arrivals = self.arrivals.wrapping_add(1);
        self.heap.push(Heaped { rounded_key, arrival: self.arrivals, item, key });
    }

    /// Starts the ring at `key`, so that the first entry need not go through the heap.
    #[inline]
    pub(crate) fn begin_at(&mut self, key: f64) {
        if self.links.is_empty() && self.heap.is_empty() {
            self.serving = self.bucket_of(key);
        }
    }

    /// An entry of the least bucket, which may itself be above `bound`. `None` if every bucket is.
    #[inline(always)]
    pub(crate) fn pop(&mut self, bound: f64) -> Option<(f64, u32)> {
        loop {
            let head = &mut self.heads[self.serving as usize % BUCKETS];
            if let Some(link) = self.links.get_mut(*head as usize) {
                (*head, self.free) = (mem::replace(&mut link.next, self.free), *head);
                return Some((link.key, link.item));
            }
            let heaped = self.heap.peek().map(|top| self.bucket_of(f64::from_bits(top.key)));
            if heaped.is_some_and(|bucket| bucket <= self.serving) {
                return self.pop_heap();
            }
            let next = match (self.next_in_ring(), heaped) {
                (Some(one), Some(other)) => one.min(other),
                (one, other) => one.or(other)?,
            };
            if next > self.bucket_of(bound) {
                return None;
            }
            self.serving = next;
            if self.sorted_buckets > 0 {
                self.make_exact();
            }
        }
    }

    #[inline(never)]
    fn pop_heap(&mut self) -> Option<(f64, u32)> {
        self.heap.pop().map(|top| (f64::from_bits(top.key), top.item))
    }

    /// The bucket being served must be empty.
    #[inline]
    fn next_in_ring(&mut self) -> Option<i64> {
        let first = self.serving as usize % BUCKETS;
        self.occupied[first / 64] &= !(1 << (first % 64));
        let mut ahead = 0;
        while ahead < BUCKETS {
            let slot = (first + ahead) % BUCKETS;
            let bits = self.occupied[slot / 64] >> (slot % 64);
            if bits != 0 {
                return Some(self.serving + ahead as i64 + i64::from(bits.trailing_zeros()));
            }
            ahead += 64 - slot % 64;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::Queue;

    #[test]
    fn it_gives_the_least_key_to_within_a_bucket_or_exactly() {
        let (mut queue, mut chance) = (Queue::default(), Pcg32::new(1, 1));
        for width in [1e-320, 1e-9, 0.01, 1.0, 50.0, 1e9] {
            queue.reset(width);
            let (mut plain, mut least, mut slack) = (Vec::new(), 0.0, width);
            for item in 0..3000 {
                if item == 2000 || width < 1e-300 {
                    queue.make_exact();
                    slack = 1e-9;
                }
                let key = least + f64::from(chance.next_u32() % 4000) / 100.0;
                queue.push(key, item);
                plain.push((key, item));
                for _ in 0..(chance.next_u32() % 4 / 2 + item / 1500).min(plain.len() as u32) {
                    let popped = queue.pop(f64::INFINITY).unwrap();
                    assert!(plain.iter().all(|&(key, _)| popped.0 <= key + slack));
                    plain.swap_remove(plain.iter().position(|&entry| entry == popped).unwrap());
                    least = popped.0;
                }
            }
            assert_eq!(core::iter::from_fn(|| queue.pop(f64::INFINITY)).count(), plain.len());
        }
    }
}
