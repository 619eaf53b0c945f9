//! `tilebase tables`

use anyhow::{Context, Result};

use super::console;
use super::options::TableArgs;
use super::output::{self, Format, Page};
use super::status::Status;
use crate::Size;
use crate::internal::{FolderRow, TableRow};
use crate::table::Fault;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Action {
    /// Show the stored tables
    List,
    /// Prove every entry of every stored table; changes nothing
    Check,
    /// Delete the tables, and nothing else
    Remove,
    /// Print the table folder
    Path,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// What to do
    #[arg(value_enum, default_value = "list")]
    action: Action,
    /// Only the tables for this size
    #[arg(long, short, value_name = "RxC")]
    size: Option<Size>,
    /// The form of the output
    #[arg(long, short, value_enum, default_value_t)]
    format: Format,
}

impl Args {
    pub(super) fn run(self, tables: &TableArgs) -> Result<Status> {
        let folder = tables.folder()?;
        let mut page = Page::new(self.format, true);
        let place = folder.path().display();
        let stored = match self.action {
            Action::Path if self.format == Format::Text => {
                return output::print(&format!("{place}\n")).map(|()| Status::Yes);
            }
            Action::Path => {
                page.row(&FolderRow::new(&folder));
                return page.flush().map(|()| Status::Yes);
            }
            Action::Remove => folder
                .remove_tables(self.size)
                .with_context(|| format!("cannot remove the tables in {place}"))?,
            Action::List | Action::Check => {
                folder.list(self.size).with_context(|| format!("cannot read {place}"))?
            }
        };
        if stored.is_empty() {
            console::say(format_args!(
                "there are no {}tables in {place}",
                self.size.map_or(String::new(), |size| format!("{size} "))
            ));
        }
        let mut status = Status::Yes;
        for table in stored {
            let proof = (self.action == Action::Check && !table.id.is_outdated())
                .then(|| table.prove(tables.jobs));
            status = status.max(match &proof {
                None | Some(Ok(_)) => Status::Yes,
                Some(Err(Fault::Io(_) | Fault::Unchecked(_))) => Status::Trouble,
                Some(Err(_)) => Status::No,
            });
            output::status_if_closed(if proof.is_some() { Status::Trouble } else { status });
            let mut row = TableRow::new(&table, proof.as_ref());
            if self.action == Action::Remove {
                row.result = Some("removed".into());
            } else if let Some(result) =
                row.result.as_mut().filter(|result| result.starts_with("damaged"))
            {
                *result += "; tilebase-build-tables --force replaces it";
            }
            if self.format == Format::Text {
                page.line(row.text())
            } else {
                page.row(&row)
            }
            page.flush()?;
        }
        Ok(status)
    }
}
