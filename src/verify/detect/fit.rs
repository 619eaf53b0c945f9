//! How well a program's replies to a few probes fit the boards that it was given.

use super::output::{Learned, learn};
use super::probes::Probed;
use crate::Board;
use crate::text::answers::{Fact, FactKind, Facts, Label, outline};
use crate::text::{Answer, Dialect, Doubt};
use crate::verify::judging::{Grader, OutputFormat, Reading, Remedy, Role, Verdict};
use crate::verify::subject::{Finish, Reply};

/// Of an output that was cut off, only so many bytes are searched for boards.
const OUTPUT_START: usize = 4096;
/// A longer output would take too long to read under every convention.
pub(super) const LONG_OUTPUT: usize = 100_000;

/// How far a recipe got, from the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    /// It failed, hung, printed nothing or asked for more input.
    Failed,
    /// It solves a board of its own.
    OwnBoard,
    /// What it prints does not depend on the board.
    SameOutput,
    /// What it prints changes with its input, which it may have taken for something else.
    Varies,
    /// It has seen the board, but we cannot read what it says.
    Unreadable,
    /// Nothing is right, but it has plainly understood the board.
    Understood,
    /// So many answers are right under some conventions, and so many as they are.
    Right { somehow: usize, as_given: usize },
}

impl Fit {
    /// One right answer may be luck.
    const ENOUGH: usize = 2;

    pub(super) fn is_right_somehow(self) -> bool {
        matches!(self, Fit::Right { somehow: Fit::ENOUGH.., .. })
    }

    pub(super) fn is_right(self) -> bool {
        matches!(self, Fit::Right { as_given: Fit::ENOUGH.., .. })
    }

    pub(super) fn ignores_board(self) -> bool {
        matches!(self, Fit::OwnBoard | Fit::SameOutput)
    }
}

/// The replies of one attempt.
#[derive(Clone, Copy)]
pub(super) struct Evidence<'a> {
    pub(super) goal: &'a Board,
    pub(super) dialect: &'a Dialect,
    /// The reading that the user has asked for.
    pub(super) reading: Reading,
    pub(super) probes: &'a [Probed],
}

#[derive(Default)]
struct RightCounts {
    with_any_ending: usize,
    with_good_ending: usize,
}

/// A board in an output.
pub(super) struct ShownBoard {
    pub(super) board: Board,
    pub(super) is_called_goal: bool,
}

