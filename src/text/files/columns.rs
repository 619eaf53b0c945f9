//! What the names in a CSV header or a JSON object stand for.
//!
//! A column that the user names wins; then a known name; a column for each cell comes last.

use super::families::{BoardColumns, Family, families, plain};
use super::record::{ReadOptions, Wants};
use crate::text::error::{Problem, Role, excerpt};
use crate::text::names::{is_in, is_surely_goal, words};

// The names for each field, the most telling first. Case and punctuation do not count.
const BOARD: &str = "board boards startboard initialboard startstate initialstate start initial \
    state tiles position scramble grid puzzle puzzles";
const ANSWER: &str = "answer submission response completion reply output moves solution path";
/// A name that ends in one of these is an answer's too, as `student_answer` is.
const ANSWER_ENDINGS: [&str; 5] = ["answer", "submission", "response", "completion", "reply"];
const VALUE: &str = "value h estimate heuristic";
const NAME: &str = "name student model";
const SIZE: &str = "size shape dimensions boardsize gridsize puzzlesize";
const ROWS: &str = "rows height nrows numrows";
const COLS: &str = "cols columns width ncols numcols";
/// A name that is made only of these words has a plain meaning, which is not an answer.
const OTHER_MEANINGS: &str = "depth distance length optimal difficulty level time seconds ms s \
    latency elapsed seed temperature token tokens total input prompt question task instruction system \
    note notes comment comments description reasoning thinking error reason finish message status \
    score correct run trial attempt sample index idx number line id unnamed date timestamp expanded \
    generated nodes max frontier lower bound best solutions solvable inversions swap manhattan read \
    continuation source split category group logprob cost usage";

#[derive(Default)]
pub(super) struct Columns {
    pub(super) names: Vec<String>,
    /// The same in lower case, without punctuation.
    plain: Vec<String>,
    pub(super) board: Option<BoardColumns>,
    pub(super) goal: Option<BoardColumns>,
    /// The answer or the value, whichever is wanted.
    pub(super) wanted: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) name: Option<usize>,
    pub(super) group: Option<usize>,
    pub(super) metric: Option<usize>,
    pub(super) size: Option<usize>,
    pub(super) rows: Option<usize>,
    pub(super) cols: Option<usize>,
    /// A `solvable` column, if it is part of the answer and not of a key.
    pub(super) solvable: Option<usize>,
    /// The unused places, where a goal might be.
    pub(super) spare: Vec<BoardColumns>,
    /// The columns with unknown names, which might hold the real answers.
    pub(super) unknown: Vec<usize>,
}

fn ends_like_answer(name: &str) -> bool {
    ANSWER_ENDINGS.iter().any(|ending| name.ends_with(ending))
}

fn has_other_meaning(name: &str) -> bool {
    let own_name = name.rsplit('.').next().unwrap_or_default();
    words(own_name).all(|word| is_in(OTHER_MEANINGS, &word))
}

fn single(column: usize) -> BoardColumns {
    BoardColumns { columns: vec![column], shape: None }
}

/// The largest family of columns for the board, or for the goal.
fn take_family(
    families: &mut Vec<Family>,
    role: Role,
    names: &[String],
) -> Result<Option<BoardColumns>, Problem> {
    let found = families.iter().position(|family| family.is_goal() == (role == Role::Goal));
    found.map(|index| families.remove(index).place(names)).transpose()
}

impl Columns {
    /// Without a board, only the goal and the size are looked for.
    pub(super) fn find(names: Vec<String>, options: &ReadOptions) -> Result<Columns, Problem> {
        let plain = names.iter().map(|name| plain(name)).collect();
        let mut columns = Columns { names, plain, ..Columns::default() };
        let mut families = families(&columns.names);
        columns.board =
            match columns.choose(&options.board_column, columns.known(BOARD), Role::Board)? {
                None if options.board_column.is_none() => {
                    take_family(&mut families, Role::Board, &columns.names)?
                }
                column => column.map(single),
            };
        // `goal_1` is one cell of a goal.
        let is_goal = |&column: &usize| {
            is_surely_goal(&columns.names[column])
                && !columns.plain[column].ends_with(char::is_numeric)
        };
        let goals = columns.all().filter(is_goal).collect();
        columns.goal = match columns.choose(&options.goal_column, goals, Role::Goal)? {
            None => take_family(&mut families, Role::Goal, &columns.names)?,
            column => column.map(single),
        };
        columns.size = columns.first_known(SIZE);
        columns.rows = columns.first_known(ROWS);
        columns.cols = columns.first_known(COLS);
        if columns.board.is_some() {
            columns.id = columns.first_known("id");
            columns.name = columns.first_known(NAME);
            columns.metric = columns.first_known("metric");
            if let Some(name) = &options.group_column {
                columns.group = Some(columns.required(name, Role::Group)?);
            }
            columns.find_wanted(options)?;
            columns.find_spare(families);
        }
        Ok(columns)
    }

    fn all(&self) -> std::ops::Range<usize> {
        0..self.names.len()
    }

    /// The columns that have one of some names, in the order of those.
    fn known(&self, names: &str) -> Vec<usize> {
        let mut columns = Vec::new();
        for name in names.split(' ') {
            columns.extend(self.all().filter(|&column| self.plain[column] == name));
        }
        columns
    }

