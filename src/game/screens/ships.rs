//! Choosing a ship, while the one under the cursor shows its guns.

use macroquad::math::{Rect, vec2};

use super::Play;
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::level::Level;
use crate::math::{TICKS_PER_SECOND, Tick};
use crate::render::ui::{Style, inset, theme};
use crate::render::{Camera, FieldView, Options};
use crate::shell::clock::{Clock, FrameTicks};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Transition, page};
use crate::sim::{Game, Input, Setup, Stock};

const WIDTH: f32 = 900.0;
const FIELD: Rect = Rect { x: 716.0, y: 138.0, w: 348.0, h: 464.0 };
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
        let nav = self.menu.navigate(shell, profile.campaign.ships.len());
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

    fn portrait_area(&self) -> Rect {
        page::column(WIDTH)
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen, ships) = (&frame.ui, self.menu.chosen, &profile.campaign.ships);
        page::draw_page(frame, "Ship", &[(&[frame.menu_labels()[0]], "Start")]);
        page::draw_footnote(
            frame,
            if self.demo.is_focused() { "At full power, focused" } else { "At full power" },
        );
        let area = Rect { w: 500.0, ..page::draw_panel(frame, WIDTH, 124.0, 616.0) };
        self.menu.draw(frame, area, 464.0 / ships.len().clamp(3, 4) as f32, ships.len(), |number, row| {
            let (ship, start) = (&ships[number], in_row(row, 22.0));
            ui.name_within(
                &ship.name(),
                start - vec2(0.0, 28.0),
                row.w - 44.0,
                row_style(Style::LARGE, number == chosen),
            );
            let below = Rect::new(start.x, start.y - 8.0, row.w - 44.0, 56.0);
            ui.paragraph(&ship.description, below, Style::BODY.color(theme::MUTED));
        });
        let Demo { game, view, lag, .. } = &mut self.demo;
        ui.outline(inset(FIELD, -2.0), 3.0, theme::with_opacity(theme::ACCENT, 0.4));
        let options = Options { dimming: 1.0, ..frame.settings.visuals() };
        view.draw(game, &Camera::fit(view.field(), ui.on_screen(FIELD)), *lag, &options);
    }
}
