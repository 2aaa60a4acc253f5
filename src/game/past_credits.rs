//! Which credits for outages a takeback must undo.

use super::{AppliedEvent, Fact, Game, TimeSpan};
use crate::chess::Color;

/// The outage credits of the turns that stand. A takeback gives back a turn's thinking time, which
/// includes any outage in it, so it must undo these or the player would have that time twice.
#[derive(Clone, Debug, Default)]
pub struct OutageCredits {
    credits: Vec<PastCredit>,
    /// What a takeback would have left the player to move, as of the last change that was observed.
    time_before_thinking: TimeSpan,
}

#[derive(Clone, Copy, Debug)]
struct PastCredit {
    /// How many half-moves had been played.
    ply: u32,
    color: Color,
    time: TimeSpan,
}

impl OutageCredits {
    /// To be called with each change in order, and the game after it.
    pub fn observe(&mut self, events: &[AppliedEvent], game: &Game) {
        let Some(dial) = game.dial(game.turn()) else {
            return;
        };
        let time_before_thinking = dial.remaining + game.charged();

        for applied in events {
            match applied.event.fact {
                Fact::OutageCredited { color, .. } => self.credits.push(PastCredit {
                    ply: game.ply(),
                    color,
                    time: time_before_thinking - self.time_before_thinking,
                }),
                Fact::TakenBack(_) | Fact::Reopened { .. } => {
                    self.credits.retain(|credit| credit.ply < game.ply());
                }
                _ => {}
            }
        }
        self.time_before_thinking = time_before_thinking;
    }

    /// What a player has been credited since this many half-moves had been played.
    pub(super) fn since(&self, ply: u32, color: Color) -> TimeSpan {
        let mut total = TimeSpan::ZERO;
        for credit in &self.credits {
            if credit.ply >= ply && credit.color == color {
                total += credit.time;
            }
        }
        total
    }
}
