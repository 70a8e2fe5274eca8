//! Allocations that may fail. Rust's usual allocations abort the process, and with it the user's
//! script.

use std::fmt::{self, Display, Write};
use std::hint::black_box;

use sysinfo::System;

/// A failed allocation. Work that can also be cancelled reports a `Halt` instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not enough memory")]
pub struct OutOfMemory;

/// `Vec::with_capacity(len)`, or an error if there is no memory for it.
#[inline(always)]
pub fn try_with_capacity<T>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| OutOfMemory)?;
    Ok(items)
}

/// `vec![value; len]`, or an error if there is no memory for it.
pub fn try_filled<T: Clone>(value: T, len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = try_with_capacity(len)?;
    items.resize(len, value);
    Ok(items)
}

/// `vec![0; len]`, or an error if there is no memory for it. Pages cost neither time nor memory
/// until they are touched.
pub fn try_zeroed<T: bytemuck::Zeroable>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::allocation::try_zeroed_vec(len).map_err(|()| OutOfMemory)
}

/// `items.to_vec()`, or an error if there is no memory for it.
#[inline(always)]
pub fn try_to_vec<T: Copy>(items: &[T]) -> Result<Vec<T>, OutOfMemory> {
    let mut copy = try_with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// `items.push(item)`, or an error if there is no memory for it.
#[inline(always)]
pub fn try_push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    if items.len() == items.capacity() {
        items.try_reserve(1).map_err(|_| OutOfMemory)?;
    }
    items.push(item);
    Ok(())
}

/// `items.resize(len, value)`, or an error if there is no memory for it.
pub fn try_resize<T: Clone>(items: &mut Vec<T>, len: usize, value: T) -> Result<(), OutOfMemory> {
    items.try_reserve_exact(len.saturating_sub(items.len())).map_err(|_| OutOfMemory)?;
    items.resize(len, value);
    Ok(())
}

/// `value.to_string()`, or an error if there is no memory for it.
pub fn try_to_string(value: impl Display) -> Result<String, OutOfMemory> {
    struct Text(String);

    impl Write for Text {
        fn write_str(&mut self, more: &str) -> fmt::Result {
            self.0.try_reserve(more.len()).map_err(|_| fmt::Error)?;
            self.0.write_str(more)
        }
    }

    let mut text = Text(String::new());
    write!(text, "{value}").map_err(|_| OutOfMemory)?;
    Ok(text.0)
}

/// Checks that `bytes` could be allocated, before work whose many small allocations cannot fail
/// without aborting the process.
pub fn headroom(bytes: usize) -> Result<(), OutOfMemory> {
    let probe = try_with_capacity::<u8>(bytes)?;
    // Otherwise the compiler would drop an allocation that is never used.
    black_box(&probe);
    Ok(())
}

/// How many allocations of so many `bytes` can be had at once, up to `most`. None is touched.
pub fn times_there_is_room_for(bytes: usize, most: usize) -> usize {
    let probes = (0..most).map_while(|_| try_with_capacity::<u8>(bytes).ok());
    black_box(Vec::from_iter(probes)).len()
}

/// Whether this process could fill `bytes` more of memory.
///
/// That an allocation succeeds is not enough: the system may grant more than it has, and kill the
/// process that then uses it.
pub fn has_room_for(bytes: u64) -> bool {
    /// Filling this many bytes takes less time than asking the system whether it has them.
    const TRIFLE: u64 = 16 << 20;

    if bytes <= TRIFLE {
        return true;
    }
    available_bytes().is_none_or(|available| bytes <= available)
        && usize::try_from(bytes).is_ok_and(|bytes| try_zeroed::<u8>(bytes).map(black_box).is_ok())
}

/// What is left of the machine's memory or, if that is less, of a container's allowance.
fn available_bytes() -> Option<u64> {
    let mut system = System::new();
    system.refresh_memory();
    // On a system that does not tell, `cgroup_limits` would panic.
    (system.total_memory() > 0).then(|| {
        // A group's `free_memory` takes cached files for used, though they give way on demand.
        let group = system.cgroup_limits();
        let allowance =
            group.map_or(u64::MAX, |group| group.total_memory.saturating_sub(group.rss));
        allowance.min(system.available_memory())
    })
}
