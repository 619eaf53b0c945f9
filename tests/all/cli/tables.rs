//! The table folder, when things go wrong.

use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::Stdio;
use std::time::Duration;

use super::Shell;

const TABLE: &str = "3x3-b0.v1.tilebase";
const SOLVE: &str = "tilebase solve 867254301 -f length";

#[test]
fn the_generator_reports_and_repeats_itself() {
    let shell = Shell::new();
    let summary = shell.expect(0, "tilebase-build-tables").out;
    assert!(
        ["built in", "181440", "depth  31", TABLE].iter().all(|part| summary.contains(part)),
        "{summary}"
    );
    assert!(shell.expect(0, "tilebase-build-tables --goal first").out.contains("already there"));
    shell.expect(0, &format!("tilebase-build-tables --force --tables other --jobs 1 && cmp other/{TABLE} tables/{TABLE}"));
    let announcement = shell.expect(0, "tilebase-build-tables --size 4x4").err;
    assert!(
        announcement.contains("(17 MB)")
            && announcement.contains("tables/4x4-p00f7-b3.v2.tilebase")
    );
    shell.refuses("tilebase-build-tables --size 6x6", "up to 12 cells");
    shell.refuses("tilebase-build-tables --large", "--size 4x4");
}

#[test]
fn damage_is_one_line_and_a_rebuild() {
    let shell = Shell::new();
    assert_eq!(shell.expect(0, SOLVE).err, "");
    for damage in ["echo hello >", ": >", "mkfifo"] {
        shell.expect(
            1,
            &format!("rm tables/{TABLE}; {damage} tables/{TABLE}; tilebase tables check"),
        );
        let done = shell.expect(0, SOLVE);
        assert!(
            done.out == "31\n" && done.err.lines().count() == 1 && done.err.contains("rebuilding"),
            "{done:?}"
        );
        assert!(shell.expect(0, "tilebase tables check").out.contains("local rules"));
    }
    assert_eq!(
        shell.expect(0, &format!("rm tables/{TABLE}; mkdir tables/{TABLE}; {SOLVE}")).out,
        "31\n"
    );
}

#[test]
fn only_our_own_files_are_listed_and_removed() {
    let shell = Shell::new();
    shell.expect(
        0,
        &format!(
            "{SOLVE} 1230; cd tables; touch notes.txt 3x3-b0.v2.tilebase {TABLE}.bak {TABLE}.part"
        ),
    );
    assert_eq!(shell.expect(0, "tilebase tables list -f json").json().len(), 2);
    assert_eq!(
        shell.expect(0, "tilebase tables remove --size 2x2 -f json").summary()["table"],
        "2x2 table"
    );
    shell.expect(0, "tilebase tables remove");
    assert_eq!(shell.list("tables"), [&format!("{TABLE}.bak"), "3x3-b0.v2.tilebase", "notes.txt"]);
    assert_eq!(shell.expect(0, "tilebase tables path --tables elsewhere").out, "elsewhere\n");
    assert_eq!(
        shell.expect(0, "TILEBASE_TABLES= XDG_CACHE_HOME=/cache tilebase tables path").out,
        "/cache/tilebase\n"
    );
}

#[test]
fn racing_first_runs_all_succeed() {
    let shell = Shell::new();
    let board = "'3 5 10 15/12 7 2 0/4 6 13 1/9 11 8 14'";
    let done = shell.expect(
        0,
        &format!(
            "for run in 1 2 3 4 5 6 7 8; do ({SOLVE} {board} | xargs || echo failed) & done; wait"
        ),
    );
    assert_eq!(
        (done.out, done.err.matches("building the 4x4 pattern table of 7 tiles (").count()),
        ("31 58\n".repeat(8), 2)
    );
    assert_eq!(shell.list("tables").iter().filter(|name| !name.ends_with(".lock")).count(), 3);
    shell.expect(0, "tilebase tables check");
}

#[test]
fn a_killed_build_leaves_nothing_that_passes_for_a_table() {
    let shell = Shell::new();
    let kill_when = |is_time: &dyn Fn(u32) -> bool| {
        let mut build = shell
            .command("exec tilebase-build-tables --size 2x5 --force")
            .stdout(Stdio::null())
            .spawn()
            .unwrap();
        let _ = (0..).find(|&tick| {
            is_time(tick) || build.try_wait().unwrap().is_some() || {
                std::thread::sleep(Duration::from_micros(100));
                false
            }
        });
        build.kill().unwrap();
        build.wait().unwrap();
        assert!(shell.list("tables").len() <= 3);
        shell.expect(0, "tilebase tables check && rm -f tables/*.tilebase");
    };
    (0..30).for_each(|point| kill_when(&|tick| tick == 5 * point));
    (0..5).for_each(|_| kill_when(&|_| shell.path("tables/5x2-b0.v1.tilebase.part").exists()));
    shell.expect(0, "tilebase-build-tables --size 2x5 && tilebase tables check");
    assert_eq!(shell.list("tables"), ["5x2-b0.v1.tilebase", "5x2-b0.v1.tilebase.lock"]);
}

#[test]
fn a_failed_write_leaves_no_file_and_still_answers() {
    let shell = Shell::new();
    let done = shell.expect(0, &format!("ulimit -f 100; {SOLVE}"));
    assert!(done.out == "31\n" && done.err.contains("from memory"), "{done:?}");
    shell.refuses("ulimit -f 100; tilebase-build-tables", "cannot write");
    assert_eq!(shell.list("tables"), [format!("{TABLE}.lock")]);
    assert_eq!(shell.expect(0, &format!("{SOLVE} --tables /dev/null/tables")).out, "31\n");
}

#[test]
fn a_read_only_folder_is_read_and_otherwise_left_alone() {
    let shell = Shell::new();
    shell.expect(0, "umask 022; tilebase solve 1230; cp \"$(command -v tilebase)\" .; chmod 555 tables; chmod 755 .");
    assert_eq!(
        shell.path("tables/2x2-b0.v1.tilebase").metadata().unwrap().permissions().mode() & 0o777,
        0o444
    );
    let mut command = shell.command("./tilebase solve 1230 867254301 -f length");
    // The superuser can write anywhere, so it runs this as nobody.
    if shell.run("id -u").out == "0\n" {
        command.uid(65534);
    }
    let output = command.output().unwrap();
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(0), &b"0\n31\n"[..]));
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("from memory").count(), 1);
    assert_eq!(shell.list("tables").len(), 2);
    shell.expect(0, "chmod 755 tables");
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_without_enough_memory_says_so() {
    Shell::new().refuses(
        "ulimit -d 100000; tilebase solve '1 2 3 4/5 6 7 8/9 10 0 11'",
        "not enough memory",
    );
}
