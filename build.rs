//! `include_dir!` does not tell Cargo which files it embeds, so this does.

fn main() {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
}
