//! Every kind of store that is held to the contract.
#![allow(
    dead_code,
    reason = "the support files also serve the tests of the binary"
)]

#[path = "../../../tests/support/process.rs"]
mod process;
#[path = "../../../tests/support/redis.rs"]
pub mod redis;
#[path = "../../../tests/support/tls.rs"]
mod tls;
#[path = "../../../tests/support/topology.rs"]
mod topology;

pub use process::PATIENCE;
use tls::Certificates;
use topology::{Setup, Topology};

use self::redis::{LOGIN, Redis, least_rights};
use super::{Replicas, holds_on, holds_with};
use crate::store::Durability;

#[test]
fn the_embedded_store_keeps_the_contract() {
    let folder = tempfile::tempdir().unwrap();
    holds_on(
        &format!("file:{}", folder.path().join("skak.redb").display()),
        Replicas::None,
    );
}

#[test]
fn a_standalone_redis_keeps_the_contract() {
    let redis = Redis::start();
    holds_on(&format!("{}/3", redis.url()), Replicas::None);
    assert!(redis.info("db3").is_some() && redis.info("db0").is_none());
}

#[test]
fn a_user_with_the_least_rights_keeps_the_contract() {
    let redis = Redis::configured(least_rights());
    holds_on(
        &format!("redis://{LOGIN}@{}", redis.address()),
        Replicas::None,
    );
}

#[test]
fn a_redis_without_pattern_subscriptions_keeps_the_contract() {
    let config = "rename-command PSUBSCRIBE \"\"\nrename-command PUNSUBSCRIBE \"\"";
    let redis = Redis::configured(config);
    holds_on(&redis.url(), Replicas::None);
}

/// Such a service refuses a command whose keys lie in several slots.
#[test]
fn a_cluster_that_passes_for_one_server_keeps_the_contract() {
    let redis = Redis::cluster_of_one("rename-command INFO \"\"");
    holds_with(&redis.url(), Replicas::None, Durability::NONE);
}

fn certificates() -> Certificates {
    #[expect(deprecated, reason = "it is the provider that the binary installs")]
    drop(rustls::crypto::ring::default_provider().install_default());
    Certificates::new()
}

#[test]
fn redis_over_tls_keeps_the_contract() {
    let certificates = certificates();
    let redis = certificates.serve("address", "", &[]);
    let ca = format!("ca={}", certificates.path("ca"));
    holds_on(&certificates.url(&redis, &ca), Replicas::None);
}

#[test]
fn sentinel_and_cluster_over_tls_keep_the_contract() {
    let certificates = certificates();
    let setup = Setup {
        tls: Some(&certificates),
        ..Setup::default()
    };
    for start in [Topology::sentinel_with, Topology::cluster_with] {
        let topology = start(PATIENCE / 6, &setup);
        let url = topology.tls_url(&certificates);
        holds_on(&format!("{url}&server_name=localhost"), Replicas::Some);
    }
}

#[test]
fn a_sentinel_set_keeps_the_contract() {
    let set = Topology::sentinel(PATIENCE);
    holds_on(&set.url(), Replicas::Some);
}

#[test]
fn a_cluster_of_six_keeps_the_contract() {
    let cluster = Topology::cluster(PATIENCE / 6);
    holds_on(&cluster.url(), Replicas::Some);
    assert!(
        cluster
            .servers
            .iter()
            .all(|server| server.command::<u32>("DBSIZE") > 0),
        "every node has a share"
    );
}

#[test]
#[cfg_attr(
    not(has_valkey),
    ignore = "needs SKAK_TEST_VALKEY, which tests/run sets"
)]
fn valkey_keeps_the_contract() {
    let program = std::env::var("SKAK_TEST_VALKEY").expect("SKAK_TEST_VALKEY names valkey-server");
    let valkey = Redis::run(&program, least_rights(), &[]);
    holds_on(
        &format!("redis://{LOGIN}@{}", valkey.address()),
        Replicas::None,
    );
}
