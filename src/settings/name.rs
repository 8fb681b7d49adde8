//! The name of a model's files.

use std::path::Path;

use crate::text::snake_name;

/// Names that one of the targets could not import, or whose file would hide one of Python's own modules.
const UNUSABLE_NAMES: &str = "abc abstract and as assert async await become box break case catch class collections const continue copy core \
    crate csv dataclasses debugger def default del delete do dyn elif else enum except export extends extern false final finally fn for from function \
    gen global if impl import in instanceof interface io is json lambda let lib loop macro main match math mod move mut new nonlocal not null numbers \
    operator or os override package pass priv private protected pub public raise random re ref return self site static statistics std string struct super \
    switch sys test this throw time token trait true try type typeof types typing unittest unsafe unsized use var virtual void where while with yield \
    arguments eval undefined implements module name location status top window document event history close open print length origin parent screen \
    array code keyword signal select symbol warnings weakref inspect functools itertools logging platform queue builtins exports require \
    classify explain prototype caller";

/// A name in a form that every target can import.
pub fn usable_name(name: &str) -> String {
    let name = snake_name(name);
    match name.chars().next() {
        None => "model".to_owned(),
        Some('0'..='9') => format!("model_{name}"),
        _ if UNUSABLE_NAMES.split_whitespace().any(|word| word == name) => format!("{name}_model"),
        _ => name,
    }
}

/// The name that a model takes from its model file or table.
pub fn name_of_file(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let unpacked = Path::new(name.strip_suffix(".gz").unwrap_or(&name));
    usable_name(&unpacked.file_stem().unwrap_or_default().to_string_lossy())
}
