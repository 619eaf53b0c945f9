//! Learning the role of each kind of line in a program's output, by comparing its answers to probes.

mod length;
mod sample;

use length::{LengthFinder, is_doubtful_length};
use rustc_hash::FxHashMap;
use sample::Sample;

use super::probes::Probed;
use crate::Board;
use crate::text::answers::{Boards, Evidence, Fact, FactKind, Label, Replay};
use crate::verify::judging::{
    Grader, OutputFormat, Role, Shows, may_be_other_numbers, transpose_boards,
};

/// With fewer answers than this, too much would be alike by chance.
const FEWEST_SAMPLES: usize = 3;

/// An output format, and what a report says of it.
#[derive(Clone, Debug, Default)]
pub(in crate::verify) struct Learned {
    pub(in crate::verify) format: OutputFormat,
    /// Some lines that come with every answer, as they were on one board.
    pub(in crate::verify) boilerplate: Vec<String>,
    /// The line that gives the length under an unknown label, and that length.
    pub(in crate::verify) length: Option<(String, i64)>,
    /// Whether it prints the boards of its search.
    pub(in crate::verify) has_trace: bool,
    /// Whether one of its paths reaches the goal, whatever length it states beside that.
    pub(super) has_solved_one: bool,
}

pub(in crate::verify) fn learn<'a>(grader: &Grader<'a>, probes: &'a [Probed]) -> Learned {
    let mut samples: Vec<Sample<'_>> =
        probes.iter().filter_map(|probe| Sample::new(grader, probe)).collect();
    samples.sort_by_key(|sample| sample.depth);
    let ends_with_none = samples.iter().all(Sample::ends_with_none);
    // An answer that gives up has other lines around it, and must not hide the usual ones.
    if !ends_with_none {
        samples.retain(|sample| !sample.gives_up());
    }
    if samples.len() < FEWEST_SAMPLES || samples[0].depth == samples[samples.len() - 1].depth {
        return Learned::default();
    }
    let is_by_columns = samples.iter().all(Sample::is_by_columns);
    if is_by_columns {
        for sample in &mut samples {
            transpose_boards(&mut sample.facts.facts);
        }
    }
    let deepest = &samples[samples.len() - 1];

    let mut format = OutputFormat {
        roles: roles(&samples),
        // For now, so that a line for each step does not hide a path.
        shows: Shows::Path,
        example_boards: example_boards(&samples),
        prompt: prompt(probes),
        ends_with_none,
        // For now, since the boards of the samples are turned already.
        is_by_columns: false,
    };
    if let Some(with_tiles) = with_lines_of_tiles(&samples, &format) {
        format = with_tiles;
    }
    let replays: Vec<Option<Replay>> = samples.iter().map(|sample| sample.path(&format)).collect();
    let solved = replays.iter().flatten().filter(|path| path.reaches(grader.goal)).count();
    let has_solved_one = solved > 0;
    let paths: Vec<Option<usize>> =
        replays.iter().map(|path| Some(path.as_ref()?.length)).collect();
    let boards: Vec<Boards> = samples.iter().map(|sample| sample.boards_after(&format)).collect();
    format.shows = shows(&samples, &paths, &boards);
    if format.shows == Shows::Trace {
        // A search with no detour prints its own lines once for each step too.
        for (outline, role) in &mut format.roles {
            if *role == Role::UnreadStep && deepest.is_among_boards(outline) {
                *role = Role::Boilerplate;
            }
        }
    }

    let mut length = None;
    if let Some(found) = LengthFinder::new(&samples, &paths, &format).best() {
        length = found.example(deepest);
        format.roles.insert(found.outline, Role::Length(found.place));
    } else if format.shows.has_path() {
        for (outline, role) in &mut format.roles {
            if *role == Role::Boilerplate && is_doubtful_length(outline, &samples, &paths) {
                *role = Role::DoubtfulLength;
            }
        }
    }
    let has_length = format.roles.values().any(|role| matches!(role, Role::Length(_)));
    if !is_most(solved, &samples) && !has_length {
        // A search that always fails always says so. Its boards are then no claim of a solution.
        format.roles.retain(|outline, _| !deepest.ends_with_objection(outline));
    }
    let has_trace =
        boards.iter().any(|own| matches!(own, Boards::Trace(_) | Boards::TraceThenPath(_)));
    format.is_by_columns = is_by_columns;
    Learned { boilerplate: deepest.boilerplate(&format), format, length, has_trace, has_solved_one }
}

