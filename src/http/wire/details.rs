//! What `include=details` adds to a move: all that it takes to draw one with no chess library.

use serde::Serialize;
use utoipa::ToSchema;

use super::schema;
use super::text::{Nullable, Text};
use crate::chess::{self, Position, Square};
use crate::notation::fen;

/// All absent unless asked for. Each kind of move has these as fields of its own, since flattening
/// would make its released schema an `allOf`.
#[derive(Default)]
pub(super) struct Details {
    pub piece: Option<Piece>,
    pub from: Option<Text<Square>>,
    pub to: Option<Text<Square>>,
    pub promotion: Option<Nullable<Promotion>>,
    pub captured: Option<Nullable<Captured>>,
    pub rook: Option<Nullable<CastlingRook>>,
    pub fen: Option<String>,
}

impl Details {
    pub fn new(position: &Position, mv: chess::Move) -> Self {
        Self {
            piece: position.piece_on(mv.from).map(|(piece, _)| piece.into()),
            from: Some(Text(mv.from)),
            to: Some(Text(position.destination(mv))),
            promotion: Some(Nullable(Promotion::of(mv))),
            captured: Some(Nullable(Captured::by(position, mv))),
            rook: Some(Nullable(CastlingRook::of(position, mv))),
            fen: Some(fen::write(&position.after(mv))),
        }
    }
}

/// The piece that a move captures.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct Captured {
    #[schema(schema_with = schema::open::<Piece>)]
    piece: Piece,
    /// Where it stood, which for en passant is not where the pawn lands.
    #[schema(value_type = String)]
    square: Text<Square>,
}

impl Captured {
    fn by(position: &Position, mv: chess::Move) -> Option<Self> {
        let square = position.captured_square(mv)?;
        let (piece, _) = position.piece_on(square)?;
        Some(Self {
            piece: piece.into(),
            square: Text(square),
        })
    }
}

/// The rook's part in castling. In Chess960 the rook, or the king, may stay where it is.
#[derive(Clone, Serialize, ToSchema)]
pub(super) struct CastlingRook {
    #[schema(value_type = String)]
    from: Text<Square>,
    #[schema(value_type = String)]
    to: Text<Square>,
}

impl CastlingRook {
    fn of(position: &Position, mv: chess::Move) -> Option<Self> {
        let wing = position.castling_wing(mv)?;
        Some(Self {
            from: Text(mv.to),
            to: Text(Square::new(wing.rook_file(), mv.to.rank())),
        })
    }
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Piece {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
}

impl From<chess::Piece> for Piece {
    fn from(piece: chess::Piece) -> Self {
        match piece {
            chess::Piece::Pawn => Self::Pawn,
            chess::Piece::Knight => Self::Knight,
            chess::Piece::Bishop => Self::Bishop,
            chess::Piece::Rook => Self::Rook,
            chess::Piece::Queen => Self::Queen,
            chess::Piece::King => Self::King,
        }
    }
}

#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(super) enum Promotion {
    Queen,
    Rook,
    Bishop,
    Knight,
}

impl Promotion {
    pub fn of(mv: chess::Move) -> Option<Self> {
        match mv.promotion? {
            chess::Piece::Queen => Some(Self::Queen),
            chess::Piece::Rook => Some(Self::Rook),
            chess::Piece::Bishop => Some(Self::Bishop),
            chess::Piece::Knight => Some(Self::Knight),
            chess::Piece::Pawn | chess::Piece::King => None,
        }
    }
}
