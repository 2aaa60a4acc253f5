//! Creating, reading and deleting games, and the conventions that every route keeps.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::game::{Game, event_types, strings};
use crate::support::process::eventually;
use crate::support::skak::{KEY, Skak, Store, on_redis};

#[test]
fn a_game_has_every_documented_field_and_changes_only_with_its_version() {
    let (skak, _redis) = on_redis();
    let body =
        json!({"white": {"id": "U1", "name": "Ada"}, "ref": "channel-42", "time_control": "5+3"});
    let reply = skak.post("/v1/games").bearer(KEY).json(body).send();
    let game = Game::from_reply(&skak, reply.ok());
    assert_eq!(
        (reply.status, reply.header("location")),
        (201, Some(&*format!("/v1/games/{}", game.id)))
    );
    assert_eq!(event_types(&game.created), ["created"]);

    let update = game.play("e4");
    let (at, now) = (&update["game"]["updated_at"], game.read());
    let deadline = at.as_str().unwrap().parse::<jiff::Timestamp>().unwrap()
        + jiff::SignedDuration::from_mins(5);
    let last_move = json!({"ply": 1, "color": "white", "uci": "e2e4", "san": "e4", "at": at});
    let expected = json!({
        "id": game.id, "version": 2, "etag": now["etag"], "status": "active", "variant": "standard",
        "ref": "channel-42", "language": "en", "rules": {"strict": false, "takebacks": false, "rematch": false, "draw_from_move": null},
        "starts_at": null, "max_per_move_ms": null,
        "labels": [], "visibility": "link", "tags": {}, "rematch_of": null, "invite": null, "colors": null, "expires_in_ms": null, "awaiting": [],
        "white": {"id": "U1", "name": "Ada"}, "black": {"id": null, "name": null},
        "initial_fen": "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "fen": "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1",
        "ply": 1, "turn": "black", "check": false, "last_move": last_move,
        "repetitions": 1, "halfmove_clock": 0, "claimable": [], "touched": [],
        "offers": {"draw": null, "takeback": null, "adjournment": null}, "resume_at": null, "expires_at": null,
        "first_move_within_ms": null, "lag_allowance_ms": null, "remind_before_ms": [],
        "clock": {
            "white": {"control": "5m+3s", "remaining_ms": 303_000, "leave_ms": 0, "on_leave": false, "leave_until": null},
            "black": {"control": "5m+3s", "remaining_ms": 300_000, "leave_ms": 0, "on_leave": false, "leave_until": null},
            "running": "black", "as_of": at, "deadline": format!("{deadline:.3}"), "side": null,
        },
        "outcome": null, "created_at": game.created["game"]["created_at"], "updated_at": at,
    });
    assert_eq!((&update["game"], &now), (&expected, &expected));
    let moved = json!({"version": 2, "at": at, "type": "moved", "by": "white", "text": "White plays e4.", "move": last_move});
    assert_eq!(update["events"], json!([moved]));
    assert_eq!(
        game.get("/events?after=1").send().ok(),
        json!({"events": [moved]})
    );
}

#[test]
fn moves_and_legal_moves_are_listed_alone_or_included() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({"fen": "4k3/P7/8/8/8/8/8/4K2R b K"}));
    let included = game
        .act("black", "moves?include=moves,legal_moves")
        .json(json!({"move": "Kd7"}))
        .send()
        .ok();
    assert_eq!(
        included["game"]["moves"],
        game.get("/moves").send().ok()["moves"]
    );
    assert_eq!(
        included["game"]["moves"][0].get("remaining_ms"),
        Some(&Value::Null)
    );
    let legal = game.get("/legal-moves").send().ok()["moves"].clone();
    assert_eq!(included["game"]["legal_moves"], legal);
    for expected in [
        json!({"uci": "e1g1", "san": "O-O", "from": "e1", "to": "g1", "promotion": null}),
        json!({"uci": "a7a8n", "san": "a8=N", "from": "a7", "to": "a8", "promotion": "knight"}),
    ] {
        assert!(legal.as_array().unwrap().contains(&expected), "{legal}");
    }
    assert_eq!(
        strings(
            &game.get("/legal-moves?from=A7").send().ok()["moves"],
            "from"
        ),
        ["a7"; 4]
    );
}

