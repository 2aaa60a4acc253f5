//! The one table of problems: each code, with its status and title.

use super::wire::words::Word;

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
}
