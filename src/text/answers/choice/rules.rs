//! Choosing the answer among the facts that count. The rules have the numbers of `docs/check.md`.

use std::ops::Range;

use super::lengths::{StatedLength, stated_lengths};
use super::marks::{Region, SAFE_LENGTH};
use super::paths::{WrittenPath, written_paths};
use super::series::{Series, last_series};
use crate::text::answers::answer::{Answer, Doubt, Parsed, Unparsed};
use crate::text::answers::dialect::Context;
use crate::text::answers::facts::{Evidence, Fact, FactKind, Facts, Mark};
use crate::text::answers::labels::Label;
use crate::text::answers::replay::{Mover, Replay, Step};

pub(crate) fn choose(all: &Facts<'_>, context: &Context<'_>) -> Result<Parsed, Unparsed> {
    let region = Region::of(all);
    let chooser = Chooser {
        facts: &region.facts,
        mark: region.mark,
        may_lack_moves: region.may_lack_moves,
        text: &all.text,
        context,
    };
    if let Some(place) = chooser.facts.iter().rposition(Fact::is_unsolvable) {
        return chooser.unsolvable(place);
    }
    let paths = chooser.paths_in_force()?;
    let series = paths.series_places();
    chooser.refuse_unread_moves(paths.first_fact, &series)?;
    let lengths = stated_lengths(chooser.facts, chooser.text, &series);
    if paths.given.is_empty() {
        chooser.without_moves(&lengths)
    } else {
        chooser.path(paths.given, &lengths)
    }
}

struct Chooser<'a> {
    facts: &'a [Fact],
    mark: Option<Mark>,
    may_lack_moves: bool,
    text: &'a str,
    context: &'a Context<'a>,
}

/// One way in which a text gives its path.
struct GivenPath {
    replay: Replay,
    span: Range<usize>,
    /// The places of its facts.
    facts: Range<usize>,
    label: Label,
    is_plain: bool,
    is_series: bool,
}

impl From<Series> for GivenPath {
    fn from(Series { replay, facts, span, heading }: Series) -> GivenPath {
        let label = if heading.is_some() { Label::Path } else { Label::None };
        GivenPath { replay, span, facts, label, is_plain: true, is_series: true }
    }
}

/// The paths that no later one has overruled.
struct PathsInForce {
    /// A series of boards comes first.
    given: Vec<GivenPath>,
    /// The facts before this one are overruled too.
    first_fact: usize,
}

impl PathsInForce {
    fn series_places(&self) -> Range<usize> {
        match self.given.first() {
            Some(first) if first.is_series => first.facts.clone(),
            _ => 0..0,
        }
    }
}

fn two_answers(first: &Range<usize>, second: &Range<usize>) -> Unparsed {
    Unparsed { other: Some(first.clone()), ..Doubt::TwoAnswers.at(second) }
}

/// Rule 8: a length, "unsolvable" and a path of one or two moves can be right by chance. So all the
/// text around them must be understood.
fn require_alone<'f>(facts: impl IntoIterator<Item = &'f Fact>) -> Result<(), Unparsed> {
    match facts.into_iter().find(|fact| fact.is_prose()) {
        Some(prose) => Err(Doubt::NotAlone.at(&prose.span)),
        None => Ok(()),
    }
}

