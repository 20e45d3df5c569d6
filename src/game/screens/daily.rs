//! Today's run, before it is played.

use macroquad::math::{Rect, vec2};

use super::difficulty_tabs::DifficultyTabs;
use super::{ErrorScreen, Play};
use crate::campaign::Remix;
use crate::game::date;
use crate::game::profile::Profile;
use crate::game::run::RunPlan;
use crate::level::Error;
use crate::platform::time;
use crate::render::ui::{
    Illustration, Style, grid_cell, grouped, inset, narrowed, split_left, split_top, theme,
};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, WORD_HEIGHT, in_row};
use crate::shell::{Frame, Screen, Shell, Transition, page};

const WIDTH: f32 = 800.0;
/// Of the legs.
const MOST_SHOWN: usize = 6;

pub struct Daily {
    menu: Menu,
    plan: RunPlan,
    /// The day, and how it differs from others.
    day: String,
    twist: &'static str,
    ship: String,
    /// The boss of each leg, and its twist.
    legs: Vec<(Illustration, &'static str)>,
}

impl Daily {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let day = today();
        let remix = Remix::daily(&profile.campaign, &day)?;
        let legs = remix.legs.iter().take(MOST_SHOWN).map(|leg| {
            let program = leg.level.program();
            (Illustration::of_sprite(program, program.bosses[0].body.sprite), leg.twist)
        });
        let (legs, twist, ship) = (legs.collect(), remix.twist, remix.legs[0].level.rules().ship.name());
        Ok(Self {
            menu: Menu::default(),
            plan: RunPlan::remix(remix, profile.difficulty()),
            day,
            twist,
            ship,
            legs,
        })
    }
}

fn today() -> String {
    date::day(time::since_1970() as u64)
}

impl Screen<Profile> for Daily {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        if self.day != today() {
            return match Self::new(profile) {
                Ok(next_day) => Transition::replace(next_day),
                Err(error) => Transition::replace(ErrorScreen::new("This run cannot be played", error)),
            };
        }
        let nav = self.menu.navigate(shell, 1);
        DifficultyTabs::navigate(shell, profile, nav);
        self.plan.difficulty = profile.difficulty();
        match nav {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => Transition::open(Play::new(self.plan.clone(), shell, profile)),
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let hints = [DifficultyTabs::HINT, (&[frame.menu_labels()[0]], "Start")];
        let (ui, mut room) = (frame.ui, page::draw_page(frame, profile.campaign.daily_name(), &hints));
        page::draw_footnote(
            frame,
            &mut room,
            "The day changes at midnight, UTC. Pass on your replay to show how you did.",
        );
        DifficultyTabs::draw(frame, &mut room, profile);
        let panel = page::draw_panel(frame, room, WIDTH);
        let (facts, legs, start) = if panel.h < 330.0 {
            let (left, right) = split_left(panel, 0.58 * panel.w);
            let (legs, start) = split_top(right, panel.h - WORD_HEIGHT);
            (left, legs, start)
        } else {
            let (facts, rest) = split_top(panel, 190.0);
            let (legs, start) = split_top(rest, rest.h - WORD_HEIGHT - 6.0);
            ui.rule(vec2(page::MIDDLE, legs.y), legs.w, theme::EDGE);
            (facts, inset(legs, 8.0), start)
        };
        self.draw_facts(frame, profile, narrowed(facts, if ui.is_compact() { 6.0 } else { 22.0 }));
        self.draw_legs(frame, legs);
        self.menu.draw_words(frame, start, &["Start"]);
    }
}

impl Daily {
    fn draw_facts(&self, frame: &Frame, profile: &Profile, area: Rect) {
        let best = self.plan.board().map_or(0, |board| profile.scores.best(&board));
        let best = if best > 0 { grouped(best) } else { "None yet".into() };
        let facts = [("DAY", &*self.day), ("SHIP", &self.ship), ("BEST", &best), ("TWIST", self.twist)];
        let (ui, style) = (frame.ui, if area.w < 600.0 { Style::SMALL } else { Style::BODY });
        // The last has room for a second line.
        let rows = Rect { h: area.h - 10.0, ..area };
        for (number, (label, fact)) in facts.into_iter().enumerate() {
            let (left, right) =
                split_left(grid_cell(rows, [1, facts.len()], number), 68f32.max(0.16 * area.w));
            ui.text(label, in_row(left, 0.0), Style::LABEL);
            let line = style.line_height();
            ui.paragraph(fact, Rect { y: right.center().y - line / 2.0, h: 2.1 * line, ..right }, style);
        }
    }

    fn draw_legs(&self, frame: &Frame, area: Rect) {
        let columns = if area.w > 3.0 * area.h { self.legs.len() } else { self.legs.len().div_ceil(2) };
        for (number, (boss, twist)) in self.legs.iter().enumerate() {
            let cell = grid_cell(area, [columns, self.legs.len().div_ceil(columns)], number);
            let (picture, caption) = split_top(cell, cell.h - 22.0);
            frame.ui.illustration(
                boss,
                (frame.now * 7.5) as usize,
                narrowed(picture, 0.08 * cell.w),
                theme::TEXT,
            );
            frame.ui.text(twist, caption.center(), Style::SMALL.color(theme::GOLD).centred());
        }
    }
}
