//! The `tilebase` program.

fn main() -> std::process::ExitCode {
    tilebase::internal::tilebase(std::env::args_os()).into()
}
