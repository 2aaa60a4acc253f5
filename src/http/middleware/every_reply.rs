//! What HTTP and browsers need of any reply, whoever made it.

use std::rc::Rc;

use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{ACCEPT_ENCODING, AUTHORIZATION, CACHE_CONTROL, HeaderValue, VARY};
use actix_web::http::{ConnectionType, Method, Version};
use actix_web::{Error, HttpResponse};
use futures_util::FutureExt;

use super::cors::CorsHeaders;
use super::map_response::map_response;
use super::{Next, event_source, head, unread_body};
use crate::http::sending::hold_until_sent;
use crate::http::worker::Worker;

pub fn complete_reply<N: Next>(
    worker: Rc<Worker>,
    mut request: ServiceRequest,
    next: &N,
) -> impl Future<Output = Result<ServiceResponse, Error>> + use<N> {
    let chunked_body = unread_body::keep_if_chunked(&mut request);
    // HTTP/1.0 has no chunks, and actix would send a compressed reply in them.
    if request.version() < Version::HTTP_11 {
        request.headers_mut().remove(ACCEPT_ENCODING);
    }
    let is_head = head::route_as_get(&mut request);
    let is_get = request.method() == Method::GET;
    let has_credential = request.headers().contains_key(AUTHORIZATION);
    let is_under_v1 = request.path().starts_with("/v1/");
    let is_event_source = event_source::is_sender_of(&request);
    let cors = CorsHeaders::new(&worker.settings, &request);

    let complete = move |mut response| {
        if is_event_source {
            response = event_source::keep_trying(response);
        }
        if is_get {
            revalidate_by_default(&mut response, has_credential);
        }
        cors.add_to(response.headers_mut());
        if is_get && is_under_v1 {
            // Readers get different replies under one ETag, by who they are and what they speak.
            let names = HeaderValue::from_static("authorization, accept-language");
            response.headers_mut().append(VARY, names);
        }
        if worker.service.draining.has_begun() {
            let head = response.head_mut();
            head.set_connection_type(ConnectionType::Close);
        }
        if is_head {
            response = head::drop_any_stream(response);
        }
        match &chunked_body {
            Some(body) => hold_until_sent(response, body.clone()),
            None => response,
        }
    };
    next.call(request)
        .map(|result| map_response(result, complete))
}

fn revalidate_by_default(response: &mut HttpResponse, has_credential: bool) {
    let headers = response.headers_mut();
    if !headers.contains_key(CACHE_CONTROL) {
        let control = if has_credential {
            "private, no-cache"
        } else {
            "no-cache"
        };
        headers.insert(CACHE_CONTROL, HeaderValue::from_static(control));
    }
}
