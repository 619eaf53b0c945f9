use super::{Move, Size};

/// A valid position: every tile once, and one blank, which is written 0.
///
/// ```
/// use tilebase::{Board, Move};
///
/// let board: Board = "1 2 3/4 5 6/7 0 8".parse()?;
/// assert_eq!(board.after(Move::Right).unwrap().tiles(), [1, 2, 3, 4, 5, 6, 7, 8, 0]);
/// assert_eq!(board.after(Move::Down), None);
/// # Ok::<(), tilebase::text::ParseError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Board {
    tiles: Tiles,
    size: Size,
    blank: u8,
}

/// Every size that has tables fits inline, padded with zeros.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Tiles {
    Inline([u8; Board::INLINE]),
    Heap(Box<[u8]>),
}

/// Why some numbers are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum BoardError {
    #[error("this size has {expected} cells, but {found} were given")]
    Count { expected: usize, found: usize },
    #[error("{} is too high: this size has tiles 1 to {highest} and a blank", high_name(*.tile))]
    TooHigh { tile: usize, highest: usize },
    #[error("{} appears {} and {} is missing", name(*.tile, "tile "), times(*.count), name(*.missing, ""))]
    Repeated { tile: usize, count: usize, missing: usize },
}

/// A reader cuts a very long number down to one that it can hold, which must not be quoted.
fn high_name(tile: usize) -> String {
    if tile < 1_000_000_000 {
        format!("tile {tile}")
    } else {
        "a tile of ten digits or more".into()
    }
}

fn name(tile: usize, prefix: &str) -> String {
    if tile == 0 { "the blank".into() } else { format!("{prefix}{tile}") }
}

fn times(count: usize) -> String {
    if count == 2 { "twice".into() } else { format!("{count} times") }
}

/// The blank's cell, if up to 16 tiles are a permutation. No branch depends on a tile.
#[inline(always)]
pub(crate) fn blank_if_valid<T: Copy + Into<usize>>(tiles: &[T]) -> Option<usize> {
    let mut seen = 0u32;
    let mut all = 0;
    let mut blank = 0;
    for (cell, &tile) in tiles.iter().enumerate() {
        let tile = tile.into();
        seen |= 1u32.wrapping_shl(tile as u32);
        all |= tile;
        blank = std::hint::select_unpredictable(tile == 0, cell, blank);
    }
    (all < Board::INLINE && seen == (1 << tiles.len()) - 1).then_some(blank)
}

impl Board {
    pub(crate) const INLINE: usize = 16;

    /// Checks tiles given in reading order, with 0 for the blank.
    #[inline]
    pub fn new<T: Copy + Into<usize>>(size: Size, tiles: &[T]) -> Result<Board, BoardError> {
        Board::if_valid_and_inline(size, tiles).map_or_else(|| Board::counted(size, tiles), Ok)
    }

    /// The quick part of [`Board::new`], for up to 16 cells.
    #[inline(always)]
    pub(crate) fn if_valid_and_inline<T: Copy + Into<usize>>(
        size: Size,
        tiles: &[T],
    ) -> Option<Board> {
        if tiles.len() != size.cells() || tiles.len() > Board::INLINE {
            return None;
        }
        let blank = blank_if_valid(tiles)?;
        let packed = tiles.iter().rfold(0, |packed, &tile| packed << 8 | tile.into() as u128);
        Some(Board::from_padded(size, packed.to_le_bytes(), blank))
    }

    #[inline(never)]
    fn counted<T: Copy + Into<usize>>(size: Size, tiles: &[T]) -> Result<Board, BoardError> {
        let cells = size.cells();
        if tiles.len() != cells {
            return Err(BoardError::Count { expected: cells, found: tiles.len() });
        }
        let mut counts = [0u16; Size::MAX_CELLS];
        for tile in tiles.iter().map(|&tile| tile.into()) {
            let too_high = BoardError::TooHigh { tile, highest: cells - 1 };
            *counts[..cells].get_mut(tile).ok_or(too_high)? += 1;
        }
        let counts = &counts[..cells];
        if let Some(missing) = counts.iter().position(|&count| count == 0) {
            let tile = counts.iter().position(|&count| count > 1).unwrap_or_default();
            return Err(BoardError::Repeated { tile, count: counts[tile].into(), missing });
        }
        Ok(Board::from_fn(size, |cell| tiles[cell].into() as u8))
    }

