//! The two programs, run as a user would from a POSIX shell.

mod checking;
mod commands;
mod datasets;
mod detecting;
mod examples;
mod fairness;
mod grading;
mod harmless;
mod hints;
mod manual;
mod matching;
mod rubrics;
mod solving;
mod sources;
mod tables;
mod verifying;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

/// A folder with the `student` example in it. `cargo test --test` does not build examples.
static EXAMPLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR"));
    let build = TempDir::new_in(&folder).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/student.rs");
    assert!(
        Command::new("rustc")
            .args(["-O", "--edition=2024", source, "--out-dir"])
            .arg(build.path())
            .status()
            .unwrap()
            .success()
    );
    std::fs::rename(build.path().join("student"), folder.join("student")).unwrap();
    folder
});

/// The folder of the interpreter itself. A version manager's `python3` takes ten times as long to start.
static PYTHON_FOLDER: LazyLock<String> = LazyLock::new(|| {
    let script = "import os, sys; print(os.path.dirname(sys.executable), end='')";
    let output = Command::new("python3").args(["-c", script]).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
});

/// An empty working folder, with its own table folder in `tables`.
struct Shell(TempDir);

#[derive(Debug)]
struct Done {
    status: i32,
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Shell {
        Shell(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::write(self.path(name), text).unwrap();
    }

    /// The names in a folder, sorted; none if it is missing.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, script: &str) -> Command {
        let programs = Path::new(env!("CARGO_BIN_EXE_tilebase")).parent().unwrap();
        let path = format!(
            "{}:{}:{}:{}",
            programs.display(),
            EXAMPLES.display(),
            *PYTHON_FOLDER,
            std::env::var("PATH").unwrap()
        );
        let mut command = Command::new("sh");
        command.args(["-c", script]).current_dir(self.0.path()).stdin(Stdio::null());
        command
            .env("PATH", path)
            .env("TILEBASE_TABLES", self.path("tables"))
            .env("COLUMNS", "80")
            .env_remove("CLICOLOR_FORCE");
        command
    }

    fn run(&self, script: &str) -> Done {
        let output = self.command(script).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert!(!err.contains("panicked"), "{script}\n{err}");
        Done { status: output.status.code().unwrap_or(-1), out, err }
    }

    /// Runs a script, and asserts its exit status.
    #[track_caller]
    fn expect(&self, status: i32, script: &str) -> Done {
        let done = self.run(script);
        assert_eq!(
            done.status,
            status,
            "{script}\n{}{}",
            &done.out[done.out.floor_char_boundary(done.out.len().saturating_sub(2000))..],
            done.err
        );
        done
    }

    /// Asserts that a script is refused, with some words in its message.
    #[track_caller]
    fn refuses(&self, script: &str, words: &str) {
        let done = self.expect(2, script);
        assert!(done.err.contains(words), "{script}\n{}", done.err);
    }
}

impl Done {
    fn json(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    fn summary(&self) -> Value {
        self.json().pop().unwrap()
    }
}
