//! The ways to say "unsolvable" and "solved already".

use super::clauses::{Class, Token, clauses};
use super::dialect::Dialect;
use super::vocabulary::Sense;
use crate::text::lexer::is_cjk;

/// Only known words may stand around these.
const ENGLISH: [&str; 29] = [
    "unsolvable",
    "unsolveable",
    "insolvable",
    "impossible",
    "unreachable",
    "not solvable",
    "not solveable",
    "non solvable",
    "isn't solvable",
    "not possible",
    "not reachable",
    "no solution",
    "no solutions",
    "no possible solution",
    "no path",
    "solution not found",
    "solution does not exist",
    "solution doesn't exist",
    "does not have a solution",
    "does not have solution",
    "doesn't have a solution",
    "cannot be solved",
    "can not be solved",
    "can't be solved",
    "could not be solved",
    "cannot be reached",
    "could not be reached",
    "solvable false",
    "solvable no",
];

/// These must end their clause.
const OTHER_LANGUAGES: [&str; 10] = [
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

const CHINESE_DENIALS: [char; 3] = ['不', '非', '否'];

/// Whether a clause says that the board is unsolvable, with no denial, limit or error in it.
pub(super) fn says_unsolvable(tokens: &[Token<'_>], own_phrases: &[String]) -> bool {
    const LONGEST: usize = 60;
    if tokens.len() > LONGEST || tokens.iter().any(|token| token.text == "?") {
        return false;
    }
    let words = plain_words(tokens);
    let around = |phrase: &str| around(tokens, &words, phrase);
    let is_own = |text: &String| {
        clauses(text, 0..text.len(), &Dialect::default())
            .any(|part| around(plain_words(&part).trim()).is_some())
    };
    let others = OTHER_LANGUAGES.iter().flat_map(|list| list.split(','));
    let is_at_end = |(_, after): Around<'_, '_>| after.iter().all(Token::is_separator);
    ENGLISH.into_iter().filter_map(around).any(has_only_known_words)
        || own_phrases.iter().any(is_own)
        || others.filter_map(around).any(is_at_end)
}

/// The tokens before and after a phrase.
type Around<'a, 't> = (&'a [Token<'t>], &'a [Token<'t>]);

/// A prompt before a colon, and a reason at the end, may have any words.
fn has_only_known_words((before, after): Around<'_, '_>) -> bool {
    let is_known = |token: &Token<'_>| token.senses.has(Sense::Known) || token.is_separator();
    let is_pause =
        |token: &Token<'_>| token.class == Class::Colon || [",", "-", "("].contains(&token.text);
    let is_reason = |token: &Token<'_>| token.is_one_of("( because since due");
    let mut before = before.iter().rev().take_while(|token| !is_pause(token));
    before.all(|token| is_known(token) || token.text == "8")
        && after.iter().take_while(|token| !is_reason(token)).all(is_known)
}

/// The words and numbers in lower case, each with a space after it.
fn plain_words(tokens: &[Token<'_>]) -> String {
    let words = tokens.iter().filter(|token| token.text.starts_with(char::is_alphanumeric));
    words.flat_map(|token| [token.text, " "]).collect::<String>().to_lowercase()
}

/// Finds a phrase among the `words` of some tokens, unless the others take it back. In a script
/// without spaces, it may end a longer word.
fn around<'a, 't>(tokens: &'a [Token<'t>], words: &str, phrase: &str) -> Option<Around<'a, 't>> {
    (!phrase.is_empty() && words.contains(phrase)).then_some(())?;
    let is_whole = |&(start, _): &(usize, &str)| {
        let head = || words[..start].rsplit(' ').next().unwrap_or_default();
        let may_have_head = || phrase.starts_with(is_cjk) && !head().contains(CHINESE_DENIALS);
        words[start + phrase.len()..].starts_with(' ') && (head().is_empty() || may_have_head())
    };
    let (start, _) = words.match_indices(phrase).find(is_whole)?;
    let mut places =
        (0..tokens.len()).filter(|&place| tokens[place].text.starts_with(char::is_alphanumeric));
    let first = places.clone().nth(words[..start].matches(' ').count())?;
    let last = places.nth(words[..start + phrase.len()].matches(' ').count())?;
    let (before, after) = (&tokens[..first], &tokens[last + 1..]);
    let takes_it_back = |token: &Token<'_>| {
        token.senses.has(Sense::Denial)
            || token.senses.has(Sense::Limit)
            || token.text.contains(CHINESE_DENIALS)
            || token.is_move()
    };
    (!before.iter().chain(after).any(takes_it_back)).then_some((before, after))
}

/// Whether a clause says that no move is needed: "Already solved", "The start state is the goal state".
pub(super) fn says_solved(tokens: &[Token<'_>]) -> bool {
    let has = |words: &[&str]| tokens.iter().any(|token| words.iter().any(|word| token.is(word)));
    let is_no_moves = |pair: &[Token<'_>]| pair[0].is("no") && pair[1].senses.has(Sense::Length);
    let says_no_moves = tokens.windows(2).any(is_no_moves);
    let is_known = |token: &Token<'_>| {
        token.senses.has(Sense::Known)
            || matches!(token.class, Class::Separator | Class::Colon | Class::Number(0))
            || (says_no_moves && token.is("no"))
    };
    let is_start = has(&["start", "starting", "initial", "input", "given"])
        && has(&["is", "are", "equals", "equal", "same"]);
    let is_goal = has(&["goal", "target", "solved", "final", "solution"]);
    let ends_with_colon =
        tokens.last().is_some_and(|last| matches!(last.class, Class::Colon | Class::Is));
    tokens.iter().all(is_known)
        && !ends_with_colon
        && !has(&["from"])
        && ((says_no_moves && has(&["needed", "required"]))
            || (is_goal && has(&["already"]))
            || (is_start && has(&["goal", "target"]) && !has(&["reached", "found"])))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn says(text: &str, test: impl Fn(&[Token<'_>]) -> bool) -> bool {
        test(&clauses(text, 0..text.len(), &Dialect::default()).next().unwrap())
    }

    #[test]
    fn unsolvable_is_said_plainly() {
        let own = ["Search failed.".to_owned()];
        for text in [
            "No solution exists for this puzzle",
            "Sorry, the 8-puzzle is NOT SOLVABLE (odd inversions)",
            "The given problem does not have a solution!",
            "Enter the board: unsolvable",
            "Das Puzzle ist nicht lösbar",
            "该问题无解",
            "search FAILED after 12 nodes",
        ] {
            assert!(says(text, |tokens| says_unsolvable(tokens, &own)), "{text}");
        }
        for text in [
            "It is not impossible",
            "Half of all boards are unsolvable",
            "No solution within 31 moves",
            "Timeout: no solution",
            "Unsolvable?",
            "Unsolvable: 0",
            "It is impossible for me",
            "不是无解",
        ] {
            assert!(!says(text, |tokens| says_unsolvable(tokens, &own)), "{text}");
        }
    }

    #[test]
    fn solved_is_said_of_the_start() {
        for text in ["Start state is the goal state!", "0 moves: already solved", "No moves needed"]
        {
            assert!(says(text, says_solved), "{text}");
        }
        for text in
            ["Solved!", "This is the goal state", "The start is not the goal", "No moves possible"]
        {
            assert!(!says(text, says_solved), "{text}");
        }
    }
}
