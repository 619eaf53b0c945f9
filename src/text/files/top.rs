//! Choosing a file's form from its first lines, and deciding which of them are a title.

use super::csv::Sheet;
use super::lines::Line;
use super::record::{ReadOptions, Record};
use super::row::Inherited;
use crate::puzzle::Size;
use crate::text::boards::{
    could_hold_board, is_blank_word, is_remark, parse_goal, skippable, without_comment,
};
use crate::text::characters::simplified;
use crate::text::error::{Problem, Role};

/// Looking for a header is slow, so a long file that holds no boards is not searched to its end.
const LAST_HEADER_LINE: u64 = 1000;

pub(super) enum Chosen {
    Sheet(Box<Sheet>),
    Objects,
    Plain,
}

/// The lines that have not yet shown the file's form.
#[derive(Default)]
pub(super) struct Top {
    /// Each with its number. Once the form is chosen, those that are left are the body's first.
    pub(super) held: Vec<(String, u64)>,
    pub(super) inherited: Inherited,
}

impl Top {
    /// Takes a line, and chooses the form if that shows it. An error ends the input.
    pub(super) fn feed(
        &mut self,
        line: Line<'_>,
        options: &ReadOptions,
    ) -> Result<Option<Chosen>, Record> {
        let (text, refuse) = (simplified(line.text), |problem| Record::error(line.number, problem));
        if text.contains('\0') {
            return Err(refuse(Problem::Binary));
        }
        // A spreadsheet heads its column of row numbers with `#`.
        let is_remark =
            is_remark(&text) && !["#,", "#;", "#\t"].iter().any(|start| text.starts_with(start));
        if is_remark || self.take_goal(without_comment(&text)) {
            return Ok(None);
        }
        if self.starts_object(&text) {
            self.skip_title(
                self.held.iter().rposition(|held| !is_opening(&held.0)).map_or(0, |last| last + 1),
            )?;
            self.held.push((line.text.into(), line.number));
            return Ok(Some(Chosen::Objects));
        }
        // A board alone under its header may be written as in any plain list.
        let is_alone = |table: &Sheet| table.columns.names[1..].iter().all(String::is_empty);
        if let Some(table) = Sheet::from_header(line.text, options)
            .transpose()
            .map_err(refuse)?
            .filter(|table| !is_alone(table))
        {
            self.skip_title(self.held.len())?;
            return table
                .columns
                .lacks_goal(options)
                .map_or(Ok(Some(Chosen::Sheet(Box::new(table)))), |problem| Err(refuse(problem)));
        }
        self.held.push((line.text.into(), line.number));
        if line.number < LAST_HEADER_LINE && !is_data(without_comment(&text)) {
            return Ok(None);
        }
        self.finish(options).map(Some)
    }

    /// Chooses the plain form. A title there has several words, as one could be a mistyped board.
    pub(super) fn finish(&mut self, options: &ReadOptions) -> Result<Chosen, Record> {
        let is_header = |text: &str| Sheet::from_header(text, options).is_some();
        let is_title = |text: &str| {
            let is_prose = words(text).nth(1).is_some()
                && skippable(text).is_ok()
                && !text.contains(['[', '{']);
            is_prose
                || is_header(text)
                || !text.contains(|c: char| !c.is_whitespace() && !",;".contains(c))
        };
        let title = self
            .held
            .iter()
            .take_while(|held| is_title(without_comment(&simplified(&held.0))))
            .count();
        let has_header = self.held[..title].iter().any(|held| is_header(&held.0));
        let named = [
            (Role::Board, &options.board_column),
            (Role::Goal, &options.goal_column),
            (Role::Value, &options.value_column),
        ];
        let is_missing = |(role, name): &(Role, &Option<String>)| {
            name.is_some() && !(has_header && *role == Role::Board)
        };
        if let Some((role, Some(name))) = named.into_iter().find(is_missing) {
            let (there, line) = self.held[..title].last().cloned().unwrap_or(("none".into(), 1));
            return Err(Record::error(
                line,
                Problem::NoSuchColumn { role, name: name.clone(), there: format!("{there:?}") },
            ));
        }
        self.skip_title(title).map(|()| Chosen::Plain)
    }

    /// Uses a line such as `Goal: 012345678` above all the boards.
    fn take_goal(&mut self, text: &str) -> bool {
        let Some((name, goal)) = text.split_once([':', '=']) else { return false };
        let goal = goal.trim_matches([' ', '\t', ',', ';']);
        let is_goal =
            ["goal", "goal state", "goal_state", "target"].contains(&&*name.trim().to_lowercase());
        let is_new = is_goal && self.inherited.goal.is_empty() && parse_goal(goal, None).is_ok();
        if is_new {
            goal.clone_into(&mut self.inherited.goal);
        }
        is_new
    }

    /// Whether a line has the first key of a JSON object, after nothing but opening brackets.
    fn starts_object(&self, text: &str) -> bool {
        let (before, key) = text.split_at(text.find(['"', '\'']).unwrap_or(text.len()));
        let earlier = self.held.iter().rev().map(|held| held.0.trim_end());
        let last_bracket =
            std::iter::once(before.trim_end()).chain(earlier).find(|text| !text.is_empty());
        let after_key = key.get(..1).and_then(|quote| key[1..].split_once(quote));
        is_opening(before)
            && last_bracket.is_some_and(|text| text.ends_with('{'))
            && after_key
                .is_some_and(|(_, rest)| rest.trim_start().starts_with(':') || rest.is_empty())
            || (is_opening(before)
                && before.ends_with('{')
                && !key.is_empty()
                && after_key.is_none())
    }

    /// Drops the first held lines, if no board or goal could be in them. A size in them is used.
    fn skip_title(&mut self, lines: usize) -> Result<(), Record> {
        let mut so_far = String::new();
        for (text, line) in self.held.drain(..lines) {
            let text = simplified(&text);
            let text = without_comment(&text);
            // A grid's rows show a board only together.
            so_far =
                if words(text).next().is_some() { text.into() } else { format!("{so_far} {text}") };
            skippable(&so_far).map_err(|error| Record::error(line, error))?;
            let sizes =
                text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| word.contains('x'));
            if let Some(size) =
                sizes.flat_map(str::parse::<Size>).find(|size| size.rows() != size.cols())
            {
                self.inherited.size[0] = size.to_string();
            }
        }
        Ok(())
    }
}

fn is_opening(text: &str) -> bool {
    text.bytes().all(|byte| b"[{ \t".contains(&byte))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty() && !is_blank_word(word))
}

/// Whether a line could hold a board, or is a row of one.
fn is_data(text: &str) -> bool {
    let numbers = || text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let is_row = words(text).next().is_none()
        && numbers().count() >= 2
        && numbers().all(|digits| digits.len() <= 3);
    let is_short_row = numbers().count() == 1
        && text.trim().len() == 3
        && numbers().all(|digits| digits.len() == 3);
    is_row || is_short_row || could_hold_board(text)
}
