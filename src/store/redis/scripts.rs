//! The Lua that makes several commands one step. None of it knows what a record means.
//!
//! Redis refuses a script with a `#!lua` line up front when memory is full, unless its flags say
//! `allow-oom` or `no-writes`. Times are passed on as text, since Lua would round them.

use super::poll_script::{POLL, POLL_WHILE_FULL};
use super::script::Script;
use crate::store::LARGE_RECORD_BYTES;

pub static ALL: &[&Script] = &[
    &LOAD,
    &COMMIT,
    &COMMIT_EVEN_IF_FULL,
    &FENCE,
    &SWAP,
    &SET_NONCE,
    &IS_NEVER_REVOKED,
    &NOTE_LOST_LISTS,
    &LIST,
    &CLAIM,
    &POLL,
    &POLL_WHILE_FULL,
    &TRIM,
    &SPEND,
    &PROBE,
];

/// Returns a game's record, or in an array just the revision of one that is large.
pub static LOAD: Script = Script::new(
    "flags=no-writes",
    "
local game, large = KEYS[1], ARGV[1]

if redis.call('GETRANGE', game, large, large) ~= '' then
  return {redis.call('GETRANGE', game, '0', '8')}
end
return redis.call('GET', game)",
);

/// Compares and sets a game's record, and writes all that goes with it.
///
/// Returns [`COMMITTED`], [`COMMITTED_BEFORE`], or else the record that is in the way, as [`LOAD`]
/// does. An empty argument stands for none.
pub static COMMIT: Script = Script::new("", COMMIT_BODY);
pub static COMMIT_EVEN_IF_FULL: Script = Script::new("flags=allow-oom", COMMIT_BODY);

pub const COMMITTED: i64 = 1;
pub const COMMITTED_BEFORE: i64 = 2;

const _: () = assert!(LARGE_RECORD_BYTES == 16_384, "the script repeats it");

const COMMIT_BODY: &str = "
local COMMITTED, COMMITTED_BEFORE, LARGE = 1, 2, '16384'
local game, feed = KEYS[1], KEYS[2]
local expected_revision, record, tail_offset, tail = unpack(ARGV, 1, 4)
local feed_entry, publish, game_channel, tenant_channel = unpack(ARGV, 5, 8)

local revision = redis.call('GETRANGE', game, '0', '8')
if revision ~= expected_revision then
  if revision == string.sub(record, 1, 9) then
    return COMMITTED_BEFORE
  end
  if redis.call('GETRANGE', game, LARGE, LARGE) ~= '' then
    return {revision}
  end
  return redis.call('GET', game)
end

-- The other arguments come in threes, each a change to a queue or a list. Most moves have none.
for i = 9, #ARGV, 3 do
  local set, member, score = KEYS[tonumber(ARGV[i])], ARGV[i + 1], ARGV[i + 2]
  if score == '' then
    redis.call('ZREM', set, member)
  else
    -- A shard's first deadline starts its heartbeat, so that an outage before the next poll is seen.
    if string.sub(set, -10) == ':deadlines' and redis.call('EXISTS', set) == 0 then
      local time = redis.call('TIME')
      local now = time[1] * 1000 + math.floor(time[2] / 1000)
      redis.call('ZADD', set, '-inf', string.format('heartbeat %d 0 0', now))
    end
    redis.call('ZADD', set, score, member)
  end
end

if feed_entry ~= '' then
  redis.call('XADD', feed, '*', '', feed_entry)
end

-- Scripts don't roll back, so the record goes last: a failure above leaves the game as it was.
if tail ~= '' then
  -- Here `record` is only the start, and the bytes between it and the tail are unchanged.
  redis.call('SETRANGE', game, tail_offset, tail)
  redis.call('SETRANGE', game, '0', record)
elseif record ~= '' then
  redis.call('SET', game, record)
else
  redis.call('DEL', game)
end

-- The commit stands even if the wake-up is refused.
if publish ~= '' then
  redis.pcall(publish, game_channel, '')
  redis.pcall(publish, tenant_channel, '')
end
return COMMITTED";

/// Makes a write for WAIT to wait on, since WAIT covers only its own connection's writes.
///
/// Returns nil if the game is not at that revision. The record may have been read from a primary
/// that has since been replaced by one that never had it.
pub static FENCE: Script = Script::new(
    "flags=allow-oom",
    "
local game, fence = KEYS[1], KEYS[2]
local expected_revision = ARGV[1]

if redis.call('GETRANGE', game, '0', '8') == expected_revision then
  return redis.call('SET', fence, '')
end",
);

