//! The kinds of value that keys take.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserializer, Visitor};

use crate::level::Span;

/// A value, and where it was written.
#[derive(Clone, Debug, Default)]
pub struct At<T> {
    pub value: T,
    pub span: Span,
}

impl<T> std::ops::Deref for At<T> {
    type Target = T;
    fn deref(&self) -> &T {
        &self.value
    }
}

/// Returns the value of a key that may have been left out.
pub fn value_of<T: Clone>(key: &Option<At<T>>) -> Option<T> {
    key.as_ref().map(|key| key.value.clone())
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for At<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let spanned = toml::Spanned::<T>::deserialize(deserializer)?;
        Ok(Self { span: spanned.span().into(), value: spanned.into_inner() })
    }
}

impl<T: JsonSchema> JsonSchema for At<T> {
    fn inline_schema() -> bool {
        true
    }
    fn schema_name() -> Cow<'static, str> {
        T::schema_name()
    }
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        generator.subschema_for::<T>()
    }
}

/// A number, or an expression in a string.
#[derive(Clone, Debug)]
pub enum Numeric {
    Literal(f64),
    Expression(String),
}

pub type Number = At<Numeric>;
pub type Name = At<String>;
/// Names of the author's own, and what each stands for.
pub type NameTable = At<BTreeMap<String, Number>>;

impl<'de> Deserialize<'de> for Numeric {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberOrText;
        impl Visitor<'_> for NumberOrText {
            type Value = Numeric;
            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a number, or an expression in quotes")
            }
            fn visit_bool<E: de::Error>(self, value: bool) -> Result<Numeric, E> {
                Err(not_a_number(value))
            }
            fn visit_i64<E>(self, value: i64) -> Result<Numeric, E> {
                Ok(Numeric::Literal(value as f64))
            }
            fn visit_f64<E>(self, value: f64) -> Result<Numeric, E> {
                Ok(Numeric::Literal(value))
            }
            fn visit_str<E>(self, text: &str) -> Result<Numeric, E> {
                Ok(Numeric::Expression(text.to_owned()))
            }
        }
        deserializer.deserialize_any(NumberOrText)
    }
}

pub fn not_a_number<E: de::Error>(value: bool) -> E {
    E::custom(format!("this is a number, so write {} in place of `{value}`", u8::from(value)))
}

impl JsonSchema for Numeric {
    fn schema_name() -> Cow<'static, str> {
        "Number".into()
    }
    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": ["number", "string"] })
    }
}

/// A name alone, or a longer form.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum NameOr<T> {
    Name(String),
    Long(T),
}

/// One name, or a list of names.
pub type Choice = At<NameOr<Vec<Name>>>;

impl Choice {
    pub fn names(&self) -> Vec<Name> {
        match &self.value {
            NameOr::Name(name) => vec![At { value: name.clone(), span: self.span }],
            NameOr::Long(names) => names.clone(),
        }
    }
}

// Serde's own untagged enums buffer their input, which loses the spans.
impl<'de, T: Deserialize<'de>> Deserialize<'de> for NameOr<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either<T>(PhantomData<T>);
        impl<'de, T: Deserialize<'de>> Visitor<'de> for Either<T> {
            type Value = NameOr<T>;
            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a name in quotes")
            }
            fn visit_str<E>(self, name: &str) -> Result<NameOr<T>, E> {
                Ok(NameOr::Name(name.to_owned()))
            }
            fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<NameOr<T>, A::Error> {
                T::deserialize(SeqAccessDeserializer::new(items)).map(NameOr::Long)
            }
            fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<NameOr<T>, A::Error> {
                T::deserialize(MapAccessDeserializer::new(entries)).map(NameOr::Long)
            }
        }
        deserializer.deserialize_any(Either(PhantomData))
    }
}

/// Exactly two values, as in `[x, y]`.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(inline)]
pub struct Pair<T>(pub [T; 2]);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Pair<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        exactly(deserializer, "two values, [x, y]").map(Self)
    }
}

/// A speed downwards, or one along each axis.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, or two as [x, y]")]
#[schemars(inline)]
pub enum Scroll {
    Down(f64),
    BothWays(Pair<f64>),
}

/// Reads a list of `N` values. A plain array would pass over further ones in silence.
pub fn exactly<'de, D: Deserializer<'de>, T: Deserialize<'de>, const N: usize>(
    deserializer: D,
    expected: &'static str,
) -> Result<[T; N], D::Error> {
    let values = <[T; N]>::try_from(Vec::deserialize(deserializer)?);
    values.map_err(|values| de::Error::invalid_length(values.len(), &expected))
}