impl Chooser<'_> {
    /// Rule 7: a last path with a known label overrules the paths before it, unless a mark has said
    /// that all of them are the answer.
    fn paths_in_force(&self) -> Result<PathsInForce, Unparsed> {
        let heading = self.mark.is_some().then_some(Label::Path);
        let mut written = written_paths(self.facts, self.text, heading);
        let last_labelled = match written.last() {
            Some(last) if last.label == Label::Path && !last.steps.is_empty() => {
                Some(last.facts.start)
            }
            _ => None,
        };
        let series = self.series_beside(last_labelled)?;

        let mut first_fact = 0;
        if self.mark.is_none() {
            let heading_of_series = series.as_ref().and_then(|series| series.heading);
            first_fact = last_labelled.or(heading_of_series).unwrap_or(0);
        }
        // Boards under a label do not overrule moves that have a label too.
        let keeps_labelled = last_labelled.is_none();
        written.retain(|path| {
            path.facts.start >= first_fact || (keeps_labelled && path.label == Label::Path)
        });
        if let Some(path) = written.iter().find(|path| path.has_gap) {
            return Err(Doubt::NotUnderstood.at(&path.span));
        }
        let mut given = Vec::from_iter(series.map(GivenPath::from));
        given.extend(written.into_iter().map(|path| self.replayed(path)));
        Ok(PathsInForce { given, first_fact })
    }

    /// Rule 11: boards are a path if each follows from the one before. A labelled path that starts at
    /// some place overrules those that are none, and earlier ones that do not reach the goal.
    fn series_beside(&self, labelled_path: Option<usize>) -> Result<Option<Series>, Unparsed> {
        let found = last_series(self.facts, self.text, self.context);
        let Some(start) = labelled_path else { return found };
        let counts =
            |series: &Series| series.facts.end > start || series.replay.reaches(self.context.goal);
        Ok(found.ok().flatten().filter(counts))
    }

    /// A path may have a second meaning. At most one of the two is a solution.
    fn replayed(&self, path: WrittenPath) -> GivenPath {
        let mut replay = self.replay(&path.steps);
        if !replay.reaches(self.context.goal)
            && let Some(steps) = second_meaning(&path)
        {
            let second = self.replay(&steps);
            if second.reaches(self.context.goal) {
                replay = second;
            }
        }
        let is_plain = path.is_plain() && !self.may_lack_moves;
        let WrittenPath { span, facts, label, .. } = path;
        GivenPath { replay, span, facts, label, is_plain, is_series: false }
    }

    fn replay(&self, steps: &[Step]) -> Replay {
        let Context { board, notation, reversed, .. } = *self.context;
        if !reversed {
            return Replay::of_steps(board, steps, notation);
        }
        let steps: Vec<Step> = steps.iter().rev().copied().collect();
        Replay::of_steps(board, &steps, notation)
    }

    /// Rule 5: no part of a path is dropped. Only a heading of a board may have any words.
    fn refuse_unread_moves(
        &self,
        first_fact: usize,
        series: &Range<usize>,
    ) -> Result<(), Unparsed> {
        for (place, fact) in self.facts.iter().enumerate().skip(first_fact) {
            let is_first_heading = place + 1 == series.start && series.len() > 1;
            let is_heading = series.contains(&place) || is_first_heading;
            if matches!(fact.kind, FactKind::Doubt { .. }) && !is_heading {
                return Err(Doubt::NotUnderstood.at(&fact.span));
            }
        }
        Ok(())
    }

    /// `paths` is not empty.
    fn path(
        &self,
        mut paths: Vec<GivenPath>,
        lengths: &[StatedLength],
    ) -> Result<Parsed, Unparsed> {
        let end = paths.iter().map(|path| path.facts.end).max().unwrap_or(0);
        let after = &self.facts[end..];
        let is_plain = paths.iter().any(|path| path.is_plain);
        let last = paths.pop().expect("there is a path");

        self.require_agreement(&paths, &last)?;
        self.refuse_objection(&last, after)?;
        let claimed = self.claimed_length(&last, lengths)?;
        if paths.is_empty() {
            self.require_short_path_alone(&last, after, claimed)?;
        }
        Ok(Parsed {
            answer: Answer::Path { replay: last.replay, claimed },
            span: last.span,
            is_plain,
        })
    }

    /// Rule 7: the paths that are in force must agree. Two written solutions of one length do,
    /// but boards must show the very moves that are named.
    fn require_agreement(&self, others: &[GivenPath], last: &GivenPath) -> Result<(), Unparsed> {
        let goal = self.context.goal;
        for other in others {
            let are_as_good = !other.is_series
                && other.replay.length == last.replay.length
                && other.replay.reaches(goal)
                && last.replay.reaches(goal);
            if other.replay != last.replay && !are_as_good {
                return Err(two_answers(&other.span, &last.span));
            }
        }
        Ok(())
    }

    /// Rule 5: text after a path may add a step to it, or may take it back.
    fn refuse_objection(&self, path: &GivenPath, after: &[Fact]) -> Result<(), Unparsed> {
        if let Some(next) = after.first()
            && next.is_prose()
            && !path.is_series
            && !self.text[next.span.clone()].trim().contains(' ')
        {
            return Err(Doubt::NotUnderstood.at(&next.span));
        }
        match after.iter().find(|fact| fact.kind == FactKind::Prose { is_objection: true }) {
            Some(objection) => Err(Doubt::NotUnderstood.at(&objection.span)),
            None => Ok(()),
        }
    }

    /// Rule 6: a number with a known label is the length that is claimed for a path. Any other must be
    /// that claim too, or else the path's own length.
    fn claimed_length(
        &self,
        path: &GivenPath,
        lengths: &[StatedLength],
    ) -> Result<Option<u64>, Unparsed> {
        let moves = path.replay.length as i64;
        let claim = lengths.iter().find(|stated| stated.evidence == Evidence::Labelled);
        for stated in lengths {
            let fits_path = i64::try_from(stated.number)
                == Ok(moves + i64::from(self.context.length_offset))
                || (stated.number == 0 && moves == 0);
            let is_claim = claim.is_some_and(|claim| claim.number == stated.number);
            if !is_claim && (stated.evidence == Evidence::Labelled || !fits_path) {
                return Err(two_answers(
                    claim.map_or(&path.span, |claim| &claim.span),
                    &stated.span,
                ));
            }
        }
        Ok(claim.map(|claim| claim.number))
    }

    /// Rule 8, for a path that is given only once.
    fn require_short_path_alone(
        &self,
        path: &GivenPath,
        after: &[Fact],
        claimed: Option<u64>,
    ) -> Result<(), Unparsed> {
        // Several boards, or one with its length, are no luck.
        let is_shown = path.is_series && (path.facts.len() > 1 || claimed.is_some());
        if path.replay.length >= SAFE_LENGTH || is_shown {
            return Ok(());
        }
        if path.label == Label::Unknown {
            return Err(Doubt::NotAlone.at(&self.facts[path.facts.start].span));
        }
        // A known label has overruled what stands before it, and the lengths have been accounted for.
        let others = if path.label == Label::Path { after } else { self.facts };
        require_alone(others.iter().filter(|fact| !fact.is_length()))
    }

    /// A length, or a path of no moves.
    fn without_moves(&self, lengths: &[StatedLength]) -> Result<Parsed, Unparsed> {
        let stated = lengths.iter().rfind(|stated| stated.evidence != Evidence::Weak);
        let solved = self.facts.iter().position(|fact| fact.kind == FactKind::Solved);
        if let Some(place) = solved.or_else(|| self.last_empty_label()) {
            require_alone(&self.facts[place..])?;
            let claimed = stated.map(|stated| stated.number);
            // A label with nothing after it may be one whose path we have missed.
            let is_plain = solved.is_some();
            return Ok(Parsed {
                is_plain,
                ..self.empty_path(self.facts[place].span.clone(), claimed)
            });
        }
        if let Some(stated) = stated {
            return self.length(stated, lengths);
        }
        let is_empty_tag = self.mark == Some(Mark::Tag) && self.facts.is_empty();
        if is_empty_tag || self.text.trim().is_empty() {
            return Ok(self.empty_path(0..0, None));
        }
        let last_prose = self.facts.iter().rfind(|fact| fact.is_prose());
        let unread = last_prose.or(self.facts.last().filter(|last| !last.is_board()));
        Err(Doubt::NoAnswer.at(&unread.map_or(0..0, |fact| fact.span.clone())))
    }

    /// The last `Path:` that has no number below it.
    fn last_empty_label(&self) -> Option<usize> {
        let is_empty_label = |&place: &usize| {
            let next = self.facts.get(place + 1).map(|next| &next.kind);
            self.facts[place].kind == FactKind::Heading(Label::Path)
                && !matches!(next, Some(FactKind::Length(_, Evidence::Bare)))
        };
        (0..self.facts.len()).rfind(is_empty_label)
    }

    fn empty_path(&self, span: Range<usize>, claimed: Option<u64>) -> Parsed {
        Parsed { answer: Answer::Path { replay: self.replay(&[]), claimed }, span, is_plain: true }
    }

    /// Rule 8, for a length.
    fn length(&self, stated: &StatedLength, all: &[StatedLength]) -> Result<Parsed, Unparsed> {
        if let Some(other) = all.iter().find(|other| other.number != stated.number) {
            return Err(two_answers(&other.span, &stated.span));
        }
        require_alone(self.facts.iter().filter(|fact| !fact.is_length()))?;
        // After "Answer: 4", any other number may be a correction.
        if self.mark.is_some()
            && let Some(other) = self.facts.iter().find(|fact| fact.kind == FactKind::Statistic)
        {
            return Err(Doubt::NotAlone.at(&other.span));
        }
        Ok(Parsed {
            answer: Answer::Length(stated.number),
            span: stated.span.clone(),
            is_plain: true,
        })
    }

    /// Rule 9: "unsolvable" counts if nothing contradicts it, and no search was cut short. `last` is the
    /// last fact that says it.
    fn unsolvable(&self, last: usize) -> Result<Parsed, Unparsed> {
        if let Some(other) = self.facts.iter().find(|fact| shows_solution(fact)) {
            return Err(two_answers(&other.span, &self.facts[last].span));
        }
        // `None` may be the value of anything, so the text before it must be understood too.
        let in_words =
            self.facts.iter().find(|fact| fact.kind == FactKind::Unsolvable(Evidence::Labelled));
        require_alone(if in_words.is_some() { &self.facts[last..] } else { self.facts })?;
        for fact in self.facts {
            let is_cut_short = fact.wording.has_limit && !fact.is_unsolvable();
            if is_cut_short || matches!(fact.kind, FactKind::Doubt { .. }) {
                return Err(Doubt::NotAlone.at(&fact.span));
            }
        }
        let span = in_words.unwrap_or(&self.facts[last]).span.clone();
        Ok(Parsed { answer: Answer::Unsolvable, span, is_plain: true })
    }
}

/// The first number of a column of tiles may count the others. The directions in a table may be those
/// of the blank, and not of the tiles beside them.
fn second_meaning(path: &WrittenPath) -> Option<Vec<Step>> {
    if path.may_start_with_count() {
        return Some(path.steps[1..].to_vec());
    }
    if !path.has_mover(Mover::Column) {
        return None;
    }
    let mut steps = path.steps.clone();
    for step in steps.iter_mut().filter(|step| step.first.mover == Some(Mover::Column)) {
        step.first.mover = None;
    }
    Some(steps)
}

fn shows_solution(fact: &Fact) -> bool {
    match &fact.kind {
        FactKind::Steps(steps) => !steps.steps.is_empty(),
        FactKind::Length(number, evidence) => *number > 0 && *evidence != Evidence::Weak,
        kind => matches!(kind, FactKind::Solvable | FactKind::Solved),
    }
}
