//! The stages and boss phases that have been reached, with the record of each.

use macroquad::math::{Rect, Vec2};

use crate::app::controls::Nav;
use crate::app::menu::{self, Menu, Tabs, in_row, lit};
use crate::app::play::Drill;
use crate::app::saves::Progress;
use crate::app::{App, Flow, Plan, Play, Screen};
use crate::level::Error;
use crate::render::ui::{Style, around, theme};

const WIDTH: f32 = 800.0;
const TRIES_X: f32 = -170.0;
const CLEAN_X: f32 = -22.0;

pub struct Practice {
    menu: Menu,
    drills: Vec<Drill>,
}

impl Practice {
    pub fn new() -> Result<Self, Error> {
        Ok(Self { menu: Menu::default(), drills: Drill::all()? })
    }

    /// The first stage is open from the start.
    fn is_open(&self, number: usize, progress: &Progress) -> bool {
        number == 0 || progress.has_reached(&self.drills[number].challenge(Default::default()))
    }
}

impl Screen for Practice {
    fn update(&mut self, app: &mut App) -> Flow {
        let nav = self.menu.navigate(app, self.drills.len());
        Tabs::navigate(app, nav);
        match nav {
            Some(Nav::Back) => Flow::Back,
            Some(Nav::Confirm) if self.is_open(self.menu.chosen, &app.saves.progress) => {
                let plan = Plan::practice(self.drills[self.menu.chosen].clone(), app.difficulty);
                Flow::Open(Play::of(Ok(plan), app))
            }
            _ => Flow::Stay,
        }
    }

    fn draw_scene(&mut self, app: &mut App) {
        app.draw_water(self.drills[self.menu.chosen].level.program().background, 0.0, 0.35);
    }

    fn core(&self) -> Rect {
        menu::column(WIDTH)
    }

    fn draw(&mut self, app: &App) {
        let (ui, chosen, progress) = (&app.ui, self.menu.chosen, &app.saves.progress);
        let open: Vec<_> = (0..self.drills.len()).map(|number| self.is_open(number, progress)).collect();
        menu::draw_page(app, "Practice", &[Tabs::HINT, (&[app.controls.menu_labels()[0]], "Start")]);
        menu::draw_footnote(
            app,
            match open[chosen] {
                true => "A clean clear has no hit and no bomb.",
                false => "Reach it once, on any difficulty, to practise it.",
            },
        );
        Tabs::draw(app);
        let sheet = menu::draw_sheet(app, WIDTH, 158.0, 614.0);
        let heads = Rect { h: 30.0, ..sheet };
        ui.text("TRIES", in_row(heads, TRIES_X), Style::LABEL.right());
        ui.text("CLEAN", in_row(heads, CLEAN_X), Style::LABEL.right());
        let area = Rect { y: heads.bottom(), h: sheet.h - heads.h, ..sheet };
        self.menu.draw(app, area, 36.0, open.len(), |number, row| {
            let drill = &self.drills[number];
            let (x, style) = if drill.phase.is_some() { (76.0, Style::BODY) } else { (18.0, Style::LARGE) };
            let style = if open[number] { lit(style, number == chosen) } else { style.color(theme::FAINT) };
            let name = if open[number] || drill.phase.is_none() { drill.name() } else { "Not yet reached" };
            ui.text_within(name, in_row(row, x), 440.0, style);
            if let Some(boss) = drill.boss() {
                let color = if open[number] { theme::TEXT } else { theme::thinned(theme::FAINT, 0.4) };
                ui.sprite(boss.body.sprite, 0, around(in_row(row, 48.0), Vec2::splat(30.0)), color);
            }
            if let Some(record) = progress.record(&drill.challenge(app.difficulty)) {
                let style = Style::BODY.color(theme::MUTED).right();
                ui.text(&record.tries.to_string(), in_row(row, TRIES_X), style);
                let style = if record.clean_clears > 0 { style.color(theme::GOLD) } else { style };
                ui.text(&record.clean_clears.to_string(), in_row(row, CLEAN_X), style);
            }
        });
    }
}
