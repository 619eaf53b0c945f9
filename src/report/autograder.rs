//! A grade in the forms that autograders read.

use serde::Serialize;

use super::grade::{Grade, PartRow};
use super::rows::Real;

/// Gradescope's `results.json`.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are Gradescope's")]
pub struct Gradescope {
    pub score: Real,
    pub output: String,
    pub tests: Vec<GradescopeTest>,
}

/// One part of the score. One that a person must decide has 0 until then, and says so.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are Gradescope's")]
pub struct GradescopeTest {
    pub name: &'static str,
    pub score: Real,
    pub max_score: Real,
    pub output: String,
}

/// Text as XML, which has no way to write most control characters.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '&' | '<' | '>' | '"' => format!("&#{};", u32::from(c)),
        '\n' | '\t' => c.into(),
        _ if c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}') => c.escape_default().collect(),
        _ => c.into(),
    };
    text.chars().map(escape).collect()
}

impl Grade {
    /// The report for Gradescope.
    pub fn gradescope(&self) -> Gradescope {
        let test = |part: &PartRow| GradescopeTest {
            name: part.skill.title(),
            score: part.score.unwrap_or_default(),
            max_score: part.max_score,
            output: format!("{}\n\n{}", part.summary, part.details).trim_end().into(),
        };
        let tests: Vec<_> = self.parts.iter().map(test).collect();
        let score = self.score.unwrap_or_else(|| Real(tests.iter().map(|test| test.score.0).sum()));
        Gradescope { score, output: self.feedback.clone(), tests }
    }

    /// A JUnit XML document with a test for each part. A part that is only in doubt is an error, and
    /// not a failure.
    pub fn junit(&self) -> String {
        let element = |part: &PartRow| match part.score {
            _ if part.passed => None,
            Some(score) if score < part.max_score || part.max_score.0 == 0.0 => Some("failure"),
            _ => Some("error"),
        };
        let case = |part: &PartRow| {
            let (message, details) = (escaped(&part.summary), escaped(&part.details));
            let inside = element(part)
                .map(|name| format!("<{name} message=\"{message}\">{details}</{name}>"));
            format!(
                "    <testcase classname=\"tilebase\" name=\"{}\">{}</testcase>\n",
                part.skill.title(),
                inside.unwrap_or_default()
            )
        };
        let count = |name| self.parts.iter().filter(|part| element(part) == Some(name)).count();
        let counts = format!(
            "tests=\"{}\" failures=\"{}\" errors=\"{}\"",
            self.parts.len(),
            count("failure"),
            count("error")
        );
        let score = self.score.map(|score| score.0.to_string()).unwrap_or_default();
        format!(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n  <testsuite name=\"tilebase verify\" {counts}>\n    \
             <properties><property name=\"score\" value=\"{score}\"/><property name=\"max_score\" value=\"{}\"/></properties>\n\
             {}    <system-out>{}</system-out>\n  </testsuite>\n</testsuites>",
            self.max_score.0,
            self.parts.iter().map(case).collect::<String>(),
            escaped(&self.feedback)
        )
    }
}
