//! A command that a user can paste to run the program on one board, as we did.

use super::invocation::Invocation;
use super::settings::Program;
use crate::Board;
use crate::verify::Request;

/// Stands for the file's name until the arguments are quoted. No argument can hold it.
const FILE_MARK: &str = "\0";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    pub(super) const USUAL: Shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Posix };

    fn quote(self, text: &str) -> String {
        if self == Shell::Posix {
            return shlex::try_quote(text).map(String::from).unwrap_or_default();
        }
        let mut quoted = String::from("'");
        for c in text.chars() {
            quoted.push(c);
            // PowerShell takes typographic quotes for plain ones.
            if "'‘’‚‛".contains(c) {
                quoted.push(c);
            }
        }
        quoted + "'"
    }

    fn argument(self, text: &str) -> String {
        if !text.contains(FILE_MARK) {
            return self.quote(text);
        }
        let parts = text.split(FILE_MARK);
        match self {
            Shell::Posix => {
                let quote =
                    |part: &str| if part.is_empty() { String::new() } else { self.quote(part) };
                parts.map(quote).collect::<Vec<_>>().join("\"$f\"")
            }
            Shell::PowerShell => format!(
                "({})",
                parts.map(|part| self.quote(part)).collect::<Vec<_>>().join(" + $f + ")
            ),
        }
    }

    /// A command that prints some lines.
    fn print(self, text: &[u8]) -> String {
        let lines: Vec<_> =
            String::from_utf8_lossy(text).lines().map(|line| self.argument(line)).collect();
        match self {
            Shell::Posix => format!("printf '%s\\n' {}", lines.join(" ")),
            Shell::PowerShell => lines.join(", "),
        }
    }

    fn write_file(self, text: &[u8]) -> String {
        match self {
            Shell::Posix => format!("f=$(mktemp) && {} > \"$f\"", self.print(text)),
            Shell::PowerShell => {
                format!("$f = (New-TemporaryFile).FullName; {} | Set-Content $f", self.print(text))
            }
        }
    }

    fn call(self, invocation: &Invocation) -> String {
        let mut words = Vec::new();
        if !invocation.stdin.is_empty() {
            words.push(self.print(&invocation.stdin) + " |");
        }
        if self == Shell::PowerShell {
            words.push("&".into());
        }
        words.extend(
            invocation.arguments.iter().map(|argument| self.argument(&argument.to_string_lossy())),
        );
        words.join(" ")
    }

    pub(super) fn command(self, program: &Program, board: &Board, request: &Request<'_>) -> String {
        let invocation = Invocation::new(program, &mut std::iter::once(board), request, FILE_MARK);
        let mut steps = Vec::new();
        // A student runs the command in their own folder, wherever the grader keeps it.
        if let Some(folder) = &program.folder
            && !program.is_submission
        {
            steps.push(format!("cd {}", self.quote(&folder.to_string_lossy())));
        }
        steps.extend(program.build.clone());
        steps.extend(invocation.file.as_ref().map(|text| self.write_file(text)));
        steps.push(self.call(&invocation));
        if let Some(output) = &program.output_file {
            let show = if self == Shell::Posix { "cat <" } else { "Get-Content -LiteralPath" };
            steps.push(format!("{show} {}", self.quote(&output.to_string_lossy())));
        }
        let then = if self == Shell::Posix { " && " } else { "; " };
        lines_to_paste(board, request) + &steps.join(then)
    }
}

/// For a board that is written in a file: the lines that the user must change.
fn lines_to_paste(board: &Board, request: &Request<'_>) -> String {
    let mut text = String::new();
    if let Some(example) = request.recipe.example()
        && let Some(file) = example.text.place.file()
    {
        for changed in example.changed_lines(board, request.goal) {
            text += &format!(
                "Put this in {}, from {}:\n{}\n",
                file.display(),
                changed.place,
                changed.lines.join("\n")
            );
        }
        text += "Then run:\n";
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Solver;

    #[test]
    fn powershell_gets_its_own_quoting() {
        let board = "1 2/0 3".parse().unwrap();
        let solver = Solver::in_memory(&"1 2/3 0".parse().unwrap());
        let command = |arguments: &[&str]| {
            Shell::PowerShell.command(&Program::new(arguments), &board, &Request::new(&solver))
        };
        assert_eq!(command(&["py", "it's.py"]), "'1 2 0 3' | & 'py' 'it''s.py'");
        assert_eq!(
            command(&["a", "--in={file}"]),
            "$f = (New-TemporaryFile).FullName; '1 2 0 3' | Set-Content $f; & 'a' ('--in=' + $f + '')"
        );
    }
}
