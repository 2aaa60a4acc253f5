//! Giving back the time that an outage took from the player to move.
//!
//! The credit is dated at the outage's end. Only what comes after a game's latest change can concern
//! it, so no time is credited twice, and the game needs no list of its credits.

use super::lag::MAX_LAG_ALLOWANCE;
use crate::chess::Color;
use crate::game::decision::Decision;
use crate::game::{By, Fact, Game, Moment, TimeSpan};

/// Time for the player's client to find the service again.
const TIME_TO_RECONNECT: TimeSpan = TimeSpan::SECOND.times(3);

/// A stretch in which no move could be committed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub start: Moment,
    pub end: Moment,
}

impl Gap {
    /// A shorter time between two signs of life is no gap.
    pub const LONGEST_IGNORED: TimeSpan = TimeSpan(700);

    pub fn between(start: Moment, end: Moment) -> Option<Self> {
        if end - start > Self::LONGEST_IGNORED {
            Some(Self { start, end })
        } else {
            None
        }
    }
}

/// One gap, or several with too little between them for a client to count on getting through.
#[derive(Clone, Copy)]
pub struct Outage<'a> {
    pub start: Moment,
    pub end: Moment,
    gaps: &'a [Gap],
}

impl<'a> Outage<'a> {
    /// Gaps that add up to no more than this are no outage.
    pub const LONGEST_IGNORED: TimeSpan = TimeSpan::SECOND.times(2);

    /// Gaps that are further apart belong to different outages.
    pub const LONGEST_RESPITE: TimeSpan = TIME_TO_RECONNECT;

    /// An outage is skipped for a player who had more than this many times its length left.
    pub const NEGLIGIBLE_RATIO: i64 = 100;

    /// How much later than a player's own time their deadline may be.
    pub const REACH_MARGIN: TimeSpan = MAX_LAG_ALLOWANCE;

    /// The outages that these gaps make. Both come oldest first.
    pub fn among(gaps: &'a [Gap]) -> impl Iterator<Item = Self> {
        gaps.chunk_by(|earlier, later| later.start - earlier.end <= Self::LONGEST_RESPITE)
            .filter_map(Self::of)
    }

    /// The outage that ends with the last of these gaps.
    pub fn latest(gaps: &'a [Gap]) -> Option<Self> {
        let last = gaps.last()?;
        Self::among(gaps).find(|outage| outage.end == last.end)
    }

    fn of(gaps: &'a [Gap]) -> Option<Self> {
        let total: i64 = gaps.iter().map(|gap| (gap.end - gap.start).0).sum();
        let outage = Self {
            start: gaps.first()?.start,
            end: gaps.last()?.end,
            gaps,
        };
        (TimeSpan(total) > Self::LONGEST_IGNORED).then_some(outage)
    }

    /// No game whose deadline is later than this is owed a credit.
    pub fn reach(self) -> Moment {
        self.end + (self.end - self.start).times(Self::NEGLIGIBLE_RATIO) + Self::REACH_MARGIN
    }
}

/// What a game is owed for one outage.
#[derive(Clone, Copy)]
pub(super) struct Credit {
    /// The part of the outage that fell in the player's turn.
    pub lost: Gap,
    color: Color,
    clock: TimeSpan,
    wait: TimeSpan,
}

impl Game {
    /// The credit for the first outage that has begun by `now` and calls for one.
    pub(super) fn first_credit(&self, gaps: &[Gap], now: Moment) -> Option<Credit> {
        Outage::among(gaps)
            .filter(|outage| outage.start < now && outage.end > self.updated_at)
            .find_map(|outage| self.credit_for(outage))
    }

    fn credit_for(&self, outage: Outage) -> Option<Credit> {
        let lost = Gap {
            start: outage.start.max(self.updated_at),
            end: outage.end,
        };
        // A credit is dated at the end of a gap, so this outage has gone on since it gave one.
        let is_further_credit = outage.gaps.iter().any(|gap| gap.end == self.updated_at);

        // The last `grace` of a countdown isn't the player's own.
        let time_owed = |deadline: Option<Moment>, grace: TimeSpan| {
            let length = lost.end - lost.start;
            let left = deadline? - lost.start;
            if length.times(Outage::NEGLIGIBLE_RATIO) < left - grace {
                return None;
            }
            let to_reconnect = if is_further_credit {
                (TIME_TO_RECONNECT - left).max(TimeSpan::ZERO)
            } else {
                TIME_TO_RECONNECT
            };
            // A countdown stops when it has run out, so the outage can't have taken more than was left.
            Some(length.min(left) + to_reconnect)
        };
        let clock = time_owed(self.flag_falls_at(), self.setup.lag_allowance);
        let wait = time_owed(self.first_move_due_at(), TimeSpan::ZERO);
        clock.or(wait)?;

        Some(Credit {
            lost,
            color: self.awaited()?,
            clock: clock.unwrap_or_default(),
            wait: wait.unwrap_or_default(),
        })
    }
}

impl Decision<'_> {
    pub(super) fn give_credit(&mut self, credit: Credit) {
        let Credit {
            color, clock, wait, ..
        } = credit;
        self.emit(By::Service, Fact::OutageCredited { color, clock, wait });
    }
}
