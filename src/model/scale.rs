//! Bins of numbers, and their names.

use crate::text::format_number;

/// A bin includes its upper edge.
#[inline]
pub fn bin_of(cuts: &[f64], value: f64) -> usize {
    if cuts.len() <= 32 {
        cuts.iter().map(|&cut| usize::from(cut < value)).sum()
    } else {
        cuts.partition_point(|&cut| cut < value)
    }
}

pub fn bin_labels(cuts: &[f64]) -> Vec<String> {
    let edge = |index: usize| cuts.get(index).map(|&cut| format_number(cut));
    let label = |bin: usize| match (bin.checked_sub(1).and_then(edge), edge(bin)) {
        (None, None) => "any".to_owned(),
        (None, Some(upper)) => format!("up to {upper}"),
        (Some(lower), None) => format!("over {lower}"),
        (Some(lower), Some(upper)) => format!("over {lower} up to {upper}"),
    };
    (0..=cuts.len()).map(label).collect()
}

/// Whether the label is one that [`bin_labels`] could have made.
pub(super) fn is_bin_label(label: &str) -> bool {
    let edge = label.strip_prefix("up to ").or_else(|| label.strip_prefix("over "));
    edge.is_some_and(|edge| edge.starts_with(|c: char| c.is_ascii_digit() || c == '-'))
}