    fn first_known(&self, names: &str) -> Option<usize> {
        self.known(names).first().copied()
    }

    /// The column that the user has named, or else the first of some others.
    fn choose(
        &self,
        name: &Option<String>,
        mut found: Vec<usize>,
        role: Role,
    ) -> Result<Option<usize>, Problem> {
        if let Some(name) = name {
            found = self.all().filter(|&column| self.names[column] == *name).collect();
            if found.is_empty() {
                found = self.known(&plain(name));
            }
        }
        match found[..] {
            [first, second, ..] if self.plain[first] == self.plain[second] => {
                Err(self.ambiguous(role, first, second))
            }
            _ => Ok(found.first().copied()),
        }
    }

    fn required(&self, name: &str, role: Role) -> Result<usize, Problem> {
        self.choose(&Some(name.into()), Vec::new(), role)?.ok_or_else(|| self.missing(name, role))
    }

    /// Finds the answer or the value. Two columns that could be it are one too many.
    fn find_wanted(&mut self, options: &ReadOptions) -> Result<(), Problem> {
        let (role, name, mut found) = match options.wants {
            Wants::Values => (Role::Value, &options.value_column, self.known(VALUE)),
            Wants::Answers => (Role::Answer, &options.answer_column, self.named_like_answers()),
            Wants::Boards => return Ok(()),
        };
        found.retain(|&column| !self.is_used(column));
        let wanted = match (name, found.first()) {
            (Some(name), _) => self.required(name, role)?,
            (None, Some(&first)) => first,
            (None, None) => return Ok(()),
        };
        self.wanted = Some(wanted);

        // These three are the key that `generate` writes, or the answer of `solve`.
        let [solvable, length, moves] =
            ["solvable", "length", "moves"].map(|name| self.known(name).pop());
        let key = solvable.and(length).and(moves);
        if is_in("answer moves solution path", &self.plain[wanted])
            && key.is_none_or(|key| key == wanted)
        {
            self.solvable = solvable;
        }
        if name.is_some() {
            return Ok(());
        }
        let is_other = |&column: &usize| !self.is_used(column) && Some(column) != key;
        if let Some(other) = found.into_iter().find(is_other) {
            return Err(self.ambiguous(role, wanted, other));
        }
        if role == Role::Answer {
            let others = self.all().filter(is_other);
            self.unknown =
                others.filter(|&column| !has_other_meaning(&self.names[column])).collect();
        }
        Ok(())
    }

    fn named_like_answers(&self) -> Vec<usize> {
        let mut columns = self.known(ANSWER);
        columns.extend(self.all().filter(|&column| ends_like_answer(&self.plain[column])));
        columns
    }

    fn find_spare(&mut self, families: Vec<Family>) {
        let singles = self.all().filter(|&column| !self.is_used(column)).map(single);
        let families = families.into_iter().flat_map(|family| family.place(&self.names));
        self.spare = singles.chain(families).collect();
    }

    /// Whether a column is used, or is inside a JSON object that is, or is an object around one.
    fn is_used(&self, column: usize) -> bool {
        let places = self.board.iter().chain(&self.goal);
        let boards = places.flat_map(|place| place.columns.iter().copied());
        let others = [
            self.wanted,
            self.id,
            self.name,
            self.group,
            self.metric,
            self.size,
            self.rows,
            self.cols,
        ];
        let mut used = boards.chain(others.into_iter().flatten());
        used.any(|used| {
            used == column || self.is_inside(used, column) || self.is_inside(column, used)
        })
    }

    fn is_inside(&self, inner: usize, outer: usize) -> bool {
        let rest = self.names[inner].strip_prefix(&self.names[outer]);
        rest.is_some_and(|rest| rest.starts_with('.'))
    }

    /// Whether a column gives the goal or the size, which hold for all the boards beside it.
    pub(super) fn is_used_for_all(&self, column: usize) -> bool {
        [self.size, self.rows, self.cols].contains(&Some(column))
            || self.goal.iter().any(|goal| goal.columns.contains(&column))
    }

    /// Refuses columns that lack the answer, the value, or a goal that the user has named.
    pub(super) fn require_wanted(&self, options: &ReadOptions) -> Result<(), Problem> {
        match (options.wants, self.wanted, &options.goal_column) {
            (Wants::Answers, None, _) => Err(Problem::Lacks(Role::Answer)),
            (Wants::Values, None, _) => Err(Problem::Lacks(Role::Value)),
            (_, _, Some(name)) if self.goal.is_none() => Err(self.missing(name, Role::Goal)),
            _ => Ok(()),
        }
    }

    pub(super) fn ambiguous(&self, role: Role, first: usize, second: usize) -> Problem {
        let [first, second] = [first, second].map(|column| excerpt(&self.names[column]));
        Problem::TwoColumns { role, first, second }
    }

    fn missing(&self, name: &str, role: Role) -> Problem {
        let there: Vec<_> =
            self.names.iter().take(20).map(|name| format!("{:?}", excerpt(name))).collect();
        Problem::NoSuchColumn { role, name: excerpt(name), there: there.join(", ") }
    }
}