/// Sets a string if it has the expected value, and returns the value that it then has.
pub static SWAP: Script = Script::new(
    "flags=allow-oom",
    "
local key, expected, new = KEYS[1], ARGV[1], ARGV[2]

if (redis.call('GET', key) or '') == expected then
  redis.call('SET', key, new)
end
return redis.call('GET', key)",
);

/// Sets a player's nonce, lists them, and wakes their watchers if that is allowed. Returns the nonce.
pub static SET_NONCE: Script = Script::new(
    "flags=allow-oom",
    "
local player, revoked = KEYS[1], KEYS[2]
local digest, nonce, keep_existing, publish, channel = unpack(ARGV)

if keep_existing == '1' then
  nonce = redis.call('GET', player) or nonce
end
redis.call('ZADD', revoked, '0', digest)
redis.call('SET', player, nonce)
redis.pcall(publish, channel, '')
return nonce",
);

/// Whether a shard's list of revocations is complete, and lacks this player.
pub static IS_NEVER_REVOKED: Script = Script::new(
    "flags=no-writes",
    "
local revoked, digest = KEYS[1], ARGV[1]

local function has(member)
  return #redis.call('ZRANGE', revoked, '[' .. member, '[' .. member, 'BYLEX') > 0
end
return has('complete') and not has(digest)",
);

/// Marks each list of revocations that has no mark as incomplete, and returns whether there was one.
pub static NOTE_LOST_LISTS: Script = Script::new(
    "flags=allow-oom",
    "
local function has(revoked, mark)
  return #redis.call('ZRANGE', revoked, '[' .. mark, '[' .. mark, 'BYLEX') > 0
end

local any_lost = false
for _, revoked in ipairs(KEYS) do
  if not has(revoked, 'complete') and not has(revoked, 'incomplete') then
    redis.call('ZADD', revoked, '0', 'incomplete')
    any_lost = true
  end
end
return any_lost",
);

/// Reads several ranges of the index at one instant, so that a game that moves between lists is
/// seen exactly once.
pub static LIST: Script = Script::new(
    "flags=no-writes",
    "
local index, limit = KEYS[1], ARGV[1]

local entries = {}
for i = 2, #ARGV, 2 do
  local high, low = ARGV[i], ARGV[i + 1]
  local range = redis.call('ZRANGE', index, high, low, 'BYLEX', 'REV', 'LIMIT', '0', limit)
  for _, entry in ipairs(range) do
    table.insert(entries, entry)
  end
end
return entries",
);

/// In each shard's part of a queue, moves the timers that are due to the end of their lease.
/// Returns their games, and the length of all the parts.
pub static CLAIM: Script = Script::new(
    "flags=allow-oom",
    "
local ID_LENGTH = 16
local due_by, lease, limit = ARGV[1], ARGV[2], ARGV[3]

local games, total_length = {}, 0
for _, queue in ipairs(KEYS) do
  local length = redis.call('ZCARD', queue)
  if length > 0 then
    total_length = total_length + length
    local due = redis.call('ZRANGE', queue, '-inf', due_by, 'BYSCORE', 'LIMIT', '0', limit)
    for _, member in ipairs(due) do
      if #member == ID_LENGTH then
        redis.call('ZADD', queue, lease, member)
        table.insert(games, member)
      else
        -- A heartbeat, which this caller doesn't keep.
        total_length = total_length - redis.call('ZREM', queue, member)
      end
    end
  end
end
return {games, total_length}",
);

/// Removes a feed's old entries, and notes the id of the last of them.
pub static TRIM: Script = Script::new(
    "flags=allow-oom",
    "
local feed, last_trimmed = KEYS[1], KEYS[2]
local first_kept = ARGV[1]

local last = redis.call('XREVRANGE', feed, '(' .. first_kept, '-', 'COUNT', '1')[1]
if last then
  local id = last[1]
  redis.call('SET', last_trimmed, id)
  redis.call('XTRIM', feed, 'MINID', first_kept)
end",
);

/// Spends from an allowance. Returns nil, or if too little is left the time until it renews.
pub static SPEND: Script = Script::new(
    "",
    "
local counter = KEYS[1]
local amount, allowance, window = ARGV[1], ARGV[2], ARGV[3]

redis.call('SET', counter, '0', 'PX', window, 'NX')
local spent = tonumber(redis.call('GET', counter))
if spent + tonumber(amount) > tonumber(allowance) then
  return redis.call('PTTL', counter)
end
redis.call('INCRBY', counter, amount)",
);

/// Does nothing. But it might write, so Redis refuses it while it is loading, while its cluster is
/// down, and on a read-only replica.
pub static PROBE: Script = Script::new("flags=allow-oom", "return 1");
