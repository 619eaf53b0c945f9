//! The input formats that a program may want, as far as no setting rules them out.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use indexmap::IndexSet;

use super::settings::{BOARD, FILE, Program, TILES, fits};
use super::source::{Source, is_source};
use super::workspace::Workspace;
use crate::advice::Setting;
use crate::text::BoardFormat;
use crate::verify::{Channel, Choice, InputFormat, SourceBoard, SourceNotes, VerifyError};
use crate::{Board, Size};

/// The board alone, then with the goal after it or before it.
const WITH_GOAL: [Option<&str>; 3] = [None, Some("{board}\\n{goal}"), Some("{goal}\\n{board}")];

/// A menu may come before the boards ("1. Default board, 2. Your own") or after them ("1. BFS, 2. A*").
const WITH_MENU: [&str; 5] = [
    "2\\n{board}\\n1",
    "1\\n{board}\\n1",
    "{board}\\n1",
    "1\\n{board}\\n{goal}",
    "{board}\\n{goal}\\n1",
];

impl Program {
    /// The file that the user has named, or else the first source that the command or the build names.
    fn source_file(&self) -> Option<PathBuf> {
        let built = self.build.as_deref().and_then(shlex::split).unwrap_or_default();
        let mut named =
            self.command.iter().map(PathBuf::from).chain(built.into_iter().map(PathBuf::from));
        self.source.clone().or_else(|| {
            named.find(|file| is_source(file) && self.real_folder().join(file).is_file())
        })
    }

    fn read_source(&self, goal: &Board) -> Option<(PathBuf, Source)> {
        let file = self.source_file().filter(|_| self.forms.is_empty())?;
        let bytes = std::fs::read(self.real_folder().join(&file)).ok()?;
        let source = Source::new(
            &file,
            bytes,
            &[goal.size(), Size::EIGHT_PUZZLE, Size::FIFTEEN_PUZZLE],
            self.source_line,
        );
        Some((file, source))
    }

    pub(super) fn notes(&self, goal: &Board) -> SourceNotes {
        let Some((file, source)) = self.read_source(goal) else { return SourceNotes::default() };
        let file = file.display().to_string();
        SourceNotes {
            starts: source
                .starts
                .iter()
                .map(|start| start.line)
                .filter(|_| source.start().is_none())
                .collect(),
            functions: source.functions().map(|name| format!("{file}:{name}")).collect(),
            goal: source.goal,
            file: Some(file),
        }
    }

    /// The program with each format, the likeliest first. All of them share fresh copies of its folder.
    pub(super) fn formats(&self, goal: &Board) -> Result<Vec<Program>, VerifyError> {
        let is_told = self.takes_argument()
            || !self.guesses_format
            || self.stdin.as_ref().is_some_and(|text| text.contains(BOARD) || text.contains(FILE));
        let source = self
            .read_source(goal)
            .filter(|(_, source)| source.start().is_some() && (self.source.is_some() || !is_told));
        if let (Some(file), None, false) = (&self.source, &source, self.is_always_copied) {
            return Err(VerifyError::Source(no_start(file, &self.notes(goal))));
        }
        let given = Program {
            workspace: Some(self.workspace(source.as_ref().map(|source| &*source.0))?.into()),
            ..self.clone()
        };
        if !self.forms.is_empty() {
            return Ok(self
                .forms
                .iter()
                .map(|form| Program { forms: vec![form.clone()], ..given.clone() })
                .collect());
        }
        let mut formats = Vec::new();
        if let Some((file, source)) = source {
            let rewritten = Program { rewritten: Some((file, Arc::new(source))), ..given.clone() };
            let with_menu = Program { stdin: Some("1".into()), ..rewritten.clone() };
            formats
                .extend([rewritten].into_iter().chain(self.stdin.is_none().then_some(with_menu)));
        }
        if self.stdin.is_some() && !is_told && !formats.is_empty() {
            return Ok(formats);
        }
        let layouts: Vec<_> = BoardFormat::ALL
            .into_iter()
            .filter(|&layout| {
                layout == self.board_format || (self.guesses_format && fits(layout, goal))
            })
            .collect();
        let is_free = !self.takes_argument() && self.stdin.is_none();
        let templates = WITH_GOAL.into_iter().take(if is_free { WITH_GOAL.len() } else { 1 });
        let menus = WITH_MENU.into_iter().map(Some).filter(|_| is_free);
        let blanks = self.blanks(goal);
        let plain = blanks.iter().map(|blank| (blank, templates.clone().collect::<Vec<_>>()));
        for (blank, templates) in plain.chain([(&blanks[0], menus.collect())]) {
            for &board_format in &layouts {
                formats.extend(templates.iter().map(|template| Program {
                    board_format,
                    blank: blank.clone(),
                    stdin: template.map(String::from).or(self.stdin.clone()),
                    ..given.clone()
                }));
            }
        }
        if is_free {
            let on_one_line =
                layouts.iter().filter(|layout| !self.guesses_format || layout.is_one_line());
            let arguments =
                on_one_line.map(|&layout| (BOARD, layout)).chain([(TILES, self.board_format)]);
            for (placeholder, board_format) in
                arguments.chain(layouts.iter().map(|&layout| (FILE, layout)))
            {
                let command = self.command.iter().cloned().chain([placeholder.into()]).collect();
                formats.push(Program {
                    command,
                    board_format,
                    guessed_argument: Some(placeholder),
                    ..given.clone()
                });
            }
            formats.extend(layouts.iter().map(|&board_format| Program {
                board_format,
                stdin: Some(FILE.into()),
                ..given.clone()
            }));
        }
        Ok(formats)
    }

