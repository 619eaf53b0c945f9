//! Learning a program's habits, in any human language, from its answers to a few probes.

use std::borrow::Cow;
use std::collections::HashMap;

use super::judge::{Truth, Verdict};
use super::listener::{Listener, Understood};
use super::plan::Case;
use super::subject::{Choice, Ending, Reply};
use crate::text::answers::{Habits, LineHabit, Outline, PathHabit};
use crate::text::{Answer, Doubt, Steps};

/// With fewer answers than this, too much would be alike by chance.
const FEWEST_PROBES: usize = 3;

/// What `verify` found out about a solver.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Learnt {
    /// How it is given a board, as the settings that would say so.
    pub way: Vec<Choice>,
    /// The lines that it prints around every answer, as they were on one board.
    pub frame: Vec<String>,
    /// The line that gives its length under a label of its own, and that number.
    pub length: Option<(String, u64)>,
    /// Its words for unsolvable.
    pub unsolvable: Option<String>,
    /// Runs side by side disturbed each other, so all were run one at a time.
    pub runs_alone: bool,
}

/// A probe, and the lines of its answer.
struct Sample<'a> {
    case: &'a Case,
    reply: &'a Reply,
    lines: Vec<Outline>,
}

/// A number in a line that every answer has once.
#[derive(Clone)]
pub(super) struct Spot {
    /// The line, as it was in the last answer.
    pub(super) line: Outline,
    pub(super) index: usize,
    /// What it adds to the length.
    pub(super) offset: i64,
    /// On how many answers it does so.
    hits: usize,
}

pub(super) struct Learner<'a> {
    listener: Listener<'a>,
    solvable: Vec<Sample<'a>>,
    unsolvable: Vec<Sample<'a>>,
}

/// A text without the middle of a long trace, where no frame can be.
fn both_ends(text: &str) -> Cow<'_, str> {
    const LINES: usize = 1000;
    let head = text.match_indices('\n').nth(LINES).map(|end| end.0);
    let tail = text.rmatch_indices('\n').nth(LINES).map(|end| end.0);
    match head.zip(tail) {
        Some((head, tail)) if head < tail => [&text[..head], &text[tail..]].concat().into(),
        _ => text.into(),
    }
}

impl Sample<'_> {
    fn with_shape(&self, shape: &str) -> impl Iterator<Item = &Outline> {
        self.lines.iter().filter(move |line| line.shape == shape)
    }

    fn depth(&self) -> u64 {
        if let Truth::Distance(depth) = self.case.truth { depth.into() } else { 0 }
    }
}