impl Evidence<'_> {
    /// The fit, and the reading under which most answers are right.
    pub(super) fn assess(&self) -> (Fit, Reading) {
        let lenient = self.lenient_reading();
        if self.has_same_output() {
            let has_ended = self.probes.iter().all(|probe| probe.reply.finish() == Finish::Normal);
            return (if has_ended { Fit::SameOutput } else { Fit::Failed }, lenient);
        }
        let answered = self.answered().count();
        let is_long = self.answered().any(|probe| probe.reply.output.len() > LONG_OUTPUT);
        let mut somehow = 0;
        let mut as_given = 0;
        let mut best_reading = lenient;
        Remedy::simplest(self.goal, lenient, &[], |_, reading| {
            let right = self.count_right(reading);
            if reading == lenient {
                as_given = right.with_good_ending;
            }
            if right.with_any_ending > somehow {
                somehow = right.with_any_ending;
                best_reading = reading;
            }
            somehow == answered || is_long
        });
        if somehow == 0 {
            return (self.fit_without_right_answer(lenient), lenient);
        }
        (Fit::Right { somehow, as_given }, best_reading)
    }

    /// A path of any length, and by any search, shows that the board was understood.
    pub(super) fn lenient_reading(&self) -> Reading {
        Reading { require_path: false, any_length: true, search: None, ..self.reading }
    }

    pub(super) fn learn(&self, reading: Reading) -> Learned {
        learn(&self.grader(reading, &OutputFormat::default()), self.probes)
    }

    pub(super) fn grader<'g>(&'g self, reading: Reading, format: &'g OutputFormat) -> Grader<'g> {
        Grader { goal: self.goal, reading, dialect: self.dialect, format }
    }

    /// The replies that we did not cut off, apart from that to the solved board.
    pub(super) fn answered(&self) -> impl Iterator<Item = &Probed> {
        self.probes.iter().filter(|probe| {
            probe.case.board != *self.goal
                && !probe.reply.finish().is_cut_off()
                && !probe.reply.output.is_empty()
        })
    }

    fn count_right(&self, reading: Reading) -> RightCounts {
        let format = self.learn(reading).format;
        let grader = self.grader(reading, &format);
        // A wrong path that is read backwards must not pass for a trace beside a right length.
        let is_about_path = Remedy::between(self.reading, reading).is_about_path();
        let mut right = RightCounts::default();
        for Probed { case, reply } in self.answered() {
            let judgement = grader.grade_output(case, &reply.output).judgement;
            if judgement.passed && (judgement.has_path || !is_about_path) {
                right.with_any_ending += 1;
                let has_ended_well = reply.finish() == Finish::Normal
                    || grader.grade_reply(case, reply).judgement.passed;
                right.with_good_ending += usize::from(has_ended_well);
            }
        }
        right
    }

    /// Whether its first answer is meant for this goal: it ends there, or is about as long as it should be.
    pub(super) fn aims_at_goal(&self) -> bool {
        let first = &self.probes[0];
        if first.reply.finish().is_cut_off() {
            return false;
        }
        let format = self.learn(self.reading).format;
        let graded =
            self.grader(self.reading, &format).grade_output(&first.case, &first.reply.output);
        let depth = first.case.depth().unwrap_or(0) as u32;
        graded.judgement.length.is_some_and(|length| length > 0 && length.abs_diff(depth) <= 2)
            || self.boards_shown(first).last().is_some_and(|last| last.board == *self.goal)
    }

    /// Times, which are seldom whole numbers, do not count.
    pub(super) fn has_same_output(&self) -> bool {
        let [first, others @ ..] = self.probes else { return false };
        if others.is_empty()
            || first.reply.output.is_empty()
            || self.probes.iter().any(|probe| probe.reply.finish().is_cut_off())
        {
            return false;
        }
        let lines = |probe: &Probed| probe.reply.output.lines().count();
        let is_same = |probe: &Probed| {
            lines(probe) == lines(first)
                && outline(&probe.reply.output) == outline(&first.reply.output)
        };
        others.iter().all(is_same)
    }

    fn fit_without_right_answer(&self, reading: Reading) -> Fit {
        let Learned { format, has_solved_one, .. } = self.learn(reading);
        let grader = self.grader(reading, &format);
        if self.probes[0].reply.finish() == Finish::AskedForMore {
            return Fit::Failed;
        }
        if has_solved_one
            || format.is_by_columns
            || self.shows_neighbour()
            || self.lengths_follow_depths(&grader)
            || self.knows_solved_board(&grader)
        {
            return Fit::Understood;
        }
        if self.probes[0].reply.finish() != Finish::Normal || self.probes[0].reply.output.is_empty()
        {
            return Fit::Failed;
        }
        if self.probes.iter().all(|probe| self.shows_other_path(probe)) {
            return Fit::OwnBoard;
        }
        let repeats_one_board = |probe: &Probed| {
            grader.grade_output(&probe.case, &probe.reply.output).doubt == Some(Doubt::SameBoard)
        };
        if self.probes.len() > 1 && self.answered().any(repeats_one_board) {
            return Fit::Understood;
        }
        if self.is_about_board(&grader) { Fit::Unreadable } else { Fit::Varies }
    }

    /// Whether every answer is unreadable, and yet shows its board, its length, or a line for each step.
    fn is_about_board(&self, grader: &Grader<'_>) -> bool {
        let is_unreadable = |probe: &Probed| {
            grader.grade_reply(&probe.case, &probe.reply).judgement.verdict == Verdict::Unreadable
        };
        let shows_board = |probe: &Probed| {
            self.boards_shown(probe).iter().any(|one| one.board == probe.case.board)
        };
        let follows_depth = |role: &Role| matches!(role, Role::Length(_) | Role::UnreadStep);
        self.answered().all(is_unreadable)
            && (self.answered().all(shows_board) || grader.format.roles.values().any(follows_depth))
    }

    /// Whether each output has a board that is one move from its probe. An echo of the input has none.
    pub(super) fn shows_neighbour(&self) -> bool {
        let shows_neighbour = |probe: &Probed| {
            let neighbours: Vec<Board> = probe.case.board.neighbours().collect();
            self.boards_shown(probe).iter().any(|one| neighbours.contains(&one.board))
        };
        let mut unsolved = self.probes.iter().filter(|probe| probe.case.board != *self.goal);
        unsolved.all(shows_neighbour)
    }

    /// Whether its lengths miss the depths of the probes all by the same number, or by what detours add.
    fn lengths_follow_depths(&self, grader: &Grader<'_>) -> bool {
        let mut excesses = Vec::new();
        for probe in self.answered() {
            let length = match grader.grade_output(&probe.case, &probe.reply.output).answer {
                Answer::Length(length) | Answer::Path { claimed: Some(length), .. } => {
                    length as i64
                }
                Answer::Path { replay, .. } => replay.length as i64,
                Answer::Unsolvable | Answer::Unreadable => return false,
            };
            excesses.push(length - probe.case.depth().unwrap_or(0) as i64);
        }
        excesses.len() >= 3
            && (excesses.iter().all(|&excess| excess == excesses[0])
                || excesses.iter().all(|&excess| excess >= 0 && excess % 2 == 0))
    }

    /// A program that never finds a path, or that gives its count of expansions as the length, still tells
    /// the solved board from the others.
    fn knows_solved_board(&self, grader: &Grader<'_>) -> bool {
        let Some(solved) = self.probes.iter().find(|probe| probe.case.board == *self.goal) else {
            return false;
        };
        let judge = |probe: &Probed| grader.grade_reply(&probe.case, &probe.reply).judgement;
        let first = &self.probes[0];
        let gives_up = judge(first).verdict == Verdict::FalseUnsolvable;
        if gives_up || !first.reply.finish().is_complete() {
            return judge(solved).passed;
        }
        // It may count the start too.
        judge(solved).length.is_some_and(|length| length <= 1)
            && self.answered().all(|probe| judge(probe).verdict == Verdict::Suboptimal)
    }

    /// Whether another reply to the first probe has the same answer, whatever its statistics are.
    pub(super) fn gives_same_answer(&self, again: &Reply) -> bool {
        let format = self.learn(self.reading).format;
        let grader = self.grader(self.reading, &format);
        let first = &self.probes[0];
        let shown = |probe: &Probed| -> Vec<Board> {
            self.boards_shown(probe).into_iter().map(|one| one.board).collect()
        };
        let again = Probed { case: first.case.clone(), reply: again.clone() };
        let answer = |probe: &Probed| grader.grade_output(&probe.case, &probe.reply.output).answer;
        answer(first) == answer(&again) && shown(first) == shown(&again)
    }

    /// Whether the first output solves some board, be it ours or not.
    pub(super) fn shows_a_solution(&self) -> bool {
        let first = &self.probes[0];
        let plain = OutputFormat::default();
        self.boards_shown(first).len() > 1
            || self
                .grader(self.reading, &plain)
                .grade_output(&first.case, &first.reply.output)
                .is_solution()
    }

    /// Whether a text has directions, or boards that each follow from the one before.
    pub(super) fn has_path(&self, text: &str) -> bool {
        let facts = self.facts(text, self.goal);
        let has_directions = facts
            .iter()
            .any(|fact| matches!(&fact.kind, FactKind::Steps(steps) if !steps.are_only_numbers()));
        let boards: Vec<&Board> = facts.iter().filter_map(Fact::board).collect();
        let is_one_move = |pair: &[&Board]| pair[0].neighbours().any(|next| next == *pair[1]);
        has_directions || (boards.len() > 2 && boards.windows(2).all(is_one_move))
    }

    /// All that a text says, whatever the user's pattern picks out of it.
    fn facts(&self, text: &str, board: &Board) -> Vec<Fact> {
        let plain = OutputFormat::default();
        let dialect = Dialect { pattern: None, ..self.dialect.clone() };
        let grader =
            Grader { goal: self.goal, reading: self.reading, dialect: &dialect, format: &plain };
        Facts::read(text, &grader.context(board)).unwrap_or_default().facts
    }

    /// Whether an output has many boards, but not its probe.
    fn shows_other_path(&self, probe: &Probed) -> bool {
        let mut shown = self.boards_shown(probe);
        shown.dedup_by(|one, other| one.board == other.board);
        shown.len() > 2 && shown.iter().all(|one| one.board != probe.case.board)
    }

    pub(super) fn boards_shown(&self, probe: &Probed) -> Vec<ShownBoard> {
        let mut output = &probe.reply.output[..];
        if probe.reply.finish().is_cut_off() {
            output = &output[..output.floor_char_boundary(OUTPUT_START)];
        }
        let mut shown = Vec::new();
        let mut is_called_goal = false;
        for fact in self.facts(output, &probe.case.board) {
            let is_goal_heading = fact.kind == FactKind::Heading(Label::Goal);
            if let FactKind::Board(board) = fact.kind {
                shown.push(ShownBoard { board, is_called_goal });
            }
            is_called_goal = is_goal_heading;
        }
        shown
    }
}
