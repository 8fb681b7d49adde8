//! Identifiers and free text. Neither is a predictor, and no person may reach generated code.
//!
//! All of these count rows, and not weights: one person with a weight of 40 is still one person.

use foldhash::{HashMap, HashSet};

use super::names::Meaning;
use crate::fit::infer::column::{Column, Spread};
use crate::text::{count_of, parse_plain};

/// Up to this many values, `site_id` is a kind of site.
const MOST_KINDS: f64 = 10.0;
/// Up to this many, a column called `name` is of species or products.
const MOST_NAMED_KINDS: f64 = 4.0;
/// With fewer rows, values are all different by chance.
const FEWEST_ROWS: f64 = 8.0;
/// With fewer values, a shape or an order of numbers says too little.
const FEWEST_VALUES: f64 = 15.0;
/// The share of a column that must have a shape for it to count.
const MOST: f64 = 0.8;
/// The most rows that one person is taken to have: where nothing else shows that it is a person, where the values
/// look like names, and where they look like serial numbers.
const MOST_ROWS_UNMARKED: f64 = 3.0;
const MOST_ROWS_OF_A_NAME: f64 = 8.0;
const MOST_ROWS_OF_A_SERIAL: f64 = 20.0;
/// Fewer repeats than this are slips, or namesakes.
const FEWEST_ROWS_OF_A_GROUP: f64 = 1.05;
/// Whole numbers of this many digits are seldom measured to the last one.
const LONG_NUMBER: f64 = 1e6;
/// Measurements repeat by chance. Where this many repeats are expected, none occur once in 8,000 columns.
const TELLING_REPEATS: f64 = 9.0;

pub struct Identifier {
    pub reason: String,
    /// Where it recurs, how well it would group the rows. Those of people come first, then the finest.
    pub as_group: Option<(bool, u64)>,
}

fn identifier(column: &Column, spread: Spread, reason: String) -> Identifier {
    // A value that fills much of the column is a placeholder, such as "none".
    let is_group = spread.rows_per_value() >= FEWEST_ROWS_OF_A_GROUP
        && spread.distinct >= MOST_KINDS
        && spread.commonest <= spread.rows / 5.0;
    let is_person = column.name.is_of_a_person() || column.share_of(is_personal) > 0.5;
    Identifier { reason, as_group: is_group.then_some((is_person, spread.distinct as u64)) }
}

/// Kinds have common values and rare ones. People have about as many rows each.
fn is_even(spread: Spread) -> bool {
    spread.commonest <= 3.0 * spread.rows_per_value() + 2.0
}

pub fn among_numbers(column: &Column) -> Option<Identifier> {
    let (spread, name) = (column.numbers, &column.name);
    if !column.histogram.is_whole || spread.distinct < 2.0 || column.spec.written_unit.is_some() {
        return None;
    }
    let is_varied = spread.distinct > MOST_KINDS;
    let is_row_name = column.index == 0 && column.table.is_unnamed(0);
    let reason = if ((name.is_identifier() || is_row_name) && (is_varied || spread.is_all_distinct()))
        || (name.is_numbering() && is_varied && spread.rows_per_value() < MOST_ROWS_UNMARKED + 0.5)
    {
        "an identifier, by its name and values"
    } else if name.meaning() == Meaning::Measurement {
        return None;
    } else if is_long_number(column) {
        "an identifier: long numbers, all of one length"
    } else if is_counted_off(column) {
        if spread.is_all_distinct() {
            "row numbers, or an identifier in their order"
        } else {
            "an identifier that numbers runs of rows"
        }
    } else if never_repeats(column) {
        "an identifier: close whole numbers that never repeat"
    } else {
        return None;
    };
    Some(identifier(column, spread, reason.to_owned()))
}

/// Phone and account numbers. Amounts that large are mostly round, or differ in length.
fn is_long_number(column: &Column) -> bool {
    let (least, most, spread) = (column.histogram.least, column.histogram.most, column.numbers);
    let round = column.sample().filter(|cell| cell.ends_with('0')).count();
    // Small numbers with a large one added have neighbours that repeat.
    let is_sparse = spread.is_all_distinct() || column.span() > 100.0 * spread.rows;
    least >= LONG_NUMBER
        && least.log10().floor() == most.log10().floor()
        && spread.distinct >= FEWEST_ROWS
        && spread.rows_per_value() <= MOST_ROWS_OF_A_NAME
        && is_even(spread)
        && is_sparse
        && 2 * round < column.sample().count()
}

