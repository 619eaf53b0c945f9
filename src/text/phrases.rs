//! What one line of a solver's output says.
//!
//! A line is a series of values, each a run of moves or of numbers. The words before a value are
//! its label, and tell a path or a length from a timing, a node count or a prompt.

use super::words::{Token, tokens};
use crate::puzzle::Move;

const UNSOLVABLE: [&str; 16] = [
    "unsolvable",
    "unsolveable",
    "insoluble",
    "insolvable",
    "impossible",
    "unreachable",
    "no solution",
    "no path",
    "not solvable",
    "non solvable",
    "t solvable",
    "not be solved",
    "t be solved",
    "solution not found",
    "not have a solution",
    "no possible solution",
];
const NOTHING: [&str; 7] = ["none", "null", "nil", "inf", "infinity", "false", "no"];
const PROMPTS: [&str; 4] = ["enter", "input", "type", "please"];
/// The starts of words that label something other than the answer.
const NOISE: [&str; 28] = [
    "node",
    "expan",
    "explor",
    "visit",
    "generat",
    "time",
    "elapsed",
    "memory",
    "usage",
    "max",
    "frontier",
    "fringe",
    "queue",
    "legal",
    "possible",
    "available",
    "order",
    "seed",
    "version",
    "heuristic",
    "estimat",
    "manhattan",
    "hamming",
    "limit",
    "bound",
    "threshold",
    "iteration",
    "states",
];

#[derive(Debug, PartialEq)]
pub(super) enum Phrase {
    /// `labelled` if it is announced as the whole path.
    Moves {
        moves: Vec<Move>,
        labelled: bool,
    },
    Tiles {
        tiles: Vec<u64>,
        labelled: bool,
    },
    /// A number that is announced as the length.
    Length(u64),
    /// A number that may be the length, as a last resort.
    Depth(u64),
    /// A number with no label.
    Number(u64),
    Unsolvable,
    /// `None` or the like, which means unsolvable unless a length is given too.
    Nothing,
    /// `[]`, or "already solved".
    NoMoves,
    /// A path's label with nothing after it.
    Announced,
    /// A path with something in it that is not a move.
    Garbled,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    None,
    /// Such as "path" or "answer"; "moves" too, which can label a length.
    Path,
    /// One move of a numbered series.
    Step,
    Length,
    Depth,
    Noise,
    Other,
}

/// `numbers` says that paths are lists of tiles, so that one number alone can be a path.
pub(super) fn phrases(line: &str, numbers: bool) -> Vec<Phrase> {
    let tokens = tokens(line);
    let mut scanner = Scanner {
        rest: after_prompts(&tokens),
        label: Vec::new(),
        assigned: false,
        numbers,
        found: Vec::new(),
    };
    scanner.statements();
    while let Some(token) = scanner.rest.first() {
        match token {
            Token::Moves(_) => scanner.moves(),
            Token::Integer(_) => scanner.integers(),
            _ => scanner.other(token),
        }
    }
    if scanner.assigned && scanner.kind() == Kind::Path {
        scanner.found.push(Phrase::Announced);
    }
    scanner.found
}

/// A prompt has no line end after it, so the answer may follow on its line.
fn after_prompts(mut tokens: &[Token]) -> &[Token] {
    let is_prompt =
        |token: &Token| matches!(token, Token::Word(word) if PROMPTS.contains(&&**word));
    let ends_prompt = |token: &Token| matches!(token, Token::Mark(':' | '>' | '?'));
    while let end = tokens.iter().position(ends_prompt).unwrap_or(tokens.len())
        && (tokens[..end].iter().take(3).any(is_prompt)
            || matches!(tokens, [Token::Word(_), Token::Mark('>'), ..]))
    {
        tokens = tokens.get(end + 1..).unwrap_or_default();
    }
    tokens
}

struct Scanner<'a> {
    rest: &'a [Token],
    label: Vec<&'a str>,
    /// Whether the label has ended with `:` or `=`.
    assigned: bool,
    numbers: bool,
    found: Vec<Phrase>,
}

impl<'a> Scanner<'a> {
    /// Finds what is said in words alone.
    fn statements(&mut self) {
        let words = self.rest.iter().filter_map(|token| {
            if let Token::Word(word) = token { Some(word.as_str()) } else { None }
        });
        let text = format!(" {} ", words.take(200).collect::<Vec<_>>().join(" "));
        let says = |phrase: &str| text.contains(&format!(" {phrase} "));
        let denied =
            |phrase: &str| says(&format!("{phrase} false")) || says(&format!("{phrase} no"));
        // A banner may describe what the solver would say.
        let is_conditional = says("if") || says("or");
        if !is_conditional
            && (UNSOLVABLE.iter().any(|phrase| says(phrase) && !denied(phrase))
                || denied("solvable"))
        {
            // A deepening search says so after each round, and may yet find a solution.
            let is_provisional =
                ["depth", "within", "bound", "limit", "whether"].into_iter().any(says);
            self.found.push(if is_provisional { Phrase::Nothing } else { Phrase::Unsolvable });
            if is_provisional {
                self.rest = &[];
            }
        } else if !is_conditional
            && (says("already") && (says("solved") || says("goal")) || says("no moves"))
        {
            self.found.push(Phrase::NoMoves);
        }
    }

