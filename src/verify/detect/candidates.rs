//! The recipes that are worth a try, the likeliest first.
//!
//! Names such as `start` and `goal` only decide this order. What the program does decides the rest.

use std::sync::Arc;

use indexmap::IndexSet;

use crate::text::BoardFormat;
use crate::text::names::BoardName;
use crate::verify::options::Options;
use crate::verify::recipe::{Dialogue, Example, Literal, Place, Recipe, Slot, Template, Text};
use crate::verify::subject::{CommandInput, Interface};
use crate::{Board, Goal, Size};

/// Of the likely starts, and of the unlikely ones, only so many are tried.
const MOST_STARTS: usize = 8;
const MOST_GOALS: usize = 3;
const BLANKS: [&str; 4] = ["0", "_", "x", "-1"];

/// A recipe, and the goal that the program may have.
#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub(super) recipe: Recipe,
    pub(super) goal: Board,
    pub(super) trust: Trust,
    pub(super) goal_origin: GoalOrigin,
}

/// How much evidence a candidate needs, from the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Trust {
    /// It must get right answers.
    Unlikely,
    /// It must show that the program has understood its board.
    Likely,
    /// The user has chosen the place, so it needs none.
    Given,
}

/// Whose goal a goal is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::verify) enum GoalOrigin {
    /// It is the goal of the run.
    Task,
    /// It is written in the example, and the user has left the goal open, so the run takes it.
    Example,
    /// It is the program's own, and the run keeps another.
    Program,
}

pub(super) fn candidates(interface: &Interface, goal: &Board, options: &Options) -> Vec<Candidate> {
    let given = |recipe| Candidate {
        recipe,
        goal: goal.clone(),
        trust: Trust::Given,
        goal_origin: GoalOrigin::Task,
    };
    match interface {
        Interface::Board => vec![given(Recipe::Board)],
        Interface::Function(forms) => {
            forms.iter().map(|form| given(Recipe::Call(form.clone()))).collect()
        }
        Interface::Command(input) => Lister::new(input, goal, options).all(),
    }
}

/// A board in one of the texts.
struct Written {
    text: Arc<Text>,
    literal: Literal,
    name: Option<BoardName>,
    is_compared: bool,
}

impl Written {
    fn all(texts: &[Arc<Text>], sizes: &[Size]) -> Vec<Written> {
        let mut all = Vec::new();
        for text in texts {
            for literal in text.literals(sizes) {
                let name = text.name_of(&literal);
                let is_compared = text.is_compared(&literal);
                all.push(Written { text: text.clone(), literal, name, is_compared });
            }
        }
        all
    }

    fn board(&self) -> &Board {
        &self.literal.board
    }

    fn is_called_goal(&self) -> bool {
        self.name == Some(BoardName::Goal) || self.is_compared
    }

    fn is_beside(&self, other: &Written) -> bool {
        Arc::ptr_eq(&self.text, &other.text)
    }
}

pub(super) struct Lister<'a> {
    input: &'a CommandInput,
    goal: &'a Board,
    options: &'a Options,
    written: Vec<Written>,
    /// The boards in the sources that nothing names.
    elsewhere: Vec<Written>,
}

