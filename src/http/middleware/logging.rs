//! A span, a log line and metrics for each request. No path, query or body is logged, so no secret is.

use std::rc::Rc;
use std::time::{Duration, Instant};

use actix_web::Error;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::HeaderValue;
use futures_util::FutureExt;
use tracing::Instrument;

use super::Next;
use super::map_response::map_response;
use super::tracing_ids::{self, TraceParent};
use crate::http::headers::REQUEST_ID;
use crate::http::problem::{Code, Problem};
use crate::http::request_state::RequestState;
use crate::http::worker::Worker;
use crate::id::GameId;

pub fn log_request<N: Next>(
    worker: Rc<Worker>,
    request: ServiceRequest,
    next: &N,
) -> impl Future<Output = Result<ServiceResponse, Error>> + use<N> {
    let arrival = Arrival {
        at: Instant::now(),
        state: RequestState::of(&request),
        id: tracing_ids::request_id(request.headers()),
        trace: TraceParent::parse(request.headers()),
        is_under_v1: request.path().starts_with("/v1/"),
    };
    // At the error level, so that the span is there however quiet the log is.
    let span = tracing::error_span!("request", request_id = %arrival.id());

    next.call(request).instrument(span).map(move |result| {
        arrival.record(&result, &worker);
        map_response(result, move |mut response| {
            let id = arrival.id.clone();
            response.headers_mut().insert(REQUEST_ID, id);
            response
        })
    })
}

/// What is known of a request before it is handled.
struct Arrival {
    at: Instant,
    state: Rc<RequestState>,
    id: HeaderValue,
    trace: Option<TraceParent>,
    is_under_v1: bool,
}

impl Arrival {
    fn id(&self) -> &str {
        self.id.to_str().unwrap_or_default()
    }

    fn record(&self, result: &Result<ServiceResponse, Error>, worker: &Worker) {
        let (status, error) = match result {
            Ok(response) => {
                self.state.note_route(response.request());
                (response.status(), response.response().error())
            }
            Err(error) => (error.as_response_error().status_code(), Some(error)),
        };
        let route = self.state.route();
        let operation = route.map_or("unknown", |route| &route.operation);
        let line = LogLine {
            request_id: self.id(),
            operation,
            game: route.and_then(|route| route.game),
            status,
            took: self.at.elapsed(),
            problem: error.and_then(Error::as_error),
            trace: self.trace.as_ref(),
            is_routine: !self.is_under_v1 && operation != "unrouted" && self.trace.is_none(),
        };
        line.write();

        worker.count_request(operation, status.as_u16(), line.took);
        if line
            .problem
            .is_some_and(|problem| problem.code == Code::StoreUnavailable)
        {
            worker.service.metrics.store_errors.inc();
        }
    }
}

struct LogLine<'a> {
    request_id: &'a str,
    operation: &'a str,
    game: Option<GameId>,
    status: StatusCode,
    took: Duration,
    problem: Option<&'a Problem>,
    trace: Option<&'a TraceParent>,
    /// Whether it is a probe or the like, which would fill the log.
    is_routine: bool,
}

impl LogLine<'_> {
    /// Written outside the span, with the id as a field of its own, where JSON logs have it at the top.
    fn write(&self) {
        // tracing needs each level to be a constant.
        macro_rules! write_at {
            ($level:ident) => {
                tracing::$level!(
                    request_id = %self.request_id,
                    operation = %self.operation,
                    game = self.game.map(tracing::field::display),
                    status = self.status.as_u16(),
                    micros = self.took.as_micros() as u64,
                    code = self.problem.map(|problem| problem.code.to_string()),
                    cause = self.problem.and_then(|problem| problem.extras.cause.as_ref()),
                    trace_id = self.trace.map(|trace| &trace.trace_id),
                    parent_span_id = self.trace.map(|trace| &trace.span_id),
                )
            };
        }
        match self.status {
            StatusCode::INTERNAL_SERVER_ERROR => write_at!(error),
            StatusCode::SERVICE_UNAVAILABLE => write_at!(warn),
            _ if self.is_routine => write_at!(debug),
            _ => write_at!(info),
        }
    }
}