#[test]
fn colours_are_drawn_and_tokens_follow_their_holders() {
    let (skak, _redis) = on_redis();
    let create = |colors| {
        Game::create(
            &skak,
            json!({"white": {"id": "a"}, "black": {"id": "b"}, "colors": colors}),
        )
    };
    let whites = |colors| {
        (0..40)
            .map(|_| create(colors).created["game"]["white"]["id"].to_string())
            .collect::<HashSet<_>>()
    };
    assert_eq!(
        ["as_given", "random", "lot"].map(|colors| whites(colors).len()),
        [1, 2, 2]
    );

    let game = create("lot");
    let chosen = game
        .act("white", "color")
        .json(json!({"color": "black"}))
        .send()
        .ok();
    assert_eq!(chosen["game"]["black"], game.created["game"]["white"]);
    let tokens = game
        .get("/tokens")
        .bearer(game.token("arbiter"))
        .send()
        .ok();
    assert_eq!(
        tokens,
        json!({"white": game.token("black"), "black": game.token("white"), "arbiter": game.token("arbiter")})
    );
    game.moving("white", "e4")
        .send()
        .refused(409, "not_your_turn");
    game.moving("black", "e4").send().ok();
}

#[test]
fn chess960_starts_from_a_number_a_fen_or_chance_and_castles_onto_the_rook() {
    let (skak, _redis) = on_redis();
    let start = |body| Game::create(&skak, body).created["game"]["fen"].clone();
    assert_eq!(
        start(json!({"variant": "chess960", "chess960_position": 0})),
        "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1"
    );
    assert!(
        (0..5)
            .map(|_| start(json!({"variant": "chess960"})).to_string())
            .collect::<HashSet<_>>()
            .len()
            > 1
    );
    let game = Game::create(
        &skak,
        json!({"variant": "chess960", "fen": "k7/8/8/8/8/8/8/1R2K3 w B"}),
    );
    let castled = game.play("O-O-O");
    assert_eq!(
        (
            &castled["game"]["last_move"]["uci"],
            &castled["game"]["fen"]
        ),
        (&json!("e1b1"), &json!("k7/8/8/8/8/8/8/2KR4 b - - 1 1"))
    );
}

#[test]
fn a_bad_field_is_refused_by_name() {
    let (skak, _redis) = on_redis();
    let cases = [
        (json!({"time_contol": "5+3"}), "time_contol"),
        (json!({"white": {"id": 12}}), "white.id"),
        (json!({"white": {"id": ""}}), "white.id"),
        (json!({"black": {"nick": "x"}}), "black.nick"),
        (json!({"white": ["a", "b"]}), "white"),
        (json!({"rules": {"strict": "yes"}}), "rules.strict"),
        (json!({"colors": "coin"}), "colors"),
        (json!({"language": "xx"}), "language"),
        (json!({"time_control": "3d"}), "time_control"),
        (
            json!({"time_control": "5m", "black_time_control": "90"}),
            "black_time_control",
        ),
        (json!({"black_time_control": "5m"}), "black_time_control"),
        (json!({"leave": "30d"}), "leave"),
        (json!({"time_control": "5m", "leave": "30"}), "leave"),
        (json!({"chess960_position": 3}), "chess960_position"),
        (
            json!({"variant": "chess960", "chess960_position": 960}),
            "chess960_position",
        ),
    ];
    for (body, field) in cases {
        assert_eq!(
            skak.post("/v1/games")
                .bearer(KEY)
                .json(body)
                .send()
                .refused(422, "invalid_field")["field"],
            field
        );
    }
    let problem = skak
        .post("/v1/games")
        .bearer(KEY)
        .json(json!({"fen": "8/8/8/8/8/8/8/K7"}))
        .send()
        .refused(422, "invalid_fen");
    assert_eq!(
        problem["detail"],
        "Black has 0 kings and needs exactly one."
    );

    let game = Game::create(&skak, json!({}));
    let requests = [
        (game.act("white", "moves"), "move"),
        (
            game.act("white", "moves")
                .body(r#"{"move":"e4","move":"d4"}"#),
            "move",
        ),
        (
            game.act("white", "resign").json(json!({"now": true})),
            "now",
        ),
        (game.act("white", "resign?really=1"), "really"),
        (
            game.act("arbiter", "rulings")
                .json(json!({"type": "add_time", "color": "white"})),
            "duration",
        ),
        (
            game.act("arbiter", "rulings")
                .json(json!({"type": "warn", "color": "white", "result": "1-0"})),
            "result",
        ),
        (
            game.act("white", "adjournment/offer")
                .json(json!({"resume_at": "tomorrow"})),
            "resume_at",
        ),
        (game.get("?include=everything"), "include"),
        (game.get("/events?after=-1"), "after"),
        (game.get("/moves?after=-1"), "after"),
        (game.get("/moves?limit=0"), "limit"),
        (game.get("/events?limit=all"), "limit"),
        (game.get("/clock?after=1"), "after"),
    ];
    for (request, field) in requests {
        assert_eq!(request.send().refused(422, "invalid_field")["field"], field);
    }
    assert_eq!(game.read()["version"], 1);
}

#[test]
fn a_body_is_json_whatever_it_says_it_is() {
    let (skak, _redis) = on_redis();
    let create = |body: &[u8]| {
        skak.post("/v1/games")
            .bearer(KEY)
            .header("Content-Type", "text/plain")
            .body(body)
            .send()
    };
    for body in [
        "",
        " \r\n",
        "\u{feff}{}",
        r#"{"white": null, "rules": {"strict": null}}"#,
    ] {
        assert_eq!(create(body.as_bytes()).status, 201, "{body:?}");
    }
    for body in [
        &b"{"[..],
        b"[]",
        b"null",
        b"move=e4",
        b"{} {}",
        b"{\"ref\": \"\xff\"}",
        &[b'['; 9000],
    ] {
        create(body).refused(400, "malformed_request");
    }
}

#[test]
fn every_get_answers_head_and_a_wrong_method_or_path_gets_a_problem() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({}));
    for rest in [
        "",
        "/moves",
        "/legal-moves",
        "/events",
        "/clock",
        "/pgn",
        "/board.png",
        "/game.gif",
        "/stream",
    ] {
        let head = game.request("HEAD", rest).send();
        assert!(
            head.status == 200 && head.header("content-type").is_some(),
            "{rest}"
        );
        // A body after the head would garble this reply, on the same connection.
        assert_eq!(game.read()["version"], 1);
    }
    let reply = game.request("PATCH", "/moves").send();
    reply.refused(405, "method_not_allowed");
    assert_eq!(reply.header("allow"), Some("POST, GET, HEAD"));
    game.get("/nothing").send().refused(404, "not_found");
    for id in ["x", "00000000000000000000000000", "%ff%00"] {
        skak.get(&format!("/v1/games/{id}"))
            .send()
            .refused(404, "game_not_found");
    }
}

