//! How to practise the stage or phase that has been chosen. Each change is remembered.

use super::Play;
use crate::audio::Effect;
use crate::game::profile::{PracticeSetup, Profile};
use crate::game::run::{PracticeTarget, RunPlan};
use crate::render::ui::{Style, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, stepper, wrap_index};
use crate::shell::{Entry, Frame, Hotspots, List, Page, Screen, Shell, Transition};
use crate::words::{self, say, translated};

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Start,
    Guide,
    WhenHit,
    Ship,
    Power,
    Lives,
    Bombs,
    Speed,
}

/// Each has the id of its message.
const ROWS: [(Row, &str); 8] = [
    (Row::Start, "setup-start"),
    (Row::Guide, "setup-guide"),
    (Row::WhenHit, "setup-when-hit"),
    (Row::Ship, "setup-ship"),
    (Row::Power, "setup-power"),
    (Row::Lives, "setup-lives"),
    (Row::Bombs, "setup-bombs"),
    (Row::Speed, "setup-speed"),
];

pub struct PracticeSetupScreen {
    menu: Menu,
    target: PracticeTarget,
    /// Each with the way in which it changes its row. A click on a name only chooses the row.
    arrows: Hotspots<isize>,
}

impl PracticeSetupScreen {
    pub fn new(target: PracticeTarget) -> Self {
        Self { menu: Menu::default(), target, arrows: Hotspots::default() }
    }

    /// `by` is 1 or -1.
    fn change(&self, row: Row, by: isize, profile: &mut Profile) {
        let (mut setup, most_power) =
            (profile.progress.practice(), self.target.level.rules().player.max_power);
        // They go round from "As usual", through the values, and back to it.
        let step = |value: &mut Option<u32>, values: &mut dyn Iterator<Item = u32>| {
            let mut choices = Vec::from_iter([None].into_iter().chain(values.map(Some)));
            choices.dedup();
            let now = choices.iter().position(|choice| choice == value).unwrap_or(0);
            *value = choices[wrap_index(now, by, choices.len())];
        };
        match row {
            Row::Start => return,
            Row::Ship => {
                return profile.choose_ship(wrap_index(
                    profile.ship_index(),
                    by,
                    profile.campaign.ships.len(),
                ));
            }
            Row::Guide => setup.shows_guide ^= true,
            Row::WhenHit => setup.retries_on_hit ^= true,
            Row::Power => step(&mut setup.power, &mut (0..=4).map(|quarters| most_power * quarters / 4)),
            Row::Lives => step(
                &mut setup.lives,
                &mut (0..=PracticeTarget::MOST_IN_STOCK).chain([PracticeTarget::ENDLESS]),
            ),
            Row::Bombs => step(&mut setup.bombs, &mut (0..=PracticeTarget::MOST_IN_STOCK)),
            Row::Speed => step(&mut setup.speed, &mut (PracticeTarget::SLOWEST..=100).step_by(10)),
        }
        profile.progress.change(|progress| progress.set_up_practice(setup));
    }
}

impl Row {
    fn value(self, profile: &Profile) -> Option<String> {
        let PracticeSetup { power, lives, bombs, speed, shows_guide, retries_on_hit } =
            profile.progress.practice();
        let count = |value: Option<u32>| value.map_or_else(|| say!("as-usual"), words::number);
        Some(match self {
            Self::Start => return None,
            Self::Guide => say!(if shows_guide { "on" } else { "off" }),
            Self::WhenHit => say!(if retries_on_hit { "retry" } else { "play-on" }),
            Self::Ship => translated(&profile.ship().name()),
            Self::Lives if lives == Some(PracticeTarget::ENDLESS) => say!("endless"),
            Self::Power => count(power),
            Self::Lives => count(lives),
            Self::Bombs => count(bombs),
            Self::Speed => speed.map_or_else(|| count(None), |percent| say!("percent", percent = percent)),
        })
    }
}

impl Screen<Profile> for PracticeSetupScreen {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate(shell, ROWS.len());
        let arrow = self.arrows.take_click(shell);
        match (ROWS[self.menu.chosen].0, nav) {
            (_, Some(Nav::Back)) => return Transition::Back,
            (Row::Start, Some(Nav::Confirm)) => {
                let (setup, difficulty) = (profile.progress.practice(), profile.difficulty());
                let plan = self
                    .target
                    .with_ship_of(profile)
                    .map(|target| RunPlan::practice(target, setup, difficulty));
                return Transition::Replace(Play::of(plan, shell, profile));
            }
            (Row::Start, _) | (_, None) => {}
            _ if shell.controls.clicked && arrow.is_none() => {}
            (row, Some(nav)) => {
                self.change(row, arrow.unwrap_or(if nav == Nav::Left { -1 } else { 1 }), profile);
                shell.audio.play(Effect::MenuMove, 0.0);
            }
        }
        Transition::Stay
    }

    fn draw_scene(&mut self, frame: &mut Frame, _: &Profile) {
        frame.draw_background(
            &frame.background_round(&self.target.level.program().backgrounds[0]),
            0.0,
            0.35,
        );
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let entry = |number: usize| {
            let (row, id) = ROWS[number];
            let style = if row == Row::Start { Style::LARGE.color(theme::reward()) } else { Style::LARGE };
            let value = row
                .value(profile)
                .map(|value| stepper(frame.ui, text(value, Style::BODY.centred()), &self.arrows));
            Entry { value: value.unwrap_or_default(), note: words::note(id), ..Entry::new(say!(id), style) }
        };
        let page = Page::new(frame, translated(self.target.name()), 660.0)
            .hint(&["Left", "Right"], "change")
            .confirm("choose");
        page.list(&mut self.menu, List::new(ROWS.len(), entry));
    }
}
