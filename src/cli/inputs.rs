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
use crate::report::words::printable;
use crate::table::TableId;
use crate::text::{ColumnsUsed, ReadOptions, Reader, Record, is_blank_word, parse_puzzle};
use crate::{Size, parallel};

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

type AnyReader = Reader<Box<dyn Read + Send>>;

/// The batches of each input in turn.
pub(super) struct Inputs {
    origins: VecDeque<Origin>,
    options: ReadOptions,
    open: Option<(Arc<Origin>, AnyReader)>,
}

impl Inputs {
    /// No argument means standard input.
    pub(super) fn new(arguments: &[OsString], options: ReadOptions) -> Inputs {
        let size = options.size;
        let texts: Vec<_> =
            arguments.iter().map(|argument| argument.to_string_lossy().into_owned()).collect();
        let mut origins = VecDeque::from_iter(arguments.is_empty().then_some(Origin::Stdin));
        // Among single tiles, `-` is the blank and not standard input.
        let are_all_tiles = texts.len() > 3 && texts.iter().all(|text| text.len() <= 3);
        let mut index = 0;
        while index < texts.len() {
            // The tiles of one board may have been typed as separate arguments.
            let is_piece = |text: &&String| is_fragment(text) && (*text != "-" || are_all_tiles);
            let pieces = &texts[index..][..texts[index..].iter().take_while(is_piece).count()];
            let (text, path) = (&texts[index], Path::new(&arguments[index]));
            let joined = (pieces.len() > 1).then(|| join(pieces, size));
            let is_board = |text: &str| parse_puzzle(text, size).is_ok();
            if let Some(files) = matching_files(text).filter(|_| !is_board(text)) {
                origins.extend(files.into_iter().map(Origin::File));
                index += 1;
                continue;
            }
            let (origin, used) = match joined {
                Some(joined) if is_board(&joined) => (Origin::Argument(joined), pieces.len()),
                _ if text == "-" => (Origin::Stdin, 1),
                _ if is_board(text) => (Origin::Argument(text.clone()), 1),
                _ if path.exists() => (Origin::File(path.into()), 1),
                Some(joined) if !pieces.iter().any(|piece| is_board(piece)) => {
                    (Origin::Argument(joined), pieces.len())
                }
                _ => (Origin::Argument(text.clone()), 1),
            };
            origins.push_back(origin);
            index += used;
        }
        Inputs { origins, options, open: None }
    }

    /// One file, or standard input for `-`.
    pub(super) fn file(path: &Path, options: ReadOptions) -> Inputs {
        let origin = if path == "-" { Origin::Stdin } else { Origin::File(path.into()) };
        Inputs { origins: [origin].into(), options, open: None }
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
        self,
        tables: &TableArgs,
        is_slow: impl Fn(&Record) -> bool + Send,
        work: impl Fn(&Batch, bool) -> R + Sync,
        mut sink: impl FnMut(R) -> Result<()> + Send,
    ) -> Result<()> {
        let is_one_board =
            self.origins.len() == 1 && matches!(self.origins[0], Origin::Argument(_));
        let threads = if is_one_board { 1 } else { parallel::threads(tables.jobs) };
        let batches = self.flat_map(move |batch| {
            if !batch.records.iter().any(&is_slow) {
                return vec![batch];
            }
            let alone = |record| Batch {
                origin: batch.origin.clone(),
                records: vec![record],
                columns: batch.columns.clone(),
            };
            batch.records.into_iter().map(alone).collect()
        });
        let work = |(index, batch): (usize, Batch)| work(&batch, index == 0);
        let flow =
            parallel::map_in_order(threads, batches.enumerate(), work, |result| {
                match sink(result) {
                    Ok(()) => ControlFlow::Continue(()),
                    Err(error) => ControlFlow::Break(error),
                }
            });
        flow.break_value().map_or(Ok(()), Err)
    }
}

impl Iterator for Inputs {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        loop {
            if let Some((origin, reader)) = &mut self.open {
                let records = reader.next_batch(BATCH);
                if !records.is_empty() {
                    return Some(Batch {
                        origin: origin.clone(),
                        records,
                        columns: reader.columns().clone(),
                    });
                }
            }
            let origin = Arc::new(self.origins.pop_front()?);
            let (source, is_live) = match &*origin {
                Origin::Argument(text) => {
                    self.open = None;
                    let record = match parse_puzzle(text, self.options.size) {
                        Ok((board, goal)) => Record::new(1, Ok(board), goal),
                        Err(error) => Record::new(1, Err(error), None),
                    };
                    return Some(Batch {
                        origin,
                        records: vec![record],
                        columns: ColumnsUsed::default(),
                    });
                }
                Origin::File(path) => (open(path), !path.is_file()),
                Origin::Stdin => {
                    if std::io::stdin().is_terminal() {
                        let end = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };
                        console::say(format_args!(
                            "type a board on one line, or a grid and an empty line; {end} ends"
                        ));
                    }
                    (open(Path::new("-")), true)
                }
            };
            let reader = Reader::with_options(source, self.options.clone());
            self.open = Some((origin, if is_live { reader.live() } else { reader }));
        }
    }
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
    File::open(path).map_or_else(
        |error| Box::new(Failed(error.to_string())) as Box<dyn Read + Send>,
        |file| Box::new(file),
    )
}

/// The files that `*.txt` stands for, on Windows, whose shells leave that to us.
fn matching_files(text: &str) -> Option<Vec<PathBuf>> {
    let is_pattern = cfg!(windows) && text.contains(['*', '?']) && text.contains(['.', '/', '\\']);
    let files: Vec<_> = is_pattern.then(|| glob::glob(text).ok())??.flatten().collect();
    (!files.is_empty()).then_some(files)
}

/// Whether an argument could be a tile or a row, and not a file's name or a whole board.
fn is_fragment(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic());
    let is_blank =
        |word: &str| word.is_empty() || (is_blank_word(word) && !Path::new(text).exists());
    words.into_iter().all(is_blank)
        && text.chars().filter(|c| c.is_numeric()).count() < 8 + usize::from(text.contains(' '))
}

/// Pieces that hold several cells are rows; others are tiles on one line.
fn join(pieces: &[String], size: Option<Size>) -> String {
    let (rows, line) = (pieces.join("\n"), pieces.join(" "));
    let are_rows = pieces.iter().all(|piece| piece.trim().contains(' '));
    if are_rows || (parse_puzzle(&line, size).is_err() && parse_puzzle(&rows, size).is_ok()) {
        rows
    } else {
        line
    }
}

/// Whether a record's board is too large for a full table.
pub(super) fn is_searched(record: &Record) -> bool {
    record.board.as_ref().is_ok_and(|board| !TableId::has_full_table(board.size()))
}
