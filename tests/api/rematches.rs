//! Rematches, and what a kill does to a series of games.

use std::sync::mpsc;
use std::thread;

use serde_json::{Value, json};

use crate::support::client::{Client, Request};
use crate::support::game::{Game, event_types};
use crate::support::player::Player;
use crate::support::races::{race, two_instances};
use crate::support::redis::Redis;
use crate::support::skak::{KEY, Skak, Store, on_redis};

fn finished(skak: &Skak, rematch: bool) -> Game {
    let body =
        json!({"white": {"id": "ada"}, "black": {"id": "bob"}, "rules": {"rematch": rematch}});
    let game = Game::create(skak, body);
    game.act("white", "resign").send().ok();
    game
}

/// The seats whose tokens a reply holds.
fn given(reply: &Value) -> Vec<&str> {
    let tokens = reply["tokens"].as_object().unwrap();
    assert_eq!(tokens.len(), 3);
    let seats = ["white", "black", "arbiter"].into_iter();
    seats.filter(|&seat| !tokens[seat].is_null()).collect()
}

#[test]
fn an_offer_may_give_a_wait_for_first_moves_to_a_game_that_had_none() {
    let (skak, _redis) = on_redis();
    for (old, new_ms) in [(json!(null), 3_600_000), (json!("1m"), 60_000)] {
        let game = Game::create(
            &skak,
            json!({"first_move_within": old, "rules": {"rematch": true}}),
        );
        game.act("white", "resign").send().ok();
        let offer = |wait| {
            let body = json!({"first_move_within": wait});
            game.act("white", "rematch/offer").json(body).send()
        };
        offer("0s").refused(422, "invalid_field");
        assert_eq!(offer("1h").ok()["game"]["first_move_within_ms"], new_ms);
    }
}

#[test]
fn a_rematch_has_the_same_players_and_settings_with_the_colours_swapped() {
    for store in Store::both() {
        let skak = Skak::start(&store.url());
        let body = json!({
            "white": {"id": "ada", "name": "Ada"}, "invite": "black", "expires_in": "2h", "colors": "lot",
            "variant": "chess960", "time_control": "1h", "black_time_control": "2h", "leave": "1d",
            "first_move_within": "10m", "lag_allowance": "1s", "remind_before": ["1m"], "language": "da",
            "rules": {"rematch": true, "takebacks": true}, "ref": "r", "labels": ["cup"], "tags": {"Round": "1"},
        });
        let game = Game::create(&skak, body);
        let joined = game
            .act_as("bob", "join")
            .json(json!({"name": "Bob"}))
            .send()
            .ok();
        let lot_winner = joined["game"]["white"]["id"].as_str().unwrap();
        game.act_as(lot_winner, "color")
            .json(json!({"color": "black"}))
            .send()
            .ok();
        let old = game.act_as("ada", "resign").send().ok()["game"].take();

        // The token that is called white is Ada's, whatever colour she ended with.
        let offered = game.act("white", "rematch/offer").send().ok();
        let new = &offered["game"];
        for field in [
            "initial_fen",
            "variant",
            "rules",
            "ref",
            "labels",
            "language",
            "expires_in_ms",
            "first_move_within_ms",
            "lag_allowance_ms",
            "remind_before_ms",
        ] {
            assert_eq!(new[field], old[field], "{field}");
        }
        for (color, other) in [("white", "black"), ("black", "white")] {
            assert_eq!(new[color], old[other]);
            assert_eq!(
                new["clock"][color]["control"],
                old["clock"][other]["control"]
            );
        }
        assert_eq!(
            json!([new["status"], new["rematch_of"], new["tags"]]),
            json!(["waiting", game.id, {}])
        );
        assert_eq!(new[new["awaiting"][0].as_str().unwrap()]["id"], "bob");
        let [adas_color] = given(&offered)[..] else {
            panic!("{offered}")
        };
        assert_eq!(new[adas_color]["id"], "ada");

        let accepted = game.act_as("bob", "rematch/accept").send().ok();
        assert_eq!(event_types(&accepted), ["joined", "began"]);
        assert_eq!(accepted["game"]["status"], "active");
        assert_eq!(
            accepted["tokens"][adas_color],
            offered["tokens"][adas_color]
        );
        assert_eq!(game.get("/rematch").bearer(KEY).send().ok(), accepted);
        Game::from_reply(&skak, accepted).play("a3 a6");
        assert_eq!(game.read(), old);
    }
}

