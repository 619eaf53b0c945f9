//! Files of records: whatever could be a board, a goal, a size or an answer is used or reported.

use proptest::prelude::*;
use tilebase::advice::{Explain, PlainWords};
use tilebase::text::{ReadOptions, Reader, Record, Wants};

use crate::reference::{board, random, seeded_config, shuffled};

const A: &str = "4 1 3/7 2 6/5 8 0";
const B: &str = "8 6 7/2 5 4/3 0 1";

/// A record as `NAME BOARD -> GOAL = ANSWER`, with the parts that it has, or as `LINE! message`.
fn show(record: Record) -> String {
    let fields = record.fields.unwrap_or_default();
    let mut shown = match record.board {
        Ok(board) => board.to_string(),
        Err(error) => return format!("{}! {}", record.line, error.explain(&PlainWords)),
    };
    shown.insert_str(0, &fields.name.map(|name| format!("{} ", name.as_str())).unwrap_or_default());
    shown.extend(fields.goal.map(|goal| format!(" -> {goal}")));
    shown.extend(fields.answer.map(|answer| format!(" = {answer}")));
    shown
}

fn read(bytes: impl AsRef<[u8]>, set: impl FnOnce(&mut ReadOptions)) -> Vec<String> {
    let mut options = ReadOptions::default();
    set(&mut options);
    Reader::with_options(bytes.as_ref(), options).map(show).collect()
}

#[track_caller]
fn assert_refused(text: &str, wants: Wants, words: &str) {
    let found = read(text, |options| options.wants = wants);
    assert!(
        found.iter().any(|record| record.contains('!') && record.contains(words)),
        "{text}\n{found:?}"
    );
}

#[test]
fn no_row_vanishes() {
    for text in [
        "id,board\n# 1,413726580\n# 2,867254301",
        "{\"easy\":[{\"board\":\"413726580\"}],\"hard\":[{\"board\":\"867254301\"}]}",
        "{\"sets\":{\"a\":{\"cases\":[{\"start\":413726580}]},\"b\":[[{\"start\":867254301}]]}}",
        "[{\"board\":\"413726580\"}]\n[{\"board\":\"867254301\"}]",
        "#1: 413726580\n#2: 867254301",
        "413_726_58x\n8 6 7\n2 5 4\n3   1",
    ] {
        assert_eq!(read(text, |_| ()), [A, B], "{text}");
    }
    let open_quote = "name,board\n\"Ann,123456780\nBo,413726580\nCy,867254301";
    assert_refused(open_quote, Wants::Boards, "up to line 4 is not read");
    assert_refused(
        "Try 413726580 first\nid,board\n1,867254301",
        Wants::Boards,
        "\"Try\" is not a tile",
    );
    assert_refused("413726580 is the start: 867254301", Wants::Boards, "is");
    assert_refused("413726580\n2 6", Wants::Boards, "2! this is not a board");
    assert_refused("1 2 3 4 0 5 6 8", Wants::Boards, "7 is missing");
}

#[test]
fn goals_and_sizes_are_used() {
    for text in [
        "413726580 -> 867254301",
        "4 1 3/7 2 6/5 8 0 → 8 6 7/2 5 4/3 0 1",
        "Goal: 867254301\n413726580",
        "Start state:\n4 1 3\n7 2 6\n5 8 0\n\nGoal state:\n8 6 7\n2 5 4\n3 0 1",
        "Final state: 867254301\nInitial state: 413726580",
        "# goal: 867254301\n413726580",
        "Week 3\ntarget;start\n867254301;413726580",
        "{\"goal\":\"867254301\",\"cases\":[{\"board\":\"413726580\"}]}",
    ] {
        assert_eq!(read(text, |_| ()), [format!("{A} -> {B}")], "{text}");
    }
    for text in ["rows,cols,board\n3,2,412503", "{\"size\":\"3x2\",\"board\":[4,1,2,5,0,3]}"] {
        assert_eq!(read(text, |_| ()), ["4 1/2 5/0 3"], "{text}");
    }
    assert_refused("size,board\n4x4,413726580", Wants::Boards, "does not fit");
    assert_refused("board,koniec\n413726580,867254301", Wants::Boards, "goal column");
    assert_eq!(read("board,koniec\n413726580,867254301", |options| options.has_goal = true), [A]);
}

