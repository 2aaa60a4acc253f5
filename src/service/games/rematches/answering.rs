//! Joining or declining the new game.

use super::{Rematch, RematchAction, Rematching};
use crate::chess::Color;
use crate::game::{
    self, Action, ActionRequest, Actor, ExpectedPosition, Game, Player, RefusalKind, Status,
    Undecided, messages,
};
use crate::record::{Receipt, Unreadable, Update};
use crate::service::access::Credential;
use crate::service::games::commits::Cause;
use crate::service::games::transaction::{Settle, Step, Transaction};
use crate::service::shared::error::ServiceError;
use crate::service::shared::threads::Purpose;

impl Rematching<'_> {
    /// An offer that meets the opponent's accepts it.
    pub(super) async fn answer(
        &self,
        mut new: Transaction<'_>,
        action: RematchAction,
        receipt: Option<Receipt>,
    ) -> Result<Step<Rematch>, ServiceError> {
        let record = new.record.clone();
        if self.is_revoked_in(&record) {
            return Err(self.revoked());
        }
        let request = ActionRequest {
            actor: Actor::Player(self.awaited_color(&record.game, action)?),
            action: match action {
                RematchAction::Offer { .. } | RematchAction::Accept => {
                    Action::Join(Player::default())
                }
                RematchAction::Decline => Action::DeclineInvitation,
            },
            expected: ExpectedPosition::default(),
            outdated: false,
        };

        let now = self.records.clock.now().await?;
        if !new.settle_step(now, Settle::ForActing).await?.is_done() {
            return Ok(Step::Retry);
        }
        let hidden = &record.bookkeeping.hidden;
        let decided = loop {
            let decision = game::decide(
                &record.game,
                hidden,
                &request,
                now,
                &new.findings.about(&record),
            );
            match decision {
                Ok(decided) => break decided,
                Err(Undecided::Needs(need)) => new.find(need, Purpose::Request).await?,
                Err(Undecided::Refused(refusal)) => return Err(self.refused(refusal)),
                Err(Undecided::Overtaken(_) | Undecided::Unreadable) => {
                    return Err(Unreadable::Damaged.into());
                }
            }
        };
        let Step::Done(events) = new
            .commit_decision(decided, receipt, Cause::Request)
            .await?
        else {
            return Ok(Step::Retry);
        };
        let update = Update {
            id: self.new_id,
            etag: new.record.etag,
            game: new.record.game.clone(),
            events,
        };
        self.reply(new.record, update).await.map(Step::Done)
    }

    /// The caller's colour in the new game, provided that it is waiting for them.
    fn awaited_color(&self, new: &Game, action: RematchAction) -> Result<Color, ServiceError> {
        match new.status {
            Status::Waiting => {}
            Status::Finished(_) => {
                return Err(self.refusal(RefusalKind::TooLate, messages::rematch_ended()));
            }
            _ => return Err(self.refusal(RefusalKind::TooLate, messages::rematch_begun())),
        }
        match new.yet_to_join().find(|&color| self.acts_for(color)) {
            Some(color) => Ok(color),
            None if action.is_offer() => Err(self.refusal(
                RefusalKind::AlreadyOffered,
                messages::rematch_already_offered(),
            )),
            None => Err(self.refusal(RefusalKind::NoOffer, messages::rematch_awaits_opponent())),
        }
    }

    /// Whether the caller is this colour in the new game, and so the other colour in the old one.
    /// One who is named by id alone may be both.
    fn acts_for(&self, color: Color) -> bool {
        let naming = &self.caller.naming;
        let has_token = matches!(self.caller.credential, Credential::Token(_));
        if naming.player.is_some() && naming.seat.is_none() && !has_token {
            return self.old.game.player(!color).id == naming.player;
        }
        self.actor == Actor::Player(!color)
    }
}
