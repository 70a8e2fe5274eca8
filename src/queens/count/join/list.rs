//! Lists of signatures, kept as one array for each 32-bit word so that vectors can sweep them.
//!
//! `WORDS` is 2 where the high word matters, and 1 where the low one is enough.

use std::ops::Range;

use super::signature::Signature;
use crate::memory::{OutOfMemory, has_room_for, try_zeroed};

/// Vector code may read or write this many places beyond the end of a list.
pub const SLACK: usize = 64;

/// Signatures to read. Each of `words` goes on for [`SLACK`] places beyond `len`.
#[derive(Clone, Copy)]
pub struct Span<'a, const WORDS: usize> {
    pub words: [&'a [u32]; WORDS],
    pub len: usize,
}

impl<const WORDS: usize> Span<'_, WORDS> {
    #[inline(always)]
    pub fn part(mut self, range: Range<usize>) -> Self {
        for words in &mut self.words {
            *words = &words[range.start..range.end + SLACK];
        }
        Self { words: self.words, len: range.len() }
    }

    pub fn signatures(self) -> impl Iterator<Item = Signature> {
        (0..self.len).map(move |index| joined(self.words.map(|words| words[index])))
    }
}

/// A list that keeps its memory when it is cleared.
#[derive(Default)]
pub struct List {
    words: [Vec<u32>; 2],
    pub len: usize,
}

impl List {
    /// Empties the list, and makes room for `capacity` signatures.
    pub fn reset<const WORDS: usize>(&mut self, capacity: usize) -> Result<(), OutOfMemory> {
        self.len = 0;
        self.reserve::<WORDS>(capacity)
    }

    /// Makes room for `additional` more signatures.
    #[inline(always)]
    pub fn reserve<const WORDS: usize>(&mut self, additional: usize) -> Result<(), OutOfMemory> {
        let needed = self.len + additional + SLACK;
        for words in &mut self.words[..WORDS] {
            if words.len() < needed {
                grow(words, self.len, needed)?;
            }
        }
        Ok(())
    }

    pub fn extend<const WORDS: usize>(
        &mut self,
        signatures: impl IntoIterator<Item = Signature>,
    ) -> Result<(), OutOfMemory> {
        for signature in signatures {
            self.reserve::<WORDS>(1)?;
            for (words, word) in self.words.iter_mut().zip(words_of::<WORDS>(signature)) {
                words[self.len] = word;
            }
            self.len += 1;
        }
        Ok(())
    }

    /// Every signature.
    #[inline(always)]
    pub fn span<const WORDS: usize>(&self) -> Span<'_, WORDS> {
        self.part(0..self.len)
    }

    #[inline(always)]
    pub fn part<const WORDS: usize>(&self, range: Range<usize>) -> Span<'_, WORDS> {
        Span { words: std::array::from_fn(|word| &self.words[word][..]), len: 0 }.part(range)
    }

    /// All the room that there is, to write in.
    #[inline(always)]
    pub fn room<const WORDS: usize>(&mut self) -> [&mut [u32]; WORDS] {
        // With equal lengths, one bounds check serves every word.
        let len = self.words[..WORDS].iter().map(Vec::len).min().unwrap_or(0);
        let mut words = self.words.iter_mut();
        std::array::from_fn(|_| words.next().map_or(&mut [][..], |words| &mut words[..len]))
    }
}

/// A list may be too long to copy or to clear without delaying Ctrl-C, so this grows it without
/// doing either.
#[cold]
fn grow(words: &mut Vec<u32>, used: usize, needed: usize) -> Result<(), OutOfMemory> {
    let ample = needed + needed / 4;
    if needed > words.capacity() && !has_room_for((size_of::<u32>() * (ample - words.len())) as u64)
    {
        return Err(OutOfMemory);
    }
    if used == 0 {
        *words = Vec::new();
        *words = try_zeroed(ample)?;
    } else {
        if needed > words.capacity() {
            words.try_reserve_exact(ample - words.len()).map_err(|_| OutOfMemory)?;
        }
        words.resize(needed, 0);
    }
    Ok(())
}

#[inline(always)]
pub fn words_of<const WORDS: usize>(signature: Signature) -> [u32; WORDS] {
    std::array::from_fn(|word| (signature >> (32 * word)) as u32)
}

fn joined<const WORDS: usize>(words: [u32; WORDS]) -> Signature {
    words.into_iter().rev().fold(0, |high, word| high << 32 | Signature::from(word))
}
