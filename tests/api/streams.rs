//! Following one game, by long poll and by event stream.

use std::thread;

use serde_json::{Value, json};

use crate::support::following::{
    OPERA_VERSIONS, await_open_streams, open, play_through_faults, resuming, versions,
};
use crate::support::game::{Game, event_types};
use crate::support::process::eventually;
use crate::support::redis::Redis;
use crate::support::skak::{KEY, Skak, Store, on_redis};

const FOOLS_MATE: &str = "f3 e5 g4 Qh4";

fn on_both_stores(test: impl Fn(&Skak, Game)) {
    for store in Store::both() {
        let skak = Skak::start(&store.url());
        test(&skak, Game::create(&skak, json!({})));
    }
}

#[test]
fn a_long_poll_is_held_until_the_game_changes() {
    on_both_stores(|skak, game| {
        let poll = game.get("?after=1&wait=50s");
        let poll = thread::spawn(move || poll.send().ok());
        await_open_streams(skak, 1);
        assert_eq!(game.play("e4")["game"], poll.join().unwrap());
    });
}

#[test]
fn a_long_poll_answers_when_the_wait_is_over_or_there_is_nothing_to_wait_for() {
    on_both_stores(|_, game| {
        assert_eq!(game.get("?after=1&wait=100ms").send().ok()["version"], 1);
        // The client gives up before a wait of 60s is over.
        assert_eq!(game.get("?after=0&wait=60s").send().ok()["version"], 1);
        game.play(FOOLS_MATE);
        assert_eq!(
            game.get("?after=5&wait=60s").send().ok()["status"],
            "finished"
        );
        assert_eq!(
            game.get("?after=1&wait=61s")
                .send()
                .refused(422, "invalid_field")["field"],
            "wait"
        );
    });
}

#[test]
fn a_long_poll_that_names_its_etag_answers_when_a_failover_has_lost_that_version() {
    let (skak, redis) = on_redis();
    let game = Game::create(&skak, json!({}));
    let keys: Vec<String> = redis.command(&format!("KEYS *{}", game.id));
    redis.command::<()>(&format!("COPY {} earlier", keys[0]));
    let fail_over = || redis.command::<()>(&format!("COPY earlier {} REPLACE", keys[0]));
    // The client gives up before a wait of 60s is over.
    let poll = |known: &Value, wait: &str| {
        let request = game.get(&format!("?after=2&wait={wait}"));
        request.header("If-None-Match", &known["etag"].to_string())
    };

    let lost = game.play("e4")["game"].take();
    assert_eq!(poll(&lost, "100ms").send().status, 304);
    fail_over();
    assert_eq!(poll(&lost, "60s").send().ok()["version"], 1);
    let other = game.play("d4")["game"].take();
    assert_eq!(poll(&lost, "60s").send().ok(), other);

    let waiting = poll(&other, "60s");
    let waiting = thread::spawn(move || waiting.send().ok());
    await_open_streams(&skak, 1);
    fail_over();
    game.play("c4");
    let answer = waiting.join().unwrap();
    assert!(answer["version"].as_u64() <= Some(2) && answer["etag"] != other["etag"]);
}

#[test]
fn a_stream_starts_at_the_latest_update_and_ends_with_the_game() {
    on_both_stores(|_, game| {
        let mut replies = vec![game.play("f3")];
        let mut stream = open(game.get("/stream"));
        replies.extend(["e5", "g4", "Qh4"].map(|text| game.play(text)));
        assert_eq!(stream.by_ref().collect::<Vec<_>>(), replies);
        assert!(stream.ended);
    });
}

#[test]
fn a_stream_resumes_by_event_id_or_by_version() {
    on_both_stores(|_, game| {
        game.play("f3");
        let mut first = open(game.get("/stream"));
        first.next().unwrap();
        let id = first.last_id.unwrap();
        game.play("e5 g4 Qh4");
        assert_eq!(
            versions(open(game.get("/stream").header("Last-Event-ID", &id))),
            [3, 4, 5]
        );
        assert_eq!(versions(open(game.get("/stream?after=3"))), [4, 5]);
        assert_eq!(versions(open(game.get("/stream?after=0"))), [1, 2, 3, 4, 5]);
        // As a browser reconnects: to the same address, with the header added.
        assert_eq!(
            versions(open(
                game.get("/stream?after=0").header("Last-Event-ID", &id)
            )),
            [3, 4, 5]
        );
    });
}

