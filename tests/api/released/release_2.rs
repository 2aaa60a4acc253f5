//! The fixtures' games that use what release 2 added.

use std::thread::sleep;
use std::time::Duration;

use jiff::Timestamp;
use serde_json::json;

use super::cases::{Case, DECADE_A_MOVE, await_version, case, noted, rule};
use crate::support::game::{Game, event_types, millis, strings};
use crate::support::player::Player;
use crate::support::skak::{KEY, Skak};

pub const CASES: &[Case] = &[
    case("waiting", make_waiting, check_waiting),
    case("declined", make_declined, |game| ended_as(game, "declined")),
    case("expired", make_expired, |game| ended_as(game, "expired")),
    case("no_show", make_no_show, |game| ended_as(game, "no_show")),
    case("seat_taken", make_seat_taken, check_seat_taken),
    case("premoved", make_premoved, check_premoved),
    case("on_leave", make_on_leave, check_on_leave),
    case("reminded", make_reminded, check_reminded),
    case("credited", make_credited, check_credited),
    case("renamed", make_renamed, check_renamed),
    case("erased", make_erased, check_erased),
    case("rematch", make_rematch, check_rematch),
    case("revoked", make_revoked, check_revoked),
];

fn ended_as(game: &Game, reason: &str) {
    assert_eq!(game.read()["outcome"]["reason"], reason);
}

fn make_waiting(skak: &Skak) -> Game {
    let body = json!({
        "invite": "both", "expires_in": "366d", "colors": "lot", "white": {"id": "U2"},
        "labels": ["spring", "round 1"], "tags": {"Event": "Club championship"}, "language": "fi",
    });
    let game = Game::create(skak, body);
    game.act_as("U2", "join").send().ok();
    game
}

fn check_waiting(game: &Game) {
    let labelled = game.client.get("/v1/games?label=spring").bearer(KEY);
    assert_eq!(strings(&labelled.send().ok()["games"], "id"), [&*game.id]);
    let pgn = game.see("/pgn").send().text();
    assert!(pgn.contains("[Event \"Club championship\"]"), "{pgn}");

    // No invitation outlasts a year.
    if millis(&game.created["game"]["expires_at"]) < Timestamp::now().as_millisecond() {
        return ended_as(game, "expired");
    }
    let update = game.act("black", "join").send().ok();
    assert_eq!(event_types(&update), ["joined", "began"]);
    assert_eq!(update["game"]["status"], "choosing_color");
}

fn make_declined(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"invite": "black"}));
    game.act("black", "decline").send().ok();
    game
}

fn make_expired(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"invite": "white", "expires_in": "50ms"}));
    await_version(&game, 2);
    game
}

fn make_no_show(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"first_move_within": "50ms"}));
    await_version(&game, 2);
    game
}

fn make_seat_taken(skak: &Skak) -> Game {
    let mut game = Game::create(skak, json!({"invite": "black", "white": {"id": "U2"}}));
    let join = game.act_as("U3", "join").json(json!({"name": "Bo"}));
    join.send().ok();
    game.created["first_token"] = game.token("black").into();
    game.created["tokens"] = game.get("/tokens").bearer(KEY).send().ok();
    game
}

fn check_seat_taken(game: &Game) {
    let listed = game.client.get("/v1/games?player=U3").bearer(KEY);
    assert_eq!(strings(&listed.send().ok()["games"], "id"), [&*game.id]);
    let late = game.act_as("U9", "join");
    late.send().refused(409, "seat_taken");
    let first = game.get("/seat").bearer(noted(game, "first_token"));
    first.send().refused(401, "unauthenticated");
    game.play("e4 e5");
}

fn make_premoved(skak: &Skak) -> Game {
    let body = json!({"time_control": DECADE_A_MOVE, "lag_allowance": "500ms", "language": "hu"});
    let game = Game::create(skak, body);
    let noted_move = json!({"move": "e4", "note": "Good luck!", "think_time": "1ms"});
    game.act("white", "moves").json(noted_move).send().ok();
    game.request("PUT", "/conditional-moves")
        .bearer(game.token("white"))
        .json(json!({"lines": [["*", "g1f3"], ["d5", "exd5"]]}))
        .send()
        .ok();
    game
}

fn check_premoved(game: &Game) {
    game.play("Hc6");
    assert_eq!(game.sans(), ["e4", "Nc6", "Nf3"]);
}

