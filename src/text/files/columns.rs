//! What the names in a CSV header or a JSON object stand for.
//!
//! A column that the user names wins; then a known name; numbered cell columns come last.

use std::collections::BTreeMap;

use super::record::{ReadOptions, Wants};
use crate::puzzle::Size;
use crate::text::error::{Problem, Role, excerpt};

// The names for each field, the most telling first. Case and punctuation do not count.
const BOARD: &str = "board boards startboard initialboard startstate initialstate start initial \
    state tiles position scramble grid puzzle puzzles";
const GOAL: &str =
    "goal goalboard goalstate target targetboard targetstate finalstate endstate goals";
const ANSWER: &str = "answer submission response completion reply output moves solution path";
/// A name that ends in one of these is an answer's too, as `student_answer` is.
const ANSWER_ENDINGS: [&str; 5] = ["answer", "submission", "response", "completion", "reply"];
const VALUE: &str = "value h estimate heuristic";
const NAME: &str = "name student model";
const SIZE: &str = "size shape dimensions boardsize gridsize puzzlesize";
const ROWS: &str = "rows height nrows numrows";
const COLS: &str = "cols columns width ncols numcols";
/// Our own output has these beside `moves`, and none of them is somebody's answer.
const OUR_OWN: &str = "read continuation message error reason solutions bestmoves";

/// Where a board is: in one column, or in a column for each cell.
#[derive(Clone, Default)]
pub(super) struct BoardColumns {
    pub(super) columns: Vec<usize>,
    /// The shape that names such as `r2c4` give.
    pub(super) shape: Option<Size>,
}

#[derive(Default)]
pub(super) struct Columns {
    pub(super) names: Vec<String>,
    pub(super) board: Option<BoardColumns>,
    pub(super) goal: Option<BoardColumns>,
    pub(super) answer: Option<usize>,
    pub(super) value: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) name: Option<usize>,
    pub(super) group: Option<usize>,
    /// The size, the rows and the columns.
    pub(super) size: [Option<usize>; 3],
    /// Our own `solvable` column, where the answer is our own `moves`.
    pub(super) solvable: Option<usize>,
    /// The unused places, where a goal might be.
    pub(super) spare: Vec<BoardColumns>,
    /// The unused columns that might hold the real answers.
    pub(super) suspects: Vec<usize>,
}

/// The names of one header, and the ways to look one up.
struct Names<'a> {
    written: &'a [String],
    /// In lower case, without punctuation.
    plain: Vec<String>,
    /// How many of them are not inside a JSON object.
    outer: usize,
}

