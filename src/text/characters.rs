//! From bytes to text, and from fancy characters to plain ones.

use std::borrow::Cow;
use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::{ParseError, Problem, excerpt};

/// The encoding of some input, parsed from a name such as `windows-1252`. The default is UTF-8, or
/// whatever a byte-order mark says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

impl Encoding {
    /// The same text as UTF-8. By default, bytes that are not valid are passed on unchanged.
    pub fn decode<R: Read>(self, source: R) -> impl Read + use<R> {
        self.decoder(source)
    }

    /// Decodes a stream in pieces, and holds back nothing but part of a character.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn piecewise(self) -> impl FnMut(&[u8]) -> String {
        let mut decoder = self.0.unwrap_or(encoding_rs::UTF_8).new_decoder();
        move |bytes| {
            let mut text =
                String::with_capacity(decoder.max_utf8_buffer_length(bytes.len()).unwrap_or(0));
            let _ = decoder.decode_to_string(bytes, &mut text, false);
            text
        }
    }

    pub(super) fn decoder<R: Read>(self, source: R) -> DecodeReaderBytes<R, Vec<u8>> {
        let mut builder = DecodeReaderBytesBuilder::new();
        builder.encoding(self.0).bom_override(true).utf8_passthru(true).strip_bom(true);
        builder.build(source)
    }
}

impl FromStr for Encoding {
    type Err = ParseError;

    fn from_str(name: &str) -> Result<Encoding, ParseError> {
        let encoding = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes());
        Ok(Encoding(Some(encoding.ok_or_else(|| Problem::NotAnEncoding(excerpt(name)))?)))
    }
}

/// The text with ASCII in place of full-width, typographic and box-drawing characters.
#[inline]
pub(super) fn simplified(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(simplify).collect() }
}

fn simplify(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '！' as u32 - '!' as u32;
    match c {
        '\0'..='~' => c,
        '！'..='～' => char::from((u32::from(c) - FULL_WIDTH_OFFSET) as u8),
        '、' | '､' => ',',
        '。' => '.',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        '【' | '「' | '『' | '〔' | '〈' | '《' | '⟨' => '[',
        '】' | '」' | '』' | '〕' | '〉' | '》' | '⟩' => ']',
        '‐'..='―' | '−' | '•' => '-',
        '×' => 'x',
        '□' | '■' | '█' | '░' | '␣' | '⬜' | '⬛' => '_',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '─'..='╿' => '=',
        '⇒' | '⟶' | '➔' | '➜' | '➡' => '→',
        '⬅' => '←',
        '⬆' => '↑',
        '⬇' => '↓',
        '\u{feff}' | '\u{200b}' | '\u{fe0f}' => ' ',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }
}
