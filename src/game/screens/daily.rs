//! Today's run, before it is played.

use macroquad::math::{Rect, Vec2, vec2};

use super::Play;
use super::difficulty_tabs::DifficultyTabs;
use crate::campaign::Remix;
use crate::game::date;
use crate::game::profile::Profile;
use crate::game::run::RunPlan;
use crate::level::Error;
use crate::platform::time;
use crate::render::ui::{Illustration, Style, around, grouped, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row};
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Screen, Shell, Transition, page};

const WIDTH: f32 = 800.0;
/// Of the legs, which are listed in a row.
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
        let day = date::day(time::since_1970() as u64);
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

impl Screen<Profile> for Daily {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate(shell, 1);
        DifficultyTabs::navigate(shell, profile, nav);
        self.plan.difficulty = profile.difficulty();
        match nav {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => Transition::open(Play::new(self.plan.clone(), shell, profile)),
            _ => Transition::Stay,
        }
    }

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let ui = &frame.ui;
        page::draw_page(
            frame,
            profile.campaign.daily_name(),
            &[DifficultyTabs::HINT, (&[frame.menu_labels()[0]], "Start")],
        );
        page::draw_footnote(
            frame,
            "The day changes at midnight, UTC. Pass on your replay to show how you did.",
        );
        DifficultyTabs::draw(frame, profile);
        let panel = page::draw_panel(frame, WIDTH, 158.0, 614.0);
        let best = self.plan.board().map_or(0, |board| profile.scores.best(&board));
        let best = if best > 0 { grouped(best) } else { "None yet".into() };
        let facts = [("DAY", &*self.day), ("SHIP", &self.ship), ("TWIST", self.twist), ("YOUR BEST", &best)];
        for (number, (label, fact)) in (0u8..).zip(facts) {
            let row = Rect { h: 44.0, ..panel }.offset(vec2(0.0, 8.0 + 44.0 * f32::from(number)));
            ui.text(label, in_row(row, 22.0), Style::LABEL);
            ui.text_within(fact, in_row(row, 170.0), row.w - 190.0, Style::BODY);
        }
        ui.rule(vec2(MIDDLE, 376.0), panel.w, theme::EDGE);
        for (number, (boss, twist)) in self.legs.iter().enumerate() {
            let x = MIDDLE + 124.0 * (number as f32 - (self.legs.len() - 1) as f32 / 2.0);
            ui.illustration(
                boss,
                (frame.now * 7.5) as usize,
                around(vec2(x, 440.0), Vec2::splat(100.0)),
                theme::TEXT,
            );
            ui.text(twist, vec2(x, 508.0), Style::SMALL.color(theme::GOLD).centred());
        }
        self.menu.draw_words(frame, vec2(MIDDLE, 546.0), &["Start"]);
    }
}
