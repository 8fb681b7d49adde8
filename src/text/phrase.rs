//! Users' text inside our messages.

use std::borrow::Cow;

use super::number::format_number;

/// Whether a character could drive a terminal, reorder a line or hide in source code.
pub fn is_unprintable(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// Spells out the unprintable characters.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unprintable) {
        return text.into();
    }
    text.chars().map(|c| if is_unprintable(c) { c.escape_default().to_string() } else { c.to_string() }).collect()
}

/// A label in quotes, cut short if it is long.
pub fn quoted(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("\"{}…\"", printable(&text[..end])),
        None => format!("\"{}\"", printable(text)),
    }
}

/// The first few labels in quotes, and how many more there are.
pub fn list<T: AsRef<str>>(labels: impl IntoIterator<Item = T>) -> String {
    let mut labels = labels.into_iter();
    let shown: Vec<String> = labels.by_ref().take(12).map(|label| quoted(label.as_ref())).collect();
    match labels.count() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// "1 case", "2.5 cases".
pub fn count_of(count: f64, noun: &str) -> String {
    format!("{} {noun}{}", format_number((count * 1e4).round() / 1e4), if count == 1.0 { "" } else { "s" })
}

/// Names the nearest of the valid names or, if none is near, lists them.
pub fn did_you_mean<T: AsRef<str>>(name: &str, valid: impl IntoIterator<Item = T>) -> String {
    let valid: Vec<T> = valid.into_iter().collect();
    let likeness = |other: &T| strsim::jaro_winkler(&name.to_lowercase(), &other.as_ref().to_lowercase());
    match valid.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(nearest) if likeness(nearest) > 0.78 => format!("did you mean {}?", quoted(nearest.as_ref())),
        Some(_) => format!("the choices are {}", list(valid)),
        None => "there are none".to_owned(),
    }
}
