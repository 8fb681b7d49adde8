//! The JSON Schema of the model file.

use serde_json::{Value, json};

use super::keys::Keys;

/// The JSON Schema of model files, for editors.
#[must_use]
pub fn json_schema() -> Value {
    let mut schema = schemars::schema_for!(Keys).to_value();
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
