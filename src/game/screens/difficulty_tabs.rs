//! The choice of difficulty on the screens that list something for each.

use macroquad::math::{Rect, vec2};

use crate::audio::Effect;
use crate::game::profile::Profile;
use crate::render::ui::{Hint, Style, TARGET, Ui, around, grid_cell, split_top, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{difficulty_name, wrap_index};
use crate::shell::page::{HEADER, MIDDLE};
use crate::shell::{Frame, Shell};
use crate::sim::Difficulty;

/// The difficulties in a row under a heading, of which left and right choose one.
pub struct DifficultyTabs;

impl DifficultyTabs {
    pub const HINT: Hint<'static> = (&["Left", "Right"], "Difficulty");

    pub fn navigate(shell: &Shell, profile: &mut Profile, nav: Option<Nav>) {
        let clicked = |&tab: &Difficulty| shell.is_clicked(Self::place(&shell.ui, tab));
        let beside =
            |by| Difficulty::ALL[wrap_index(profile.difficulty() as usize, by, Difficulty::ALL.len())];
        let chosen = match nav {
            Some(Nav::Left) => Some(beside(-1)),
            Some(Nav::Right) => Some(beside(1)),
            _ => Difficulty::ALL.into_iter().find(clicked),
        };
        if let Some(chosen) = chosen {
            profile.choose_difficulty(chosen);
            shell.audio.play(Effect::MenuMove, 0.0);
        }
    }

    /// They take the top of `room`.
    pub fn draw(frame: &Frame, room: &mut Rect, profile: &Profile) {
        let (ui, chosen) = (frame.ui, Self::place(frame.ui, profile.difficulty()));
        *room = split_top(*room, if ui.is_compact() { TARGET } else { 34.0 }).1;
        ui.rounded(
            around(chosen.center(), vec2(chosen.w - 8.0, 32.0)),
            16.0,
            theme::with_opacity(theme::GOLD, 0.14),
        );
        for tab in Difficulty::ALL {
            let color = if tab == profile.difficulty() { theme::GOLD } else { theme::MUTED };
            ui.text(difficulty_name(tab), Self::place(ui, tab).center(), Style::BODY.color(color).centred());
        }
    }

    fn place(ui: &Ui, tab: Difficulty) -> Rect {
        let y = if ui.is_compact() { ui.page().y + HEADER + TARGET / 2.0 } else { 128.0 };
        let all = around(vec2(MIDDLE, y), vec2(ui.page().w.min(496.0), TARGET));
        grid_cell(all, [Difficulty::ALL.len(), 1], tab as usize)
    }
}
