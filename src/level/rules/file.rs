//! An author's `rules.toml`. It may hold any key of the built-in one, which so needs no second list.

use serde::Deserialize;
use strum::VariantNames;
use toml::de::{DeTable, DeValue, ValueDeserializer};
use toml::{Spanned, Table, Value};
use typed_arena::Arena;

use super::{Forward, bounds};
use crate::level::Problem;
use crate::level::document::parse;
use crate::level::loader::Loader;

/// This table holds switches for old replays, which no new game has a reason to turn off.
const NOT_FOR_AUTHORS: &str = "corrections";

/// Puts each value of the file in the place of one in `rules`, or reports why it cannot go there.
pub fn read_over(loader: &mut Loader, path: &str, bytes: &[u8], rules: &mut Table) {
    let texts = Arena::new();
    if let Some(mut written) = parse(loader, &texts, path, bytes) {
        written.remove("format");
        rules.insert("forward".into(), Forward::VARIANTS[0].into());
        if written.get("forward").and_then(|forward| forward.get_ref().as_str()) == Some("right") {
            let start = &mut rules["player"]["start"];
            *start = vec![-start[1].as_float().expect("the start is a place"), 0.0].into();
        }
        read_table(loader, "", &written, rules);
    }
}

fn read_table(loader: &mut Loader, prefix: &str, written: &DeTable, rules: &mut Table) {
    for (key, value) in written {
        let name = &**key.get_ref();
        let span = key.span().into();
        match (rules.get_mut(name).filter(|_| name != NOT_FOR_AUTHORS), value.get_ref()) {
            (None, _) if name == "forward" => {
                loader
                    .report(Problem::new(span, "`forward` goes at the top of the file, before any [table]"));
            }
            (None, _) => {
                let known = rules.keys().map(String::as_str).filter(|&known| known != NOT_FOR_AUTHORS);
                loader.report(Problem::unknown(
                    span,
                    if prefix == "hitboxes." { "built-in sprite" } else { "key" },
                    name,
                    known,
                ));
            }
            (Some(Value::Table(rules)), DeValue::Table(written)) => {
                read_table(loader, &format!("{name}."), written, rules);
            }
            (Some(Value::Table(_)), _) => {
                loader.report(Problem::new(span, format!("`{name}` is a table, headed `[{name}]`")));
            }
            (Some(rule), _) => {
                if let Some(value) = loader.ok(read_value(&format!("{prefix}{name}"), value, rule)) {
                    *rule = value;
                }
            }
        }
    }
}

/// The value must have the type of `usual`.
fn read_value(path: &str, written: &Spanned<DeValue>, usual: &Value) -> Result<Value, Problem> {
    let wrong = |what: String| Problem::new(written.span().into(), format!("`{path}` must be {what}"));
    if let Value::Array(usual) = usual {
        // A list of lengths is a place.
        let (counts, what) = match usual[0].is_float() {
            true => (2..=2, "a place, [x, y]".into()),
            false => (0..=bounds::LIST, format!("a list of at most {} numbers", bounds::LIST)),
        };
        let list = written.get_ref().as_array().filter(|list| counts.contains(&list.len()));
        let values = list.ok_or_else(|| wrong(what))?.iter().map(|value| read_value(path, value, &usual[0]));
        return values.collect::<Result<_, _>>().map(Value::Array);
    }
    // Only `forward` is a word.
    if usual.is_str() {
        let word = written.get_ref().as_str().filter(|word| Forward::VARIANTS.contains(word));
        return word.map(Value::from).ok_or_else(|| wrong(r#""up" or "right""#.into()));
    }
    if usual.is_bool() {
        return written.get_ref().as_bool().map(Value::from).ok_or_else(|| wrong("true or false".into()));
    }
    let range = bounds::range(path);
    let is_whole = usual.is_integer();
    match f64::deserialize(ValueDeserializer::from(written.clone())) {
        Ok(number) if range.contains(&number) && !is_whole => Ok(number.into()),
        Ok(number) if range.contains(&number) && number.fract() == 0.0 => Ok((number as i64).into()),
        _ => {
            let kind = if is_whole { "a whole number" } else { "a number" };
            Err(wrong(format!("{kind} from {} to {}", range.start(), range.end())))
        }
    }
}
