//! Sends a command to its shard's primary, following failovers and slot moves.
//!
//! The `redis` crate's own managers resend writes unseen, stay on a demoted primary, and can't put
//! a WAIT on the connection that wrote. With only sixteen slots to find, one loop serves every
//! topology.

use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, Instant};

use redis::{Cmd, ErrorKind, FromRedisValue, RedisError, RedisResult, ServerErrorKind, Value, cmd};

use super::connection::{Connection, Traffic};
use super::deployment::Deployment;
use super::discovery::{self, no_primary};
use super::fan_out::FanOut;
use super::keys::Shard;
use super::pool::{ConnectionPool, Request, is_broken, is_demoted};
use super::target::Address;
use super::{inspection, replication, scripts};

/// How long a command is retried after its first failure, as while its slot is on the move.
const RETRY_LIMIT: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(10);
const KEYS_PER_SCAN: usize = 4000;

pub struct Router {
    pub pool: ConnectionPool,
    pub fan_out: FanOut,
}

pub struct Reply {
    pub value: Value,
    /// Whether an earlier try went out and was never answered, and so may have been carried out.
    pub resent: bool,
    connection: Rc<Connection>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Access {
    Query,
    Write,
}

impl Router {
    pub fn new(deployment: Arc<Deployment>) -> Self {
        Self {
            fan_out: FanOut::new(&deployment.target.topology),
            pool: ConnectionPool::new(deployment),
        }
    }

    pub fn deployment(&self) -> &Deployment {
        &self.pool.deployment
    }

    /// For a command that does no harm if it is carried out twice.
    pub async fn query<T: FromRedisValue>(&self, shard: Shard, command: &Cmd) -> RedisResult<T> {
        let reply = self.send(shard, Access::Query, command).await?;
        Ok(T::from_redis_value(reply.value)?)
    }

    /// One step of a SCAN of the shard's primary. The cursor is 0 at the start and at the end.
    pub async fn scan(
        &self,
        shard: Shard,
        pattern: &str,
        cursor: u64,
    ) -> RedisResult<(u64, Vec<String>)> {
        let mut scan = cmd("SCAN");
        scan.arg(cursor).arg("MATCH").arg(pattern);
        scan.arg("COUNT").arg(KEYS_PER_SCAN);
        self.query(shard, &scan).await
    }

    /// For a command that is refused wherever a change could be lost. Its reply may go on to
    /// [`Self::wait_for_replicas`].
    pub async fn write(&self, shard: Shard, command: &Cmd) -> RedisResult<Reply> {
        self.send(shard, Access::Write, command).await
    }

    pub async fn write_durably(&self, shard: Shard, command: &Cmd) -> RedisResult<Value> {
        let reply = self.write(shard, command).await?;
        self.wait_for_replicas(&reply).await?;
        Ok(reply.value)
    }

    /// Waits until a write is on as many replicas as it needs.
    pub async fn wait_for_replicas(&self, write: &Reply) -> RedisResult<()> {
        let connection = &write.connection;
        let needed = self.deployment().replicas_needed(&connection.address);
        if needed == 0 {
            return Ok(());
        }
        let confirm = Box::pin(replication::confirm(&self.pool, connection, needed));
        connection.confirm_write(confirm).await
    }

    pub async fn primary(&self, shard: Shard) -> RedisResult<Arc<Address>> {
        // Twice, since another thread may doubt the primary just as it has been found.
        for _ in 0..2 {
            if let Some(address) = self.deployment().primary(shard) {
                return Ok(address);
            }
            Box::pin(discovery::refresh(&self.pool)).await?;
        }
        self.deployment().primary(shard).ok_or_else(no_primary)
    }

    /// The rare paths are boxed, to keep their large futures out of every command's.
    async fn send(&self, shard: Shard, access: Access, command: &Cmd) -> RedisResult<Reply> {
        let mut first_failure = None;
        let mut resent = false;
        let mut rerouted = false;
        // The node that the shard's slot is moving to, while that is the one to try.
        let mut importer: Option<Address> = None;

        loop {
            self.pool.discard_closed();
            let (server, request) = match importer.clone() {
                Some(importer) => (Arc::new(importer), Request::Asking(command)),
                None => (self.primary(shard).await?, Request::Plain(command)),
            };
            let connection = self.connection(&server, access);
            let sent = async {
                if access == Access::Write {
                    inspection::admit_write(&self.pool, &connection).await?;
                }
                self.pool.send(&connection, request).await
            };
            let error = match sent.await {
                Ok(value) => {
                    return Ok(Reply {
                        value,
                        resent,
                        connection,
                    });
                }
                Err(error) => error,
            };
            if first_failure.get_or_insert_with(Instant::now).elapsed() > RETRY_LIMIT {
                return Err(error);
            }

            match error.kind() {
                ErrorKind::Server(ServerErrorKind::NoScript) => {
                    Box::pin(self.load_scripts(&connection)).await?;
                }
                ErrorKind::Server(ServerErrorKind::Ask) => {
                    importer = Some(redirection(&error, &server)?);
                }
                ErrorKind::Server(ServerErrorKind::Moved) => {
                    let owner = redirection(&error, &server)?;
                    self.deployment().set_primary(shard, owner);
                    importer = None;
                }
                ErrorKind::Server(ServerErrorKind::TryAgain) => {
                    tokio::time::sleep(RETRY_PAUSE).await;
                    importer = None;
                }
                _ => {
                    // A broken connection or a failover is worth one more try, and no more.
                    let may_have_moved = is_broken(&error) || is_demoted(&error);
                    if rerouted || error.is_timeout() || !may_have_moved {
                        return Err(error);
                    }
                    if is_broken(&error) && connection.was_established() {
                        resent = true;
                    }
                    rerouted = true;
                    importer = None;
                    Box::pin(discovery::refresh(&self.pool)).await?;
                }
            }
        }
    }

    fn connection(&self, server: &Address, access: Access) -> Rc<Connection> {
        if access == Access::Write && self.deployment().replicas_needed(server) > 0 {
            self.pool.connection(server, Traffic::WritesThatWait)
        } else {
            self.pool.connection(server, Traffic::General)
        }
    }

    async fn load_scripts(&self, connection: &Rc<Connection>) -> RedisResult<()> {
        for script in scripts::ALL {
            let mut load = cmd("SCRIPT");
            load.arg("LOAD").arg(script.source());
            self.pool.send(connection, Request::Plain(&load)).await?;
        }
        Ok(())
    }
}

/// Where a MOVED or ASK points.
fn redirection(error: &RedisError, sender: &Address) -> RedisResult<Address> {
    let (address, _slot) = error.redirect_node().ok_or_else(no_primary)?;
    let (host, port) = address.rsplit_once(':').ok_or_else(no_primary)?;
    // No host means the one that sent the redirection.
    let host = if host.is_empty() { &sender.host } else { host };
    Ok(Address {
        host: host.into(),
        port: port.parse().map_err(|_| no_primary())?,
    })
}
