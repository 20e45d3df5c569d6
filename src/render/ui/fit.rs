//! Wraps and cuts text to a width, at the places where its language allows that.

use std::borrow::Cow;

use unicode_linebreak::{BreakOpportunity, linebreaks};

/// Sums of advances differ by rounding, so text that was measured to fit must be let off so much.
const SLACK: f32 = 0.01;

/// Returns at most `most` lines, of which the last ends in an ellipsis if the text goes on.
///
/// `advances` has the first byte and the width of each glyph, in the order of the text.
pub fn wrapped<'a>(
    text: &'a str,
    advances: &[(usize, f32)],
    ellipsis: f32,
    room: f32,
    most: usize,
) -> Vec<Cow<'a, str>> {
    let text = text.trim_end();
    // The longest stretch from `start` that fits ends at this byte.
    let fitting = |start: usize, room: f32| {
        let (mut glyphs, mut width) =
            (advances[advances.partition_point(|&(byte, _)| byte < start)..].iter(), 0.0);
        let overflow = glyphs.find(|&&(_, advance)| {
            width += advance;
            width > room + SLACK
        });
        overflow.map_or(text.len(), |&(byte, _)| byte.min(text.len()))
    };
    let (mut lines, mut start) = (Vec::new(), 0);
    while start < text.len() && lines.len() < most {
        let limit = fitting(start, room);
        let mut end = limit.max(text.ceil_char_boundary(start + 1));
        for (length, kind) in linebreaks(&text[start..]) {
            if start + text[start..start + length].trim_end().len() > limit {
                break;
            }
            end = start + length;
            if kind == BreakOpportunity::Mandatory {
                break;
            }
        }
        lines.push(match lines.len() + 1 == most && end < text.len() {
            true => format!(
                "{}…",
                text[start..fitting(start, room - ellipsis)].lines().next().unwrap_or("").trim_end()
            )
            .into(),
            false => text[start..end].trim_end().into(),
        });
        start = end;
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(text: &str, room: u8, most: usize, expected: &[&str]) {
        let advances = Vec::from_iter(text.char_indices().map(|(byte, _)| (byte, 1.0)));
        assert_eq!(wrapped(text, &advances, 1.0, room.into(), most), expected);
    }

    #[test]
    fn lines_break_at_spaces_and_at_line_ends() {
        check("the deep is listening", 8, 9, &["the deep", "is", "listenin", "g"]);
        check("one\r\n\r\ntwo\r\n", 8, 9, &["one", "", "two"]);
    }

    #[test]
    fn japanese_breaks_between_letters_but_never_before_a_full_stop() {
        check("深い海の光。見える", 5, 9, &["深い海の", "光。見える"]);
    }

    #[test]
    fn what_does_not_fit_ends_in_an_ellipsis() {
        check("the deep is listening", 8, 1, &["the dee…"]);
        check("Méduse", 6, 1, &["Méduse"]);
        check("Méduses", 6, 1, &["Médus…"]);
    }

    #[test]
    fn no_room_still_ends() {
        check("深海", 0, 9, &["深", "海"]);
    }
}
