//! Finding how a solver wants to be given its board: each input format is tried on three probes.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::time::Duration;

use super::check::shortened;
use super::error::VerifyError;
use super::grader::{Grader, wants_more_input};
use super::judge::{Reading, Truth};
use super::options::Options;
use super::output_format::OutputFormat;
use super::plan::Case;
use super::probes;
use super::prompts::Prompts;
use super::subject::{Channel, Choice, Ending, Reply, Request, Subject};
use crate::text::answers::{Fact, FactKind, Facts, Label, outline};
use crate::text::{Answer, Dialect};
use crate::{Board, Goal, Solver};

const PROBES_FOR_A_FORMAT: usize = 3;
/// The first format gets the solver's whole timeout. The others get this, or more if it starts slowly.
const SHORT_TIMEOUT: Duration = Duration::from_millis(1500);
/// No further format is tried after this time, and no further goal after half as much again.
const PATIENCE: Duration = Duration::from_secs(6);

/// Of an output that was cut off, only so many bytes are searched for boards.
const OUTPUT_START: usize = 4096;

/// An input format that got no sensible answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TriedFormat {
    /// The settings that would choose it.
    pub options: Vec<Choice>,
    /// How the solver ended.
    pub ending: Ending,
    /// The start and end of what it said.
    pub output: String,
    /// The end of what else it printed.
    pub errors: String,
    /// Whether it read some of its standard input, or asked for more.
    pub wants_input: bool,
}

/// How far a format got, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    Failed,
    /// It failed after printing something, such as a prompt.
    Prompted,
    /// It ended, but what it printed does not depend on the board.
    IgnoresInput,
    /// Its output changes with the board.
    Varies,
    /// It printed a board that is one move from the probe, so it has understood that.
    Searches,
    /// It gave paths or lengths.
    Answers,
    /// So many of them are right, at least under another convention; and so many as they stand.
    Right(usize, usize),
}

/// A solver with one input format and one goal, and how it did.
pub(super) struct Attempt<'s, S> {
    pub(super) subject: &'s S,
    pub(super) solver: Solver,
    /// The cell in which every board must have its blank.
    pub(super) blank: Option<usize>,
    pub(super) probes: Vec<Case>,
    /// The replies to the first probes.
    pub(super) replies: Vec<Reply>,
    pub(super) fit: Fit,
}

impl<S: Subject> Attempt<'_, S> {
    /// Decides between attempts with the same fit. A failing program has got further if it has printed
    /// more. One that searches may need its goal, and is not harmed by it.
    fn merit(&self) -> usize {
        let first = &self.replies[0];
        match (self.fit, &first.ending) {
            (Fit::Prompted, Ending::Status(_) | Ending::Crashed(_)) => first.output.len(),
            (Fit::Searches, Ending::Normal) => 2,
            (Fit::Searches, _) => self.subject.format().has_goal().into(),
            _ => 0,
        }
    }
}

pub(super) struct InputDetector<'a> {
    pub(super) solver: &'a Solver,
    pub(super) options: &'a Options,
    pub(super) request: Request<'a>,
    /// The boards of the run, for the solver's own goal.
    pub(super) cases: &'a [Case],
    pub(super) tried: Vec<TriedFormat>,
    /// The longest that a run has taken to end; `None` before the first.
    pub(super) slowest: Option<Duration>,
}

