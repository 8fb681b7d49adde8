//! The hash of its own text that a generated file carries, which shows whether a person has edited it.

use xxhash_rust::xxh3::xxh3_64;

/// Stands where the hash will go.
pub const BLANK: &str = "bayesc-hash:0000000000000000";
const PREFIX: &str = "bayesc-hash:";

/// Sixteen hex digits that follow from the text alone.
pub fn fingerprint(text: &str) -> String {
    format!("{:016x}", xxh3_64(text.as_bytes()))
}

/// Fills in the first [`BLANK`].
pub fn seal(text: &str) -> String {
    text.replacen(BLANK, &format!("{PREFIX}{}", fingerprint(text)), 1)
}

/// Whether the text is as it was sealed. Git may have changed its line ends.
#[cfg(feature = "cli")]
pub fn is_intact(text: &str) -> bool {
    let text = text.replace("\r\n", "\n");
    text.match_indices(PREFIX).take(8).any(|(start, _)| {
        let stamp = text.get(start..start + BLANK.len());
        stamp.is_some_and(|stamp| stamp[PREFIX.len()..] == fingerprint(&text.replacen(stamp, BLANK, 1)))
    })
}
