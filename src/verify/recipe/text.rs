//! A text that a program already accepts, and that may have a board in it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::code::{self, Comments};
use super::literal::{Literal, find_literals};
use crate::puzzle::Size;
use crate::text::names::{BoardName, words};

const HASH_COMMENTS: [&str; 8] = ["py", "ipynb", "sh", "rb", "pl", "r", "jl", "exs"];
const SLASH_COMMENTS: [&str; 17] = [
    "c", "cc", "cpp", "cxx", "h", "hpp", "java", "js", "mjs", "cjs", "ts", "cs", "go", "rs", "kt",
    "swift", "php",
];

/// Where a text is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// The arguments of the command.
    Arguments,
    /// What the user types.
    Stdin,
    /// A file of data that the user names.
    NamedFile(PathBuf),
    /// One of the program's sources.
    Source(PathBuf),
    /// A file of data that a source names.
    DataFile(PathBuf),
}

impl Place {
    /// The file, if it is one.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Place::Arguments | Place::Stdin => None,
            Place::NamedFile(file) | Place::Source(file) | Place::DataFile(file) => Some(file),
        }
    }

    /// Whether the user gives it to the program. If not, it is part of the program.
    pub(crate) fn is_input(&self) -> bool {
        matches!(self, Place::Arguments | Place::Stdin | Place::NamedFile(_))
    }
}

/// A text, and its place.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    /// Where it is.
    pub place: Place,
    pub(crate) bytes: Vec<u8>,
    /// The same, byte for byte, with spaces wherever a board does not count.
    pub(crate) code: String,
    /// Whether the program must be built again when this text changes.
    pub(crate) needs_build: bool,
}

fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file's name is that of a source, in a language that we know.
pub(crate) fn is_source(file: &Path) -> bool {
    let extension = extension(file);
    HASH_COMMENTS.contains(&&*extension) || SLASH_COMMENTS.contains(&&*extension)
}

impl Text {
    /// No argument can hold this byte.
    pub(crate) const BETWEEN_ARGUMENTS: char = '\0';
    /// The line between two cells of a notebook.
    pub(crate) const BETWEEN_CELLS: &str = "\n\u{c}\n";

    pub(crate) fn new(place: Place, bytes: Vec<u8>) -> Text {
        let comments = match &place {
            Place::Source(file) if SLASH_COMMENTS.contains(&&*extension(file)) => Comments::Slash,
            Place::Source(file) if is_source(file) => Comments::Hash,
            _ => Comments::None,
        };
        Text { code: code::code_of(&bytes, comments), place, bytes, needs_build: false }
    }

    /// A command as one text; `None` if it is not UTF-8.
    pub(crate) fn of_command(command: &[OsString]) -> Option<Text> {
        let arguments: Option<Vec<&str>> = command.iter().map(|one| one.to_str()).collect();
        let joined = arguments?.join(&Text::BETWEEN_ARGUMENTS.to_string());
        Some(Text::new(Place::Arguments, joined.into_bytes()))
    }

    /// Its boards of some sizes. A small board inside a larger one is none.
    pub(crate) fn literals(&self, sizes: &[Size]) -> Vec<Literal> {
        let mut sizes = sizes.to_vec();
        sizes.sort_by_key(|size| std::cmp::Reverse(size.cells()));
        let mut literals = Vec::<Literal>::new();
        for size in sizes {
            for literal in find_literals(&self.code, size) {
                if !literals.iter().any(|larger| larger.overlaps(&literal.span())) {
                    literals.push(literal);
                }
            }
        }
        literals.sort_by_key(|literal| literal.span().start);
        literals
    }

    /// The line on which a literal starts, from 1.
    pub(crate) fn line_of(&self, literal: &Literal) -> usize {
        self.line_at(literal.span().start)
    }

    pub(super) fn line_at(&self, place: usize) -> usize {
        1 + self.code[..place].matches('\n').count()
    }

    /// A line, as a person would look for it.
    pub(super) fn line_name(&self, line: usize) -> String {
        if self.place.file().is_none_or(|file| extension(file) != "ipynb") {
            return format!("line {line}");
        }
        let lines: Vec<&[u8]> = self.bytes.split(|&byte| byte == b'\n').take(line).collect();
        let border = Text::BETWEEN_CELLS.trim_matches('\n').as_bytes();
        let cells: Vec<_> = lines.split(|line| *line == border).collect();
        format!("line {} of code cell {}", cells[cells.len() - 1].len(), cells.len())
    }

    /// What its name says of a literal. The last telling word counts.
    pub(crate) fn name_of(&self, literal: &Literal) -> Option<BoardName> {
        let name = code::name_before(&self.code, literal.span().start);
        let meanings = words(name).filter_map(|word| BoardName::of(&word));
        meanings.filter(|&meaning| meaning != BoardName::Any).last()
    }

    /// A board that is only compared with is never the start.
    pub(crate) fn is_compared(&self, literal: &Literal) -> bool {
        matches!(self.place, Place::Source(_)) && code::is_compared(&self.code, &literal.span())
    }

    /// How a literal spells its blank, without quotes.
    pub(crate) fn blank_of(&self, literal: &Literal) -> String {
        let cell = literal.cells[literal.board.blank()].clone();
        self.code[cell].trim_matches(['"', '\'', ' ']).to_owned()
    }

    /// Whether a literal is one number in a language where a leading zero is an error, or means octal.
    pub(super) fn is_bare_number(&self, literal: &Literal) -> bool {
        let Place::Source(file) = &self.place else { return false };
        let span = literal.span();
        is_source(file)
            && extension(file) != "sh"
            && self.code[span.clone()].bytes().all(|byte| byte.is_ascii_digit())
            && !code::is_in_string(&self.code, span.start)
    }

    /// Whether it is a source in a language that must be compiled.
    pub(crate) fn is_compiled(&self) -> bool {
        let is_script = |extension: &str| ["js", "mjs", "cjs", "php"].contains(&extension);
        let extension = self.place.file().map(extension).unwrap_or_default();
        SLASH_COMMENTS.contains(&&*extension) && !is_script(&extension)
    }

    /// The Python functions at its top level that take an argument.
    pub(crate) fn functions(&self) -> Vec<&str> {
        let mut names = Vec::new();
        for line in self.code.lines() {
            if let Some(head) = line.strip_prefix("def ")
                && let Some((name, parameters)) = head.split_once('(')
                && !parameters.starts_with(')')
            {
                names.push(name.trim());
            }
        }
        names
    }
}
