//! Tags by the humans' bombers: their keys at a round's start, and their seats when they are specks.

use bevy::prelude::*;

use crate::{
    app::{
        assets::palette,
        input::{Action, Device, KeyNames, PadName, Seating, button_name, device_name},
        saved::Settings,
        session::Session,
        state::{AppSystems, Play},
        view::{Counterparts, Framing, Layout, Pinned, READABLE_TILE, pinned, point},
        widgets::{Layer, clip_to_width, label, sized, small},
        window::WindowSize,
    },
    sim::{BomberView, Phase},
};

/// In art pixels.
const SIZE: Vec2 = vec2(66.0, 30.0);

pub(super) fn plugin(app: &mut App) {
    let systems =
        (copy_tags, write_tags, copy_markers, move_markers).chain().run_if(in_state(Play::Running));
    app.add_systems(Update, systems.in_set(AppSystems::Describe));
}

#[derive(Component, PartialEq)]
struct Tag {
    seat: u8,
    lines: [String; 3],
    /// Its centre, in art pixels of the window.
    at: Vec2,
    /// Round its bomber, in the same.
    frame: Rect,
}

/// Gives each human a tag while the round's banner is up.
fn copy_tags(
    session: Res<Session>,
    (seating, pads): (Res<Seating>, Query<(&Device, &PadName)>),
    (settings, names): (Res<Settings>, Res<KeyNames>),
    (framing, layout, window): (Res<Framing>, Res<Layout>, Res<WindowSize>),
    mut tags: Counterparts<Tag>,
) {
    let (game, bindings) = (session.game(), &settings.bindings);
    let is_starting = game.phase() == Phase::Intro && session.interlude().is_none();
    let own_seats = if is_starting { session.own_seats() } else { Vec::new() };
    let own = own_seats.into_iter().zip(1..);
    let own: Vec<_> = own.filter_map(|(seat, nth)| Some((game.bomber(seat?)?, nth))).collect();
    let room = Rect::from_corners(layout.room.min / window.scale, layout.room.max / window.scale);
    let frame_of = |bomber: &BomberView| {
        let middle = framing.to_window(point(bomber.cell()) - vec2(0.0, 0.25)) / window.scale;
        Rect::from_center_size(middle, vec2(1.4, 1.8) * framing.tile / window.scale)
    };
    let mut taken: Vec<Rect> = own.iter().map(|(bomber, _)| frame_of(bomber)).collect();
    let mut all: Vec<Tag> = Vec::new();
    for (bomber, nth) in own {
        let device = seating.device(nth);
        let pad =
            pads.iter().find(|&(&pad, _)| Some(pad) == device).map(|(_, name)| name.0.as_str());
        let button = |action: Action| match device {
            Some(Device::Keys(layout)) => names.name(bindings.keys[layout][action as usize]),
            _ => button_name(bindings.buttons(pad)[action as usize]),
        };
        let steering =
            device.map_or("press a pad".into(), |device| device_name(device, bindings, &names));
        let lines = [
            format!("{}  {steering}", clip_to_width(&session.seat_name(bomber.seat), 32)),
            format!("Bomb: {}", button(Action::Bomb)),
            format!("Action: {}", button(Action::Use)),
        ];
        let frame = frame_of(&bomber);
        let at = free_place(frame, room, &taken);
        taken.push(Rect::from_center_size(at, SIZE));
        all.push(Tag { seat: bomber.seat, lines, at, frame });
    }
    tags.update(all.into_iter().map(|tag| (tag.seat.into(), tag)), |_| {
        (Name::new("Tag"), Layer::Tags, Node::default(), DespawnOnExit(Play::Running))
    });
}

/// The place in `room` that is nearest to the bomber in `frame`, and covers nothing that is `taken`.
fn free_place(frame: Rect, room: Rect, taken: &[Rect]) -> Vec2 {
    let inward = (room.center() - frame.center()).map(f32::signum);
    let clear = (frame.size() + SIZE) / 2.0 + 1.0;
    // Beside it, above or below it, and then ever farther in.
    let near = [vec2(clear.x, 0.0), vec2(-clear.x, 0.0), vec2(0.0, clear.y)];
    let far = (0..8).flat_map(|row| (0..3).map(move |column| vec2(column as f32, row as f32)));
    let offsets = near.into_iter().chain(far.map(|step| vec2(clear.x, 0.0) + step * SIZE));
    let in_room = |offset: Vec2| {
        (frame.center() + offset * inward)
            .min(room.max - SIZE / 2.0)
            .max(room.min + SIZE / 2.0)
            .round()
    };
    let is_free = |at: &Vec2| {
        taken
            .iter()
            .all(|other| other.intersect(Rect::from_center_size(*at, SIZE - 1.0)).is_empty())
    };
    offsets.map(in_room).find(is_free).unwrap_or(in_room(near[0]))
}

/// Places and fills each tag that is new or has changed.
fn write_tags(
    session: Res<Session>,
    tags: Query<(Entity, &Tag), Changed<Tag>>,
    mut commands: Commands,
) {
    for (entity, tag) in &tags {
        let colour = session.seat_colour(tag.seat);
        let corner = tag.at - SIZE / 2.0;
        let [who, bomb, action] =
            tag.lines.each_ref().map(|line| small(clip_to_width(line, SIZE.x as usize - 2)));
        // From inside the tag's border.
        let (offset, size) = ((tag.frame.min - corner - 1.0).round(), tag.frame.size().round());
        let frame = Node {
            position_type: PositionType::Absolute,
            left: px(offset.x),
            top: px(offset.y),
            border: UiRect::all(px(1)),
            ..sized(size.x, size.y)
        };
        commands.entity(entity).despawn_children().insert((
            Node {
                position_type: PositionType::Absolute,
                left: px(corner.x),
                top: px(corner.y),
                border: UiRect::all(px(1)),
                ..sized(SIZE.x, SIZE.y)
            },
            BackgroundColor(palette::INK),
            BorderColor::all(colour),
            children![(who, TextColor(colour)), bomb, action, (frame, BorderColor::all(colour))],
        ));
    }
}

/// Over a human's bomber while the map is shown too small to tell who is who.
#[derive(Component, PartialEq)]
struct Marker {
    seat: u8,
    /// In tiles.
    at: Vec2,
}

fn copy_markers(
    session: Res<Session>,
    fixed: Res<Time<Fixed>>,
    (framing, window): (Res<Framing>, Res<WindowSize>),
    mut markers: Counterparts<Marker>,
) {
    let tile = framing.tile / window.scale;
    let specks = session.game().bombers().take_while(|_| tile < READABLE_TILE);
    let humans = specks.filter(|bomber| bomber.alive() && session.is_own(bomber.seat));
    let above = vec2(0.0, 1.0 + 5.0 / tile);
    let marker = |it: BomberView| Marker {
        seat: it.seat,
        at: session.place(it.id, it.pos(), &fixed) - above,
    };
    markers.update(humans.map(|it| (it.seat.into(), marker(it))), |marker| {
        let name = label(session.seat_name(marker.seat), session.seat_colour(marker.seat));
        (pinned(marker.at, Layer::Popups), DespawnOnExit(Play::Running), children![name])
    });
}

fn move_markers(mut markers: Query<(&Marker, &mut Pinned)>) {
    markers.iter_mut().for_each(|(marker, mut pinned)| pinned.0 = marker.at);
}
