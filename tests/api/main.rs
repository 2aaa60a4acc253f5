//! Drives the real binary over a socket, against stores that each test starts for itself.

mod access;
mod cases;
mod cors;
mod feed;
mod games;
mod listing;
mod openapi;
mod oracle;
mod pgn;
mod pictures;
mod refereeing;
mod retries;
mod streams;
#[path = "../support/mod.rs"]
mod support;
mod webhooks;