#[test]
fn from_a_point_that_the_game_never_had_a_stream_gives_the_latest_update() {
    on_both_stores(|skak, game| {
        game.play(FOOLS_MATE);
        let foreign = Game::create(skak, json!({})).play("e4");
        for id in [foreign["game"]["etag"].as_str().unwrap(), "nonsense", "99"] {
            assert_eq!(
                versions(open(game.get("/stream").header("Last-Event-ID", id))),
                [5],
                "{id}"
            );
        }
        assert_eq!(versions(open(game.get("/stream?after=99"))), [5]);
        assert_eq!(
            game.get("/stream?after=last")
                .send()
                .refused(422, "invalid_field")["field"],
            "after"
        );
    });
}

#[test]
fn a_client_that_has_the_ending_gets_204_until_the_result_is_amended() {
    on_both_stores(|_, game| {
        let ending = game.play(FOOLS_MATE);
        let again = game
            .get("/stream")
            .header("Last-Event-ID", ending["game"]["etag"].as_str().unwrap());
        assert_eq!(
            (
                again.send().status,
                game.get("/stream?after=5").send().status
            ),
            (204, 204)
        );

        let amended = game
            .act("arbiter", "rulings")
            .json(json!({"type": "declare_result", "result": "1-0"}))
            .send()
            .ok();
        assert_eq!(event_types(&amended), ["outcome_amended"]);
        assert_eq!(open(again).collect::<Vec<_>>(), [amended]);
        assert_eq!(versions(open(game.get("/stream?after=3"))), [4, 5, 6]);
    });
}

#[test]
fn deleting_a_game_ends_its_streams_and_long_polls() {
    on_both_stores(|skak, game| {
        let (mut stream, poll) = (open(game.get("/stream")), game.get("?after=1&wait=50s"));
        stream.next().unwrap();
        let poll = thread::spawn(move || poll.send());
        await_open_streams(skak, 2);
        assert_eq!(game.request("DELETE", "").bearer(KEY).send().status, 204);
        assert!(stream.next().is_none() && stream.ended);
        poll.join().unwrap().refused(404, "game_not_found");
        game.get("/stream").send().refused(404, "game_not_found");
    });
}

#[test]
fn sealed_and_conditional_moves_are_in_no_stream_until_they_are_played() {
    on_both_stores(|skak, game| {
        let live = [
            open(game.get("/stream?after=1")),
            open(skak.get("/v1/feed").bearer(KEY)),
        ];
        let lines = json!({"lines": [["e4", "Nh6"]]});
        game.request("PUT", "/conditional-moves")
            .bearer(game.token("black"))
            .json(lines)
            .send()
            .ok();
        game.play("d4 d5");
        game.act("white", "adjournment/offer").send().ok();
        game.act("black", "adjournment/accept").send().ok();
        game.act("white", "adjournment/seal")
            .json(json!({"move": "Na3"}))
            .send()
            .ok();
        game.act("white", "adjournment/resume").send().ok();
        game.act("black", "adjournment/resume").send().ok();

        for stream in live.into_iter().chain([open(game.get("/stream?after=1"))]) {
            let updates: Vec<Value> = stream.take(7).collect();
            assert_eq!(versions(updates.clone()), [2, 3, 4, 5, 6, 7, 8]);
            // Ids are random, and may spell anything.
            let before = json!(updates[..6]).to_string().replace(&game.id, "");
            for secret in ["Nh6", "g8h6", "Na3", "\"b1a3", "/N7/"] {
                assert!(!before.contains(secret), "{secret} is in {before}");
            }
            assert_eq!(updates[6]["game"]["last_move"]["san"], "Na3");
        }
    });
}

