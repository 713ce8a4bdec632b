//! Remote: bombs that wait for their owner's action button.

use serde::{Deserialize, Serialize};

use super::{Mechanic, Press};
use crate::sim::{
    DangerOptions,
    bomber::deaths,
    config::{Effect, Loadout, Rulebook},
    field::{Bomb, Field, LiveField, StorageMut},
    frame::{FramePlan, FrameSet},
};

/// Which remote bombs one press fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum RemoteMode {
    /// The one laid first.
    Oldest,
    /// Every one.
    All,
}

impl RemoteMode {
    /// The ids of those of `bombs` that a press by `seat` fires.
    pub(crate) fn fires<'a>(self, seat: u8, bombs: impl Iterator<Item = &'a Bomb>) -> Vec<u32> {
        let waiting = bombs
            .filter(|bomb| bomb.owner == Some(seat) && bomb.awaits_button() && !bomb.is_airborne());
        let most = if self == Self::Oldest { 1 } else { usize::MAX };
        waiting.take(most).map(|bomb| bomb.id).collect()
    }
}

/// Frames from the press to the blast.
const PRESS_DELAY: u32 = 1;

pub(super) struct Remote;

impl Mechanic for Remote {
    fn add_systems(&self, frame: &mut FramePlan, _: &Rulebook) {
        frame.add(FrameSet::AfterDeaths, light_the_fuses_of_the_dead);
    }

    fn grant(&self, effect: Effect, loadout: &mut Loadout) -> bool {
        loadout.remote |= effect == Effect::Remote;
        effect == Effect::Remote
    }

    fn act(&self, press: &Press, field: &mut LiveField) -> bool {
        let fired = press.rules.bomber.remote_mode.fires(press.seat, field.bombs());
        let now = field.now();
        fired.iter().for_each(|&id| _ = field.change_bomb(id, |bomb| bomb.fire(now)));
        !fired.is_empty()
    }

    fn assume(&self, bomb: &mut Bomb, now: u32, options: &DangerOptions) {
        if bomb.due.is_none() && !bomb.mine {
            let own = bomb.owner.is_some() && bomb.owner == options.viewer;
            let assumed = if own { options.own_remote } else { options.others_remote };
            bomb.due = assumed.map(|frames| now.saturating_add(frames).max(bomb.armed_at));
        }
    }
}

/// Gives a dead bomber's remote bombs a fuse, as nobody is left to fire them.
fn light_the_fuses_of_the_dead(mut field: LiveField) {
    for (seat, _) in deaths(field.events()) {
        for id in field.bomb_ids(|bomb| bomb.owner == Some(seat) && bomb.remote) {
            field.light_fuse(id);
        }
    }
}

impl Bomb {
    /// Whether it is a remote bomb that nothing has set off yet.
    pub fn awaits_button(&self) -> bool {
        self.remote && self.due.is_none()
    }

    /// Its owner presses the button on frame `now`. One that is still arming goes off once armed.
    pub(crate) fn fire(&mut self, now: u32) {
        self.hasten((now + PRESS_DELAY).max(self.armed_at));
        self.triggered = true;
    }
}

impl<W: StorageMut> Field<W> {
    /// Sets a bomb off `delay` frames from now, unless it is due sooner. False if there is none.
    pub fn detonate(&mut self, id: u32, delay: u32) -> bool {
        let due = self.now().saturating_add(delay);
        self.change_bomb(id, |bomb| {
            bomb.hasten(due);
            bomb.triggered = true;
        })
    }

    /// Puts a bomb's fuse out, so that it waits to be detonated or chained.
    pub fn defuse(&mut self, id: u32) -> bool {
        self.change_bomb(id, |bomb| {
            *bomb = Bomb { due: None, group: None, remote: true, triggered: false, ..*bomb };
        })
    }

    /// Turns a remote bomb into a plain one, with a whole fuse.
    pub fn light_fuse(&mut self, id: u32) -> bool {
        let due = self.now() + self.rules().fuse;
        self.change_bomb(id, |bomb| {
            bomb.hasten(due);
            bomb.remote = false;
        })
    }
}
