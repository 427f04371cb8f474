//! Shares out work that starts from nothing. Work that only follows an edit is over before a thread could wake.

use rayon::prelude::*;

pub(crate) fn both<One: Send, Other: Send>(
    is_worth_it: bool,
    one: impl FnOnce() -> One + Send,
    other: impl FnOnce() -> Other + Send,
) -> (One, Other) {
    if is_worth_it { rayon::join(one, other) } else { (one(), other()) }
}

/// The results for 0 to `count`, in order.
pub(crate) fn each<Output: Send>(
    is_worth_it: bool,
    count: usize,
    work: impl Fn(usize) -> Output + Send + Sync,
) -> Vec<Output> {
    if is_worth_it { (0..count).into_par_iter().map(work).collect() } else { (0..count).map(work).collect() }
}
