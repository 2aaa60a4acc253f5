//! The board as a picture, and the game as an animation.

use actix_web::http::header::CACHE_CONTROL;
use actix_web::{HttpResponse, get};
use utoipa_actix_web::service_config::ServiceConfig;

use super::picture_query::PictureQuery;
use crate::game::Visibility;
use crate::http::extract::{Admitted, ReadRequest};
use crate::http::problem::Problem;
use crate::http::responses::with_etag;
use crate::http::wire::{GifFile, PngFile};
use crate::picture::{self, Diagram, Size};
use crate::record::{Etag, Record};
use crate::service::{Kind, counted};

pub fn configure(config: &mut ServiceConfig) {
    config
        .service(get_board_png)
        .service(get_board_svg)
        .service(get_board_text)
        .service(get_game_gif);
}

/// Show the board as PNG
///
/// With coordinates, the last move and any check. Unknown parameters are ignored.
#[utoipa::path(
    tag = "Reading",
    security((), ("token" = []), ("api_key" = []), ("player_key" = [])),
    params(ReadRequest<PictureQuery>),
    responses((
        status = OK,
        description = "The board.",
        content_type = "image/png",
        body = inline(PngFile),
    )),
)]
#[get("/board.png")]
async fn get_board_png(request: ReadRequest<PictureQuery>) -> Result<HttpResponse, Problem> {
    still(request, "image/png", Diagram::png).await
}

/// Show the board as SVG
///
/// With coordinates, the last move and any check. Unknown parameters are ignored.
#[utoipa::path(
    tag = "Reading",
    security((), ("token" = []), ("api_key" = []), ("player_key" = [])),
    params(ReadRequest<PictureQuery>),
    responses((
        status = OK,
        description = "The board.",
        content_type = "image/svg+xml",
        body = String,
        example = json!("<svg>…</svg>"),
    )),
)]
#[get("/board.svg")]
async fn get_board_svg(request: ReadRequest<PictureQuery>) -> Result<HttpResponse, Problem> {
    still(request, "image/svg+xml", |diagram, size| {
        diagram.svg(size).into()
    })
    .await
}

/// Show the board as text
///
/// With coordinates, the last move and any check. Unknown parameters are ignored.
#[utoipa::path(
    tag = "Reading",
    security((), ("token" = []), ("api_key" = []), ("player_key" = [])),
    params(ReadRequest<PictureQuery>),
    responses((
        status = OK,
        description = "The board.",
        content_type = "text/plain",
        body = String,
        example = json!("8  r  n  b  q …"),
    )),
)]
#[get("/board.txt")]
async fn get_board_text(request: ReadRequest<PictureQuery>) -> Result<HttpResponse, Problem> {
    still(request, "text/plain; charset=utf-8", |diagram, _| {
        diagram.text().into()
    })
    .await
}

/// Animate the game
///
/// A GIF of the last 300 plies at most, which ends on the picture that `board.png` gives for the same
/// parameters. Unknown parameters are ignored.
#[utoipa::path(
    tag = "Reading",
    security((), ("token" = []), ("api_key" = []), ("player_key" = [])),
    params(ReadRequest<PictureQuery>),
    responses((
        status = OK,
        description = "The game.",
        content_type = "image/gif",
        body = inline(GifFile),
    )),
)]
#[get("/game.gif")]
async fn get_game_gif(request: ReadRequest<PictureQuery>) -> Result<HttpResponse, Problem> {
    let Admitted {
        service, sender, ..
    } = &request.admitted;
    let _place = service.limits.animations.try_acquire(&sender.client)?;
    let (diagrams, etag) = read(&request, PictureQuery::animation).await?;
    let size = request.query.size();
    let draw = move || picture::gif(&diagrams, size);
    respond(&request, etag, "image/gif", Kind::Animation, draw).await
}

async fn still(
    request: ReadRequest<PictureQuery>,
    content_type: &'static str,
    draw: fn(&Diagram, Size) -> Vec<u8>,
) -> Result<HttpResponse, Problem> {
    let Admitted {
        service, sender, ..
    } = &request.admitted;
    let _place = service.limits.pictures.try_acquire(&sender.client)?;
    let (diagram, etag) = read(&request, PictureQuery::still).await?;
    let size = request.query.size();
    let draw = move || draw(&diagram, size);
    respond(&request, etag, content_type, Kind::Picture, draw).await
}

/// Finds what to show, which may take a fold of the log.
async fn read<T: Send + 'static>(
    request: &ReadRequest<PictureQuery>,
    find: fn(&PictureQuery, &Record) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let (admitted, query) = (&request.admitted, request.query.clone());
    let find = move |record: &Record| Ok(find(&query, record));
    admitted
        .service
        .pool
        .read_log(&admitted.sender.client, Kind::Read, request.record(), find)
        .await?
}

/// Nothing is drawn for a caller who has the picture already.
async fn respond(
    request: &ReadRequest<PictureQuery>,
    etag: Etag,
    content_type: &'static str,
    kind: Kind,
    draw: impl FnOnce() -> Vec<u8> + Send + 'static,
) -> Result<HttpResponse, Problem> {
    let is_cached = request.has_cached(etag);
    let response = if is_cached {
        HttpResponse::NotModified()
    } else {
        HttpResponse::Ok()
    };
    let mut response = with_etag(response, etag);
    if request.query.is_fixed() {
        // A game that is open only when finished is hidden again if it is reopened.
        let control = if request.record().game.setup.visibility == Visibility::Link {
            "public, max-age=31536000, immutable"
        } else {
            "private, max-age=31536000, immutable"
        };
        response.insert_header((CACHE_CONTROL, control));
    }
    if is_cached {
        return Ok(response.finish());
    }

    let Admitted {
        service, sender, ..
    } = &request.admitted;
    let picture = service.pool.run(&sender.client, kind, draw).await?;
    let picture = counted(picture, &sender.lane().unsent_bytes, &sender.client)?;
    response.content_type(content_type);
    Ok(sender.send(response, picture))
}
