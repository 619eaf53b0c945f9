//! What a program's prompts suggest about its input. This only decides which recipes are tried first.

use crate::text::names::mentions_start_first;
use crate::verify::recipe::{GoalPlace, Recipe, Slot};

/// Prompts come first, so only so many bytes of an output are read.
const PROMPT_BYTES: usize = 1000;

pub(super) struct Prompts<'a> {
    text: &'a str,
    has_menu: bool,
}

impl<'a> Prompts<'a> {
    pub(super) fn new(output: &'a str) -> Prompts<'a> {
        let text = &output[..output.floor_char_boundary(PROMPT_BYTES)];
        Prompts { text, has_menu: has_menu(text) }
    }

    /// How many things speak for a recipe: a menu that it answers, and a blank that is named.
    pub(super) fn support(&self, recipe: &Recipe) -> usize {
        let Recipe::Template(template) = recipe else { return 0 };
        let answers_menu = matches!(template.slot, Slot::Stdin(dialogue) if dialogue.has_menu());
        let mut words = self.text.split(|c: char| c.is_whitespace() || "'\"(),:".contains(c));
        let is_blank_named = template.blank != "0" && words.any(|word| word == template.blank);
        usize::from(self.has_menu && answers_menu) + usize::from(is_blank_named)
    }

    /// With the start and the goal swapped, a path that is listed backwards would seem right.
    pub(super) fn rule_out(&self, recipe: &Recipe) -> bool {
        let Recipe::Template(template) = recipe else { return false };
        matches!(template.slot, Slot::Stdin(dialogue) if dialogue.goal == GoalPlace::BeforeBoard)
            && mentions_start_first(self.text)
    }
}

/// Whether 1 and 2 each stand before words, and those differ.
fn has_menu(text: &str) -> bool {
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    match (menu_entry(&words, "1"), menu_entry(&words, "2")) {
        (Some(first), Some(second)) => first != second,
        _ => false,
    }
}

/// The two words after a number.
fn menu_entry<'w>(words: &'w [&'w str], number: &str) -> Option<&'w [&'w str]> {
    let at = words.iter().position(|word| *word == number)?;
    let entry = &words[at + 1..words.len().min(at + 3)];
    entry.first()?.starts_with(char::is_alphabetic).then_some(entry)
}

#[cfg(test)]
mod tests {
    use super::has_menu;

    #[test]
    fn a_menu_has_two_different_entries() {
        assert!(has_menu("Which search?\n1) BFS\n2) DFS\n"));
        assert!(has_menu("Type '1' for a default board, or '2' for your own: "));
        assert!(!has_menu("Enter row 1: Enter row 2: Enter row 3: "));
        assert!(!has_menu("Enter row 1: Enter row 2: "));
        assert!(!has_menu("Type a board, such as 1 2 3 4 5 6 7 8 0"));
    }
}
