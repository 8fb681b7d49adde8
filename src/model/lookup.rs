//! Finds what an author named.

use crate::error::Fault;
use crate::text::{did_you_mean, quoted, same_word_key};

/// Finds a name that the author typed: exactly or, if only one fits, as the same word.
pub fn position(noun: &str, name: &str, names: &[String], keys: &[&str]) -> Result<usize, Fault> {
    let same_word = || {
        let key = same_word_key(name);
        let mut fits = (0..names.len()).filter(|&index| same_word_key(&names[index]) == key);
        fits.next().filter(|_| fits.next().is_none())
    };
    let found = names.iter().position(|other| other == name).or_else(same_word);
    found.ok_or_else(|| Fault::new(keys, format!("there is no {noun} {}; {}", quoted(name), did_you_mean(name, names))))
}
