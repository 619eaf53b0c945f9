//! `tilebase tables`

use anyhow::{Context, Result};

use super::chart::bytes;
use super::output::{Format, Page, Value};
use super::{Status, TableArgs, console};
use crate::Size;
use crate::table::{Fault, Proof};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Action {
    /// Show the stored tables
    List,
    /// Prove every entry of every stored table; changes nothing
    Check,
    /// Delete this release's tables, and nothing else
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
        let (folder, mut page) = (tables.folder()?, Page::new(self.format, true));
        let place = folder.path().display();
        let stored = match self.action {
            Action::Path if self.format == Format::Text => {
                return super::print(&format!("{place}\n")).map(|()| Status::Yes);
            }
            Action::Path => {
                page.row(&[("path", Value::text(&place))]);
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
            let proof = (self.action == Action::Check).then(|| table.prove(tables.jobs));
            let (result, worse) = match &proof {
                None => ((self.action == Action::Remove).then(|| "removed".into()), Status::Yes),
                Some(Ok(Proof::LocalRules)) => (
                    Some("ok: checksums pass, and the local rules prove every entry".into()),
                    Status::Yes,
                ),
                Some(Ok(Proof::Rebuilt)) => (
                    Some("ok: checksums pass, and building it again gives the same bytes".into()),
                    Status::Yes,
                ),
                Some(Err(fault @ (Fault::Io(_) | Fault::Unchecked(_)))) => {
                    (Some(format!("not checked: {fault}")), Status::Trouble)
                }
                Some(Err(fault)) => (
                    Some(format!("damaged: {fault}; tilebase-build-tables --force replaces it")),
                    Status::No,
                ),
            };
            status = status.max(worse);
            super::output::status_if_closed(if proof.is_some() { Status::Trouble } else { status });
            if self.format == Format::Text {
                let result = result.map_or(String::new(), |result| format!("  {result}"));
                page.line(format_args!(
                    "{:<26}{:>7}  {}{result}",
                    table.id.file_name(),
                    bytes(table.bytes as f64),
                    table.id
                ));
            } else {
                page.row(&[
                    ("table", Value::text(table.id)),
                    ("path", Value::text(table.path.display())),
                    ("bytes", table.bytes.into()),
                    ("ok", Value::or_absent(proof.map(|proof| proof.is_ok()))),
                    ("result", Value::or_absent(result)),
                ]);
            }
            page.flush()?;
        }
        Ok(status)
    }
}
