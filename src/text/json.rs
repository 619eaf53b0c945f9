//! The fields of a JSON object, for files and for answers. Python's `NaN` and `Infinity` are allowed.

use std::borrow::Cow;

use jiter::{Jiter, JiterError};
use smallvec::SmallVec;

/// `a.b.c.d` is the longest name of a field inside other objects.
const DEEPEST: usize = 4;

pub(super) fn parser(text: &[u8]) -> Jiter<'_> {
    Jiter::new(text).with_allow_inf_nan()
}

/// A text that was cut inside an emoji has half of a pair such as `\ud83d\ude00`. That is valid JSON, but
/// the parser refuses it. This writes `\ufffd` over each such half, and returns whether there was one.
pub(super) fn mend_half_characters(text: &mut [u8]) -> bool {
    const ESCAPE: usize = r"\ud83d".len();
    let mut has_mended = false;
    let mut at = 0;
    while let Some(backslash) = text.get(at..).and_then(|rest| memchr::memchr(b'\\', rest)) {
        let start = at + backslash;
        let rest = text.get(start + ESCAPE..).unwrap_or_default();
        // The second half may still be on its way.
        let has_ended = rest.len() >= ESCAPE || rest.contains(&b'"');
        match (escaped_code(&text[start..]), escaped_code(rest)) {
            (Some(0xd800..=0xdbff), Some(0xdc00..=0xdfff)) => at = start + 2 * ESCAPE,
            (Some(0xd800..=0xdfff), _) if has_ended => {
                text[start..start + ESCAPE].copy_from_slice(br"\ufffd");
                has_mended = true;
            }
            _ => at = start + 2,
        }
    }
    has_mended
}

fn escaped_code(text: &[u8]) -> Option<u16> {
    let digits = text.strip_prefix(br"\u")?.get(..4)?;
    u16::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// One value of a JSON object or of a CSV row.
#[derive(Clone, Debug, Default)]
pub(super) struct Field<'t> {
    /// The contents of a string; for other values, the value as it was written.
    pub(super) text: Cow<'t, str>,
    /// The JSON; empty in CSV.
    pub(super) written: &'t [u8],
    /// Whether some of its bytes were not valid text.
    pub(super) is_damaged: bool,
}

impl<'t> Field<'t> {
    #[inline(always)]
    pub(super) fn of_bytes(bytes: &'t [u8]) -> Field<'t> {
        match str::from_utf8(bytes) {
            Ok(text) => Field { text: text.into(), ..Field::default() },
            Err(_) => {
                Field { text: String::from_utf8_lossy(bytes), written: b"", is_damaged: true }
            }
        }
    }

    /// `written` must be one valid value.
    #[inline(always)]
    pub(super) fn of_json(written: &'t [u8]) -> Field<'t> {
        match written {
            [b'"', ..] if written.contains(&b'\\') => {
                let text = parser(written).next_str().map(String::from);
                let is_damaged = text.is_err();
                Field { text: text.unwrap_or_default().into(), written, is_damaged }
            }
            [b'"', inside @ .., b'"'] | inside => Field { written, ..Field::of_bytes(inside) },
        }
    }

    /// pandas writes `NaN` for a value that is missing.
    pub(super) fn is_null(&self) -> bool {
        matches!(self.written, b"null" | b"NaN")
    }

    pub(super) fn is_number(&self) -> bool {
        matches!(self.written, [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..])
    }

    /// Whether it is a list or an object.
    pub(super) fn is_nested(&self) -> bool {
        matches!(self.written, [b'[' | b'{', ..])
    }
}

/// The members of an object, then those of the objects inside it, named as in `task.start`.
#[derive(Default)]
pub(super) struct Members<'t> {
    /// Each name, followed by a byte that is never in UTF-8.
    pub(super) names: SmallVec<[u8; 128]>,
    pub(super) fields: SmallVec<[Field<'t>; 8]>,
    /// How many are the object's own.
    pub(super) outer: usize,
}

const NAME_END: u8 = 0xff;

impl<'t> Members<'t> {
    /// Reads the object that comes next.
    #[inline]
    pub(super) fn read(&mut self, json: &mut Jiter<'t>) -> Result<(), JiterError> {
        self.add(json, b"")?;
        self.outer = self.fields.len();
        let mut level = 0..self.outer;
        for _ in 1..DEEPEST {
            if !self.fields[level.clone()].iter().any(|field| field.written.starts_with(b"{")) {
                break;
            }
            let names: Vec<String> = self.names().collect();
            for index in level.clone() {
                if let object @ [b'{', ..] = self.fields[index].written {
                    self.add(&mut parser(object), format!("{}.", names[index]).as_bytes())?;
                }
            }
            level = level.end..self.fields.len();
        }
        Ok(())
    }

    #[inline]
    fn add(&mut self, json: &mut Jiter<'t>, prefix: &[u8]) -> Result<(), JiterError> {
        let mut key = json.next_object()?;
        while let Some(name) = key {
            // A name is short, so a loop is quicker than the calls that copy a slice.
            self.names.extend(prefix.iter().copied().chain(name.bytes()).chain([NAME_END]));
            self.fields.push(Field::of_json(next_written(json)?));
            key = json.next_key()?;
        }
        Ok(())
    }

    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        let names = self.names.split(|&byte| byte == NAME_END).take(self.fields.len());
        names.map(|name| String::from_utf8_lossy(name).into())
    }
}

/// Passes over the next value, and returns its text.
#[inline]
fn next_written<'t>(json: &mut Jiter<'t>) -> Result<&'t [u8], JiterError> {
    let first = json.peek()?;
    let start = json.current_index();
    json.known_skip(first)?;
    Ok(json.slice_to_current(start))
}

/// The text of each item of a valid list.
pub(super) fn list_items(list: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut json = parser(list);
    let mut has_more = matches!(json.next_array(), Ok(Some(_)));
    std::iter::from_fn(move || {
        if !has_more {
            return None;
        }
        let item = next_written(&mut json).ok()?;
        has_more = matches!(json.array_step(), Ok(Some(_)));
        Some(item)
    })
}
