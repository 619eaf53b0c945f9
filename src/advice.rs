//! What to do about an error, in terms that each face of the library can put in its own words.
//!
//! A message from the library never names a flag or an argument. It comes with a [`Setting`], which
//! the command line spells `--answer-column` and another face may spell `answer_column=`.

/// What sort of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A board, a file or an answer is faulty or in doubt.
    Input,
    /// The options contradict each other, or ask for what cannot be done.
    Options,
    /// The board cannot reach the goal.
    Unsolvable,
    /// Time or memory ran out.
    GaveUp,
    /// The caller asked the work to stop.
    Stopped,
    /// The system refused a file, a program or memory.
    System,
}

/// Something that a user can set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is the option of the same name in the manual")]
pub enum Setting {
    Algorithm,
    All,
    AnswerColumn,
    AnyLength,
    Blank,
    BoardColumn,
    BoardFormat,
    Boards,
    Build,
    BuildTimeout,
    Command,
    Count,
    Depth,
    DepthLimit,
    Effort,
    Encoding,
    Form,
    Function,
    Goal,
    GoalColumn,
    GroupBy,
    Heuristic,
    Jobs,
    LengthOffset,
    Match,
    Memory,
    Metric,
    Moves,
    Notation,
    Order,
    OutputFile,
    Pattern,
    RequirePath,
    Reversed,
    Size,
    SolvableOnly,
    Source,
    Stdin,
    Tables,
    Timeout,
    TotalTimeout,
    Trace,
    /// A file of what a user would type for a program.
    TypedFile,
    Unsolvable,
    ValueColumn,
    Weight,
}

impl Setting {
    /// Its name in the manual, such as `answer-column`.
    pub fn name(self) -> String {
        self.to_string()
    }

    /// Advice to use this setting. `effect` goes on from its name: "gives the shape".
    pub const fn which(self, effect: &'static str) -> Advice {
        Advice { setting: self, effect }
    }
}

/// A setting that would help, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// What to set.
    pub setting: Setting,
    /// What that does, as the rest of a sentence that starts with the setting's name.
    pub effect: &'static str,
}

/// One way in to the library, such as a command line or a binding for another language.
pub trait Face: Sync {
    /// How its user writes a setting, with a value or without: `--goal first`.
    fn spell(&self, setting: Setting, value: Option<&str>) -> String;

    /// Some advice as part of a sentence; `None` if this face has no such setting.
    fn advise(&self, advice: Advice) -> Option<String> {
        Some(format!("{} {}", self.spell(advice.setting, None), advice.effect))
    }

    /// As [`Face::spell`], but `None` if this face has no such setting.
    fn suggest(&self, setting: Setting, value: Option<&str>) -> Option<String> {
        self.advise(setting.which(""))?;
        Some(self.spell(setting, value))
    }
}

/// The face for callers in Rust, which names settings in plain words.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlainWords;

impl Face for PlainWords {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        let name = setting.name().replace('-', " ");
        value.map_or_else(|| format!("the {name} setting"), |value| format!("{name} = {value}"))
    }
}

/// An error with a kind, and perhaps with a setting that would settle it.
pub trait Explain: std::fmt::Display {
    /// What sort of error it is.
    fn kind(&self) -> ErrorKind;

    /// The setting that would help.
    fn advice(&self) -> Option<Advice> {
        None
    }

    /// The message, followed by a face's own words for the advice.
    fn explain(&self, face: &dyn Face) -> String {
        match self.advice().and_then(|advice| face.advise(advice)) {
            Some(advice) => format!("{self}; {advice}"),
            None => self.to_string(),
        }
    }
}

/// Settings that contradict each other, or ask for what cannot be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}")]
pub struct Conflict {
    problem: &'static str,
    advice: Advice,
}

impl Conflict {
    pub(crate) const fn new(problem: &'static str, advice: Advice) -> Conflict {
        Conflict { problem, advice }
    }
}

impl Explain for Conflict {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Options
    }

    fn advice(&self) -> Option<Advice> {
        Some(self.advice)
    }
}
