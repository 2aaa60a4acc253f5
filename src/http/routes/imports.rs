//! Importing a PGN file.

use std::time::Duration;

use actix_web::http::header::ContentType;
use actix_web::{HttpMessage, HttpRequest, HttpResponse, post};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use crate::game::TimeControl;
use crate::http::extract::fields::{self, MAX_SHORT_TEXT_LENGTH};
use crate::http::extract::{CreatorRequest, params, query};
use crate::http::headers::{NO_STORE, REPLAYED};
use crate::http::locales::content_languages;
use crate::http::problem::{Code, Problem, ProblemBody};
use crate::http::sending::hold_until_sent;
use crate::http::wire::{
    AnyCase, Game, Include, MAX_PLIES_INCLUDED, PGN_EXAMPLE, PgnFile, Tokens, View, to_json,
};
use crate::language::{Language, Locale, Message};
use crate::record::Unreadable;
use crate::service::{self, Created, ImportOptions, Kind};

const TIME_LIMIT: Duration = Duration::from_secs(300);

pub fn configure(config: &mut ServiceConfig) {
    config.service(import_games);
}

/// Import a PGN file
///
/// A game with a result is kept as a record, and one without goes on. One bad game costs only
/// itself. An import is not atomic: repeated with its key, it completes without doubling any game.
/// A `charset` in `Content-Type` says how the file is encoded.
#[utoipa::path(
    tag = "Games",
    security((), ("api_key" = [])),
    params(ImportQuery, params::IdempotencyKey),
    request_body(
        content = inline(PgnFile),
        content_type = "application/x-chess-pgn",
        example = json!(PGN_EXAMPLE),
    ),
    responses((status = OK, body = Import)),
    extensions(("x-refusals" = json!([Code::InvalidPgn, Code::GameNotFound, Code::RateLimited]))),
)]
#[post("/v1/imports")]
async fn import_games(mut request: CreatorRequest<ImportQuery>) -> Result<HttpResponse, Problem> {
    let sender = request.admitted.sender.clone();
    let permit = sender.service.limits.imports.try_acquire(&sender.client)?;
    request.admitted.set_time_limit(TIME_LIMIT);
    let options = request.query.options(charset(&request.admitted.request))?;
    let (file, key) = request.read_pgn().await?;
    let games = request.creator.import(file, options, key).await?;

    let mut response = HttpResponse::Ok();
    response
        .insert_header(ContentType::json())
        .insert_header(NO_STORE);
    if is_replay(&games) {
        response.insert_header(REPLAYED);
    }
    let view = View::of_participant(request.query.include, sender.locale);
    let locales = games.iter().map(|game| match game {
        service::ImportedGame::Created { created, .. } => view.wording(&created.update.game).locale,
        _ => Locale::ENGLISH,
    });
    response.insert_header(content_languages(locales));
    let write = move || write_reply(games, view);
    let json = sender
        .service
        .pool
        .run(&sender.client, Kind::Import, write)
        .await??;
    // The import's own place bounds its reply, which must not be refused once games have been made.
    Ok(hold_until_sent(sender.send(response, json.into()), permit))
}

