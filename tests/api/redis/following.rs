//! Streams, the feed and webhooks while a primary is lost or replaced.

use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::{next_before_a_heartbeat, pair, retried, warning};
use crate::support::client::Events;
use crate::support::following::{open, version};
use crate::support::game::Game;
use crate::support::process::{PATIENCE, eventually};
use crate::support::receiver::{Answer, Receiver};
use crate::support::redis::Redis;
use crate::support::skak::{KEY, Skak};
use crate::support::topology::{End, Setup, Topology, await_replicas};

/// How long a primary may be silent before it is replaced.
const TIMEOUT: Duration = Duration::from_secs(2);

fn game_on(topology: &Topology, server: usize, skak: &Skak) -> Game {
    loop {
        let key = format!("{:x}", rand::random::<u64>());
        let created = retried(&skak.post("/v1/games").bearer(KEY).key(&key)).ok();
        let game = Game::from_reply(skak, created);
        if topology.holds(server, &game.id) {
            return game;
        }
    }
}

/// The events tell a change from one of the same version that a failover took back.
fn is_same_change(update: &Value, other: &Value) -> bool {
    update["game"]["id"] == other["game"]["id"] && update["events"] == other["events"]
}

/// Reads on until the stream has given this Update. Repeats and lost changes may come first.
#[track_caller]
fn await_update(stream: &mut Events, wanted: &Value) {
    let found = stream.any(|update| is_same_change(&update, wanted));
    assert!(found, "version {} never came", version(wanted));
}

/// No connection is reopened by the test. A change is under way at every moment of the failover.
fn followers_get_every_acknowledged_change(mut topology: Topology, end: End) {
    let receiver = Receiver::start(Answer::Accept);
    let webhooks = receiver.entry("club");
    let [player, follower] = pair(&topology.url(), &[("SKAK_WEBHOOKS", &webhooks)]);
    let game = game_on(&topology, 0, &player);
    let mut feed = open(follower.get("/v1/feed").bearer(KEY));
    let mut stream = open(game.via(&follower).get("/stream"));

    let mut acknowledged = Vec::new();
    let mut change = || {
        let key = format!("change-{}", acknowledged.len());
        let update = retried(&warning(&game).key(&key)).ok();
        await_update(&mut stream, &update);
        await_update(&mut feed, &update);
        acknowledged.push(update);
    };
    change();
    thread::scope(|scope| {
        let failover = scope.spawn(|| topology.fail_over(end));
        while !failover.is_finished() {
            change();
            thread::sleep(Duration::from_millis(100));
        }
    });
    for _ in 0..3 {
        change();
    }

    for update in &acknowledged {
        eventually("the webhook has the change", || {
            let mut deliveries = receiver.deliveries().into_iter();
            deliveries.find(|delivery| is_same_change(&delivery.json()["data"], update))
        });
    }
}

#[test]
fn followers_miss_nothing_in_a_sentinel_failover() {
    followers_get_every_acknowledged_change(Topology::sentinel(TIMEOUT), End::CutOffAndKilled);
}

#[test]
fn followers_miss_nothing_in_a_planned_sentinel_failover() {
    followers_get_every_acknowledged_change(Topology::sentinel(PATIENCE), End::ReplacedOnCommand);
}

#[test]
fn followers_miss_nothing_in_a_cluster_failover() {
    followers_get_every_acknowledged_change(Topology::cluster(TIMEOUT), End::CutOffAndKilled);
}

#[test]
fn a_commit_reaches_no_other_primary_and_is_followed_when_its_slot_has_moved() {
    let setup = Setup {
        replicas: Some(0),
        ..Setup::default()
    };
    let cluster = Topology::cluster_with(PATIENCE, &setup);
    let [player, follower] = pair(&cluster.url(), &[("SKAK_ALLOW_DATA_LOSS", "true")]);
    let game = game_on(&cluster, 0, &player);
    let mut feed = open(follower.get("/v1/feed").bearer(KEY));
    let mut stream = open(game.via(&follower).get("/stream"));
    assert_eq!(version(&stream.next().unwrap()), 1);
    let mut change = || {
        let made = version(&warning(&game).send().ok());
        assert_eq!(version(&next_before_a_heartbeat(&mut stream)), made);
        assert_eq!(version(&next_before_a_heartbeat(&mut feed)), made);
    };

    change();
    for server in &cluster.servers {
        let statistics: String = server.command("CLUSTER INFO");
        assert!(!statistics.contains("publish"), "{statistics}");
    }

    let source = &cluster.servers[0];
    let keys: Vec<String> = source.command(&format!("KEYS *:game:{}", game.id));
    let slot = source.command(&format!("CLUSTER KEYSLOT {}", keys[0]));
    cluster.migrate(slot, 0, 1, || {});
    change();
    change();
}

