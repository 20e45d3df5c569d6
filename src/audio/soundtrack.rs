//! The music that is to play.

use super::handle::Audio;
use super::track::Track;
use crate::level::media::{Music, Song};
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

    /// The level's as it stands, or that of the boss who is present, if it has any.
    pub fn of(game: &Game) -> Self {
        let of_boss = game.view().boss().and_then(|fight| fight.music);
        of_boss.unwrap_or(&game.level().program().music[game.view().setting().music]).into()
    }
}

impl From<&Music> for Soundtrack {
    fn from(music: &Music) -> Self {
        Self { track: music.track.and_then(Track::named), song: music.song.clone() }
    }
}

impl Audio {
    pub(crate) fn play_soundtrack(&self, Soundtrack { track, song }: Soundtrack) {
        self.play_music(track);
        self.play_song(song);
    }
}
