//! The sheets and fonts, and pointing a sprite or an image at the cell that its [`Picture`] names.

use bevy::{camera::visibility::VisibilitySystems, prelude::*, ui::UiSystems};
use bevy_asset_loader::prelude::*;

use super::{
    PackArt,
    picture::{Picture, Sheet},
};
use crate::level::Theme;

pub(in crate::app) fn plugin(app: &mut App) {
    app.init_resource::<PackArt>().add_systems(
        PostUpdate,
        (
            renew_pictures
                .before(point_sprites)
                .before(point_image_nodes)
                .run_if(resource_changed::<PackArt>),
            point_sprites.before(VisibilitySystems::CalculateBounds),
            point_image_nodes.before(UiSystems::Content),
        )
            .in_set(PointPictures)
            .run_if(resource_exists::<Art>),
    );
}

/// In `PostUpdate`. A picture that is set before this shows in the same frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::app) struct PointPictures;

#[derive(AssetCollection, Resource, Default)]
pub(in crate::app) struct Art {
    #[asset(path = "images/bombers.png")]
    bombers: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 24, columns = 27, rows = 16))]
    bombers_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/faces.png")]
    faces: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 17, columns = 16, rows = 2))]
    faces_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/badges.png")]
    badges: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 10, tile_size_y = 10, columns = 16, rows = 2))]
    badges_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/monsters.png")]
    monsters: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 16, columns = 3, rows = 20))]
    monsters_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/bosses.png")]
    bosses: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 48, tile_size_y = 48, columns = 6, rows = 5))]
    bosses_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/attacks.png")]
    attacks: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 16, columns = 6, rows = 1))]
    attacks_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/items.png")]
    items: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 16, columns = 28, rows = 2))]
    items_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/tiles.png")]
    tiles: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 16, columns = 12, rows = 7))]
    tiles_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/floors.png")]
    floors: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 16, columns = 31, rows = 7))]
    floors_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/mounts.png")]
    mounts: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 24, tile_size_y = 16, columns = 6, rows = 3))]
    mounts_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/effects.png")]
    effects: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 16, columns = 12, rows = 8))]
    effects_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/tower.png")]
    tower: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 16, tile_size_y = 16, columns = 13, rows = 1))]
    tower_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/icons.png")]
    icons: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 8, tile_size_y = 8, columns = 24, rows = 1))]
    icons_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/logo.png")]
    logo: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 272, tile_size_y = 52, columns = 1, rows = 1))]
    logo_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/props.png")]
    props: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 24, tile_size_y = 24, columns = 8, rows = 1))]
    props_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/trophy.png")]
    trophy: Handle<Image>,
    #[asset(texture_atlas_layout(tile_size_x = 40, tile_size_y = 48, columns = 2, rows = 1))]
    trophy_layout: Handle<TextureAtlasLayout>,
    #[asset(path = "images/floor-meadow.png", image(sampler(filter = nearest, wrap = repeat)))]
    meadow_floor: Handle<Image>,
    #[asset(path = "images/floor-ruins.png", image(sampler(filter = nearest, wrap = repeat)))]
    ruins_floor: Handle<Image>,
    #[asset(path = "images/floor-frost.png", image(sampler(filter = nearest, wrap = repeat)))]
    frost_floor: Handle<Image>,
    #[asset(path = "images/floor-factory.png", image(sampler(filter = nearest, wrap = repeat)))]
    factory_floor: Handle<Image>,
    #[asset(path = "images/floor-volcano.png", image(sampler(filter = nearest, wrap = repeat)))]
    volcano_floor: Handle<Image>,
    #[asset(path = "images/floor-harbour.png", image(sampler(filter = nearest, wrap = repeat)))]
    harbour_floor: Handle<Image>,
    #[asset(path = "images/floor-arcade.png", image(sampler(filter = nearest, wrap = repeat)))]
    arcade_floor: Handle<Image>,
    #[asset(path = "fonts/press-start-2p.ttf")]
    pub font: Handle<Font>,
    #[asset(path = "fonts/tiny5.ttf")]
    pub small_font: Handle<Font>,
}

impl Art {
    /// A patch of floor that repeats, so that one sprite of any size can show it.
    pub fn floor(&self, theme: Theme) -> Handle<Image> {
        match theme {
            Theme::Meadow => self.meadow_floor.clone(),
            Theme::Ruins => self.ruins_floor.clone(),
            Theme::Frost => self.frost_floor.clone(),
            Theme::Factory => self.factory_floor.clone(),
            Theme::Volcano => self.volcano_floor.clone(),
            Theme::Harbour => self.harbour_floor.clone(),
            Theme::Arcade => self.arcade_floor.clone(),
        }
    }

    /// The sheet that `picture` is on, and its cell there. The pack's come first.
    fn locate(&self, picture: Picture, pack: &PackArt) -> (Handle<Image>, TextureAtlas) {
        if let Some(own) = pack.locate(picture) {
            return own;
        }
        let (sheet, index) = picture.cell();
        let (image, layout) = match sheet {
            Sheet::Bombers => (&self.bombers, &self.bombers_layout),
            Sheet::Faces => (&self.faces, &self.faces_layout),
            Sheet::Badges => (&self.badges, &self.badges_layout),
            Sheet::Monsters => (&self.monsters, &self.monsters_layout),
            Sheet::Bosses => (&self.bosses, &self.bosses_layout),
            Sheet::Attacks => (&self.attacks, &self.attacks_layout),
            Sheet::Items => (&self.items, &self.items_layout),
            Sheet::Tiles => (&self.tiles, &self.tiles_layout),
            Sheet::Floors => (&self.floors, &self.floors_layout),
            Sheet::Mounts => (&self.mounts, &self.mounts_layout),
            Sheet::Effects => (&self.effects, &self.effects_layout),
            Sheet::Tower => (&self.tower, &self.tower_layout),
            Sheet::Icons => (&self.icons, &self.icons_layout),
            Sheet::Props => (&self.props, &self.props_layout),
            Sheet::Trophy => (&self.trophy, &self.trophy_layout),
            Sheet::Logo => (&self.logo, &self.logo_layout),
        };
        let image = pack.sheet(sheet).unwrap_or(image);
        (image.clone(), TextureAtlas { layout: layout.clone(), index: index as usize })
    }
}

/// With another pack's art, every picture may be somewhere else.
fn renew_pictures(mut pictures: Query<&mut Picture>) {
    pictures.iter_mut().for_each(|mut picture| picture.set_changed());
}

/// Points each sprite whose picture has changed at the new one.
fn point_sprites(
    (art, pack): (Res<Art>, Res<PackArt>),
    mut sprites: Query<(&Picture, &mut Sprite), Changed<Picture>>,
) {
    for (&picture, mut sprite) in &mut sprites {
        let (image, cell) = art.locate(picture, &pack);
        sprite.image = image;
        sprite.texture_atlas = Some(cell);
    }
}

/// Points each image of the interface whose picture has changed at the new one.
fn point_image_nodes(
    (art, pack): (Res<Art>, Res<PackArt>),
    mut nodes: Query<(&Picture, &mut ImageNode), Changed<Picture>>,
) {
    for (&picture, mut node) in &mut nodes {
        let (image, cell) = art.locate(picture, &pack);
        node.image = image;
        node.texture_atlas = Some(cell);
    }
}
