//! Today's run, before it is played.

use macroquad::color::WHITE;

use super::difficulty_tabs::DifficultyTabs;
use super::{ErrorScreen, Play};
use crate::campaign::Remix;
use crate::game::date;
use crate::game::profile::Profile;
use crate::game::run::RunPlan;
use crate::level::Error;
use crate::platform::time;
use crate::render::ui::{Illustration, Style, column, label, picture, row, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::Menu;
use crate::shell::{Frame, Screen, Shell, Transition};
use crate::words::{number, say, translated};

/// Of the legs.
const MOST_SHOWN: usize = 6;

pub struct Daily {
    menu: Menu,
    tabs: DifficultyTabs,
    plan: RunPlan,
    /// The day, and how it differs from others.
    day: String,
    twist: &'static str,
    ship: String,
    /// The boss of each leg, and its twist.
    legs: Vec<(Illustration, Option<&'static str>)>,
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
            tabs: DifficultyTabs::default(),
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
                Err(error) => Transition::replace(ErrorScreen::new("cannot-play-run", error)),
            };
        }
        let nav = self.menu.navigate(shell, 1);
        self.tabs.navigate(shell, profile, nav);
        self.plan.difficulty = profile.difficulty();
        match nav {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => Transition::open(Play::new(self.plan.clone(), shell, profile)),
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let best = self.plan.board().map_or(0, |board| profile.scores.best(&board));
        let best = if best > 0 { number(best) } else { say!("none-yet") };
        let facts = [("day", self.day.clone()), ("ship", translated(&self.ship)), ("best", best)];
        let facts =
            facts.map(|(id, fact)| row(8.0, [label(&say!(id), Style::LABEL), text(fact, Style::BODY)]));
        let twist = text(say!(self.twist), Style::BODY.color(theme::reward()).centred());
        let legs = self.legs.iter().map(|(boss, twist)| {
            let art = picture(0.0, (frame.ui.page().w / 8.0).max(96.0), |ui, place| {
                ui.illustration(boss, (frame.now * 7.5) as usize, place, WHITE)
            });
            let twist = text(twist.map(|id| say!(id)).unwrap_or_default(), Style::SMALL.dim().centred());
            column(0.0, [art, twist.least(0.0, 24.0)]).least(96.0, 0.0).grow()
        });
        let start = self.menu.words(frame, vec![say!("begin")]);
        let body = [row(24.0, facts).anchored(0.5), twist, row(6.0, legs).optional(), start];
        let page = self
            .tabs
            .page(frame, profile.campaign.daily_name(), 800.0, profile)
            .confirm("begin")
            .note(say!("daily-advice"));
        page.show(column(frame.ui.spacing().padding.y * 2.0, body));
    }
}
