//! A number with what people write around it: a unit or currency, accounting's brackets, or a limit's sign.

use super::blank::trim;
use super::number::Notation;

const CURRENCY_SIGNS: [char; 12] = ['$', '€', '£', '¥', '￥', '¢', '₹', '₩', '₽', '₪', '₺', '₦'];
const CURRENCY_WORDS: [&str; 24] = [
    "USD", "EUR", "GBP", "CHF", "JPY", "CNY", "INR", "CAD", "AUD", "NZD", "SEK", "NOK", "DKK", "PLN", "CZK", "BRL",
    "MXN", "ZAR", "kr", "kr.", "Rs", "Rs.", "Rp", "Fr.",
];
/// Longer text after a number is a phrase, as in `2 days of fever`.
const LONGEST_UNIT: usize = 16;
/// Spellings of one unit, in lower case and singular. These are also the units that are known on sight.
const UNITS: [&[&str]; 26] = [
    &["%", "percent", "pct"],
    &["yr", "y", "year", "yo"],
    &["mo", "month", "mth"],
    &["wk", "week"],
    &["d", "day"],
    &["h", "hr", "hour"],
    &["min", "minute"],
    &["s", "sec", "second"],
    &["ms"],
    &["kg", "kilo", "kilogram"],
    &["g", "gram"],
    &["mg"],
    &["µg", "ug", "mcg"],
    &["lb", "pound"],
    &["oz"],
    &["km"],
    &["m", "metre", "meter"],
    &["cm"],
    &["mm"],
    &["in", "inch", "inche"],
    &["ft", "feet"],
    &["l", "litre", "liter"],
    &["ml"],
    &["mmhg"],
    &["°c", "c", "℃"],
    &["°f", "f", "℉"],
];
/// The unit of a duration such as `25:30`.
pub const HOURS: &str = "h";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Limit {
    Below,
    /// `<=5`, `>=5` and `5+`.
    At,
    Above,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Quantity<'a> {
    /// For a limit such as `<5`, the nearest number that it allows.
    pub value: f64,
    /// Empty if it has none.
    pub unit: &'a str,
    pub limit: Option<Limit>,
}

impl<'a> Quantity<'a> {
    /// `notation` reads the digits, and notes what they show of the decimal mark.
    pub fn read(text: &'a str, notation: &mut Notation) -> Option<Self> {
        let (limit, text) = without_limit(trim(text));
        if let Some(value) = hours(text) {
            return Some(Self { value: past(value, limit), unit: HOURS, limit });
        }
        // Accounting formats show zero as a dash.
        if let Some(unit) = text.strip_suffix('-').map(trim).filter(|sign| is_currency(sign)) {
            return Some(Self { value: past(0.0, limit), unit, limit });
        }
        let (is_outer_negative, text) = without_minus(text);
        let first = text.find(|c: char| c.is_ascii_digit() || "(-−".contains(c))?;
        // The point of `$.50` belongs to the number, and that of `Rs.50` to the currency.
        let sign = Some(&text[..first]).filter(|sign| is_currency(trim(sign)));
        let sign = sign.unwrap_or_else(|| text[..first].trim_end_matches(['.', ',', '+']));
        let (before, (is_inner_negative, text)) = (trim(sign), without_minus(&text[sign.len()..]));
        let (digits, after) = text.split_at(digits_end(text));
        let (unit, multiple) = match (before, trim(after)) {
            ("", after) if after.is_empty() || is_unit(after) => (after, 1.0),
            (before, "") if is_currency(before) => (before, 1.0),
            (before, "k" | "K") if is_currency(before) => (before, 1e3),
            (before, "M") if is_currency(before) => (before, 1e6),
            _ => return None,
        };
        let size = multiple * notation.read(digits).filter(|_| !(is_outer_negative && is_inner_negative))?;
        let value = if is_outer_negative || is_inner_negative { -size } else { size };
        Some(Self { value: past(value, limit), unit, limit })
    }

    pub fn of(text: &'a str) -> Option<Self> {
        Self::read(text, &mut Notation::default())
    }
}

impl Notation {
    /// What some cells show, with or without units.
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a String>) -> Self {
        let mut notation = Self::default();
        for cell in cells {
            if notation.read(cell).is_none() {
                Quantity::read(cell, &mut notation);
            }
        }
        notation
    }
}

fn past(value: f64, limit: Option<Limit>) -> f64 {
    match limit {
        Some(Limit::Below) => value.next_down(),
        Some(Limit::Above) => value.next_up(),
        Some(Limit::At) | None => value,
    }
}

fn without_limit(text: &str) -> (Option<Limit>, &str) {
    use Limit::{Above, At, Below};
    for (sign, limit) in [("<=", At), (">=", At), ("≤", At), ("≥", At), ("<", Below), (">", Above)] {
        if let Some(rest) = text.strip_prefix(sign) {
            return (Some(limit), trim(rest));
        }
    }
    match text.strip_suffix('+') {
        Some(rest) => (Some(At), rest),
        None => (None, text),
    }
}

