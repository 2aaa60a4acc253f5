//! Writing a legal move in SAN and UCI.

use arrayvec::ArrayString;

use crate::chess::{Move, Piece, Position, Square, Variant, Wing};

/// Has room for every part that a move can have at once, as in `Qa1xb8=Q#`.
pub type MoveText = ArrayString<9>;

/// A move in both standard notations, on the stack.
#[derive(Clone, Copy)]
pub struct MoveTexts {
    pub uci: MoveText,
    pub san: MoveText,
}

impl MoveTexts {
    pub fn new(position: &Position, mv: Move) -> Self {
        Self {
            uci: uci_text(position, mv),
            san: san_text(position, mv),
        }
    }
}

/// A move that a refusal offers, as it is stored with that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub uci: String,
    pub san: String,
}

impl Written {
    pub fn new(position: &Position, mv: Move) -> Self {
        Self {
            uci: uci(position, mv),
            san: san(position, mv),
        }
    }
}

/// The English capital letter.
pub fn piece_letter(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}

pub fn uci(position: &Position, mv: Move) -> String {
    uci_text(position, mv).as_str().into()
}

fn uci_text(position: &Position, mv: Move) -> MoveText {
    let mut text = MoveText::new();
    push_square(&mut text, mv.from);
    push_square(&mut text, uci_target(position, mv));
    if let Some(piece) = mv.promotion {
        text.push(piece.into());
    }
    text
}

/// The second square of a move's UCI: castling names the king's destination, or in Chess960 the rook.
pub fn uci_target(position: &Position, mv: Move) -> Square {
    match position.variant() {
        Variant::Standard => position.destination(mv),
        Variant::Chess960 => mv.to,
    }
}

pub fn san(position: &Position, mv: Move) -> String {
    san_text(position, mv).as_str().into()
}

fn san_text(position: &Position, mv: Move) -> MoveText {
    let mut text = MoveText::new();
    match position.castling_wing(mv) {
        Some(Wing::King) => text.push_str("O-O"),
        Some(Wing::Queen) => text.push_str("O-O-O"),
        None => push_ordinary_move(&mut text, position, mv),
    }
    let after = position.after(mv);
    if after.is_check() {
        text.push(if after.can_move() { '+' } else { '#' });
    }
    text
}

fn push_ordinary_move(text: &mut MoveText, position: &Position, mv: Move) {
    let captures = position.captured_square(mv).is_some();
    match position.piece_on(mv.from) {
        Some((Piece::Pawn, _)) | None => {
            if captures {
                text.push(mv.from.file().into());
            }
        }
        Some((piece, _)) => {
            text.push(piece_letter(piece));
            push_origin(text, position, piece, mv);
        }
    }
    if captures {
        text.push('x');
    }
    push_square(text, mv.to);
    if let Some(piece) = mv.promotion {
        text.push('=');
        text.push(piece_letter(piece));
    }
}

/// As much of the origin as tells this move from those of like pieces: the file, else the rank, else both.
fn push_origin(text: &mut MoveText, position: &Position, piece: Piece, mv: Move) {
    // A rival is another piece of the same kind that could legally go to the same square.
    let mut has_rival = false;
    let mut rival_on_file = false;
    let mut rival_on_rank = false;
    for from in position.squares_of(piece, position.turn()) {
        if from != mv.from && position.is_legal(Move { from, ..mv }) {
            has_rival = true;
            rival_on_file |= from.file() == mv.from.file();
            rival_on_rank |= from.rank() == mv.from.rank();
        }
    }

    if has_rival && (!rival_on_file || rival_on_rank) {
        text.push(mv.from.file().into());
    }
    if rival_on_file {
        text.push(mv.from.rank().into());
    }
}

fn push_square(text: &mut MoveText, square: Square) {
    text.push(square.file().into());
    text.push(square.rank().into());
}
