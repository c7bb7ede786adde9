fn main() {
    // The whole folder is embedded, and Cargo would not notice a new file in it.
    println!("cargo::rerun-if-changed=../../shaders");
}