impl<'a> Learner<'a> {
    pub(super) fn new(
        listener: Listener<'a>,
        probes: impl Iterator<Item = (&'a Case, &'a Reply)>,
    ) -> Learner<'a> {
        let sample = |(case, reply): (&'a Case, &'a Reply)| Sample {
            case,
            reply,
            lines: if reply.ending == Ending::Normal {
                listener.context(&case.board).outline(&both_ends(&reply.output))
            } else {
                Vec::new()
            },
        };
        let (unsolvable, mut solvable): (Vec<_>, Vec<_>) =
            probes.map(sample).partition(|sample| sample.case.truth == Truth::Unsolvable);
        solvable.retain(|sample| sample.depth() > 0 && sample.reply.ending == Ending::Normal);
        Learner { listener, solvable, unsolvable }
    }

    pub(super) fn learn(mut self) -> (Habits, Learnt) {
        let (mut habits, mut learnt) = (Habits::default(), Learnt::default());
        // An answer that gives up has another frame, and must not hide the usual one.
        let gives_up = |sample: &Sample<'_>| {
            self.listener.hear_reply(&sample.case.board, sample.case.truth, sample.reply).answer
                == Answer::Unsolvable
        };
        let answered: Vec<_> = self.solvable.iter().map(|sample| !gives_up(sample)).collect();
        let mut answered = answered.into_iter();
        self.solvable.retain(|_| answered.next() == Some(true));
        if self.solvable.len() >= FEWEST_PROBES
            && self.solvable.iter().any(|sample| sample.depth() != self.solvable[0].depth())
        {
            self.learn_frame(&mut habits);
            self.learn_paths(&mut habits);
            learnt.length = self.learn_length(&mut habits);
            let is_frame = |line: &&Outline| {
                habits.fixed_runs.contains(&line.text)
                    || (line.moves == 0
                        && line.has_words
                        && habits.frame.get(&line.shape) == Some(&LineHabit::default()))
            };
            learnt.frame = self.solvable[0]
                .lines
                .iter()
                .filter(is_frame)
                .map(|line| line.text.clone())
                .collect();
            self.learn_unsolvable(&mut habits);
        }
        let said =
            self.heard(&self.unsolvable, &habits).find(|heard| heard.answer == Answer::Unsolvable);
        learnt.unsolvable = said.map(|heard| heard.read().into());
        (habits, learnt)
    }

    fn heard<'s>(
        &'s self,
        samples: &'s [Sample<'a>],
        habits: &'s Habits,
    ) -> impl Iterator<Item = Understood<'a>> + 's {
        let listener = Listener { habits, ..self.listener };
        samples.iter().map(move |sample| {
            listener.hear_reply(&sample.case.board, sample.case.truth, sample.reply)
        })
    }

    fn holds_for_most(&self, habits: &Habits, test: impl Fn(&Understood<'_>) -> bool) -> bool {
        2 * self.heard(&self.solvable, habits).filter(test).count() > self.solvable.len()
    }

    /// How often each shape of line occurs in each answer.
    fn counts(&self) -> HashMap<&str, Vec<usize>> {
        let mut counts = HashMap::<_, Vec<_>>::new();
        for (index, sample) in self.solvable.iter().enumerate() {
            for line in sample.lines.iter().filter(|line| !line.shape.is_empty()) {
                counts.entry(&*line.shape).or_insert_with(|| vec![0; self.solvable.len()])
                    [index] += 1;
            }
        }
        counts
    }

    /// The frame is the lines that every answer has equally often, unless a path could be in them.
    fn learn_frame(&self, habits: &mut Habits) {
        const MOST_FRAME_LINES: usize = 256;
        let mut shapes: Vec<_> = self.counts().into_iter().collect();
        shapes.sort();
        for (shape, counts) in shapes {
            if counts.iter().any(|&count| count != counts[0]) {
                habits.counters.extend(
                    (counts.iter().any(|&count| count > 1) && shape.contains(char::is_alphabetic))
                        .then(|| shape.into()),
                );
            } else if habits.frame.len() < MOST_FRAME_LINES {
                let lines = || {
                    self.solvable.iter().flat_map(|sample| {
                        sample.with_shape(shape).map(|line| (line, sample.depth() as usize))
                    })
                };
                let numbers = lines().next().map_or(0, |line| line.0.numbers.len());
                let spells_path = |index: usize| {
                    lines().all(|(line, depth)| {
                        line.numbers[index].as_ref().is_some_and(|number| number.1.len() == depth)
                    })
                };
                if !lines().any(|line| line.0.hides_path) && !(0..numbers).any(spells_path) {
                    let holds_path =
                        lines().all(|(line, depth)| line.moves > 0 && line.moves + 1 >= depth);
                    habits.frame.insert(shape.into(), LineHabit { holds_path, length: None });
                }
            }
        }
    }

    /// Moves that never change are a legend, if there is also a path that does.
    fn learn_paths(&self, habits: &mut Habits) {
        let is_fixed = |line: &&Outline| {
            line.moves > 0
                && !line.is_labelled_path
                && self
                    .solvable
                    .iter()
                    .all(|sample| sample.lines.iter().any(|own| own.text == line.text))
        };
        let candidates = self.solvable[0].lines.iter().take(64).filter(is_fixed);
        // A first step that the probes share by chance is no legend.
        habits.fixed_runs = candidates
            .filter(|line| line.moves > 1 || habits.frame.contains_key(&line.shape))
            .map(|line| line.text.clone())
            .collect();
        habits.ignores_loose_numbers = true;
        if !self.holds_for_most(habits, |heard| heard.judgement.has_path && heard.is_solution()) {
            (habits.fixed_runs, habits.ignores_loose_numbers) = Default::default();
        }
        let habit = |heard: &Understood<'_>| match &heard.answer {
            Answer::Path { steps: Steps::Tiles(_), .. } if !heard.is_series => PathHabit::Tiles,
            Answer::Path { steps: Steps::Boards(_), .. } => PathHabit::Boards,
            Answer::Path { .. } if heard.is_series => PathHabit::Lines,
            _ => PathHabit::Other,
        };
        let usual = [PathHabit::Tiles, PathHabit::Boards, PathHabit::Lines]
            .into_iter()
            .find(|&usual| self.holds_for_most(habits, |heard| habit(heard) == usual));
        habits.path = usual.unwrap_or_default();
    }

    /// Where no known label gives a length, it is the number that keeps equalling it.
    fn learn_length(&self, habits: &mut Habits) -> Option<(String, u64)> {
        let strict = Habits { ignores_loose_numbers: true, ..habits.clone() };
        let is_bare = |sample: &Sample<'_>| matches!(&sample.lines[..], [only] if !only.has_words && only.moves == 0);
        if !self.solvable.iter().all(is_bare)
            && self.holds_for_most(&strict, |heard| {
                matches!(heard.answer, Answer::Length(_) | Answer::Path { claimed: Some(_), .. })
            })
        {
            habits.ignores_loose_numbers = true;
            return None;
        }
        let has_paths = habits.ignores_loose_numbers;
        let lengths: Vec<_> = match has_paths {
            true => self
                .heard(&self.solvable, habits)
                .map(|heard| heard.judgement.length.unwrap_or(0).into())
                .collect(),
            false => self.solvable.iter().map(Sample::depth).collect(),
        };
        // Beside a path, a number that only mostly agrees may be a search's depth or an estimate.
        let is_sure =
            |slot: &Spot| !has_paths || (slot.hits == lengths.len() && !slot.line.speaks_of_depth);
        let slot = self
            .slots(&lengths)
            .into_iter()
            .rfind(|slot| is_sure(slot) && habits.frame.contains_key(&slot.line.shape))?;
        habits.frame.get_mut(&slot.line.shape)?.length = Some(slot.index);
        habits.ignores_loose_numbers = true;
        let number = slot.line.numbers[slot.index].as_ref()?.0;
        slot.line.has_words.then_some((slot.line.text, number))
    }

    /// The numbers that are within one of a length on most answers, the likeliest last.
    fn slots(&self, lengths: &[u64]) -> Vec<Spot> {
        let (counts, mut slots) = (self.counts(), Vec::new());
        let once = |line: &&Outline| {
            counts.get(&*line.shape).is_some_and(|counts| counts.iter().all(|&count| count == 1))
        };
        for line in
            self.solvable.last().into_iter().flat_map(|sample| &sample.lines).filter(once).take(64)
        {
            let lines: Vec<_> =
                self.solvable.iter().flat_map(|sample| sample.with_shape(&line.shape)).collect();
            for (index, offset) in (0..line.numbers.len().min(64))
                .flat_map(|index| [0, 1, -1].map(|offset| (index, offset)))
            {
                let agrees = |(line, length): &(&&Outline, &u64)| {
                    line.numbers[index]
                        .as_ref()
                        .is_some_and(|number| Some(number.0) == length.checked_add_signed(offset))
                };
                let hits = lines.iter().zip(lengths).filter(agrees).count();
                slots.extend((2 * hits > lengths.len()).then(|| Spot {
                    line: line.clone(),
                    index,
                    offset,
                    hits,
                }));
            }
        }
        slots.sort_by_key(|slot| (slot.hits, slot.offset == 0));
        slots
    }

    /// The number that keeps equalling the optimum, or being one off it, whatever stands around it.
    pub(super) fn optimum_slot(&self) -> Option<Spot> {
        let depths: Vec<_> = self.solvable.iter().map(Sample::depth).collect();
        self.slots(&depths).pop().filter(|_| depths.iter().any(|&depth| depth != depths[0]))
    }

    /// Its words for unsolvable are the lines that every such probe has, and no other.
    fn learn_unsolvable(&self, habits: &mut Habits) {
        let is_unanswered = |heard: &Understood<'_>| {
            matches!(
                heard.doubt,
                Some(Doubt::NoAnswer | Doubt::NotAlone | Doubt::NoMatch | Doubt::Unsure)
            ) || (heard.judgement.verdict == Verdict::FalseSolution && !heard.is_solution())
        };
        let Some(first) = self
            .unsolvable
            .first()
            .filter(|_| self.heard(&self.unsolvable, habits).all(|heard| is_unanswered(&heard)))
        else {
            return;
        };
        let counts = self.counts();
        let beyond = |line: &&Outline| !counts.contains_key(&*line.shape) && line.has_words;
        let is_troubled = |sample: &Sample<'_>| {
            sample.reply.ending != Ending::Normal
                || sample
                    .lines
                    .iter()
                    .filter(beyond)
                    .any(|line| line.speaks_of_trouble || line.moves > 1)
        };
        if self.unsolvable.iter().any(is_troubled) {
            return;
        }
        for line in first.lines.iter().filter(beyond).take(16) {
            if !habits.unsolvable.contains(&line.shape)
                && self
                    .unsolvable
                    .iter()
                    .all(|sample| sample.with_shape(&line.shape).next().is_some())
            {
                habits.unsolvable.push(line.shape.clone());
            }
        }
    }
}