#[test]
fn a_closed_client_is_noticed_and_frees_its_place() {
    let store = Store::embedded();
    let skak = Skak::with(&store.url(), &[("SKAK_MAX_STREAMS", "2")]);
    let game = Game::create(&skak, json!({}));
    let streams = [
        open(game.get("/stream")),
        open(skak.get("/v1/feed").bearer(KEY)),
    ];
    game.get("/stream").send().refused(503, "overloaded");
    game.get("?wait=1s").send().refused(503, "overloaded");
    // A browser would give up for good on a 503, so it is told to try again.
    let asking = |name, value| {
        let request = game.get("/stream").header("Accept", "text/event-stream");
        request.header(name, value).send()
    };
    for browser in [
        asking("Sec-Fetch-Dest", "empty"),
        asking("User-Agent", "Mozilla/5.0 (X11; Linux x86_64)"),
    ] {
        assert_eq!(
            (browser.status, browser.text().as_str()),
            (200, "retry: 1000\n\n")
        );
    }
    asking("User-Agent", "okhttp/4.12.0").refused(503, "overloaded");
    game.play("e4");

    drop(streams);
    await_open_streams(&skak, 0);
    assert_eq!(versions(open(game.get("/stream")).take(1)), [2]);
}

#[test]
fn streams_and_long_polls_end_as_soon_as_an_instance_is_told_to_stop() {
    let store = Store::embedded();
    let mut skak = Skak::with(&store.url(), &[("SKAK_DRAIN", "10m")]);
    let game = Game::create(&skak, json!({}));
    let streams = [
        open(game.get("/stream?after=1")),
        open(skak.get("/v1/feed").bearer(KEY)),
    ];
    let poll = game.get("?after=1&wait=60s");
    let poll = thread::spawn(move || poll.send().ok());
    await_open_streams(&skak, 3);
    skak.process.signal("TERM");
    for mut stream in streams {
        assert!(stream.next().is_none() && stream.ended);
    }
    assert_eq!(poll.join().unwrap()["version"], 1);
    assert!(skak.process.exited().is_none());
}

#[test]
fn watchers_share_their_instances_connections_to_redis() {
    let (skak, redis) = on_redis();
    let games: Vec<_> = (0..150).map(|_| Game::create(&skak, json!({}))).collect();
    let mut streams: Vec<_> = games
        .iter()
        .map(|game| open(game.get("/stream?after=1")))
        .collect();
    let feeds: Vec<_> = (0..20)
        .map(|_| open(skak.get("/v1/feed").bearer(KEY)))
        .collect();
    for (game, stream) in games.iter().zip(&mut streams) {
        assert_eq!(Some(game.play("e4")), stream.next());
    }
    // One for each worker, and a few for the instance as a whole.
    let connections: usize = redis.info("connected_clients").unwrap().parse().unwrap();
    assert!(
        connections <= thread::available_parallelism().unwrap().get() + 6,
        "{connections}"
    );
    assert_eq!(
        redis
            .command::<String>("CLIENT LIST TYPE pubsub")
            .lines()
            .count(),
        1
    );

    drop((streams, feeds));
    let subscribed = |field| redis.info(field).unwrap() != "0";
    eventually("it unsubscribes", || {
        (!subscribed("pubsub_channels") && !subscribed("pubsub_patterns")).then_some(())
    });
}

#[test]
fn a_stream_outlasts_a_restart_of_redis() {
    let mut redis = Redis::start();
    let skak = Skak::start(&redis.url());
    let game = Game::create(&skak, json!({}));
    let streams = [
        open(game.get("/stream?after=1")),
        open(skak.get("/v1/feed").bearer(KEY)),
    ];
    redis.restart();
    let moving = game.moving("white", "e4").key("first");
    let update = eventually("the move is made", || {
        Some(moving.send()).filter(|reply| reply.status != 503)
    })
    .ok();
    for mut stream in streams {
        assert_eq!(stream.next().as_ref(), Some(&update));
    }
}

#[test]
fn a_resuming_client_sees_every_version_once_while_instances_die_and_redis_is_cut_off() {
    let redis = Redis::start();
    let mut instances = [(); 2].map(|()| Skak::start(&redis.url()));
    let games = [(); 3].map(|()| Game::create(&instances[0], json!({})));
    let ports = instances.each_ref().map(|instance| instance.port);
    let watchers = games.each_ref().map(|game| {
        let updates = resuming(
            game.get("/stream"),
            ports,
            open(game.get("/stream?after=0")),
        );
        thread::spawn(|| versions(updates.take(OPERA_VERSIONS as usize)))
    });
    play_through_faults(&games, &mut instances, &redis);
    for watcher in watchers {
        assert_eq!(watcher.join().unwrap(), Vec::from_iter(1..=OPERA_VERSIONS));
    }
}