fn plain(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Whether a name such as `task.start` reaches inside an object.
fn is_inside(name: &str, object: &str) -> bool {
    name.strip_prefix(object).is_some_and(|rest| rest.starts_with('.'))
}

impl Columns {
    /// Only the first `outer` names can be known ones. Without a board, nothing else is an error.
    pub(super) fn find(
        written: Vec<String>,
        outer: usize,
        options: &ReadOptions,
    ) -> Result<Columns, Problem> {
        let names = Names {
            written: &written,
            plain: written.iter().map(|name| plain(name)).collect(),
            outer,
        };
        let single = |column| BoardColumns { columns: vec![column], shape: None };
        let mut families = families(&written[..outer]);
        let mut family = |is_goal: bool| {
            let is_wanted = |stem: &str| {
                is_goal == (stem == "g" || stem.starts_with("goal") || stem.starts_with("target"))
            };
            let wanted = families.iter().filter(|family| is_wanted(family.0));
            let stem = wanted
                .min_by_key(|(_, family)| (usize::MAX - family.len(), family[0].1))?
                .0
                .clone();
            Some(place_of(&stem, families.remove(&stem)?, &written))
        };
        let board =
            match (names.choose(&options.board_column, BOARD, Role::Board)?, &options.board_column)
            {
                (None, None) => family(false).transpose()?,
                (column, _) => column.map(single),
            };
        let goal = match names.choose(&options.goal_column, GOAL, Role::Goal)? {
            None => family(true).transpose()?,
            column => column.map(single),
        };
        let mut columns = Columns {
            board,
            goal,
            id: names.known("id").next(),
            name: names.known(NAME).next(),
            size: [SIZE, ROWS, COLS].map(|choices| names.known(choices).next()),
            ..Columns::default()
        };
        if columns.board.is_some() {
            let group = |name: &String| {
                names.named(name, Role::Group)?.ok_or_else(|| names.lacks(name, Role::Group))
            };
            columns.group = options.group_column.as_ref().map(group).transpose()?;
            columns.find_wanted(&names, options)?;
            columns.find_unused(&names, options);
            let families =
                families.into_iter().flat_map(|(stem, family)| place_of(&stem, family, &written));
            columns.spare.extend(families);
        }
        Ok(Columns { names: written, ..columns })
    }

    /// Finds the answer or the value. Two columns that could be it are one too many.
    fn find_wanted(&mut self, names: &Names<'_>, options: &ReadOptions) -> Result<(), Problem> {
        let our_moves = names
            .known("solvable")
            .next()
            .and(names.known("length").next())
            .and(names.known("moves").next());
        let by_ending = (0..names.plain.len())
            .filter(|&column| ANSWER_ENDINGS.iter().any(|end| names.plain[column].ends_with(end)));
        let (role, chosen, mut found): (_, _, Vec<_>) = match options.wants {
            Wants::Values => (Role::Value, &options.value_column, names.known(VALUE).collect()),
            _ => (
                Role::Answer,
                &options.answer_column,
                names.known(ANSWER).chain(by_ending).collect(),
            ),
        };
        found.retain(|column| !self.is_used(*column));
        let first = found.first().copied();
        // `student_answer` beside our key is far likelier to be what is meant, but it is not certain.
        let is_rival = |&column: &usize| {
            Some(column) != first
                && Some(column) != our_moves
                && !first.is_some_and(|first| names.is_inside(column, first))
        };
        let column = match (chosen, found.iter().copied().find(is_rival)) {
            (Some(name), _) => {
                Some(names.named(name, role)?.ok_or_else(|| names.lacks(name, role))?)
            }
            (None, Some(rival)) if options.wants != Wants::Boards => {
                return Err(names.clash(role, found[0], rival));
            }
            (None, _) => first,
        };
        *if role == Role::Value { &mut self.value } else { &mut self.answer } = column;
        self.solvable = names
            .known("solvable")
            .next()
            .filter(|_| our_moves.is_some() && self.answer == our_moves);
        if options.wants == Wants::Answers
            && chosen.is_none()
            && let Some(answer) = self.answer
        {
            let is_suspect = |&column: &usize| {
                !self.is_used(column)
                    && Some(column) != our_moves
                    && !names.is_inside(column, answer)
                    && !OUR_OWN.split(' ').any(|own| own == names.plain[column])
            };
            self.suspects = (0..names.plain.len()).filter(is_suspect).collect();
        }
        Ok(())
    }

    fn find_unused(&mut self, names: &Names<'_>, options: &ReadOptions) {
        let answer = self.answer.filter(|_| options.wants == Wants::Answers);
        let is_spare = |&column: &usize| {
            let is_in_answer = answer.is_some_and(|answer| names.is_inside(column, answer));
            (!self.is_used(column) || (self.answer == Some(column) && answer.is_none()))
                && !is_in_answer
        };
        let spare = (0..names.plain.len()).filter(is_spare);
        self.spare =
            spare.map(|column| BoardColumns { columns: vec![column], shape: None }).collect();
    }

    fn used(&self) -> impl Iterator<Item = usize> {
        let singles =
            [self.answer, self.value, self.id, self.name, self.group].into_iter().chain(self.size);
        let boards = self.board.iter().chain(&self.goal).flat_map(|place| &place.columns);
        boards.copied().chain(singles.flatten())
    }

    pub(super) fn is_used(&self, column: usize) -> bool {
        self.used().any(|used| used == column)
    }

    /// Whether a column is used, or is a JSON object with a used member.
    pub(super) fn is_or_holds_used(&self, column: usize) -> bool {
        self.used().any(|used| used == column || is_inside(&self.names[used], &self.names[column]))
    }

    /// The error for a goal column that the user named, if it is not here.
    pub(super) fn lacks_goal(&self, options: &ReadOptions) -> Option<Problem> {
        let name = options.goal_column.as_ref().filter(|_| self.goal.is_none())?;
        Some(Names { written: &self.names, plain: Vec::new(), outer: 0 }.lacks(name, Role::Goal))
    }
}

impl Names<'_> {
    /// The columns that have one of some names, in the order of those.
    fn known(&self, choices: &'static str) -> impl Iterator<Item = usize> {
        let columns =
            move |choice| (0..self.outer).filter(move |&column| self.plain[column] == choice);
        choices.split_whitespace().flat_map(columns)
    }

    fn named(&self, name: &str, role: Role) -> Result<Option<usize>, Problem> {
        let all = || 0..self.plain.len();
        let mut found: Vec<_> = all().filter(|&column| self.written[column] == name).collect();
        if found.is_empty() {
            found.extend(all().filter(|&column| self.plain[column] == plain(name)));
        }
        match found[..] {
            [first, second, ..] => Err(self.clash(role, first, second)),
            _ => Ok(found.pop()),
        }
    }

    fn choose(
        &self,
        chosen: &Option<String>,
        choices: &'static str,
        role: Role,
    ) -> Result<Option<usize>, Problem> {
        if let Some(name) = chosen {
            return self.named(name, role);
        }
        let mut known = self.known(choices);
        match (known.next(), known.next()) {
            (Some(first), Some(second)) if self.plain[first] == self.plain[second] => {
                Err(self.clash(role, first, second))
            }
            (first, _) => Ok(first),
        }
    }

    fn is_inside(&self, column: usize, object: usize) -> bool {
        is_inside(&self.written[column], &self.written[object])
    }

    fn clash(&self, role: Role, first: usize, second: usize) -> Problem {
        Problem::TwoColumns {
            role,
            first: excerpt(&self.written[first]),
            second: excerpt(&self.written[second]),
        }
    }

    fn lacks(&self, name: &str, role: Role) -> Problem {
        let there: Vec<_> =
            self.written.iter().take(20).map(|name| format!("{:?}", excerpt(name))).collect();
        Problem::NoSuchColumn { role, name: excerpt(name), there: there.join(", ") }
    }
}

