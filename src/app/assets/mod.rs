//! The files under `assets/`, embedded in the binary and loaded before the first screen; and a
//! pack's, which take their place.

mod art;
mod looks;
mod pack_art;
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
    pack_art::{Content, PackArt},
    picture::{
        Decal, FloorArt, Icon, MonsterPose, MountArt, OwnName, Picture, Pose, Prop, TILE_PIXELS,
        TileArt, TowerArt,
    },
};
use super::state::Screen;
use crate::level::pack::{Section, shipped};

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
        let table = |section| shipped::sounds(section).collect();
        Self { effects: table(Section::Sounds), music: table(Section::Music) }
    }
}

/// Makes the embedded files the default asset source. It must come before Bevy's `AssetPlugin`.
pub(super) fn embed(app: &mut App) {
    let root = Dir::default();
    for file in shipped::assets() {
        root.insert_asset(file.path(), file.contents());
    }
    let reader = move || Box::new(MemoryAssetReader { root: root.clone() }) as _;
    app.register_asset_source(AssetSourceId::Default, AssetSourceBuilder::new(reader));
}
