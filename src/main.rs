//! The `tilebase` program.

fn main() -> std::process::ExitCode {
    tilebase::cli::tilebase(std::env::args_os()).into()
}
