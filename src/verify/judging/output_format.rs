//! What a program prints around its answers, as a filter on the facts of each output.
//!
//! `detect::output` learns it from a few probes, in any human language. The reader knows nothing of it.

use rustc_hash::FxHashMap;

use crate::Board;
use crate::text::answers::{
    Boards, Context, Evidence, Fact, FactKind, Facts, Label, classify_boards, outline,
};
use crate::text::names::mentions_start_and_goal;

/// The default leaves every output as it is.
#[derive(Clone, Debug, Default)]
pub(in crate::verify) struct OutputFormat {
    /// The role of each kind of line, by its [`outline_of`].
    pub(in crate::verify) roles: FxHashMap<String, Role>,
    pub(in crate::verify) shows: Shows,
    /// The boards that every output starts with, such as an example in a prompt.
    pub(in crate::verify) example_boards: Vec<Board>,
    /// The text that every output starts with.
    pub(in crate::verify) prompt: String,
    /// Whether `None` follows every answer, as when the result of a function that prints is printed too.
    pub(in crate::verify) ends_with_none: bool,
    /// Whether it prints each board column by column.
    pub(in crate::verify) is_by_columns: bool,
}

/// What one kind of line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum Role {
    /// It comes with every answer, as a prompt or a statistic does.
    Boilerplate,
    /// It is a number alone, and the same on boards of every depth. So it is no length.
    FixedNumber,
    /// It has the label of a length, but its number has nothing to do with the path beside it.
    DoubtfulLength,
    /// One of its numbers is the length.
    Length(LengthPlace),
    /// It is the program's own label for its path.
    PathLabel,
    /// It comes once for each step, so it may be a path in a form that we cannot read.
    UnreadStep,
}

/// One number among the lines of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) struct LengthPlace {
    pub(in crate::verify) line: usize,
    pub(in crate::verify) number: usize,
}

/// What a program shows of its work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::verify) enum Shows {
    /// Nothing has been learned about it.
    #[default]
    Unknown,
    /// No path that we can read.
    NoPath,
    /// The boards of its search, and no path.
    Trace,
    /// A path in one piece, such as `RRD`.
    Path,
    /// A path with a line or a board for each step.
    Steps,
}

impl Shows {
    pub(in crate::verify) fn has_path(self) -> bool {
        matches!(self, Shows::Path | Shows::Steps)
    }
}

/// The key of a fact among the roles: its words, without its numbers or its moves. `None` if the fact
/// is always read as it is.
pub(in crate::verify) fn outline_of(all: &Facts<'_>, fact: &Fact) -> Option<String> {
    let text = match &fact.kind {
        // Moves are never left out, unless they only list the four directions.
        FactKind::Steps(steps) if steps.label != Label::Path && steps.are_the_four_directions() => {
            all.text_of(fact)
        }
        FactKind::Steps(steps) if steps.label == Label::Unknown => {
            &all.text[fact.span.start..steps.start]
        }
        _ if may_be_other_numbers(all, fact) => all.text_of(fact),
        FactKind::Prose { .. }
        | FactKind::Doubt { has_path_label: false }
        | FactKind::Statistic
        | FactKind::Length(..)
        | FactKind::Heading(Label::Unknown) => all.text_of(fact),
        _ => return None,
    };
    let mut words = outline(text).words;
    // A list of numbers is one kind of line, however long it is.
    if let Some(start) = words.find("# # ")
        && words[start..].split_whitespace().all(|word| word == "#")
    {
        words.truncate(start + "# # ".len());
    }
    words.contains(|c: char| c == '#' || c.is_alphabetic()).then_some(words)
}

/// Whether a line that reads as tiles could also mean something else: it is numbers with no word, or one
/// number after a label. `Path: 3` may be a tile, a length, or the number of a step. `Move: (1, 2)` may
/// be a cell.
pub(in crate::verify) fn may_be_other_numbers(all: &Facts<'_>, fact: &Fact) -> bool {
    let text = all.text_of(fact);
    let is_one_number = |value: &str| value.trim().parse::<u64>().is_ok();
    match &fact.kind {
        FactKind::Steps(steps) if steps.label == Label::None => {
            steps.are_only_numbers() && !text.contains(char::is_alphabetic)
        }
        FactKind::Steps(steps) if steps.label == Label::Step && steps.steps.len() > 1 => {
            steps.are_only_numbers()
        }
        // A number that is no tile is not read as a step at all.
        FactKind::Steps(_) | FactKind::Doubt { has_path_label: true } => {
            text.split_once([':', '=']).is_some_and(|(_, value)| is_one_number(value))
        }
        _ => false,
    }
}