/// A role for each kind of line that three samples in four have.
fn roles(samples: &[Sample<'_>]) -> FxHashMap<String, Role> {
    let mut roles = FxHashMap::default();
    for outline in samples[samples.len() - 1].lines.keys() {
        let having: Vec<&Sample<'_>> =
            samples.iter().filter(|sample| sample.lines.contains_key(outline)).collect();
        if 4 * having.len() >= 3 * samples.len()
            && let Some(role) = role(outline, &having)
        {
            roles.insert(outline.clone(), role);
        }
    }
    roles
}

fn role(outline: &str, samples: &[&Sample<'_>]) -> Option<Role> {
    let is_labelled_path =
        |sample: &&Sample<'_>| match &sample.line(outline, 0).map(|fact| &fact.kind) {
            Some(FactKind::Steps(steps)) => {
                steps.label == Label::Unknown && !steps.are_the_four_directions()
            }
            _ => false,
        };
    if samples.iter().any(is_labelled_path) {
        // Beside other moves, the label could be that of anything.
        let is_only_path = |sample: &&Sample<'_>| {
            let is_path = |fact: &&Fact| matches!(&fact.kind, FactKind::Steps(steps) if !steps.are_the_four_directions());
            sample.facts.facts.iter().filter(is_path).count() <= 1
        };
        return samples.iter().all(is_only_path).then_some(Role::PathLabel);
    }
    if is_fixed_number(outline, samples) {
        return Some(Role::FixedNumber);
    }
    let spare_lines =
        |sample: &Sample<'_>| sample.lines[outline].len() as isize - sample.depth as isize;
    let has_digit_for_each_step = |sample: &&Sample<'_>| {
        let text = sample.line(outline, 0).map_or("", |fact| sample.facts.text_of(fact));
        text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() == sample.depth)
    };
    let is_step = samples.iter().all(|sample| spare_lines(sample) == spare_lines(samples[0]))
        || samples.iter().all(has_digit_for_each_step)
        || is_list(outline, samples.iter().copied());
    Some(if is_step { Role::UnreadStep } else { Role::Boilerplate })
}

/// Whether a kind of line has more numbers in some samples than in others.
fn is_list<'s>(outline: &str, samples: impl Iterator<Item = &'s Sample<'s>>) -> bool {
    let counts = samples.map(|sample| sample.numbers(outline, 0).len());
    let counts: Vec<usize> = counts.filter(|&count| count > 0).collect();
    counts.iter().any(|&count| count != counts[0])
}

/// Whether every line of one kind is a number alone, and always the same one.
fn is_fixed_number(outline: &str, samples: &[&Sample<'_>]) -> bool {
    let mut numbers = Vec::new();
    for sample in samples {
        for &place in &sample.lines[outline] {
            let FactKind::Length(number, Evidence::Bare) = sample.facts.facts[place].kind else {
                return false;
            };
            numbers.push(number);
        }
    }
    numbers.iter().all(|&number| number == numbers[0])
}

/// Plain numbers are only a guess at the tiles that move: they may be cells, counters or rows.
/// So the format that reads such lines as steps is used only if they then solve most of the samples,
/// or if one is a list and there is no other path.
fn with_lines_of_tiles(samples: &[Sample<'_>], format: &OutputFormat) -> Option<OutputFormat> {
    let deepest = &samples[samples.len() - 1];
    let could_be_tiles = |outline: &str| {
        deepest.line(outline, 0).is_some_and(|line| may_be_other_numbers(&deepest.facts, line))
    };
    let mut with_tiles = format.clone();
    with_tiles.roles.retain(|outline, _| !could_be_tiles(outline));
    if with_tiles.roles.len() == format.roles.len() {
        return None;
    }
    let is_solved = |sample: &&Sample<'_>| {
        sample.path(&with_tiles).is_some_and(|path| path.reaches(sample.context.goal))
    };
    let solved = samples.iter().filter(is_solved).count();
    let has_list = format
        .roles
        .keys()
        .any(|outline| could_be_tiles(outline) && is_list(outline, samples.iter()));
    let is_only_path = has_list && deepest.path(format).is_none();
    (is_most(solved, samples) || is_only_path).then_some(with_tiles)
}

/// Whether a count is more than half of the samples.
fn is_most(count: usize, samples: &[Sample<'_>]) -> bool {
    2 * count > samples.len()
}

/// A path that is listed backwards starts with the goal, so that and the boards after it are none.
fn example_boards(samples: &[Sample<'_>]) -> Vec<Board> {
    let mut examples = Vec::new();
    let mut before: Option<&Board> = None;
    for (place, board) in samples[0].boards().enumerate() {
        let is_shared = samples.iter().all(|sample| sample.boards().nth(place) == Some(board));
        let is_step = before.is_some_and(|before| before.neighbours().any(|next| next == *board));
        if !is_shared || is_step {
            break;
        }
        if board != samples[0].context.goal {
            examples.push(board.clone());
        }
        before = Some(board);
    }
    examples
}

/// The start of every output, up to the last sign that could end a prompt.
fn prompt(probes: &[Probed]) -> String {
    let mut shared = probes.first().map_or("", |first| &first.reply.output);
    for probe in probes {
        let pairs = shared.bytes().zip(probe.reply.output.bytes());
        let length = pairs.take_while(|(one, other)| one == other).count();
        shared = &shared[..shared.floor_char_boundary(length)];
    }
    shared[..shared.rfind([':', '?', '>', '=']).map_or(0, |sign| sign + 1)].to_owned()
}

fn shows(samples: &[Sample<'_>], paths: &[Option<usize>], boards: &[Boards]) -> Shows {
    // On an easy board, the trace of a good search is its path.
    let traces = boards.iter().filter(|own| matches!(own, Boards::Trace(_))).count();
    let has_moves = |sample: &&Sample<'_>| {
        let last_board = sample.facts.facts.iter().rposition(Fact::is_board).unwrap_or(0);
        sample.facts.facts[last_board..].iter().any(|fact| matches!(fact.kind, FactKind::Steps(_)))
    };
    let with_moves = samples.iter().filter(has_moves).count();
    let with_steps = samples.iter().filter(|sample| sample.has_line_for_each_step()).count();
    if 3 * traces >= samples.len() && !is_most(with_moves, samples) {
        Shows::Trace
    } else if !is_most(paths.iter().flatten().count(), samples) {
        Shows::NoPath
    } else if is_most(with_steps, samples) {
        Shows::Steps
    } else {
        Shows::Path
    }
}
