//! Columns of numbers that cannot be read without asking. Each stop names the settings that would answer it.

use foldhash::HashSet;

use crate::error::Error;
use crate::fit::infer::column::{Cell, Column};
use crate::text::{Mark, Quantity, fold, format_number, is_zero_padded, list, quoted};

const WORDS_NAMED: usize = 5;
/// Results that tell much, and that must not be thrown away as unknown.
const TELLING_WORDS: [&str; 16] = [
    "neg", "pos", "trace", "detect", "n.d", "bdl", "lod", "loq", "high", "low", "normal", "above", "below", "nil",
    "none", "tntc",
];
/// What surveys and registers write for "refused", "not known" and "not done".
const UNKNOWN_CODES: [f64; 21] = [
    77.0,
    88.0,
    97.0,
    98.0,
    99.0,
    777.0,
    888.0,
    996.0,
    997.0,
    998.0,
    999.0,
    999.9,
    7777.0,
    8888.0,
    9997.0,
    9998.0,
    9999.0,
    99_998.0,
    99_999.0,
    999_999.0,
    9_999_999.0,
];
/// A code stands this many times as far from the other numbers as they are wide.
const FAR: f64 = 3.0;
/// Above this, numbers such as 98 may be readings.
const GREATEST_BESIDE_SHORT_CODES: f64 = 45.0;
const FEWEST_BESIDE_MINUS_NINE: usize = 4;
/// No question has more options than this.
const MOST_OPTIONS: u32 = 30;

pub fn stray_words(column: &Column) -> Option<Error> {
    let (first, others) = column.words.split_first()?;
    let (cell, name, place) = (quoted(first.text), quoted(&column.spec.name), column.place(Some(first.line)));
    if is_zero_padded(first.text) {
        return Some(place.error(format!(
            "{cell} looks like a code, in a column of numbers. Say `numeric={name}`, `categorical={name}` or `ignore={name}`"
        )));
    }
    let unit = column.spec.written_unit.as_deref().unwrap_or_default();
    let (what, mend) = match Quantity::of(first.text).filter(|quantity| !quantity.unit.is_empty()) {
        Some(_) if unit.is_empty() => {
            ("is not a number like the others, which have no unit".to_owned(), "Write them all in one unit")
        }
        Some(_) => (format!("is not in {}, the column's unit", quoted(unit)), "Write them all in one unit"),
        None => ("is not a number, in a column of numbers".to_owned(), "Write a number, or a limit such as <5"),
    };
    let on_its_line = |word: &Cell| format!("{} on line {}", quoted(word.text), word.line.number);
    let mut nor = others.iter().take(WORDS_NAMED - 1).map(on_its_line).collect::<Vec<_>>().join(", ");
    if column.words.len() > WORDS_NAMED {
        nor += &format!(" and {} more", column.words.len() - WORDS_NAMED);
    }
    let nor = if nor.is_empty() { nor } else { format!(" Nor is {nor}.") };
    let unknowns: Vec<&str> = column.words.iter().map(|word| word.text).filter(|text| may_mean_unknown(text)).collect();
    let unknowns = unknowns.join(",");
    // The setting is shown whole or not at all.
    let is_offered = !unknowns.is_empty() && quoted(&unknowns) == format!("\"{unknowns}\"");
    let missing =
        if is_offered { format!("say `missing=\"{unknowns}\"` for what means unknown, ") } else { String::new() };
    Some(place.error(format!(
        "{cell} {what}.{nor} {mend}. Or {missing}read the column as levels with `categorical={name}`, or leave it out with `ignore={name}`"
    )))
}

fn may_mean_unknown(word: &str) -> bool {
    let word = fold(word);
    let is_telling = word == "nd" || TELLING_WORDS.iter().any(|telling| word.contains(telling));
    !is_telling && !word.contains(|c: char| c.is_ascii_digit() || "<>≤≥+,\"".contains(c))
}

