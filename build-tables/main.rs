//! The `tilebase-build-tables` program. Its command is part of the library, so that a package for
//! another language can offer it too.

fn main() -> std::process::ExitCode {
    tilebase::internal::build_tables(std::env::args_os()).into()
}
