//! The words that are understood. A word that is not here is never ignored: it keeps its clause from
//! being a label, a length or a plain step.

use std::collections::HashMap;
use std::sync::LazyLock;

use rustc_hash::FxBuildHasher;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// Can stand in any label or plain statement, and changes nothing.
    Filler,
    /// Labels a path.
    Path,
    /// Labels a length.
    Length,
    /// Labels a number that is the length only if nothing else gives one.
    Depth,
    /// Labels whatever the answer is.
    Outcome,
    /// Follows a length: `5 moves`.
    Unit,
    /// Says that something moves.
    Motion,
    /// Stands before a step's number.
    Step,
    Tile,
    Blank,
    /// Can stand in a step, and changes nothing.
    StepFiller,
    /// Makes a step mean something other than one move that way.
    StepHedge,
    /// Joins steps.
    Link,
    /// Stands at one end of a list of moves.
    Endpoint,
    Unsolvable,
    /// Says "unsolvable" when it is denied.
    Solving,
    /// Can follow such a statement, and changes nothing.
    Tail,
    /// Starts the reason for a statement.
    Because,
    Denial,
    /// Makes a statement conditional or uncertain.
    Condition,
    /// Speaks of a search that was cut short.
    Limit,
    Failure,
    /// What a program prints for no value.
    Nothing,
    /// Follows a measurement.
    Measure,
}

const WORDS: [(Sense, &str); 24] = [
    (
        Sense::Filler,
        "a an the this that it its here there is are was be has have i we my our of in to for with \
         as so follows following takes took taken made need needs needed required requires found \
         exists optimal shortest best minimum min minimal final total number num count puzzle \
         solve solves solved reach reaches reached goal now already solvable",
    ),
    (Sense::Path, "path moves steps solution answer actions sequence plan route tiles directions"),
    (Sense::Length, "moves steps length len cost"),
    (Sense::Depth, "depth distance"),
    (Sense::Outcome, "answer solution result output"),
    (Sense::Unit, "move moves step steps"),
    (
        Sense::Motion,
        "move moves moved moving slide slides slid sliding shift shifts push go goes swap swaps \
         swapped swapping",
    ),
    (Sense::Step, "step move action direction"),
    (Sense::Tile, "tile piece"),
    (Sense::Blank, "blank empty space gap hole zero"),
    (Sense::StepFiller, "the to with into it its is position cell square first next finally now"),
    (Sense::StepHedge, "twice thrice times again two three or instead undo if"),
    (Sense::Link, "then and"),
    (Sense::Endpoint, "start initial none goal end done solved finished success stop"),
    (Sense::Unsolvable, "unsolvable unsolveable insoluble insolvable impossible unreachable"),
    (Sense::Solving, "solution solutions path solvable solved solve reach reached reachable way"),
    (
        Sense::Tail,
        "possible exist can could from given board state configuration instance input initial \
         start target all at by any legal valid moves find get puzzles sliding",
    ),
    (Sense::Because, "because since due"),
    (
        Sense::Denial,
        "no not non never cannot can't cant isn't couldn't doesn't don't unable without",
    ),
    (
        Sense::Condition,
        "if unless whether when or either would may might maybe perhaps probably likely seems",
    ),
    (
        Sense::Limit,
        "timeout timed limit limits within exceeded gave giving aborted cutoff memory yet bound",
    ),
    (Sense::Failure, "error exception traceback panicked"),
    (Sense::Nothing, "none null nil inf infinity false no"),
    (Sense::Measure, "s ms us µs ns sec secs second seconds b kb mb gb kib mib"),
];

/// Every sense of one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Senses(u32);

impl Senses {
    /// `word` is in lower case.
    pub(super) fn of(word: &str) -> Senses {
        static ALL: LazyLock<HashMap<&str, Senses, FxBuildHasher>> = LazyLock::new(|| {
            let mut all = HashMap::<_, Senses, _>::default();
            for (sense, words) in WORDS {
                words
                    .split(' ')
                    .for_each(|word| all.entry(word).or_default().0 |= 1 << sense as u32);
            }
            all
        });
        ALL.get(word).copied().unwrap_or_default()
    }

    pub(super) fn any(self, senses: &[Sense]) -> bool {
        senses.iter().any(|&sense| self.0 >> sense as u32 & 1 == 1)
    }
}
