//! What is said of each event and outcome. No message holds a user's text, so a bot can post it.

use super::{
    AppliedEvent, By, Colors, Fact, Game, OfferKind, Outcome, Played, TimeSpan, WaitingFor,
    messages,
};
use crate::chess::Color;
use crate::language::{Message, PlayedMove};
use crate::notation::MoveTexts;

impl AppliedEvent {
    pub fn message(&self) -> Message {
        self.message_with(self.played.as_ref().map(Played::texts))
    }

    /// For a caller that has written the event's move out already.
    pub fn message_with(&self, texts: Option<MoveTexts>) -> Message {
        // Read only for the events that players make.
        let player = match self.event.by {
            By::Player(color) => color,
            By::Arbiter | By::Service => Color::White,
        };
        match self.event.fact {
            Fact::Created => match self.waiting_for {
                None => messages::created(),
                Some(WaitingFor::Players(None)) => messages::created_with_invitation(),
                Some(WaitingFor::Players(Some(start))) => {
                    messages::created_with_invitation_for_later(start)
                }
                Some(WaitingFor::Start(start)) => messages::created_for_later(start),
            },
            Fact::Joined { .. } => messages::joined(player),
            Fact::Began { colors, .. } => match colors {
                Colors::AsGiven => messages::began(),
                Colors::Random => messages::began_with_random_colors(),
                Colors::Lot => messages::began_with_lot(),
            },
            Fact::ColorChosen(color) => messages::color_chosen(color),
            Fact::Moved { mv, .. } => {
                let san = texts.map_or_else(|| mv.to_string(), |it| it.san.as_str().into());
                messages::moved(player, PlayedMove(san))
            }
            Fact::Offered { kind, .. } => match kind {
                OfferKind::Draw => messages::draw_offered(player),
                OfferKind::Takeback if self.turn == player => {
                    messages::takeback_of_both_offered(player)
                }
                OfferKind::Takeback => messages::takeback_offered(player),
                OfferKind::Adjournment => messages::adjournment_offered(player),
            },
            Fact::Declined(kind) => messages::offer_declined(player, kind),
            Fact::ClaimRejected => messages::claim_rejected(player),
            Fact::TakenBack(ref undo) if self.event.by == By::Arbiter => {
                messages::taken_back_by_arbiter(undo.plies)
            }
            Fact::TakenBack(ref undo) if undo.plies == 1 => messages::taken_back(),
            Fact::TakenBack(_) => messages::both_taken_back(),
            Fact::Touched(square) => messages::touched(player, square),
            Fact::Adjusted(square) => messages::adjusted(player, square),
            Fact::SealingStarted { .. } => messages::sealing_started(),
            Fact::MoveSealed => messages::move_sealed(player),
            Fact::ReadyToResume(color) => messages::ready_to_resume(color),
            Fact::Paused { .. } => messages::paused(),
            Fact::Resumed => messages::resumed(),
            Fact::LeaveStarted(color) => messages::leave_started(color),
            Fact::LeaveStartedUntil(color, named) => {
                messages::leave_started_until(color, self.leave_ends_at.unwrap_or(named))
            }
            Fact::LeaveEnded(color) => messages::leave_ended(color),
            Fact::LeaveAdded(color, time) => messages::leave_added(color, time),
            Fact::Warned(color) => messages::warned(color),
            Fact::TimeAdded(color, time) => messages::time_added(color, time),
            Fact::TimeRemoved(color, time) => messages::time_removed(color, time),
            Fact::ClockPlaced(side) if self.event.by == By::Arbiter => {
                messages::clock_placed_by_arbiter(side)
            }
            Fact::ClockPlaced(side) => messages::clock_placed_by_black(side),
            Fact::OutageCredited { color, clock, .. } if clock > TimeSpan::ZERO => {
                messages::outage_credited(color, clock.roughly())
            }
            Fact::OutageCredited { color, wait, .. } => {
                messages::outage_credited_to_first_move(color, wait.roughly())
            }
            Fact::LowTime { color, remaining } => messages::low_time(color, remaining.roughly()),
            Fact::NoShow(color) => messages::no_show(color),
            Fact::PlayerRenamed(color) => messages::player_renamed(color),
            Fact::PlayerErased(color) => messages::player_erased(color),
            Fact::Finished(outcome) => self.message_for(outcome),
            Fact::OutcomeAmended(outcome) => messages::outcome_amended(outcome),
            Fact::Reopened { ref undo, .. } => match undo.plies {
                0 => messages::reopened(),
                plies => messages::reopened_earlier(plies),
            },
        }
    }

    /// For the outcome that this event gives.
    pub fn message_for(&self, outcome: Outcome) -> Message {
        outcome_message(outcome, self.waiting_for)
    }
}

impl Game {
    /// For the game's own outcome.
    pub fn message_for(&self, outcome: Outcome) -> Message {
        outcome_message(outcome, self.waiting_for())
    }
}

fn outcome_message(outcome: Outcome, waiting_for: Option<WaitingFor>) -> Message {
    if outcome == Outcome::ABORTED && matches!(waiting_for, Some(WaitingFor::Players(_))) {
        messages::invitation_withdrawn()
    } else {
        messages::outcome(outcome)
    }
}
