//! The library's settings as this program's options.

use crate::advice::{Explain, Face, Setting};
use crate::search::GaveUp;
use crate::{Board, Goal};

pub(super) struct Flags;

impl Face for Flags {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        let option = format!("--{}", setting.name());
        match (setting, value) {
            (Setting::Command, None) => "the command after --".into(),
            (Setting::Command, Some(argument)) => format!("-- ... {argument}"),
            (Setting::TypedFile, file) => format!("< {}", file.unwrap_or("FILE")),
            (_, None) => option,
            (Setting::Reversed, Some(_)) => format!("no {option}"),
            // A negative number would pass for an option.
            (Setting::LengthOffset, Some(value)) => format!("{option}={value}"),
            (_, Some(value))
                if value.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') =>
            {
                format!("{option} {value}")
            }
            (_, Some(value)) if cfg!(windows) => {
                format!("{option} '{}'", value.replace('\'', "''"))
            }
            (_, Some(value)) => format!("{option} '{}'", value.replace('\'', r"'\''")),
        }
    }
}

/// An error's message, with the option that would help.
pub(super) fn explain(error: &impl Explain) -> String {
    error.explain(&Flags)
}

pub(super) trait Explained<T> {
    fn explained(self) -> anyhow::Result<T>;
}

impl<T, E: Explain> Explained<T> for Result<T, E> {
    fn explained(self) -> anyhow::Result<T> {
        self.map_err(|error| anyhow::anyhow!(explain(&error)))
    }
}

/// Why a search for a shortest path gave up, with all the ways on.
pub(super) fn explain_giving_up(gave_up: &GaveUp, goal: &Board) -> String {
    let mut text = explain(gave_up) + ", and --any-length gives a short path now";
    if let Some(tables) = gave_up.stronger_tables {
        let goal = Goal::of(goal).to_string();
        let size = tables.size;
        let large = if tables.large { " --large" } else { "" };
        text += &format!(
            "; stronger tables come from `tilebase-build-tables --size {size}{large} {}`",
            Flags.spell(Setting::Goal, Some(&goal))
        );
    }
    text
}
