//! Everything in a text that could be an answer, and the first thing there that is not understood.

use std::ops::Range;

use super::clauses::{Clause, End, Item, Run, RunKind, clauses, is_decoration};
use super::drafts::{Build, Draft, STEP_WORDS, Written};
use super::habits::{self, Habits, LineHabit, PathHabit};
use super::lexicon::Sense;
use super::statements::{Statement, statement};
use super::tokens::{Kind, Spelling, Token};
use crate::puzzle::Board;
use crate::text::notation::Notation;

/// The words that a whole label is made of.
const LABEL_WORDS: [Sense; 7] = [
    Sense::Filler,
    Sense::Path,
    Sense::Length,
    Sense::Depth,
    Sense::Outcome,
    Sense::Unit,
    Sense::Blank,
];

/// How plainly a number is called the length, from the plainest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Called {
    Length,
    /// It has no label, or one that fits any answer.
    Nothing,
    Depth,
}

#[derive(Clone, Debug)]
pub(super) struct Length {
    pub(super) value: u64,
    pub(super) span: Range<usize>,
    pub(super) called: Called,
    /// The words of its label.
    pub(super) label: String,
}

/// `None` or `-1`.
#[derive(Clone, Debug)]
pub(super) struct NoValue {
    pub(super) span: Range<usize>,
    /// It has no label, so it may be what a function without a result returned.
    pub(super) may_be_noise: bool,
}

#[derive(Default)]
pub(super) struct Findings {
    pub(super) drafts: Vec<Draft>,
    /// Each board with its place, and with whether it is labelled as the goal.
    pub(super) boards: Vec<(Board, Range<usize>, bool)>,
    pub(super) lengths: Vec<Length>,
    /// The last statement on whether the board can be solved.
    pub(super) statement: Option<(Statement, Range<usize>)>,
    pub(super) no_value: Option<NoValue>,
    /// `[]`, "already solved", or a path's label with nothing after it.
    pub(super) empty_path: Option<Draft>,
    /// Four directions that are a legend, unless there is no other answer.
    pub(super) legend: Option<Draft>,
    /// The last count of moves in a sentence that is not understood.
    pub(super) loose_length: Option<Range<usize>>,
    pub(super) unread: Option<Range<usize>>,
    pub(super) speaks_of_limit: bool,
    pub(super) has_empty_line: bool,
}

/// A clause that ends with a colon, and waits for its value.
struct OpenLabel<'a> {
    clause: &'a Clause<'a>,
    /// Whether its line has ended since.
    is_above: bool,
}

impl OpenLabel<'_> {
    fn is_whole(&self) -> bool {
        self.clause.has_only(&LABEL_WORDS)
    }

    fn names_path(&self) -> bool {
        names_path(self.clause)
    }
}

fn names_path(clause: &Clause<'_>) -> bool {
    let is_listed = |word: &Token| word.means(&LABEL_WORDS) || word.word() == Some("list");
    clause.words().all(is_listed)
        && (clause.has(&[Sense::Path, Sense::Outcome])
            || (clause.has(&[Sense::Unit])
                && clause.items.first().is_some_and(|first| first.number().is_some())))
}

pub(super) struct Finder<'a> {
    text: &'a str,
    habits: &'a Habits,
    found: Findings,
    label: Option<OpenLabel<'a>>,
    /// A path's label that no path has followed yet.
    heading: Option<Range<usize>>,
    /// The number of the step that comes next.
    index: Option<u64>,
    /// The step that the rest of this sentence may say more about.
    step: Option<Written>,
    /// What this line is known to be for.
    habit: Option<LineHabit>,
    /// Whether this line has one clause, beside its numbers and boards.
    is_lone: bool,
    /// Whether the last line ended with a move.
    follows_move: bool,
    /// The first word of the last step, if that was on the last line that had words.
    last_opening: Option<&'a Token>,
}

