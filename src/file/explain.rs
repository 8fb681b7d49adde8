//! Says all that is wrong with a file that the reader refused, by holding it against the schema.

use foldhash::HashSet;
use serde_json::Value as Json;

use super::locate::FileText;
use super::outline::{Content, Node, Outline};
use super::schema::json_schema;
use crate::error::{Error, Fault};
use crate::settings::repeated;
use crate::text::{did_you_mean, parse_plain, printable, quoted};

const MOST_FAULTS: usize = 20;

pub fn explain(file: &FileText, outline: Option<&Outline>, error: &serde_yaml::Error) -> Error {
    let schema = json_schema();
    let mut walk = Walk { root: &schema, path: Vec::new(), found: Vec::new() };
    if let Some(outline) = outline {
        walk.check(&outline.root, &schema);
    }
    let mut found = walk.found;
    if let Some(index) = file.text.lines().position(|line| line.starts_with('\u{a0}') || line.contains(":\u{a0}")) {
        let message = "this line has a no-break space, as text copied from a page can. YAML needs a plain space here";
        found.push((Some(index + 1), message.to_owned()));
    }
    if found.is_empty() {
        let advice =
            "Indent with spaces, close each bracket, and put quotes around text that holds `:` or starts with a sign";
        let message = match outline {
            Some(_) => error.to_string(),
            None => format!("this is not valid YAML: {error}. {advice}"),
        };
        found.push((error.location().map(|location| location.line()), printable(&message).into_owned()));
    }
    found.sort_by_key(|&(line, _)| line);
    let faults = found.into_iter().take(MOST_FAULTS);
    Error::Model(faults.map(|(line, message)| file.on_line(Fault::new(&[], message), line)).collect())
}

struct Walk<'a> {
    root: &'a Json,
    path: Vec<&'a str>,
    found: Vec<(Option<usize>, String)>,
}

impl<'a> Walk<'a> {
    fn check(&mut self, node: &'a Node, schema: &'a Json) {
        let schema = schema.pointer("/anyOf/0").unwrap_or(schema);
        let schema = schema["$ref"].as_str().and_then(|reference| self.root.pointer(&reference[1..])).unwrap_or(schema);
        if let Some(message) = misfit(node, schema) {
            return self.add(node, &message);
        }
        match &*node.value {
            Content::Map(entries) => self.check_map(entries, schema),
            Content::List(items) => items.iter().for_each(|item| self.check(item, &schema["items"])),
            Content::Scalar { .. } | Content::Row(_) => {}
        }
    }

    fn check_map(&mut self, entries: &'a [(Node, Node)], schema: &'a Json) {
        let mut seen = HashSet::default();
        for (node, value) in entries {
            let key = node.text().unwrap_or_default();
            if !seen.insert(key) {
                self.add(node, &repeated(key));
            }
            let inner = match schema["properties"].as_object() {
                Some(valid) if !valid.contains_key(key) => {
                    let hint = self.hint(key).unwrap_or_else(|| did_you_mean(key, valid.keys()));
                    self.found.push((Some(node.line), format!("unknown key {}; {hint}", quoted(key))));
                    continue;
                }
                Some(valid) => &valid[key],
                None => &schema["additionalProperties"],
            };
            self.path.push(key);
            self.check(value, inner);
            self.path.pop();
        }
    }

    fn add(&mut self, node: &Node, message: &str) {
        let place = if self.path.is_empty() { String::new() } else { format!("{}: ", printable(&self.path.join("."))) };
        self.found.push((Some(node.line), format!("{place}{message}")));
    }

    /// Why a key may be where it is not valid.
    fn hint(&self, key: &str) -> Option<String> {
        let homes = [
            ("", "at the top of the file, with no indent"),
            ("/$defs/About", "under `about:`"),
            ("/$defs/PredictorEntry", "under a predictor's name"),
        ];
        let has_key =
            |home: &str| self.root.pointer(home).is_some_and(|schema| schema["properties"].get(key).is_some());
        match homes.iter().find(|(home, _)| has_key(home)) {
            Some((_, place)) => Some(format!("it belongs {place}")),
            None if key.matches(' ').count() > 1 => {
                Some("if it is the rest of a text with a comma in it, put quotes around the text".to_owned())
            }
            None => None,
        }
    }
}

/// What the schema wants, if the node is something else.
fn misfit(node: &Node, schema: &Json) -> Option<String> {
    let plain = node.plain();
    if matches!(plain, Some("" | "~" | "null")) {
        return None;
    }
    if let (Some(choices), Some(text)) = (schema["oneOf"].as_array(), node.text()) {
        let choices: Vec<&str> = choices.iter().filter_map(|choice| choice["const"].as_str()).collect();
        return (!choices.contains(&text))
            .then(|| format!("unknown value {}; {}", quoted(text), did_you_mean(text, choices)));
    }
    let types = schema["type"].as_array().map_or(std::slice::from_ref(&schema["type"]), Vec::as_slice);
    let mut wanted = None;
    for name in types.iter().filter_map(Json::as_str) {
        let (fits, words) = match name {
            "object" => (matches!(*node.value, Content::Map(_)), "entries of the form `name: value`"),
            "array" => (matches!(*node.value, Content::List(_) | Content::Row(_)), "a list in brackets"),
            "string" => (node.text().is_some(), "a word or a text"),
            "number" => (plain.and_then(parse_plain).is_some(), "a number"),
            "integer" => (plain.is_some_and(|text| text.parse::<u64>().is_ok()), "a whole number"),
            "boolean" => (plain.is_some_and(|text| text.to_lowercase().parse::<bool>().is_ok()), "true or false"),
            _ => continue,
        };
        if fits {
            return None;
        }
        wanted = wanted.or(Some(words));
    }
    let found = node.text().map_or(String::new(), |text| format!(", not {}", quoted(text)));
    Some(format!("expected {}{found}", wanted?))
}
