//! Following a tenant's feed.
//!
//! A follower who is where the shared reader's next batch begins takes that batch. Any other reads
//! the store for itself, up to the end of a shared batch, and is in step from there.

use std::sync::Arc;
use std::time::Instant;

use super::broadcasts::{STORE_RETRY, Subscription};
use super::feed_batch::{self, FeedBatch, FeedBatches};
use super::feed_reader::FeedReaders;
use crate::service::access::IdentitySource;
use crate::service::shared::bulk::Bulk;
use crate::service::shared::error::ServiceError;
use crate::service::shared::metrics::Metrics;
use crate::store::{FeedOffsets, Store};

pub struct Feeds {
    pub store: Arc<dyn Store>,
    pub readers: Arc<FeedReaders>,
    pub batches: Arc<FeedBatches>,
    pub identity: Arc<IdentitySource>,
    pub bulk: Arc<Bulk>,
    pub metrics: Arc<Metrics>,
}

pub struct FeedWatch {
    feeds: Arc<Feeds>,
    tenant: Arc<str>,
    batches: Subscription<FeedBatch>,
    /// Where the follower is.
    offsets: FeedOffsets,
    /// When the store was last seen to reach that far.
    offsets_seen_at: Instant,
    mode: Mode,
}

#[derive(Clone)]
enum Mode {
    /// Waiting for the shared reader.
    Sharing,
    /// Reading alone, to the end of the feed or until the shared reader is heard from.
    Alone,
    /// Reading alone, up to the end of this shared batch.
    Joining(Arc<FeedBatch>),
}

impl Feeds {
    /// Follows from the cursor, or else from now.
    pub async fn follow(
        self: &Arc<Self>,
        tenant: &str,
        cursor: Option<&str>,
    ) -> Result<FeedWatch, ServiceError> {
        let offsets = match cursor {
            None => self.store.feed_end(tenant).await?.offsets,
            Some(cursor) => {
                let offsets =
                    feed_batch::read_cursor(&*self.identity.get().await?, tenant, cursor)?;
                if self.store.feed(tenant, &offsets, 1).await?.is_none() {
                    return Err(ServiceError::CursorExpired);
                }
                offsets
            }
        };
        let tenant = tenant.into();
        let end = cursor.is_none().then(|| offsets.clone());
        let mut batches = self.readers.subscribe(&tenant, end);
        // Its games may have been deleted since, so it isn't passed on.
        batches.missed = None;
        Ok(FeedWatch {
            feeds: self.clone(),
            tenant,
            batches,
            offsets,
            offsets_seen_at: Instant::now(),
            mode: Mode::Alone,
        })
    }
}

impl FeedWatch {
    /// Resumes after the last batch that [`next`](Self::next) gave.
    pub async fn cursor(&self) -> Result<String, ServiceError> {
        let identity = self.feeds.identity.get().await?;
        Ok(feed_batch::write_cursor(
            &identity,
            &self.tenant,
            &self.offsets,
        ))
    }

    /// Waits for the next Updates, through any outage of the store. `None` ends the stream.
    pub async fn next(&mut self) -> Result<Option<Arc<FeedBatch>>, ServiceError> {
        loop {
            let shared = match self.mode {
                Mode::Sharing => match self.batches.next().await {
                    Some(batch) => Some(batch),
                    None => return Ok(None),
                },
                Mode::Alone => self.batches.try_next(),
                Mode::Joining(_) => None,
            };
            let batch = match shared {
                Some(batch) if batch.from == self.offsets => {
                    self.step_to_end_of(&batch);
                    batch
                }
                Some(batch) => {
                    self.head_for(batch);
                    continue;
                }
                None => Box::pin(self.read_alone()).await?,
            };
            if !batch.items.is_empty() {
                return Ok(Some(batch));
            }
        }
    }

    fn step_to_end_of(&mut self, shared: &FeedBatch) {
        self.offsets = shared.to.clone();
        self.offsets_seen_at = shared.read_at;
        self.mode = Mode::Sharing;
    }

    /// Decides what to do about a shared batch that doesn't begin where the follower is.
    fn head_for(&mut self, shared: Arc<FeedBatch>) {
        let ends_ahead = shared
            .to
            .iter()
            .zip(&self.offsets)
            .all(|(theirs, ours)| theirs >= ours);
        if ends_ahead {
            self.mode = Mode::Joining(shared);
        } else if shared.read_at > self.offsets_seen_at {
            // The shared reader lags, or a failover has lost the entries that the follower had.
            self.mode = Mode::Alone;
        }
    }

    async fn read_alone(&mut self) -> Result<Arc<FeedBatch>, ServiceError> {
        let batch = loop {
            match self.read_on_bulk_thread().await {
                Err(error) if error.is_transient() => {
                    self.feeds.metrics.count_error(&error);
                    tokio::time::sleep(STORE_RETRY).await;
                }
                result => break result?,
            }
        };
        self.offsets = batch.to.clone();
        self.offsets_seen_at = Instant::now();
        match self.mode.clone() {
            Mode::Joining(shared) if batch.to == shared.to => self.step_to_end_of(&shared),
            // What is missing may be in a shard that is down, so it must not be stepped over.
            Mode::Joining(_) if !batch.has_advanced() => self.mode = Mode::Alone,
            Mode::Alone if !batch.has_advanced() => self.mode = Mode::Sharing,
            _ => {}
        }
        Ok(Arc::new(batch))
    }

    async fn read_on_bulk_thread(&self) -> Result<FeedBatch, ServiceError> {
        let tenant = self.tenant.clone();
        let from = self.offsets.clone();
        let until = match &self.mode {
            Mode::Joining(shared) => Some(shared.to.clone()),
            Mode::Sharing | Mode::Alone => None,
        };
        let batches = self.feeds.batches.clone();
        let read = async move || batches.read(&tenant, from, until.as_ref()).await;
        self.feeds.bulk.run_batch(&self.tenant, read).await
    }
}
