//! A table's bytes, in a file or in memory. `docs/file-format.md` describes the layout.

use std::ops::Deref;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::id::TableId;
use super::memory::{Buffer, OutOfMemory};
use crate::parallel;

const MAGIC: &[u8; 8] = b"TILEBASE";
/// The magic bytes, the version, and the header's length and checksum.
const PREAMBLE: usize = 20;
const HEADER_LIMIT: usize = 1 << 20;
const ALIGNMENT: usize = 64;
/// The bytes of entries that one checksum covers.
const BLOCK: usize = 1 << 14;
/// Up to this size, checking a whole table costs about as much as opening it.
const CHECKED_AT_ONCE: usize = 1 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    identity: Identity,
    depths: Vec<u64>,
    checksums: Vec<u32>,
}

#[derive(Serialize, Deserialize, PartialEq)]
struct Identity {
    rows: u8,
    cols: u8,
    blank: u8,
    /// Past 16 cells, the two halves of the mask are combined. It is 0 in the multi-tile metric.
    pattern: u16,
    entry_bytes: u64,
}

impl Identity {
    fn of(id: TableId) -> Identity {
        let rows = id.size.rows() as u8;
        let cols = id.size.cols() as u8;
        let mask = (id.pattern ^ (id.pattern >> u16::BITS)) as u16;
        Identity {
            rows,
            cols,
            blank: id.blank,
            pattern: if id.metric.is_single() { mask } else { 0 },
            entry_bytes: id.bytes() as u64,
        }
    }
}

/// WebAssembly stores no table, so it does without checksums, and without their 16 KB of code.
fn checksum_of(bytes: &[u8]) -> u32 {
    if cfg!(target_family = "wasm") { 0 } else { crc32fast::hash(bytes) }
}

fn header_config() -> impl bincode::config::Config {
    bincode::config::standard().with_fixed_int_encoding().with_limit::<HEADER_LIMIT>()
}

impl Header {
    /// Everything that comes before the entries.
    fn encode(&self, version: u32) -> Vec<u8> {
        let mut body = bincode::serde::encode_to_vec(self, header_config())
            .expect("numbers and vectors always encode");
        body.resize((PREAMBLE + body.len()).next_multiple_of(ALIGNMENT) - PREAMBLE, 0);
        let numbers = [version, body.len() as u32, checksum_of(&body)].map(u32::to_le_bytes);
        [MAGIC, numbers.as_flattened(), &body].concat()
    }

    /// The header of table `id`, and where its entries start.
    fn decode(id: TableId, bytes: &[u8]) -> Result<(Header, usize), Fault> {
        let (preamble, rest) = bytes.split_first_chunk::<PREAMBLE>().ok_or(Fault::NotATable)?;
        let numbers = preamble.strip_prefix(MAGIC).ok_or(Fault::NotATable)?.as_chunks().0;
        let [version, length, checksum] = [0, 1, 2].map(|i| u32::from_le_bytes(numbers[i]));
        if version != id.version {
            return Err(Fault::Version { expected: id.version, found: version });
        }
        let body = rest
            .get(..length as usize)
            .filter(|body| body.len() <= HEADER_LIMIT && checksum_of(body) == checksum)
            .ok_or(Fault::Header)?;
        let (header, _): (Header, _) =
            bincode::serde::decode_from_slice(body, header_config()).map_err(|_| Fault::Header)?;
        if header.identity != Identity::of(id) {
            return Err(Fault::OtherTable);
        }
        let boards = header.depths.iter().try_fold(0u64, |sum, &count| sum.checked_add(count));
        if header.checksums.len() != id.bytes().div_ceil(BLOCK) || boards != Some(id.reachable()) {
            return Err(Fault::Header);
        }
        let start = PREAMBLE + body.len();
        if bytes.len() != start + id.bytes() {
            return Err(Fault::Length { expected: start + id.bytes(), found: bytes.len() });
        }
        Ok((header, start))
    }
}

