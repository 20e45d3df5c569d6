//! The music that is to play.

use super::handle::Audio;
use super::track::Track;
use crate::level::Level;
use crate::level::media::Song;
use crate::level::program::Boss;
use crate::sim::Game;

#[derive(Clone, Debug, PartialEq)]
pub struct Soundtrack {
    pub track: Option<Track>,
    /// An author's own, which takes the place of the track.
    pub song: Option<Song>,
}

impl Soundtrack {
    pub fn named(track: &str) -> Self {
        Self { track: Track::named(track), song: None }
    }

    /// The level's, or that of the boss who is present, if it has any.
    pub fn of(game: &Game) -> Self {
        game.view()
            .boss()
            .and_then(|fight| Self::of_boss(fight.boss))
            .unwrap_or_else(|| Self::of_level(game.level()))
    }

    pub fn of_level(level: &Level) -> Self {
        let music = &level.program().music;
        Self { song: music.song.clone(), ..Self::named(&music.zone.info().music) }
    }

    pub fn of_boss(boss: &Boss) -> Option<Self> {
        boss.music
            .as_ref()
            .map(|music| Self { song: music.song.clone(), ..Self::named(&music.zone.info().boss_music) })
    }
}

impl Audio {
    pub(crate) fn play_soundtrack(&self, Soundtrack { track, song }: Soundtrack) {
        self.play_music(track);
        self.play_song(song);
    }
}
