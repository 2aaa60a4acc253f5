//! A game at one version, without its sealed and conditional moves.

use std::sync::Arc;

use super::setup::tag_for_other_side;
use super::{Clock, Moment, OfferKind, Outcome, Player, Setup, TimeSpan};
use crate::chess::{ByColor, Color, Move, Position, Square, Trail};
use crate::notation::MoveTexts;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub setup: Arc<Setup>,
    pub created_at: Moment,
    pub updated_at: Moment,
    pub version: u32,
    pub status: Status,
    /// Whether each player has the other colour than the one that they were first seated as.
    pub swapped: bool,
    pub board: Board,
    /// Who has ever moved. A takeback doesn't undo this.
    pub has_moved: ByColor<bool>,
    /// The pieces that the player to move has touched, in order.
    pub touched: Vec<Square>,
    pub offers: Offers,
    /// Who has offered a draw on this ply.
    pub offered_draw: ByColor<bool>,
    pub clock: Option<Clock>,
    /// Changes other than moves that each player has made.
    pub player_actions: ByColor<u32>,
    /// Likewise for the arbiter.
    pub arbiter_actions: u32,
    /// What is left of the awaited player's time for their first move. Zero where none is set, or they have moved.
    pub wait_left: TimeSpan,
    /// Only marks below this may still bring a reminder on this turn. Zero in a game that has none.
    pub remind_below: TimeSpan,
    /// When each player's present leave ends, if they named an end.
    pub leave_until: ByColor<Option<Moment>>,
    /// Who has joined, by first seat. They stand in for the setup's players.
    pub joined: ByColor<Option<Arc<Player>>>,
    pub has_erased_player: bool,
    /// When a game with a set start began. `None` in any other.
    pub began_at: Option<Moment>,
    /// What outages have added to the limit on this move. Zero in a game that has no such limit.
    pub move_limit_extension: TimeSpan,
    /// When the result that stands was given.
    pub ended_at: Option<Moment>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// For those who are invited to join, or for the time of its start.
    Waiting,
    ChoosingColor,
    Active,
    Sealing {
        resume_at: Moment,
    },
    Adjourned {
        resume_at: Moment,
        ready: ByColor<bool>,
    },
    /// `sealing` is the `resume_at` of the adjournment that the pause interrupted, if any.
    Paused {
        resume_at: Option<Moment>,
        sealing: Option<Moment>,
    },
    Finished(Outcome),
}

impl Status {
    /// Once there is nothing to wait for.
    pub(super) fn at_start(setup: &Setup) -> Self {
        if setup.lot {
            Self::ChoosingColor
        } else {
            Self::Active
        }
    }
}

/// The position, and what the Laws need to know of the way to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub position: Position,
    pub trail: Trail,
    pub last_move: Option<Played>,
}

/// A move on the scoresheet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    pub before: Position,
    pub mv: Move,
    pub ply: u32,
    pub at: Moment,
    /// What the mover had left afterwards.
    pub remaining: Option<TimeSpan>,
    /// What the move earned less what it cost, which a takeback reverses.
    pub gained: TimeSpan,
}

impl Played {
    pub fn after(&self) -> Position {
        self.before.after(self.mv)
    }

