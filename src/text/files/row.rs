//! From the fields of a CSV row or a JSON object to a record.

use std::borrow::Cow;

use super::columns::Columns;
use super::families::BoardColumns;
use super::record::{ColumnsUsed, Fields, Label, ReadOptions, Record, Wants};
use crate::puzzle::{Board, Goal, Size};
use crate::text::answers::could_be_answer;
use crate::text::boards::{Listed, parse_goal, parse_puzzle};
use crate::text::characters::{Encoding, simplified};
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
    #[inline(always)]
    pub(super) fn with_fields<'a>(
        &'a self,
        columns: &'a Columns,
        fields: &'a [Field<'a>],
    ) -> Inherited<'a> {
        let row = Row { columns, fields };
        let mut own = Inherited { goal: Cow::Borrowed(&self.goal), size: self.size };
        if let Some(place) = &columns.goal {
            let goal = row.board_text(place);
            if !goal.is_empty() {
                own.goal = goal;
            }
        }
        if let [rows, cols, ..] = row.stated_sizes()[..] {
            own.size = Size::new(rows, cols).ok().or(self.size);
        }
        own
    }

    #[inline]
    pub(super) fn goal(&self, size: Option<Size>) -> Result<Option<Goal>, ParseError> {
        if self.goal.is_empty() {
            return Ok(None);
        }
        parse_goal(&self.goal, size).map(Some).map_err(ParseError::in_goal)
    }
}

/// The fields of one row, and what their names mean.
#[derive(Clone, Copy)]
struct Row<'a> {
    columns: &'a Columns,
    fields: &'a [Field<'a>],
}

impl<'a> Row<'a> {
    /// `None` if there is no such column, or its value is missing.
    #[inline]
    fn field(self, column: Option<usize>) -> Option<&'a Field<'a>> {
        self.fields.get(column?).filter(|field| !field.is_null())
    }

    #[inline]
    fn text(self, column: Option<usize>) -> &'a str {
        self.field(column).map_or("", |field| field.text.trim())
    }

    #[inline]
    fn label(self, column: Option<usize>) -> Option<Label> {
        let field = self.field(column).filter(|field| !field.is_damaged)?;
        let text = String::from(&*field.text);
        Some(if field.is_number() { Label::Number(text) } else { Label::Text(text) })
    }

    /// The text of a board.
    #[inline(always)]
    fn board_text(self, place: &BoardColumns) -> Cow<'a, str> {
        match place.columns[..] {
            [column] => self.text(Some(column)).into(),
            _ => self.joined_cells(place),
        }
    }

    /// In a column for each cell, an empty one is the blank.
    fn joined_cells(self, place: &BoardColumns) -> Cow<'a, str> {
        let mut text = String::new();
        let mut has_tile = false;
        for &column in &place.columns {
            let cell = self.text(Some(column));
            has_tile |= !cell.is_empty();
            text += if cell.is_empty() { "0" } else { cell };
            text.push(',');
        }
        text.pop();
        if has_tile { text.into() } else { "".into() }
    }

    /// The numbers in the columns for the rows and the columns, or else in that for the size.
    #[inline(always)]
    fn stated_sizes(self) -> Vec<usize> {
        match *self.columns {
            Columns { size: None, rows: None, cols: None, .. } => Vec::new(),
            _ => self.read_sizes(),
        }
    }

    fn read_sizes(self) -> Vec<usize> {
        let Columns { size, rows, cols, .. } = *self.columns;
        let has = |column: Option<usize>| column.is_some_and(|column| column < self.fields.len());
        let columns =
            if has(size) && !(has(rows) && has(cols)) { [size, None] } else { [rows, cols] };
        let mut numbers = Vec::new();
        for column in columns.into_iter().flatten() {
            let text = self.text(Some(column)).trim_end_matches(".0");
            numbers.extend(text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse::<usize>));
        }
        numbers
    }

    /// A second board in a row may be the goal.
    fn refuse_spare_board(self, board: &Board) -> Result<(), Problem> {
        for place in &self.columns.spare {
            let text = self.board_text(place);
            let has_enough_digits =
                text.bytes().filter(u8::is_ascii_digit).count() + 1 >= board.size().cells();
            if has_enough_digits
                && let Ok((other, _)) = parse_puzzle(&text, Some(board.size()))
                && other != *board
            {
                return Err(Problem::SpareBoard(excerpt(&self.columns.names[place.columns[0]])));
            }
        }
        Ok(())
    }

    fn answer(self) -> Option<String> {
        let wanted = self.columns.wanted;
        if self.text(self.columns.solvable).eq_ignore_ascii_case("false") {
            return Some(format!("solvable: false\n{}", self.text(wanted)));
        }
        self.field(wanted).map(|field| String::from(&*field.text))
    }
}

