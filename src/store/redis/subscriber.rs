//! An instance's pub/sub connections, which turn the announcements of commits into wake-ups.
//!
//! There is one connection to each primary, subscribed to just what is watched in that primary's
//! shards. So the loss of one primary costs the others' games nothing.
//!
//! The `redis` crate's subscriber has no sharded channels. So commands are only written here, and
//! all that comes back is read in one place.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use redis::{
    ErrorKind, Pipeline, RedisError, RedisResult, ServerErrorKind, Value, from_redis_value,
    parse_redis_value_async,
};
use tokio::io::{AsyncRead, AsyncWrite, AsyncWriteExt};
use tokio::task::{JoinHandle, spawn_local};
use tokio::time::{interval, sleep};

use super::channels;
use super::connection::{CONNECT_TIMEOUT, REPLY_TIMEOUT, within};
use super::deployment::{Deployment, Routes};
use super::keys::Shard;
use super::pool::is_broken;
use super::target::Address;
use crate::store::Topic;

const RECONNECT_PAUSE: Duration = Duration::from_millis(200);
const PING_INTERVAL: Duration = Duration::from_secs(1);
/// How often all watchers look for themselves while Redis refuses subscriptions.
const POLL_WHEN_REFUSED: Duration = Duration::from_secs(1);

/// Keeps one listener running for each primary.
pub async fn run(deployment: Arc<Deployment>) {
    let mut routes = deployment.watch_routes();
    let mut running: Vec<(Source, JoinHandle<()>)> = Vec::new();
    loop {
        let wanted = sources(&routes.borrow_and_update());
        // While no primary is known, the last one is the best guess.
        if !wanted.is_empty() {
            for (_, task) in running.extract_if(.., |(source, _)| !wanted.contains(source)) {
                task.abort();
            }
        }
        for source in wanted {
            if !running.iter().any(|(other, _)| *other == source) {
                let listener = Listener {
                    deployment: deployment.clone(),
                    source: source.clone(),
                    is_refused: Cell::new(false),
                };
                running.push((source, spawn_local(listener.run())));
            }
        }

        if routes.changed().await.is_err() {
            return;
        }
    }
}

/// A primary, with the shards whose commits it announces.
#[derive(Clone, PartialEq)]
struct Source {
    primary: Arc<Address>,
    shards: Vec<Shard>,
    generation: u64,
}

fn sources(routes: &Routes) -> Vec<Source> {
    let source = |(primary, shards)| Source {
        primary,
        shards,
        generation: routes.generation,
    };
    routes.shards_by_primary().into_iter().map(source).collect()
}

struct Listener {
    deployment: Arc<Deployment>,
    source: Source,
    /// Whether Redis has refused us, and accepted no subscription since.
    is_refused: Cell<bool>,
}

impl Listener {
    async fn run(self) {
        loop {
            match self.listen().await {
                Err(error) if is_refusal(&error) => {
                    if error.code() != Some("LOADING") && !self.is_refused.replace(true) {
                        let server = &self.source.primary;
                        tracing::warn!(%server, %error, "Redis refuses pub/sub, so streams look for changes once a second");
                    }
                    sleep(POLL_WHEN_REFUSED).await;
                    self.deployment
                        .watchers
                        .wake_all(|topic| !self.channels(topic).is_empty());
                }
                // Requests report a server that is down.
                result => {
                    tracing::debug!(?result, "the pub/sub connection has ended");
                    sleep(RECONNECT_PAUSE).await;
                }
            }
        }
    }

    async fn listen(&self) -> RedisResult<()> {
        let Deployment {
            transport, target, ..
        } = &*self.deployment;
        let server = &self.source.primary;
        let stream = within(CONNECT_TIMEOUT, async { Ok(transport.open(server).await?) }).await?;
        let (reader, mut writer) = tokio::io::split(stream);

        let login = target.login_for(server);
        if let Some(password) = login.password() {
            let mut commands = redis::pipe();
            commands.cmd("AUTH").arg(login.username()).arg(password);
            send(&mut writer, &commands).await?;
        }
        tokio::select! {
            result = self.wake_watchers(reader) => result,
            result = self.keep_subscribed(writer) => result,
        }
    }

    async fn wake_watchers(&self, mut reader: impl AsyncRead + Unpin) -> RedisResult<()> {
        let mut decoder = Default::default();
        loop {
            let reading = parse_redis_value_async(&mut decoder, &mut reader);
            let reply = within(PING_INTERVAL + REPLY_TIMEOUT, reading).await?;
            let Ok((kind, channel, _)) =
                from_redis_value::<(String, String, Value)>(reply.extract_error()?)
            else {
                continue;
            };
            if kind == self.deployment.channels().subscribe() {
                self.is_refused.set(false);
            }
            // Whatever was announced before a subscription took hold was missed, so that wakes too.
            if let Some(topic) = channels::topic_of(&channel) {
                self.deployment.watchers.wake(&topic);
            }
        }
    }

    async fn keep_subscribed(&self, mut writer: impl AsyncWrite + Unpin) -> RedisResult<()> {
        let changes = self.deployment.watchers.observe();
        let mut pings = interval(PING_INTERVAL);
        loop {
            let mut commands = redis::pipe();
            tokio::select! {
                topics = changes.take() => {
                    for topic in &topics {
                        self.add_update(&mut commands, topic);
                    }
                }
                _ = pings.tick() => {
                    commands.cmd("PING");
                }
            }
            send(&mut writer, &commands).await?;
        }
    }

    /// Subscribes to a topic if it is watched, and unsubscribes if not.
    fn add_update(&self, commands: &mut Pipeline, topic: &Topic) {
        let channels = self.deployment.channels();
        let command = if self.deployment.watchers.is_watched(topic) {
            channels.subscribe()
        } else {
            channels.unsubscribe()
        };
        // One command's sharded channels must share a slot.
        for channel in self.channels(topic) {
            commands.cmd(command).arg(channel);
        }
    }

    /// The topic's channels in this primary's shards.
    fn channels(&self, topic: &Topic) -> Vec<String> {
        let (channels, shards) = (self.deployment.channels(), &self.source.shards);
        match topic {
            Topic::Game { tenant, id } if shards.contains(&Shard::of(*id)) => {
                vec![channels.game(tenant, *id)]
            }
            Topic::Player(player) if shards.contains(&Shard::of_player(*player)) => {
                vec![channels.player(*player)]
            }
            Topic::Game { .. } | Topic::Player(_) => Vec::new(),
            Topic::Tenant(tenant) => shards
                .iter()
                .map(|&shard| channels.tenant(tenant, shard))
                .collect(),
        }
    }
}

async fn send(writer: &mut (impl AsyncWrite + Unpin), commands: &Pipeline) -> RedisResult<()> {
    writer.write_all(&commands.get_packed_pipeline()).await?;
    Ok(writer.flush().await?)
}

/// A slot that has moved is no refusal: the routes will soon say where it went.
fn is_refusal(error: &RedisError) -> bool {
    use ServerErrorKind::{Ask, ClusterDown, Moved};
    !is_broken(error) && !matches!(error.kind(), ErrorKind::Server(Moved | Ask | ClusterDown))
}
