//! The few boards that a solver is tried on first, and finding how it wants to be given them.

use std::collections::HashMap;

use super::check::shortened;
use super::error::VerifyError;
use super::judge::{Reading, Truth, Verdict};
use super::learn::Learner;
use super::listener::Listener;
use super::plan::{Case, Plan};
use super::subject::{Asking, Choice, Ending, Reply, Subject};
use crate::search::Heuristic;
use crate::text::answers::Habits;
use crate::text::{Answer, Dialect};
use crate::{Board, Solver};

const SHALLOW: usize = 6;
/// Boards whose Manhattan distance is not the optimum, which tell an estimate from a length.
const MISLEADING: usize = 3;
const UNSOLVABLE: usize = 3;
/// The search for a way ends after so many.
pub(super) const MOST_TIMEOUTS: usize = 3;

/// A way of giving a board that got no sensible answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TriedWay {
    /// The settings that would choose it.
    pub way: Vec<Choice>,
    /// How the solver ended.
    pub ending: Ending,
    /// The start and end of what it said.
    pub output: String,
    /// The end of what else it printed.
    pub errors: String,
}

/// The places in `cases` of shallow boards of several depths, then of some unsolvable ones.
pub(super) fn among(cases: &[Case], goal: &Board) -> Vec<usize> {
    let solvable = cases.partition_point(|case| case.truth != Truth::Unsolvable);
    let depth = |index: usize| {
        if let Truth::Distance(depth @ 1..) = cases[index].truth { Some(depth) } else { None }
    };
    let mut chosen: Vec<usize> = Vec::new();
    let mut take = |wanted: usize, is_fit: &dyn Fn(usize, u32) -> bool| {
        let (goal, mut last) = (chosen.len() + wanted, 0);
        for (index, depth) in (0..solvable).filter_map(|index| Some((index, depth(index)?))) {
            if chosen.len() == goal {
                break;
            } else if depth > last && !chosen.contains(&index) && is_fit(index, depth) {
                chosen.push(index);
                last = depth;
            }
        }
    };
    take(SHALLOW, &|_, _| true);
    take(MISLEADING, &|index, depth| {
        Heuristic::Manhattan.estimate(&cases[index].board, goal) != Some(depth)
    });
    chosen.sort_unstable();
    chosen.extend((solvable..cases.len()).take(UNSOLVABLE));
    chosen
}

/// The probes for a run: its own boards where it has enough of different depths, else others too.
pub(super) fn choose(solver: &Solver, cases: &[Case]) -> Result<Vec<Case>, VerifyError> {
    let own = |cases: &[Case]| {
        among(cases, solver.goal())
            .into_iter()
            .map(|index| cases[index].clone())
            .collect::<Vec<_>>()
    };
    let mut probes = own(cases);
    let unsolvable =
        probes.split_off(probes.partition_point(|case| case.truth != Truth::Unsolvable));
    if probes.len() < SHALLOW + MISLEADING {
        let spare = Plan::Sample { count: 60, depths: Some(1..=12), unsolvable: false, seed: 0 };
        let spare = own(&spare.cases(solver)?);
        probes.retain(|case| !spare.iter().any(|other| other.board == case.board));
        probes.truncate(2);
        probes.splice(..0, spare);
    }
    let twins =
        probes.iter().map(|case| Case { board: case.board.twin(), truth: Truth::Unsolvable });
    let wanted = if unsolvable.is_empty() { 0 } else { UNSOLVABLE };
    let unsolvable: Vec<_> = unsolvable.into_iter().chain(twins).take(wanted).collect();
    probes.extend(unsolvable);
    Ok(probes)
}

/// How far a way got, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    Failed,
    /// It failed after printing something, such as a prompt.
    Prompted,
    Ended,
    /// Its output changes with the board.
    Varied,
    /// It gave paths or lengths that change with the board.
    Sensible,
    /// They are right, but not on the solved board.
    NearlyRight,
    /// They are right, at least under some convention.
    Right,
}

/// The best way found, with the replies that it has given.
pub(super) struct FoundWay<S> {
    /// `None` for the way that the caller gave.
    pub(super) other: Option<S>,
    pub(super) reach: Reach,
    pub(super) replies: HashMap<Board, Reply>,
    pub(super) tried: Vec<TriedWay>,
}

type Replies<'a> = Vec<(&'a Case, Reply)>;

pub(super) struct Scout<'a> {
    pub(super) asking: Asking<'a>,
    pub(super) reading: Reading,
    pub(super) probes: &'a [Case],
}

