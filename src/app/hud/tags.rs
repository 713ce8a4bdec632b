//! At a round's start, a tag beside each human's bomber with their keys.

use bevy::prelude::*;

use super::HEIGHT;
use crate::{
    app::{
        art::seat_colour,
        input::{Device, KeyNames, Seating, button_name, device_name},
        saved::Settings,
        session::Session,
        ui::{Canvas, Layer, clip, column, palette, row, small},
        view::Lens,
        window::Display,
    },
    sim::Phase,
};

const TAG: Vec2 = vec2(66.0, 30.0);

pub(super) fn show(
    (session, seating, settings, names): (Res<Session>, Res<Seating>, Res<Settings>, Res<KeyNames>),
    (lens, display): (Res<Lens>, Res<Display>),
    mut canvas: ResMut<Canvas>,
) {
    let (game, bindings) = (session.game(), &settings.bindings);
    if game.phase() != Phase::Intro {
        return;
    }
    let (page, mut taken) = (display.size / display.scale, Vec::<Vec2>::new());
    let tags = game.bombers().take(seating.humans()).map(|bomber| {
        let device = seating.device(bomber.seat);
        let buttons = match device {
            Some(Device::Keys(layout)) => {
                [4, 5].map(|action| names.name(bindings.keys[layout][action]))
            }
            _ => [4, 5].map(|action| button_name(bindings.pad[action])),
        };
        let steering =
            device.map_or("press a pad".into(), |device| device_name(device, bindings, &names));
        let lines = [
            small(clip(&format!("P{}  {steering}", bomber.seat), 15))
                .colour(seat_colour(bomber.seat)),
            small(clip(&format!("Bomb: {}", buttons[0]), 15)),
            small(clip(&format!("Action: {}", buttons[1]), 15)),
        ];
        let at =
            lens.to_window(vec2(bomber.cell().x as f32, bomber.cell().y as f32)) / display.scale;
        let (reach, outward) = (
            lens.tile / display.scale * 0.6 + TAG.x / 2.0,
            if at.x < page.x / 2.0 { -1.0 } else { 1.0 },
        );
        let fits = |x: f32| (TAG.x / 2.0..page.x - TAG.x / 2.0).contains(&x);
        let x = Some(at.x + outward * reach).filter(|&x| fits(x)).unwrap_or(at.x - outward * reach);
        let mut point =
            vec2(x, at.y.clamp(HEIGHT + TAG.y / 2.0, (page.y - TAG.y / 2.0).max(HEIGHT + TAG.y)));
        // Co-op players share a start, and their tags queue up beside it.
        while taken.iter().any(|other| (*other - point).abs().cmplt(TAG - 1.0).all()) {
            point = if fits(point.x - outward * TAG.x) {
                point - vec2(outward * TAG.x, 0.0)
            } else {
                vec2(x, point.y + TAG.y)
            };
        }
        taken.push(point);
        column(lines)
            .size(TAG)
            .fill(palette::INK)
            .edge(seat_colour(bomber.seat))
            .centred_on(point.round())
    });
    canvas.show(Layer::Tags, row(tags).full());
}
