//! Divides a line into letters of the game's typeface, and runs of other scripts, which must be shaped as a whole.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Run<'a> {
    Letter(char),
    Shaped(&'a str),
}

/// Takes the first run from `text`. `is_own` says whether the typeface has a letter.
pub fn take_run<'a>(text: &mut &'a str, is_own: impl Fn(char) -> bool) -> Option<Run<'a>> {
    let is_foreign = |letter: char| {
        !letter.is_ascii() && !letter.is_control() && (joins_the_last(letter) || !is_own(letter))
    };
    let mut letters = text.chars();
    let first = letters.next()?;
    if !is_foreign(first) && !letters.clone().next().is_some_and(joins_the_last) {
        *text = letters.as_str();
        return Some(Run::Letter(first));
    }
    // Spaces and signs between two words stay in the run, which may read from right to left.
    let mut end = first.len_utf8();
    for (start, letter) in text.char_indices().skip(1) {
        match is_foreign(letter) {
            true => end = start + letter.len_utf8(),
            false if letter.is_alphabetic() || letter.is_control() => break,
            false => {}
        }
    }
    let (run, rest) = text.split_at(end);
    *text = rest;
    Some(Run::Shaped(run))
}

/// An accent that is written apart, or a choice of the last letter's form.
fn joins_the_last(letter: char) -> bool {
    matches!(letter, '\u{300}'..='\u{36f}' | '\u{fe00}'..='\u{fe0f}')
}

#[cfg(test)]
mod tests {
    use super::Run::*;
    use super::*;

    #[test]
    fn other_scripts_and_loose_accents_are_shaped_and_the_rest_is_not() {
        let mut text = "é שני עומק 2 e\u{301}x";
        let runs: Vec<_> = std::iter::from_fn(|| take_run(&mut text, |letter| letter == 'é')).collect();
        let [space, two] = [' ', '2'].map(Letter);
        assert_eq!(
            runs,
            [Letter('é'), space, Shaped("שני עומק"), space, two, space, Shaped("e\u{301}"), Letter('x')]
        );
    }
}
