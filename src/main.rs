//! The `lastro` command.

fn main() -> std::process::ExitCode {
    lastro::run_command(std::env::args_os())
}
