//! Cutting and wrapping text to a width, given the width of each character.

use std::borrow::Cow;

/// The longest start of `text` that fits `room`.
fn fitting(text: &str, room: f32, advance: impl Fn(char) -> f32) -> &str {
    let mut width = 0.0;
    let overflow = text.find(|letter| {
        // At least a little for each, so that a million marks of no width do not all fit.
        width += advance(letter).max(0.5);
        width > room
    });
    &text[..overflow.unwrap_or(text.len())]
}

/// `text`, or as much of it as fits `room` with an ellipsis.
pub fn cut(text: &str, room: f32, advance: impl Fn(char) -> f32) -> Cow<'_, str> {
    if fitting(text, room, &advance).len() == text.len() {
        return text.into();
    }
    format!("{}…", fitting(text, room - advance('…'), advance).trim_end()).into()
}

/// At most `most` lines, broken at spaces where there are any. The last is cut if the text goes on.
pub fn wrapped(text: &str, room: f32, most: usize, advance: impl Fn(char) -> f32) -> Vec<Cow<'_, str>> {
    let mut lines = Vec::new();
    let mut rest = text.trim_end();
    while !rest.is_empty() && lines.len() < most {
        let fits = fitting(rest, room, &advance);
        let end = match fits.find('\n') {
            Some(end) => end,
            None if fits.len() == rest.len() || rest[fits.len()..].starts_with([' ', '\n']) => fits.len(),
            None => fits.rfind(' ').unwrap_or(fits.len()).max(rest.ceil_char_boundary(1)),
        };
        let (line, after) = rest.split_at(end);
        rest = after.strip_prefix('\n').unwrap_or(after.trim_start_matches(' '));
        lines.push(match lines.len() + 1 == most && !rest.is_empty() {
            true => format!("{}…", fitting(line, room - advance('…'), &advance).trim_end()).into(),
            false => line.trim_end().into(),
        });
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, room: u8, most: usize, expected: &[&str]) {
        assert_eq!(wrapped(text, room.into(), most, |_| 1.0), expected);
    }

    #[test]
    fn lines_break_at_spaces_and_at_line_ends() {
        check("the deep is listening", 8, 9, &["the deep", "is", "listenin", "g"]);
        check("one\r\n\r\ntwo\r\n", 8, 9, &["one", "", "two"]);
    }

    #[test]
    fn what_does_not_fit_ends_in_an_ellipsis() {
        check("the deep is listening", 8, 1, &["the dee…"]);
        assert_eq!(cut("Méduse", 6.0, |_| 1.0), "Méduse");
        assert_eq!(cut("Méduses", 6.0, |_| 1.0), "Médus…");
    }

    #[test]
    fn no_room_and_no_width_still_end() {
        check("深海", 0, 9, &["深", "海"]);
        assert!(cut(&"\u{301}".repeat(1_000_000), 100.0, |_| 0.0).len() < 1000);
    }
}