#[test]
fn each_caller_gets_just_the_tokens_that_they_may_have() {
    let (skak, _redis) = on_redis();
    let game = finished(&skak, true);
    let adas_key = Player::new(&skak, "ada").key();
    let offered = game
        .request("POST", "/rematch/offer")
        .bearer(&adas_key)
        .send()
        .ok();
    assert!(given(&offered).is_empty());

    let read = |credential: &str| game.get("/rematch").bearer(credential).send().ok();
    assert_eq!(given(&read(game.token("white"))), ["black"]);
    assert_eq!(given(&read(game.token("black"))), ["white"]);
    assert_eq!(given(&read(game.token("arbiter"))).len(), 3);
    assert_eq!(
        game.get("/rematch")
            .bearer(KEY)
            .send()
            .header("cache-control"),
        Some("no-store")
    );

    let accept = game.act("black", "rematch/accept").key("k");
    let new = Game::from_reply(&skak, accept.send().ok());
    assert_eq!(
        new.request("DELETE", "/tokens/white")
            .bearer(KEY)
            .send()
            .status,
        204
    );
    assert!(given(&read(game.token("black"))).is_empty());
    assert!(given(&accept.send().ok()).is_empty());
    Game::from_reply(&skak, read(KEY)).play("e4 e5");
}

#[test]
fn an_offer_is_refused_where_a_game_can_have_no_rematch() {
    let (skak, _redis) = on_redis();
    let offer = |game: &Game| {
        let request = game.request("POST", "/rematch/offer").bearer(KEY);
        request.header("Skak-Seat", "white").send()
    };
    let import = |pgn: &str| {
        let mut imported = skak.post("/v1/imports").bearer(KEY).body(pgn).send().ok();
        Game::from_reply(&skak, imported["games"][0].take())
    };

    let game = Game::create(&skak, json!({"invite": "black"}));
    offer(&game).refused(409, "too_early");
    game.act("black", "decline").send().ok();
    offer(&game).refused(409, "not_allowed");
    offer(&import("1. e4 e5 1-0")).refused(409, "not_allowed");

    let played_on = import("1. e4 e5 *");
    played_on.act("white", "resign").send().ok();
    assert_eq!(offer(&played_on).ok()["game"]["ply"], 0);
}

#[test]
fn with_no_rule_only_an_api_key_offers_but_anyone_answers() {
    let (skak, _redis) = on_redis();
    let game = finished(&skak, false);
    let adas_key = Player::new(&skak, "ada").key();
    for credential in [game.token("white"), game.token("arbiter"), &adas_key] {
        let offer = game.request("POST", "/rematch/offer").bearer(credential);
        offer.send().refused(409, "not_allowed");
    }
    game.get("/rematch")
        .bearer(KEY)
        .send()
        .refused(404, "not_found");
    game.act("black", "rematch/accept")
        .send()
        .refused(409, "no_offer");
    game.act("black", "rematch/decline")
        .send()
        .refused(409, "no_offer");

    game.act_as("ada", "rematch/offer").send().ok();
    game.act_as("ada", "rematch/offer")
        .send()
        .refused(409, "already_offered");
    game.act("white", "rematch/accept")
        .send()
        .refused(409, "no_offer");
    assert_eq!(
        game.act("black", "rematch/offer").send().ok()["game"]["status"],
        "active"
    );
}