pub(super) fn find(text: &str, lines: &[Vec<Token>], habits: &Habits) -> Findings {
    let parsed: Vec<_> = lines.iter().map(|line| clauses(line)).collect();
    let mut finder = Finder {
        text,
        habits,
        found: Findings::default(),
        label: None,
        heading: None,
        index: None,
        step: None,
        habit: None,
        is_lone: false,
        follows_move: false,
        last_opening: None,
    };
    let mut unsolvable_lines = vec![None; habits.unsolvable.len()];
    for (line, clauses) in lines.iter().zip(&parsed) {
        let shape = if habits.frame.is_empty()
            && habits.unsolvable.is_empty()
            && habits.counters.is_empty()
        {
            String::new()
        } else {
            habits::shape(line)
        };
        if line.is_empty() {
            (finder.found.has_empty_line, finder.follows_move) = (true, false);
        } else if let Some(index) = habits.unsolvable.iter().position(|own| *own == shape) {
            unsolvable_lines[index] = Some(line[0].span.start..line[line.len() - 1].span.end);
        } else if !habits.fixed_runs.contains(habits::written(line, text)) {
            finder.line(line, clauses, &shape);
        }
    }
    finder.drop_label(true);
    let said = unsolvable_lines.iter().flatten().next().cloned();
    match unsolvable_lines.iter().all(Option::is_some) {
        true => {
            finder.found.statement =
                said.map(|span| (Statement::NoneFound, span)).or(finder.found.statement)
        }
        false => finder.found.unread = finder.found.unread.or(said),
    }
    finder.found
}

impl<'a> Finder<'a> {
    fn line(&mut self, tokens: &'a [Token], clauses: &'a [Clause<'a>], shape: &str) {
        self.habit = self.habits.frame.get(shape).copied();
        let content = || tokens.iter().filter(|token| !is_decoration(token));
        self.is_lone = content().all(|token| token.word().is_none())
            && (content().any(Token::is_moves) || clauses.len() == 1);
        let (drafts, lengths) = (self.found.drafts.len(), self.found.lengths.len());
        self.note_stranger(clauses);
        for sentence in
            clauses.split_inclusive(|clause| matches!(clause.end, End::Sentence | End::Question))
        {
            self.sentence(sentence);
        }
        // Several lists in a line are more likely coordinates than paths.
        let new = &mut self.found.drafts[drafts..];
        if new.iter().filter(|draft| draft.form == Build::List).count() > 1 {
            new.iter_mut().for_each(|draft| draft.is_unsure = true);
        }
        if let Some(habit) = self.habit {
            self.apply(habit, tokens, lengths);
        } else if self.habits.counters.contains(shape) {
            self.found.lengths.truncate(lengths);
        }
        self.label.iter_mut().for_each(|label| label.is_above = true);
        self.follows_move = content().next_back().is_some_and(Token::is_moves)
            && !tokens[tokens.len() - 1].is_mark("].");
    }

    /// Keeps of a known line's numbers only those called the length, or learnt to be it.
    fn apply(&mut self, habit: LineHabit, tokens: &[Token], earlier: usize) {
        let own = self.found.lengths.split_off(earlier);
        self.found.lengths.extend(own.into_iter().filter(|length| {
            length.called == Called::Length || !self.habits.ignores_loose_numbers
        }));
        let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
        match habit
            .length
            .and_then(|slot| habits::numbers(tokens).nth(slot))
            .map(|token| &token.kind)
        {
            Some(&Kind::Number(value)) => self.found.lengths.push(Length {
                value,
                span: span.clone(),
                called: Called::Length,
                label: "learnt".into(),
            }),
            Some(Kind::MinusOne) => {
                self.found.no_value = Some(NoValue { span: span.clone(), may_be_noise: false })
            }
            _ => {}
        }
        if habit.holds_path && !tokens.iter().any(Token::is_moves) {
            self.found.empty_path = Some(Draft { span, ..Draft::default() });
        }
    }

    /// A line shaped like the steps before it, but with no move, spoils their series.
    fn note_stranger(&mut self, clauses: &'a [Clause<'a>]) {
        let [first, rest @ ..] = clauses else { return };
        let has_step = clauses
            .iter()
            .flat_map(|clause| &clause.items)
            .any(|item| !item.is_word() && item.number().is_none());
        let has_strange_word = clauses.iter().any(|clause| {
            !clause.has_only(&[&STEP_WORDS[..], &LABEL_WORDS, &[Sense::Endpoint]].concat())
                || clause.words().any(|word| word.word() == Some("a") && clause.items.len() == 1)
        });
        let Some(draft) = self
            .found
            .drafts
            .last_mut()
            .filter(|_| self.habit.is_none() && !has_step && has_strange_word)
        else {
            return;
        };
        let is_lone_item = match (&first.items[..], rest, draft.spelling) {
            ([only], [], Some(spelling))
                if self.follows_move && draft.ends.len() == draft.steps.len() =>
            {
                (only.span().len() == 1) == (spelling != Spelling::Names)
            }
            _ => false,
        };
        let is_next = draft.form == Build::Series
            && index_of(first).is_some_and(|index| Some(index) == draft.next_index());
        let opens_alike = first.end != End::Colon
            && self.last_opening.is_some_and(|opening| {
                opening.means(&[Sense::Motion])
                    && first.words().next().map(Token::word) == Some(opening.word())
            });
        if is_lone_item || is_next || opens_alike {
            (draft.is_garbled, draft.span.end) =
                (true, clauses[clauses.len() - 1].span().end.max(draft.span.end));
        }
    }

