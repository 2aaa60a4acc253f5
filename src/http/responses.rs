//! Replies that several routes give.

use actix_web::body::BoxBody;
use actix_web::http::header::ETAG;
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, Responder};

use super::headers::{NO_STORE, REPLAYED};
use super::problem::Problem;
use super::sending::Sender;
use super::wire::{self, Include, Update, View, to_json};
use crate::record::Etag;
use crate::service::{Acted, Rematch};

/// The reply to an action.
pub struct UpdateResponse(HttpResponse);

impl UpdateResponse {
    pub async fn new(acted: Acted, include: Include, sender: &Sender) -> Result<Self, Problem> {
        let mut response = with_etag(HttpResponse::Ok(), acted.update().etag);
        if acted.is_replayed() {
            response.insert_header(REPLAYED);
        }
        if acted.token.is_some() {
            response.insert_header(NO_STORE);
        }
        let view = View::of_participant(include, sender.locale);
        response.insert_header(view.content_language(acted.update().game));
        let log_bytes = view.log_bytes(&acted.record);
        let write = move || {
            Ok(to_json(&Update {
                token: acted.token.as_deref(),
                ..Update::of(&acted.record, acted.update(), view)?
            }))
        };
        sender.json(response, log_bytes, write).await.map(Self)
    }
}

impl Responder for UpdateResponse {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        self.0
    }
}

/// The reply about a rematch.
pub struct RematchResponse(HttpResponse);

impl RematchResponse {
    pub async fn new(rematch: Rematch, include: Include, sender: &Sender) -> Result<Self, Problem> {
        let mut response = with_etag(HttpResponse::Ok(), rematch.update.etag);
        response.insert_header(NO_STORE);
        if rematch.replayed {
            response.insert_header(REPLAYED);
        }
        let view = View {
            include,
            audience: rematch.audience,
            locale: sender.locale,
        };
        response.insert_header(view.content_language(&rematch.update.game));
        let log_bytes = view.log_bytes(&rematch.record);
        let write = move || Ok(to_json(&wire::Rematch::new(&rematch, view)?));
        sender.json(response, log_bytes, write).await.map(Self)
    }
}

impl Responder for RematchResponse {
    type Body = BoxBody;

    fn respond_to(self, _: &HttpRequest) -> HttpResponse {
        self.0
    }
}

pub fn with_etag(mut response: HttpResponseBuilder, etag: Etag) -> HttpResponseBuilder {
    response.insert_header((ETAG, format!("\"{etag}\"")));
    response
}
