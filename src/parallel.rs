//! Work shared among threads that live only as long as the call.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

/// How many threads to use; `None` means one for each core.
pub(crate) type Jobs = Option<NonZeroUsize>;

/// Counting the cores reads several files, so it waits until there is work to share.
pub(crate) fn threads(jobs: Jobs) -> usize {
    jobs.or_else(|| std::thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get)
}

/// A panic in another thread is reported when that thread is joined, so poison tells us nothing.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Calls `work` on every item, in no set order.
pub(crate) fn for_each<T>(
    threads: usize,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) + Sync,
) {
    let threads = threads.min(items.size_hint().1.unwrap_or(threads));
    let items = Mutex::new(items.fuse());
    let next = || lock(&items).next();
    let worker = || std::iter::from_fn(next).for_each(&work);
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
/// Only a few results for each thread are ever held.
pub(crate) fn map_in_order<T, R: Send, B: Send>(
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
    }
    let flow = ControlFlow::Continue(());
    let queue = Mutex::new(Queue { next: 0, early: BTreeMap::new(), sink, flow });
    let (advanced, window) = (Condvar::new(), threads.saturating_mul(16));
    let admitted = items.enumerate().take_while(|&(index, _)| {
        let far_ahead = |q: &mut Queue<_, _, B>| q.flow.is_continue() && index - q.next >= window;
        let queue = advanced.wait_while(lock(&queue), far_ahead);
        queue.unwrap_or_else(PoisonError::into_inner).flow.is_continue()
    });
    for_each(threads, admitted, |(index, item)| {
        let result = work(item);
        let queue = &mut *lock(&queue);
        queue.early.insert(index, result);
        while queue.flow.is_continue()
            && let Some(result) = queue.early.remove(&queue.next)
        {
            queue.flow = (queue.sink)(result);
            queue.next += 1;
        }
        advanced.notify_all();
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).flow
}
