//! Other games' arenas, dropped on the window or picked from the list of files.

use std::fs;

use super::{Rig, folder};
use crate::app::{background::Background, screens::Browser, state::Screen};

const SCHEME: &str = "-N,Stray Scheme\n-P,2,1,0,0,0";

#[test]
fn a_dropped_arena_is_imported_and_offered_with_what_it_lacks() {
    let home = folder();
    fs::write(home.path().join("stray.SCH"), SCHEME).unwrap();
    fs::write(home.path().join("bad.map"), "").unwrap();
    let mut rig = Rig::title(home.path());
    assert_eq!(rig.drop_file(&home.path().join("bad.map")).screen(), Screen::Title);
    assert!(rig.shows("bad.map cannot be imported: no line starts with"));

    assert_eq!(rig.drop_file(&home.path().join("stray.SCH")).screen(), Screen::Lobby);
    assert!(rig.shows("Stray Scheme is now in the menus"));
    assert!(rig.shows("Left out of stray.SCH: rule: starting with the item skull."));
    assert!(home.path().join("arenas/atomic-bomberman/stray.ron").is_file());
}

#[test]
fn the_list_of_files_imports_too() {
    let home = folder();
    fs::write(home.path().join("stray.sch"), SCHEME).unwrap();
    let mut rig = Rig::title(home.path());
    let browser = Browser::at(home.path().into(), rig.get::<Background>());
    rig.app.insert_resource(browser);
    assert_eq!(rig.choose("Open a file").choose("stray.sch").screen(), Screen::Lobby);
    assert!(rig.shows("Stray Scheme is now in the menus"));
}
