//! Plain memory for a table, which the system may refuse.

use std::ops::{Deref, DerefMut};

use crate::advice::{ErrorKind, Explain};

const CACHE_LINE: usize = 64;

/// The system refused the memory for building a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not enough memory to build a table ({} MB were refused); free some, or raise the limit",
    .bytes.div_ceil(1_000_000))]
pub struct OutOfMemory {
    bytes: usize,
}

impl Explain for OutOfMemory {
    fn kind(&self) -> ErrorKind {
        ErrorKind::System
    }
}

/// Why there is no table. Neither cause is remembered, so the next call tries again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Unavailable {
    #[error(transparent)]
    Memory(#[from] OutOfMemory),
    #[error("stopped")]
    Stopped,
}

/// Bytes that start as zeros, at the start of a cache line.
pub(super) struct Buffer {
    memory: Box<[u8]>,
    range: std::ops::Range<usize>,
}

impl Buffer {
    pub(super) fn zeroed(bytes: usize) -> Result<Buffer, OutOfMemory> {
        let memory: Box<[u8]> = bytemuck::try_zeroed_slice_box(bytes + CACHE_LINE)
            .map_err(|()| OutOfMemory { bytes })?;
        advise_huge_pages(&memory);
        let start = memory.as_ptr().align_offset(CACHE_LINE);
        Ok(Buffer { memory, range: start..start + bytes })
    }
}

impl Deref for Buffer {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        &self.memory[self.range.clone()]
    }
}

impl DerefMut for Buffer {
    fn deref_mut(&mut self) -> &mut [u8] {
        &mut self.memory[self.range.clone()]
    }
}

/// Words that will all be written soon; `None` if the system refuses them.
pub(super) fn zeroed_for_writing<const N: usize>() -> Option<Box<[u64; N]>> {
    let words: Box<[u64]> = bytemuck::try_zeroed_slice_box(N).ok()?;
    // Only a hint: getting all the pages at once takes half as long as a fault for each.
    #[cfg(target_os = "linux")]
    {
        const PAGE: usize = 4096;
        let pages = &words[words.as_ptr().align_offset(PAGE).min(N)..];
        // SAFETY: the range lies inside `words`, and this advice changes no page's contents.
        unsafe {
            libc::madvise(
                pages.as_ptr().cast_mut().cast(),
                size_of_val(pages),
                libc::MADV_POPULATE_WRITE,
            )
        };
    }
    words.try_into().ok()
}

/// Only a hint: with small pages, page faults are much of a large build.
fn advise_huge_pages(memory: &[u8]) {
    const HUGE_PAGE: usize = 2 << 20;
    let whole_pages = memory
        .get(memory.as_ptr().align_offset(HUGE_PAGE)..)
        .filter(|rest| rest.len() >= HUGE_PAGE);
    #[cfg(target_os = "linux")]
    if let Some(pages) = whole_pages {
        let length = pages.len() - pages.len() % HUGE_PAGE;
        // SAFETY: the pages lie inside `memory`, and this advice changes none of their contents.
        unsafe { libc::madvise(pages.as_ptr().cast_mut().cast(), length, libc::MADV_HUGEPAGE) };
    }
    #[cfg(not(target_os = "linux"))]
    let _ = whole_pages;
}

/// Starts to load an item that will soon be read.
#[inline(always)]
pub(super) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
