//! A copy of a program's folder. Nothing in it leads back to the real one: what is not needed is left
//! out, and the rest is copied.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use super::leftovers::{is_build_product, is_cmake_cache, is_environment, is_target_folder};

const MOST_MB: u64 = 500;
const MOST_ENTRIES: usize = 20_000;
/// A script in a Python environment is smaller than this.
const LARGEST_SCRIPT: u64 = 64 << 10;

enum Entry {
    Folder,
    /// With the real path of its contents.
    File(PathBuf),
    /// A file of a Python environment that may have the real folder's path in it.
    Script(PathBuf),
    /// A link to a place in the copy, named from the top of that.
    InnerLink(PathBuf),
    /// An environment's link to the system's Python.
    Interpreter(PathBuf),
}

/// What a copy holds. It is listed first, so that a folder that is too large is refused quickly.
pub(super) struct Listing<'a> {
    rules: &'a Rules<'a>,
    /// Each is named from the top. A folder comes before its contents.
    entries: Vec<(PathBuf, Entry)>,
    bytes: u64,
}

pub(super) struct Rules<'a> {
    /// The folder that is copied, with no links in its path.
    pub(super) top: &'a Path,
    pub(super) purpose: Purpose,
    /// The text of the commands and of the scripts that they name. It shows which bulky folders are needed.
    pub(super) commands: &'a str,
    /// Whether the program may be JavaScript.
    pub(super) needs_node_modules: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Run,
    /// What an earlier build has made is left out, so that the program comes from its source.
    Build,
    /// The folder is a copy of ours that has been built. All of it is needed.
    RunWhatWeBuilt,
}

impl Rules<'_> {
    /// `name` is the path from the top, and `real` is where that leads.
    fn leaves_out(&self, name: &Path, real: &Path) -> bool {
        if self.purpose == Purpose::RunWhatWeBuilt {
            return false;
        }
        if self.is_in(name, is_environment) {
            return name.ends_with("__pycache__");
        }
        if name.components().any(|part| part.as_os_str() == "node_modules") {
            return !self.needs_node_modules;
        }
        if name.ends_with(".git") || name.ends_with("__pycache__") || is_cmake_cache(real) {
            return true;
        }
        if is_environment(real) {
            return !self.is_named(name);
        }
        if self.purpose == Purpose::Build {
            return is_build_product(real);
        }
        // Of a build's many files, only those are needed that a command names.
        let is_output = is_target_folder(real) || self.is_in(name, is_target_folder);
        is_output
            && !self.is_named(name)
            && !name.ancestors().skip(1).any(|folder| self.is_named_whole(folder))
    }

    /// Whether one of the folders above a path passes a test.
    fn is_in(&self, name: &Path, test: fn(&Path) -> bool) -> bool {
        name.ancestors()
            .skip(1)
            .any(|folder| folder != Path::new("") && test(&self.top.join(folder)))
    }

    /// Whether a command names a path, or something below it.
    fn is_named(&self, name: &Path) -> bool {
        self.commands.contains(&with_slashes(name))
    }

    fn is_named_whole(&self, folder: &Path) -> bool {
        let folder = with_slashes(folder);
        let ends_there = |(start, _): (usize, &str)| {
            let rest = self.commands[start + folder.len()..].trim_start_matches('/');
            !rest.starts_with(|c: char| c.is_alphanumeric() || "._-".contains(c))
        };
        !folder.is_empty() && self.commands.match_indices(&folder).any(ends_there)
    }
}

fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

