//! Learning the role of each kind of line in a program's output, by comparing its answers to probes.

use rustc_hash::FxHashMap;

use super::probes::Probed;
use crate::Board;
use crate::search::Heuristic;
use crate::text::Answer;
use crate::text::answers::{
    Boards, Context, Evidence, Fact, FactKind, Facts, Label, Replay, choose, classify_boards,
    outline,
};
use crate::verify::judging::{
    Counter, Grader, LengthPlace, OutputFormat, Role, Shows, may_be_other_numbers, outline_of,
    transpose_boards,
};

/// With fewer answers than this, too much would be alike by chance.
const FEWEST_SAMPLES: usize = 3;
/// Of the lines of one kind, and of the numbers in one line, only so many may be the length.
const MOST_PLACES: usize = 16;
const MOST_EXAMPLES: usize = 20;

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

/// A probe, and what its output says.
struct Sample<'a> {
    context: Context<'a>,
    depth: usize,
    facts: Facts<'a>,
    /// The places of its facts, by their outline.
    lines: FxHashMap<String, Vec<usize>>,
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
    let has_solved_one = replays.iter().flatten().any(|path| path.reaches(grader.goal));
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
    let has_trace =
        boards.iter().any(|own| matches!(own, Boards::Trace(_) | Boards::TraceThenPath(_)));
    format.is_by_columns = is_by_columns;
    Learned { boilerplate: deepest.boilerplate(&format), format, length, has_trace, has_solved_one }
}

impl<'a> Sample<'a> {
    fn new(grader: &Grader<'a>, probe: &'a Probed) -> Option<Sample<'a>> {
        let depth = probe.case.depth()?;
        if depth == 0 || !probe.reply.finish().is_complete() {
            return None;
        }
        let context = grader.context(&probe.case.board);
        let facts = Facts::read(&probe.reply.output, &context).ok()?;
        let mut lines = FxHashMap::<String, Vec<usize>>::default();
        for (place, fact) in facts.facts.iter().enumerate() {
            if let Some(outline) = outline_of(&facts, fact) {
                lines.entry(outline).or_default().push(place);
            }
        }
        Some(Sample { context, depth, facts, lines })
    }

    fn ends_with_none(&self) -> bool {
        let facts = &self.facts.facts;
        (1..facts.len()).contains(&OutputFormat::trailing_none(facts))
    }

    /// Whether it shows its board and the goal, but only column by column.
    fn is_by_columns(&self) -> bool {
        let Context { board, goal, .. } = self.context;
        if self.boards().any(|shown| shown == board) {
            return false;
        }
        let mut turned: Vec<Fact> =
            self.facts.facts.iter().filter(|fact| fact.is_board()).cloned().collect();
        transpose_boards(&mut turned);
        let shows = |board: &Board| turned.iter().any(|fact| fact.board() == Some(board));
        shows(board) && shows(goal)
    }

    fn gives_up(&self) -> bool {
        self.facts.facts.iter().any(|fact| matches!(fact.kind, FactKind::Unsolvable(_)))
    }

    /// One of the lines that have an outline.
    fn line(&self, outline: &str, index: usize) -> Option<&Fact> {
        Some(&self.facts.facts[*self.lines.get(outline)?.get(index)?])
    }

    /// The numbers in one of the lines that have an outline.
    fn numbers(&self, words: &str, index: usize) -> Vec<Option<i64>> {
        self.line(words, index).map_or(Vec::new(), |line| outline(self.facts.text_of(line)).numbers)
    }

    /// Whether a line that has an outline stands before the last board.
    fn is_among_boards(&self, outline: &str) -> bool {
        let last_board = self.facts.facts.iter().rposition(Fact::is_board);
        self.lines.get(outline).is_some_and(|places| Some(places[0]) < last_board)
    }

    fn boards(&self) -> impl Iterator<Item = &Board> {
        self.facts.facts.iter().filter_map(Fact::board)
    }

    fn boards_after(&self, format: &OutputFormat) -> Boards {
        let mut facts = self.facts.clone();
        format.drop_example_boards(&mut facts.facts);
        classify_boards(&facts, &self.context)
    }

    /// The path that it gives, whatever lengths it states.
    fn path(&self, format: &OutputFormat) -> Option<Replay> {
        let mut facts = self.facts.clone();
        format.filter(&mut facts, &self.context);
        facts.facts.retain(|fact| !matches!(fact.kind, FactKind::Length(..)));
        match choose(&facts, &self.context).ok()?.answer {
            Answer::Path { replay, .. } if replay.length > 0 => Some(replay),
            _ => None,
        }
    }

    fn has_line_for_each_step(&self) -> bool {
        let is_step = |fact: &&Fact| matches!(fact.kind, FactKind::Steps(_) | FactKind::Board(_));
        self.facts.facts.iter().filter(is_step).count() >= self.depth.max(2)
    }

    /// Whether Manhattan distance is not its length, so that it tells an estimate from a length.
    fn is_misleading(&self) -> bool {
        Heuristic::Manhattan.estimate(self.context.board, self.context.goal)
            != Some(self.depth as u32)
    }

    fn boilerplate(&self, format: &OutputFormat) -> Vec<String> {
        let mut places = Vec::new();
        for (outline, lines) in &self.lines {
            if let [place] = lines[..]
                && format.roles.get(outline) == Some(&Role::Boilerplate)
                && !matches!(self.facts.facts[place].kind, FactKind::Length(..))
            {
                places.push(place);
            }
        }
        places.sort_unstable();
        places.truncate(MOST_EXAMPLES);
        places
            .into_iter()
            .map(|place| self.facts.text_of(&self.facts.facts[place]).into())
            .collect()
    }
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
    let count_of_numbers = |sample: &Sample<'_>| sample.numbers(outline, 0).len();
    let is_step = samples.iter().all(|sample| spare_lines(sample) == spare_lines(samples[0]))
        || samples.iter().all(has_digit_for_each_step)
        || (samples.iter().all(|sample| count_of_numbers(sample) >= sample.depth)
            && samples
                .iter()
                .any(|sample| count_of_numbers(sample) != count_of_numbers(samples[0])));
    Some(if is_step { Role::UnreadStep } else { Role::Boilerplate })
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

