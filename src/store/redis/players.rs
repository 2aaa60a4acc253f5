//! Players' standing leave and key nonces, and each shard's list of the players who have one.
//!
//! A missing nonce means either that keys were never revoked, or that Redis has lost the revocation.
//! The list tells which. Redis evicts a key whole, so a list that still has its mark has every entry.

use std::rc::Rc;

use futures_util::future::try_join_all;
use redis::{RedisResult, cmd, from_redis_value};

use super::keys::{self, Shard};
use super::router::Router;
use super::{queues, readiness, scripts};
use crate::game::Moment;
use crate::store::{KeyNonce, PlayerDigest, StoredNonce};

/// The member that marks a list as complete. The scripts name it too.
const COMPLETE: &str = "complete";

pub async fn standing_leave(router: &Router, player: PlayerDigest) -> RedisResult<Option<Moment>> {
    let mut get = cmd("GET");
    get.arg(keys::leave(player));
    let until: Option<i64> = router.query(Shard::of_player(player), &get).await?;
    Ok(until.map(Moment))
}

/// The key has no expiry, since a `volatile-*` policy could then evict it.
pub async fn set_standing_leave(
    router: &Router,
    player: PlayerDigest,
    until: Option<Moment>,
) -> RedisResult<()> {
    let mut command = cmd(if until.is_some() { "SET" } else { "DEL" });
    command.arg(keys::leave(player));
    command.arg(until.map(|until| until.0));
    let shard = Shard::of_player(player);
    router.write_durably(shard, &command).await?;
    Ok(())
}

pub async fn nonce(router: &Router, player: PlayerDigest) -> RedisResult<StoredNonce> {
    let shard = Shard::of_player(player);
    let mut get = cmd("GET");
    get.arg(keys::player(player));
    // Two commands, since one with two keys would fail while the slot moves.
    let mut ask = scripts::IS_NEVER_REVOKED.with_keys(&[shard.revoked()]);
    ask.arg(&player.0[..]);

    let (nonce, is_never_revoked): (Option<KeyNonce>, bool) =
        tokio::try_join!(router.query(shard, &get), router.query(shard, &ask))?;
    Ok(match nonce {
        Some(nonce) => StoredNonce::Present(nonce),
        None if is_never_revoked => StoredNonce::NeverSet,
        None => StoredNonce::MaybeLost,
    })
}

pub enum Existing {
    Replace,
    Keep,
}

/// Gives the nonce that the player has afterwards.
pub async fn set_nonce(
    router: &Router,
    player: PlayerDigest,
    nonce: KeyNonce,
    existing: Existing,
) -> RedisResult<KeyNonce> {
    let shard = Shard::of_player(player);
    let mut call = scripts::SET_NONCE.with_keys(&[keys::player(player), shard.revoked()]);
    call.arg(&player.0[..]).arg(&nonce[..]);
    call.arg(matches!(existing, Existing::Keep));
    let channels = router.deployment().channels();
    call.arg(channels.publish()).arg(channels.player(player));
    Ok(from_redis_value(router.write_durably(shard, &call).await?)?)
}

/// Lists every player who has a nonce now, and marks the lists as complete.
pub async fn list_revocations(router: &Router) -> RedisResult<()> {
    // The scan is too long to repeat for as long as writes are refused.
    readiness::check(router).await?;

    let mut members: Vec<Vec<Vec<u8>>> = vec![Vec::new(); Shard::COUNT];
    let primaries = router.deployment().shards_by_primary();
    for (_, shards) in &primaries {
        let mut cursor = 0;
        loop {
            let (next, found) = router.scan(shards[0], keys::ALL_PLAYERS, cursor).await?;
            for player in found.iter().filter_map(|key| keys::player_of_key(key)) {
                members[Shard::of_player(player).index()].push(player.0.into());
            }
            if next == 0 {
                break;
            }
            cursor = next;
        }
    }

    // A failover may have left some shards with no known primary, and so unscanned.
    let scanned: Vec<Shard> = primaries
        .into_iter()
        .flat_map(|(_, shards)| shards)
        .collect();
    if scanned.len() < Shard::COUNT {
        return Err(super::discovery::no_primary());
    }
    let write_list = async |shard: Shard| {
        let mut add = cmd("ZADD");
        add.arg(shard.revoked()).arg(0).arg(COMPLETE);
        for member in &members[shard.index()] {
            add.arg(0).arg(member);
        }
        router.write_durably(shard, &add).await
    };
    try_join_all(scanned.into_iter().map(write_list)).await?;
    Ok(())
}

/// The players in a shard's list, and whether that is complete.
pub async fn revoked(router: &Router, shard: Shard) -> RedisResult<(Vec<PlayerDigest>, bool)> {
    let mut range = cmd("ZRANGE");
    range.arg(shard.revoked()).arg(0).arg(-1);
    let members: Vec<Vec<u8>> = router.query(shard, &range).await?;

    let is_complete = members.iter().any(|member| member == COMPLETE.as_bytes());
    let digests = members
        .into_iter()
        .filter_map(|member| member.try_into().ok());
    Ok((digests.map(PlayerDigest).collect(), is_complete))
}

/// Whether some shard has lost its list since anyone last asked. One that is down is asked next time.
pub async fn was_emptied(router: &Rc<Router>) -> bool {
    let answers = queues::in_all_shards(router, |shards| {
        let router = router.clone();
        let keys: Vec<String> = shards.iter().map(|shard| shard.revoked()).collect();
        let call = scripts::NOTE_LOST_LISTS.with_keys(&keys);
        async move { router.query::<bool>(shards[0], &call).await }
    });
    answers.await.values.contains(&true)
}
