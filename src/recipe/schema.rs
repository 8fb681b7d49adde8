//! The JSON Schema of the model file, which also finds every unknown key at once.

use serde::de::{Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{Value, json};

use super::Recipe;
use crate::error::Fault;
use crate::text::{did_you_mean, quoted};

/// The schema, for editors.
pub fn json_schema() -> Value {
    let mut schema = schemars::schema_for!(Recipe).to_value();
    admit_bare_labels(&mut schema);
    schema
}

/// A label such as `1` or `true` needs no quotes in a model file, though an editor takes it for another type.
fn admit_bare_labels(schema: &mut Value) {
    let Some(fields) = schema.as_object_mut() else {
        return schema.as_array_mut().into_iter().flatten().for_each(admit_bare_labels);
    };
    fields.shift_remove("default");
    let is_free_text = !fields.contains_key("const") && !fields.contains_key("enum");
    match fields.get_mut("type") {
        Some(kind) if is_free_text && *kind == "string" => *kind = json!(["string", "number", "boolean"]),
        Some(Value::Array(kinds)) if *kinds == ["string", "null"] => kinds.extend([json!("number"), json!("boolean")]),
        _ => {}
    }
    fields.values_mut().for_each(admit_bare_labels);
}

/// Every key of the text that the schema does not have.
pub(super) fn unknown_keys(text: &str) -> Vec<Fault> {
    let (schema, mut faults) = (json_schema(), Vec::new());
    if let Ok(keys) = serde_yaml::from_str::<Keys>(text) {
        Walk { root: &schema, path: Vec::new(), faults: &mut faults }.check(&keys, &schema);
    }
    faults
}

struct Walk<'a> {
    root: &'a Value,
    path: Vec<&'a str>,
    faults: &'a mut Vec<Fault>,
}

impl<'a> Walk<'a> {
    fn check(&mut self, keys: &'a Keys, schema: &'a Value) {
        let schema = schema.pointer("/anyOf/0").unwrap_or(schema);
        let schema = schema["$ref"].as_str().and_then(|reference| self.root.pointer(&reference[1..])).unwrap_or(schema);
        for (key, inner) in &keys.0 {
            self.path.push(key);
            match schema["properties"].as_object() {
                Some(valid) if valid.contains_key(key) => self.check(inner, &valid[key]),
                Some(valid) if !keys.1 => {
                    let hint = match self.home_of(key) {
                        Some(home) => home,
                        None if key.matches(' ').count() > 1 => {
                            "if it is the rest of a text with a comma in it, put quotes around the text".to_owned()
                        }
                        None => did_you_mean(key, valid.keys()),
                    };
                    self.faults.push(Fault::new(&self.path, format!("unknown key {}; {hint}", quoted(key))));
                }
                _ => self.check(inner, &schema[if keys.1 { "items" } else { "additionalProperties" }]),
            }
            self.path.pop();
        }
    }

    /// Where a key belongs, if it is valid somewhere else.
    fn home_of(&self, key: &str) -> Option<String> {
        let homes = [
            ("", "at the top of the file, with no indent"),
            ("/$defs/About", "under `about:`"),
            ("/$defs/PredictorEntry", "under a predictor's name"),
        ];
        let has_key =
            |home: &str| self.root.pointer(home).is_some_and(|schema| schema["properties"].get(key).is_some());
        homes.iter().find(|(home, _)| has_key(home)).map(|(_, place)| format!("it belongs {place}"))
    }
}

/// A document's keys without its values, and whether they are the positions of a list.
#[derive(Default)]
struct Keys(Vec<(String, Keys)>, bool);

impl<'de> Deserialize<'de> for Keys {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_any(Self::default())
    }
}

macro_rules! scalars {
    ($($method:ident($($kind:ty)?))*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> Result<Self, E> {
            Ok(self)
        }
    )*};
}

impl<'de> Visitor<'de> for Keys {
    type Value = Self;

    fn expecting(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        IgnoredAny.expecting(out)
    }

    scalars!(visit_unit() visit_bool(bool) visit_i64(i64) visit_u64(u64) visit_i128(i128) visit_u128(u128) visit_f64(f64) visit_str(&str));

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.0.push((self.0.len().to_string(), item));
        }
        Ok(Self(self.0, true))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}