#[test]
fn a_feed_that_was_ahead_on_the_old_primary_gets_what_the_new_one_had_meanwhile() {
    let old = Redis::with(&["--repl-diskless-sync-delay", "0"]);
    let new = Redis::with(&["--replicaof", "127.0.0.1", &old.port.to_string()]);
    let on_old = Skak::with(&old.url(), &[("SKAK_WAIT_FOR_REPLICAS", "0")]);
    let game = Game::create(&on_old, json!({}));
    let mut feed = open(on_old.get("/v1/feed").bearer(KEY));
    await_replicas(&old, 1);

    new.command::<()>("REPLICAOF NO ONE");
    let on_new = Skak::with(&new.url(), &[("SKAK_WAIT_FOR_REPLICAS", "0")]);
    let kept = game.via(&on_new).moving("white", "e4").send().ok();
    // A feed's positions count milliseconds.
    thread::sleep(Duration::from_millis(2));
    let lost = game.moving("white", "d4").send().ok();
    await_update(&mut feed, &lost);

    let resume = on_new.get("/v1/feed").bearer(KEY);
    let mut resumed = open(resume.header("Last-Event-ID", &feed.last_id.unwrap()));
    await_update(&mut resumed, &kept);
}

#[test]
fn a_feed_that_catches_up_while_a_primary_is_down_skips_nothing_of_that_primary() {
    let setup = Setup {
        config: "cluster-require-full-coverage no",
        ..Setup::default()
    };
    let cluster = Topology::cluster_with(PATIENCE, &setup);
    let [player, follower] = pair(&cluster.url(), &[]);
    let [healthy, frozen] = [0, 1].map(|server| game_on(&cluster, server, &player));
    let mut ahead = open(follower.get("/v1/feed").bearer(KEY));
    await_update(&mut ahead, &warning(&healthy).send().ok());
    let cursor = ahead.last_id.clone().unwrap();
    let [missed, _] = [&frozen, &healthy].map(|game| {
        let update = warning(game).send().ok();
        await_update(&mut ahead, &update);
        update
    });

    cluster.servers[1].process.signal("STOP");
    let resume = follower.get("/v1/feed").bearer(KEY);
    let mut behind = open(resume.header("Last-Event-ID", &cursor));
    for _ in 0..4 {
        let update = retried(&warning(&healthy)).ok();
        await_update(&mut ahead, &update);
        await_update(&mut behind, &update);
    }
    cluster.servers[1].process.signal("CONT");
    await_update(&mut behind, &missed);
}

/// Sends the first primary a signal, and for `duration` changes a game on another. Gives the longest
/// that a change took to reach the game's stream, and the feed.
fn follow_a_healthy_shard(timeout: Duration, signal: &str, duration: Duration) -> [Duration; 2] {
    let setup = Setup {
        config: "cluster-require-full-coverage no",
        ..Setup::default()
    };
    let cluster = Topology::cluster_with(timeout, &setup);
    let [player, follower] = pair(&cluster.url(), &[]);
    let game = game_on(&cluster, 1, &player);
    let mut feed = open(follower.get("/v1/feed").bearer(KEY));
    let mut stream = open(game.via(&follower).get("/stream"));
    assert_eq!(version(&stream.next().unwrap()), 1);

    cluster.servers[0].process.signal(signal);
    let lost_at = Instant::now();
    let mut longest = [Duration::ZERO; 2];
    while lost_at.elapsed() < duration {
        let began = Instant::now();
        let update = warning(&game).send().ok();
        for (follower, longest) in [&mut stream, &mut feed].into_iter().zip(&mut longest) {
            assert_eq!(
                version(&next_before_a_heartbeat(follower)),
                version(&update)
            );
            *longest = began.elapsed().max(*longest);
        }
        thread::sleep(Duration::from_millis(50));
    }
    follower.get("/readyz").send().ok();
    longest
}

#[test]
fn healthy_shards_are_followed_while_the_first_primary_is_gone() {
    for signal in ["KILL", "STOP"] {
        // The primary is not replaced in the time that a stream takes to send a heartbeat.
        follow_a_healthy_shard(PATIENCE / 3, signal, Duration::from_secs(1));
    }
}

#[test]
#[ignore = "a measurement"]
fn the_silence_of_healthy_shards_is_measured() {
    for signal in ["KILL", "STOP"] {
        let [stream, feed] = follow_a_healthy_shard(TIMEOUT, signal, Duration::from_secs(8));
        println!("{signal}: at most {stream:.0?} to a stream, and {feed:.0?} to the feed");
    }
}
