//! How to practise the stage or phase that has been chosen. Each change is remembered.

use macroquad::math::{Rect, Vec2};

use super::Play;
use crate::audio::Effect;
use crate::game::profile::{PracticeSetup, Profile};
use crate::game::run::{PracticeTarget, RunPlan};
use crate::render::ui::{Style, TARGET, split_left, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style, wrap_index};
use crate::shell::{Frame, Hotspots, Screen, Shell, Transition, page};

const WIDTH: f32 = 660.0;
const ROW_HEIGHT: f32 = 61.0;

/// It displays as the screen calls it.
#[derive(Clone, Copy, PartialEq, strum::Display, strum::VariantArray)]
enum Row {
    Start,
    #[strum(to_string = "Show me")]
    Guide,
    #[strum(to_string = "When hit")]
    WhenHit,
    Ship,
    Power,
    Lives,
    Bombs,
    Speed,
}

const ROWS: &[Row] = <Row as strum::VariantArray>::VARIANTS;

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
        let number =
            |value: Option<u32>, unit| value.map_or("As usual".into(), |value| format!("{value}{unit}"));
        Some(match self {
            Self::Start => return None,
            Self::Guide => if shows_guide { "On" } else { "Off" }.into(),
            Self::WhenHit => if retries_on_hit { "Retry" } else { "Play on" }.into(),
            Self::Ship => profile.ship().name(),
            Self::Lives if lives == Some(PracticeTarget::ENDLESS) => "Endless".into(),
            Self::Power => number(power, ""),
            Self::Lives => number(lives, ""),
            Self::Bombs => number(bombs, ""),
            Self::Speed => number(speed, "%"),
        })
    }

    fn note(self) -> &'static str {
        match self {
            Self::Start => "After a hit, one press takes you back five seconds.",
            Self::Guide => "A ghost flies beside you, dodging as a good player would.",
            Self::WhenHit => "Retry starts again by itself, unless a bomb saves the ship.",
            Self::Ship => "It is also the one that the next run offers first.",
            Self::Power => "As usual is full, except at the very start of the game.",
            Self::Lives => "Spare ships, besides the one in play. They can be endless.",
            Self::Bombs => "Those that you start with.",
            Self::Speed => "As usual is the game speed in Options.",
        }
    }
}

impl Screen<Profile> for PracticeSetupScreen {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate(shell, ROWS.len());
        let arrow = self.arrows.take_click(shell);
        match (ROWS[self.menu.chosen], nav) {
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
        let (ui, chosen) = (&frame.ui, self.menu.chosen);
        let mut room = page::draw_page(
            frame,
            self.target.name(),
            &[(&["Left", "Right"], "Change"), (&[frame.menu_labels()[0]], "Choose")],
        );
        page::draw_footnote(frame, &mut room, ROWS[chosen].note());
        let area = page::draw_short_panel(frame, room, WIDTH, ROW_HEIGHT * ROWS.len() as f32);
        self.menu.draw(
            frame,
            area,
            ROW_HEIGHT.min(area.h / ROWS.len() as f32 - 0.01),
            ROWS.len(),
            |number, row| {
                let (name, style) = (ROWS[number].to_string(), row_style(Style::LARGE, number == chosen));
                let Some(value) = ROWS[number].value(profile) else {
                    ui.text(&name, row.center(), style.color(theme::GOLD).centred());
                    return;
                };
                let (left, right) = split_left(row, row.w - (0.58 * row.w).min(280.0));
                ui.name_within(&name, in_row(left, 0.035 * row.w), left.w - 12.0, style);
                ui.name_within(
                    &value,
                    right.center(),
                    right.w - 2.0 * TARGET,
                    row_style(Style::BODY, number == chosen).centred(),
                );
                for way in [Vec2::NEG_X, Vec2::X] {
                    ui.arrow(right.center() + way * (right.w - TARGET) / 2.0, way, 12.0, theme::MUTED);
                }
                self.arrows.add(Rect { x: right.x - 12.0, w: right.w / 2.0, ..row }, -1);
                self.arrows.add(right, 1);
            },
        );
    }
}
