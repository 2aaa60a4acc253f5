//! Sentences come in the language that the request asks for, or else in the game's.

use serde_json::{Value, json};

use crate::support::client::{Reply, Request};
use crate::support::following::{await_open_streams, open};
use crate::support::game::{Game, strings};
use crate::support::monitor::Monitor;
use crate::support::receiver::{Answer, Receiver};
use crate::support::redis::Redis;
use crate::support::skak::{KEY, Skak, on_redis};

fn danish(skak: &Skak, mut settings: Value) -> Game {
    settings["language"] = "da".into();
    Game::create(skak, settings)
}

fn in_language(request: Request, accepted: &str) -> Reply {
    request.header("Accept-Language", accepted).send()
}

/// The reply's language, and the sentence at `pointer`.
fn said(reply: &Reply, pointer: &str) -> String {
    let language = reply.header("content-language").unwrap();
    let sentence = reply.json().pointer(pointer).cloned();
    let sentence = sentence.unwrap_or_else(|| panic!("{}", reply.text()));
    format!("{language}: {}", sentence.as_str().unwrap())
}

fn detail(reply: &Reply) -> String {
    said(reply, "/detail")
}

#[test]
fn the_best_match_wins_and_then_the_games_language() {
    let (skak, _redis) = on_redis();
    let game = danish(&skak, json!({}));
    let moved = game.moving("white", "Sf3").send();
    assert_eq!(said(&moved, "/events/0/text"), "da: Hvid spiller Sf3.");
    assert_eq!(moved.ok()["events"][0]["move"]["san"], "Nf3");

    for (accepted, sentence) in [
        ("en", "en: White plays Nf3."),
        ("en-GB,en;q=0.9,da;q=0.8", "en: White plays Nf3."),
        ("DA-dk", "da: Hvid spiller Sf3."),
        ("sv, de-AT;q=0.5, fr;q=0.7", "fr: Les Blancs jouent Nf3."),
        ("es;q=0.1, pl", "pl: Białe grają Nf3."),
        ("ja", "da: Hvid spiller Sf3."),
        ("*, en;q=0.5", "da: Hvid spiller Sf3."),
        ("en;q=0", "da: Hvid spiller Sf3."),
        ("", "da: Hvid spiller Sf3."),
        ("not a ; header", "da: Hvid spiller Sf3."),
    ] {
        let events = in_language(game.get("/events?after=1"), accepted);
        assert_eq!(said(&events, "/events/0/text"), sentence, "{accepted}");
        assert!(events.header("vary").unwrap().contains("accept-language"));
    }

    let swedish = Game::create(&skak, json!({"language": "sv"}));
    let moved = swedish.moving("white", "Sf3").send();
    assert_eq!(said(&moved, "/events/0/text"), "en: White plays Nf3.");
}

#[test]
fn asking_for_a_language_never_changes_how_a_move_is_read() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({}));
    let refused = in_language(game.moving("white", "Sf3"), "da");
    refused.refused(422, "unreadable_move");
    assert!(detail(&refused).starts_with("da: ") && detail(&refused).contains("Nf3, g1f3, e8=Q"));
}

#[test]
fn a_refusals_examples_are_in_the_letters_that_the_move_is_read_in() {
    let (skak, _redis) = on_redis();
    let game = danish(&skak, json!({}));
    let refused = game.moving("white", "hest").send();
    assert!(
        detail(&refused).contains("Sf3, g1f3, e8=D"),
        "{}",
        refused.text()
    );
    let as_english = json!({"move": "hest", "language": "en"});
    let refused = game.act("white", "moves").json(as_english).send();
    assert!(detail(&refused).starts_with("da: ") && detail(&refused).contains("Nf3"));

    game.act("white", "touch")
        .json(json!({"square": "g1"}))
        .send()
        .ok();
    let refused = game.moving("white", "e4").send();
    assert!(
        detail(&refused).ends_with(": Sf3, Sh3."),
        "{}",
        refused.text()
    );
    let candidates = &refused.refused(422, "touch_move")["candidates"];
    assert_eq!(strings(candidates, "san"), ["Nf3", "Nh3"]);
}

