//! The blank's row and column, where a text gives them beside its board.

use std::ops::Range;

use super::code::{is_compared, name_before};
use super::literal::{Literal, Number, numbers};
use super::text::Text;
use crate::Board;
use crate::text::names::{is_blank_name, words};

/// So many numbers on each side of a board are near it.
const NEAR: usize = 12;

/// Numbers that equal the blank's position on one board, and so may be that position.
#[derive(Clone, Debug)]
pub(crate) struct BlankPosition {
    numbers: Vec<(Coordinate, Range<usize>)>,
    /// The number of the first row, column and cell: 0 or 1.
    origin: usize,
    /// Whether they have a name such as `blank_row`.
    pub(crate) is_named: bool,
}

#[derive(Clone, Copy, Debug)]
enum Coordinate {
    Row,
    Column,
    Cell,
}

/// The ways to give a position, the likeliest first.
const FORMS: [&[Coordinate]; 3] = [
    &[Coordinate::Row, Coordinate::Column],
    &[Coordinate::Column, Coordinate::Row],
    &[Coordinate::Cell],
];

impl Coordinate {
    fn of_blank(self, board: &Board) -> usize {
        let (row, column) = board.size().row_col(board.blank());
        match self {
            Coordinate::Row => row,
            Coordinate::Column => column,
            Coordinate::Cell => board.blank(),
        }
    }
}

impl BlankPosition {
    /// All that could be the position of a literal's blank, the likeliest first.
    pub(crate) fn near(text: &Text, start: &Literal) -> Vec<BlankPosition> {
        let boards = text.literals(&[start.board.size()]);
        let mut numbers = numbers(&text.code);
        numbers.retain(|number| !boards.iter().any(|board| board.overlaps(&number.span)));
        let after_start = numbers.partition_point(|number| number.span.start < start.span().start);
        let mut places: Vec<usize> =
            (after_start.saturating_sub(NEAR)..numbers.len().min(after_start + NEAR)).collect();
        places.sort_by_key(|place| place.abs_diff(after_start));

        let mut positions = Vec::new();
        for origin in [0, 1] {
            for form in FORMS {
                for &place in &places {
                    let Some(numbers) = numbers.get(place..place + form.len()) else { continue };
                    positions.extend(BlankPosition::at(text, &start.board, numbers, form, origin));
                }
            }
        }
        positions.sort_by_key(|position| !position.is_named);
        positions
    }

    fn at(
        text: &Text,
        board: &Board,
        numbers: &[Number],
        form: &[Coordinate],
        origin: usize,
    ) -> Option<BlankPosition> {
        let mut position = BlankPosition { numbers: Vec::new(), origin, is_named: false };
        for (&coordinate, number) in form.iter().zip(numbers) {
            let is_equal = usize::try_from(number.value) == Ok(coordinate.of_blank(board) + origin);
            if !is_equal || !is_value(&text.code, &number.span) {
                return None;
            }
            let name = name_before(&text.code, number.span.start);
            position.is_named |= words(name).any(|word| is_blank_name(&word));
            position.numbers.push((coordinate, number.span.clone()));
        }
        Some(position)
    }

    /// Each place, and its number for another board.
    pub(super) fn for_board(&self, board: &Board) -> impl Iterator<Item = (Range<usize>, usize)> {
        let number = move |coordinate: Coordinate| coordinate.of_blank(board) + self.origin;
        self.numbers.iter().map(move |(coordinate, span)| (span.clone(), number(*coordinate)))
    }
}

/// A number in a sum or a comparison is part of the program's logic, which must not change.
fn is_value(code: &str, span: &Range<usize>) -> bool {
    let operators = ['+', '-', '*', '/', '%', '<', '>'];
    !is_compared(code, span)
        && !code[..span.start].trim_end_matches(' ').ends_with(operators)
        && !code[span.end..].trim_start_matches(' ').starts_with(operators)
}
