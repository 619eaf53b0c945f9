//! Grading one process that answers many boards, a line each.

use std::time::Duration;

use super::lines::{LineKind, TimedLine, match_lines, timed_lines};
use super::outcome::Excerpt;
use super::results::{EndedBy, Failure, KeptAnswer, Results};
use crate::text::Answer;
use crate::verify::detect::Probed;
use crate::verify::ending::Ending;
use crate::verify::error::VerifyError;
use crate::verify::event::{Event, Observer};
use crate::verify::judging::{Case, Grader, Truth, Verdict};
use crate::verify::subject::{Finish, Reply, Request, Subject};

/// What a solver said about many boards, without its banner.
pub(in crate::verify) struct BatchAnswers {
    reply: Reply,
    lines: Vec<TimedLine>,
    /// Whether the time of the whole run was up. A timeout is then no verdict.
    is_out_of_time: bool,
}

impl BatchAnswers {
    /// `None` if the subject takes one board at a time.
    pub(in crate::verify) fn ask<S: Subject>(
        subject: &S,
        request: &Request<'_>,
        grader: &Grader<'_>,
        cases: &[Case],
        observer: Observer<'_>,
    ) -> Result<Option<BatchAnswers>, VerifyError> {
        let first = &cases[0];
        let is_answer = |line: &str| {
            !line.trim().is_empty()
                && grader.grade(&first.board, first.truth, line).answer != Answer::Unreadable
        };
        let progress = |done| observer(Event::Progress { done, total: cases.len() });
        let mut boards = cases.iter().map(|case| &case.board);
        let Some(transcript) = subject.ask_all(&mut boards, request, &is_answer, &progress)? else {
            return Ok(None);
        };
        let mut answers = BatchAnswers {
            lines: timed_lines(&transcript),
            reply: transcript.reply,
            is_out_of_time: request.is_out_of_time(),
        };
        if answers.lines.len() > cases.len() && !answers.reply.finish().is_cut_off() {
            let idle = subject.ask_all(&mut std::iter::empty(), request, &|_| true, &|_| ())?;
            answers.drop_banner(&idle.unwrap_or_default().reply.output, cases.len());
        }
        Ok(Some(answers))
    }

    fn text(&self, line: &TimedLine) -> &str {
        &self.reply.output[line.span.clone()]
    }

    /// Drops the first and last lines that it also prints when it is given no board at all.
    fn drop_banner(&mut self, idle: &str, boards: usize) {
        let idle: Vec<&str> = idle.lines().collect();
        let spare = self.lines.len() - boards;
        let is_same = |(line, idle): &(&TimedLine, &&str)| is_same_banner(self.text(line), idle);
        let head = self.lines.iter().zip(&idle).take(spare).take_while(is_same).count();
        let from_the_end = self.lines.iter().rev().zip(idle[head..].iter().rev());
        let tail = from_the_end.take(spare - head).take_while(is_same).count();
        self.lines.truncate(self.lines.len() - tail);
        self.lines.drain(..head);
    }

    /// The answers to some of the boards, if there is just a line for each.
    pub(in crate::verify) fn samples(&self, cases: &[Case], chosen: &[usize]) -> Vec<Probed> {
        if self.lines.len() != cases.len() {
            return Vec::new();
        }
        let sample = |&index: &usize| Probed {
            case: cases[index].clone(),
            reply: Reply::new(format!("{}\n", self.text(&self.lines[index]))),
        };
        chosen.iter().map(sample).collect()
    }

    /// The one line that it prints for every board. Boards of one depth may share a length, and many
    /// are unsolvable, so those answers do not count.
    pub(in crate::verify) fn only_line(&self) -> Option<&str> {
        let [first, others @ ..] = &self.lines[..] else { return None };
        let first = self.text(first);
        let could_be_shared = first.trim().len() <= 2 || first.contains("unsolvable");
        let is_only = !others.is_empty() && others.iter().all(|line| self.text(line) == first);
        (is_only && !could_be_shared).then_some(first)
    }

