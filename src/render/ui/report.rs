//! Shows an error of a level or a game.

use macroquad::math::{Rect, vec2};

use super::{Style, Ui, theme};

impl Ui {
    /// An error as the terminal shows it. Its carets count on letters of one width, so they become an underline.
    /// Returns the height that it took.
    pub fn report(&self, report: &str, mut area: Rect) -> f32 {
        let top = area.y;
        let gutter = (0.1 * area.w).min(52.0);
        let style = Style::SMALL;
        let mut quoted = "";
        for line in report.lines() {
            if area.h < Style::BODY.line_height() {
                break;
            }
            let at = area.point() + vec2(gutter, style.line_height() / 2.0);
            let quote =
                line.split_once('|').filter(|(number, _)| number.trim().chars().all(char::is_numeric));
            let height = match quote.map(|(number, text)| (number.trim(), text)) {
                Some(("", "")) => 4.0,
                Some(("", marks)) => {
                    let indent = marks.len() - marks.trim_start().len();
                    let help = marks.trim_start().trim_start_matches('^');
                    let [start, end] = [indent, marks.len() - help.len()].map(|letters| {
                        self.width(&String::from_iter(quoted.chars().take(letters)), style)
                            .min(area.w - gutter)
                    });
                    self.rect(Rect::new(at.x + start, area.y, end - start, 2.0), theme::warning());
                    let below = Rect::new(at.x, area.y + 4.0, area.w - gutter, area.h - 4.0);
                    4.0 + self.paragraph(help.trim(), below, style.color(theme::reward()))
                }
                Some((number, text)) => {
                    quoted = text;
                    self.text(number, at - vec2(8.0, 0.0), style.color(theme::faint()).right());
                    self.text_within(text, at, area.w - gutter, style);
                    style.line_height()
                }
                None => match line.trim_start().strip_prefix("--> ") {
                    Some(place) => self.paragraph(place, area, style.color(theme::dim())),
                    None => {
                        let color =
                            if line.starts_with("warning") { theme::reward() } else { theme::warning() };
                        self.paragraph(line, area, Style::BODY.color(color)).max(12.0)
                    }
                },
            };
            (area.y, area.h) = (area.y + height, area.h - height);
        }
        area.y - top
    }
}
