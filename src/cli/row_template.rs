//! Rows of JSON or CSV that differ only in the board and its path.
//!
//! One sample row is written in the usual way, and cut where its board, length and moves stand. The
//! text around them serves for every other row. None of the three ever needs quotes or escapes.

use super::output::{Format, Page};
use crate::internal::push_number;
use crate::report::Solution;
use crate::text::Notation;
use crate::{Board, Path};

/// Values that stand nowhere else in a row.
const SAMPLE_LENGTH: usize = 987_654_321;
const SAMPLE_MOVES: &str = "MOVES";

pub(super) struct RowTemplate {
    before_board: String,
    before_length: String,
    before_moves: String,
    end: String,
}

impl RowTemplate {
    /// For shortest paths to one goal, from boards without labels.
    pub(super) fn new(format: Format, goal: &Board) -> RowTemplate {
        let mut sample = Solution::of_path(goal, goal, &[], Notation::Blank);
        sample.length = Some(SAMPLE_LENGTH);
        sample.moves = Some(SAMPLE_MOVES.into());
        let mut page = Page::new(format, false);
        page.row(&sample);

        let row = String::from_utf8_lossy(&page.bytes);
        let mut rest: &str = &row;
        let mut take_until = |value: &str| {
            let (before, after) = rest
                .split_once(value)
                .expect("a row has its board, length and moves in that order");
            rest = after;
            before.to_owned()
        };
        let before_board = take_until(&goal.to_string());
        let before_length = take_until(&SAMPLE_LENGTH.to_string());
        let before_moves = take_until(SAMPLE_MOVES);
        RowTemplate { before_board, before_length, before_moves, end: rest.into() }
    }

    #[inline]
    pub(super) fn push(&self, board: &Board, path: &Path, notation: Notation, out: &mut Vec<u8>) {
        out.extend_from_slice(self.before_board.as_bytes());
        board.push(out);
        out.extend_from_slice(self.before_length.as_bytes());
        push_number(path.len() as u64, out);
        out.extend_from_slice(self.before_moves.as_bytes());
        notation.push_path(board, path, out);
        out.extend_from_slice(self.end.as_bytes());
    }
}
