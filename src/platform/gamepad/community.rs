//! SDL's community mappings, which tell for each known pad what its numbered buttons, axes and hats are.

use super::PadButton;
use super::mapping::{Binding, Description, LOWER_HALF, Source, Target, UPPER_HALF, WHOLE};

#[cfg(target_os = "linux")]
pub const DATABASE: &str = include_str!("../../../assets/gamepads/linux.txt");
#[cfg(target_os = "macos")]
pub const DATABASE: &str = include_str!("../../../assets/gamepads/macos.txt");
#[cfg(windows)]
pub const DATABASE: &str = include_str!("../../../assets/gamepads/windows.txt");
/// Linux's own drivers for Sony's and Nintendo's pads set this bit of the version, and number the buttons anew.
const HAS_OWN_DRIVER: u16 = 0x8000;

/// Those of the very device, or else of another version of it under the same driver.
pub fn bindings(pad: &Description) -> Option<Vec<Binding>> {
    let id = &pad.id;
    // A GUID is these three and the version, each in four bytes with the lowest first.
    let model = [id.bus, id.vendor, id.product].map(|part| format!("{:04x}0000", part.swap_bytes()));
    let model = model.concat();
    let versions = DATABASE.lines().filter_map(|line| {
        let version = u16::from_str_radix(line.strip_prefix(&model)?.get(..4)?, 16).ok()?.swap_bytes();
        ((version ^ id.version) & HAS_OWN_DRIVER == 0).then_some((version, line))
    });
    let (_, line) = versions.min_by_key(|(version, _)| version.abs_diff(id.version))?;
    Some(fields(line).filter_map(|(name, input)| Some((source(input, pad)?, target(name)?))).collect())
}

/// Those after the GUID and the name.
pub fn fields(line: &str) -> impl Iterator<Item = (&str, &str)> {
    line.split(',').skip(2).filter_map(|field| field.split_once(':'))
}

/// Reads `b3`, `a2`, `a2~`, `+a1`, `-a1` or `h0.4`.
pub fn source(input: &str, pad: &Description) -> Option<Source> {
    let (kind, rest) = input.split_at(input.find(|letter: char| letter.is_ascii_digit())?);
    let (number, suffix) = rest.split_at(rest.find(['.', '~']).unwrap_or(rest.len()));
    let number: usize = number.parse().ok()?;
    let axis = |stretch| Some(Source::Axis(pad.axes.get(number)?.0, stretch));
    let hat = |side: usize, stretch| Some(Source::Axis(pad.hats.get(2 * number + side)?.0, stretch));
    match (kind, suffix) {
        ("b", "") => pad.keys.get(number).copied().map(Source::Key),
        ("a", "") => axis(WHOLE),
        ("a", "~") => axis([1.0, 0.0]),
        ("+a", "") => axis(UPPER_HALF),
        ("-a", "") => axis(LOWER_HALF),
        ("h", ".1") => hat(1, LOWER_HALF),
        ("h", ".2") => hat(0, UPPER_HALF),
        ("h", ".4") => hat(1, UPPER_HALF),
        ("h", ".8") => hat(0, LOWER_HALF),
        _ => None,
    }
}

/// It is `None` for what the game has no use for, such as the right stick.
pub fn target(name: &str) -> Option<Target> {
    Some(match name {
        "leftx" => Target::Stick(0, [-1.0, 1.0]),
        "lefty" => Target::Stick(1, [-1.0, 1.0]),
        "-leftx" => Target::Stick(0, [0.0, -1.0]),
        "+leftx" => Target::Stick(0, [0.0, 1.0]),
        "-lefty" => Target::Stick(1, [0.0, -1.0]),
        "+lefty" => Target::Stick(1, [0.0, 1.0]),
        _ => Target::Button(button(name)?),
    })
}

fn button(name: &str) -> Option<PadButton> {
    Some(match name {
        "a" => PadButton::South,
        "b" => PadButton::East,
        "x" => PadButton::West,
        "y" => PadButton::North,
        "dpup" => PadButton::Up,
        "dpdown" => PadButton::Down,
        "dpleft" => PadButton::Left,
        "dpright" => PadButton::Right,
        "leftshoulder" => PadButton::LeftShoulder,
        "rightshoulder" => PadButton::RightShoulder,
        "lefttrigger" => PadButton::LeftTrigger,
        "righttrigger" => PadButton::RightTrigger,
        "leftstick" => PadButton::LeftStick,
        "rightstick" => PadButton::RightStick,
        "back" => PadButton::Select,
        "start" => PadButton::Start,
        _ => return None,
    })
}
