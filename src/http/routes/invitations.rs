//! Answering an invitation.

use actix_web::post;
use serde::Deserialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::{Action, Player, Refusal};
use crate::http::extract::fields;
use crate::http::extract::{JoinBody, JoinRequest, NoBody, PlayerRequest};
use crate::http::problem::{Code, Problem};
use crate::http::responses::UpdateResponse;
use crate::http::wire::Update;

pub fn configure(config: &mut ServiceConfig) {
    config.service(join_game).service(decline_invitation);
}

/// Join a game
///
/// A seat with an id is for that player alone. One with none takes the first `Skak-Player` to come,
/// and then gets a new token. The game begins when the last seat joins, or at its `starts_at`.
#[utoipa::path(
    tag = "Playing",
    params(JoinRequest<Join>),
    request_body(content = Option<Join>, example = json!({"name": "Grace"})),
    responses((status = OK, body = Update)),
    extensions(("x-refusals" = json!([Code::SeatTaken, Code::NotAllowed]))),
)]
#[post("/join")]
async fn join_game(request: JoinRequest<Join>) -> Result<UpdateResponse, Problem> {
    request.join().await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Join {
    /// A display name, in place of any that the seat was given.
    #[schema(max_length = 200)]
    name: Option<String>,
    /// Replaces the seat's token that is sent, so that an invitation's link works once. The reply
    /// has the new one as `token`. Send an `Idempotency-Key`, so that a lost reply can be had again.
    new_token: Option<bool>,
}

impl JoinBody for Join {
    fn wants_new_token(&self) -> bool {
        self.new_token == Some(true)
    }

    fn joiner(&self, id: Option<&str>) -> Result<Player, Refusal> {
        let name = self.name.as_deref().filter(|name| !name.is_empty());
        Ok(Player {
            id: fields::short_text("id", id)?,
            name: fields::name("name", name)?,
        })
    }
}

/// Decline an invitation
///
/// By a player whom the game is waiting for. It ends as `declined`.
#[utoipa::path(
    tag = "Playing",
    params(PlayerRequest<NoBody>),
    responses((status = OK, body = Update)),
    extensions(("x-refusals" = json!([Code::NotAllowed]))),
)]
#[post("/decline")]
async fn decline_invitation(request: PlayerRequest<NoBody>) -> Result<UpdateResponse, Problem> {
    request.perform(Action::DeclineInvitation).await
}
