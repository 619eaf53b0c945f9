//! What a program prints around its answers, detected from a few probes, in any human language.
//!
//! The result is a filter on the facts of each answer. The reader knows nothing of it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::grader::{Grader, wants_more_input};
use super::judge::Truth;
use super::plan::Case;
use super::subject::{Ending, Reply};
use crate::Board;
use crate::search::Heuristic;
use crate::text::Answer;
use crate::text::answers::{
    Context, Evidence, Fact, FactKind, Facts, Label, choose, outline, trace_length,
};

/// With fewer answers than this, too much would be alike by chance.
const FEWEST_PROBES: usize = 3;
/// A number with one of these words is about the search, even if it equals the length of the path.
const SEARCH_WORDS: [&str; 5] = ["max", "limit", "bound", "threshold", "heuristic"];

#[derive(Clone, Debug, Default)]
pub(super) struct OutputFormat {
    /// The outlines of the clauses that come with every answer, such as prompts and statistics.
    boilerplate: FxHashSet<String>,
    /// The outlines of clauses that may be a path in a form that we cannot read.
    unread_path: FxHashSet<String>,
    /// Moves that are the same for every board, and so are a legend.
    legends: FxHashSet<String>,
    /// The boards that every output starts with, such as an example in a prompt.
    example_boards: Vec<Board>,
    /// The outline of the one label that its paths have, if we do not know it.
    path_label: Option<String>,
    length: Option<LengthPlace>,
    /// Whether `None` follows every answer, as when the result of a function that prints is printed too.
    ends_with_none: bool,
    gives_paths: bool,
    pub(super) has_line_for_each_step: bool,
    pub(super) has_trace: bool,
    pub(super) ignores_input: bool,
    /// For the report: some boilerplate, and the length in its clause, as they were on one board.
    pub(super) boilerplate_examples: Vec<String>,
    pub(super) length_example: Option<(String, i64)>,
}

/// One number of one clause.
#[derive(Clone, Debug)]
struct LengthPlace {
    outline: String,
    /// Which of the clauses with that outline, and which of its numbers.
    clause: usize,
    number: usize,
}

/// A probe, and what its output says.
struct Sample<'a> {
    context: Context<'a>,
    depth: usize,
    facts: Facts<'a>,
}

/// The outline of a fact that could be boilerplate. A path's label never is.
fn outline_of(facts: &Facts<'_>, fact: &Fact) -> Option<String> {
    let may_be_boilerplate = match &fact.kind {
        FactKind::Steps(steps) => {
            steps.label == Label::None && !facts.text_of(fact).contains(char::is_alphabetic)
        }
        kind => matches!(
            kind,
            FactKind::Prose { .. }
                | FactKind::Doubt { has_path_label: false }
                | FactKind::Statistic
                | FactKind::Length(..)
                | FactKind::Heading(Label::Unknown)
        ),
    };
    may_be_boilerplate
        .then(|| outline(facts.text_of(fact)).0)
        .filter(|outline| outline.contains(|c: char| c == '#' || c.is_alphabetic()))
}

/// The outline of the unknown label before a path.
fn label_outline(facts: &Facts<'_>, fact: &Fact) -> Option<String> {
    match &fact.kind {
        FactKind::Steps(steps) if steps.label == Label::Unknown => {
            Some(outline(&facts.text[fact.span.start..steps.start]).0)
        }
        _ => None,
    }
}

/// How many facts at the end are `None`, with any mark before it.
fn trailing_none(facts: &[Fact]) -> usize {
    let is_none = |fact: &Fact| fact.kind == FactKind::Unsolvable(Evidence::Bare);
    match facts {
        [.., mark, last] if is_none(last) && matches!(mark.kind, FactKind::Mark { .. }) => 2,
        [.., last] if is_none(last) => 1,
        _ => 0,
    }
}

impl Sample<'_> {
    fn boards(&self) -> impl Iterator<Item = &Board> {
        self.facts.facts.iter().filter_map(|fact| {
            if let FactKind::Board(board) = &fact.kind { Some(board) } else { None }
        })
    }

    /// The text of its clauses, by outline.
    fn clauses(&self) -> FxHashMap<String, Vec<&str>> {
        let mut clauses = FxHashMap::<_, Vec<_>>::default();
        for fact in &self.facts.facts {
            outline_of(&self.facts, fact).into_iter().for_each(|outline| {
                clauses.entry(outline).or_default().push(self.facts.text_of(fact))
            });
        }
        clauses
    }

    /// The length of the path that it gives, after a filter.
    fn path_length(&self, format: &OutputFormat) -> Option<usize> {
        let mut facts = self.facts.clone();
        format.filter(&mut facts, &self.context);
        facts.facts.retain(|fact| !matches!(fact.kind, FactKind::Length(..)));
        match choose(&facts, &self.context).ok()?.answer {
            Answer::Path { replay, .. } => Some(replay.length).filter(|&length| length > 0),
            _ => None,
        }
    }
}