/// A `Content-Type` that can't be read names no charset, since the body is PGN whatever that says.
fn charset(request: &HttpRequest) -> Option<String> {
    let mime = request.mime_type().ok()??;
    Some(mime.get_param("charset")?.to_string())
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
struct ImportQuery {
    /// For games that go on. A space in place of `+` is understood.
    time_control: Option<String>,
    /// The language of the piece letters.
    #[param(value_type = Option<Language>, inline)]
    language: Option<AnyCase<Language>>,
    /// The `ref` of every game of the file.
    r#ref: Option<String>,
    /// Any of `moves`, `legal_moves`, `opening` and `details`, with commas. The first three are added
    /// to the Game, and `details` to each move.
    #[serde(default)]
    #[param(value_type = Option<String>)]
    include: Include,
}

impl ImportQuery {
    fn options(&self, charset: Option<String>) -> Result<ImportOptions, Problem> {
        let time_control = self
            .time_control
            .as_deref()
            .map(time_control)
            .transpose()
            .map_err(|advice| query::refused("time_control", &advice.to_string()))?;
        Ok(ImportOptions {
            time_control,
            language: self
                .language
                .map(|AnyCase(language)| language)
                .unwrap_or_default(),
            charset,
            reference: fields::short_text("ref", self.r#ref.as_deref())?,
            max_name_length: MAX_SHORT_TEXT_LENGTH,
            max_plies: if self.include.moves {
                Some(MAX_PLIES_INCLUDED)
            } else {
                None
            },
        })
    }
}

/// A `+` that wasn't escaped in the query arrives as a space, so spaces are read as that first.
/// Some spellings have real ones, such as `G/90 inc 30`.
fn time_control(text: &str) -> Result<TimeControl, Message> {
    match restore_plus(text).parse() {
        Ok(control) => Ok(control),
        Err(advice) => text.parse().map_err(|_| advice),
    }
}

/// Puts a `+` before any number that follows no sign and no "delay".
fn restore_plus(text: &str) -> String {
    let mut restored = String::new();
    for word in text.split_whitespace() {
        let expects_number = restored.is_empty()
            || restored.ends_with(['+', '|', ':', '/'])
            || restored.to_lowercase().ends_with("delay");
        if !expects_number && word.starts_with(|first: char| first.is_ascii_digit()) {
            restored.push('+');
        }
        restored.push_str(word);
    }
    restored
}

/// An entry for each game, in file order.
#[derive(Serialize, ToSchema)]
struct Import<'a> {
    games: Vec<ImportedGame<'a>>,
}

/// Either `game` and `tokens`, or `problem`.
#[derive(Serialize, ToSchema)]
struct ImportedGame<'a> {
    /// From 0.
    index: u32,
    #[schema(required)]
    game: Option<Game<'a>>,
    #[schema(required)]
    tokens: Option<Tokens<'a>>,
    #[schema(required)]
    problem: Option<ProblemBody<'a>>,
    /// Sentences that say what was mended, guessed or left out. Empty with a `problem`.
    warnings: &'a [String],
}

/// Whether an earlier request made every game that the file has.
fn is_replay(games: &[service::ImportedGame]) -> bool {
    let mut readable = games
        .iter()
        .filter(|game| !matches!(game, service::ImportedGame::Unreadable(_)))
        .peekable();
    readable.peek().is_some()
        && readable
            .all(|game| matches!(game, service::ImportedGame::Created { created, .. } if created.replayed))
}

fn write_reply(games: Vec<service::ImportedGame>, view: View) -> Result<Vec<u8>, Unreadable> {
    let results: Vec<Result<_, Problem>> = games
        .into_iter()
        .map(|game| match game {
            service::ImportedGame::Created { created, warnings } => Ok((created, warnings)),
            service::ImportedGame::Unreadable(fault) => Err(fault.into()),
            service::ImportedGame::Refused(error) => Err(error.into()),
        })
        .collect();

    let mut games = Vec::new();
    for (index, result) in (0..).zip(&results) {
        let mut entry = ImportedGame {
            index,
            game: None,
            tokens: None,
            problem: None,
            warnings: &[],
        };
        match result {
            Ok((created, warnings)) => {
                let Created {
                    update,
                    record,
                    tokens,
                    ..
                } = &**created;
                entry.warnings = warnings;
                let past = view.past(record, update.game.version)?;
                entry.game = Some(Game::new(update.id, update.etag, &update.game, view, &past));
                entry.tokens = Some(Tokens::new(tokens));
            }
            Err(problem) => entry.problem = Some(problem.body(Some(Locale::ENGLISH))),
        }
        games.push(entry);
    }
    Ok(to_json(&Import { games }))
}
