//! Pitches and chords, by name. Pitches are in semitones, with middle C at 60.

/// The pitch of a name such as `c4`, `f#5` or `bb2`.
pub(super) fn pitch(name: &str) -> Result<i32, String> {
    pitch_class(name)
        .and_then(|(class, octave)| Some(class + 12 * (i32::from(octave.parse::<u8>().ok()?) + 1)))
        .ok_or_else(|| format!("`{name}` is not a note such as c4, f#5 or bb2"))
}

/// The semitones above C of the letter and accidental that `name` starts with, and the rest of it.
fn pitch_class(name: &str) -> Option<(i32, &str)> {
    let (letter, rest) = name.split_at_checked(1)?;
    let class = "c d ef g a b".find(letter.to_ascii_lowercase().as_str())? as i32;
    Some(match rest.split_at_checked(1) {
        Some(("#", rest)) => (class + 1, rest),
        Some(("b", rest)) => (class - 1, rest),
        _ => (class, rest),
    })
}

#[derive(Clone, Copy)]
pub(super) struct Chord {
    root: i32,
    /// Semitones above the root, rising.
    intervals: &'static [i32],
}

impl Chord {
    /// The chord of a name such as `D`, `F#m` or `Bbmaj7`.
    pub fn named(name: &str) -> Result<Self, String> {
        let unknown = || format!("`{name}` is not a chord such as D, F#m or Bbmaj7");
        let (root, kind) = pitch_class(name).ok_or_else(unknown)?;
        let intervals: &[i32] = match kind {
            "" => &[0, 4, 7],
            "m" => &[0, 3, 7],
            "sus4" => &[0, 5, 7],
            "7" => &[0, 4, 7, 10],
            "m7" => &[0, 3, 7, 10],
            "maj7" => &[0, 4, 7, 11],
            "m7b5" => &[0, 3, 6, 10],
            "dim7" => &[0, 3, 6, 9],
            _ => return Err(unknown()),
        };
        Ok(Self { root, intervals })
    }

    /// The pitch of a degree (1, 3, 5, 7, 8, 10, 12, 14 or 15) over the first root from `floor` up.
    /// A chord with no seventh gives its octave for one.
    pub fn degree(self, degree: u8, floor: i32) -> Option<i32> {
        let steps = degree.checked_sub(1).filter(|steps| *steps < 15 && steps % 7 % 2 == 0)?;
        let interval = self.intervals.get(usize::from(steps % 7 / 2)).unwrap_or(&12);
        Some(lift(self.root, floor) + interval + 12 * i32::from(steps / 7))
    }

    /// All its notes, inverted to lie in the octave from `floor` up, so that voices move by small steps.
    pub fn voicing(self, floor: i32) -> impl Iterator<Item = i32> {
        self.intervals.iter().map(move |interval| lift(self.root + interval, floor))
    }
}

/// The first pitch from `floor` up that has this pitch class.
fn lift(class: i32, floor: i32) -> i32 {
    floor + (class - floor).rem_euclid(12)
}
