//! Reading a request's body within limits of size and time, and as JSON whatever it says it is.

use std::marker::PhantomData;
use std::time::Duration;

use actix_web::HttpRequest;
use actix_web::body::{BodyStream, MessageBody, SizedStream, to_bytes_limited};
use actix_web::dev::Payload;
use actix_web::http::header::{ContentLength, Header};
use bytes::Bytes;
use serde::de::value::MapAccessDeserializer;
use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::ToSchema;

use super::faults::explain;
use crate::game::Refusal;
use crate::http::problem::{Code, Problem};

/// A JSON body. Its schema says what is wrong with one that can't be read.
pub trait Body: DeserializeOwned + ToSchema + 'static {}

impl<T: DeserializeOwned + ToSchema + 'static> Body for T {}

pub struct BodyLimit {
    bytes: usize,
    /// The size, in words.
    size: &'static str,
    time: Duration,
}

pub const JSON: BodyLimit = BodyLimit {
    bytes: 64 << 10,
    size: "64 KiB",
    time: Duration::from_secs(10),
};
pub const PGN: BodyLimit = BodyLimit {
    bytes: 8 << 20,
    size: "8 MiB",
    time: Duration::from_secs(60),
};

pub async fn read(
    request: &HttpRequest,
    payload: Payload,
    limit: &BodyLimit,
) -> Result<Bytes, Problem> {
    let too_large = || {
        Problem::new(
            Code::TooLarge,
            format!("The body is larger than {}.", limit.size),
        )
    };
    // Given the length, actix refuses a long body unread, and doesn't set 32 KiB aside for a short one.
    let body = match ContentLength::parse(request) {
        Ok(ContentLength(length)) => SizedStream::new(length as u64, payload).boxed(),
        Err(_) => BodyStream::new(payload).boxed(),
    };
    let body = to_bytes_limited(body, limit.bytes);
    let Ok(body) = tokio::time::timeout(limit.time, body).await else {
        let detail = format!(
            "The body didn't arrive within {} seconds.",
            limit.time.as_secs()
        );
        return Err(Problem::new(Code::RequestTimeout, detail));
    };
    body.map_err(|_| too_large())?
        .map_err(|_| Problem::malformed("The body was cut off."))
}

/// With no byte order mark, and `{}` for nothing.
pub fn json_text(body: &[u8]) -> &[u8] {
    let text = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // The start is kept, so that a fault's line and column are the caller's.
    match text.trim_ascii_end() {
        [] => b"{}",
        text => text,
    }
}

pub fn parse<T: Body>(body: &[u8]) -> Result<T, Refusal> {
    let text = json_text(body);
    match serde_json::from_slice(text) {
        Ok(Object(value)) => Ok(value),
        Err(_) => Err(explain::<T>(text)),
    }
}

/// A struct written as an object. Left to itself, serde would also take an array of its fields.
pub struct Object<T>(pub T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Object<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Fields<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Fields<T> {
            type Value = T;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("an object")
            }

            fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
                T::deserialize(MapAccessDeserializer::new(fields))
            }
        }

        deserializer.deserialize_map(Fields(PhantomData)).map(Self)
    }
}
