//! The pictures and sounds of the pack on show. Whatever it lacks, the shipped files supply.

use std::sync::Arc;

use bevy::{
    asset::RenderAssetUsages,
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    platform::collections::HashMap,
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};

use super::{OwnName, Picture, TileArt, palette::theme_colours, picture::Sheet};
use crate::level::{
    BOSS_SPRITES, ITEM_SPRITES, MONSTER_SPRITES, Theme,
    pack::{
        Section,
        picture::{Pixels, TILE},
    },
};

/// The patch of floor that repeats is this many tiles a side.
const PATCH: u32 = 8;

/// A pack's file, read and checked.
pub(in crate::app) enum Content {
    Picture(Pixels),
    Sound(Arc<[u8]>),
}

#[derive(Resource, Default)]
pub(in crate::app) struct PackArt {
    /// The tiles that take the place of every theme's.
    pub tiles: Option<OwnName>,
    pictures: HashMap<(Section, OwnName), Strip>,
    grounds: HashMap<OwnName, Ground>,
    sounds: HashMap<(Section, OwnName), Arc<[u8]>>,
}

/// A row of square frames. A whole sheet has the layout of the shipped one instead.
struct Strip {
    image: Handle<Image>,
    layout: Handle<TextureAtlasLayout>,
}

/// What is worked out from a row of tiles.
struct Ground {
    floor: Handle<Image>,
    colours: [Color; 3],
}

impl PackArt {
    pub fn insert(
        &mut self,
        (section, name): (Section, OwnName),
        content: Content,
        images: &mut Assets<Image>,
        layouts: &mut Assets<TextureAtlasLayout>,
    ) {
        let pixels = match content {
            Content::Picture(pixels) => pixels,
            Content::Sound(bytes) => {
                self.sounds.insert((section, name), bytes);
                return;
            }
        };
        if section == Section::Tiles {
            let tiles = [TileArt::Floor(0), TileArt::Soft, TileArt::Pillar];
            let colours = tiles.map(|tile| average_colour(&pixels, tile));
            self.grounds.insert(name, Ground { floor: images.add(floor_patch(&pixels)), colours });
        }
        let (side, frames) = (UVec2::splat(pixels.height), pixels.width / pixels.height);
        let layout = layouts.add(TextureAtlasLayout::from_grid(side, frames, 1, None, None));
        self.pictures.insert((section, name), Strip { image: images.add(image(pixels)), layout });
    }

    pub fn remove(&mut self, (section, name): (Section, OwnName)) {
        self.pictures.remove(&(section, name));
        self.sounds.remove(&(section, name));
        if section == Section::Tiles {
            self.grounds.remove(&name);
        }
    }

    pub fn sound(&self, section: Section, name: &str) -> Option<&Arc<[u8]>> {
        self.sounds.get(&(section, OwnName::of(name)))
    }

    /// As [`Art::floor`](super::Art::floor), if the pack has tiles for this theme.
    pub fn floor(&self, theme: Theme) -> Option<&Handle<Image>> {
        Some(&self.ground(theme)?.floor)
    }

    /// As [`theme_colours`], but of the tiles that show.
    pub fn colours(&self, theme: Theme) -> [Color; 3] {
        self.ground(theme).map_or(theme_colours(theme), |ground| ground.colours)
    }

    fn ground(&self, theme: Theme) -> Option<&Ground> {
        self.grounds.get(&self.name_for(Section::Tiles, theme))
    }

    /// The name of the row that stands for a theme's.
    fn name_for(&self, section: Section, theme: Theme) -> OwnName {
        let own = self.tiles.filter(|&name| self.pictures.contains_key(&(section, name)));
        own.unwrap_or(OwnName::of(theme.name()))
    }

    /// The strip that `picture` is on and its cell there, if the pack has it.
    pub(super) fn locate(&self, picture: Picture) -> Option<(Handle<Image>, TextureAtlas)> {
        use Section::*;
        let name_in = |names: &[&str], index: u32| OwnName::of(names[index as usize]);
        let (section, name, frame) = match picture {
            _ if self.pictures.is_empty() => return None,
            Picture::Monster { row, frame } => (Monsters, name_in(&MONSTER_SPRITES, row), frame),
            Picture::Boss { row, pose } => (Monsters, name_in(&BOSS_SPRITES, row), pose as u32),
            Picture::OwnMonster(name, pose) => (Monsters, name, pose as u32),
            Picture::Item { column, glint } => {
                (Items, name_in(&ITEM_SPRITES, column), glint.into())
            }
            Picture::OwnItem { name, glint, .. } if self.pictures.contains_key(&(Items, name)) => {
                (Items, name, glint.into())
            }
            Picture::OwnItem { column, glint, .. } => {
                return self.locate(Picture::Item { column, glint });
            }
            Picture::Tile(theme, tile) => (Tiles, self.name_for(Tiles, theme), tile.column()),
            Picture::OwnTile(name, _, tile) => (Tiles, name, tile.column()),
            Picture::Floor(theme, floor) => (Floors, self.name_for(Floors, theme), floor.column()),
            _ => return None,
        };
        let Strip { image, layout } = self.pictures.get(&(section, name))?;
        Some((image.clone(), TextureAtlas { layout: layout.clone(), index: frame as usize }))
    }

    /// The pack's version of a whole sheet.
    pub(super) fn sheet(&self, sheet: Sheet) -> Option<&Handle<Image>> {
        let name = match sheet {
            Sheet::Attacks => "attacks",
            Sheet::Badges => "badges",
            Sheet::Bombers => "bombers",
            Sheet::Effects => "effects",
            Sheet::Faces => "faces",
            Sheet::Icons => "icons",
            Sheet::Mounts => "mounts",
            Sheet::Props => "props",
            Sheet::Trophy => "trophy",
            _ => return None,
        };
        Some(&self.pictures.get(&(Section::Images, OwnName::of(name)))?.image)
    }
}

/// The light and the dark floor as a chequerboard, with a scattering of their marked variants.
fn floor_patch(tiles: &Pixels) -> Image {
    let patch = Pixels::paint(PATCH * TILE, PATCH * TILE, |x, y| {
        let (column, row) = (x / TILE, y / TILE);
        let is_marked = (column * 7 + row * row * 3 + row) % 11 < 3;
        let variant = (column + row) % 2 + 2 * u32::from(is_marked);
        tiles.at(variant * TILE + x % TILE, y % TILE)
    });
    let repeating = ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        ..ImageSamplerDescriptor::nearest()
    };
    Image { sampler: ImageSampler::Descriptor(repeating), ..image(patch) }
}

fn average_colour(tiles: &Pixels, tile: TileArt) -> Color {
    let pixels = (0..TILE * TILE).map(|at| tiles.at(tile.column() * TILE + at % TILE, at / TILE));
    let weighted = |pixel: [u8; 4]| {
        let colour = Vec4::from(pixel.map(f32::from));
        (colour.truncate() / 255.0).extend(1.0) * colour.w
    };
    let sum: Vec4 = pixels.map(weighted).sum();
    Color::srgb_from_array((sum.truncate() / sum.w.max(1.0)).into())
}

fn image(pixels: Pixels) -> Image {
    Image::new(
        Extent3d { width: pixels.width, height: pixels.height, depth_or_array_layers: 1 },
        TextureDimension::D2,
        pixels.values.into_flattened(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}
