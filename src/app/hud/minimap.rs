//! A small map of an arena that is too large to show whole.

use bevy::{image::ImageSampler, prelude::*};

use crate::app::{
    assets::{PackArt, TileArt, palette},
    session::Session,
    state::AppSystems,
    view::{Framing, Ground, Layout, Plot, point},
    widgets::{Layer, floor_colour, map_image},
    window::WindowSize,
};

/// The most that it takes, in art pixels.
const ROOM: Vec2 = vec2(72.0, 54.0);
const MARGIN: f32 = 3.0;
const DOT: f32 = 3.0;

pub(super) fn plugin(app: &mut App) {
    let respawn = respawn_minimap.run_if(resource_changed::<Layout>);
    app.add_systems(Update, respawn.in_set(AppSystems::Describe))
        .add_systems(Update, (redraw, move_aside, move_marks).in_set(AppSystems::Present));
}

#[derive(Component)]
pub(in crate::app) struct Minimap;

#[derive(Component)]
enum Mark {
    /// The part of the map that the window shows.
    View,
    Bomber(u8),
}

/// In art pixels.
fn size_of(cells: Vec2) -> Vec2 {
    (cells * (ROOM / cells).min_element()).round().max(Vec2::splat(DOT))
}

/// Spawns the map if the arena needs one.
fn respawn_minimap(
    layout: Res<Layout>,
    session: Res<Session>,
    old: Query<Entity, With<Minimap>>,
    mut commands: Commands,
) {
    old.iter().for_each(|map| commands.entity(map).despawn());
    if !layout.is_too_large {
        return;
    }
    let node = Node { position_type: PositionType::Absolute, ..default() };
    let frame = |colour| Outline::new(px(1), px(0), colour);
    let map = (Name::new("Minimap"), Minimap, Layer::Hud, node.clone(), ImageNode::default());
    commands.spawn((map, frame(palette::INK))).with_children(|map| {
        map.spawn((Mark::View, node.clone(), frame(palette::TEXT)));
        for seat in 1..=session.game().config().seats.len() as u8 {
            let colour = BackgroundColor(session.side_colour(seat));
            map.spawn((Mark::Bomber(seat), node.clone(), colour, frame(palette::INK)));
        }
    });
}

/// Paints the map again when a block has come or gone.
fn redraw(
    (ground, pack): (Res<Ground>, Res<PackArt>),
    map: Single<(Ref<Minimap>, &mut ImageNode)>,
    mut images: ResMut<Assets<Image>>,
) {
    let (map, mut node) = map.into_inner();
    if ground.is_changed() || pack.is_changed() || map.is_added() {
        let [floor, soft, hard] = pack.colours(ground.theme);
        let colour = |cell| match ground.plots[cell] {
            Plot::Block(TileArt::Soft) => (soft.mix(&floor, 0.5), false),
            Plot::Block(TileArt::Crumbling(_)) | Plot::Bare | Plot::Shaded => {
                (floor_colour(ground.floors[cell]).unwrap_or(floor), false)
            }
            Plot::Block(_) => (hard, false),
        };
        let image = map_image(ground.size().as_uvec2(), 1, colour);
        // A tile is rarely a whole number of its pixels.
        node.image = images.add(Image { sampler: ImageSampler::linear(), ..image });
        node.color = Color::WHITE.with_alpha(0.85);
    }
}

/// Puts the map in the first corner where it hides nobody's bomber, or away while all is in view.
fn move_aside(
    session: Res<Session>,
    (framing, layout, window): (Res<Framing>, Res<Layout>, Res<WindowSize>),
    map: Single<(&mut Node, &mut Visibility), With<Minimap>>,
) {
    let (mut node, mut visibility) = map.into_inner();
    let is_needed = (session.map_size() * framing.tile).cmpgt(layout.room.size()).any();
    visibility.set_if_neq(if is_needed { Visibility::Inherited } else { Visibility::Hidden });
    let size = size_of(session.map_size());
    let near = layout.room.min / window.scale + MARGIN;
    let far = layout.room.max / window.scale - MARGIN - size;
    let hides_nobody = |corner: &Vec2| {
        let covered = Rect::from_corners(*corner, *corner + size).inflate(20.0);
        let mut humans =
            session.game().bombers().filter(|it| it.alive() && session.is_own(it.seat));
        humans.all(|it| !covered.contains(framing.to_window(point(it.cell())) / window.scale))
    };
    let corners = [vec2(far.x, near.y), far, vec2(near.x, far.y), near];
    let corner = corners.into_iter().find(hides_nobody).unwrap_or(far);
    put(&mut node, Rect::from_corners(corner, corner + size));
}

/// Moves the bombers' dots, and the frame round what is in view.
fn move_marks(
    session: Res<Session>,
    framing: Res<Framing>,
    layout: Res<Layout>,
    mut marks: Query<(&Mark, &mut Node, &mut Visibility)>,
) {
    let cells = session.map_size();
    let on_map =
        |tiles: Vec2| ((tiles + 0.5) / cells).clamp(Vec2::ZERO, Vec2::ONE) * size_of(cells);
    for (mark, mut node, mut visibility) in &mut marks {
        let place = match *mark {
            Mark::View => {
                let [near, far] = [layout.room.min, layout.room.max].map(|at| framing.to_tiles(at));
                Some(Rect::from_corners(on_map(near), on_map(far)))
            }
            Mark::Bomber(seat) => {
                let living = session.game().bomber(seat).filter(|bomber| bomber.alive());
                living.map(|it| Rect::from_center_size(on_map(point(it.cell())), Vec2::splat(DOT)))
            }
        };
        visibility.set_if_neq(place.map_or(Visibility::Hidden, |_| Visibility::Inherited));
        put(&mut node, place.unwrap_or_default());
    }
}

fn put(node: &mut Mut<Node>, place: Rect) {
    let (corner, size) = (place.min.round(), place.size().round());
    node.set_if_neq(Node {
        position_type: PositionType::Absolute,
        left: px(corner.x),
        top: px(corner.y),
        width: px(size.x),
        height: px(size.y),
        ..default()
    });
}
