//! Where a run's points came from, and what was missed.

use strum::VariantArray;

use super::name_entry::NameEntry;
use crate::audio::Soundtrack;
use crate::game::profile::Profile;
use crate::game::run::{RunSummary, StageSummary};
use crate::render::ui::{Style, bar, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::Menu;
use crate::shell::{Entry, Frame, List, Page, Screen, Shell, Skin, Transition};
use crate::sim::Source;
use crate::words::{number, say};

pub struct Breakdown {
    run: RunSummary,
    menu: Menu,
    rows: Vec<Row>,
}

enum Row {
    Points(Source),
    Heading(&'static str),
    Miss(&'static str, u64),
}

fn sum(run: &RunSummary, figure: impl Fn(&StageSummary) -> u64) -> u64 {
    run.summaries.iter().map(figure).fold(0, u64::saturating_add)
}

fn points_from(run: &RunSummary, source: Source) -> u64 {
    sum(run, |stage| stage.ledger.points[source as usize])
}

impl Breakdown {
    /// What did not happen is left out.
    pub fn new(run: RunSummary) -> Self {
        let misses = [
            ("missed-bonuses", sum(&run, |stage| stage.missed_bonuses().into())),
            ("missed-worth", sum(&run, |stage| stage.ledger.missed_bonuses)),
            ("missed-in-time", sum(&run, |stage| stage.ledger.forfeited)),
            ("missed-multipliers", sum(&run, |stage| stage.broken_chains.into())),
            ("missed-enemies", sum(&run, |stage| stage.ledger.escaped_units.into())),
            ("missed-items", sum(&run, |stage| stage.ledger.sunk_items.into())),
        ];
        let misses = Vec::from_iter(
            misses.into_iter().filter(|&(_, count)| count > 0).map(|(id, count)| Row::Miss(id, count)),
        );
        let sources =
            Source::VARIANTS.iter().copied().filter(|&source| points_from(&run, source) > 0).map(Row::Points);
        let heading = Row::Heading(if misses.is_empty() { "missed-nothing" } else { "missed" });
        Self { rows: sources.chain([heading]).chain(misses).collect(), run, menu: Menu::inert() }
    }
}

fn entry<'a>(run: &RunSummary, row: &Row) -> Entry<'a> {
    let figure = |title, count| Entry {
        value: text(number::<u64>(count), Style::BODY),
        ..Entry::new(title, Style::BODY.color(theme::dim()))
    };
    match *row {
        Row::Heading(id) => Entry::new(say!(id).to_uppercase(), Style::LABEL.color(theme::accent())),
        Row::Miss(id, count) => figure(say!(id), count),
        Row::Points(source) => {
            let best = run.summaries.iter().map(|stage| stage.best_multiplier).max().unwrap_or(1);
            let title = match source {
                Source::Flares => {
                    say!("from-flares", count = sum(run, |stage| stage.flares.into()), best = best)
                }
                Source::Bonuses => say!("from-bonuses"),
                Source::Creatures => say!("from-enemies"),
                Source::Pearls => say!("from-items"),
                Source::Grazes => say!("from-grazes"),
                Source::Cleared => say!("from-cleared"),
                Source::Feats => say!("from-feats"),
            };
            let (points, total) = (points_from(run, source), sum(run, |stage| stage.ledger.earned()));
            let color = if source == Source::Flares { theme::reward() } else { theme::accent() };
            Entry { details: vec![bar(170.0, points as f32 / total as f32, color)], ..figure(title, points) }
        }
    }
}

impl Screen<Profile> for Breakdown {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        match self.menu.navigate(shell, self.rows.len()) {
            Some(Nav::Confirm | Nav::Back) => NameEntry::of(self.run.all_scores.clone(), profile)
                .map_or(Transition::Back, Transition::replace),
            _ => Transition::Stay,
        }
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        None
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let note = if self.run.score.continues > 0 { say!("breakdown-continued") } else { String::new() };
        let page = Page::new(frame, say!("breakdown"), 680.0)
            .one_way()
            .confirm("go-on")
            .tap("tap-to-go-on")
            .note(note);
        page.list(&mut self.menu, List::new(self.rows.len(), |row| entry(&self.run, &self.rows[row])));
    }
}
