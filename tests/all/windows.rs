//! The commands that run other programs, on Windows. The tests in `cli` need a POSIX shell.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

/// The exit status and the output of a command that is given `tilebase solve` as the solver.
fn run(folder: &Path, ours: &[&str], solver: &[&str]) -> (Option<i32>, String) {
    let tilebase = std::path::absolute(env!("CARGO_BIN_EXE_tilebase")).unwrap();
    let output = Command::new(&tilebase)
        .args(ours)
        .args(["--count", "12", "--"])
        .arg(&tilebase)
        .arg("solve")
        .args(solver)
        .current_dir(folder)
        .env("TILEBASE_TABLES", folder.join("tables"))
        .output()
        .unwrap();
    (output.status.code(), String::from_utf8([output.stdout, output.stderr].concat()).unwrap())
}

#[test]
fn verify_passes_a_right_solver_and_fails_a_wrong_one() {
    let folder = TempDir::new().unwrap();
    let (status, report) = run(folder.path(), &["verify"], &["{file}"]);
    assert!(status == Some(0) && report.starts_with("PASSED"), "{report}");
    let (status, report) = run(folder.path(), &["verify"], &["-f", "moves", "--notation", "tile"]);
    assert!(status == Some(1) && report.contains("--notation tile"), "{report}");
}

#[test]
fn grade_builds_in_a_copy() {
    let folder = TempDir::new().unwrap();
    let work = folder.path().join("work");
    fs::create_dir(&work).unwrap();
    let (status, report) = run(folder.path(), &["grade", "work", "--build", "echo > built"], &[]);
    assert!(status == Some(0) && report.contains("100/100"), "{report}");
    assert_eq!(fs::read_dir(work).unwrap().count(), 0);
}
