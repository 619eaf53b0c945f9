//! For the grader: why a person should look at a submission, and the settings that would fit it.

use super::counterexample::CounterexampleRow;
use super::words::counted;
use crate::advice::{Face, Setting};
use crate::text::Notation;
use crate::verify::{Cause, EndedBy, Report, Standing, Verdict};

/// Every reason to doubt a score. With none, the score needs no review.
pub(super) fn reasons(report: &Report, notation: Notation, face: &dyn Face) -> Vec<String> {
    let mut reasons = doubts_about_detection(report, face);
    if let Some(diagnosis) = &report.diagnosis
        && matches!(diagnosis.cause, Cause::Convention { .. })
    {
        let settings = diagnosis.settings(face).unwrap_or_else(|| "other conventions".into());
        reasons.push(format!("It was scored on the task as given, but it fits {settings}."));
    }
    if let Some(example) = report
        .counterexamples
        .iter()
        .find(|example| example.checked.judgement.standing() == Standing::Unreadable)
    {
        let row = CounterexampleRow::new(example, notation, face);
        let reason = row.message.trim_start_matches("unreadable: ");
        reasons.push(format!(
            "On {} its answer could not be read. On {}: {reason}.",
            counted(row.boards, "board"),
            row.board
        ));
    }
    if let Some(&boards) = report.totals.verdicts.get(&Verdict::Uncounted) {
        reasons.push(format!(
            "On {} it prints no count of expansions that could confirm its search.",
            counted(boards, "board")
        ));
    } else if report.totals.with_standing(Standing::Undecided) > 0 {
        reasons.push(
            "Some of its answers could not be confirmed, since the optimum is out of reach.".into(),
        );
    }
    let left = report.not_run.saturating_sub(report.too_slow.total());
    if left > 0 && report.ended_by != EndedBy::NoRecipe {
        let mut reason = format!("{} could not be run", counted(left, "board"));
        if report.ended_by == EndedBy::TotalTimeout {
            reason.extend(
                face.advise(Setting::TotalTimeout.which("allows more time"))
                    .map(|advice| format!("; {advice}")),
            );
        }
        reasons.push(reason + ".");
    }
    reasons
}

fn doubts_about_detection(report: &Report, face: &dyn Face) -> Vec<String> {
    let detected = &report.detected;
    let mut reasons = Vec::new();
    if let Some(undriven) = &detected.undriven {
        reasons.push("No way was found to give it a board.".into());
        reasons.extend(undriven.next_step(face));
    }
    if detected.is_cut_short {
        reasons.push("Timeouts ended the search for the way to give it a board.".into());
    }
    if report.totals.passed < report.totals.boards {
        if !detected.is_understood {
            reasons.push("None of its first answers made sense, so it may want its board written in another way.".into());
        }
        reasons.extend(detected.clues.next_step(face));
    }
    if detected.has_own_goal {
        reasons.push(format!("It was tried on the goal in its example, {}.", report.goal));
    }
    if detected.fixed_blank.is_some() && detected.is_right_somehow {
        reasons.push("It works only with the blank where its own board has it. Its source may give the blank's position.".into());
    }
    if detected.has_unanswered_input {
        reasons.push(
            "It reads input, but answered no board there. It was scored on a board in its source."
                .into(),
        );
    }
    if detected.is_inconsistent {
        let advice = face
            .advise(Setting::Jobs.which("can make its runs take turns"))
            .map(|advice| format!("; {advice}"));
        reasons.push(format!(
            "A board that failed was right when it was run again{}.",
            advice.unwrap_or_default()
        ));
    }
    reasons
}

/// The settings that would accept a submission whose score is not in doubt.
pub(super) fn settings_that_fit(report: &Report, face: &dyn Face) -> Option<String> {
    let diagnosis = report.diagnosis.as_ref()?;
    if matches!(diagnosis.cause, Cause::Convention { .. }) {
        return None;
    }
    Some(format!("It would fit {}.", diagnosis.settings(face)?))
}
