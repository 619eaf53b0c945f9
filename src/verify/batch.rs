//! One process for many boards: which of its lines answers which board.

use std::ops::Range;
use std::time::Duration;

use super::error::VerifyError;
use super::grader::Grader;
use super::judge::{Truth, Verdict};
use super::outcome::Excerpt;
use super::plan::Case;
use super::runner::{Failure, Results};
use super::subject::{Ending, Reply, Request, Subject, Transcript};
use crate::text::{Answer, Doubt};

/// One line of a transcript.
#[derive(Clone)]
pub(super) struct TimedLine {
    pub(super) span: Range<usize>,
    micros: u32,
}

pub(super) fn lines(transcript: &Transcript) -> Vec<TimedLine> {
    let (output, mut start) = (&transcript.reply.output, 0);
    let ends = memchr::memchr_iter(b'\n', output.as_bytes()).chain([output.len()]);
    ends.zip(&transcript.waits)
        .map(|(end, &micros)| TimedLine {
            span: std::mem::replace(&mut start, end + 1)..end,
            micros,
        })
        .collect()
}

/// What a solver said about many boards, without its banner.
pub(super) struct BatchAnswers {
    reply: Reply,
    lines: Vec<TimedLine>,
}

impl BatchAnswers {
    /// `None` if the subject takes one board at a time.
    pub(super) fn ask<S: Subject>(
        subject: &S,
        request: &Request<'_>,
        grader: &Grader<'_>,
        cases: &[Case],
        progress: &dyn Fn(usize),
    ) -> Result<Option<BatchAnswers>, VerifyError> {
        let is_answer = |line: &str| {
            !line.trim().is_empty()
                && grader.grade(&cases[0].board, cases[0].truth, line).answer != Answer::Unreadable
        };
        let Some(transcript) = subject.ask_all(
            &mut cases.iter().map(|case| &case.board),
            request,
            &is_answer,
            progress,
        )?
        else {
            return Ok(None);
        };
        let mut answers = BatchAnswers { lines: lines(&transcript), reply: transcript.reply };
        if answers.lines.len() > cases.len() && !answers.reply.is_cut_off() {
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
        let words = |text: &str| text.replace(|c: char| c.is_ascii_digit() || c == '\r', "");
        let is_same = |(line, idle): &(&TimedLine, &str)| {
            words(self.text(line)) == words(idle)
                && (self.text(line).trim() == idle.trim() || idle.contains(char::is_alphabetic))
        };
        let spare = self.lines.len() - boards;
        let head = self.lines.iter().zip(idle.lines()).take(spare).take_while(is_same).count();
        let rest: Vec<_> = idle.lines().skip(head).collect();
        let tail = self
            .lines
            .iter()
            .rev()
            .zip(rest.into_iter().rev())
            .take(spare - head)
            .take_while(is_same)
            .count();
        self.lines.truncate(self.lines.len() - tail);
        self.lines.drain(..head);
    }

    /// The answers to some boards, if there is just a line for each.
    pub(super) fn samples<'c>(
        &self,
        cases: &'c [Case],
        chosen: &[usize],
    ) -> Vec<(&'c Case, Reply)> {
        let sample = |&index: &usize| {
            (&cases[index], Reply::new(format!("{}\n", self.text(&self.lines[index]))))
        };
        chosen.iter().filter(|_| self.lines.len() == cases.len()).map(sample).collect()
    }