impl OutputFormat {
    /// Leaves out what is not part of the answer, and labels what is.
    pub(in crate::verify) fn filter(&self, all: &mut Facts<'_>, context: &Context<'_>) {
        if self.shows == Shows::Unknown {
            return;
        }
        if self.is_by_columns {
            transpose_boards(&mut all.facts);
        }
        self.drop_none(&mut all.facts, context);
        self.drop_example_boards(&mut all.facts);
        let guessed_length = self.apply_roles(all);
        drop_trace(all, context, self.shows, guessed_length.is_some());
        drop_farewell(&mut all.facts);

        // A number under an unknown label is only a guess, so it never fails a path.
        if let Some(length) = guessed_length
            && !shows_answer(&all.facts, context)
        {
            all.facts.push(length);
        }
        if context.board == context.goal {
            self.read_as_solved(all);
        }
    }

    /// For the solved board, a program may have words of its own, or nothing to print.
    fn read_as_solved(&self, all: &mut Facts<'_>) {
        // Its last prompt has no line end, so on other boards more words follow in that line.
        if let Some(words) = all.facts.last().and_then(|last| outline_of(all, last))
            && self.roles.keys().any(|usual| usual.starts_with(&words) && *usual != words)
            && all.facts.last().is_some_and(|last| last.kind == FactKind::Heading(Label::Unknown))
        {
            all.facts.pop();
        }
        for fact in &mut all.facts {
            let is_harmless =
                fact.kind == FactKind::Prose { is_objection: false } && !fact.wording.has_limit;
            if is_harmless && mentions_start_and_goal(&all.text[fact.span.clone()]) {
                fact.kind = FactKind::Solved;
            }
        }
        if self.shows.has_path() && all.facts.iter().all(says_nothing) {
            let span = 0..all.text.trim_end().len();
            all.facts.push(Fact::new(FactKind::Solved, span));
        }
    }

    fn drop_none(&self, facts: &mut Vec<Fact>, context: &Context<'_>) {
        let printed = facts.len() - OutputFormat::trailing_none(facts);
        // `None` alone still means "unsolvable", except where there are no moves to print.
        if self.ends_with_none && (printed > 0 || context.board == context.goal) {
            facts.truncate(printed);
        }
    }

    /// How many facts at the end are `None`, with any mark before it.
    pub(in crate::verify) fn trailing_none(facts: &[Fact]) -> usize {
        let is_none = |fact: &Fact| fact.kind == FactKind::Unsolvable(Evidence::Bare);
        match facts {
            [.., mark, last] if is_none(last) && matches!(mark.kind, FactKind::Mark(_)) => 2,
            [.., last] if is_none(last) => 1,
            _ => 0,
        }
    }

    pub(in crate::verify) fn drop_example_boards(&self, facts: &mut Vec<Fact>) {
        let mut examples = self.example_boards.iter().peekable();
        facts.retain(|fact| match &fact.kind {
            FactKind::Board(board) => examples.next_if_eq(&board).is_none(),
            _ => true,
        });
    }

    /// Returns the length that stands under an unknown label, which it has taken out.
    fn apply_roles(&self, all: &mut Facts<'_>) -> Option<Fact> {
        let mut length_lines = 0;
        let mut guessed_length = None;
        for mut fact in std::mem::take(&mut all.facts) {
            let role = outline_of(all, &fact).and_then(|words| self.roles.get(&words));
            match role {
                None => {}
                Some(Role::FixedNumber) => continue,
                Some(Role::DoubtfulLength) => {
                    if let FactKind::Length(_, evidence) = &mut fact.kind {
                        *evidence = Evidence::Weak;
                    }
                }
                Some(Role::PathLabel) => match &mut fact.kind {
                    FactKind::Steps(steps) => steps.label = Label::Path,
                    other => *other = FactKind::Heading(Label::Path),
                },
                Some(Role::UnreadStep) if !self.shows.has_path() => {
                    fact.kind = FactKind::Prose { is_objection: false };
                }
                Some(Role::Length(place)) => {
                    length_lines += 1;
                    if length_lines != place.line + 1 {
                        continue;
                    }
                    if !matches!(fact.kind, FactKind::Length(_, Evidence::Labelled)) {
                        guessed_length = length_in(all, fact, place.number);
                        continue;
                    }
                }
                Some(Role::Boilerplate | Role::UnreadStep) if self.is_part_of_answer(&fact) => {}
                Some(Role::Boilerplate | Role::UnreadStep) => continue,
            }
            all.facts.push(fact);
        }
        guessed_length
    }

