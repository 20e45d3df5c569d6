//! Sprites that are cut from a part of a picture, with variants, and with the nose on any side.

use seaglow::{Atlas, BulletField, Difficulty, Level};

use super::harness::{Folder, check_told, emitter, png};

/// The picture is 8 by 4 pixels, whose alphas count from 1, row by row.
fn folder(keys: &str, sprite: &str) -> Folder {
    let level = format!("{}; [sprite.s]; file = 'a.png'; {sprite}", emitter(keys));
    Folder::of(&level).with("a.png", png(8, &Vec::from_iter(1..=32)))
}

/// Returns each bullet's frame after two ticks as rows of alphas, from the leftmost bullet to the rightmost.
fn pictures(keys: &str, sprite: &str) -> Vec<Vec<Vec<u8>>> {
    let folder = folder(&format!("speed = 0; dx = 'i * 10'; {keys}"), sprite);
    let level = Level::load(folder.path().join("level.toml")).unwrap();
    let mut field = BulletField::new(&level, Difficulty::Normal, 0);
    field.start("main", [0.0; 2]).unwrap();
    (0..3).for_each(|_| field.step().unwrap());
    let mut bullets = Vec::from_iter(field.scene().bullets());
    bullets.sort_by(|a, b| a.position[0].total_cmp(&b.position[0]));
    let atlas = Atlas::new(&level);
    let alpha = |x: u32, y: u32| atlas.pixels()[(y * atlas.size()[0] + x) as usize * 4 + 3];
    // A frame has a clear border of one pixel.
    let inside = |[left, top, width, height]: [u32; 4]| {
        (1..height - 1).map(|y| (1..width - 1).map(|x| alpha(left + x, top + y)).collect()).collect()
    };
    bullets.iter().map(|bullet| inside(atlas.quad(bullet.look.bits(), 0).unwrap().source)).collect()
}

#[test]
fn a_rect_takes_a_part_and_points_turns_it() {
    assert_eq!(pictures("bullet = 's'", "rect = [2, 1, 3, 2]"), [[[11, 12, 13], [19, 20, 21]]]);
    let turned = "rect = [2, 1, 3, 2]; facing = 'heading'; points = 'right'";
    assert_eq!(pictures("bullet = 's'", turned), [[[13, 21], [12, 20], [11, 19]]]);
}

#[test]
fn pick_chooses_among_the_variants_of_every_name() {
    let firsts = |keys| {
        let sprites =
            "rect = [2, 0, 2, 2]; grid = [2, 2]; variants = 3; [sprite.t]; file = 'a.png'; variants = 2";
        Vec::from_iter(pictures(keys, sprites).iter().map(|rows| rows[0][0]))
    };
    assert_eq!(firsts("bullet = 's'; count = 4"), [3, 4, 11, 3]);
    assert_eq!(firsts("bullet = ['s', 't']; count = 6"), [3, 4, 11, 1, 5, 3]);
    assert_eq!(firsts("bullet = 's'; count = 2; pick = 'i + 1'; steps = [{ at = 1, bullet = 't' }]"), [5, 1]);
}

#[test]
fn a_thousand_sprites_share_one_large_file() {
    let level = |count: u32| {
        let part = |n| format!("[sprite.s{n}]; file = 'a.png'; rect = [{n}, 0, 32, 4]; variants = 8; ");
        let sprites: String = (0..count).map(part).collect();
        Folder::of(&format!("{}; {sprites}", emitter("bullet = 's127'")))
            .with("a.png", png(512, &[255; 512 * 512]))
    };
    assert_eq!(level(128).sim("--at 1").bullets, 1);
    check_told(&level(129), 1, "limited to 1024 sprites");
}

#[test]
fn a_wrong_part_or_count_is_told() {
    let check = |sprite, status, words| check_told(&folder("bullet = 's'", sprite), status, words);
    check("rect = [0, 0, 4]", 1, "four values, [x, y, width, height]");
    for wrong in
        ["rect = [-1, 0, 4, 4]", "rect = [0, 0, 0, 4]", "rect = [0, 0, 1.5, 4]", "rect = [nan, 0, 4, 4]"]
    {
        check(wrong, 1, "in whole pixels");
    }
    check("rect = [0, 1, 8, 4]", 1, "reaches to 8, 5, but the picture is 8×4 pixels");
    check("rect = [4, 1, 8, 4]", 1, "write `rect = [4, 1, 4, 3]`");
    check("variants = 3", 1, "8 pixels wide does not divide into 3");
    check("variants = 257", 1, "`variants` must be from 1 to 256");
    check("variants = 3; frames = 2; grid = [2, 2]", 1, "no room for 6 frames");
    check("points = 'left'", 0, "`points` does nothing without");
    let many = folder(&format!("bullet = {:?}", ["s"; 65]), "variants = 4");
    check_told(&many, 1, "these are 260 sprites, and the limit is 256");
    let blank = folder("bullet = 's'", "variants = 2").with("a.png", png(2, &[255, 0]));
    check_told(&blank, 0, "variant 1, counted from 0, is wholly transparent");
}

#[test]
fn parts_that_overlap_cannot_pass_the_limit_on_pixels() {
    let sprites: String = (0..9).map(|n| format!("[sprite.s{n}]; file = 'a.png'; ")).collect();
    let folder = Folder::of(&sprites).with("a.png", png(1024, &vec![255; 1 << 20]));
    check_told(&folder, 1, "sprites are limited to 8388608 pixels in all");
}
