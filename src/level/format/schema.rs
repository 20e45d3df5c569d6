//! The format as a JSON Schema, for editors.

use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use serde_json::Value;

use super::LevelFile;

/// In draft 7, which every TOML editor knows.
pub fn schema() -> String {
    let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(forbid_null));
    format!("{:#}\n", settings.into_generator().into_root_schema_for::<LevelFile>().as_value())
}

/// TOML has no null: an optional key is just left out.
fn forbid_null(schema: &mut Schema) {
    for key in ["type", "anyOf"] {
        if let Some(Value::Array(choices)) = schema.get_mut(key) {
            choices.retain(|choice| choice != "null" && choice["type"] != "null");
        }
    }
}