    /// A line that comes with every answer may still belong to it: a length that is wrong on the probes
    /// is a length, unless another number is right there.
    fn is_part_of_answer(&self, fact: &Fact) -> bool {
        let has_other_length = || self.roles.values().any(|role| matches!(role, Role::Length(_)));
        match &fact.kind {
            FactKind::Length(_, Evidence::Labelled) => !has_other_length(),
            FactKind::Length(_, Evidence::Bare) => !self.shows.has_path() && !has_other_length(),
            _ => false,
        }
    }
}

/// Reads each board column by column.
pub(in crate::verify) fn transpose_boards(facts: &mut [Fact]) {
    for fact in facts {
        if let FactKind::Board(board) = &mut fact.kind {
            let size = board.size();
            let place = |cell: usize| cell % size.cols() * size.rows() + cell / size.cols();
            *board = Board::from_fn(size, |cell| board.tiles()[place(cell)]);
        }
    }
}

/// One number of a line, as a length or as the -1 for "unsolvable".
fn length_in(all: &Facts<'_>, line: Fact, number: usize) -> Option<Fact> {
    let value = (*outline(all.text_of(&line)).numbers.get(number)?)?;
    let kind = match u64::try_from(value) {
        Ok(length) => FactKind::Length(length, Evidence::Labelled),
        Err(_) => FactKind::Unsolvable(Evidence::Bare),
    };
    Some(Fact { kind, ..line })
}

/// Leaves out the boards of a search, and the lines between them. A path with a path's label stays.
fn drop_trace(all: &mut Facts<'_>, context: &Context<'_>, shows: Shows, has_guessed_length: bool) {
    let end = match classify_boards(all, context) {
        Boards::TraceThenPath(end) | Boards::Trace(end) => end,
        Boards::PathOrTrace(end) if shows == Shows::Trace => end,
        Boards::PathOrTrace(_) | Boards::NoTrace => return,
    };
    let end = end + lines_of_last_board(all, end);
    // With nothing else to read, the boards stay, so that the verdict can say what they are.
    let is_answer = |fact: &Fact| fact.kind.is_answer() || fact.is_board();
    if !has_guessed_length && !all.facts[end..].iter().any(is_answer) {
        return;
    }
    let after = all.facts.split_off(end);
    all.facts.retain(|fact| {
        matches!(&fact.kind, FactKind::Steps(steps) if steps.label == Label::Path && shows != Shows::Trace)
    });
    all.facts.extend(after);
}

/// How many facts after the last board of a trace are like those after the board before it. They are
/// about that board, as an estimate or the move to it is, and are no answer. `end` is the first of them.
fn lines_of_last_board(all: &Facts<'_>, end: usize) -> usize {
    let (trace, after) = all.facts.split_at(end);
    let Some(board_before) = trace[..end - 1].iter().rposition(Fact::is_board) else { return 0 };
    // With more moves after it, a move is the first step of a path.
    let has_one_move = after.iter().filter(|fact| fact.is_steps()).count() == 1;
    let are_alike = |(earlier, own): &(&Fact, &Fact)| match outline_of(all, own) {
        Some(words) => outline_of(all, earlier) == Some(words),
        None => has_one_move && is_one_step(earlier) && is_one_step(own),
    };
    trace[board_before + 1..].iter().zip(after).take_while(are_alike).count()
}

fn is_one_step(fact: &Fact) -> bool {
    matches!(&fact.kind, FactKind::Steps(steps) if steps.steps.len() == 1 && steps.label != Label::Path)
}

/// What a program prints after "unsolvable", such as "Try another", changes nothing.
fn drop_farewell(facts: &mut Vec<Fact>) {
    let mut has_said_unsolvable = false;
    facts.retain(|fact| {
        has_said_unsolvable |= fact.kind == FactKind::Unsolvable(Evidence::Labelled);
        let is_prose =
            matches!(fact.kind, FactKind::Prose { .. } | FactKind::Heading(Label::Unknown));
        !(has_said_unsolvable && is_prose && !fact.wording.has_limit)
    });
}

/// Whether there is a path, or a word that there is none.
fn shows_answer(facts: &[Fact], context: &Context<'_>) -> bool {
    facts.iter().any(|fact| match &fact.kind {
        FactKind::Steps(_) | FactKind::Solved | FactKind::Unsolvable(Evidence::Labelled) => true,
        FactKind::Board(board) => board != context.board && board != context.goal,
        _ => false,
    })
}

fn says_nothing(fact: &Fact) -> bool {
    matches!(
        fact.kind,
        FactKind::Remark
            | FactKind::Statistic
            | FactKind::Solvable
            | FactKind::Heading(Label::None | Label::Goal)
    )
}
