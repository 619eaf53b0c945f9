//! A grade in the forms that autograders read.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};
use serde::Serialize;
use serde_json::json;

use super::grade::{Grade, PartRow};

impl Grade {
    /// Gradescope's `results.json`. Without `output_format`, it would take the feedback for HTML.
    pub fn gradescope(&self) -> impl Serialize + use<> {
        let test = |part: &PartRow| {
            json!({
                "name": part.title,
                "score": part.score,
                "max_score": part.max_score,
                "output": format!("{}\n\n{}", part.summary, part.details).trim_end(),
                "output_format": "text",
            })
        };
        json!({
            "score": self.score,
            "output": self.feedback,
            "output_format": "text",
            "test_output_format": "text",
            "tests": self.parts.iter().map(test).collect::<Vec<_>>(),
            "extra_data": { "needs_review": self.needs_review, "possible_score": self.possible_score, "review": self.review },
        })
    }

    /// A JUnit XML document with a test for each part. A part that a look could still make whole is an
    /// error, and not a failure.
    pub fn junit(&self) -> String {
        let case = |part: &PartRow| {
            let mut status = match part.passed {
                true => TestCaseStatus::success(),
                false if part.may_be_whole => TestCaseStatus::non_success(NonSuccessKind::Error),
                false => TestCaseStatus::non_success(NonSuccessKind::Failure),
            };
            status.set_message(xml_text(&part.summary)).set_description(xml_text(&part.details));
            let mut case = TestCase::new(xml_text(&part.title), status);
            case.set_classname("tilebase");
            case
        };
        let scores = [
            ("score", self.score),
            ("max_score", self.max_score),
            ("possible_score", self.possible_score),
        ];
        let mut suite = TestSuite::new("tilebase verify");
        suite.add_properties(scores.map(|(name, points)| (name.to_owned(), points.to_string())));
        suite.add_property(("review".to_owned(), xml_text(&self.review)));
        suite.add_test_cases(self.parts.iter().map(case)).set_system_out(xml_text(&self.feedback));
        let mut report = Report::new("tilebase");
        report.add_test_suite(suite).to_string().expect("a string takes any text")
    }
}

/// XML has no way to write most control characters, or U+FFFE and U+FFFF.
fn xml_text(text: &str) -> String {
    let is_forbidden = |c: char| matches!(c, '\0'..='\u{8}' | '\u{b}' | '\u{c}' | '\u{e}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}');
    text.replace(is_forbidden, "\u{fffd}")
}
