//! Following a recipe: the arguments, the input and the files that give a program some boards.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::notebook;
use super::settings::{BOARD, FILE, FORM, Program, TILES};
use crate::Board;
use crate::text::BoardFormat;
use crate::verify::{Dialogue, Example, Place, Recipe, Request, Slot, Template, Text};

pub(super) struct Invocation {
    /// The program, then its arguments.
    pub(super) arguments: Vec<OsString>,
    pub(super) stdin: Vec<u8>,
    /// What the file that stands for `{file}` must hold, if there is one.
    pub(super) file: Option<Vec<u8>>,
    pub(super) edit: Option<Edit>,
}

/// New contents for one of the user's files. Only a copy of it is ever changed.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) file: PathBuf,
    pub(super) bytes: Vec<u8>,
    pub(super) needs_build: bool,
}

impl Invocation {
    /// `file` is the name that stands for `{file}`.
    pub(super) fn new(
        program: &Program,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        request: &Request<'_>,
        file: &str,
    ) -> Invocation {
        let slot = program.placeholder().unwrap_or(Slot::Stdin(Dialogue::BOARD_ALONE));
        let own = Template { slot, layout: program.board_format, blank: program.blank.clone() };
        let template =
            if let Recipe::Template(template) = request.recipe { template } else { &own };
        let mut boards = boards.peekable();
        let first = boards.peek().copied().unwrap_or(request.goal);
        let values = Placeholders {
            count: boards.len(),
            tiles: written(BoardFormat::Spaces, &template.blank, [first]),
            boards: written(template.layout, &template.blank, boards),
            goal: written(template.layout, &template.blank, [request.goal]),
            form: if let Recipe::Call(form) = request.recipe {
                Some(form)
            } else {
                program.forms.first()
            },
            file,
        };
        match request.recipe {
            Recipe::Example(example) => {
                Invocation::of_example(program, example, first, request.goal, &values)
            }
            _ => Invocation::of_template(program, template.slot, &values),
        }
    }

    fn of_template(program: &Program, slot: Slot, values: &Placeholders<'_>) -> Invocation {
        let mut command = program.command.clone();
        command.extend(slot.argument().map(OsString::from));
        let stdin = match (program.stdin.clone().or(slot.stdin()), program.given_stdin()) {
            (Some(template), _) => values.as_input(&template),
            (None, typed) => typed.unwrap_or_default(),
        };
        let has_file =
            program.takes_file() || matches!(slot, Slot::FileArgument | Slot::FileNameOnStdin);
        Invocation {
            arguments: values.as_arguments(&command),
            stdin,
            file: has_file.then(|| values.boards.clone().into_bytes()),
            edit: None,
        }
    }

    fn of_example(
        program: &Program,
        example: &Example,
        board: &Board,
        goal: &Board,
        values: &Placeholders<'_>,
    ) -> Invocation {
        let mut invocation = Invocation::of_template(program, Slot::GivenArgument, values);
        if example.answers_menu {
            invocation.stdin = values.as_input(Example::MENU_CHOICE);
        }
        let written = example.write(board, goal);
        match &example.text.place {
            Place::Arguments => {
                let joined = String::from_utf8_lossy(&written);
                let command: Vec<OsString> =
                    joined.split(Text::BETWEEN_ARGUMENTS).map(OsString::from).collect();
                invocation.arguments = values.as_arguments(&command);
            }
            Place::Stdin if program.stdin.is_some() => {
                invocation.stdin = values.as_input(&String::from_utf8_lossy(&written))
            }
            Place::Stdin => invocation.stdin = written,
            Place::NamedFile(file) | Place::Source(file) | Place::DataFile(file) => {
                let bytes = if notebook::is_notebook(file) {
                    notebook::with_code(&written)
                } else {
                    written
                };
                invocation.edit =
                    Some(Edit { file: file.clone(), bytes, needs_build: example.text.needs_build });
            }
        }
        invocation
    }

    /// Makes the arguments that name one file name another.
    pub(super) fn redirect(&mut self, from: &Path, to: &Path) {
        let from = from.to_string_lossy();
        for argument in &mut self.arguments {
            let text = argument.to_string_lossy();
            // It may be the value of an option, as in `--input=puzzle.txt`.
            if let Some(option) = text.strip_suffix(&*from)
                && (option.is_empty() || option.ends_with('='))
            {
                let mut redirected = OsString::from(option);
                redirected.push(to);
                *argument = redirected;
            }
        }
    }
}

/// What each placeholder stands for. The boards each have a line end after them.
struct Placeholders<'a> {
    boards: String,
    tiles: String,
    goal: String,
    count: usize,
    file: &'a str,
    form: Option<&'a String>,
}

impl Placeholders<'_> {
    fn fill(&self, text: &str) -> String {
        text.replace("{goal}", self.goal.trim_end())
            .replace("{count}", &self.count.to_string())
            .replace(BOARD, self.boards.trim_end())
            .replace(FILE, self.file)
    }

    fn as_input(&self, template: &str) -> Vec<u8> {
        let mut input = self.fill(&template.replace("\\n", "\n"));
        // A batch of no boards gets no input at all.
        if !input.ends_with('\n') && !input.is_empty() {
            input.push('\n');
        }
        input.into_bytes()
    }

    fn as_arguments(&self, command: &[OsString]) -> Vec<OsString> {
        let mut arguments = Vec::new();
        for argument in command {
            match argument.to_str() {
                Some(TILES) => arguments.extend(self.tiles.split_whitespace().map(OsString::from)),
                Some(FORM) if let Some(form) = self.form => arguments.push(form.into()),
                Some(text) if text.contains('{') => {
                    arguments.push(self.fill(text).replace(TILES, self.tiles.trim_end()).into())
                }
                _ => arguments.push(argument.clone()),
            }
        }
        arguments
    }
}

fn written<'a>(
    layout: BoardFormat,
    blank: &str,
    boards: impl IntoIterator<Item = &'a Board>,
) -> String {
    let mut text = Vec::new();
    for board in boards {
        layout.push(board, blank, &mut text);
        text.push(b'\n');
    }
    String::from_utf8(text).expect("digits and the blank are text")
}
