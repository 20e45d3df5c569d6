//! One Fluent file: the engine's or a game's words in one language.

use std::collections::HashSet;
use std::rc::Rc;

use fluent_bundle::resolver::errors::{ReferenceKind, ResolverError};
use fluent_bundle::{FluentBundle, FluentError, FluentResource};
use fluent_syntax::ast::{Entry, Identifier, Message, Pattern, Term};
use unic_langid::LanguageIdentifier;

use crate::level::format::{At, Name};
use crate::level::loader::{Loader, Outcome, SourceFiles};
use crate::level::{Folder, Problem, Span, document, shared};

/// A game keeps a file here for each of its languages.
pub const FOLDER: &str = "lang";
const BUILT_IN: [(&str, &str); 2] = [
    ("en.ftl", include_str!("../../assets/lang/en.ftl")),
    ("ja.ftl", include_str!("../../assets/lang/ja.ftl")),
];

/// Fluent's parser takes stack for each bracket that is open, and cannot be told where to stop.
const MOST_BRACKETS: usize = 2_000;
/// A message may quote others a hundred times, in each frame.
const MOST_LETTERS: usize = 2_000;

#[derive(Clone)]
pub struct Translation {
    pub(super) language: LanguageIdentifier,
    pub(super) resource: Rc<FluentResource>,
    /// What the language calls itself.
    pub(super) own_name: Option<String>,
    /// Each text of the game that a message names with `.from`, and that message.
    pub texts: Vec<(Name, String)>,
}

thread_local! {
    static OF_ENGINE: Vec<Translation> = BUILT_IN.map(|(path, text)| {
        let folder = Folder::Memory([(path.into(), shared(text.as_bytes()))].into());
        Translation::load(folder, path, &[]).result.expect("the embedded words are valid").0
    }).into();
}

impl Translation {
    pub(super) fn english() -> LanguageIdentifier {
        "en".parse().expect("this is a language")
    }

    /// English is the first.
    pub(super) fn built_in() -> Vec<Self> {
        OF_ENGINE.with(Vec::clone)
    }

    /// Reads one of a game's files, with warnings of the messages that nothing would show.
    pub fn of_game(folder: Folder, path: &str) -> Outcome<(Self, SourceFiles)> {
        Self::load(folder, path, &Self::built_in())
    }