    fn sentence(&mut self, sentence: &'a [Clause<'a>]) {
        let span = sentence[0].span().start
            ..sentence.iter().map(|clause| clause.span().end).max().unwrap_or(0);
        let said =
            statement(sentence).filter(|&said| self.habit.is_none() || said == Statement::Solvable);
        match said {
            Some(Statement::AlreadySolved) => {
                self.found.empty_path = Some(Draft { span, ..Draft::default() })
            }
            // That every board is met with "Solved!" says nothing of this one.
            Some(Statement::Solvable) if self.habit.is_some() && self.found.statement.is_some() => {
            }
            Some(said) => self.found.statement = Some((said, span)),
            None => {}
        }
        let (unread, no_value) = (self.found.unread.clone(), self.found.no_value.clone());
        for (at, clause) in sentence.iter().enumerate() {
            let is_in_brackets = at > 0 && sentence[at - 1].end == End::OpenBracket;
            match clause.items[..] {
                // In `5 moves (optimal): RD` the label stands before the brackets.
                [] if clause.end == End::Colon => {
                    self.label = at
                        .checked_sub(2)
                        .map(|at| OpenLabel { clause: &sentence[at], is_above: false })
                }
                [] if clause.end == End::Comma => self.drop_label(true),
                [] => {}
                _ if self.adds_to_step(clause, is_in_brackets) => {}
                _ => self.clause(clause, sentence.get(at + 1), sentence.len()),
            }
        }
        self.end_step();
        if said.is_some() && sentence.len() <= 2 {
            (self.found.unread, self.found.no_value) = (unread, no_value);
        }
    }

    fn clause(&mut self, clause: &'a Clause<'a>, next: Option<&Clause<'_>>, clauses: usize) {
        self.end_step();
        let is_counted = clause.end == End::Colon
            && next.is_some_and(|next| {
                next.items.iter().all(|item| {
                    item.token()
                        .is_some_and(|token| matches!(token.kind, Kind::Number(_) | Kind::Measure))
                }) && !next.items.is_empty()
            });
        let boards = clause
            .items
            .iter()
            .filter_map(|item| item.token().filter(|token| matches!(token.kind, Kind::Board(_))));
        boards.for_each(|token| self.board(token, clause));
        let mut runs = clause.items.iter().filter_map(|item| {
            if let Item::Run(run, span) = item { Some((run, span)) } else { None }
        });
        match (runs.next(), runs.clone().next()) {
            // In `moves left: 3` a direction is an ordinary word.
            (Some((run, _)), None) if run.moves.len() == 1 && is_counted => {
                self.await_value(clause)
            }
            (Some((run, span)), None) if run.moves.len() == 1 && run.kind == RunKind::Path => {
                self.lone_move(clause, run, span, clauses)
            }
            (Some(first), _) => {
                std::iter::once(first)
                    .chain(runs)
                    .for_each(|(run, span)| self.run(clause, run, span));
                self.numbers_beside_moves(clause);
            }
            (None, _) => self.without_moves(clause),
        }
    }

    fn board(&mut self, token: &Token, clause: &Clause<'_>) {
        let Kind::Board(board) = &token.kind else { return };
        let names_goal = |clause: &Clause<'_>| {
            clause.words().take(8).any(|word| matches!(word.word(), Some("goal" | "target")))
        };
        let is_goal =
            self.label.as_ref().is_some_and(|label| names_goal(label.clause)) || names_goal(clause);
        self.found.boards.push((board.clone(), token.span.clone(), is_goal));
    }

    /// Takes the waiting label, and tells whether it or the clause's own words announce the path.
    fn take_path_label(&mut self, clause: &Clause<'_>) -> bool {
        let (label, heading) = (self.label.take(), self.heading.take());
        let is_known = self.habit.is_some_and(|habit| habit.holds_path) && label.is_some();
        let is_announced = label.map_or(heading.is_some(), |label| label.names_path());
        is_known
            || (clause.items.len() < 16 && names_path(clause))
            || (is_announced && clause.has_only(&[&STEP_WORDS[..], &LABEL_WORDS].concat()))
    }

    fn run(&mut self, clause: &Clause<'_>, run: &Run, span: &Range<usize>) {
        let subject = |clause: &Clause<'_>| {
            let word = clause.words().take(16).find(|word| {
                word.means(&[Sense::Blank, Sense::Tile]) && word.span.start < span.start
            })?;
            Some(if word.means(&[Sense::Blank]) { Notation::Blank } else { Notation::Tile })
        };
        let notation = subject(clause).or_else(|| {
            subject(self.label.as_ref().filter(|label| label.clause.items.len() <= 4)?.clause)
        });
        let is_bare = self.label.is_none() && clause.items.len() == 1;
        let is_prose = run.spelling == Spelling::Names
            && clause.items.len() > 1
            && (clause.items.len() > 16
                || !clause.has_only(&[&STEP_WORDS[..], &LABEL_WORDS].concat()));
        if is_prose
            && run.moves.len() == 1
            && (clause.items.len() > 64 || !clause.has(&[Sense::Motion]))
        {
            return self.leave_unread(clause);
        }
        let is_labelled = self.take_path_label(clause);
        let mut draft = Draft::new(Build::Run, span.start, is_labelled);
        match run.kind {
            RunKind::Legend => {
                draft.extend(run, span.end, notation);
                return self.found.legend = Some(Draft { is_unsure: true, ..draft });
            }
            RunKind::Choice if run.spelling == Spelling::Names && !is_labelled => {
                return self.leave_unread(clause);
            }
            _ => {}
        }
        let goes_on = |last: &mut Draft| {
            is_bare
                && self.follows_move
                && last.spelling == Some(run.spelling)
                && last.form != Build::List
        };
        draft = self.found.drafts.pop_if(goes_on).unwrap_or(draft);
        draft.extend(run, span.end, notation);
        draft.is_garbled |= run.kind != RunKind::Path || is_hedged(clause, run, span);
        draft.is_unsure |= is_prose
            || (clause.items.len() <= 16
                && clause.has(&[Sense::Tile])
                && clause.numbers().next().is_some());
        self.found.drafts.push(draft);
        self.follows_move = false;
    }

    /// A clause with one direction: a path of one move, a step, or prose.
    fn lone_move(
        &mut self,
        clause: &'a Clause<'a>,
        run: &Run,
        span: &Range<usize>,
        clauses: usize,
    ) {
        let is_bare = clause.words().next().is_none();
        // "Right, let me think" is hardly a step, so it goes on with no other path.
        let is_interjection = is_bare
            && clause.end == End::Comma
            && clauses > 1
            && run.spelling == Spelling::Names
            && self.index.is_none();
        let continues_run =
            is_bare
                && !is_interjection
                && self.follows_move
                && self.index.is_none()
                && self.found.drafts.last().is_some_and(|last| {
                    last.form == Build::Run && last.spelling == Some(run.spelling)
                });
        let is_labelled_here = self.label.as_ref().is_some_and(|label| {
            !label.is_above
                && (label.names_path() || self.habit.is_some_and(|habit| habit.holds_path))
        });
        if continues_run
            || (is_bare && is_labelled_here)
            || (names_path(clause)
                && !clause.has(&[Sense::Motion, Sense::Blank])
                && clause.items.last().is_some_and(|last| !last.is_word()))
        {
            self.run(clause, run, span);
            return self.numbers_beside_moves(clause);
        }
        let mut before = clause.words().filter(|word| word.span.start < span.start);
        let is_plain = clause.has_only(&STEP_WORDS) || run.spelling == Spelling::Capitals;
        let is_count = clause.items.windows(2).any(|pair| {
            pair[0].number().is_some() && pair[1].token().and_then(Token::word) == Some("moves")
        }) && !clause.has(&[Sense::Tile, Sense::Blank]);
        let is_hedged = clause.items.first().is_some_and(|first| !first.is_word())
            && clause.has(&[Sense::StepHedge]);
        if is_count
            || !(is_plain
                || is_hedged
                || self.index.is_some()
                || before.any(|word| word.means(&[Sense::Motion])))
        {
            return self.leave_unread(clause);
        }
        if is_interjection {
            let mut draft = Draft { is_unsure: true, ..Draft::new(Build::Run, span.start, false) };
            draft.extend(run, span.end, None);
            return self.found.drafts.push(draft);
        }
        let mut written = self.start_step();
        written.add(clause);
        self.open_series(&written).spelling = is_bare.then_some(run.spelling);
        (self.step, self.last_opening) = (Some(written), clause.words().next());
        if clause.end == End::Colon {
            self.end_step();
        }
    }

    /// Starts a step with its number, and with what its label says.
    fn start_step(&mut self) -> Written {
        let mut written = Written::default();
        written.index = self.index.take();
        match self.label.take() {
            Some(label) if label.names_path() => self.heading = Some(label.clause.span()),
            Some(label) if label.clause.has_only(&STEP_WORDS) => written.add(label.clause),
            // Before the first step it may be a prompt. Before later ones it must stay the same.
            Some(label)
                if !label.is_above
                    && self.found.drafts.last().is_some_and(|last| last.form == Build::Series) =>
            {
                written.is_unsure = label.clause.numbers().next().is_none()
            }
            _ => {}
        }
        written
    }

    /// The series that a step belongs to.
    fn open_series(&mut self, written: &Written) -> &mut Draft {
        let is_labelled = self.heading.take().is_some();
        let goes_on = |last: &Draft| {
            last.form == Build::Series
                && !is_labelled
                && !written.index.is_some_and(|index| last.is_restarted_by(index))
        };
        if !self.found.drafts.last().is_some_and(goes_on) {
            self.found.drafts.push(Draft::new(Build::Series, written.span.start, is_labelled));
        }
        self.found.drafts.last_mut().expect("one was there or has been added")
    }

    /// Adds `(swap with 5)` or `(5)` to the step before it.
    fn adds_to_step(&mut self, clause: &Clause<'_>, is_in_brackets: bool) -> bool {
        let is_plain =
            clause.items.iter().all(|item| item.means(&STEP_WORDS) || item.number().is_some());
        let swaps =
            clause.words().any(|word| word.word().is_some_and(|word| word.starts_with("swap")));
        let is_length = clause.has(&[Sense::Unit]) && clause.items[0].number().is_some();
        let is_hedge = clause.items.len() <= 2
            && clause.has(&[Sense::StepHedge])
            && clause.items.iter().all(|item| !matches!(item, Item::Run(..)));
        let adds = is_hedge
            || (is_plain && (is_in_brackets || swaps) && !is_length && clause.end != End::Colon);
        self.step
            .as_mut()
            .filter(|step| adds && step.step.direction.is_some())
            .map(|step| step.add(clause))
            .is_some()
    }

    fn end_step(&mut self) {
        if let (Some(written), Some(series)) = (self.step.take(), self.found.drafts.last_mut()) {
            series.ends.extend(series.spelling.map(|_| series.steps.len() + 1));
            series.push(written);
        }
    }

    fn numbers_beside_moves(&mut self, clause: &Clause<'_>) {
        if clause.items.len() <= 16
            && !self.length_in_words(clause)
            && clause.words().next().is_none()
        {
            clause
                .numbers()
                .for_each(|value| self.length(value, clause.span(), Called::Nothing, None));
        }
    }

    fn without_moves(&mut self, clause: &'a Clause<'a>) {
        if let Some(index) = index_of(clause) {
            self.drop_label(false);
            return self.index = Some(index);
        }
        let mut values = clause.items.iter().filter(|item| !item.is_word());
        let (value, is_only) = (values.next(), values.next().is_none());
        let is_plain_step = clause.has_only(&STEP_WORDS)
            && clause.end != End::Colon
            && clause.items[0].is_word()
            && clause.has(&[Sense::Motion, Sense::Tile])
            && !clause.has(&[Sense::Path]);
        let is_numbered_tile =
            self.index.is_some() && clause.items.len() == 1 && clause.end != End::Colon;
        match value {
            Some(item)
                if item.number().is_some() && is_only && (is_plain_step || is_numbered_tile) =>
            {
                let mut written = self.start_step();
                written.add(clause);
                self.open_series(&written).spelling = None;
                (self.step, self.last_opening) = (Some(written), clause.words().next());
            }
            _ if clause.end == End::Colon => {
                self.length_in_words(clause);
                self.await_value(clause);
            }
            Some(Item::List(numbers, span)) if is_only => self.list(clause, numbers, span),
            Some(Item::Token(token)) if is_only => self.value(clause, token),
            _ if clause.items.iter().all(|item| {
                item.token().is_some_and(|token| matches!(token.kind, Kind::Board(_)))
            }) =>
            {
                self.label = None
            }
            _ => self.words(clause),
        }
    }

    fn await_value(&mut self, clause: &'a Clause<'a>) {
        // A prompt, then a label, on one line.
        if self.label.as_ref().is_some_and(|label| !label.is_above && !label.names_path()) {
            self.label = None;
        }
        self.drop_label(false);
        self.label = Some(OpenLabel { clause, is_above: false });
    }

    /// Deals with a label that has got no value. `is_last` says that nothing else can be its value.
    fn drop_label(&mut self, is_last: bool) {
        let Some(label) = self.label.take() else { return };
        let (clause, last) = (label.clause, label.clause.words().next_back());
        if last.is_some_and(|last| last.means(&[Sense::Path])) {
            self.found.empty_path =
                Some(Draft { span: clause.span(), is_unsure: !is_last, ..Draft::default() });
            self.heading = label.names_path().then(|| clause.span()).filter(|_| !is_last);
        } else if !label.is_whole() && !self.habits.frame.contains_key(&shape_of(clause)) {
            self.found.unread.get_or_insert(clause.span());
        }
    }

    fn list(&mut self, clause: &Clause<'_>, numbers: &[u64], span: &Range<usize>) {
        let is_bare = self.label.as_ref().is_none_or(|label| label.is_above)
            && clause.words().next().is_none();
        let is_labelled = self.take_path_label(clause);
        if self.habit.is_some() && !is_labelled && self.habits.path != PathHabit::Tiles {
            return;
        }
        let mut draft = Draft::of_tiles(numbers, span.clone(), is_labelled);
        draft.is_unsure = !(is_labelled || (is_bare && self.is_lone));
        if draft.is_unsure {
            self.leave_unread(clause);
        }
        self.found.drafts.push(draft);
    }

    /// A clause with one number, board or the like.
    fn value(&mut self, clause: &Clause<'_>, token: &Token) {
        let is_alone = clause.items.len() == 1;
        let label = self
            .label
            .take_if(|label| is_alone || !label.is_above || matches!(token.kind, Kind::Board(_)));
        self.drop_label(false);
        let named = label.as_ref().map_or(clause, |label| label.clause);
        let span = named.span().start..clause.span().end;
        let is_statistic = label.as_ref().is_some_and(|label| {
            !label.is_above
                && clause.items.len() <= 2
                && !clause.items[0].is_word()
                && !names_path(label.clause)
        });
        let has_move = named.items.iter().any(|item| matches!(item, Item::Run(..)));
        let is_whole = !has_move && named.has_only(&LABEL_WORDS) && clause.has_only(&LABEL_WORDS);
        match (&token.kind, called(named).or(called(clause)).filter(|_| is_whole)) {
            (Kind::EmptyList, _) => {
                self.found.empty_path = Some(Draft {
                    span,
                    is_unsure: !is_whole,
                    is_labelled: names_path(named),
                    ..Draft::default()
                })
            }
            (Kind::Board(_), _)
                if is_alone || clause.has_only(&[Sense::Filler, Sense::Tail, Sense::Endpoint]) =>
            {
                self.heading = label.filter(OpenLabel::names_path).map(|label| label.clause.span())
            }
            (Kind::Number(_), _) if is_whole && self.length_in_words(clause) => {}
            (&Kind::Number(value), Some(called))
                if clause.items[clause.items.len() - 1].number().is_some() =>
            {
                self.length(value, span, called, Some(named))
            }
            (&Kind::Number(value), None) if is_alone && label.is_none() && self.is_lone => {
                self.length(value, span, Called::Nothing, None)
            }
            (Kind::MinusOne, called) if called.is_some() || (is_alone && label.is_none()) => {
                self.found.no_value = Some(NoValue { span, may_be_noise: false })
            }
            (Kind::Number(_) | Kind::MinusOne | Kind::Measure, _) if is_statistic => {}
            (Kind::Measure, _) if is_alone || clause.has_only(&[Sense::Filler]) => {}
            _ => {
                label.iter().for_each(|label| self.leave_unread(label.clause));
                self.leave_unread(clause);
            }
        }
    }

    /// Takes a length such as "solved in 5 moves".
    fn length_in_words(&mut self, clause: &Clause<'_>) -> bool {
        let has_unit =
            |pair: &[Item<'_>]| pair[0].number().filter(|_| pair[1].means(&[Sense::Unit]));
        let is_labelled = |pair: &[Item<'_>]| {
            pair[1].number().filter(|_| pair[0].means(&[Sense::Length]) && clause.end == End::Colon)
        };
        let value = clause.items.windows(2).find_map(|pair| has_unit(pair).or(is_labelled(pair)));
        let value =
            value.filter(|_| clause.has_only(&LABEL_WORDS) && clause.numbers().count() == 1);
        value.map(|value| self.length(value, clause.span(), Called::Length, Some(clause))).is_some()
    }

    fn length(
        &mut self,
        value: u64,
        span: Range<usize>,
        called: Called,
        label: Option<&Clause<'_>>,
    ) {
        let label = label
            .into_iter()
            .flat_map(Clause::words)
            .filter_map(Token::word)
            .collect::<Vec<_>>()
            .join(" ");
        self.found.lengths.push(Length { value, span, called, label });
    }

    /// A clause of words, or with several values.
    fn words(&mut self, clause: &Clause<'_>) {
        let label = self.label.take_if(|label| !label.is_above || clause.items.len() == 1);
        self.drop_label(false);
        let is_nothing = matches!(&clause.items[..], [only] if only.means(&[Sense::Nothing]));
        let is_own = |label: &OpenLabel<'_>| label.is_whole() && called(label.clause).is_some();
        let is_flag = matches!(&clause.items[..], [only] if matches!(only.token().and_then(Token::word), Some("true" | "yes" | "false" | "no")));
        if is_nothing && label.as_ref().is_none_or(is_own) && self.habit.is_none() {
            let span =
                label.as_ref().map_or(clause, |label| label.clause).span().start..clause.span().end;
            self.found.no_value = Some(NoValue { span, may_be_noise: label.is_none() });
        } else if !(is_flag && label.as_ref().is_some_and(OpenLabel::is_whole)) {
            let is_plain = clause
                .items
                .iter()
                .all(|item| item.means(&LABEL_WORDS) || item.means(&[Sense::Endpoint]))
                && clause.span().len() > 1;
            label
                .iter()
                .filter(|label| !label.is_whole() || !is_plain)
                .for_each(|label| self.leave_unread(label.clause));
            if !is_plain {
                self.leave_unread(clause);
            }
        }
    }

    fn leave_unread(&mut self, clause: &Clause<'_>) {
        if self.habit.is_some() {
            return;
        }
        let span = clause.span();
        match &mut self.found.unread {
            Some(unread)
                if unread.end <= span.start
                    && self.text[unread.end..]
                        .get(..span.start - unread.end)
                        .is_some_and(|between| between.len() <= 3 && !between.contains('\n')) =>
            {
                unread.end = span.end
            }
            unread => drop(unread.get_or_insert(span.clone())),
        }
        if clause.items.len() > 64 {
            return self.found.speaks_of_limit |=
                clause.items[..64].iter().any(|item| item.means(&[Sense::Limit]));
        }
        self.found.speaks_of_limit |= clause.has(&[Sense::Limit]);
        let counts_moves = clause
            .items
            .windows(2)
            .any(|pair| pair[0].number().is_some() && pair[1].means(&[Sense::Unit]));
        // A count of the moves to some other goal says nothing of this one.
        let is_elsewhere =
            clause.words().any(|word| matches!(word.word(), Some("first" | "last" | "snail")))
                && clause.words().any(|word| word.word() == Some("goal"));
        if counts_moves && !is_elsewhere {
            self.found.loose_length = Some(span);
        }
    }
}

