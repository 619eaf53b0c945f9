//! What `verify` has found out about a program, in words.

use serde::Serialize;

use super::words::quoted;
use crate::advice::{Face, Setting};
use crate::verify::{Behaviour, Choice, Detected, Example, Recipe, TriedRecipe};

/// The lines of boilerplate that the text names.
const MOST_EXAMPLES: usize = 2;

/// How a solver is run and read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct DetectedSummary {
    pub options: String,
    #[serde(rename = "frame")]
    pub boilerplate: Vec<String>,
    pub length: Option<String>,
    pub unsolvable: Option<String>,
    pub runs_alone: bool,
    pub ignores_input: bool,
    pub inconsistent: bool,
    pub source_line: Option<usize>,
    pub findings: Vec<String>,
    pub tried: Vec<TriedRow>,
    #[serde(skip)]
    has_trace: bool,
    /// How it is given a board, unless that is among the findings.
    #[serde(skip)]
    recipe: Option<String>,
}

/// An input format that got no sensible answer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "docs/verify.md describes the fields")]
pub struct TriedRow {
    pub options: String,
    pub ending: String,
    pub output: String,
    pub stderr: String,
}

impl TriedRow {
    fn new(tried: &TriedRecipe, face: &dyn Face) -> TriedRow {
        TriedRow {
            options: spelt(&tried.options, face),
            ending: tried.ending.to_string(),
            output: tried.output.clone(),
            stderr: tried.errors.clone(),
        }
    }
}

fn spelt(options: &[Choice], face: &dyn Face) -> String {
    let spell = |choice: &Choice| face.spell(choice.setting, choice.value.as_deref());
    options.iter().map(spell).collect::<Vec<_>>().join(" ")
}

impl DetectedSummary {
    pub(super) fn new(detected: &Detected, face: &dyn Face) -> DetectedSummary {
        let example = detected.recipe.example();
        let undriven = detected.undriven.as_ref();
        let is_ignoring = undriven.is_some_and(|undriven| {
            matches!(undriven.behaviour, Behaviour::SameOutput | Behaviour::IgnoresInput)
        });
        let tried = undriven.iter().flat_map(|undriven| &undriven.tried);
        DetectedSummary {
            options: spelt(&detected.recipe.options(), face),
            boilerplate: detected.boilerplate.clone(),
            length: detected
                .length
                .as_ref()
                .map(|(line, number)| format!("the {number} in {}", quoted(line))),
            unsolvable: detected.unsolvable.clone(),
            runs_alone: detected.runs_alone,
            ignores_input: detected.ignores_input || is_ignoring,
            inconsistent: detected.is_inconsistent,
            source_line: example
                .filter(|example| example.text.place.file().is_some())
                .map(Example::line),
            findings: findings(detected, face),
            tried: tried.map(|tried| TriedRow::new(tried, face)).collect(),
            has_trace: detected.has_trace,
            recipe: recipe_in_words(&detected.recipe, face),
        }
    }

    /// A line for each thing that was detected; empty if there is none.
    pub fn text(&self) -> String {
        let mut lines = Vec::new();
        lines.extend(self.recipe.clone());
        if !self.boilerplate.is_empty() {
            let examples: Vec<_> =
                self.boilerplate.iter().take(MOST_EXAMPLES).map(|line| quoted(line)).collect();
            lines.push(format!("Around every answer it prints lines like {}", examples.join(", ")));
        }
        if self.has_trace {
            lines.push("It prints the boards of its search, which were left out".into());
        }
        if let Some(length) = &self.length {
            lines.push(format!("Its length is {length}"));
        }
        if let Some(words) = &self.unsolvable {
            lines.push(format!("For unsolvable it says {}", quoted(words)));
        }
        if self.runs_alone {
            lines.push("It writes files, so its runs took turns".into());
        }
        if lines.is_empty() {
            String::new()
        } else {
            format!("Detected:\n  {}", lines.join("\n  "))
        }
    }
}

/// What a reader must know to understand the result.
fn findings(detected: &Detected, face: &dyn Face) -> Vec<String> {
    let mut findings = Vec::new();
    if let Some(undriven) = &detected.undriven {
        findings.push(undriven.finding());
        findings.extend(undriven.next_step(face).map(|step| format!("What to do: {step}")));
    }
    if let Some(example) = detected.recipe.example()
        && !example.text.place.is_input()
    {
        findings.push(written_over(example) + ".");
    }
    findings.extend(detected.clues.next_step(face).map(|step| format!("What to do: {step}")));
    if detected.recipe.example().is_some_and(Example::starts_at_zero) {
        findings.push("It numbers its tiles from 0. This report numbers them from 1.".into());
    }
    if detected.is_by_columns {
        findings.push("It prints each board column by column.".into());
    }
    if detected.has_unanswered_input {
        findings.push(format!(
            "It reads input too, and was given {}. No board was tried there.",
            quoted(Example::MENU_CHOICE)
        ));
    }
    if detected.fixed_blank.is_some() && !detected.is_right_somehow {
        findings.push("It was tried only with the blank where its own board has it.".into());
    } else if detected.fixed_blank.is_some() {
        findings.push(
            "It works only with the blank where its own board has it. If it is told the blank's position, \
            make it find the blank by itself."
                .into(),
        );
    }
    if detected.ignores_input {
        findings.push("It gave the same answer for each of the first boards.".into());
    }
    if detected.is_inconsistent {
        let advice = face
            .suggest(Setting::Jobs, Some("1"))
            .map(|jobs| format!(" If its runs share a file, try {jobs}."));
        let finding =
            "The program is inconsistent: a board that failed was right when it was run again.";
        findings.push(finding.to_owned() + &advice.unwrap_or_default());
    }
    findings
}

fn recipe_in_words(recipe: &Recipe, face: &dyn Face) -> Option<String> {
    if let Some(example) = recipe.example() {
        return example.text.place.is_input().then(|| written_over(example));
    }
    let options = spelt(&recipe.options(), face);
    (!options.is_empty()).then(|| format!("It takes its board as with {options}"))
}

fn written_over(example: &Example) -> String {
    let position = if example.has_position() { ", with its blank's position" } else { "" };
    let copy = if example.text.place.file().is_some() { ", in a copy" } else { "" };
    format!(
        "Its board is written in {}. Each test board was written over it{position}{copy}",
        example.place_in_words()
    )
}
