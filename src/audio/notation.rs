//! Reads the lines of text that music is written in.

use super::harmony::{Chord, pitch};

/// Sixteenth notes in a bar.
pub(super) const BAR: u32 = 16;
/// The amplitude of an `o` beside an `x`.
const SOFT: f32 = 0.5;

/// One note of a line. Times are in sixteenths from the start of the section.
#[derive(Debug, PartialEq)]
pub(super) struct WrittenNote {
    pub start: u32,
    pub length: u32,
    pub pitch: i32,
    pub force: f32,
}

/// The chord at each sixteenth of a text such as `Dm Bb Gm,A`, where a comma shares out a bar.
pub(super) fn chords(text: &str) -> Result<Vec<Chord>, String> {
    let mut steps = Vec::new();
    for bar in text.split_whitespace() {
        let chords = bar.split(',').map(Chord::named).collect::<Result<Vec<_>, _>>()?;
        steps.extend((0..BAR as usize).map(|step| chords[step * chords.len() / BAR as usize]));
    }
    Ok(steps)
}

/// The notes of a line, repeated for as long as `chords` lasts. Drums sound at `floor`, and notes that
/// are taken from the chord lie above it.
pub(super) fn line(text: &str, chords: &[Chord], floor: i32) -> Result<Vec<WrittenNote>, String> {
    let bars: Vec<&str> = text.split('|').collect();
    let section_bars = chords.len() / BAR as usize;
    if !section_bars.is_multiple_of(bars.len()) {
        return Err(format!("{} bars do not fill the section's {section_bars} evenly", bars.len()));
    }
    let mut reader = Reader { chords, floor, now: 0, length: 1, strokes: Vec::new() };
    for (index, bar) in bars.iter().cycle().take(section_bars).enumerate() {
        reader.bar(bar).map_err(|cause| format!("bar {}: {cause}", index + 1))?;
    }
    Ok(reader.strokes)
}

struct Reader<'a> {
    chords: &'a [Chord],
    floor: i32,
    now: u32,
    /// The last length that was written, which holds until the next.
    length: u32,
    strokes: Vec<WrittenNote>,
}

impl Reader<'_> {
    fn bar(&mut self, text: &str) -> Result<(), String> {
        let end = self.now + BAR;
        for word in text.split_whitespace() {
            let (symbol, length) = word
                .split_once(':')
                .map_or((word, Some(self.length)), |(symbol, length)| (symbol, length.parse().ok()));
            self.length = length
                .filter(|length| (1..=end - self.now).contains(length))
                .ok_or_else(|| format!("`{word}` does not fit the {} sixteenths left", end - self.now))?;
            self.symbol(symbol)?;
            self.now += self.length;
        }
        match end - self.now {
            0 => Ok(()),
            missing => Err(format!("{missing} sixteenths are missing")),
        }
    }

    fn symbol(&mut self, symbol: &str) -> Result<(), String> {
        let Self { now: start, length, floor, .. } = *self;
        let chord = self.chords[start as usize];
        let stroke = |pitch| WrittenNote { start, length, pitch, force: 1.0 };
        match (symbol, symbol.parse()) {
            (".", _) => {}
            ("-", _) => (self.strokes.iter_mut())
                .filter(|held| held.start + held.length == start)
                .for_each(|held| held.length += length),
            ("x", _) => self.strokes.push(stroke(floor)),
            ("o", _) => self.strokes.push(WrittenNote { force: SOFT, ..stroke(floor) }),
            ("*", _) => self.strokes.extend(chord.voicing(floor).map(stroke)),
            (_, Ok(degree)) => {
                let pitch = chord.degree(degree, floor).ok_or(format!("a chord has no degree {degree}"))?;
                self.strokes.push(stroke(pitch));
            }
            _ => self.strokes.push(stroke(pitch(symbol)?)),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The start, length and pitch of each note, over a floor of middle C.
    fn read(harmony: &str, text: &str) -> Result<Vec<(u32, u32, i32)>, String> {
        let strokes = line(text, &chords(harmony)?, 60)?;
        Ok(strokes.iter().map(|stroke| (stroke.start, stroke.length, stroke.pitch)).collect())
    }

    #[test]
    fn lengths_carry_on_and_ties_cross_bars() {
        let notes = read("C C", "a4:4 bb4 . f#5 | -:2 .:14").unwrap();
        assert_eq!(notes, [(0, 4, 69), (4, 4, 70), (12, 6, 78)]);
    }

    #[test]
    fn a_short_line_repeats_and_follows_the_chords() {
        let notes = read("Dm C,G7", "3:8 8").unwrap();
        assert_eq!(notes, [(0, 8, 65), (8, 8, 74), (16, 8, 64), (24, 8, 79)]);
        assert_eq!(read("F", "*:16").unwrap(), [(0, 16, 65), (0, 16, 69), (0, 16, 60)]);
    }

    #[test]
    fn mistakes_name_the_bar_and_the_cause() {
        let check = |harmony, text, expected| assert_eq!(read(harmony, text).unwrap_err(), expected);
        check("C C", "x:16 | x:12", "bar 2: 4 sixteenths are missing");
        check("C", "x:12 x", "bar 1: `x` does not fit the 4 sixteenths left");
        check("C", "h4:16", "bar 1: `h4` is not a note such as c4, f#5 or bb2");
        check("C", "2:16", "bar 1: a chord has no degree 2");
        check("C C C", "x:16 | x", "2 bars do not fill the section's 3 evenly");
        check("Cx", "x:16", "`Cx` is not a chord such as D, F#m or Bbmaj7");
    }
}
