//! The OpenAPI document: what the handlers say of themselves, completed with what they share.

mod examples;
mod operation;
mod refusals;
mod route;
mod sharing;
mod webhook;

use actix_web::http::Method;
use bytes::Bytes;
use utoipa::OpenApi;
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityScheme};
use utoipa::openapi::{self, Components};

use super::problem::ProblemBody;
use super::wire::WebhookEvent;

const ABOUT: &str = "Keeps chess games and referees them. To play in a browser, go to [the page](play).\n\n\
    To try the API here, create a game with `POST /v1/games`. Its reply has the game's `id`, and \
    `tokens` for `white`, `black` and the `arbiter`. Put the token of the side to move under \
    Authorize, and send `POST /v1/games/{id}/moves`. Then do the same with the other side's. Where \
    the service has API keys, creating takes one.\n\n\
    A 2xx did what was asked and is stored; a 4xx did not do it; after a 503, repeat the request \
    with the same `Idempotency-Key`. Bodies are JSON whatever their `Content-Type`, and `null` \
    means absent. Every GET answers HEAD. Sentences are in the language of `Accept-Language`, or \
    else the game's. Expect new fields, and new values of every enumeration in a reply but colour.";

#[derive(OpenApi)]
#[openapi(
    info(title = "skak", version = "1", description = ABOUT, license(name = "MIT", identifier = "MIT")),
    tags(
        (name = "Games"),
        (name = "Playing"),
        (name = "Players"),
        (name = "Reading"),
        (name = "Following"),
        (name = "Operating"),
        (name = "Webhooks"),
    ),
    components(schemas(ProblemBody, WebhookEvent)),
)]
struct Api;

pub struct Document {
    pub json: Bytes,
}

/// `routes` is what utoipa has collected from the handlers.
pub fn document(routes: openapi::OpenApi) -> Document {
    let mut api = Api::openapi().merge_from(routes);
    let components = api.components.get_or_insert_default();
    add_security_schemes(components);
    examples::add_to(components);

    for (path, item) in &mut api.paths.paths {
        let operations = [
            (Method::GET, &mut item.get),
            (Method::PUT, &mut item.put),
            (Method::PATCH, &mut item.patch),
            (Method::POST, &mut item.post),
            (Method::DELETE, &mut item.delete),
        ];
        for (method, operation) in operations {
            if let Some(operation) = operation {
                operation::complete(operation, &method, path, components);
            }
        }
    }
    api.webhooks = Some(webhook::paths());

    let json = api
        .to_pretty_json()
        .expect("the document has only string keys");
    Document {
        json: (json + "\n").into(),
    }
}

fn add_security_schemes(components: &mut Components) {
    let schemes = [
        (
            "token",
            "A player's or the arbiter's token for one game, from `tokens` in the reply that created it.",
        ),
        (
            "player_key",
            "A key that acts as one player in all their games, from `POST /v1/players/{player}/keys`.",
        ),
        ("api_key", "A secret from `SKAK_API_KEYS`."),
    ];
    for (name, description) in schemes {
        let bearer = HttpBuilder::new()
            .scheme(HttpAuthScheme::Bearer)
            .description(Some(description));
        components.add_security_scheme(name, SecurityScheme::Http(bearer.build()));
    }
}
