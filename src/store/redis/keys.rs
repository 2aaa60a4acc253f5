//! Every key that skak keeps in Redis. All are released format.
//!
//! | Key, after `skak:{tag}:` | Type | Holds |
//! |---|---|---|
//! | `game:<id>` | string | the record, which is the truth about that game |
//! | `deadlines`, `idle`, `finished` | sorted set | ids by time; a claimed game comes up again when its lease ends |
//! | `deadlines`, at the score `-inf` | | the shard's heartbeat, while it has any deadline |
//! | `webhook:<tenant>:<n>` | sorted set | ids by the time of the next delivery, likewise |
//! | `index` | sorted set | list, time of creation and id, in byte order |
//! | `feed:<tenant>` | stream | id and version of each change, trimmed by the service |
//! | `horizon:<tenant>` | string | the last entry trimmed from that feed |
//! | `allowance:<name>` | string | a rate limit's count, the only key that expires |
//! | `player:<digest>` | string | the nonce that a player's keys must name, once some have been revoked |
//! | `leave:<digest>` | string | when the leave ends that a player has taken from all their games |
//! | `revoked` | sorted set | the digests that have a nonce, and whether those are all of them |
//! | `last-replica` | string | when this shard's primary last had a replica |
//! | `fence` | string | nothing; written to have something to wait for replicas on |
//! | `identity` | string | the salt and the generated secret, in the first shard only |

use crate::id::{GameId, from_base32, to_base32};
use crate::store::{PlayerDigest, Queue};

/// Each shard's hash tag, chosen so that it has the slot that [`Shard::slot`] gives.
const HASH_TAGS: [&str; Shard::COUNT] = [
    "ms3", "mws", "pt6", "arf", "mb1", "eoi", "pe4", "acd", "gxm", "ou5", "c0h", "ky8", "gio",
    "od7", "ceb", "rc2",
];
const CLUSTER_SLOTS: usize = 16_384;

/// Matches the players' keys in every shard.
pub const ALL_PLAYERS: &str = "skak:*:player:*";

/// The keys that one script may touch together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard(usize);

impl Shard {
    pub const COUNT: usize = 16;
    pub const FIRST: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    pub fn at(index: usize) -> Option<Self> {
        Self::all().nth(index)
    }

    pub fn of(id: GameId) -> Self {
        Self(usize::from(id.0[15]) % Self::COUNT)
    }

    pub fn of_player(player: PlayerDigest) -> Self {
        Self(usize::from(player.0[15]) % Self::COUNT)
    }

    pub fn index(self) -> usize {
        self.0
    }

    /// The shard's slot in a Cluster, which lies in the middle of its share of the slots.
    pub fn slot(self) -> u16 {
        let share = CLUSTER_SLOTS / Self::COUNT;
        (self.0 * share + share / 2) as u16
    }

    /// Matches all the shard's keys.
    pub fn pattern(self) -> String {
        self.key("*", "")
    }

    pub fn queue(self, queue: &Queue) -> String {
        self.key(&queue.name(), "")
    }

    pub fn list_index(self) -> String {
        self.key("index", "")
    }

    pub fn feed(self, tenant: &str) -> String {
        self.key("feed:", tenant)
    }

    pub fn last_trimmed(self, tenant: &str) -> String {
        self.key("horizon:", tenant)
    }

    pub fn revoked(self) -> String {
        self.key("revoked", "")
    }

    pub fn last_replica(self) -> String {
        self.key("last-replica", "")
    }

    pub fn fence(self) -> String {
        self.key("fence", "")
    }

    pub fn hash_tag(self) -> &'static str {
        HASH_TAGS[self.0]
    }

    fn key(self, kind: &str, name: &str) -> String {
        ["skak:{", self.hash_tag(), "}:", kind, name].concat()
    }
}

pub fn game(id: GameId) -> String {
    Shard::of(id).key("game:", to_base32(id.0).as_str())
}

pub fn player(player: PlayerDigest) -> String {
    Shard::of_player(player).key("player:", to_base32(player.0).as_str())
}

pub fn leave(player: PlayerDigest) -> String {
    Shard::of_player(player).key("leave:", to_base32(player.0).as_str())
}

pub fn player_of_leave_key(key: &str) -> Option<PlayerDigest> {
    from_base32(key.split_once("}:leave:")?.1).map(PlayerDigest)
}

pub fn game_of_key(key: &str) -> Option<GameId> {
    GameId::parse(key.split_once("}:game:")?.1)
}

pub fn player_of_key(key: &str) -> Option<PlayerDigest> {
    from_base32(key.split_once("}:player:")?.1).map(PlayerDigest)
}

pub fn identity() -> String {
    Shard::FIRST.key("identity", "")
}

pub fn allowance(name: &str) -> String {
    Shard::FIRST.key("allowance:", name)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::contract::stores::redis::Redis;

    #[test]
    fn each_shard_lies_in_the_middle_of_its_sixteenth_of_the_slots() {
        let redis = Redis::with(&["--cluster-enabled", "yes"]);
        for shard in Shard::all() {
            assert_eq!(
                redis.command::<u16>(&format!("CLUSTER KEYSLOT {}", shard.feed("{x}"))),
                shard.slot()
            );
        }
    }
}
