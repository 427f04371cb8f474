//! The `cartwright` program.

fn main() -> std::process::ExitCode {
    cartwright::run()
}
