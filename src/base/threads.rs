//! What needs a thread of its own. WebAssembly has none, and does each job in place.

#[cfg(target_family = "wasm")]
pub use in_place::*;
#[cfg(not(target_family = "wasm"))]
pub use threaded::*;

/// What a job may take. The memory is what the whole process gains meanwhile.
#[cfg(feature = "pdf")]
pub struct Budget {
    pub time: std::time::Duration,
    pub bytes: usize,
}

#[cfg(feature = "pdf")]
pub enum Excess {
    Work,
    Memory,
}

#[cfg(not(target_family = "wasm"))]
mod threaded {
    use std::sync::LazyLock;

    #[cfg(feature = "pdf")]
    use {
        crate::base::threads::{Budget, Excess},
        std::sync::mpsc::{RecvTimeoutError, channel},
        std::time::{Duration, Instant},
    };

    /// Runs a job, and all that it does in parallel, with room for deep recursion.
    pub fn with_deep_stack<T: Send>(job: impl FnOnce() -> T + Send) -> T {
        static POOL: LazyLock<rayon::ThreadPool> = LazyLock::new(|| {
            rayon::ThreadPoolBuilder::new()
                .stack_size(16 << 20)
                .build()
                .expect("threads can be started")
        });
        POOL.install(job)
    }

    pub fn drop_later(value: impl Send + 'static) {
        rayon::spawn(move || drop(value));
    }

    /// Does a chore five times a second, for as long as the job takes.
    #[cfg(feature = "pdf")]
    pub fn with_chore<T>(chore: fn(), job: impl FnOnce() -> T) -> T {
        let (is_running, has_ended) = channel::<()>();
        let wait = move || has_ended.recv_timeout(Duration::from_millis(200));
        std::thread::scope(|scope| {
            scope.spawn(move || {
                while wait() == Err(RecvTimeoutError::Timeout) {
                    chore();
                }
            });
            let _until_the_end = is_running;
            job()
        })
    }

    /// Gives up on a job that cannot be interrupted. It runs on unheeded and may take ever more
    /// memory, so the process should end soon after.
    #[cfg(feature = "pdf")]
    pub fn within<T: Send + 'static>(
        budget: Option<Budget>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, Excess> {
        const BETWEEN_LOOKS: Duration = Duration::from_millis(5);
        let memory = || memory_stats::memory_stats().map_or(0, |it| it.physical_mem);
        let (start, memory_before) = (Instant::now(), memory());

        let (sender, receiver) = channel();
        let worker = std::thread::Builder::new().stack_size(64 << 20);
        let worker = worker.spawn(move || drop(sender.send(job())));
        worker.map_err(|_| Excess::Memory)?;
        let Some(budget) = budget else {
            return receiver.recv().map_err(|_| Excess::Work);
        };
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS) {
                Ok(result) => return Ok(result),
                Err(_) if memory().saturating_sub(memory_before) > budget.bytes => {
                    return Err(Excess::Memory);
                }
                Err(RecvTimeoutError::Timeout) if start.elapsed() < budget.time => {}
                Err(_) => return Err(Excess::Work),
            }
        }
    }
}

/// The stack's size is set in linking, and the page that hosts the compiler keeps the time.
#[cfg(target_family = "wasm")]
mod in_place {
    #[cfg(feature = "pdf")]
    use crate::base::threads::{Budget, Excess};

    pub fn with_deep_stack<T>(job: impl FnOnce() -> T) -> T {
        job()
    }

    pub fn drop_later(value: impl Sized) {
        drop(value);
    }

    #[cfg(feature = "pdf")]
    pub fn with_chore<T>(_: fn(), job: impl FnOnce() -> T) -> T {
        job()
    }

    #[cfg(feature = "pdf")]
    pub fn within<T>(_: Option<Budget>, job: impl FnOnce() -> T) -> Result<T, Excess> {
        Ok(job())
    }
}