#[test]
fn what_a_player_can_cause_is_translated_and_what_only_a_programmer_can_is_not() {
    let (skak, _redis) = on_redis();
    let game = danish(
        &skak,
        json!({"white": {"id": "U1"}, "time_control": "3d/move", "leave": "9d"}),
    );
    let create = |field: &str, value: &str| {
        let settings = json!({"language": "da", field: value});
        skak.post("/v1/games").bearer(KEY).json(settings)
    };
    let leave_until = |until| {
        game.act("white", "leave/start")
            .json(json!({"until": until}))
    };
    let rule = |ruling| game.act("arbiter", "rulings").json(ruling);
    for request in [
        game.moving("black", "e5"),
        game.moving("white", "e5"),
        game.act("white", "draw/accept"),
        game.act("white", "rematch/offer"),
        game.act("white", "rulings")
            .json(json!({"type": "warn", "color": "black"})),
        game.act_as("U3", "resign"),
        game.see("/rematch"),
        game.act("white", "moves")
            .json(json!({"move": "e4", "expected_fen": "8/8"})),
        game.get("/legal-moves?text=Dh5"),
        leave_until("tomorrow"),
        leave_until("2001-01-01T00:00:00Z"),
        rule(json!({"type": "add_time", "color": "white", "duration": "soon"})),
        create("time_control", "40/2h+30min"),
        create("fen", "8/8/8/8/8/8/8/8 w - - 0 1"),
    ] {
        let own = detail(&request.send());
        let asked = detail(&in_language(request, "pl"));
        assert!(
            own.starts_with("da: ") && asked.starts_with("pl: "),
            "{own} {asked}"
        );
        assert_ne!(own[4..], asked[4..]);
    }
    assert_eq!(
        detail(&game.moving("black", "e5").send()),
        "da: Hvid er i trækket."
    );

    for request in [
        game.act("white", "moves").body("{"),
        create("colour", "red"),
    ] {
        assert!(detail(&in_language(request, "da")).starts_with("en: "));
    }
    let pgn = skak
        .post("/v1/imports")
        .bearer(KEY)
        .body("1. e4 e5 2. Ke3 *");
    let problem = said(&in_language(pgn, "da"), "/games/0/problem/detail");
    assert!(
        problem.starts_with("en: ") && problem.contains("can't move"),
        "{problem}"
    );
}

#[test]
fn a_stranger_does_not_learn_a_hidden_games_language() {
    let (skak, _redis) = on_redis();
    let game = danish(&skak, json!({"visibility": "private"}));
    let key = skak.post("/v1/players/U3/keys").bearer(KEY).send().ok();
    let resigning = game
        .request("POST", "/resign")
        .bearer(key["key"].as_str().unwrap());
    for request in [game.get(""), resigning] {
        assert!(detail(&request.send()).starts_with("en: "));
    }
}

#[test]
fn an_outcome_is_translated_wherever_it_stands() {
    let (skak, _redis) = on_redis();
    Game::create(&skak, json!({}));
    let game = danish(&skak, json!({}));
    let resigned = game.act("black", "resign").send();
    let sentence = said(&resigned, "/events/0/text");
    assert!(sentence.starts_with("da: Sort opgiver"), "{sentence}");
    assert_eq!(said(&resigned, "/events/0/outcome/text"), sentence);
    assert_eq!(said(&game.get("").send(), "/outcome/text"), sentence);

    let refused = in_language(game.moving("white", "e4"), "en");
    assert_eq!(
        said(&refused, "/game/outcome/text"),
        "en: White wins by resignation."
    );
    let listing = skak.get("/v1/games").bearer(KEY);
    assert_eq!(
        said(&listing.send(), "/games/0/outcome/text"),
        sentence.replacen("da", "da, en", 1)
    );
    let listing = in_language(listing, "en");
    assert_eq!(
        said(&listing, "/games/0/outcome/text"),
        "en: White wins by resignation."
    );
}