    /// With a line for each board, each is an answer. Otherwise a line with nothing that could be one
    /// is chatter, and an empty one answers only a solved board that has no other answer.
    fn drop_chatter(&mut self, grader: &Grader<'_>, cases: &[Case]) {
        // On the goal itself an echo would count as an answer.
        let unsolved = grader.goal.twin();
        let is_answer = |line: &TimedLine| {
            let graded = grader.grade(&unsolved, Truth::Unsolvable, self.text(line));
            !self.text(line).trim().is_empty()
                && !matches!(graded.doubt, Some(Doubt::NoAnswer | Doubt::NoMatch))
        };
        let are_answers: Vec<_> = self.lines.iter().map(is_answer).collect();
        let (mut kept, mut wait) = (Vec::new(), 0u32);
        let is_short = are_answers.iter().filter(|&&is| is).count() < cases.len();
        for (index, line) in self.lines.iter().enumerate() {
            let is_for_goal =
                cases.get(kept.len()).is_some_and(|case| case.truth == Truth::Distance(0));
            let next_answers = |case: Option<&Case>| {
                let next = self.lines.iter().zip(&are_answers).skip(index).find(|next| *next.1);
                next.zip(case).is_some_and(|((next, _), case)| {
                    grader.grade(&case.board, case.truth, self.text(next)).judgement.passed
                })
            };
            let is_empty_path = || {
                let is_needed = is_short || next_answers(cases.get(kept.len() + 1));
                is_needed && !next_answers(cases.get(kept.len()))
            };
            wait = wait.saturating_add(line.micros);
            if are_answers[index]
                || (is_for_goal && self.text(line).trim().is_empty() && is_empty_path())
            {
                kept.push(TimedLine { micros: std::mem::take(&mut wait), ..line.clone() });
            }
        }
        self.lines = kept;
    }

    /// Whether every line is the same, and is no length, which boards of one depth would share.
    pub(super) fn are_all_the_same(&self) -> bool {
        let mut texts = self.lines.iter().map(|line| self.text(line));
        let first =
            texts.next().filter(|first| first.trim().len() > 2 && !first.contains("unsolvable"));
        self.lines.len() > 1 && first.is_some_and(|first| texts.all(|text| text == first))
    }

    /// With `is_cut_short`, a timeout was the whole run's, and is no verdict.
    pub(super) fn grade(
        mut self,
        grader: &Grader<'_>,
        cases: &[Case],
        is_cut_short: bool,
    ) -> Results {
        if self.lines.len() != cases.len() {
            self.drop_chatter(grader, cases);
        }
        let mut results =
            Results { outcomes: Vec::with_capacity(cases.len()), ..Results::default() };
        let failure = |case: &Case, output: String, ending: &Ending, is_about_board| {
            let (errors, ending) = (self.reply.errors.clone(), ending.clone());
            let reply = Reply { output, errors, ending, ..Reply::default() };
            Failure { case: case.clone(), reply, is_about_board }
        };
        for (index, (case, line)) in cases.iter().zip(&self.lines).enumerate() {
            let (text, time) = (self.text(line), Duration::from_micros(line.micros.into()));
            let (judgement, read) = grader.grade(&case.board, case.truth, text).summary();
            // Whatever goes wrong after the last answer counts against the last board.
            match self
                .fault_at_end(cases.len())
                .filter(|_| index + 1 == cases.len() && !judgement.failed())
            {
                Some((verdict, note)) => {
                    results.add(case, (case.truth.with(verdict), read), time, || {
                        failure(case, format!("{text}{note}"), &self.reply.ending, false)
                    })
                }
                None => results.add(case, (judgement, read), time, || {
                    failure(case, format!("{text}\n"), &Ending::Normal, true)
                }),
            }
        }
        if let Some(case) = cases.get(self.lines.len()).filter(|_| !is_cut_short) {
            let verdict = match self.reply.ending {
                Ending::TimedOut => Verdict::Timeout,
                Ending::Status(_) | Ending::Crashed(_) => Verdict::Crash,
                Ending::Normal | Ending::Flooded => Verdict::Unreadable,
            };
            let rest = &self.reply.output[self.lines.last().map_or(0, |last| last.span.end)..];
            results.add(case, (case.truth.with(verdict), Excerpt::new("")), Duration::ZERO, || {
                failure(case, rest.trim().into(), &self.reply.ending, false)
            });
        }
        if !results.failures.is_empty() {
            results.answers = self
                .lines
                .iter()
                .take(cases.len())
                .map(|line| line.span.clone())
                .enumerate()
                .collect();
            results.output = self.reply.output;
        }
        results
    }

    #[inline]
    fn fault_at_end(&self, boards: usize) -> Option<(Verdict, &'static str)> {
        match self.reply.ending {
            _ if self.lines.len() > boards || self.reply.ending == Ending::Flooded => {
                Some((Verdict::Unreadable, "\n(and then more answers than there were boards)"))
            }
            // Status 1 often means that some board was unsolvable.
            Ending::Normal | Ending::Status(1) | Ending::TimedOut => None,
            _ => Some((Verdict::Crash, "")),
        }
    }
}
