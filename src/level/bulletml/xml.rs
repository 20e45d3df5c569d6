//! XML bytes to a tree of elements. A DOCTYPE is passed over: nothing is fetched and no entity is expanded.

use std::io::Read;

use quick_xml::encoding::DecodingReader;
use quick_xml::events::{BytesStart, Event};
use quick_xml::name::{Namespace, ResolveResult};
use quick_xml::{NsReader, Reader, XmlVersion};

use crate::level::loader::Loader;
use crate::level::{Problem, Span, limits};

#[derive(Debug, Default)]
pub struct Element {
    /// Without its namespace prefix.
    pub name: String,
    /// This is the namespace's address, or else a prefix that was given none.
    pub namespace: Option<String>,
    pub label: Option<String>,
    /// This is the `type` attribute.
    pub kind: Option<String>,
    /// The opening tag stands here.
    pub tag: Span,
    /// From its opening tag to its closing one.
    pub content: Span,
    pub text: String,
    pub children: Vec<Element>,
}

impl Element {
    /// Takes out what belongs to other programs, such as an editor's notes, unless it is to be `kept`.
    pub fn drop_foreign(&mut self, kept: &dyn Fn(&Self) -> bool) {
        let is_own = |other: &str| Some(other) == self.namespace.as_deref() || other.ends_with("/bulletml");
        self.children.retain(|child| child.namespace.as_deref().is_none_or(is_own) || kept(child));
        self.children.iter_mut().for_each(|child| child.drop_foreign(kept));
    }
}

pub fn read(loader: &mut Loader, path: &str, bytes: &[u8]) -> Result<Element, Problem> {
    let (text, failure) = decode(bytes);
    let offset = loader.add_source(path, &text);
    let span = |start: u64, end: u64| Span::from(offset + start as usize..offset + end as usize);
    if let Some((place, message)) = failure {
        return Err(Problem::new(span(place, place), message));
    }
    let mut reader = NsReader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    // The first stands for the document, and gathers the root.
    let mut open = vec![Element::default()];
    loop {
        let start = reader.buffer_position();
        let event = reader.read_event();
        let event = event.map_err(|error| {
            Problem::new(span(reader.error_position(), reader.error_position()), cause(&error))
        })?;
        let here = span(start, reader.buffer_position());
        let depth = open.len();
        let current = open.last_mut().expect("the reader refuses a closing tag too many");
        match event {
            Event::Start(_) if depth > limits::NESTING => {
                return Err(Problem::new(
                    here,
                    format!("elements are nested deeper than the limit of {}", limits::NESTING),
                ));
            }
            Event::Start(tag) => {
                let namespace = match reader.resolver().resolve_element(tag.name()).0 {
                    ResolveResult::Bound(Namespace(address)) => Some(address.to_owned()),
                    ResolveResult::Unknown(prefix) => Some(prefix),
                    ResolveResult::Unbound => None,
                };
                let element = opened(&tag, here).map_err(|error| Problem::new(here, cause(&error)))?;
                open.push(Element { namespace, ..element });
            }
            Event::End(_) => {
                current.content = Span { start: current.tag.end, end: here.start };
                let closed = open.remove(depth - 1);
                open[depth - 2].children.push(closed);
            }
            Event::Text(text) => current.text.push_str(&text.into_inner()),
            Event::CData(text) => current.text.push_str(&text.into_inner()),
            Event::GeneralRef(entity) => match entity.resolve_char_ref() {
                Ok(Some(letter)) => current.text.push(letter),
                _ => {
                    let problem =
                        Problem::new(here, format!("the entity `&{};` is not expanded", entity.into_inner()));
                    return Err(problem.with_help("write its value out"));
                }
            },
            Event::Eof if depth > 1 => {
                return Err(Problem::new(current.tag, format!("<{}> is never closed", current.name)));
            }
            Event::Eof => return only_root(std::mem::take(&mut current.children), span(0, 0)),
            Event::Comment(_) | Event::Decl(_) | Event::PI(_) | Event::DocType(_) | Event::Empty(_) => {}
        }
    }
}

/// The error's own message says no more than "ill-formed XML".
fn cause(error: &quick_xml::Error) -> String {
    std::error::Error::source(error).unwrap_or(error).to_string()
}

/// The text as far as it can be read, and if not all of it can, where and why.
fn decode(bytes: &[u8]) -> (String, Option<(u64, String)>) {
    let mut decoder = DecodingReader::new(bytes);
    let mut failure = None;
    // An editor that adds a byte order mark leaves the old declaration in.
    if encoding_rs::Encoding::for_bom(bytes).is_none()
        && let Ok(Event::Decl(declaration)) =
            Reader::from_reader(DecodingReader::new(bytes)).read_event_into(&mut Vec::new())
    {
        match (declaration.encoder(), declaration.encoding()) {
            (Some(encoding), _) => decoder.set_encoding(encoding),
            (None, Some(Ok(name))) => failure = Some((0, format!("unknown encoding `{name}`"))),
            (None, _) => {}
        }
    }
    let mut text = String::new();
    if decoder.read_to_string(&mut text).is_err() {
        let message = format!(
            "this is not {} text: declare the file's encoding, or save it as UTF-8",
            decoder.encoding().name()
        );
        failure.get_or_insert((text.len() as u64, message));
    }
    (text, failure)
}

fn opened(tag: &BytesStart, span: Span) -> quick_xml::Result<Element> {
    let attribute = |name| -> quick_xml::Result<_> {
        let Some(found) = tag.try_get_attribute(name)? else { return Ok(None) };
        Ok(Some(found.normalized_value(XmlVersion::Implicit1_0)?.into_owned()))
    };
    let name = tag.local_name().into_inner().to_owned();
    Ok(Element {
        name,
        label: attribute("label")?,
        kind: attribute("type")?,
        tag: span,
        ..Element::default()
    })
}

fn only_root(mut roots: Vec<Element>, start_of_file: Span) -> Result<Element, Problem> {
    match (roots.pop(), roots.is_empty()) {
        (Some(root), true) if root.name == "bulletml" => Ok(root),
        (last, _) => Err(Problem::new(
            last.map_or(start_of_file, |root| root.tag),
            "expected one <bulletml> element around everything",
        )),
    }
}