fn most<T>(items: &[T], test: impl Fn(&T) -> bool) -> bool {
    2 * items.iter().filter(|item| test(item)).count() > items.len()
}

impl OutputFormat {
    pub(super) fn detect<'a>(grader: &Grader<'a>, probes: &'a [(&'a Case, Reply)]) -> OutputFormat {
        let has_ended = |reply: &Reply| reply.ending == Ending::Normal || wants_more_input(reply);
        let sample = |(case, reply): &'a (&'a Case, Reply)| {
            let (context, depth) = (grader.context(&case.board), case.depth().unwrap_or(0));
            let facts = Facts::read(&reply.output, &context).ok().filter(|_| has_ended(reply))?;
            Some((case.truth == Truth::Unsolvable, Sample { context, depth, facts }))
        };
        let (unsolvable, solvable): (Vec<_>, Vec<_>) =
            probes.iter().filter_map(sample).partition(|sample| sample.0);
        let mut samples: Vec<Sample<'_>> =
            solvable.into_iter().map(|sample| sample.1).filter(|sample| sample.depth > 0).collect();
        let ends_with_none = samples.iter().all(|Sample { facts, .. }| {
            (1..facts.facts.len()).contains(&trailing_none(&facts.facts))
        });
        // An answer that gives up has other lines around it, and must not hide the usual ones.
        samples.retain(|sample| {
            ends_with_none
                || !sample
                    .facts
                    .facts
                    .iter()
                    .any(|fact| matches!(fact.kind, FactKind::Unsolvable(_)))
        });
        if samples.len() < FEWEST_PROBES
            || samples.iter().all(|sample| sample.depth == samples[0].depth)
        {
            return OutputFormat::default();
        }
        let mut format = OutputFormat { ends_with_none, ..OutputFormat::default() };
        format.detect_boards_and_moves(&samples);
        let clauses: Vec<_> = samples.iter().map(Sample::clauses).collect();
        format.detect_boilerplate(&samples, &clauses);
        let lengths: Vec<_> = samples
            .iter()
            .map(|sample| sample.path_length(&OutputFormat { gives_paths: true, ..format.clone() }))
            .collect();
        format.gives_paths = most(&lengths, Option::is_some);
        let count_steps = |sample: &Sample<'_>| {
            sample
                .facts
                .facts
                .iter()
                .filter(|fact| matches!(fact.kind, FactKind::Steps(_) | FactKind::Board(_)))
                .count()
        };
        format.has_line_for_each_step = format.gives_paths
            && most(&samples, |sample| count_steps(sample) >= sample.depth.max(2));
        format.detect_length(&samples, &clauses, &lengths);
        // What follows "unsolvable" on every such probe, such as "Try another", is boilerplate too.
        if let Some(((_, first), others)) =
            unsolvable.split_first().filter(|_| unsolvable.len() >= FEWEST_PROBES)
        {
            let after = first
                .facts
                .facts
                .iter()
                .skip_while(|fact| fact.kind != FactKind::Unsolvable(Evidence::Labelled));
            let outlines = after
                .filter(|fact| !fact.has_limit)
                .filter_map(|fact| outline_of(&first.facts, fact));
            format.boilerplate.extend(outlines.filter(|outline| {
                others.iter().all(|other| other.1.clauses().contains_key(outline))
            }));
        }
        format
    }

    /// Example boards, a trace, legends and the path's label.
    fn detect_boards_and_moves(&mut self, samples: &[Sample<'_>]) {
        let is_shared = |&(place, board): &(usize, &Board)| {
            samples.iter().all(|sample| sample.boards().nth(place) == Some(board))
        };
        self.example_boards = samples[0]
            .boards()
            .enumerate()
            .take_while(is_shared)
            .map(|found| found.1.clone())
            .collect();
        let is_trace = |sample: &Sample<'_>| {
            sample.boards().count() > sample.depth + self.example_boards.len() + 2
                && trace_length(&sample.facts.facts, &sample.context) > 0
        };
        self.has_trace =
            3 * samples.iter().filter(|sample| is_trace(sample)).count() >= samples.len();
        let texts = |sample: &Sample<'_>| -> FxHashSet<String> {
            let is_legend = |fact: &&Fact| matches!(&fact.kind, FactKind::Steps(steps) if steps.label != Label::Path && steps.steps.len() > 1);
            sample
                .facts
                .facts
                .iter()
                .filter(is_legend)
                .map(|fact| sample.facts.text_of(fact).into())
                .collect()
        };
        self.legends = samples.iter().map(texts).reduce(|all, own| &all & &own).unwrap_or_default();
        let labels = |sample: &Sample<'_>| -> Vec<Option<String>> {
            let is_path = |fact: &&Fact| {
                matches!(fact.kind, FactKind::Steps(_))
                    && !self.legends.contains(sample.facts.text_of(fact))
            };
            sample
                .facts
                .facts
                .iter()
                .filter(is_path)
                .take(2)
                .map(|fact| label_outline(&sample.facts, fact))
                .collect()
        };
        let first = labels(&samples[0]);
        self.path_label = (first.len() == 1
            && samples.iter().all(|sample| labels(sample) == first))
        .then(|| first[0].clone())
        .flatten();
    }

    fn detect_boilerplate(
        &mut self,
        samples: &[Sample<'_>],
        clauses: &[FxHashMap<String, Vec<&str>>],
    ) {
        const MOST_EXAMPLES: usize = 20;
        let (deepest, last) = (&samples[samples.len() - 1], &clauses[samples.len() - 1]);
        for outline in last.keys() {
            let found: Vec<(&Vec<&str>, usize)> = clauses
                .iter()
                .zip(samples)
                .filter_map(|(own, sample)| Some((own.get(outline)?, sample.depth)))
                .collect();
            let spare =
                |&(texts, depth): &(&Vec<&str>, usize)| texts.len() as isize - depth as isize;
            let comes_with_each_step = found.iter().all(|own| spare(own) == spare(&found[0]));
            let has_digit_for_each_step = found.iter().all(|(texts, depth)| {
                texts[0].split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == *depth)
            });
            if 4 * found.len() >= 3 * samples.len() {
                let is_path = comes_with_each_step || has_digit_for_each_step;
                if is_path { &mut self.unread_path } else { &mut self.boilerplate }
                    .insert(outline.clone());
            }
        }
        let is_example = |fact: &&Fact| {
            let outline = outline_of(&deepest.facts, fact)
                .filter(|outline| self.boilerplate.contains(outline) && last[outline].len() == 1);
            outline.is_some() && !matches!(fact.kind, FactKind::Length(..))
        };
        let examples = deepest.facts.facts.iter().filter(is_example).take(MOST_EXAMPLES);
        self.boilerplate_examples =
            examples.map(|fact| deepest.facts.text_of(fact).into()).collect();
    }

    /// The number that equals the path's length, or else the optimum, on most probes. It must do so
    /// where Manhattan distance does not, or it is only an estimate.
    fn detect_length(
        &mut self,
        samples: &[Sample<'_>],
        clauses: &[FxHashMap<String, Vec<&str>>],
        paths: &[Option<usize>],
    ) {
        const MOST_PLACES: usize = 16;
        let deepest = &samples[samples.len() - 1];
        let is_labelled =
            |fact: &Fact| matches!(fact.kind, FactKind::Length(_, Evidence::Labelled));
        let has_labelled = deepest.facts.facts.iter().any(is_labelled);
        let (mut seen, mut best) = (FxHashMap::<String, usize>::default(), None);
        for fact in &deepest.facts.facts {
            let Some(words) = outline_of(&deepest.facts, fact)
                .filter(|outline| self.boilerplate.contains(outline))
            else {
                continue;
            };
            let clause = *seen.entry(words.clone()).and_modify(|count| *count += 1).or_default();
            let is_about_search =
                self.gives_paths && SEARCH_WORDS.iter().any(|word| words.contains(word));
            let is_fixed = clauses.iter().all(|own| {
                own.get(&words)
                    .is_none_or(|texts| texts.len() == clauses[clauses.len() - 1][&words].len())
            });
            if clause >= MOST_PLACES || is_about_search || !is_fixed {
                continue;
            }
            let numbers: Vec<Vec<Option<i64>>> = clauses
                .iter()
                .map(|own| own.get(&words).map_or(Vec::new(), |texts| outline(texts[clause]).1))
                .collect();
            // One too many or too few is a length too, so that the report can say so.
            let errors: &[i64] = if self.gives_paths || has_labelled { &[0] } else { &[0, 1, -1] };
            for (number, &error) in (0..numbers[numbers.len() - 1].len().min(MOST_PLACES))
                .flat_map(|number| errors.iter().map(move |error| (number, error)))
            {
                let hit = |place: usize| {
                    let length = paths[place]
                        .filter(|_| self.gives_paths)
                        .unwrap_or(samples[place].depth) as i64;
                    numbers[place].get(number)
                        == Some(&Some(length + i64::from(deepest.context.length_offset) + error))
                };
                let is_misleading = |&place: &usize| {
                    Heuristic::Manhattan
                        .estimate(samples[place].context.board, deepest.context.goal)
                        != Some(samples[place].depth as u32)
                };
                let (hits, misleading) = (
                    (0..samples.len()).filter(|&place| hit(place)).count(),
                    (0..samples.len()).filter(is_misleading).collect::<Vec<_>>(),
                );
                // Beside a length with a known label, another number must be beyond doubt.
                let needed = if has_labelled && !is_labelled(fact) {
                    samples.len()
                } else {
                    samples.len() / 2 + 1
                };
                let rank = (hits, error == 0, is_labelled(fact));
                if hits >= needed
                    && (misleading.is_empty() || misleading.iter().any(|&place| hit(place)))
                    && best.is_none_or(|best| rank >= best)
                {
                    best = Some(rank);
                    self.length = Some(LengthPlace { outline: words.clone(), clause, number });
                    let value = numbers[numbers.len() - 1][number].filter(|_| {
                        fact.kind != FactKind::Length(deepest.depth as u64, Evidence::Bare)
                            && !is_labelled(fact)
                    });
                    self.length_example =
                        value.map(|value| (deepest.facts.text_of(fact).into(), value));
                }
            }
        }
    }

    /// Leaves out what is not part of the answer, and labels what is.
    pub(super) fn filter(&self, all: &mut Facts<'_>, context: &Context<'_>) {
        if self.boilerplate.is_empty()
            && self.unread_path.is_empty()
            && self.example_boards.is_empty()
            && self.path_label.is_none()
            && self.legends.is_empty()
            && !self.has_trace
            && !self.ends_with_none
            && !self.gives_paths
        {
            return;
        }
        let mut facts = std::mem::take(&mut all.facts);
        // `None` alone still means "unsolvable", except where there are no moves to print.
        let printed = facts.len() - trailing_none(&facts);
        if self.ends_with_none && (printed > 0 || context.board == context.goal) {
            facts.truncate(printed);
        }
        let says_unsolvable =
            facts.iter().any(|fact| fact.kind == FactKind::Unsolvable(Evidence::Labelled));
        let (mut examples, mut lengths_seen) = (self.example_boards.iter().peekable(), 0);
        facts.retain_mut(|fact| {
            if let FactKind::Board(board) = &fact.kind {
                return examples.next_if_eq(&board).is_none();
            } else if self.legends.contains(all.text_of(fact)) {
                return false;
            }
            let has_path_label =
                self.path_label.is_some() && label_outline(all, fact) == self.path_label;
            if let (FactKind::Steps(steps), true) = (&mut fact.kind, has_path_label) {
                steps.label = Label::Path;
            }
            let Some(words) = outline_of(all, fact) else { return true };
            if let Some(place) = self.length.as_ref().filter(|place| place.outline == words) {
                lengths_seen += 1;
                let number = outline(all.text_of(fact)).1[place.number]
                    .filter(|_| lengths_seen == place.clause + 1 && !says_unsolvable);
                fact.kind = match number {
                    Some(-1) => FactKind::Unsolvable(Evidence::Bare),
                    Some(length) => FactKind::Length(length as u64, Evidence::Labelled),
                    None => FactKind::Remark,
                };
            } else if Some(&words) == self.path_label.as_ref() {
                fact.kind = FactKind::Heading(Label::Path);
            } else if self.unread_path.contains(&words) && !self.gives_paths {
                fact.kind = FactKind::Prose { is_objection: false };
            } else if self.boilerplate.contains(&words) || self.unread_path.contains(&words) {
                // A length that is wrong on the probes is still a length.
                return self.length.is_none()
                    && match fact.kind {
                        FactKind::Length(_, evidence) => {
                            evidence == Evidence::Labelled
                                || (evidence == Evidence::Bare && !self.gives_paths)
                        }
                        FactKind::Steps(_) => self.has_line_for_each_step,
                        _ => false,
                    };
            }
            true
        });
        let trace = if self.has_trace { trace_length(&facts, context) } else { 0 };
        // With nothing else to read, the boards stay, so that the verdict can say that they are no path.
        if facts[trace..]
            .iter()
            .any(|fact| fact.kind.is_answer() || matches!(fact.kind, FactKind::Board(_)))
        {
            facts.drain(..trace);
        }
        // A program that prints a path has nothing to print for the solved board.
        let is_silent = facts.iter().all(|fact| {
            matches!(
                fact.kind,
                FactKind::Remark
                    | FactKind::Statistic
                    | FactKind::Solvable
                    | FactKind::Heading(Label::None | Label::Goal)
            )
        });
        if self.gives_paths && is_silent && context.board == context.goal {
            facts.push(Fact {
                kind: FactKind::Solved,
                span: 0..all.text.trim_end().len(),
                has_limit: false,
            });
        }
        all.facts = facts;
    }
}
