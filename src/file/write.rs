//! Writes a model file with one row of figures to a line, in the part of YAML that every reader agrees on.
//!
//! `serde_yaml` would give each figure a line of its own, and leave `Yes` bare, which YAML 1.1 takes for true.

use std::fmt::Write;

use serde_json::{Map, Value};

use super::keys::Keys;
use crate::text::{format_number, is_unprintable};

/// Keys whose empty list says something.
const KEPT_WHEN_EMPTY: [&str; 5] = ["cuts", "missing", "patterns", "terms", "evidence"];
/// YAML's limit is 1024 characters for a key that has no `?` before it.
const LONGEST_SIMPLE_KEY: usize = 1000;

impl Keys {
    /// The keys that are stated.
    pub fn to_yaml(&self) -> String {
        let mut text = String::new();
        if let Ok(Value::Object(mut keys)) = serde_json::to_value(self) {
            keys.retain(|key, value| key != "missing" || *value != Value::Array(Vec::new()));
            prune(&mut keys);
            block(&mut text, &keys, 0, false);
        }
        text
    }
}

/// Drops what was never stated. Below the top, an empty `missing` means that only an empty cell is unknown.
fn prune(keys: &mut Map<String, Value>) {
    keys.retain(|key, value| match value {
        Value::Null => false,
        Value::Array(items) => {
            items.iter_mut().filter_map(Value::as_object_mut).for_each(prune);
            !items.is_empty() || KEPT_WHEN_EMPTY.contains(&key.as_str())
        }
        Value::Object(inner) => {
            prune(inner);
            !inner.is_empty()
        }
        _ => true,
    });
}

fn block(out: &mut String, keys: &Map<String, Value>, indent: usize, mut continues_line: bool) {
    for (key, value) in keys {
        let margin = " ".repeat(indent);
        out.push_str(if std::mem::take(&mut continues_line) { "" } else { &margin });
        let key = scalar(key);
        let _ = if key.len() > LONGEST_SIMPLE_KEY { write!(out, "? {key}\n{margin}:") } else { write!(out, "{key}:") };
        match value {
            Value::Object(inner) if !fits_a_line(value) || inner.values().any(Value::is_array) => {
                out.push('\n');
                block(out, inner, indent + 2, false);
            }
            Value::Array(items) if items.iter().any(|item| item.is_object() || item.is_array()) => {
                out.push('\n');
                for item in items {
                    let _ = write!(out, "{margin}  - ");
                    match item {
                        Value::Object(inner) if !fits_a_line(item) => block(out, inner, indent + 4, true),
                        _ => drop(writeln!(out, "{}", flow(item))),
                    }
                }
            }
            _ => drop(writeln!(out, " {}", flow(value))),
        }
    }
}

/// A pattern always has one line, so that it reads as a row of a table.
fn fits_a_line(value: &Value) -> bool {
    let is_flat = |value: &Value| {
        !value.is_object()
            && value.as_array().is_none_or(|items| !items.iter().any(|item| item.is_array() || item.is_object()))
    };
    let is_pattern = |keys: &Map<String, Value>| keys.keys().eq(["levels", "counts"]);
    value.as_object().is_some_and(|keys| {
        keys.values().all(is_flat) && (is_pattern(keys) || (keys.len() <= 12 && flow(value).len() <= 100))
    })
}

fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => scalar(text),
        Value::Number(figure) => number(figure.as_f64().unwrap_or_default()),
        // A row of figures, which `FigureRow` has written already.
        Value::Array(items) if items.first() == Some(&Value::Null) => {
            format!("[{}]", items[1].as_str().unwrap_or_default())
        }
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(keys) if !keys.is_empty() => {
            format!(
                "{{ {} }}",
                keys.iter()
                    .map(|(key, value)| format!("{}: {}", scalar(key), flow(value)))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        other => other.to_string(),
    }
}

/// YAML 1.1 takes `1e-7` for text: it needs a point, and a sign on the exponent.
pub fn number(value: f64) -> String {
    let text = format_number(value);
    let Some((mantissa, exponent)) = text.split_once('e') else { return text };
    let point = if mantissa.contains('.') { "" } else { ".0" };
    format!("{mantissa}{point}e{}{exponent}", if exponent.starts_with(['-', '+']) { "" } else { "+" })
}

/// Text, in quotes unless every YAML reader would take it for text as it is.
pub fn scalar(text: &str) -> String {
    const NOT_TEXT: [&str; 11] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null", "nan", "inf"];
    let is_plain = |c: char| c.is_alphanumeric() || matches!(c, ' ' | '_' | '-' | '.' | '/' | '(' | ')');
    let is_word = text.starts_with(char::is_alphabetic) && !text.ends_with(' ') && text.chars().all(is_plain);
    if is_word && !NOT_TEXT.iter().any(|word| word.eq_ignore_ascii_case(text)) {
        return text.to_owned();
    }
    let mut quoted = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => quoted.extend(['\\', c]),
            '\n' => quoted.push_str("\\n"),
            _ if is_unprintable(c) => drop(write!(quoted, "\\u{:04x}", u32::from(c))),
            _ => quoted.push(c),
        }
    }
    quoted + "\""
}
