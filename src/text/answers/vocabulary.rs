//! The words and phrases that are understood. No list here says what may be ignored.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::puzzle::Move;

/// Stands in the text where an `<answer>` tag, a `\boxed{}` or a JSON answer began.
pub(super) const MARK: &str = "\u{1}";
/// Stands before a tile that has a column or a field of its own.
pub(super) const TILE_COLUMN: &str = "\u{3}";

/// The part that a token can play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// `U`, `up` or `↑`.
    Direction(Move),
    /// `RRD` or `R2D`.
    Letters,
    Number(u64),
    /// `-2`, `0.25` or `12ms`.
    OtherNumber,
    /// `None` or `-1`.
    Nothing,
    Verb,
    Tile,
    Blank,
    Filler,
    /// `moves` or `steps`.
    Moves,
    /// `:` or `=`.
    Colon,
    Is,
    /// A comma, a quote, a bracket, an arrow, or a word such as `then`.
    Separator,
    Word,
    Symbol,
    Mark,
    TileColumn,
    End,
}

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

/// What a word says, apart from its place in a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// It may stand in a known label, or in a remark such as "The puzzle is now solved".
    Known,

    // In a label:
    /// It announces a whole path.
    Path,
    /// It announces one step.
    Step,
    /// It announces a length.
    Length,
    /// It is the unit of a length, as in `5 moves`.
    Unit,
    /// It makes a noun into a number: `step count`.
    Count,
    /// The numbers after it are never tiles.
    Measure,
    /// One number after it is a tile.
    ListsTiles,
    /// It names the result, which may be a path or a length.
    Result,
    /// It says that the directions are those of the tiles.
    TileMoves,
    /// With it, "possible" names one thing and not a choice.
    Best,

    // Doubts:
    /// It denies, or doubts, what its clause says.
    Denial,
    /// It takes an answer back.
    TakesBack,
    /// It repeats what comes before it.
    Repeats,
    /// It says that a search was cut short.
    Limit,
    /// It says so too, if its clause ends with a word of [`Sense::Arrived`]: "Max depth reached".
    Greatest,
    /// With a denial, it says that a path is a shortest one.
    Shorter,

    // In "The start is already the goal":
    Start,
    Equals,
    Goal,
    /// Another word for the goal, which needs "already" beside it.
    Solved,
    Needed,
    Arrived,

    // After "unsolvable":
    /// A reason follows.
    Because,
    /// A reason with it proves that there is no path.
    Proof,

    /// A direction after it is no move: "bottom right", "gave up".
    NoMoveAfter,
    /// With a bracket after it, it means its contents: `Some(...)`.
    Wrapper,
}

/// The words of the senses `Path`, `Step` and `Length` are known too.
const SENSES: [(Sense, &str); 27] = [
    (
        Sense::Known,
        "a an my our the this that it its it's is are was be been has have of to in for from at with by as so \
         thus hence therefore then now here there we can will number num no_of count total minimum min \
         minimal optimal optimum shortest best possible final correct corrected revised updated complete \
         full list goal target state board puzzle problem configuration given initial start starting \
         input blank tile tiles moved solve solves solved solving reach reaches reached found exists \
         required needed needs requires takes taken made used done finished success successful \
         successfully yes true just only following follows already same equal equals end",
    ),
    (
        Sense::Path,
        "path moves steps solution sequence answer output actions directions plan route tiles",
    ),
    (Sense::Step, "move step action direction operator operation"),
    (Sense::Length, "moves steps move step length cost answer"),
    (Sense::Unit, "moves steps move step"),
    (Sense::Count, "count number num total"),
    (Sense::Measure, "length cost depth"),
    (Sense::ListsTiles, "path tiles"),
    (Sense::Result, "solution output"),
    (Sense::TileMoves, "tile tiles"),
    (Sense::Best, "best shortest minimum"),
    (
        Sense::Denial,
        "no not never cannot nor without or if unless whether maybe perhaps probably might may reverse \
         reversed backwards nicht kein keine pas não nao non не tidak bukan değil không",
    ),
    (
        Sense::TakesBack,
        "wrong incorrect invalid illegal mistake miscounted wait oops sorry correction actually \
         instead fail fails failed failure",
    ),
    (Sense::Repeats, "twice thrice times repeat again"),
    (
        Sense::Limit,
        "limit limits timeout timed exceeded within gave give giving aborted interrupted error exception out",
    ),
    (Sense::Greatest, "max maximum"),
    (Sense::Shorter, "shorter fewer less better faster quicker"),
    (Sense::Start, "start starting initial input given"),
    (Sense::Equals, "is are equals equal same"),
    (Sense::Goal, "goal target"),
    (Sense::Solved, "solved final solution"),
    (Sense::Needed, "needed required"),
    (Sense::Arrived, "reached found"),
    (Sense::Because, "because since due"),
    (Sense::Proof, "parity parities inversion inversions odd permutation swap swapped exhausted"),
    (Sense::NoMoveAfter, "top bottom upper lower gave give gives giving ends set"),
    (Sense::Wrapper, "some ok deque array list tuple"),
];

