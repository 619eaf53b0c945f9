//! What `verify` and `grade` leave unharmed, and what does not harm them.

use serde_json::json;

use super::Shell;

#[test]
fn a_copy_holds_no_link_to_the_users_files() {
    let shell = Shell::new();
    let files = "mkdir work; cd work; head -c 9000000 /dev/zero > large; touch $(seq 1500); \
        echo mine > ../outside; ln -s ../outside link; ln -s .. up; ln -s \"$PWD/7\" absolute";
    shell.expect(0, files);
    shell.write("work/main.sh", "for name in large 1499 link absolute up/outside; do echo x > $name; done 2>&-; student none");
    let checksums = || shell.expect(0, "cksum outside work/large work/1499 work/7").out;
    let before = checksums();
    shell.expect(0, "tilebase grade -n 5 work -- sh main.sh");
    shell.expect(0, "cd work; tilebase verify -n 5 --output-file out.txt -- sh main.sh");
    assert_eq!(checksums(), before);
    let refused = shell.expect(1, "truncate -s 600M work/huge; tilebase grade work -- sh main.sh");
    assert!(refused.out.contains("more than 500 MB"), "{}", refused.out);
}

#[test]
#[ignore = "slow"]
fn one_long_answer_does_not_end_the_gradebook() {
    let shell = Shell::new();
    shell.expect(0, "mkdir long right; echo 'student none' > right/main");
    shell.write("long/main", "cat; yes R99 | head -c 1000000 | tr '\\n' ' '");
    let rows = shell.expect(1, "tilebase grade -n 5 -f json long right -- sh main").json();
    assert_eq!(json!([rows[0]["score"], rows[1]["score"]]), json!([0, 100]));
}

#[cfg(target_os = "linux")]
#[test]
fn exit_statuses_survive_an_ignored_sigchld() {
    Shell::new().expect(0, "env --ignore-signal=CHLD tilebase verify -n 5 -- student none");
}

#[test]
fn nothing_of_the_users_is_harmed() {
    let shell = Shell::new();
    shell.expect(0, "bash -c 'tilebase verify -n 5 -- student none > >(sleep 0.2; cat > log)'");
    shell.expect(0, "grep PASSED log");

    shell.write("out.txt", "mine");
    shell.write("beside.sh", "student none > \"$(dirname \"$(realpath \"$0\")\")/out.txt\"");
    shell.expect(0, "tilebase verify -n 5 --output-file out.txt -- sh beside.sh");
    assert_eq!(shell.expect(0, "cat out.txt").out, "mine");

    let page = "<html><body><svg></svg></body></html>";
    shell.write("page.html", page);
    shell.refuses("tilebase solve 123456078 --svg page.html", "page.html");
    assert_eq!(shell.expect(0, "cat page.html").out, page);
    shell.expect(0, "tilebase solve 123456078 --svg a.svg; cp a.svg old.svg");
    shell.refuses("ulimit -f 1; tilebase solve 867254301 --svg a.svg -f length", "a.svg");
    shell.expect(0, "cmp a.svg old.svg");
}

#[test]
fn a_hangup_that_is_ignored_stays_ignored() {
    let shell = Shell::new();
    shell.write("solver.sh", "kill -HUP $PPID; student none");
    shell.expect(0, "trap '' HUP; tilebase verify -n 5 -- sh solver.sh");
}

#[cfg(target_os = "linux")]
#[test]
fn children_are_reaped_as_the_run_goes() {
    let shell = Shell::new();
    let script = "(true &); cat /proc/$PPID/task/*/children | wc -w >> counts; student none";
    super::verifying::verify(&shell, 0, "-n 100 --depth 0..12 --jobs 2", script);
    let most: usize = shell.expect(0, "sort -n counts | tail -n 1").out.trim().parse().unwrap();
    assert!(most < 20, "{most}");
}
