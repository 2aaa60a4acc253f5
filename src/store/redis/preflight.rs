//! The checks at the start: that Redis accepts our settings, and that its own won't lose games.

use futures_util::future::join_all;
use redis::{ErrorKind, RedisError, ServerErrorKind, cmd};

use super::keys::Shard;
use super::router::Router;
use super::server_info::ServerInfo;
use super::target::{Address, Topology};
use super::{inspection, safety};
use crate::store::{Durability, WaitForReplicas};

/// A sample of each call that the store makes.
const SAMPLE_CALLS: &[&str] = &[
    "get KEY",
    "getrange KEY 0 0",
    "set KEY 0",
    "setrange KEY 0 0",
    "del KEY",
    "exists KEY",
    "incrby KEY 0",
    "pttl KEY",
    "scan 0",
    "zadd KEY 0 0",
    "zrem KEY 0",
    "zrange KEY 0 0",
    "zcard KEY",
    "xadd KEY * 0 0",
    "xrange KEY - +",
    "xrevrange KEY + -",
    "xtrim KEY minid 0",
    "xinfo stream KEY",
    "evalsha 0 0",
    "script load 0",
    "ping",
    "time",
];

/// Returns the command of the first call in ARGV that the ACL forbids or the server lacks.
/// It runs none of them. Redis before 7 refuses the `#!lua` line.
const FIND_FORBIDDEN_COMMAND: &str = "#!lua flags=no-writes
for _, call in ipairs(ARGV) do
  local words = {}
  for word in string.gmatch(call, '%S+') do
    table.insert(words, word)
  end
  local exists, allowed = pcall(redis.acl_check_cmd, unpack(words))
  if not (exists and allowed) then
    return words[1]
  end
end";

enum Failure {
    /// Only the operator can mend it.
    Misconfigured(String),
    /// It may pass by itself.
    Unreachable(RedisError),
}

impl From<RedisError> for Failure {
    fn from(error: RedisError) -> Self {
        if error.to_string().contains("certificate") {
            Self::Misconfigured(format!(
                "TLS to Redis failed: {error}; see the URL's options ca, pin, server_name and cert"
            ))
        } else if is_misconfiguration(&error) {
            Self::Misconfigured(format!("Redis refuses us: {error}"))
        } else {
            Self::Unreachable(error)
        }
    }
}

fn is_misconfiguration(error: &RedisError) -> bool {
    if error.to_string().contains("max number of clients") {
        return false;
    }
    let is_refusal = matches!(
        error.kind(),
        ErrorKind::AuthenticationFailed
            | ErrorKind::InvalidClientConfig
            | ErrorKind::MasterNameNotFoundBySentinel
            | ErrorKind::Server(ServerErrorKind::NoPerm | ServerErrorKind::ResponseError)
    );
    let is_bad_login = matches!(error.code(), Some("NOAUTH" | "WRONGPASS"));
    is_refusal || is_bad_login
}

pub async fn check(router: &Router) -> Result<(), String> {
    match check_servers(router).await {
        Ok(()) => Ok(()),
        Err(Failure::Misconfigured(message)) => Err(message),
        Err(Failure::Unreachable(error)) => {
            tracing::warn!(%error, "Redis can't be reached; answering 503 until it can");
            Ok(())
        }
    }
}

async fn check_servers(router: &Router) -> Result<(), Failure> {
    router.primary(Shard::FIRST).await?;
    let primaries = router.deployment().shards_by_primary();
    let checks = primaries
        .iter()
        .map(|(primary, shards)| check_primary(router, primary, shards[0]));

    // One primary that is down mustn't hide another's fault.
    let mut result = Ok(());
    for checked in join_all(checks).await {
        match checked {
            Ok(()) => {}
            Err(Failure::Unreachable(_)) => result = checked,
            Err(Failure::Misconfigured(_)) => return checked,
        }
    }
    result
}

async fn check_primary(router: &Router, primary: &Address, shard: Shard) -> Result<(), Failure> {
    let deployment = router.deployment();
    // Short commands first: with no password given, Redis takes a long one for a protocol error.
    let info = ServerInfo::read(&router.pool, &router.pool.general_connection(primary)).await?;
    if let Some(danger) = safety::old_version(&info) {
        return Err(Failure::Misconfigured(danger.cause));
    }
    let mode = info.mode();
    if deployment.target.topology == Topology::Standalone
        && ["cluster", "sentinel"].contains(&&*mode)
    {
        return Err(Failure::Misconfigured(format!(
            "this Redis runs in {mode} mode, so use redis+{mode}://"
        )));
    }
    check_rights(router, &info, shard).await?;

    if deployment.durability == Durability::NONE {
        return Ok(());
    }
    inspection::inspect(&router.pool, primary).await?;
    let verdict = deployment.verdicts.of(primary);
    match verdict.as_ref().and_then(|verdict| verdict.danger()) {
        Some(danger) if !deployment.durability.allow_data_loss => {
            Err(Failure::Misconfigured(danger.to_string()))
        }
        _ => Ok(()),
    }
}

async fn check_rights(router: &Router, primary: &ServerInfo, shard: Shard) -> Result<(), Failure> {
    let deployment = router.deployment();
    let key = shard.fence();
    let mut eval = cmd("EVAL");
    eval.arg(FIND_FORBIDDEN_COMMAND).arg(1).arg(&key);
    for call in SAMPLE_CALLS {
        eval.arg(call.replace("KEY", &key));
    }
    let channels = deployment.channels();
    eval.arg(format!("{} skak:* 0", channels.publish()));
    eval.arg(format!("{} skak:*", channels.subscribe()));
    eval.arg(format!("{} skak:*", channels.unsubscribe()));
    let waits = match deployment.durability.wait_for_replicas {
        WaitForReplicas::Auto => !primary.replicas().is_empty(),
        WaitForReplicas::Count(count) => count > 0,
    };
    if waits {
        eval.arg("wait 0 0");
    }
    if deployment.target.topology == Topology::Cluster {
        eval.arg("asking");
    }

    match router.query::<Option<String>>(shard, &eval).await {
        Ok(None) => Ok(()),
        Ok(Some(command)) => Err(Failure::Misconfigured(format!(
            "Redis lacks or forbids the command {command}; its user also needs the keys and channels skak:*"
        ))),
        // All that an old Redis says where INFO is forbidden.
        Err(error) if error.to_string().contains("near '#'") => {
            Err(Failure::Misconfigured(safety::TOO_OLD.into()))
        }
        Err(error) => Err(error.into()),
    }
}
