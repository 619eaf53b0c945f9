//! A command that a user can paste to run the program on one board, as we did.

use super::invocation::Invocation;
use super::settings::Program;
use crate::Board;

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
        match self {
            Shell::Posix => shlex::try_quote(text).map(String::from).unwrap_or_default(),
            // PowerShell takes typographic quotes for plain ones.
            Shell::PowerShell => format!(
                "'{}'",
                text.chars()
                    .flat_map(|c| [Some(c), "'‘’‚‛".contains(c).then_some(c)])
                    .flatten()
                    .collect::<String>()
            ),
        }
    }

    fn argument(self, text: &str) -> String {
        let parts = text.split(FILE_MARK).map(|part| {
            if part.is_empty() && !text.is_empty() && self == Shell::Posix {
                String::new()
            } else {
                self.quote(part)
            }
        });
        match (self, text.contains(FILE_MARK)) {
            (Shell::PowerShell, true) => {
                format!("({})", parts.collect::<Vec<_>>().join(" + $f + "))
            }
            _ => parts.collect::<Vec<_>>().join("\"$f\""),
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

    pub(super) fn command(self, program: &Program, board: &Board, goal: &Board) -> String {
        let invocation = Invocation::new(program, &mut std::iter::once(board), goal, FILE_MARK);
        let arguments: Vec<_> = invocation
            .arguments
            .iter()
            .map(|argument| self.argument(&argument.to_string_lossy()))
            .collect();
        let (call, then) = if self == Shell::Posix { ("", " && ") } else { ("& ", "; ") };
        let input = if invocation.stdin.is_empty() {
            String::new()
        } else {
            self.print(&invocation.stdin) + " | "
        };
        let mut steps = Vec::from_iter(
            program
                .folder
                .as_ref()
                .map(|folder| format!("cd {}", self.quote(&folder.to_string_lossy()))),
        );
        steps.extend(program.build.clone());
        steps.extend(invocation.file.map(|text| match self {
            Shell::Posix => format!("f=$(mktemp) && {} > \"$f\"", self.print(&text)),
            Shell::PowerShell => {
                format!("$f = (New-TemporaryFile).FullName; {} | Set-Content $f", self.print(&text))
            }
        }));
        steps.push(format!("{input}{call}{}", arguments.join(" ")));
        let show = if self == Shell::Posix { "cat <" } else { "Get-Content -LiteralPath" };
        steps.extend(
            program
                .output_file
                .as_ref()
                .map(|name| format!("{show} {}", self.quote(&name.to_string_lossy()))),
        );
        let edit = program.rewritten.as_ref().and_then(|(file, source)| {
            let (line, lines) = (source.start()?.line, source.lines_with_board(board));
            Some(format!(
                "Put this in {}, from line {line}:\n{}\nThen run:\n",
                file.display(),
                lines.join("\n")
            ))
        });
        edit.unwrap_or_default() + &steps.join(then)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn powershell_gets_its_own_quoting() {
        let (board, goal) = ("1 2/0 3".parse().unwrap(), "1 2/3 0".parse().unwrap());
        let command =
            |arguments: &[&str]| Shell::PowerShell.command(&Program::new(arguments), &board, &goal);
        assert_eq!(command(&["py", "it's.py"]), "'1 2 0 3' | & 'py' 'it''s.py'");
        assert_eq!(
            command(&["a", "--in={file}"]),
            "$f = (New-TemporaryFile).FullName; '1 2 0 3' | Set-Content $f; & 'a' ('--in=' + $f + '')"
        );
    }
}
