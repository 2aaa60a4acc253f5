//! Chess as text: typed moves, SAN, UCI, FEN and PGN.

pub mod fen;
mod san;

pub use san::{Written, piece_letter, san, uci, uci_target};
