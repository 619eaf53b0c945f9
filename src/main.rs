//! The `tilebase` program.

fn main() -> std::process::ExitCode {
    tilebase::cli::main()
}
