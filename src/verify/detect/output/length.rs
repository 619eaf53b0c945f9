//! Which number in a program's output is the length of its path.

use super::sample::Sample;
use crate::text::answers::{Evidence, Fact, FactKind};
use crate::verify::judging::{Counter, LengthPlace, OutputFormat, Role};

/// Of the lines of one kind, and of the numbers in one line, only so many may be the length.
const MOST_PLACES: usize = 16;

/// Looks for the number that is the length on most probes.
pub(super) struct LengthFinder<'s, 'a> {
    samples: &'s [Sample<'a>],
    format: &'s OutputFormat,
    /// For each sample, the number that it should state.
    lengths: Vec<i64>,
    /// Whether some number has a known label for a length.
    has_known_label: bool,
}

/// A number that may be the length.
pub(super) struct LengthCandidate {
    pub(super) outline: String,
    pub(super) place: LengthPlace,
    merit: Merit,
}

/// The later field decides only between equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    hits: usize,
    is_exact: bool,
    has_known_label: bool,
    /// Results come last.
    place_in_output: usize,
}

fn has_known_label(fact: &Fact) -> bool {
    matches!(fact.kind, FactKind::Length(_, Evidence::Labelled))
}

impl<'s, 'a> LengthFinder<'s, 'a> {
    pub(super) fn new(
        samples: &'s [Sample<'a>],
        paths: &[Option<usize>],
        format: &'s OutputFormat,
    ) -> Self {
        let mut lengths = Vec::new();
        for (sample, path) in samples.iter().zip(paths) {
            let moves = match path {
                Some(moves) if format.shows.has_path() => *moves,
                _ => sample.depth,
            };
            lengths.push(moves as i64 + i64::from(sample.context.length_offset));
        }
        let deepest = &samples[samples.len() - 1];
        let is_stated = |(outline, places): (&String, &Vec<usize>)| {
            format.roles.get(outline) == Some(&Role::Boilerplate)
                && has_known_label(&deepest.facts.facts[places[0]])
        };
        LengthFinder {
            samples,
            format,
            lengths,
            has_known_label: deepest.lines.iter().any(is_stated),
        }
    }

    pub(super) fn best(&self) -> Option<LengthCandidate> {
        let deepest = &self.samples[self.samples.len() - 1];
        let mut candidates = Vec::new();
        for (words, places) in &deepest.lines {
            let has_same_count = |sample: &Sample<'_>| {
                sample.lines.get(words).is_none_or(|own| own.len() == places.len())
            };
            if self.format.roles.get(words) != Some(&Role::Boilerplate)
                || !self.samples.iter().all(has_same_count)
            {
                continue;
            }
            for (line, &place_in_output) in places.iter().enumerate().take(MOST_PLACES) {
                for number in 0..deepest.numbers(words, line).len().min(MOST_PLACES) {
                    candidates.extend(self.candidate(
                        words,
                        LengthPlace { line, number },
                        place_in_output,
                    ));
                }
            }
        }
        candidates.into_iter().max_by_key(|candidate| candidate.merit)
    }

    fn candidate(
        &self,
        words: &str,
        place: LengthPlace,
        place_in_output: usize,
    ) -> Option<LengthCandidate> {
        if Counter::may_be_named_in(words, place.number) {
            return None;
        }
        let deepest = &self.samples[self.samples.len() - 1];
        let is_known = has_known_label(&deepest.facts.facts[place_in_output]);
        // Beside a length with a known label, another number must be beyond doubt.
        let needed = if self.has_known_label && !is_known {
            self.samples.len()
        } else {
            self.samples.len() / 2 + 1
        };
        // One too many or too few is a length too, so that the report can say so.
        let may_be_off = !self.format.shows.has_path() && !self.has_known_label;
        let errors: &[i64] = if may_be_off { &[0, 1, -1] } else { &[0] };
        let merit = |error: i64| {
            let hits = self.hits(words, place, error)?;
            let merit =
                Merit { hits, is_exact: error == 0, has_known_label: is_known, place_in_output };
            (hits >= needed).then_some(merit)
        };
        let merit = errors.iter().copied().filter_map(merit).max()?;
        Some(LengthCandidate { outline: words.to_owned(), place, merit })
    }

    /// The samples on which a number is the length; `None` if it may be only Manhattan distance.
    fn hits(&self, words: &str, place: LengthPlace, error: i64) -> Option<usize> {
        let mut hits = Vec::new();
        for (sample, length) in self.samples.iter().zip(&self.lengths) {
            if number_at(sample, words, place) == Some(length + error) {
                hits.push(sample);
            }
        }
        let can_tell = self.samples.iter().any(Sample::is_misleading);
        if can_tell && !hits.iter().any(|sample| sample.is_misleading()) {
            return None;
        }
        Some(hits.len())
    }
}

fn number_at(sample: &Sample<'_>, words: &str, place: LengthPlace) -> Option<i64> {
    *sample.numbers(words, place.line).get(place.number)?
}

impl LengthCandidate {
    /// Its line and its number in one sample, unless anyone could see that it is the length.
    pub(super) fn example(&self, sample: &Sample<'_>) -> Option<(String, i64)> {
        let line = sample.line(&self.outline, self.place.line)?;
        if matches!(line.kind, FactKind::Length(_, Evidence::Bare | Evidence::Labelled)) {
            return None;
        }
        Some((sample.facts.text_of(line).into(), number_at(sample, &self.outline, self.place)?))
    }
}

/// `Cost: 0` and `Steps: 385` may be an estimate and a count of expansions. Such a number is a wrong
/// length only if it is mostly within one of the length of the path, or is the optimum.
pub(super) fn is_doubtful_length(
    outline: &str,
    samples: &[Sample<'_>],
    paths: &[Option<usize>],
) -> bool {
    let mut near = 0;
    let mut far = 0;
    for (sample, path) in samples.iter().zip(paths) {
        let kind = sample.line(outline, 0).map(|line| &line.kind);
        if let (Some(&FactKind::Length(number, Evidence::Labelled)), Some(moves)) = (kind, path) {
            let is_near = number.abs_diff(*moves as u64) <= 1 || number == sample.depth as u64;
            if is_near {
                near += 1;
            } else {
                far += 1;
            }
        }
    }
    far > near
}
