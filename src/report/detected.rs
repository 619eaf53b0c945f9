//! What `verify` has found out about a program, in words.

use serde::Serialize;

use super::words::quoted;
use crate::Goal;
use crate::advice::{Face, Setting};
use crate::verify::{Channel, Choice, Detected, Ending, Report, SourceNotes, TriedFormat};

/// The boilerplate, and the functions, that the text names.
const MOST_EXAMPLES: usize = 4;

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
    /// How it ended, and its last words, apart from a Java stack trace.
    fn outcome(&self) -> String {
        let last = [&self.stderr, &self.output]
            .into_iter()
            .find_map(|text| text.trim().lines().rfind(|line| !line.starts_with("\tat ")));
        self.ending.clone()
            + &last.map_or(String::new(), |last| format!(", after {}", quoted(last)))
    }
}

fn spelt(options: &[Choice], face: &dyn Face) -> String {
    options
        .iter()
        .map(|choice| face.spell(choice.setting, choice.value.as_deref()))
        .collect::<Vec<_>>()
        .join(" ")
}

impl DetectedSummary {
    pub(super) fn new(report: &Report, face: &dyn Face) -> DetectedSummary {
        let detected = &report.detected;
        let row = |format: &TriedFormat| TriedRow {
            options: spelt(&format.options, face),
            ending: format.ending.to_string(),
            output: format.output.clone(),
            stderr: format.errors.clone(),
        };
        let source = if let Channel::Source(source) = &detected.format.channel {
            Some(source)
        } else {
            None
        };
        let rewritten = source.map(|source| {
            let goal = Goal::named(&report.goal).map_or_else(|| report.goal.to_string(), |name| format!("{name} ({})", report.goal));
            format!("Its board is written in line {} of {}. Each test board was written over it, in a copy. The goal is {goal}.", source.line, source.file)
        });
        let fixed_blank = detected.blank.map(|_| "It works only with the blank where its own board has it, so only such boards were tried.".into());
        let inconsistent = detected.is_inconsistent.then(|| {
            format!("The program is inconsistent: a board that failed was right when it was run again. If its runs share a file, try {}.", face.spell(Setting::Jobs, Some("1")))
        });
        let tried: Vec<_> = detected.tried.iter().map(row).collect();
        DetectedSummary {
            options: spelt(&detected.format.options, face),
            boilerplate: detected.boilerplate.clone(),
            length: detected
                .length
                .as_ref()
                .map(|(line, number)| format!("the {number} in {}", quoted(line))),
            unsolvable: detected.unsolvable.clone(),
            runs_alone: detected.runs_alone,
            ignores_input: detected.ignores_input,
            inconsistent: detected.is_inconsistent,
            source_line: source.map(|source| source.line),
            findings: rewritten
                .into_iter()
                .chain(fixed_blank)
                .chain(inconsistent)
                .chain(next_steps(detected, &tried, face))
                .collect(),
            tried,
            has_trace: detected.has_trace,
        }
    }

    /// A line for each thing detected, or for each format tried; empty if there is none.
    pub fn text(&self) -> String {
        if !self.tried.is_empty() {
            let mut alike = indexmap::IndexMap::<String, Vec<&str>>::new();
            self.tried
                .iter()
                .for_each(|row| alike.entry(row.outcome()).or_default().push(&row.options));
            let line = |(outcome, options): (String, Vec<&str>)| match options.len() {
                1 => format!("\n  {}: {outcome}", options[0]),
                count => format!("\n  {}, and {} more: {outcome}", options[0], count - 1),
            };
            return format!(
                "These input formats were tried:{}",
                alike.into_iter().take(2 * MOST_EXAMPLES).map(line).collect::<String>()
            );
        }
        let examples = self
            .boilerplate
            .iter()
            .take(MOST_EXAMPLES)
            .map(|line| quoted(line))
            .collect::<Vec<_>>()
            .join(", ");
        let lines = [
            (!self.options.is_empty())
                .then(|| format!("It takes its board as with {}", self.options)),
            (!examples.is_empty())
                .then(|| format!("Around every answer it prints lines like {examples}")),
            self.has_trace
                .then(|| "It prints the boards of its search, which were left out".into()),
            self.length.as_ref().map(|length| format!("Its length is {length}")),
            self.unsolvable
                .as_ref()
                .map(|words| format!("For unsolvable it says {}", quoted(words))),
            self.runs_alone.then(|| "It writes files, so its runs took turns".into()),
        ];
        let lines: String = lines.into_iter().flatten().map(|line| format!("\n  {line}")).collect();
        if lines.is_empty() { lines } else { format!("Detected:{lines}") }
    }
}

