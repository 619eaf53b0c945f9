//! From the fields of a CSV row or a JSON object to a record.

use std::borrow::Cow;

use super::columns::{BoardColumns, Columns};
use super::record::{ColumnsUsed, Fields, Label, ReadOptions, Record, Wants};
use super::values;
use crate::puzzle::{Board, Goal, Size};
use crate::text::answers::could_be_answer;
use crate::text::boards::{Listed, parse_goal, parse_puzzle};
use crate::text::characters::Encoding;
use crate::text::error::{ParseError, Problem, Role, excerpt};
use crate::text::json::Field;

/// The rows that are looked at for a second answer column, before any is graded.
pub(super) const SAMPLE_ROWS: usize = 100;

/// A goal and a size that stand above a header, or beside a JSON list.
#[derive(Clone, Default)]
pub(super) struct Inherited<'a> {
    pub(super) goal: Cow<'a, str>,
    pub(super) size: Option<Size>,
}

impl Inherited<'_> {
    /// The same with the goal and the size that some fields give.
    pub(super) fn with_fields<'a>(
        &'a self,
        columns: &Columns,
        fields: &'a [Field<'_>],
    ) -> Inherited<'a> {
        let goal = columns
            .goal
            .as_ref()
            .map(|goal| board_text(goal, fields))
            .filter(|goal| !goal.trim().is_empty());
        let size = match stated_sizes(columns, fields)[..] {
            [rows, cols, ..] => Size::new(rows, cols).ok(),
            _ => None,
        };
        Inherited { goal: goal.unwrap_or(Cow::Borrowed(&self.goal)), size: size.or(self.size) }
    }

    pub(super) fn goal(&self, size: Option<Size>) -> Result<Option<Goal>, ParseError> {
        (!self.goal.is_empty())
            .then(|| parse_goal(&self.goal, size).map_err(ParseError::in_goal))
            .transpose()
    }
}

/// Makes records, and keeps what is known about the columns of all of them.
#[derive(Default)]
pub(super) struct RowReader {
    pub(super) options: ReadOptions,
    pub(super) used: ColumnsUsed,
    /// The rows so far, and for each column of unknown name, on how many it could be the answer.
    rows: usize,
    possible_answers: Vec<(Problem, usize)>,
}

impl RowReader {
    pub(super) fn new(options: ReadOptions) -> RowReader {
        RowReader { options, ..RowReader::default() }
    }

    /// The record for a board that has no columns.
    pub(super) fn listed(&self, listed: Listed, inherited: &Inherited<'_>) -> Record {
        let puzzle = listed.board.and_then(|board| match self.options.wants {
            Wants::Answers => Err(Problem::Lacks(Role::Answer).into()),
            Wants::Values => Err(Problem::NoValue.into()),
            Wants::Boards => Ok((listed.goal.or(inherited.goal(Some(board.size()))?), board)),
        });
        let id = listed.number.map(|number| Label::Number(number.to_string()));
        let goal = puzzle.as_ref().ok().and_then(|puzzle| puzzle.0.clone());
        Record::with_fields(
            listed.line,
            puzzle.map(|puzzle| puzzle.1),
            Fields { id, goal, ..Fields::default() },
        )
    }

