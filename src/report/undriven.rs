//! For a program that could not be given a board: what it did, and the one thing to do next.

use super::words::{last_words, quoted};
use crate::advice::{Face, Setting};
use crate::verify::{Behaviour, Ending, Undriven};

const MOST_FUNCTIONS: usize = 6;

impl Undriven {
    pub(super) fn finding(&self) -> String {
        let Some(tried) = self.tried.first() else {
            return "There is no board in its input, in its arguments or in its files.".into();
        };
        let outcome = tried.ending.to_string() + &last_words(&tried.errors, &tried.output);
        let first_line =
            tried.output.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
        match self.behaviour {
            Behaviour::SameOutput => {
                format!("It reads its input, but gives the same output for every board, starting with {}.", quoted(first_line))
            }
            Behaviour::IgnoresInput => {
                "It ignores its input: it gives the same output for every board, or solves a board of its own.".into()
            }
            Behaviour::AsksForMore => "It asks for more input than it was given.".into(),
            Behaviour::NoAnswer => format!(
                "What it prints changes with the board in {}, but no path or length in it fits that board.",
                tried.place.as_deref().unwrap_or("its files")
            ),
            Behaviour::Silent => "It prints nothing.".into(),
            Behaviour::Fails => format!("It fails before it reads any input: {outcome}."),
            Behaviour::Hangs => format!("It reads no input, and does not end: {outcome}."),
            Behaviour::ReadsInput | Behaviour::NotRun => format!("It reads its input, but gave no answer: {outcome}."),
        }
    }

    /// `None` for a face that has no setting for it.
    pub(super) fn next_step(&self, face: &dyn Face) -> Option<String> {
        let has_ended_well = self.tried.first().is_some_and(|tried| tried.ending == Ending::Normal);
        if has_ended_well && let Some(step) = self.clues.ask_for_output_file(face) {
            return Some(step);
        }
        if self.behaviour == Behaviour::AsksForMore {
            return Some("Add the rest of what you would type to its input.".into());
        }
        if self.behaviour == Behaviour::NoAnswer {
            return Some("Make it print its moves, or the boards of its path.".into());
        }
        let reads_input = matches!(self.behaviour, Behaviour::ReadsInput | Behaviour::SameOutput);
        if self.has_stdin && (reads_input || self.behaviour == Behaviour::NotRun) {
            let size = face.suggest(Setting::Size, None)?;
            return Some(format!(
                "Put a board of your own in its input, as you would type it. If that is not 3x3, add {size}."
            ));
        }
        if reads_input {
            return self.ask_for_typed_file(face);
        }
        if let Some(error) = &self.copy_error {
            return Some(format!("A board in its files could not be tried, since {error}."));
        }
        if let Some(source) = &self.unbuilt_source
            && self.behaviour != Behaviour::Fails
        {
            let build = face.suggest(Setting::Build, None)?;
            return Some(format!(
                "Its board seems to be in {}. Add {build} with the command that compiles it.",
                source.display()
            ));
        }
        let advice = match self.behaviour {
            Behaviour::Fails => Setting::Command.which(
                "must be one that works for you, with a board of yours in it if it takes one",
            ),
            Behaviour::Silent if self.functions.is_empty() || self.has_read => {
                Setting::OutputFile.which("reads its answer from a file")
            }
            _ if self.is_python && face.suggest(Setting::Function, None).is_some() => {
                return self.ask_for_function(face);
            }
            Behaviour::Hangs => Setting::Timeout.which("allows more time"),
            _ => return Some("Make it read its board, or write one in its source.".into()),
        };
        Some(face.advise(advice)? + ".")
    }

    fn ask_for_typed_file(&self, face: &dyn Face) -> Option<String> {
        let settings =
            face.suggest(Setting::TypedFile, Some("typed.txt"))? + &self.clues.and_goal(face);
        Some(format!(
            "Save all that you would type for it in a file, with any board of yours. Then add {settings}."
        ))
    }

    fn ask_for_function(&self, face: &dyn Face) -> Option<String> {
        let advice =
            face.advise(Setting::Function.which("calls one of its functions with each board"))?;
        let named = &self.functions[..self.functions.len().min(MOST_FUNCTIONS)];
        Some(if named.is_empty() {
            advice + "."
        } else {
            format!("{advice}: {}.", named.join(", "))
        })
    }
}
