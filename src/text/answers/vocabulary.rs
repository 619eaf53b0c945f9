//! The English words that are understood. No list here says what may be ignored.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::clauses::Class;
use crate::puzzle::Move;

/// What a word says, apart from its place in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// It may stand in a known label, or in a remark such as "The puzzle is now solved".
    Known,
    /// A label with it announces a whole path.
    Path,
    /// A label with it announces one step.
    Step,
    /// A label with it announces a length.
    Length,
    /// It denies, or doubts, what its clause says.
    Denial,
    /// It takes an answer back, or adds to it.
    Change,
    /// It says that a search was cut short.
    Limit,
    /// With a denial, it says that a path is a shortest one.
    Shorter,
    /// A direction after it is no move: "bottom right", "gave up".
    NoMoveAfter,
    /// With a bracket after it, it means its contents: `Some(...)`.
    Wrapper,
}

const SENSES: [(Sense, &str); 10] = [
    (
        Sense::Known,
        "a an my our the this that it its it's is are was be been has have of to in for from at with by as so \
         thus hence therefore then now here there we can will number num no_of count total minimum min \
         minimal optimal optimum shortest best possible final correct complete full list goal target \
         state board puzzle problem configuration given initial start starting input blank tile tiles \
         moved solve solves solved solving reach reaches reached found exists required needed needs \
         requires takes taken made used done finished success successful successfully yes true just \
         only following follows already same equal equals end",
    ),
    (
        Sense::Path,
        "path moves steps solution sequence answer output actions directions plan route tiles",
    ),
    (Sense::Step, "move step action direction operator operation"),
    (Sense::Length, "moves steps move step length cost answer"),
    (
        Sense::Denial,
        "no not never cannot nor without or if unless whether maybe perhaps probably might may reverse \
         reversed backwards nicht kein keine pas não nao non не tidak bukan değil không",
    ),
    (
        Sense::Change,
        "wrong incorrect invalid illegal mistake miscounted wait oops sorry correction actually \
         instead fail fails failed failure twice thrice times repeat again",
    ),
    (
        Sense::Limit,
        "limit limits timeout timed exceeded within gave give giving aborted interrupted error exception out",
    ),
    (Sense::Shorter, "shorter fewer less better faster quicker"),
    (Sense::NoMoveAfter, "top bottom upper lower gave give gives giving ends set"),
    (Sense::Wrapper, "some ok deque array list tuple"),
];

const CLASSES: [(Class, &str); 12] = [
    (Class::Direction(Move::Up), "up upward upwards"),
    (Class::Direction(Move::Down), "down downward downwards"),
    (Class::Direction(Move::Left), "left"),
    (Class::Direction(Move::Right), "right"),
    (Class::Verb, "move moved moving slide slides slid shift push swap swapped go goes"),
    (Class::Tile, "tile"),
    (Class::Blank, "blank empty space gap hole zero"),
    (Class::Filler, "the to with into"),
    (Class::Separator, "then and first next finally"),
    (Class::Is, "is are was"),
    (Class::Moves, "moves steps"),
    (Class::Nothing, "none null nil inf infinity"),
];

/// A set of senses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Senses(u16);

impl Senses {
    pub(super) fn has(self, sense: Sense) -> bool {
        self.0 & 1 << sense as u16 != 0
    }

    fn with(self, sense: Sense) -> Senses {
        Senses(self.0 | 1 << sense as u16)
    }
}

/// The class and the senses of a word, in any case.
pub(super) fn look_up(word: &str) -> (Class, Senses) {
    static WORDS: LazyLock<FxHashMap<&str, (Class, Senses)>> = LazyLock::new(|| {
        let mut words = FxHashMap::<_, (Class, Senses)>::default();
        for (class, list) in CLASSES {
            words.extend(list.split(' ').map(|word| (word, (class, Senses::default()))));
        }
        for (sense, list) in SENSES {
            let is_noun = matches!(sense, Sense::Path | Sense::Step | Sense::Length);
            for word in list.split(' ') {
                let senses = &mut words.entry(word).or_insert((Class::Word, Senses::default())).1;
                *senses = senses.with(sense).with(if is_noun { Sense::Known } else { sense });
            }
        }
        words
    });
    let word = word.to_lowercase();
    let denial = || (Class::Word, Senses::default().with(Sense::Denial));
    let unknown =
        || if word.ends_with("n't") { denial() } else { (Class::Word, Senses::default()) };
    WORDS.get(&*word).copied().unwrap_or_else(unknown)
}
