//! The bar of brushes, with a tab for each set.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{TOOLBAR_HEIGHT, Tip, bar_button, is_chosen};
use crate::{
    app::{
        assets::{Icon, Picture, palette},
        editor::{
            Editor,
            brushes::{Brush, Set},
            form::Form,
            looks::icon,
        },
        state::{AppSystems, Route, Screen},
        widgets::{Layer, picture, row, sized, small, top_bar},
    },
    level::Theme,
};

/// As many brushes as the tray shows at once.
const TRAY_LENGTH: usize = 16;
const TAB_WIDTH: f32 = 37.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), spawn_toolbar).add_systems(
        Update,
        (fill_tray, frame_brush)
            .chain()
            .in_set(AppSystems::Describe)
            .run_if(in_state(Screen::Editor)),
    );
}

/// The row of brushes, with what it was filled for.
#[derive(Component, Default, PartialEq)]
struct Tray {
    theme: Theme,
    /// A kind's picture may change with any edit.
    revision: u64,
    brushes: Vec<Brush>,
}

/// Its brush's character.
#[derive(Component)]
struct BrushButton(char);

fn spawn_toolbar(mut commands: Commands) {
    let tabs = Node { width: px(3.0 * TAB_WIDTH + 2.0), flex_wrap: FlexWrap::Wrap, ..row(1.0) };
    let bar = Node {
        height: px(TOOLBAR_HEIGHT),
        flex_direction: FlexDirection::Row,
        justify_content: JustifyContent::Start,
        padding: UiRect::left(px(2)),
        column_gap: px(3),
        ..top_bar()
    };
    commands.spawn((
        Name::new("Toolbar"),
        DespawnOnExit(Screen::Editor),
        Layer::Hud,
        bar,
        BackgroundColor(palette::PANEL),
        children![
            (tabs, Children::spawn(SpawnIter(Set::ALL.into_iter().map(tab)))),
            (row(1.0), Tray::default())
        ],
    ));
}

/// A press takes up the set's first brush. Only the legend's can be empty: it then offers an entry.
fn tab(set: Set) -> impl Bundle {
    let tip = match set {
        Set::Items => "An item that is painted on a soft block hides under it",
        Set::Legend => "Tiles of your own",
        _ => "Ctrl+Tab turns to the next set",
    };
    let press = move |_: On<Activate>,
                      mut editor: ResMut<Editor>,
                      mut route: Route,
                      mut commands: Commands| {
        match editor.draft.brushes().iter().find(|brush| brush.set == set) {
            Some(&Brush { character, .. }) => editor.take_brush(character),
            None => Form::at(editor.draft.board().owner().field("legend"))
                .open(&mut route, &mut commands),
        }
    };
    (
        bar_button(TAB_WIDTH, small(format!("{set:?}")), tip),
        is_chosen(move |editor| editor.brush().set == set),
        observe(press),
    )
}

/// Fills the tray with the brush in hand and its neighbours in its set.
fn fill_tray(editor: Res<Editor>, tray: Single<(Entity, &mut Tray)>, mut commands: Commands) {
    let (entity, mut tray) = tray.into_inner();
    let (draft, held) = (&editor.draft, editor.brush());
    let set = Vec::from_iter(draft.brushes().iter().filter(|brush| brush.set == held.set));
    let first =
        set.iter().position(|&brush| brush == held).unwrap_or(0) / TRAY_LENGTH * TRAY_LENGTH;
    let brushes = set[first..].iter().take(TRAY_LENGTH).map(|&brush| brush.clone()).collect();
    if !tray.set_if_neq(Tray { theme: draft.theme(), revision: draft.revision(), brushes }) {
        return;
    }
    commands.entity(entity).despawn_children().with_children(|row| {
        for brush in &tray.brushes {
            row.spawn((
                BrushButton(brush.character),
                Tip(format!("{}   {}", brush.character, brush.name())),
                sized(16.0, 16.0),
                Outline::new(px(1), px(0), Color::NONE),
                icon(brush, draft),
                takes(brush.character),
            ));
        }
        if set.len() > TRAY_LENGTH {
            let next = set.get(first + TRAY_LENGTH).unwrap_or(&set[0]);
            let arrow = children![picture(Picture::Icon(Icon::Right))];
            row.spawn((
                Tip("More of this set".into()),
                sized(8.0, 16.0),
                arrow,
                takes(next.character),
            ));
        }
    });
}

fn takes(character: char) -> impl Bundle {
    observe(move |_: On<Activate>, mut editor: ResMut<Editor>| editor.take_brush(character))
}

/// Puts a gold frame round the brush in hand.
fn frame_brush(editor: Res<Editor>, mut buttons: Query<(&BrushButton, &mut Outline)>) {
    for (button, mut outline) in &mut buttons {
        let colour = if button.0 == editor.brush().character { palette::GOLD } else { Color::NONE };
        outline.reborrow().map_unchanged(|outline| &mut outline.color).set_if_neq(colour);
    }
}
