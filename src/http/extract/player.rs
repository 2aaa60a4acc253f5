//! A request under `/v1/players/{player}`.

use std::marker::PhantomData;

use actix_web::dev::Payload;
use actix_web::{FromRequest, HttpRequest};
use futures_util::future::LocalBoxFuture;
use percent_encoding::percent_decode_str;
use utoipa::IntoParams;
use utoipa::openapi::path::{Parameter, ParameterIn};

use super::acting::NoBody;
use super::admission::Admitted;
use super::body::Body;
use super::query::{self, NoQuery, Query};
use super::{body, fields, params};
use crate::http::problem::Problem;
use crate::service::{AccessError, Credential, PlayerId};

/// Takes an API key.
pub type ForPlayer<B = NoBody> = PlayerPathRequest<ApiKeyOnly, B, NoQuery>;
/// Takes an API key, or that player's own key.
pub type ForOrByPlayer<B = NoBody, Q = NoQuery> = PlayerPathRequest<OwnKeyToo, B, Q>;

pub trait AcceptedKeys: 'static {
    const OWN_KEY: bool;
}

pub enum ApiKeyOnly {}
pub enum OwnKeyToo {}

impl AcceptedKeys for ApiKeyOnly {
    const OWN_KEY: bool = false;
}

impl AcceptedKeys for OwnKeyToo {
    const OWN_KEY: bool = true;
}

pub struct PlayerPathRequest<K, B, Q> {
    pub player: PlayerId,
    pub query: Q,
    pub body: B,
    pub admitted: Admitted,
    keys: PhantomData<K>,
}

impl<K: AcceptedKeys, B: Body, Q: Query> FromRequest for PlayerPathRequest<K, B, Q> {
    type Error = Problem;
    type Future = LocalBoxFuture<'static, Result<Self, Problem>>;

    fn from_request(request: &HttpRequest, payload: &mut Payload) -> Self::Future {
        let request = request.clone();
        let payload = payload.take();
        Box::pin(async move {
            let mut admitted = Admitted::before_body(request).await?;
            let player = permitted_player::<K>(&admitted)?;
            let query = query::parse(admitted.request.query_string())?;
            let bytes = admitted.read_json(payload).await?;
            Ok(Self {
                player,
                query,
                body: body::parse(&bytes)?,
                admitted,
                keys: PhantomData,
            })
        })
    }
}

fn permitted_player<K: AcceptedKeys>(admitted: &Admitted) -> Result<PlayerId, Problem> {
    if K::OWN_KEY
        && let Credential::PlayerKey(key) = &admitted.caller.credential
    {
        if id_in_path(&admitted.request)? != key.player.id {
            return Err(AccessError::OtherPlayer.into());
        }
        return Ok(key.player.clone());
    }
    Ok(PlayerId {
        tenant: admitted
            .service
            .permissions
            .tenant(&admitted.caller)?
            .into(),
        id: id_in_path(&admitted.request)?,
    })
}

/// Read from the path as sent. actix's own decoding is lossy, so two ids could come out as one.
fn id_in_path(request: &HttpRequest) -> Result<String, Problem> {
    let segment = request.uri().path().split('/').nth(3).unwrap_or_default();
    let Ok(id) = percent_decode_str(segment).decode_utf8() else {
        let detail = "The player's id in the path must be percent-encoded as UTF-8.";
        return Err(Problem::malformed(detail));
    };
    fields::short_text("player", Some(&id))?;
    Ok(id.into())
}

impl<K, B, Q: Query> IntoParams for PlayerPathRequest<K, B, Q> {
    fn into_params(place: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let mut all = params::PlayerPath::into_params(&place);
        all.extend(Q::into_params(&place));
        all
    }
}
