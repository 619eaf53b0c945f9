//! The plain ways to give a board to a program that comes with no example.

use crate::advice::Setting;
use crate::text::BoardFormat;
use crate::verify::choice::Choice;

/// A board in a layout of ours, and where it goes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Template {
    /// Where it goes.
    pub slot: Slot,
    /// How its tiles are laid out.
    pub layout: BoardFormat,
    /// How its blank is written.
    pub blank: String,
}

/// Where a board goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Slot {
    /// Where the user has put a placeholder such as `{board}` in an argument.
    GivenArgument,
    /// Where the user has put one in standard input.
    GivenStdin,
    /// To standard input.
    Stdin(Dialogue),
    /// Into a file, whose name goes to standard input.
    FileNameOnStdin,
    /// Into one more argument.
    Argument,
    /// Into one more argument for each tile.
    TileArguments,
    /// Into a file, whose name is one more argument.
    FileArgument,
}

/// What is typed around a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Dialogue {
    /// The answer to a menu before it, such as "1. Default board, 2. Your own".
    pub first_choice: Option<u8>,
    /// Whether the goal is typed too.
    pub goal: GoalPlace,
    /// The answer to a menu after it, such as "1. BFS, 2. A*".
    pub last_choice: Option<u8>,
}

/// Where the goal is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum GoalPlace {
    Nowhere,
    AfterBoard,
    BeforeBoard,
}

impl Dialogue {
    pub(crate) const BOARD_ALONE: Dialogue = Dialogue::new(None, GoalPlace::Nowhere, None);

    pub(crate) const WITHOUT_MENU: [Dialogue; 3] = [
        Dialogue::BOARD_ALONE,
        Dialogue::new(None, GoalPlace::AfterBoard, None),
        Dialogue::new(None, GoalPlace::BeforeBoard, None),
    ];

    /// Do not make this list longer. A program with another menu needs an example.
    pub(crate) const WITH_MENU: [Dialogue; 5] = [
        Dialogue::new(Some(2), GoalPlace::Nowhere, Some(1)),
        Dialogue::new(Some(1), GoalPlace::Nowhere, Some(1)),
        Dialogue::new(None, GoalPlace::Nowhere, Some(1)),
        Dialogue::new(Some(1), GoalPlace::AfterBoard, None),
        Dialogue::new(None, GoalPlace::AfterBoard, Some(1)),
    ];

    const fn new(first_choice: Option<u8>, goal: GoalPlace, last_choice: Option<u8>) -> Dialogue {
        Dialogue { first_choice, goal, last_choice }
    }

    pub(crate) fn has_menu(self) -> bool {
        self.first_choice.is_some() || self.last_choice.is_some()
    }

    /// As the setting `stdin` writes it.
    fn text(self) -> String {
        let boards = match self.goal {
            GoalPlace::Nowhere => "{board}",
            GoalPlace::AfterBoard => "{board}\\n{goal}",
            GoalPlace::BeforeBoard => "{goal}\\n{board}",
        };
        let mut lines = Vec::new();
        lines.extend(self.first_choice.map(|choice| choice.to_string()));
        lines.push(boards.to_owned());
        lines.extend(self.last_choice.map(|choice| choice.to_string()));
        lines.join("\\n")
    }
}

impl Slot {
    pub(crate) fn is_on_stdin(self) -> bool {
        matches!(self, Slot::GivenStdin | Slot::Stdin(_) | Slot::FileNameOnStdin)
    }

    /// The standard input that it adds, with placeholders.
    pub(crate) fn stdin(self) -> Option<String> {
        match self {
            Slot::Stdin(dialogue) => Some(dialogue.text()),
            Slot::FileNameOnStdin => Some("{file}".into()),
            _ => None,
        }
    }

    /// The argument that it adds, which is a placeholder.
    pub(crate) fn argument(self) -> Option<&'static str> {
        match self {
            Slot::Argument => Some("{board}"),
            Slot::TileArguments => Some("{tiles}"),
            Slot::FileArgument => Some("{file}"),
            _ => None,
        }
    }
}

impl Template {
    pub(crate) fn gives_goal(&self) -> bool {
        matches!(self.slot, Slot::Stdin(dialogue) if dialogue.goal != GoalPlace::Nowhere)
    }

    pub(super) fn options(&self) -> Vec<Choice> {
        let mut options = vec![
            Choice::new(Setting::BoardFormat, self.layout.name()),
            Choice::new(Setting::Blank, &self.blank),
        ];
        if self.slot != Slot::Stdin(Dialogue::BOARD_ALONE) {
            options.extend(self.slot.stdin().map(|text| Choice::new(Setting::Stdin, text)));
        }
        options.extend(self.slot.argument().map(|text| Choice::new(Setting::Command, text)));
        options
    }
}
