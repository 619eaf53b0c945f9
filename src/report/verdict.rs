//! A verdict in words.

use super::words::{counted, grouped, legend, quoted};
use crate::advice::{Advice, Face, Setting};
use crate::text::{Doubt, Notation};
use crate::verify::{Checked, Difference, Verdict};
use crate::{Move, Path};

/// The settings that may settle a doubt.
fn advice_on(doubt: Doubt) -> &'static [Advice] {
    const PICK: Advice = Setting::Pattern.which("picks the answer out");
    const OWN_WORDS: Advice = Setting::Moves.which("gives other words for the directions");
    match doubt {
        Doubt::NoAnswer | Doubt::NotUnderstood | Doubt::NotAlone => &[PICK, OWN_WORDS],
        Doubt::TwoAnswers | Doubt::Unsure => &[PICK],
        Doubt::NoMatch => &const { [Setting::Pattern.which("must match the answer")] },
        Doubt::Backwards => {
            &const { [Setting::Reversed.which("is for paths that are listed from the goal back")] }
        }
        Doubt::TileOrLength => {
            &const { [Setting::Notation.which("says if paths are tile numbers")] }
        }
        Doubt::Silence | Doubt::Trace | Doubt::SameBoard | Doubt::OnlyLength | Doubt::TooLong => {
            &[]
        }
    }
}

