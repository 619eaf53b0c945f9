//! What a program's prompts suggest about its input. This only decides which formats are tried first.

use super::subject::InputFormat;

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

    /// How many things speak for a format: a menu that it answers, and a blank that is named.
    pub(super) fn support(&self, format: &InputFormat) -> usize {
        let mut words = self.text.split(|c: char| c.is_whitespace() || "'\"(),:".contains(c));
        usize::from(self.has_menu && format.answers_menu())
            + usize::from(words.any(|word| !word.is_empty() && word == format.blank()))
    }
}

/// Whether 1 and 2 each stand before words, and those differ.
fn has_menu(text: &str) -> bool {
    let words: Vec<_> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let entry = |number: &str| {
        let at = words.iter().position(|word| *word == number)?;
        let entry = &words[at + 1..words.len().min(at + 3)];
        entry.first()?.starts_with(char::is_alphabetic).then_some(entry)
    };
    entry("1").zip(entry("2")).is_some_and(|(first, second)| first != second)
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
