//! A diagnosis in words. It says first what is wrong if the program was meant to pass. Only then does
//! it name a setting that would accept the program as it is.

use std::fmt;

use super::words::{counted, grouped};
use crate::Goal;
use crate::advice::{Face, PlainWords, Setting};
use crate::search::Algorithm;
use crate::text::Notation;
use crate::verify::{Cause, Choice, Coverage, Diagnosis, Match, Remedy, Symptom, Verdict};

impl Diagnosis {
    /// What is wrong, and the settings that would fit as a face spells them.
    pub fn sentence(&self, face: &dyn Face) -> String {
        let finding = match &self.cause {
            Cause::Convention { remedy, coverage } => convention(remedy, *coverage),
            Cause::OtherSearch { asked, found } => other_search(*asked, *found),
            Cause::Mistake(mistake) => {
                format!("The failures fit a common mistake. Most likely {}.", mistake.description())
            }
            Cause::Symptom(found) => symptom(*found),
        };
        if matches!(self.cause, Cause::Mistake(_)) && face.suggest(Setting::Match, None).is_some() {
            return finding + " To confirm or clear its heuristic, use audit.";
        }
        let condition = match self.cause {
            Cause::Symptom(_) => "If its paths need not be shortest",
            _ => "If that is intended",
        };
        match self.settings(face) {
            Some(settings) => format!("{finding} {condition}, run again with {settings}"),
            None => finding,
        }
    }

    /// The settings that would accept the program as it is; `None` if there are none.
    pub(super) fn settings(&self, face: &dyn Face) -> Option<String> {
        let any_length = Choice { setting: Setting::AnyLength, value: None };
        let mut choices = Vec::new();
        match &self.cause {
            Cause::Convention { remedy, .. } => choices = remedy.choices(),
            Cause::OtherSearch { asked, found }
                if Match::NAMES.contains(&found.algorithm.name()) =>
            {
                if found.algorithm != asked.algorithm {
                    choices.push(Choice::new(Setting::Match, found.algorithm.name()));
                }
                if let Some(heuristic) = found.algorithm.heuristic() {
                    choices.push(Choice::new(Setting::Heuristic, heuristic.name()));
                } else if found.order != asked.order {
                    choices.push(Choice::new(Setting::Order, found.order));
                }
            }
            Cause::Symptom(Symptom::TooLong { .. }) => choices.push(any_length),
            Cause::Symptom(_) | Cause::Mistake(_) | Cause::OtherSearch { .. } => {}
        }
        suggested(&choices, face)
    }
}

/// Some settings as a user would give them; `None` if there are none, or the face lacks one.
pub(super) fn suggested(choices: &[Choice], face: &dyn Face) -> Option<String> {
    let spelt: Option<Vec<String>> = choices
        .iter()
        .map(|choice| face.suggest(choice.setting, choice.value.as_deref()))
        .collect();
    spelt.filter(|spelt| !spelt.is_empty()).map(|spelt| spelt.join(" "))
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.sentence(&PlainWords))
    }
}

impl Remedy {
    /// The settings with which one answer reaches the goal.
    pub fn sentence(&self, face: &dyn Face) -> String {
        let spell = |choice: &Choice| face.spell(choice.setting, choice.value.as_deref());
        let settings: Vec<String> = self.choices().iter().map(spell).collect();
        format!("It reaches the goal with {}.", settings.join(" and "))
    }

    pub(super) fn choices(&self) -> Vec<Choice> {
        let mut choices = Vec::new();
        if let Some(goal) = &self.goal {
            choices.push(Choice::new(Setting::Goal, goal));
        }
        if let Some(notation) = self.notation {
            choices.push(Choice::new(Setting::Notation, notation.name()));
        }
        if let Some(reversed) = self.reversed {
            let value = if reversed { None } else { Some("false".into()) };
            choices.push(Choice { setting: Setting::Reversed, value });
        }
        if let Some(offset) = self.length_offset {
            choices.push(Choice::new(Setting::LengthOffset, offset));
        }
        choices
    }

    /// Each change, as the end of "It is right if ...".
    pub(super) fn conditions(&self) -> Vec<String> {
        let mut conditions = Vec::new();
        if let Some(goal) = &self.goal {
            conditions.push(match goal {
                Goal::Last => "the goal has the blank last".into(),
                Goal::First => "the goal has the blank first".into(),
                Goal::Snail => "the goal has its tiles in a spiral".into(),
                other => format!("the goal is {other}"),
            });
        }
        conditions.extend(self.notation.map(|notation| match notation {
            Notation::Tile => "its directions name the tile's motion".into(),
            Notation::Blank => "its directions name the blank's motion".into(),
            Notation::Numbers => "its numbers are the tiles that slide".into(),
        }));
        conditions.extend(self.reversed.map(|reversed| match reversed {
            true => "its paths are listed in reverse order, from the goal back".into(),
            false => "its paths are listed from the first move".into(),
        }));
        conditions.extend(self.length_offset.map(|offset| match offset {
            1.. => "every length that it states is off by one (too high)".into(),
            0 => "the lengths that it states are taken as they are".into(),
            ..0 => "every length that it states is off by one (too low)".into(),
        }));
        conditions
    }
}

