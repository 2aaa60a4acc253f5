//! Reading the kinds of field that several requests have.

use crate::chess::Square;
use crate::game::{Moment, Refusal, RefusalKind, TimeSpan};
use crate::http::messages;
use crate::http::problem::Code;
use crate::http::wire::AnyCase;
use crate::language::{Language, Message};
use crate::notation::TypedMove;

/// The most characters in an id, a name or a `ref`.
pub const MAX_SHORT_TEXT_LENGTH: usize = 200;
const MAX_NOTE_LENGTH: usize = 500;

/// What any route that takes a typed move may answer.
pub const MOVE_REFUSALS: [Code; 5] = [
    Code::UnreadableMove,
    Code::IllegalMove,
    Code::AmbiguousMove,
    Code::PromotionRequired,
    Code::TouchMove,
];

/// A move in the language that the request names, or else in the game's.
pub fn typed_move(
    text: &str,
    named_language: Option<AnyCase<Language>>,
    game_language: Language,
) -> Result<TypedMove, Refusal> {
    let language = named_language.map_or(game_language, |AnyCase(language)| language);
    TypedMove::parse(text, language)
        .map_err(|misread| RefusalKind::UnreadableMove.because(misread.message))
}

pub fn square(text: &str) -> Result<Square, Message> {
    text.trim()
        .to_ascii_lowercase()
        .parse()
        .map_err(|_| messages::square_unreadable())
}

pub fn instant(field: &str, text: Option<&str>) -> Result<Option<Moment>, Refusal> {
    let Some(text) = text else {
        return Ok(None);
    };
    match text.trim().parse::<jiff::Timestamp>() {
        Ok(instant) => Ok(Some(Moment(instant.as_millisecond()))),
        Err(_) => Err(Refusal::invalid(field, messages::date_unreadable())),
    }
}

pub fn duration(field: &str, text: Option<&str>) -> Result<Option<TimeSpan>, Refusal> {
    text.map(str::parse::<TimeSpan>)
        .transpose()
        .map_err(|error| Refusal::invalid(field, error.message()))
}

pub fn duration_above_zero(field: &str, text: Option<&str>) -> Result<Option<TimeSpan>, Refusal> {
    match duration(field, text)? {
        Some(TimeSpan::ZERO) => Err(Refusal::invalid(
            field,
            format!("The field {field} must be more than zero, such as 2m."),
        )),
        duration => Ok(duration),
    }
}

/// An id, a label or a `ref`.
pub fn short_text(field: &str, text: Option<&str>) -> Result<Option<String>, Refusal> {
    if text == Some("") {
        let detail = format!("The value of {field} must not be empty.");
        return Err(Refusal::invalid(field, detail));
    }
    if is_longer(text, MAX_SHORT_TEXT_LENGTH) {
        let detail =
            format!("The value of {field} has more than {MAX_SHORT_TEXT_LENGTH} characters.");
        return Err(Refusal::invalid(field, detail));
    }
    Ok(text.map(String::from))
}

pub fn name(field: &str, text: Option<&str>) -> Result<Option<String>, Refusal> {
    if is_longer(text, MAX_SHORT_TEXT_LENGTH) {
        return Err(Refusal::invalid(
            field,
            messages::name_too_long(MAX_SHORT_TEXT_LENGTH),
        ));
    }
    short_text(field, text)
}

/// An empty note is no note.
pub fn note(text: Option<&str>) -> Result<Option<String>, Refusal> {
    if is_longer(text, MAX_NOTE_LENGTH) {
        return Err(Refusal::invalid(
            "note",
            messages::note_too_long(MAX_NOTE_LENGTH),
        ));
    }
    Ok(text.filter(|text| !text.is_empty()).map(String::from))
}

fn is_longer(text: Option<&str>, max: usize) -> bool {
    text.is_some_and(|text| text.chars().count() > max)
}

/// In a query, the `+` of an offset arrives as a space unless it was escaped.
pub fn instant_in_query(field: &str, text: Option<&str>) -> Result<Option<Moment>, Refusal> {
    let with_plus = text
        .and_then(|text| text.trim().rsplit_once(' '))
        .map(|(time, offset)| format!("{time}+{offset}"));
    instant(field, text).or_else(|refusal| match with_plus {
        Some(text) => instant(field, Some(&text)),
        None => Err(refusal),
    })
}
