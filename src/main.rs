//! The `lastro` command.

/// Rows are made on some threads and freed on others, which the system's allocator does slowly.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    // Freed memory is otherwise held for a second, which adds a tenth to the peak of a large run.
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 5);
    // Past the limit on a file's size, a write then fails as on a full disk, and does not kill the program.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::new(false.into()));
    lastro::run_command(std::env::args_os())
}
