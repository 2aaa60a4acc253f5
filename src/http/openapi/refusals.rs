//! The problems that an operation may answer with.

use std::collections::BTreeSet;

use actix_web::http::{Method, StatusCode};
use serde::Deserialize;
use serde_json::json;
use utoipa::openapi::path::Operation;
use utoipa::openapi::{ContentBuilder, Ref, Response, ResponseBuilder};

use super::route::Route;
use crate::http::problem::{Code, Problem};

/// The problems of one status.
pub struct ProblemResponse {
    pub status: StatusCode,
    pub response: Response,
    /// A name under `components`, unless it has a code that is the route's own.
    pub shared_as: Option<String>,
}

/// An entry of `x-refusals`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Listed {
    One(Code),
    Several(Vec<Code>),
}

/// Takes the codes out of the operation's `x-refusals`, and adds those that follow from the route.
pub fn of(operation: &mut Operation, route: &Route) -> Vec<ProblemResponse> {
    let own = take_own_codes(operation);
    let mut all = implied_codes(route);
    all.extend(&own);

    // Codes are declared in the order of their statuses.
    let all = Vec::from_iter(all);
    all.chunk_by(|a, b| a.status() == b.status())
        .map(|codes| refusal(codes, &own))
        .collect()
}

fn take_own_codes(operation: &mut Operation) -> Vec<Code> {
    let extensions = operation.extensions.take().unwrap_or_default();
    let Some(listed) = extensions.get("x-refusals") else {
        return Vec::new();
    };
    let mut codes = Vec::new();
    for entry in Vec::deserialize(listed).expect("x-refusals lists codes") {
        match entry {
            Listed::One(code) => codes.push(code),
            Listed::Several(several) => codes.extend(several),
        }
    }
    codes
}

fn implied_codes(route: &Route) -> BTreeSet<Code> {
    let mut codes = BTreeSet::new();
    if route.path.starts_with("/v1/") {
        codes.extend([
            Code::MalformedRequest,
            Code::Unauthenticated,
            Code::Forbidden,
            Code::InvalidField,
            Code::Internal,
            Code::StoreUnavailable,
            Code::Overloaded,
        ]);
    }
    if route.is_of_one_game() {
        codes.extend([Code::GameNotFound, Code::NotAPlayer]);
    }
    if route.is_action() {
        codes.extend([
            Code::GameFinished,
            Code::WrongStatus,
            Code::LimitReached,
            Code::RateLimited,
        ]);
    }
    if route.takes("Skak-Player") && route.method != Method::GET && !route.path.ends_with("/moves")
    {
        // A player whose clock is at zero may only move.
        codes.insert(Code::TooLate);
    }
    if route.method != Method::GET {
        codes.extend([Code::RequestTimeout, Code::TooLarge]);
    }
    if route.takes("Idempotency-Key") {
        codes.insert(Code::IdempotencyKeyReused);
    }
    if route.takes("If-Match") {
        codes.insert(Code::StaleVersion);
    }
    codes
}

/// `codes` all have one status.
fn refusal(codes: &[Code], own: &[Code]) -> ProblemResponse {
    let example = Problem::new(codes[0], format!("{}.", codes[0].title()));
    let content = ContentBuilder::new()
        .schema(Some(Ref::from_schema_name("Problem")))
        .example(Some(json!(example.body(None))))
        .build();
    let meanings: Vec<_> = codes
        .iter()
        .map(|code| format!("`{code}`: {}.", code.title()))
        .collect();
    let response = ResponseBuilder::new()
        .description(meanings.join(" "))
        .content("application/problem+json", content)
        .build();

    let mut shared_as = None;
    if !codes.iter().any(|code| own.contains(code)) {
        let names: Vec<_> = codes.iter().map(Code::to_string).collect();
        shared_as = Some(names.join("."));
    }
    ProblemResponse {
        status: codes[0].status(),
        response,
        shared_as,
    }
}
