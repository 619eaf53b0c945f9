//! How one run of a solver ended.

use std::fmt;

/// How a run ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// It returned, or exited with status 0.
    #[default]
    Normal,
    /// It chose to exit with another status.
    Status(i32),
    /// It was killed, raised an exception or panicked, as the text says.
    Crashed(String),
    /// It was stopped at the time limit.
    TimedOut,
    /// It was stopped for printing far too much.
    Flooded,
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Ending::Normal => f.write_str("it ended normally"),
            Ending::Status(status) => write!(f, "it ended with exit status {status}"),
            Ending::Crashed(cause) => write!(f, "it ended with {cause}"),
            Ending::TimedOut => f.write_str("it was stopped at the time limit"),
            Ending::Flooded => f.write_str("it was stopped for printing far too much"),
        }
    }
}
