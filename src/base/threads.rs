//! What needs a thread of its own. WebAssembly has none, and does each job in place.

#[cfg(target_family = "wasm")]
pub use in_place::*;
#[cfg(not(target_family = "wasm"))]
pub use threaded::*;

#[cfg(not(target_family = "wasm"))]
mod threaded {
    use std::sync::LazyLock;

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

    /// Gives up on a job that cannot be interrupted, which then runs on unheeded.
    #[cfg(feature = "pdf")]
    pub fn within<T: Send + 'static>(
        deadline: Option<std::time::Duration>,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, receiver) = std::sync::mpsc::channel();
        let worker = std::thread::Builder::new().stack_size(64 << 20);
        worker.spawn(move || drop(sender.send(job()))).ok()?;
        match deadline {
            Some(deadline) => receiver.recv_timeout(deadline).ok(),
            None => receiver.recv().ok(),
        }
    }
}

/// The stack's size is set in linking, and the page that hosts the compiler keeps the time.
#[cfg(target_family = "wasm")]
mod in_place {
    pub fn with_deep_stack<T>(job: impl FnOnce() -> T) -> T {
        job()
    }

    pub fn drop_later(value: impl Sized) {
        drop(value);
    }

    #[cfg(feature = "pdf")]
    pub fn within<T>(_deadline: Option<std::time::Duration>, job: impl FnOnce() -> T) -> Option<T> {
        Some(job())
    }
}
