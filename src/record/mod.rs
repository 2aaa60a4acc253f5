//! A game as one string of bytes. `docs/storage.md` describes the format.
//!
//! ```text
//! format | revision | where the head starts | origin | log | head | padding
//! ```
//! Until a player is renamed or erased, the origin stays and the log only grows. The head holds the
//! present state, so that a move costs the same at any ply.

mod bookkeeping;
mod chess_layout;
mod codec;
mod etag;
mod event_layout;
mod extensions;
mod format;
mod game_layout;
mod head;
mod log;
mod origin;
mod past;
mod rewriting;
#[cfg(test)]
pub mod tests;

use std::ops::Range;
use std::sync::Arc;

pub use bookkeeping::{Bookkeeping, PendingDelivery, Receipt, Timer, TimerKind};
use bytes::Bytes;
pub use codec::{Codec, Unreadable};
pub use etag::Etag;
use format::Format;
use head::Head;
pub use log::{History, Update, UpdateRef};
pub use origin::{Origin, Signer};
pub use past::{LONG_LOG_BYTES, Replay};

use crate::game::{AppliedEvent, Game, Moment};
use crate::id::GameId;

/// The format, eight bytes of revision, and four that say where the head starts.
const PREFIX_LENGTH: usize = 13;

/// More than nearly any change adds to a record, so that writing one allocates once.
const ROOM_TO_GROW: usize = 160;

#[derive(Debug)]
pub struct Record {
    pub id: GameId,
    pub origin: Arc<Origin>,
    pub etag: Etag,
    pub game: Game,
    pub bookkeeping: Bookkeeping,
    format: Format,
    bytes: Bytes,
    /// Where in `bytes` the log is.
    log: Range<usize>,
}

/// What a record's next revision is made of. With no events the version stays.
pub struct Revision<'a> {
    pub game: Game,
    pub events: &'a [AppliedEvent],
    pub receipt: Option<Receipt>,
    pub bookkeeping: Bookkeeping,
}

impl Record {
    /// The record before the game's first change, to be revised and never stored.
    pub fn blank(id: GameId, origin: Origin) -> Self {
        let mut bytes = vec![0; PREFIX_LENGTH];
        origin.write(&mut bytes);
        Self {
            id,
            etag: Etag::before_creation(id),
            game: Game::new(origin.setup.clone(), origin.created_at()),
            origin: Arc::new(origin),
            bookkeeping: Bookkeeping::default(),
            format: Format::Two,
            log: bytes.len()..bytes.len(),
            bytes: bytes.into(),
        }
    }

    /// `None` for a [`tombstone`].
    pub fn read(id: GameId, bytes: Bytes) -> Result<Option<Self>, Unreadable> {
        let input = &mut &bytes[..];
        let format = Format::decode(input)?;
        let _revision = <[u8; 8]>::decode(input)?;
        let head_start = u32::from_le_bytes(Codec::decode(input)?) as usize;
        if head_start == 0 && input.is_empty() {
            return Ok(None);
        }

        let origin = Origin::read(input).map_err(|error| format.explain(error))?;
        let log = bytes.len() - input.len()..head_start;
        if log.is_empty() || head_start > bytes.len() {
            return Err(Unreadable::Damaged);
        }
        let head =
            Head::read(&origin, &bytes[head_start..]).map_err(|error| format.explain(error))?;

        Ok(Some(Self {
            id,
            origin: Arc::new(origin),
            etag: head.etag,
            game: head.game,
            bookkeeping: head.bookkeeping,
            format,
            bytes,
            log,
        }))
    }

    pub fn revise(&self, revision: Revision) -> Self {
        let Revision {
            game,
            events,
            receipt,
            bookkeeping,
        } = revision;

        let mut bytes = Vec::with_capacity(self.bytes.len() + ROOM_TO_GROW);
        bytes.extend_from_slice(&self.bytes[..self.log.end]);
        let etag = log::append(&mut bytes, self.etag, self.game.updated_at, events, receipt);
        let log = self.log.start..bytes.len();

        let head = Head {
            game,
            etag,
            bookkeeping,
        };
        head.write(&mut bytes);
        bytes[..PREFIX_LENGTH].copy_from_slice(&prefix(log.end));

        // Redis can patch a record only if it doesn't shrink. A finished game is seldom written again.
        if !head.game.is_finished() && bytes.len() < self.bytes.len() {
            bytes.resize(self.bytes.len(), 0);
        }

        Self {
            id: self.id,
            origin: self.origin.clone(),
            etag,
            game: head.game,
            bookkeeping: head.bookkeeping,
            format: Format::Two,
            bytes: bytes.into(),
            log,
        }
    }

    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    pub fn is_same_revision(&self, other: &Self) -> bool {
        self.bytes[..PREFIX_LENGTH] == other.bytes[..PREFIX_LENGTH]
    }

    /// The bytes that [`Self::revise`] leaves as they are: the origin and the log so far.
    pub fn lasting_bytes(&self) -> Range<usize> {
        PREFIX_LENGTH..self.log.end
    }

    /// When the game last changed in a way that restarts its retention.
    pub fn last_activity(&self) -> Moment {
        self.bookkeeping.last_activity_in(&self.game)
    }

    pub fn tenant(&self) -> Option<&str> {
        self.origin.tenant.as_deref()
    }
}

/// What stays of a deleted game whose creation could be repeated, so that the repeat doesn't revive it.
pub fn tombstone() -> Bytes {
    Bytes::copy_from_slice(&prefix(0))
}

/// The revision is random, so that one lost in a failover is never mistaken for its successor.
fn prefix(head_start: usize) -> [u8; PREFIX_LENGTH] {
    let mut prefix = [0; PREFIX_LENGTH];
    prefix[0] = Format::Two as u8;
    prefix[1..9].copy_from_slice(&rand::random::<u64>().to_le_bytes());
    prefix[9..].copy_from_slice(&(head_start as u32).to_le_bytes());
    prefix
}