#[test]
fn the_arbiters_offer_invites_both_and_no_seat_is_open() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({"rules": {"rematch": true}}));
    game.act("white", "resign").send().ok();
    let new = Game::from_reply(&skak, game.act("arbiter", "rematch/offer").send().ok());
    assert_eq!(new.read()["awaiting"], json!(["white", "black"]));
    new.act_as("cy", "join").send().refused(403, "not_a_player");

    game.act("white", "rematch/offer").send().ok();
    assert_eq!(
        new.act("white", "join").send().ok()["game"]["status"],
        "active"
    );
}

#[test]
fn once_the_rematch_has_begun_ended_or_gone_only_a_repeat_succeeds() {
    for store in Store::both() {
        let skak = Skak::start(&store.url());
        for answer in ["rematch/accept", "rematch/decline"] {
            let game = finished(&skak, true);
            let offer = game.act("white", "rematch/offer").key("k");
            let offered = offer.send().ok();
            game.act("black", answer).send().ok();
            game.act("white", "rematch/offer")
                .send()
                .refused(409, "too_late");
            game.act("black", answer).send().refused(409, "too_late");
            let repeat = offer.send();
            assert!(repeat.is_replay() && repeat.ok() == offered);
        }

        let game = finished(&skak, true);
        let new = Game::from_reply(&skak, game.act("white", "rematch/offer").send().ok());
        assert_eq!(new.request("DELETE", "").bearer(KEY).send().status, 204);
        game.act("black", "rematch/offer")
            .send()
            .refused(409, "too_late");
        game.get("/rematch")
            .bearer(KEY)
            .send()
            .refused(404, "not_found");
    }
}

#[test]
fn keys_and_versions_are_those_of_the_old_game() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({"rules": {"rematch": true}}));
    let etag = game.act("white", "resign").key("used").send().ok()["game"]["etag"].to_string();
    let offer = || game.act("white", "rematch/offer");
    offer()
        .key("used")
        .send()
        .refused(422, "idempotency_key_reused");
    offer()
        .header("If-Match", "\"1-0\"")
        .send()
        .refused(412, "stale_version");
    offer()
        .json(json!({"name": "x"}))
        .send()
        .refused(422, "invalid_field");
    offer().key("k").header("If-Match", &etag).send().ok();
    game.act("white", "rematch/decline")
        .key("k")
        .send()
        .refused(422, "idempotency_key_reused");

    // In the new game, White's token is the other player's.
    let new = Game::from_reply(
        &skak,
        game.act("black", "rematch/accept").key("k").send().ok(),
    );
    assert!(!new.moving("white", "e4").key("k").send().is_replay());
    assert_eq!(new.sans(), ["e4"]);
}

#[test]
fn racing_offers_make_one_game_that_has_begun() {
    let (instances, _redis) = two_instances();
    let store = Store::embedded();
    let alone = Skak::start(&store.url());
    for round in 1..=5 {
        for via in [[&instances[0], &instances[1]], [&alone, &alone]] {
            let game = finished(via[0], true);
            let offer = |n: usize| {
                game.act(["white", "black"][n / 8], "rematch/offer")
                    .via(via[n % 2])
            };
            let mut versions = Vec::new();
            for reply in race((0..16).map(offer).collect()) {
                let reply = reply.json();
                match reply["code"].as_str() {
                    None => versions.push(reply["game"]["version"].as_u64().unwrap()),
                    Some(code) => {
                        assert!(matches!(code, "already_offered" | "too_late"), "{reply}")
                    }
                }
            }
            versions.sort();
            assert_eq!(versions, [1, 2]);

            let ongoing = via[0]
                .get("/v1/games?status=ongoing")
                .bearer(KEY)
                .send()
                .ok()["games"]
                .take();
            assert_eq!(ongoing.as_array().unwrap().len(), round);
            assert_eq!(
                json!([ongoing[0]["status"], ongoing[0]["rematch_of"]]),
                json!(["active", game.id])
            );
        }
    }
}

