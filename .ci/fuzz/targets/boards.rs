//! Any bytes as a file of boards. The first byte chooses a size, and how the bytes arrive.

#![no_main]

use std::io::Read;

use tilebase::text::{ReadOptions, Reader, Wants, parse_board, parse_goal};
use tilebase::{Board, Size};

/// Gives its bytes one at a time, like a slow pipe.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        (&mut self.0).take(1).read(buffer)
    }
}

fn assert_valid(board: &Board) {
    assert_eq!(Board::new(board.size(), board.tiles()).as_ref(), Ok(board));
    assert_eq!(board.to_string().parse::<Board>().ok().as_ref(), Some(board));
}

fn boards(reader: Reader<impl Read>) -> Vec<(u64, Result<Board, String>)> {
    reader.map(|record| (record.line, record.board.map_err(|error| error.to_string()))).collect()
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&choice, bytes)) = data.split_first() else { return };
    let size = [None, None, None, None, Some("3x3"), Some("2x2"), Some("2x3"), Some("4x4")]
        [usize::from(choice % 8)]
    .map(|size| size.parse::<Size>().unwrap());

    let whole = boards(Reader::new(bytes, size));
    assert!(!whole.is_empty(), "an input gives a board or an error");
    for board in whole.iter().filter_map(|(_, board)| board.as_ref().ok()) {
        assert_valid(board);
        assert!(size.is_none_or(|size| size == board.size()));
    }
    if choice & 8 == 0 {
        assert_eq!(boards(Reader::new(Trickle(bytes), size)), whole);
    } else {
        assert!(!boards(Reader::new(Trickle(bytes), size).live()).is_empty());
    }

    for wants in [Wants::Answers, Wants::Values] {
        let mut options = ReadOptions::default();
        (options.wants, options.size) = (wants, size);
        assert!(!boards(Reader::with_options(bytes, options)).is_empty());
    }

    let text = String::from_utf8_lossy(bytes);
    parse_board(&text, size).iter().for_each(assert_valid);
    let _ = parse_goal(&text, size).map_err(|error| error.to_string());
});
