//! The `gridwit` command, a client of the library's public API.

mod cli;

fn main() -> std::process::ExitCode {
    // Once glibc has freed a block this large, it keeps as much spare memory, and stops asking the kernel for it anew.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(4 << 20)));
    cli::run()
}