#[test]
fn an_offer_that_races_an_erasure_leaves_the_player_in_no_game() {
    let ([first, second], _redis) = two_instances();
    for _ in 0..30 {
        let game = finished(&first, true);
        let erase = Player::new(&second, "ada")
            .request("DELETE", "")
            .bearer(KEY);
        let replies = race(vec![erase, game.act("black", "rematch/offer")]);
        assert_eq!(replies[0].status, 204);
        if replies[1].status != 200 {
            replies[1].refused(409, "not_allowed");
        }
        let left = first.get("/v1/games?player=ada").bearer(KEY).send().ok();
        assert_eq!(left["games"], json!([]));
    }
}

/// Plays from a challenge to a declined second rematch, all under keys, until a request is cut off.
/// Gives the replies that came.
fn series(skak: &Client, name: &str, on_reply: impl Fn()) -> Vec<Value> {
    let steps = [
        ("bob", "join", json!({"name": "Bob"})),
        ("ada", "moves", json!({"move": "e4", "note": "Good luck"})),
        ("bob", "resign", json!({})),
        ("bob", "rematch/offer", json!({})),
        ("ada", "rematch/accept", json!({})),
        ("ada", "resign", json!({})),
        ("ada", "rematch/offer", json!({})),
        ("bob", "rematch/decline", json!({})),
    ];
    let send = |request: Request| {
        let reply = request.try_send().ok()?.ok();
        on_reply();
        Some(reply)
    };
    let body = json!({"white": {"id": "ada"}, "invite": "black", "labels": [name]});
    let Some(created) = send(skak.post("/v1/games").bearer(KEY).key(name).json(body)) else {
        return Vec::new();
    };

    let mut game = Game::from_reply(skak, created.clone());
    let mut replies = vec![created];
    for (player, route, body) in steps {
        let Some(reply) = send(game.act_as(player, route).key(route).json(body)) else {
            break;
        };
        if route == "rematch/accept" {
            game = Game::from_reply(skak, reply.clone());
        }
        replies.push(reply);
    }
    replies
}

#[test]
fn after_kill_9_a_repeated_series_replays_what_was_answered_and_does_nothing_twice() {
    for mut store in [Store::Redis(Redis::start()), Store::embedded()] {
        let mut skak = Skak::start(&store.url());
        let client = Client::new(skak.port);
        for kill_after in [5, 20, 35, 50, 65] {
            let names = Vec::from_iter((0..8).map(|n| format!("{kill_after}-{n}")));
            let (sender, progress) = mpsc::channel();
            let answered: Vec<_> = thread::scope(|scope| {
                let play = |name: &str| series(&client, name, || sender.send(()).unwrap());
                let players =
                    Vec::from_iter(names.iter().map(|name| scope.spawn(move || play(name))));
                progress.iter().nth(kill_after);
                skak.kill();
                players
                    .into_iter()
                    .map(|player| player.join().unwrap())
                    .collect()
            });
            if let Store::Redis(redis) = &mut store {
                redis.restart();
            }
            skak.restart();
            client.drop_connections();

            for (name, answered) in names.iter().zip(answered) {
                let again = series(&client, name, || {});
                assert!(again.len() == 9 && again.starts_with(&answered), "{name}");
                let games = skak
                    .get(&format!("/v1/games?label={name}"))
                    .bearer(KEY)
                    .send()
                    .ok();
                let versions = games["games"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|game| &game["version"]);
                assert_eq!(Vec::from_iter(versions), [2, 3, 4]);
            }
        }
    }
}

#[test]
fn waiting_for_a_rematch_ends_with_the_offer_or_with_no_content() {
    for store in Store::both() {
        let skak = Skak::start(&store.url());
        let game = finished(&skak, true);
        let waiting = |wait: &str| {
            game.get(&format!("/rematch?wait={wait}"))
                .bearer(game.token("black"))
        };
        assert_eq!(waiting("50ms").send().status, 204);
        waiting("2m").send().refused(422, "invalid_field");

        let long_poll = waiting("20s");
        let seen = thread::spawn(move || long_poll.send().ok());
        let offered = game.act("white", "rematch/offer").send().ok();
        let seen = seen.join().unwrap();
        assert_eq!(seen["game"]["id"], offered["game"]["id"]);
        assert_eq!(given(&seen), ["white"]);
    }
}
