//! Messages and progress, on standard error. Progress is drawn only on a terminal.

use std::fmt::Display;
use std::io::{IsTerminal, Write};
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};

use super::face::Flags;
use crate::internal::parallel::lock;
use crate::search::Progress;
use crate::table::Event;

/// What is being drawn, and the word that it starts with. There is one display at a time.
static DISPLAY: Mutex<Option<(&str, ProgressBar)>> = Mutex::new(None);

pub(super) fn say(message: impl Display) {
    say_lines(&format!("tilebase: {message}\n"));
}

pub(super) fn say_lines(lines: &str) {
    if !lines.is_empty() {
        // With standard error gone there is nobody left to tell.
        without_progress(|| drop(std::io::stderr().write_all(lines.as_bytes())));
    }
}

/// Keeps the progress display out of the way of other output.
pub(super) fn without_progress<R>(write: impl FnOnce() -> R) -> R {
    match lock(&DISPLAY).as_ref() {
        Some((_, bar)) => bar.suspend(write),
        None => write(),
    }
}

pub(super) fn clear_progress() {
    if let Some((_, bar)) = lock(&DISPLAY).take() {
        bar.finish_and_clear();
    }
}

fn draw(verb: &'static str, template: &str, update: impl FnOnce(&ProgressBar)) {
    let mut display = lock(&DISPLAY);
    if let Some((_, other)) = display.take_if(|(shown, _)| *shown != verb) {
        other.finish_and_clear();
    }
    if display.is_none() && std::io::stderr().is_terminal() {
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        *display = Some((verb, ProgressBar::no_length().with_style(style).with_prefix(verb)));
    }
    if let Some((_, bar)) = &*display {
        update(bar);
    }
}

pub(super) fn bar(verb: &'static str, done: u64, total: u64) {
    draw(verb, "{prefix} {wide_bar} {human_pos}/{human_len} {elapsed}", |bar| {
        bar.set_length(total);
        bar.set_position(done);
    });
}

pub(super) fn search_progress(progress: Progress) {
    draw("searching", "{spinner} {prefix}: {msg}", |bar| {
        bar.set_message(progress.sentence());
        bar.tick();
    });
}

pub(super) fn table_event(event: Event<'_>) {
    match event {
        Event::Progress { done, total } => bar("building", done, total),
        Event::Built => clear_progress(),
        event => {
            if let Some(sentence) = event.sentence(&Flags) {
                say(sentence);
            }
        }
    }
}
