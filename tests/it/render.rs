//! What `seaglow render` refuses. What it draws is tested with a display, in `window`.

use std::process::Command;

/// Gives what it printed.
#[track_caller]
fn check(args: &str, status: i32, message: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("taken.png")).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_seaglow"));
    command.args(["render", "twilight"]).args(args.split(' ')).current_dir(&folder).env_remove("DISPLAY");
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(printed.contains(message), "{printed}");
    assert_eq!(output.status.code(), Some(status));
    assert_eq!(folder.path().read_dir().unwrap().count(), 1, "it left a file");
    printed
}

#[test]
fn flags_that_do_not_fit_the_file_are_bad_usage() {
    check("-o out.jpg", 2, "out.jpg must end in .png or .gif");
    check("-o out.png --to 60", 2, "--from and --to make a GIF");
    check("-o out.GIF --at 60", 2, "--at makes a PNG");
    check("-o out.gif --from 60 --to 60", 2, "--to 60 must be later than --from 60");
    check("-o out.gif --to 100000", 2, "limited to 18000 ticks");
    check("-o out.png --stage 2", 2, "only for a replay");
    check("-o out.png --at 4000000000", 2, "216000");
}

#[test]
fn what_cannot_be_made_is_refused_before_any_work() {
    check("-o nowhere/out.png", 1, "there is no folder nowhere");
    check("-o taken.png", 1, "it is a folder");
    check("-o out.png --phase nothing", 1, "no wave or phase called `nothing`");
    check("-o out.png --width 4000", 1, "the limit is 4096");
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_in_one_line() {
    assert_eq!(check("-o out.png", 1, "needs a display").lines().count(), 1);
}