/// For a program that no format suits: what it does, and what to type next.
fn next_steps(detected: &Detected, tried: &[TriedRow], face: &dyn Face) -> Vec<String> {
    let best = detected
        .tried
        .iter()
        .zip(tried)
        .find(|(format, _)| format.options == detected.format.options);
    let Some((format, row)) = best
        .or(detected.ignores_input.then(|| detected.tried.first().zip(tried.first())).flatten())
    else {
        return Vec::from_iter(
            detected
                .ignores_input
                .then(|| "It ignores its input: it gives the same answer for every board.".into()),
        );
    };
    let SourceNotes { file, starts, functions, .. } = &detected.source;
    let advise =
        |setting: Setting, effect| face.advise(setting.which(effect)).map(|advice| advice + ".");
    let finding = match format.ending {
        _ if detected.ignores_input && format.wants_input => {
            let first = format.output.lines().find(|line| !line.trim().is_empty()).unwrap_or_default();
            format!("It ignores the board in its input: it gives the same output for every board, starting with {}.", quoted(first))
        }
        _ if detected.ignores_input => "It ignores its input: it gives the same output for every board, or solves a board of its own.".into(),
        Ending::Normal => "It ends normally, but no answer could be read in its output, which is shown below.".into(),
        _ if format.wants_input => format!("No input format got an answer from it: {}.", row.outcome()),
        _ => format!("It gives no answer: {}.", row.outcome()),
    };
    let menu = if matches!(detected.format.channel, Channel::Source(_)) {
        "1\\n2"
    } else {
        "1\\n{board}\\n2"
    };
    let menu = face
        .advise(Setting::Stdin.which("gives all of its input, if it asks for more than a board"))
        .filter(|_| format.wants_input)
        .map(|advice| format!("{advice}, as in {}.", face.spell(Setting::Stdin, Some(menu))));
    let options = match (file, &starts[..]) {
        (Some(file), [first, ..]) => vec![Some(format!(
            "{file} holds several boards that could be its start, in lines {}. Name one, as in {}.",
            starts.iter().map(usize::to_string).collect::<Vec<_>>().join(", "),
            face.spell(Setting::Source, Some(&format!("{file}:{first}")))
        ))],
        (None, _) if detected.ignores_input && !format.wants_input => {
            vec![advise(Setting::Source, "names the file, if its board is written in its source")]
        }
        _ if format.ending == Ending::Normal && !detected.ignores_input => vec![
            advise(Setting::Pattern, "picks the answer out of its output"),
            advise(Setting::OutputFile, "reads the answer from a file"),
            menu,
        ],
        _ if format.ending == Ending::Status(1)
            && !format.wants_input
            && format.output.is_empty() =>
        {
            vec![advise(Setting::Command, "may have more arguments, with {board} for the board")]
        }
        _ => vec![menu],
    };
    let function = match &functions[..] {
        [] if detected.ignores_input && file.as_ref().is_none_or(|file| file.ends_with(".py")) => {
            advise(Setting::Function, "calls a Python function with each board instead")
        }
        [] => None,
        _ => face
            .advise(
                Setting::Function.which("could call one of its functions with each board instead"),
            )
            .map(|advice| format!("{advice}: {}.", functions.join(", "))),
    };
    [finding].into_iter().chain(options.into_iter().flatten()).chain(function).collect()
}
