//! What is known about a program that could not be given a board.

use std::path::PathBuf;

use super::attempt::Attempt;
use super::candidates::{Lister, Trust};
use super::clues::Clues;
use super::detector::Detector;
use super::fit::Fit;
use crate::verify::choice::Choice;
use crate::verify::ending::Ending;
use crate::verify::judging::shortened;
use crate::verify::options::Options;
use crate::verify::recipe::{Example, Place, Recipe};
use crate::verify::subject::{Finish, Interface, Subject};

/// A program that no recipe suits.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Undriven {
    /// What it did.
    pub behaviour: Behaviour,
    /// The recipes that were tried. The first is the one that shows best what it did.
    pub tried: Vec<TriedRecipe>,
    /// Whether the user gave its standard input.
    pub has_stdin: bool,
    /// Whether it has read its standard input.
    pub has_read: bool,
    /// A source that has a board in it, and that no command builds.
    pub unbuilt_source: Option<PathBuf>,
    /// What may explain it.
    pub clues: Clues,
    /// Whether it is written in Python.
    pub is_python: bool,
    /// Its Python functions that could be called with a board, as `FILE:NAME`.
    pub functions: Vec<String>,
    /// Why its folder could not be copied.
    pub copy_error: Option<String>,
}

/// What a program did with the recipes that were tried.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Behaviour {
    /// It was not run, since there is no place for a board.
    #[default]
    NotRun,
    /// It reads its input, but wants something else than we gave.
    ReadsInput,
    /// It asks for more input than the user has given.
    AsksForMore,
    /// What it prints changes with a board in its own files, but is no answer for that board.
    NoAnswer,
    /// It reads its input, and prints the same for every board.
    SameOutput,
    /// It reads nothing, and prints the same each time or solves a board of its own.
    IgnoresInput,
    /// It prints nothing.
    Silent,
    /// It fails before it reads anything.
    Fails,
    /// It does not end, and reads nothing.
    Hangs,
}

/// A recipe that got no sensible answer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TriedRecipe {
    /// The settings that would choose it.
    pub options: Vec<Choice>,
    /// Where the board was written, in words, if that was over an example.
    pub place: Option<String>,
    /// How the solver ended.
    pub ending: Ending,
    /// The start and end of what it said.
    pub output: String,
    /// The end of what else it printed.
    pub errors: String,
}

impl TriedRecipe {
    fn new(attempt: &Attempt) -> TriedRecipe {
        let reply = attempt.first_reply();
        TriedRecipe {
            options: attempt.candidate.recipe.options(),
            place: attempt.candidate.recipe.example().map(Example::place_in_words),
            ending: reply.ending.clone(),
            output: shortened(&reply.output),
            errors: reply.errors.clone(),
        }
    }
}

impl Undriven {
    /// For a batch in which every line is the same.
    pub(in crate::verify) fn with_same_output(recipe: &Recipe, line: &str) -> Undriven {
        let tried = TriedRecipe {
            options: recipe.options(),
            place: None,
            ending: Ending::Normal,
            output: shortened(line),
            errors: String::new(),
        };
        Undriven { behaviour: Behaviour::SameOutput, tried: vec![tried], ..Undriven::default() }
    }

    pub(super) fn new<S: Subject>(
        detector: &Detector<'_, S>,
        interface: &Interface,
        options: &Options,
        clues: Clues,
    ) -> Undriven {
        let mut attempts: Vec<&Attempt> = detector.attempts.iter().collect();
        // The user's own example, a board that has an effect, or else the program with its files as they are.
        attempts.sort_by_key(|attempt| {
            let is_given = attempt.candidate.trust == Trust::Given;
            let is_as_written = attempt.candidate.recipe.example().is_none();
            std::cmp::Reverse((is_given, has_effect_in_own_files(attempt), is_as_written))
        });
        let mut undriven = Undriven {
            behaviour: attempts.first().map_or(Behaviour::NotRun, |first| behaviour(first)),
            has_read: attempts.first().is_some_and(|first| first.has_read_stdin()),
            tried: attempts.into_iter().map(TriedRecipe::new).collect(),
            clues,
            copy_error: detector.copy_error.as_ref().map(ToString::to_string),
            ..Undriven::default()
        };
        let Interface::Command(input) = interface else { return undriven };
        let lister = Lister::new(input, detector.prober.request.goal, options);
        undriven.has_stdin = input.has_stdin;
        if !input.has_build {
            let source = lister.compiled_source_with_start();
            undriven.unbuilt_source = source.and_then(|text| text.place.file()).map(PathBuf::from);
        }
        for text in &input.texts {
            if let Place::Source(file) = &text.place
                && file
                    .extension()
                    .is_some_and(|extension| extension == "py" || extension == "ipynb")
            {
                undriven.is_python = true;
                undriven.functions.extend(
                    text.functions().iter().map(|name| format!("{}:{name}", file.display())),
                );
            }
        }
        undriven
    }
}

fn has_effect_in_own_files(attempt: &Attempt) -> bool {
    let example = attempt.candidate.recipe.example();
    attempt.fit == Fit::Varies && example.is_some_and(|example| !example.text.place.is_input())
}

fn behaviour(attempt: &Attempt) -> Behaviour {
    let reply = attempt.first_reply();
    let has_read = attempt.has_read_stdin();
    match reply.finish() {
        _ if has_effect_in_own_files(attempt) => Behaviour::NoAnswer,
        Finish::AskedForMore if attempt.candidate.trust == Trust::Given => Behaviour::AsksForMore,
        Finish::Normal if reply.output.is_empty() => Behaviour::Silent,
        Finish::Normal if has_read && attempt.fit == Fit::SameOutput => Behaviour::SameOutput,
        Finish::AskedForMore => Behaviour::ReadsInput,
        _ if has_read => Behaviour::ReadsInput,
        Finish::Normal => Behaviour::IgnoresInput,
        Finish::Failed => Behaviour::Fails,
        Finish::TimedOut | Finish::Flooded => Behaviour::Hangs,
    }
}
