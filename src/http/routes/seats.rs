//! A game's seats: whose a credential is, and fetching and revoking tokens.

use actix_web::{HttpResponse, delete, get};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::extract::params::{ActorHeaders, ColorPath, GamePath, IfMatch};
use crate::http::extract::{AsArbiter, AsParticipant};
use crate::http::headers::NO_STORE;
use crate::http::problem::Problem;
use crate::http::wire::{Seat, Tokens, schema};

pub fn configure(config: &mut ServiceConfig) {
    config
        .service(get_seat)
        .service(get_tokens)
        .service(revoke_token);
}

/// Find the caller's seat
///
/// By the colours that the players have now. An API key that names nobody is the arbiter.
#[utoipa::path(
    tag = "Games",
    params(GamePath, ActorHeaders),
    responses((status = OK, body = CallerSeat, example = json!({"seat": "white"}))),
)]
#[get("/seat")]
async fn get_seat(caller: AsParticipant) -> Result<HttpResponse, Problem> {
    let (_, actor) = caller.read().await?;
    Ok(HttpResponse::Ok()
        .insert_header(NO_STORE)
        .json(CallerSeat { seat: actor.into() }))
}

/// Who the credential is in this game.
#[derive(Serialize, ToSchema)]
struct CallerSeat {
    #[schema(schema_with = schema::open::<Seat>)]
    seat: Seat,
}

/// Fetch a game's tokens
///
/// By the colours that the players have now.
#[utoipa::path(
    tag = "Games",
    params(GamePath),
    responses((status = OK, body = Tokens)),
)]
#[get("/tokens")]
async fn get_tokens(arbiter: AsArbiter) -> Result<HttpResponse, Problem> {
    let tokens = arbiter.tokens().await?;
    Ok(HttpResponse::Ok()
        .insert_header(NO_STORE)
        .json(Tokens::new(&tokens)))
}

/// Revoke a player's token
///
/// That also drops the seat's conditional moves, ends the token's streams, and revokes that player's
/// token in the game's rematches. Fetching the tokens then gives the seat a new one. The game's
/// version doesn't change.
#[utoipa::path(
    tag = "Games",
    params(GamePath, ColorPath, IfMatch),
    responses((status = NO_CONTENT, description = "The token is revoked.")),
)]
#[delete("/tokens/{color}")]
async fn revoke_token(arbiter: AsArbiter) -> Result<HttpResponse, Problem> {
    arbiter.revoke_token().await?;
    Ok(HttpResponse::NoContent().finish())
}
