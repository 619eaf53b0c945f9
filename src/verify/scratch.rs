//! A fresh working folder that looks like the current one, but lacks the solver's output file.

use std::ffi::OsStr;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

/// Fills `root` with links, and returns the folder in it that stands for the current one.
///
/// `output` is relative and stays inside the current folder. `parents` is how many folders above
/// the current one must be there too.
pub(super) fn mirror(root: &Path, output: &Path, parents: usize) -> io::Result<PathBuf> {
    let current = std::env::current_dir()?;
    let mut real = current.ancestors().take(parents + 1).last().unwrap_or(&current).to_path_buf();
    let down = current.strip_prefix(&real).unwrap_or(Path::new("")).to_path_buf();
    let mut copy = root.to_path_buf();
    // Each folder on the way to the output file is a new one; everything beside them is a link.
    for component in down.join(output).components() {
        let Component::Normal(name) = component else { continue };
        fs::create_dir(&copy)?;
        link_entries(&real, &copy, name)?;
        real.push(name);
        copy.push(name);
    }
    Ok(root.join(down))
}

fn link_entries(real: &Path, copy: &Path, except: &OsStr) -> io::Result<()> {
    if !real.is_dir() {
        return Ok(());
    }
    for entry in fs::read_dir(real)? {
        let entry = entry?;
        // Where file names ignore case, `Output.txt` would be the stale output too.
        if !entry.file_name().eq_ignore_ascii_case(except) {
            link(&entry.path(), &copy.join(entry.file_name()))?;
        }
    }
    Ok(())
}

#[cfg(unix)]
fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

#[cfg(windows)]
fn link(target: &Path, name: &Path) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if target.is_dir() { symlink_dir(target, name) } else { symlink_file(target, name) }
}
