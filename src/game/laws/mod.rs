//! The Laws, a file for each part. This one hands each action to its rule.

mod adjournment;
mod admission;
mod arbiter;
mod beginning;
mod claims;
mod conditional;
mod deadlines;
mod endings;
mod first_moves;
mod invitations;
mod lag;
mod leave;
mod moving;
mod offers;
mod outages;
mod players;
mod reminders;
mod reopening;
mod takeback;
mod touch;

pub use beginning::{WaitingFor, begin};
pub use conditional::{MAX_LINE_PLIES, MAX_LINES};
pub use deadlines::{abandon, examine, settle};
pub use lag::MAX_LAG_ALLOWANCE;
pub use leave::check_end_of_leave;
pub use outages::{Gap, Outage};
pub use players::PlayerEdit;
pub use reminders::MAX_REMINDERS;

use super::decision::{Decision, refuse};
use super::{
    Action, ActionRequest, Actor, Decided, Evidence, Game, HiddenState, Moment, RefusalKind,
    Undecided, messages,
};
use crate::chess::Color;

/// Judges a request on a game that has been [`examine`]d, and [`settle`]d up to `now`.
pub fn decide(
    game: &Game,
    hidden: &HiddenState,
    request: &ActionRequest,
    now: Moment,
    evidence: &dyn Evidence,
) -> Result<Decided, Undecided> {
    admission::check_request(game, request)?;

    let mut decision = Decision::open(game, hidden, now, evidence);
    match request.actor {
        Actor::Player(color) => decision.player_acts(color, &request.action)?,
        Actor::Arbiter => decision.arbiter_acts(&request.action)?,
    }

    admission::check_action_limit(game, request.actor, &decision.events)?;
    admission::check_note_limit(request, evidence)?;
    Ok(decision.close())
}

impl Decision<'_> {
    fn player_acts(&mut self, color: Color, action: &Action) -> Result<(), Undecided> {
        self.require_time_for_action(color, action)?;
        match *action {
            Action::Join(ref joiner) => self.join(color, joiner),
            Action::DeclineInvitation => self.decline_invitation(color),
            Action::ChooseColor(chosen) => self.choose_color(color, chosen),
            Action::Move {
                ref typed,
                offer_draw,
                think_time,
                ref note,
            } => self.make_move(color, typed, offer_draw, think_time, note.as_deref()),
            Action::Touch(square) => self.touch(color, square),
            Action::Adjust(square) => self.adjust(color, square),
            Action::Resign => self.resign(color),
            Action::Abort => self.abort(Actor::Player(color)),
            Action::OfferDraw => self.offer_draw(color),
            Action::OfferTakeback => self.offer_takeback(color),
            Action::OfferAdjournment { resume_at } => self.offer_adjournment(color, resume_at),
            Action::Accept(kind) => self.accept(color, kind),
            Action::Decline(kind) => self.decline(color, kind),
            Action::ClaimDraw {
                claim,
                ref intended,
            } => self.claim_draw(color, claim, intended.as_ref()),
            Action::Seal(ref typed) => self.seal(color, typed),
            Action::AskToResume => self.ask_to_resume(color),
            Action::StartLeave { until } => self.start_leave(color, until),
            Action::EndLeave => self.end_leave(color),
            Action::PlaceClock(side) => self.place_clock(Actor::Player(color), side),
            Action::SetConditionalMoves(ref lines) => self.set_lines(color, lines),
            Action::DropConditionalMoves => self.drop_lines(color),
            Action::Rule { .. } => {
                refuse(RefusalKind::Forbidden, messages::rulings_by_arbiter_only())
            }
        }
    }

    fn arbiter_acts(&mut self, action: &Action) -> Result<(), Undecided> {
        match *action {
            Action::Abort => self.abort(Actor::Arbiter),
            Action::PlaceClock(side) => self.place_clock(Actor::Arbiter, side),
            Action::Rule { ruling, ref note } => self.rule(ruling, note.clone()),
            _ => refuse(RefusalKind::Forbidden, messages::players_only()),
        }
    }
}
