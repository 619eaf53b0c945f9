//! Trying one recipe on a few probes.

use std::collections::HashMap;

use super::candidates::{Candidate, Trust};
use super::fit::{Evidence, Fit, LONG_OUTPUT};
use super::hints;
use super::probes::{self, BlankCells, Probed};
use crate::Board;
use crate::text::Dialect;
use crate::verify::error::VerifyError;
use crate::verify::event::{Event, Observer};
use crate::verify::judging::{Case, Reading, Truth};
use crate::verify::recipe::{Place, Recipe};
use crate::verify::subject::{Finish, Reply, Request, StdinUse, Subject};

/// A recipe is judged on so many probes.
pub(super) const PROBES_FOR_A_RECIPE: usize = 3;

/// A candidate, and how it did.
#[derive(Clone, Debug)]
pub(super) struct Attempt {
    pub(super) candidate: Candidate,
    pub(super) dialect: Dialect,
    pub(super) blank: BlankCells,
    /// There is at least one.
    pub(super) probes: Vec<Probed>,
    pub(super) fit: Fit,
    /// The reading under which most of its answers are right.
    pub(super) reading: Reading,
    /// Whether some setting would make its unreadable answers right.
    pub(super) has_hint: bool,
}

/// How well an attempt did. The later field decides only between equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Success {
    is_convincing: bool,
    fit: Fit,
}

impl Attempt {
    /// Whether its answers are right under some conventions, or with some setting.
    pub(super) fn is_convincing(&self) -> bool {
        self.fit.is_right_somehow() || self.has_hint
    }

    pub(super) fn success(&self) -> Success {
        Success { is_convincing: self.is_convincing(), fit: self.fit }
    }

    pub(super) fn first_reply(&self) -> &Reply {
        &self.probes[0].reply
    }

    pub(super) fn evidence(&self, reading: Reading) -> Evidence<'_> {
        Evidence {
            goal: &self.candidate.goal,
            dialect: &self.dialect,
            reading,
            probes: &self.probes,
        }
    }

    /// Whether the board goes to standard input.
    fn is_on_stdin(&self) -> bool {
        match &self.candidate.recipe {
            Recipe::Template(template) => template.slot.is_on_stdin(),
            Recipe::Example(example) => example.text.place == Place::Stdin,
            Recipe::Board | Recipe::Call(_) => false,
        }
    }

    /// Whether the program has read some of its standard input.
    pub(super) fn has_read_stdin(&self) -> bool {
        self.first_reply().stdin == StdinUse::Read
    }

    /// Whether the board went to standard input, and the program never read it.
    pub(super) fn has_missed_board(&self) -> bool {
        self.is_on_stdin() && self.first_reply().stdin == StdinUse::Ignored
    }

    /// The larger is the better. A program that fails has got further if it has printed more.
    pub(super) fn merit(&self) -> impl Ord + use<> {
        let reply = self.first_reply();
        let printed = if self.fit == Fit::Failed && !reply.finish().is_cut_off() {
            reply.output.len()
        } else {
            0
        };
        let has_ended = self.fit != Fit::Failed && reply.finish() == Finish::Normal;
        (self.success(), has_ended, printed)
    }
}

/// Runs the probes, and counts their timeouts.
pub(super) struct Prober<'a, S> {
    pub(super) subject: &'a S,
    pub(super) request: Request<'a>,
    pub(super) reading: Reading,
    pub(super) observer: Observer<'a>,
    /// The runs that have timed out, or have printed very much.
    pub(super) costly_runs: usize,
    pub(super) chosen: HashMap<(Board, BlankCells), Vec<Case>>,
}

