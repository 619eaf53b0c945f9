//! The part of a text in which a board counts. Each byte keeps its place, so that a board can be
//! written over the text itself.

/// How a language writes its comments.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Comments {
    /// It is data.
    None,
    /// `#` to the end of the line. A Python string that only documents is a comment too.
    Hash,
    /// `//` to the end of the line, and `/* */`.
    Slash,
}

/// The text with spaces for its comments, for `\n` and `\t` in strings, and for all that is not ASCII.
pub(super) fn code_of(bytes: &[u8], comments: Comments) -> String {
    let mut code = String::with_capacity(bytes.len());
    while code.len() < bytes.len() {
        let rest = &bytes[code.len()..];
        let (length, is_code) = next_part(rest, comments, &code);
        for &byte in &rest[..length] {
            let is_kept = byte == b'\n' || (is_code && byte.is_ascii_graphic());
            code.push(if is_kept { char::from(byte) } else { ' ' });
        }
    }
    code.replace("\\n", "  ").replace("\\t", "  ")
}

/// The length of the comment, string or other byte that starts `rest`, and whether it is code.
fn next_part(rest: &[u8], comments: Comments, code_before: &str) -> (usize, bool) {
    let length_through = |end: &[u8], from: usize| match memchr::memmem::find(&rest[from..], end) {
        Some(found) => from + found + end.len(),
        None => rest.len(),
    };
    match (comments, rest) {
        (Comments::None, _) => (rest.len(), true),
        (Comments::Hash, [b'#', ..]) | (Comments::Slash, [b'/', b'/', ..]) => {
            (length_through(b"\n", 0), false)
        }
        (Comments::Slash, [b'/', b'*', ..]) => (length_through(b"*/", 2), false),
        (_, [b'"', b'"', b'"', ..] | [b'\'', b'\'', b'\'', ..]) => {
            let is_value = code_before.trim_end_matches(' ').ends_with(['=', '(', ',']);
            (length_through(&rest[..3], 3), is_value)
        }
        // A sign of a comment means nothing inside a string.
        (_, [quote @ (b'"' | b'\''), ..]) => {
            let line = &rest[..length_through(b"\n", 1)];
            let closing = line[1..].iter().position(|byte| byte == quote);
            (closing.map_or(line.len(), |place| place + 2), true)
        }
        _ => (1, true),
    }
}

/// Whether a place is between two quotes of its line.
pub(super) fn is_in_string(code: &str, place: usize) -> bool {
    let line = code[..place].rsplit('\n').next().unwrap_or_default();
    ['"', '\'', '`'].into_iter().any(|quote| line.matches(quote).count() % 2 == 1)
}

/// Whether a value is one side of a comparison, as in `if board == [1, 2, ...]`.
pub(super) fn is_compared(code: &str, span: &std::ops::Range<usize>) -> bool {
    let is_wrapping = |c: char| c.is_whitespace() || "[](){}'\"".contains(c);
    let before = code[..span.start].trim_end_matches(is_wrapping);
    let after = code[span.end..].trim_start_matches(is_wrapping);
    let signs = ["==", "!=", "<=", ">="];
    signs.iter().any(|sign| before.ends_with(sign) || after.starts_with(sign))
        || before.ends_with("equals")
}

/// The name that a value is given: the last one before `=`, or else the last one in its statement.
pub(super) fn name_before(code: &str, place: usize) -> &str {
    let is_part_of_name = |c: char| c.is_alphanumeric() || c == '_';
    // A value may start on the line below its name.
    let before = code[..place].trim_end_matches(|c: char| c.is_whitespace() || "[({".contains(c));
    let statement = before.rsplit(['\n', ';']).next().unwrap_or_default();
    // In `solve([...], [...])` the second board has no name.
    let statement = statement.rsplit("],").next().unwrap_or_default();
    let statement = statement.rsplit("),").next().unwrap_or_default();
    let left_side = statement.rsplit_once('=').map_or(statement, |(left, _)| left);
    let mut names = left_side.rsplit(|c: char| !is_part_of_name(c));
    names.find(|name| name.contains(char::is_alphabetic)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_become_spaces() {
        assert_eq!(code_of(b"a = '#' # b\nc", Comments::Hash), "a = '#'    \nc");
        assert_eq!(code_of(b"'''doc'''\nx = '''1'''", Comments::Hash), "         \nx = '''1'''");
        assert_eq!(code_of(b"a /* b */ c // d", Comments::Slash), "a         c     ");
    }

    #[test]
    fn a_type_or_a_wrapper_is_no_name() {
        for (code, name) in [
            ("static final int[][] puzzle = new int[][] {{", "puzzle"),
            ("int goal[3][3] =\n{\n  {", "goal"),
            ("final = np.array([[", "final"),
            ("solver --start ", "start"),
            ("solve([1, 2], [", ""),
        ] {
            assert_eq!(name_before(code, code.len()), name);
        }
    }
}
