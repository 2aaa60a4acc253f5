//! The board: positions, legal moves and why not, and who can still mate.

mod mating;
#[cfg(test)]
mod mating_tests;
mod obstacle;
mod placement;
mod position;
#[cfg(test)]
pub mod random;
mod repetition;
mod sides;
#[cfg(test)]
mod tests;

pub use cozy_chess::{Color, File, Move, Piece, Rank, Square};
pub use mating::Question;
pub use obstacle::{Obstacle, piece_name};
pub use placement::{Placement, PlacementFault};
pub use position::{Position, Variant, Wing};
pub use repetition::Trail;
pub use sides::{ByColor, Score, color_name};
