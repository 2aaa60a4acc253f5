//! Claiming a draw by threefold repetition or fifty moves (9.2 to 9.5).

use crate::chess::{Color, Move};
use crate::game::decision::{Decision, Undecided, refuse};
use crate::game::{
    By, Claim, Fact, Game, OfferKind, Outcome, Reason, Refusal, RefusalKind, TimeSpan, messages,
};
use crate::notation::TypedMove;

impl Claim {
    const ALL: [Self; 2] = [Self::ThreefoldRepetition, Self::FiftyMoves];

    pub fn reason(self) -> Reason {
        match self {
            Self::ThreefoldRepetition => Reason::ThreefoldRepetition,
            Self::FiftyMoves => Reason::FiftyMoves,
        }
    }
}

impl Game {
    /// The draws that some player can claim now.
    pub fn claimable(&self) -> impl Iterator<Item = Claim> {
        let is_forfeited = self.setup.rules.strict && !self.touched.is_empty();
        let may_claim = self.is_in_play() && !is_forfeited;
        Claim::ALL
            .into_iter()
            .filter(move |&claim| may_claim && self.supports(claim))
    }

    fn supports(&self, claim: Claim) -> bool {
        match claim {
            Claim::ThreefoldRepetition => self.board.repetitions() >= 3,
            Claim::FiftyMoves => self.position().halfmove_clock() >= 100,
        }
    }

    /// The claim that was named, or with none named the first of all, if the position supports it.
    fn valid_claim(&self, named: Option<Claim>) -> Option<Claim> {
        match named {
            Some(claim) if self.supports(claim) => Some(claim),
            Some(_) => None,
            None => Claim::ALL.into_iter().find(|&claim| self.supports(claim)),
        }
    }
}

impl Decision<'_> {
    pub(super) fn claim_draw(
        &mut self,
        color: Color,
        named: Option<Claim>,
        intended: Option<&TypedMove>,
    ) -> Result<(), Undecided> {
        if self.strict() || intended.is_some() {
            self.require_turn(color)?;
        }
        if color == self.game.turn() && !self.game.touched.is_empty() {
            return refuse(RefusalKind::ClaimForfeited, messages::claim_forfeited());
        }

        self.draw_if_valid(color, named);
        if self.game.is_finished() {
            return Ok(());
        }

        let intended = match intended {
            Some(typed) => Some(self.game.read_move(typed)?),
            None => None,
        };
        if let Some(mv) = intended {
            let trial = self.claim_after(color, named, mv)?;
            if trial.game.is_finished() {
                *self = trial;
                return Ok(());
            }
        }

        if self.strict() {
            self.reject_claim(color, intended)
        } else {
            Err(self.claim_not_valid(intended).into())
        }
    }

    fn draw_if_valid(&mut self, claimant: Color, named: Option<Claim>) {
        if let Some(claim) = self.game.valid_claim(named) {
            self.finish(claimant, Outcome::draw(claim.reason()));
        }
    }

    /// Tries the claim on a copy in which `mv` is played. A move that ends the game keeps its own ending.
    fn claim_after(
        &self,
        claimant: Color,
        named: Option<Claim>,
        mv: Move,
    ) -> Result<Self, Undecided> {
        let mut trial = self.clone();
        trial.return_from_leave(claimant);
        trial.complete_move(mv, TimeSpan::ZERO)?;
        trial.require_examined()?;
        if !trial.game.is_finished() {
            trial.draw_if_valid(claimant, named);
        }
        Ok(trial)
    }

    fn claim_not_valid(&self, intended: Option<Move>) -> Refusal {
        let repetitions = self.game.board.repetitions();
        let halfmove_clock = self.game.position().halfmove_clock();
        let message = match intended {
            Some(_) => messages::claim_not_valid_after_move(repetitions, halfmove_clock),
            None => messages::claim_not_valid(repetitions, halfmove_clock),
        };
        let kind = RefusalKind::ClaimNotValid {
            repetitions,
            halfmove_clock,
        };
        kind.because(message)
    }

    /// A wrong claim under strict rules (9.5.3): the opponent gains time, and the move is played.
    fn reject_claim(&mut self, claimant: Color, intended: Option<Move>) -> Result<(), Undecided> {
        self.emit(claimant, Fact::ClaimRejected);
        if let Some(timing) = &self.game.setup.timing {
            // Rapid and blitz games have half the penalty (A.3).
            let penalty = if timing.controls[!claimant].is_rapid() {
                TimeSpan::MINUTE
            } else {
                TimeSpan::MINUTE.times(2)
            };
            self.emit(By::Service, Fact::TimeAdded(!claimant, penalty));
        }

        let Some(mv) = intended else {
            return self.treat_claim_as_offer(claimant);
        };
        self.return_from_leave(claimant);
        self.complete_move(mv, TimeSpan::ZERO)?;
        self.treat_claim_as_offer(claimant)?;
        self.answer_conditionally(mv)
    }

    /// A claim is also an offer of a draw (9.1.2.3), so it accepts the opponent's if that stands.
    fn treat_claim_as_offer(&mut self, claimant: Color) -> Result<(), Undecided> {
        if !self.game.allows_draw_offers() {
            return Ok(());
        }
        if self.offer_to(claimant, OfferKind::Draw).is_some() {
            return self.accept(claimant, OfferKind::Draw);
        }
        if self.game.offers.draw.is_none() {
            self.make_draw_offer(claimant);
        }
        Ok(())
    }
}
