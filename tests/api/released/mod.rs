//! The two promises: what a release stored still opens, and programs written against it still work.

mod cases;
mod document;
mod making;
mod opening;
mod release_2;
mod release_3;

use std::path::{Path, PathBuf};

use serde_json::Value;

/// What the fixtures were made under, beside the usual API keys.
const OPERATOR_SECRET: &str = "the-fixtures-own-secret";

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")
}

fn releases() -> Vec<PathBuf> {
    let releases: Vec<_> = folder()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    assert!(!releases.is_empty());
    releases
}

fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// Whether `now` says all that `then` did. Fields may have been added, and sentences reworded.
fn holds(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(field, then)| {
            now.get(field)
                .is_some_and(|now| field == "text" || holds(now, then))
        }),
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| holds(now, then))
        }
        _ => now == then,
    }
}
