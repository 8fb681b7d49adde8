//! Blanks and line ends, which mean nothing in a label or a number.

use std::borrow::Cow;

/// Removes the blanks that every target removes.
pub fn trim(text: &str) -> &str {
    text.trim_matches([' ', '\t', '\n', '\r', '\u{a0}'])
}

/// A line end inside a cell is a line feed, however the file was saved.
pub fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n").into() } else { text.into() }
}
