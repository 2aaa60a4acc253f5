//! The channels on which commits are announced.
//!
//! | Channel | Gets an empty message for each change to |
//! |---|---|
//! | `skak:<tenant>:<id>` | that game |
//! | `skak:<tenant>:<shard>` | any of the tenant's games in that shard, from 0 to 15 |
//! | `skak:<digest>` | that player's nonce |
//!
//! In a Cluster they are sharded channels, and begin `skak:{tag}:` as the shard's keys do. A plain
//! one would carry every commit to every node.

use super::keys::Shard;
use super::target::Topology;
use crate::id::{GameId, from_base32, to_base32};
use crate::store::{PlayerDigest, Topic};

const USUAL_LENGTH: usize = 64;

#[derive(Clone, Copy)]
pub enum Channels {
    Plain,
    Sharded,
}

impl Channels {
    pub fn of(topology: &Topology) -> Self {
        match topology {
            Topology::Cluster => Self::Sharded,
            Topology::Standalone | Topology::Sentinel(_) => Self::Plain,
        }
    }

    pub fn publish(self) -> &'static str {
        match self {
            Self::Plain => "publish",
            Self::Sharded => "spublish",
        }
    }

    pub fn subscribe(self) -> &'static str {
        match self {
            Self::Plain => "subscribe",
            Self::Sharded => "ssubscribe",
        }
    }

    pub fn unsubscribe(self) -> &'static str {
        match self {
            Self::Plain => "unsubscribe",
            Self::Sharded => "sunsubscribe",
        }
    }

    pub fn game(self, tenant: &str, id: GameId) -> String {
        self.name(Shard::of(id), &[tenant, ":", to_base32(id.0).as_str()])
    }

    /// A pattern over the games' channels would do, but some managed services have no PSUBSCRIBE.
    pub fn tenant(self, tenant: &str, shard: Shard) -> String {
        self.name(shard, &[tenant, ":", &shard.index().to_string()])
    }

    pub fn player(self, player: PlayerDigest) -> String {
        self.name(Shard::of_player(player), &[to_base32(player.0).as_str()])
    }

    fn name(self, shard: Shard, parts: &[&str]) -> String {
        let mut name = String::with_capacity(USUAL_LENGTH);
        name += "skak:";
        if let Self::Sharded = self {
            name.extend(["{", shard.hash_tag(), "}:"]);
        }
        name.extend(parts.iter().copied());
        name
    }
}

pub fn topic_of(channel: &str) -> Option<Topic> {
    let name = channel.strip_prefix("skak:")?;
    let name = name.split_once("}:").map_or(name, |(_tag, name)| name);
    let Some((tenant, id_or_shard)) = name.rsplit_once(':') else {
        return Some(Topic::Player(PlayerDigest(from_base32(name)?)));
    };
    match GameId::parse(id_or_shard) {
        Some(id) => Some(Topic::game(tenant, id)),
        None => Some(Topic::tenant(tenant)),
    }
}
