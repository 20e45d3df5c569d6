//! How a run went, stage by stage.

use super::breakdown::Breakdown;
use super::ranks;
use crate::audio::Soundtrack;
use crate::game::profile::{Profile, marks};
use crate::game::run::{RunSummary, StageSummary};
use crate::render::ui::{Style, column, label, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, difficulty_name};
use crate::shell::{Entry, Frame, List, Page, Screen, Shell, Skin, Transition};
use crate::sim::Difficulty;
use crate::words::{self, number, say, translated};

pub struct Results {
    run: RunSummary,
    menu: Menu,
}

impl Results {
    pub fn new(run: RunSummary) -> Self {
        Self { run, menu: Menu::inert() }
    }
}

impl Screen<Profile> for Results {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        match self.menu.navigate(shell, self.run.summaries.len()) {
            Some(Nav::Confirm | Nav::Back) => Transition::replace(Breakdown::new(self.run.clone())),
            _ => Transition::Stay,
        }
    }

    fn music(&self, skin: &Skin) -> Option<Soundtrack> {
        Some(if self.run.is_whole_dive() { &skin.ending_music } else { &skin.music }.clone())
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let RunSummary { score, place, all_scores, summaries } = &self.run;
        let standing =
            place.map(|place| if place == 0 { say!("new-best") } else { say!("place", number = place + 1) });
        let standing = words::list(
            Difficulty::named(&score.board.difficulty).map(difficulty_name).into_iter().chain(standing),
        );
        let standing = label(
            &standing,
            Style::LABEL.color(if place.is_some() { theme::accent() } else { theme::dim() }).centred(),
        );
        let points = text(
            ranks::with_rank(profile, &score.board, score.points),
            Style::HEADING.color(theme::reward()).centred(),
        );
        let before =
            (all_scores.len() > 1).then(|| say!("score-before", points = number(all_scores[0].points)));
        let entry = |row: usize| {
            let [points, others @ ..] = summaries[row].figures();
            Entry {
                details: others.map(|figure| text(figure, Style::BODY)).into(),
                value: text(points, Style::BODY.color(theme::reward())),
                ..Entry::new(translated(&summaries[row].stage), Style::LARGE)
            }
        };
        let mut list = List::new(summaries.len(), entry);
        (list.heads, list.anchor) = (StageSummary::LABELS.map(|id| say!(id)).into(), 1.0);
        list.heads.rotate_left(1);
        let page = Page::new(frame, say!(if score.cleared { "cleared" } else { "results" }), 900.0);
        let page = page
            .one_way()
            .confirm("go-on")
            .tap("tap-to-go-on")
            .above(column(0.0, [standing, points.lines(1)]));
        page.note(words::list([marks(score.continues, score.speed)].into_iter().chain(before)))
            .list(&mut self.menu, list);
    }
}
