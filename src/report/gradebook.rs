//! The grades of a class as a table.

use super::grade::Grade;
use super::rows::as_text;
use super::words::{printable, table};
use crate::verify::Skill;

impl Grade {
    /// The columns that every gradebook has, whatever its parts are.
    pub const COLUMNS: [&str; 8] = [
        "submission",
        "passed",
        "score",
        "max_score",
        "needs_review",
        "feedback",
        "possible_score",
        "review",
    ];

    /// Its row in a CSV file: each column's name and cell.
    pub fn csv_cells(&self) -> Vec<(String, String)> {
        let part = |name: &String| {
            (
                as_text(name).into(),
                self.score_for(name).map_or(String::new(), |score| score.to_string()),
            )
        };
        // The column of the search has its own place, near the end.
        let is_search = |name: &&String| !self.is_of_rubric && *name == Skill::Search.name();
        let cell = |name: &str, value: &dyn ToString| {
            (name.to_owned(), as_text(&value.to_string()).into_owned())
        };

        let mut cells = vec![
            cell("submission", &self.submission),
            cell("passed", &self.passed),
            cell("score", &self.score),
            cell("max_score", &self.max_score),
        ];
        let names = self.part_names();
        cells.extend(names.iter().filter(|name| !is_search(name)).map(part));
        cells.push(cell("needs_review", &self.needs_review));
        cells.push(cell("feedback", &self.feedback));
        cells.push(cell("possible_score", &self.possible_score));
        cells.extend(names.iter().filter(is_search).map(part));
        cells.push(cell("review", &self.review));
        cells
    }
}

/// The grades of a class.
#[derive(Clone, Copy, Debug)]
pub struct Gradebook<'a>(pub &'a [Grade]);

impl Gradebook<'_> {
    /// An aligned table of the scores, then each one's feedback and review.
    pub fn text(self) -> String {
        let grades = self.0;
        let mut names = grades.first().map(Grade::part_names).unwrap_or_default();
        names.retain(|name| {
            name != Skill::Search.name()
                || grades.iter().any(|grade| grade.score_for(name).is_some())
        });
        let mut header = vec!["submission", "score"];
        header.extend(names.iter().map(String::as_str));
        header.push("");
        let alignment = format!("lr{}l", "r".repeat(names.len()));

        let mut text = table(&alignment, &header, grades.iter().map(|grade| row(grade, &names)));
        for grade in grades {
            text += &format!("\n\n{}", titled(&printable(&grade.submission), &grade.feedback));
            if !grade.review.is_empty() {
                text += &format!("\n{}", titled("For the grader", &grade.review));
            }
        }
        text
    }
}

/// A rubric has a line for each test. Those stand below the title.
fn titled(title: &str, text: &str) -> String {
    if text.contains('\n') {
        format!("{title}:\n  {}", text.replace('\n', "\n  "))
    } else {
        format!("{title}: {text}")
    }
}

fn row(grade: &Grade, parts: &[String]) -> Vec<String> {
    let mut cells =
        vec![printable(&grade.submission), format!("{}/{}", grade.score, grade.max_score)];
    for name in parts {
        cells.push(grade.score_for(name).map_or("-".into(), |score| score.to_string()));
    }
    cells.push(if grade.needs_review {
        format!("look at this: up to {}", grade.possible_score)
    } else {
        String::new()
    });
    cells
}
