//! The format as a JSON Schema, and the types that stand in for plain names there, so that editors can offer them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::Value;

use super::LevelFile;
use crate::level::catalogue::{self, Color, Role};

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

/// A level may also name sprites of its own.
fn sprites(role: Role) -> Schema {
    let fitting = catalogue::built_in().iter().filter(|sprite| sprite.role == role);
    let names: Vec<_> = fitting.map(|sprite| &sprite.name).collect();
    json_schema!({ "anyOf": [{ "enum": names }, { "type": "string" }] })
}

macro_rules! name_type {
    ($name:ident, $schema:expr) => {
        pub struct $name;

        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }
            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    };
}

name_type!(BulletName, sprites(Role::Bullet));
name_type!(CreatureName, sprites(Role::Unit));
name_type!(ColorName, json_schema!({ "enum": Color::NAMED.map(|(name, _)| name) }));

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its shape is used")]
pub enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}
