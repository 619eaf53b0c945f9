//! From the fields of a CSV row or a JSON object to a record.

use std::borrow::Cow;
use std::collections::VecDeque;

use super::columns::{BoardColumns, Columns};
use super::record::{ColumnsUsed, Fields, Label, ReadOptions, Record, Wants};
use super::rivals::Rivals;
use super::values;
use crate::puzzle::{Board, Goal, Size};
use crate::text::boards::{parse_board, parse_goal, parse_puzzle};
use crate::text::error::{ParseError, Problem, Role, excerpt};

/// One field of a row.
#[derive(Clone)]
pub(super) enum Field<'a> {
    Text(Cow<'a, str>),
    /// A JSON number.
    Number(&'a str),
    Null,
}

impl Field<'_> {
    pub(super) fn text(&self) -> &str {
        match self {
            Field::Text(text) => text,
            Field::Number(digits) => digits,
            Field::Null => "",
        }
    }
}

/// What a title, or the object around a list, says of every record under it.
#[derive(Clone, Default)]
pub(super) struct Inherited {
    pub(super) goal: String,
    /// The size, the rows and the columns, as they were written.
    pub(super) size: [String; 3],
}

pub(super) struct FieldRow<'a> {
    pub(super) line: u64,
    pub(super) columns: &'a Columns,
    pub(super) fields: &'a [Field<'a>],
    pub(super) inherited: &'a Inherited,
    pub(super) is_damaged: bool,
}

/// The records that have been read, and what is known about them all.
pub(super) struct Records {
    pub(super) options: ReadOptions,
    pub(super) ready: VecDeque<Record>,
    pub(super) rivals: Rivals,
    pub(super) used: ColumnsUsed,
}

impl Records {
    /// Notes the names of the columns that rows will be read from.
    pub(super) fn use_columns(&mut self, columns: &Columns) {
        const MOST_NAMES: usize = 8;
        let note = |names: &mut Vec<String>, used: &[usize]| {
            let name = match *used {
                [] => return,
                [column] => columns.names[column].clone(),
                [first, .., last] => format!("{} to {}", columns.names[first], columns.names[last]),
            };
            names.extend((!names.contains(&name) && names.len() < MOST_NAMES).then_some(name));
        };
        columns.board.iter().for_each(|place| note(&mut self.used.board, &place.columns));
        columns.goal.iter().for_each(|place| note(&mut self.used.goal, &place.columns));
        note(&mut self.used.answer, columns.answer.as_slice());
        note(&mut self.used.value, columns.value.as_slice());
    }

    #[inline]
    pub(super) fn record(&mut self, row: &FieldRow<'_>) -> Record {
        let columns = row.columns;
        if let Some(answer) = columns.answer.filter(|_| self.rivals.wants_more()) {
            let suspects =
                columns.suspects.iter().map(|&column| (&*columns.names[column], row.text(column)));
            self.rivals.count(&columns.names[answer], suspects);
        }
        let mut fields = Fields {
            id: row.label(columns.id),
            name: row.label(columns.name),
            answer: columns.answer.map(|column| row.answer(column)),
            value: columns.value.and_then(|column| values::number(row.text(column))),
            group: columns.group.map(|column| row.text(column).into()),
            goal: None,
        };
        let board = row.check(&fields, &self.options).and_then(|()| row.puzzle(&self.options));
        let board = board.map(|(board, goal)| {
            fields.goal = goal;
            board
        });
        let fields = (fields != Fields::default()).then(|| Box::new(fields));
        Record { line: row.line, board, fields }
    }
}

