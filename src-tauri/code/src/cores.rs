//! Threads for work on a whole commit. They are its own, so that no other command waits behind it.

/// Lowering, resolution and spelling recurse, each to a limit of its own. This holds them many times over.
const STACK_BYTES: usize = 64 << 20;

pub fn on_every_core<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    pool.expect("the system can start threads").install(work)
}
