//! What the names in a CSV header or a JSON object stand for.
//!
//! A column that the user names wins; then a known name; a column for each cell comes last.

use super::families::{Family, families};
use super::record::{ReadOptions, Wants};
use crate::puzzle::Size;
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

/// Where a board is: in one column, or in a column for each cell.
#[derive(Clone)]
pub(super) struct BoardColumns {
    pub(super) columns: Vec<usize>,
    /// The shape that names such as `r2c4` give.
    pub(super) shape: Option<Size>,
}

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
    /// The size, the rows and the columns.
    pub(super) size: [Option<usize>; 3],
    /// A `solvable` column, if it is part of the answer and not of a key.
    pub(super) solvable: Option<usize>,
    /// The unused places, where a goal might be.
    pub(super) spare: Vec<BoardColumns>,
    /// The columns with unknown names, which might hold the real answers.
    pub(super) unknown: Vec<usize>,
}

pub(super) fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

fn single(column: usize) -> BoardColumns {
    BoardColumns { columns: vec![column], shape: None }
}

impl Columns {
    /// Without a board, only the goal and the size are looked for.
    pub(super) fn find(names: Vec<String>, options: &ReadOptions) -> Result<Columns, Problem> {
        let plain = names.iter().map(|name| plain(name)).collect();
        let mut columns = Columns { names, plain, ..Columns::default() };
        let mut families = families(&columns.names);
        let mut family = |is_goal: bool, names: &[String]| {
            let found = families.iter().position(|family| family.is_goal() == is_goal);
            found.map(|index| families.remove(index).place(names)).transpose()
        };
        columns.board =
            match columns.choose(&options.board_column, columns.known(BOARD), Role::Board)? {
                None if options.board_column.is_none() => family(false, &columns.names)?,
                column => column.map(single),
            };
        let goals = columns.all().filter(|&column| {
            is_surely_goal(&columns.names[column])
                && !columns.plain[column].ends_with(char::is_numeric)
        });
        columns.goal = match columns.choose(&options.goal_column, goals.collect(), Role::Goal)? {
            None => family(true, &columns.names)?,
            column => column.map(single),
        };
        columns.size = [SIZE, ROWS, COLS].map(|names| columns.known(names).first().copied());
        if columns.board.is_some() {
            [columns.id, columns.name] =
                ["id", NAME].map(|names| columns.known(names).first().copied());
            columns.group = options
                .group_column
                .as_ref()
                .map(|name| columns.required(name, Role::Group))
                .transpose()?;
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
        let columns = |name| self.all().filter(move |&column| self.plain[column] == name);
        names.split(' ').flat_map(columns).collect()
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
        let has_ending =
            |column: &usize| ANSWER_ENDINGS.iter().any(|end| self.plain[*column].ends_with(end));
        let (role, name, mut found) = match options.wants {
            Wants::Values => (Role::Value, &options.value_column, self.known(VALUE)),
            Wants::Answers => (
                Role::Answer,
                &options.answer_column,
                [self.known(ANSWER), self.all().filter(has_ending).collect()].concat(),
            ),
            Wants::Boards => return Ok(()),
        };
        // These three are the key that `generate` writes, or the answer of `solve`.
        let [solvable, length, moves] =
            ["solvable", "length", "moves"].map(|name| self.known(name).pop());
        let key = solvable.and(length).and(moves);
        found.retain(|&column| !self.is_used(column));
        self.wanted = name
            .as_ref()
            .map(|name| self.required(name, role))
            .transpose()?
            .or(found.first().copied());
        let Some(wanted) = self.wanted else { return Ok(()) };
        let is_own = is_in("answer moves solution path", &self.plain[wanted])
            && key.is_none_or(|key| key == wanted);
        self.solvable = solvable.filter(|_| is_own);
        let is_other =
            |&column: &usize| name.is_none() && !self.is_used(column) && Some(column) != key;
        if let Some(other) = found.into_iter().find(is_other) {
            return Err(self.ambiguous(role, wanted, other));
        }
        let is_unknown = |&column: &usize| {
            let own_name = self.names[column].rsplit('.').next().unwrap_or_default();
            role == Role::Answer && !words(own_name).all(|word| is_in(OTHER_MEANINGS, &word))
        };
        self.unknown = self.all().filter(is_other).filter(is_unknown).collect();
        Ok(())
    }

    fn find_spare(&mut self, families: Vec<Family>) {
        let singles = self.all().filter(|&column| !self.is_used(column)).map(single);
        let families = families.into_iter().flat_map(|family| family.place(&self.names));
        self.spare = singles.chain(families).collect();
    }

    /// Whether a column is used, or is inside a JSON object that is, or is an object around one.
    fn is_used(&self, column: usize) -> bool {
        let is_inside = |inner: usize, outer: usize| {
            self.names[inner]
                .strip_prefix(&self.names[outer])
                .is_some_and(|rest| rest.starts_with('.'))
        };
        let boards =
            self.board.iter().chain(&self.goal).flat_map(|place| place.columns.iter().copied());
        let others = [self.wanted, self.id, self.name, self.group].into_iter().chain(self.size);
        boards
            .chain(others.flatten())
            .any(|used| used == column || is_inside(used, column) || is_inside(column, used))
    }

    /// Whether a column gives the goal or the size, which hold for all the boards beside it.
    pub(super) fn is_used_for_all(&self, column: usize) -> bool {
        self.size.contains(&Some(column))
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
