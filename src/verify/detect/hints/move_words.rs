//! Finding a program's own words for the four directions, in any language.
//!
//! On any path, the moves down less the moves up are the rows by which the blank must go down. So two
//! words can mean up and down only if their counts differ by just that. Left and right are found alike.

use indexmap::IndexSet;

use crate::Board;
use crate::text::answers::is_direction;
use crate::verify::detect::probes::Probed;

/// If the counts of more words than this change from board to board, the output is no list of moves.
const MOST_WORDS: usize = 24;

/// Values for the setting that names the words for up, down, left and right.
pub(super) fn candidates(probes: &[Probed], goal: &Board) -> Vec<String> {
    let columns = goal.size().cols() as isize;
    let goal_cell = goal.blank() as isize;
    let mut rows_down = Vec::new();
    let mut columns_right = Vec::new();
    for probe in probes {
        let cell = probe.case.board.blank() as isize;
        rows_down.push(goal_cell / columns - cell / columns);
        columns_right.push(goal_cell % columns - cell % columns);
    }

    let mut candidates = Vec::new();
    for split in [words, phrases, characters] {
        let outputs: Vec<Vec<&str>> =
            probes.iter().map(|probe| split(&probe.reply.output)).collect();
        let changing = with_changing_counts(&outputs);
        for [up, down] in pairs(&changing, &rows_down) {
            for [left, right] in pairs(&changing, &columns_right) {
                let four = [up, down, left, right];
                // If it has our words and mixes them up, that is a bug and not a language.
                if !four.into_iter().all(is_direction) {
                    candidates.push(four.join(","));
                }
            }
        }
    }
    candidates
}

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).collect()
}

/// A move may have several words, as `mover para cima` has.
fn phrases(text: &str) -> Vec<&str> {
    let phrases = text.split(|c: char| !c.is_alphabetic() && c != ' ').map(str::trim);
    phrases.filter(|phrase| !phrase.is_empty()).collect()
}

/// Letters and signs may run together, as in `NNE` and `^^>`.
fn characters(text: &str) -> Vec<&str> {
    text.matches(|c: char| !c.is_whitespace() && !c.is_ascii_digit() && c != ',').collect()
}

/// A word, and how often each output has it.
struct Counted<'a> {
    word: &'a str,
    counts: Vec<isize>,
}

fn with_changing_counts<'a>(outputs: &[Vec<&'a str>]) -> Vec<Counted<'a>> {
    let distinct: IndexSet<&str> = outputs.iter().flatten().copied().collect();
    let mut changing = Vec::new();
    for word in distinct {
        let count = |output: &Vec<&str>| output.iter().filter(|own| **own == word).count() as isize;
        let counts: Vec<isize> = outputs.iter().map(count).collect();
        if counts.iter().any(|&count| count != counts[0]) {
            changing.push(Counted { word, counts });
        }
        if changing.len() > MOST_WORDS {
            return Vec::new();
        }
    }
    changing
}

/// The words for going back and forward, whose counts differ by some distances. A prompt may have a word
/// too, which adds the same to every count.
fn pairs<'a>(words: &[Counted<'a>], distances: &[isize]) -> Vec<[&'a str; 2]> {
    let mut pairs = Vec::new();
    for back in words {
        for forward in words.iter().filter(|forward| forward.word != back.word) {
            let surplus =
                |probe: usize| forward.counts[probe] - back.counts[probe] - distances[probe];
            if (0..distances.len()).all(|probe| surplus(probe) == surplus(0)) {
                pairs.push([back.word, forward.word]);
            }
        }
    }
    pairs
}
