fn main() {
    // The folder is embedded whole, and rustc would not notice a file being added to it.
    println!("cargo::rerun-if-changed=levels");
}
