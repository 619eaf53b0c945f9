//! Choosing the answer among the facts of a text. The rules have the numbers of `docs/check.md`.

use std::ops::Range;

use super::clauses::outline;
use super::facts::{Evidence, Fact, FactKind, Facts, Label};
use super::paths::{WrittenPath, written_paths};
use super::series::{Series, last_series};
use super::steps::{Replay, Step};
use super::{Answer, Context, Doubt, Parsed, Unparsed};

/// A shorter path is easy to hit by chance.
const SAFE_LENGTH: usize = 3;

/// The facts from the last mark on.
struct Region<'a> {
    facts: &'a [Fact],
    text: &'a str,
    context: &'a Context<'a>,
    /// Whether there is a mark, and whether it is a tag or a box.
    mark: Option<bool>,
    /// Whether moves were left out before a mark that is only a code block.
    has_skipped_moves: bool,
}

/// One way in which a text gives its path.
struct Reading {
    replay: Replay,
    span: Range<usize>,
    /// The places of its facts.
    facts: Range<usize>,
    label: Label,
    is_plain: bool,
    is_series: bool,
}

pub(crate) fn choose(all: &Facts<'_>, context: &Context<'_>) -> Result<Parsed, Unparsed> {
    let region = Region::new(all, context);
    if let Some(place) =
        region.facts.iter().rposition(|fact| matches!(fact.kind, FactKind::Unsolvable(_)))
    {
        return region.unsolvable(place);
    }
    let (readings, first_used) = region.readings()?;
    let series = readings
        .iter()
        .find(|reading| reading.is_series)
        .map_or(0..0, |series| series.facts.clone());
    // Rule 9: any heading may stand between the boards of a path.
    let is_heading =
        |place: usize| series.contains(&place) || (place + 1 == series.start && series.len() > 1);
    let mut used = region.facts.iter().enumerate().skip(first_used);
    if let Some((_, doubt)) = used
        .find(|(place, fact)| matches!(fact.kind, FactKind::Doubt { .. }) && !is_heading(*place))
    {
        return Err(Doubt::NotUnderstood.at(&doubt.span));
    }
    let lengths = region.lengths(&series);
    match readings.last() {
        Some(_) => region.path(readings, &lengths),
        None => region.without_path(&lengths),
    }
}

fn two_answers(first: &Range<usize>, second: &Range<usize>) -> Unparsed {
    Unparsed { other: Some(first.clone()), ..Doubt::TwoAnswers.at(second) }
}

fn is_prose(fact: &Fact) -> bool {
    matches!(
        fact.kind,
        FactKind::Prose { .. }
            | FactKind::Doubt { .. }
            | FactKind::Heading(Label::Unknown)
            | FactKind::Length(_, Evidence::Weak)
    )
}

