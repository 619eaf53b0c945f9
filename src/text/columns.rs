//! What the names in a CSV header or a JSON object stand for.

use super::error::Problem;

/// The names for each field, the most telling first. Case and punctuation do not count.
const BOARD: [&str; 15] = [
    "board",
    "boards",
    "startboard",
    "initialboard",
    "startstate",
    "initialstate",
    "start",
    "initial",
    "state",
    "tiles",
    "position",
    "scramble",
    "grid",
    "puzzle",
    "puzzles",
];
const GOAL: [&str; 9] = [
    "goal",
    "goalboard",
    "goalstate",
    "target",
    "targetboard",
    "targetstate",
    "finalstate",
    "endstate",
    "goals",
];
const ANSWER: [&str; 8] =
    ["answer", "submission", "response", "completion", "output", "moves", "solution", "path"];
const VALUE: [&str; 4] = ["value", "h", "estimate", "heuristic"];
const ID: [&str; 1] = ["id"];
const NAME: [&str; 3] = ["name", "student", "model"];

/// Where each field is. A board or goal is in one column, or in a column for each cell.
#[derive(Default)]
pub(super) struct Columns {
    pub(super) board: Vec<usize>,
    pub(super) goal: Vec<usize>,
    pub(super) answer: Option<usize>,
    pub(super) value: Option<usize>,
    pub(super) id: Option<usize>,
    pub(super) name: Option<usize>,
}

impl Columns {
    pub(super) fn find<S: AsRef<str>>(names: &[S]) -> Result<Columns, Problem> {
        let plain = |name: &S| {
            name.as_ref()
                .chars()
                .filter(|c| c.is_alphanumeric())
                .flat_map(char::to_lowercase)
                .collect()
        };
        let names: Vec<String> = names.iter().map(plain).collect();
        let named = |choices: &[&str], field| {
            let Some(choice) =
                choices.iter().find(|choice| names.iter().any(|name| name == *choice))
            else {
                return Ok(None);
            };
            let mut columns = (0..names.len()).filter(|&column| names[column] == *choice);
            let first = columns.next();
            columns.next().map_or(Ok(first), |_| Err(Problem::TwoColumns(field)))
        };
        let is_goal =
            |stem: &str| stem == "g" || stem.starts_with("goal") || stem.starts_with("target");
        let mut columns = Columns {
            board: named(&BOARD[..1], "board")?
                .map_or_else(|| numbered(&names, |stem| !is_goal(stem)), |column| vec![column]),
            goal: named(&GOAL, "goal")?
                .map_or_else(|| numbered(&names, is_goal), |column| vec![column]),
            answer: named(&ANSWER, "answer")?,
            // Most files are not read for their values, so two such columns are no error.
            value: named(&VALUE, "value").ok().flatten(),
            id: named(&ID, "id")?,
            name: named(&NAME, "name")?,
        };
        if columns.board.is_empty() {
            columns.board.extend(named(&BOARD, "board")?);
        }
        if columns.board.is_empty() {
            // Columns such as `a` to `i`, or `top_left` to `bottom_right`.
            let known = [columns.answer, columns.id, columns.name];
            let is_other = |column: &usize| {
                !known.contains(&Some(*column))
                    && !columns.goal.contains(column)
                    && !names[*column].is_empty()
            };
            let others: Vec<_> = (0..names.len()).filter(is_other).collect();
            let are_words =
                others.iter().all(|&column| names[column].chars().all(char::is_alphabetic));
            if are_words && [9, 16].contains(&others.len()) {
                columns.board = others;
            }
        }
        columns.value = columns.value.filter(|column| !columns.board.contains(column));
        Ok(columns)
    }
}

/// The largest family of at least four names that differ only in their numbers, such as `pos0` to
/// `pos8` or `r1c1` to `r3c3`, in the order of those numbers.
fn numbered(names: &[String], wanted: impl Fn(&str) -> bool) -> Vec<usize> {
    let mut families = std::collections::BTreeMap::<String, Vec<(Vec<u64>, usize)>>::new();
    for (column, name) in
        names.iter().enumerate().filter(|(_, name)| name.starts_with(char::is_alphabetic))
    {
        let numbers: Vec<u64> =
            name.split(char::is_alphabetic).filter_map(|digits| digits.parse().ok()).collect();
        let stem: String = name.chars().filter(|c| c.is_alphabetic()).collect();
        if !numbers.is_empty() && wanted(&stem) {
            families.entry(stem).or_default().push((numbers, column));
        }
    }
    let mut largest = families
        .into_values()
        .filter(|family| family.len() >= 4)
        .max_by_key(Vec::len)
        .unwrap_or_default();
    largest.sort();
    largest.into_iter().map(|(_, column)| column).collect()
}

/// The text of a board that may be spread over columns. An empty cell is the blank.
pub(super) fn join<'a>(
    columns: &[usize],
    field: impl Fn(usize) -> &'a str,
) -> std::borrow::Cow<'a, str> {
    match columns {
        &[column] => field(column).into(),
        _ if columns.iter().all(|&column| field(column).trim().is_empty()) => "".into(),
        _ => {
            let cell = |&column: &usize| {
                Some(field(column).trim()).filter(|cell| !cell.is_empty()).unwrap_or("0")
            };
            columns.iter().map(cell).collect::<Vec<_>>().join(",").into()
        }
    }
}
