//! The game's own crowds.

use crate::levels::harness::Folder;

/// The stage, the name of the wave or phase, and a tick at which it is near its height.
pub fn crowds() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    include_str!("../../../benches/timedemo/crowds.tsv").lines().map(|line| {
        match Vec::from_iter(line.split('\t'))[..] {
            [stage, name, tick] => (stage, name, tick),
            _ => panic!("`{line}` does not have three columns"),
        }
    })
}

#[test]
fn each_stage_has_three_crowds_and_only_the_extra_one_reaches_a_million() {
    for (wanted, most) in [
        ("twilight", 0..250_000),
        ("midnight", 0..250_000),
        ("abyss", 0..250_000),
        ("hadal", 1_000_000..2_000_000),
    ] {
        let count = |(stage, name, tick)| {
            Folder::empty().run_args(&["sim", stage, "--phase", name, "--at", tick]).states()[0].bullets
        };
        let counts = Vec::from_iter(crowds().filter(|&(stage, ..)| stage == wanted).map(count));
        assert!(counts.len() >= 3 && counts.iter().all(|&count| count >= 10_000), "{wanted}: {counts:?}");
        assert!(most.contains(counts.iter().max().unwrap()), "{wanted}: {counts:?}");
    }
}
