//! A spectator sees only the game, and nothing of one that is hidden.

use std::thread;

use serde_json::{Value, json};

use crate::support::client::{Reply, Request};
use crate::support::following::{await_open_streams, open};
use crate::support::game::Game;
use crate::support::player::Player;
use crate::support::process::eventually;
use crate::support::redis::Redis;
use crate::support::skak::{KEY, Skak, on_redis};

/// Every id, `ref`, label and note in these tests holds this word.
const SECRET: &str = "PSST";
const NAME: &str = "Lovelace";
const EVERYTHING: &str = "include=moves,legal_moves,details,opening";

fn game_with_secrets(skak: &Skak, visibility: &str) -> Game {
    let body = json!({
        "white": {"id": "PSST-ada", "name": NAME},
        "black": {"id": "PSST-bob"},
        "ref": "PSST-channel",
        "labels": ["PSST-cup"],
        "time_control": "3d/move",
        "rules": {"rematch": true},
        "visibility": visibility,
    });
    let game = Game::create(skak, body);
    move_with_note(&game, "white", "e4");
    let warning = json!({"type": "warn", "color": "black", "note": "PSST warning"});
    game.act("arbiter", "rulings").json(warning).send().ok();
    game
}

fn move_with_note(game: &Game, seat: &str, text: &str) -> Value {
    let body = json!({"move": text, "note": "PSST note"});
    game.act(seat, "moves").json(body).send().ok()
}

/// Each GET route of the document and the page, with the queries and headers that change its reply.
fn every_read(skak: &Skak, game: &Game) -> Vec<Request> {
    let document = skak.get("/openapi.json").send().ok();
    let documented = document["paths"].as_object().unwrap().iter();
    let mut paths: Vec<_> = documented
        .filter(|(_, operations)| operations.get("get").is_some())
        .map(|(path, _)| path.as_str())
        .collect();
    assert!(paths.len() > 20);
    paths.extend(["/play", "/play/{id}"]);

    let etag = game.read()["etag"].as_str().unwrap().to_owned();
    let pinned = format!("etag={etag}");
    let queries = [
        "",
        EVERYTHING,
        "after=0",
        "after=0&wait=1s",
        "text=Ke7",
        "ply=99",
        &pinned,
    ];
    let mut requests = Vec::new();
    for path in paths {
        let path = path
            .replace("{id}", &game.id)
            .replace("{player}", "PSST-ada");
        for query in queries {
            let request = skak.get(&format!("{path}?{query}"));
            requests.push(request.clone().header("If-None-Match", &etag));
            requests.push(request);
        }
    }
    requests
}

/// The reply, with the first Update as its body if it is a stream.
fn send(request: &Request) -> Reply {
    let (mut reply, mut events) = request.stream().unwrap();
    if reply.header("content-type") == Some("text/event-stream") {
        reply.body = events
            .next()
            .map(|update| update.to_string())
            .unwrap_or_default()
            .into();
    }
    reply
}

fn count(replies: &[Reply], status: u16) -> usize {
    replies
        .iter()
        .filter(|reply| reply.status == status)
        .count()
}

#[test]
fn no_route_tells_a_spectator_an_id_a_ref_a_label_or_a_note() {
    let (skak, _redis) = on_redis();
    let game = game_with_secrets(&skak, "link");
    let stranger = Player::new(&skak, "eve").key();

    for is_finished in [false, true] {
        if is_finished {
            game.act("black", "resign").send().ok();
            game.act("black", "rematch/offer").send().ok();
        }
        let mut replies = Vec::new();
        for request in every_read(&skak, &game) {
            replies.push(send(&request));
            if request.path().contains(&game.id) {
                replies.push(send(&request.bearer(&stranger)));
            }
        }
        for reply in &replies {
            assert!(
                !format!("{reply:?} {}", reply.text()).contains(SECRET),
                "{}",
                reply.text()
            );
        }
        assert!(
            replies
                .iter()
                .filter(|reply| reply.text().contains(NAME))
                .count()
                > 10
        );
        assert!(count(&replies, 304) > 10);
        assert_eq!(count(&replies, 409) > 0, is_finished);
    }

    let seen = game.get("").send().ok();
    assert_eq!(
        json!([seen["white"], seen["black"], seen["ref"], seen["labels"]]),
        json!([{"id": null, "name": NAME}, {"id": null, "name": null}, null, []])
    );
    assert!(game.get("/pgn").send().text().contains("[Black \"?\"]"));
}

#[test]
fn any_credential_for_the_game_sees_everything_whatever_its_visibility() {
    let (skak, _redis) = on_redis();
    let key = Player::new(&skak, "PSST-bob").key();
    for visibility in ["link", "when_finished", "private"] {
        let game = game_with_secrets(&skak, visibility);
        for credential in [game.token("white"), game.token("arbiter"), &key, KEY] {
            let text = |rest| send(&game.get(rest).bearer(credential)).text();
            let seen: Value = serde_json::from_str(&text("")).unwrap();
            assert_eq!(
                json!([
                    seen["black"]["id"],
                    seen["ref"],
                    seen["labels"],
                    seen["visibility"]
                ]),
                json!(["PSST-bob", "PSST-channel", ["PSST-cup"], visibility])
            );
            assert!(
                text("/events").contains("PSST note") && text("/stream").contains("PSST warning")
            );
            assert!(text("/pgn").contains("PSST note") && text("/pgn").contains("PSST-bob"));
        }
    }
}

