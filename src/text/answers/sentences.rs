//! Reading a text line by line and sentence by sentence, for its findings.

use super::clauses::{Clause, End, Item, RunKind, clauses, is_decoration};
use super::drafts::{Build, Draft};
use super::finder::Finder;
use super::findings::{Called, Findings, Length, NoValue};
use super::habits::{self, Habits, LineHabit};
use super::labels::OpenLabel;
use super::statements::{Statement, statement};
use super::tokens::{Kind, Token};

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
}
