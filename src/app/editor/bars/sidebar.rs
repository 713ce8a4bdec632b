//! The bar of tools and orders.

use bevy::{
    prelude::*,
    ui_widgets::{Activate, observe},
};

use super::{FOOT_HEIGHT, SIDEBAR_WIDTH, TOOLBAR_HEIGHT, bar_button, is_chosen};
use crate::{
    app::{
        assets::palette,
        editor::{Editor, orders::orders, tools::Tool},
        input::Hotkey,
        state::{EditorPage, Route, Screen},
        widgets::{Layer, column, row, shows, small},
    },
    level::catalog::Kind,
};

const WIDTH: f32 = SIDEBAR_WIDTH - 4.0;

const TOOLS: [(Tool, Hotkey, &str); 8] = [
    (Tool::Pencil, Hotkey::Pencil, "Ctrl+P   Paints tile by tile. The right button erases"),
    (Tool::Line, Hotkey::Line, "Ctrl+L   Drag from one end to the other"),
    (Tool::Box, Hotkey::Box, "Ctrl+R   Drag out a filled rectangle"),
    (Tool::Frame, Hotkey::Frame, "Ctrl+O   Drag out a rectangle's outline"),
    (Tool::Fill, Hotkey::Fill, "Ctrl+F   Paints all like tiles that touch"),
    (Tool::Pick, Hotkey::Pick, "Ctrl+I   Takes up a tile's brush, as the middle button does"),
    (Tool::Select, Hotkey::Select, "Ctrl+E   Drag over tiles to copy, cut or delete them"),
    (Tool::Paste, Hotkey::Paste, "Ctrl+V   Stamps the copied tiles"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(Screen::Editor), spawn_sidebar);
}

fn order(width: f32, label: impl Bundle, hotkey: Hotkey, tip: &'static str) -> impl Bundle {
    (bar_button(width, label, tip), orders(hotkey))
}

/// Two buttons side by side.
fn pair(both: [(&'static str, Hotkey, &'static str); 2]) -> impl Bundle {
    let half = |(label, hotkey, tip)| order(WIDTH / 2.0 - 1.0, small(label), hotkey, tip);
    (row(2.0), Children::spawn(SpawnIter(both.into_iter().map(half))))
}

fn spawn_sidebar(editor: Res<Editor>, mut commands: Commands) {
    let node = Node {
        position_type: PositionType::Absolute,
        top: px(TOOLBAR_HEIGHT),
        bottom: px(FOOT_HEIGHT),
        width: px(SIDEBAR_WIDTH),
        justify_content: JustifyContent::SpaceBetween,
        padding: UiRect::vertical(px(1)),
        ..column(1.0)
    };
    let bar = (Name::new("Sidebar"), DespawnOnExit(Screen::Editor), Layer::Hud, node);
    commands.spawn((bar, BackgroundColor(palette::PANEL))).with_children(|bar| {
        bar.spawn(column(1.0)).with_children(spawn_tools);
        bar.spawn(column(1.0)).with_children(|group| spawn_orders(editor.draft.kind(), group));
    });
}

fn spawn_tools(group: &mut ChildSpawnerCommands) {
    for (tool, hotkey, tip) in TOOLS {
        let button = order(WIDTH, small(format!("{tool:?}")), hotkey, tip);
        group.spawn((button, is_chosen(move |editor| editor.tool == tool)));
    }
    group.spawn(pair([("Copy", Hotkey::Copy, "Ctrl+C"), ("Cut", Hotkey::Cut, "Ctrl+X")]));
    group.spawn(pair([("Undo", Hotkey::Undo, "Ctrl+Z"), ("Redo", Hotkey::Redo, "Ctrl+Y")]));
    let mirror = shows(|editor: &Editor| format!("Mirror {:?}", editor.mirror));
    let tip = "Ctrl+M   Paints the reflections too";
    group.spawn(order(WIDTH, (small(""), mirror), Hotkey::Mirror, tip));
    let zoom = shows(|editor: &Editor| format!("Zoom {:?}", editor.zoom));
    let tip = "Ctrl+G   Zoomed in, the view follows the cursor";
    group.spawn(order(WIDTH, (small(""), zoom), Hotkey::Zoom, tip));
}

fn spawn_orders(kind: Kind, group: &mut ChildSpawnerCommands) {
    if kind == Kind::Campaign {
        let board = shows(|editor: &Editor| editor.draft.board().to_string());
        let tip = "F4   This stage's monsters, items, story and rules";
        group.spawn(pair([
            ("<", Hotkey::PreviousMap, "Page Up   The map before"),
            (">", Hotkey::NextMap, "Page Down   The next map"),
        ]));
        group.spawn(order(WIDTH, (small(""), board), Hotkey::Fields, tip));
    } else {
        let tip = "F4   Name, goal, teams, items, monsters and rules";
        group.spawn(order(WIDTH, small("Fields"), Hotkey::Fields, tip));
        let tip = "F6   Has bots play it, to see whether it is fair";
        group.spawn(order(WIDTH, small("Balance"), Hotkey::Balance, tip));
    }
    group.spawn(order(WIDTH, small("Test"), Hotkey::Test, "F5   Play it now"));
    group.spawn(order(WIDTH, small("Save"), Hotkey::Save, "Ctrl+S"));
    group.spawn((
        bar_button(WIDTH, small("Menu"), "Escape   Size, Save as, and leaving"),
        observe(|_: On<Activate>, mut route: Route| route.open(EditorPage::Menu)),
    ));
}
