//! Which devices drive which human seat.

use bevy::prelude::*;
use leafwing_input_manager::prelude::*;

use super::{Action, Device, Latch, ReadInput};
use crate::{app::saved::LAYOUTS, sim::Intent};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Seating>().add_systems(PreUpdate, claim_seats.in_set(ReadInput));
}

/// The devices of each human seat of the game being played, seat 1 first.
///
/// Online, it counts this machine's own seats alone: see `Session::own_seats`.
#[derive(Resource, Default, Debug)]
pub(in crate::app) struct Seating {
    seats: Vec<Vec<Device>>,
    /// Whether seats were handed out rather than chosen, so that any pad may take one.
    open: bool,
}

impl Seating {
    /// Seats `humans` on the devices that `joined`, or if none did, on the keyboard layouts in turn.
    pub fn new(humans: usize, joined: &[Device]) -> Self {
        let devices = |seat: usize| match seat {
            _ if !joined.is_empty() => joined.get(seat).copied().into_iter().collect(),
            // Not every keyboard has a numpad, so the last of four gets the fifth set too.
            3 if humans == 4 => vec![Device::Keys(3), Device::Keys(4)],
            ..LAYOUTS => vec![Device::Keys(seat)],
            _ => Vec::new(),
        };
        Self { seats: (0..humans).map(devices).collect(), open: joined.is_empty() }
    }

    pub fn humans(&self) -> usize {
        self.seats.len()
    }

    /// The device that a seat, from 1, was last given.
    pub fn device(&self, seat: u8) -> Option<Device> {
        self.seats.get(usize::from(seat) - 1)?.last().copied()
    }

    /// Each seat's device, as far as they have one.
    pub fn devices(&self) -> impl Iterator<Item = Device> {
        self.seats.iter().filter_map(|devices| devices.last().copied())
    }

    /// The seat that a device drives. A lone human can use any.
    pub fn seat_of(&self, device: Device) -> Option<u8> {
        let seat = self
            .seats
            .iter()
            .position(|devices| self.seats.len() == 1 || devices.contains(&device))?;
        Some(seat as u8 + 1)
    }

    /// The seat that is left without its pad if `device` goes.
    pub fn depends_on(&self, device: Device) -> Option<u8> {
        (1..=self.seats.len() as u8).find(|&seat| self.device(seat) == Some(device))
    }

    /// Takes every device's latch, and returns each human seat's intent.
    pub fn take_intents(&self, devices: &mut Query<(&Device, &mut Latch)>) -> Vec<Intent> {
        let mut intents = vec![Intent::default(); self.seats.len()];
        for (&device, mut latch) in devices {
            let new = latch.take();
            if let Some(seat) = self.seat_of(device) {
                let old = &mut intents[usize::from(seat) - 1];
                let steering = if new.dir.is_some() { new } else { *old };
                *old = Intent {
                    bomb: old.bomb | new.bomb,
                    action: old.action | new.action,
                    bomb_held: old.bomb_held | new.bomb_held,
                    action_held: old.action_held | new.action_held,
                    ..steering
                };
            }
        }
        intents
    }
}

/// A pad with no seat takes one whose pad is gone, or an open seat that has none.
fn claim_seats(
    mut seating: ResMut<Seating>,
    devices: Query<(&Device, &ActionState<Action>, Has<Gamepad>)>,
) {
    let plugged_in =
        |pad: &Device| devices.iter().any(|(device, _, plugged_in)| plugged_in && device == pad);
    for (&device, ..) in
        devices.iter().filter(|(_, actions, _)| !actions.get_just_pressed().is_empty())
    {
        if let [only] = &mut seating.seats[..] {
            *only = vec![device];
        }
        if !matches!(device, Device::Pad(_)) || seating.seat_of(device).is_some() {
            continue;
        }
        let open = seating.open;
        let need = |devices: &Vec<Device>| match devices.last() {
            Some(pad @ Device::Pad(_)) => (!plugged_in(pad)).then_some(0),
            None => Some(1),
            Some(Device::Keys(_)) => open.then_some(2),
        };
        if let Some(seat) = seating
            .seats
            .iter_mut()
            .filter(|seat| need(seat).is_some())
            .min_by_key(|seat| need(seat))
        {
            seat.retain(|device| matches!(device, Device::Keys(_)));
            seat.push(device);
        }
    }
}
