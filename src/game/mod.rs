//! The arbiter: (game, actor, action, now) gives events or a refusal.
//!
//! Deciding ([`laws`]) emits facts. Applying them ([`Game::apply`]) judges nothing, so a stored
//! game reads the same under every later version of the rules.

mod action;
mod apply;
mod audience;
mod clock;
mod decision;
mod event_message;
mod fact;
mod laws;
mod line;
pub mod messages;
mod outcome;
mod past;
mod past_credits;
mod pgn;
mod refusal;
mod rematch;
mod setup;
mod state;
#[cfg(test)]
pub mod tests;
mod time;
mod time_control;

pub use action::{Action, ActionRequest, Actor, Claim, ExpectedPosition, Reopening, Ruling};
pub use audience::{Audience, Visibility};
pub use clock::{Clock, ClockSide, Dial, Placed};
pub use decision::{Decided, Evidence, HiddenState, Need, Sealed, Undecided};
pub use fact::{AppliedEvent, By, DialReading, Event, Fact, OfferKind, Undo};
pub use laws::{
    Gap, MAX_LAG_ALLOWANCE, MAX_LINE_PLIES, MAX_LINES, MAX_REMINDERS, Outage, PlayerEdit,
    WaitingFor, abandon, begin, check_end_of_leave, decide, examine, settle,
};
pub use line::{ANY_MOVE, Line, LineEntry};
pub use outcome::{Outcome, Reason};
pub use past::Past;
use past_credits::OutageCredits;
pub use pgn::{is_own_tag, time_control_tag};
pub use refusal::{Refusal, RefusalKind};
pub use setup::{ClockStart, Colors, Invitation, Invited, Player, Rules, Setup, Timing};
pub use state::{Board, Game, Offer, Offers, Played, Status};
pub use time::{Moment, TimeSpan, TimeSpanError};
pub use time_control::{Bonus, Period, Schedule, TimeControl};
