//! Shares out work that starts from nothing. Work that only follows an edit is over before a thread could start.

use std::thread;

/// With `is_worth_it`, `other` runs on a thread of its own.
pub(crate) fn both<One, Other: Send>(
    is_worth_it: bool,
    one: impl FnOnce() -> One,
    other: impl FnOnce() -> Other + Send,
) -> (One, Other) {
    if !is_worth_it {
        return (one(), other());
    }
    thread::scope(|scope| {
        let other = scope.spawn(other);
        (one(), other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}

/// The results for 0 to `count`, in order.
pub(crate) fn each<Output: Send>(
    is_worth_it: bool,
    count: usize,
    work: impl Fn(usize) -> Output + Sync,
) -> Vec<Output> {
    let half = |range: std::ops::Range<usize>| range.map(&work).collect::<Vec<_>>();
    let (mut first, second) = both(is_worth_it && count > 1, || half(0..count / 2), || half(count / 2..count));
    first.extend(second);
    first
}
