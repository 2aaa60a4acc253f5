//! The origin: what is fixed when a game is created. It stands before the log.

use std::sync::Arc;

use super::codec::{Codec, Unreadable, fields, variants};
use super::extensions::{Block, extensions, read_block};
use crate::game::{
    Bonus, ClockStart, Colors, Invitation, Invited, Moment, Period, Player, Rules, Schedule, Setup,
    TimeControl, Timing, Visibility,
};
use crate::id::GameId;

/// The byte that names the signer holds these flags.
const SIGNED_BY_OPERATOR: u8 = 0b01;
const HAS_EXTENSIONS: u8 = 0b10;

#[derive(Debug, PartialEq, Eq)]
pub struct Origin {
    /// Microseconds, so that games created in one millisecond still list in order.
    pub created_micros: u64,
    pub tenant: Option<String>,
    /// Goes into the game's tokens.
    pub nonce: [u8; 8],
    pub signer: Signer,
    pub setup: Arc<Setup>,
}

/// Whose secret signs the game's tokens.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signer {
    Store,
    Operator,
}

impl Origin {
    pub fn created_at(&self) -> Moment {
        Moment((self.created_micros / 1000).cast_signed())
    }

    pub(super) fn write(&self, out: &mut Vec<u8>) {
        let extensions = Block::of(&*self.setup);
        let mut flags = 0;
        if self.signer == Signer::Operator {
            flags |= SIGNED_BY_OPERATOR;
        }
        if !extensions.is_empty() {
            flags |= HAS_EXTENSIONS;
        }

        self.created_micros.encode(out);
        self.tenant.encode(out);
        self.nonce.encode(out);
        flags.encode(out);
        self.setup.encode(out);
        if !extensions.is_empty() {
            extensions.write(out);
        }
    }

    pub(super) fn read(input: &mut &[u8]) -> Result<Self, Unreadable> {
        let created_micros = Codec::decode(input)?;
        let tenant = Codec::decode(input)?;
        let nonce = Codec::decode(input)?;

        let flags = u8::decode(input)?;
        if flags & !(SIGNED_BY_OPERATOR | HAS_EXTENSIONS) != 0 {
            return Err(Unreadable::Damaged);
        }
        let signer = if flags & SIGNED_BY_OPERATOR != 0 {
            Signer::Operator
        } else {
            Signer::Store
        };

        let mut setup = Setup::decode(input)?;
        if flags & HAS_EXTENSIONS != 0 {
            read_block(&mut setup, input)?;
        }
        Ok(Self {
            created_micros,
            tenant,
            nonce,
            signer,
            setup: Arc::new(setup),
        })
    }
}

fields!(Setup {
    players,
    reference,
    start,
    language,
    rules,
    lot,
    timing,
    tags
} default {
    first_move_within,
    lag_allowance,
    remind_before,
    invitation,
    labels,
    tags_are_added,
    rematch_of,
    visibility,
    starts_at,
    max_per_move
});
extensions!(Setup {
    1 => first_move_within,
    2 => lag_allowance,
    3 => remind_before,
    4 => invitation,
    5 => labels,
    6 => tags_are_added,
    7 => rematch_of,
    8 => rules.rematch,
    9 => visibility,
    10 => starts_at,
    11 => max_per_move,
    12 => rules.draw_from_move,
});

fields!(Player { id, name });
fields!(Rules { strict, takebacks } default { rematch, draw_from_move });
fields!(Invitation {
    seats,
    expires_in,
    colors
});
variants!(Invited { 0 => Nobody, 1 => Holder, 2 => Anyone });
variants!(open Visibility { 0 => Link, 1 => WhenFinished, 2 => Private });
variants!(Colors { 0 => AsGiven, 1 => Random, 2 => Lot });
fields!(Timing {
    controls,
    start,
    leave
});
variants!(ClockStart { 0 => FirstMove, 1 => Now });
fields!(TimeControl { spelling, schedule });
variants!(Schedule { 0 => PerMove(time), 1 => Periods { earlier, last } });
fields!(Period { moves, time, bonus });
variants!(Bonus { 0 => None, 1 => Increment(time), 2 => Delay(time) });

impl Codec for GameId {
    fn encode(&self, out: &mut Vec<u8>) {
        self.0.encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        Codec::decode(input).map(Self)
    }
}
