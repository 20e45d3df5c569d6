//! Choosing a ship, while the one under the cursor shows its guns.

use super::{Play, ranks};
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::level::Level;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::ui::{Style, inset, narrowed, split_top, theme};
use crate::render::{Camera, FieldView, Options};
use crate::shell::clock::{Clock, FrameTicks};
use crate::shell::controls::Nav;
use crate::shell::menu::{Entry, Menu, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Transition, page};
use crate::sim::{Game, Input, Setup, Stock};

const WIDTH: f32 = 900.0;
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
        let (ui, chosen, ships) = (&frame.ui, self.menu.chosen, &profile.campaign.ships);
        let mut room = page::draw_page(frame, "Ship", &[(&[frame.menu_labels()[0]], "Start")]);
        let stance = if self.demo.is_focused() { "At full power, focused." } else { "At full power." };
        let advice = if ui.shows_hints { "" } else { " Tap the chosen ship to start." };
        page::draw_footnote(frame, &mut room, &[stance, advice].concat());
        let (area, field) = page::list_and_field(ui, page::draw_panel(frame, room, WIDTH));
        let height = (area.h / ships.len().clamp(3, 4) as f32).floor().max(76.0);
        self.menu.draw(frame, area, height, ships.len(), |number, row| {
            let (ship, is_chosen) = (&ships[number], number == chosen);
            let board = self.course.board(profile.difficulty()).of_ship(ship);
            let best = &ranks::best(profile, &board).unwrap_or_default();
            if ui.is_compact() {
                let style = row_style(Style::BODY, is_chosen);
                return Entry { title: &ship.name(), style, figure: best, details: &[&ship.description] }
                    .draw(ui, row);
            }
            let (name, below) = split_top(narrowed(split_top(row, row.h / 2.0 - 48.0).1, 22.0), 40.0);
            ui.name_within(&ship.name(), in_row(name, 0.0), name.w, row_style(Style::LARGE, is_chosen));
            ui.text(best, in_row(name, name.w), Style::BODY.color(theme::GOLD).right());
            ui.paragraph(&ship.description, below, Style::BODY.color(theme::MUTED));
        });
        let Demo { game, view, lag, .. } = &mut self.demo;
        ui.outline(inset(field, -2.0), 3.0, theme::with_opacity(theme::ACCENT, 0.4));
        let options = Options { dimming: 1.0, ..frame.settings.visuals() };
        view.draw(game, &Camera::fit(view.field(), ui.on_screen(field)), *lag, &options);
    }
}
