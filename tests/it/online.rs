//! Real processes that play together. They use loopback, or network namespaces of their own.

use std::{
    io::{BufRead, BufReader, Read},
    net::Ipv4Addr,
    process::{Child, ChildStdout, Command, Stdio},
    thread::sleep,
    time::Duration,
};

use assert_cmd::cargo::cargo_bin;
use blastgrid::{game::Playback, store::Replay};
use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use serde_json::{Value, json};

use crate::cli::{Home, Ran};

/// Three cells. After two seconds blocks fall from the left, and spare seat 3.
const ARENA: &str = r#"(map: ["1.#2.#..3......."], wins: 1, time: 20, intro_seconds: 0.5,
    result_seconds: 0.2, sudden_death: (at: 18, interval: 0.3), draw_window: 0)"#;

/// A program that is running. It is killed when dropped, so that a failed test leaves nothing.
struct Running(Child, BufReader<ChildStdout>);

impl Running {
    fn new(home: &Home, line: &str) -> Self {
        let mut command = home.command(&format!("{line} --headless --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let out = BufReader::new(child.stdout.take().unwrap());
        Self(child, out)
    }

    fn line(&mut self) -> Value {
        let mut line = String::new();
        self.1.read_line(&mut line).unwrap();
        serde_json::from_str(&line).unwrap_or_else(|_| panic!("{line}{:?}", self.end()))
    }

    /// A host's first line, as the arguments of `join`.
    fn invitation(&mut self) -> String {
        let room = self.line();
        match room["address"].as_str() {
            Some(address) => format!("{} --at {address}", room["code"].as_str().unwrap()),
            None => {
                format!("{}@{}", room["code"].as_str().unwrap(), room["relay"].as_str().unwrap())
            }
        }
    }

    /// Its exit code and stderr.
    fn end(&mut self) -> (Option<i32>, String) {
        let mut words = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut words).unwrap();
        (self.0.wait().unwrap().code(), words)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Plays a replay through, and returns its last hash.
fn verified(home: &Home, name: &str) -> Value {
    let replay = Replay::load(home.0.path().join(name)).unwrap();
    let mut playback = Playback::new(replay.recording).unwrap();
    assert!(replay.whole && playback.verify().is_ok(), "{name}");
    format!("{:016x}", playback.game().hash()).into()
}

/// A host, a guest of two players and a spectator play a match, and agree on it.
fn play_a_match(reach: &str) {
    let home = Home::with(&[("cells.ron", ARENA), ("walk.txt", "0 2 right\n")]);
    let line = format!("host battle --arena cells.ron {reach} --guests 2 --record 0.bgr");
    let mut host = Running::new(&home, &line);
    let invitation = host.invitation();
    let guest = Running::new(&home, &format!("join {invitation} --inputs walk.txt --record 1.bgr"));
    let spectator = Running::new(&home, &format!("join {invitation} --spectate --record 2.bgr"));
    let mut hashes = Vec::new();
    for (mut machine, nth) in [host, guest, spectator].into_iter().zip(0..) {
        let result = machine.line();
        let (code, words) = machine.end();
        assert!(code == Some(0) && !words.contains("verify"), "{words}");
        assert_eq!([&result["status"], &result["winner"]], [&json!("match-over"), &json!(3)]);
        assert!(result["bombers"][2]["x"].as_f64() > Some(8.0), "the guest's second player walked");
        assert!(
            ["late_inputs", "rollbacks", "longest_rollback"].iter().all(|it| result[it].is_u64())
        );
        assert_eq!(
            (&result["resyncs"], &result["hash"]),
            (&json!(0), &verified(&home, &format!("{nth}.bgr")))
        );
        hashes.push(result["hash"].clone());
    }
    assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
}

#[test]
fn three_processes_play_a_match_directly() {
    play_a_match("--listen 127.0.0.1:0");
}

/// With a relay on this machine the game opens no UDP socket, so every packet goes through it.
#[test]
fn three_processes_play_a_match_through_a_relay() {
    let tokio = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    tokio.block_on(async {
        let mut config = ServerConfig::default();
        config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
        let relay = Server::spawn(config).await.unwrap();
        let reach = format!("--relay http://{}", relay.http_addr().unwrap());
        let stranger = format!("join 0000-0000-0116 {reach} --headless");
        let refusal = tokio::task::spawn_blocking(move || Home::with(&[]).run(&stranger).err);
        tokio::task::spawn_blocking(move || play_a_match(&reach)).await.unwrap();
        assert!(refusal.await.unwrap().contains("no room answers to this code"));
    });
}

#[test]
fn a_campaign_gets_a_seat_for_its_guest() {
    let home = Home::with(&[("bomb.txt", "0 1 none bomb\n")]);
    let line = "host campaign --lives 1 --listen 127.0.0.1:0 --inputs bomb.txt";
    let mut host = Running::new(&home, line);
    let result =
        Running::new(&home, &format!("join {} --inputs bomb.txt", host.invitation())).line();
    assert_eq!(
        (&result["status"], result["bombers"][1]["deaths"].as_u64()),
        (&json!("game-over"), Some(1))
    );
    assert_eq!(result["hash"], host.line()["hash"]);
}

#[test]
fn a_guest_whose_host_is_killed_says_so_and_keeps_its_replay() {
    let home = Home::with(&[]);
    let mut host = Running::new(&home, "host battle --players 2 --listen 127.0.0.1:0");
    let mut guest = Running::new(&home, &format!("join {} --record kept.bgr", host.invitation()));
    sleep(Duration::from_secs(4));
    drop(host);
    let (result, (code, words)) = (guest.line(), guest.end());
    assert!(code == Some(1) && words.contains("connection to the host is lost"), "{words}");
    assert_eq!(result["hash"], verified(&home, "kept.bgr"));
}

#[test]
fn each_way_not_to_get_in_has_its_message() {
    let home = Home::with(&[]);
    let mut host = Running::new(&home, "host battle --listen 127.0.0.1:0");
    let address = host.line()["address"].as_str().unwrap().to_owned();
    let taken = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let mute = taken.local_addr().unwrap();
    for (line, code, words) in [
        ("join 0000-0000-0117".into(), 2, "typing mistake"),
        ("join 0000-0000-0116".into(), 1, "--at IP:PORT"),
        (format!("join 0000-0000-0116 --at {address}"), 1, "no room with this code answers at"),
        (format!("host battle --listen {address}"), 1, "in use"),
        (format!("host battle --relay http://{mute}"), 1, "the relay cannot be reached"),
        (format!("host battle --relay http://{mute} --listen {address}"), 2, "only one of"),
        (format!("host battle --relay {mute}"), 2, "begins with https://"),
    ] {
        let ran = home.run(&format!("{line} --headless"));
        assert!(ran.code == code && ran.err.contains(words), "{line}: {}", ran.err);
    }
}

/// Multicast would leave the machine, so this runs in two namespaces that know only each other.
#[test]
fn a_guest_finds_a_room_on_the_local_network_by_its_code() {
    const SCRIPT: &str = r#"
        set -e
        "$GAME" host battle --lan --headless 2> alone.txt || true
        unshare --net sleep 60 > /dev/null 2>&1 & other=$!
        trap 'kill $other' EXIT
        until [ "$(readlink /proc/$other/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do sleep 0.1; done
        there() { nsenter --target $other --net "$@"; }
        ip link add near type veth peer name far netns $other
        ip address add 10.0.0.1/24 dev near; ip link set near up; ip link set lo up
        there sh -c 'ip address add 10.0.0.2/24 dev far; ip link set far up; ip link set lo up'
        until ip link | grep -q 'state UP' && there ip link | grep -q 'state UP'; do sleep 0.1; done
        timeout 50 "$GAME" host battle --arena cells.ron --lan --headless --json | {
            read -r room
            there "$GAME" join "$(echo "$room" | cut -d'"' -f4)" --humans 2 --headless --json
            cat
        }"#;
    let home = Home::with(&[("cells.ron", ARENA)]);
    let mut command = Command::new("unshare");
    command
        .args(["--user", "--map-root-user", "--net", "sh", "-c", SCRIPT])
        .current_dir(home.0.path());
    command.env("GAME", cargo_bin!("blastgrid")).env("BLASTGRID_HOME", home.0.path());
    command.env("PATH", format!("{}:/usr/sbin:/sbin", std::env::var("PATH").unwrap()));
    let ran = Ran::of(&mut command);
    let results: Vec<Value> =
        ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(ran.code == 0 && results.len() == 2, "it needs user namespaces: {}", ran.err);
    assert_eq!((&results[0]["winner"], &results[0]["hash"]), (&json!(3), &results[1]["hash"]));
    assert!(home.read("alone.txt").contains("on no local network"));
}
