//! `background`, `music` and `sound`, each of which takes a built-in name or a file.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use strum::VariantNames;

use super::compiler::Compiler;
use crate::level::format::{At, BackgroundKey, LayerTable, Name, NameOr, Pair, Scroll, Sound, value_of};
use crate::level::image::Image;
use crate::level::media::{Background, BackgroundLayer, Music, Recording, Song, VolleySound, is_file};
use crate::level::{Problem, Zone, limits};

/// Each zone has a track for both.
#[derive(Clone, Copy)]
pub enum Occasion {
    Stage,
    Fight,
}

impl Occasion {
    fn track(self, zone: Zone) -> Option<&'static str> {
        Some(match self {
            Self::Stage => &zone.info().music,
            Self::Fight => &zone.info().boss_music,
        })
    }
}

impl Compiler<'_> {
    /// The level's background and music.
    pub fn add_setting(&mut self) {
        let background = self.file.background.as_ref().map(|key| self.background(key)).unwrap_or_default();
        let usual_music = Music { track: Occasion::Stage.track(background.zone), song: None };
        self.program.backgrounds.push(background);
        let music = self.music(&self.file.music, &self.file.loop_from, Occasion::Stage);
        self.program.music.push(music.unwrap_or(usual_music));
    }

    pub fn background(&mut self, &At { ref value, span }: &BackgroundKey) -> Background {
        let mut background = Background::default();
        match value {
            NameOr::Name(name) => background.zone = self.zone(&At { value: name.clone(), span }, &[]),
            NameOr::Long(layers) if !(1..=limits::BACKGROUND_LAYERS).contains(&layers.len()) => {
                let message = format!("a `background` has from 1 to {} pictures", limits::BACKGROUND_LAYERS);
                self.loader.report(Problem::new(span, message));
            }
            NameOr::Long(layers) => {
                for table in layers {
                    let layer = self.background_layer(table);
                    background.layers.extend(self.loader.ok(layer));
                }
            }
        }
        background
    }

    /// The key also takes `other_words`.
    fn zone(&mut self, name: &Name, other_words: &[&'static str]) -> Zone {
        let zone = Zone::named(name).ok_or_else(|| match is_file(name) {
            true => Problem::new(name.span, "a background of your own is a list of pictures")
                .with_help(format!("write `background = [{{ file = {:?} }}]`", name.value)),
            false => {
                Problem::unknown(name.span, "word", name, Zone::names().chain(other_words.iter().copied()))
            }
        });
        self.loader.ok(zone).unwrap_or_default()
    }

    fn background_layer(&mut self, table: &LayerTable) -> Result<BackgroundLayer, Problem> {
        let image = match self.backgrounds.entry(self.loader.resolve(&table.file)?) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(new) => new
                .insert(Image::load_background(self.loader, &table.file, &mut self.background_pixels)?)
                .clone(),
        };
        let speed = match value_of(&table.speed) {
            None => [0.0; 2],
            Some(Scroll::Down(speed)) => [0.0, speed],
            Some(Scroll::BothWays(Pair(speed))) => speed,
        };
        match &table.speed {
            Some(key) if !speed.iter().all(|part| part.abs() <= limits::SPEED) => {
                Err(Problem::new(key.span, format!("`speed` must be from -{0} to {0}", limits::SPEED)))
            }
            _ => Ok(BackgroundLayer { image, speed }),
        }
    }

    pub fn music(
        &mut self,
        name: &Option<Name>,
        loop_from: &Option<At<f64>>,
        occasion: Occasion,
    ) -> Option<Music> {
        let file = name.as_ref().filter(|name| is_file(name));
        if let (Some(seconds), None) = (loop_from, file) {
            self.loader
                .report(Problem::warning(seconds.span, "`loop_from` does nothing unless `music` is a file"));
        }
        let Some(file) = file else {
            return name.as_ref().map(|name| match name.as_str() {
                "none" => Music::default(),
                _ => Music { track: occasion.track(self.zone(name, &["none"])), song: None },
            });
        };
        let song = self.song_recording(file).map(|recording| Song::new(self.loader, recording, loop_from));
        Some(Music { track: occasion.track(self.program.backgrounds[0].zone), song })
    }

    fn song_recording(&mut self, file: &Name) -> Option<Arc<Recording>> {
        let path = self.loader.resolve(file);
        let path = self.loader.ok(path)?;
        if !self.songs.contains_key(&path) {
            let recording =
                self.recording(file, (self.songs.len(), limits::SONGS, "songs"), limits::SONG_SECONDS);
            self.songs.insert(path.clone(), recording);
        }
        self.songs[&path].clone()
    }

    pub fn sound(&mut self, name: &Option<Name>, usual: Sound) -> VolleySound {
        let Some(name) = name else { return VolleySound::BuiltIn(usual) };
        if is_file(name) {
            return self.clip(name).map_or(VolleySound::BuiltIn(Sound::default()), VolleySound::Own);
        }
        let sound =
            Sound::deserialize(name.as_str().into_deserializer()).map_err(|_: serde::de::value::Error| {
                Problem::unknown(
                    name.span,
                    "word",
                    name,
                    Sound::VARIANTS.iter().copied().filter(|&word| word != "own"),
                )
            });
        VolleySound::BuiltIn(self.loader.ok(sound).unwrap_or(usual))
    }

    fn clip(&mut self, file: &Name) -> Option<u8> {
        let path = self.loader.resolve(file);
        let path = self.loader.ok(path)?;
        if !self.sounds.contains_key(&path) {
            let recording =
                self.recording(file, (self.sounds.len(), limits::CLIPS, "sounds"), limits::CLIP_SECONDS);
            self.sounds.insert(path.clone(), recording.is_some().then_some(self.program.clips.len() as u8));
            self.program.clips.extend(recording.map(|recording| recording.to_clip()));
        }
        self.sounds[&path]
    }

    /// The recording is one of the level's `kind`, of which it has `count` so far and may have `most`.
    fn recording(
        &mut self,
        file: &Name,
        (count, most, kind): (usize, usize, &str),
        most_seconds: u32,
    ) -> Option<Arc<Recording>> {
        if count >= most {
            self.loader
                .report(Problem::new(file.span, format!("a level is limited to {most} {kind} of its own")));
            return None;
        }
        Recording::load(self.loader, file, most_seconds)
    }
}
