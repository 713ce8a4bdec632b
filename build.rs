//! `include_dir!` does not tell Cargo which files it embeds, so this does. It also gives the
//! programs of the Windows package their icon.

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=levels");
    #[cfg(feature = "launcher")]
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        const ICON: &str = "packaging/icons/blastgrid.ico";
        println!("cargo::rerun-if-changed={ICON}");
        winresource::WindowsResource::new()
            .set_icon(ICON)
            .set("ProductName", "Blastgrid")
            .set("FileDescription", "Blastgrid")
            .compile()?;
    }
    Ok(())
}
