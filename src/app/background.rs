//! Reading files on other threads, so that a menu opens at once however many there are.

use std::sync::{
    Arc, Once, OnceLock,
    atomic::{AtomicUsize, Ordering},
};

use bevy::{prelude::*, tasks::IoTaskPool};

/// Runs jobs beside the frames.
#[derive(Resource, Default)]
pub(super) struct Background {
    running: Arc<AtomicUsize>,
}

impl Background {
    #[cfg(test)]
    pub fn is_idle(&self) -> bool {
        self.running.load(Ordering::SeqCst) == 0
    }

    fn run(&self, job: impl FnOnce() + Send + 'static) {
        let running = self.running.clone();
        running.fetch_add(1, Ordering::SeqCst);
        let counted = async move {
            job();
            running.fetch_sub(1, Ordering::SeqCst);
        };
        IoTaskPool::get().spawn(counted).detach();
    }
}

/// A value that is worked out once, when it is first wanted.
pub(super) struct Lazy<T> {
    value: Arc<OnceLock<T>>,
    started: Once,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: default(), started: Once::new() }
    }
}

impl<T: Send + Sync + 'static> Lazy<T> {
    #[cfg(test)]
    pub fn is_ready(&self) -> bool {
        self.value.get().is_some()
    }

    /// The value if it is ready.
    pub fn get(&self) -> Option<&T> {
        self.value.get()
    }

    /// The value, waited for.
    pub fn now(&self, work: impl FnOnce() -> T) -> &T {
        self.value.get_or_init(work)
    }

    /// The value if it is ready. If not, it is worked out in the background.
    pub fn soon(
        &self,
        background: &Background,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Option<&T> {
        self.started.call_once(|| {
            let value = self.value.clone();
            background.run(move || _ = value.get_or_init(work));
        });
        self.value.get()
    }
}

/// The contents of a folder. The last listing serves until a new one is ready.
#[derive(Deref, DerefMut)]
pub(super) struct Listing<T> {
    #[deref]
    current: T,
    coming: Option<Arc<OnceLock<T>>>,
}

impl<T: Send + Sync + 'static> Listing<T> {
    pub fn new(current: T) -> Self {
        Self { current, coming: None }
    }

    pub fn refresh(&mut self, background: &Background, list: impl FnOnce() -> T + Send + 'static) {
        let coming = self.coming.insert(default()).clone();
        background.run(move || _ = coming.set(list()));
    }

    /// Takes the new listing. False if there is none yet.
    pub fn catch_up(&mut self) -> bool {
        // The job holds the other reference until it is done.
        let done = self.coming.take_if(|coming| Arc::strong_count(coming) == 1);
        let listed = done.and_then(Arc::into_inner).and_then(OnceLock::into_inner);
        listed.map(|listed| self.current = listed).is_some()
    }
}