impl Scout<'_> {
    /// The first way that gets right answers, or else the first that gets furthest.
    pub(super) fn find_way<S: Subject>(&self, given: &S) -> Result<FoundWay<S>, VerifyError> {
        let (mut best, mut tried, mut timeouts) = (None::<FoundWay<S>>, Vec::new(), 0);
        for other in
            std::iter::once(None).chain(given.other_ways(self.asking.goal).into_iter().map(Some))
        {
            let (subject, so_far) =
                (other.as_ref().unwrap_or(given), best.as_ref().map(|best| best.reach));
            if so_far == Some(Reach::Right)
                || timeouts == MOST_TIMEOUTS
                || (subject.is_last_resort() && so_far == Some(Reach::Sensible))
            {
                break;
            }
            let (reach, replies) = self.try_way(subject)?;
            let first = &replies[0].1;
            timeouts += usize::from(first.ending == Ending::TimedOut);
            tried.push(TriedWay {
                way: subject.way(),
                ending: first.ending.clone(),
                output: shortened(&first.output),
                errors: first.errors.clone(),
            });
            // An argument that made no difference is not what the solver wanted.
            if so_far < Some(reach) && (!subject.is_last_resort() || reach >= Reach::Varied) {
                let replies =
                    replies.into_iter().map(|(case, reply)| (case.board.clone(), reply)).collect();
                best = Some(FoundWay { other, reach, replies, tried: Vec::new() });
            }
        }
        Ok(FoundWay { tried, ..best.expect("the given way has been tried") })
    }

    fn try_way<'s, S: Subject>(&'s self, subject: &S) -> Result<(Reach, Replies<'s>), VerifyError> {
        let dialect = subject.dialect()?;
        let ask = |case: &'s Case| {
            Ok::<_, VerifyError>((case, subject.probe(&case.board, &self.asking)?))
        };
        // A board one or two moves from the goal is too easy to get right by chance.
        let solvable = self.probes.partition_point(|case| case.truth != Truth::Unsolvable);
        let second = 3.min(solvable - 1);
        let mut replies = vec![ask(&self.probes[second.saturating_sub(1)])?];
        let reach = self.reach(&dialect, &replies[0]);
        let has_numbers = replies[0].1.output.contains(char::is_numeric);
        if reach < Reach::Ended
            || (subject.is_last_resort() && reach == Reach::Ended && !has_numbers)
        {
            return Ok((reach, replies));
        }
        replies.push(ask(&self.probes[second])?);
        let are_different = replies[0].1.output != replies[1].1.output;
        let listener = Listener {
            goal: self.asking.goal,
            reading: self.reading,
            dialect: &dialect,
            habits: &Habits::default(),
        };
        let has_length = || {
            Learner::new(listener, replies.iter().map(|(case, reply)| (*case, reply)))
                .optimum_slot()
                .is_some()
        };
        let reach = match reach.min(self.reach(&dialect, &replies[1])) {
            _ if has_length() => Reach::Right,
            Reach::Ended if are_different => Reach::Varied,
            reach if are_different => reach.max(Reach::Ended),
            _ => Reach::Ended,
        };
        if reach == Reach::Right && subject.may_half_fit() {
            let (goal, truth) = (self.asking.goal, Truth::Distance(0));
            let reply = subject.probe(goal, &self.asking)?;
            let judgement = listener.hear_reply(goal, truth, &reply).judgement;
            if judgement.failed() && judgement.verdict != Verdict::Unreadable {
                return Ok((Reach::NearlyRight, replies));
            }
        }
        // A solver for a goal of the other parity calls all our solvable boards unsolvable.
        let refuses = |(case, reply): &(&Case, Reply)| {
            listener.hear_reply(&case.board, case.truth, reply).answer == Answer::Unsolvable
        };
        if let Some(twin) = self.probes.get(solvable).filter(|_| replies.iter().all(refuses)) {
            replies.push(ask(twin)?);
            return Ok((reach.max(self.reach(&dialect, &replies[2])), replies));
        }
        Ok((reach, replies))
    }

    /// How far one reply gets.
    fn reach(&self, dialect: &Dialect, (case, reply): &(&Case, Reply)) -> Reach {
        let habits = &Habits::default();
        let hear = |reading| {
            Listener { goal: self.asking.goal, reading, dialect, habits }.hear_reply(
                &case.board,
                case.truth,
                reply,
            )
        };
        let lenient = Reading { require_path: false, any_length: true, ..self.reading };
        let heard = hear(lenient);
        match reply.ending {
            Ending::TimedOut | Ending::Flooded => Reach::Failed,
            _ if heard.answer == Answer::Unsolvable => Reach::Ended,
            Ending::Normal
                if lenient.variations().any(|reading| hear(reading).judgement.passed) =>
            {
                Reach::Right
            }
            Ending::Normal if heard.is_solution() || !heard.rivals.is_empty() => Reach::Sensible,
            Ending::Normal => Reach::Ended,
            _ if reply.output.is_empty() => Reach::Failed,
            _ => Reach::Prompted,
        }
    }
}
