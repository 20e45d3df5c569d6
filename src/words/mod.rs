//! Every message that a player sees, in the player's language. A thread speaks one language at a time, and at first English.
//!
//! The engine's messages are in `assets/lang/`, in Fluent's syntax. `docs/languages.md` says how a game adds its own.

#[cfg(test)]
mod tests;
mod translation;

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use fluent_langneg::{NegotiationStrategy, negotiate_languages};
use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale_core::Locale;
use unic_langid::LanguageIdentifier;

pub use self::translation::{FOLDER, Translation};

/// Gives the message with an id, as in `say!("place", number = 3)`.
macro_rules! say {
    ($id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::message($id, &[$((stringify!($name), $value.into())),*])
    };
}
pub(crate) use say;

struct Speech {
    language: LanguageIdentifier,
    bundle: FluentBundle<Rc<FluentResource>>,
    /// The texts of levels, ships and `game.toml` that have a translation. A key has single spaces for all its white space.
    texts: HashMap<String, String>,
    numbers: DecimalFormatter,
}

thread_local! {
    static SPEECH: RefCell<Speech> = RefCell::new(Speech::new(&[], Translation::english()));
}

impl Speech {
    /// Later files replace the messages of earlier ones: English comes first, and in each language the engine's before the game's.
    fn new(of_game: &[Translation], language: LanguageIdentifier) -> Self {
        let all = [&Translation::built_in(), of_game].concat();
        let in_language = |language: LanguageIdentifier| {
            all.iter().filter(move |file| file.language.matches(&language, true, false))
        };
        let mut bundle = FluentBundle::new(vec![language.clone()]);
        // The marks that isolate an argument would be drawn as boxes.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(figure) => Some(decimal(figure.value)),
            _ => None,
        }));
        for file in in_language(Translation::english()).chain(in_language(language.clone())) {
            bundle.add_resource_overriding(Rc::clone(&file.resource));
        }
        // A game's English translations are no fallback, since it may have been written in this very language.
        let texts = in_language(language.clone()).flat_map(|file| file.texts.clone());
        let locale = language.to_string().parse().unwrap_or(Locale::UNKNOWN);
        let numbers = DecimalFormatter::try_new(locale.into(), Default::default())
            .expect("every language falls back on the root");
        Self { bundle, texts: texts.map(|(from, to)| (spaced(&from.value), to)).collect(), numbers, language }
    }
}

/// Returns the languages that a game can be played in, with what each calls itself.
pub fn languages(of_game: &[Translation]) -> Vec<(String, String)> {
    let mut all = Vec::<(String, String)>::new();
    for file in Translation::built_in().iter().chain(of_game) {
        let code = file.language.to_string();
        if all.iter().all(|(known, _)| *known != code) {
            all.push((code.clone(), file.own_name.clone().unwrap_or(code)));
        }
    }
    all
}

/// Speaks the first of the `wanted` languages that there is, or else English. Each is a code such as `ja-JP`.
pub fn choose(of_game: &[Translation], wanted: &[String]) {
    let wanted = Vec::from_iter(wanted.iter().filter_map(|code| code.parse::<LanguageIdentifier>().ok()));
    let offered =
        Vec::from_iter(Translation::built_in().iter().chain(of_game).map(|file| file.language.clone()));
    let english = Translation::english();
    let best = negotiate_languages(&wanted, &offered, Some(&english), NegotiationStrategy::Lookup)[0].clone();
    SPEECH.set(Speech::new(of_game, best));
}

/// Returns the code of the language that is being spoken.
pub fn language() -> String {
    SPEECH.with_borrow(|speech| speech.language.to_string())
}

/// Use [`say`] for this.
pub fn message(id: &str, arguments: &[(&str, FluentValue)]) -> String {
    SPEECH.with_borrow(|Speech { bundle, .. }| {
        let pattern = bundle.get_message(id).and_then(|message| message.value());
        debug_assert!(pattern.is_some(), "no message is called `{id}`");
        let arguments = FluentArgs::from_iter(arguments.iter().cloned());
        pattern.map_or(id.into(), |pattern| {
            bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into()
        })
    })
}

/// Returns the message that explains the one with this id.
pub fn note(id: &str) -> String {
    message(&format!("{id}-note"), &[])
}

/// Returns each of the engine's messages by its id, with its arguments still in braces.
pub fn messages() -> HashMap<String, String> {
    Translation::built_in()[0].ids().map(|id| (id.into(), message(id, &[]))).collect()
}

/// Returns a name or a line from a game's files, translated if the game has done so.
pub fn translated(text: &str) -> String {
    SPEECH
        .with_borrow(|Speech { texts, .. }| texts.get(&spaced(text)).map_or(text, String::as_str).to_owned())
}

/// Returns a game's own text for something, translated, or else the message with this id.
pub fn own_or(own: Option<&String>, id: &str) -> String {
    own.map_or_else(|| message(id, &[]), |own| translated(own))
}

/// Writes a whole number with its digits grouped as the language has them.
pub fn number<T: Into<u64>>(whole: T) -> String {
    SPEECH.with_borrow(|speech| speech.numbers.format(&whole.into().into()).to_string())
}

/// The same for any number, with at most two decimals.
pub fn decimal(value: f64) -> String {
    let mut hundredths = Decimal::from((value * 100.0).round() as i64);
    hundredths.multiply_pow10(-2);
    hundredths.trim_end();
    SPEECH.with_borrow(|speech| speech.numbers.format(&hundredths).to_string())
}

/// Sets facts side by side, and leaves out those that are empty.
pub fn list(facts: impl IntoIterator<Item = String>) -> String {
    Vec::from_iter(facts.into_iter().filter(|fact| !fact.is_empty())).join(" · ")
}

pub fn spaced(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
