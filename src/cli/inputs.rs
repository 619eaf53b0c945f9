//! Boards from arguments, files and standard input.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::File;
use std::io::{IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};

use super::console;
use super::options::TableArgs;
use crate::Size;
use crate::internal::words::printable;
use crate::internal::{is_blank_word, parallel};
use crate::table::TableId;
use crate::text::{ColumnsUsed, ReadOptions, Reader, Record, parse_puzzle};

/// The records that are read, answered and written together.
const BATCH: usize = 4096;

/// Where some records came from, for messages.
pub(super) enum Origin {
    Argument(String),
    File(PathBuf),
    Stdin,
}

impl Origin {
    /// Says what is wrong with a record, and where.
    pub(super) fn blame(&self, record: &Record, problem: &str) -> String {
        match self {
            Origin::Argument(text) => {
                let text: String = text.trim().chars().take(60).collect();
                let verdict =
                    if record.board.is_err() { " is neither a board nor a file" } else { "" };
                format!("{text:?}{verdict}: {problem}")
            }
            Origin::File(path) => {
                format!("{}: line {}: {problem}", printable(&path.to_string_lossy()), record.line)
            }
            Origin::Stdin => format!("standard input: line {}: {problem}", record.line),
        }
    }
}

pub(super) struct Batch {
    pub(super) origin: Arc<Origin>,
    /// Never empty.
    pub(super) records: Vec<Record>,
    /// The columns that its file has been read from so far.
    pub(super) columns: ColumnsUsed,
}

impl Batch {
    pub(super) fn of_one(origin: Arc<Origin>, record: Record) -> Batch {
        Batch { origin, records: vec![record], columns: ColumnsUsed::default() }
    }

    /// A batch for each record.
    fn split(self) -> Vec<Batch> {
        let Batch { origin, records, columns } = self;
        let alone =
            |record| Batch { columns: columns.clone(), ..Batch::of_one(origin.clone(), record) };
        records.into_iter().map(alone).collect()
    }
}

struct OpenInput {
    origin: Arc<Origin>,
    reader: Reader<Box<dyn Read + Send>>,
}

/// The batches of each input in turn.
pub(super) struct Inputs {
    origins: VecDeque<Origin>,
    options: ReadOptions,
    open: Option<OpenInput>,
    /// The batches that have been looked at already.
    peeked: VecDeque<Batch>,
}

impl Inputs {
    /// No argument means standard input.
    pub(super) fn new(arguments: &[OsString], options: ReadOptions) -> Inputs {
        let origins = if arguments.is_empty() {
            [Origin::Stdin].into()
        } else {
            origins(arguments, options.size)
        };
        Inputs { origins, options, open: None, peeked: VecDeque::new() }
    }

    /// One file, or standard input for `-`.
    pub(super) fn file(path: &Path, options: ReadOptions) -> Inputs {
        let origin = if path == "-" { Origin::Stdin } else { Origin::File(path.into()) };
        Inputs { origins: [origin].into(), options, open: None, peeked: VecDeque::new() }
    }

    /// The records, if there seem to be just two. They stay in the input.
    pub(super) fn peek_pair(&mut self) -> Option<[&Record; 2]> {
        let batches = match self.origins.make_contiguous() {
            [Origin::Argument(_), Origin::Argument(_)] => 2,
            [Origin::File(_) | Origin::Stdin] => 1,
            _ => return None,
        };
        self.peeked = self.take(batches).collect();
        let mut records = self.peeked.iter().flat_map(|batch| &batch.records);
        let pair = [records.next()?, records.next()?];
        records.next().is_none().then_some(pair)
    }

    /// The first record, if there is no second.
    pub(super) fn only(mut self, command: &str) -> Result<(Arc<Origin>, Record)> {
        let mut batch = self.next().context("there is no board")?;
        let is_alone = batch.records.len() == 1 && self.next().is_none();
        anyhow::ensure!(is_alone, "{command} takes one board, but was given more");
        Ok((batch.origin, batch.records.swap_remove(0)))
    }

    /// Answers every batch and passes the results to `sink` in order, as soon as they are ready.
    ///
    /// A record that `is_slow` gets a batch of its own. `work` is told whether a batch is the first.
    pub(super) fn process<R: Send>(
        mut self,
        tables: &TableArgs,
        is_slow: impl Fn(&Record) -> bool + Send,
        work: impl Fn(&Batch, bool) -> R + Sync,
        mut sink: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<()> {
        let is_one_board = matches!(self.origins.make_contiguous(), [Origin::Argument(_)]);
        let threads = if is_one_board { 1 } else { parallel::threads(tables.jobs) };
        let batches = self.flat_map(move |batch| {
            if batch.records.iter().any(&is_slow) { batch.split() } else { vec![batch] }
        });
        let work = |(index, batch): (usize, Batch)| work(&batch, index == 0);
        let sink = |result| sink(result).map_or_else(ControlFlow::Break, ControlFlow::Continue);
        match parallel::map_in_order(threads, batches.enumerate(), work, sink) {
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) => Ok(()),
        }
    }

