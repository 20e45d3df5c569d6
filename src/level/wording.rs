//! Words for a message that a library's own would leave a puzzle.

/// Puts an author's words in place of the names of Rust's types in one of serde's messages.
pub fn plain_words(message: &str) -> String {
    let Some((found, expected)) =
        message.split_once(", expected ").filter(|_| message.starts_with("invalid "))
    else {
        return message.replacen("missing field", "missing key", 1).replacen(
            "unknown field",
            "unknown key",
            1,
        );
    };
    // A text that the author wrote may hold the same words, and comes first.
    let (between, expected) = expected
        .rsplit_once(", expected ")
        .map_or((String::new(), expected), |(between, last)| (format!(", expected {between}"), last));
    // The JSON reader ends its message with the place.
    let (expected, place) = expected.split_at(expected.find(" at line ").unwrap_or(expected.len()));
    let expected = match expected {
        "f32" | "f64" => "a number",
        "u8" => "a whole number from 0 to 255",
        "u16" | "u32" | "u64" | "usize" => "a whole number that is not negative",
        "i8" | "i16" | "i32" | "i64" => "a whole number",
        "a boolean" => "true or false",
        "a string" => "text in quotes",
        "a sequence" => "a list",
        _ if expected == "a map" || expected.starts_with("struct ") => "a table",
        _ => expected,
    };
    let kinds = [
        (": floating point", ": number"),
        (": integer", ": number"),
        (": sequence", ": list"),
        (": map", ": table"),
    ];
    let found = kinds.iter().fold(found.to_owned(), |found, (theirs, ours)| found.replacen(theirs, ours, 1));
    format!("{found}{between}, expected {expected}{place}")
}

/// Names the first character of `text` that cannot be seen, or that looks like a sign and is not.
///
/// Such characters come with text that was pasted from a page, or typed through an input method.
pub fn deceptive_character(text: &str) -> Option<String> {
    text.chars().find_map(|character| {
        let (name, cure) = match character {
            '\u{a0}' | '\u{202f}' => ("a no-break space", "type a plain space"),
            '\u{3000}' => ("an ideographic space", "type a plain space"),
            '\u{2000}'..='\u{200a}' | '\u{205f}' => ("a typographic space", "type a plain space"),
            '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}' => ("a zero-width space", "delete it"),
            '\u{ad}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => {
                ("an invisible mark", "delete it")
            }
            '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' => ("a curly quote", "type a straight one"),
            '\u{2010}'..='\u{2015}' | '\u{2212}' => ("a typographic dash", "type `-`"),
            '\u{d7}' => ("a multiplication sign", "type `*`"),
            '\u{ff01}'..='\u{ff5e}' => ("a full-width character", "type it at half width"),
            _ => return None,
        };
        Some(format!("there is {name} (U+{:04X}) here; {cure}", u32::from(character)))
    })
}

#[cfg(test)]
mod tests {
    use super::plain_words;

    #[test]
    fn no_type_of_rust_is_named_and_the_authors_text_is_kept() {
        for (message, plain) in [
            ("invalid type: string \"x\", expected f64", "invalid type: string \"x\", expected a number"),
            ("invalid type: sequence, expected struct Unit", "invalid type: list, expected a table"),
            ("invalid type: null, expected f64 at line 1", "invalid type: null, expected a number at line 1"),
            (
                "invalid type: string \"a, expected f64\", expected a boolean",
                "invalid type: string \"a, expected f64\", expected true or false",
            ),
        ] {
            assert_eq!(plain_words(message), plain);
        }
    }
}