/// `Cost: 0` and `Steps: 385` may be an estimate and a count of expansions. Such a number is a wrong
/// length only if it is mostly within one of the length of the path, or is the optimum.
fn is_doubtful_length(outline: &str, samples: &[Sample<'_>], paths: &[Option<usize>]) -> bool {
    let mut near = 0;
    let mut far = 0;
    for (sample, path) in samples.iter().zip(paths) {
        let kind = sample.line(outline, 0).map(|line| &line.kind);
        if let (Some(&FactKind::Length(number, Evidence::Labelled)), Some(moves)) = (kind, path) {
            let is_near = number.abs_diff(*moves as u64) <= 1 || number == sample.depth as u64;
            if is_near {
                near += 1;
            } else {
                far += 1;
            }
        }
    }
    far > near
}

/// Plain numbers are only a guess at the tiles that move: they may be cells, counters or rows.
/// So the format that reads such lines as steps is used only if they then solve most of the samples,
/// or if one is a list with a number for each step and there is no other path.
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
    let has_list = format.roles.iter().any(|(outline, role)| {
        *role == Role::UnreadStep
            && could_be_tiles(outline)
            && deepest.numbers(outline, 0).len() >= deepest.depth
    });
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

/// Looks for the number that is the length on most probes.
struct LengthFinder<'s, 'a> {
    samples: &'s [Sample<'a>],
    format: &'s OutputFormat,
    /// For each sample, the number that it should state.
    lengths: Vec<i64>,
    /// Whether some number has a known label for a length.
    has_known_label: bool,
}

/// A number that may be the length.
struct LengthCandidate {
    outline: String,
    place: LengthPlace,
    merit: Merit,
}

/// The later field decides only between equals.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    hits: usize,
    is_exact: bool,
    has_known_label: bool,
    /// Results come last.
    place_in_output: usize,
}

fn has_known_label(fact: &Fact) -> bool {
    matches!(fact.kind, FactKind::Length(_, Evidence::Labelled))
}

