//! Types that stand in for plain names in the schema, so that editors can offer the names.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use strum::VariantNames;

use crate::level::Zone;
use crate::level::catalogue::{self, Color, Role};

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
name_type!(
    ColorName,
    json_schema!({ "anyOf": [{ "enum": Color::VARIANTS }, { "type": "string", "pattern": "^#[0-9a-fA-F]{6}$" }] })
);
name_type!(FileName, json_schema!({ "type": "string", "pattern": "\\." }));
name_type!(Silence, json_schema!({ "enum": ["none"] }));

pub type MusicName = Either<Zone, Either<Silence, FileName>>;

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its shape is used")]
pub enum Either<A, B> {
    First(A),
    Second(B),
}

#[derive(JsonSchema)]
#[schemars(untagged, inline)]
#[expect(dead_code, reason = "only its shape is used")]
pub enum OneOrMore<T> {
    One(T),
    More(Vec<T>),
}
