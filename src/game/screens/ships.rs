//! Choosing a ship, while the one under the cursor shows its guns.

use super::{Play, ranks};
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::level::Level;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::ui::{Style, inset, text, theme};
use crate::render::{Camera, FieldView, Options};
use crate::shell::clock::{Clock, FrameTicks};
use crate::shell::controls::Nav;
use crate::shell::menu::Menu;
use crate::shell::{Entry, Frame, List, Page, Screen, Shell, Transition};
use crate::sim::{Game, Input, Setup, Stock};
use crate::words::{say, translated};

/// For so long the ship is unfocused, and then for as long focused.
const STANCE_TICKS: Tick = 2 * TICKS_PER_SECOND;

pub struct ShipSelect {
    menu: Menu,
    demo: Demo,
    course: Course,
}

/// A ship at full power, alone in an empty field.
struct Demo {
    ship: usize,
    game: Game,
    view: FieldView,
    clock: Clock,
    lag: f32,
}

impl Demo {
    fn new(profile: &Profile, ship: usize) -> Self {
        let rules = profile.campaign.rules_with(&profile.campaign.ships[ship]);
        let carried = Some(Stock::with_full_power(&rules));
        let level = Level::empty(rules);
        let game = Game::with_setup(&level, Setup { carried, ..Setup::default() });
        Self { ship, game, view: FieldView::new(&level), clock: Clock::default(), lag: 0.0 }
    }

    fn is_focused(&self) -> bool {
        self.game.tick() / STANCE_TICKS % 2 == 1
    }

    fn advance(&mut self, seconds: f64) {
        let FrameTicks { ticks, lag } = self.clock.advance(seconds, 100);
        self.lag = lag;
        for _ in 0..ticks {
            let focus = if self.is_focused() { Input::FOCUS } else { 0 };
            self.game
                .step(Input::new(0, 0, Input::FIRE | focus))
                .expect("an empty level has nothing to fail");
        }
    }
}

impl ShipSelect {
    pub fn new(profile: &Profile, course: Course) -> Self {
        Self { course, menu: Menu::at(profile.ship_index()), demo: Demo::new(profile, profile.ship_index()) }
    }
}

impl Screen<Profile> for ShipSelect {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let nav = self.menu.navigate_showing(shell, profile.campaign.ships.len());
        if self.demo.ship != self.menu.chosen {
            self.demo = Demo::new(profile, self.menu.chosen);
        }
        self.demo.advance(shell.elapsed);
        match nav {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => {
                profile.choose_ship(self.menu.chosen);
                Transition::Replace(Play::of(self.course.plan(profile), shell, profile))
            }
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, ships) = (frame.ui, &profile.campaign.ships);
        let entry = |row: usize| {
            let best = ranks::best(profile, &self.course.board(profile.difficulty()).of_ship(&ships[row]));
            Entry {
                value: text(best.unwrap_or_default(), Style::BODY.color(theme::reward())),
                note: translated(&ships[row].description),
                ..Entry::new(translated(&ships[row].name()), Style::LARGE)
            }
        };
        let stance = say!(if self.demo.is_focused() { "ship-focused" } else { "ship-unfocused" });
        let Demo { game, view, lag, .. } = &mut self.demo;
        let page = Page::new(frame, say!("ship"), 900.0).confirm("begin").tap("tap-ship").picture(
            view.field(),
            |field| {
                ui.outline(inset(field, -2.0), 3.0, theme::with_opacity(theme::accent(), 0.4));
                let options = Options { dimming: 1.0, ..frame.settings.visuals() };
                view.draw(game, &Camera::fit(view.field(), ui.on_screen(field)), *lag, &options);
                text(stance, Style::SMALL.centred().shadowed()).take_top(ui, &mut inset(field, 4.0));
            },
        );
        page.list(&mut self.menu, List::new(ships.len(), entry));
    }
}
