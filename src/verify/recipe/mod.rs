//! How a solver is given its board. A [`Recipe`] is plain data: detection chooses one, and the
//! subject follows it.

// Finding an example and writing over it are of use only where there are programs to run.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod code;
mod example;
mod literal;
mod position;
mod template;
mod text;

pub use example::Example;
pub(crate) use literal::Literal;
pub(crate) use position::BlankPosition;
pub use template::{Dialogue, GoalPlace, Slot, Template};
pub(crate) use text::is_source;
pub use text::{Place, Text};

use super::choice::Choice;
use crate::advice::Setting;
use crate::text::Dialect;

/// One way to give a solver its board.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Recipe {
    /// It takes a [`Board`](crate::Board), as a closure does.
    #[default]
    Board,
    /// It is a function in another language, which takes a board in this form.
    Call(String),
    /// The board is written out in a layout of ours.
    Template(Template),
    /// The board is written over one that the program already accepts.
    Example(Example),
}

impl Recipe {
    /// The settings that would choose it.
    pub fn options(&self) -> Vec<Choice> {
        match self {
            Recipe::Board => Vec::new(),
            Recipe::Call(form) => vec![Choice::new(Setting::Form, form)],
            Recipe::Template(template) => template.options(),
            Recipe::Example(example) => example.options(),
        }
    }

    /// The example, if it has one.
    pub fn example(&self) -> Option<&Example> {
        if let Recipe::Example(example) = self { Some(example) } else { None }
    }

    /// Whether the solver is told the goal, so that it cannot have another.
    pub(super) fn gives_goal(&self) -> bool {
        match self {
            Recipe::Template(template) => template.gives_goal(),
            Recipe::Example(example) => example.goal.is_some(),
            Recipe::Board | Recipe::Call(_) => false,
        }
    }

    /// Whether it must run in a copy of its folder. An argument that we have only guessed may be taken
    /// for the name of a file to write.
    pub(crate) fn needs_copy(&self) -> bool {
        match self {
            Recipe::Template(template) => template.slot.argument().is_some(),
            Recipe::Example(example) => example.text.place.file().is_some(),
            Recipe::Board | Recipe::Call(_) => false,
        }
    }

    /// A program prints the blank as it takes it, so the reader of its answers must know that symbol.
    pub(super) fn complete(&self, mut dialect: Dialect) -> Dialect {
        let blank = match self {
            Recipe::Template(template) => template.blank.clone(),
            Recipe::Example(example) => example.text.blank_of(&example.starts[0]),
            Recipe::Board | Recipe::Call(_) => return dialect,
        };
        dialect.starts_at_zero = self.example().is_some_and(Example::starts_at_zero);
        let is_known = blank.chars().count() == 1 && blank.starts_with(char::is_alphanumeric);
        if !is_known && !blank.is_empty() {
            dialect.blank = Some(blank);
        }
        dialect
    }
}
