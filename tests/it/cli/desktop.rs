//! `doctor`, `completions` and `manual`.

use super::*;

#[test]
fn doctor_names_the_version_and_the_folders() {
    let home = Home::with(&[]);
    let ran = home.run("doctor");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
    assert!(ran.out.starts_with(&format!("Version   {} for ", env!("CARGO_PKG_VERSION"))));
    assert!(ran.out.contains(&format!("Data      {}\n", home.0.path().display())), "{}", ran.out);
    for heading in ["Graphics ", "Sound ", "Pad "] {
        assert_eq!(ran.out.lines().any(|line| line.starts_with(heading)), cfg!(feature = "gui"));
    }
}

#[test]
fn completions_and_manual_pages_know_the_commands_and_their_flags() {
    let home = Home::with(&[]);
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = home.run(&format!("completions {shell}")).out;
        assert!(script.contains("tournament") && script.contains("sudden-death"), "{shell}");
    }
    assert_eq!(home.run("manual new/man1").code, 0);
    let page = |name: &str| fs::read_to_string(home.0.path().join("new/man1").join(name)).unwrap();
    assert!(page("blastgrid.1").contains("doctor"));
    assert!(page("blastgrid-sim-battle.1").contains("humans"));
}
