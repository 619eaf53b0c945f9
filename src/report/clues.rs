//! The step that a clue suggests.

use super::words::quoted;
use crate::Goal;
use crate::advice::{Face, Setting};
use crate::verify::Clues;

const MOST_FILES: usize = 4;

impl Clues {
    /// `None` if there is no clue, or the face has no setting for it.
    pub(super) fn next_step(&self, face: &dyn Face) -> Option<String> {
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
        let goal = self.goal_in_source.as_ref()?;
        let name = Goal::named(goal).map_or_else(|| goal.to_string(), |name| name.to_string());
        face.suggest(Setting::Goal, Some(&name))
    }
}
