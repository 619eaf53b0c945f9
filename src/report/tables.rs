//! What `tables` says of the table folder.

use serde::Serialize;

use super::rows::Tabular;
use super::words::bytes;
use crate::table::{Fault, Folder, Proof, StoredTable};

/// Where the folder is.
#[derive(Clone, Debug, Serialize)]
pub struct FolderRow {
    path: String,
}

impl FolderRow {
    /// The row for a folder.
    pub fn new(folder: &Folder) -> FolderRow {
        FolderRow { path: folder.path().display().to_string() }
    }
}

impl Tabular for FolderRow {}

/// One stored table.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableRow {
    /// What it is.
    pub table: String,
    /// Where it is.
    pub path: String,
    /// The file's length.
    pub bytes: u64,
    /// Whether it was proved, if that was tried.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ok: Option<bool>,
    /// What was found or done.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub result: Option<String>,
    #[serde(skip)]
    name: String,
}

impl TableRow {
    /// The row for a table, and for any attempt to prove it.
    pub fn new(table: &StoredTable, proof: Option<&Result<Proof, Fault>>) -> TableRow {
        let result = proof.map(|proof| match proof {
            Ok(Proof::LocalRules) => {
                "ok: checksums pass, and the local rules prove every entry".into()
            }
            Ok(Proof::Rebuilt) => {
                "ok: checksums pass, and building it again gives the same bytes".into()
            }
            Err(fault @ (Fault::Io(_) | Fault::Unchecked(_))) => format!("not checked: {fault}"),
            Err(fault) => format!("damaged: {fault}"),
        });
        let outdated = || "from an earlier release, and not used; it can be deleted".into();
        let result = result.or_else(|| table.id.is_outdated().then(outdated));
        let path = table.path.display().to_string();
        let name = table.id.file_name();
        TableRow {
            table: table.id.to_string(),
            path,
            bytes: table.bytes,
            ok: proof.map(Result::is_ok),
            result,
            name,
        }
    }

    /// Its name, size and kind in a line.
    pub fn text(&self) -> String {
        let result = self.result.as_ref().map_or(String::new(), |result| format!("  {result}"));
        format!("{:<26}{:>7}  {}{result}", self.name, bytes(self.bytes as f64), self.table)
    }
}

impl Tabular for TableRow {
    fn csv_row(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Row<'a> {
            table: &'a str,
            path: &'a str,
            bytes: u64,
            ok: Option<bool>,
            result: Option<&'a str>,
        }
        Row {
            table: &self.table,
            path: &self.path,
            bytes: self.bytes,
            ok: self.ok,
            result: self.result.as_deref(),
        }
    }
}
