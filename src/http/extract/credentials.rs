//! Reading who is calling from a request's headers.

use std::sync::Arc;

use actix_web::http::header::{AUTHORIZATION, HeaderMap, HeaderName};
use percent_encoding::percent_decode;

use crate::game::Actor;
use crate::http::headers::{SKAK_PLAYER, SKAK_SEAT};
use crate::http::problem::{Code, Problem};
use crate::http::settings::ApiKeys;
use crate::http::wire::{AnyCase, Seat};
use crate::service::{Naming, Token, UncheckedKey};

/// What the `Authorization` header holds.
pub enum SentCredential {
    Nothing,
    /// Of this tenant.
    ApiKey(Arc<str>),
    Token(Token),
    PlayerKey(UncheckedKey),
}

pub fn sent(headers: &HeaderMap, api_keys: &ApiKeys) -> Result<SentCredential, Problem> {
    let Some(authorization) = single(headers, &AUTHORIZATION)? else {
        return Ok(SentCredential::Nothing);
    };
    let secret = bearer(authorization).ok_or_else(unknown_credential)?;
    // A token is known by its form, which spares the hash that looks an API key up.
    if let Some(token) = Token::parse(secret) {
        Ok(SentCredential::Token(token))
    } else if let Some(tenant) = api_keys.tenant(secret) {
        Ok(SentCredential::ApiKey(tenant.clone()))
    } else {
        let key = UncheckedKey::parse(secret).ok_or_else(unknown_credential)?;
        Ok(SentCredential::PlayerKey(key))
    }
}

pub fn naming(headers: &HeaderMap) -> Result<Naming, Problem> {
    Ok(Naming {
        player: single(headers, &SKAK_PLAYER)?.map(player).transpose()?,
        seat: single(headers, &SKAK_SEAT)?.map(seat).transpose()?,
    })
}

fn bearer(authorization: &[u8]) -> Option<&str> {
    match str::from_utf8(authorization).ok()?.split_once(' ')? {
        (scheme, secret) if scheme.eq_ignore_ascii_case("bearer") => Some(secret.trim()),
        _ => None,
    }
}

fn unknown_credential() -> Problem {
    Problem::new(
        Code::Unauthenticated,
        "That is not a Bearer credential that this service knows: \
         a token, a player key or an API key.",
    )
}

fn player(header: &[u8]) -> Result<String, Problem> {
    match percent_decode(header).decode_utf8() {
        Ok(id) if !id.is_empty() => Ok(id.into()),
        _ => Err(Problem::malformed(
            "Skak-Player must be a player's id, percent-encoded as UTF-8.",
        )),
    }
}

fn seat(header: &[u8]) -> Result<Actor, Problem> {
    match String::from_utf8_lossy(header).parse::<AnyCase<Seat>>() {
        Ok(AnyCase(seat)) => Ok(seat.into()),
        Err(_) => Err(Problem::malformed(
            "Skak-Seat must be white, black or arbiter.",
        )),
    }
}

/// A header that must not be sent twice with different values.
pub fn single<'a>(headers: &'a HeaderMap, name: &HeaderName) -> Result<Option<&'a [u8]>, Problem> {
    let mut values = headers.get_all(name);
    let Some(first) = values.next() else {
        return Ok(None);
    };
    if values.any(|other| other != first) {
        let detail = format!("The {name} header was sent twice, with different values.");
        return Err(Problem::malformed(detail));
    }
    Ok(Some(first.as_bytes().trim_ascii()))
}
