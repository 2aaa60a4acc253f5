//! Each problem's code, with its status and title.

use actix_web::http::StatusCode;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    MalformedRequest,
    Unauthenticated,
    Forbidden,
    NotAPlayer,
    GameNotFound,
    NotFound,
    MethodNotAllowed,
    RequestTimeout,
    GameFinished,
    NotYourTurn,
    StalePly,
    WrongStatus,
    NoOffer,
    AlreadyOffered,
    TooEarly,
    TooLate,
    ClaimNotValid,
    ClaimForfeited,
    NotAllowed,
    LimitReached,
    SeatTaken,
    CursorExpired,
    StaleVersion,
    TooLarge,
    InvalidField,
    InvalidFen,
    InvalidPgn,
    UnreadableMove,
    IllegalMove,
    AmbiguousMove,
    PromotionRequired,
    TouchMove,
    IdempotencyKeyReused,
    RateLimited,
    Internal,
    StoreUnavailable,
    Overloaded,
}

serde_plain::derive_display_from_serialize!(Code);

impl Code {
    pub fn status(self) -> StatusCode {
        match self {
            Self::MalformedRequest => StatusCode::BAD_REQUEST,
            Self::Unauthenticated => StatusCode::UNAUTHORIZED,
            Self::Forbidden | Self::NotAPlayer => StatusCode::FORBIDDEN,
            Self::GameNotFound | Self::NotFound => StatusCode::NOT_FOUND,
            Self::MethodNotAllowed => StatusCode::METHOD_NOT_ALLOWED,
            Self::RequestTimeout => StatusCode::REQUEST_TIMEOUT,
            Self::GameFinished
            | Self::NotYourTurn
            | Self::StalePly
            | Self::WrongStatus
            | Self::NoOffer
            | Self::AlreadyOffered
            | Self::TooEarly
            | Self::TooLate
            | Self::ClaimNotValid
            | Self::ClaimForfeited
            | Self::NotAllowed
            | Self::LimitReached
            | Self::SeatTaken => StatusCode::CONFLICT,
            Self::CursorExpired => StatusCode::GONE,
            Self::StaleVersion => StatusCode::PRECONDITION_FAILED,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::InvalidField
            | Self::InvalidFen
            | Self::InvalidPgn
            | Self::UnreadableMove
            | Self::IllegalMove
            | Self::AmbiguousMove
            | Self::PromotionRequired
            | Self::TouchMove
            | Self::IdempotencyKeyReused => StatusCode::UNPROCESSABLE_ENTITY,
            Self::RateLimited => StatusCode::TOO_MANY_REQUESTS,
            Self::Internal => StatusCode::INTERNAL_SERVER_ERROR,
            Self::StoreUnavailable | Self::Overloaded => StatusCode::SERVICE_UNAVAILABLE,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::MalformedRequest => "The request is malformed",
            Self::Unauthenticated => "A valid credential is needed",
            Self::Forbidden => "The caller may not do that",
            Self::NotAPlayer => "The named player is not in this game",
            Self::GameNotFound => "There is no such game",
            Self::NotFound => "There is no such resource",
            Self::MethodNotAllowed => "The route doesn't take that method",
            Self::RequestTimeout => "The body came too slowly",
            Self::GameFinished => "The game is over",
            Self::NotYourTurn => "It is the other player's turn",
            Self::StalePly => "The game is at another ply",
            Self::WrongStatus => "The game's status doesn't allow that",
            Self::NoOffer => "There is no such offer to answer",
            Self::AlreadyOffered => "The offer has been made already",
            Self::TooEarly => "It is too early for that",
            Self::TooLate => "It is too late for that",
            Self::ClaimNotValid => "The draw can't be claimed",
            Self::ClaimForfeited => "Touching a piece forfeited the claim",
            Self::NotAllowed => "The game's rules don't allow that",
            Self::LimitReached => "The game has reached a limit",
            Self::SeatTaken => "Someone has taken the seat",
            Self::CursorExpired => "The cursor has expired",
            Self::StaleVersion => "The game is at another version",
            Self::TooLarge => "The request is too large",
            Self::InvalidField => "A field or parameter is invalid",
            Self::InvalidFen => "The FEN is invalid",
            Self::InvalidPgn => "The PGN is invalid",
            Self::UnreadableMove => "The text is not a move",
            Self::IllegalMove => "The move is illegal",
            Self::AmbiguousMove => "The text could be several moves",
            Self::PromotionRequired => "The promotion needs a piece",
            Self::TouchMove => "A touched piece must be moved or captured",
            Self::IdempotencyKeyReused => "The key was used for another request",
            Self::RateLimited => "The address has used up an allowance",
            Self::Internal => "The service failed",
            Self::StoreUnavailable => "The store is unavailable",
            Self::Overloaded => "The service is too busy",
        }
    }
}
