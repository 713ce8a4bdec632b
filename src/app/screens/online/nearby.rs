//! The rooms on the local network. It looks for them only while this page is up.

use bevy::{prelude::*, ui_widgets::observe};

use super::Connector;
use crate::{
    app::{
        notices::Notices,
        state::{AppSystems, OnlinePage},
        widgets::{
            Chosen, PagedList, capital, page, paged_list, show_values, shows, small, titled,
        },
    },
    net::{Invitation, Nearby},
};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(show_values::<Rooms>)
        .add_systems(OnEnter(OnlinePage::Nearby), spawn_list)
        .add_systems(OnExit(OnlinePage::Nearby), |mut commands: Commands| {
            commands.remove_resource::<Rooms>();
        })
        .add_systems(
            Update,
            fill_list.in_set(AppSystems::Screen).run_if(in_state(OnlinePage::Nearby)),
        );
}

#[derive(Resource)]
struct Rooms {
    lookout: Option<Nearby>,
    found: Vec<Invitation>,
}

fn spawn_list(mut notices: ResMut<Notices>, mut commands: Commands) {
    let lookout = Nearby::look().map_err(|it| notices.warn(capital(&it.to_string()))).ok();
    commands.insert_resource(Rooms { lookout, found: Vec::new() });
    let words = shows(|rooms: &Rooms| match rooms.found.is_empty() {
        true => "Looking... A friend opens one with \"Host on this network\".".into(),
        false => "The host's screen shows which code is theirs.".into(),
    });
    let body = children![(small(""), words), (paged_list(352.0), observe(join_chosen))];
    let panel = titled("Rooms on this network", body);
    commands.spawn((page("Nearby"), DespawnOnExit(OnlinePage::Nearby), children![panel]));
}

fn fill_list(list: Single<&mut PagedList>, mut rooms: ResMut<Rooms>) {
    rooms.found = rooms.lookout.as_mut().map(Nearby::rooms).unwrap_or_default();
    let describe = |index: usize| {
        let Invitation { code, place } = &rooms.found[index];
        (code.to_string(), place.as_ref().map(ToString::to_string).unwrap_or_default())
    };
    PagedList::fill(&mut list.into_inner(), rooms.found.len(), describe);
}

fn join_chosen(chosen: On<Chosen>, rooms: Res<Rooms>, mut connector: Connector) {
    if let Some(invitation) = rooms.found.get(chosen.index) {
        connector.join(invitation.clone());
    }
}
