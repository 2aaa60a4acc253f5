//! The request that skak makes of a webhook.

#![expect(
    dead_code,
    reason = "the receiver implements this route, and we only describe it"
)]

use utoipa::OpenApi;
use utoipa::openapi::Paths;

use crate::http::wire::WebhookEvent;

/// A game has changed
///
/// Sent to each of the tenant's webhooks in `SKAK_WEBHOOKS`, at least once and in order within a
/// game. It is signed as [Standard Webhooks](https://www.standardwebhooks.com) says.
#[utoipa::path(
    post,
    path = "game.updated",
    // A generator would write it over any operations that share its tag.
    tag = "Webhooks",
    security(()),
    params(
        ("webhook-id" = String, Header, description = "The same for every try at one Update."),
        ("webhook-timestamp" = i64, Header, description = "Seconds since 1970, at this try."),
        ("webhook-signature" = String, Header, description = "One signature for each secret."),
    ),
    request_body = WebhookEvent,
    responses(
        (status = "2XX", description = "The Update is taken. Answer within 15 s."),
        (status = GONE, description = "The Update is sent again. If the next game gets this answer too, every delivery pauses, for a minute at first."),
        (status = TOO_MANY_REQUESTS, description = "This game waits for as long as `Retry-After` says. If another game gets the same answer, all do."),
        (status = "default", description = "The Update is sent again, for up to three days."),
    ),
)]
fn game_updated() {}

#[derive(OpenApi)]
#[openapi(paths(game_updated))]
struct Webhooks;

pub fn paths() -> Paths {
    Webhooks::openapi().paths
}
