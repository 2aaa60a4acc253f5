//! A game that waits for those who are invited to join it.

use std::sync::Arc;

use crate::chess::Color;
use crate::game::decision::{Decision, Undecided, refuse};
use crate::game::{
    Fact, Game, Invited, Moment, Outcome, Player, Reason, RefusalKind, Status, messages,
};

impl Game {
    /// Who was invited to the seat that now has this colour.
    pub fn invited(&self, color: Color) -> Invited {
        match self.setup.invitation {
            Some(invitation) => invitation.seats[self.first_seat(color)],
            None => Invited::Nobody,
        }
    }

    fn has_yet_to_join(&self, color: Color) -> bool {
        self.invited(color) != Invited::Nobody && self.joined[self.first_seat(color)].is_none()
    }

    /// Whether the game is waiting for this colour to join.
    pub fn must_join(&self, color: Color) -> bool {
        self.status == Status::Waiting && self.has_yet_to_join(color)
    }

    /// The colours that the game is waiting for, White first.
    pub fn yet_to_join(&self) -> impl Iterator<Item = Color> {
        Color::ALL
            .into_iter()
            .filter(|&color| self.must_join(color))
    }

    pub(super) fn all_have_joined(&self) -> bool {
        !Color::ALL
            .into_iter()
            .any(|color| self.has_yet_to_join(color))
    }

    /// The open seat that a newcomer asks for: the first that is free, or else one that is taken.
    pub fn seat_for_newcomer(&self) -> Option<Color> {
        let is_open = |&color: &Color| self.invited(color) == Invited::Anyone;
        let free = self.yet_to_join().find(is_open);
        free.or_else(|| Color::ALL.into_iter().find(is_open))
    }

    pub(super) fn invitation_expires_at(&self) -> Option<Moment> {
        match self.setup.invitation {
            Some(invitation) if self.yet_to_join().next().is_some() => {
                Some(self.created_at + invitation.expires_in)
            }
            _ => None,
        }
    }
}

impl Decision<'_> {
    pub(super) fn join(&mut self, color: Color, joiner: &Player) -> Result<(), Undecided> {
        self.require_free_seat(color, joiner)?;
        self.require_yet_to_join(color)?;

        let seated = self.game.player(color);
        let player = Arc::new(Player {
            id: joiner.id.clone().or_else(|| seated.id.clone()),
            name: joiner.name.clone().or_else(|| seated.name.clone()),
        });
        let joined = Fact::Joined {
            seat: color,
            player,
        };
        let is_early = self.game.setup.starts_at > Some(self.now());
        if self.game.must_join(!color) || is_early {
            self.emit(color, joined);
            return Ok(());
        }

        let swapped = self.draws_other_colors();
        // An event names the colour that its maker has in the same Update.
        self.emit(if swapped { !color } else { color }, joined);
        self.end_waiting(swapped)
    }

    pub(super) fn decline_invitation(&mut self, color: Color) -> Result<(), Undecided> {
        self.require_yet_to_join(color)?;
        self.finish(color, Outcome::unscored(Reason::Declined));
        Ok(())
    }

    /// The rules of an open seat. One who comes again to the seat that they took passes them.
    fn require_free_seat(&self, color: Color, joiner: &Player) -> Result<(), Undecided> {
        let has_id_of = |color| joiner.id.is_some() && joiner.id == self.game.player(color).id;
        if self.game.invited(color) != Invited::Anyone || has_id_of(color) {
            return Ok(());
        }
        if !self.game.must_join(color) {
            return refuse(RefusalKind::SeatTaken, messages::seat_taken());
        }
        if has_id_of(!color) {
            return refuse(RefusalKind::NotAllowed, messages::seat_against_yourself());
        }
        Ok(())
    }

    fn require_yet_to_join(&self, color: Color) -> Result<(), Undecided> {
        if self.game.status != Status::Waiting || self.game.all_have_joined() {
            return Err(self.game.wrong_status().into());
        }
        if !self.game.must_join(color) {
            return refuse(RefusalKind::NotAllowed, messages::already_joined());
        }
        Ok(())
    }
}
