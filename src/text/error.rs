use crate::puzzle::{BoardError, Size, SizeError};

/// Why some text is not a board, goal, size or order. The message says what to do about it.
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
    #[error("{0:?} is not a tile or a blank; tiles are numbers, and a comment starts with #")]
    Word(String),
    #[error(
        "a spreadsheet has rounded this board to scientific notation; format the column as text"
    )]
    Rounded,
    #[error("a cell holds a spreadsheet's error value, such as #N/A; mend its formula")]
    FailedFormula,
    #[error(
        "these {0} digits have no 0: a spreadsheet may have dropped a leading zero; put it back, and format the column as text"
    )]
    LeadingZero(usize),
    #[error("these {0} tiles have no blank; write 0 in its place")]
    NoBlank(usize),
    #[error(
        "row {row} has {found} of {width} cells; if the blank was left empty, write 0 in its place"
    )]
    ShortRow { row: usize, found: usize, width: usize },
    #[error("row {row} has {found} cells, but the board is {width} wide")]
    LongRow { row: usize, found: usize, width: usize },
    #[error("the empty cell could be the first or the last; write 0 for the blank")]
    WhichEnd,
    #[error(
        "{0} cells do not make a square board; give the shape with --size RxC, or put / between the rows"
    )]
    NotSquare(usize),
    #[error("a board has at least 4 cells, but this has {0}")]
    TooFew(usize),
    #[error(
        "these {0} numbers are either a board or a line number and a smaller board; settle it with --size"
    )]
    MaybeNumbered(usize),
    #[error("{0} (the first number was taken for a line number)")]
    AfterLabel(ParseError),
    #[error("the board is {found}, but {expected} was asked for; correct it, or change --size")]
    OtherSize { expected: Size, found: Size },
    #[error("the size line says {side} rows, but the grid has {}; if {side} counts the boards, pass --size {found}", .found.rows())]
    SizeLine { side: usize, found: Size },
    #[error(
        "this line says {claimed}, which is neither the boards' size nor their number ({found}); correct it or remove it"
    )]
    Count { claimed: usize, found: u64 },
    #[error(
        "this is not a board, which has each tile once and 0 for the blank, nor a board's size"
    )]
    Stray,
    #[error(
        "there is more than one board here; give each a line of its own, or name the columns in a header such as board,goal"
    )]
    Several,
    #[error("a goal cannot be given among the boards; use --goal, or a goal column")]
    GoalLine,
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
    #[error("two columns could hold the {0}; rename one")]
    TwoColumns(&'static str),
    #[error(
        "this row has {found} fields, but the header has {expected}; put quotes around a field that holds {delimiter:?}"
    )]
    ExtraFields { expected: usize, found: usize, delimiter: char },
    #[error("a quote opened in this row is never closed")]
    OpenQuote,
    #[error("this is not valid JSON: {0}")]
    Json(String),
    #[error("this object has no \"board\"")]
    NoBoardKey,
    #[error("expected `board: value`, with a number for the value")]
    NoValue,
    #[error("this has more than {} cells, the limit for a board", Size::MAX_CELLS)]
    TooManyCells,
    #[error("brackets are nested more than {0} deep, which is the limit")]
    TooDeep(usize),
    #[error(
        "this {0} is longer than the limit of {1} MiB, so reading stops here; put each board on a line of its own"
    )]
    TooLong(&'static str, usize),
    #[error("this is not a text file; save it as CSV or plain text, in UTF-8")]
    Binary,
    #[error("cannot be read: {0}")]
    Io(String),
}

/// Enough of some text for a message.
pub(super) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(24) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}
