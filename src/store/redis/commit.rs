//! A commit, as one call of the commit script.

use redis::{Cmd, Value};

use super::channels::Channels;
use super::keys::{self, Shard};
use super::loading::Loader;
use super::router::Router;
use super::{feed, scripts};
use crate::id::GameId;
use crate::store::commit::revision_id;
use crate::store::{Commit, Committed, Unavailable};

/// A record with fewer unchanged bytes is written whole, because patching makes Redis reserve
/// twice the memory.
const MIN_BYTES_TO_SKIP: usize = 4096;

pub async fn commit(
    router: &Router,
    loader: &Loader,
    commit: &Commit,
) -> Result<Committed, Unavailable> {
    let call = script_call(commit, router.deployment().channels());
    let reply = router.write(Shard::of(commit.id), &call).await?;
    match reply.value {
        Value::Int(scripts::COMMITTED) => {
            router.wait_for_replicas(&reply).await?;
            if let Some(record) = &commit.record {
                loader.large_records.keep(commit.id, record);
            }
            Ok(Committed::Done)
        }
        Value::Int(scripts::COMMITTED_BEFORE) => {
            wait_for_replicas(router, commit.id, commit.record.as_deref()).await?;
            Ok(Committed::Done)
        }
        // The first try may have been carried out and built upon. Reporting a conflict would
        // have the change decided afresh, and so made twice.
        _ if reply.resent => Err(Unavailable(
            "a commit's reply was lost, and the game has changed since".into(),
        )),
        in_the_way => {
            let record = loader.record_in(in_the_way, router, commit.id).await?;
            Ok(Committed::Conflict(record))
        }
    }
}

/// Waits for replicas to have a record that this connection didn't write.
pub async fn wait_for_replicas(
    router: &Router,
    id: GameId,
    record: Option<&[u8]>,
) -> Result<(), Unavailable> {
    let shard = Shard::of(id);
    let primary = router.primary(shard).await?;
    if router.deployment().replicas_needed(&primary) == 0 {
        return Ok(());
    }

    let mut call = scripts::FENCE.with_keys(&[keys::game(id), shard.fence()]);
    call.arg(revision_id(record));
    let reply = router.write(shard, &call).await?;
    if reply.value == Value::Nil {
        return Err(Unavailable(
            "the game changed before replicas could confirm it".into(),
        ));
    }
    Ok(router.wait_for_replicas(&reply).await?)
}

/// The keys and arguments are in the order that [`scripts::COMMIT`] gives.
fn script_call(commit: &Commit, channels: Channels) -> Cmd {
    let shard = Shard::of(commit.id);
    let mut keys = Vec::with_capacity(4);
    keys.push(keys::game(commit.id));

    let mut feed_entry = Vec::new();
    if let Some(version) = commit.feed {
        keys.push(shard.feed(&commit.tenant));
        feed_entry = feed::encode_entry(commit.id, version);
    }

    // A key's number in Lua counts from 1, and so is the length of `keys` once it is pushed.
    let mut set_changes = Vec::new();
    for (queue, time) in &commit.timers {
        keys.push(shard.queue(queue));
        set_changes.push(SetChange {
            key_number: keys.len(),
            member: commit.id.0.to_vec(),
            score: *time,
        });
    }
    if !commit.listed.is_empty() || !commit.unlisted.is_empty() {
        keys.push(shard.list_index());
        for (entries, score) in [(&commit.unlisted, None), (&commit.listed, Some(0))] {
            set_changes.extend(entries.iter().map(|&(list, entry)| SetChange {
                key_number: keys.len(),
                member: entry.key(list),
                score,
            }));
        }
    }

    let mut call = if commit.even_if_full {
        scripts::COMMIT_EVEN_IF_FULL.with_keys(&keys)
    } else {
        scripts::COMMIT.with_keys(&keys)
    };
    call.arg(revision_id(commit.previous.as_deref()));
    add_record(&mut call, commit);
    call.arg(feed_entry);
    if commit.wake_watchers {
        call.arg(channels.publish());
        call.arg(channels.game(&commit.tenant, commit.id));
        call.arg(channels.tenant(&commit.tenant, shard));
    } else {
        call.arg("").arg("").arg("");
    }
    for change in set_changes {
        call.arg(change.key_number).arg(change.member);
        match change.score {
            Some(score) => call.arg(score),
            None => call.arg(""),
        };
    }
    call
}

/// A change to one member of a sorted set.
struct SetChange {
    key_number: usize,
    member: Vec<u8>,
    /// `None` removes the member.
    score: Option<i64>,
}

/// Adds the whole record, or for a long one just the bytes before and after its unchanged part.
fn add_record(call: &mut Cmd, commit: &Commit) {
    let previous = commit.previous.as_deref().unwrap_or_default();
    let record = commit.record.as_deref().unwrap_or_default();
    let unchanged = &commit.unchanged;

    // SETRANGE can't shorten a value.
    let can_patch = record.len() >= previous.len() && record.len() > unchanged.end;
    if can_patch && unchanged.len() >= MIN_BYTES_TO_SKIP {
        call.arg(&record[..unchanged.start]);
        call.arg(unchanged.end).arg(&record[unchanged.end..]);
    } else {
        call.arg(record).arg("").arg("");
    }
}
