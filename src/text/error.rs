use crate::advice::{Advice, ErrorKind, Explain, Setting};
use crate::puzzle::{BoardError, GoalSizeError, Size, SizeError};

/// Why some text could not be read. [`Explain::advice`] names the setting that would settle a doubt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct ParseError(pub(super) Box<Problem>);

impl<P: Into<Problem>> From<P> for ParseError {
    #[cold]
    fn from(problem: P) -> ParseError {
        ParseError(Box::new(problem.into()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Tiles(#[from] BoardError),
    #[error(transparent)]
    Shape(#[from] SizeError),
    #[error(transparent)]
    GoalSize(#[from] GoalSizeError),
    #[error("{0:?} is not a tile or a blank; tiles are numbers, and a comment starts with #")]
    Word(String),
    #[error("a spreadsheet has rounded this to scientific notation; format the column as text")]
    Rounded,
    #[error("a cell holds a spreadsheet's error value, such as #N/A; fix its formula")]
    FailedFormula,
    #[error(
        "these {0} digits have no 0: a spreadsheet may have dropped a leading zero; put it back, and format the column as text"
    )]
    LeadingZero(usize),
    #[error("these {0} tiles have no blank; write 0 in its place")]
    NoBlank(usize),
    #[error("these {} numbers are one short of a {size} board: {missing} is missing", .size.cells() - 1)]
    MissingTile { size: Size, missing: usize },
    #[error("row {row} has {found} of {width} cells; if the blank was left empty, write 0 there")]
    ShortRow { row: usize, found: usize, width: usize },
    #[error("row {row} has {found} cells, but the board is {width} wide")]
    LongRow { row: usize, found: usize, width: usize },
    #[error("{0} has no multi-tile metric: that needs a full table, and those go up to 12 cells")]
    NoMetric(Size),
    #[error("move {number} ({step}) cannot be made on {board}")]
    IllegalMove { number: usize, step: String, board: String },
    #[error("the empty cell could be the first or the last; write 0 for the blank")]
    WhichEnd,
    #[error("{0} cells do not make a square board; put / between the rows")]
    NotSquare(usize),
    #[error("a board has at least 4 cells, but this has {0}")]
    TooFew(usize),
    #[error("these {0} numbers are either a board or a line number and a smaller board")]
    MaybeNumbered(usize),
    #[error(
        "this is a board without its first number, and another one without its last; put a header above it, such as id,board or board,length"
    )]
    NumberAtEitherEnd,
    #[error(
        "one more number follows the board; remove it, or make it a column under a header such as board,length"
    )]
    NumberAfterBoard,
    #[error("{0} (the first number was taken for a line number)")]
    AfterLineNumber(ParseError),
    #[error("the board is {found}, but {expected} was asked for")]
    OtherSize { expected: Size, found: Size },
    #[error("the size line says {side} rows, but the grid has {}", .found.rows())]
    SizeLine { side: u64, found: Size },
    #[error(
        "the size given here, {0:?}, does not fit the board; correct it, or write it as in 3x4"
    )]
    StatedSize(String),
    #[error(
        "this line says {claimed}, which is neither the boards' size nor their number ({found}); correct it or remove it"
    )]
    Count { claimed: u64, found: u64 },
    #[error(
        "this is not a board, which has each tile once and 0 for the blank, nor a board's size"
    )]
    Stray,
    #[error(
        "there is more than one board here; give each a line of its own, or write START -> GOAL"
    )]
    Several,
    #[error("{0:?} could hold a board, so it is not skipped as a title or a name; put # before it")]
    BoardInTitle(String),
    #[error("this goal comes after several boards; put it above them, or write START -> GOAL")]
    GoalLine,
    #[error("no board follows this goal; put it above its boards, or write START -> GOAL")]
    UnusedGoal,
    #[error("no board stands between this goal and the one before it; remove one of them")]
    TwoGoals,
    #[error("{0:?} may give a goal; write it as Goal: BOARD, or remove it")]
    GoalInDoubt(String),
    #[error(
        "this line could be a board or the header that pandas writes; remove it if it is a header, and otherwise write it with spaces"
    )]
    NumberedHeader,
    #[error("there is no board here")]
    NoBoard,
    #[error("in the goal: {0}")]
    InGoal(ParseError),
    #[error("{0:?} is not a goal; use last, first, snail or a board")]
    NotAGoal(String),
    #[error("{0:?} is not a size; write rows x columns, as in 3x4")]
    NotASize(String),
    #[error("{0:?} is not an order; write each of U, D, L and R once, as in DLRU")]
    NotAnOrder(String),
    #[error("{0:?} is not a move; use U, D, L or R, or up, down, left or right")]
    NotAMove(String),
    #[error("{0:?} is not four different words for up, down, left and right, as in N,S,W,E")]
    NotMoveWords(String),
    #[error("{0:?} is not an encoding; try windows-1252, utf-16 or shift_jis")]
    NotAnEncoding(String),
    #[error("the pattern is not a valid regular expression: {0}")]
    Pattern(String),
    #[error("two columns could hold the {role}: {first:?} and {second:?}")]
    TwoColumns { role: Role, first: String, second: String },
    #[error("there is no column {name:?} for the {role}; there are {there}")]
    NoSuchColumn { role: Role, name: String, there: String },
    #[error("there is no {0} here; the file needs a header such as board,{0}")]
    Lacks(Role),
    #[error("{0:?} holds a board too, which may be the goal")]
    SpareBoard(String),
    #[error(
        "the order of the cells in {0:?} and its like is in doubt; name them r1c1, r1c2 and so on"
    )]
    CellOrder(String),
    #[error(
        "this row has {found} fields, but the header has {expected}; put quotes around a field that holds {delimiter:?}, with no space before the first quote"
    )]
    ExtraFields { expected: usize, found: usize, delimiter: char },
    #[error(
        "a quote opened in this row is not closed where its field ends, so the text up to line {last_line} is not read; close it, and write \"\" for a quote inside a field"
    )]
    StrayQuote { last_line: u64 },
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("this object has no \"board\"")]
    NoBoardKey,
    #[error("there is no number for the value; a file without a header has `board: value` lines")]
    NoValue,
    #[error("this has more than {} cells, the limit for a board", Size::MAX_CELLS)]
    TooManyCells,
    #[error("the JSON is nested more than {0} deep, which is the limit")]
    TooDeep(usize),
    #[error(
        "this line, row or object is longer than the limit of {0} MiB, so reading stops here; put each board on a line of its own"
    )]
    TooLong(usize),
    #[error("{0:?} has bytes that are not valid text")]
    NotText(String),
    #[error("this is not a text file; save it as CSV or plain text, in UTF-8")]
    Binary,
    #[error("cannot be read: {0}")]
    Io(String),
}