fn convention(remedy: &Remedy, coverage: Coverage) -> String {
    let claim = match coverage {
        Coverage::Probes => "Its answers on a few boards are right".into(),
        Coverage::All => "Every answer is right".into(),
        Coverage::Some { right, boards } => {
            format!(
                "Its answers on {} of {} are right",
                grouped(right as u64),
                counted(boards, "board")
            )
        }
        Coverage::LongPaths { reaching, boards } => format!(
            "On {} of {} it solves the puzzle, though not always in the fewest moves,",
            grouped(reaching as u64),
            counted(boards, "board")
        ),
    };
    let mut text = format!("{claim} if {}.", remedy.conditions().join(" and "));
    if remedy.reversed == Some(true) {
        text += " Following the parents of the goal gives the last move first, so that list must be turned round.";
    }
    if remedy.length_offset == Some(1) {
        text += " A path has one move fewer than it has boards.";
    }
    text
}

fn other_search(asked: Match, found: Match) -> String {
    let mut conditions = Vec::new();
    match found.algorithm.heuristic() {
        _ if found.algorithm == asked.algorithm => {}
        _ if found.algorithm == Algorithm::Ucs => {
            conditions.push(
                "its search has no heuristic, as BFS and uniform-cost search have none".into(),
            );
        }
        Some(heuristic) => conditions.push(format!(
            "its search is {} {}",
            found.algorithm.name(),
            heuristic.name()
        )),
        None => conditions.push(format!("its search is {}", found.algorithm.name())),
    }
    if found.order != asked.order {
        conditions.push(format!("it tries the blank's moves in the order {}", found.order));
    }
    format!("Its answers on a few boards are right if {}.", conditions.join(" and "))
}

fn symptom(symptom: Symptom) -> String {
    match symptom {
        Symptom::TooLong { boards, solved, is_far } => too_long(boards, solved, is_far),
        Symptom::SameBoard => "Its paths show the same board at every step. That happens when every move changes \
            one shared board. Copy the board before each move; for a list of rows, copy each row too."
            .into(),
        Symptom::NeverFindsPath => "It finds no path for any board that needs one. Check that each move changes a \
            copy of the board (for a list of rows, copy each row too), and that a board can equal the goal."
            .into(),
        Symptom::StopsAtDepth { depth, boards } => format!(
            "It says \"unsolvable\" on {}, and each of those needs {depth} moves or more. Most likely its search \
            stops at a limit on the depth or on the number of steps.",
            counted(boards, "solvable board")
        ),
        Symptom::CountsBlankInInversions => "It says \"unsolvable\" on just those solvable boards where the blank \
            makes the number of inversions odd. Leave the blank out when you count them."
            .into(),
        Symptom::WrapsAround => "Each illegal move that was looked at starts at the left or the right edge. Most \
            likely the blank wraps round to another row. Check its column before a move sideways."
            .into(),
        Symptom::OneMoveShort => "Each wrong path has one move too few. Check that the first move and the last \
            are both in the path that it builds."
            .into(),
        Symptom::OnlySolvedBoard => "It fails only on the solved board, where the start is the goal. Test for that \
            before the first move, and answer with no moves."
            .into(),
        Symptom::OnlyUnsolvableBoards(verdict) => only_unsolvable(verdict),
    }
}

fn too_long(boards: usize, solved: usize, is_far: bool) -> String {
    let (likeness, advice) = if is_far {
        (
            ", as those of depth-first search are",
            "If it is meant to be BFS, check that it takes the oldest board first.",
        )
    } else if 4 * boards >= solved {
        (
            ", as those of greedy search are",
            "If it is meant to be A*, check that its order includes the moves made so far.",
        )
    } else {
        (
            "",
            "If it is meant to be A*, check that its estimate is never too high, and that a shorter path to a board replaces a longer one.",
        )
    };
    format!(
        "Its paths are too long on {} of {}{likeness}. {advice}",
        grouped(boards as u64),
        counted(solved, "board")
    )
}

fn only_unsolvable(verdict: Verdict) -> String {
    let advice = match verdict {
        Verdict::Timeout => {
            "There it tries every board that it can reach. Count the inversions before the search, and print \"unsolvable\" at once."
        }
        Verdict::Crash => {
            "There the search finds no path. Check for that, and print \"unsolvable\"."
        }
        _ => "Half of all boards cannot reach the goal. Print \"unsolvable\" for those.",
    };
    format!("It fails only on unsolvable boards. {advice}")
}
