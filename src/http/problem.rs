//! Every refusal, as an RFC 9457 problem from one table.

use std::sync::Arc;

use actix_web::HttpResponse;
use actix_web::http::{StatusCode, header};
use serde::Serialize;
use utoipa::ToSchema;

use super::wire::{self, open, words::Word};
use crate::chess::Obstacle;
use crate::game::{Ground, Refusal};
use crate::notation::Written;
use crate::record::Record;
use crate::service::Failure;

macro_rules! codes {
    ($($name:ident = $status:literal $code:literal $title:literal,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum Code { $($name),+ }

        const TABLE: &[(Code, u16, &str, &str)] = &[$((Code::$name, $status, $code, $title)),+];
    };
}

codes! {
    MalformedRequest = 400 "malformed_request" "The request is malformed",
    Unauthenticated = 401 "unauthenticated" "A valid credential is needed",
    Forbidden = 403 "forbidden" "The caller may not do that",
    NotAPlayer = 403 "not_a_player" "The named player is not in this game",
    GameNotFound = 404 "game_not_found" "There is no such game",
    NotFound = 404 "not_found" "There is no such route",
    MethodNotAllowed = 405 "method_not_allowed" "The route doesn't take that method",
    RequestTimeout = 408 "request_timeout" "The body came too slowly",
    GameFinished = 409 "game_finished" "The game is over",
    NotYourTurn = 409 "not_your_turn" "It is the other player's turn",
    StalePly = 409 "stale_ply" "The game is at another ply",
    WrongStatus = 409 "wrong_status" "The game's status doesn't allow that",
    NoOffer = 409 "no_offer" "There is no such offer to answer",
    AlreadyOffered = 409 "already_offered" "The offer has been made already",
    TooEarly = 409 "too_early" "It is too early for that",
    TooLate = 409 "too_late" "It is too late for that",
    ClaimNotValid = 409 "claim_not_valid" "The draw can't be claimed",
    ClaimForfeited = 409 "claim_forfeited" "Touching a piece forfeited the claim",
    NotAllowed = 409 "not_allowed" "The game's rules don't allow that",
    LimitReached = 409 "limit_reached" "The game has reached a limit",
    CursorExpired = 410 "cursor_expired" "The cursor has expired",
    StaleVersion = 412 "stale_version" "The game is at another version",
    TooLarge = 413 "too_large" "The request is too large",
    InvalidField = 422 "invalid_field" "A field or parameter is invalid",
    InvalidFen = 422 "invalid_fen" "The FEN is invalid",
    InvalidPgn = 422 "invalid_pgn" "The PGN is invalid",
    UnreadableMove = 422 "unreadable_move" "The text is not a move",
    IllegalMove = 422 "illegal_move" "The move is illegal",
    AmbiguousMove = 422 "ambiguous_move" "The text could be several moves",
    PromotionRequired = 422 "promotion_required" "The promotion needs a piece",
    TouchMove = 422 "touch_move" "A touched piece must be moved or captured",
    IdempotencyKeyReused = 422 "idempotency_key_reused" "The key was used for another request",
    RateLimited = 429 "rate_limited" "Too many games were created",
    Internal = 500 "internal" "The service failed",
    StoreUnavailable = 503 "store_unavailable" "The store is unavailable",
    Overloaded = 503 "overloaded" "The service is too busy",
}

impl Word for Code {
    fn all() -> impl Iterator<Item = Self> {
        TABLE.iter().map(|row| row.0)
    }

    fn word(self) -> &'static str {
        TABLE[self as usize].2
    }
}

impl Code {
    pub fn status(self) -> u16 {
        TABLE[self as usize].1
    }

    pub fn title(self) -> &'static str {
        TABLE[self as usize].3
    }

    pub fn because(self, detail: impl Into<String>) -> Problem {
        Problem(Box::new(Particulars { code: self, detail: detail.into(), extras: Extras::default() }))
    }
}

pub type Reply<T = HttpResponse> = Result<T, Problem>;

pub struct Problem(pub Box<Particulars>);

pub struct Particulars {
    pub code: Code,
    pub detail: String,
    pub extras: Extras,
}

#[derive(Default)]
pub struct Extras {
    pub field: Option<String>,
    pub reason: Option<Obstacle>,
    pub candidates: Option<Vec<Written>>,
    /// Repetitions and the halfmove clock.
    pub counts: Option<(u32, u32)>,
    pub line: Option<usize>,
    pub move_label: Option<String>,
    pub record: Option<Arc<Record>>,
    pub replayed: bool,
    pub retry_after: Option<i64>,
    pub allow: Option<String>,
    /// For the log, and never for the caller.
    pub cause: Option<String>,
}

/// A refusal (RFC 9457). Members past `code` are there where they apply.
#[derive(Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct ProblemBody<'a> {
    /// `urn:skak:problem:` and the code.
    r#type: String,
    title: &'static str,
    status: u16,
    /// A sentence that a player could be shown.
    detail: &'a str,
    #[schema(schema_with = open::<Code>)]
    code: &'static str,
    /// The field or query parameter at fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    field: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = open::<Obstacle>)]
    reason: Option<&'static str>,
    /// The moves that the player may have meant, or must choose from.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Candidate<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repetitions: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    halfmove_clock: Option<u32>,
    /// Where in a PGN file the fault is, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// The PGN move at fault, such as `19... Nb8`.
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<&'a str>,
    /// The game as it is now, with a 409 or 412.
    #[serde(skip_serializing_if = "Option::is_none")]
    game: Option<wire::Game<'a>>,
}

#[derive(Serialize, ToSchema)]
struct Candidate<'a> {
    uci: &'a str,
    san: &'a str,
}

