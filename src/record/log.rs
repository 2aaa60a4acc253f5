//! The log of changes, and the fold that gives any past version.
//!
//! A change is a header (milliseconds since the last change, and two flags), the receipt if it was
//! keyed, the number of events unless that is one, and the events.

use bytes::{Buf, Bytes};

use super::bookkeeping::Receipt;
use super::codec::{Codec, Unreadable};
use super::etag::Etag;
use super::event_layout::recognize_outage_credit;
use super::format::Format;
use crate::game::{AppliedEvent, Event, Fact, Game, Moment, TimeSpan};
use crate::id::GameId;

const HAS_RECEIPT: u64 = 0b10;
const HAS_SEVERAL_EVENTS: u64 = 0b01;
const TIME_SHIFT: u32 = 2;

/// One change, and the game after it.
#[derive(Clone, Debug, PartialEq)]
pub struct Update {
    pub id: GameId,
    pub etag: Etag,
    pub game: Game,
    pub events: Vec<AppliedEvent>,
}

/// An [`Update`] whose parts are borrowed.
#[derive(Clone, Copy)]
pub struct UpdateRef<'a> {
    pub id: GameId,
    pub etag: Etag,
    pub game: &'a Game,
    pub events: &'a [AppliedEvent],
}

impl<'a> From<&'a Update> for UpdateRef<'a> {
    fn from(update: &'a Update) -> Self {
        Self {
            id: update.id,
            etag: update.etag,
            game: &update.game,
            events: &update.events,
        }
    }
}

/// Appends the change that `events` make, if they make one, and gives the ETag after it.
pub(super) fn append(
    out: &mut Vec<u8>,
    etag: Etag,
    last_change: Moment,
    events: &[AppliedEvent],
    receipt: Option<Receipt>,
) -> Etag {
    let Some(first) = events.first() else {
        return etag;
    };

    let mut header = (first.at - last_change).0.cast_unsigned() << TIME_SHIFT;
    if receipt.is_some() {
        header |= HAS_RECEIPT;
    }
    if events.len() > 1 {
        header |= HAS_SEVERAL_EVENTS;
    }
    header.encode(out);
    if let Some(receipt) = receipt {
        receipt.encode(out);
    }

    let events_start = out.len();
    if events.len() > 1 {
        (events.len() as u64).encode(out);
    }
    for applied in events {
        applied.event.encode(out);
    }
    etag.next(first.at, events, &out[events_start..])
}

/// Whether the log's first change has a receipt.
pub(super) fn begins_with_a_receipt(mut log: &[u8]) -> Result<bool, Unreadable> {
    Ok(u64::decode(&mut log)? & HAS_RECEIPT != 0)
}

/// Walks a game's log, one version at a time.
pub struct History {
    format: Format,
    /// What is yet to be read.
    rest: Bytes,
    /// The receipt of the change in `update`.
    pub(super) receipt: Option<Receipt>,
    pub update: Update,
}

impl History {
    /// `start` is the game as the log before `rest` leaves it.
    pub(super) fn new(start: Update, format: Format, rest: Bytes) -> Self {
        Self {
            format,
            rest,
            receipt: None,
            update: start,
        }
    }

    /// Steps to the next version, if there is one.
    pub fn advance(&mut self) -> Result<bool, Unreadable> {
        if self.rest.is_empty() {
            return Ok(false);
        }
        let length = self
            .read_change()
            .map_err(|error| self.format.explain(error))?;
        self.rest.advance(length);
        Ok(true)
    }

    /// Goes on to this version, or to the end of the log, and keeps no events.
    pub fn skip_to(&mut self, version: u32) -> Result<(), Unreadable> {
        while self.update.game.version < version && self.advance()? {}
        self.update.events = Vec::new();
        Ok(())
    }

    /// Gives the number of bytes that the change takes.
    fn read_change(&mut self) -> Result<usize, Unreadable> {
        let input = &mut &self.rest[..];
        let header = u64::decode(input)?;
        self.receipt = if header & HAS_RECEIPT != 0 {
            Some(Receipt::decode(input)?)
        } else {
            None
        };
        let events_start = self.rest.len() - input.len();
        let count = if header & HAS_SEVERAL_EVENTS != 0 {
            u32::decode(input)?
        } else {
            1
        };

        let Update {
            etag, game, events, ..
        } = &mut self.update;
        game.open_change(game.updated_at + TimeSpan((header >> TIME_SHIFT).cast_signed()));
        events.clear();
        for index in 0..count {
            let mut event = Event::decode(input)?;
            if index == 0 {
                recognize_outage_credit(&mut event);
            }
            if let Fact::Moved { mv, .. } = event.fact
                && !game.position().can_replay(mv)
            {
                return Err(Unreadable::Damaged);
            }
            events.push(game.apply(event));
        }
        game.close_change(events);

        let end = self.rest.len() - input.len();
        *etag = etag.next(game.updated_at, events, &self.rest[events_start..end]);
        Ok(end)
    }
}
