//! The HTTP interface: routes by resource, wire types, credentials, and the one table of problems.

mod body;
mod call;
mod chunked;
mod codes;
mod conditions;
mod cors;
mod credentials;
mod dispatch;
mod examples;
mod openapi;
mod problem;
mod query;
mod route;
mod routes;
mod server;
mod tracing_ids;
mod wire;

use std::time::Duration;

pub use credentials::ApiKeys;
use ipnet::IpNet;
pub use server::{bind, serve};
pub use wire::webhook_body;

pub struct Settings {
    pub api_keys: ApiKeys,
    /// Origins whose pages may call the service, or `*`.
    pub cors_origins: Vec<String>,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    pub max_requests: u32,
    pub max_streams: u32,
    /// How long to go on serving after SIGTERM, while load balancers notice that we are unready.
    pub drain: Duration,
}