    fn open(&mut self, origin: Arc<Origin>, path: &Path) {
        if path == "-" && std::io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
            console::say(format_args!(
                "type a board on one line, or a grid and an empty line; {end} ends"
            ));
        }
        let reader = Reader::with_options(open(path), self.options.clone());
        let is_live = path == "-" || !path.is_file();
        self.open =
            Some(OpenInput { origin, reader: if is_live { reader.live() } else { reader } });
    }
}

impl Iterator for Inputs {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        if let Some(batch) = self.peeked.pop_front() {
            return Some(batch);
        }
        loop {
            if let Some(OpenInput { origin, reader }) = &mut self.open {
                let records = reader.next_batch(BATCH);
                if !records.is_empty() {
                    return Some(Batch {
                        origin: origin.clone(),
                        records,
                        columns: reader.columns().clone(),
                    });
                }
                self.open = None;
            }
            let origin = Arc::new(self.origins.pop_front()?);
            match &*origin {
                Origin::Argument(text) => {
                    let record = match parse_puzzle(text, self.options.size) {
                        Ok((board, goal)) => Record::new(1, Ok(board), goal),
                        Err(error) => Record::new(1, Err(error), None),
                    };
                    return Some(Batch::of_one(origin, record));
                }
                Origin::File(path) => self.open(origin.clone(), path),
                Origin::Stdin => self.open(origin, Path::new("-")),
            }
        }
    }
}

/// What each argument is. The tiles of one board may have been typed as several.
fn origins(arguments: &[OsString], size: Option<Size>) -> VecDeque<Origin> {
    let texts: Vec<String> =
        arguments.iter().map(|argument| argument.to_string_lossy().into()).collect();
    // Among single tiles, `-` is the blank and not standard input.
    let are_all_tiles = texts.len() > 3 && texts.iter().all(|text| text.len() <= 3);
    let is_piece = |text: &&String| is_fragment(text) && (*text != "-" || are_all_tiles);
    let is_board = |text: &String| parse_puzzle(text, size).is_ok();

    let mut origins = VecDeque::new();
    let mut index = 0;
    while let Some(text) = texts.get(index) {
        let path = Path::new(&arguments[index]);
        let pieces = &texts[index..index + texts[index..].iter().take_while(is_piece).count()];
        let joined = (pieces.len() > 1).then(|| join(pieces, size));
        let files = matching_files(text);
        let mut used = 1;
        match joined {
            _ if !files.is_empty() && !is_board(text) => {
                origins.extend(files.into_iter().map(Origin::File))
            }
            Some(joined) if is_board(&joined) => {
                origins.push_back(Origin::Argument(joined));
                used = pieces.len();
            }
            _ if text == "-" => origins.push_back(Origin::Stdin),
            _ if is_board(text) => origins.push_back(Origin::Argument(text.clone())),
            _ if path.exists() => origins.push_back(Origin::File(path.into())),
            // The pieces of a faulty board get one error.
            Some(joined) if !pieces.iter().any(is_board) => {
                origins.push_back(Origin::Argument(joined));
                used = pieces.len();
            }
            _ => origins.push_back(Origin::Argument(text.clone())),
        }
        index += used;
    }
    origins
}

/// A file, or standard input for `-`. A failure to open it is reported by the first read.
fn open(path: &Path) -> Box<dyn Read + Send> {
    struct Failed(String);
    impl Read for Failed {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other(self.0.clone()))
        }
    }
    if path == "-" {
        return Box::new(std::io::stdin());
    }
    match File::open(path) {
        Ok(file) => Box::new(file),
        Err(error) => Box::new(Failed(error.to_string())),
    }
}

/// The files that `*.txt` stands for, on Windows, whose shells leave that to us.
fn matching_files(text: &str) -> Vec<PathBuf> {
    let is_pattern = cfg!(windows) && text.contains(['*', '?']) && text.contains(['.', '/', '\\']);
    if !is_pattern {
        return Vec::new();
    }
    glob::glob(text).into_iter().flatten().flatten().collect()
}

/// Whether an argument could be a tile or a row, and not a file's name or a whole board.
pub(super) fn is_fragment(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic());
    let is_blank =
        |word: &str| word.is_empty() || (is_blank_word(word) && !Path::new(text).exists());
    words.into_iter().all(is_blank)
        && text.chars().filter(|c| c.is_numeric()).count() < 8 + usize::from(text.contains(' '))
}

/// Pieces that hold several cells are rows; others are tiles on one line.
fn join(pieces: &[String], size: Option<Size>) -> String {
    let rows = pieces.join("\n");
    let line = pieces.join(" ");
    let are_rows = pieces.iter().all(|piece| piece.trim().contains(' '));
    if are_rows || (parse_puzzle(&line, size).is_err() && parse_puzzle(&rows, size).is_ok()) {
        rows
    } else {
        line
    }
}

/// Whether a record's board is too large for a full table.
#[inline]
pub(super) fn is_searched(record: &Record) -> bool {
    record.board.as_ref().is_ok_and(|board| !TableId::has_full_table(board.size()))
}
