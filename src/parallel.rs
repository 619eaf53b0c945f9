//! Work shared among threads that live only as long as the call.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// More threads than this would only exhaust the system.
pub const MOST_JOBS: usize = 1024;
/// How many results for each thread may wait for an earlier one.
const WAITING_RESULTS: usize = 16;

/// How many threads to use; `None` means one for each core.
pub(crate) type Jobs = Option<NonZeroUsize>;

/// The number of threads for a setting; `None` means one for each core.
///
/// Counting the cores reads several files, so it is best left until there is work to share.
pub fn threads(jobs: Option<NonZeroUsize>) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// Locks a mutex. A panic in another thread is reported when that is joined, so poison is ignored.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs a closure if it is dropped by a panic.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0();
        }
    }
}

/// Calls `work` on every item, in no set order. After a panic, no further item is started.
pub(crate) fn for_each<T>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    let threads = threads.min(items.size_hint().1.unwrap_or(threads));
    if threads <= 1 {
        return items.for_each(work);
    }
    let items = Mutex::new(items.fuse());
    let has_panicked = AtomicBool::new(false);
    let next = || if has_panicked.load(Relaxed) { None } else { lock(&items).next() };
    let worker = || {
        let _guard = OnPanic(|| has_panicked.store(true, Relaxed));
        std::iter::from_fn(next).for_each(&work);
    };
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system refuses a thread, the others take its share.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
}

/// Calls `work` on every item, and `sink` on the results in the items' order, until it breaks.
///
/// Each result goes out as soon as those before it have, even while `items` is waiting for input.
/// Only a few results for each thread are ever held. A panic in either closure reaches the caller.
pub fn map_in_order<T, R: Send, B: Send>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    sink: impl FnMut(R) -> ControlFlow<B> + Send,
) -> ControlFlow<B> {
    struct Queue<R, S, B> {
        next: usize,
        early: BTreeMap<usize, R>,
        sink: S,
        flow: ControlFlow<B>,
        /// After a panic the next result will never come, so nobody may wait for it.
        has_panicked: bool,
    }
    impl<R, S, B> Queue<R, S, B> {
        fn is_open(&self) -> bool {
            self.flow.is_continue() && !self.has_panicked
        }
    }
    let flow = ControlFlow::Continue(());
    let queue =
        Mutex::new(Queue { next: 0, early: BTreeMap::new(), sink, flow, has_panicked: false });
    let advanced = Condvar::new();
    let window = threads.max(1).saturating_mul(WAITING_RESULTS);
    let admitted = items.enumerate().take_while(|&(index, _)| {
        let is_far_ahead =
            |queue: &mut Queue<_, _, B>| queue.is_open() && index - queue.next >= window;
        advanced
            .wait_while(lock(&queue), is_far_ahead)
            .unwrap_or_else(PoisonError::into_inner)
            .is_open()
    });
    for_each(threads, admitted, |(index, item)| {
        let _guard = OnPanic(|| {
            lock(&queue).has_panicked = true;
            advanced.notify_all();
        });
        let result = work(item);
        let queue = &mut *lock(&queue);
        queue.early.insert(index, result);
        while queue.is_open()
            && let Some(result) = queue.early.remove(&queue.next)
        {
            queue.flow = (queue.sink)(result);
            queue.next += 1;
        }
        advanced.notify_all();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).flow
}