impl<'a> Listing<'a> {
    pub(super) fn new(rules: &'a Rules<'a>) -> io::Result<Listing<'a>> {
        let mut listing = Listing { rules, entries: Vec::new(), bytes: 0 };
        listing.add_folder(Path::new(""), &mut vec![rules.top.to_owned()])?;
        Ok(listing)
    }

    /// `above` has the real folders that lead to this one, and this one last. Returns whether anything
    /// was left out.
    fn add_folder(&mut self, folder: &Path, above: &mut Vec<PathBuf>) -> io::Result<bool> {
        let mut has_left_out = false;
        for entry in fs::read_dir(&above[above.len() - 1])? {
            let entry = entry?;
            let name = folder.join(entry.file_name());
            // A broken link is left out, and so is one that leads up the tree.
            let Ok(real) = entry.path().canonicalize() else { continue };
            if above.iter().any(|folder| folder.starts_with(&real)) || is_our_copy(&real) {
                continue;
            }
            if self.rules.leaves_out(&name, &real) {
                has_left_out = true;
                continue;
            }
            let Some(found) = self.entry(&name, &real, entry.file_type()?.is_symlink())? else {
                continue;
            };
            let is_folder = matches!(found, Entry::Folder);
            self.push(name.clone(), found)?;
            if is_folder {
                let count = self.entries.len();
                above.push(real);
                let has_lost_some = self.add_folder(&name, above)?;
                above.pop();
                // A folder that held only products was made by the build, which may make it again.
                if self.rules.purpose == Purpose::Build
                    && has_lost_some
                    && self.entries.len() == count
                {
                    self.entries.pop();
                    has_left_out = true;
                }
            }
        }
        Ok(has_left_out)
    }

    fn entry(&self, name: &Path, real: &Path, is_link: bool) -> io::Result<Option<Entry>> {
        let is_in_environment = self.rules.is_in(name, is_environment);
        // Windows lets few users make links.
        if is_link && cfg!(unix) {
            match real.strip_prefix(self.rules.top) {
                Ok(inside)
                    if !inside
                        .ancestors()
                        .any(|part| self.rules.leaves_out(part, &self.rules.top.join(part))) =>
                {
                    return Ok(Some(Entry::InnerLink(inside.into())));
                }
                Err(_) if is_in_environment && is_build_product(real) => {
                    return Ok(Some(Entry::Interpreter(real.into())));
                }
                _ => {}
            }
        }
        if real.is_dir() {
            return Ok(Some(Entry::Folder));
        }
        if !real.is_file() {
            return Ok(None);
        }
        let is_command = name
            .parent()
            .is_some_and(|folder| folder.ends_with("bin") || folder.ends_with("Scripts"));
        let may_have_path = is_command || name.extension().is_some_and(|ending| ending == "pth");
        if is_in_environment && may_have_path && real.metadata()?.len() < LARGEST_SCRIPT {
            return Ok(Some(Entry::Script(real.into())));
        }
        Ok(Some(Entry::File(real.into())))
    }

    fn push(&mut self, name: PathBuf, entry: Entry) -> io::Result<()> {
        if let Entry::File(real) = &entry {
            self.bytes += real.metadata()?.len();
        }
        self.entries.push((name, entry));
        let is_too_large = self.bytes > MOST_MB * 1_000_000 || self.entries.len() > MOST_ENTRIES;
        if is_too_large && self.rules.purpose != Purpose::RunWhatWeBuilt {
            return Err(io::Error::other(format!(
                "it has more than {MOST_MB} MB or {MOST_ENTRIES} files; put the program in a folder of its own"
            )));
        }
        Ok(())
    }

    /// `date_of` gives a file's date in the copy, from its name and its real date.
    pub(super) fn copy_to(
        &self,
        top: &Path,
        date_of: impl Fn(&Path, SystemTime) -> SystemTime,
    ) -> io::Result<()> {
        fs::create_dir(top)?;
        for (name, entry) in &self.entries {
            let copy = top.join(name);
            let copied = match entry {
                Entry::Folder => fs::create_dir(copy),
                Entry::File(real) => {
                    copy_file(real, &copy, date_of(name, real.metadata()?.modified()?))
                }
                Entry::Script(real) => self.copy_script(real, &copy, top),
                Entry::InnerLink(inside) => link(&top.join(inside), &copy),
                Entry::Interpreter(real) => link(real, &copy),
            };
            copied.map_err(|error| io::Error::other(format!("{}: {error}", name.display())))?;
        }
        Ok(())
    }

    /// `pip` and `activate` have their environment's path in them, and would work on the real one.
    fn copy_script(&self, real: &Path, copy: &Path, top: &Path) -> io::Result<()> {
        let Ok(text) = fs::read_to_string(real) else { return fs::copy(real, copy).map(drop) };
        fs::write(copy, text.replace(&*self.rules.top.to_string_lossy(), &top.to_string_lossy()))?;
        fs::set_permissions(copy, real.metadata()?.permissions())
    }
}

fn copy_file(real: &Path, copy: &Path, date: SystemTime) -> io::Result<()> {
    let mut from = fs::File::open(real)?;
    let mut to = fs::File::create_new(copy)?;
    io::copy(&mut from, &mut to)?;
    to.set_modified(date)?;
    to.set_permissions(from.metadata()?.permissions())
}

/// One of our own temporary folders, which may lie inside the folder.
fn is_our_copy(path: &Path) -> bool {
    let is_named_so =
        path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("tilebase-"));
    is_named_so && path.parent() == std::env::temp_dir().canonicalize().ok().as_deref()
}

#[cfg(unix)]
fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

#[cfg(not(unix))]
fn link(_target: &Path, _name: &Path) -> io::Result<()> {
    unreachable!("links are listed only on Unix")
}
