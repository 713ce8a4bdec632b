//! Two windows on one desktop, from the title through a round. The code goes by the clipboard.

use super::*;

struct Player {
    home: Home,
    process: Process,
    window: String,
}

impl Desktop {
    fn windows(&self) -> Vec<String> {
        let found = self.tool("xdotool search --onlyvisible --name ^Blastgrid$");
        String::from_utf8(found).unwrap().lines().map(String::from).collect()
    }

    fn open(&self, home: Home, other: Option<&Player>) -> Player {
        let mut command = home.command("");
        let process =
            Process(command.env("DISPLAY", &self.display).stderr(Stdio::null()).spawn().unwrap());
        self.sees("a title menu", |picture| picture.highlight().is_some_and(|(_, y)| y < 220));
        let window =
            self.windows().into_iter().find(|it| other.is_none_or(|other| other.window != *it));
        let player = Player { home, process, window: window.unwrap() };
        self.turn_to(&player);
        player
    }

    fn turn_to(&self, Player { window, .. }: &Player) {
        self.tool(&format!(
            "xdotool mousemove 0 0 windowraise {window} windowfocus --sync {window} sleep 1"
        ));
    }

    fn presses(&self, keys: &str) {
        keys.split(' ').for_each(|key| self.press(key));
    }

    fn sees_a_menu(&self, what: &str, width: std::ops::Range<usize>) {
        self.sees(what, |picture| {
            picture.highlight().is_some_and(|(x, _)| width.contains(&(1280 - 2 * x)))
        });
    }
}

impl Player {
    fn has_a_network_socket(&self) -> bool {
        let folder = format!("/proc/{}", self.process.0.id());
        let tables = ["tcp", "tcp6", "udp", "udp6"];
        let tables =
            tables.map(|it| fs::read_to_string(format!("{folder}/net/{it}")).unwrap_or_default());
        let inodes =
            tables.iter().flat_map(|it| it.lines()).filter_map(|it| it.split_whitespace().nth(9));
        let sockets: Vec<_> = inodes.map(|inode| format!("socket:[{inode}]")).collect();
        let files = fs::read_dir(format!("{folder}/fd")).unwrap().flatten();
        files
            .filter_map(|it| it.path().read_link().ok())
            .any(|it| sockets.iter().any(|socket| it == **socket))
    }

    fn replay(&self) -> Playback {
        let file = fs::read_dir(self.home.0.path().join("replays")).unwrap().next().unwrap();
        let mut playback =
            Playback::new(Replay::load(file.unwrap().path()).unwrap().recording).unwrap();
        assert_eq!(playback.verify(), Ok(()));
        playback
    }
}

#[test]
fn two_windows_meet_from_the_menu_and_play_a_round() {
    let mut rows = vec!["###############"; 13];
    (rows[1], rows[11]) = ("#1#############", "###########..2#");
    let yard = format!("(map: {rows:?}, time: 0, wins: 1, revenge: off)");
    let desktop = Desktop::new();
    let host = desktop.open(Home::with(&[("arenas/yard.ron", &yard)]), None);
    // Upwards, so that the focus never passes over the public relays.
    desktop.presses("s s space");
    let row = || Picture(desktop.tool("import -window root -depth 8 rgb:-")).highlight().unwrap().1;
    let first_row = row();
    desktop.presses("w w w");
    assert_eq!((row() - first_row) / 36, 4, "this is not Host at an address");
    assert!(!host.has_a_network_socket());
    desktop.press("space");
    desktop.tool("xdotool type --delay 100 127.0.0.1:0");
    desktop.tool("xdotool sleep 1 key Return");
    desktop.sees_a_menu("the room", 900..920);
    assert!(host.has_a_network_socket());
    desktop.presses("Down Down");
    desktop.tool("xdotool key Return sleep 1");

    let guest = desktop.open(Home::with(&[]), Some(&host));
    desktop.presses("s s space space");
    desktop.tool("xdotool key ctrl+v sleep 2 key Return");
    desktop.sees_a_menu("the guest's lobby", 1110..1140);

    desktop.turn_to(&host);
    desktop.presses("Escape Down Down Down");
    // Back past "Random" to the last arena, which is the host's own.
    desktop.tool("xdotool key Left sleep 0.7 key Left sleep 0.7");
    desktop.presses("Up Up Up Return");

    desktop.turn_to(&guest);
    desktop
        .sees("the host's arena", |p| p.has_panels() && p.is_grass(11, 11) && p.is_grass(12, 11));
    desktop.tool("xdotool keydown a");
    desktop.sees("the guest at the wall", |p| p.is_grass(12, 11) && !p.is_grass(11, 11));
    desktop.tool("xdotool keyup a key space");
    for player in [&guest, &host] {
        desktop.turn_to(player);
        desktop.sees("the results", |picture| picture.highlight().is_some());
    }
    let [hosts, guests] = [&host, &guest].map(Player::replay);
    assert_eq!((guests.game().winner(), guests.game().hash()), (Some(1), hosts.game().hash()));
    assert_eq!(guests.game().bomber(2).unwrap().tally.suicides, 1);
}
