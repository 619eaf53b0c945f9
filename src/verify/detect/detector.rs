//! Trying the candidates in turn. This counts runs and timeouts, and never looks at a clock, so a
//! program that starts slowly gets the same recipe as a quick one.

use std::cmp::Reverse;
use std::collections::VecDeque;

use indexmap::IndexSet;

use super::attempt::{Attempt, Prober};
use super::candidates::{Candidate, GoalOrigin, Trust};
use super::fit::Fit;
use super::probes::{BlankCells, Probed};
use super::prompts::Prompts;
use crate::verify::error::VerifyError;
use crate::verify::judging::{Grader, OutputFormat};
use crate::verify::recipe::{BlankPosition, Example, GoalPlace, Recipe, Slot, Template};
use crate::verify::subject::{Finish, Subject};
use crate::{Board, Goal};

/// The timeouts, and other costly runs, that each step may spend.
const TIMEOUTS_FOR_CANDIDATES: usize = 4;
const TIMEOUTS_FOR_SECOND_LOOK: usize = 1;
const TIMEOUTS_FOR_GOALS: usize = 2;
const TIMEOUTS_FOR_POSITIONS: usize = 3;
/// If no attempt is right, so many of the best are tried further.
const MOST_FAVOURITES: usize = 3;
const MOST_POSITIONS: usize = 6;

pub(super) struct Detector<'a, S> {
    pub(super) prober: Prober<'a, S>,
    /// For a score, a board in the source is not enough if the program reads input too.
    pub(super) is_graded: bool,
    /// In the order in which they were made.
    pub(super) attempts: Vec<Attempt>,
    /// Whether timeouts left some candidates untried.
    pub(super) is_cut_short: bool,
    /// Why candidates that need a copy of the folder could not be tried.
    pub(super) copy_error: Option<VerifyError>,
}

