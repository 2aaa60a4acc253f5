//! What one server says of itself, through INFO and CONFIG.

use std::collections::HashMap;
use std::rc::Rc;
use std::time::Duration;

use redis::{ErrorKind, InfoDict, RedisError, RedisResult, ServerErrorKind, cmd};

use super::connection::Connection;
use super::pool::ConnectionPool;
use super::target::Address;

const SETTINGS: [&str; 3] = [
    "appendfsync",
    "no-appendfsync-on-rewrite",
    "cluster-node-timeout",
];
/// A replica reports once a second, so one that has been silent for longer hangs or is cut off.
const LONGEST_LAG_SECONDS: i64 = 2;

/// Either part is empty where its command is forbidden.
pub struct ServerInfo {
    pub address: Address,
    info: InfoDict,
    config: HashMap<String, String>,
}

/// A replica, as its primary sees it.
pub struct Replica {
    pub address: Address,
    pub is_connected: bool,
    /// False while it is still loading its first copy.
    pub has_confirmed: bool,
}

impl ServerInfo {
    pub async fn read(pool: &ConnectionPool, connection: &Rc<Connection>) -> RedisResult<Self> {
        let info = match pool.query_on(connection, &cmd("INFO")).await {
            Err(error) if is_forbidden(&error) => InfoDict::new(""),
            info => info?,
        };

        let mut get = cmd("CONFIG");
        get.arg("GET").arg(&SETTINGS);
        let config = match pool.query_on(connection, &get).await {
            // Managed services each refuse it in their own words.
            Err(error) if error.code().is_some() => HashMap::new(),
            config => config?,
        };
        Ok(Self::new(connection.address.clone(), info, config))
    }

    pub fn new(address: Address, info: InfoDict, config: HashMap<String, String>) -> Self {
        Self {
            address,
            info,
            config,
        }
    }

    /// A field of INFO, or the empty text.
    pub fn field(&self, name: &str) -> String {
        self.info.get(name).unwrap_or_default()
    }

    pub fn setting(&self, name: &str) -> Option<&str> {
        self.config.get(name).map(String::as_str)
    }

    fn number(&self, name: &str) -> u64 {
        self.info.get(name).unwrap_or_default()
    }

    pub fn is_info_forbidden(&self) -> bool {
        self.info.is_empty()
    }

    pub fn is_loading(&self) -> bool {
        self.number("loading") == 1
    }

    pub fn is_replica(&self) -> bool {
        self.field("role") == "slave"
    }

    /// `standalone`, `sentinel` or `cluster`. Valkey has its own name for the field.
    pub fn mode(&self) -> String {
        self.field("redis_mode") + &self.field("server_mode")
    }

    /// In seconds since 1970.
    pub fn now(&self) -> u64 {
        self.number("server_time_usec") / 1_000_000
    }

    pub fn started_at(&self) -> u64 {
        self.now().saturating_sub(self.number("uptime_in_seconds"))
    }

    /// Changes when a server restarts or is promoted.
    pub fn replication_id(&self) -> String {
        self.field("master_replid")
    }

    /// Redis keeps a backlog for an hour after it last had a replica, or was one.
    pub fn has_backlog(&self) -> bool {
        self.number("repl_backlog_active") == 1
    }

    pub fn node_timeout(&self) -> Option<Duration> {
        let milliseconds = self.setting("cluster-node-timeout")?.parse().ok()?;
        Some(Duration::from_millis(milliseconds))
    }

    pub fn replicas(&self) -> Vec<Replica> {
        (0..self.number("connected_slaves"))
            .filter_map(|index| self.replica(&self.field(&format!("slave{index}"))))
            .collect()
    }

    /// Reads `ip=10.0.0.2,port=6379,state=online,offset=14,lag=0`.
    fn replica(&self, line: &str) -> Option<Replica> {
        let fields: HashMap<&str, &str> = line
            .split(',')
            .filter_map(|field| field.split_once('='))
            .collect();
        // Redis takes the lag from two clocks, so it can be -1 just after a second begins.
        let number = |name| fields.get(name)?.parse::<i64>().ok();

        // A tool that copies the data listens on no port, and can't take over.
        let port = u16::try_from(number("port")?)
            .ok()
            .filter(|&port| port > 0)?;
        let host = (*fields.get("ip")?).to_owned();
        Some(Replica {
            address: Address { host, port },
            is_connected: fields.get("state") == Some(&"online")
                && number("lag")? <= LONGEST_LAG_SECONDS,
            has_confirmed: number("offset")? > 0 || self.number("master_repl_offset") == 0,
        })
    }
}

fn is_forbidden(error: &RedisError) -> bool {
    error.kind() == ErrorKind::Server(ServerErrorKind::NoPerm)
        || error.to_string().contains("unknown command")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_replica_is_connected_unless_it_has_been_silent_too_long() {
        for (lag, is_connected) in [(-1, true), (0, true), (2, true), (3, false)] {
            let address = Address {
                host: "redis".into(),
                port: 6379,
            };
            let info = format!(
                "connected_slaves:1\nslave0:ip=10.0.0.2,port=6379,state=online,offset=14,lag={lag}"
            );
            let primary = ServerInfo::new(address, InfoDict::new(&info), HashMap::new());

            let replicas = primary.replicas();
            assert_eq!(replicas.len(), 1, "lag={lag}");
            assert_eq!(replicas[0].is_connected, is_connected, "lag={lag}");
        }
    }
}
