//! The OpenAPI document, and Swagger UI to browse it with.

use std::sync::Arc;

use actix_web::http::header::{Accept, ContentType, LOCATION};
use actix_web::web::{self, Data, Header, Html, Path};
use actix_web::{HttpResponse, get, mime};
use utoipa_actix_web::service_config::ServiceConfig;
use utoipa_swagger_ui::Config;

use crate::http::openapi::Document;
use crate::http::problem::{Code, Problem};
use crate::http::settings::Settings;

/// Its addresses are relative, so that it also works under a proxy's prefix.
const PAGE: &str = include_str!("docs.html");
const SWAGGER_FILES: [&str; 3] = [
    "swagger-ui.css",
    "swagger-ui-bundle.js",
    "favicon-32x32.png",
];

pub fn configure(config: &mut ServiceConfig) {
    config.service(get_openapi).service(get_docs);
}

/// Routes for browsers, which the document leaves out.
pub fn outside_the_api(config: &mut web::ServiceConfig) {
    config.service(root).service(docs_file);
}

/// Read this document
///
/// OpenAPI 3.1.
#[utoipa::path(
    tag = "Operating",
    security(()),
    responses((
        status = OK,
        description = "The document.",
        body = Object,
        example = json!({"openapi": "3.1.0"}),
    )),
)]
#[get("/openapi.json")]
async fn get_openapi(document: Data<Document>) -> HttpResponse {
    HttpResponse::Ok()
        .insert_header(ContentType::json())
        .body(document.json.clone())
}

/// Browse this document
///
/// Works with no network. `/` leads here, unless a browser can start a game at `/play`.
#[utoipa::path(
    tag = "Operating",
    security(()),
    responses((
        status = OK,
        description = "A page.",
        content_type = "text/html",
        body = String,
        example = json!("<!doctype html>…"),
    )),
)]
#[get("/docs")]
async fn get_docs() -> Html {
    Html::new(PAGE)
}

#[get("/")]
async fn root(accept: Option<Header<Accept>>, settings: Data<Settings>) -> HttpResponse {
    let is_browser = accept.is_some_and(|accept| accept.preference() == mime::TEXT_HTML);
    // A browser may have come through a proxy's prefix.
    match (is_browser, settings.page_can_start_games()) {
        (true, true) => redirect_to("./play"),
        (true, false) => redirect_to("./docs"),
        (false, _) => redirect_to("/docs"),
    }
}

#[get("/docs/{name:.*}")]
async fn docs_file(name: Path<String>) -> Result<HttpResponse, Problem> {
    if name.is_empty() {
        return Ok(redirect_to("../docs"));
    }
    if SWAGGER_FILES.contains(&name.as_str())
        && let Ok(Some(file)) = utoipa_swagger_ui::serve(&name, Arc::new(Config::default()))
    {
        let mut content_type = file.content_type;
        if content_type.starts_with("text/") {
            content_type += "; charset=utf-8";
        }
        return Ok(HttpResponse::Ok()
            .content_type(content_type)
            .body(file.bytes.into_owned()));
    }
    Err(Problem::new(
        Code::NotFound,
        "There is no such file. The documentation is at /docs.",
    ))
}

fn redirect_to(location: &str) -> HttpResponse {
    HttpResponse::Found()
        .insert_header((LOCATION, location))
        .finish()
}
