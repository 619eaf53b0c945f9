//! A solver's answer, picked out of whatever else it printed.

use super::notation::{Notation, move_of_letter};
use super::phrases::{Phrase, phrases};
use super::sequence::take_boards;
use super::tokens::simplify;
use crate::puzzle::{Board, Move, Path};

/// What a solver said about a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    /// That it cannot be solved.
    Unsolvable,
    /// Only how many moves it takes.
    Length(u64),
    /// How to solve it, and perhaps also in how many moves.
    Path {
        /// The way to the goal.
        steps: Steps,
        /// The length that was stated beside it.
        claimed: Option<u64>,
    },
    /// Nothing that could be understood.
    Unreadable,
}

/// A path as it was written, not yet known to be legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Steps {
    /// Letters or words. The [`Notation`] says whether the blank or the tile moves that way.
    Directions(Path),
    /// The tiles that slide.
    Tiles(Vec<u8>),
    /// The boards on the way, with or without the first.
    Boards(Vec<Board>),
}

impl Answer {
    /// Reads an answer for `board`. `docs/check.md` lists the forms.
    ///
    /// An empty line is an empty path, but no text at all is unreadable.
    pub fn parse(text: &str, board: &Board, goal: &Board, notation: Notation) -> Answer {
        if text.is_empty() {
            Answer::Unreadable
        } else {
            Answer::parse_line(text, board, goal, notation)
        }
    }

    /// As [`Answer::parse`], for text whose line end has been removed.
    pub(crate) fn parse_line(
        text: &str,
        board: &Board,
        goal: &Board,
        notation: Notation,
    ) -> Answer {
        let trimmed = text.trim_ascii();
        if trimmed.bytes().all(|letter| move_of_letter(letter).is_some()) {
            let steps = Steps::Directions(
                trimmed.bytes().map(|letter| move_of_letter(letter).unwrap_or(Move::Up)).collect(),
            );
            return Answer::Path { steps, claimed: None };
        }
        match trimmed.parse::<u8>() {
            Ok(length) if notation != Notation::Numbers => return Answer::Length(length.into()),
            _ if trimmed == "unsolvable" || trimmed == "-1" => return Answer::Unsolvable,
            _ => {}
        }
        if let Some(path) = only_arrows(text) {
            return Answer::Path { steps: Steps::Directions(path), claimed: None };
        }
        let text = without_colours(text);
        let mut lines: Vec<&str> = text.lines().flat_map(|line| line.split('\r')).collect();
        let has_empty_line = lines
            .iter()
            .any(|line| line.trim().is_empty() || line.trim_end().ends_with([':', '>']));
        let mut said = Said { boards: take_boards(&mut lines, board.size()), ..Said::default() };
        let mut continues = false;
        for line in lines.into_iter().filter(|line| !line.trim().is_empty()) {
            for phrase in phrases(line, notation == Notation::Numbers) {
                said.add(phrase, continues, board);
            }
            continues = line.trim_end().ends_with(',');
        }
        // Amid other text, an empty line is evidence only where it is the right answer.
        said.is_empty_path |= has_empty_line && board == goal;
        said.conclude(board, goal, notation)
    }
}

/// Arrows are moves only if there is nothing else. Among words or boards they mean "then".
fn only_arrows(text: &str) -> Option<Path> {
    let step = |c: char| Some(Move::ALL["↑↓←→".chars().position(|arrow| arrow == c)?]);
    let marks = text.chars().filter(|&c| !c.is_whitespace() && !c.is_ascii_punctuation());
    marks.map(step).collect::<Option<Path>>().filter(|path| !path.is_empty())
}

/// Drops a terminal's colour codes, and simplifies the rest.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let first = parts.next();
    let rest = parts
        .map(|part| part.split_once(|c: char| c.is_ascii_alphabetic()).map_or("", |code| code.1));
    first
        .into_iter()
        .chain(rest)
        .flat_map(str::chars)
        .map(|c| if c == '\n' || c == '\r' { c } else { simplify(c) })
        .collect()
}

/// A path of moves or of tiles: the last one that was labelled, and all the unlabelled pieces.
struct Pieces<T> {
    labelled: Option<Vec<T>>,
    loose: Vec<T>,
    /// Whether each loose piece was a single step, like the words between a series of boards.
    one_at_a_time: bool,
}

impl<T> Default for Pieces<T> {
    fn default() -> Pieces<T> {
        Pieces { labelled: None, loose: Vec::new(), one_at_a_time: true }
    }
}

impl<T: PartialEq> Pieces<T> {
    fn add(&mut self, piece: Vec<T>, labelled: bool, continues: bool) {
        match &mut self.labelled {
            _ if labelled => self.labelled = Some(piece),
            Some(path) if continues => path.extend(piece),
            _ if piece.len() > 1 && piece == self.loose => {}
            _ => {
                self.one_at_a_time &= piece.len() == 1;
                self.loose.extend(piece);
            }
        }
    }

