//! The choice of difficulty on the screens that list something for each.

use macroquad::math::vec2;

use crate::audio::Effect;
use crate::game::profile::Profile;
use crate::render::ui::{Style, TARGET, around, row, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{difficulty_name, wrap_index};
use crate::shell::{Frame, Hotspots, Page, Shell};
use crate::sim::Difficulty;

/// The difficulties in a row under a heading, of which left and right choose one.
#[derive(Default)]
pub struct DifficultyTabs(Hotspots<Difficulty>);

impl DifficultyTabs {
    pub fn navigate(&mut self, shell: &Shell, profile: &mut Profile, nav: Option<Nav>) {
        let beside =
            |by| Difficulty::ALL[wrap_index(profile.difficulty() as usize, by, Difficulty::ALL.len())];
        let chosen = match (nav, self.0.take_click(shell)) {
            (Some(Nav::Left), _) => Some(beside(-1)),
            (Some(Nav::Right), _) => Some(beside(1)),
            (_, clicked) => clicked,
        };
        if let Some(chosen) = chosen {
            profile.choose_difficulty(chosen);
            shell.audio.play(Effect::MenuMove, 0.0);
        }
    }

    /// Begins a page that has them.
    pub fn page<'a>(&'a self, frame: &'a Frame, heading: String, width: f32, profile: &Profile) -> Page<'a> {
        let tabs = Difficulty::ALL.map(|tab| {
            let (color, glow) =
                if tab == profile.difficulty() { (theme::reward(), 0.14) } else { (theme::dim(), 0.0) };
            let name = text(difficulty_name(tab), Style::BODY.color(color).centred());
            name.padded(frame.ui.spacing().padding.x, 0.0).least(60.0, TARGET).over(move |ui, place| {
                ui.rounded(
                    around(place.center(), vec2(place.w, 32.0)),
                    16.0,
                    theme::with_opacity(color, glow),
                );
                self.0.add(place, tab);
            })
        });
        Page::new(frame, heading, width)
            .hint(&["Left", "Right"], "difficulty")
            .above(row(2.0, tabs).anchored(0.5))
    }
}
