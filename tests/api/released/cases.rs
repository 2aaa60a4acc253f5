//! A game among the fixtures: how it is made, and what must still hold of it in every later release.

use serde_json::Value;

use super::{release_2, release_3};
use crate::support::game::Game;
use crate::support::process::eventually;
use crate::support::skak::Skak;

pub struct Case {
    pub name: &'static str,
    /// Whatever `check` needs beside the tokens is added to the game's `created`.
    pub make: fn(&Skak) -> Game,
    pub check: fn(&Game),
}

pub const fn case(name: &'static str, make: fn(&Skak) -> Game, check: fn(&Game)) -> Case {
    Case { name, make, check }
}

pub fn all() -> impl Iterator<Item = &'static Case> {
    release_2::CASES.iter().chain(release_3::CASES)
}

/// The longest that a clock may have, so that no flag falls in the fixtures.
pub const DECADE_A_MOVE: &str = "3653d/move";

pub fn rule(game: &Game, ruling: Value) {
    game.act("arbiter", "rulings").json(ruling).send().ok();
}

pub fn await_version(game: &Game, version: u64) {
    eventually("the game changes by itself", || {
        (game.read()["version"] == version).then_some(())
    });
}

pub fn noted<'a>(game: &'a Game, name: &str) -> &'a str {
    game.created[name].as_str().unwrap()
}
