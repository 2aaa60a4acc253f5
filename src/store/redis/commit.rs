//! A commit as one call of the commit script.

use redis::Cmd;

use super::keys::{self, Shard};
use super::scripts;
use crate::store::{Commit, Topic, stamp};

/// A shorter record is written whole, because patching makes Redis reserve twice the memory.
const PATCH_FROM: usize = 2048;

pub fn call(commit: &Commit) -> Cmd {
    let shard = Shard::of(commit.id);
    let mut keys = vec![keys::game(commit.id)];
    keys.extend(commit.timers.iter().map(|(queue, _)| shard.key(&queue.name())));
    let lists = !commit.listed.is_empty() || !commit.unlisted.is_empty();
    keys.extend(lists.then(|| shard.key("index")));
    keys.extend(commit.feed.map(|_| shard.feed(&commit.tenant)));

    let script = if commit.even_if_full { &scripts::COMMIT_EVEN_IF_FULL } else { &scripts::COMMIT };
    let mut call = script.with_keys(&keys);
    let channel = commit.wake_watchers.then(|| Topic::game(&commit.tenant, commit.id).0);
    call.arg(stamp(commit.previous.as_deref())).arg(stamp(commit.record.as_deref())).arg(channel.unwrap_or_default());
    let mut write = |command: &str, key: usize, arguments: &[&[u8]]| {
        call.arg(command).arg(key).arg(arguments.len());
        for argument in arguments {
            call.arg(*argument);
        }
    };

    for (key, (_, at)) in (2..).zip(&commit.timers) {
        match at {
            Some(at) => write("ZADD", key, &[at.to_string().as_bytes(), &commit.id.0]),
            None => write("ZREM", key, &[&commit.id.0]),
        }
    }
    let index = 2 + commit.timers.len();
    commit.unlisted.iter().for_each(|&(list, entry)| write("ZREM", index, &[&entry.key(list)]));
    commit.listed.iter().for_each(|&(list, entry)| write("ZADD", index, &[b"0", &entry.key(list)]));
    if let Some(version) = commit.feed {
        write("XADD", keys.len(), &[b"*", b"", &super::feed::pack(commit.id, version)]);
    }
    // The record goes last: scripts don't roll back, and a failure before this leaves the game as it was.
    let previous_length = commit.previous.as_ref().map_or(0, |previous| previous.len());
    match &commit.record {
        None => write("DEL", 1, &[]),
        Some(record) if commit.unchanged.len() >= PATCH_FROM && record.len() >= previous_length => {
            let (start, end) = (commit.unchanged.start, commit.unchanged.end);
            write("SETRANGE", 1, &[end.to_string().as_bytes(), &record[end..]]);
            write("SETRANGE", 1, &[b"0", &record[..start]]);
        }
        Some(record) => write("SET", 1, &[record]),
    }
    call
}