impl FieldRow<'_> {
    #[inline]
    fn text(&self, column: usize) -> &str {
        self.fields.get(column).map_or("", Field::text)
    }

    fn label(&self, column: Option<usize>) -> Option<Label> {
        match self.fields.get(column?) {
            Some(Field::Number(digits)) => Some(Label::Number((*digits).into())),
            Some(Field::Null) => None,
            text => Some(Label::Text(text.map_or("", Field::text).into())),
        }
    }

    fn answer(&self, column: usize) -> String {
        let is_unsolvable =
            self.columns.solvable.is_some_and(|own| self.text(own).eq_ignore_ascii_case("false"));
        match self.fields.get(column) {
            _ if is_unsolvable && self.text(column).is_empty() => "unsolvable".into(),
            Some(Field::Null) => "null".into(),
            _ => self.text(column).into(),
        }
    }

    /// Refuses a row that lacks what is wanted, or has a used field that is not valid text.
    #[inline]
    fn check(&self, fields: &Fields, options: &ReadOptions) -> Result<(), ParseError> {
        let columns = self.columns;
        let is_needed = |&column: &usize| {
            columns.is_used(column)
                && (columns.answer != Some(column) || options.wants == Wants::Answers)
        };
        let is_damaged = |&column: &usize| self.text(column).contains(char::REPLACEMENT_CHARACTER);
        if self.is_damaged
            && let Some(column) = (0..columns.names.len()).filter(is_needed).find(is_damaged)
        {
            return Err(Problem::NotText(excerpt(self.text(column))).into());
        }
        match options.wants {
            Wants::Answers if fields.answer.is_none() => Err(Problem::Lacks(Role::Answer).into()),
            Wants::Values if columns.value.is_none() => Err(Problem::Lacks(Role::Value).into()),
            Wants::Values if fields.value.is_none() => Err(Problem::NoValue.into()),
            _ => Ok(()),
        }
    }

    /// The text of a board that may be spread over columns. An empty cell is the blank.
    #[inline]
    fn joined(&self, place: &BoardColumns) -> Cow<'_, str> {
        let cells = || place.columns.iter().map(|&column| self.text(column).trim());
        match place.columns[..] {
            [column] => self.text(column).into(),
            _ if cells().all(str::is_empty) => "".into(),
            _ => {
                let separator = |cell: usize| {
                    if place.shape.is_some_and(|shape| cell.is_multiple_of(shape.cols())) {
                        "/"
                    } else {
                        ","
                    }
                };
                let cell = |(index, text)| {
                    [
                        if index == 0 { "" } else { separator(index) },
                        if str::is_empty(text) { "0" } else { text },
                    ]
                };
                cells().enumerate().flat_map(cell).collect::<String>().into()
            }
        }
    }

    /// What this row says of the records inside it.
    pub(super) fn bequest(&self) -> Inherited {
        Inherited { goal: self.goal().into(), size: self.stated_size().map(String::from) }
    }

    #[inline]
    fn goal(&self) -> Cow<'_, str> {
        let own = self.columns.goal.as_ref().map(|place| self.joined(place));
        own.filter(|goal| goal.contains(char::is_alphanumeric))
            .unwrap_or(Cow::from(&self.inherited.goal))
    }

    #[inline]
    fn stated_size(&self) -> [&str; 3] {
        [0, 1, 2].map(|part| {
            let own = self.columns.size[part].map(|column| self.text(column));
            own.filter(|text| text.contains(char::is_numeric)).unwrap_or(&self.inherited.size[part])
        })
    }

    #[inline]
    fn puzzle(&self, options: &ReadOptions) -> Result<(Board, Option<Goal>), ParseError> {
        let text = self.joined(self.columns.board.as_ref().ok_or(Problem::NoBoardKey)?);
        let (board, goal) = puzzle(&text, &self.goal(), self.stated_size(), options.size)?;
        if goal.is_none() {
            if let Some(problem) = self.columns.lacks_goal(options) {
                return Err(problem.into());
            }
            if let Some(place) = self
                .columns
                .spare
                .iter()
                .find(|place| !options.has_goal && self.holds_another(place, &board))
            {
                return Err(
                    Problem::SpareBoard(excerpt(&self.columns.names[place.columns[0]])).into()
                );
            }
        }
        Ok((board, goal))
    }

    #[inline]
    fn holds_another(&self, place: &BoardColumns, board: &Board) -> bool {
        let (text, cells) = (self.joined(place), board.size().cells());
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        // A spreadsheet may have dropped the zero from the front of it.
        let is_other =
            |text: &str| parse_board(text, Some(board.size())).is_ok_and(|other| other != *board);
        (cells - 1..=4 * cells).contains(&digits)
            && (is_other(&text) || (digits == text.len() && is_other(&format!("0{text}"))))
    }
}

/// Reads a board and its goal. Whichever of them, or of the sizes, shows the shape lends it to the others.
#[inline]
pub(super) fn puzzle(
    board: &str,
    goal: &str,
    stated: [&str; 3],
    size: Option<Size>,
) -> Result<(Board, Option<Goal>), ParseError> {
    let parsed = match stated {
        ["", "", ""] => parse_puzzle(board, size),
        _ => of_stated_size(board, stated, size),
    };
    if goal.is_empty() {
        return parsed;
    }
    let goal = parse_goal(goal, parsed.as_ref().map_or(size, |parsed| Some(parsed.0.size())));
    let (board, own_goal) = match (parsed, &goal) {
        (Err(error), Ok(Goal::Board(goal))) if size.is_none() && stated == [""; 3] => {
            parse_puzzle(board, Some(goal.size())).map_err(|_| error)?
        }
        (parsed, _) => parsed?,
    };
    let goal = goal.map_err(Problem::InGoal)?;
    match own_goal {
        Some(own) if own != goal => Err(Problem::Several.into()),
        _ => Ok((board, Some(goal))),
    }
}

/// A board that fits what its record says of its size, its rows and its columns.
fn of_stated_size(
    board: &str,
    stated: [&str; 3],
    size: Option<Size>,
) -> Result<(Board, Option<Goal>), ParseError> {
    let number = |text: &str| text.parse::<usize>().ok();
    let numbers = |text: &str| {
        text.trim_end_matches(".0")
            .split(|c: char| !c.is_ascii_digit())
            .filter_map(number)
            .collect::<Vec<_>>()
    };
    let [whole, rows, cols] = stated.map(numbers);
    let fits = |size: Size| {
        let is_square = size.rows() == size.cols();
        let is_whole = match whole[..] {
            [] => true,
            [number] => {
                (is_square && number == size.rows()) || size.cells().wrapping_sub(number) <= 1
            }
            _ => whole == [size.rows(), size.cols()],
        };
        is_whole
            && rows.iter().all(|&rows| rows == size.rows())
            && cols.iter().all(|&cols| cols == size.cols())
    };
    let as_written = parse_puzzle(board, size);
    if as_written.as_ref().is_ok_and(|parsed| fits(parsed.0.size())) {
        return as_written;
    }
    let sides = || 2..=Size::MAX_CELLS / 2;
    let shapes: Vec<Size> = match (&whole[..], &rows[..], &cols[..]) {
        ([rows, cols], ..) | (_, [rows], [cols]) => Size::new(*rows, *cols).into_iter().collect(),
        (_, [rows], _) => sides().flat_map(|cols| Size::new(*rows, cols)).collect(),
        (.., [cols]) => sides().flat_map(|rows| Size::new(rows, *cols)).collect(),
        _ => Vec::new(),
    };
    let mut shapes =
        shapes.into_iter().filter(|&shape| fits(shape) && size.is_none_or(|size| size == shape));
    let said =
        || stated.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" by ");
    shapes
        .find_map(|shape| parse_puzzle(board, Some(shape)).ok())
        .map_or_else(|| as_written.and(Err(Problem::StatedSize(excerpt(&said())).into())), Ok)
}
