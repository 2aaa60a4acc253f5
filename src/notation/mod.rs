//! Chess as text: typed moves, SAN, UCI, FEN and PGN.

pub mod fen;
mod markup;
pub mod messages;
pub mod pgn;
mod san;
mod symbols;
#[cfg(test)]
mod tests;
mod typed;
mod vocabulary;

#[cfg(test)]
pub use san::uci;
pub use san::{MoveText, MoveTexts, Written, san, uci_target};
pub use typed::{Capture, Misread, MoveFault, Premove, PremoveConditions, TypedMove};
