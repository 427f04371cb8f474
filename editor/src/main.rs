//! The `cartwright` program.

/// A fifth of a cold build is spent allocating with the usual one.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cartwright::run()
}
