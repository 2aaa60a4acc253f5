//! A game on the wire.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;

use super::clock::Clock;
use super::enums::{Color, Invite};
use super::include::Include;
use super::moves::{LegalMove, Move};
use super::opening::Opening;
use super::outcome::Outcome;
use super::schema;
use super::text::{Nullable, Text};
use super::view::View;
use crate::chess::{self, Position, Square, Variant};
use crate::game::{self, Audience, Claim, Colors, Moment, Past, Visibility};
use crate::id::GameId;
use crate::language::{Language, Locale};
use crate::notation::fen;
use crate::record::{Etag, Record, Unreadable};
use crate::service;

/// A game at one version.
#[derive(Serialize, ToSchema)]
pub struct Game<'a> {
    #[schema(value_type = String)]
    id: Text<GameId>,
    /// Starts at 1 and grows by one with each change.
    version: u32,
    /// Identifies this game at this version. Drop repeats by it.
    #[schema(value_type = String)]
    etag: Text<Etag>,
    #[schema(schema_with = schema::open::<Status>)]
    status: Status,
    #[schema(schema_with = schema::open::<Variant>)]
    variant: Variant,
    /// Null for a spectator.
    #[schema(required)]
    r#ref: Option<&'a str>,
    /// Empty for a spectator.
    labels: &'a [String],
    #[schema(schema_with = schema::open::<Visibility>)]
    visibility: Visibility,
    /// The PGN tags that were given at creation. Those that begin with `White` or `Black` follow
    /// that player if the colours are swapped.
    tags: BTreeMap<String, &'a str>,
    /// The id of the game whose rematch this is.
    #[schema(required, value_type = Option<String>)]
    rematch_of: Option<Text<GameId>>,
    #[schema(required, schema_with = schema::open_or_null::<Invite>)]
    invite: Option<Invite>,
    #[schema(required, schema_with = schema::open_or_null::<Colors>)]
    colors: Option<Colors>,
    #[schema(required)]
    expires_in_ms: Option<i64>,
    /// The game waits until then.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    starts_at: Option<Text<Moment>>,
    #[schema(schema_with = schema::closed_list::<Color>)]
    awaiting: Vec<Color>,
    #[schema(schema_with = schema::open::<Language>)]
    language: Language,
    rules: Rules,
    white: Player<'a>,
    black: Player<'a>,
    #[schema(value_type = String)]
    initial_fen: Cow<'static, str>,
    fen: String,
    /// The half-moves played in this game.
    ply: u32,
    #[schema(schema_with = schema::closed::<Color>)]
    turn: Color,
    check: bool,
    #[schema(required)]
    last_move: Option<Move>,
    /// How often this position has stood on the board.
    repetitions: u32,
    halfmove_clock: u32,
    #[schema(schema_with = schema::open_list::<Claim>)]
    claimable: Vec<Claim>,
    /// The squares of the pieces that the player to move has touched.
    #[schema(value_type = Vec<String>)]
    touched: Vec<Text<Square>>,
    offers: Offers,
    #[schema(required, value_type = Option<String>, format = DateTime)]
    resume_at: Option<Text<Moment>>,
    #[schema(required)]
    clock: Option<Clock<'a>>,
    /// When the game ends for want of a join or a first move.
    #[schema(required, value_type = Option<String>, format = DateTime)]
    expires_at: Option<Text<Moment>>,
    #[schema(required)]
    first_move_within_ms: Option<i64>,
    #[schema(required)]
    lag_allowance_ms: Option<i64>,
    /// The longest that a clock may run on one turn.
    #[schema(required)]
    max_per_move_ms: Option<i64>,
    remind_before_ms: Vec<i64>,
    #[schema(required)]
    outcome: Option<Outcome>,
    #[schema(value_type = String, format = DateTime)]
    created_at: Text<Moment>,
    #[schema(value_type = String, format = DateTime)]
    updated_at: Text<Moment>,
    /// With `include=moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    moves: Option<Vec<Move>>,
    /// With `include=legal_moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    legal_moves: Option<Vec<LegalMove>>,
    /// With `include=opening`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<Opening>)]
    opening: Option<Nullable<Opening>>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Status {
    ChoosingColor,
    Active,
    Sealing,
    Adjourned,
    Paused,
    Finished,
    Waiting,
}

#[derive(Serialize, ToSchema)]
struct Rules {
    strict: bool,
    takebacks: bool,
    rematch: bool,
    /// The first move number at which a draw may be offered.
    #[schema(required)]
    draw_from_move: Option<u32>,
}

#[derive(Serialize, ToSchema)]
struct Player<'a> {
    /// Null for a spectator.
    #[schema(required)]
    id: Option<&'a str>,
    #[schema(required)]
    name: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
struct Offers {
    #[schema(required)]
    draw: Option<Offer>,
    #[schema(required)]
    takeback: Option<Offer>,
    #[schema(required)]
    adjournment: Option<Offer>,
}

#[derive(Serialize, ToSchema)]
struct Offer {
    #[schema(schema_with = schema::closed::<Color>)]
    by: Color,
    #[schema(value_type = String, format = DateTime)]
    at: Text<Moment>,
    /// Only of an adjournment.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime, nullable = false)]
    resume_at: Option<Text<Moment>>,
}

/// Each player's token goes with the person who has that colour in the same reply.
#[derive(Serialize, ToSchema)]
pub struct Tokens<'a> {
    white: &'a str,
    black: &'a str,
    arbiter: &'a str,
}