/// A column of unknown name that could hold the answers.
struct Rival {
    problem: Problem,
    /// The rows in which it could.
    rows: usize,
}

/// Makes records, and keeps what is known about the columns of all of them.
#[derive(Default)]
pub(super) struct RowReader {
    pub(super) options: ReadOptions,
    pub(super) used: ColumnsUsed,
    /// The rows that have been searched for rivals.
    sampled_rows: usize,
    rivals: Vec<Rival>,
}

impl RowReader {
    pub(super) fn new(options: ReadOptions) -> RowReader {
        RowReader { options, ..RowReader::default() }
    }

    /// The record for a board that has no columns.
    pub(super) fn listed(&self, listed: Listed, inherited: &Inherited<'_>) -> Record {
        let id = listed.number.map(|number| Label::Number(number.to_string()));
        let mut fields = Fields { id, ..Fields::default() };
        let board = listed.board.and_then(|board| match self.options.wants {
            Wants::Answers => Err(Problem::Lacks(Role::Answer).into()),
            Wants::Values => Err(Problem::NoValue.into()),
            Wants::Boards => {
                fields.goal = listed.goal.or(inherited.goal(Some(board.size()))?);
                Ok(board)
            }
        });
        Record::with_fields(listed.line, board, fields)
    }

    #[inline]
    pub(super) fn record(
        &mut self,
        line: u64,
        columns: &Columns,
        fields: &[Field<'_>],
        inherited: &Inherited<'_>,
    ) -> Record {
        let row = Row { columns, fields };
        let mut found = Fields::default();
        if !self.options.skips_labels {
            found.id = row.label(columns.id);
            found.name = row.label(columns.name);
        }
        if columns.group.is_some() {
            let group = row.label(columns.group);
            found.group = Some(group.as_ref().map_or("", Label::as_str).into());
        }
        if columns.metric.is_some() {
            // Other values, such as "accuracy", are about something else.
            found.metric = row.text(columns.metric).to_lowercase().parse().ok();
        }
        let board = self.read(row, &inherited.with_fields(columns, fields), &mut found);
        if self.options.wants != Wants::Boards {
            self.note_columns(columns);
            if let Ok(board) = &board {
                self.look_for_rivals(row, board);
            }
        }
        Record::with_fields(line, board, found)
    }

    #[inline]
    fn read(
        &self,
        row: Row<'_>,
        own: &Inherited<'_>,
        found: &mut Fields,
    ) -> Result<Board, ParseError> {
        let columns = row.columns;
        self.require_valid_text(row)?;
        let (board, goal) = self.puzzle(row, own)?;
        found.goal = goal;
        if found.goal.is_none() && !self.options.has_goal {
            row.refuse_spare_board(&board)?;
        }
        match self.options.wants {
            Wants::Answers => found.answer = row.answer(),
            Wants::Values => {
                found.value = Some(number(row.text(columns.wanted)).ok_or(Problem::NoValue)?)
            }
            Wants::Boards => {}
        }
        // An object may lack its reply, but a file in which none has one lacks the column.
        if columns.wanted.is_none() && self.used.answer.is_empty() {
            match columns.require_wanted(&self.options) {
                // The goal that the user has named stands outside the object.
                Err(Problem::NoSuchColumn { .. }) if found.goal.is_some() => {}
                result => result?,
            }
        }
        Ok(board)
    }

    #[inline]
    fn require_valid_text(&self, row: Row<'_>) -> Result<(), Problem> {
        let columns = row.columns;
        let is_transcoded = self.options.encoding != Encoding::default();
        for column in
            [columns.id, columns.name, columns.group, columns.wanted].into_iter().flatten()
        {
            let Some(field) = row.fields.get(column) else { continue };
            if field.is_damaged || (is_transcoded && field.text.contains('\u{fffd}')) {
                return Err(Problem::NotText(excerpt(&columns.names[column])));
            }
        }
        Ok(())
    }

    #[inline]
    fn puzzle(
        &self,
        row: Row<'_>,
        own: &Inherited<'_>,
    ) -> Result<(Board, Option<Goal>), ParseError> {
        let Some(place) = &row.columns.board else { return Err(Problem::NoBoardKey.into()) };
        let text = row.board_text(place);
        let size = self.options.size.or(own.size).or(place.shape);
        let stated = row.stated_sizes();
        let (board, after_arrow) = match parse_puzzle(&text, size) {
            Ok(puzzle) => puzzle,
            Err(error) => match own.goal(None) {
                // A flat list takes its shape from its goal.
                Ok(Some(Goal::Board(goal))) if size.is_none() => {
                    parse_puzzle(&text, Some(goal.size())).or(Err(error))?
                }
                _ if !stated.is_empty() && parse_puzzle(&text, None).is_ok() => {
                    return Err(misfit(&stated));
                }
                _ => return Err(error),
            },
        };
        if !fits(&stated, board.size()) {
            return Err(misfit(&stated));
        }
        if after_arrow.is_some() {
            return Ok((board, after_arrow));
        }
        let shape = row.columns.goal.as_ref().and_then(|goal| goal.shape).unwrap_or(board.size());
        Ok((board, own.goal(Some(shape))?))
    }

    /// Notes which columns were read.
    fn note_columns(&mut self, columns: &Columns) {
        let first = |place: &Option<BoardColumns>| Some(place.as_ref()?.columns[0]);
        let used = &mut self.used;
        let wanted =
            if self.options.wants == Wants::Values { &mut used.value } else { &mut used.answer };
        for (names, column) in [
            (wanted, columns.wanted),
            (&mut used.board, first(&columns.board)),
            (&mut used.goal, first(&columns.goal)),
        ] {
            if let Some(column) = column
                && !names.contains(&columns.names[column])
                && names.len() < SAMPLE_ROWS
            {
                names.push(columns.names[column].clone());
            }
        }
    }

    fn look_for_rivals(&mut self, row: Row<'_>, board: &Board) {
        let Some(answer) = row.columns.wanted else { return };
        if self.sampled_rows == SAMPLE_ROWS {
            return;
        }
        self.sampled_rows += 1;
        for &column in &row.columns.unknown {
            let Some(field) = row.field(Some(column)) else { continue };
            // The fields inside an object are columns of their own.
            if field.written.starts_with(b"{") || !could_be_answer(&field.text, board) {
                continue;
            }
            let problem = row.columns.ambiguous(Role::Answer, answer, column);
            match self.rivals.iter_mut().find(|rival| rival.problem == problem) {
                Some(rival) => rival.rows += 1,
                None => self.rivals.push(Rival { problem, rows: 1 }),
            }
        }
    }

    /// People keep the key beside the replies, and grading the key would pass everyone.
    pub(super) fn second_answer_column(&self) -> Option<Problem> {
        let rival = self.rivals.iter().find(|rival| 2 * rival.rows > self.sampled_rows)?;
        Some(rival.problem.clone())
    }
}

/// One number may be a side, the count of cells or that of tiles.
fn fits(stated: &[usize], size: Size) -> bool {
    match *stated {
        [] => true,
        [number] => [size.rows(), size.cols(), size.cells(), size.cells() - 1].contains(&number),
        [rows, cols, ..] => rows == size.rows() && cols == size.cols(),
    }
}

fn misfit(stated: &[usize]) -> ParseError {
    let numbers: Vec<String> = stated.iter().map(usize::to_string).collect();
    Problem::StatedSize(numbers.join("x")).into()
}

/// A heuristic's value, with a decimal point or a decimal comma.
pub(super) fn number(text: &str) -> Option<f64> {
    let plain = simplified(text).trim_matches(['"', ' ', '\t']).replacen(',', ".", 1);
    plain.parse().ok().filter(|number: &f64| !number.is_nan())
}