    /// A line with nothing that could be an answer is chatter. An empty one answers only a solved
    /// board that has no other answer.
    fn answer_lines(&self, grader: &Grader<'_>, cases: &[Case]) -> Vec<TimedLine> {
        // On the goal itself an echo would count as an answer.
        let unsolved = grader.goal.twin();
        let has_answer = |line: &TimedLine| {
            let text = self.text(line);
            !text.trim().is_empty()
                && !grader.grade(&unsolved, Truth::Unsolvable, text).has_no_answer()
        };
        let have_answers: Vec<bool> = self.lines.iter().map(has_answer).collect();
        let is_one_missing = have_answers.iter().filter(|&&has| has).count() < cases.len();
        // Whether the next answer from some line on is right for a board.
        let next_answer_fits = |from: usize, board: usize| {
            let next = (from..self.lines.len()).find(|&line| have_answers[line]);
            let (Some(line), Some(case)) = (next, cases.get(board)) else { return false };
            grader.grade(&case.board, case.truth, self.text(&self.lines[line])).judgement.passed
        };
        match_lines(self.lines.clone(), cases.len(), |line, board| {
            let is_solved = cases.get(board).is_some_and(|case| case.truth == Truth::Distance(0));
            let is_empty_path = is_solved
                && self.text(&self.lines[line]).trim().is_empty()
                && (is_one_missing || next_answer_fits(line, board + 1))
                && !next_answer_fits(line, board);
            if have_answers[line] || is_empty_path { LineKind::Answer } else { LineKind::Chatter }
        })
    }

    pub(in crate::verify) fn grade(mut self, grader: &Grader<'_>, cases: &[Case]) -> Results {
        // This saves a reading of every line, where there is one for each board.
        if self.lines.len() != cases.len() {
            self.lines = self.answer_lines(grader, cases);
        }
        let mut results =
            Results { outcomes: Vec::with_capacity(cases.len()), ..Results::default() };
        for (case, line) in cases.iter().zip(&self.lines) {
            let text = self.text(line);
            let graded = grader.grade(&case.board, case.truth, text);
            let time = Duration::from_micros(line.micros.into());
            results.add(case, graded.judgement, Excerpt::new(graded.read()), time);
            if results.is_new_failure(case, &graded.judgement) {
                let reply =
                    Reply { errors: self.reply.errors.clone(), ..Reply::new(format!("{text}\n")) };
                results.failures.insert(
                    graded.judgement.verdict,
                    Failure { case: case.clone(), reply, is_about_board: true },
                );
            }
        }
        match cases.get(self.lines.len()) {
            Some(_) if self.is_out_of_time => results.ended_by = EndedBy::TotalTimeout,
            Some(unanswered) => self.add_break(&mut results, unanswered),
            None => self.add_fault_at_end(&mut results, cases),
        }
        if !results.failures.is_empty() {
            let lines = self.lines.iter().take(cases.len()).enumerate();
            results.answers = lines
                .map(|(outcome, line)| KeptAnswer { outcome, span: line.span.clone() })
                .collect();
            results.output = self.reply.output;
        }
        results
    }

    /// The first board that has no line gets a verdict for the way in which the batch ended.
    fn add_break(&self, results: &mut Results, case: &Case) {
        let verdict = match self.reply.finish() {
            Finish::TimedOut => Verdict::Timeout,
            Finish::Failed | Finish::AskedForMore => Verdict::Crash,
            Finish::Normal | Finish::Flooded => Verdict::Unreadable,
        };
        let rest = &self.reply.output[self.lines.last().map_or(0, |last| last.span.end)..];
        results.add(case, case.truth.with(verdict), Excerpt::new(""), Duration::ZERO);
        results
            .failures
            .entry(verdict)
            .or_insert_with(|| self.failure_of_batch(case, rest.trim().into()));
        results.ended_by = EndedBy::BrokenBatch;
    }

    /// Whatever goes wrong after the last answer counts against the last board.
    fn add_fault_at_end(&self, results: &mut Results, cases: &[Case]) {
        let (verdict, note) = match self.reply.finish() {
            finish if finish == Finish::Flooded || self.lines.len() > cases.len() => {
                (Verdict::Unreadable, "\n(and then more answers than there were boards)")
            }
            // Status 1 often means that some board was unsolvable.
            Finish::Failed if self.reply.ending != Ending::Status(1) => (Verdict::Crash, ""),
            _ => return,
        };
        let last = cases.len() - 1;
        if results.outcomes[last].judgement.failed() {
            return;
        }
        results.outcomes[last].judgement = cases[last].truth.with(verdict);
        let output = format!("{}{note}", self.text(&self.lines[last]));
        results
            .failures
            .entry(verdict)
            .or_insert_with(|| self.failure_of_batch(&cases[last], output));
    }

    fn failure_of_batch(&self, case: &Case, output: String) -> Failure {
        let reply = Reply {
            errors: self.reply.errors.clone(),
            ending: self.reply.ending.clone(),
            ..Reply::new(output)
        };
        Failure { case: case.clone(), reply, is_about_board: false }
    }
}

/// The numbers in a banner may change, as in `Time: 0.2 s`. A line of numbers alone must not.
fn is_same_banner(line: &str, idle: &str) -> bool {
    let words = |text: &str| text.replace(|c: char| c.is_ascii_digit() || c == '\r', "");
    words(line) == words(idle) && (line.trim() == idle.trim() || idle.contains(char::is_alphabetic))
}
