//! A request by someone who has a role in a game.

use std::marker::PhantomData;
use std::sync::Arc;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;

use super::admission::Admitted;
use super::conditions;
use super::query::{self, NoQuery};
use crate::game::Actor;
use crate::http::problem::{Code, Problem};
use crate::http::wire::{AnyCase, Color};
use crate::id::GameId;
use crate::record::Record;
use crate::service::{Role, Tokens};

/// A [`Role`] as a type, so that a handler's signature can name it.
pub trait RequiredRole: 'static {
    const ROLE: Role;
}

pub enum Player {}
pub enum Arbiter {}
pub enum PlayerOrArbiter {}
pub enum Joiner {}
pub enum Participant {}

impl RequiredRole for Player {
    const ROLE: Role = Role::Player;
}

impl RequiredRole for Arbiter {
    const ROLE: Role = Role::Arbiter;
}

impl RequiredRole for PlayerOrArbiter {
    const ROLE: Role = Role::PlayerOrArbiter;
}

impl RequiredRole for Participant {
    const ROLE: Role = Role::Participant;
}

impl RequiredRole for Joiner {
    const ROLE: Role = Role::Joiner;
}

pub type AsParticipant = InRole<Participant>;
pub type AsPlayer = InRole<Player>;
pub type AsArbiter = InRole<Arbiter>;

/// A request with no body. Each method has the service check the role against the game that it loads.
pub struct InRole<R> {
    pub(super) admitted: Admitted,
    pub(super) id: GameId,
    role: PhantomData<R>,
}

impl<R: RequiredRole> InRole<R> {
    pub(super) fn new(admitted: Admitted) -> Result<Self, Problem> {
        admitted.caller.require_credential()?;
        Ok(Self {
            id: admitted.game_id()?,
            admitted,
            role: PhantomData,
        })
    }

    /// The game, and who the caller is in it.
    pub async fn read(&self) -> Result<(Arc<Record>, Actor), Problem> {
        let Admitted {
            service, caller, ..
        } = &self.admitted;
        Ok(service.games.read_as(self.id, caller, R::ROLE).await?)
    }

    /// The problem to answer a faulty request with, given that a wrong credential outranks any other.
    pub(super) async fn first_problem(&self, problem: Problem) -> Problem {
        // A request that is shed must give up its place at once, and cost the store nothing.
        if problem.code == Code::Overloaded {
            return problem;
        }
        match Box::pin(self.read()).await {
            Ok(_) => problem,
            Err(earlier) => earlier,
        }
    }
}

impl AsArbiter {
    pub async fn tokens(&self) -> Result<Tokens, Problem> {
        let Admitted {
            service, caller, ..
        } = &self.admitted;
        Ok(service.games.tokens(self.id, caller).await?)
    }

    /// Revokes the token of the colour in the path.
    pub async fn revoke_token(&self) -> Result<(), Problem> {
        let Admitted {
            service,
            caller,
            request,
            ..
        } = &self.admitted;
        let Ok(AnyCase::<Color>(color)) = request.match_info().query("color").parse() else {
            let detail = "Only the token of white or of black can be revoked.";
            return Err(self.first_problem(Problem::invalid("color", detail)).await);
        };
        let expected_version = conditions::if_match(request);
        Ok(service
            .games
            .revoke_token(self.id, caller, color.into(), &expected_version)
            .await?)
    }

    pub async fn delete_game(&self) -> Result<(), Problem> {
        let Admitted {
            service,
            caller,
            request,
            ..
        } = &self.admitted;
        Ok(service
            .games
            .delete(self.id, caller, &conditions::if_match(request))
            .await?)
    }
}

impl<R: RequiredRole> FromRequest for InRole<R> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, _: &mut Payload) -> Self::Future {
        let request = request.clone();
        Box::pin(async move {
            let this = Self::new(Admitted::new(request).await?)?;
            match query::parse(this.admitted.request.query_string()) {
                Ok(NoQuery {}) => Ok(this),
                Err(problem) => Err(this.first_problem(problem).await),
            }
        })
    }
}