impl<'s, 'a> LengthFinder<'s, 'a> {
    fn new(samples: &'s [Sample<'a>], paths: &[Option<usize>], format: &'s OutputFormat) -> Self {
        let mut lengths = Vec::new();
        for (sample, path) in samples.iter().zip(paths) {
            let moves = match path {
                Some(moves) if format.shows.has_path() => *moves,
                _ => sample.depth,
            };
            lengths.push(moves as i64 + i64::from(sample.context.length_offset));
        }
        let deepest = &samples[samples.len() - 1];
        let is_stated = |(outline, places): (&String, &Vec<usize>)| {
            format.roles.get(outline) == Some(&Role::Boilerplate)
                && has_known_label(&deepest.facts.facts[places[0]])
        };
        LengthFinder {
            samples,
            format,
            lengths,
            has_known_label: deepest.lines.iter().any(is_stated),
        }
    }

    fn best(&self) -> Option<LengthCandidate> {
        let deepest = &self.samples[self.samples.len() - 1];
        let mut candidates = Vec::new();
        for (words, places) in &deepest.lines {
            let has_same_count = |sample: &Sample<'_>| {
                sample.lines.get(words).is_none_or(|own| own.len() == places.len())
            };
            if self.format.roles.get(words) != Some(&Role::Boilerplate)
                || !self.samples.iter().all(has_same_count)
            {
                continue;
            }
            for (line, &place_in_output) in places.iter().enumerate().take(MOST_PLACES) {
                for number in 0..deepest.numbers(words, line).len().min(MOST_PLACES) {
                    candidates.extend(self.candidate(
                        words,
                        LengthPlace { line, number },
                        place_in_output,
                    ));
                }
            }
        }
        candidates.into_iter().max_by_key(|candidate| candidate.merit)
    }

    fn candidate(
        &self,
        words: &str,
        place: LengthPlace,
        place_in_output: usize,
    ) -> Option<LengthCandidate> {
        if Counter::may_be_named_in(words, place.number) {
            return None;
        }
        let deepest = &self.samples[self.samples.len() - 1];
        let is_known = has_known_label(&deepest.facts.facts[place_in_output]);
        // Beside a length with a known label, another number must be beyond doubt.
        let needed = if self.has_known_label && !is_known {
            self.samples.len()
        } else {
            self.samples.len() / 2 + 1
        };
        // One too many or too few is a length too, so that the report can say so.
        let may_be_off = !self.format.shows.has_path() && !self.has_known_label;
        let errors: &[i64] = if may_be_off { &[0, 1, -1] } else { &[0] };
        let merit = |error: i64| {
            let hits = self.hits(words, place, error)?;
            let merit =
                Merit { hits, is_exact: error == 0, has_known_label: is_known, place_in_output };
            (hits >= needed).then_some(merit)
        };
        let merit = errors.iter().copied().filter_map(merit).max()?;
        Some(LengthCandidate { outline: words.to_owned(), place, merit })
    }

    /// The samples on which a number is the length; `None` if it may be only Manhattan distance.
    fn hits(&self, words: &str, place: LengthPlace, error: i64) -> Option<usize> {
        let mut hits = Vec::new();
        for (sample, length) in self.samples.iter().zip(&self.lengths) {
            if number_at(sample, words, place) == Some(length + error) {
                hits.push(sample);
            }
        }
        let can_tell = self.samples.iter().any(Sample::is_misleading);
        if can_tell && !hits.iter().any(|sample| sample.is_misleading()) {
            return None;
        }
        Some(hits.len())
    }
}

fn number_at(sample: &Sample<'_>, words: &str, place: LengthPlace) -> Option<i64> {
    *sample.numbers(words, place.line).get(place.number)?
}

impl LengthCandidate {
    /// Its line and its number in one sample, unless anyone could see that it is the length.
    fn example(&self, sample: &Sample<'_>) -> Option<(String, i64)> {
        let line = sample.line(&self.outline, self.place.line)?;
        if matches!(line.kind, FactKind::Length(_, Evidence::Bare | Evidence::Labelled)) {
            return None;
        }
        Some((sample.facts.text_of(line).into(), number_at(sample, &self.outline, self.place)?))
    }
}
