//! The step that a clue suggests.

use super::diagnosis::suggested;
use super::words::{counted, quoted};
use crate::Goal;
use crate::advice::{Face, Setting};
use crate::verify::{AnswerKind, Clues, Hint};

const MOST_FILES: usize = 4;

impl Clues {
    /// `None` if there is no clue, or the face has no setting for it.
    pub(super) fn next_step(&self, face: &dyn Face) -> Option<String> {
        if let Some(hint) = &self.hint {
            return hint.next_step(face);
        }
        if self.fails_on_example {
            return Some(
                "It fails on your own example too. Make your usual command work first.".into(),
            );
        }
        if let Some(step) = self.ask_for_output_file(face) {
            return Some(step);
        }
        let goal = self.goal_setting(face)?;
        Some(format!("Its source has another goal. If that is intended, add {goal}."))
    }

    pub(super) fn ask_for_output_file(&self, face: &dyn Face) -> Option<String> {
        let files = self.written_files.iter().take(MOST_FILES);
        let names: Vec<_> = files.map(|file| file.to_string_lossy()).collect();
        let only_name = match &names[..] {
            [] => return None,
            [name] => Some(&**name),
            _ => None,
        };
        let mut settings = face.suggest(Setting::OutputFile, only_name)?;
        if only_name.is_none() {
            settings += " with that file's name";
        }
        let names: Vec<_> = names.iter().map(|name| quoted(name)).collect();
        Some(format!(
            "It writes {}. If its answer is in a file, add {settings}{}.",
            names.join(", "),
            self.and_goal(face)
        ))
    }

    /// An aside for a sentence that names another setting. It is empty if the source has no other goal.
    pub(super) fn and_goal(&self, face: &dyn Face) -> String {
        match self.goal_setting(face) {
            Some(goal) => format!(" (and {goal} for the goal in its source)"),
            None => String::new(),
        }
    }

    fn goal_setting(&self, face: &dyn Face) -> Option<String> {
        let goal = Goal::of(self.goal_in_source.as_ref()?);
        face.suggest(Setting::Goal, Some(&goal.to_string()))
    }
}

impl Hint {
    fn next_step(&self, face: &dyn Face) -> Option<String> {
        let mut choices = vec![self.choice.clone()];
        choices.extend(self.remedy.choices());
        let settings = suggested(&choices, face)?;
        let boards = format!("{} of {}", self.right.count, counted(self.boards, "board"));
        let answer = match self.right.kind {
            AnswerKind::Lengths => "the right length",
            AnswerKind::LongPaths => "a path to the goal, though not always a shortest one,",
            AnswerKind::ShortestPaths => "a shortest path",
        };
        let conditions = match &self.remedy.conditions()[..] {
            [] => String::new(),
            conditions => format!(", if {}", conditions.join(" and ")),
        };
        Some(match (self.choice.setting, self.right.kind) {
            (Setting::Moves, _) => format!(
                "With its own words for the moves, it prints {answer} on {boards}{conditions}. To read them so, add {settings}"
            ),
            (_, AnswerKind::Lengths) => format!(
                "One part of its output is {answer} on {boards}{conditions}. To judge that part alone, and no path, add {settings}"
            ),
            _ => format!(
                "One part of its output is {answer} on {boards}{conditions}. To judge that part alone, add {settings}"
            ),
        })
    }
}
