//! What every request under `/v1` begins with: its caller, and its places among those being served.
//!
//! A request has a place among its caller's own for as long as it lasts. It has one in a lane, which
//! others share, only while we work on it, and not while we wait for the caller to send or to read.
//! The exceptions are imports, of which there are few at once, and `games.pgn`, which is made as it is read.

use std::future::pending;
use std::net::IpAddr;
use std::pin::pin;
use std::rc::Rc;
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::dev::Payload;
use actix_web::http::Method;
use actix_web::web::{Data, ThinData};
use bytes::Bytes;
use futures_util::future::LocalBoxFuture;
use tokio::time::timeout;

use super::credentials::{self, SentCredential};
use super::{body, conditions};
use crate::http::problem::Problem;
use crate::http::request_state::RequestState;
use crate::http::sending::Sender;
use crate::http::settings::Settings;
use crate::http::{locales, proxies};
use crate::id::GameId;
use crate::service::{
    Caller, Client, Credential, Group, Permit, Service, ServiceError, UncheckedKey, network_of,
};

/// The longest wait, and then the usual time to answer.
const LONG_POLL_TIME_LIMIT: Duration = Duration::from_secs(85);
/// A body that comes within this time is never refused on account of others that stall.
const PROMPT_BODY: Duration = Duration::from_secs(1);

pub struct Admitted {
    pub request: HttpRequest,
    pub service: Rc<Service>,
    pub caller: Caller,
    pub sender: Sender,
    place_in_lane: Option<Permit>,
    game: Option<GameId>,
}

impl Admitted {
    pub async fn new(request: HttpRequest) -> Result<Self, Problem> {
        let mut admitted = Self::before_body(request).await?;
        admitted.enter_lane()?;
        Ok(admitted)
    }

    /// Ignores any credential, such as the password that a browser sends to a proxy.
    pub fn anonymous(request: HttpRequest) -> Result<Self, Problem> {
        let client = Group::Address(address_of(&request)).into();
        let mut admitted = Self::of_client(request, client)?;
        admitted.enter_lane()?;
        Ok(admitted)
    }

    /// With no place in a lane yet. Reading the body gives it one.
    pub(super) async fn before_body(request: HttpRequest) -> Result<Self, Problem> {
        RequestState::of(&request).note_route(&request);
        let settings = settings_of(&request);
        proxies::warn_once_of_an_unlisted_proxy(&request, &settings.trusted_proxies);

        let (client, credential) = match credentials::sent(request.headers(), &settings.api_keys)? {
            SentCredential::Nothing => {
                let client = Group::Address(address_of(&request)).into();
                return Self::of_client(request, client);
            }
            SentCredential::ApiKey(tenant) => (
                Group::Tenant(tenant.clone()).into(),
                Credential::ApiKey(tenant),
            ),
            SentCredential::Token(token) => {
                (token.client(address_of(&request)), Credential::Token(token))
            }
            // Boxed, to keep the future small for other credentials.
            SentCredential::PlayerKey(key) => {
                return Box::pin(Self::with_player_key(request, key)).await;
            }
        };
        Self::of_client(request, client)?.with_credential(credential)
    }

    async fn with_player_key(request: HttpRequest, key: UncheckedKey) -> Result<Self, Problem> {
        let keys = service_of(&request).player_keys.clone();
        let key = keys.check_signature(key).await?;
        let admitted = Self::of_client(request, key.client())?;
        let key = keys.check_not_revoked(key).await?;
        admitted.with_credential(Credential::PlayerKey(Box::new(key)))
    }

    fn of_client(request: HttpRequest, client: Client) -> Result<Self, Problem> {
        let game = RequestState::of(&request).note_route(&request).game;
        let service = service_of(&request).clone();
        let sender = Sender {
            permit: Rc::new(service.limits.requests.try_acquire(&client)?),
            service: service.clone(),
            client,
            is_read: request.method() == Method::GET,
            locale: locales::asked_for(&request),
            version: request.version(),
        };
        Ok(Self {
            request,
            service,
            caller: Caller::default(),
            sender,
            place_in_lane: None,
            game,
        })
    }

    fn with_credential(mut self, credential: Credential) -> Result<Self, Problem> {
        self.caller = Caller::new(credential, credentials::naming(self.request.headers())?)?;
        Ok(self)
    }

    pub(super) fn enter_lane(&mut self) -> Result<(), Problem> {
        let sender = &self.sender;
        self.place_in_lane = Some(sender.lane().places.try_acquire(&sender.client)?);
        Ok(())
    }

    pub(super) async fn read_json(&mut self, payload: Payload) -> Result<Bytes, Problem> {
        let json = self.wait_for_json(payload).await;
        self.enter_lane()?;
        json
    }

    async fn wait_for_json(&self, payload: Payload) -> Result<Bytes, Problem> {
        let mut reading = pin!(body::read(&self.request, payload, &body::JSON));
        if let Ok(json) = timeout(PROMPT_BODY, &mut reading).await {
            return json;
        }
        let _waiting = self
            .service
            .limits
            .slow_bodies
            .try_acquire(&self.sender.client)?;
        reading.await
    }

    pub fn game_id(&self) -> Result<GameId, ServiceError> {
        self.game.ok_or(ServiceError::GameNotFound)
    }

    pub fn last_event_id(&self) -> Option<String> {
        conditions::last_event_id(&self.request)
    }

    pub fn set_time_limit(&self, limit: Duration) {
        RequestState::of(&self.request).set_time_limit(limit);
    }

    /// Trades the request's places for one of the many more that streams and long polls have.
    pub fn start_waiting(&mut self) -> Result<(), Problem> {
        let streams = &self.service.limits.streams;
        self.sender.permit = Rc::new(streams.try_acquire(&self.sender.client)?);
        self.place_in_lane = None;
        Ok(())
    }

    pub fn start_long_poll(&mut self) -> Result<(), Problem> {
        self.set_time_limit(LONG_POLL_TIME_LIMIT);
        self.start_waiting()
    }

    /// Finishes when the caller's player key expires or is revoked, and never for another credential.
    pub fn until_player_key_dies(&self) -> LocalBoxFuture<'static, ServiceError> {
        let Credential::PlayerKey(key) = &self.caller.credential else {
            return Box::pin(pending());
        };
        let keys = self.service.player_keys.clone();
        let key = key.clone();
        Box::pin(async move { keys.until_dead(&key).await })
    }

    /// For a long poll, which must not outlast its player key.
    pub async fn while_player_key_lives<T>(
        &self,
        wait: impl Future<Output = Result<T, ServiceError>>,
    ) -> Result<T, ServiceError> {
        tokio::select! {
            biased;
            error = self.until_player_key_dies() => Err(error),
            result = wait => result,
        }
    }
}

fn address_of(request: &HttpRequest) -> IpAddr {
    let trusted_proxies = &settings_of(request).trusted_proxies;
    network_of(proxies::client_address(request, trusted_proxies))
}

fn service_of(request: &HttpRequest) -> &Rc<Service> {
    request
        .app_data::<ThinData<Rc<Service>>>()
        .expect("the app has a service")
}

fn settings_of(request: &HttpRequest) -> &Settings {
    request
        .app_data::<Data<Settings>>()
        .expect("the app has settings")
}
