//! Requests about a game's rematch, made with a credential for the old game.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use serde::Deserialize;
use utoipa::IntoParams;

use super::acting::ActRequest;
use super::admission::Admitted;
use super::conditions;
use super::query::{self, IncludeQuery};
use super::roles::{AsParticipant, RequiredRole};
use crate::game::Refusal;
use crate::http::problem::Problem;
use crate::http::responses::RematchResponse;
use crate::http::wire::Include;
use crate::service::{RematchAction, RematchCommand};

impl<R: RequiredRole, B> ActRequest<R, B, IncludeQuery> {
    pub async fn perform_on_rematch(
        &self,
        action: impl FnOnce(&B) -> Result<RematchAction, Refusal>,
    ) -> Result<RematchResponse, Problem> {
        let Admitted {
            service,
            caller,
            request,
            sender,
            ..
        } = &self.actor.admitted;
        let command = RematchCommand {
            id: self.actor.id,
            caller,
            client: &sender.client,
            role: R::ROLE,
            key: self.content.key.as_ref(),
            action: match &self.content.body {
                Ok(body) => action(body),
                Err(refusal) => Err(refusal.clone()),
            },
            expected_version: &conditions::if_match(request),
        };
        let rematch = service.rematches.act(command).await?;
        RematchResponse::new(rematch, self.content.query.include, sender).await
    }
}

/// By a player of the old game, its arbiter or its tenant.
pub struct ReadRematchRequest {
    actor: AsParticipant,
    query: RematchQuery,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RematchQuery {
    /// Holds the reply until there is a rematch, for up to `60s`.
    wait: Option<String>,
    /// Any of `moves`, `legal_moves`, `opening` and `details`, with commas.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    include: Include,
}

impl ReadRematchRequest {
    /// `None` if the caller waited for a rematch, and none was offered.
    pub async fn read(mut self) -> Result<Option<RematchResponse>, Problem> {
        let wait = match query::wait(self.query.wait.as_deref()) {
            Ok(wait) => wait,
            Err(problem) => return Err(self.actor.first_problem(problem).await),
        };
        if wait.is_some() {
            self.actor.admitted.start_long_poll()?;
        }

        let id = self.actor.id;
        let Admitted {
            service,
            caller,
            sender,
            ..
        } = &self.actor.admitted;
        if let Some(wait) = wait {
            let waiting = service.rematches.wait(id, caller, wait);
            if !self.actor.admitted.while_player_key_lives(waiting).await? {
                return Ok(None);
            }
        }
        let rematch = service.rematches.read(id, caller).await?;
        RematchResponse::new(rematch, self.query.include, sender)
            .await
            .map(Some)
    }
}

impl FromRequest for ReadRematchRequest {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let actor = AsParticipant::new(Admitted::new(request).await?)?;
            match query::parse(actor.admitted.request.query_string()) {
                Ok(query) => Ok(Self { actor, query }),
                Err(problem) => Err(actor.first_problem(problem).await),
            }
        })
    }
}
