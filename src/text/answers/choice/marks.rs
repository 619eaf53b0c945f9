//! Which of the facts count: those from the last mark on, without harmless text after the answer.

use std::borrow::Cow;

use super::paths::{WrittenPath, written_paths};
use crate::text::answers::facts::{Fact, FactKind, Facts, Mark};
use crate::text::answers::labels::Label;

/// A shorter path is easy to hit by chance.
pub(super) const SAFE_LENGTH: usize = 3;

/// The facts that count.
pub(super) struct Region<'a> {
    pub(super) facts: Cow<'a, [Fact]>,
    pub(super) mark: Option<Mark>,
    /// Whether they may hold only a part of the path, so that a wrong one may have been misread.
    pub(super) may_lack_moves: bool,
}

impl<'a> Region<'a> {
    pub(super) fn of(all: &'a Facts<'_>) -> Region<'a> {
        let Some((place, mark)) = last_mark(&all.facts) else {
            return Region { facts: all.facts[..].into(), mark: None, may_lack_moves: false };
        };
        let before = &all.facts[..place];
        let mut region = Region {
            facts: all.facts[place + 1..].into(),
            mark: Some(mark),
            may_lack_moves: mark == Mark::Fence && before.iter().any(Fact::is_steps),
        };
        region.drop_text_after(&all.facts[place + 1..], &all.text);
        region.add_labelled_path(before, &all.text);
        region
    }

    /// Rule 3: text after a marked answer changes nothing, unless it goes straight on with moves or takes
    /// the answer back. After an answer that could be right by chance, it must have no number or move either.
    fn drop_text_after(&mut self, facts: &'a [Fact], text: &str) {
        let Some(answer) = MarkedAnswer::first_in(facts, text) else { return };
        // A length or a statistic next to the answer belongs to it.
        let details = facts[answer.end..].iter().take_while(|fact| is_detail(fact)).count();
        let (marked, after) = facts.split_at(answer.end + details);
        let Some(next) = after.first() else { return };

        // In a list with a step on each line, one more word may be one more step.
        let is_one_word = text[next.span.clone()].chars().all(char::is_alphabetic);
        let may_be_step = answer.is_list && is_one_word && next.is_prose();
        let is_taken_back = after.iter().any(|fact| fact.wording.takes_back);
        if next.wording.starts_like_step || may_be_step || is_taken_back {
            return;
        }
        if answer.moves >= SAFE_LENGTH && !after.iter().any(Fact::is_unsolvable) {
            self.facts = marked.into();
            // The list may go on after a remark.
            self.may_lack_moves |= answer.is_list && after.iter().any(Fact::is_steps);
            return;
        }
        let is_harmless = |fact: &Fact| !fact.wording.could_answer && !fact.wording.has_limit;
        if after.iter().filter(|fact| fact.is_prose()).all(is_harmless) {
            let understood = after.iter().filter(|fact| !fact.is_prose());
            self.facts = marked.iter().chain(understood).cloned().collect();
        }
    }

    /// Rule 2: a path with a path's label counts, even if a mark and a length come after it.
    fn add_labelled_path(&mut self, before: &[Fact], text: &str) {
        let is_other_answer =
            |fact: &Fact| fact.is_steps() || fact.is_board() || fact.is_unsolvable();
        if self.facts.iter().any(is_other_answer) || !self.facts.iter().any(Fact::is_length) {
            return;
        }
        let is_labelled = |path: &&WrittenPath| path.label == Label::Path;
        let paths = written_paths(before, text, None);
        let heading = before.iter().rposition(|fact| fact.kind == FactKind::Heading(Label::Path));
        let last_board = before.iter().rposition(Fact::is_board);
        let places = match (paths.iter().rfind(is_labelled), heading, last_board) {
            (Some(path), ..) => {
                // Reasoning may stand between the steps of a list, and hide the later ones.
                self.may_lack_moves = path.facts.len() > 1;
                path.facts.clone()
            }
            (None, Some(heading), Some(last_board)) if heading < last_board => {
                heading..last_board + 1
            }
            _ => return,
        };
        self.facts = [&before[places], &self.facts[..]].concat().into();
    }
}

/// Rule 1: the answer starts at the last mark.
fn last_mark(facts: &[Fact]) -> Option<(usize, Mark)> {
    for (place, fact) in facts.iter().enumerate().rev() {
        let is_answer_in_line = |next: &Fact| next.kind.is_answer() && next.span == fact.span;
        match fact.kind {
            FactKind::Mark(mark @ (Mark::Label | Mark::Tag)) => return Some((place, mark)),
            FactKind::Mark(Mark::Hashes) if facts.get(place + 1).is_some_and(is_answer_in_line) => {
                return Some((place, Mark::Hashes));
            }
            _ => {}
        }
    }
    Some((last_code_block(facts)?, Mark::Fence))
}

/// The start of the last code block, if that holds nothing but an answer.
fn last_code_block(facts: &[Fact]) -> Option<usize> {
    let is_fence = |&place: &usize| facts[place].kind == FactKind::Mark(Mark::Fence);
    let fences: Vec<usize> = (0..facts.len()).filter(is_fence).collect();
    let block = fences.chunks(2).next_back()?;
    let start = block[0];
    let end = block.get(1).copied().unwrap_or(facts.len());
    let inside = &facts[start + 1..end];
    (!inside.is_empty() && inside.iter().all(|fact| fact.kind.is_answer())).then_some(start)
}

fn is_detail(fact: &Fact) -> bool {
    match fact.kind {
        FactKind::Length(..) => !fact.is_prose(),
        FactKind::Statistic | FactKind::Remark | FactKind::Mark(_) => true,
        _ => false,
    }
}

/// The answer that stands directly after a mark.
struct MarkedAnswer {
    /// The place after its last fact.
    end: usize,
    /// 0 for a length or "unsolvable".
    moves: usize,
    /// Whether each of its steps has a line of its own.
    is_list: bool,
}

impl MarkedAnswer {
    fn first_in(facts: &[Fact], text: &str) -> Option<MarkedAnswer> {
        // A number under an unknown label may come with a path, in one clause.
        let is_foreign = |fact: &Fact| fact.is_prose() && !fact.is_length();
        let understood = &facts[..facts.iter().position(is_foreign).unwrap_or(facts.len())];
        let Some(first) = understood.iter().position(|fact| fact.is_steps() || fact.is_board())
        else {
            let is_answer = |fact: &Fact| fact.kind.is_answer() || fact.kind == FactKind::Solved;
            let end = understood.iter().position(is_answer)? + 1;
            return Some(MarkedAnswer { end, moves: 0, is_list: false });
        };
        let mut answer = MarkedAnswer { end: first + 1, moves: 0, is_list: false };
        for path in written_paths(facts, text, Some(Label::Path)) {
            // The same path may be given again at once, in other words.
            let start = &facts[path.facts.start];
            let has_colon = text[start.span.start..path.span.start].contains([':', '=']);
            let is_again = path.facts.start == answer.end
                && (start.wording.starts_like_step || (path.label == Label::Path && has_colon));
            if path.facts.start == first || is_again {
                answer.end = path.facts.end;
                answer.moves = path.steps.len();
                answer.is_list = path.facts.len() > 1;
            }
        }
        // Any heading may stand between the boards of a path, so it goes on to the last of them.
        if facts[..answer.end].iter().any(Fact::is_board) {
            let last_board = facts.iter().rposition(Fact::is_board)?;
            answer.end = answer.end.max(last_board + 1);
            answer.moves =
                answer.moves.max(facts.iter().filter(|fact| fact.is_board()).count() - 1);
        }
        Some(answer)
    }
}
