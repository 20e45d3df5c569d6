//! The music that is to play.

use super::handle::Audio;
use super::track::Track;
use crate::level::media::Song;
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
        let (music, track) = match game.view().boss().and_then(|fight| fight.boss.music.as_ref()) {
            Some(music) => (music, &music.zone.info().boss_music),
            None => (&game.level().program().music, &game.level().program().music.zone.info().music),
        };
        Self { song: music.song.clone(), ..Self::named(track) }
    }
}

impl Audio {
    pub(crate) fn play_soundtrack(&self, Soundtrack { track, song }: Soundtrack) {
        self.play_music(track);
        self.play_song(song);
    }
}