impl<'a> Region<'a> {
    /// Rule 1. `####` and the last code block are marks only if they hold nothing but an answer.
    fn new(all: &'a Facts<'_>, context: &'a Context<'a>) -> Region<'a> {
        let facts = &all.facts[..];
        let is_fence = |fact: &Fact| fact.kind == FactKind::Fence { is_closed: true };
        let fences: Vec<usize> =
            (0..facts.len()).filter(|&place| is_fence(&facts[place])).collect();
        let block = fences.chunks(2).next_back().filter(|block| {
            let inside = &facts[block[0] + 1..block.get(1).copied().unwrap_or(facts.len())];
            !inside.is_empty() && inside.iter().all(|fact| fact.kind.is_answer())
        });
        let is_mark = |&place: &usize| match facts[place].kind {
            FactKind::Mark { .. } => true,
            FactKind::Fence { is_closed: false } => facts
                .get(place + 1)
                .is_some_and(|next| next.kind.is_answer() && next.span == facts[place].span),
            FactKind::Fence { is_closed: true } => block.is_some_and(|block| block[0] == place),
            _ => false,
        };
        let place = (0..facts.len()).rfind(is_mark);
        let (before, facts) = facts.split_at(place.map_or(0, |place| place + 1));
        let mark = before.last().map(|mark| mark.kind == FactKind::Mark { is_tag: true });
        let has_skipped_moves = before.last().is_some_and(is_fence)
            && before.iter().any(|fact| matches!(fact.kind, FactKind::Steps(_)));
        Region { facts, text: &all.text, context, mark, has_skipped_moves }
    }

    /// The paths that must agree, and the place of the first fact that is not overruled.
    ///
    /// Rule 5: a last path with a known label overrules the paths before it, unless a mark has said
    /// that all of them are the answer.
    fn readings(&self) -> Result<(Vec<Reading>, usize), Unparsed> {
        let mut paths = written_paths(self.facts, self.text, self.mark.map(|_| Label::Path));
        let labelled = paths
            .last()
            .filter(|last| last.label == Label::Path && !last.steps.is_empty())
            .map(|last| last.facts.start);
        let series = match (last_series(self.facts, self.text, self.context), labelled) {
            (Err(_), Some(_)) => None,
            (Ok(Some(series)), Some(start))
                if series.facts.end <= start && !series.replay.reaches(self.context.goal) =>
            {
                None
            }
            (series, _) => series?,
        };
        let heading = series.as_ref().and_then(|series| series.heading);
        let first_used = labelled.or(heading).filter(|_| self.mark.is_none()).unwrap_or(0);
        paths.retain(|path| {
            path.facts.start >= first_used || (labelled.is_none() && path.label == Label::Path)
        });
        if let Some(path) = paths.iter().find(|path| path.has_gap) {
            return Err(Doubt::NotUnderstood.at(&path.span));
        }
        let series = series.map(|Series { replay, facts, span, .. }| Reading {
            replay,
            span,
            facts,
            label: Label::None,
            is_plain: true,
            is_series: true,
        });
        Ok((
            series.into_iter().chain(paths.into_iter().map(|path| self.reading(path))).collect(),
            first_used,
        ))
    }

    fn reading(&self, path: WrittenPath) -> Reading {
        let is_plain = path.is_plain() && !self.has_skipped_moves;
        let replay_of = |steps: &[Step]| {
            let mut steps = steps.to_vec();
            if self.context.reversed {
                steps.reverse();
            }
            Replay::of_steps(self.context.board, &steps, self.context.notation)
        };
        // The two lengths differ by one, so at most one reading is a solution.
        let without_count = path.may_start_with_count().then(|| replay_of(&path.steps[1..]));
        let replay = without_count
            .filter(|replay| replay.reaches(self.context.goal))
            .unwrap_or_else(|| replay_of(&path.steps));
        Reading {
            replay,
            span: path.span,
            facts: path.facts,
            label: path.label,
            is_plain,
            is_series: false,
        }
    }

    /// The lengths that are stated. A line that comes with every board of a series is a heading.
    fn lengths(&self, series: &Range<usize>) -> Vec<(u64, Evidence, &'a Fact)> {
        let words = |fact: &Fact| outline(&self.text[fact.span.clone()]).words;
        let inside = self.facts[series.clone()]
            .iter()
            .filter(|fact| matches!(fact.kind, FactKind::Length(..)));
        let headings: Vec<String> = inside.take(4).map(words).collect();
        let length = |(place, fact): (usize, &'a Fact)| match fact.kind {
            _ if series.contains(&place) => None,
            FactKind::Length(..) if headings.contains(&words(fact)) => None,
            // A number on a line of its own belongs to the label above it.
            FactKind::Length(number, Evidence::Bare) => match place
                .checked_sub(1)
                .map(|above| &self.facts[above].kind)
            {
                Some(FactKind::Heading(Label::Unknown)) => None,
                Some(FactKind::Heading(Label::Path)) => Some((number, Evidence::Labelled, fact)),
                _ => Some((number, Evidence::Bare, fact)),
            },
            FactKind::Length(number, evidence) => Some((number, evidence, fact)),
            _ => None,
        };
        self.facts.iter().enumerate().filter_map(length).collect()
    }

    /// Rule 6: after a tag or a box, prose is harmless if it has no number, move or objection in it.
    fn prose<'f>(&self, facts: &'f [Fact]) -> Option<&'f Fact> {
        let is_harmless = |fact: &Fact| {
            let text = &self.text[fact.span.clone()];
            self.mark == Some(true)
                && fact.kind == FactKind::Prose { is_objection: false }
                && !text.contains(char::is_numeric)
                && !text.contains("solvable")
        };
        facts.iter().find(|fact| is_prose(fact) && !is_harmless(fact))
    }

    fn path(
        &self,
        mut readings: Vec<Reading>,
        lengths: &[(u64, Evidence, &Fact)],
    ) -> Result<Parsed, Unparsed> {
        let goal = self.context.goal;
        let last = readings.pop().expect("there is a path");
        // Two searches may find different paths, but the steps and the boards of one may not.
        let agrees = |other: &&Reading| {
            other.replay == last.replay
                || (!other.is_series
                    && other.replay.length == last.replay.length
                    && other.replay.reaches(goal)
                    && last.replay.reaches(goal))
        };
        if let Some(other) = readings.iter().find(|other| !agrees(other)) {
            return Err(two_answers(&other.span, &last.span));
        }
        let after = &self.facts
            [readings.iter().map(|other| other.facts.end).fold(last.facts.end, usize::max)..];
        // One more word after the last step may be one more step.
        let is_one_word = |fact: &&Fact| {
            is_prose(fact) && !last.is_series && !self.text[fact.span.clone()].trim().contains(' ')
        };
        let is_objection = |fact: &&Fact| fact.kind == FactKind::Prose { is_objection: true };
        if let Some(objection) =
            after.first().filter(is_one_word).or(after.iter().find(is_objection))
        {
            return Err(Doubt::NotUnderstood.at(&objection.span));
        }
        let length = last.replay.length as i64 + i64::from(self.context.length_offset);
        let fits = |number: u64| {
            i64::try_from(number) == Ok(length) || (number == 0 && last.replay.length == 0)
        };
        let claim = lengths.iter().find(|stated| stated.1 == Evidence::Labelled);
        let is_other = |stated: &&(u64, Evidence, &Fact)| {
            claim.map_or(!fits(stated.0), |claim| {
                claim.0 != stated.0 && (stated.1 == Evidence::Labelled || !fits(stated.0))
            })
        };
        if let Some(other) = lengths.iter().find(is_other) {
            return Err(two_answers(
                claim.map_or(&last.span, |claim| &claim.2.span),
                &other.2.span,
            ));
        }
        let has_boards = last.is_series && last.facts.len() > 1;
        if last.replay.length < SAFE_LENGTH && readings.is_empty() && !has_boards {
            // A length that fits the path has been accounted for.
            let others: Vec<Fact> = if last.label == Label::Path { after } else { self.facts }
                .iter()
                .filter(|fact| !matches!(fact.kind, FactKind::Length(..)))
                .cloned()
                .collect();
            match self.prose(&others) {
                _ if last.label == Label::Unknown => {
                    return Err(Doubt::NotAlone.at(&self.facts[last.facts.start].span));
                }
                Some(prose) if !(last.is_series && claim.is_some()) => {
                    return Err(Doubt::NotAlone.at(&prose.span));
                }
                _ => {}
            }
        }
        let is_plain = last.is_plain || readings.iter().any(|other| other.is_plain);
        Ok(Parsed {
            answer: Answer::Path { replay: last.replay, claimed: claim.map(|claim| claim.0) },
            span: last.span,
            is_plain,
        })
    }

    /// Rule 6 for a length, and for a path of no moves.
    fn without_path(&self, lengths: &[(u64, Evidence, &Fact)]) -> Result<Parsed, Unparsed> {
        let no_moves = |span: &Range<usize>, is_plain, claimed| {
            let replay = Replay::of_steps(self.context.board, &[], self.context.notation);
            Ok(Parsed { answer: Answer::Path { replay, claimed }, span: span.clone(), is_plain })
        };
        let stated = lengths.iter().rfind(|stated| stated.1 != Evidence::Weak);
        let is_empty_label = |&place: &usize| {
            let is_length = |next: &Fact| matches!(next.kind, FactKind::Length(_, Evidence::Bare));
            self.facts[place].kind == FactKind::Heading(Label::Path)
                && !self.facts.get(place + 1).is_some_and(is_length)
        };
        let solved = self.facts.iter().position(|fact| fact.kind == FactKind::Solved);
        if let Some(place) = solved.or_else(|| (0..self.facts.len()).rfind(is_empty_label)) {
            return match self.prose(&self.facts[place..]) {
                Some(prose) => Err(Doubt::NotAlone.at(&prose.span)),
                None => no_moves(
                    &self.facts[place].span,
                    solved.is_some(),
                    stated.map(|stated| stated.0),
                ),
            };
        }
        let Some(&(number, _, fact)) = stated else {
            let is_empty =
                self.text.trim().is_empty() || (self.facts.is_empty() && self.mark == Some(true));
            let unread = self.facts.iter().rfind(|fact| is_prose(fact)).or(self.facts.last());
            return if is_empty {
                no_moves(&(0..0), true, None)
            } else {
                Err(Doubt::NoAnswer.at(&unread.map_or(0..0, |fact| fact.span.clone())))
            };
        };
        if let Some(other) = lengths.iter().find(|other| other.0 != number) {
            return Err(two_answers(&other.2.span, &fact.span));
        }
        // After "Answer: 4", any other number may be a correction.
        let correction = self
            .facts
            .iter()
            .find(|other| self.mark.is_some() && other.kind == FactKind::Statistic);
        let others: Vec<Fact> = self
            .facts
            .iter()
            .filter(|fact| !matches!(fact.kind, FactKind::Length(..)))
            .cloned()
            .collect();
        match self.prose(&others).or(correction) {
            Some(prose) => Err(Doubt::NotAlone.at(&prose.span)),
            None => Ok(Parsed {
                answer: Answer::Length(number),
                span: fact.span.clone(),
                is_plain: true,
            }),
        }
    }

    /// Rules 6 and 7.
    fn unsolvable(&self, place: usize) -> Result<Parsed, Unparsed> {
        let said = &self.facts[place];
        let contradicts = |fact: &&Fact| match &fact.kind {
            FactKind::Steps(steps) => !steps.steps.is_empty(),
            FactKind::Length(number, evidence) => *number > 0 && *evidence != Evidence::Weak,
            kind => matches!(kind, FactKind::Solvable | FactKind::Solved),
        };
        if let Some(other) = self.facts.iter().find(contradicts) {
            return Err(two_answers(&other.span, &said.span));
        }
        let is_in_words = self
            .facts
            .iter()
            .position(|fact| fact.kind == FactKind::Unsolvable(Evidence::Labelled));
        let is_cut_short = |fact: &&Fact| {
            matches!(fact.kind, FactKind::Doubt { .. })
                || (fact.has_limit && !matches!(fact.kind, FactKind::Unsolvable(_)))
        };
        match self
            .prose(&self.facts[is_in_words.map_or(0, |_| place)..])
            .or(self.facts.iter().find(is_cut_short))
        {
            Some(other) => Err(Doubt::NotAlone.at(&other.span)),
            None => Ok(Parsed {
                answer: Answer::Unsolvable,
                span: self.facts[is_in_words.unwrap_or(place)].span.clone(),
                is_plain: true,
            }),
        }
    }
}
