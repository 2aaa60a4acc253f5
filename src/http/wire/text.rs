//! Writing JSON.

use std::fmt::Display;

use serde::{Serialize, Serializer};

/// A value that is written as the string that it displays as.
#[derive(Clone)]
pub struct Text<T>(pub T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

/// A value or null, in a field that may also be absent.
#[derive(Clone, Serialize)]
pub struct Nullable<T>(pub Option<T>);

/// Room for a usual Update.
const USUAL_BYTES: usize = 2048;

pub fn to_json(value: &impl Serialize) -> Vec<u8> {
    let mut json = Vec::with_capacity(USUAL_BYTES);
    serde_json::to_writer(&mut json, value)
        .expect("wire types have only string keys, and a Vec takes any write");
    json
}
