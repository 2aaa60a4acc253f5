//! Opens each release's Redis keys, embedded file and backup, and plays on with the old tokens.

use std::fs;
use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{OPERATOR_SECRET, cases, holds, read_json, releases};
use crate::support::game::{Game, strings};
use crate::support::receiver::{Answer, Receiver};
use crate::support::redis::Redis;
use crate::support::skak::{self, KEY, Skak, Store};

#[test]
fn released_redis_keys_open_and_play_on() {
    for release in releases() {
        let redis = Redis::start();
        for (key, dump) in fs::read_to_string(release.join("redis-keys.txt"))
            .unwrap()
            .lines()
            .filter_map(|line| line.split_once(' '))
        {
            redis::cmd("RESTORE")
                .arg(key)
                .arg(0)
                .arg(BASE64_STANDARD.decode(dump).unwrap())
                .exec(&mut redis.connect())
                .unwrap();
        }
        open(&Store::Redis(redis), &release.join("redis-games.json"));
    }
}

#[test]
fn a_released_embedded_file_opens_and_plays_on() {
    for release in releases() {
        let store = Store::embedded();
        fs::write(
            store.url().trim_start_matches("file:"),
            fs::read(release.join("embedded.redb")).unwrap(),
        )
        .unwrap();
        open(&store, &release.join("embedded-games.json"));
    }
}

#[test]
fn a_released_backup_is_restored_to_either_store_and_plays_on() {
    for (release, store) in releases()
        .iter()
        .flat_map(|release| Store::both().map(|store| (release, store)))
    {
        let import = skak::command()
            .args(["--store", &store.url(), "import"])
            .arg(release.join("backup.skak"))
            .output();
        assert!(import.unwrap().status.success());
        open(&store, &release.join("embedded-games.json"));
    }
}

fn open(store: &Store, games: &Path) {
    let receiver = Receiver::start(Answer::Accept);
    let webhooks = receiver.entry("club");
    let skak = Skak::with(
        &store.url(),
        &[
            ("SKAK_SECRET", OPERATOR_SECRET),
            ("SKAK_WEBHOOKS", &webhooks),
        ],
    );
    let fixtures = read_json(games).as_array().unwrap().clone();
    let listed = |query| {
        strings(
            &skak
                .get(&format!("/v1/games?{query}"))
                .bearer(KEY)
                .send()
                .ok()["games"],
            "status",
        )
    };
    assert_eq!(
        (
            listed("limit=100").len(),
            listed("player=U1&ref=fixture&status=ongoing")
        ),
        (fixtures.len(), vec!["active".into()])
    );
    skak.post("/v1/games")
        .bearer(KEY)
        .key("deleted")
        .send()
        .refused(404, "game_not_found");

    for fixture in &fixtures {
        let (game, name) = (
            Game::from_reply(&skak, fixture["created"].clone()),
            fixture["name"].as_str().unwrap(),
        );
        let then = fixture["updates"].as_array().unwrap();
        let now: Value = game
            .see("/stream?after=0")
            .stream()
            .unwrap()
            .1
            .take(then.len())
            .collect();
        assert!(holds(&now, &fixture["updates"]), "{name} now reads {now}");
        if !fixture["create"].is_null() {
            let repeat = skak
                .post("/v1/games")
                .bearer(KEY)
                .key(name)
                .json(fixture["create"].clone())
                .send();
            assert!(
                repeat.is_replay() && holds(&repeat.ok(), &game.created),
                "{name}"
            );
            let owed = receiver.updates_until(&game.id, then.len() as u64);
            assert!(
                holds(&owed[..then.len()].into(), &fixture["updates"]),
                "{name}"
            );
        }
        for request in fixture["requests"].as_array().unwrap() {
            let [seat, route, key] =
                ["seat", "route", "key"].map(|field| request[field].as_str().unwrap());
            let repeat = game
                .act(seat, route)
                .key(key)
                .json(request["body"].clone())
                .header("Accept-Language", "da")
                .send();
            assert!(
                repeat.is_replay() && request["status"] == repeat.status,
                "{name}: {request}"
            );
            if repeat.status >= 400 {
                // Releases 1 and 2 stored the sentence itself.
                let release = games.parent().unwrap();
                let is_english = release.ends_with("1") || release.ends_with("2");
                let language = if is_english { "en" } else { "da" };
                assert_eq!(repeat.header("content-language"), Some(language));
                let detail = repeat.json()["detail"].to_string();
                assert!(detail.ends_with(".\"") && detail != "\"That was refused.\"");
            }
        }
        match cases::all().find(|case| case.name == name) {
            Some(case) => (case.check)(&game),
            None => play_on(&game, name),
        }
        if matches!(name, "finished" | "no_show" | "renamed") {
            reopen(&game);
        }
    }
}

fn reopen(game: &Game) {
    let rule = |body| game.act("arbiter", "rulings").json(body).send().ok();
    let finished = game.read();
    let events = game.see("/events").send().ok()["events"].clone();
    let mut endings = events.as_array().unwrap().iter();
    let ending = endings.rfind(|event| event["outcome"].is_object());
    assert_eq!(finished["outcome"]["at"], ending.unwrap()["at"]);

    let plies = finished["ply"].as_u64().unwrap().min(1);
    rule(json!({"type": "reopen", "plies": plies}));
    assert_eq!(rule(json!({"type": "resume"}))["game"]["status"], "active");
    let now = game.see("/events").send().ok()["events"].clone();
    assert!(
        now.as_array()
            .unwrap()
            .starts_with(events.as_array().unwrap())
    );
}

fn play_on(game: &Game, name: &str) {
    // A break may have ended by itself since the fixture was made.
    let resume = || {
        drop(
            game.act("arbiter", "rulings")
                .json(json!({"type": "resume"}))
                .send(),
        )
    };
    let moves = match name {
        "choosing_color" => {
            game.act("white", "color")
                .json(json!({"color": "white"}))
                .send()
                .ok();
            game.play("e4");
            "e4"
        }
        "active" => {
            game.moving("black", "a6").send().refused(422, "touch_move");
            game.play("Sc6");
            "e4 e5 Nf3 Nc6 Bb5"
        }
        "sealing" => {
            game.act("black", "adjournment/seal")
                .json(json!({"move": "e5"}))
                .send()
                .ok();
            resume();
            "e4 e5"
        }
        "adjourned" => {
            resume();
            "d4 f5"
        }
        "paused" => {
            resume();
            game.play("dxe3 O-O");
            "bxa8=N Kd7 e4 dxe3 O-O"
        }
        "finished" => "f3 e5 g4 Qh4#",
        _ => {
            assert!(game.get("/pgn").send().text().contains("[Round \"7\"]"));
            "e4 c5"
        }
    };
    assert_eq!(game.sans().join(" "), moves);
    game.act("arbiter", "rulings")
        .json(json!({"type": "declare_result", "result": "1-0"}))
        .send()
        .ok();
}
