//! Moves on the wire.

use serde::Serialize;
use utoipa::ToSchema;

use super::details::{Captured, CastlingRook, Piece, Promotion};
use super::enums::Color;
use super::include::Include;
use super::schema;
use super::text::{Nullable, Text};
use crate::chess::{self, Position, Square};
use crate::game::{Moment, Played};
use crate::notation::{MoveText, MoveTexts, uci_target};

/// A move that was played. The fields from `piece` on come with `include=details`.
#[derive(Clone, Serialize, ToSchema)]
pub struct Move {
    /// 1 for the first half-move played in this game.
    ply: u32,
    #[schema(schema_with = schema::closed::<Color>)]
    color: Color,
    #[schema(value_type = String)]
    uci: MoveText,
    /// Standard English SAN.
    #[schema(value_type = String)]
    san: MoveText,
    #[schema(value_type = String, format = DateTime)]
    at: Text<Moment>,
    /// The mover's time after the move. Only in lists of moves, and null where no clock saw the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<i64>)]
    remaining_ms: Option<Nullable<i64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = schema::open::<Piece>)]
    piece: Option<Piece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    from: Option<Text<Square>>,
    /// Where the piece lands, which in castling is the king.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    to: Option<Text<Square>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = schema::open_or_null::<Promotion>)]
    promotion: Option<Nullable<Promotion>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Captured>)]
    captured: Option<Nullable<Captured>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<CastlingRook>)]
    rook: Option<Nullable<CastlingRook>>,
    /// The position after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fen: Option<String>,
}

impl Move {
    pub fn new(played: &Played, include: Include) -> Self {
        Self::with_texts(played, played.texts(), include)
    }

    pub(super) fn with_texts(played: &Played, texts: MoveTexts, include: Include) -> Self {
        let Played {
            before,
            mv,
            ply,
            at,
            ..
        } = played;
        let details = include.details_of(before, *mv);
        Self {
            ply: *ply,
            color: before.turn().into(),
            uci: texts.uci,
            san: texts.san,
            at: Text(*at),
            remaining_ms: None,
            piece: details.piece,
            from: details.from,
            to: details.to,
            promotion: details.promotion,
            captured: details.captured,
            rook: details.rook,
            fen: details.fen,
        }
    }

    /// Each with its mover's time.
    pub fn list(moves: &[Played], include: Include) -> Vec<Self> {
        let listed = |played: &Played| Self {
            remaining_ms: Some(Nullable(played.remaining.map(|time| time.0))),
            ..Self::new(played, include)
        };
        moves.iter().map(listed).collect()
    }
}

/// A move that may be played. The fields from `piece` on come with `include=details`.
#[derive(Serialize, ToSchema)]
pub struct LegalMove {
    #[schema(value_type = String)]
    uci: MoveText,
    #[schema(value_type = String)]
    san: MoveText,
    #[schema(value_type = String)]
    from: Text<Square>,
    /// The second square of `uci`. With `include=details` it is where the piece lands, which differs
    /// in Chess960 castling.
    #[schema(value_type = String)]
    to: Text<Square>,
    #[schema(required, schema_with = schema::open_or_null::<Promotion>)]
    promotion: Option<Promotion>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = schema::open::<Piece>)]
    piece: Option<Piece>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Captured>)]
    captured: Option<Nullable<Captured>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<CastlingRook>)]
    rook: Option<Nullable<CastlingRook>>,
    /// The position after the move.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    fen: Option<String>,
}

impl LegalMove {
    pub fn list(
        position: &Position,
        moves: impl IntoIterator<Item = chess::Move>,
        include: Include,
    ) -> Vec<Self> {
        let legal = |mv| Self::new(position, mv, include);
        moves.into_iter().map(legal).collect()
    }

    fn new(position: &Position, mv: chess::Move, include: Include) -> Self {
        let details = include.details_of(position, mv);
        let MoveTexts { uci, san } = MoveTexts::new(position, mv);
        Self {
            uci,
            san,
            from: Text(mv.from),
            to: details.to.unwrap_or(Text(uci_target(position, mv))),
            promotion: Promotion::of(mv),
            piece: details.piece,
            captured: details.captured,
            rook: details.rook,
            fen: details.fen,
        }
    }
}