#[test]
fn deleting_a_game_leaves_nothing_of_it_to_find() {
    for store in Store::both() {
        let skak = Skak::start(&store.url());
        let game = Game::create(
            &skak,
            json!({"white": {"id": "a"}, "ref": "r", "time_control": "3d/move"}),
        );
        game.play("e4");
        assert_eq!(
            game.request("DELETE", "")
                .bearer(game.token("arbiter"))
                .send()
                .status,
            204
        );
        game.get("").send().refused(404, "game_not_found");
        game.moving("black", "e5")
            .send()
            .refused(404, "game_not_found");
        assert_eq!(
            skak.get("/v1/games").bearer(KEY).send().ok()["games"],
            json!([])
        );
        if let Store::Redis(redis) = &store {
            // A heartbeat may stay until the next poll for deadlines.
            eventually("no key of the game is left", || {
                let keys: Vec<String> = redis.command("KEYS *");
                let lasts = |key: &String| {
                    [":identity", ":revoked", ":feed:club"]
                        .iter()
                        .any(|end| key.ends_with(end))
                };
                keys.iter().all(lasts).then_some(())
            });
        }
    }
}

#[test]
fn a_record_of_an_unknown_format_is_refused_left_alone_and_holds_up_no_other_game() {
    let (skak, redis) = on_redis();
    let [future, other] = [(); 2].map(|()| Game::create(&skak, json!({"time_control": "3d/move"})));
    let key = redis
        .command::<Vec<String>>(&format!("KEYS *{}", future.id))
        .remove(0);
    redis.command::<()>(&format!("SETRANGE {key} 0 z"));
    let stored: Vec<u8> = redis.command(&format!("GET {key}"));
    for request in [
        future.moving("white", "e4"),
        future.get(""),
        future.request("DELETE", "").bearer(KEY),
    ] {
        assert!(
            request.send().refused(500, "internal")["detail"]
                .as_str()
                .unwrap()
                .contains("format 122")
        );
    }
    assert_eq!(redis.command::<Vec<u8>>(&format!("GET {key}")), stored);
    assert_eq!(
        strings(
            &skak.get("/v1/games").bearer(KEY).send().ok()["games"],
            "id"
        ),
        [other.id]
    );
}