impl Problem {
    pub fn with(mut self, add: impl FnOnce(&mut Extras)) -> Self {
        add(&mut self.0.extras);
        self
    }

    pub fn invalid(field: &str, detail: impl Into<String>) -> Self {
        Refusal::invalid(field, detail).into()
    }

    pub fn body(&self) -> ProblemBody<'_> {
        let Particulars { code, detail, extras } = &*self.0;
        let candidates = extras.candidates.as_ref();
        let record = extras.record.as_deref().filter(|_| matches!(code.status(), 409 | 412));
        ProblemBody {
            r#type: format!("urn:skak:problem:{}", code.word()),
            title: code.title(),
            status: code.status(),
            detail,
            code: code.word(),
            field: extras.field.as_deref(),
            reason: extras.reason.map(Word::word),
            candidates: candidates
                .map(|moves| moves.iter().map(|Written { uci, san }| Candidate { uci, san }).collect()),
            repetitions: extras.counts.map(|counts| counts.0),
            halfmove_clock: extras.counts.map(|counts| counts.1),
            line: extras.line,
            r#move: extras.move_label.as_deref(),
            game: record.map(|record| wire::Game::new(record.id, record.etag, &record.game)),
        }
    }

    pub fn response(&self) -> HttpResponse {
        let Particulars { code, extras, .. } = &*self.0;
        let mut response = HttpResponse::build(StatusCode::from_u16(code.status()).unwrap_or_default());
        response.content_type("application/problem+json");
        match code.status() {
            401 => response.insert_header((header::WWW_AUTHENTICATE, "Bearer")),
            405 => response.insert_header((header::ALLOW, extras.allow.clone().unwrap_or_default())),
            // The rest of the body is unread, so the connection can't carry another request.
            408 | 413 => response.force_close(),
            429 | 503 => response.insert_header((header::RETRY_AFTER, extras.retry_after.unwrap_or(1))),
            _ => &mut response,
        };
        if extras.replayed {
            response.insert_header(super::conditions::REPLAYED);
        }
        response.body(wire::to_json(&self.body()))
    }
}

impl From<Refusal> for Problem {
    fn from(Refusal { ground, detail }: Refusal) -> Self {
        let mut extras = Extras::default();
        let code = match &ground {
            Ground::Forbidden => Code::Forbidden,
            Ground::Malformed => Code::MalformedRequest,
            Ground::InvalidField(_) => Code::InvalidField,
            Ground::GameFinished => Code::GameFinished,
            Ground::StaleVersion => Code::StaleVersion,
            Ground::StalePly => Code::StalePly,
            Ground::WrongStatus => Code::WrongStatus,
            Ground::NotYourTurn => Code::NotYourTurn,
            Ground::NoOffer => Code::NoOffer,
            Ground::AlreadyOffered => Code::AlreadyOffered,
            Ground::TooEarly => Code::TooEarly,
            Ground::TooLate => Code::TooLate,
            Ground::ClaimNotValid { .. } => Code::ClaimNotValid,
            Ground::ClaimForfeited => Code::ClaimForfeited,
            Ground::NotAllowed => Code::NotAllowed,
            Ground::LimitReached => Code::LimitReached,
            Ground::UnreadableMove => Code::UnreadableMove,
            Ground::IllegalMove(_) => Code::IllegalMove,
            Ground::AmbiguousMove(_) => Code::AmbiguousMove,
            Ground::PromotionRequired(_) => Code::PromotionRequired,
            Ground::TouchMove(_) => Code::TouchMove,
        };
        match ground {
            Ground::InvalidField(field) => extras.field = Some(field),
            Ground::ClaimNotValid { repetitions, halfmove_clock } => {
                extras.counts = Some((repetitions, halfmove_clock))
            }
            Ground::IllegalMove(obstacle) => extras.reason = Some(obstacle),
            Ground::AmbiguousMove(moves) | Ground::PromotionRequired(moves) | Ground::TouchMove(moves) => {
                extras.candidates = Some(moves);
            }
            _ => {}
        }
        Self(Box::new(Particulars { code, detail, extras }))
    }
}

pub const OUTCOME_UNKNOWN: &str =
    "The store is unavailable, so the outcome is unknown. Repeat the request with the same Idempotency-Key.";

impl From<Failure> for Problem {
    fn from(failure: Failure) -> Self {
        let said = failure.to_string();
        match failure {
            Failure::Unauthenticated(_) => Code::Unauthenticated.because(said),
            Failure::Forbidden(_) => Code::Forbidden.because(said),
            Failure::NotAPlayer => Code::NotAPlayer.because(said),
            Failure::GameNotFound => Code::GameNotFound.because(said),
            Failure::KeyReused => Code::IdempotencyKeyReused.because(said),
            Failure::CursorExpired => Code::CursorExpired.because(said),
            Failure::TooManyAtOnce => Code::TooLarge.because(said),
            Failure::Overloaded => Code::Overloaded.because(said),
            Failure::Refused { refusal, record, replayed } => {
                Self::from(refusal).with(|extras| (extras.record, extras.replayed) = (record, replayed))
            }
            Failure::RateLimited(wait) => {
                Code::RateLimited.because(said).with(|extras| extras.retry_after = Some(wait.0 / 1000 + 1))
            }
            Failure::Unavailable(_) => {
                Code::StoreUnavailable.because(OUTCOME_UNKNOWN).with(|extras| extras.cause = Some(said))
            }
            Failure::Unreadable(_) => Code::Internal
                .because(format!("This game can't be opened: {said}. It has been left untouched."))
                .with(|extras| extras.cause = Some(said)),
        }
    }
}

impl From<crate::record::Unreadable> for Problem {
    fn from(unreadable: crate::record::Unreadable) -> Self {
        Failure::from(unreadable).into()
    }
}
