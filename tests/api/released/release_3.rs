//! The fixtures' games that use what release 3 added.

use std::thread::sleep;
use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};

use super::cases::{Case, DECADE_A_MOVE, await_version, case, noted, rule};
use crate::support::game::{Game, event_types, millis};
use crate::support::player::Player;
use crate::support::skak::{KEY, Skak};

pub const CASES: &[Case] = &[
    case("reopened", make_reopened, check_reopened),
    case("taken_back", make_taken_back, check_taken_back),
    case(
        "half_to_white",
        |skak| scored(skak, "1/2-0"),
        |game| has_score(game, "1/2-0"),
    ),
    case(
        "half_to_black",
        |skak| scored(skak, "0-1/2"),
        |game| has_score(game, "0-1/2"),
    ),
    case("private", |skak| hidden(skak, "private"), check_private),
    case(
        "when_finished",
        |skak| hidden(skak, "when_finished"),
        check_when_finished,
    ),
    case("scheduled", make_scheduled, check_scheduled),
    case("begun", make_begun, check_begun),
    case("limited", make_limited, check_limited),
    case("no_early_draw", make_no_early_draw, check_no_early_draw),
    case("renewed", make_renewed, check_renewed),
    case("named_premove", make_named_premove, check_named_premove),
    case("refused", make_refused, check_refused),
    case("standing_leave", make_standing_leave, check_standing_leave),
];

fn in_days(days: u64) -> String {
    (Timestamp::now() + Duration::from_hours(days * 24)).to_string()
}

fn is_past(instant: &Value) -> bool {
    millis(instant) < Timestamp::now().as_millisecond()
}

/// After a flag, and with a last period that adds nothing.
fn make_reopened(skak: &Skak) -> Game {
    let body = json!({"time_control": "50/125d+3d:0s", "black_time_control": "1s"});
    let game = Game::create(skak, body);
    game.play("e4");
    await_version(&game, 3);
    rule(&game, json!({"type": "reopen", "duration": "3653d"}));
    game
}

fn check_reopened(game: &Game) {
    rule(game, json!({"type": "resume"}));
    game.play("e5 Nf3");
    let types = event_types(&game.get("/events").send().ok());
    assert_eq!(types[2..4], ["finished", "reopened"]);
}

fn make_taken_back(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({}));
    game.play("e4 e5 Ke2 Ke7");
    rule(&game, json!({"type": "take_back", "plies": 3}));
    game
}

fn check_taken_back(game: &Game) {
    game.play("c5");
    assert_eq!(game.sans(), ["e4", "c5"]);
}

fn scored(skak: &Skak, result: &str) -> Game {
    let game = Game::create(skak, json!({}));
    rule(&game, json!({"type": "declare_result", "result": result}));
    game
}

fn has_score(game: &Game, result: &str) {
    assert_eq!(game.read()["outcome"]["result"], result);
}

fn hidden(skak: &Skak, visibility: &str) -> Game {
    Game::create(skak, json!({"visibility": visibility}))
}

fn check_private(game: &Game) {
    game.act("white", "resign").send().ok();
    game.get("").send().refused(401, "unauthenticated");
}

fn check_when_finished(game: &Game) {
    game.get("").send().refused(401, "unauthenticated");
    game.act("white", "resign").send().ok();
    game.get("").send().ok();
}

fn make_scheduled(skak: &Skak) -> Game {
    Game::create(skak, json!({"starts_at": in_days(364)}))
}

fn check_scheduled(game: &Game) {
    let now = game.read();
    let status = if is_past(&now["starts_at"]) {
        "active"
    } else {
        "waiting"
    };
    assert_eq!(now["status"], status);
}

fn make_begun(skak: &Skak) -> Game {
    let soon = Timestamp::now() + Duration::from_secs(1);
    let mut game = Game::create(skak, json!({"starts_at": soon.to_string()}));
    await_version(&game, 2);
    game.created["began_at"] = game.read()["updated_at"].take();
    game
}

