//! A fresh working folder that looks like the real one, but lacks the solver's output file.
//!
//! Small files and folders are copied, so that a script which writes beside its own real path writes
//! into the copy. Large ones, such as `target` and `.venv`, are linked, which keeps it quick. Whatever
//! the command names is always a file of the copy's own, in folders of its own.

use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::{fs, io};

use super::family::hold_starts;

/// What may be copied for one run.
const ALLOWANCE: Cost = Cost { entries: 256, bytes: 8 << 20 };

#[derive(Clone, Copy, Default)]
struct Cost {
    entries: usize,
    bytes: u64,
}

pub(super) struct Mirror<'a> {
    /// The real working folder.
    working: PathBuf,
    /// The highest real folder that is mirrored, and its copy.
    top: PathBuf,
    copy: &'a Path,
    /// The real path of the output file.
    output: Option<PathBuf>,
    /// The real paths that the command names.
    named: Vec<PathBuf>,
    spent: Cost,
}

impl<'a> Mirror<'a> {
    /// `output` is relative, and stays inside the working folder.
    pub(super) fn new(working: &Path, copy: &'a Path, output: Option<&Path>) -> Mirror<'a> {
        let working = without_dots(working);
        let output = output.map(|name| without_dots(&working.join(name)));
        Mirror {
            top: working.clone(),
            working,
            copy,
            output,
            named: Vec::new(),
            spent: Cost::default(),
        }
    }

    /// Makes the copy, points absolute arguments into it, and returns its working folder.
    pub(super) fn build(mut self, arguments: &mut [OsString]) -> io::Result<PathBuf> {
        let climbs = |argument: &OsString| {
            argument.to_string_lossy().replace('\\', "/").matches("../").count()
        };
        let parents = arguments.iter().map(climbs).max().unwrap_or(0);
        self.top =
            self.working.ancestors().take(parents + 1).last().unwrap_or(&self.working).into();
        for argument in arguments {
            let real = without_dots(&self.working.join(&*argument));
            let is_ours = (real.exists() || Some(&real) == self.output.as_ref())
                && !self.copy.parent().is_some_and(|scratch| real.starts_with(scratch));
            if let Some(copy) = self.copy_of(&real).filter(|_| is_ours) {
                if Path::new(argument).is_absolute() {
                    *argument = copy.into();
                }
                self.named.push(real);
            }
        }
        let _no_starts = hold_starts();
        self.folder(&self.top.clone(), self.copy)?;
        let working = self.copy_of(&self.working).unwrap_or_default();
        fs::create_dir_all(
            self.output
                .as_ref()
                .and_then(|output| self.copy_of(output.parent()?))
                .unwrap_or_else(|| working.clone()),
        )?;
        Ok(working)
    }

    fn copy_of(&self, real: &Path) -> Option<PathBuf> {
        Some(self.copy.join(real.strip_prefix(&self.top).ok()?))
    }

    /// Whether a real path must be the copy's own: it is, or leads to, something that matters.
    fn is_needed(&self, real: &Path) -> bool {
        self.named
            .iter()
            .chain(&self.output)
            .chain([&self.working])
            .any(|needed| needed.starts_with(real))
    }

    fn folder(&mut self, real: &Path, copy: &Path) -> io::Result<()> {
        fs::create_dir(copy)?;
        let mut entries: Vec<_> = fs::read_dir(real)?
            .flat_map(|entry| entry.and_then(|entry| Ok((entry.metadata()?, entry.path()))))
            .collect();
        // Scripts are small, so the smallest files come first.
        entries.sort_by_key(|(kind, path)| (kind.is_dir(), kind.len(), path.clone()));
        for (kind, path) in entries {
            // Where file names ignore case, `Output.txt` would be the stale output too.
            let is_output = self
                .output
                .as_ref()
                .is_some_and(|output| output.as_os_str().eq_ignore_ascii_case(&path));
            let holds_copy = self.copy.starts_with(&path);
            if !is_output && (!holds_copy || self.is_needed(&path)) {
                self.entry(&path, &copy.join(path.file_name().unwrap_or_default()), &kind)?;
            }
        }
        Ok(())
    }

    fn entry(&mut self, real: &Path, copy: &Path, kind: &fs::Metadata) -> io::Result<()> {
        let leads_to_output = self.output.as_ref().is_some_and(|output| output.starts_with(real));
        let is_copied = self.is_needed(real) || self.affords(real, kind);
        if kind.is_symlink() && !leads_to_output {
            // A link to something that is mirrored leads to its copy.
            let target = fs::read_link(real)
                .map(|target| without_dots(&real.with_file_name("").join(target)))?;
            return if cfg!(unix) {
                link(&self.copy_of(&target).unwrap_or(target), copy)
            } else {
                link(real, copy)
            };
        }
        if real.is_dir() && is_copied {
            // What cannot be listed can still be linked.
            return if fs::read_dir(real).is_ok() {
                self.folder(real, copy)
            } else {
                link(real, copy)
            };
        }
        self.spent = Cost {
            entries: self.spent.entries + usize::from(is_copied),
            bytes: self.spent.bytes
                + kind.len() * u64::from(is_copied && kind.len() <= ALLOWANCE.bytes),
        };
        match is_copied && kind.is_file() {
            // A large program is not written to, and a second name gives it a real path in the copy.
            true if kind.len() > ALLOWANCE.bytes && fs::hard_link(real, copy).is_ok() => Ok(()),
            true if fs::copy(real, copy).is_ok() => Ok(()),
            _ => link(real, copy),
        }
    }

    /// Whether all of a file or folder fits in what is left of the allowance.
    fn affords(&self, real: &Path, kind: &fs::Metadata) -> bool {
        fn add(cost: &mut Cost, real: &Path, kind: &fs::Metadata) -> bool {
            *cost = Cost {
                entries: cost.entries + 1,
                bytes: cost.bytes + if kind.is_file() { kind.len() } else { 0 },
            };
            let inside = || fs::read_dir(real).into_iter().flatten().flatten();
            let is_within = cost.entries <= ALLOWANCE.entries && cost.bytes <= ALLOWANCE.bytes;
            is_within
                && (!kind.is_dir()
                    || inside().all(|entry| {
                        entry.metadata().is_ok_and(|kind| add(cost, &entry.path(), &kind))
                    }))
        }
        add(&mut self.spent.clone(), real, kind)
    }
}

/// An absolute path with its `.` and `..` worked out.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => _ = plain.pop(),
            part => plain.push(part),
        }
    }
    plain
}

#[cfg(unix)]
pub(super) fn link(target: &Path, name: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, name)
}

/// A symbolic link would need a privilege that most users lack. These kinds need none.
#[cfg(windows)]
pub(super) fn link(target: &Path, name: &Path) -> io::Result<()> {
    if !target.is_dir() {
        return fs::hard_link(target, name).or_else(|_| fs::copy(target, name).map(drop));
    }
    junction::create(target, name).or_else(|_| {
        fs::create_dir_all(name)?;
        fs::read_dir(target)?.try_for_each(|entry| {
            entry.and_then(|entry| link(&entry.path(), &name.join(entry.file_name())))
        })
    })
}
