//! Drives the real binary over a socket, against stores that each test starts for itself.

mod cases;
#[path = "../support/mod.rs"]
mod support;
