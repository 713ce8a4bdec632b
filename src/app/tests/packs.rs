//! A pack's art in the window: installed by a drop, reloaded live, and in replays.

use std::{fs, path::Path};

use bevy::prelude::*;

use super::{
    Launch, Rig, Screen, folder,
    sound::{Ears, track},
};
use crate::{
    app::{
        assets::{Picture, TileArt},
        catalog::Catalog,
        cups::CupEntry,
    },
    level::pack::{Pack, picture::Pixels},
    store::{self, Replay},
};

const EXAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/pack");
const REPLAY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/pack-replay-v2.bgr");

impl Rig {
    /// The size of the image behind the first sprite with such a picture. The shipped sheets are
    /// not loaded here, so they have none.
    fn image_of(&mut self, is_it: fn(&Picture) -> bool) -> Option<[u32; 2]> {
        let world = self.app.world_mut();
        let mut sprites = world.query::<(&Picture, &Sprite)>();
        let (_, sprite) = sprites.iter(world).find(|(picture, _)| is_it(picture)).unwrap();
        Some(world.resource::<Assets<Image>>().get(&sprite.image)?.size().into())
    }

    /// Those of the monster, the item and a block.
    fn own_images(&mut self) -> [Option<[u32; 2]>; 3] {
        [
            self.image_of(|it| matches!(it, Picture::OwnMonster(..))),
            self.image_of(|it| matches!(it, Picture::OwnItem { .. })),
            self.image_of(|it| matches!(it, Picture::Tile(_, TileArt::Pillar))),
        ]
    }
}

/// A monster has 6 frames, an item 2, and a row of tiles 12.
const OWN_IMAGES: [Option<[u32; 2]>; 3] = [Some([96, 16]), Some([32, 16]), Some([192, 16])];

fn example_zip(path: &Path) {
    fs::write(path, store::pack::zip(&Pack::open(EXAMPLE.as_ref()).unwrap()).unwrap()).unwrap();
}

fn playing_the_example(home: &Path) -> Rig {
    example_zip(&home.join("download.zip"));
    let mut rig = Rig::title(home);
    rig.drop_file(&home.join("download.zip")).frames(4);
    assert!(rig.screen() == Screen::Lobby && rig.shows("The Bog"));
    rig.tap(KeyCode::Space).frames(45).tap(KeyCode::Space).start_playing();
    rig
}

#[test]
fn a_dropped_zip_is_installed_and_played_with_its_own_art_and_music() {
    let home = folder();
    let mut rig = playing_the_example(home.path());
    assert_eq!(rig.own_images(), OWN_IMAGES);
    let mut ears = Ears::on(&rig);
    assert_eq!(track(&mut rig), "dusk");
    assert!(ears.hear(1.0).iter().any(|both| both.x.abs() > 0.01));
    assert!(rig.get::<Catalog>().campaigns.iter().any(|entry| entry.name() == "Night Walk"));
    let cup = CupEntry::all(Some(home.path())).pop().unwrap();
    assert_eq!(cup.cup().as_ref().unwrap().file.name, "Marsh Cup");
}

#[test]
fn a_saved_picture_shows_with_no_restart_and_a_broken_one_keeps_the_last() {
    let home = folder();
    let mut rig = playing_the_example(home.path());
    let moth = home.path().join("packs/firefly-marsh/monsters/moth.png");
    let steps = rig.game().steps();
    fs::write(&moth, Pixels::paint(24, 24, |_, _| [255; 4]).encode()).unwrap();
    assert_eq!(rig.frames(40).own_images()[0], Some([144, 24]));
    assert!(rig.shows("Reloaded monsters/moth.png") && rig.game().steps() >= steps + 39);
    fs::write(&moth, "not a picture").unwrap();
    assert_eq!(rig.frames(40).own_images()[0], Some([144, 24]));
    assert!(rig.shows("monsters/moth.png: this is not a PNG"));
    fs::remove_file(&moth).unwrap();
    assert_eq!(rig.frames(40).own_images(), [None, OWN_IMAGES[1], OWN_IMAGES[2]]);
}

#[test]
fn a_replay_has_its_packs_art_if_that_is_there_and_ours_if_not() {
    let home = folder();
    let watch = || Rig::new(home.path(), Launch::Watch(Box::new(Replay::load(REPLAY).unwrap())));
    let mut rig = watch();
    let _ears = Ears::on(&rig);
    assert_eq!(rig.frames(4).own_images(), [None; 3]);
    assert!(rig.shows("The pack firefly-marsh is not installed"));
    assert_eq!(track(rig.until(|rig| rig.game().frame() > 5)), "harbour");

    fs::create_dir(home.path().join("packs")).unwrap();
    example_zip(&home.path().join("packs/any.zip"));
    assert_eq!(watch().frames(4).own_images(), OWN_IMAGES);
}

#[test]
fn a_dropped_pack_with_a_mistake_says_where_and_is_not_installed() {
    let home = folder();
    let work = home.path().join("work");
    fs::create_dir_all(work.join("arenas")).unwrap();
    fs::write(work.join("pack.ron"), r#"(name: "Mine")"#).unwrap();
    fs::write(work.join("arenas/a.ron"), r#"(map: ["1Q2"])"#).unwrap();
    let mut rig = Rig::title(home.path());
    assert!(rig.drop_file(&work).shows("work was not installed: a.ron: 1:10"));
    assert!(rig.screen() == Screen::Title && !home.path().join("packs").exists());
}
