//! Can a side still mate, by any series of legal moves?
//!
//! The solver decides. The shortcuts here only spare it work, and rest on how its quick check for a dead position
//! proceeds:
//!
//! 1. It plays out any forced moves.
//! 2. It looks whether every line ends within a few plies.
//! 3. If many pawns are blocked, it analyses the pawn structure.
//! 4. If, besides, only pawns and bishops are left, it searches deeply. Only this step can be slow.

use cozy_chess::{Color, Move};

use super::position::Position;
use super::solver;

/// The solver plays out no more than this. A longer run is left to the solver's threads.
const MAX_FORCED_PLIES: usize = 16;

/// A question that may take the solver seconds. A request's thread calls only `answer_at_once`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// Is this side proved unable to mate, by the full search?
    CannotMate(Position, Color),
    /// Is the position proved dead, by the quick check that follows every move?
    PlainlyDead(Position),
}

impl Question {
    /// May block for seconds. A search that ends undecided proves nothing, and answers `false`.
    pub fn answer(&self) -> bool {
        match self {
            Self::CannotMate(position, color) => {
                position.lacks_mating_material(*color)
                    || solver::proves_cannot_mate(position, *color)
            }
            Self::PlainlyDead(position) => solver::quick_check_proves_dead(position),
        }
    }

    /// The answer, where finding it is sure to be quick.
    pub fn answer_at_once(&self) -> Option<bool> {
        match self {
            Self::CannotMate(position, color) if position.lacks_mating_material(*color) => {
                Some(true)
            }
            Self::PlainlyDead(position) if is_plainly_alive(position) => Some(false),
            Self::PlainlyDead(position) if quick_check_stays_shallow(position) => {
                Some(self.answer())
            }
            _ => None,
        }
    }

    /// The same question without the move counters, which no answer depends on.
    pub fn without_counters(&self) -> Self {
        let mut question = self.clone();
        let (Self::CannotMate(position, _) | Self::PlainlyDead(position)) = &mut question;
        position.halfmove_clock = 0;
        position.move_number = 1;
        question
    }

    /// A guess, for scheduling only, that the search will be a long one.
    pub fn looks_hard(&self) -> bool {
        let (Self::CannotMate(position, _) | Self::PlainlyDead(position)) = self;
        let is_cramped = position.blocked_pawns() >= 3 && position.legal_moves().len() < 20;
        is_blocked_ending(position) || is_cramped
    }
}

/// Whether the quick check is sure to find nothing. Most positions pass this, at a fraction of the check's cost.
pub(super) fn is_plainly_alive(position: &Position) -> bool {
    // Step 1 does nothing where there is a choice.
    if !has_choice_of_moves(position) {
        return false;
    }

    // The solver's own threshold for steps 3 and 4.
    let many_blocked = (position.pawns().len() / 2).saturating_sub(2).max(1);
    if position.blocked_pawns() >= many_blocked {
        return false;
    }

    // One line that outlasts step 2 is enough. The depths are the solver's.
    let depth = if position.has_only_pawns_and_bishops() {
        7
    } else {
        4
    };
    let mut line = position.clone();
    for _ in 0..depth {
        let Some(mv) = first_move(&line) else {
            return false;
        };
        line.board.play_unchecked(mv);
    }
    line.can_move() && !line.is_insufficient_material()
}

/// Whether the quick check is sure to stop before step 4.
fn quick_check_stays_shallow(position: &Position) -> bool {
    // What counts is the position after step 1, where a forced capture may have taken the last rook.
    let mut position = position.clone();
    for _ in 0..MAX_FORCED_PLIES {
        if has_choice_of_moves(&position) {
            return !is_blocked_ending(&position);
        }
        match first_move(&position) {
            Some(forced) => position = position.after(forced),
            None => return true,
        }
    }
    false
}

fn is_blocked_ending(position: &Position) -> bool {
    position.has_only_pawns_and_bishops() && position.blocked_pawns() > 0
}

fn has_choice_of_moves(position: &Position) -> bool {
    let mut count = 0;
    position.board.generate_moves(|moves| {
        count += moves.len();
        count > 1
    })
}

fn first_move(position: &Position) -> Option<Move> {
    let mut first = None;
    position.board.generate_moves(|moves| {
        first = moves.into_iter().next();
        true
    });
    first
}
