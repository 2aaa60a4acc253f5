//! A finished game's rematch.

use actix_web::{Either, HttpResponse, get, post};
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::Refusal;
use crate::http::extract::{
    NoBody, PlayerOrArbiterRequest, PlayerRequest, ReadRematchRequest, RematchQuery, fields, params,
};
use crate::http::problem::{Code, Problem};
use crate::http::responses::RematchResponse;
use crate::http::wire::Rematch;
use crate::service::RematchAction;

pub fn configure(config: &mut ServiceConfig) {
    config
        .service(offer_rematch)
        .service(accept_rematch)
        .service(decline_rematch)
        .service(get_rematch);
}

/// Offer a rematch
///
/// Makes a waiting game with the colours swapped, which invites the other player, or both if the
/// arbiter offers. If the opponent's offer stands, this accepts it. Only an API key may offer, unless
/// the game has `rules.rematch`.
#[utoipa::path(
    tag = "Playing",
    params(PlayerOrArbiterRequest<RematchOffer>),
    request_body(content = Option<RematchOffer>, example = json!({"first_move_within": "1d"})),
    responses((status = OK, body = Rematch)),
    extensions(("x-refusals" = json!([
        Code::TooEarly, Code::TooLate, Code::AlreadyOffered, Code::NotAllowed, Code::RateLimited
    ]))),
)]
#[post("/rematch/offer")]
async fn offer_rematch(
    request: PlayerOrArbiterRequest<RematchOffer>,
) -> Result<RematchResponse, Problem> {
    request.perform_on_rematch(RematchOffer::action).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct RematchOffer {
    /// For the new game, where the old one has none. One who offers and goes away then doesn't lose
    /// on time in a game that they never saw.
    first_move_within: Option<String>,
}

impl RematchOffer {
    fn action(&self) -> Result<RematchAction, Refusal> {
        let wait = self.first_move_within.as_deref();
        let first_move_within = fields::duration_above_zero("first_move_within", wait)?;
        Ok(RematchAction::Offer { first_move_within })
    }
}

/// Accept a rematch
///
/// Joins the new game.
#[utoipa::path(
    tag = "Playing",
    params(PlayerRequest<NoBody>),
    responses((status = OK, body = Rematch)),
    extensions(("x-refusals" = json!([Code::NoOffer, Code::TooLate]))),
)]
#[post("/rematch/accept")]
async fn accept_rematch(request: PlayerRequest<NoBody>) -> Result<RematchResponse, Problem> {
    request
        .perform_on_rematch(|_| Ok(RematchAction::Accept))
        .await
}

/// Decline a rematch
///
/// The new game ends as `declined`, and no other can be offered.
#[utoipa::path(
    tag = "Playing",
    params(PlayerRequest<NoBody>),
    responses((status = OK, body = Rematch)),
    extensions(("x-refusals" = json!([Code::NoOffer, Code::TooLate]))),
)]
#[post("/rematch/decline")]
async fn decline_rematch(request: PlayerRequest<NoBody>) -> Result<RematchResponse, Problem> {
    request
        .perform_on_rematch(|_| Ok(RematchAction::Decline))
        .await
}

/// Read the rematch
///
/// Its latest Update, for a caller with a credential for the old game. With `wait`, this is a long
/// poll for an offer.
#[utoipa::path(
    tag = "Reading",
    params(params::GamePath, RematchQuery, params::ActorHeaders),
    responses(
        (status = OK, body = Rematch),
        (status = NO_CONTENT, description = "No rematch was offered during the `wait`."),
    ),
    extensions(("x-refusals" = json!([Code::NotFound]))),
)]
#[get("/rematch")]
async fn get_rematch(
    request: ReadRematchRequest,
) -> Result<Either<RematchResponse, HttpResponse>, Problem> {
    Ok(match request.read().await? {
        Some(rematch) => Either::Left(rematch),
        None => Either::Right(HttpResponse::NoContent().finish()),
    })
}