impl<'a> Tokens<'a> {
    pub fn new(tokens: &'a service::Tokens) -> Self {
        Self {
            white: &tokens.players.white,
            black: &tokens.players.black,
            arbiter: &tokens.arbiter,
        }
    }
}

impl<'a> Game<'a> {
    /// `past` is what [`View::past`] gives for this version.
    pub fn new(id: GameId, etag: Etag, game: &'a game::Game, view: View, past: &Past) -> Self {
        Self::with_last_move(id, etag, game, view, past, None)
    }

    /// `last_move` spares writing out the game's own, where the caller has it.
    pub(super) fn with_last_move(
        id: GameId,
        etag: Etag,
        game: &'a game::Game,
        view: View,
        past: &Past,
        last_move: Option<Move>,
    ) -> Self {
        let (include, audience) = (view.include, view.audience);
        let setup = &game.setup;
        let position = game.position();
        let played = game.board.last_move.as_ref();
        Self {
            id: Text(id),
            version: game.version,
            etag: Text(etag),
            status: game.status.into(),
            variant: position.variant(),
            r#ref: audience.confide(setup.reference.as_deref()),
            labels: audience
                .confide(Some(&setup.labels[..]))
                .unwrap_or_default(),
            visibility: setup.visibility,
            tags: game.added_tags().collect(),
            rematch_of: setup.rematch_of.map(Text),
            invite: setup.invitation.map(Invite::from),
            colors: setup.invitation.map(|invitation| invitation.colors),
            expires_in_ms: setup.invitation.map(|invitation| invitation.expires_in.0),
            starts_at: setup.starts_at.map(Text),
            awaiting: game.yet_to_join().map(Color::from).collect(),
            language: setup.language,
            rules: Rules {
                strict: setup.rules.strict,
                takebacks: setup.rules.takebacks,
                rematch: setup.rules.rematch,
                draw_from_move: setup.rules.draw_from_move,
            },
            white: Player::new(game.player(chess::Color::White), audience),
            black: Player::new(game.player(chess::Color::Black), audience),
            initial_fen: initial_fen(&setup.start),
            fen: fen::write(position),
            ply: game.ply(),
            turn: game.turn().into(),
            check: position.is_check(),
            last_move: last_move.or_else(|| played.map(|played| Move::new(played, include))),
            repetitions: game.board.repetitions(),
            halfmove_clock: position.halfmove_clock(),
            claimable: game.claimable().collect(),
            touched: game.touched.iter().copied().map(Text).collect(),
            offers: Offers {
                draw: game.offers.draw.map(Offer::from),
                takeback: game.offers.takeback.map(Offer::from),
                adjournment: game.offers.adjournment.map(Offer::from),
            },
            resume_at: game.resume_at().map(Text),
            clock: Clock::new(game, game.updated_at),
            expires_at: game.expires_at().map(Text),
            first_move_within_ms: setup.first_move_within.map(|wait| wait.0),
            lag_allowance_ms: Some(setup.lag_allowance.0).filter(|&allowance| allowance > 0),
            max_per_move_ms: setup.max_per_move.map(|limit| limit.0),
            remind_before_ms: setup.remind_before.iter().map(|mark| mark.0).collect(),
            outcome: game.outcome().zip(game.ended_at).map(|(outcome, at)| {
                let text = view.wording(game).word(&game.message_for(outcome));
                Outcome::new(outcome, text, at)
            }),
            created_at: Text(game.created_at),
            updated_at: Text(game.updated_at),
            moves: include.moves.then(|| Move::list(&past.moves, include)),
            legal_moves: include
                .legal_moves
                .then(|| LegalMove::list(position, game.permitted_moves(), include)),
            opening: include
                .opening
                .then(|| Nullable(past.opening(game).map(Opening::from))),
        }
    }

    /// The record's latest version.
    pub fn current(record: &'a Record, view: View) -> Result<Self, Unreadable> {
        let past = view.past(record, record.game.version)?;
        Ok(Self::new(record.id, record.etag, &record.game, view, &past))
    }

    /// The record's latest version, with nothing included.
    pub fn plain(record: &'a Record, audience: Audience, locale: Option<Locale>) -> Self {
        let view = View {
            include: Include::default(),
            audience,
            locale,
        };
        Self::new(record.id, record.etag, &record.game, view, &Past::default())
    }
}

/// Nearly every game starts from the standard position, whose FEN needs no writing.
fn initial_fen(start: &Position) -> Cow<'static, str> {
    if *start == Position::standard() {
        fen::STANDARD.into()
    } else {
        fen::write(start).into()
    }
}

impl<'a> Player<'a> {
    fn new(player: &'a game::Player, audience: Audience) -> Self {
        Self {
            id: audience.confide(player.id.as_deref()),
            name: player.name.as_deref(),
        }
    }
}

impl From<game::Offer> for Offer {
    fn from(offer: game::Offer) -> Self {
        Self {
            by: offer.by.into(),
            at: Text(offer.at),
            resume_at: offer.resume_at.map(Text),
        }
    }
}

impl From<game::Status> for Status {
    fn from(status: game::Status) -> Self {
        match status {
            game::Status::Waiting => Self::Waiting,
            game::Status::ChoosingColor => Self::ChoosingColor,
            game::Status::Active => Self::Active,
            game::Status::Sealing { .. } => Self::Sealing,
            game::Status::Adjourned { .. } => Self::Adjourned,
            game::Status::Paused { .. } => Self::Paused,
            game::Status::Finished(_) => Self::Finished,
        }
    }
}