    pub fn texts(&self) -> MoveTexts {
        MoveTexts::new(&self.before, self.mv)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offers {
    pub draw: Option<Offer>,
    pub takeback: Option<Offer>,
    pub adjournment: Option<Offer>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offer {
    pub by: Color,
    pub at: Moment,
    /// Only of an adjournment.
    pub resume_at: Option<Moment>,
}

impl Offers {
    pub fn get(self, kind: OfferKind) -> Option<Offer> {
        match kind {
            OfferKind::Draw => self.draw,
            OfferKind::Takeback => self.takeback,
            OfferKind::Adjournment => self.adjournment,
        }
    }

    pub(super) fn made_to(self, color: Color, kind: OfferKind) -> Option<Offer> {
        self.get(kind).filter(|offer| offer.by != color)
    }

    pub(super) fn set(&mut self, kind: OfferKind, offer: Option<Offer>) {
        match kind {
            OfferKind::Draw => self.draw = offer,
            OfferKind::Takeback => self.takeback = offer,
            OfferKind::Adjournment => self.adjournment = offer,
        }
    }
}

impl Board {
    pub fn new(position: Position) -> Self {
        Self {
            position,
            trail: Trail::default(),
            last_move: None,
        }
    }

    pub fn play(&mut self, played: Played) {
        self.position = played.after();
        self.trail.follow(&played.before, played.mv, &self.position);
        self.last_move = Some(played);
    }

    pub fn repetitions(&self) -> u32 {
        self.trail.occurrences(&self.position)
    }
}

impl Game {
    /// The game before its first change.
    pub fn new(setup: Arc<Setup>, created_at: Moment) -> Self {
        let mut game = Self {
            created_at,
            updated_at: created_at,
            version: 0,
            status: if setup.invitation.is_some() || setup.starts_at.is_some() {
                Status::Waiting
            } else {
                Status::at_start(&setup)
            },
            swapped: false,
            board: Board::new(setup.start.clone()),
            has_moved: ByColor::default(),
            touched: Vec::new(),
            offers: Offers::default(),
            offered_draw: ByColor::default(),
            clock: setup.timing.as_ref().map(Clock::new),
            player_actions: ByColor::default(),
            arbiter_actions: 0,
            wait_left: TimeSpan::ZERO,
            remind_below: TimeSpan::ZERO,
            leave_until: ByColor::default(),
            joined: ByColor::default(),
            has_erased_player: false,
            began_at: None,
            move_limit_extension: TimeSpan::ZERO,
            ended_at: None,
            setup,
        };
        game.start_turn();
        game
    }

    pub fn position(&self) -> &Position {
        &self.board.position
    }

    pub fn turn(&self) -> Color {
        self.position().turn()
    }

    pub fn ply(&self) -> u32 {
        self.board.last_move.as_ref().map_or(0, |played| played.ply)
    }

    /// The colour that the player of `color` was first seated as, and the reverse.
    pub fn first_seat(&self, color: Color) -> Color {
        if self.swapped { !color } else { color }
    }

    pub fn player(&self, color: Color) -> &Player {
        let seat = self.first_seat(color);
        self.joined[seat]
            .as_deref()
            .unwrap_or(&self.setup.players[seat])
    }

    /// The tags that the creator added, with each player's under the colour that they have now.
    pub fn added_tags(&self) -> impl Iterator<Item = (String, &str)> {
        self.setup.added_tags().iter().map(|(name, value)| {
            let name = if self.swapped {
                tag_for_other_side(name)
            } else {
                name.clone()
            };
            (name, value.as_str())
        })
    }

    /// The player who must move, seal or choose a colour.
    pub fn awaited(&self) -> Option<Color> {
        match self.status {
            Status::ChoosingColor => Some(Color::White),
            Status::Active | Status::Sealing { .. } => Some(self.turn()),
            Status::Waiting
            | Status::Adjourned { .. }
            | Status::Paused { .. }
            | Status::Finished(_) => None,
        }
    }

    /// Whether a move is awaited, to be played or sealed.
    pub fn is_in_play(&self) -> bool {
        matches!(self.status, Status::Active | Status::Sealing { .. })
    }

    pub fn is_on_a_break(&self) -> bool {
        matches!(
            self.status,
            Status::Adjourned { .. } | Status::Paused { .. }
        )
    }

    pub fn outcome(&self) -> Option<Outcome> {
        match self.status {
            Status::Finished(outcome) => Some(outcome),
            _ => None,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.outcome().is_some()
    }

    pub fn resume_at(&self) -> Option<Moment> {
        match self.status {
            Status::Sealing { resume_at } | Status::Adjourned { resume_at, .. } => Some(resume_at),
            Status::Paused { resume_at, .. } => resume_at,
            Status::Waiting | Status::ChoosingColor | Status::Active | Status::Finished(_) => None,
        }
    }
}
