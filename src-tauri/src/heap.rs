//! Giving memory back after heavy work.

use std::time::{Duration, Instant};

/// Work that takes this long, such as indexing or colouring, frees enough to be worth returning.
const HEAVY: Duration = Duration::from_millis(30);

pub fn trimmed_after<T>(work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    if start.elapsed() >= HEAVY {
        trim();
    }
    result
}

/// glibc keeps what each thread has freed until it is asked for it.
fn trim() {
    // SAFETY: it takes no pointer, and locks each arena itself.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    unsafe {
        libc::malloc_trim(0)
    };
}