#[test]
fn a_remembered_refusal_is_worded_afresh_for_each_repeat() {
    let (skak, redis) = on_redis();
    let game = danish(&skak, json!({}));
    let request = game.moving("white", "Sd2").key("k");
    let first = request.send();
    game.play("d4 d5");

    let elsewhere = Skak::start(&redis.url());
    let repeat = request.clone().via(&elsewhere).send();
    assert!(repeat.is_replay());
    assert_eq!(detail(&repeat), detail(&first));
    let repeat = in_language(request.via(&elsewhere), "en");
    assert!(repeat.is_replay());
    assert_eq!(detail(&repeat), "en: Your own pawn stands on d2.");
}

#[test]
fn streams_in_different_languages_share_one_read() {
    let (skak, redis) = on_redis();
    let game = danish(&skak, json!({}));
    let follow = || game.get("/stream?after=1");
    let mut streams = Vec::new();
    for _ in 0..5 {
        streams.push((open(follow()), "Hvid spiller Sf3."));
        for (accepted, sentence) in [("en", "White plays Nf3."), ("de", "Weiß zieht Nf3.")] {
            streams.push((open(follow().header("Accept-Language", accepted)), sentence));
        }
    }
    await_open_streams(&skak, streams.len());

    let mut monitor = Monitor::start(&redis);
    game.moving("white", "Sf3").send().ok();
    for (stream, sentence) in &mut streams {
        assert_eq!(stream.next().unwrap()["events"][0]["text"], *sentence);
    }
    assert!((1..=2).contains(&monitor.games_loaded()));
    let (head, _) = follow().stream().unwrap();
    assert_eq!(head.header("content-language"), Some("da"));
}

#[test]
fn the_feed_words_each_game_in_its_own_language_and_so_do_webhooks() {
    let (redis, receiver) = (Redis::start(), Receiver::start(Answer::Accept));
    let skak = Skak::with(&redis.url(), &[("SKAK_WEBHOOKS", &receiver.entry("club"))]);
    let feed = || skak.get("/v1/feed").bearer(KEY);
    let (mut own, mut english) = (open(feed()), open(feed().header("Accept-Language", "en")));
    let settings = json!({"language": "da"});
    let creating = skak.post("/v1/games").bearer(KEY).json(settings);
    let created = in_language(creating, "fr").ok();

    let text = |update: &Value| update["events"][0]["text"].clone();
    assert_eq!(text(&english.next().unwrap()), "A new game is set up.");
    assert_eq!(text(&own.next().unwrap()), "Et nyt parti er oprettet.");
    let delivered = receiver.updates_until(created["game"]["id"].as_str().unwrap(), 1);
    assert_eq!(text(&delivered[0]), "Et nyt parti er oprettet.");
    assert_eq!(receiver.deliveries()[0].headers["content-language"], "da");
}

#[test]
fn the_english_says_what_happened() {
    let (skak, _redis) = on_redis();
    let text = |reply: Reply| reply.ok()["events"][0]["text"].clone();
    let invitation = Game::create(&skak, json!({"invite": "black"}));
    let withdrawn = "The invitation is withdrawn, so there will be no game.";
    assert_eq!(text(invitation.act("white", "abort").send()), withdrawn);
    assert_eq!(invitation.read()["outcome"]["text"], withdrawn);

    for (seat, sentence) in [
        ("black", "Black asks to take a move back."),
        ("white", "White asks to take back each side's last move."),
    ] {
        let game = Game::create(&skak, json!({"rules": {"takebacks": true}}));
        game.play("e4 e5");
        assert_eq!(text(game.act(seat, "takeback/offer").send()), sentence);
    }
}

#[test]
fn a_translated_refusal_on_a_compressed_route_is_not_called_compressed() {
    let (skak, _redis) = on_redis();
    let listing = skak.get("/v1/games?since=x").bearer(KEY);
    let listing = listing.header("Accept-Encoding", "gzip");
    let reply = listing.header("Accept-Language", "de").send();
    assert_eq!(reply.header("content-language"), Some("de"));
    assert_eq!(reply.header("content-encoding"), None);
    reply.refused(422, "invalid_field");
}
