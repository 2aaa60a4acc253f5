//! Offers and their answers, and the draw by agreement (5.2.3, 9.1).

use crate::chess::{Color, Position};
use crate::game::decision::{Decision, Undecided, refuse};
use crate::game::{
    Fact, Game, Offer, OfferKind, Outcome, Reason, Refusal, RefusalKind, Status, messages,
};

impl Game {
    /// Both players must have made a move (5.2.3), and the game's rules may ask for more.
    pub(super) fn check_draw_offer(&self, position: &Position) -> Result<(), Refusal> {
        // A sealed move has been made, though the position doesn't show it.
        let black_has_sealed =
            matches!(self.status, Status::Adjourned { .. }) && position.turn() == Color::Black;
        let number = position.move_number() + u32::from(black_has_sealed);
        let message = match self.setup.rules.draw_from_move {
            Some(first) if number < first => messages::draw_before_move(first),
            _ if number < 2 => messages::draw_too_early(),
            _ => return Ok(()),
        };
        Err(RefusalKind::TooEarly.because(message))
    }

    /// Whether this player may now accept or decline an offer.
    pub fn has_offer_to_answer(&self, color: Color) -> bool {
        OfferKind::ALL.into_iter().any(|kind| {
            self.offers.made_to(color, kind).is_some()
                && (kind == OfferKind::Draw || self.status == Status::Active)
        })
    }

    pub(super) fn allows_draw_offers(&self) -> bool {
        self.check_draw_offer(self.position()).is_ok()
    }
}

impl Decision<'_> {
    pub(super) fn offer_draw(&mut self, color: Color) -> Result<(), Undecided> {
        if self.offer_to(color, OfferKind::Draw).is_some() {
            return self.accept(color, OfferKind::Draw);
        }

        self.game.check_draw_offer(self.game.position())?;
        self.require_no_offer(OfferKind::Draw)?;
        if self.game.offered_draw[color] {
            return refuse(
                RefusalKind::AlreadyOffered,
                messages::draw_offered_in_this_position(),
            );
        }
        self.make_draw_offer(color);
        Ok(())
    }

    /// For the sign `(=)` after a move, which must never cost the player that move.
    pub(super) fn offer_draw_if_allowed(&mut self, color: Color) {
        let is_allowed = !self.game.is_finished()
            && self.game.allows_draw_offers()
            && self.game.offers.draw.is_none()
            && !self.game.offered_draw[color];
        if is_allowed {
            self.make_draw_offer(color);
        }
    }

    pub(super) fn make_draw_offer(&mut self, color: Color) {
        // A conditional reply would decline the offer before its recipient had seen it.
        let recipient_owns_the_lines = self.game.turn() == color || self.has_played_a_move();
        if recipient_owns_the_lines {
            self.hidden.lines.clear();
        }
        self.emit(
            color,
            Fact::Offered {
                kind: OfferKind::Draw,
                resume_at: None,
            },
        );
    }

    pub(super) fn require_no_offer(&self, kind: OfferKind) -> Result<(), Undecided> {
        if self.game.offers.get(kind).is_some() {
            return refuse(RefusalKind::AlreadyOffered, messages::offer_stands(kind));
        }
        Ok(())
    }

    pub(super) fn accept(&mut self, color: Color, kind: OfferKind) -> Result<(), Undecided> {
        let offer = self.require_offer_to(color, kind)?;
        match kind {
            OfferKind::Draw => {
                // A takeback may have undone the moves that allowed the offer.
                self.game.check_draw_offer(self.game.position())?;
                self.finish(color, Outcome::draw(Reason::Agreement));
            }
            OfferKind::Takeback => self.grant_takeback(offer.by)?,
            OfferKind::Adjournment => {
                let resume_at = offer.resume_at.unwrap_or(offer.at);
                self.start_sealing(color.into(), resume_at);
            }
        }
        Ok(())
    }

    pub(super) fn decline(&mut self, color: Color, kind: OfferKind) -> Result<(), Undecided> {
        self.require_offer_to(color, kind)?;
        self.emit(color, Fact::Declined(kind));
        Ok(())
    }

    /// For a player who plays on instead of answering.
    pub(super) fn decline_if_offered(&mut self, color: Color, kind: OfferKind) {
        if self.offer_to(color, kind).is_some() {
            self.emit(color, Fact::Declined(kind));
        }
    }

    pub(super) fn offer_to(&self, color: Color, kind: OfferKind) -> Option<Offer> {
        self.game.offers.made_to(color, kind)
    }

    fn require_offer_to(&self, color: Color, kind: OfferKind) -> Result<Offer, Undecided> {
        let Some(offer) = self.offer_to(color, kind) else {
            return refuse(RefusalKind::NoOffer, messages::no_offer(kind));
        };
        Ok(offer)
    }
}
