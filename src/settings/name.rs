//! The name of a model's files.

use std::path::Path;

use crate::text::snake_name;

/// Names that one of the targets could not import, or whose file would hide one of its platform's own.
const UNUSABLE_NAMES: &str = include_str!("unusable_names.txt");

/// A name in a form that every target can import.
pub fn usable_name(name: &str) -> String {
    let name = snake_name(name);
    match name.chars().next() {
        None => "model".to_owned(),
        Some('0'..='9') => format!("model_{name}"),
        _ if is_unusable(&name) => format!("{name}_model"),
        _ => name,
    }
}

fn is_unusable(name: &str) -> bool {
    let lists = UNUSABLE_NAMES.lines().filter(|line| !line.starts_with('#'));
    lists.flat_map(str::split_whitespace).any(|word| word == name)
}

/// The name that a model takes from its model file or table.
pub fn name_of_file(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unpacked = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
    usable_name(&unpacked.file_stem().unwrap_or_default().to_string_lossy())
}