    /// The spellings of the blank to try. The one that its source uses comes first.
    fn blanks(&self, goal: &Board) -> IndexSet<String> {
        if !self.guesses_blank || self.blank != "0" {
            return [self.blank.clone()].into();
        }
        let own = self.read_source(goal).and_then(|(_, source)| source.blank);
        own.into_iter().chain(["0", "_", "x", "-1"].map(String::from)).collect()
    }

    /// The folder that is copied is the program's own, unless its source lies elsewhere.
    fn workspace(&self, source: Option<&Path>) -> Result<Workspace, VerifyError> {
        let folder = self.real_folder().canonicalize()?;
        // A source that is a link stays where the link is, and the copy has a file there.
        let file = source
            .map(|file| {
                Ok::<_, VerifyError>(
                    folder
                        .join(file)
                        .with_file_name(".")
                        .canonicalize()?
                        .join(file.file_name().unwrap_or_default()),
                )
            })
            .transpose()?;
        let outside =
            file.as_ref().filter(|file| !file.starts_with(&folder)).and_then(|file| file.parent());
        let top = outside.unwrap_or(&folder).to_owned();
        Ok(Workspace {
            source: file.and_then(|file| Some(file.strip_prefix(&top).ok()?.into())),
            output: self
                .output_file
                .as_ref()
                .map(|name| name.components().filter(|part| part.as_os_str() != ".").collect()),
            build: self.build.clone().map(|script| (script, self.build_timeout)),
            idle: Mutex::default(),
            top,
        })
    }

    pub(super) fn input_format(&self) -> InputFormat {
        let stdin = self.stdin.as_ref().map(|template| Choice::new(Setting::Stdin, template));
        if let Some(form) = self.forms.first() {
            return InputFormat::of_call(form);
        } else if let Some((file, source)) = &self.rewritten
            && let Some(start) = source.start()
        {
            let (file, board, goal) =
                (file.display().to_string(), start.board.clone(), source.goal.clone());
            let options = [Choice::new(Setting::Source, &file)].into_iter().chain(stdin).collect();
            return InputFormat {
                options,
                channel: Channel::Source(SourceBoard {
                    file,
                    line: start.line,
                    board,
                    goal,
                    is_rebuilt: self.build.is_some(),
                }),
            };
        }
        let layout = [
            Choice::new(Setting::BoardFormat, self.board_format.name()),
            Choice::new(Setting::Blank, &self.blank),
        ];
        let argument =
            self.guessed_argument.map(|placeholder| Choice::new(Setting::Command, placeholder));
        let channel = match (&argument, self.takes_argument()) {
            (Some(_), _) => Channel::Guessed,
            (None, true) => Channel::Given,
            (None, false) => Channel::Stdin,
        };
        InputFormat { options: layout.into_iter().chain(stdin).chain(argument).collect(), channel }
    }
}

fn no_start(file: &Path, notes: &SourceNotes) -> String {
    let (file, lines) =
        (file.display(), notes.starts.iter().map(usize::to_string).collect::<Vec<_>>());
    match &lines[..] {
        _ if notes.file.is_none() => format!("there is no source file {file}"),
        [] => format!("{file} holds no board that could be the start"),
        [first, ..] => format!(
            "{file} holds several boards that could be the start, in lines {}; name one, as in {file}:{first}",
            lines.join(", ")
        ),
    }
}
