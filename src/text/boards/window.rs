//! The items that have been read so far. The rules look at them, and may answer that they need more.

use super::items::{Item, ItemKind, Row};

/// The answer depends on an item that has not been read yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct NeedMore;

/// What comes after the items of a window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rest {
    Nothing,
    /// More text, which can be read at once.
    Arrived,
    /// Perhaps more text, but its writer may be waiting for our answer.
    Awaited,
}

#[derive(Clone, Copy)]
pub(super) struct Window<'a> {
    pub(super) items: &'a [Item],
    pub(super) rest: Rest,
}

impl<'a> Window<'a> {
    /// `None` past the end of the input.
    pub(super) fn item(self, place: usize) -> Result<Option<&'a Item>, NeedMore> {
        match self.items.get(place) {
            None if self.rest != Rest::Nothing => Err(NeedMore),
            found => Ok(found),
        }
    }

    pub(super) fn kind(self, place: usize) -> Result<Option<&'a ItemKind>, NeedMore> {
        Ok(self.item(place)?.map(|item| &item.kind))
    }

    pub(super) fn row(self, place: usize) -> Result<Option<&'a Row>, NeedMore> {
        Ok(if let Some(ItemKind::Row(row)) = self.kind(place)? { Some(row) } else { None })
    }

    /// The place of the next item that is no empty line or end of a grid.
    pub(super) fn skip_gaps(self, from: usize) -> Result<usize, NeedMore> {
        const MOST_GAPS: usize = 100;
        let mut place = from;
        while place < from + MOST_GAPS
            && matches!(self.kind(place)?, Some(ItemKind::EmptyLine | ItemKind::End))
        {
            place += 1;
        }
        Ok(place)
    }

    /// For a look ahead that is not worth a wait: the input seems to end where its writer has paused.
    pub(super) fn without_waiting(self) -> Window<'a> {
        let rest = if self.rest == Rest::Awaited { Rest::Nothing } else { self.rest };
        Window { rest, ..self }
    }
}