    fn kind(&self) -> Kind {
        let of = |word: &str| match word {
            "path" | "moves" | "steps" | "solution" | "answer" | "result" | "actions"
            | "sequence" | "plan" | "route" | "tiles" | "directions" | "output" | "boxed" => {
                Kind::Path
            }
            "move" | "step" | "action" | "slide" | "tile" | "direction" | "moved" => Kind::Step,
            "length" | "len" | "cost" | "count" | "number" | "num" => Kind::Length,
            "depth" | "distance" => Kind::Depth,
            _ if NOISE.iter().any(|noise| word.starts_with(noise)) => Kind::Noise,
            _ => Kind::Other,
        };
        let Some(last) = self.label.iter().rposition(|word| of(word) != Kind::Other) else {
            return if self.label.is_empty() { Kind::None } else { Kind::Other };
        };
        let before = || self.label[last.saturating_sub(2)..last].iter().map(|word| of(word));
        match of(self.label[last]) {
            // "max search depth", "legal moves"; but not "manhattan found path".
            Kind::Path if before().next_back() == Some(Kind::Noise) => Kind::Noise,
            Kind::Path if before().any(|kind| kind == Kind::Length) => Kind::Length,
            Kind::Path => Kind::Path,
            _ if before().any(|kind| kind == Kind::Noise) => Kind::Noise,
            kind => kind,
        }
    }

    fn reset(&mut self) {
        self.label.clear();
        self.assigned = false;
    }

