//! Work across a player's games: their streams, and erasing them.

use std::time::{Duration, Instant};

use crate::driver::{Clients, Connection, Timing, block_on, request, value};
use crate::games::{Boards, create, eighty_plies, made_up};
use crate::slow_work::beside_moves;
use crate::support::player::Player;
use crate::support::redis::Redis;
use crate::support::skak::{KEY, Skak, Store};
use crate::support::usage;

const PLAYERS: usize = 10_000;
const GAMES_EACH: usize = 5;
const GAMES_TO_ERASE: usize = 5000;

/// Each player is Black in five games, and follows them with a key of their own.
pub fn streams() {
    let redis = Redis::start();
    let scripts = made_up(1);
    let [playing, watching] = [(); 2].map(|()| Skak::unheard(&redis.url()));
    block_on(async {
        let clients = &mut Clients::connect(&[playing.port]).await;
        let game = |n: usize| {
            let player = n % PLAYERS;
            format!(
                r#"{{"white":{{"id":"w{n}"}},"black":{{"id":"p{player}"}},"time_control":"30m+10s"}}"#
            )
        };
        let boards = Boards {
            ids: create(clients, PLAYERS * GAMES_EACH, game).await,
            scripts: &scripts,
            keyed: false,
            checked: false,
            credentials: Vec::new(),
        };

        let began = Instant::now();
        let mut mover = Connection::open(playing.port).await;
        let mut phones = Vec::new();
        for player in 0..PLAYERS {
            let make_key = request(&format!("POST /v1/players/p{player}/keys"), "", "");
            let key = value(mover.call(&make_key).await, "\"key\":\"", b'"');
            let follow = request(&format!("GET /v1/players/p{player}/stream"), "", "");
            let mut phone = Connection::open(watching.port).await;
            phone.send(&follow.replace(KEY, key)).await;
            phone.read_until("event: ready").await;
            phones.push(phone);
        }
        let seconds = began.elapsed().as_secs_f64();
        println!("{PLAYERS} keys made and streams opened in turn: {seconds:.1} s");

        let began = Instant::now();
        let mut timing = Timing::default();
        for (game, phone) in phones.iter_mut().enumerate() {
            // Spread over two rounds of heartbeats.
            tokio::time::sleep(Duration::from_millis(1)).await;
            let sent = Instant::now();
            mover.call(&boards.request(game, 0)).await;
            phone.read_until("\"moved\"").await;
            timing.latencies.push(sent.elapsed());
        }
        timing.elapsed = began.elapsed();

        assert_eq!(watching.metric("skak_open_streams"), Some(PLAYERS as f64));
        let peak = usage::peak_mb(&watching.process);
        println!("{PLAYERS} players' streams of {GAMES_EACH} games each: peak memory {peak:.0} MB");
        println!("from sending a move to the phone on the other instance: {timing}");
    });
}

/// The games are all ongoing, which is the most work.
pub fn erasing() {
    const PLIES: usize = 40;
    let scripts = eighty_plies();
    for store in Store::both() {
        let skak = Skak::unheard(&store.url());
        block_on(async {
            let clients = &mut Clients::connect(&[skak.port]).await;
            let game = |n| {
                format!(
                    r#"{{"white":{{"id":"ada","name":"Ada"}},"black":{{"id":"b{n}"}},"time_control":"3d/move"}}"#
                )
            };
            let boards = Boards {
                ids: create(clients, GAMES_TO_ERASE, game).await,
                scripts: &scripts,
                keyed: false,
                checked: true,
                credentials: Vec::new(),
            };
            boards.play(clients, 0..PLIES).await;
        });

        let ada = Player::new(&skak, "ada");
        let (took, moves) = beside_moves(&skak, || {
            let began = Instant::now();
            ada.erase();
            began.elapsed().as_secs_f64()
        });
        let left = skak.get("/v1/games?player=ada").bearer(KEY).send().ok();
        assert!(left["games"][0].is_null());
        println!(
            "{}: erased a player from {GAMES_TO_ERASE} games of {PLIES} plies in {took:.2} s",
            store.name()
        );
        println!("moves in other games meanwhile: {moves}");
    }
}