/// Why a file is not the table that its name promises.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Fault {
    #[error("it cannot be read: {0}")]
    Io(#[from] std::io::Error),
    #[error("it does not start like a table")]
    NotATable,
    #[error("it has format version {found}, not {expected}")]
    Version { expected: u32, found: u32 },
    #[error("its header is corrupt")]
    Header,
    #[error("it holds another table")]
    OtherTable,
    #[error("it has {found} bytes, not {expected}")]
    Length { expected: usize, found: usize },
    #[error("block {block} fails its checksum")]
    Checksum { block: usize },
    #[error("entry {entry} breaks the rule that {rule}")]
    Rule { entry: usize, rule: &'static str },
    #[error("its entries do not lead to the goal")]
    NoPath,
    #[error("its header miscounts the boards at each depth")]
    Depths,
    #[error("it differs from a fresh build")]
    Differs,
    #[error("it could not be compared with a fresh build: {0}")]
    Unchecked(#[from] OutOfMemory),
}

/// A block failed its checksum when it was first read, or the entries did not lead to the goal.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Damaged {
    pub(super) table: TableId,
    block: Option<u32>,
}

impl Damaged {
    pub(super) fn without_path(table: TableId) -> Damaged {
        Damaged { table, block: None }
    }

    pub(super) fn has_right_checksums(self) -> bool {
        self.block.is_none()
    }
}

impl From<Damaged> for Fault {
    fn from(damaged: Damaged) -> Fault {
        damaged.block.map_or(Fault::NoPath, |block| Fault::Checksum { block: block as usize })
    }
}

/// Where a table's bytes are.
pub(super) enum Bytes {
    Owned(Buffer),
    #[cfg(not(target_family = "wasm"))]
    Mapped(memmap2::Mmap),
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline(always)]
    fn deref(&self) -> &[u8] {
        match self {
            Bytes::Owned(bytes) => bytes,
            #[cfg(not(target_family = "wasm"))]
            Bytes::Mapped(bytes) => bytes,
        }
    }
}

/// A table whose header is valid. No entry is handed out before its block's checksum has passed.
pub(super) struct Table {
    id: TableId,
    bytes: Bytes,
    start: usize,
    header: Header,
    passed: Box<[AtomicBool]>,
    all_passed: AtomicBool,
}

impl Table {
    pub(super) fn from_bytes(id: TableId, bytes: Bytes) -> Result<Table, Fault> {
        let (header, start) = Header::decode(id, &bytes)?;
        let table = Table::new(id, bytes, start, header, false);
        if id.bytes() <= CHECKED_AT_ONCE {
            table.entries()?;
        }
        Ok(table)
    }

    /// A table in memory, whose entries `fill` writes.
    pub(super) fn assemble(
        id: TableId,
        depths: Vec<u64>,
        threads: usize,
        fill: impl FnOnce(&mut [u8]),
    ) -> Result<Table, OutOfMemory> {
        let checksums = vec![0; id.bytes().div_ceil(BLOCK)];
        let mut header = Header { identity: Identity::of(id), depths, checksums };
        let start = header.encode(id.version).len();
        let mut bytes = Buffer::zeroed(start + id.bytes())?;
        let (front, entries) = bytes.split_at_mut(start);
        fill(entries);
        let blocks = entries.chunks(BLOCK).zip(&mut header.checksums);
        parallel::for_each(threads, blocks, |(block, sum)| *sum = checksum_of(block));
        front.copy_from_slice(&header.encode(id.version));
        Ok(Table::new(id, Bytes::Owned(bytes), start, header, true))
    }

    fn new(id: TableId, bytes: Bytes, start: usize, header: Header, passed: bool) -> Table {
        let flags = header.checksums.iter().map(|_| passed.into()).collect();
        Table { id, bytes, start, header, passed: flags, all_passed: passed.into() }
    }

    /// The whole file.
    pub(super) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// How many placements lie at each distance from the goal.
    pub(super) fn depths(&self) -> &[u64] {
        &self.header.depths
    }

    /// All the entries, after checking any block that has not been checked yet.
    pub(super) fn entries(&self) -> Result<&[u8], Damaged> {
        if !self.all_passed.load(Relaxed) {
            (0..self.passed.len()).try_for_each(|block| self.entry(block * BLOCK).map(drop))?;
            self.all_passed.store(true, Relaxed);
        }
        Ok(&self.bytes[self.start..])
    }

    /// All the entries, if no block is left to check.
    #[inline]
    pub(super) fn checked_entries(&self) -> Option<&[u8]> {
        self.all_passed.load(Relaxed).then(|| &self.bytes[self.start..])
    }

    #[inline(always)]
    pub(super) fn entry(&self, index: usize) -> Result<u8, Damaged> {
        self.lazy_entries().get(index)
    }

    #[inline(always)]
    pub(super) fn lazy_entries(&self) -> Entries<'_> {
        Entries { bytes: &self.bytes[self.start..], passed: &self.passed, table: self }
    }

    #[cold]
    fn check(&self, block: usize) -> Result<(), Damaged> {
        let rest = &self.bytes[self.start + block * BLOCK..];
        if checksum_of(&rest[..rest.len().min(BLOCK)]) != self.header.checksums[block] {
            return Err(Damaged { table: self.id, block: Some(block as u32) });
        }
        self.passed[block].store(true, Relaxed);
        Ok(())
    }
}

/// A table's entries, whose blocks are checked as they are first read.
#[derive(Clone, Copy)]
pub(super) struct Entries<'a> {
    bytes: &'a [u8],
    passed: &'a [AtomicBool],
    table: &'a Table,
}

impl Entries<'_> {
    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Result<u8, Damaged> {
        if !self.passed[index / BLOCK].load(Relaxed) {
            self.table.check(index / BLOCK)?;
        }
        Ok(self.bytes[index])
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, index: usize) {
        super::memory::prefetch(self.bytes, index);
    }
}
