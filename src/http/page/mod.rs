//! Serves the page of `src/page/`. It is for browsers, so the OpenAPI document leaves it out.

mod files;
mod preview;
mod templates;

use std::sync::Arc;
use std::time::Duration;

use actix_web::http::StatusCode;
use actix_web::http::header::{
    CONTENT_SECURITY_POLICY, ContentType, ETag, IfNoneMatch, REFERRER_POLICY, VARY,
    X_CONTENT_TYPE_OPTIONS,
};
use actix_web::middleware::{Compress, DefaultHeaders};
use actix_web::web::{self, Data, Header, Path, Redirect, ServiceConfig};
use actix_web::{HttpRequest, HttpResponse, get};
use tokio::time::timeout;

use self::templates::Templates;
use super::extract::Admitted;
use super::problem::{Code, Problem};
use super::settings::Settings;
use super::{locales, proxies};
use crate::language::Locale;
use crate::record::Record;

/// How long a game's page waits for the store, before it goes with no preview.
const PREVIEW_WAIT: Duration = Duration::from_secs(1);

/// Only skak's own files and API, and no way to turn text into markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

pub fn configure(config: &mut ServiceConfig) {
    let headers = DefaultHeaders::new()
        .add((CONTENT_SECURITY_POLICY, POLICY))
        .add((X_CONTENT_TYPE_OPTIONS, "nosniff"))
        // A game's id is all that it takes to watch it.
        .add((REFERRER_POLICY, "no-referrer"))
        .add(("x-robots-tag", "noindex"));
    config.service(
        web::scope("/play")
            .wrap(headers)
            .wrap(Compress::default())
            .service(home_page)
            .service(home_page_with_slash)
            .service(page_file)
            .service(game_page)
            .service(game_page_with_slash),
    );
}

#[get("")]
async fn home_page(request: HttpRequest, settings: Data<Settings>) -> HttpResponse {
    let templates = Templates {
        locale: locales::asked_for(&request).unwrap_or(Locale::ENGLISH),
        can_start: settings.page_can_start_games(),
    };
    respond(StatusCode::OK, templates.locale, templates.home())
}

/// The page is sent whatever goes wrong, and for a hidden game too, with no preview. It reads the
/// game itself, with any token that its link has.
#[get("/{id}")]
async fn game_page(request: HttpRequest, settings: Data<Settings>) -> HttpResponse {
    let (status, record) = match timeout(PREVIEW_WAIT, read_game(request.clone())).await {
        Ok(Ok(record)) => (StatusCode::OK, Some(record)),
        Ok(Err(problem)) if problem.code == Code::GameNotFound => (StatusCode::NOT_FOUND, None),
        _ => (StatusCode::OK, None),
    };
    let language = record.as_ref().map(|record| record.game.setup.language);
    let templates = Templates {
        locale: locales::asked_for(&request).unwrap_or(Locale::of(language.unwrap_or_default())),
        can_start: settings.page_can_start_games(),
    };

    let origin = || proxies::origin(&request, &settings.trusted_proxies);
    let public_url = settings.public_url.clone().unwrap_or_else(origin);
    let preview = record.map(|record| preview::tags(&record, &public_url));
    let html = templates.game(&preview.unwrap_or_default());
    respond(status, templates.locale, html)
}

async fn read_game(request: HttpRequest) -> Result<Arc<Record>, Problem> {
    let admitted = Admitted::anonymous(request)?;
    let id = admitted.game_id()?;
    let reading = admitted.service.games.read(id, &admitted.caller).await?;
    Ok(reading.record)
}

fn respond(status: StatusCode, locale: Locale, html: String) -> HttpResponse {
    HttpResponse::build(status)
        .insert_header(ContentType::html())
        .insert_header(locales::content_language(locale))
        .insert_header((VARY, "accept-language"))
        .body(html)
}

#[get("/files/{name}")]
async fn page_file(
    name: Path<String>,
    cached: Option<Header<IfNoneMatch>>,
) -> Result<HttpResponse, Problem> {
    let Some(file) = files::named(&name) else {
        return Err(Problem::new(Code::NotFound, "The page has no such file."));
    };
    if let Some(Header(IfNoneMatch::Items(tags))) = cached
        && tags.iter().any(|tag| tag.weak_eq(&file.etag))
    {
        return Ok(HttpResponse::NotModified()
            .insert_header(ETag(file.etag.clone()))
            .finish());
    }
    Ok(HttpResponse::Ok()
        .insert_header(ETag(file.etag.clone()))
        .content_type(file.content_type)
        .body(file.content.clone()))
}

#[get("/")]
async fn home_page_with_slash() -> Redirect {
    Redirect::to("../play")
}

#[get("/{id:[0-9A-Za-z]+}/")]
async fn game_page_with_slash(id: Path<String>) -> Redirect {
    Redirect::to(format!("../{id}"))
}