impl<S: Subject> Detector<'_, S> {
    pub(super) fn try_all(&mut self, candidates: Vec<Candidate>) -> Result<(), VerifyError> {
        self.try_candidates(candidates.into())?;
        if self.best().is_some_and(|best| best.fit < Fit::Understood) {
            self.look_again()?;
        }
        let may_have_other_goal = |best: &Attempt| match best.fit {
            Fit::Right { .. } => false,
            _ if best.has_hint => false,
            Fit::Understood => !best.evidence(best.reading).aims_at_goal(),
            _ => true,
        };
        if self.best().is_some_and(may_have_other_goal) {
            self.try_other_goals()?;
        }
        Ok(())
    }

    /// Among equals, the likelier candidate is the better.
    pub(super) fn best(&self) -> Option<&Attempt> {
        self.attempts
            .iter()
            .min_by_key(|attempt| Reverse((attempt.merit(), !has_unanswered_input(attempt))))
    }

    fn may_go_on(&mut self, most_timeouts: usize) -> bool {
        let may_go_on =
            self.prober.costly_runs < most_timeouts && !self.prober.request.is_out_of_time();
        self.is_cut_short |= !may_go_on;
        may_go_on
    }

    fn try_candidates(&mut self, mut queue: VecDeque<Candidate>) -> Result<(), VerifyError> {
        while let Some(candidate) = queue.pop_front()
            && self.may_go_on(TIMEOUTS_FOR_CANDIDATES)
        {
            let is_given = candidate.trust == Trust::Given;
            let mut attempt = match self.attempt(candidate) {
                Err(error @ VerifyError::Copy { .. }) if !is_given => {
                    self.copy_error = Some(error);
                    queue.retain(|next| !next.recipe.needs_copy());
                    continue;
                }
                attempt => attempt?,
            };
            if !attempt.fit.is_right() && self.takes_probe_for_goal(&attempt) {
                attempt.fit = Fit::OwnBoard;
                // Its input has no place for a start, in any layout.
                queue.retain(|next| template_of(next).is_none());
            }
            if attempt.fit.is_right() && matches!(attempt.candidate.recipe, Recipe::Call(_)) {
                self.check_solved_board(&mut attempt)?;
            }
            if !attempt.fit.is_right() {
                narrow(&mut queue, &attempt);
            } else if self.is_graded && has_unanswered_input(&attempt) {
                queue.retain(|next| matches!(next.recipe, Recipe::Template(_)));
            } else {
                queue.clear();
            }
            self.attempts.push(attempt);
        }
        Ok(())
    }

    /// An example may give the blank's position too, so the blank first stays in its cell.
    fn attempt(&mut self, candidate: Candidate) -> Result<Attempt, VerifyError> {
        let blank = match candidate.recipe.example() {
            Some(example) => BlankCells::Only(example.board().blank()),
            None => BlankCells::Any,
        };
        let mut attempt = self.prober.attempt(candidate, blank)?;
        let has_read_stdin = attempt.has_read_stdin();
        if let Recipe::Example(example) = &mut attempt.candidate.recipe {
            example.answers_menu &= has_read_stdin;
        }
        Ok(attempt)
    }

    /// Whether each answer leads from a start in the program's own files to the probe. What it has
    /// read is then its goal, and it has never been given a start.
    fn takes_probe_for_goal(&self, attempt: &Attempt) -> bool {
        let examples =
            self.attempts.iter().filter_map(|earlier| earlier.candidate.recipe.example());
        let own_starts: Vec<&Board> = examples.map(Example::board).collect();
        let evidence = attempt.evidence(attempt.reading);
        let leads_to_probe = |probe: &Probed| match &evidence.boards_shown(probe)[..] {
            [first, .., last] => {
                own_starts.contains(&&first.board) && last.board == probe.case.board
            }
            _ => false,
        };
        template_of(&attempt.candidate).is_some()
            && !own_starts.is_empty()
            && attempt.probes.iter().all(leads_to_probe)
    }

    /// A function that wants a list may work on a tuple, and only fail to see that it equals the goal.
    fn check_solved_board(&mut self, attempt: &mut Attempt) -> Result<(), VerifyError> {
        self.prober.ask_solved_board(attempt)?;
        let solved = &attempt.probes[attempt.probes.len() - 1];
        let grader = Grader {
            goal: &attempt.candidate.goal,
            reading: self.prober.reading,
            dialect: &attempt.dialect,
            format: &OutputFormat::default(),
        };
        let graded = grader.grade_reply(&solved.case, &solved.reply);
        // A function that prints its path returns None, which is then no answer.
        let is_wrong = graded.judgement.failed()
            && graded.doubt.is_none()
            && !solved.reply.output.contains("Answer: None");
        if is_wrong && let Fit::Right { as_given, .. } = &mut attempt.fit {
            *as_given = 1;
        }
        Ok(())
    }

    /// The places of the best attempts that gave the program a board.
    fn favourites(&self) -> Vec<usize> {
        let mut places: Vec<usize> = (0..self.attempts.len()).collect();
        places.retain(|&place| {
            let attempt = &self.attempts[place];
            attempt.candidate.trust != Trust::Unlikely
                && attempt.fit != Fit::OwnBoard
                && !attempt.has_missed_board()
        });
        // A wrong format often gets a polite refusal, so the likeliest one is never passed over.
        let first = places.first().copied();
        places.sort_by_key(|&place| {
            Reverse((
                self.attempts[place].fit >= Fit::Understood,
                Some(place) == first,
                self.attempts[place].merit(),
            ))
        });
        places.truncate(MOST_FAVOURITES);
        places
    }

    fn look_again(&mut self) -> Result<(), VerifyError> {
        let most_timeouts = self.prober.costly_runs + TIMEOUTS_FOR_SECOND_LOOK;
        for place in self.favourites() {
            if !self.may_go_on(most_timeouts) {
                break;
            }
            self.prober.look_again(&mut self.attempts[place])?;
            if self.attempts[place].fit >= Fit::Understood {
                break;
            }
        }
        Ok(())
    }

    fn try_other_goals(&mut self) -> Result<(), VerifyError> {
        let mut candidates = Vec::new();
        for place in self.favourites() {
            let recipe = self.attempts[place].candidate.recipe.clone();
            if recipe.gives_goal() {
                continue;
            }
            for goal in self.other_goals(place)? {
                let recipe = recipe.clone();
                candidates.push(Candidate {
                    recipe,
                    goal,
                    trust: Trust::Unlikely,
                    goal_origin: GoalOrigin::Program,
                });
            }
        }
        let most_timeouts = self.prober.costly_runs + TIMEOUTS_FOR_GOALS;
        for candidate in candidates {
            if !self.may_go_on(most_timeouts) {
                break;
            }
            let attempt = self.attempt(candidate)?;
            if attempt.is_convincing() {
                self.attempts.push(attempt);
                break;
            }
        }
        Ok(())
    }

    /// The board that its output calls the goal, the last one that it shows, and the usual goals.
    fn other_goals(&mut self, place: usize) -> Result<IndexSet<Board>, VerifyError> {
        let attempt = &self.attempts[place];
        let Candidate { recipe, goal: tried, .. } = &attempt.candidate;
        let own_board = recipe.example().map(Example::board);
        let mut probe = attempt.probes[0].clone();
        // Our probe may be unsolvable for its goal, but its own board seldom is.
        if let Some(board) = own_board
            && probe.reply.finish().is_cut_off()
        {
            let reply = self.prober.ask(&attempt.candidate, board)?;
            if reply.finish().is_complete() {
                probe.reply = reply;
            }
        }

        let shown = attempt.evidence(self.prober.reading).boards_shown(&probe);
        let mut goals = IndexSet::new();
        goals.extend(shown.iter().find(|one| one.is_called_goal).map(|one| one.board.clone()));
        if probe.reply.finish().is_complete() {
            goals.extend(shown.last().map(|one| one.board.clone()));
        }
        let mut usual: Vec<Board> =
            Goal::USUAL.iter().filter_map(|goal| goal.board(tried.size()).ok()).collect();
        usual.sort_by_key(|goal| own_board.is_some_and(|board| !board.can_reach(goal)));
        goals.extend(usual);
        for known in [&probe.case.board, tried, self.prober.request.goal] {
            goals.shift_remove(known);
        }
        Ok(goals)
    }

    /// Lets the blank of an example leave its cell, with its position written over too if that is
    /// needed. If nothing works, the attempt stays as it is.
    pub(super) fn free_blank(&mut self, fixed: Attempt) -> Result<Attempt, VerifyError> {
        let (Recipe::Example(example), BlankCells::Only(cell)) =
            (&fixed.candidate.recipe, fixed.blank)
        else {
            return Ok(fixed);
        };
        let near = BlankPosition::near(&example.text, &example.starts[0]);
        let mut positions: Vec<Option<BlankPosition>> =
            near.into_iter().take(MOST_POSITIONS).map(Some).collect();
        // A number that is not needed should not change, unless its name says that it is the position.
        let named = positions.iter().flatten().take_while(|position| position.is_named).count();
        positions.insert(named, None);

        let most_timeouts = self.prober.costly_runs + TIMEOUTS_FOR_POSITIONS;
        // One right answer shows that other cells work. The failures are then the program's own.
        let enough = fixed.fit.min(Fit::Right { somehow: 1, as_given: 0 });
        let mut best: Option<Attempt> = None;
        for position in positions {
            if !self.may_go_on(most_timeouts) {
                break;
            }
            let is_as_written = position.is_none();
            let recipe = Recipe::Example(Example { position, ..example.clone() });
            let candidate = Candidate { recipe, trust: Trust::Given, ..fixed.candidate.clone() };
            let mut attempt = self.prober.attempt(candidate, BlankCells::AllBut(cell))?;
            if is_as_written && attempt.fit < enough {
                self.prober.look_again(&mut attempt)?;
            }
            let is_as_good = attempt.success() >= fixed.success();
            if best.as_ref().is_none_or(|best| attempt.success() > best.success()) {
                best = Some(attempt);
            }
            if is_as_good {
                break;
            }
        }
        match best {
            Some(mut free) if free.fit >= enough || is_right_as_learned(&free, &fixed) => {
                free.candidate.trust = fixed.candidate.trust;
                free.fit = free.fit.max(fixed.fit);
                free.probes.extend(fixed.probes);
                Ok(free)
            }
            _ => Ok(fixed),
        }
    }
}

