//! Server-sent events: one game's stream, one player's, and a tenant's feed.

use actix_web::{HttpResponse, get};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;

use crate::http::event_stream::{self, StreamItem};
use crate::http::extract::params::{GamePath, LastEventId};
use crate::http::extract::query::{IncludeQuery, Version};
use crate::http::extract::{ForOrByPlayer, NoBody, ReadRequest, TenantRequest};
use crate::http::problem::{Code, Problem};
use crate::http::wire::{Include, View, sse};
use crate::record::Etag;
use crate::service::{PlayerNews, Resume};

const EXAMPLE: &str =
    "id: 2-5f0c9a41d27e83b6\nevent: update\ndata: {\"game\":{…},\"events\":[…]}\n\n";

/// Follow a game
///
/// Events named `update`: the latest Update, then every later one, until the game ends. Resumes by
/// `Last-Event-ID` or `after` with none missed. Expect other event names.
#[utoipa::path(
    tag = "Following",
    security((), ("token" = []), ("api_key" = []), ("player_key" = [])),
    params(GamePath, StreamQuery, LastEventId),
    responses(
        (
            status = OK,
            description = "The stream.",
            content_type = "text/event-stream",
            body = String,
            example = json!(EXAMPLE),
        ),
        (status = NO_CONTENT, description = "The caller has the game's ending already."),
    ),
)]
#[get("/stream")]
pub async fn stream_game(request: ReadRequest<StreamQuery>) -> Result<HttpResponse, Problem> {
    let mut view = request.view(request.query.include);
    view.locale = Some(view.wording(&request.record().game).locale);
    let ReadRequest {
        reading,
        query,
        admitted,
    } = request;
    // A reconnecting browser sends both, and the header is the later.
    let resume = match admitted.last_event_id() {
        Some(id) => resume_point(&id),
        None => query.after.map(|after| Resume::Version(after.0)),
    };
    let client = admitted.sender.client.clone();
    let watch = admitted
        .service
        .game_watches
        .follow(reading, resume, client)
        .await?;
    if watch.has_ended() {
        return Ok(HttpResponse::NoContent().finish());
    }

    // On an error the stream just ends. The client reconnects, and is then told why.
    let batches = stream::unfold(watch, async |mut watch| {
        let updates = watch.next().await.ok()??;
        let items = updates.into_iter().map(|shared| StreamItem::Update {
            id: shared.update.etag.to_string(),
            shared,
            record: Some(watch.record().clone()),
        });
        Some((items.collect(), watch))
    });
    event_stream::respond(admitted, view, sse::first_lines(None), batches)
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct StreamQuery {
    /// The last version that the caller has.
    #[param(inline)]
    after: Option<Version>,
    /// Any of `moves`, `legal_moves`, `opening` and `details`, with commas. The first three are added
    /// to the Game, and `details` to each move.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    include: Include,
}

fn resume_point(event_id: &str) -> Option<Resume> {
    match Etag::parse(event_id) {
        Some(etag) => Some(Resume::Etag(etag)),
        None => event_id.parse().ok().map(Resume::Version),
    }
}

/// Follow all the tenant's games
///
/// Events named `update`, at least once and in order within a game. It starts from now, or resumes
/// by `Last-Event-ID`, which holds for a day or a million Updates, whichever is less.
#[utoipa::path(
    tag = "Following",
    security(("api_key" = [])),
    params(IncludeQuery, LastEventId),
    responses(
        (
            status = OK,
            description = "The stream.",
            content_type = "text/event-stream",
            body = String,
            example = json!(EXAMPLE),
        ),
    ),
    extensions(("x-refusals" = json!([Code::CursorExpired]))),
)]
#[get("/v1/feed")]
pub async fn stream_feed(request: TenantRequest<IncludeQuery>) -> Result<HttpResponse, Problem> {
    let TenantRequest {
        tenant,
        query: IncludeQuery { include },
        admitted,
    } = request;
    let cursor = admitted.last_event_id();
    let watch = admitted
        .service
        .feeds
        .follow(&tenant, cursor.as_deref())
        .await?;
    // With an id from the start, a client that is cut off before its first Update misses nothing.
    let opening = sse::first_lines(Some(&watch.cursor().await?));

    let batches = stream::unfold(watch, async |mut watch| {
        let batch = watch.next().await.ok()??;
        let items = batch.items.iter().map(|item| StreamItem::Update {
            id: item.cursor.clone(),
            shared: item.update.clone(),
            record: None,
        });
        Some((items.collect(), watch))
    });
    let view = View::of_participant(include, admitted.sender.locale);
    event_stream::respond(admitted, view, opening, batches)
}

/// Follow a player
///
/// Events named `update`: the latest of each ongoing game, then an event `ready`, then every later
/// Update of their games, new ones included. A client that reconnects starts afresh, and a game that
/// it isn't sent has ended.
#[utoipa::path(
    tag = "Following",
    security(("api_key" = []), ("player_key" = [])),
    params(ForOrByPlayer<NoBody, IncludeQuery>),
    responses(
        (
            status = OK,
            description = "The stream.",
            content_type = "text/event-stream",
            body = String,
            example = json!(format!("{EXAMPLE}{}", sse::READY)),
        ),
    ),
)]
#[get("/stream")]
pub async fn stream_player(
    request: ForOrByPlayer<NoBody, IncludeQuery>,
) -> Result<HttpResponse, Problem> {
    let admitted = request.admitted;
    let view = View::of_participant(request.query.include, admitted.sender.locale);
    let watch = admitted
        .service
        .player_watches
        .follow(request.player)
        .await?;

    let batches = stream::unfold(watch, async |mut watch| {
        let items = match watch.next().await.ok()?? {
            PlayerNews::Updates(updates) => {
                let items = updates.into_iter().map(|shared| StreamItem::Update {
                    id: shared.update.etag.to_string(),
                    shared,
                    record: None,
                });
                items.collect()
            }
            PlayerNews::Ready => vec![StreamItem::Text(sse::READY)],
        };
        Some((items, watch))
    });
    event_stream::respond(admitted, view, sse::first_lines(None), batches)
}
