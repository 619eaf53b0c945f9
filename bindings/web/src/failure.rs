//! Errors, as JavaScript gets them.

use serde::Serialize;
use tilebase::advice::{Advice, ErrorKind, Explain, Face, PlainWords, Setting};
use wasm_bindgen::JsValue;

/// Names only the settings that the page and the module both have.
pub struct Page;

impl Face for Page {
    fn spell(&self, setting: Setting, value: Option<&str>) -> String {
        match (setting, value) {
            (Setting::Goal, Some(goal)) => format!("the goal \"{goal}\""),
            _ => PlainWords.spell(setting, value),
        }
    }

    fn advise(&self, Advice { setting, effect, .. }: Advice) -> Option<String> {
        matches!(setting, Setting::Size | Setting::Goal | Setting::Notation)
            .then(|| format!("{} {effect}", self.spell(setting, None)))
    }
}

#[derive(Debug, Serialize)]
pub struct Failure {
    kind: &'static str,
    message: String,
    /// Whether another size might settle it.
    #[serde(rename = "isAboutSize")]
    is_about_size: bool,
}

/// A result as JSON, or why there is none.
pub type Answer = Result<String, Failure>;

pub fn answer(value: &impl Serialize) -> Answer {
    serde_json::to_string(value).map_err(Failure::of_input)
}

impl Failure {
    pub fn of_input(problem: impl ToString) -> Failure {
        Failure { kind: "input", message: problem.to_string(), is_about_size: false }
    }

    pub fn of_unsolvable(message: String) -> Failure {
        Failure { kind: "unsolvable", message, is_about_size: false }
    }
}

impl<E: Explain> From<E> for Failure {
    fn from(error: E) -> Failure {
        let kind = match error.kind() {
            ErrorKind::Unsolvable => "unsolvable",
            ErrorKind::GaveUp | ErrorKind::System => "gave-up",
            _ => "input",
        };
        let is_about_size = error.advice().is_some_and(|advice| advice.setting == Setting::Size);
        Failure { kind, message: error.explain(&Page), is_about_size }
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> JsValue {
        serde_json::to_string(&failure).unwrap_or_default().into()
    }
}
