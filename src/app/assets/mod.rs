//! The files under `assets/`, embedded in the binary and loaded before the first screen.

mod art;
mod looks;
pub(super) mod palette;
mod picture;

use bevy::{
    asset::io::{
        AssetSourceBuilder, AssetSourceId,
        memory::{Dir, MemoryAssetReader},
    },
    platform::collections::HashMap,
    prelude::*,
};
use bevy_asset_loader::prelude::*;

pub(super) use self::{
    art::{Art, plugin as picture_plugin},
    looks::{character_name, floor_look, item_look, monster_look},
    picture::{
        Decal, FloorArt, Icon, MonsterPose, MountArt, Picture, Pose, Prop, TILE_PIXELS, TileArt,
        TowerArt,
    },
};
use super::state::Screen;

static ASSETS: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets");

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sounds>().add_loading_state(
        LoadingState::new(Screen::Loading)
            .continue_to_state(Screen::Launch)
            .on_failure_continue_to_state(Screen::Broken)
            .load_collection::<Art>(),
    );
    app.add_systems(OnEnter(Screen::Broken), |mut exit: MessageWriter<AppExit>| {
        exit.write(AppExit::error());
    });
}

/// Audio files by name, without the ending. They are played from the binary, and never copied.
#[derive(Resource)]
pub(super) struct Sounds {
    pub effects: HashMap<&'static str, &'static [u8]>,
    pub music: HashMap<&'static str, &'static [u8]>,
}

impl Default for Sounds {
    fn default() -> Self {
        let table = |folder: &str| {
            files()
                .filter(|file| file.path().starts_with(folder))
                .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents())))
                .collect()
        };
        Self { effects: table("sounds"), music: table("music") }
    }
}

/// Makes the embedded files the default asset source. It must come before Bevy's `AssetPlugin`.
pub(super) fn embed(app: &mut App) {
    let root = Dir::default();
    for file in files() {
        root.insert_asset(file.path(), file.contents());
    }
    let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
    app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader));
}

pub(super) fn files() -> impl Iterator<Item = &'static include_dir::File<'static>> {
    ASSETS.dirs().flat_map(include_dir::Dir::files)
}
