//! `background`, `music` and `sound`, each of which takes a built-in name or a file.

use std::sync::Arc;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use strum::VariantNames;

use super::compiler::Compiler;
use crate::level::format::{At, LayerTable, Name, NameOr, Sound};
use crate::level::image::Image;
use crate::level::media::{BackgroundLayer, Music, Recording, Song, VolleySound, is_file};
use crate::level::{Problem, Zone, limits};

impl Compiler<'_> {
    /// The level's background and music.
    pub fn add_setting(&mut self) {
        match &self.file.background {
            Some(At { value: NameOr::Name(name), span }) => {
                self.program.background = self.zone(&At { value: name.clone(), span: *span });
            }
            Some(At { value: NameOr::Long(layers), span })
                if !(1..=limits::BACKGROUND_LAYERS).contains(&layers.len()) =>
            {
                let message = format!("a `background` has from 1 to {} pictures", limits::BACKGROUND_LAYERS);
                self.loader.report(Problem::new(*span, message));
            }
            Some(At { value: NameOr::Long(layers), .. }) => {
                let mut used_pixels = 0;
                for table in layers {
                    let layer = self.background_layer(table, &mut used_pixels);
                    self.program.background_layers.extend(self.loader.ok(layer));
                }
            }
            None => {}
        }
        let music = self.music(&self.file.music, &self.file.loop_from);
        self.program.music = music.unwrap_or(Music { zone: self.program.background, song: None });
    }

    fn zone(&mut self, name: &Name) -> Zone {
        let zone = Zone::named(name).ok_or_else(|| match is_file(name) {
            true => Problem::new(name.span, "a background of your own is a list of pictures")
                .with_help(format!("write `background = [{{ file = {:?} }}]`", name.value)),
            false => Problem::unknown(name.span, "word", name, Zone::names()),
        });
        self.loader.ok(zone).unwrap_or_default()
    }

    fn background_layer(
        &mut self,
        table: &LayerTable,
        used_pixels: &mut u32,
    ) -> Result<BackgroundLayer, Problem> {
        let image = Image::load_background(self.loader, &table.file, used_pixels)?;
        match &table.speed {
            Some(speed) if !(-limits::SPEED..=limits::SPEED).contains(speed) => {
                Err(Problem::new(speed.span, format!("`speed` must be from -{0} to {0}", limits::SPEED)))
            }
            speed => Ok(BackgroundLayer { image, speed: speed.as_ref().map_or(0.0, |speed| speed.value) }),
        }
    }

    pub fn music(&mut self, name: &Option<Name>, loop_from: &Option<At<f64>>) -> Option<Music> {
        let file = name.as_ref().filter(|name| is_file(name));
        if let (Some(seconds), None) = (loop_from, file) {
            self.loader
                .report(Problem::warning(seconds.span, "`loop_from` does nothing unless `music` is a file"));
        }
        let Some(file) = file else {
            return name.as_ref().map(|name| Music { zone: self.zone(name), song: None });
        };
        let song = self.song_recording(file).map(|recording| Song::new(self.loader, recording, loop_from));
        Some(Music { zone: self.program.background, song })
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
