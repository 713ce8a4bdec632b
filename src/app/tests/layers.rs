//! Imports point down between the window's folders.

use std::{fs, path::Path};

/// From the top. A module may import only those after it.
const ORDER: [&str; 25] = [
    "tests",
    "launch",
    "engine",
    "ending",
    "screens",
    "editor",
    "theatre",
    "hud",
    "view",
    "audio",
    "rumble",
    "packs",
    "session",
    "widgets",
    "window",
    "input",
    "cups",
    "catalog",
    "saved",
    "notices",
    "assets",
    "background",
    "file_watch",
    "state",
    "mod",
];

fn rank(module: &str) -> usize {
    ORDER.iter().position(|&known| known == module).unwrap_or_else(|| panic!("place `{module}`"))
}

/// The first name of each path that `tree` begins with: `a::b` or `{a::b, c::{d, e}}`.
fn first_names(tree: &str) -> Vec<&str> {
    let name = |text: &'_ str| text.trim_start().find(|c: char| c != '_' && !c.is_alphanumeric());
    let first = |at: usize| tree[at..].trim_start().get(..name(&tree[at..])?);
    if !tree.starts_with('{') {
        return first(0).into_iter().collect();
    }
    let (mut names, mut depth) = (Vec::new(), 0);
    for (at, character) in tree.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (0, _) => break,
            (1, '{' | ',') => names.extend(first(at + 1).filter(|name| !name.is_empty())),
            _ => {}
        }
    }
    names
}

/// The modules of `app` that a file names, `depth` modules below `app`.
fn imports(source: &str, depth: usize) -> Vec<&str> {
    // In a module that is written inline, `super` is the file itself.
    let code = source.split("\nmod ").filter(|part| !part.lines().next().unwrap().ends_with('{'));
    code.flat_map(|code| imports_of(code, depth)).collect()
}

fn imports_of(code: &str, depth: usize) -> Vec<&str> {
    let mut names = Vec::new();
    for prefix in ["app::".into(), "super::".repeat(depth)] {
        let paths = code
            .match_indices(&prefix)
            .filter(|&(at, _)| !code[..at].ends_with("super::") && !code[..at].ends_with("bevy::"));
        names.extend(paths.flat_map(|(at, _)| first_names(&code[at + prefix.len()..])));
    }
    names
}

fn check(path: &Path, module: &str, depth: usize, wrong: &mut Vec<String>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()) {
            check(&entry, module, depth + usize::from(!entry.ends_with("mod.rs")), wrong);
        }
        return;
    }
    // A name in capitals is one that `app` re-exports, which would hide where it is from.
    for name in imports(&fs::read_to_string(path).unwrap(), depth) {
        if name != "plugin" && (name.starts_with(char::is_uppercase) || rank(name) < rank(module)) {
            wrong.push(format!("{} imports {name}", path.display()));
        }
    }
}

#[test]
fn imports_point_down() {
    let mut wrong = Vec::new();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/app")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        if rank(module) != rank("tests") && module != "mod" {
            check(&path, module, 1, &mut wrong);
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn every_way_to_write_an_import_is_seen() {
    let source = "use crate::{app::{hud::{a, b}, view}, sim};\nuse super::super::input::Nav;\n\
        use super::sibling; fn f() { crate::app::editor::go(); }";
    assert_eq!(imports(source, 2), ["hud", "view", "editor", "input"]);
}
