//! The words that people use for the start, the goal and the blank.
//!
//! Titles, column names, labels in a solver's output and names in its source all use these lists.

const GOAL: &str = "goal target objective ziel objetivo meta objectif цель целевое 目标 目標";
/// These mean the goal only where a board is known to follow.
const GOAL_OF_A_BOARD: &str = "final end solved desired destination dest finish";
const START: &str = "start starting initial init begin input given scramble scrambled anfang \
    inicial inicio initiale начальное 初始 初期";
const BOARD: &str = "board state puzzle grid position configuration config tile matrix node case \
    test example problem array arr zustand estado état состояние 状态 状態";
const FILLER: &str = "the is are of a s my your our enter const let var int char static";
const BLANK: [&str; 7] = ["none", "null", "nil", "nan", "na", "blank", "empty"];

/// What a name says about the board that comes after it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BoardName {
    Start,
    Goal,
    /// `Board 3`, or `puzzle`.
    Any,
}

impl BoardName {
    /// `None` unless every word is known. Case, digits and punctuation do not count.
    pub(crate) fn of(name: &str) -> Option<BoardName> {
        let words = known_words(name)?;
        let has = |list| words.iter().any(|word| is_in(list, word));
        match (has(START), has(GOAL) || has(GOAL_OF_A_BOARD)) {
            (true, false) => Some(BoardName::Start),
            (false, true) => Some(BoardName::Goal),
            (false, false) => has(BOARD).then_some(BoardName::Any),
            (true, true) => None,
        }
    }
}

/// Whether a name means the goal even if nothing is known about its value: `end` may be a time.
pub(super) fn is_surely_goal(name: &str) -> bool {
    let is_telling = |word: &&str| is_in(GOAL, word) || is_in(BOARD, word);
    BoardName::of(name) == Some(BoardName::Goal)
        && known_words(name).is_some_and(|words| words.iter().any(is_telling))
}

/// Whether some word of a text is a word for the goal.
pub(crate) fn mentions_goal(text: &str) -> bool {
    words(text).any(|word| is_in(GOAL, &word))
}

/// Whether a text has a word for the start, and one for the goal.
pub(crate) fn mentions_start_and_goal(text: &str) -> bool {
    let mentions = |list| words(text).any(|word| is_in(list, &word));
    mentions(START) && (mentions(GOAL) || mentions(GOAL_OF_A_BOARD))
}

/// Whether a prompt speaks of the start before it speaks of the goal. "Input" may be said of either.
pub(crate) fn mentions_start_first(text: &str) -> bool {
    let is_start = |word: &str| is_in(START, word) && !is_in("input given begin", word);
    words(text).find(|word| is_start(word) || is_in(GOAL, word)).is_some_and(|word| is_start(&word))
}

/// Any one letter, or a word such as `None`.
pub fn is_blank_word(word: &str) -> bool {
    word.chars().count() == 1 || BLANK.iter().any(|blank| blank.eq_ignore_ascii_case(word))
}

/// Whether a word of a name, such as `empty_tile_pos`, speaks of the blank.
pub(crate) fn is_blank_name(word: &str) -> bool {
    is_in("blank empty zero gap hole space", word)
}

/// Whether a word is in a list, which has spaces between its words.
pub(crate) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of a text in lower case. `numMoves` and `num_moves` are two words each.
pub(crate) fn words(text: &str) -> impl Iterator<Item = String> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphabetic());
        let mut before = rest.chars().next()?;
        let is_end = |c: char| {
            let is_new_word = before.is_lowercase() && c.is_uppercase();
            before = c;
            is_new_word || !c.is_alphabetic()
        };
        let word;
        (word, rest) = rest.split_at(rest.find(is_end).unwrap_or(rest.len()));
        Some(word.to_lowercase())
    })
}

/// A name cut into known words, which need nothing between them: `goalstate`, `目标状态`.
fn known_words(name: &str) -> Option<Vec<&'static str>> {
    const LONGEST_NAME: usize = 100;
    let letters: String = (name.len() <= LONGEST_NAME).then(|| words(name).collect())?;
    let mut rest = &*letters;
    let mut found = Vec::new();
    while !rest.is_empty() {
        let lists = [GOAL, GOAL_OF_A_BOARD, START, BOARD, FILLER];
        let known = lists.into_iter().flat_map(|list| list.split(' '));
        let word = known.filter(|word| rest.starts_with(word)).max_by_key(|word| word.len())?;
        rest = &rest[word.len()..];
        found.push(word);
    }
    Some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_known_only_if_every_word_is() {
        for name in ["Goal state", "goalState", "GOAL_BOARD", "Final state", "目标状态"] {
            assert_eq!(BoardName::of(name), Some(BoardName::Goal), "{name}");
        }
        assert_eq!(BoardName::of("The initial state is"), Some(BoardName::Start));
        assert_eq!(BoardName::of("Puzzle 12"), Some(BoardName::Any));
        assert_eq!([BoardName::of("Far from the goal"), BoardName::of("start/goal")], [None; 2]);
        assert_eq!([is_surely_goal("end"), is_surely_goal("end_state")], [false, true]);
    }
}
