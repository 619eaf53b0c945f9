//! Collecting the texts that may hold a program's example: its input, and its own files.

use std::collections::VecDeque;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::leftovers::is_bulky;
use super::notebook;
use super::settings::Program;
use crate::text::BoardFormat;
use crate::verify::recipe::is_source;
use crate::verify::{CommandInput, Place, Text, VerifyError};

/// A file with another ending that a command names is taken for a part of the program.
const DATA_ENDINGS: [&str; 11] =
    ["txt", "in", "inp", "input", "dat", "data", "csv", "tsv", "json", "puz", "puzzle"];
const LARGEST_FILE: u64 = 1 << 20;
/// A notebook keeps its pictures in itself.
const LARGEST_NOTEBOOK: u64 = 64 << 20;
const MOST_TEXTS: usize = 40;
/// In a larger folder, only the entries nearest its top are looked at.
const MOST_ENTRIES: usize = 2000;

/// `top` is the program's real folder, with no links in its path. With `is_graded`, a source outside it
/// is the grader's, and is left alone.
pub(super) fn command_input(
    program: &Program,
    top: &Path,
    is_graded: bool,
) -> Result<CommandInput, VerifyError> {
    let is_layout_given = !program.guesses_format || program.board_format != BoardFormat::default();
    let is_blank_given = !program.guesses_blank || program.blank != "0";
    let mut input = CommandInput {
        placeholder: program.placeholder(),
        has_stdin: program.given_stdin().is_some(),
        has_build: program.build.is_some(),
        layout: is_layout_given.then_some(program.board_format),
        blank: is_blank_given.then(|| program.blank.clone()),
        source_line: program.source_line,
        ..CommandInput::default()
    };
    let mut collector =
        Collector { program, top, is_graded, files: files_in(top), texts: Vec::new() };
    match &program.source {
        // A notebook may be named only so that it is run.
        Some(file) if notebook::is_notebook(file) && program.source_line.is_none() => {
            collector.add_typed();
            collector.add_named_source(file)?;
            collector.add_mentioned();
        }
        Some(file) => {
            input.has_named_source = true;
            collector.add_named_source(file)?;
        }
        None => {
            collector.add_input();
            collector.add_mentioned();
            let names_no_source =
                !collector.texts.iter().any(|text| matches!(text.place, Place::Source(_)));
            let named = collector.texts.len();
            if names_no_source || input.has_build {
                collector.add_every_source();
            }
            if !input.has_build {
                input.other_sources = collector.texts.drain(named..).map(Arc::new).collect();
            }
        }
    }
    input.texts = collector.texts.into_iter().map(Arc::new).collect();
    Ok(input)
}

/// The path of a file from the top of a folder; `None` if it is outside. A file that is a link is where
/// the link is.
pub(super) fn path_inside(top: &Path, file: &Path) -> Option<PathBuf> {
    let file = top.join(file);
    let real = file.parent()?.canonicalize().ok()?.join(file.file_name()?);
    Some(real.strip_prefix(top).ok()?.into())
}

struct Collector<'a> {
    program: &'a Program,
    top: &'a Path,
    is_graded: bool,
    /// The files in the folder, named from its top.
    files: Vec<PathBuf>,
    texts: Vec<Text>,
}

