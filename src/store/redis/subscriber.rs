//! A replica's one pub/sub connection, subscribed to just what its clients watch.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::try_join_all;
use redis::aio::PubSubSink;
use redis::{ErrorKind, RedisResult, Value};
use tokio::time::{interval, sleep, timeout};

use super::deployment::{Deployment, no_primary};
use super::keys::Shard;
use super::node::{CONNECT_TIMEOUT, REPLY_TIMEOUT};
use crate::store::Topic;
use crate::store::hub::Hub;

const RETRY: Duration = Duration::from_millis(200);
const CHECK: Duration = Duration::from_secs(1);

pub async fn run(deployment: Arc<Deployment>) {
    loop {
        if let Err(error) = listen(&deployment).await {
            tracing::debug!(%error, "the pub/sub connection is down");
        }
        deployment.hub.set_subscriber(false);
        sleep(RETRY).await;
    }
}

/// Any one server will do, since a cluster passes each message to all of them.
async fn listen(deployment: &Deployment) -> RedisResult<()> {
    let place = || (deployment.primary(Shard::FIRST), deployment.generation());
    let (hub, began_at) = (&deployment.hub, place());
    let client = deployment.target.client(began_at.0.as_deref().ok_or_else(no_primary)?)?;
    let (mut sink, mut messages) = within(CONNECT_TIMEOUT, client.get_async_pubsub()).await?.split();
    hub.set_subscriber(true);

    let waking = async {
        while let Some(message) = messages.next().await {
            let pattern = message.get_pattern::<Option<String>>().ok().flatten();
            hub.wake(&Topic(pattern.unwrap_or_else(|| message.get_channel_name().into())));
        }
    };
    let following = async {
        let mut check = interval(CHECK);
        while place() == began_at {
            let changes = hub.take_changes().into_iter().map(|(topic, on)| follow(hub, sink.clone(), topic, on));
            within(REPLY_TIMEOUT, try_join_all(changes)).await?;
            tokio::select! {
                () = hub.changed.notified() => {}
                _ = check.tick() => drop(within(REPLY_TIMEOUT, sink.ping::<Value>()).await?),
            }
        }
        Ok(())
    };
    tokio::select! {
        () = waking => Ok(()),
        ended = following => ended,
    }
}

async fn follow(hub: &Hub, mut sink: PubSubSink, topic: Topic, watched: bool) -> RedisResult<()> {
    match (watched, topic.is_pattern()) {
        (true, false) => sink.subscribe(&topic.0).await?,
        (true, true) => sink.psubscribe(&topic.0).await?,
        (false, false) => sink.unsubscribe(&topic.0).await?,
        (false, true) => sink.punsubscribe(&topic.0).await?,
    }
    // Whatever was published before the subscription took hold was missed.
    hub.wake(&topic);
    Ok(())
}

async fn within<T>(limit: Duration, work: impl Future<Output = RedisResult<T>>) -> RedisResult<T> {
    timeout(limit, work).await.map_err(|_| (ErrorKind::Io, "timed out"))?
}