/// What a column is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Role {
    #[error("board")]
    Board,
    #[error("goal")]
    Goal,
    #[error("answer")]
    Answer,
    #[error("value")]
    Value,
    #[error("groups")]
    Group,
}

impl Role {
    fn advice(self) -> Advice {
        let setting = match self {
            Role::Board => Setting::BoardColumn,
            Role::Goal => Setting::GoalColumn,
            Role::Answer => Setting::AnswerColumn,
            Role::Value => Setting::ValueColumn,
            Role::Group => Setting::GroupBy,
        };
        setting.which("names the one to use")
    }
}

impl ParseError {
    pub(crate) fn without_metric(size: Size) -> ParseError {
        Problem::NoMetric(size).into()
    }

    pub(crate) fn in_goal(self) -> ParseError {
        Problem::InGoal(self).into()
    }
}

impl Explain for ParseError {
    fn kind(&self) -> ErrorKind {
        match *self.0 {
            Problem::Io(_) => ErrorKind::System,
            Problem::Pattern(_) | Problem::NotMoveWords(_) | Problem::NotAnEncoding(_) => {
                ErrorKind::Options
            }
            _ => ErrorKind::Input,
        }
    }

    fn advice(&self) -> Option<Advice> {
        Some(match &*self.0 {
            Problem::AfterLineNumber(inner) | Problem::InGoal(inner) => return inner.advice(),
            Problem::NotSquare(_) | Problem::MaybeNumbered(_) | Problem::SizeLine { .. } => {
                Setting::Size.which("settles the shape")
            }
            Problem::MissingTile { size, missing } if missing + 1 == size.cells() => {
                Setting::Size.which("gives another shape")
            }
            Problem::OtherSize { .. } | Problem::Tiles(BoardError::Count { .. }) => {
                Setting::Size.which("may need changing")
            }
            Problem::GoalLine | Problem::GoalInDoubt(_) => {
                Setting::Goal.which("sets one for all of them")
            }
            Problem::TwoColumns { role, .. } | Problem::NoSuchColumn { role, .. } => role.advice(),
            Problem::Lacks(role) => role.advice(),
            Problem::NoBoardKey => Role::Board.advice(),
            Problem::SpareBoard(_) => {
                Setting::GoalColumn.which("says so; setting a goal says that it is not")
            }
            Problem::NotText(_) | Problem::Binary => {
                Setting::Encoding.which("names the file's encoding, such as windows-1252")
            }
            Problem::Pattern(_) => Setting::Pattern.which("takes the syntax of Rust's regex"),
            _ => return None,
        })
    }
}

/// Enough of some text for a message.
pub(super) fn excerpt(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    match text.char_indices().nth(SHOWN_CHARACTERS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