/// The ways to say "unsolvable" in English. Only known words may stand around them.
pub(super) const UNSOLVABLE: &str = "unsolvable,unsolveable,insolvable,impossible,unreachable,\
    not solvable,not solveable,non solvable,isn't solvable,not possible,not reachable,\
    no solution,no solutions,no possible solution,no path,solution not found,\
    solution does not exist,solution doesn't exist,does not have a solution,does not have solution,\
    doesn't have a solution,cannot be solved,can not be solved,can't be solved,could not be solved,\
    cannot be reached,could not be reached,solvable false,solvable no";

/// The same in other languages. These must end their clause.
pub(super) const UNSOLVABLE_IN_OTHER_LANGUAGES: [&str; 10] = [
    // Chinese
    "无解,無解,不可解,没有解,沒有解,无法求解,不可达",
    // Spanish and Portuguese
    "no tiene solución,no tiene solucion,no hay solución,no hay solucion,sin solución,sin solucion,\
     no es resoluble,irresoluble,sem solução,sem solucao,não tem solução,não há solução,insolúvel",
    // French
    "aucune solution,pas de solution,insoluble,non résoluble,n'est pas résoluble,pas soluble",
    // German
    "unlösbar,nicht lösbar,keine lösung,keine lösung gefunden",
    // Russian
    "нет решения,решения нет,решений нет,нет решений,не имеет решения,неразрешима,нерешаема",
    // Hindi
    "कोई हल नहीं,कोई हल नहीं है,कोई समाधान नहीं,कोई समाधान नहीं है",
    // Arabic
    "لا يوجد حل,غير قابل للحل",
    // Japanese and Korean
    "解なし,解けません,解がありません,해가 없습니다,풀 수 없습니다",
    // Indonesian and Vietnamese
    "tidak ada solusi,tidak dapat diselesaikan,không có lời giải",
    // Italian and Turkish
    "nessuna soluzione,non risolvibile,çözüm yok,çözülemez",
];

pub(super) const CHINESE_DENIALS: [char; 3] = ['不', '非', '否'];

/// A set of senses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Senses(u32);

impl Senses {
    pub(super) fn has(self, sense: Sense) -> bool {
        self.0 & (1 << sense as u32) != 0
    }

    fn add(&mut self, sense: Sense) {
        self.0 |= 1 << sense as u32;
    }
}

/// What is known of one word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meaning {
    pub(super) class: Class,
    pub(super) senses: Senses,
}

impl Meaning {
    pub(super) const UNKNOWN: Meaning = Meaning::of(Class::Word);

    pub(super) const fn of(class: Class) -> Meaning {
        Meaning { class, senses: Senses(0) }
    }
}

static WORDS: LazyLock<FxHashMap<&str, Meaning>> = LazyLock::new(|| {
    let mut words = FxHashMap::default();
    for (class, list) in CLASSES {
        for word in list.split(' ') {
            words.insert(word, Meaning::of(class));
        }
    }
    for (sense, list) in SENSES {
        for word in list.split(' ') {
            let senses = &mut words.entry(word).or_insert(Meaning::UNKNOWN).senses;
            senses.add(sense);
            if matches!(sense, Sense::Path | Sense::Step | Sense::Length) {
                senses.add(Sense::Known);
            }
        }
    }
    words
});

/// The meaning of a word, in any case.
pub(super) fn look_up(word: &str) -> Meaning {
    if word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        return WORDS.get(word).copied().unwrap_or(Meaning::UNKNOWN);
    }
    let word = word.to_lowercase();
    let word = if word.ends_with("n't") { "not" } else { &word };
    WORDS.get(word).copied().unwrap_or(Meaning::UNKNOWN)
}
