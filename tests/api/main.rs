//! Drives the real binary over a socket, against stores that each test starts for itself.

mod access;
mod cases;
mod games;
mod oracle;
mod pgn;
mod pictures;
mod refereeing;
mod retries;
#[path = "../support/mod.rs"]
mod support;
