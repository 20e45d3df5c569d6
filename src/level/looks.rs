//! Numbers each pair of a sprite and a colour that a level can show, so that the pair fits in 11 bits of an instance.
//!
//! A built-in sprite in a named colour has the same number in every level, which is simply both of their own numbers.

use super::Problem;
use super::catalogue::{Color, SpriteId};
use super::format::Name;

/// A named [`Color`], one of the game's own up to [`FLASH`], or past that one of a level's.
pub type Tint = u32;

/// The tint that turns any sprite white, to show that it was hit.
pub const FLASH: Tint = 15;

/// As `0xrrggbb`: pink, red, orange, yellow, green, cyan, blue, violet, white, and the gold of the ship's light.
pub const BUILT_IN_TINTS: [u32; 10] =
    [0xff4fa8, 0xff3340, 0xff8c26, 0xffe03d, 0x45e86b, 0x2ee0f5, 0x4080ff, 0xad5cff, 0xccd6eb, 0xffc15e];

/// Reads `#rrggbb`.
pub fn parse_rgb(written: &Name) -> Result<u32, Problem> {
    let digits = written.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).ok_or_else(|| {
        Problem::new(
            written.span,
            "a colour of your own is `#` and six hexadecimal digits, as in \"#ff8800\"",
        )
    })
}

/// A sprite in a tint.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look(pub u16);

impl Look {
    pub const COUNT: usize = 2_048;
    /// A look's low bits hold the number of a sprite below this. The larger numbers there are for a level's own looks.
    pub const BUILT_IN_SPRITES: u16 = 80;
    pub const SPRITE_BITS: u32 = 7;
    const SPARE_SPRITES: u16 = (1 << Self::SPRITE_BITS) - Self::BUILT_IN_SPRITES;
    /// How many a level can have of its own.
    pub const SPARE: usize = Self::SPARE_SPRITES as usize * (FLASH as usize + 1);

    #[inline(always)]
    pub fn built_in(sprite: SpriteId, tint: Tint) -> Self {
        Self(sprite.0 | (tint as u16) << Self::SPRITE_BITS)
    }

    fn own(index: u16) -> Self {
        Self::built_in(
            SpriteId(Self::BUILT_IN_SPRITES + index % Self::SPARE_SPRITES),
            (index / Self::SPARE_SPRITES).into(),
        )
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Looks {
    /// The level's own colours as `0xrrggbb`, in the order of their tints.
    pub colors: Vec<u32>,
    own: Vec<(SpriteId, Tint)>,
    /// By sprite, and then by tint. One that has not been added is hidden.
    numbers: Vec<Vec<Look>>,
}

impl Looks {
    pub fn add_color(&mut self, rgb: u32) -> Tint {
        let index = self.colors.iter().position(|&known| known == rgb).unwrap_or_else(|| {
            self.colors.push(rgb);
            self.colors.len() - 1
        });
        FLASH + 1 + index as Tint
    }

    /// `None` unless the tint is one of the level's own.
    #[inline]
    pub fn rgb(&self, tint: Tint) -> Option<u32> {
        self.colors.get(tint.checked_sub(FLASH + 1)? as usize).copied()
    }

    /// As an author writes it.
    pub fn color_name(&self, tint: Tint) -> String {
        let named = || <Color as strum::VariantNames>::VARIANTS.get(tint as usize).unwrap_or(&"").to_string();
        self.rgb(tint).map_or_else(named, |rgb| format!("#{rgb:06x}"))
    }

    /// Returns whether there was room.
    pub fn add(&mut self, sprite: SpriteId, tint: Tint) -> bool {
        if sprite == SpriteId::NONE && tint <= FLASH || self.of(sprite, tint) != Look::default() {
            return true;
        } else if self.own.len() == Look::SPARE {
            return false;
        }
        self.numbers.resize(self.numbers.len().max(usize::from(sprite.0) + 1), Vec::new());
        let numbers = &mut self.numbers[usize::from(sprite.0)];
        numbers.resize(numbers.len().max(tint as usize + 1), Look::default());
        numbers[tint as usize] = Look::own(self.own.len() as u16);
        self.own.push((sprite, tint));
        true
    }

    #[inline(always)]
    pub fn of(&self, sprite: SpriteId, tint: Tint) -> Look {
        if sprite.0 < Look::BUILT_IN_SPRITES && tint <= FLASH {
            return Look::built_in(sprite, tint);
        }
        self.numbers
            .get(usize::from(sprite.0))
            .and_then(|numbers| numbers.get(tint as usize))
            .copied()
            .unwrap_or_default()
    }

    /// The inverse of [`Self::of`].
    #[inline(always)]
    pub fn parts(&self, look: Look) -> (SpriteId, Tint) {
        let sprite = look.0 % (1 << Look::SPRITE_BITS);
        let tint = look.0 >> Look::SPRITE_BITS;
        match sprite.checked_sub(Look::BUILT_IN_SPRITES) {
            None => (SpriteId(sprite), tint.into()),
            Some(spare) => {
                self.own.get(usize::from(tint * Look::SPARE_SPRITES + spare)).copied().unwrap_or_default()
            }
        }
    }

    #[inline(always)]
    pub fn sprite(&self, look: Look) -> SpriteId {
        self.parts(look).0
    }

    #[inline(always)]
    pub fn tint(&self, look: Look) -> Tint {
        self.parts(look).1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_look_gives_back_its_parts_until_there_is_no_room() {
        assert!(crate::level::catalogue::built_in().len() <= Look::BUILT_IN_SPRITES.into());
        let mut looks = Looks::default();
        let pairs = (0..384).flat_map(|id| [(SpriteId(id), 16), (SpriteId(id), 40)]);
        assert!(pairs.clone().all(|(sprite, tint)| looks.add(sprite, tint)));
        assert!(looks.add(SpriteId(3), 16) && looks.add(SpriteId(3), FLASH) && !looks.add(SpriteId(3), 17));
        for (sprite, tint) in pairs.chain([(SpriteId(3), FLASH)]) {
            let look = looks.of(sprite, tint);
            assert!(usize::from(look.0) < Look::COUNT && looks.parts(look) == (sprite, tint));
        }
    }
}
