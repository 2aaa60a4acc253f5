//! Making a move, and touching a piece.

use actix_web::post;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Action, ExpectedPosition, Refusal};
use crate::http::extract::fields::{self, MOVE_REFUSALS};
use crate::http::extract::{ActionBody, PlayerRequest};
use crate::http::problem::{Code, Problem};
use crate::http::responses::UpdateResponse;
use crate::http::wire::{AnyCase, Update, schema};
use crate::language::Language;

pub fn configure(config: &mut ServiceConfig) {
    config.service(make_move).service(touch);
}

/// Make a move
///
/// Send what the player typed. The move, any draw offer and any result are one change.
#[utoipa::path(
    tag = "Playing",
    params(PlayerRequest<MoveRequest>),
    request_body(content = MoveRequest, examples(
        ("first" = (summary = "White's move", value = json!({"move": "e4"}))),
        ("reply" = (summary = "Black's reply, in words", value = json!({"move": "knight to f6"}))),
        ("safe" = (
            summary = "A move that is played only at ply 2",
            value = json!({"move": "Nc3", "expected_ply": 2})
        )),
    )),
    responses((status = OK, body = Update)),
    extensions(("x-refusals" = json!([
        MOVE_REFUSALS, Code::NotYourTurn, Code::StalePly, Code::TooEarly, Code::AlreadyOffered
    ]))),
)]
#[post("/moves")]
async fn make_move(request: PlayerRequest<MoveRequest>) -> Result<UpdateResponse, Problem> {
    request.perform_body().await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MoveRequest {
    /// As the player typed it: SAN, UCI, long algebraic, numeric or in words. `(=)` after it offers
    /// a draw, where that is allowed.
    #[schema(max_length = 64)]
    r#move: String,
    /// The `ply` that the caller last saw.
    expected_ply: Option<u32>,
    /// The `fen` that the caller last saw. Unlike the ply, it differs after a takeback and another move.
    expected_fen: Option<String>,
    offer_draw: Option<bool>,
    /// How long the player thought, as the client measured it, such as `1250ms`. In a game with a
    /// `lag_allowance`, the rest of the move's time is forgiven up to that.
    think_time: Option<String>,
    /// The player's own words. They show on the event, and as a comment in PGN.
    #[schema(max_length = 500)]
    note: Option<String>,
    #[schema(schema_with = schema::closed::<Language>)]
    language: Option<AnyCase<Language>>,
}

impl ActionBody for MoveRequest {
    fn action(&self, language: Language) -> Result<Action, Refusal> {
        Ok(Action::Move {
            typed: fields::typed_move(&self.r#move, self.language, language)?,
            offer_draw: self.offer_draw.unwrap_or(false),
            think_time: fields::duration("think_time", self.think_time.as_deref())?,
            note: fields::note(self.note.as_deref())?,
        })
    }

    fn expected(&self) -> ExpectedPosition {
        ExpectedPosition {
            ply: self.expected_ply,
            fen: self.expected_fen.clone(),
        }
    }
}

/// Touch a piece
///
/// The player to move must then move or capture it if that is legal, unless `adjust` is set.
#[utoipa::path(
    tag = "Playing",
    params(PlayerRequest<Touch>),
    request_body(content = Touch, example = json!({"square": "g1"})),
    responses((status = OK, body = Update)),
    extensions(("x-refusals" = json!([Code::NotYourTurn, Code::IllegalMove]))),
)]
#[post("/touch")]
async fn touch(request: PlayerRequest<Touch>) -> Result<UpdateResponse, Problem> {
    request.perform_body().await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Touch {
    #[schema(pattern = "^[a-hA-H][1-8]$")]
    square: String,
    /// J'adoube: recorded, and binding to nothing.
    adjust: Option<bool>,
}

impl ActionBody for Touch {
    fn action(&self, _: Language) -> Result<Action, Refusal> {
        let square =
            fields::square(&self.square).map_err(|advice| Refusal::invalid("square", advice))?;
        if self.adjust.unwrap_or(false) {
            Ok(Action::Adjust(square))
        } else {
            Ok(Action::Touch(square))
        }
    }
}
