//! Letting pages from the origins that the operator lists call the service.

use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::Method;
use actix_web::http::header::{self, HeaderMap, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};

use crate::http::settings::Settings;

const REQUEST_HEADERS: &str = "accept-language, authorization, content-type, idempotency-key, \
    if-match, if-none-match, last-event-id, skak-player, skak-seat, traceparent, tracestate, \
    x-request-id";
const EXPOSED_HEADERS: &str = "etag, idempotent-replayed, location, retry-after, x-request-id";
const PREFLIGHT_CACHE_SECONDS: u32 = 7200;

/// No route takes OPTIONS, so a preflight comes back as a 405 that names the route's methods.
pub fn answer_preflight(settings: &Settings, response: ServiceResponse) -> ServiceResponse {
    let request = response.request();
    let is_preflight =
        request.method() == Method::OPTIONS && listed_origin(settings, request).is_some();
    if is_preflight && let Some(methods) = response.headers().get(header::ALLOW) {
        let permission = HttpResponse::NoContent()
            .insert_header((header::ACCESS_CONTROL_ALLOW_METHODS, methods))
            .insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, REQUEST_HEADERS))
            .insert_header((header::ACCESS_CONTROL_MAX_AGE, PREFLIGHT_CACHE_SECONDS))
            .finish();
        return response.into_response(permission);
    }
    response
}

/// What a reply says to a browser about the page that made the request.
pub enum CorsHeaders {
    /// The operator lists no origins.
    Off,
    Refused,
    Allowed(HeaderValue),
}

impl CorsHeaders {
    pub fn new(settings: &Settings, request: &ServiceRequest) -> Self {
        if settings.cors_origins.is_empty() {
            return Self::Off;
        }
        match listed_origin(settings, request.request()) {
            Some(origin) => Self::Allowed(origin.clone()),
            None => Self::Refused,
        }
    }

    pub fn add_to(&self, headers: &mut HeaderMap) {
        if !matches!(self, Self::Off) {
            headers.append(header::VARY, HeaderValue::from_static("origin"));
        }
        if let Self::Allowed(origin) = self {
            let exposed = HeaderValue::from_static(EXPOSED_HEADERS);
            headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin.clone());
            headers.insert(header::ACCESS_CONTROL_EXPOSE_HEADERS, exposed);
        }
    }
}

fn listed_origin<'a>(settings: &Settings, request: &'a HttpRequest) -> Option<&'a HeaderValue> {
    let mut listed = settings.cors_origins.iter();
    let origin = request.headers().get(header::ORIGIN);
    origin.filter(|&origin| listed.any(|listed| listed == "*" || listed == origin))
}