    /// The next word, unless it labels a value of its own.
    fn trailing_word(&self) -> Option<&'a str> {
        let rest = self.rest.strip_prefix(&[Token::Mark('-')]).unwrap_or(self.rest);
        let words = rest.iter().take_while(|token| matches!(token, Token::Word(_))).count();
        let Some(Token::Word(word)) = rest.first() else { return None };
        let is_label = matches!(rest.get(words), Some(Token::Mark(':' | '=')));
        let is_unit = !self.assigned
            && (words > 1 || !self.label.is_empty() || word == "moves" || word == "steps");
        (!is_label || is_unit).then_some(word)
    }

    fn other(&mut self, token: &'a Token) {
        let is_answer = matches!(self.kind(), Kind::None | Kind::Path | Kind::Length)
            && (self.assigned || self.label.is_empty());
        self.rest = &self.rest[1..];
        let ends_value = !matches!(
            self.rest.first(),
            Some(Token::Word(_) | Token::Moves(_) | Token::Mark(':' | '='))
        );
        match (token, self.rest.first()) {
            (Token::Word(word), _) if is_answer && ends_value && NOTHING.contains(&&**word) => {
                self.found.push(Phrase::Nothing);
                self.reset();
            }
            (Token::Word(word), _) => {
                let is_status =
                    ["found", "yes", "true", "ok", "valid", "optimal", "exists", "empty"]
                        .contains(&&**word);
                let names_path =
                    self.label.iter().any(|word| ["path", "moves", "solution"].contains(word));
                if is_answer && ends_value && names_path && !is_status && self.found.is_empty() {
                    self.found.push(Phrase::Garbled);
                }
                if self.assigned {
                    self.reset();
                }
                self.label.push(word);
            }
            (Token::Mark('['), Some(Token::Mark(']')))
            | (Token::Mark('('), Some(Token::Mark(')')))
                if is_answer =>
            {
                self.found.push(Phrase::NoMoves);
                self.reset();
            }
            (Token::Mark(':' | '='), _) => self.assigned = !self.label.is_empty(),
            (Token::Measure | Token::Mark(',' | ';' | '!' | '|'), _) => self.reset(),
            (Token::Mark('.'), Some(Token::Word(_))) => self.reset(),
            _ => {}
        }
    }

    /// Takes the values that `pick` accepts, and the punctuation between them.
    fn run<T>(&mut self, pick: impl Fn(&'a Token) -> Option<T>, breaks: &[char]) -> Vec<T> {
        let is_link = |token: &Token| match token {
            Token::Mark(mark) => !breaks.contains(mark),
            Token::Word(word) => word == "then" || word == "and",
            _ => false,
        };
        let mut values = Vec::new();
        while let Some(next) = self.rest.iter().position(|token| !is_link(token))
            && let Some(value) = pick(&self.rest[next])
        {
            values.push(value);
            self.rest = &self.rest[next + 1..];
        }
        values
    }

    fn moves(&mut self) {
        let pick = |token: &'a Token| {
            if let Token::Moves(moves) = token { Some(&moves[..]) } else { None }
        };
        let (kind, parts) = (self.kind(), self.run(pick, &[':', '=']));
        let moves = parts.concat();
        let mut upcoming = self.rest.iter().filter(|token| !matches!(token, Token::Mark(_)));
        let is_interrupted = match (upcoming.next(), upcoming.next()) {
            (Some(Token::Word(_)), Some(Token::Moves(_))) => kind != Kind::Step,
            (Some(Token::Word(word)), None) => {
                word.len() == 1 || (parts.len() > 1 && self.rest.contains(&Token::Mark(',')))
            }
            _ => false,
        };
        // A direction can be an ordinary word: "moves left: 3", "right answer", "U D L R mean".
        let is_legend = parts.len() == 4
            && Move::ALL.iter().all(|step| moves.contains(step))
            && moves.len() == 4;
        let is_prose = (moves.len() == 1 || is_legend && kind == Kind::None)
            && !self.assigned
            && kind != Kind::Step
            && (self.trailing_word().is_some() || self.rest.first() == Some(&Token::Mark(':')));
        let phrase = match kind {
            Kind::Noise | Kind::Depth => None,
            Kind::Other if !self.assigned => None,
            _ if is_interrupted => Some(Phrase::Garbled),
            _ if is_prose => None,
            _ => Some(Phrase::Moves { moves, labelled: matches!(kind, Kind::Path | Kind::Length) }),
        };
        if phrase == Some(Phrase::Garbled) {
            self.rest = &[];
        }
        self.found.extend(phrase);
        self.reset();
        if is_prose {
            self.label.push("prose");
        }
    }

    fn integers(&mut self) {
        let pick = |token: &'a Token| {
            if let &Token::Integer(number) = token { Some(number) } else { None }
        };
        let is_index =
            self.label.is_empty() && matches!(self.rest, [_, Token::Mark('.' | ')'), _, ..]);
        let (kind, numbers) =
            (self.kind(), self.run(pick, if is_index { &['.', ')'] } else { &[':', '=', '('] }));
        let is_listed = matches!(self.rest.first(), Some(Token::Mark(']')));
        let is_index =
            is_index || (matches!(self.rest.first(), Some(Token::Mark(':'))) && !self.assigned);
        let names_tile = self.label.last() == Some(&"tile");
        let tiles = || numbers.iter().map(|&number| number as u64).collect();
        let phrase = match (kind, &numbers[..], self.trailing_word()) {
            (_, [-1], _)
                if matches!(kind, Kind::None | Kind::Path | Kind::Length | Kind::Depth) =>
            {
                Some(Phrase::Unsolvable)
            }
            (Kind::Noise, _, None) | (_, [-1], _) => None,
            (_, &[length], Some("moves" | "steps" | "move" | "step")) if kind != Kind::Step => {
                Some(Phrase::Length(length as u64))
            }
            (Kind::Length, &[length], _) => Some(Phrase::Length(length as u64)),
            (Kind::None | Kind::Path | Kind::Step, [_], _) if is_index => {
                self.label = vec![if kind == Kind::Path { "path" } else { "step" }];
                self.rest = &self.rest[1..];
                return self.assigned = true;
            }
            (Kind::Step, [_], _)
                if matches!(self.rest.first(), Some(Token::Moves(_)))
                    && !(self.numbers && names_tile) =>
            {
                return;
            }
            (Kind::Step, [_], _) if names_tile || (self.numbers && self.assigned) => {
                Some(Phrase::Tiles { tiles: tiles(), labelled: false })
            }
            (Kind::Depth, &[depth], _) => Some(Phrase::Depth(depth as u64)),
            (Kind::None | Kind::Path, &[length], None)
                if !(is_listed || self.numbers && kind == Kind::Path) =>
            {
                Some(if kind == Kind::Path {
                    Phrase::Length(length as u64)
                } else {
                    Phrase::Number(length as u64)
                })
            }
            (Kind::None | Kind::Path, _, None) => {
                Some(Phrase::Tiles { tiles: tiles(), labelled: kind == Kind::Path })
            }
            _ => None,
        };
        let introduces_path = matches!(phrase, Some(Phrase::Length(_))) && is_index;
        self.found.extend(phrase);
        self.reset();
        self.label.extend(introduces_path.then_some("path"));
    }
}