/// The numbers in each name of a family, and its column.
type Numbered = Vec<(Vec<u32>, usize)>;

/// Four or more names that differ only in their numbers, by the letters that they share. The letters
/// `a` to `i`, or to `p`, are a family too.
fn families(names: &[String]) -> BTreeMap<String, Numbered> {
    let mut families = BTreeMap::<String, Numbered>::new();
    for (column, name) in
        names.iter().enumerate().filter(|(_, name)| name.starts_with(char::is_alphabetic))
    {
        let numbers: Vec<u32> =
            name.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect();
        match (plain(name).as_bytes(), numbers.len()) {
            (&[letter], 0) => {
                families.entry(String::new()).or_default().push((vec![letter.into()], column))
            }
            (_, 0) => {}
            _ => families
                .entry(plain(name).replace(char::is_numeric, ""))
                .or_default()
                .push((numbers, column)),
        }
    }
    families.retain(|stem, family| {
        family.len() >= 4 && (!stem.is_empty() || [9, 16].contains(&family.len()))
    });
    families
}

/// The columns in reading order, if their numbers leave no doubt about it.
fn place_of(stem: &str, mut family: Numbered, names: &[String]) -> Result<BoardColumns, Problem> {
    let (doubt, was_sorted) =
        (Problem::CellOrder(excerpt(&names[family[0].1])), family.is_sorted());
    family.sort();
    let columns: Vec<_> = family.iter().map(|member| member.1).collect();
    let first = u64::from(family[0].0[0]);
    if family
        .iter()
        .zip(first..)
        .all(|(member, next)| matches!(member.0[..], [number] if u64::from(number) == next))
    {
        return Ok(BoardColumns { columns, shape: None });
    }
    // `r1c2`, `cell_1_2` or `a12`.
    let pair = |member: &(Vec<u32>, usize)| match member.0[..] {
        [digits] => (digits / 10, digits % 10),
        [row, .., col] => (row, col),
        [] => (0, 0),
    };
    let (top, left) = pair(&family[0]);
    let cols = family.iter().take_while(|member| pair(member).0 == top).count();
    let is_in_place = |(cell, member)| {
        (pair(member).0 - top, pair(member).1.wrapping_sub(left))
            == ((cell / cols) as u32, (cell % cols) as u32)
    };
    let is_grid = family.iter().all(|member| pair(member).0 >= top)
        && family.iter().enumerate().all(is_in_place);
    let is_row_first = ["rc", "rowcol", "rowcolumn", "yx"].iter().any(|end| stem.ends_with(end))
        || (was_sorted
            && !["cr", "colrow", "columnrow", "xy"].iter().any(|end| stem.ends_with(end)));
    let shape = Size::new(family.len() / cols, cols).ok().filter(|_| is_grid && is_row_first);
    Ok(BoardColumns { columns, shape: Some(shape.ok_or(doubt)?) })
}
