//! A copy of a program's folder. Nothing that is written in it reaches the real one, except in a
//! dependency folder, which is shared through a link.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::{fs, iter};

/// These are large, and a solver has no reason to write in them. So is any Python environment.
const DEPENDENCY_FOLDERS: [&str; 5] = [".venv", "venv", "node_modules", "target", ".git"];
const MOST_MB: u64 = 500;
const MOST_ENTRIES: usize = 20_000;
/// The first bytes of compiled code: ELF, Mach-O, a Java class, and a Windows program.
const COMPILED: [&[u8]; 5] =
    [b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xce\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0"];

pub(super) fn is_dependency_folder(folder: &Path) -> bool {
    DEPENDENCY_FOLDERS.iter().any(|name| folder.ends_with(name))
        || folder.join("pyvenv.cfg").exists()
}

enum Entry {
    Folder,
    /// With the real path of its contents.
    File(PathBuf),
    /// A link to a place in the copy, named from the top of that.
    InnerLink(PathBuf),
    Shared(PathBuf),
}

/// What a copy holds. It is listed first, so that a folder that is too large is refused quickly.
pub(super) struct Listing {
    /// Each is named from the top. A folder comes before its contents.
    entries: Vec<(PathBuf, Entry)>,
    bytes: u64,
}

pub(super) struct Rules<'a> {
    /// The real folder, with no links in its path.
    pub(super) top: &'a Path,
    /// The files that we write or remove. No folder on the way to one is shared.
    pub(super) written: &'a [PathBuf],
    /// What an earlier build has made is left out, so that the program comes from its source.
    pub(super) is_built: bool,
}

impl Listing {
    pub(super) fn new(rules: &Rules<'_>) -> io::Result<Listing> {
        let mut listing = Listing { entries: Vec::new(), bytes: 0 };
        listing.add_folder(rules, Path::new(""), &[rules.top])?;
        Ok(listing)
    }

    /// `real` is the folder, then those that lead to it.
    fn add_folder(&mut self, rules: &Rules<'_>, name: &Path, real: &[&Path]) -> io::Result<()> {
        for entry in fs::read_dir(real[0])? {
            let entry = entry?;
            let (name, is_link) = (name.join(entry.file_name()), entry.file_type()?.is_symlink());
            // A broken link is left out.
            let Ok(target) = entry.path().canonicalize() else { continue };
            let is_on_the_way = rules.written.iter().any(|written| written.starts_with(&name));
            let found = match target.strip_prefix(rules.top) {
                Ok(inside)
                    if is_link
                        && cfg!(unix)
                        && !is_on_the_way
                        && !inside
                            .ancestors()
                            .any(|folder| is_dependency_folder(&rules.top.join(folder))) =>
                {
                    Entry::InnerLink(inside.into())
                }
                _ if real.iter().any(|above| above.starts_with(&target)) || is_ours(&target) => {
                    continue;
                }
                _ if rules.is_built && is_build_product(&target) => continue,
                _ if target.is_dir()
                    && !is_link
                    && !is_on_the_way
                    && is_dependency_folder(&target) =>
                {
                    Entry::Shared(target.clone())
                }
                _ if target.is_dir() => Entry::Folder,
                _ if target.is_file() => Entry::File(target.clone()),
                _ => continue,
            };
            self.bytes +=
                if matches!(found, Entry::File(_)) { target.metadata()?.len() } else { 0 };
            if self.bytes > MOST_MB * 1_000_000 || self.entries.len() >= MOST_ENTRIES {
                return Err(io::Error::other(format!(
                    "it has more than {MOST_MB} MB or {MOST_ENTRIES} files; put the program in a folder of its own"
                )));
            }
            let is_folder = matches!(found, Entry::Folder);
            self.entries.push((name.clone(), found));
            if is_folder {
                self.add_folder(
                    rules,
                    &name,
                    &iter::once(&*target).chain(real.iter().copied()).collect::<Vec<_>>(),
                )?;
            }
        }
        Ok(())
    }

    pub(super) fn copy_to(&self, top: &Path) -> io::Result<()> {
        fs::create_dir(top)?;
        self.entries.iter().try_for_each(|(name, entry)| {
            let copy = top.join(name);
            match entry {
                Entry::Folder => fs::create_dir(copy),
                Entry::File(real) => fs::copy(real, copy)
                    .map(drop)
                    .map_err(|error| io::Error::other(format!("{}: {error}", name.display()))),
                Entry::InnerLink(inside) => link(&top.join(inside), &copy),
                Entry::Shared(real) => link(real, &copy),
            }
        })
    }
}

/// One of our own copies, which may lie inside the folder.
fn is_ours(path: &Path) -> bool {
    let is_named_so =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("tilebase-"));
    is_named_so && path.parent() == std::env::temp_dir().canonicalize().ok().as_deref()
}

fn is_build_product(path: &Path) -> bool {
    let mut start = [0; 4];
    match path.is_dir() {
        true => {
            path.ends_with("target")
                || path.ends_with("__pycache__")
                || path.join("CMakeCache.txt").exists()
        }
        false => {
            path.is_file()
                && fs::File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && COMPILED.contains(&&start[..])
        }
    }
}

#[cfg(unix)]
fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

/// A symbolic link would need a privilege that most users lack. Only folders are linked here.
#[cfg(windows)]
fn link(target: &Path, name: &Path) -> io::Result<()> {
    junction::create(target, name)
}