/// Whether one answer of an attempt is right, if it is read as those of another are. After a timeout, it
/// has too few answers to learn their format from.
fn is_right_as_learned(attempt: &Attempt, other: &Attempt) -> bool {
    let evidence = other.evidence(other.reading);
    let format = evidence.learn(other.reading).format;
    let grader = evidence.grader(other.reading, &format);
    let is_right = |probe: &Probed| grader.grade_reply(&probe.case, &probe.reply).judgement.passed;
    attempt.evidence(other.reading).answered().any(is_right)
}

/// Whether the board was written in the program's own files, although it reads input too. That board
/// may only be a default, and its real input may be broken.
pub(super) fn has_unanswered_input(attempt: &Attempt) -> bool {
    attempt.candidate.recipe.example().is_some_and(|example| example.answers_menu)
}

/// Drops the candidates that an attempt has ruled out, and moves the likelier ones to the front.
fn narrow(queue: &mut VecDeque<Candidate>, attempt: &Attempt) {
    match &attempt.candidate.recipe {
        Recipe::Template(template) => narrow_templates(queue, attempt, template),
        Recipe::Example(example) => narrow_examples(queue, attempt, example),
        Recipe::Board | Recipe::Call(_) => {}
    }
}

fn template_of(candidate: &Candidate) -> Option<&Template> {
    if let Recipe::Template(template) = &candidate.recipe { Some(template) } else { None }
}

