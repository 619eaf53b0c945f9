//! What JavaScript supplies: the time, and someone to tell of progress.

use std::cell::RefCell;
use std::sync::LazyLock;
use std::time::Duration;

use tilebase::search::Limits;
use tilebase::table::Event;
use tilebase::{Clock, Tablebase};
use wasm_bindgen::prelude::*;

/// A browser on a phone may close a page that takes much more.
const SEARCH_BYTES: usize = 250_000_000;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;

    pub type Listener;

    #[wasm_bindgen(method)]
    fn building(this: &Listener, share: f64);

    #[wasm_bindgen(method)]
    fn searching(this: &Listener, sentence: &str);
}

thread_local! {
    static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

pub static TABLES: LazyLock<Tablebase> =
    LazyLock::new(|| Tablebase::in_memory().with_observer(observe));

fn observe(event: Event<'_>) {
    let share = match event {
        Event::Building { .. } => 0.0,
        Event::Progress { done, total } => done as f64 / total as f64,
        _ => return,
    };
    tell(|listener| listener.building(share));
}

/// Sets who is told of progress.
#[wasm_bindgen]
pub fn listen(listener: Listener) {
    LISTENER.set(Some(listener));
}

fn tell(news: impl FnOnce(&Listener)) {
    LISTENER.with_borrow(|listener| listener.as_ref().map(news));
}

pub fn limits() -> Limits {
    let mut limits = Limits::default()
        .with_memory(SEARCH_BYTES)
        .with_progress(|progress| tell(|listener| listener.searching(&progress.sentence())));
    limits.clock = Clock::new(|| Duration::from_secs_f64(now() / 1000.0));
    limits
}
