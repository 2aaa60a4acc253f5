//! Telling a primary that is alone from one whose replicas have only just vanished.
//!
//! The second may be the one that is cut off, and about to be replaced. Redis forgets a replica the
//! moment that its link closes, so we note in the primary when it last had one. An instance that
//! starts later finds the note there.

use std::rc::Rc;
use std::time::Duration;

use redis::{RedisResult, cmd};

use super::connection::Connection;
use super::discovery;
use super::keys::Shard;
use super::pool::ConnectionPool;
use super::server_info::ServerInfo;
use super::target::Topology;
use super::verdicts::Replicas;

/// Redis's own defaults, for where the settings can't be read.
const SENTINEL_TIMEOUT: Duration = Duration::from_secs(30);
const NODE_TIMEOUT: Duration = Duration::from_secs(15);
/// From giving a primary up until we have heard of its successor.
const ELECTION: Duration = Duration::from_secs(7);
/// Whatever manages a standalone server tells us nothing.
const UNKNOWN_FAILOVER: Duration = Duration::from_secs(15);
/// A replica that has been gone for longer is no longer just down for now.
const GONE_FOR_GOOD: Duration = Duration::from_hours(7 * 24);

/// When a primary last had a replica that confirmed writes.
struct ReplicaNote {
    replication_id: String,
    /// In seconds since 1970.
    at: u64,
}

impl ReplicaNote {
    fn parse(text: &str) -> Option<Self> {
        let (replication_id, at) = text.split_once(' ')?;
        Some(Self {
            replication_id: replication_id.into(),
            at: at.parse().ok()?,
        })
    }

    fn age(&self, server: &ServerInfo) -> Duration {
        Duration::from_secs(server.now().saturating_sub(self.at))
    }

    /// A replica that takes over has its old primary's note, and so has a server that a slot moves to.
    fn is_about(&self, server: &ServerInfo) -> bool {
        let has_restarted = server.started_at() >= self.at;
        has_restarted || self.replication_id == server.replication_id()
    }
}

/// The note is kept in `shard`, which must be the same for all who look at this primary.
pub async fn look_for_replicas(
    pool: &ConnectionPool,
    connection: &Rc<Connection>,
    shard: Shard,
    primary: &ServerInfo,
) -> RedisResult<Replicas> {
    let mut connected = primary.replicas();
    connected.retain(|replica| replica.is_connected);
    if connected.iter().any(|replica| replica.has_confirmed) {
        let mut set = cmd("SET");
        set.arg(shard.last_replica());
        set.arg(format!("{} {}", primary.replication_id(), primary.now()));
        unless_refused(pool.query_on::<()>(connection, &set).await)?;
        return Ok(Replicas::Following);
    }

    let mut get = cmd("GET");
    get.arg(shard.last_replica());
    let text: Option<String> = unless_refused(pool.query_on(connection, &get).await)?;
    let last_seen = text.as_deref().and_then(ReplicaNote::parse);

    if let Some(last_seen) = &last_seen
        && last_seen.is_about(primary)
        && may_be_replaced(pool, primary, last_seen.age(primary)).await
    {
        if connected.is_empty() {
            return Ok(Replicas::JustVanished);
        }
        return Ok(Replicas::Following);
    }
    if primary.has_backlog()
        || last_seen.is_some_and(|last_seen| last_seen.age(primary) < GONE_FOR_GOOD)
    {
        Ok(Replicas::Down)
    } else {
        Ok(Replicas::None)
    }
}

/// A server that is full, or whose slot is on the move, does without the note for a while.
fn unless_refused<T: Default>(result: RedisResult<T>) -> RedisResult<T> {
    match result {
        Err(error) if error.code().is_some_and(|code| code != "CLUSTERDOWN") => Ok(T::default()),
        result => result,
    }
}

/// Whether a failover that began as the replicas vanished could still be unknown to us.
async fn may_be_replaced(pool: &ConnectionPool, primary: &ServerInfo, alone_for: Duration) -> bool {
    match &pool.deployment.target.topology {
        Topology::Standalone => alone_for <= UNKNOWN_FAILOVER,
        // A node that is cut off finds that out within one and a half timeouts, and stops.
        Topology::Cluster => {
            alone_for <= primary.node_timeout().unwrap_or(NODE_TIMEOUT) * 3 / 2 + ELECTION
        }
        Topology::Sentinel(name) => {
            let timeout = discovery::sentinel_timeout(pool, name).await;
            alone_for <= timeout.unwrap_or(SENTINEL_TIMEOUT) + ELECTION
                || !discovery::is_still_primary(pool, &primary.address).await
        }
    }
}
