//! A request by someone who may create games.

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use bytes::Bytes;
use futures_util::future::LocalBoxFuture;

use super::admission::Admitted;
use super::query::{self, Query};
use super::{body, conditions};
use crate::http::problem::Problem;
use crate::service::{Creator, IdempotencyKey};

/// The body is left for the handler to read, since its limit depends on the route.
pub struct CreatorRequest<Q> {
    pub creator: Creator,
    pub query: Q,
    pub admitted: Admitted,
    payload: Payload,
}

impl<Q: Query> CreatorRequest<Q> {
    async fn new(request: HttpRequest, payload: Payload) -> Result<Self, Problem> {
        let admitted = Admitted::before_body(request).await?;
        Ok(Self {
            creator: admitted
                .service
                .creation
                .creator(&admitted.caller, admitted.sender.client.clone())?,
            query: query::parse(admitted.request.query_string())?,
            admitted,
            payload,
        })
    }

    pub async fn read_json(&mut self) -> Result<(Bytes, Option<IdempotencyKey>), Problem> {
        let json = self.admitted.read_json(self.payload.take()).await?;
        let request = &self.admitted.request;
        let key = conditions::idempotency_key(request, || conditions::canonical_json(&json))?;
        Ok((json, key))
    }

    /// The key's fingerprint lacks the file, which the import digests on another thread.
    pub async fn read_pgn(&mut self) -> Result<(Bytes, Option<IdempotencyKey>), Problem> {
        self.admitted.enter_lane()?;
        let request = &self.admitted.request;
        let file = body::read(request, self.payload.take(), &body::PGN).await?;
        Ok((file, conditions::idempotency_key(request, Vec::new)?))
    }
}

impl<Q: Query> FromRequest for CreatorRequest<Q> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        Box::pin(Self::new(request.clone(), payload.take()))
    }
}
