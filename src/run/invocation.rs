//! The arguments and the input that give a program some boards.

use std::ffi::OsString;

use super::settings::{BOARD, FILE, FORM, Program, TILES};
use crate::Board;
use crate::text::BoardFormat;

pub(super) struct Invocation {
    /// The program, then its arguments.
    pub(super) arguments: Vec<OsString>,
    pub(super) stdin: Vec<u8>,
    /// What the file of boards must hold, if the command names one.
    pub(super) file: Option<Vec<u8>>,
}

impl Invocation {
    /// `file` is the name that stands for `{file}`.
    pub(super) fn new(
        program: &Program,
        boards: &mut dyn ExactSizeIterator<Item = &Board>,
        goal: &Board,
        file: &str,
    ) -> Invocation {
        let (count, mut boards) = (boards.len(), boards.peekable());
        let tiles = boards
            .peek()
            .map(|&board| written(program, BoardFormat::Spaces, [board]))
            .unwrap_or_default();
        let lines = written(program, program.board_format, boards);
        let goal = written(program, program.board_format, [goal]);
        let fill = |text: &str| {
            text.replace("{goal}", goal.trim_end())
                .replace("{count}", &count.to_string())
                .replace(BOARD, lines.trim_end())
                .replace(FILE, file)
        };
        let expand = |argument: &OsString| match argument.to_str() {
            Some(TILES) => tiles.split_whitespace().map(OsString::from).collect(),
            Some(FORM) if let Some(form) = program.forms.first() => vec![form.into()],
            Some(text) if text.contains('{') => {
                vec![fill(text).replace(TILES, tiles.trim_end()).into()]
            }
            _ => vec![argument.clone()],
        };
        let arguments = program.command.iter().flat_map(expand).collect();
        let stdin = match &program.stdin {
            Some(template) => {
                Some(format!("{}\n", fill(&template.replace("\\n", "\n")).trim_end_matches('\n')))
            }
            None => (program.takes_argument() || program.rewritten.is_some()).then(String::new),
        };
        let file = program.takes_file().then(|| lines.clone().into_bytes());
        Invocation { arguments, stdin: stdin.unwrap_or(lines).into_bytes(), file }
    }
}

/// The boards, each with a line end after it.
fn written<'a>(
    program: &Program,
    format: BoardFormat,
    boards: impl IntoIterator<Item = &'a Board>,
) -> String {
    let mut text = Vec::new();
    for board in boards {
        format.push(board, &program.blank, &mut text);
        text.push(b'\n');
    }
    String::from_utf8(text).expect("digits and the blank are text")
}
