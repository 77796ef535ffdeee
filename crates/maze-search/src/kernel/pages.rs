//! A table over a vast range of numbers, whose memory and clearing follow the part that is written.

use alloc::vec::Vec;

use crate::memory::{OutOfMemory, reserve};

const PAGE: usize = 64;

/// Every entry is the default until it is written.
#[derive(Clone, Debug)]
pub(crate) struct Pages<T> {
    /// For each page number, its place in `pages`. The first place is a page that stays blank.
    directory: Vec<u32>,
    pages: Vec<[T; PAGE]>,
    /// The numbers of the pages in use.
    used: Vec<u32>,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self { directory: Vec::new(), pages: Vec::new(), used: Vec::new() }
    }
}

impl<T: Copy + Default> Pages<T> {
    pub(crate) fn clear(&mut self) {
        self.used.drain(..).for_each(|number| self.directory[number as usize] = 0);
        self.pages.truncate(1);
    }

    /// Sets aside the addresses for so many entries, and touches none.
    pub(crate) fn reserve(&mut self, entries: usize) -> Result<(), OutOfMemory> {
        reserve(&mut self.pages, entries / PAGE)
    }

    /// Takes the memory for so many entries now.
    pub(crate) fn warm_up(&mut self, entries: usize) {
        self.clear();
        let _ = (0..entries as u32).step_by(PAGE).try_for_each(|at| self.get_mut(at).map(drop));
        self.clear();
    }

    #[inline(always)]
    fn page(&self, at: u32) -> Option<&[T; PAGE]> {
        self.pages.get(*self.directory.get(at as usize / PAGE)? as usize)
    }

    #[inline(always)]
    pub(crate) fn get(&self, at: u32) -> T {
        self.page(at).map_or_else(T::default, |page| page[at as usize % PAGE])
    }

    /// Three entries in a row, if one page holds them.
    #[inline(always)]
    pub(crate) fn three(&self, first: u32) -> Option<&[T; 3]> {
        self.page(first)?[first as usize % PAGE..].first_chunk()
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, at: u32) -> Result<&mut T, OutOfMemory> {
        let place = match self.directory.get(at as usize / PAGE) {
            Some(&place) if place > 0 => place as usize,
            _ => self.add_page(at as usize / PAGE)?,
        };
        Ok(&mut self.pages[place][at as usize % PAGE])
    }

    #[inline(never)]
    fn add_page(&mut self, number: usize) -> Result<usize, OutOfMemory> {
        if let Some(more) = (number + 1).checked_sub(self.directory.len()) {
            reserve(&mut self.directory, more)?;
            self.directory.resize(number + 1, 0);
        }
        reserve(&mut self.pages, 2)?;
        reserve(&mut self.used, 1)?;
        self.used.push(number as u32);
        self.pages.resize(self.used.len() + 1, [T::default(); PAGE]);
        self.directory[number] = self.used.len() as u32;
        Ok(self.used.len())
    }

    /// Puts the pages in order for [`Pages::numbers`].
    pub(crate) fn sort(&mut self) {
        self.used.sort_unstable();
    }

    /// The numbers of all entries that may have been written.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u32> + Clone {
        self.used.iter().flat_map(|&number| number * PAGE as u32..(number + 1) * PAGE as u32)
    }
}
