fn main() {
    // These folders are embedded whole, and rustc would not notice a file being added to one.
    for folder in ["levels", "assets/backgrounds", "assets/music", "assets/starter_game"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}