impl<'a> Lister<'a> {
    pub(super) fn new(
        input: &'a CommandInput,
        goal: &'a Board,
        options: &'a Options,
    ) -> Lister<'a> {
        // The other sizes are looked for even where they cannot be used, so that no part of one is
        // taken for a board.
        let sizes = [goal.size(), Size::EIGHT_PUZZLE, Size::FIFTEEN_PUZZLE];
        let open = options.open();
        let is_usable =
            |one: &Written| one.board().size() == goal.size() || (open.goal && open.size);
        let mut written = Written::all(&input.texts, &sizes);
        let mut elsewhere = Written::all(&input.other_sources, &sizes);
        written.retain(is_usable);
        elsewhere.retain(is_usable);
        Lister { input, goal, options, written, elsewhere }
    }

    fn all(&self) -> Vec<Candidate> {
        if self.options.batch {
            let mut templates = self.templates();
            templates.retain(|one| {
                let is_for_many =
                    matches!(&one.recipe, Recipe::Template(own) if own.slot.argument().is_none());
                is_for_many && one.goal_origin == GoalOrigin::Task
            });
            return templates;
        }
        let mut likely = Vec::new();
        let mut unlikely = Vec::new();
        for start in self.written.iter().filter(|one| self.may_be_start(one)) {
            if self.is_likely_start(start) { &mut likely } else { &mut unlikely }.push(start);
        }
        likely.sort_by_key(|start| {
            (!start.text.place.is_input(), start.name != Some(BoardName::Start))
        });
        unlikely.extend(
            self.elsewhere.iter().filter(|one| self.may_be_start(one) && self.is_likely_start(one)),
        );

        let mut all = self.examples(&likely, Trust::Likely);
        all.extend(self.templates());
        all.extend(self.examples(&unlikely, Trust::Unlikely));
        all
    }

    /// Whether the file that the user has named holds a board that could be the start.
    pub(super) fn has_start(&self) -> bool {
        self.written.iter().any(|one| self.may_be_start(one))
    }

    /// A source with a likely start that has no effect until the program is built again.
    pub(super) fn compiled_source_with_start(&self) -> Option<&Text> {
        let mut all = self.written.iter().chain(&self.elsewhere);
        let start = all.find(|one| one.text.is_compiled() && self.is_likely_start(one))?;
        Some(&start.text)
    }

    /// The goal in the program's own files, unless the run's goal is written there.
    pub(super) fn goal_in_source(&self) -> Option<&Board> {
        let mut own = self.written.iter().filter(|one| !one.text.place.is_input());
        if own.clone().any(|one| one.board() == self.goal) {
            return None;
        }
        let goal =
            own.find(|one| one.is_called_goal() && one.board().size() == self.goal.size())?;
        Some(goal.board())
    }

    fn may_be_start(&self, one: &Written) -> bool {
        let input = self.input;
        if let Some(line) = input.source_line {
            return one.text.line_of(&one.literal) == line;
        }
        let is_told_how =
            input.placeholder.is_some() || (input.layout.is_some() && !one.text.place.is_input());
        !one.is_compared && (input.has_named_source || !is_told_how)
    }

    fn is_likely_start(&self, one: &Written) -> bool {
        let is_alone = self.written.iter().filter(|other| other.is_beside(one)).count() == 1;
        if self.input.source_line.is_some() || one.name == Some(BoardName::Start) {
            return true;
        }
        if is_alone && one.text.place == Place::Stdin {
            return true;
        }
        !one.is_called_goal() && Goal::named(one.board()).is_none() && one.board() != self.goal
    }

    /// For each start, the ways to write over it.
    fn examples(&self, starts: &[&Written], trust: Trust) -> Vec<Candidate> {
        let starts = &starts[..starts.len().min(MOST_STARTS)];
        let mut groups = Vec::<Vec<&Written>>::new();
        // One board may be written several times, as when two searches get it.
        for start in starts {
            let is_copy =
                |other: &&Written| other.is_beside(start) && other.board() == start.board();
            groups.push(starts.iter().copied().filter(is_copy).collect());
        }
        groups.extend(starts.iter().map(|&start| vec![start]));
        // A program may solve all of its boards, one after another.
        for start in starts {
            let is_alike = |other: &&Written| {
                other.is_beside(start) && other.board().size() == start.board().size()
            };
            groups.push(starts.iter().copied().filter(is_alike).collect());
        }

        let mut seen = IndexSet::new();
        let mut candidates = Vec::new();
        for group in groups {
            if seen.insert(group.iter().map(|&one| std::ptr::from_ref(one)).collect::<Vec<_>>()) {
                candidates.extend(self.over(&group, trust));
            }
        }
        candidates
    }

    /// Writing over some literals of one text, for each goal that the program may have.
    fn over(&self, starts: &[&Written], trust: Trust) -> Vec<Candidate> {
        let start = starts[0];
        let mut example = Example {
            text: start.text.clone(),
            starts: starts.iter().map(|one| one.literal.clone()).collect(),
            goal: None,
            position: None,
            answers_menu: !start.text.place.is_input() && !self.input.has_stdin,
        };
        let is_chosen = start.text.place.is_input() || self.input.source_line.is_some();
        let trust = if is_chosen && trust == Trust::Likely { Trust::Given } else { trust };
        if let Some(goal) = self.goal_in_input(starts) {
            example.goal = Some(goal.literal.clone());
            let goal = if self.options.open().goal { goal.board() } else { self.goal };
            return vec![self.candidate(Recipe::Example(example), goal.clone(), trust, true)];
        }
        let mut candidates = Vec::new();
        let later_inputs = self.in_later_inputs(start);
        for goal in self.goals_for(start, &later_inputs) {
            // A goal in the source is part of the example only if the start is there too.
            let is_written = !start.text.place.is_input() && self.is_in_own_files(&goal, start);
            let is_given = later_inputs.contains(&&goal);
            let is_from_example = is_written || is_given || goal.size() != self.goal.size();
            candidates.push(self.candidate(
                Recipe::Example(example.clone()),
                goal,
                trust,
                is_from_example,
            ));
        }
        candidates
    }

    fn candidate(
        &self,
        recipe: Recipe,
        goal: Board,
        trust: Trust,
        is_from_example: bool,
    ) -> Candidate {
        if goal == *self.goal {
            Candidate { recipe, goal, trust, goal_origin: GoalOrigin::Task }
        } else if is_from_example && self.options.open().goal {
            Candidate { recipe, goal, trust, goal_origin: GoalOrigin::Example }
        } else {
            Candidate { recipe, goal, trust: Trust::Unlikely, goal_origin: GoalOrigin::Program }
        }
    }

    /// In what the user gives a program, one more board beside the start is its goal.
    fn goal_in_input(&self, starts: &[&Written]) -> Option<&Written> {
        let start = starts[0];
        let is_other = |one: &&Written| {
            one.is_beside(start) && starts.iter().all(|start| start.literal != one.literal)
        };
        let others: Vec<&Written> = self.written.iter().filter(is_other).collect();
        match others[..] {
            [goal]
                if start.text.place.is_input() && goal.board().size() == start.board().size() =>
            {
                Some(goal)
            }
            _ => None,
        }
    }

    /// The boards in the program's own files, apart from a start.
    fn beside_start<'s>(&'s self, start: &'s Written) -> impl Iterator<Item = &'s Written> {
        self.written.iter().chain(&self.elsewhere).filter(move |one| {
            let is_near = one.is_beside(start) || self.written.iter().any(|own| own.is_beside(one));
            is_near
                && !one.text.place.is_input()
                && !std::ptr::eq(*one, start)
                && one.board().size() == start.board().size()
        })
    }

    /// The boards that the user gives after the text of a likely start, as in `start.txt goal.txt`. The
    /// other order is not tried: with the two swapped, wrong moves can seem right, but listed backwards.
    fn in_later_inputs(&self, start: &Written) -> Vec<&Board> {
        if !start.text.place.is_input() || !self.is_likely_start(start) {
            return Vec::new();
        }
        let mut boards = Vec::new();
        for one in self.written.iter().skip_while(|one| !one.is_beside(start)) {
            let has_same_size = one.board().size() == start.board().size();
            if one.text.place.is_input() && !one.is_beside(start) && has_same_size {
                boards.push(one.board());
            }
        }
        boards
    }

    fn is_in_own_files(&self, goal: &Board, start: &Written) -> bool {
        self.beside_start(start).any(|one| one.board() == goal)
    }

    /// The goals to try with a start. The run's own is always one of them.
    fn goals_for(&self, start: &Written, later_inputs: &[&Board]) -> Vec<Board> {
        let size = start.board().size();
        let usual = match Goal::Last.board(size) {
            Ok(last) if size != self.goal.size() => last,
            _ => self.goal.clone(),
        };
        let others: Vec<&Written> = self.beside_start(start).collect();
        let mut goals = IndexSet::new();
        // First the boards that are called so, and the only other board in its text or in all of them.
        let in_same_text = others.iter().filter(|other| other.is_beside(start)).count();
        for other in &others {
            let is_only_other = others.len() == 1 || (in_same_text == 1 && other.is_beside(start));
            if other.is_called_goal()
                || (is_only_other && Goal::named(other.board()) != Some(Goal::First))
            {
                goals.insert(other.board().clone());
            }
        }
        goals.insert(usual.clone());
        goals.extend(later_inputs.iter().copied().cloned());
        // `[[0, 1, 2], [3, 4, 5], [6, 7, 8]]` may be the goal, or only a table of cells.
        for other in &others {
            if Goal::named(other.board()).is_some() {
                goals.insert(other.board().clone());
            }
        }
        // An example can usually be solved, and a search for a goal that it cannot reach may never end.
        let mut goals: Vec<Board> = goals.into_iter().collect();
        goals.sort_by_key(|goal| !start.board().can_reach(goal));
        goals.truncate(MOST_GOALS);
        if !goals.contains(&usual) {
            goals.push(usual);
        }
        goals
    }

    /// The plain inputs, as far as no setting rules them out.
    fn templates(&self) -> Vec<Candidate> {
        let layouts = self.layouts();
        let blanks = self.blanks();
        let mut templates = Vec::new();
        let mut add = |slots: &[Slot], layouts: &[BoardFormat], blank: &String| {
            for &layout in layouts {
                templates.extend(slots.iter().map(|&slot| Template {
                    slot,
                    layout,
                    blank: blank.clone(),
                }));
            }
        };
        if let Some(slot) = self.input.placeholder {
            for blank in &blanks {
                add(&[slot], &layouts, blank);
            }
        } else if !self.input.has_stdin {
            for blank in &blanks {
                add(&Dialogue::WITHOUT_MENU.map(Slot::Stdin), &layouts, blank);
            }
            let mut one_line = layouts.clone();
            one_line.retain(|layout| layout.is_one_line() || self.input.layout.is_some());
            add(&Dialogue::WITH_MENU.map(Slot::Stdin), &layouts, &blanks[0]);
            add(&[Slot::Argument], &one_line, &blanks[0]);
            add(&[Slot::TileArguments], &layouts[..1], &blanks[0]);
            add(&[Slot::FileArgument], &layouts, &blanks[0]);
            add(&[Slot::FileNameOnStdin], &layouts, &blanks[0]);
        }

        let trust = if self.input.placeholder.is_some() { Trust::Given } else { Trust::Likely };
        let mut candidates = Vec::new();
        for template in templates {
            let recipe = Recipe::Template(template);
            // Under the wrong goal a search may never end, so the goal in its source comes first.
            if let Some(own) = self.goal_in_source()
                && !recipe.gives_goal()
            {
                candidates.push(self.candidate(recipe.clone(), own.clone(), trust, false));
            }
            candidates.push(self.candidate(recipe, self.goal.clone(), trust, false));
        }
        candidates
    }

    fn layouts(&self) -> Vec<BoardFormat> {
        match self.input.layout {
            Some(layout) => vec![layout],
            None => BoardFormat::ALL
                .into_iter()
                .filter(|layout| layout.fits(self.goal.size()))
                .collect(),
        }
    }

    /// The blank that its source uses comes first.
    fn blanks(&self) -> Vec<String> {
        if let Some(blank) = &self.input.blank {
            return vec![blank.clone()];
        }
        let mut blanks = IndexSet::new();
        if let Some(first) = self.written.first() {
            let own = first.text.blank_of(&first.literal);
            if own.len() == 1 || own == "-1" {
                blanks.insert(own);
            }
        }
        blanks.extend(BLANKS.map(String::from));
        blanks.into_iter().collect()
    }
}