    /// The path, and whether it was given whole.
    fn path(self) -> Option<(Vec<T>, bool)> {
        let loose = (!self.loose.is_empty()).then_some((self.loose, !self.one_at_a_time));
        self.labelled.map(|path| (path, true)).or(loose)
    }
}

#[derive(Default)]
struct Said {
    boards: Vec<Board>,
    moves: Pieces<Move>,
    tiles: Pieces<u8>,
    length: Option<u64>,
    depth: Option<u64>,
    numbers: Vec<u64>,
    /// Whether "unsolvable" came after every path.
    unsolvable: bool,
    nothing: bool,
    is_empty_path: bool,
    announced: bool,
    garbled: bool,
}

impl Said {
    fn add(&mut self, phrase: Phrase, continues: bool, board: &Board) {
        self.unsolvable &=
            !matches!(phrase, Phrase::Moves { .. } | Phrase::Tiles { labelled: true, .. });
        match phrase {
            Phrase::Moves { moves, labelled } => self.moves.add(moves, labelled, continues),
            Phrase::Tiles { tiles, labelled } => {
                // A labelled list with a number that is no tile is a wrong path; a bare one is no path.
                if labelled
                    || tiles.iter().all(|tile| (1..board.size().cells() as u64).contains(tile))
                {
                    self.tiles.add(tiles.into_iter().map(as_tile).collect(), labelled, continues);
                }
            }
            Phrase::Length(length) => self.length = Some(length),
            Phrase::Depth(depth) => self.depth = Some(depth),
            Phrase::Number(number) => self.numbers.push(number),
            Phrase::Unsolvable => self.unsolvable = true,
            Phrase::Nothing => self.nothing = true,
            Phrase::NoMoves => self.is_empty_path = true,
            Phrase::Announced => self.announced = true,
            Phrase::Garbled => self.garbled = true,
        }
    }

    fn conclude(mut self, board: &Board, goal: &Board, notation: Notation) -> Answer {
        if self.unsolvable {
            return Answer::Unsolvable;
        }
        if notation == Notation::Numbers
            && self.tiles.labelled.is_none()
            && self.tiles.loose.is_empty()
        {
            self.take_numbers_as_tiles(board, goal);
        }
        self.numbers.dedup();
        let bare = if let [number] = self.numbers[..] { Some(number) } else { None };
        let moves =
            self.moves.path().map(|(moves, whole)| (Steps::Directions(moves[..].into()), whole));
        let tiles = self.tiles.path().map(|(tiles, whole)| (Steps::Tiles(tiles), whole));
        let written = if notation == Notation::Numbers { tiles.or(moves) } else { moves.or(tiles) };

        let is_echo = self.boards.iter().all(|shown| shown == board || shown == goal);
        let boards = without_echo(self.boards, board, goal);
        let claimed = self.length.or(bare);
        let is_one_move = || boards.contains(goal) && board.neighbours().any(|next| next == *goal);
        let steps = match written {
            Some((steps, whole)) if whole || is_echo => Some(steps),
            _ if !is_echo => Some(Steps::Boards(boards)),
            _ if self.garbled => return Answer::Unreadable,
            _ if self.nothing && claimed.or(self.depth).is_none() => return Answer::Unsolvable,
            _ if is_one_move()
                || (boards.contains(goal)
                    && (board == goal || claimed.or(self.depth).is_none())) =>
            {
                Some(Steps::Boards(boards))
            }
            _ if self.is_empty_path || (self.announced && bare.is_none()) => {
                Some(Steps::Directions(Path::default()))
            }
            _ => None,
        };
        match (steps, claimed.or(self.depth)) {
            (Some(steps), _) => Answer::Path { steps, claimed },
            (None, Some(length)) => Answer::Length(length),
            (None, None) => Answer::Unreadable,
        }
    }

    /// Numbers on lines of their own are tiles, perhaps after their count.
    fn take_numbers_as_tiles(&mut self, board: &Board, goal: &Board) {
        let Some((&first, rest)) = self.numbers.split_first() else { return };
        let mut replay = board.clone();
        let is_path = self.numbers.iter().all(|&tile| {
            replay.move_of_tile(as_tile(tile)).and_then(|step| replay.slide(step)).is_some()
        });
        let is_count = first == rest.len() as u64 && !(is_path && replay == *goal);
        self.tiles.loose = self.numbers.drain(usize::from(is_count)..).map(as_tile).collect();
    }
}

/// A number too high for any tile becomes the blank, which can never be the tile that slides.
fn as_tile(number: u64) -> u8 {
    number.try_into().unwrap_or(0)
}

/// Drops repeats, and the start and goal that a solver echoes before its series of boards.
fn without_echo(mut boards: Vec<Board>, start: &Board, goal: &Board) -> Vec<Board> {
    boards.dedup();
    let heading =
        boards.iter().take(3).take_while(|&shown| shown == start || shown == goal).count();
    let first = boards[..heading.min(boards.len().saturating_sub(1))]
        .iter()
        .rposition(|shown| shown == start);
    boards.split_off(first.unwrap_or(0))
}
