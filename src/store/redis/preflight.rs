//! What is checked at the start: that this Redis will have us, and that it won't lose games.

use std::collections::HashMap;

use redis::{ErrorKind, RedisError, RedisResult, ServerErrorKind, cmd};

use super::keys::Shard;
use super::router::Router;
use super::target::{Address, Topology};

/// Names the first command that a commit needs and the ACL forbids. Redis before 7 refuses the `#!lua` line.
const FORBIDDEN_COMMAND: &str = "#!lua flags=no-writes
local key = KEYS[1]
for _, call in ipairs({
  {'GET', key}, {'GETRANGE', key, 0, 0}, {'SET', key, 0}, {'SETRANGE', key, 0, 0}, {'DEL', key}, {'ZADD', key, 0, 0},
  {'ZREM', key, 0}, {'XADD', key, '*', 0, 0}, {'PUBLISH', 'skak:tenant:game', 0}, {'TIME'},
}) do
  if not redis.acl_check_cmd(unpack(call)) then return call[1] end
end
return false";

pub async fn check(router: &Router) -> Result<(), String> {
    match inspect(router).await {
        Ok(None) => Ok(()),
        Ok(Some(fault)) => Err(fault),
        Err(error) if will_not_pass(&error) => Err(format!("Redis refuses us: {error}")),
        Err(error) => {
            tracing::warn!(%error, "Redis can't be reached; answering 503 until it can");
            Ok(())
        }
    }
}

async fn inspect(router: &Router) -> RedisResult<Option<String>> {
    let mut primaries = Vec::new();
    for shard in Shard::all() {
        let primary = router.primary(shard).await?;
        if !primaries.contains(&primary) {
            primaries.push(primary);
        }
    }
    let mut probe = cmd("EVAL");
    probe.arg(FORBIDDEN_COMMAND).arg(1).arg(Shard::FIRST.key("identity"));
    if let Some(command) = router.query::<Option<String>>(Shard::FIRST, &probe).await? {
        return Ok(Some(format!("the Redis user may not run {command}; it needs the keys and channels skak:*")));
    }
    let info: String = router.ask(&primaries[0], cmd("INFO").arg("cluster")).await.unwrap_or_default();
    if info.contains("cluster_enabled:1") && router.deployment.target.topology != Topology::Cluster {
        return Ok(Some("this Redis is part of a cluster, so use redis+cluster://".into()));
    }
    for primary in primaries {
        warn_of_losses(router, &primary).await;
    }
    Ok(None)
}

async fn warn_of_losses(router: &Router, server: &Address) {
    let mut get = cmd("CONFIG");
    get.arg("GET").arg(&["maxmemory-policy", "appendonly", "appendfsync"]);
    let Ok(config) = router.ask::<HashMap<String, String>>(server, &get).await else {
        tracing::info!(%server, "CONFIG is forbidden, so make sure yourself of noeviction and of persistence");
        return;
    };
    let other_than = |name, safe| config.get(name).filter(|&value| value != safe);
    if let Some(policy) = other_than("maxmemory-policy", "noeviction") {
        tracing::warn!(%server, "maxmemory-policy is {policy}, and only noeviction is sure never to evict a game");
    }
    if other_than("appendonly", "yes").is_some() {
        tracing::warn!(%server, "appendonly is off, so a restart of Redis loses every change since its last snapshot");
    } else if let Some(fsync) = other_than("appendfsync", "always") {
        tracing::warn!(%server, "appendfsync is {fsync} and not always, so a power cut can lose the latest changes");
    }
}

/// Whether the fault lies in our settings, and not in the moment.
fn will_not_pass(error: &RedisError) -> bool {
    let refused = matches!(
        error.kind(),
        ErrorKind::AuthenticationFailed
            | ErrorKind::InvalidClientConfig
            | ErrorKind::MasterNameNotFoundBySentinel
            | ErrorKind::Server(ServerErrorKind::NoPerm | ServerErrorKind::ResponseError)
    );
    let crowded = error.to_string().contains("max number of clients");
    refused && !crowded
        || matches!(error.code(), Some("NOAUTH" | "WRONGPASS"))
        || error.to_string().contains("certificate")
}
