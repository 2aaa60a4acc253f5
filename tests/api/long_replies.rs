//! Long games read just as short ones do, and their replies are bounded.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::crowd::{import_shuffling_game, shuffling_game, stall, status_of};
use crate::support::following::{open, versions};
use crate::support::game::{Game, strings};
use crate::support::large_games::{self, FULL_OF_NOTES, LONGEST};
use crate::support::process::eventually;
use crate::support::redis::Redis;
use crate::support::skak::{KEY, Skak, Store, on_redis};
use crate::support::usage::peak_mb;

fn sans_of(pgn: &str) -> Vec<&str> {
    pgn.split_whitespace().filter(|&word| word != "*").collect()
}

fn moves_in(events: &Value) -> Vec<&str> {
    let events = events.as_array().unwrap().iter();
    events
        .filter_map(|event| event["move"]["san"].as_str())
        .collect()
}

#[test]
fn every_reply_that_lists_a_long_game_s_moves_has_them_all() {
    let (skak, _redis) = on_redis();
    let mut feed = open(skak.get("/v1/feed").bearer(KEY));
    let pgn = shuffling_game(2000);
    let sans = sans_of(&pgn);
    // A name that looks like the place where the moves go.
    let file = format!("[White \"\\\"moves\\\":[] \\\"events\\\":[]\"]\n{pgn}");
    let import = skak.post("/v1/imports?include=moves").bearer(KEY);
    let imported = import.body(file + "1. e4 *").send().ok();
    let game = Game::from_reply(&skak, imported["games"][0].clone());
    assert_eq!(game.read()["white"]["name"], r#""moves":[] "events":[]"#);
    assert_eq!(
        strings(&imported["games"][1]["game"]["moves"], "san"),
        ["e4"]
    );

    let page = skak.get("/v1/games?include=moves").bearer(KEY).send().ok();
    let listed = page["games"]
        .as_array()
        .unwrap()
        .iter()
        .find(|listed| listed["id"] == game.id);
    for moves in [
        &imported["games"][0]["game"]["moves"],
        &listed.unwrap()["moves"],
        &game.get("?include=moves,legal_moves").send().ok()["moves"],
        &game.get("/moves").send().ok()["moves"],
    ] {
        assert_eq!(strings(moves, "san"), sans);
    }

    let events = game.get("/events").send();
    assert_eq!(moves_in(&events.ok()["events"]), sans);
    let first = json!({"game": game.read(), "events": events.ok()["events"]});
    assert_eq!(
        feed.find(|update| update["game"]["id"] == game.id).as_ref(),
        Some(&first)
    );
    let mut stream = open(game.get("/stream"));
    assert_eq!(stream.next(), Some(first));

    let moved = game
        .act("white", "moves?include=moves")
        .json(json!({"move": "e4"}))
        .send()
        .ok();
    assert_eq!(
        strings(&moved["game"]["moves"], "san"),
        [&sans[..], &["e4"]].concat()
    );
    assert_eq!(stream.next().unwrap()["events"], moved["events"]);
    assert_eq!(
        game.get("/events?after=1").send().ok()["events"],
        moved["events"]
    );
    assert_eq!(game.get("/events?after=2").send().ok()["events"], json!([]));
}

#[test]
fn a_long_list_of_moves_leaves_out_those_taken_back() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({"rules": {"takebacks": true}}));
    game.play("e4 e5");
    for _ in 0..40 {
        game.play("Nf3 Nc6");
        game.act("white", "takeback/offer").send().ok();
        game.act("black", "takeback/accept").send().ok();
    }
    let last = game.play("d4");

    assert_eq!(game.sans(), ["e4", "e5", "d4"]);
    let all: Vec<_> = (1..=last["game"]["version"].as_u64().unwrap()).collect();
    assert_eq!(
        versions(open(game.get("/stream?after=0")).take(all.len())),
        all
    );
}

#[test]
fn an_http_1_0_client_gets_no_chunks() {
    let (skak, _redis) = on_redis();
    let game = import_shuffling_game(&skak, 1000);
    game.act("white", "resign").send().ok();
    let get_path = |path: &str, connection: &str| {
        let mut stream = TcpStream::connect(("127.0.0.1", skak.port)).unwrap();
        let head = format!(
            "GET {path} HTTP/1.0\r\nConnection: {connection}\r\nAccept-Encoding: gzip\r\n\r\n"
        );
        stream.write_all(head.as_bytes()).unwrap();
        let mut reply = String::new();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        assert!(!head.contains("transfer-encoding"), "{head}");
        body.to_owned()
    };
    assert!(get_path("/play", "close").starts_with("<!doctype html>"));
    let get =
        |rest: &str, connection| get_path(&format!("/v1/games/{}{rest}", game.id), connection);
    assert_eq!(get("/events", "close"), game.get("/events").send().text());
    assert_eq!(
        get("/stream?after=0", "keep-alive"),
        game.get("/stream?after=0").send().text()
    );
}

