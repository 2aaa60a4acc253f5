//! What an instance says about its Redis as it starts.

use std::fs::File;

use serde_json::json;
use tempfile::NamedTempFile;

use crate::support::game::Game;
use crate::support::process::{PATIENCE, Process, eventually};
use crate::support::redis::{LOGIN, Redis, least_rights};
use crate::support::skak::{self, Skak};

use crate::support::topology::Topology;

/// Gives what skak said.
#[track_caller]
pub fn assert_stops(store: &str, reason: &str) -> String {
    let (log, mut command) = (NamedTempFile::new().unwrap(), skak::command());
    command
        .args(["--listen", "127.0.0.1:0"])
        .env("SKAK_STORE", store)
        .env("SKAK_LOG", "debug");
    let mut process = Process::spawn(command.stderr(File::create(&log).unwrap()));
    let said = || std::fs::read_to_string(&log).unwrap();
    let status = eventually("skak stops", || {
        assert!(
            !said().contains("listening on"),
            "skak started, despite {reason}: {}",
            said()
        );
        process.exited()
    });
    let said = said();
    assert!(
        !status.success() && said.contains("SKAK_STORE") && said.contains(reason),
        "{reason}: {said}"
    );
    assert!(
        !said.contains("PASSWORD") && !said.contains("hunter2"),
        "{said}"
    );
    said
}

#[test]
fn a_wrong_or_missing_password_stops_the_start() {
    let redis = Redis::with(&["--requirepass", "PASSWORD"]);
    for (login, reason) in [
        ("", "NOAUTH"),
        (":hunter2@", "WRONGPASS"),
        ("nobody:PASSWORD@", "WRONGPASS"),
    ] {
        assert_stops(&format!("redis://{login}{}", redis.address()), reason);
    }
    Game::create(
        &Skak::start(&format!("redis://:PASSWORD@{}", redis.address())),
        json!({}),
    );
}

#[test]
fn a_user_who_lacks_any_one_right_stops_the_start() {
    let redis = Redis::configured(least_rights());
    let url = format!("redis://{LOGIN}@{}", redis.address());
    let rights = least_rights()
        .split(' ')
        .filter_map(|word| word.strip_prefix('+'));
    // These are for other topologies, or can be done without.
    let optional = [
        "wait",
        "role",
        "cluster|slots",
        "asking",
        "spublish",
        "ssubscribe",
        "sunsubscribe",
        "config|get",
    ];
    for right in rights.filter(|right| !optional.contains(right)) {
        redis.command::<()>(&format!("ACL SETUSER skak -{right}"));
        assert_stops(&url, right.split('|').next().unwrap());
        redis.command::<()>(&format!("ACL SETUSER skak +{right}"));
    }
    redis.command::<()>("ACL SETUSER skak resetchannels");
    assert_stops(&url, "channels");
    redis.command::<()>("ACL SETUSER skak resetkeys");
    assert_stops(&url, "key");

    redis.command::<()>(&format!(
        "ACL SETUSER skak ~skak:* &skak:* -{}",
        optional.join(" -")
    ));
    Game::create(&Skak::start(&url), json!({})).play("e4");
}

#[test]
fn a_command_that_the_server_lacks_is_named() {
    let redis = Redis::configured("rename-command XREVRANGE \"\"");
    assert_stops(&redis.url(), "the command xrevrange");
}

#[test]
fn a_url_of_the_wrong_topology_stops_the_start() {
    let (alone, node) = (Redis::start(), Redis::with(&["--cluster-enabled", "yes"]));
    assert_stops(
        &format!("redis+cluster://{}", alone.address()),
        "cluster support disabled",
    );
    assert_stops(&node.url(), "redis+cluster://");

    let set = Topology::sentinel(PATIENCE);
    assert_stops(&set.sentinels[0].url(), "redis+sentinel://");
    assert_stops(
        &set.url().replace("/games", "/other"),
        "no primary has that name",
    );
    assert_stops(&set.url().replace("OTHER", "hunter2"), "WRONGPASS");
}