/// 997, 998 and 999 among numbers under 10, or -99 among positive ones.
pub fn codes_for_unknown(column: &Column) -> Option<Error> {
    let mut values = column.values.clone();
    // Rounding may have moved the ends.
    *values.first_mut()? = column.histogram.least;
    *values.last_mut()? = column.histogram.most;
    let is_code = |value: &&f64| UNKNOWN_CODES.contains(&value.abs());
    // -9 could be a reading, unless it recurs below several numbers of which none is negative.
    let has_minus_nine = values.len() > FEWEST_BESIDE_MINUS_NINE
        && values.iter().all(|value| *value >= 0.0 || *value == -9.0 || is_code(&value))
        && column.sample().filter(|cell| fold(cell) == "-9").count() > 1;
    let low = values
        .iter()
        .take_while(|value| (is_code(value) && **value < 0.0) || (has_minus_nine && **value == -9.0))
        .count();
    let most_high = values[low..].iter().rev().take_while(is_code).count();
    let is_far = |gap: f64, rest: &[f64]| rest.len() >= 3 && gap > FAR * (rest[rest.len() - 1] - rest[0]);
    let stands_above = |&count: &usize| {
        let (rest, codes) = values[low..].split_at(values.len() - low - count);
        rest.last()
            .is_some_and(|&top| is_far(codes[0] - top, rest) && (codes[0] > 99.0 || top <= GREATEST_BESIDE_SHORT_CODES))
    };
    let (rest, high) = values.split_at(values.len() - (1..=most_high).rfind(stands_above).unwrap_or(0));
    let (low, rest) = rest.split_at(low);
    let stands_below =
        low.last().zip(rest.first()).is_some_and(|(code, &least)| least >= 0.0 || is_far(least - code, rest));
    let codes = [if stands_below { low } else { &[] }, high].concat();
    let (shown, name) = (codes.iter().map(|&code| format_number(code)).collect::<Vec<_>>(), quoted(&column.spec.name));
    let (last, place) = (shown.last()?, column.place_of_number(&codes));
    let subject = match &shown[..shown.len() - 1] {
        [] => format!("{last} is far from the other numbers, and looks like a code"),
        others => format!("{} and {last} are far from the other numbers, and look like codes", others.join(", ")),
    };
    let (codes, sharers) = (shown.join(","), other_columns_with(column, &shown));
    let remedy = if sharers.is_empty() {
        format!("say `missing={codes}`, or list that under this predictor's own `missing:`")
    } else {
        format!(
            "list that under this predictor's own `missing:` in a model file, which `init` starts. Only if it means unknown in {} too, say `missing={codes}`",
            list(sharers)
        )
    };
    Some(place.error(format!("{subject} for unknown. If so, {remedy}. If not, say `numeric={name}`")))
}

fn other_columns_with<'a>(column: &Column<'a>, cells: &[String]) -> Vec<&'a String> {
    let (names, rows) = (column.table.columns(), column.table.sample());
    let has_one = |&index: &usize| index != column.index && rows.iter().any(|row| cells.contains(&row[index]));
    (0..names.len()).filter(has_one).map(|index| &names[index]).collect()
}

/// `1,10` and `2,3` may be the options that were ticked, and not decimals.
pub fn ticked_options(column: &Column) -> Option<Error> {
    let options = |cell: &str| -> Option<Vec<u32>> {
        let option = |part: &str| part.parse().ok().filter(|&option| option <= MOST_OPTIONS && !part.starts_with('0'));
        cell.split(',').map(option).collect::<Option<Vec<u32>>>().filter(|options| options.is_sorted_by(|a, b| a < b))
    };
    let lists: Vec<Vec<u32>> = column.sample().map(options).collect::<Option<_>>()?;
    let seconds: HashSet<u32> = lists.iter().filter_map(|options| options.get(1).copied()).collect();
    // Decimals are written to one length or with no last 0, and only lists have three parts.
    let is_no_decimal = lists.iter().any(|options| options.len() > 2)
        || (seconds.iter().any(|second| second % 10 == 0) && seconds.iter().any(|&second| second < 10));
    let is_doubtful = is_no_decimal || (seconds.len() > 1 && column.table.is_comma_separated());
    if !is_doubtful || column.table.options().decimal == Some(Mark::Comma) {
        return None;
    }
    let name = quoted(&column.spec.name);
    let shown: indexmap::IndexSet<&str> = column.sample().filter(|cell| cell.contains(',')).collect();
    Some(column.place(None).error(format!(
        "{} may be lists of ticked options, or numbers with a decimal comma. Say `categorical={name}`, `numeric={name}` or `ignore={name}`",
        list(shown.iter().take(3))
    )))
}
