//! The keys that can be bound, and their names.

use macroquad::input::KeyCode;
use serde::{Deserialize, Serialize};

/// Pairs each key with its name, which is that of its code unless another is given.
macro_rules! names {
    ($($code:ident $($name:literal)?)*) => {
        &[$((KeyCode::$code, [$($name,)? stringify!($code)][0]),)*]
    };
}

/// Settings files hold these names, so none may change. F11 is left out: it always switches full screen.
const NAMES: &[(KeyCode, &str)] = names! {
    A B C D E F G H I J K L M N O P Q R S T U V W X Y Z
    Key0 "0" Key1 "1" Key2 "2" Key3 "3" Key4 "4" Key5 "5" Key6 "6" Key7 "7" Key8 "8" Key9 "9"
    Up Down Left Right Space Enter Tab Backspace Escape "Esc" Insert Delete Home End Pause Menu
    PageUp "Page Up" PageDown "Page Down" CapsLock "Caps Lock"
    LeftShift "Shift" LeftControl "Ctrl" LeftAlt "Alt" LeftSuper "Super"
    RightShift "Right Shift" RightControl "Right Ctrl" RightAlt "Right Alt" RightSuper "Right Super"
    Apostrophe "'" Comma "," Minus "-" Period "." Slash "/" Semicolon ";" Equal "="
    LeftBracket "[" Backslash "\\" RightBracket "]" GraveAccent "`" World1 "World 1" World2 "World 2"
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F12
    Kp0 "Num 0" Kp1 "Num 1" Kp2 "Num 2" Kp3 "Num 3" Kp4 "Num 4" Kp5 "Num 5" Kp6 "Num 6" Kp7 "Num 7"
    Kp8 "Num 8" Kp9 "Num 9" KpDecimal "Num ." KpDivide "Num /" KpMultiply "Num *" KpSubtract "Num -"
    KpAdd "Num +" KpEnter "Num Enter" KpEqual "Num ="
};

/// A key that has a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Key {
    pub code: KeyCode,
    pub name: Name,
}

/// Spelt as an alias so that serde does not try to borrow it from the input.
type Name = &'static str;

impl Key {
    pub fn new(code: KeyCode) -> Option<Self> {
        Self::all().find(|key| key.code == code)
    }

    fn all() -> impl Iterator<Item = Self> {
        NAMES.iter().map(|&(code, name)| Self { code, name })
    }
}

impl TryFrom<String> for Key {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Self::all().find(|key| key.name.eq_ignore_ascii_case(&name)).ok_or(format!("unknown key `{name}`"))
    }
}

impl From<Key> for String {
    fn from(key: Key) -> Self {
        key.name.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_name_leads_back_to_its_key_in_either_case() {
        for key in Key::all() {
            assert_eq!(Key::try_from(key.name.to_lowercase()), Ok(key));
        }
    }
}