    /// The caller vouches that `tile_at` gives a permutation.
    pub(crate) fn from_fn(size: Size, mut tile_at: impl FnMut(usize) -> u8) -> Board {
        let cells = size.cells();
        let tiles = if cells <= Board::INLINE {
            Tiles::Inline(std::array::from_fn(|cell| if cell < cells { tile_at(cell) } else { 0 }))
        } else {
            Tiles::Heap((0..cells).map(tile_at).collect())
        };
        let mut board = Board { tiles, size, blank: 0 };
        board.blank = board.cell_of(0).unwrap_or_default() as u8;
        board
    }

    /// The caller vouches for a permutation, padded with zeros, whose blank is at `blank`.
    #[inline]
    pub(crate) fn from_padded(size: Size, tiles: [u8; Board::INLINE], blank: usize) -> Board {
        Board { tiles: Tiles::Inline(tiles), size, blank: blank as u8 }
    }

    /// The rows and columns.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles in reading order, with 0 for the blank.
    #[inline]
    pub fn tiles(&self) -> &[u8] {
        match &self.tiles {
            Tiles::Inline(tiles) => &tiles[..self.size.cells()],
            Tiles::Heap(tiles) => tiles,
        }
    }

    /// The tiles of a board of up to 16 cells, padded with zeros.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8; Board::INLINE] {
        match &self.tiles {
            Tiles::Inline(tiles) => tiles,
            Tiles::Heap(_) => unreachable!("only boards of up to 16 cells have tables"),
        }
    }

    /// The tiles, a row at a time.
    pub fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.tiles().chunks(self.size.cols())
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank.into()
    }

    /// The cell that holds a tile.
    pub fn cell_of(&self, tile: u8) -> Option<usize> {
        self.tiles().iter().position(|&other| other == tile)
    }

    /// Each tile's cell, indexed by tile.
    pub(crate) fn cells_by_tile(&self) -> [u8; Size::MAX_CELLS] {
        let mut cells = [0; Size::MAX_CELLS];
        for (cell, &tile) in self.tiles().iter().enumerate() {
            cells[usize::from(tile)] = cell as u8;
        }
        cells
    }

    /// Moves the blank and returns the tile that slid. An illegal move changes nothing.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Option<u8> {
        self.size.neighbour(self.blank(), step).map(|cell| self.slide_from(cell))
    }

    /// Slides the tile at `cell`, which the caller knows to be beside the blank, and returns it.
    #[inline]
    pub(crate) fn slide_from(&mut self, cell: usize) -> u8 {
        let blank = std::mem::replace(&mut self.blank, cell as u8);
        let tiles = self.tiles_mut();
        let tile = std::mem::take(&mut tiles[cell]);
        tiles[usize::from(blank)] = tile;
        tile
    }

    /// The board after a move, if it is legal.
    pub fn after(&self, step: Move) -> Option<Board> {
        let mut next = self.clone();
        next.slide(step).map(|_| next)
    }

    /// The board after those of some moves that are legal.
    pub(crate) fn after_all(&self, moves: &[Move]) -> Board {
        let mut board = self.clone();
        for &step in moves {
            board.slide(step);
        }
        board
    }

    /// The boards one move away, in `UDLR` order.
    pub(crate) fn neighbours(&self) -> impl Iterator<Item = Board> + use<> {
        Move::ALL.map(|step| self.after(step)).into_iter().flatten()
    }

    /// The move that slides this tile, if it is beside the blank.
    pub fn move_of_tile(&self, tile: u8) -> Option<Move> {
        let tile_at = |step| self.size.neighbour(self.blank(), step).map(|cell| self.tiles()[cell]);
        Move::ALL.into_iter().find(|&step| tile_at(step) == Some(tile))
    }

    /// The board with two cells, neither of them the blank's, exchanged.
    pub(crate) fn swapped(&self, a: usize, b: usize) -> Board {
        let mut board = self.clone();
        board.tiles_mut().swap(a, b);
        board
    }

    #[inline]
    fn tiles_mut(&mut self) -> &mut [u8] {
        match &mut self.tiles {
            Tiles::Inline(tiles) => tiles,
            Tiles::Heap(tiles) => tiles,
        }
    }
}

impl std::fmt::Debug for Board {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.rows()).finish()
    }
}