impl Checked {
    /// The verdict, what was read, the moves that were wasted, and a better way on.
    pub fn text(&self, notation: Notation, face: &dyn Face) -> String {
        let lines = [
            Some(self.sentence(face)),
            self.reading(),
            self.losses(),
            self.marked_path(notation),
            self.correction(notation).map(|better| format!("{better}\n{}", legend(notation))),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// The verdict, and the reason for it.
    pub fn sentence(&self, face: &dyn Face) -> String {
        let judgement = &self.judgement;
        let length = counted(judgement.length.unwrap_or(0), "move");
        // This is the usual verdict in a large file, and needs none of the words below.
        if judgement.verdict == Verdict::Optimal && judgement.has_path {
            return ["optimal: ", &length, ", and no path is shorter"].concat();
        }
        let optimum = judgement
            .optimal_length
            .map_or(String::new(), |optimal| format!("; the optimum is {optimal}"));
        let evidence = if judgement.has_path { "" } else { "; no path was checked" };
        let reason = match judgement.verdict {
            Verdict::Optimal => format!("{length} is the right length{evidence}"),
            Verdict::Unsolvable => "right, this board cannot reach the goal".into(),
            Verdict::Valid => {
                format!("it reaches the goal in {length}; the optimum is not known")
            }
            Verdict::Suboptimal if let Some(best) = judgement.best_length => {
                format!("{length}, but there is a path of {best}; the optimum is not known")
            }
            Verdict::Suboptimal => format!(
                "{length}, an excess of {}{optimum}{evidence}",
                judgement.excess().unwrap_or(0)
            ),
            Verdict::DifferentSearch | Verdict::Uncounted => self.difference_in_words(),
            Verdict::TooShort => format!("no path is as short as {length}{optimum}"),
            Verdict::LengthMismatch => format!(
                "it claims {}, but its path has {length}{optimum}",
                self.claimed_length.unwrap_or(0)
            ),
            Verdict::IllegalMove => format!(
                "move {} cannot be made on {}{optimum}",
                self.first_illegal_move.unwrap_or(0),
                self.turning_point
            ),
            Verdict::WrongEnd => format!("after {length} it is not at the goal{optimum}"),
            Verdict::FalseUnsolvable => format!("this board can be solved{optimum}"),
            Verdict::FalseSolution => "this board cannot reach the goal".into(),
            Verdict::Timeout => format!("no answer came in time{optimum}"),
            Verdict::Crash => format!("the solver failed{optimum}"),
            Verdict::Unreadable => self.doubt_in_words(face),
            Verdict::Unknown => format!(
                "{length} cannot be confirmed: there is no path, and the optimum is out of reach"
            ),
        };
        format!("{}: {reason}", judgement.verdict)
    }

    fn difference_in_words(&self) -> String {
        let Some((search, difference)) = self.difference else { return String::new() };
        let name = search.algorithm.name();
        let search = match search.algorithm.heuristic() {
            Some(heuristic) => format!("{name} with the heuristic {}", heuristic.name()),
            None => format!("{name} with the order {}", search.order),
        };
        match difference {
            Difference::Path { number, ours, length } => {
                let step = ours.map(|ours| {
                    format!(", in which the blank goes {} at move {number}", ours.name())
                });
                format!(
                    "it reaches the goal, but {search} has a path of {}{}",
                    counted(length, "move"),
                    step.unwrap_or_default()
                )
            }
            Difference::Counter { counter, theirs, ours } => {
                format!(
                    "the path is that of {search}, but its counter {counter} is {theirs} and ours is {ours}"
                )
            }
            Difference::Length => format!("it reaches the goal, but {search} finds a shorter path"),
            Difference::Expansions { theirs, least, most } => {
                let mut possible = grouped(least);
                if most > least {
                    possible = format!("from {possible} to {}", grouped(most));
                }
                format!(
                    "the path is a shortest one, but its count of expansions is {theirs}, and that of {search} is {possible}, or one more with the goal"
                )
            }
            Difference::NoCount => format!(
                "the path is right, but only a count such as \"Nodes expanded: 12\" can show that the search is {name}"
            ),
        }
    }

    /// What was not understood, where, and the setting that would settle it.
    fn doubt_in_words(&self, face: &dyn Face) -> String {
        let Some(doubt) = self.doubt else {
            return "the output does not end where it should".into();
        };
        let mut parts = vec![self.doubt_itself(doubt)];
        let may_mean_unsolvable = !self.judgement.solvable
            && matches!(doubt, Doubt::NoAnswer | Doubt::NotAlone | Doubt::NotUnderstood);
        match self.advice_on_unsolvable(face) {
            Some(advice) if may_mean_unsolvable => parts.push(advice),
            _ => parts.extend(advice_on(doubt).iter().filter_map(|&advice| face.advise(advice))),
        }
        parts.join("; ")
    }

    fn doubt_itself(&self, doubt: Doubt) -> String {
        let read = quoted(&self.read)
            + &self.line.map_or(String::new(), |line| format!(" in line {line}"));
        match doubt {
            Doubt::Silence => "there is no answer at all".into(),
            Doubt::NoAnswer if self.read.is_empty() => {
                "there is no path, length or \"unsolvable\"".into()
            }
            Doubt::NoAnswer => format!("{read} is not a path, a length or \"unsolvable\""),
            Doubt::NoMatch => "the pattern matches nothing".into(),
            Doubt::NotUnderstood => {
                format!("{read} is not understood, and may be part of the answer")
            }
            Doubt::NotAlone => format!(
                "{read} is not understood, and a short answer counts only if all around it is"
            ),
            Doubt::TwoAnswers => {
                format!(
                    "{} and {read} do not agree",
                    quoted(self.other_answer.as_deref().unwrap_or_default())
                )
            }
            Doubt::Trace => format!(
                "the boards are no path, since {read} does not follow from the board before it; a search must print its path, not only the boards that it expands"
            ),
            Doubt::Backwards => "the boards are a path, but in the opposite order".into(),
            Doubt::SameBoard => {
                format!("the boards are no path, since {read} is shown at every step")
            }
            Doubt::TileOrLength => {
                format!("{read} is wrong as a length, but right as the tile to slide")
            }
            Doubt::Unsure => format!("{read} is not a solution, but may have been misread"),
            Doubt::OnlyLength => format!("{read} is only a length, and the moves are asked for"),
            Doubt::TooLong => {
                "it is longer than the limit of 8 MiB, a million lines or a million moves".into()
            }
        }
    }

    fn advice_on_unsolvable(&self, face: &dyn Face) -> Option<String> {
        const LONGEST_PHRASE: usize = 80;
        let read = &self.read;
        if read.contains(char::is_alphabetic)
            && read.len() < LONGEST_PHRASE
            && !read.contains(char::is_control)
        {
            let setting = face.suggest(Setting::Unsolvable, Some(read))?;
            return Some(format!("if that means \"unsolvable\", add {setting}"));
        }
        face.advise(Setting::Unsolvable.which("adds words that mean \"unsolvable\""))
    }

    /// The text that was taken as the answer; `None` if there was none.
    pub fn reading(&self) -> Option<String> {
        if matches!(self.judgement.verdict, Verdict::Unreadable | Verdict::Timeout | Verdict::Crash)
        {
            return None;
        }
        let read = match self.read.lines().count() {
            0 => "no moves".into(),
            1 => quoted(&self.read),
            lines => format!("{lines} lines, from line {} on", self.line.unwrap_or(1)),
        };
        Some(["Read: ", &read].concat())
    }

    /// The moves that led away, and how near the goal the path came; `None` if it is all said elsewhere.
    pub fn losses(&self) -> Option<String> {
        const MOST_STRETCHES: usize = 20;
        let headway = self
            .headway
            .as_ref()
            .filter(|headway| headway.wasted_moves.len() > 1 || headway.final_distance > 0)?;
        let stretch = |moves: &[usize]| match moves {
            [first, .., last] => format!("{first}-{last}"),
            _ => moves[0].to_string(),
        };
        let mut stretches: Vec<_> = headway
            .wasted_moves
            .chunk_by(|a, b| a + 1 == *b)
            .take(MOST_STRETCHES + 1)
            .map(stretch)
            .collect();
        if let Some(more) = stretches.get_mut(MOST_STRETCHES) {
            *more = "...".into();
        }
        let led = if self.metric.is_single() { "led away" } else { "failed to lead nearer" };
        let wasted = match headway.wasted_moves.len() {
            0 => format!("No move {led}"),
            count => format!(
                "{} of {} {led} ({})",
                grouped(count as u64),
                counted(self.legal_moves?, "move"),
                stretches.join(", ")
            ),
        };
        Some(match headway.final_distance {
            0 => wasted,
            end => format!(
                "{wasted}; it came within {} of the goal, and ended {end} away",
                counted(headway.closest_distance, "move")
            ),
        })
    }

    /// The legal moves in numbered lines, with a mark under each that led away, if several did.
    pub fn marked_path(&self, notation: Notation) -> Option<String> {
        const LINE: usize = 60;
        const MOST_LINES: usize = 20;
        let wasted =
            &self.headway.as_ref().filter(|headway| headway.wasted_moves.len() > 1)?.wasted_moves;
        let line = |(index, moves): (usize, &[Move])| {
            let first = index * LINE + 1;
            let letters: Path = moves.iter().map(|&step| notation.blank_move(step)).collect();
            let marks: String = (first..first + moves.len())
                .map(|place| if wasted.binary_search(&place).is_ok() { '^' } else { ' ' })
                .collect();
            format!("{first:>5}  {letters}\n       {marks}").trim_end().to_owned()
        };
        if !self.metric.is_single() {
            return None;
        }
        let legal = self.legal_steps()?;
        let mut lines: Vec<String> =
            legal.chunks(LINE).take(MOST_LINES).enumerate().map(line).collect();
        if legal.len() > LINE * MOST_LINES {
            lines.push("       ...".into());
        }
        Some(lines.join("\n"))
    }

    /// Where the path went wrong, and how it could have gone on.
    pub fn correction(&self, notation: Notation) -> Option<String> {
        let path = self.continuation.as_ref()?;
        let board = &self.turning_point;
        let better = match self.metric.length(path) {
            0 => "stop, as that is the goal".into(),
            length => format!(
                "{} ({})",
                notation.write_runs(board, path, self.metric),
                counted(length, "move")
            ),
        };
        Some(match (self.first_illegal_move, self.first_wasted_move) {
            (None, Some(wasted)) => {
                format!("Move {wasted} is the first wasted one. Instead, from {board}: {better}")
            }
            _ if self.judgement.verdict == Verdict::LengthMismatch => return None,
            _ => format!("From {board}: {better}"),
        })
    }
}
