//! What middleware needs to know of a request that it has handed on.
//!
//! A handler that panics or runs out of time takes its request with it, so this is kept apart.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;
use std::time::Duration;

use actix_web::{HttpMessage, HttpRequest};
use arrayvec::ArrayString;

use crate::id::GameId;

const USUAL_TIME_LIMIT: Duration = Duration::from_secs(25);

/// Longer than any handler's name.
pub type OperationName = ArrayString<32>;

pub struct RequestState {
    route: OnceCell<Route>,
    time_limit: Cell<Duration>,
}

pub struct Route {
    /// The handler's name, which is also the OpenAPI operation id.
    pub operation: OperationName,
    /// The id in the path, if it has the form of one.
    pub game: Option<GameId>,
}

impl RequestState {
    /// The request's state, which is made on first use.
    pub fn of(request: &impl HttpMessage) -> Rc<Self> {
        let mut extensions = request.extensions_mut();
        let state = extensions.get_or_insert_with(|| {
            Rc::new(Self {
                route: OnceCell::new(),
                time_limit: Cell::new(USUAL_TIME_LIMIT),
            })
        });
        state.clone()
    }

    pub fn route(&self) -> Option<&Route> {
        self.route.get()
    }

    /// Notes where a request was routed to, unless that has been noted already.
    pub fn note_route(&self, request: &HttpRequest) -> &Route {
        self.note(request, request.match_name())
    }

    /// Notes that no handler takes the request.
    pub fn note_unrouted(&self, request: &HttpRequest) {
        self.note(request, None);
    }

    fn note(&self, request: &HttpRequest, operation: Option<&str>) -> &Route {
        self.route.get_or_init(|| Route {
            operation: OperationName::from(operation.unwrap_or("unrouted")).unwrap_or_default(),
            game: request.match_info().get("id").and_then(GameId::parse),
        })
    }

    /// How long the handler has to begin its reply.
    pub fn time_limit(&self) -> Duration {
        self.time_limit.get()
    }

    pub fn set_time_limit(&self, limit: Duration) {
        self.time_limit.set(limit);
    }
}
