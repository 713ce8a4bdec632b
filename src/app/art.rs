//! The names under which `ui/` and the painter know what is in `assets/`.

pub(super) use super::assets::{
    Decal as Mark, Icon, Picture as Frame, Pose, TILE_PIXELS, TileArt, TowerArt, item_look,
    monster_look,
    palette::{seat_colour, theme_colours},
};