fn narrow_templates(queue: &mut VecDeque<Candidate>, attempt: &Attempt, template: &Template) {
    let reply = attempt.first_reply();
    if attempt.has_missed_board() {
        // A program that hangs before it reads does not wait for an argument either.
        let has_hung = reply.finish() == Finish::TimedOut;
        queue.retain(|next| {
            template_of(next).is_none_or(|next| next.slot.argument().is_some() && !has_hung)
        });
        // A board of its own may be random, and then fits a probe now and then.
        if attempt.evidence(attempt.reading).shows_a_solution() {
            for next in queue.iter_mut().filter(|next| template_of(next).is_some()) {
                next.trust = Trust::Unlikely;
            }
        }
    } else if template.slot.stdin().is_some() {
        queue.retain(|next| template_of(next).is_none_or(|next| next.slot.argument().is_none()));
        let prompts = Prompts::new(&reply.output);
        queue.retain(|next| !prompts.rule_out(&next.recipe));
        if attempt.fit < Fit::Understood {
            queue
                .make_contiguous()
                .sort_by_cached_key(|next| Reverse(prompts.support(&next.recipe)));
        }
    }
    if attempt.fit >= Fit::Understood {
        // It can read this layout. It may still need its goal, or the answer to a menu.
        queue.retain(|next| {
            template_of(next)
                .is_some_and(|next| next.layout == template.layout && next.blank == template.blank)
        });
    }
    if attempt.fit.is_right_somehow() && attempt.first_reply().finish().is_complete() {
        // With the start and the goal swapped, a right solver seems to list its moves backwards.
        let has_goal_first = |next: &Template| matches!(next.slot, Slot::Stdin(dialogue) if dialogue.goal == GoalPlace::BeforeBoard);
        queue.retain(|next| template.gives_goal() && template_of(next).is_some_and(has_goal_first));
    }
}

fn narrow_examples(queue: &mut VecDeque<Candidate>, attempt: &Attempt, example: &Example) {
    if attempt.fit.is_right_somehow() {
        // Only the start and the goal may still be the other way round.
        let is_swapped = |next: &Example| {
            *next.board() == attempt.candidate.goal
                || example.goal.as_ref() == Some(&next.starts[0])
        };
        queue.retain(|next| {
            next.trust != Trust::Unlikely && next.recipe.example().is_some_and(is_swapped)
        });
    } else if attempt.fit == Fit::OwnBoard {
        // This literal is not the start, whatever the goal is.
        queue.retain(|next| next.recipe.example().is_none_or(|next| next.starts != example.starts));
    } else if example.answers_menu && attempt.fit < Fit::Understood {
        // It reads its input, so that is the likelier place.
        queue.make_contiguous().sort_by_key(|next| template_of(next).is_none());
    }
}