fn check_begun(game: &Game) {
    game.play("e4");
    let day = noted(game, "began_at")[..10].replace('-', ".");
    let pgn = game.see("/pgn").send().text();
    assert!(pgn.contains(&format!("[Date \"{day}\"]")), "{pgn}");
}

/// The sleep is an outage, which moves the limit on.
fn make_limited(skak: &Skak) -> Game {
    let body = json!({"time_control": DECADE_A_MOVE, "max_per_move": "1m"});
    let game = Game::create(skak, body);
    skak.process.signal("STOP");
    sleep(Duration::from_millis(2500));
    skak.process.signal("CONT");
    await_version(&game, 2);
    rule(&game, json!({"type": "pause"}));
    game
}

fn check_limited(game: &Game) {
    let left = |game: &Value| millis(&game["clock"]["deadline"]) - millis(&game["updated_at"]);
    rule(game, json!({"type": "resume"}));
    assert!(left(&game.read()) > 60_000);
    assert_eq!(left(&game.play("e4")["game"]), 60_000);
}

fn make_no_early_draw(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"rules": {"draw_from_move": 3}}));
    game.play("e4 e5");
    game
}

fn check_no_early_draw(game: &Game) {
    let offer = || game.act("white", "draw/offer").send();
    offer().refused(409, "too_early");
    game.play("Nf3 Nc6");
    offer().ok();
}

fn join_renewing(game: &Game, token: &str) -> Value {
    let join = game.request("POST", "/join").bearer(token).key("renewing");
    join.json(json!({"new_token": true})).send().ok()
}

fn make_renewed(skak: &Skak) -> Game {
    let mut game = Game::create(skak, json!({"invite": "black"}));
    game.created["invitation"] = game.token("black").into();
    game.created["tokens"]["black"] = join_renewing(&game, game.token("black"))["token"].take();
    game
}

fn check_renewed(game: &Game) {
    let invitation = noted(game, "invitation");
    let seat = game.get("/seat").bearer(invitation);
    seat.send().refused(401, "unauthenticated");
    assert_eq!(
        join_renewing(game, invitation)["token"],
        game.token("black")
    );
    game.play("e4 e5");
}

fn make_named_premove(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({}));
    game.play("e4");
    game.request("PUT", "/conditional-moves")
        .bearer(game.token("white"))
        .json(json!({"lines": [["*", "Bf1xb5"]]}))
        .send()
        .ok();
    game
}

/// There is nothing to capture, so the premove is dropped.
fn check_named_premove(game: &Game) {
    game.play("e5");
    assert_eq!(game.sans(), ["e4", "e5"]);
}

fn make_refused(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({}));
    let early = game.moving("black", "e5").key("early");
    early.send().refused(409, "not_your_turn");
    game.play("e4");
    game
}

fn check_refused(game: &Game) {
    let repeat = game.moving("black", "e5").key("early");
    let repeat = repeat.header("Accept-Language", "da").send();
    assert!(repeat.is_replay());
    assert_eq!(repeat.json()["detail"], "Hvid er i trækket.");
}

fn make_standing_leave(skak: &Skak) -> Game {
    let mut game = Game::create(skak, json!({"white": {"id": "U7"}}));
    game.created["leave_until"] = in_days(364).into();
    let leave = Player::new(skak, "U7").request("PUT", "/leave").bearer(KEY);
    let until = json!({"until": game.created["leave_until"]});
    leave.json(until).send().ok();
    game
}

fn check_standing_leave(game: &Game) {
    let body = json!({"white": {"id": "U7"}, "time_control": DECADE_A_MOVE, "leave": "400d"});
    let later = Game::create(&game.client, body).read();
    let is_on_leave = !is_past(&game.created["leave_until"]);
    assert_eq!(later["clock"]["white"]["on_leave"], is_on_leave);
}
