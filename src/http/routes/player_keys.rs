//! Making and revoking a player's keys.

use actix_web::{HttpResponse, delete, post};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::TimeSpan;
use crate::http::extract::{ForPlayer, fields};
use crate::http::headers::NO_STORE;
use crate::http::problem::Problem;

const DEFAULT_LIFETIME: TimeSpan = TimeSpan::DAY.times(30);

pub fn configure(config: &mut ServiceConfig) {
    config.service(make_player_key).service(revoke_player_keys);
}

/// Make a player key
///
/// A credential for the player's own device. It acts as them in their games, and lists, exports and
/// follows those. Keys are never stored, so a repeat makes another.
#[utoipa::path(
    tag = "Players",
    security(("api_key" = [])),
    params(ForPlayer),
    request_body(content = PlayerKeyRequest, example = json!({"expires_in": "7d"})),
    responses((
        status = CREATED,
        body = PlayerKey,
        example = json!({"key": "skak_p…", "expires_at": "2030-01-08T00:00:00.000Z"}),
    )),
)]
#[post("/keys")]
async fn make_player_key(request: ForPlayer<PlayerKeyRequest>) -> Result<HttpResponse, Problem> {
    let expires_in = request.body.expires_in.as_deref();
    let lifetime = fields::duration_above_zero("expires_in", expires_in)?;

    let service = &request.admitted.service;
    let key = service
        .player_keys
        .make(&request.player, lifetime.unwrap_or(DEFAULT_LIFETIME))
        .await?;
    Ok(HttpResponse::Created()
        .insert_header(NO_STORE)
        .json(PlayerKey {
            key: key.text,
            expires_at: key.expires_at.to_string(),
        }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct PlayerKeyRequest {
    /// How long the key is good for; `30d` by default.
    expires_in: Option<String>,
}

/// A new player key.
#[derive(Serialize, ToSchema)]
struct PlayerKey {
    key: String,
    #[schema(format = DateTime)]
    expires_at: String,
}

/// Revoke a player's keys
///
/// Every key made so far stops working on all instances, and loses its streams within 2 seconds.
#[utoipa::path(
    tag = "Players",
    security(("api_key" = [])),
    params(ForPlayer),
    responses((status = NO_CONTENT, description = "The keys are revoked.")),
)]
#[delete("/keys")]
async fn revoke_player_keys(request: ForPlayer) -> Result<HttpResponse, Problem> {
    let service = &request.admitted.service;
    service.player_keys.revoke_all(&request.player).await?;
    Ok(HttpResponse::NoContent().finish())
}