/// Whether the words near a run deny it, or repeat its last move.
fn is_hedged(clause: &Clause<'_>, run: &Run, span: &Range<usize>) -> bool {
    const NEAR: usize = 8;
    let at = clause.items.partition_point(|item| item.span().start < span.start);
    let near = &clause.items[at.saturating_sub(NEAR)..clause.items.len().min(at + 1 + NEAR)];
    let next_word = clause.items[at + 1..].iter().take(2).find(|item| item.is_word());
    near.iter().any(|item| {
        item.means(&[Sense::Denial]) || (run.moves.len() == 1 && item.means(&[Sense::StepHedge]))
    }) || next_word.is_some_and(|word| word.means(&[Sense::StepHedge]))
}

/// The number in `Step 3:` or `3.`, which counts the steps.
fn index_of(clause: &Clause<'_>) -> Option<u64> {
    match &clause.items[..] {
        [number] if clause.end == End::Colon => number.number(),
        [word, number]
            if clause.end == End::Colon && word.means(&[Sense::Step, Sense::Endpoint]) =>
        {
            number.number()
        }
        [word, number] if word.token()?.word() == Some("step") => number.number(),
        _ => None,
    }
}

/// What a label calls its number.
fn called(label: &Clause<'_>) -> Option<Called> {
    let counts_moves =
        label.has(&[Sense::Unit]) && label.words().any(|word| word.word() == Some("count"));
    match () {
        // `1 move: 8` has given its length already.
        _ if label.items.len() > 1 && label.items[0].number().is_some() => Some(Called::Nothing),
        _ if label.has(&[Sense::Length]) || counts_moves => Some(Called::Length),
        _ if label.has(&[Sense::Depth]) => Some(Called::Depth),
        _ => label.has(&[Sense::Outcome, Sense::Path]).then_some(Called::Nothing),
    }
}

/// The shape of a line that holds only this label.
fn shape_of(label: &Clause<'_>) -> String {
    habits::shape(&label.items.iter().filter_map(Item::token).cloned().collect::<Vec<_>>())
}