#[test]
fn a_column_is_chosen_or_asked_for() {
    let two = "board,solution,student_answer\n413726580,LL,RR";
    let unnamed = "board,answer,gpt\n413726580,LL,RR\n867254301,UU,down down";
    for text in [two, unnamed] {
        assert_refused(text, Wants::Answers, "answer column");
    }
    let choose = |options: &mut ReadOptions| {
        (options.wants, options.answer_column) = (Wants::Answers, Some("gpt".into()))
    };
    assert_eq!(read(unnamed, choose), [format!("{A} = RR"), format!("{B} = down down")]);
    let nested = "{\"task\":{\"start\":\"413726580\"},\"reply\":{\"text\":\"UU\"}}";
    let choose = |options: &mut ReadOptions| {
        options.wants = Wants::Answers;
        (options.board_column, options.answer_column) =
            (Some("task.start".into()), Some("reply.text".into()));
    };
    assert_eq!(read(nested, choose), [format!("{A} = UU")]);
    assert_eq!(read("q1,q2,q3,q4,board\n1,2,3,0,413726580", |_| ()), [A]);
    assert_refused("x1y1,x1y2,x2y1,x2y2\n1,2,3,0", Wants::Boards, "in doubt");
}

#[test]
fn labels_come_out_as_they_went_in() {
    assert_eq!(
        read("name,board\n\"Smith, \"\"Bob\"\"\",413726580", |_| ()),
        [format!("Smith, \"Bob\" {A}")]
    );
    let latin = b"name,board\nJos\xe9,413726580";
    assert!(read(latin, |_| ())[0].contains("the encoding setting"));
    assert_eq!(
        read(latin, |options| options.encoding = "latin1".parse().unwrap()),
        [format!("José {A}")]
    );
}

/// A header, if the form has one, and a row for each board.
fn file(form: usize, boards: &[String]) -> (&'static str, Vec<String>) {
    let rows = |write: &dyn Fn(usize, &str) -> String| {
        boards.iter().enumerate().map(|(id, board)| write(id, board)).collect()
    };
    match form {
        0 => ("", boards.to_vec()),
        1 => ("id,board,goal\n", rows(&|id, board| format!("{id},{board},first"))),
        2 => ("name;board\n", rows(&|id, board| format!("\"n; {id}\";\"{board}\""))),
        3 => ("", rows(&|id, board| format!("{{\"id\": {id}, \"board\": \"{board}\"}}"))),
        4 => ("", rows(&|_, board| format!("[{}]", board.replace(' ', ", ")))),
        _ => (
            "id,t1,t2,t3,t4,t5,t6,t7,t8,t9\n",
            rows(&|id, board| format!("{id},{}", board.replace(' ', ","))),
        ),
    }
}

proptest! {
    #![proptest_config(seeded_config(6000))]

    #[test]
    #[ignore = "slow"]
    fn damage_in_one_place_changes_only_its_row(
        (seed, form, row) in (any::<u64>(), 0..6usize, 0..5usize),
        (place, cut, insert) in (0..60usize, 0..2usize, "[0-9\",;# x{\\[]?"),
    ) {
        let random = &mut random(seed);
        let boards: Vec<_> = (0..4).map(|_| board(3, 3, &shuffled(9, random)).to_string().replace('/', " ")).collect();
        let (header, mut rows) = file(form, &boards);
        let mut header = header.to_owned();
        let whole = |header: &str, rows: &[String]| format!("{header}{}\n", rows.join("\n"));
        let clean = read(whole(&header, &rows), |_| ());
        prop_assert!(clean.len() == 4 && !clean.concat().contains('!'), "{:?}", clean);

        let line = rows.get_mut(row).unwrap_or(&mut header);
        prop_assume!(!line.is_empty());
        let place = place % line.trim_end().len();
        // Outside a table, that makes the line a comment.
        prop_assume!(place > 0 || insert != "#");
        line.replace_range(place..place + cut, &insert);
        let text = whole(&header, &rows);
        let found = read(&text, |_| ());
        let is_reported = found.iter().any(|record| record.contains('!'));
        // A header that no longer names a label or a named goal leaves every board as it was.
        let is_same = |index: usize| found[index] == clean[index] || (row == 4 && clean[index].contains(&found[index]));
        prop_assert!(is_reported || (found.len() == 4 && (0..4).all(|index| index == row || is_same(index))), "{}\n{:?}", text, found);
    }
}