impl Collector<'_> {
    fn add_typed(&mut self) {
        if let Some(typed) = self.program.given_stdin() {
            self.texts.push(Text::new(Place::Stdin, typed));
        }
    }

    fn add_named_source(&mut self, file: &Path) -> Result<(), VerifyError> {
        let place = if is_data(file) { Place::DataFile } else { Place::Source };
        // Under `grade`, a student may have called the file something else.
        if !self.add_file(file, place) && !self.is_graded {
            return Err(VerifyError::Source(format!(
                "there is no source file {} that can be read as text",
                file.display()
            )));
        }
        Ok(())
    }

    /// The arguments, what is typed, and the files that those or the build name.
    fn add_input(&mut self) {
        self.texts.extend(Text::of_command(&self.program.command));
        self.add_typed();
        let typed = self.program.given_stdin().unwrap_or_default();
        let mut names = self.program.command_words();
        names.extend(
            String::from_utf8_lossy(&typed)
                .lines()
                .take(MOST_TEXTS)
                .map(|line| line.trim().to_owned()),
        );
        for name in names {
            let file = Path::new(&name);
            self.add_file(file, if is_data(file) { Place::NamedFile } else { Place::Source });
        }
        for name in self.program.build.as_deref().and_then(shlex::split).unwrap_or_default() {
            if is_source(name.as_ref()) {
                self.add_file(name.as_ref(), Place::Source);
            }
        }
    }

    /// The files whose names stand in a text so far: a module, a class, a header or a file of data.
    fn add_mentioned(&mut self) {
        let mut next = 0;
        while let Some(text) = self.texts.get(next) {
            let is_input = text.place.is_input();
            let mentioned: Vec<PathBuf> =
                self.files.iter().filter(|file| mentions(text, file)).cloned().collect();
            for file in mentioned {
                if is_source(&file) {
                    self.add_file(&file, Place::Source);
                } else {
                    self.add_file(
                        &file,
                        if is_input && is_data(&file) { Place::NamedFile } else { Place::DataFile },
                    );
                }
            }
            next += 1;
        }
    }

    fn add_every_source(&mut self) {
        for file in self.files.clone() {
            if is_source(&file) && !notebook::is_notebook(&file) {
                self.add_file(&file, Place::Source);
            }
        }
        self.add_mentioned();
    }

    /// Returns whether the file is one of the texts now.
    fn add_file(&mut self, name: &Path, place: fn(PathBuf) -> Place) -> bool {
        let real = self.top.join(name);
        if !real.is_file()
            || self.program.output_file.as_ref().is_some_and(|output| real.ends_with(output))
        {
            return false;
        }
        let inside = path_inside(self.top, name);
        let place = place(inside.clone().unwrap_or_else(|| name.into()));
        if inside.is_none() && self.is_graded && !place.is_input() {
            return false;
        }
        if self.texts.iter().any(|text| text.place.file() == place.file()) {
            return true;
        }
        if self.texts.len() >= MOST_TEXTS {
            return false;
        }
        let Some(bytes) = read_text(&real) else { return false };
        // An interpreter reads a source that the command names, so that one needs no build.
        let is_run_directly =
            self.program.command.iter().any(|argument| Path::new(argument) == name);
        let mut text = Text::new(place, bytes);
        text.needs_build = self.program.build.is_some()
            && matches!(text.place, Place::Source(_))
            && !is_run_directly;
        self.texts.push(text);
        true
    }
}

fn is_data(file: &Path) -> bool {
    DATA_ENDINGS
        .iter()
        .any(|ending| file.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
}

fn read_text(file: &Path) -> Option<Vec<u8>> {
    let is_notebook = notebook::is_notebook(file);
    if file.metadata().ok()?.len() > if is_notebook { LARGEST_NOTEBOOK } else { LARGEST_FILE } {
        return None;
    }
    let bytes = fs::read(file).ok()?;
    if is_notebook {
        return notebook::code_of(&bytes);
    }
    (!bytes.contains(&0)).then_some(bytes)
}

/// A source is named without its ending, as in `import board` or `java Main`. Data names no file.
fn mentions(text: &Text, file: &Path) -> bool {
    if matches!(text.place, Place::NamedFile(_) | Place::DataFile(_)) || notebook::is_notebook(file)
    {
        return false;
    }
    let name = if is_source(file) { file.file_stem() } else { file.file_name() };
    let name = name.unwrap_or_default().to_string_lossy();
    let is_part_of_word = |c: char| c.is_alphanumeric() || c == '_';
    // `./solver` is a program that was built earlier. Its source has no effect on it.
    let is_built_program = |before: &str| text.place == Place::Arguments && before.ends_with('/');
    text.code.match_indices(&*name).any(|(start, _)| {
        let before = &text.code[..start];
        !before.ends_with(is_part_of_word)
            && !text.code[start + name.len()..].starts_with(is_part_of_word)
            && !is_built_program(before)
    })
}

/// Those nearest the top come first, in the order of their names.
fn files_in(top: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut folders = VecDeque::from([PathBuf::new()]);
    let mut room = MOST_ENTRIES;
    while let Some(folder) = folders.pop_front() {
        let mut entries: Vec<_> =
            fs::read_dir(top.join(&folder)).into_iter().flatten().flatten().take(room).collect();
        room -= entries.len();
        entries.sort_by_key(fs::DirEntry::file_name);
        for entry in entries {
            let name = folder.join(entry.file_name());
            if !entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                files.push(name);
            } else if !is_bulky(&entry.path())
                && !entry.file_name().to_string_lossy().starts_with('.')
            {
                folders.push_back(name);
            }
        }
    }
    files
}
