//! What a sentence says about whether the board can be solved.

use super::clauses::{Clause, End};
use super::lexicon::Sense;
use super::tokens::Token;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Statement {
    /// "Unsolvable", or "cannot be solved".
    Unsolvable,
    /// "No solution", which a search that was cut short says too.
    NoneFound,
    Solvable,
    AlreadySolved,
}

/// The last statement in a sentence, unless the sentence has a condition, a limit or a question.
pub(super) fn statement(sentence: &[Clause<'_>]) -> Option<Statement> {
    let said = |index: usize| {
        let value = sentence.get(index + 1).filter(|_| sentence[index].end == End::Colon);
        let flag = value
            .filter(|value| value.items.len() == 1)
            .and_then(|value| value.words().next()?.word());
        match (in_clause(&sentence[index])?, flag) {
            (Statement::Solvable, Some("false" | "no"))
                if sentence[index].words().any(|word| word.word() == Some("solvable")) =>
            {
                Some(Statement::Unsolvable)
            }
            (Statement::Unsolvable, Some("false" | "no")) => Some(Statement::Solvable),
            (_, Some("false" | "no")) => None,
            (Statement::Solvable, None) if sentence[index].end == End::Colon => None,
            (statement, _) => Some(statement),
        }
    };
    let last = (0..sentence.len()).rev().find_map(said)?;
    // `time limit: 10` is a setting beside the statement, and no part of it.
    let is_setting = |index: usize| {
        sentence[index].end == End::Colon
            && sentence.get(index + 1).is_some_and(|value| value.words().next().is_none())
    };
    let is_hedged = |index: usize| {
        sentence[index].end == End::Question
            || (sentence[index].has(&[Sense::Condition, Sense::Limit]) && !is_setting(index))
    };
    (!(0..sentence.len()).any(is_hedged)).then_some(last)
}

fn in_clause(clause: &Clause<'_>) -> Option<Statement> {
    let all = clause.words().take_while(|word| !word.means(&[Sense::Because]));
    let words: Vec<&Token> = all.collect();
    let position = |senses: &[Sense]| words.iter().position(|word| word.means(senses));
    let says = |wanted: &str| words.iter().any(|word| word.word() == Some(wanted));
    let is_understood = |words: &[&Token]| {
        words
            .iter()
            .all(|word| word.means(&[Sense::Filler, Sense::Tail, Sense::Solving, Sense::Denial]))
    };
    let ends_plainly = |from: usize| {
        is_understood(&words[from + 1..])
            && clause.items.iter().all(|item| {
                item.is_word()
                    || item.span().start < words[from].span.start
                    || words.len() < clause.words().count()
            })
    };
    let denials = words.iter().filter(|word| word.means(&[Sense::Denial])).count();
    if let Some(at) = position(&[Sense::Unsolvable]) {
        return ends_plainly(at).then_some(if denials == 0 {
            Statement::Unsolvable
        } else {
            Statement::Solvable
        });
    }
    let is_about_moves = says("moves") && !clause.has(&[Sense::Solving]) && denials == 1;
    if (says("already") && denials == 0 && (says("solved") || says("goal")))
        || (is_about_moves
            && says("no")
            && !says("possible")
            && !says("found")
            && clause.has_only(&[Sense::Filler, Sense::Denial, Sense::Unit]))
    {
        return Some(Statement::AlreadySolved);
    }
    let at = position(&[Sense::Solving])?;
    let is_certain = says("solvable") || (says("solved") && says("be"));
    match (denials, position(&[Sense::Denial])) {
        (1, Some(denial)) if ends_plainly(at.min(denial)) && (is_certain || !says("solved")) => {
            Some(if is_certain { Statement::Unsolvable } else { Statement::NoneFound })
        }
        (0, _)
            if is_understood(&words)
                && (is_certain || says("found") || says("solved") || says("reached")) =>
        {
            Some(Statement::Solvable)
        }
        (0, _) if is_certain && (says("is") || says("can")) => Some(Statement::Solvable),
        _ => None,
    }
}
