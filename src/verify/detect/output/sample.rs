//! One probe's output, as facts that can be compared with those of the others.

use rustc_hash::FxHashMap;

use crate::Board;
use crate::search::Heuristic;
use crate::text::Answer;
use crate::text::answers::{
    Boards, Context, Fact, FactKind, Facts, Replay, choose, classify_boards, outline,
};
use crate::verify::detect::probes::Probed;
use crate::verify::judging::{Grader, OutputFormat, Role, outline_of, transpose_boards};

const MOST_EXAMPLES: usize = 20;

/// A probe, and what its output says.
pub(super) struct Sample<'a> {
    pub(super) context: Context<'a>,
    pub(super) depth: usize,
    pub(super) facts: Facts<'a>,
    /// The places of its facts, by their outline.
    pub(super) lines: FxHashMap<String, Vec<usize>>,
}

impl<'a> Sample<'a> {
    pub(super) fn new(grader: &Grader<'a>, probe: &'a Probed) -> Option<Sample<'a>> {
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

    pub(super) fn ends_with_none(&self) -> bool {
        let facts = &self.facts.facts;
        (1..facts.len()).contains(&OutputFormat::trailing_none(facts))
    }

    /// Whether it shows its board and the goal, but only column by column.
    pub(super) fn is_by_columns(&self) -> bool {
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

    pub(super) fn gives_up(&self) -> bool {
        self.facts.facts.iter().any(|fact| matches!(fact.kind, FactKind::Unsolvable(_)))
    }

    /// One of the lines that have an outline.
    pub(super) fn line(&self, outline: &str, index: usize) -> Option<&Fact> {
        Some(&self.facts.facts[*self.lines.get(outline)?.get(index)?])
    }

    /// The numbers in one of the lines that have an outline.
    pub(super) fn numbers(&self, words: &str, index: usize) -> Vec<Option<i64>> {
        self.line(words, index).map_or(Vec::new(), |line| outline(self.facts.text_of(line)).numbers)
    }

    /// Whether a line that has an outline denies something, and comes right after the last board.
    pub(super) fn ends_with_objection(&self, outline: &str) -> bool {
        let Some(last_board) = self.facts.facts.iter().rposition(Fact::is_board) else {
            return false;
        };
        let next = last_board + 1;
        self.lines.get(outline).is_some_and(|places| places.contains(&next))
            && self.facts.facts[next].kind == FactKind::Prose { is_objection: true }
    }

    /// Whether a line that has an outline stands before the last board.
    pub(super) fn is_among_boards(&self, outline: &str) -> bool {
        let last_board = self.facts.facts.iter().rposition(Fact::is_board);
        self.lines.get(outline).is_some_and(|places| Some(places[0]) < last_board)
    }

    pub(super) fn boards(&self) -> impl Iterator<Item = &Board> {
        self.facts.facts.iter().filter_map(Fact::board)
    }

    pub(super) fn boards_after(&self, format: &OutputFormat) -> Boards {
        let mut facts = self.facts.clone();
        format.drop_example_boards(&mut facts.facts);
        classify_boards(&facts, &self.context)
    }

    /// The path that it gives, whatever lengths it states.
    pub(super) fn path(&self, format: &OutputFormat) -> Option<Replay> {
        let mut facts = self.facts.clone();
        format.filter(&mut facts, &self.context);
        facts.facts.retain(|fact| !matches!(fact.kind, FactKind::Length(..)));
        match choose(&facts, &self.context).ok()?.answer {
            Answer::Path { replay, .. } if replay.length > 0 => Some(replay),
            _ => None,
        }
    }

    pub(super) fn has_line_for_each_step(&self) -> bool {
        let is_step = |fact: &&Fact| matches!(fact.kind, FactKind::Steps(_) | FactKind::Board(_));
        self.facts.facts.iter().filter(is_step).count() >= self.depth.max(2)
    }

    /// Whether Manhattan distance is not its length, so that it tells an estimate from a length.
    pub(super) fn is_misleading(&self) -> bool {
        Heuristic::Manhattan.estimate(self.context.board, self.context.goal)
            != Some(self.depth as u32)
    }

    pub(super) fn boilerplate(&self, format: &OutputFormat) -> Vec<String> {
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
