use memmap2::MmapMut;

/// The system refused the memory for building a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not enough memory to build a table ({} MB were refused); free some, or raise the limit",
    .bytes.div_ceil(1_000_000))]
pub struct OutOfMemory {
    bytes: usize,
}

/// Zeroed memory that goes straight back to the system when dropped.
pub(super) fn zeroed(bytes: usize) -> Result<MmapMut, OutOfMemory> {
    let map = MmapMut::map_anon(bytes).map_err(|_| OutOfMemory { bytes })?;
    // Only a hint: with small pages, page faults are much of a large build.
    #[cfg(target_os = "linux")]
    let _ = map.advise(memmap2::Advice::HugePage);
    Ok(map)
}

/// Starts to load a byte that will soon be read.
#[inline(always)]
pub(super) fn prefetch(bytes: &[u8], index: usize) {
    let address = bytes.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
