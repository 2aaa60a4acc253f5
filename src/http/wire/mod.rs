//! What replies look like on the wire.

mod clock;
mod event;
mod game;
mod moves;
pub mod words;

use std::fmt::Display;

use actix_web::http::header::{CONTENT_TYPE, HeaderName, HeaderValue};
use actix_web::{HttpResponse, HttpResponseBuilder};
pub use clock::Clock;
pub use event::{Event, Update, webhook_body};
pub use game::{Game, Include, Tokens};
pub use moves::{LegalMove, Move};
use serde::{Serialize, Serializer};
pub use words::{closed, open};

/// Written as the string that it displays as.
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::with_capacity(1536);
    write_json(&mut json, value);
    json
}

pub fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(out, value).expect("wire types have only string keys, and memory can always be written");
}

pub fn json(mut response: HttpResponseBuilder, value: &impl Serialize) -> HttpResponse {
    response.insert_header(JSON_TYPE).body(to_json(value))
}

pub const JSON_TYPE: (HeaderName, HeaderValue) = (CONTENT_TYPE, HeaderValue::from_static("application/json"));