fn make_on_leave(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"time_control": DECADE_A_MOVE, "leave": "1d"}));
    rule(
        &game,
        json!({"type": "add_leave", "color": "black", "duration": "400d"}),
    );
    let until = Timestamp::now() + Duration::from_hours(300 * 24);
    let start = game.act("black", "leave/start");
    start.json(json!({"until": until.to_string()})).send().ok();
    game
}

fn check_on_leave(game: &Game) {
    // Whether or not the leave is over by now, it has taken 300 of its 401 days at most.
    let left = game.play("e4")["game"]["clock"]["black"]["leave_ms"].clone();
    assert!(left.as_i64().unwrap() > 100 * 24 * 3600 * 1000, "{left}");
}

fn make_reminded(skak: &Skak) -> Game {
    let marks = ["3652d23h59m59s900ms", "1h"];
    let body = json!({"time_control": DECADE_A_MOVE, "remind_before": marks});
    let game = Game::create(skak, body);
    await_version(&game, 2);
    game
}

fn check_reminded(game: &Game) {
    let types = event_types(&game.get("/events").send().ok());
    assert_eq!(types.iter().filter(|kind| *kind == "low_time").count(), 1);
    game.play("e4");
}

/// The sleep is the outage.
fn make_credited(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"first_move_within": "1m"}));
    skak.process.signal("STOP");
    sleep(Duration::from_millis(2500));
    skak.process.signal("CONT");
    await_version(&game, 2);
    rule(&game, json!({"type": "pause"}));
    game
}

fn check_credited(game: &Game) {
    rule(game, json!({"type": "resume"}));
    assert!(game.read()["expires_at"].is_string());
    game.play("e4");
}

fn make_renamed(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"white": {"id": "U4", "name": "Old name"}}));
    game.play("f3 e5 g4 Qh4");
    Player::new(skak, "U4").rename("New name");
    game
}

fn check_renamed(game: &Game) {
    assert!(game.see("/pgn").send().text().contains("\"New name\""));
}

fn make_erased(skak: &Skak) -> Game {
    let game = Game::create(skak, json!({"white": {"id": "U5", "name": "Gone"}}));
    let noted_move = json!({"move": "e4", "note": "Gone too"});
    game.act("white", "moves").json(noted_move).send().ok();
    Player::new(skak, "U5").erase();
    game
}

fn check_erased(game: &Game) {
    assert!(!game.see("/pgn").send().text().contains("Gone"));
    let seat = game.get("/seat").bearer(game.token("white"));
    seat.send().refused(401, "unauthenticated");
    let offer = game.request("POST", "/rematch/offer").bearer(KEY);
    let offer = offer.header("Skak-Seat", "arbiter");
    offer.send().refused(409, "not_allowed");
}

/// The game that it follows is deleted, so that each case stores one game.
fn make_rematch(skak: &Skak) -> Game {
    let first = Game::create(skak, json!({"rules": {"rematch": true}}));
    first.play("f3 e5 g4 Qh4");
    let offer = first.act("arbiter", "rematch/offer").send().ok();
    let game = Game::from_reply(skak, offer);
    for seat in ["white", "black"] {
        game.act(seat, "join").send().ok();
    }
    assert_eq!(first.request("DELETE", "").bearer(KEY).send().status, 204);
    game
}

fn check_rematch(game: &Game) {
    game.play("f3 e5 g4 Qh4");
    let next = game.act("white", "rematch/offer").send().ok();
    assert_eq!(next["game"]["rematch_of"], *game.id);
}

fn make_revoked(skak: &Skak) -> Game {
    let mut game = Game::create(skak, json!({"white": {"id": "U6"}}));
    let player = Player::new(skak, "U6");
    let key = || player.key_with(KEY, json!({"expires_in": "3653d"}));
    game.created["revoked_key"] = key().into();
    player.revoke_keys();
    game.created["key"] = key().into();

    game.created["revoked_token"] = game.token("black").into();
    let revoke = game.request("DELETE", "/tokens/black").bearer(KEY);
    assert_eq!(revoke.send().status, 204);
    game.created["tokens"] = game.get("/tokens").bearer(KEY).send().ok();
    game
}

fn check_revoked(game: &Game) {
    let seat = |credential| game.get("/seat").bearer(noted(game, credential)).send();
    seat("revoked_key").refused(401, "unauthenticated");
    seat("revoked_token").refused(401, "unauthenticated");
    assert_eq!(seat("key").ok()["seat"], "white");
    game.play("e4 e5");
}
