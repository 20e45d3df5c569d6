//! The modes and pages that the title screen has no room for.

use macroquad::math::vec2;

use super::ErrorScreen;
use super::difficulty::DifficultySelect;
use super::levels::Levels;
use super::medals::Medals;
use super::music_room::MusicRoom;
use crate::game::profile::Profile;
use crate::game::run::Course;
use crate::level::Error;
use crate::render::ui::{Style, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Entry, Menu, in_row, row_style};
use crate::shell::{Frame, Request, Screen, Shell, Transition, page};

const WIDTH: f32 = 800.0;

/// A name, an explanation, and where it leads.
pub type Item<'a> = (&'a str, &'a str, fn(&Profile) -> Transition<Profile>);

const IN_EVERY_GAME: [Item; 3] = [
    ("Boss rush", "Every boss, one after another.", |profile| {
        Transition::open(DifficultySelect::new(profile, Course::BossRush))
    }),
    ("Medals", "Your best in each boss phase.", |profile| open_or_explain(Medals::new(profile))),
    ("Music room", "Listen to the game's music.", |profile| open_or_explain(MusicRoom::new(profile))),
];
const LEVELS: Item =
    ("Levels", "Your own levels, and the examples.", |profile| Transition::open(Levels::new(profile)));
const STRESS_MODE: Item = ("Stress mode", "Half a million bullets at once, and what they cost.", |_| {
    Transition::Request(Request::StressMode)
});

/// For a screen that has had to load the game's stages.
pub fn open_or_explain(screen: Result<impl Screen<Profile> + 'static, Error>) -> Transition<Profile> {
    screen.map_or_else(
        |error| Transition::open(ErrorScreen::new("The stages cannot be read", error)),
        Transition::open,
    )
}

/// It is listed before it is open, so that the player knows what a clear brings.
fn extra_stage(profile: &Profile) -> Option<Item<'_>> {
    let note = profile.campaign.file.extra.as_ref()?.note.as_deref().unwrap_or("One more stage.");
    Some(match profile.has_cleared() {
        true => ("Extra stage", note, |profile| {
            Transition::open(DifficultySelect::new(profile, Course::ExtraStage))
        }),
        false => ("Extra stage (locked)", "Clear the game to open it. Continues are allowed.", |_| {
            Transition::Stay
        }),
    })
}

fn items(profile: &Profile) -> Vec<Item<'_>> {
    let screen = &profile.campaign.file.title_screen;
    let mut items = IN_EVERY_GAME.to_vec();
    items.extend(screen.levels.then_some(LEVELS));
    items.extend(screen.stress_mode.then_some(STRESS_MODE));
    items.splice(1..1, extra_stage(profile));
    items
}

#[derive(Default)]
pub struct Extras(Menu);

impl Screen<Profile> for Extras {
    fn update(&mut self, shell: &mut Shell, profile: &mut Profile) -> Transition<Profile> {
        let items = items(profile);
        match self.0.navigate(shell, items.len()) {
            Some(Nav::Back) => Transition::Back,
            Some(Nav::Confirm) => items[self.0.chosen].2(profile),
            _ => Transition::Stay,
        }
    }

    fn draw(&mut self, frame: &Frame, profile: &Profile) {
        let (ui, chosen, items) = (&frame.ui, self.0.chosen, items(profile));
        let room = page::draw_page(frame, "Extras", &[(&[frame.menu_labels()[0]], "Choose")]);
        let height = if ui.is_compact() { Entry::full_height(ui) } else { 82.0 };
        let area = page::draw_short_panel(frame, room, WIDTH, height * items.len() as f32);
        self.0.draw(frame, area, height, items.len(), |number, row| {
            let ((name, note, _), up) = (items[number], vec2(0.0, 16.0));
            if ui.is_compact() {
                let style = row_style(Style::BODY, number == chosen);
                return Entry { title: name, style, figure: "", details: &[note] }.draw(ui, row);
            }
            ui.text(name, in_row(row, 28.0) - up, row_style(Style::LARGE, number == chosen));
            ui.name_within(note, in_row(row, 28.0) + up, row.w - 56.0, Style::BODY.color(theme::MUTED));
        });
    }
}
