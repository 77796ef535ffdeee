//! Heapsort, for lists that are short or seldom sorted.
//!
//! The standard sort adds 8 KB of code for each type and key, which every web page that searches
//! would download.

/// Allocates nothing. Items with equal keys may change places.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    // The first half of the rounds build the heap, and the rest take its greatest item away.
    for round in (0..items.len() + items.len() / 2).rev() {
        let (mut parent, end) = (round.saturating_sub(items.len()), round.min(items.len()));
        if round < items.len() {
            items.swap(0, round);
        }
        while let child = 2 * parent + 1
            && child < end
        {
            let child =
                child + usize::from(child + 1 < end && key(&items[child]) < key(&items[child + 1]));
            if key(&items[parent]) >= key(&items[child]) {
                break;
            }
            items.swap(parent, child);
            parent = child;
        }
    }
}

/// Asks for each key once, and keeps items with equal keys in order.
pub(crate) fn sort_stably<T: Copy, K: Ord + Copy>(items: &mut [T], key: impl Fn(&T) -> K) {
    let keyed = items.iter().enumerate().map(|(at, item)| ((key(item), at), *item));
    let mut keyed = alloc::vec::Vec::from_iter(keyed);
    sort_by_key(&mut keyed, |entry| entry.0);
    items.iter_mut().zip(keyed).for_each(|(item, entry)| *item = entry.1);
}

#[cfg(test)]
mod tests {
    use alloc::vec::Vec;

    #[test]
    fn it_agrees_with_the_standard_sort() {
        for length in 0..70_u32 {
            let mut ours = Vec::from_iter((0..length).map(|at| (at + length).pow(3) % 101));
            let mut standard = ours.clone();
            super::sort_stably(&mut ours, |item| item % 7);
            standard.sort_by_key(|item| item % 7);
            assert_eq!(ours, standard);
        }
    }
}
