//! A rubric: several runs of `verify` and `audit` on each submission, and what each is worth.
//!
//! Each test's `run` is read by the command line's own parser, so it has the same options.

use std::fs::File;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow, bail, ensure};
use clap::{CommandFactory, FromArgMatches, Parser, parser::ValueSource};
use serde::Deserialize;
use toml::Spanned;

use super::audit::{self, AuditJob};
use super::face::{Explained, Flags};
use super::running::Context;
use super::typed;
use super::verify::{self, VerifyJob};
use crate::report::{Grade, RubricTest};
use crate::run::Submission;
use crate::text::Encoding;
use crate::verify::{Program, Skill, VerifyError, Weights, verify};

const MOST_POINTS: f64 = 1e6;
const SHELL_SIGNS: [&str; 7] = ["|", "&&", "||", ";", ">", ">>", "<"];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RubricFile {
    build: Option<String>,
    #[serde(default)]
    test: Vec<TestEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TestEntry {
    name: Spanned<String>,
    points: Spanned<f64>,
    run: Spanned<String>,
}

/// The commands that a test may run.
#[derive(Parser)]
#[command(name = "tilebase", disable_help_flag = true, disable_help_subcommand = true)]
enum TestCommand {
    Verify(verify::Args),
    Audit(audit::Args),
}

pub(super) struct Rubric {
    tests: Vec<Test>,
}

struct Test {
    name: String,
    points: f64,
    job: Job,
}

enum Job {
    Verify(VerifyJob),
    Audit(AuditJob),
}

impl Rubric {
    /// Finds every mistake that does not need a submission to show.
    pub(super) fn read(
        file: &Path,
        build_timeout: Duration,
        context: &Context<'_>,
    ) -> Result<Rubric> {
        let name = file.display();
        let source = File::open(file).with_context(|| format!("cannot read the rubric {name}"))?;
        let text = std::io::read_to_string(Encoding::default().decode(source))
            .with_context(|| name.to_string())?;
        let place =
            |start: usize| format!("{name}: line {}", 1 + text[..start].matches('\n').count());
        let parsed: RubricFile = toml::from_str(&text).map_err(|error| {
            anyhow!("{}: {}", place(error.span().unwrap_or_default().start), error.message())
        })?;
        ensure!(
            !parsed.test.is_empty(),
            "{name} has no test; add a [[test]] with a name, points and run"
        );
        let folder = std::path::absolute(file)?.with_file_name("");

        let mut tests = Vec::<Test>::new();
        for entry in &parsed.test {
            let name = entry.name.get_ref();
            check_name(name, &tests).with_context(|| place(entry.name.span().start))?;
            let points = *entry.points.get_ref();
            ensure!(
                (0.0..=MOST_POINTS).contains(&points),
                "{}: the points of {name:?} must be from 0 to {MOST_POINTS}",
                place(entry.points.span().start)
            );
            let mut job = Job::parse(entry.run.get_ref(), &folder, context)
                .with_context(|| format!("{}: the test {name:?}", place(entry.run.span().start)))?;
            job.program().build =
                parsed.build.as_ref().map(|build| with_folder_for_shell(build, &folder));
            job.program().build_timeout = build_timeout;
            tests.push(Test { name: name.clone(), points, job });
        }
        Ok(Rubric { tests })
    }

    /// `total_timeout` covers the build and all the tests.
    pub(super) fn grade(
        &self,
        name: &str,
        folder: &Path,
        total_timeout: Option<Duration>,
    ) -> Result<Grade, VerifyError> {
        let submission = Submission::new(folder);
        let start = Instant::now();
        let mut results = Vec::new();
        // A folder that cannot be copied or built fails every test in the same way.
        let mut lasting_error = None;
        for (index, test) in self.tests.iter().enumerate() {
            let limit = total_timeout
                .map(|total| time_for(index, self.tests.len(), total, start.elapsed()));
            let grade = match &lasting_error {
                Some(error) => test.job.grade_for_error(error),
                None => match test.job.run(&submission, limit) {
                    Ok(grade) => grade,
                    Err(VerifyError::Interrupted) => return Err(VerifyError::Interrupted),
                    Err(error @ (VerifyError::Build { .. } | VerifyError::Copy { .. })) => {
                        test.job.grade_for_error(lasting_error.insert(error))
                    }
                    Err(error) => test.job.grade_for_error(&error),
                },
            };
            results.push(RubricTest { name: test.name.clone(), points: test.points, grade });
        }
        Ok(Grade::of_rubric(name, &results))
    }
}

/// A test may take all the time that is left, apart from half of an even share for each later test.
fn time_for(index: usize, tests: usize, total: Duration, spent: Duration) -> Duration {
    let later_tests = (tests - 1 - index) as u32;
    let kept_for_each = total / (2 * tests as u32);
    total.saturating_sub(spent).saturating_sub(kept_for_each * later_tests)
}

fn check_name(name: &str, earlier: &[Test]) -> Result<()> {
    ensure!(
        !name.trim().is_empty() && !name.contains(char::is_control),
        "a test needs a name on one line"
    );
    ensure!(
        !Grade::COLUMNS.contains(&name),
        "the gradebook has a column {name:?} already; choose another name"
    );
    ensure!(
        earlier.iter().all(|test| test.name != name),
        "two tests are called {name:?}; rename one"
    );
    Ok(())
}

fn folder_text(folder: &Path) -> String {
    folder.components().as_path().to_string_lossy().into()
}

/// The build is a command for a shell, where a path may need quotes.
fn with_folder_for_shell(build: &str, folder: &Path) -> String {
    let folder = folder_text(folder);
    let quoted = if cfg!(windows) {
        format!("\"{folder}\"")
    } else {
        shlex::try_quote(&folder).unwrap_or_default().into()
    };
    build.replace("{rubric}", &quoted)
}

impl Job {
    fn parse(run: &str, folder: &Path, context: &Context<'_>) -> Result<Job> {
        let words = shlex::split(run).context("a quote is not closed")?;
        let mut words: Vec<String> =
            words.iter().map(|word| word.replace("{rubric}", &folder_text(folder))).collect();
        let mut typed_file = None;
        if let [.., sign, file] = &words[..]
            && sign == "<"
        {
            typed_file = Some(File::open(file).with_context(|| format!("cannot read {file}"))?);
            words.truncate(words.len() - 2);
        }
        if let Some(sign) = words.iter().find(|word| SHELL_SIGNS.contains(&word.as_str())) {
            bail!(
                "no shell reads this command, so {sign} means nothing; write -- sh -c '...' for one"
            );
        }
        if words.first().is_none_or(|first| first != "tilebase") {
            words.insert(0, "tilebase".into());
        }
        let mut job = match parse_command(&words)? {
            TestCommand::Verify(args) => {
                let mut job = args.job(context)?;
                job.options.is_graded = true;
                // This chooses the boards, and so shows a depth that has none.
                job.options.skills(&job.solver).explained()?;
                Job::Verify(job)
            }
            TestCommand::Audit(args) => Job::Audit(args.job(context)?),
        };
        if let Some(file) = typed_file {
            typed::take(file, job.program())?;
        }
        require_rubric_files(job.program(), folder)?;
        Ok(job)
    }

    fn program(&mut self) -> &mut Program {
        match self {
            Job::Verify(job) => &mut job.program,
            Job::Audit(job) => &mut job.program,
        }
    }

    fn run(&self, submission: &Submission, limit: Option<Duration>) -> Result<Grade, VerifyError> {
        match self {
            Job::Verify(job) => {
                let mut options = job.options.clone();
                options.total_timeout = options.total_timeout.into_iter().chain(limit).min();
                let report =
                    verify(&job.solver, &submission.program(&job.program), &options, &|_, _| ())?;
                Ok(job.grade("", &report))
            }
            Job::Audit(job) => Ok(Grade::of_audit(
                "",
                &job.run(&submission.program(&job.program), limit, &|_, _| ())?,
            )),
        }
    }

    fn grade_for_error(&self, error: &VerifyError) -> Grade {
        match self {
            Job::Verify(job) => job.grade_for_error("", error),
            Job::Audit(_) => Grade::not_run("", error, &Skill::USUAL, Weights::default(), &Flags),
        }
    }
}

fn parse_command(words: &[String]) -> Result<TestCommand> {
    ensure!(
        matches!(words.get(1).map(String::as_str), Some("verify" | "audit")),
        "run must start with verify or audit"
    );
    // The first paragraph of clap's message says what is wrong. The rest is its usage.
    let first_lines = |error: clap::Error| {
        let text = error.to_string();
        let lines = text
            .lines()
            .take_while(|line| !line.starts_with("Usage:") && !line.starts_with("For more"));
        let lines: Vec<&str> = lines.map(str::trim).filter(|line| !line.is_empty()).collect();
        anyhow!(lines.join("; ").trim_start_matches("error: ").to_owned())
    };
    let matches = TestCommand::command().try_get_matches_from(words).map_err(first_lines)?;
    let (_, options) = matches.subcommand().context("run must start with verify or audit")?;
    let is_given = |id| options.value_source(id) == Some(ValueSource::CommandLine);
    ensure!(!is_given("format"), "a test has no format of its own; give --format to grade");
    ensure!(
        !is_given("build"),
        "all tests share one build; write build = \"...\" at the top of the rubric"
    );
    ensure!(!is_given("build_timeout"), "all tests share one build; give --build-timeout to grade");
    TestCommand::from_arg_matches(&matches).map_err(first_lines)
}

/// A mistyped name of the staff's own file would fail every student.
fn require_rubric_files(program: &Program, folder: &Path) -> Result<()> {
    for argument in &program.command {
        let path = Path::new(argument);
        let is_list = argument.to_string_lossy().contains([':', ';', '{', ' ']) && !cfg!(windows);
        ensure!(
            !path.starts_with(folder) || is_list || path.exists(),
            "there is no file {}",
            path.display()
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_test_that_hangs_leaves_time_for_the_others() {
        use super::{Duration, time_for};

        let total = Duration::from_secs(60);
        let mut spent = Duration::ZERO;
        for (index, seconds) in [40, 10, 10].into_iter().enumerate() {
            let limit = time_for(index, 3, total, spent);
            assert_eq!(limit.as_secs(), seconds);
            spent += limit;
        }
    }
}
