//! The first step of a run: finding how to give a solver its board, and how to read its answer.
//!
//! `candidates` lists the recipes, `detector` tries them in turn, `attempt` runs the `probes` for one,
//! and `fit` says how that went. Then `output` learns what the solver prints around its answers.
//! If they are unreadable, `hints` looks for a setting to suggest.

mod attempt;
mod candidates;
mod clues;
mod detector;
mod fit;
mod hints;
mod output;
mod probes;
mod prompts;
mod undriven;

use std::collections::HashMap;

use attempt::{Attempt, Prober};
pub(super) use candidates::GoalOrigin;
use candidates::{Lister, Trust, candidates};
pub use clues::Clues;
use detector::{Detector, has_unanswered_input};
use fit::Fit;
pub use hints::{AnswerKind, Hint, RightAnswers};
pub(super) use output::{Learned, learn};
use probes::BlankCells;
pub(super) use probes::{Probed, among as probes_among};
pub use undriven::{Behaviour, TriedRecipe, Undriven};

use super::error::VerifyError;
use super::event::Observer;
use super::judging::Reading;
use super::options::Options;
use super::recipe::Recipe;
use super::subject::{Finish, Interface, Request, Subject};
use crate::Board;
use crate::text::Dialect;

pub(super) enum Detection {
    Found(Box<Found>),
    NotFound(Box<Undriven>),
}

/// All that the next steps need to know about a solver.
pub(super) struct Found {
    pub(super) recipe: Recipe,
    /// The goal that it solves for.
    pub(super) goal: Board,
    pub(super) goal_origin: GoalOrigin,
    /// The reading under which most of its probes were right.
    pub(super) reading: Reading,
    pub(super) dialect: Dialect,
    pub(super) output: Learned,
    /// Its replies so far. They count, and their boards need not be asked again.
    pub(super) probes: Vec<Probed>,
    /// Whether it has shown that it understands its boards.
    pub(super) is_understood: bool,
    /// Whether its probes were right under its goal and its reading.
    pub(super) is_right_somehow: bool,
    /// Whether it printed the same for every probe.
    pub(super) has_same_output: bool,
    /// The only cell in which it gets right answers with the blank.
    pub(super) fixed_blank: Option<usize>,
    /// Whether its board is in its own files, although it reads input too.
    pub(super) has_unanswered_input: bool,
    /// Whether timeouts ended the detection before any recipe had got right answers.
    pub(super) is_cut_short: bool,
    pub(super) runs_alone: bool,
    /// Empty if its probes were right.
    pub(super) clues: Clues,
}

/// The recipe that a solver most likely wants, with no probe.
pub(super) fn likeliest_recipe(interface: &Interface, goal: &Board) -> Result<Recipe, VerifyError> {
    let options = Options { batch: true, ..Options::default() };
    let first = candidates(interface, goal, &options).into_iter().next();
    first.map(|first| first.recipe).ok_or_else(VerifyError::no_place_for_board)
}

pub(super) fn detect<S: Subject>(
    subject: &S,
    options: &Options,
    request: Request<'_>,
    observer: Observer<'_>,
) -> Result<Detection, VerifyError> {
    let interface = subject.interface();
    if !options.is_graded {
        require_start_in_named_source(&interface, request.goal, options)?;
    }
    let mut detector = Detector {
        prober: Prober {
            subject,
            request,
            reading: options.reading,
            observer,
            costly_runs: 0,
            chosen: HashMap::new(),
        },
        is_graded: options.is_graded,
        attempts: Vec::new(),
        is_cut_short: false,
        copy_error: None,
    };
    detector.try_all(candidates(&interface, request.goal, options))?;
    let Some(mut attempt) = choose(&detector, &interface) else {
        let clues = Clues::find(&detector, &interface, options, None)?;
        let undriven = Undriven::new(&detector, &interface, options, clues);
        return Ok(Detection::NotFound(Box::new(undriven)));
    };

    let is_understood = attempt.fit >= Fit::Understood;
    if is_understood {
        attempt = detector.free_blank(attempt)?;
        detector.prober.ask_the_rest(&mut attempt)?;
    }
    let clues = Clues::find(&detector, &interface, options, Some(&attempt))?;
    // The whole run's limit is no verdict on a board.
    if request.is_out_of_time() {
        attempt.probes.retain(|probe| !probe.reply.finish().is_cut_off());
    }
    let candidate = &attempt.candidate;
    let own_request = Request { goal: &candidate.goal, recipe: &candidate.recipe, ..request };
    let runs_alone = match attempt.probes.first() {
        Some(probe) => subject.shares_files(&probe.case.board, &own_request)?,
        None => false,
    };
    let output = attempt.evidence(attempt.reading).learn(attempt.reading);
    // An estimate may have passed for the length on the first probes, so all of them are looked at.
    let is_right_somehow = attempt.evidence(options.reading).assess().0.is_right_somehow();
    let fixed_blank = match attempt.blank {
        BlankCells::Only(cell) if is_understood => Some(cell),
        _ => None,
    };
    Ok(Detection::Found(Box::new(Found {
        output,
        is_understood,
        is_right_somehow,
        has_same_output: attempt.fit.ignores_board(),
        fixed_blank,
        has_unanswered_input: has_unanswered_input(&attempt),
        is_cut_short: detector.is_cut_short && !attempt.fit.is_right_somehow(),
        runs_alone,
        clues,
        recipe: attempt.candidate.recipe,
        goal: attempt.candidate.goal,
        goal_origin: attempt.candidate.goal_origin,
        reading: attempt.reading,
        dialect: attempt.dialect,
        probes: attempt.probes,
    })))
}

fn require_start_in_named_source(
    interface: &Interface,
    goal: &Board,
    options: &Options,
) -> Result<(), VerifyError> {
    let Interface::Command(input) = interface else { return Ok(()) };
    if !input.has_named_source || Lister::new(input, goal, options).has_start() {
        return Ok(());
    }
    let file =
        input.texts.first().and_then(|text| text.place.file()).unwrap_or("the source".as_ref());
    let line = input.source_line.map_or(String::new(), |line| format!("line {line} of "));
    Err(VerifyError::Source(format!(
        "{line}{} holds no board that could be the start",
        file.display()
    )))
}

/// The attempt whose answers may be judged. No board is judged that the program may never have seen.
fn choose<S: Subject>(detector: &Detector<'_, S>, interface: &Interface) -> Option<Attempt> {
    let best = detector.best()?;
    if best.fit >= Fit::Understood {
        return Some(best.clone());
    }
    // Where the user has put the board, the program has seen it, unless it plainly pays no attention.
    let is_command = matches!(interface, Interface::Command(_));
    let given = detector.attempts.iter().filter(|attempt| attempt.candidate.trust == Trust::Given);
    if let Some(given) = given.min_by_key(|attempt| std::cmp::Reverse(attempt.merit())) {
        let is_ignored = given.has_missed_board() || (is_command && given.fit.ignores_board());
        // If what the user has typed is too short, the program may never get to its board.
        let lacks_input = is_command && given.first_reply().finish() == Finish::AskedForMore;
        return if is_ignored || lacks_input { None } else { Some(given.clone()) };
    }
    (best.fit == Fit::Unreadable).then(|| best.clone())
}
