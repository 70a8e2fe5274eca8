//! Sets of small numbers, as the bits of one word.

/// The positions of a word's set bits, lowest first.
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (word != 0).then_some(word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(lowest)
    })
}

/// The sets of `count` numbers under `limit`, as bits, in rising order.
pub fn subsets(limit: usize, count: usize) -> impl Iterator<Item = u32> + Clone {
    // The next number with as many ones, by Gosper's hack.
    let next = |&set: &u32| {
        let carried = set + (set & set.wrapping_neg());
        (set != 0).then(|| carried | (set ^ carried) >> 2 >> set.trailing_zeros())
    };
    std::iter::successors(Some((1 << count) - 1), next).take_while(move |set| set >> limit == 0)
}
