//! The production store: Redis or Valkey, standalone or under Sentinel or Cluster.
//!
//! [`keys`] names every key. A command goes from the [`router`], which picks its server, through
//! the thread's [`pool`] to a [`connection`]. [`discovery`] finds out which servers are primaries,
//! and the [`deployment`] remembers that for all threads. [`inspection`] keeps writes from a server
//! that could lose them, and [`replication`] waits for its replicas.

mod channels;
mod commit;
mod connection;
mod deployment;
mod discovery;
mod fan_out;
mod feed;
mod heartbeat;
mod inspection;
mod keys;
mod last_replica;
mod loading;
mod players;
mod poll_script;
mod pool;
mod preflight;
mod queues;
mod readiness;
mod replication;
mod router;
mod safety;
mod script;
mod scripts;
mod server_info;
mod standbys;
mod subscriber;
mod target;
mod tls;
mod transport;
mod verdicts;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use async_trait::async_trait;
use bytes::Bytes;
use deployment::Deployment;
use futures_util::future::try_join_all;
use keys::Shard;
use loading::Loader;
use players::Existing;
use pool::ConnectionPool;
use redis::{RedisError, cmd, from_redis_value};
use router::Router;
pub use target::Target;
use tokio::task::spawn_local;

use super::{
    Claimed, Commit, Committed, Durability, Entry, FeedEnd, FeedEntry, FeedOffsets, KeyNonce, List,
    PlayerDigest, Polled, Queue, ScanPage, Spending, Store, StoredNonce, Topic, Unavailable,
    Uptime, Watch, list,
};
use crate::game::Moment;
use crate::id::GameId;

thread_local! {
    /// A connection is driven by the thread that made it, so each thread has its own.
    static ROUTER: RefCell<Option<Rc<Router>>> = const { RefCell::new(None) };
}

pub struct Redis {
    deployment: Arc<Deployment>,
    loader: Loader,
}

impl From<RedisError> for Unavailable {
    fn from(error: RedisError) -> Self {
        Self(format!("Redis: {error}"))
    }
}

impl Redis {
    /// Checks the settings against the servers, and starts the work that all threads rely on.
    pub async fn open(target: &Target, durability: Durability) -> Result<Self, String> {
        let deployment = Arc::new(Deployment::new(target.clone(), durability)?);
        preflight::check(&Router::new(deployment.clone())).await?;

        spawn_local(subscriber::run(deployment.clone()));
        spawn_local(discovery::run(ConnectionPool::new(deployment.clone())));
        inspection::start(&deployment);
        Ok(Self {
            deployment,
            loader: Loader::new(),
        })
    }

    fn router(&self) -> Rc<Router> {
        ROUTER.with_borrow_mut(|router| match router {
            Some(ours) if Arc::ptr_eq(&ours.pool.deployment, &self.deployment) => ours.clone(),
            _ => router
                .insert(Rc::new(Router::new(self.deployment.clone())))
                .clone(),
        })
    }
}

#[async_trait(?Send)]
impl Store for Redis {
    async fn check_ready(&self) -> Result<(), Unavailable> {
        Ok(readiness::check(&self.router()).await?)
    }

    async fn time(&self) -> Result<i64, Unavailable> {
        let (seconds, micros): (i64, i64) = self.router().query(Shard::FIRST, &cmd("TIME")).await?;
        Ok(seconds * 1_000_000 + micros)
    }

    async fn identity(&self) -> Result<Option<Vec<u8>>, Unavailable> {
        let mut get = cmd("GET");
        get.arg(keys::identity());
        Ok(self.router().query(Shard::FIRST, &get).await?)
    }

    async fn swap_identity(&self, old: Option<&[u8]>, new: &[u8]) -> Result<Vec<u8>, Unavailable> {
        let mut call = scripts::SWAP.with_keys(&[keys::identity()]);
        call.arg(old.unwrap_or_default()).arg(new);
        let stored = self.router().write_durably(Shard::FIRST, &call).await?;
        Ok(from_redis_value(stored).map_err(RedisError::from)?)
    }

    async fn load(&self, id: GameId) -> Result<Option<Bytes>, Unavailable> {
        self.loader.load(&self.router(), id).await
    }

    async fn commit(&self, commit: Commit) -> Result<Committed, Unavailable> {
        commit::commit(&self.router(), &self.loader, &commit).await
    }

    async fn wait_for_replicas(
        &self,
        id: GameId,
        record: Option<&[u8]>,
    ) -> Result<(), Unavailable> {
        commit::wait_for_replicas(&self.router(), id, record).await
    }

    async fn key_nonce(&self, player: PlayerDigest) -> Result<StoredNonce, Unavailable> {
        Ok(players::nonce(&self.router(), player).await?)
    }

    async fn set_key_nonce(
        &self,
        player: PlayerDigest,
        nonce: KeyNonce,
    ) -> Result<(), Unavailable> {
        players::set_nonce(&self.router(), player, nonce, Existing::Replace).await?;
        Ok(())
    }

    async fn key_nonce_or(
        &self,
        player: PlayerDigest,
        proposal: KeyNonce,
    ) -> Result<KeyNonce, Unavailable> {
        Ok(players::set_nonce(&self.router(), player, proposal, Existing::Keep).await?)
    }

