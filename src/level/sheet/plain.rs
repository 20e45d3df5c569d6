//! A sprite with no file, for a program that draws its own art. Seaglow's renderer shows it as a disc.

use std::sync::LazyLock;

use super::Sheet;
use super::layout::within;
use crate::level::catalogue::{Facing, Role, SpriteInfo};
use crate::level::format::{At, SheetTable};
use crate::level::image::Image;
use crate::level::{Problem, limits};

const PIXELS: u32 = 32;
/// By default the disc is so much wider than its hitbox, in field units.
const RIM: f64 = 2.0;

/// It has a white core and a red rim, which takes the tint.
static DISC: LazyLock<Sheet> = LazyLock::new(|| {
    let middle = PIXELS as f32 / 2.0;
    let pixel = |index: u32| {
        let [x, y] = [index % PIXELS, index / PIXELS].map(|place| place as f32 + 0.5 - middle);
        let [whole, core] =
            [middle - 0.5, 0.55 * middle].map(|radius| (255.0 * (radius - x.hypot(y) + 0.5)) as u8);
        [whole, core, core, whole]
    };
    [Image { width: PIXELS, height: PIXELS, pixels: (0..PIXELS * PIXELS).map(pixel).collect() }].into()
});

pub fn load(name: &str, table: &At<SheetTable>, facing: Facing) -> Result<(SpriteInfo, Vec<Sheet>), Problem> {
    let SheetTable { rect, variants, frames, grid, frame_ticks, points, glow, .. } = &table.value;
    let cuts = rect.is_some()
        || grid.is_some()
        || points.is_some()
        || glow.is_some()
        || [variants, frames, frame_ticks].iter().any(|key| key.is_some());
    let Some(hitbox) = table.hitbox.as_ref().filter(|_| !cuts) else {
        let problem = Problem::new(table.span, "this sprite needs a `file`");
        return Err(problem.with_help(
            "one without a picture has a `hitbox`, and at most a `width`, a `facing` and `tinted`",
        ));
    };
    let hitbox = within(hitbox, "hitbox", 0.0, limits::HITBOX)?;
    let width =
        table.width.as_ref().map_or(Ok(2.0 * hitbox + RIM), |width| within(width, "width", 1.0, 1000.0))?
            as f32;
    let info = SpriteInfo {
        name: name.to_owned(),
        role: Role::Sheet,
        size: [width; 2],
        hitbox,
        facing,
        tinted: table.tinted.unwrap_or(true),
        density: PIXELS as f32 / width,
        frame_ticks: None,
        bends: false,
    };
    Ok((info, vec![DISC.clone()]))
}
