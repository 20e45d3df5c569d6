//! The keys of `[state]` and `[[trigger]]`.

use std::fmt;

use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{self, Deserializer, Visitor};

use super::name_schemas::{Either, FileName, OneOrMore};
use super::{At, Choice, DropsTable, Name, NameTable, Number, Numeric, Sound};

/// A value to start with, or a table that also says more.
#[derive(Debug, JsonSchema)]
#[schemars(untagged, inline)]
pub enum StateEntry {
    Start(Numeric),
    Table(StateTable),
}

/// A number that can change in play.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "State")]
pub struct StateTable {
    /// The value at first. Default: 0.
    pub start: Option<Number>,
    /// The value never falls below this.
    pub least: Option<Number>,
    /// The value never rises above this.
    pub most: Option<Number>,
    /// Show it to the player under this label, as a bar if it has a `most`.
    pub show: Option<Name>,
    /// Carry it to the game's next stage.
    pub keep: Option<At<bool>>,
}

// Serde's own untagged enums buffer their input, which loses the spans.
impl<'de> Deserialize<'de> for StateEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NumberOrTable;

        impl<'de> Visitor<'de> for NumberOrTable {
            type Value = StateEntry;

            fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str("a number, or a table such as { start = 0, most = 100 }")
            }

            fn visit_bool<E: de::Error>(self, value: bool) -> Result<StateEntry, E> {
                Err(super::values::not_a_number(value))
            }

            fn visit_i64<E: de::Error>(self, value: i64) -> Result<StateEntry, E> {
                self.visit_f64(value as f64)
            }

            fn visit_f64<E>(self, value: f64) -> Result<StateEntry, E> {
                Ok(StateEntry::Start(Numeric::Literal(value)))
            }

            fn visit_str<E>(self, text: &str) -> Result<StateEntry, E> {
                Ok(StateEntry::Start(Numeric::Expression(text.to_owned())))
            }

            fn visit_map<A: de::MapAccess<'de>>(self, entries: A) -> Result<StateEntry, A::Error> {
                StateTable::deserialize(MapAccessDeserializer::new(entries)).map(StateEntry::Table)
            }
        }

        deserializer.deserialize_any(NumberOrTable)
    }
}

/// A rule of the level, which runs when something has happened or has become true.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a table of trigger keys")]
#[schemars(rename = "Trigger")]
pub struct TriggerTable {
    /// Run in the tick after each time that this happens.
    pub on: Option<At<PlayerEvent>>,
    /// Run each time that this becomes true. Beside `on`: run only if it is true.
    pub when: Option<Number>,
    /// Run again after this many ticks, for as long as `when` stays true.
    pub every: Option<Number>,
    /// New values for names of the state.
    pub set: Option<NameTable>,
    /// Amounts to add to names of the state.
    pub add: Option<NameTable>,
    /// Points to pay.
    pub score: Option<Number>,
    /// Items to leave where the ship is.
    pub drops: Option<DropsTable>,
    /// Start an emitter that rides on the ship, or one of a list.
    #[schemars(with = "Option<OneOrMore<String>>")]
    pub emit: Option<Choice>,
    /// The index into that list, wrapping. Default: "n".
    pub pick: Option<Number>,
    /// Names to hand to that emitter.
    pub with: Option<NameTable>,
    /// A sound to play: a name, or a file. Default: "none".
    #[schemars(with = "Option<Either<Sound, FileName>>")]
    pub sound: Option<Name>,
}

/// Something that the player does or suffers. With "kill", a unit has been destroyed.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema, strum::EnumCount)]
#[serde(rename_all = "snake_case")]
pub enum PlayerEvent {
    Hit,
    Bomb,
    Flare,
    Kill,
    Special,
}