/// Numbers that rise down the table, mostly by one. If they repeat, they must be in the first column.
fn is_counted_off(column: &Column) -> bool {
    let mut numbers: Vec<f64> = column.sample().filter_map(parse_plain).collect();
    numbers.dedup();
    let (steps, spread) = (|| numbers.windows(2).map(|pair| pair[1] - pair[0]), column.numbers);
    let may_repeat = column.index == 0 && is_even(spread) && spread.rows_per_value() <= MOST_ROWS_OF_A_NAME;
    numbers.len() as f64 > FEWEST_VALUES
        && (spread.is_all_distinct() || may_repeat)
        && steps().all(|step| step > 0.0)
        && 2 * steps().filter(|&step| step == 1.0).count() > numbers.len()
        && column.span() <= 2.0 * spread.distinct
}

/// Numbers that were handed out, in any order. As with birthdays, measured ones would have had repeats.
fn never_repeats(column: &Column) -> bool {
    let spread = column.numbers;
    if spread.is_estimate {
        return spread.is_all_distinct() && column.span() <= 1.05 * spread.rows;
    }
    let expected_repeats = spread.distinct * (spread.distinct - 1.0) / (2.0 * column.span());
    let has_neighbours = column.values.windows(2).any(|pair| pair[1] - pair[0] == 1.0);
    (spread.is_all_distinct() || repeats_only_in_runs(column)) && has_neighbours && expected_repeats >= TELLING_REPEATS
}

/// Whether each number's rows stand together, as one person's visits do, though the table is not sorted by it.
fn repeats_only_in_runs(column: &Column) -> bool {
    let mut runs: Vec<f64> = column.sample().filter_map(parse_plain).collect();
    let rows = runs.len();
    runs.dedup();
    let falls = runs.windows(2).filter(|pair| pair[1] < pair[0]).count();
    let is_unsorted = 10 * falls.min(runs.len().saturating_sub(falls)) > runs.len();
    let different: HashSet<u64> = runs.iter().map(|number| number.to_bits()).collect();
    3 * runs.len() <= 2 * rows && is_unsorted && different.len() == runs.len()
}

/// For a column whose cells would be levels.
pub fn among_levels(column: &Column) -> Option<Identifier> {
    let (spread, name) = (column.spread(), &column.name);
    let values = format!("{} in {}", count_of(spread.distinct, "value"), count_of(spread.rows, "row"));
    let is_varied = spread.distinct > MOST_KINDS;
    let is_sparse = |most_rows: f64| spread.rows_per_value() <= most_rows && is_even(spread);
    let is_row_name = column.index == 0 && column.table.is_unnamed(0);

    let is_prose = spread.distinct > 1.0 && column.share_of(|word| word.split_whitespace().nth(3).is_some()) > 0.5;
    let is_seldom_repeated = spread.distinct >= FEWEST_ROWS && spread.rows_per_value() < 4.0;
    if (is_prose && (name.is_text() || is_seldom_repeated)) || (name.is_text() && spread.rows_per_value() < 2.0) {
        return Some(Identifier { reason: format!("free text: {values}"), as_group: None });
    }
    let has_full_names = are_most_words(column, is_full_name);
    let is_by_name = name.is_personal_name()
        || (name.may_be_personal_name()
            && spread.distinct > MOST_NAMED_KINDS
            && column.share_of(|word| !word.contains(char::is_numeric)) > MOST)
        || ((name.is_identifier() || is_row_name) && (is_varied || (spread.is_all_distinct() && spread.rows > 1.0)))
        || (name.is_identifier()
            && name.is_of_a_person()
            && (has_full_names || spread.distinct > MOST_NAMED_KINDS && is_sparse(MOST_ROWS_OF_A_NAME)))
        || (name.is_a_role() && spread.distinct > MOST_NAMED_KINDS && has_full_names)
        || (name.is_a_role() && is_varied && is_even(spread) && are_most_words(column, is_given_name))
        || (name.is_contact() && is_varied && is_sparse(MOST_ROWS_OF_A_SERIAL));
    let is_by_shape = column.share_of(is_personal) > 0.5
        || are_most_words(column, is_personal)
        || column.words.iter().any(|word| is_email(word.text))
        || are_most_words(column, is_titled_name)
        || (is_varied && has_full_names && is_sparse(MOST_ROWS_OF_A_NAME) && name.meaning() != Meaning::Code)
        || (is_varied && are_serials(column) && is_sparse(MOST_ROWS_OF_A_SERIAL) && name.meaning() != Meaning::Code);
    // A table of patterns with their counts has each level in a few rows by design.
    let is_by_count = (spread.is_all_distinct() && spread.rows >= FEWEST_ROWS)
        || (spread.distinct > FEWEST_VALUES
            && (spread.rows_per_value() < 2.0
                || (!column.tally.is_weighted && is_sparse(MOST_ROWS_UNMARKED))
                || (!column.tally.is_weighted && is_sparse(MOST_ROWS_OF_A_NAME) && has_one_outcome_each(column))));
    let reason = if is_by_name || is_by_shape { "an identifier" } else { "an identifier or free text" };
    (is_by_name || is_by_shape || is_by_count).then(|| identifier(column, spread, format!("{reason}: {values}")))
}

