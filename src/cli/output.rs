//! Standard output, and results as JSON or CSV.

use std::cell::RefCell;
use std::io::{ErrorKind, IsTerminal, Write};
use std::sync::Mutex;

use anyhow::{Context, Result};
use serde::Serialize;

use super::console;
use super::status::Status;
use crate::internal::parallel::lock;
use crate::internal::{Answering, BadRecord, Tabular};
use crate::report::Canvas;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Format {
    /// For people
    #[default]
    Text,
    /// One object a line
    Json,
    /// A header, then rows
    Csv,
}

static STATUS_IF_CLOSED: Mutex<Status> = Mutex::new(Status::Yes);

/// Sets the exit status for a closed pipe, so that `verify ... | head` cannot pass a wrong solver.
pub(super) fn status_if_closed(status: Status) {
    *lock(&STATUS_IF_CLOSED) = status;
}

/// Writes at once. If nobody is reading any more, the program ends quietly.
pub(super) fn write(bytes: &[u8]) -> Result<()> {
    let mut stdout = std::io::stdout().lock();
    match console::without_progress(|| stdout.write_all(bytes).and_then(|()| stdout.flush())) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            console::clear_progress();
            std::process::exit(lock(&STATUS_IF_CLOSED).code().into())
        }
        result => result.context("cannot write the output"),
    }
}

pub(super) fn print(text: &str) -> Result<()> {
    write(text.as_bytes())
}

/// `None` if standard output is not a terminal.
pub(super) fn terminal_width() -> Option<usize> {
    terminal_size::terminal_size_of(std::io::stdout()).map(|size| size.0.0.into())
}

/// How standard output can be drawn on.
pub(super) fn canvas() -> Canvas {
    let columns = || std::env::var("COLUMNS").ok()?.parse().ok();
    let wants_colour =
        anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never;
    // A Windows console shows colour codes as text until it is told not to.
    let colour = wants_colour && anstyle_query::windows::enable_ansi_colors() != Some(false);
    Canvas::new(terminal_width().or_else(columns).unwrap_or(80), colour)
}

/// Output that is collected before it is written. In CSV, the first row brings the header.
pub(super) struct Page {
    pub(super) format: Format,
    pub(super) bytes: Vec<u8>,
    /// It is kept from row to row, since it takes long to make.
    csv: Option<Box<csv::Writer<Written>>>,
    needs_header: bool,
}

/// What a CSV writer has written. The writer lends it out only as a shared reference.
#[derive(Default)]
struct Written(RefCell<Vec<u8>>);

impl Write for Written {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.get_mut().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

impl Page {
    /// `is_first` says whether this page starts the output.
    pub(super) fn new(format: Format, is_first: bool) -> Page {
        Page { format, bytes: Vec::new(), csv: None, needs_header: is_first }
    }

    /// Adds a line of JSON.
    pub(super) fn object(&mut self, object: &impl Serialize) {
        serde_json::to_writer(&mut self.bytes, object).expect("reports have only text for keys");
        self.bytes.push(b'\n');
    }

    /// Adds a line of JSON or a row of CSV. Every row of one output must be of one kind.
    pub(super) fn row<T: Tabular>(&mut self, row: &T) {
        if self.format == Format::Json { self.object(row) } else { self.csv_row(row.csv_row()) }
    }

    /// The same for a record that got no row of kind `T`. Text has only the message.
    pub(super) fn bad_row<T: Answering>(&mut self, row: &BadRecord) {
        match self.format {
            Format::Text => {}
            Format::Json => self.object(row),
            Format::Csv => self.csv_row(T::bad_csv_row(row)),
        }
    }

    /// Adds a row of CSV whose columns are known only at run time: each one's name and cell.
    pub(super) fn cells(&mut self, cells: Vec<(String, String)>) {
        let (names, cells): (Vec<String>, Vec<String>) = cells.into_iter().unzip();
        if std::mem::take(&mut self.needs_header) {
            self.csv_row(names);
        }
        self.csv_row(cells);
    }

    fn csv_row(&mut self, row: impl Serialize) {
        let has_header = std::mem::take(&mut self.needs_header);
        let writer = self.csv.get_or_insert_with(|| {
            Box::new(
                csv::WriterBuilder::new().has_headers(has_header).from_writer(Written::default()),
            )
        });
        writer.serialize(row).expect("a row has a plain value for each column");
        writer.flush().expect("a vector takes any write");
        self.bytes.append(&mut writer.get_ref().0.borrow_mut());
    }

    /// Whether the next row must bring the header.
    pub(super) fn needs_header(&self) -> bool {
        self.format == Format::Csv && self.needs_header
    }

    pub(super) fn line(&mut self, text: impl std::fmt::Display) {
        writeln!(self.bytes, "{text}").expect("a vector takes any write");
    }

    /// Writes what has been collected so far.
    pub(super) fn flush(&mut self) -> Result<()> {
        // In a file a label stays as it came, but a terminal would obey its control characters.
        if self.format != Format::Text && std::io::stdout().is_terminal() {
            let safe = |c: char| {
                if c.is_control() && c != '\n' {
                    format!("\\u{:04x}", u32::from(c))
                } else {
                    c.into()
                }
            };
            self.bytes =
                String::from_utf8_lossy(&self.bytes).chars().map(safe).collect::<String>().into();
        }
        write(&self.bytes)?;
        self.bytes.clear();
        Ok(())
    }

    /// Flushes the last page of a command whose status must survive a closed pipe.
    pub(super) fn finish(mut self, status: Status) -> Result<Status> {
        status_if_closed(status);
        self.flush().map(|()| status)
    }
}
