//! The refusals that all actions share: what may be done in which status, and how often.

use crate::game::decision::refuse;
use crate::game::{
    Action, ActionRequest, Actor, AppliedEvent, Evidence, Fact, Game, OfferKind, Refusal,
    RefusalKind, Ruling, Status, Undecided, messages,
};
use crate::notation::fen;

const MAX_ACTIONS: u32 = 1000;
const MAX_NOTE_BYTES: usize = 64 << 10;

/// The checks come in the order that callers are promised.
pub(super) fn check_request(game: &Game, request: &ActionRequest) -> Result<(), Undecided> {
    let is_expected_fen = match &request.expected.fen {
        Some(text) => fen::describes(text, game.position())
            .map_err(|fault| Refusal::invalid("expected_fen", fault.message()))?,
        None => true,
    };
    if !can_follow_the_end(&request.action) {
        game.require_unfinished()?;
    }
    if request.outdated {
        return Err(Refusal::outdated().into());
    }
    if let Some(expected) = request.expected.ply
        && expected != game.ply()
    {
        return refuse(
            RefusalKind::StalePly,
            messages::stale_ply(game.ply(), expected),
        );
    }
    if !is_expected_fen {
        return refuse(RefusalKind::StalePly, messages::stale_position());
    }
    let is_allowed = match request.actor {
        Actor::Player(_) => players_may(&request.action, game.status),
        Actor::Arbiter => game.status != Status::Waiting || matches!(request.action, Action::Abort),
    };
    if !is_allowed {
        return Err(game.wrong_status().into());
    }
    Ok(())
}

fn can_follow_the_end(action: &Action) -> bool {
    matches!(
        action,
        Action::Rule {
            ruling: Ruling::Disqualify(_) | Ruling::DeclareResult(_) | Ruling::Reopen(_),
            ..
        }
    )
}

fn players_may(action: &Action, status: Status) -> bool {
    let is_waiting = status == Status::Waiting;
    let is_active = status == Status::Active;
    let is_sealing = matches!(status, Status::Sealing { .. });
    let is_adjourned = matches!(status, Status::Adjourned { .. });
    let is_paused = matches!(status, Status::Paused { .. });

    match action {
        // One who comes too late for an open seat is told that, and not the status.
        Action::Join(_) => true,
        Action::DeclineInvitation => is_waiting,
        Action::ChooseColor(_) => status == Status::ChoosingColor,
        Action::Abort => is_waiting || status == Status::ChoosingColor || is_active,
        Action::Seal(_) => is_sealing,
        Action::AskToResume => is_adjourned,
        Action::ClaimDraw { intended: None, .. } => is_active || is_sealing,
        Action::Resign
        | Action::OfferDraw
        | Action::Accept(OfferKind::Draw)
        | Action::Decline(OfferKind::Draw)
        | Action::StartLeave { .. }
        | Action::EndLeave
        | Action::DropConditionalMoves => is_active || is_sealing || is_adjourned || is_paused,
        _ => is_active,
    }
}

/// Bounds the log, without ever keeping a game from going on or ending.
pub(super) fn check_action_limit(
    before: &Game,
    actor: Actor,
    events: &[AppliedEvent],
) -> Result<(), Undecided> {
    let made = match actor {
        Actor::Player(color) => before.player_actions[color],
        Actor::Arbiter => before.arbiter_actions,
    };
    if made < MAX_ACTIONS || events.is_empty() {
        return Ok(());
    }
    if events.iter().any(AppliedEvent::is_move_with_note) && !events.iter().any(ends_the_game) {
        return refuse(RefusalKind::LimitReached, messages::too_many_notes());
    }
    if events.iter().any(AppliedEvent::advances_the_game) {
        return Ok(());
    }
    refuse(RefusalKind::LimitReached, messages::too_many_actions())
}

pub(super) fn check_note_limit(
    request: &ActionRequest,
    evidence: &dyn Evidence,
) -> Result<(), Undecided> {
    let Some(note) = request.action.note() else {
        return Ok(());
    };
    let written = evidence.past()?.note_bytes(request.actor);
    if written + note.len() > MAX_NOTE_BYTES {
        return refuse(RefusalKind::LimitReached, messages::notes_too_long());
    }
    Ok(())
}

fn ends_the_game(applied: &AppliedEvent) -> bool {
    matches!(applied.event.fact, Fact::Finished(_))
}

impl AppliedEvent {
    /// Whether play needs it in order to go on or to end. No limit refuses such an event.
    pub fn advances_the_game(&self) -> bool {
        matches!(
            self.event.fact,
            Fact::Joined { .. }
                | Fact::Moved { .. }
                | Fact::Finished(_)
                | Fact::ColorChosen(_)
                | Fact::MoveSealed
                | Fact::ReadyToResume(_)
                | Fact::Resumed
                | Fact::LeaveEnded(_)
        )
    }
}

impl Game {
    pub(super) fn require_unfinished(&self) -> Result<(), Refusal> {
        let Some(outcome) = self.outcome() else {
            return Ok(());
        };
        Err(RefusalKind::GameFinished.because(messages::game_over(outcome)))
    }

    pub(super) fn wrong_status(&self) -> Refusal {
        RefusalKind::WrongStatus.because(match self.status {
            Status::Waiting => match self.begins_at() {
                Some(start) => messages::not_before_start(start),
                None => messages::not_while_waiting(),
            },
            Status::ChoosingColor => messages::not_while_choosing_color(),
            Status::Active => messages::not_while_active(),
            Status::Sealing { .. } => messages::not_while_sealing(),
            Status::Adjourned { .. } => messages::not_while_adjourned(),
            Status::Paused { .. } => messages::not_while_paused(),
            Status::Finished(outcome) => messages::game_over(outcome),
        })
    }
}
