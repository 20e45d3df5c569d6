//! The parts of a game that are only seen or heard: its font, pictures, music and ending.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use super::format::{GameFile, PageTable};
use super::look;
use super::manifest::Manifest;
use crate::audio::{Soundtrack, Track};
use crate::level::catalogue::{self, Portrait, Role, SpriteId};
use crate::level::format::{At, Name, NameOr};
use crate::level::image::{Image, unusable};
use crate::level::loader::{Loader, Outcome, SourceFiles};
use crate::level::media::{Recording, Song, is_file};
use crate::level::{Error, Folder, GAME_FILE, Problem, Zone, document, limits};
use crate::render::theme::Theme;
use crate::render::ui::{Illustration, Typeface};
use crate::shell::{Background, Skin};
use crate::words::{self, Translation};

const MOST_PAGES: usize = 32;
/// A page has room for about as many.
const MOST_PAGE_LETTERS: usize = 400;
const MOST_PAGE_LINES: usize = 5;

const MOST_LANGUAGES: usize = 64;

pub struct Presentation {
    pub skin: Skin,
    pub logo: Option<Illustration>,
    /// The skin's translations were read from these, in the same order.
    pub word_files: Vec<SourceFiles>,
    /// From easy to lunatic.
    pub difficulties: [DifficultyCard; 4],
    pub ending: Vec<EndingPage>,
}

pub struct DifficultyCard {
    pub text: Option<String>,
    pub picture: Option<Illustration>,
}

pub struct EndingPage {
    pub text: String,
    pub picture: Option<Illustration>,
    pub background: Background,
    /// As in [`PageTable`].
    pub continued: Option<bool>,
}

impl Presentation {
    /// It is apart from the manifest, so that a command that only plays a stage decodes no song.
    pub fn load(manifest: &Manifest) -> Outcome<Self> {
        let loaded = Loader::load("game", manifest.folder.clone(), GAME_FILE, |loader, bytes| {
            let mut file = document::read_plain(loader, GAME_FILE, bytes)?;
            let theme = look::theme(loader, &mut file);
            Some(Media { loader, images: HashMap::new(), used_pixels: 0 }.present(
                &file,
                manifest.title(),
                theme,
            ))
        });
        let (mut wanted, mut errors) = Default::default();
        let presentation = loaded.keep(&mut wanted, &mut errors);
        let paths = manifest.folder.list(words::FOLDER, ".ftl");
        errors.extend(
            (paths.len() > MOST_LANGUAGES)
                .then(|| Error::plain(format!("a game is limited to {MOST_LANGUAGES} languages"))),
        );
        let read = |path: &String| {
            Translation::of_game(manifest.folder.clone(), path).keep(&mut wanted, &mut errors)
        };
        let (translations, word_files) = paths.iter().take(MOST_LANGUAGES).filter_map(read).unzip();
        let result = match presentation.filter(|_| errors.is_empty()) {
            Some((rest, _)) => Ok(Self { skin: Skin { translations, ..rest.skin }, word_files, ..rest }),
            None => Err(Error::joined(&errors)),
        };
        Outcome { result, wanted }
    }

    /// The indices of the ending's pages that such a player sees.
    pub fn ending_for(&self, has_continued: bool) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.ending.len()).filter(move |&page| self.ending[page].continued != Some(!has_continued))
    }
}

struct Media<'a> {
    loader: &'a mut Loader,
    /// By the path that is written, since pages often share one.
    images: HashMap<String, Option<Arc<Image>>>,
    used_pixels: u32,
}