impl InputDetector<'_> {
    /// The attempts that were made, the best first. Among equals, the likelier format comes first.
    pub(super) fn try_formats<'s, S: Subject>(
        &mut self,
        formats: &[&'s S],
    ) -> Result<Vec<Attempt<'s, S>>, VerifyError> {
        let probes = probes::choose(self.solver, self.cases, None)?;
        let (mut attempts, mut start) = (Vec::<Attempt<'s, S>>::new(), None);
        // Whether it reads standard input, and whether it answers without reading it.
        let (mut reads_stdin, mut has_own_board) = (None, false);
        let mut formats: VecDeque<&S> = formats.iter().copied().collect();
        while let Some(subject) = formats.pop_front() {
            let channel = subject.format().channel;
            let is_late = start.is_some_and(|start| self.request.clock.since(start) > PATIENCE);
            let mut attempt = match &channel {
                _ if !attempts.is_empty() && (is_late || self.request.is_out_of_time()) => break,
                Channel::Stdin if reads_stdin == Some(false) => continue,
                Channel::Guessed if reads_stdin == Some(true) => continue,
                // A second try of the source only adds the answer to a menu.
                Channel::Source(_)
                    if attempts.iter().any(|attempt| attempt.fit >= Fit::Searches) =>
                {
                    continue;
                }
                Channel::Source(_) => match self.try_source(subject)? {
                    Some(attempt) => attempt,
                    None => continue,
                },
                _ => match self.attempt(subject, self.solver, None, probes.clone()) {
                    // An argument is only guessed in a copy of the folder.
                    Err(VerifyError::Copy { .. }) if channel == Channel::Guessed => break,
                    attempt => attempt?,
                },
            };
            if channel == Channel::Stdin && reads_stdin.is_none() {
                let first = &attempt.replies[0];
                reads_stdin = Some(!first.has_ignored_stdin).filter(|&reads| {
                    reads || first.ending != Ending::TimedOut || first.time > SHORT_TIMEOUT
                });
                let varies = attempt.replies.iter().any(|reply| reply.output != first.output);
                has_own_board =
                    first.has_ignored_stdin && attempt.fit >= Fit::IgnoresInput && varies;
            } else if attempt.fit == Fit::IgnoresInput
                && (reads_stdin == Some(true) || channel == Channel::Guessed)
            {
                // It has refused this format, which says nothing about the others.
                attempt.fit = Fit::Prompted.min(attempts[0].fit);
            }
            if has_own_board
                && !(channel == Channel::Guessed
                    && matches!(attempt.fit, Fit::Right(PROBES_FOR_A_FORMAT, _)))
            {
                attempt.fit = attempt.fit.min(Fit::IgnoresInput);
            }
            if channel == Channel::Stdin && attempt.fit < Fit::Searches {
                let prompts = Prompts::new(&attempt.replies[0].output);
                formats
                    .make_contiguous()
                    .sort_by_cached_key(|next| Reverse(prompts.support(&next.format())));
            }
            start = start
                .or(Some(self.request.clock.now()))
                .filter(|_| !matches!(channel, Channel::Source(_)));
            // After answers that are right only under another convention, the next format may fit better.
            let was_nearly_right =
                attempts.last().is_some_and(|last| matches!(last.fit, Fit::Right(2.., _)));
            let is_found = matches!(attempt.fit, Fit::Right(_, 2..))
                && self.solves_solved_board(&mut attempt)?;
            attempts.push(attempt);
            if is_found || (was_nearly_right && channel != Channel::Call) {
                break;
            }
        }
        attempts.sort_by_key(|attempt| Reverse((attempt.fit, attempt.merit())));
        Ok(attempts)
    }

    /// A function that wants a list may work on a tuple, and only fail to see that it equals the goal.
    fn solves_solved_board<S: Subject>(
        &self,
        attempt: &mut Attempt<'_, S>,
    ) -> Result<bool, VerifyError> {
        if attempt.subject.format().channel != Channel::Call {
            return Ok(true);
        }
        let (goal, dialect) = (self.solver.goal(), attempt.subject.dialect()?);
        let reply = attempt.subject.ask(goal, &self.probe_request(goal))?;
        let grader = Grader {
            goal,
            reading: self.options.reading,
            dialect: &dialect,
            format: &OutputFormat::default(),
        };
        let graded = grader.grade_reply(goal, Truth::Distance(0), &reply);
        let is_wrong = graded.judgement.failed()
            && graded.doubt.is_none()
            && !reply.output.contains("Answer: None");
        attempt.fit = if is_wrong { attempt.fit.min(Fit::Right(2, 2)) } else { attempt.fit };
        Ok(!is_wrong)
    }

    /// The source gives the goal and the size, unless the user has. It may also have the blank's place,
    /// so the blank is first kept in its cell.
    fn try_source<'s, S: Subject>(
        &mut self,
        subject: &'s S,
    ) -> Result<Option<Attempt<'s, S>>, VerifyError> {
        let Channel::Source(source) = subject.format().channel else { return Ok(None) };
        let (size, open) = (source.board.size(), self.options.left_open);
        let goal = match source.goal.filter(|_| open.goal) {
            _ if size != self.solver.goal().size() && !(open.goal && open.size) => return Ok(None),
            None if size == self.solver.goal().size() => self.solver.goal().clone(),
            own => own.or(Goal::Last.board(size).ok()).expect("a usual goal has every size"),
        };
        let (solver, blank) = (self.solver.for_goal(&goal), Some(source.board.blank()));
        let fixed = self.attempt(subject, &solver, blank, probes::choose(&solver, &[], blank)?)?;
        if fixed.fit <= Fit::IgnoresInput {
            return Ok(Some(fixed));
        }
        let mut probes = probes::choose(&solver, &[], None)?;
        probes.sort_by_key(|case| Some(case.board.blank()) == blank);
        let free = self.attempt(subject, &solver, None, probes)?;
        Ok(Some(if free.fit >= fixed.fit.min(Fit::Right(1, 0)) { free } else { fixed }))
    }

    /// Another goal under which one of the best formats gets right answers.
    pub(super) fn other_goal<S: Subject>(
        &mut self,
        attempts: &[Attempt<'_, S>],
        in_source: Option<Board>,
    ) -> Result<Option<Board>, VerifyError> {
        const MOST_FORMATS: usize = 3;
        let (ours, start) = (attempts[0].solver.goal(), self.request.clock.now());
        let shown = attempts.iter().find_map(|attempt| self.shown_goal(attempt));
        let usual = Goal::USUAL.into_iter().flat_map(|goal| goal.board(ours.size()));
        let goals: indexmap::IndexSet<Board> = shown
            .into_iter()
            .chain(in_source)
            .chain(usual)
            .filter(|goal| goal != ours && goal.size() == ours.size())
            .collect();
        // A program that is given its goal has no other.
        let is_fit = |attempt: &&Attempt<'_, S>| {
            let format = attempt.subject.format();
            !format.has_goal()
                && (!attempt.replies[0].has_ignored_stdin || format.channel != Channel::Stdin)
        };
        let tried = self.tried.len();
        for goal in goals {
            let solver = self.solver.for_goal(&goal);
            for attempt in attempts.iter().filter(is_fit).take(MOST_FORMATS) {
                if self.request.clock.since(start) > PATIENCE / 2 || self.request.is_out_of_time() {
                    break;
                }
                let fit = self
                    .attempt(
                        attempt.subject,
                        &solver,
                        attempt.blank,
                        probes::choose(&solver, &[], attempt.blank)?,
                    )?
                    .fit;
                self.tried.truncate(tried);
                if matches!(fit, Fit::Right(PROBES_FOR_A_FORMAT, _)) {
                    return Ok(Some(goal));
                }
            }
        }
        Ok(None)
    }

    /// The board that an output calls the goal, or else the last of several that it shows.
    fn shown_goal<S>(&self, attempt: &Attempt<'_, S>) -> Option<Board> {
        let (board, reply) = (&attempt.probes[0].board, &attempt.replies[0]);
        let mut shown = self.boards_shown(attempt.solver.goal(), board, reply);
        shown.retain(|(is_named_goal, shown)| {
            shown != board && (*is_named_goal || !reply.is_cut_off())
        });
        shown.iter().find(|shown| shown.0).or(shown.last()).map(|shown| shown.1.clone())
    }

    /// The boards in an output, each with whether its heading calls it the goal.
    fn boards_shown(&self, goal: &Board, board: &Board, reply: &Reply) -> Vec<(bool, Board)> {
        let (dialect, format) = (&Dialect::default(), &OutputFormat::default());
        let grader = Grader { goal, reading: self.options.reading, dialect, format };
        let length = if reply.is_cut_off() { OUTPUT_START } else { reply.output.len() };
        let output = &reply.output[..reply.output.floor_char_boundary(length)];
        let mut is_named_goal = false;
        let shown = |fact: Fact| {
            let was_named =
                std::mem::replace(&mut is_named_goal, fact.kind == FactKind::Heading(Label::Goal));
            if let FactKind::Board(board) = fact.kind { Some((was_named, board)) } else { None }
        };
        let facts = Facts::read(output, &grader.context(board)).unwrap_or_default().facts;
        facts.into_iter().filter_map(shown).collect()
    }

    pub(super) fn probe_request<'r>(&'r self, goal: &'r Board) -> Request<'r> {
        let time_limit = self.slowest.map(|slowest| SHORT_TIMEOUT.max(3 * slowest));
        Request { goal, time_limit, is_probe: true, ..self.request }
    }

    fn attempt<'s, S: Subject>(
        &mut self,
        subject: &'s S,
        solver: &Solver,
        blank: Option<usize>,
        probes: Vec<Case>,
    ) -> Result<Attempt<'s, S>, VerifyError> {
        let has_ended = |reply: &Reply| {
            reply.ending == Ending::Normal
                || (wants_more_input(reply) && reply.output.contains(char::is_numeric))
        };
        let mut replies = Vec::<Reply>::new();
        for case in probes.iter().take(PROBES_FOR_A_FORMAT) {
            let is_same = matches!(&replies[..], [first, second] if first.output == second.output);
            if is_same
                || replies.first().is_some_and(|first| !has_ended(first))
                || replies.iter().any(|reply| reply.ending == Ending::TimedOut)
            {
                break;
            }
            // A format that has got one answer may take its time over the others.
            let request = self.probe_request(solver.goal());
            let reply = subject.ask(
                &case.board,
                &Request {
                    time_limit: request.time_limit.filter(|_| replies.is_empty()),
                    ..request
                },
            )?;
            let time = if reply.ending == Ending::TimedOut { Duration::ZERO } else { reply.time };
            self.slowest = self.slowest.max(Some(time));
            replies.push(reply);
        }
        let first = replies.first().ok_or(VerifyError::NoBoards)?;
        let format = subject.format();
        self.tried.push(TriedFormat {
            wants_input: wants_more_input(first)
                || (format.channel == Channel::Stdin && !first.has_ignored_stdin),
            options: format.options,
            ending: first.ending.clone(),
            output: shortened(&first.output),
            errors: first.errors.clone(),
        });
        let fit = if first.output.is_empty() {
            Fit::Failed
        } else if has_ended(first) {
            self.fit(solver.goal(), &subject.dialect()?, &probes, &replies)
        } else {
            Fit::Prompted
        };
        let shown = self.boards_shown(solver.goal(), &probes[0].board, first);
        let is_shown =
            |next: Board| next != *solver.goal() && shown.iter().any(|shown| shown.1 == next);
        let has_searched = probes[0].board.neighbours().any(is_shown);
        let fit = match fit {
            // With start and goal swapped, a right solver seems to list its moves backwards.
            Fit::Right(_, 0..2) | Fit::Answers if subject.format().has_goal_first() => Fit::Varies,
            _ if has_searched => fit.max(Fit::Searches),
            _ => fit,
        };
        Ok(Attempt { subject, solver: solver.clone(), blank, probes, replies, fit })
    }

    fn fit(&self, goal: &Board, dialect: &Dialect, probes: &[Case], replies: &[Reply]) -> Fit {
        let samples: Vec<_> = probes.iter().zip(replies.iter().cloned()).collect();
        let asked =
            Reading { require_path: false, any_length: true, search: None, ..self.options.reading };
        let grader = Grader { goal, reading: asked, dialect, format: &OutputFormat::default() };
        let count = |reading: Reading| {
            let format = &OutputFormat::detect(&Grader { reading, ..grader }, &samples);
            let graded = samples.iter().map(|(case, reply)| {
                Grader { reading, format, ..grader }.grade_reply(&case.board, case.truth, reply)
            });
            graded.fold((0, 0), |(right, solutions), graded| {
                (
                    right + usize::from(graded.judgement.passed),
                    solutions + usize::from(graded.is_solution()),
                )
            })
        };
        if self.ignores_boards(&grader, &samples) {
            return if replies.iter().all(|reply| reply.ending == Ending::Normal) {
                Fit::IgnoresInput
            } else {
                Fit::Prompted
            };
        }
        let (right, solutions) = count(asked);
        let others = asked
            .variations()
            .skip(1)
            .filter(|_| right < samples.len())
            .map(|reading| count(reading).0);
        match others.fold(right, usize::max) {
            0 if solutions > 0 && replies[0].ending == Ending::Normal => Fit::Answers,
            0 => Fit::Varies,
            most => Fit::Right(most, right),
        }
    }

    /// Whether the outputs are the same apart from their times, or show paths from other boards.
    fn ignores_boards(&self, grader: &Grader<'_>, samples: &[(&Case, Reply)]) -> bool {
        let first = outline(&samples[0].1.output);
        let is_from_other_board = |(case, reply): &(&Case, Reply)| {
            let boards = self.boards_shown(grader.goal, &case.board, reply);
            let is_ours = |(_, board): &(bool, Board)| {
                *board == case.board || case.board.neighbours().any(|next| next == *board)
            };
            let is_read = || {
                grader.grade(&case.board, case.truth, &reply.output).answer != Answer::Unreadable
            };
            boards.len() > 2 && !boards.iter().any(is_ours) && !is_read()
        };
        samples.len() > 1
            && (samples.iter().all(|sample| outline(&sample.1.output) == first)
                || samples.iter().all(is_from_other_board))
    }
}