    async fn list_revocations(&self) -> Result<(), Unavailable> {
        Ok(players::list_revocations(&self.router()).await?)
    }

    async fn was_emptied(&self) -> bool {
        players::was_emptied(&self.router()).await
    }

    async fn standing_leave(&self, player: PlayerDigest) -> Result<Option<Moment>, Unavailable> {
        Ok(players::standing_leave(&self.router(), player).await?)
    }

    async fn set_standing_leave(
        &self,
        player: PlayerDigest,
        until: Option<Moment>,
    ) -> Result<(), Unavailable> {
        Ok(players::set_standing_leave(&self.router(), player, until).await?)
    }

    /// The cursor is a shard's index in one byte, and then Redis's own cursor in that shard.
    async fn scan(&self, cursor: Option<Vec<u8>>) -> Result<ScanPage, Unavailable> {
        let (mut index, redis_cursor) = match cursor.as_deref() {
            Some([index, rest @ ..]) => (*index, rest.try_into().map_or(0, u64::from_le_bytes)),
            _ => (0, 0),
        };
        let Some(shard) = Shard::at(index.into()) else {
            return Ok(ScanPage::default());
        };

        let (redis_cursor, found) = self
            .router()
            .scan(shard, &shard.pattern(), redis_cursor)
            .await?;
        let found = || found.iter().map(String::as_str);
        let mut page = ScanPage {
            ids: found().filter_map(keys::game_of_key).collect(),
            players: found().filter_map(keys::player_of_key).collect(),
            on_leave: found().filter_map(keys::player_of_leave_key).collect(),
            ..ScanPage::default()
        };
        if redis_cursor == 0 {
            let (revoked, is_complete) = players::revoked(&self.router(), shard).await?;
            page.players.extend(revoked);
            page.may_lack_players = !is_complete;
            index += 1;
        }
        page.next = Some([&[index], &redis_cursor.to_le_bytes()[..]].concat());
        Ok(page)
    }

    async fn list(
        &self,
        lists: &[List],
        before: Option<Entry>,
        limit: usize,
    ) -> Result<Vec<Entry>, Unavailable> {
        let before = before.unwrap_or(Entry::MAX);
        let read_shard = async |shard: Shard| {
            let mut call = scripts::LIST.with_keys(&[shard.list_index()]);
            call.arg(limit);
            for &list in lists {
                // ZRANGE offsets an exclusive bound with `(`, and an inclusive one with `[`.
                call.arg([b"(", &before.key(list)[..]].concat());
                call.arg([b"[", &list[..]].concat());
            }
            self.router().query::<Vec<Vec<u8>>>(shard, &call).await
        };

        let keys = try_join_all(Shard::all().map(read_shard)).await?.concat();
        let entries = keys.iter().filter_map(|key| Entry::from_key(key));
        Ok(list::newest(entries.collect(), limit))
    }

    async fn claim(
        &self,
        queue: &Queue,
        until: i64,
        lease: i64,
        limit: usize,
    ) -> Result<Claimed, Unavailable> {
        Ok(queues::claim(&self.router(), queue, until, lease, limit).await?)
    }

    async fn claim_one(
        &self,
        queue: &Queue,
        until: i64,
        lease: i64,
    ) -> Result<Option<GameId>, Unavailable> {
        Ok(queues::claim_one(&self.router(), queue, until, lease).await?)
    }

    async fn poll_deadlines(
        &self,
        now: Moment,
        lease: Moment,
        limit: usize,
    ) -> Result<Polled, Unavailable> {
        Ok(heartbeat::poll(&self.router(), now, lease, limit).await?)
    }

    async fn beat(&self, id: GameId, now: Moment) -> Result<(), Unavailable> {
        Ok(heartbeat::beat(&self.router(), Shard::of(id), now).await?)
    }

    fn last_uptime(&self, id: GameId) -> Uptime {
        self.deployment.heartbeats.get(Shard::of(id).index())
    }

    async fn earliest_heartbeat(&self) -> Result<Option<Moment>, Unavailable> {
        Ok(heartbeat::earliest(&self.router()).await?)
    }

    async fn feed_end(&self, tenant: &str) -> Result<FeedEnd, Unavailable> {
        Ok(feed::end(&self.router(), tenant).await?)
    }

    async fn feed(
        &self,
        tenant: &str,
        after: &FeedOffsets,
        limit: usize,
    ) -> Result<Option<Vec<FeedEntry>>, Unavailable> {
        Ok(feed::read(&self.router(), tenant, after, limit).await?)
    }

    async fn trim_feed(&self, tenant: &str, before: i64) -> Result<(), Unavailable> {
        Ok(feed::trim(&self.router(), tenant, before).await?)
    }

    async fn spend_allowance(
        &self,
        name: &str,
        amount: u32,
        allowance: u32,
        window: i64,
    ) -> Result<Spending, Unavailable> {
        let mut call = scripts::SPEND.with_keys(&[keys::allowance(name)]);
        call.arg(amount).arg(allowance).arg(window);
        // A resend may spend twice, which errs on the strict side.
        match self.router().query(Shard::FIRST, &call).await? {
            None => Ok(Spending::Allowed),
            Some(renews_in) => Ok(Spending::Refused { renews_in }),
        }
    }

    fn watch(&self, topic: Topic) -> Watch {
        self.deployment.watchers.watch(topic)
    }
}
