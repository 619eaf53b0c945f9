//! Feeding lines to a list of boards. This is the only place that reads, and so the only one that waits.

use super::items::{ItemKind, Items};
use super::list::{List, Listed};
use super::window::{NeedMore, Rest, Window};
use crate::puzzle::Size;

/// Reading a few items ahead saves most second tries.
const FEWEST_AHEAD: usize = 4;

/// Where lines come from.
pub(in crate::text) trait Lines {
    /// The next line without its end, and its number.
    fn next_line(&mut self) -> Option<(u64, String)>;

    /// Whether the next line would have to wait for a writer who may be waiting for us.
    fn must_wait(&self) -> bool {
        false
    }
}

impl<'t, I: Iterator<Item = (u64, &'t str)>> Lines for I {
    fn next_line(&mut self) -> Option<(u64, String)> {
        self.next().map(|(number, text)| (number, text.into()))
    }
}

pub(in crate::text) struct BoardStream {
    items: Items,
    list: List,
    has_ended: bool,
}

impl BoardStream {
    /// With a size, every board must have it, and may be a flat list.
    pub(in crate::text) fn new(size: Option<Size>) -> BoardStream {
        BoardStream { items: Items::default(), list: List::new(size), has_ended: false }
    }

    pub(in crate::text) fn next(&mut self, lines: &mut dyn Lines) -> Option<Listed> {
        loop {
            let rest = self.rest(lines);
            let window = Window { items: self.items.queue.make_contiguous(), rest };
            // A step that needs more is tried again from the same state.
            let mut list = self.list.clone();
            match list.step(window) {
                Err(NeedMore) => self.read_more(lines),
                Ok(step) => {
                    self.list = list;
                    self.items.queue.drain(..step.used);
                    if step.listed.is_some() || step.used == 0 {
                        return step.listed;
                    }
                }
            }
        }
    }

    fn rest(&self, lines: &dyn Lines) -> Rest {
        if self.items.is_inside_line() {
            Rest::Arrived
        } else if self.has_ended {
            Rest::Nothing
        } else if lines.must_wait() {
            Rest::Awaited
        } else {
            Rest::Arrived
        }
    }

    /// Waits for one more line, and then doubles the items as far as text has arrived.
    fn read_more(&mut self, lines: &mut dyn Lines) {
        let wanted = FEWEST_AHEAD.max(2 * self.items.queue.len());
        loop {
            if self.items.is_inside_line() {
                self.items.cut_run();
            } else {
                self.read_line(lines);
            }
            if self.items.queue.len() >= wanted || self.rest(lines) != Rest::Arrived {
                return;
            }
        }
    }

    fn read_line(&mut self, lines: &mut dyn Lines) {
        let Some((number, mut text)) = lines.next_line() else {
            self.has_ended = true;
            return;
        };
        // An indented JSON list has a line for each cell. Those are joined.
        let is_one_cell = |text: &str| text.trim().len() <= "\"100\",".len() && text.ends_with(',');
        let mut goes_on = self.items.ends_with_open_bracket() && is_one_cell(&text);
        while goes_on
            && text.len() < 8 * Size::MAX_CELLS
            && let Some((_, next)) = lines.next_line()
        {
            goes_on = is_one_cell(&next);
            text += next.trim();
        }
        self.items.start_line(number, &text);
    }

    /// Whether the next board has started to arrive.
    pub(in crate::text) fn has_started(&self) -> bool {
        self.items.queue.iter().any(|item| matches!(item.kind, ItemKind::Row(_)))
    }

    /// If the last board was plain, its size. A fast path may then read on, once the stream is empty.
    #[inline]
    pub(in crate::text) fn plain_size(&self) -> Option<Size> {
        self.list.plain_size
    }

    #[inline]
    pub(in crate::text) fn is_empty(&self) -> bool {
        self.items.queue.is_empty() && !self.items.is_inside_line()
    }

    /// The line from which all that has been read ahead could be read again.
    pub(in crate::text) fn first_unused_line(&self) -> Option<u64> {
        let mut items = self.items.queue.iter();
        let first = items.find(|item| !matches!(item.kind, ItemKind::EmptyLine | ItemKind::End))?;
        first.starts_afresh.then_some(first.line)
    }

    /// Forgets all that has been read ahead.
    pub(in crate::text) fn clear(&mut self) {
        self.items.clear();
        self.has_ended = false;
    }

    /// Counts the boards that a fast path has read.
    #[inline]
    pub(in crate::text) fn count_boards(&mut self, count: usize) {
        self.list.boards += count as u64;
    }
}
