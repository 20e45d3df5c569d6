//! The game's music, to listen to.

use macroquad::math::vec2;

use crate::audio::Soundtrack;
use crate::game::profile::Profile;
use crate::level::Error;
use crate::render::ui::{Style, around, picture, text, theme};
use crate::shell::controls::Nav;
use crate::shell::menu::{Menu, in_row};
use crate::shell::{Entry, Frame, List, Page, Screen, Shell, Skin, Transition};
use crate::words::{say, translated};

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
                pieces.push((translated(name), music));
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
        add(&say!("ending"), skin.ending_music.clone());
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
        let entry = |row: usize| {
            let bars = if row == self.playing { 4u8 } else { 0 };
            let value = picture(36.0, 24.0, move |ui, place| {
                for bar in (0..bars).map(f32::from) {
                    let height =
                        14.0 + 9.0 * (frame.now * f64::from(3.1 + 0.9 * bar) + f64::from(bar)).sin() as f32;
                    ui.rounded(
                        around(in_row(place, 4.0 + 9.0 * bar), vec2(5.0, height)),
                        2.5,
                        theme::reward(),
                    );
                }
            });
            let icon = text((row + 1).to_string(), Style::BODY.dim().right()).least(24.0, 0.0);
            Entry { icon, value, ..Entry::new(&self.pieces[row].0, Style::LARGE) }
        };
        let note = if frame.settings.music_volume.get() == 0 { say!("music-is-off") } else { String::new() };
        let page = Page::new(frame, say!("music-room"), 660.0).confirm("listen").note(note);
        page.list(&mut self.menu, List::new(self.pieces.len(), entry));
    }
}
