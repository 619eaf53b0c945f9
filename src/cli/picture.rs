//! Saving a picture without losing anybody's file.

use std::io::{Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Room for a declaration, a licence and a document type before the first element.
const LONGEST_PROLOGUE: u64 = 1 << 16;

/// Refuses to replace a file that is not an SVG.
pub(super) fn check_target(path: &Path) -> Result<()> {
    let mut start = Vec::new();
    if path.is_file() {
        let read = std::fs::File::open(path)
            .and_then(|file| file.take(LONGEST_PROLOGUE).read_to_end(&mut start));
        read.with_context(|| format!("cannot read {}", path.display()))?;
    }
    ensure!(
        start.is_empty() || is_svg(&String::from_utf8_lossy(&start)),
        "{} exists and is not an SVG picture; choose another name, or remove the file",
        path.display()
    );
    Ok(())
}

/// Whether the first element is `svg`. A page or a note that merely holds a picture does not count.
fn is_svg(text: &str) -> bool {
    let mut rest = text.trim_start_matches('\u{feff}').trim_start();
    let prologue = [("<?", "?>"), ("<!--", "-->"), ("<!DOCTYPE svg", ">")];
    while let Some((_, after)) =
        prologue.iter().find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
    {
        rest = after.trim_start();
    }
    let is_cut_short = text.len() as u64 >= LONGEST_PROLOGUE;
    let has_nothing_after = || {
        is_cut_short
            || rest.trim_end().ends_with("/>")
            || rest.trim_end().ends_with("</svg>")
            || !rest.contains("</svg>")
    };
    rest.strip_prefix("<svg")
        .is_some_and(|rest| rest.starts_with([' ', '\t', '\r', '\n', '>', '/']))
        && has_nothing_after()
}

/// Puts the picture in place in one step, so that a failed write keeps the old one.
pub(super) fn save(path: &Path, picture: &str) -> Result<()> {
    let replace = || {
        let real = path.canonicalize().unwrap_or_else(|_| path.into());
        let old = path.metadata().ok();
        // A device or a pipe is written to, and a file that is read-only refuses that.
        if old.as_ref().is_some_and(|old| !old.is_file() || old.permissions().readonly()) {
            return std::fs::write(path, picture);
        }
        let create = |name: &Path| std::fs::File::create_new(name);
        let mut new = tempfile::Builder::new()
            .prefix(".tilebase-")
            .make_in(real.with_file_name("."), create)?;
        new.write_all(picture.as_bytes())?;
        old.map_or(Ok(()), |old| new.as_file().set_permissions(old.permissions()))?;
        Ok(new.persist(real).map(drop)?)
    };
    replace().with_context(|| format!("cannot write {}", path.display()))
}