impl Media<'_> {
    fn present(&mut self, file: &GameFile, title: String, theme: Theme) -> Presentation {
        let (screen, tables) = (&file.title_screen, &file.difficulty);
        let background = self.background(&screen.background).unwrap_or(Background::Sea(Zone::default()));
        let tables = [&tables.easy, &tables.normal, &tables.hard, &tables.lunatic];
        let difficulties = std::array::from_fn(|index| DifficultyCard {
            text: tables[index].text.clone(),
            picture: self.picture(&tables[index].picture),
        });
        let ending = self.ending(file, &background);
        let skin = Skin {
            title,
            is_built_in: matches!(self.loader.folder, Folder::BuiltIn),
            subtitle: screen.subtitle.clone(),
            theme: Rc::new(theme),
            translations: Vec::new(),
            sounds: look::sounds(self.loader, file),
            typeface: file.font.as_ref().and_then(|font| self.typeface(font)).unwrap_or_default(),
            background,
            music: self.music(&screen.music, &screen.loop_from, "title"),
            ending_music: self.music(&file.ending_music, &file.ending_loop_from, "ending"),
        };
        let logo = screen.logo.as_ref().and_then(|file| self.image(file)).map(Illustration::Own);
        Presentation { skin, logo, word_files: Vec::new(), difficulties, ending }
    }

    fn ending(&mut self, file: &GameFile, usual: &Background) -> Vec<EndingPage> {
        let Some(At { value, span }) = &file.ending else { return Vec::new() };
        let pages = match value {
            NameOr::Name(text) => &vec![PageTable {
                text: At { value: text.clone(), span: *span },
                picture: None,
                background: None,
                continued: None,
            }],
            NameOr::Long(pages) => pages,
        };
        if let Some(extra) = pages.get(MOST_PAGES) {
            self.loader
                .report(Problem::new(extra.text.span, format!("an ending is limited to {MOST_PAGES} pages")));
        }
        pages.iter().take(MOST_PAGES).map(|page| self.page(page, usual)).collect()
    }

    fn page(
        &mut self,
        PageTable { text, picture, background, continued }: &PageTable,
        usual: &Background,
    ) -> EndingPage {
        let words = text.trim().replace("\r\n", "\n");
        if words.chars().count() > MOST_PAGE_LETTERS || words.lines().count() > MOST_PAGE_LINES {
            let message =
                format!("a page is limited to {MOST_PAGE_LETTERS} letters and {MOST_PAGE_LINES} lines");
            self.loader.report(
                Problem::new(text.span, message).with_help("divide it among several `[[ending]]` pages"),
            );
        }
        let background = self.background(background).unwrap_or_else(|| usual.clone());
        EndingPage { text: words, picture: self.picture(picture), background, continued: *continued }
    }

    fn typeface(&mut self, file: &Name) -> Option<Typeface> {
        let typeface = self
            .loader
            .read_apart(file)
            .and_then(|bytes| Typeface::new(bytes).map_err(|cause| unusable(file, cause)));
        self.loader.ok(typeface)
    }

    fn background(&mut self, name: &Option<Name>) -> Option<Background> {
        let name = name.as_ref()?;
        if is_file(name) {
            return self.image(name).map(Background::Picture);
        }
        let zone = Zone::named(name).ok_or_else(|| Problem::unknown(name.span, "zone", name, Zone::names()));
        self.loader.ok(zone).map(Background::Sea)
    }

    /// A built-in creature or portrait, or a file.
    fn picture(&mut self, name: &Option<Name>) -> Option<Illustration> {
        let name = name.as_ref()?;
        let creatures = catalogue::built_in().iter().filter(|sprite| sprite.role == Role::Unit);
        let known = creatures.map(|sprite| sprite.name.as_str());
        if is_file(name) {
            self.image(name).map(Illustration::Own)
        } else if Portrait::NAMES.contains(&name.as_str()) {
            Some(Illustration::of_portrait(name))
        } else if known.clone().any(|creature| creature == name.value) {
            Some(Illustration::Sprite(SpriteId::named(name)))
        } else {
            self.loader.report(Problem::unknown(name.span, "picture", name, known.chain(["diver"])));
            None
        }
    }

    fn image(&mut self, file: &Name) -> Option<Arc<Image>> {
        let Self { loader, images, used_pixels } = self;
        let load = || {
            let image = Image::load_background(loader, file, used_pixels);
            loader.ok(image)
        };
        images.entry(file.value.clone()).or_insert_with(load).clone()
    }

    fn music(&mut self, name: &Option<Name>, loop_from: &Option<At<f64>>, usual: &str) -> Soundtrack {
        let usual = Soundtrack::named(usual);
        let Some(name) = name else { return usual };
        if is_file(name) {
            let recording = Recording::load(self.loader, name, limits::SONG_SECONDS);
            let song = recording.map(|recording| Song::new(self.loader, recording, loop_from));
            return Soundtrack { song, ..usual };
        }
        if Track::named(name).is_none() {
            self.loader.report(Problem::unknown(name.span, "music", name, Track::all().map(Track::name)));
        }
        Soundtrack::named(name)
    }
}

#[cfg(test)]
mod tests {
    use crate::campaign::Campaign;
    use crate::words;

    #[test]
    fn every_name_and_line_of_the_dive_is_in_japanese() {
        let campaign = Campaign::built_in();
        words::choose(&campaign.presentation.skin.translations, &["ja".into()]);
        let mut texts = Vec::from_iter(campaign.presentation.ending.iter().map(|page| page.text.clone()));
        texts.extend(
            campaign.ships.iter().flat_map(|ship| [ship.name(), ship.hero(), ship.description.to_string()]),
        );
        for stage in 0..campaign.all_stages().count() {
            let level = campaign.load_stage(stage, &campaign.ships[0]).result.unwrap();
            texts.extend(
                level.program().texts.iter().map(|text| text.to_string()).chain([level.name().into()]),
            );
        }
        assert!(texts.len() > 100);
        // The last phase has the game's name.
        texts.retain(|text| *text != campaign.title() && words::translated(text).is_ascii());
        assert_eq!(texts, [""; 0]);
    }

    #[test]
    fn the_last_page_of_the_dive_depends_on_continues() {
        let campaign = Campaign::built_in();
        let pages = [true, false]
            .map(|has_continued| Vec::from_iter(campaign.presentation.ending_for(has_continued)));
        assert_eq!(pages, [[0, 1, 2, 3], [0, 1, 2, 4]]);
    }
}