#[test]
fn an_imported_game_goes_on_from_2000_plies_at_most_and_a_record_may_have_more() {
    let (skak, _redis) = on_redis();
    let too_long = shuffling_game(2004);
    let file = [
        &too_long,
        &too_long.replace('*', "1/2-1/2"),
        &shuffling_game(2000),
    ];
    let import = skak.post("/v1/imports").bearer(KEY);
    let games = import.body(file.map(String::as_str).concat()).send().ok()["games"].take();

    assert_eq!(games[0]["problem"]["code"], "too_large");
    assert!(
        games[0]["problem"]["detail"]
            .as_str()
            .unwrap()
            .contains("2000 half-moves")
    );
    assert_eq!(
        (&games[1]["game"]["ply"], &games[2]["game"]["ply"]),
        (&json!(2004), &json!(2000))
    );
    let listed = skak.get("/v1/games").bearer(KEY).send().ok();
    assert_eq!(listed["games"].as_array().unwrap().len(), 2);
}

#[test]
fn the_longest_game_that_release_2_stored_reads_streams_and_exports_whole() {
    let redis = Redis::start();
    large_games::restore(&redis.url());
    let skak = Skak::start(&redis.url());
    let game = large_games::find(&skak, LONGEST);
    let pgn = shuffling_game(18_000);
    let sans = sans_of(&pgn);

    assert!(game.sans() == sans);
    assert!(moves_in(&game.get("/events").send().ok()["events"]) == sans);
    let first = open(game.get("/stream?include=moves")).next().unwrap();
    assert!(moves_in(&first["events"]) == sans && strings(&first["game"]["moves"], "san") == sans);

    let exported = game.get("/pgn").send().text();
    let (_, movetext) = exported.split_once("\n\n").unwrap();
    assert!(
        sans_of(movetext)
            .into_iter()
            .filter(|word| !word.ends_with('.'))
            .eq(sans)
    );
    let file = skak
        .get(&format!("/v1/games.pgn?ref={LONGEST}"))
        .bearer(KEY);
    assert!(file.send().text() == exported);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn readers_who_stall_hold_their_share_of_the_budget_and_no_more() {
    let redis = Redis::start();
    large_games::restore(&redis.url());
    let skak = Skak::start(&redis.url());
    let game = large_games::find(&skak, FULL_OF_NOTES);
    let before = peak_mb(&skak.process);

    // Each of these replies is over 6 MB.
    let line = format!("GET /v1/games/{}/events", game.id);
    let credential = format!("Authorization: Bearer {KEY}\r\n");
    let mut readers: Vec<_> = (0..100)
        .map(|_| stall(skak.port, &line, &credential))
        .collect();
    let statuses: Vec<_> = readers.iter_mut().map(status_of).collect();
    let served = statuses.iter().filter(|&&status| status == 200).count();
    assert!((5..=10).contains(&served), "{statuses:?}");
    assert!(statuses.iter().all(|status| [200, 503].contains(status)));
    let grown = peak_mb(&skak.process) - before;
    assert!(grown < 150.0, "{grown} MB");
    assert_eq!(skak.metric("skak_requests_in_flight"), Some(served as f64));

    // Other callers have budgets of their own, and so have this one's actions.
    game.see("/events").send().ok();
    let resignation = game.request("POST", "/resign?include=moves").bearer(KEY);
    resignation.header("Skak-Seat", "white").send().ok();

    drop(readers);
    eventually("their places are freed", || {
        (skak.metric("skak_requests_in_flight") == Some(0.0)).then_some(())
    });
    game.get("/events").bearer(KEY).send().ok();
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "reads /proc")]
fn a_crowd_that_reads_a_6_mb_game_shares_one_copy_of_it() {
    drop(rlimit::increase_nofile_limit(1 << 16));
    for store in Store::both() {
        large_games::restore(&store.url());
        let skak = Skak::start(&store.url());
        let game = large_games::find(&skak, FULL_OF_NOTES);

        for rest in ["", "/board.txt?ply=1"] {
            let line = format!("GET /v1/games/{}{rest}", game.id);
            let mut readers: Vec<_> = (0..1000).map(|_| stall(skak.port, &line, "")).collect();
            let mut statuses = readers.iter_mut().map(status_of);
            if rest.is_empty() {
                assert!(statuses.all(|status| status == 200));
            } else {
                // Pictures have fewer places, which go to whichever readers are heard first.
                assert!(statuses.any(|status| status == 200));
            }
        }
        let legal = game.see("/legal-moves").send().ok();
        let moved = game
            .moving("white", legal["moves"][0]["uci"].as_str().unwrap())
            .send()
            .ok();
        assert_eq!(game.read(), moved["game"]);

        assert!(
            peak_mb(&skak.process) < 300.0,
            "{} MB",
            peak_mb(&skak.process)
        );
        if let Store::Redis(redis) = &store {
            let sent: usize = redis
                .info("total_net_output_bytes")
                .unwrap()
                .parse()
                .unwrap();
            assert!(sent < 30 << 20, "{sent} bytes");
        }
    }
}
