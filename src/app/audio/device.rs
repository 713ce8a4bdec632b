//! Living on when the sound device is unplugged.
//!
//! Bevy opens the device once. When it goes, the sound thread tries again without a pause and logs
//! each try. That log is the only sign of it, and the only place where the thread can be slowed.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering},
    },
    thread,
    time::{Duration, Instant},
};

use bevy::{
    log::{
        BoxedLayer,
        tracing::{Event, Subscriber},
        tracing_subscriber::{Layer, layer::Context},
    },
    prelude::*,
};

use crate::app::notices::Notices;

/// A healthy device runs dry now and then, but never this often in a second.
const ERRORS_A_SECOND: u32 = 200;
const REST: Duration = Duration::from_millis(100);

/// Set from the sound thread.
#[derive(Resource, Clone, Default)]
pub(in crate::app) struct DeviceLost(Arc<AtomicBool>);

impl DeviceLost {
    pub fn get(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// For `LogPlugin::custom_layer`.
pub(in crate::app) fn watch_device(app: &mut App) -> Option<BoxedLayer> {
    let lost = app.world_mut().get_resource_or_init::<DeviceLost>().clone();
    Some(Box::new(ErrorCounter { lost, burst: Mutex::new((Instant::now(), 0)) }))
}

struct ErrorCounter {
    lost: DeviceLost,
    /// When this second began, and the errors in it.
    burst: Mutex<(Instant, u32)>,
}

impl<S: Subscriber> Layer<S> for ErrorCounter {
    fn event_enabled(&self, event: &Event, _: Context<S>) -> bool {
        if !event.metadata().target().starts_with("rodio::stream") {
            return true;
        }
        if self.lost.get() {
            thread::sleep(REST);
        } else if let Ok(mut burst) = self.burst.lock() {
            if burst.0.elapsed() > Duration::from_secs(1) {
                *burst = (Instant::now(), 0);
            }
            burst.1 += 1;
            self.lost.0.store(burst.1 >= ERRORS_A_SECOND, Ordering::Relaxed);
        }
        false
    }
}

/// Tells the player once.
pub(super) fn report_loss(
    lost: Res<DeviceLost>,
    mut has_told: Local<bool>,
    mut notices: ResMut<Notices>,
) {
    if lost.get() && !std::mem::replace(&mut *has_told, true) {
        notices.warn("The sound device has gone. For sound, start Blastgrid again.");
    }
}

#[cfg(test)]
mod tests {
    use bevy::log::{
        tracing::subscriber::with_default,
        tracing_subscriber::{Registry, layer::SubscriberExt},
    };

    use super::*;

    #[test]
    fn a_flood_of_errors_from_the_sound_thread_is_a_lost_device_and_a_few_are_not() {
        let mut app = App::new();
        let subscriber = Registry::default().with(watch_device(&mut app).unwrap());
        let lost = app.world().resource::<DeviceLost>();
        with_default(subscriber, || {
            (0..10).for_each(|_| error!(target: "rodio::stream", "ran dry"));
            (0..1000).for_each(|_| error!("something else"));
            assert!(!lost.get());
            assert!((0..100_000).any(|_| {
                error!(target: "rodio::stream", "no such device");
                lost.get()
            }));
        });
    }
}