/// Whether most of the column has a shape, leaving aside a placeholder such as "none" that may fill many rows.
fn are_most_words(column: &Column, has_shape: fn(&str) -> bool) -> bool {
    let placeholder = column.words.iter().filter(|word| !has_shape(word.text)).max_by(|a, b| a.rows.total_cmp(&b.rows));
    let is_placeholder = |text: &str| column.words.len() > 2 && placeholder.is_some_and(|word| word.text == text);
    column.share_of(has_shape) > MOST * (1.0 - column.share_of(is_placeholder))
}

/// Then a table of its levels would be a list of people, each with their outcome.
fn has_one_outcome_each(column: &Column) -> bool {
    let mut outcomes = HashMap::default();
    let mut known = column.tally.counts.entries().filter(|&(cell, ..)| !column.tally.cells.text(cell).is_empty());
    !column.tally.has_many_numbers()
        && column.tally.counts.width() > 1
        && known.all(|(cell, outcome, _)| *outcomes.entry(cell).or_insert(outcome) == outcome)
}

fn is_email(text: &str) -> bool {
    let is_host = |host: &str| {
        let ending = host.rsplit_once('.').map_or("", |(_, ending)| ending);
        !host.contains(' ') && ending.starts_with(char::is_alphabetic)
    };
    text.split_once('@').is_some_and(|(user, host)| !user.is_empty() && is_host(host))
}

/// An email address, a phone, card or insurance number, a network address or a long random key.
fn is_personal(text: &str) -> bool {
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    // A band such as 10000-20000 has two parts.
    let parts = text.split([' ', '-', '.', '(', ')']).filter(|part| !part.is_empty()).count();
    let is_dialled = (9..=15).contains(&digits)
        && text.chars().all(|c| c.is_ascii_digit() || " -.()+".contains(c))
        && (text.starts_with(['+', '0']) || (parts > 2 && !text.contains(" - ") && !text.contains("000")));
    let is_key = text.len() >= 24 && digits > 0 && text.chars().all(|c| c.is_ascii_hexdigit() || c == '-');
    let is_masked = digits >= 4 && ["***", "•••", "xxxx", "XXXX"].iter().any(|mask| text.starts_with(mask));
    is_email(text)
        || is_masked
        || is_dialled
        || is_key
        || text.parse::<std::net::Ipv4Addr>().is_ok_and(|address| address.octets()[0] >= 10)
}

/// `Ada Lovelace`, `Lovelace, Ada` or `A. de Morgan`.
fn is_full_name(text: &str) -> bool {
    let words: Vec<&str> = text.split([' ', ',']).filter(|word| !word.is_empty()).collect();
    let is_capital = |word: &str| word.starts_with(char::is_uppercase);
    (2..=4).contains(&words.len())
        && is_capital(words[0])
        && is_capital(words[words.len() - 1])
        && text.chars().all(|c| c.is_alphabetic() || " ,.'’-".contains(c))
}

fn is_given_name(text: &str) -> bool {
    text.starts_with(char::is_uppercase) && text.chars().all(|c| c.is_alphabetic() || "'’-".contains(c))
}

/// `Dr Rossi` or `Mrs. Ada King`.
fn is_titled_name(text: &str) -> bool {
    let title = text.split([' ', '.']).next().unwrap_or_default();
    ["Dr", "Mr", "Mrs", "Ms", "Miss", "Prof"].contains(&title) && is_full_name(text)
}

/// `P0012` and `P0013`, alike but for their digits, or keys of one length such as `7KQ2M9`.
fn are_serials(column: &Column) -> bool {
    let Some(first) = column.words.first().map(|word| word.text) else { return false };
    let frame = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
    let own_frame = frame(first);
    let has_long_number = |text: &str| text.split(|c: char| !c.is_ascii_digit()).any(|digits| digits.len() >= 3);
    // Bands such as `100-200` have no letter.
    let is_code =
        own_frame.is_empty() || (own_frame.contains(char::is_alphabetic) && !first.starts_with(char::is_numeric));
    let is_numbered = |text: &str| is_code && has_long_number(text) && frame(text) == own_frame;
    let is_key = |text: &str| {
        text.len() == first.len()
            && text.len() >= 6
            && text.contains(|c: char| c.is_ascii_digit())
            && text.chars().all(|c| c.is_ascii_alphanumeric())
    };
    column.share_of(|text| is_numbered(text) || is_key(text)) > MOST
}