    pub(super) fn record(
        &mut self,
        line: u64,
        columns: &Columns,
        fields: &[Field<'_>],
        inherited: &Inherited<'_>,
    ) -> Record {
        let label = |column: Option<usize>| {
            let field =
                fields.get(column?).filter(|field| !field.is_null() && !field.is_damaged)?;
            Some(if field.is_number() { Label::Number } else { Label::Text }(
                field.text.to_string(),
            ))
        };
        let mut found = Fields {
            id: label(columns.id),
            name: label(columns.name),
            group: columns
                .group
                .map(|_| label(columns.group).map_or(String::new(), |group| group.as_str().into())),
            ..Fields::default()
        };
        let board = self.read(columns, fields, &inherited.with_fields(columns, fields), &mut found);
        self.count_row(columns, fields, board.as_ref().ok());
        Record::with_fields(line, board, found)
    }

    fn read(
        &self,
        columns: &Columns,
        fields: &[Field<'_>],
        own: &Inherited<'_>,
        found: &mut Fields,
    ) -> Result<Board, ParseError> {
        let is_transcoded = self.options.encoding != Encoding::default();
        for column in
            [columns.id, columns.name, columns.group, columns.wanted].into_iter().flatten()
        {
            if fields.get(column).is_some_and(|field| {
                field.is_damaged || (is_transcoded && field.text.contains('\u{fffd}'))
            }) {
                return Err(Problem::NotText(excerpt(&columns.names[column])).into());
            }
        }
        let board;
        (board, found.goal) = self.puzzle(columns, fields, own)?;
        if found.goal.is_none() && !self.options.has_goal {
            refuse_spare_board(&board, columns, fields)?;
        }
        let wanted =
            columns.wanted.and_then(|column| fields.get(column)).filter(|field| !field.is_null());
        let is_false = |column: usize| {
            fields.get(column).is_some_and(|field| field.text.trim().eq_ignore_ascii_case("false"))
        };
        match self.options.wants {
            Wants::Answers if columns.solvable.is_some_and(is_false) => {
                let moves = wanted.map_or("", |field| field.text.trim());
                found.answer = Some(format!("solvable: false\n{moves}"));
            }
            Wants::Answers => found.answer = wanted.map(|field| field.text.to_string()),
            Wants::Values => {
                found.value = Some(
                    wanted.and_then(|field| values::number(&field.text)).ok_or(Problem::NoValue)?,
                )
            }
            Wants::Boards => {}
        }
        // An object may lack its reply, but a file in which none has one lacks the column.
        if columns.wanted.is_none() && self.used.answer.is_empty() {
            columns.require_wanted(&self.options).or_else(|problem| {
                if matches!(problem, Problem::NoSuchColumn { .. }) && found.goal.is_some() {
                    Ok(())
                } else {
                    Err(problem)
                }
            })?;
        }
        Ok(board)
    }

    fn puzzle(
        &self,
        columns: &Columns,
        fields: &[Field<'_>],
        own: &Inherited<'_>,
    ) -> Result<(Board, Option<Goal>), ParseError> {
        let place = columns.board.as_ref().ok_or(Problem::NoBoardKey)?;
        let (text, size) =
            (board_text(place, fields), self.options.size.or(own.size).or(place.shape));
        let stated = stated_sizes(columns, fields);
        let misfit = || {
            Problem::StatedSize(stated.iter().map(usize::to_string).collect::<Vec<_>>().join("x"))
        };
        let (board, arrow) = parse_puzzle(&text, size).or_else(|error| match own.goal(None) {
            // A flat list takes its shape from its goal.
            Ok(Some(Goal::Board(goal))) if size.is_none() => {
                parse_puzzle(&text, Some(goal.size())).or(Err(error))
            }
            _ if !stated.is_empty() && parse_puzzle(&text, None).is_ok() => Err(misfit().into()),
            _ => Err(error),
        })?;
        let (rows, cols, cells) = (board.size().rows(), board.size().cols(), board.size().cells());
        match stated[..] {
            [] => {}
            [number] if [rows, cols, cells, cells - 1].contains(&number) => {}
            [first, second, ..] if [first, second] == [rows, cols] => {}
            _ => return Err(misfit().into()),
        }
        let shape = columns.goal.as_ref().and_then(|goal| goal.shape).unwrap_or(board.size());
        Ok((board, if arrow.is_some() { arrow } else { own.goal(Some(shape))? }))
    }

    /// Notes which columns were read, and which others could be the answer.
    fn count_row(&mut self, columns: &Columns, fields: &[Field<'_>], board: Option<&Board>) {
        if self.options.wants == Wants::Boards {
            return;
        }
        let wanted = if self.options.wants == Wants::Values {
            &mut self.used.value
        } else {
            &mut self.used.answer
        };
        let first = |place: &Option<BoardColumns>| place.as_ref().map(|place| place.columns[0]);
        for (names, column) in [
            (wanted, columns.wanted),
            (&mut self.used.board, first(&columns.board)),
            (&mut self.used.goal, first(&columns.goal)),
        ] {
            let name = column.map(|column| &columns.names[column]);
            names.extend(
                name.filter(|name| !names.contains(name) && names.len() < SAMPLE_ROWS).cloned(),
            );
        }
        let Some((board, answer)) = board.zip(columns.wanted).filter(|_| self.rows < SAMPLE_ROWS)
        else {
            return;
        };
        self.rows += 1;
        for &column in &columns.unknown {
            if fields.get(column).is_some_and(|field| {
                !field.is_null()
                    && !field.written.starts_with(b"{")
                    && could_be_answer(&field.text, board)
            }) {
                let problem = columns.ambiguous(Role::Answer, answer, column);
                match self.possible_answers.iter_mut().find(|known| known.0 == problem) {
                    Some(known) => known.1 += 1,
                    None => self.possible_answers.push((problem, 1)),
                }
            }
        }
    }

    /// People keep the key beside the replies, and grading the key would pass everyone.
    pub(super) fn second_answer_column(&mut self) -> Option<Problem> {
        let found = self.possible_answers.iter().position(|known| 2 * known.1 > self.rows)?;
        Some(self.possible_answers.swap_remove(found).0)
    }
}

/// The text of a board. In a column for each cell, an empty one is the blank.
fn board_text<'a>(place: &BoardColumns, fields: &'a [Field<'_>]) -> Cow<'a, str> {
    let text = |&column: &usize| {
        fields.get(column).filter(|field| !field.is_null()).map_or("", |field| field.text.trim())
    };
    match &place.columns[..] {
        [column] => text(column).into(),
        columns if columns.iter().all(|column| text(column).is_empty()) => "".into(),
        columns => columns
            .iter()
            .map(text)
            .map(|cell| if cell.is_empty() { "0" } else { cell })
            .collect::<Vec<_>>()
            .join(",")
            .into(),
    }
}

/// The numbers in the columns for the size, the rows and the columns.
fn stated_sizes(columns: &Columns, fields: &[Field<'_>]) -> Vec<usize> {
    let [size, rows, cols] =
        columns.size.map(|column| fields.get(column?).map(|field| &*field.text));
    let texts =
        if rows.and(cols).is_some() || size.is_none() { [rows, cols] } else { [size, None] };
    let numbers = texts
        .into_iter()
        .flatten()
        .flat_map(|text| text.trim_end_matches(".0").split(|c: char| !c.is_ascii_digit()));
    numbers.flat_map(str::parse).collect()
}

/// A second board in a row may be the goal.
fn refuse_spare_board(
    board: &Board,
    columns: &Columns,
    fields: &[Field<'_>],
) -> Result<(), Problem> {
    let holds_board = |place: &&BoardColumns| {
        let text = board_text(place, fields);
        let digits = text.bytes().filter(u8::is_ascii_digit).count();
        digits + 1 >= board.size().cells()
            && parse_puzzle(&text, Some(board.size())).is_ok_and(|other| other.0 != *board)
    };
    let spare = columns.spare.iter().find(holds_board);
    spare
        .map_or(Ok(()), |place| Err(Problem::SpareBoard(excerpt(&columns.names[place.columns[0]]))))
}
