//! The game's music, to listen to.

use macroquad::math::vec2;

use crate::audio::Soundtrack;
use crate::game::profile::Profile;
use crate::level::Error;
use crate::render::ui::{Style, around, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row, row_style};
use crate::shell::{Frame, Screen, Shell, Skin, Transition, page};

const WIDTH: f32 = 660.0;
const ROW_HEIGHT: f32 = 56.0;

pub struct MusicRoom {
    menu: Menu,
    /// In the order in which the game plays them, each named after where it is first heard.
    pieces: Vec<(String, Soundtrack)>,
    playing: usize,
}

impl MusicRoom {
    pub fn new(profile: &Profile) -> Result<Self, Error> {
        let (skin, mut pieces) = (&profile.campaign.presentation.skin, Vec::<(String, Soundtrack)>::new());
        let mut add = |name: &str, music: Soundtrack| {
            let is_silence = music.track.is_none() && music.song.is_none();
            if !is_silence && pieces.iter().all(|(_, known)| *known != music) {
                pieces.push((name.into(), music));
            }
        };
        add(&skin.title, skin.music.clone());
        for stage in 0..profile.open_stages() {
            let stage = profile.campaign.load_stage(stage, profile.ship()).result?;
            let program = stage.program();
            let of_spawns = program.spawns.iter().filter_map(|spawn| spawn.staging.music);
            [0].into_iter()
                .chain(of_spawns)
                .for_each(|index| add(stage.name(), (&program.music[index]).into()));
            for boss in &program.bosses {
                boss.music.iter().for_each(|music| add(&boss.body.name, music.into()));
                for phase in &boss.phases {
                    phase.staging.music.inspect(|&index| add(&phase.name, (&program.music[index]).into()));
                }
            }
        }
        add("Ending", skin.ending_music.clone());
        Ok(Self { menu: Menu::default(), pieces, playing: 0 })
    }
}

impl Screen<Profile> for MusicRoom {
    fn update(&mut self, shell: &mut Shell, _: &mut Profile) -> Transition<Profile> {
        match self.menu.navigate(shell, self.pieces.len()) {
            Some(Nav::Back) => return Transition::Back,
            Some(Nav::Confirm) => self.playing = self.menu.chosen,
            _ => {}
        }
        Transition::Stay
    }

    fn music(&self, _: &Skin) -> Option<Soundtrack> {
        self.pieces.get(self.playing).map(|(_, music)| music.clone())
    }

    fn draw(&mut self, frame: &Frame, _: &Profile) {
        let (ui, chosen) = (&frame.ui, self.menu.chosen);
        let mut room = page::draw_page(frame, "Music room", &[(&[frame.menu_labels()[0]], "Play")]);
        if frame.settings.music_volume.get() == 0 {
            page::draw_footnote(frame, &mut room, "The music is turned off in Options.");
        }
        let area = page::draw_short_panel(frame, room, WIDTH, ROW_HEIGHT * self.pieces.len() as f32);
        self.menu.draw(frame, area, ROW_HEIGHT, self.pieces.len(), |number, row| {
            ui.text(&(number + 1).to_string(), in_row(row, 44.0), Style::BODY.color(theme::MUTED).right());
            ui.name_within(
                &self.pieces[number].0,
                in_row(row, 68.0),
                row.w - 134.0,
                row_style(if ui.is_narrow() { Style::BODY } else { Style::LARGE }, number == chosen),
            );
            for bar in (0..4u8).map(f32::from).filter(|_| number == self.playing) {
                let height =
                    14.0 + 9.0 * (frame.now * f64::from(3.1 + 0.9 * bar) + f64::from(bar)).sin() as f32;
                let centre = in_row(row, -58.0 + 9.0 * bar);
                ui.rounded(around(centre, vec2(5.0, height)), 2.5, theme::GOLD);
            }
        });
    }
}
