//! Dialogue, and the changes of background and music that a spawn or a phase makes.

use super::compiler::Compiler;
use super::media::Occasion;
use crate::level::Problem;
use crate::level::catalogue::{Portrait, Role};
use crate::level::format::{At, BackgroundKey, LineTable, Name};
use crate::level::program::{Line, Staging};

/// The first built-in one is the diver's.
const PORTRAITS: &[&str] = Portrait::NAMES.split_at(1).1;

pub struct StagingKeys<'a> {
    pub dialogue: &'a Option<Vec<LineTable>>,
    pub background: &'a Option<BackgroundKey>,
    pub music: &'a Option<Name>,
    pub loop_from: &'a Option<At<f64>>,
}

impl Compiler<'_> {
    pub fn staging(&mut self, keys: StagingKeys, occasion: Occasion) -> Staging {
        let background = keys.background.as_ref().map(|key| self.background(key));
        let music = self.music(keys.music, keys.loop_from, occasion);
        Staging {
            dialogue: self.dialogue(keys.dialogue),
            background: background.map(|background| append(&mut self.program.backgrounds, background)),
            music: music.map(|music| append(&mut self.program.music, music)),
        }
    }

    pub fn dialogue(&mut self, lines: &Option<Vec<LineTable>>) -> Vec<Line> {
        lines.iter().flatten().map(|line| self.line(line)).collect()
    }

    fn line(&mut self, table: &LineTable) -> Line {
        self.program.texts.push(table.text.clone());
        Line {
            who: table.who,
            face: table.face.unwrap_or_default(),
            text: table.text.value.clone(),
            name: table.name.as_ref().map(|name| self.shown(name)),
            portrait: table
                .portrait
                .as_ref()
                .map(|name| if name.value == "none" { None } else { self.portrait(name) }),
        }
    }

    /// A built-in one comes first, since a level may have a creature of its own that is called the same.
    pub fn portrait(&mut self, name: &Name) -> Option<Portrait> {
        let file = self.file;
        let own = || file.sprite.iter().flatten().map(|(name, _)| name.as_str());
        if PORTRAITS.contains(&name.as_str()) {
            Some(Portrait::built_in(name))
        } else if own().any(|own| own == name.value) {
            Some(Portrait::Own(self.sprite(name, Role::Unit)))
        } else {
            let known = PORTRAITS.iter().copied().chain(own());
            self.loader.report(Problem::unknown(name.span, "portrait", name, known));
            None
        }
    }
}

/// Returns its index.
fn append<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