/// Takes off a minus sign at either end, or accounting's brackets.
fn without_minus(text: &str) -> (bool, &str) {
    let bracketed = text.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    match bracketed.or_else(|| text.strip_prefix(['-', '−'])).or_else(|| text.strip_suffix('-')) {
        Some(rest) => (true, trim(rest)),
        None => (false, text),
    }
}

/// Just past the last digit of the number that the text starts with.
fn digits_end(text: &str) -> usize {
    let is_part = |c: char| c.is_ascii_digit() || ".,+ '\u{a0}\u{202f}\u{2019}".contains(c);
    let run = &text[..text.find(|c| !is_part(c)).unwrap_or(text.len())];
    run.trim_end_matches(|c: char| !c.is_ascii_digit()).len()
}

/// `1:30` and `1:30:00` are an hour and a half.
fn hours(text: &str) -> Option<f64> {
    let (hours, rest) = text.split_once(':')?;
    let (minutes, seconds) = rest.split_once(':').unwrap_or((rest, "00"));
    let sixtieths = |part: &str| part.parse::<u8>().ok().filter(|&count| part.len() == 2 && count < 60).map(f64::from);
    let seconds = f64::from(hours.parse::<u32>().ok()?) * 3600.0 + sixtieths(minutes)? * 60.0 + sixtieths(seconds)?;
    Some(seconds / 3600.0)
}

pub fn is_currency(text: &str) -> bool {
    let is_country = |letters: &str| letters.len() <= 3 && letters.bytes().all(|byte| byte.is_ascii_uppercase());
    text.strip_suffix(CURRENCY_SIGNS).is_some_and(is_country) || CURRENCY_WORDS.contains(&text)
}

/// Whether the text could be a unit, known or not.
pub fn is_unit(text: &str) -> bool {
    let starts_well = text.starts_with(|c: char| c.is_alphabetic() || "%‰°℃℉/".contains(c));
    let is_part = |c: char| c.is_alphanumeric() || "%‰°℃℉/^. ".contains(c);
    let is_short = text.chars().count() <= LONGEST_UNIT && text.split(' ').count() <= 2;
    // Only a power may hold a digit, as in `kg/m2`. Otherwise it is a code or a date.
    let has_stray_digit = text.contains(|c: char| c.is_ascii_digit()) && !text.contains(['/', '^']) && text != "m2";
    let is_date = text.starts_with('/') && !text[1..].starts_with(char::is_alphabetic);
    is_currency(text) || (starts_well && is_short && text.chars().all(is_part) && !has_stray_digit && !is_date)
}

/// Equal for spellings of one unit, such as `yrs` and `Year`.
pub fn unit_key(unit: &str) -> String {
    let key = unit.to_lowercase().replace([' ', '.'], "").replace('μ', "µ").replace('º', "°");
    let singular = key.strip_suffix('s').filter(|singular| singular.len() > 1).unwrap_or(&key);
    UNITS.iter().find(|spellings| spellings.contains(&singular)).map_or(singular, |spellings| spellings[0]).to_owned()
}

pub fn is_same_unit(one: &str, other: &str) -> bool {
    one == other || unit_key(one) == unit_key(other)
}

/// Whether it is surely a unit, and not the letter of a code such as `3A`.
pub fn is_known_unit(unit: &str) -> bool {
    let key = unit_key(unit);
    is_currency(unit) || key.contains('/') || UNITS.iter().any(|spellings| spellings[0] == key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_people_write() {
        let cases = [
            ("19 yr", 19.0, "yr"),
            ("12,5%", 12.5, "%"),
            ("$1,210.50", 1210.5, "$"),
            ("$.50", 0.5, "$"),
            ("Rs.50", 50.0, "Rs."),
            ("1 200 €", 1200.0, "€"),
            ("(8.25)", -8.25, ""),
            ("($8.25)", -8.25, "$"),
            ("$ (8.25)", -8.25, "$"),
            ("-US$8", -8.0, "US$"),
            ("£-8", -8.0, "£"),
            ("8.25-", -8.25, ""),
            ("$ -", 0.0, "$"),
            ("$173k", 173_000.0, "$"),
            ("-3 °C", -3.0, "°C"),
            ("24.1 kg/m2", 24.1, "kg/m2"),
            ("<5", 5f64.next_down(), ""),
            ("> 200 mg/L", 200f64.next_up(), "mg/L"),
            ("<=5", 5.0, ""),
            ("90+", 90.0, ""),
            ("25:30", 25.5, "h"),
        ];
        for (text, value, unit) in cases {
            assert_eq!(Quantity::of(text).map(|read| (read.value, read.unit)), Some((value, unit)), "{text}");
        }
        for text in ["", "$", "<", "20-50", "120/80", "A12", "3 Mar 2024", "$5 kg", "-(5)", "2 days of fever", "1:5"] {
            assert_eq!(Quantity::of(text), None, "{text}");
        }
    }

    #[test]
    fn spellings_of_a_unit() {
        assert!(is_same_unit("Years", "yr") && is_same_unit("mg/dL", "mg/dl") && is_same_unit("lbs.", "lb"));
        assert!(!is_same_unit("ms", "m") && !is_same_unit("kg", "lb") && !is_same_unit("$", "€"));
    }
}
