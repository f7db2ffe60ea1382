//! The `lastro` command.

/// Rows are made on some threads and freed on others, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    lastro::run_command(std::env::args_os())
}
