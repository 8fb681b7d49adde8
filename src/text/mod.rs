//! Rules about text that every stage shares.

mod grid;
mod label;
mod number;
mod phrase;
pub mod seal;
mod short;

pub use grid::Grid;
pub use label::{
    DEFAULT_MISSING, boolean_spellings, fold, is_default_missing, natural_sort, needs_guard, same_word_key, snake_name,
    trim, unguard, with_line_feeds, without_zero_fraction,
};
pub use number::{Mark, Notation, format_number, is_number, parse_plain};
pub use phrase::{count_of, did_you_mean, is_unprintable, list, printable, quoted};
