//! A setting with the value that a run has found for it.

use crate::advice::Setting;

/// A setting and its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// The setting.
    pub setting: Setting,
    /// Its value; `None` for one that is only on or off.
    pub value: Option<String>,
}

impl Choice {
    /// A setting with a value.
    pub fn new(setting: Setting, value: impl ToString) -> Choice {
        Choice { setting, value: Some(value.to_string()) }
    }
}
