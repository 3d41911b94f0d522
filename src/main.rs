//! The `gridwit` command.

fn main() -> std::process::ExitCode {
    gridwit::run_command_line()
}