impl<S: Subject> Prober<'_, S> {
    /// Stops as soon as more probes could show nothing new.
    pub(super) fn attempt(
        &mut self,
        candidate: Candidate,
        blank: BlankCells,
    ) -> Result<Attempt, VerifyError> {
        let is_possible = self.probes(&candidate.goal, blank).len() >= PROBES_FOR_A_RECIPE;
        let blank = if is_possible { blank } else { BlankCells::Any };
        let dialect = candidate.recipe.complete(self.subject.dialect()?);
        let mut attempt = Attempt {
            candidate,
            dialect,
            blank,
            probes: Vec::new(),
            fit: Fit::Failed,
            reading: self.reading,
            has_hint: false,
        };
        while attempt.probes.len() < PROBES_FOR_A_RECIPE && self.ask_next(&mut attempt)? {
            if !self.is_promising(&mut attempt) {
                break;
            }
        }
        self.assess(&mut attempt);
        self.confirm(&mut attempt)?;
        Ok(attempt)
    }

    fn is_promising(&self, attempt: &mut Attempt) -> bool {
        if attempt.has_missed_board() || attempt.first_reply().output.is_empty() {
            return false;
        }
        if attempt.first_reply().finish().is_complete() {
            return !attempt.evidence(self.reading).has_same_output();
        }
        // It may have answered before it failed.
        self.assess(attempt);
        attempt.fit >= Fit::Understood
    }

    /// A program with a bug may fail on the first probe, and still answer others or the solved board.
    pub(super) fn look_again(&mut self, attempt: &mut Attempt) -> Result<(), VerifyError> {
        const MOST_PROBES: usize = 6;
        while attempt.probes.len() < MOST_PROBES && self.ask_next(attempt)? {}
        self.ask_solved_board(attempt)?;
        self.assess(attempt);
        self.confirm(attempt)
    }

    /// Asks about as many probes as it takes to learn what a program prints around its answers.
    pub(super) fn ask_the_rest(&mut self, attempt: &mut Attempt) -> Result<(), VerifyError> {
        const PROBES_FOR_OUTPUT: usize = 8;
        while attempt.probes.len() < PROBES_FOR_OUTPUT
            && !self.request.is_out_of_time()
            && self.ask_next(attempt)?
        {}
        Ok(())
    }

    /// Asks about the next probe. Returns false if there is none, or if an earlier one was cut off.
    fn ask_next(&mut self, attempt: &mut Attempt) -> Result<bool, VerifyError> {
        if attempt.probes.iter().any(|probe| probe.reply.finish().is_cut_off()) {
            return Ok(false);
        }
        let is_new =
            |case: &&Case| attempt.probes.iter().all(|asked| asked.case.board != case.board);
        let Some(case) =
            self.probes(&attempt.candidate.goal, attempt.blank).iter().find(is_new).cloned()
        else {
            return Ok(false);
        };
        let reply = self.ask(&attempt.candidate, &case.board)?;
        attempt.probes.push(Probed { case, reply });
        Ok(true)
    }

    pub(super) fn ask_solved_board(&mut self, attempt: &mut Attempt) -> Result<(), VerifyError> {
        let case = Case { board: attempt.candidate.goal.clone(), truth: Truth::Distance(0) };
        let reply = self.ask(&attempt.candidate, &case.board)?;
        attempt.probes.push(Probed { case, reply });
        Ok(())
    }

    fn probes(&mut self, goal: &Board, blank: BlankCells) -> &[Case] {
        self.chosen.entry((goal.clone(), blank)).or_insert_with(|| probes::choose(goal, blank))
    }

    pub(super) fn request_for<'r>(&'r self, candidate: &'r Candidate) -> Request<'r> {
        Request { goal: &candidate.goal, recipe: &candidate.recipe, is_probe: true, ..self.request }
    }

    pub(super) fn ask(
        &mut self,
        candidate: &Candidate,
        board: &Board,
    ) -> Result<Reply, VerifyError> {
        let reply = self.request_for(candidate).ask(self.subject, board)?;
        // Reading a very long output costs about as much as a timeout.
        if reply.finish().is_complete() && reply.output.len() > LONG_OUTPUT {
            self.costly_runs += 1;
        }
        if reply.finish() == Finish::TimedOut {
            self.costly_runs += 1;
            (self.observer)(Event::ProbeTimedOut { board, time: reply.time });
        }
        Ok(reply)
    }

    fn assess(&self, attempt: &mut Attempt) {
        (attempt.fit, attempt.reading) = attempt.evidence(self.reading).assess();
        if attempt.has_missed_board() && attempt.fit > Fit::Failed {
            attempt.fit = Fit::OwnBoard;
        }
        attempt.has_hint = false;
        if attempt.fit > Fit::SameOutput && !attempt.fit.is_right_somehow() {
            let hint = hints::find(&attempt.evidence(self.reading), attempt.reading);
            // Paths in reverse order are also what a program prints if its goal was written over.
            attempt.has_hint = hint.is_some_and(|hint| hint.remedy.reversed.is_none());
        }
        if attempt.has_hint {
            attempt.fit = attempt.fit.max(Fit::Understood);
        }
    }

    /// Takes back a fit that may be luck.
    fn confirm(&mut self, attempt: &mut Attempt) -> Result<(), VerifyError> {
        let trust = attempt.candidate.trust;
        if trust == Trust::Unlikely && attempt.is_convincing() {
            let first_fit = attempt.fit;
            self.ask_the_rest(attempt)?;
            self.assess(attempt);
            // More probes must not put it ahead of an attempt that has had fewer.
            attempt.fit = attempt.fit.min(first_fit);
        }
        if trust == Trust::Unlikely && attempt.fit > Fit::SameOutput && !attempt.is_convincing() {
            attempt.fit = Fit::Failed;
        }
        let is_beyond_luck = attempt.has_hint
            || matches!(attempt.fit, Fit::Right { as_given: PROBES_FOR_A_RECIPE.., .. });
        if trust == Trust::Given || attempt.fit < Fit::Unreadable || is_beyond_luck {
            return Ok(());
        }
        let is_plainly_seen = attempt.probes.len() >= PROBES_FOR_A_RECIPE
            && attempt.evidence(self.reading).shows_neighbour();
        if is_plainly_seen || attempt.first_reply().finish().is_cut_off() {
            return Ok(());
        }
        // A program that makes up a random board answers the same probe in another way each time.
        let first = &attempt.probes[0];
        let again = self.ask(&attempt.candidate, &first.case.board)?;
        if !attempt.evidence(self.reading).gives_same_answer(&again) {
            attempt.fit = Fit::OwnBoard;
        }
        Ok(())
    }
}
