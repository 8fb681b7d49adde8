//! When two labels are the same, and which comes first.

use std::borrow::Cow;

use heck::ToSnakeCase;
use unicode_normalization::UnicodeNormalization;

use super::band::{Side, band_start};
use super::blank::trim;
use super::number::{is_number, parse_plain};

/// Folded spellings that mean "unknown" unless a column says otherwise.
pub const DEFAULT_MISSING: [&str; 7] = ["", "na", "n/a", "?", "nan", "null", "#n/a"];

/// The key for matching when the exact text fails: trimmed, in ASCII lower case, and with `1.0` as `1`.
/// Every target has this same function.
pub fn fold(text: &str) -> Cow<'_, str> {
    let text = without_zero_fraction(trim(text));
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) { text.to_ascii_lowercase().into() } else { text.into() }
}

pub fn without_zero_fraction(text: &str) -> &str {
    let Some((whole, fraction)) = text.split_once('.') else { return text };
    let digits = whole.strip_prefix('-').unwrap_or(whole);
    let is_whole = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_whole && !fraction.is_empty() && fraction.bytes().all(|byte| byte == b'0') { whole } else { text }
}

pub fn is_default_missing(text: &str) -> bool {
    DEFAULT_MISSING.contains(&&*fold(text))
}

/// What a spreadsheet shows for a formula that has failed, folded.
const SHEET_ERRORS: [&str; 8] = ["#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!", "#spill!", "#calc!"];

pub fn is_sheet_error(text: &str) -> bool {
    text.contains('#') && SHEET_ERRORS.contains(&&*fold(text))
}

/// Equal for spellings that a person would call the same word: [`fold`], for any alphabet, accent form, width and
/// spacing, and with or without a full stop after it.
pub fn same_word_key(text: &str) -> String {
    let folded = fold(unguard(text));
    let word = folded.strip_suffix('.').filter(|word| word.ends_with(char::is_alphabetic)).unwrap_or(&folded);
    if word.bytes().all(|byte| byte.is_ascii_graphic()) {
        return word.to_owned();
    }
    let narrow = |c: char| if ('！'..='～').contains(&c) { char::from((u32::from(c) - 0xfee0) as u8) } else { c };
    word.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().nfc().map(narrow).collect()
}

/// `true` and `false`, each with the label that stands for it, where the labels have a pair such as yes and no.
/// Databases and data frames turn such columns into booleans.
pub fn boolean_spellings(labels: &[String]) -> Vec<(&'static str, usize)> {
    const PAIRS: [[&str; 2]; 5] = [["true", "false"], ["yes", "no"], ["y", "n"], ["t", "f"], ["1", "0"]];
    const MOST_LABELS: usize = 3;
    let find = |word: &str| labels.iter().position(|label| fold(label) == word);
    let pair = |[yes, no]: [&str; 2]| Some(vec![("true", find(yes)?), ("false", find(no)?)]);
    PAIRS.into_iter().filter(|_| labels.len() <= MOST_LABELS).find_map(pair).unwrap_or_default()
}

/// Whether a spreadsheet would run this cell as a formula.
pub fn needs_guard(cell: &str) -> bool {
    (cell.starts_with(['\t', '\r']) || cell.trim_start().starts_with(['=', '+', '-', '@'])) && !is_number(cell)
}

/// Removes the apostrophe that stops a spreadsheet from running a cell.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell)
}

/// Sorts numbers and bands such as `20-50` by value, then words without regard to case, with `x2` before `x10`.
pub fn natural_sort<T>(items: &mut [T], label: impl Fn(&T) -> &str) {
    items.sort_by_cached_key(|item| {
        let text = label(item);
        let by_value =
            parse_plain(text).map(|value| (value, Side::At)).or_else(|| band_start(text)).map(|(value, side)| {
                let bits = value.to_bits().cast_signed();
                (if bits < 0 { bits ^ i64::MAX } else { bits }, side)
            });
        (by_value.is_none(), by_value, padded_digits(&text.to_lowercase()), text.to_owned())
    });
}

/// Puts its length before each run of digits, so that byte order is numeric order.
fn padded_digits(text: &str) -> Vec<u8> {
    let mut key = Vec::with_capacity(text.len() + 4);
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
            key.extend([b'0', u8::try_from(digits.len()).unwrap_or(u8::MAX)]);
            key.extend(digits);
        } else {
            key.extend(run);
        }
    }
    key
}

/// ASCII words joined by underscores; accents are dropped, and other signs part words.
pub fn snake_name(text: &str) -> String {
    let letters = text.nfkd().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
    letters.map(|c| if c.is_ascii_alphanumeric() { c } else { ' ' }).collect::<String>().to_snake_case()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_keeps_codes_apart() {
        let folded = [" Yes\u{a0}", "1.00", "-2.0", "010", "250.10", "1.", ".0"].map(fold);
        assert_eq!(folded, ["yes", "1", "-2", "010", "250.10", "1.", ".0"]);
    }

    #[test]
    fn bands_sort_by_value() {
        let orders: [&[&str]; 5] = [
            &["<=20", "20-50", ">50", "unsure"],
            &["Under 18", "18 to 64", "65+", "Over 90"],
            &["<£900", "£900-£1,500", "£1,500-£20k", ">£20k"],
            &["(-inf,-5]", "(-5,2.5]", "(2.5,10]", "(10,inf)"],
            &["20 or less", "20-30", "more than 30"],
        ];
        for order in orders {
            let mut labels: Vec<&str> = order.iter().rev().copied().collect();
            natural_sort(&mut labels, |label| label);
            assert_eq!(labels, order);
        }
    }

    #[test]
    fn natural_order() {
        let mut labels = ["x10", "B", "10", "x2", "-1", "a", "2.5", "-3"];
        natural_sort(&mut labels, |label| label);
        assert_eq!(labels, ["-3", "-1", "2.5", "10", "a", "B", "x2", "x10"]);
    }
}