    fn load(folder: Folder, path: &str, of_engine: &[Self]) -> Outcome<(Self, SourceFiles)> {
        Loader::load("game", folder, path, |loader, bytes| {
            let (text, _) = document::decode(loader, path, bytes)?;
            let parsed = parse(path, text);
            let (language, resource) = loader.ok(parsed)?;
            let mut translation = Self { language, resource, own_name: None, texts: Vec::new() };
            translation.read_entries(loader, of_engine);
            Some(translation)
        })
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = &str> {
        self.resource.entries().filter_map(|entry| match entry {
            Entry::Message(Message { id, .. }) => Some(id.name),
            _ => None,
        })
    }

    fn read_entries(&mut self, loader: &mut Loader, of_engine: &[Self]) {
        let mut bundle = FluentBundle::new(vec![self.language.clone()]);
        bundle.set_use_isolating(false);
        let in_use =
            of_engine.iter().filter(|file| [&Self::english(), &self.language].contains(&&file.language));
        in_use.chain([&*self]).for_each(|file| bundle.add_resource_overriding(Rc::clone(&file.resource)));
        let known = Vec::from_iter(of_engine.iter().take(1).flat_map(Self::ids));
        let mut english = FluentBundle::new(vec![Self::english()]);
        of_engine.iter().take(1).for_each(|file| english.add_resource_overriding(Rc::clone(&file.resource)));
        let (source, mut seen) = (self.resource.source(), HashSet::new());
        let span_of = |Identifier { name }: &Identifier<&str>| {
            let start = name.as_ptr() as usize - source.as_ptr() as usize;
            Span::from(start..start + name.len())
        };
        for entry in self.resource.entries() {
            let (id, pattern, attributes) = match entry {
                Entry::Message(Message { id, value: None, .. }) => {
                    loader.report(Problem::new(
                        span_of(id),
                        format!("`{}` has no text after its `=`", id.name),
                    ));
                    continue;
                }
                Entry::Message(Message { id, value: Some(value), attributes, .. }) => {
                    (id, value, Some(attributes))
                }
                // The library keeps terms and messages in one table.
                Entry::Term(Term { id, .. }) if known.contains(&id.name) => {
                    let problem =
                        Problem::new(span_of(id), format!("`{}` is the name of a message", id.name));
                    loader.report(
                        problem
                            .with_help("take out the `-` to replace that, or call the term something else"),
                    );
                    continue;
                }
                Entry::Term(Term { id, value, .. }) => (id, value, None),
                _ => continue,
            };
            let (text, mut unknown) = written(&bundle, pattern);
            let usual = english.get_message(id.name).and_then(|message| message.value());
            let given = usual.map(|pattern| written(&english, pattern).1).unwrap_or_default();
            unknown
                .retain(|reference| attributes.is_some() && !known.is_empty() && !given.contains(reference));
            let mut warn =
                |message| loader.report(Problem { is_warning: true, ..Problem::new(span_of(id), message) });
            unknown.iter().for_each(|reference| {
                warn(format!("`{}` refers to {reference}, which it is not given", id.name))
            });
            if !seen.insert(id.name) {
                warn(format!("`{}` is written twice, and this one holds", id.name));
            }
            let from = attributes.into_iter().flatten().find(|attribute| attribute.id.name == "from");
            if text.chars().count() > MOST_LETTERS {
                loader.report(Problem::new(
                    span_of(id),
                    format!("a message is limited to {MOST_LETTERS} letters"),
                ));
            } else if let Some(from) = from {
                self.texts.push((At { value: written(&bundle, &from.value).0, span: span_of(id) }, text));
            } else if id.name == "language-name" {
                self.own_name = Some(text);
            } else if attributes.is_some() && !known.is_empty() && !known.contains(&id.name) {
                let problem = Problem::unknown(span_of(id), "message", id.name, known.iter().copied());
                let help = "to translate a name or a line of the game's own, give it as `.from = ...` on the next line";
                let problem = if problem.is_likely_slip() { problem } else { problem.with_help(help) };
                loader.report(Problem { is_warning: true, ..problem });
            }
        }
        if self.own_name.is_none() && of_engine.iter().all(|file| file.language != self.language) {
            let codes = Vec::from_iter(of_engine.iter().map(|file| file.language.to_string())).join(" and ");
            let problem = Problem::new(
                Span::default(),
                format!("Options would call this language `{}`", self.language),
            )
            .with_help(format!(
                "give it a `language-name`, or check the file's name: the engine has {codes}"
            ));
            loader.report(Problem { is_warning: true, ..problem });
        }
    }
}

/// Returns a pattern's text with no arguments, and all that it refers to in vain.
fn written(bundle: &FluentBundle<Rc<FluentResource>>, pattern: &Pattern<&str>) -> (String, Vec<String>) {
    let mut errors = Vec::new();
    let text = bundle.format_pattern(pattern, None, &mut errors).into_owned();
    let reference = |error| match error {
        FluentError::ResolverError(ResolverError::Reference(kind)) => Some(match kind {
            ReferenceKind::Variable { id } => format!("`${id}`"),
            ReferenceKind::Term { id, .. } => format!("`-{id}`"),
            ReferenceKind::Message { id, .. } | ReferenceKind::Function { id } => format!("`{id}`"),
        }),
        _ => None,
    };
    (text, errors.into_iter().filter_map(reference).collect())
}

fn parse(path: &str, text: String) -> Result<(LanguageIdentifier, Rc<FluentResource>), Problem> {
    let code = path.rsplit('/').next().and_then(|name| name.rsplit_once('.')).map_or("", |(code, _)| code);
    // A language has two or three letters, but the standard keeps longer ones in reserve.
    let language =
        code.parse::<LanguageIdentifier>().ok().filter(|id| id.language.as_str().len() <= 3).ok_or_else(
            || {
                Problem::new(Span::default(), format!("`{code}` is not the code of a language"))
                    .with_help("name the file as `ja.ftl` or `pt-BR.ftl`")
            },
        )?;
    if let Some((place, _)) = text.match_indices(['{', '(']).nth(MOST_BRACKETS) {
        let message = format!("a file of words is limited to {MOST_BRACKETS} opening brackets");
        return Err(Problem::new((place..place + 1).into(), message));
    }
    let resource = FluentResource::try_new(text).map_err(|(resource, errors)| {
        let found = resource.source().get(errors[0].pos.start..).and_then(|rest| rest.chars().next());
        let message = match found.filter(|letter| letter.is_whitespace() && !" \r\n".contains(*letter)) {
            Some(space) => {
                format!("only plain spaces may stand here, and this is U+{:04X}", u32::from(space))
            }
            None => errors[0].kind.to_string(),
        };
        Problem::new(errors[0].pos.clone().into(), message)
    })?;
    Ok((language, Rc::new(resource)))
}
