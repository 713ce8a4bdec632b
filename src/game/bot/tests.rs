//! Imports point one way between the stages, and no files import each other in a circle.

use std::{collections::BTreeMap, fs, path::Path};

use walkdir::WalkDir;

/// A stage may import only those before it.
const STAGES: [&str; 10] = [
    "sight",
    "memory",
    "forecast",
    "routes",
    "situation",
    "worth",
    "presses",
    "search",
    "plan",
    "steer",
];

struct File {
    stage: usize,
    imports: Vec<String>,
}

/// The modules of `game::bot` that a source names in paths from `super`, `self` or `bot`.
///
/// Only the last module of each path counts: `forecast::halt::body` is an import of `halt`.
fn imports(source: &str, is_module: impl Fn(&str) -> bool) -> Vec<String> {
    let code = source.split("#[cfg(test)]").next().unwrap_or(source);
    let mut found = Vec::new();
    for statement in code.split("\nuse ").skip(1).filter_map(|rest| rest.split(';').next()) {
        // The module that each open brace stands in, and the one that the path has come to.
        let (mut outer, mut module) = (Vec::new(), None);
        for piece in statement.split_inclusive([':', '{', '}', ',']).chain([","]) {
            let word = piece.trim_matches(|c: char| c != '_' && !c.is_alphanumeric());
            if is_module(word) {
                module = Some(word);
            }
            if piece.ends_with('{') {
                outer.push(module);
            } else if !word.is_empty() && !piece.ends_with(':') {
                found.extend(module.map(String::from));
            }
            if piece.ends_with('}') {
                outer.pop();
            }
            if piece.ends_with([',', '}']) {
                module = outer.last().copied().flatten();
            }
        }
    }
    found.dedup();
    found
}

/// Every file of the stages, by the name of its module.
fn files() -> BTreeMap<String, File> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/game/bot");
    let mut sources = BTreeMap::new();
    for path in WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path()) {
        let module = path.strip_prefix(&root).unwrap().with_extension("");
        let names: Vec<_> = module.iter().filter_map(|name| name.to_str()).collect();
        if path.is_file() && !["mod", "seats", "tests"].contains(&names[0]) {
            let stage = STAGES.iter().position(|&stage| stage == names[0]).expect("a stage");
            let name = names.iter().rfind(|&&name| name != "mod").unwrap().to_string();
            let twin = sources.insert(name, (stage, fs::read_to_string(&path).unwrap()));
            assert!(twin.is_none(), "{path:?} has the name of another file");
        }
    }
    let file = |(name, (stage, source)): (&String, &(usize, String))| {
        let imports = imports(source, |word| sources.contains_key(word));
        (name.clone(), File { stage: *stage, imports })
    };
    sources.iter().map(file).collect()
}

#[test]
fn a_stage_imports_only_earlier_ones() {
    let files = files();
    for (name, file) in &files {
        for import in &file.imports {
            assert!(files[import].stage <= file.stage, "{name} imports {import}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut files = files();
    // Files that import none of those that are left go, until only circles could remain.
    while let Some(free) =
        files.iter().find(|(_, file)| file.imports.iter().all(|import| !files.contains_key(import)))
    {
        files.remove(&free.0.clone());
    }
    assert!(files.is_empty(), "there is a circle among {:?}", files.keys());
}

#[test]
fn every_way_to_write_an_import_is_seen() {
    let source = "\nuse super::room::ROOMY;\nuse crate::{\n game::bot::{forecast::{halt::body, \
        prowl}, routes::{Routes, footing::pace}},\n sim::FPS,\n};";
    let modules = ["room", "forecast", "halt", "prowl", "routes", "footing"];
    let found = imports(source, |word| modules.contains(&word));
    assert_eq!(found, ["room", "halt", "prowl", "routes", "footing"]);
}
