//! Makes the fixtures of a release: `SKAK_RELEASE=4 tests/run --test api making -- --ignored`.

use std::fs;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Value, json};

use super::{OPERATOR_SECRET, cases, folder};
use crate::support::game::Game;
use crate::support::process::free_port;
use crate::support::receiver::SECRET;
use crate::support::skak::{self, KEY, Skak, Store};

/// Each game's name, its creation, and its steps: a move, or a seat, a route and a body.
fn scripts() -> Value {
    let decade = |color| json!(["arbiter", "rulings", {"type": "add_time", "color": color, "duration": "3653d"}]);
    json!([
        ["choosing_color", {"colors": "lot", "time_control": "40/90m+30s:30m delay 5s", "black_time_control": "10/50d"}, []],
        ["active", {"ref": "fixture", "white": {"id": "U1", "name": "Åse"}, "language": "da", "time_control": "3d/move", "leave": "30d"},
            ["e4", "e5", "Sf3", decade("black"), decade("black"), decade("black"), decade("black"),
             ["white", "conditional-moves", {"lines": [["Sc6", "Lb5"]]}], ["white", "draw/offer", {}],
             ["black", "touch", {"square": "b8"}], ["white", "moves", {"move": "d4"}], ["black", "moves", {"move": "a6"}]]],
        ["sealing", {"variant": "chess960", "chess960_position": 7}, ["e4", ["arbiter", "rulings", {"type": "adjourn"}]]],
        ["adjourned", {"time_control": "3653d/move", "rules": {"strict": true}},
            ["d4", ["white", "adjournment/offer", {}], ["black", "adjournment/accept", {}],
             ["black", "adjournment/seal", {"move": "f5"}], ["white", "adjournment/resume", {}]]],
        ["paused", {"fen": "r3k3/1P6/8/8/3p4/8/4P3/4K2R w Kq - 7 30", "time_control": "5m+3s"},
            ["bxa8=N", "Kd7", "e4", ["arbiter", "rulings", {"type": "pause", "note": "Fire drill."}]]],
        ["finished", {"colors": "lot", "time_control": "1h", "leave": "1d", "rules": {"strict": true, "takebacks": true}},
            [["white", "color", {"color": "white"}], "e4", "e5", ["white", "takeback/offer", {}], ["black", "takeback/accept", {}],
             ["white", "touch", {"square": "e2", "adjust": true}], ["white", "draw/claim", {"move": "f3"}],
             ["black", "leave/start", {}], "e5", ["black", "clock/side", {"side": "white_left"}],
             ["arbiter", "rulings", {"type": "warn", "color": "white"}], ["arbiter", "rulings", {"type": "pause"}],
             ["arbiter", "rulings", {"type": "resume"}], ["arbiter", "rulings", {"type": "remove_time", "color": "white", "duration": "1m"}],
             "g4", "Qh4", ["arbiter", "rulings", {"type": "declare_result", "result": "0-0"}]]],
    ])
}

/// Plays a script with a key on every request, and notes the requests, so that they can be repeated.
fn play(skak: &Skak, script: &Value) -> Value {
    let (name, create) = (script[0].as_str().unwrap(), &script[1]);
    let game = Game::from_reply(
        skak,
        skak.post("/v1/games")
            .bearer(KEY)
            .key(name)
            .json(create.clone())
            .send()
            .ok(),
    );
    let mut requests = Vec::new();
    for (key, step) in script[2].as_array().unwrap().iter().enumerate() {
        let step = if step.is_string() {
            json!([game.read()["turn"], "moves", {"move": step}])
        } else {
            step.clone()
        };
        let (seat, route) = (step[0].as_str().unwrap(), step[1].as_str().unwrap());
        if route == "conditional-moves" {
            game.request("PUT", "/conditional-moves")
                .bearer(game.token(seat))
                .json(step[2].clone())
                .send()
                .ok();
        } else {
            let status = game
                .act(seat, route)
                .key(&key.to_string())
                .json(step[2].clone())
                .send()
                .status;
            requests
                .push(json!({"seat": seat, "route": route, "body": step[2], "key": key.to_string(), "status": status}));
        }
    }
    assert_eq!(game.read()["status"], name);
    describe(&game, name, json!({"create": create, "requests": requests}))
}

fn describe(game: &Game, name: &str, mut fixture: Value) -> Value {
    let versions = game.read()["version"].as_u64().unwrap() as usize;
    fixture["updates"] = game
        .see("/stream?after=0")
        .stream()
        .unwrap()
        .1
        .take(versions)
        .collect();
    (fixture["name"], fixture["created"]) = (name.into(), game.created.clone());
    fixture
}

/// Fills a store, while a webhook's receiver is down. The last games are made under the operator's secret.
fn fill(store: &Store) -> Vec<u8> {
    let webhooks = format!("club,{SECRET},http://127.0.0.1:{}/", free_port());
    let (scripts, mut games) = (scripts(), Vec::new());
    for (secret, scripts) in ["", OPERATOR_SECRET]
        .into_iter()
        .zip(scripts.as_array().unwrap().chunks(3))
    {
        let mut skak = Skak::with(
            &store.url(),
            &[("SKAK_SECRET", secret), ("SKAK_WEBHOOKS", &webhooks)],
        );
        games.extend(scripts.iter().map(|script| play(&skak, script)));
        if secret.is_empty() {
            let import = skak
                .post("/v1/imports")
                .bearer(KEY)
                .body("[Round \"7\"]\n\n1. e4 c5 1/2-1/2")
                .send()
                .ok();
            games.push(describe(
                &Game::from_reply(&skak, import["games"][0].clone()),
                "record",
                json!({"requests": []}),
            ));
            let deleted = Game::from_reply(
                &skak,
                skak.post("/v1/games")
                    .bearer(KEY)
                    .key("deleted")
                    .send()
                    .ok(),
            );
            assert_eq!(deleted.request("DELETE", "").bearer(KEY).send().status, 204);
        } else {
            for case in cases::all() {
                let game = (case.make)(&skak);
                games.push(describe(&game, case.name, json!({"requests": []})));
            }
        }
        skak.process.signal("INT");
        assert!(skak.process.wait().success());
    }
    serde_json::to_vec(&games).unwrap()
}

#[test]
#[ignore = "run once for each release"]
fn make_the_fixtures_of_a_release() {
    let Some(release) = std::env::var_os("SKAK_RELEASE") else {
        return;
    };
    let release = folder().join(release);
    fs::create_dir(&release).expect("a release's fixtures are never made again");
    fs::copy(
        folder().join("../../openapi/openapi.json"),
        release.join("openapi.json"),
    )
    .unwrap();
    for store in Store::both() {
        let games = fill(&store);
        match &store {
            Store::Redis(redis) => {
                let dump = |key: &String| {
                    format!(
                        "{key} {}\n",
                        BASE64_STANDARD.encode(redis.command::<Vec<u8>>(&format!("DUMP {key}")))
                    )
                };
                fs::write(
                    release.join("redis-keys.txt"),
                    redis
                        .command::<Vec<String>>("KEYS *")
                        .iter()
                        .map(dump)
                        .collect::<String>(),
                )
                .unwrap();
                fs::write(release.join("redis-games.json"), games).unwrap();
            }
            Store::Embedded(kept) => {
                assert!(
                    skak::command()
                        .args(["--store", &store.url(), "export"])
                        .arg(release.join("backup.skak"))
                        .status()
                        .unwrap()
                        .success()
                );
                fs::copy(kept.path().join("skak.redb"), release.join("embedded.redb")).unwrap();
                fs::write(release.join("embedded-games.json"), games).unwrap();
            }
        }
    }
}
