//! Chooses the few colours that best stand for a picture's many.

pub type Colour = [u8; 3];

/// A colour of the picture, and how much it matters.
type Sample = (Colour, f64);

const SETTLING_ROUNDS: usize = 4;

/// At most `most` colours. `counts` holds each colour of the picture, with its number of pixels.
pub fn choose(counts: impl Iterator<Item = (Colour, u32)>, most: usize) -> Vec<Colour> {
    // Weighed by count alone, the open water would take every colour from the small creatures in it.
    let samples = counts.map(|(colour, count)| (colour, f64::from(count).sqrt())).collect();
    let mut groups = vec![Group::of(samples)];
    while groups.len() < most {
        groups.sort_by(|a, b| a.spread.total_cmp(&b.spread));
        let Some(widest) = groups.pop_if(|group| group.samples.len() > 1) else { break };
        groups.extend(widest.halves());
    }
    for _ in 0..SETTLING_ROUNDS {
        groups = regrouped(&groups);
    }
    groups.iter().map(|group| group.mean.map(|channel| channel.round() as u8)).collect()
}

/// Moves each sample to the group whose mean is nearest.
fn regrouped(groups: &[Group]) -> Vec<Group> {
    let mut members = vec![Vec::new(); groups.len()];
    for &sample in groups.iter().flat_map(|group| &group.samples) {
        let distance =
            |group: &Group| (0..3).map(|at| (group.mean[at] - f64::from(sample.0[at])).powi(2)).sum::<f64>();
        let nearest = groups.iter().map(distance).enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
        members[nearest.map_or(0, |(at, _)| at)].push(sample);
    }
    members.into_iter().filter(|samples| !samples.is_empty()).map(Group::of).collect()
}

struct Group {
    samples: Vec<Sample>,
    mean: [f64; 3],
    /// The channel in which the samples differ most.
    channel: usize,
    /// Their weighted squared error in that channel.
    spread: f64,
}

impl Group {
    fn of(samples: Vec<Sample>) -> Self {
        let sum = |value: &dyn Fn(Colour) -> f64| -> f64 {
            samples.iter().map(|&(colour, weight)| value(colour) * weight).sum()
        };
        let mean = [0, 1, 2].map(|at| sum(&|colour| f64::from(colour[at])) / sum(&|_| 1.0));
        let spreads = [0, 1, 2].map(|at| sum(&|colour| (f64::from(colour[at]) - mean[at]).powi(2)));
        let channel = (1..3).fold(0, |widest, at| if spreads[at] > spreads[widest] { at } else { widest });
        Self { samples, mean, channel, spread: spreads[channel] }
    }

    fn halves(self) -> [Self; 2] {
        let is_low = |(colour, _): &Sample| f64::from(colour[self.channel]) < self.mean[self.channel];
        let (low, high) = self.samples.iter().copied().partition(is_low);
        [low, high].map(Self::of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_colours_are_kept_exactly() {
        let colours = [[0, 0, 0], [0, 0, 1], [9, 200, 30], [255, 255, 255]];
        let mut chosen = choose(colours.into_iter().zip([900_000, 7, 1, 50]), 256);
        chosen.sort();
        assert_eq!(chosen, colours);
    }

    #[test]
    fn many_colours_are_covered_evenly() {
        let chosen = choose((0..=255).map(|level| ([level; 3], 1)), 16);
        assert_eq!(chosen.len(), 16);
        assert!((0..=255).all(|level| chosen.iter().any(|colour| colour[0].abs_diff(level) <= 8)));
    }
}
