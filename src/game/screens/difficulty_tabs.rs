//! The choice of difficulty on the screens that list something for each.

use macroquad::math::{Rect, vec2};

use crate::audio::Effect;
use crate::game::profile::Profile;
use crate::render::ui::{Hint, Style, around, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{difficulty_name, wrap_index};
use crate::shell::page::MIDDLE;
use crate::shell::{Frame, Shell};
use crate::sim::Difficulty;

/// The difficulties in a row under a heading, of which left and right choose one.
pub struct DifficultyTabs;

impl DifficultyTabs {
    pub const HINT: Hint<'static> = (&["Left", "Right"], "Difficulty");

    pub fn navigate(shell: &Shell, profile: &mut Profile, nav: Option<Nav>) {
        let clicked = |&tab: &Difficulty| shell.is_clicked(Self::place(tab));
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

    pub fn draw(frame: &Frame, profile: &Profile) {
        frame.ui.rounded(Self::place(profile.difficulty()), 16.0, theme::with_opacity(theme::GOLD, 0.14));
        for tab in Difficulty::ALL {
            let color = if tab == profile.difficulty() { theme::GOLD } else { theme::MUTED };
            frame.ui.text(
                difficulty_name(tab),
                Self::place(tab).center(),
                Style::BODY.color(color).centred(),
            );
        }
    }

    fn place(tab: Difficulty) -> Rect {
        around(vec2(MIDDLE + (tab as usize as f32 - 1.5) * 124.0, 128.0), vec2(116.0, 32.0))
    }
}