#[test]
fn no_route_tells_a_spectator_anything_of_a_hidden_game() {
    let (skak, _redis) = on_redis();
    let stranger = Player::new(&skak, "eve").key();
    for (visibility, is_finished) in [
        ("when_finished", false),
        ("private", false),
        ("private", true),
    ] {
        let game = game_with_secrets(&skak, visibility);
        if is_finished {
            game.act("black", "resign").send().ok();
        }
        let etag = game.read()["etag"].as_str().unwrap().to_owned();
        for request in every_read(&skak, &game) {
            let reply = send(&request);
            let shown = format!("{reply:?} {}", reply.text());
            assert!(
                ![SECRET, NAME, &etag, "og:"]
                    .iter()
                    .any(|word| shown.contains(word)),
                "{shown}"
            );
            if request
                .path()
                .starts_with(&format!("/v1/games/{}", game.id))
            {
                reply.refused(401, "unauthenticated");
                let status = send(&request.bearer(&stranger)).status;
                assert_eq!(status, 403);
            }
        }
    }
}

#[test]
fn a_game_that_shows_when_finished_does_so_and_its_rematch_is_hidden_again() {
    let (skak, _redis) = on_redis();
    let game = game_with_secrets(&skak, "when_finished");
    game.act("black", "resign").send().ok();
    assert_eq!(
        game.get("").send().ok()["white"],
        json!({"id": null, "name": NAME})
    );
    assert!(
        skak.get(&format!("/play/{}", game.id))
            .send()
            .text()
            .contains(NAME)
    );

    let rematch = Game::from_reply(&skak, game.act("arbiter", "rematch/offer").send().ok());
    assert_eq!(rematch.read()["visibility"], "when_finished");
    rematch.get("").send().refused(401, "unauthenticated");
}

#[test]
fn a_spectator_and_a_player_who_share_a_reader_each_get_their_own_view() {
    let (skak, _redis) = on_redis();
    let game = game_with_secrets(&skak, "link");
    // Whoever is first renders the Update for all who have the same view, so each is first once.
    for (seat, text, credentials) in [
        ("black", "e5", [None, Some(KEY)]),
        ("white", "Nf3", [Some(KEY), None]),
    ] {
        let version = &game.read()["version"];
        let mut followers = Vec::new();
        for query in ["", EVERYTHING] {
            for credential in credentials {
                let request = |rest: String| match credential {
                    Some(credential) => game.get(&rest).bearer(credential),
                    None => game.get(&rest),
                };
                let stream = open(request(format!("/stream?after={version}&{query}")));
                let poll = request(format!("?after={version}&wait=50s&{query}"));
                followers.push((
                    credential,
                    stream,
                    thread::spawn(move || poll.send().text()),
                ));
            }
        }
        await_open_streams(&skak, 8);
        move_with_note(&game, seat, text);

        for (credential, mut stream, poll) in followers {
            for seen in [stream.next().unwrap().to_string(), poll.join().unwrap()] {
                assert_eq!(seen.contains(SECRET), credential.is_some(), "{seen}");
            }
        }
        await_open_streams(&skak, 0);
    }
}

#[test]
fn no_shared_cache_may_hand_one_reader_s_reply_to_another() {
    let (skak, _redis) = on_redis();
    let [open_game, hidden] =
        ["link", "private"].map(|visibility| game_with_secrets(&skak, visibility));
    for game in [&open_game, &hidden] {
        for request in every_read(&skak, game) {
            if !request.path().starts_with("/v1/") {
                continue;
            }
            let is_open_picture = game.id == open_game.id && request.path().contains("etag=");
            let reply = request.bearer(KEY).stream().unwrap().0;
            let control = reply.header("cache-control").unwrap();
            assert_eq!(reply.header("vary"), Some("authorization, accept-language"));
            assert!(
                control.starts_with("private") || control == "no-store" || is_open_picture,
                "{reply:?}"
            );
        }
    }
}

#[test]
fn metrics_are_not_served_through_a_proxy() {
    let (skak, _redis) = on_redis();
    assert_eq!(skak.get("/metrics").send().status, 200);
    for (name, value) in [
        ("X-Forwarded-For", "10.0.0.1"),
        ("Forwarded", "for=10.0.0.1"),
    ] {
        skak.get("/metrics")
            .header(name, value)
            .send()
            .refused(404, "not_found");
    }
}

#[test]
fn only_a_listed_proxy_is_believed_and_the_log_tells_once_of_another() {
    let redis = Redis::start();
    for (proxies, is_believed) in [("127.0.0.1", true), ("10.0.0.0/8", false)] {
        let skak = Skak::with(&redis.url(), &[("SKAK_TRUSTED_PROXIES", proxies)]);
        let game = Game::create(&skak, json!({}));
        let page = skak.get(&format!("/play/{}", game.id));
        let page = page
            .header("X-Forwarded-Host", "proxy.example")
            .header("X-Forwarded-Proto", "https");
        let html = page.send().text();
        assert!(html.contains("og:image"));
        assert_eq!(html.contains("https://proxy.example/v1/"), is_believed);

        for _ in 0..3 {
            game.get("/clock")
                .header("X-Forwarded-For", "192.0.2.1")
                .send()
                .ok();
        }
        let log = eventually("all three are logged", || {
            Some(skak.log()).filter(|log| log.matches("get_clock").count() == 3)
        });
        assert_eq!(
            log.matches("SKAK_TRUSTED_PROXIES").count(),
            usize::from(!is_believed)
        );
    }
}

#[test]
fn no_shared_cache_keeps_the_picture_of_a_game_that_may_be_hidden_again() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({"visibility": "when_finished"}));
    let finished = game.act("white", "resign").send().ok();
    let etag = finished["game"]["etag"].as_str().unwrap();
    let picture = game.get(&format!("/board.svg?etag={etag}")).send();
    assert_eq!(picture.status, 200);
    assert!(
        picture
            .header("cache-control")
            .unwrap()
            .starts_with("private")
    );
}
