//! Limits in CPU time. libFuzzer's own go by the wall clock, and would misfire on a busy machine.

use std::env;
use std::sync::LazyLock;

const INPUT_SECONDS: libc::time_t = 10;

/// Aborts if this input takes too long, which libFuzzer saves as a crash. Ends the run once its time is used.
pub fn start_input() {
    static RUN_SECONDS: LazyLock<Option<libc::time_t>> = LazyLock::new(|| {
        // SAFETY: the handler calls only `write` and `abort`, which a handler may.
        unsafe { libc::signal(libc::SIGPROF, on_overtime as *const () as libc::sighandler_t) };
        env::var("FUZZ_CPU_SECONDS").ok()?.parse().ok()
    });
    let run_seconds = *RUN_SECONDS;
    let after = |tv_sec| libc::timeval { tv_sec, tv_usec: 0 };
    let timer = libc::itimerval { it_interval: after(0), it_value: after(INPUT_SECONDS) };
    let mut used = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: each pointer is to a live local, or null where that is allowed.
    unsafe {
        libc::setitimer(libc::ITIMER_PROF, &timer, std::ptr::null_mut());
        libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, &mut used);
        if run_seconds.is_some_and(|most| used.tv_sec >= most) {
            // libFuzzer then prints its counts and exits.
            libc::raise(libc::SIGUSR1);
        }
    }
}

extern "C" fn on_overtime(_: libc::c_int) {
    let message = "ERROR: one input took too much CPU time\n";
    // SAFETY: the pointer and the length are those of one string.
    unsafe {
        libc::write(libc::STDERR_FILENO, message.as_ptr().cast(), message.len());
        libc::abort();
    }
}
