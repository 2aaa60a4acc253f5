//! An instance's guesses at what the store holds, which let most moves commit with no read.
//!
//! The busiest games are kept decoded. An ongoing game that is crowded out of those keeps its
//! bytes, which take a third of the room and are quicker to decode than to fetch.

use std::sync::Arc;

use bytes::Bytes;
use quick_cache::sync::Cache;
use quick_cache::{DefaultHashBuilder, Lifecycle, Weighter};

use crate::id::GameId;
use crate::record::Record;
use crate::service::shared::error::ServiceError;
use crate::store::LARGE_RECORD_BYTES;

const DECODED_BYTES: u64 = 12 << 20;
const EXPECTED_DECODED_GAMES: usize = 8192;
const ENCODED_BYTES: u64 = 64 << 20;
const EXPECTED_ENCODED_GAMES: usize = 65_536;

pub struct RecordCache {
    decoded: Cache<GameId, Arc<Record>, Size, DefaultHashBuilder, Encoded>,
    encoded: Encoded,
}

#[derive(Clone)]
struct Encoded(Arc<Cache<GameId, Bytes, Size>>);

impl RecordCache {
    pub fn new() -> Self {
        let encoded = Cache::with_weighter(EXPECTED_ENCODED_GAMES, ENCODED_BYTES, Size);
        let encoded = Encoded(Arc::new(encoded));
        let decoded = Cache::with(
            EXPECTED_DECODED_GAMES,
            DECODED_BYTES,
            Size,
            DefaultHashBuilder::default(),
            encoded.clone(),
        );
        Self { decoded, encoded }
    }

    pub(super) fn get(&self, id: GameId) -> Option<Arc<Record>> {
        if let Some(record) = self.decoded.get(&id) {
            return Some(record);
        }
        // Whoever asks goes on to commit or confirm, and so puts the game back.
        let (_, bytes) = self.encoded.0.remove(&id)?;
        Record::read(id, bytes).ok()?.map(Arc::new)
    }

    /// Takes in what the store holds for a game, decoding it only if it is new to us.
    pub(super) fn refresh(
        &self,
        id: GameId,
        stored: Option<Bytes>,
    ) -> Result<Arc<Record>, ServiceError> {
        if let Some(cached) = self.decoded.peek(&id)
            && stored.as_ref() == Some(cached.bytes())
        {
            return Ok(cached);
        }
        self.remove(id);
        let bytes = stored.ok_or(ServiceError::GameNotFound)?;
        let record = Record::read(id, bytes)?.ok_or(ServiceError::GameNotFound)?;
        // A finished game is kept too, so that a crowd who read it hold one copy.
        let record = Arc::new(record);
        self.decoded.insert(id, record.clone());
        Ok(record)
    }

    /// Takes in a record that this instance has just committed.
    pub(super) fn insert(&self, record: &Arc<Record>) {
        // A finished game will hardly be acted on again, and would crowd out those that are.
        if record.game.is_finished() {
            self.remove(record.id);
        } else {
            self.decoded.insert(record.id, record.clone());
        }
    }

    pub(super) fn remove(&self, id: GameId) {
        self.decoded.remove(&id);
        self.encoded.0.remove(&id);
    }
}

impl Lifecycle<GameId, Arc<Record>> for Encoded {
    type RequestState = ();

    /// Unlike `on_evict`, this isn't called for a record that a newer one replaces.
    fn before_evict(&self, _: &mut (), id: &GameId, record: &mut Arc<Record>) {
        // The store keeps a copy of each large record.
        if !record.game.is_finished() && record.bytes().len() <= LARGE_RECORD_BYTES {
            // A copy, since the record's own bytes have room to grow.
            self.0.insert(*id, Bytes::copy_from_slice(record.bytes()));
        }
    }
}

#[derive(Clone)]
struct Size;

impl Weighter<GameId, Arc<Record>> for Size {
    /// The bytes, half as much again for what is decoded from them, and the fixed parts.
    fn weight(&self, _: &GameId, record: &Arc<Record>) -> u64 {
        (record.bytes().len() * 3 / 2 + size_of::<Record>() + 768) as u64
    }
}

impl Weighter<GameId, Bytes> for Size {
    /// The bytes, and the cache's own entry.
    fn weight(&self, _: &GameId, bytes: &Bytes) -> u64 {
        bytes.len() as u64 + 128
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::tests::{chance, records};

    #[test]
    fn games_that_are_crowded_out_are_still_guessed_until_they_are_removed() {
        let sample = records(&chance::random_table(1)).swap_remove(0);
        assert!(!sample.game.is_finished());
        let ids: Vec<_> = (0..30_000_u128).map(|n| GameId(n.to_le_bytes())).collect();

        let cache = RecordCache::new();
        for &id in &ids {
            let record = Record::read(id, sample.bytes().clone()).unwrap().unwrap();
            cache.insert(&Arc::new(record));
        }
        assert!(cache.decoded.len() < ids.len() / 2);

        let (removed, kept) = ids.split_at(ids.len() / 2);
        for &id in removed {
            cache.remove(id);
            assert!(cache.get(id).is_none());
        }
        for &id in kept {
            assert_eq!(cache.get(id).unwrap().game, sample.game);
        }
    }
}
