//! A browser's EventSource gives up for good on any reply but 200. So in place of a 503 it gets a
//! stream that ends at once, which it takes as a reason to reconnect.

use actix_web::HttpResponse;
use actix_web::body::BoxBody;
use actix_web::dev::ServiceRequest;
use actix_web::http::StatusCode;
use actix_web::http::header::{ACCEPT, CONTENT_TYPE, HeaderValue, USER_AGENT};

use crate::http::wire::sse;

pub fn is_sender_of(request: &ServiceRequest) -> bool {
    let headers = request.headers();
    let wants_events = headers
        .get(ACCEPT)
        .is_some_and(|accept| accept == sse::MEDIA_TYPE);
    // Only browsers send Sec-Fetch-Dest, but not over plain HTTP. All of them call themselves Mozilla.
    let is_mozilla = |agent: &HeaderValue| agent.as_bytes().starts_with(b"Mozilla/");
    wants_events
        && (headers.contains_key("sec-fetch-dest")
            || headers.get(USER_AGENT).is_some_and(is_mozilla))
}

pub fn keep_trying(mut response: HttpResponse) -> HttpResponse {
    if response.status() != StatusCode::SERVICE_UNAVAILABLE {
        return response;
    }
    *response.status_mut() = StatusCode::OK;
    let media_type = HeaderValue::from_static(sse::MEDIA_TYPE);
    response.headers_mut().insert(CONTENT_TYPE, media_type);
    response.set_body(BoxBody::new(sse::first_lines(None)))
}
