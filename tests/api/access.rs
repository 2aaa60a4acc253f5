//! Who may do what: each route with each kind of credential.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::client::Request;
use crate::support::game::Game;
use crate::support::player::Player;
use crate::support::skak::{KEY, RIVAL_KEY, Skak, Store, on_redis};
use crate::support::stored::Contents;

/// Let in, whatever the game then says.
const IN: u16 = 0;

/// For each credential, the answer on each kind of [`Route`].
#[rustfmt::skip]
const TABLE: [(&str, [u16; 9]); 19] = [
    ("none",                      [IN,  401, 401, 401, 401, 401, 401, 401, 401]),
    ("nonsense",                  [401, 401, 401, 401, 401, 401, 401, 401, 401]),
    ("basic",                     [401, 401, 401, 401, 401, 401, 401, 401, 401]),
    ("black",                     [IN,  IN,  IN,  IN,  403, 401, 401, 401, 401]),
    ("arbiter",                   [IN,  403, IN,  IN,  IN,  401, 401, 401, 401]),
    ("black, promoted",           [401, 401, 401, 401, 401, 401, 401, 401, 401]),
    ("another game's black",      [401, 401, 401, 401, 401, 401, 401, 401, 401]),
    ("another game's arbiter",    [401, 401, 401, 401, 401, 401, 401, 401, 401]),
    ("key",                       [IN,  400, 400, IN,  IN,  IN,  IN,  IN,  IN]),
    ("key as b",                  [IN,  IN,  IN,  IN,  403, IN,  IN,  IN,  IN]),
    ("key as a stranger",         [IN,  403, 403, 403, 403, IN,  IN,  IN,  IN]),
    ("key in black's seat",       [IN,  IN,  IN,  IN,  403, IN,  IN,  IN,  IN]),
    ("key in the arbiter's seat", [IN,  403, IN,  IN,  IN,  IN,  IN,  IN,  IN]),
    ("another tenant's key",      [403, 403, 403, 403, 403, IN,  IN,  IN,  IN]),
    ("b's key",                   [IN,  IN,  IN,  IN,  403, 403, IN,  403, IN]),
    ("a stranger's key",          [IN,  403, 403, 403, 403, 403, IN,  403, 403]),
    ("another tenant's b's key",  [403, 403, 403, 403, 403, 403, IN,  403, IN]),
    ("b's expired key",           [401, 401, 401, 401, 401, 401, 401, 401, 401]),
    ("b's revoked key",           [401, 401, 401, 401, 401, 401, 401, 401, 401]),
];

/// Whom a route is for. The player in a path is b.
enum Route {
    Anyone,
    Players,
    PlayersOrArbiter,
    AnySeat,
    Arbiter,
    Tenant,
    TenantOrAnyPlayerKey,
    TenantForPlayer,
    TenantOrThatPlayer,
}

fn present(request: Request, credential: &str, game: &Game, other: &Game) -> Request {
    let b = Player::new(&game.client, "b");
    match credential {
        "none" => request,
        "nonsense" => request.bearer("nonsense"),
        "basic" => request.header("Authorization", &format!("Basic {KEY}")),
        "black" | "arbiter" => request.bearer(game.token(credential)),
        "black, promoted" => request.bearer(&game.token("black").replace("skak_2", "skak_a")),
        "another game's black" => request.bearer(other.token("black")),
        "another game's arbiter" => request.bearer(other.token("arbiter")),
        "key" => request.bearer(KEY),
        "key as b" => request.bearer(KEY).header("Skak-Player", "b"),
        "key as a stranger" => request.bearer(KEY).header("Skak-Player", "c"),
        "key in black's seat" => request.bearer(KEY).header("Skak-Seat", "black"),
        "key in the arbiter's seat" => request.bearer(KEY).header("Skak-Seat", "arbiter"),
        "another tenant's key" => request.bearer(RIVAL_KEY).header("Skak-Seat", "arbiter"),
        "b's key" => request.bearer(&b.key()),
        "a stranger's key" => request.bearer(&Player::new(&game.client, "c").key()),
        "another tenant's b's key" => request.bearer(&b.key_with(RIVAL_KEY, json!({}))),
        "b's expired key" => {
            let key = b.key_with(KEY, json!({"expires_in": "1ms"}));
            std::thread::sleep(Duration::from_millis(5));
            request.bearer(&key)
        }
        "b's revoked key" => {
            let key = b.key();
            b.revoke_keys();
            request.bearer(&key)
        }
        _ => unreachable!(),
    }
}

fn kind_of(method: &str, path: &str) -> Route {
    if let Some(rest) = path.strip_prefix("/v1/players/{player}") {
        return match rest {
            "/stream" | "/leave" => Route::TenantOrThatPlayer,
            _ => Route::TenantForPlayer,
        };
    }
    match (method, path.strip_prefix("/v1/games/{id}")) {
        ("GET", None) if path.starts_with("/v1/games") => Route::TenantOrAnyPlayerKey,
        (_, None) => Route::Tenant,
        ("DELETE", Some("" | "/tokens/{color}")) | (_, Some("/tokens" | "/rulings")) => {
            Route::Arbiter
        }
        (_, Some("/seat" | "/rematch")) => Route::AnySeat,
        (_, Some("/abort" | "/clock/side" | "/rematch/offer")) => Route::PlayersOrArbiter,
        ("GET", Some(rest)) if rest != "/conditional-moves" => Route::Anyone,
        _ => Route::Players,
    }
}

#[test]
fn each_route_lets_in_just_the_credentials_that_it_should() {
    let (skak, _redis) = on_redis();
    let create = || {
        Game::create(
            &skak,
            json!({"white": {"id": "a"}, "black": {"id": "b"}, "time_control": "1h"}),
        )
    };
    let (other, document, mut routes) = (create(), skak.get("/openapi.json").send().ok(), 0);
    for (path, item) in document["paths"]
        .as_object()
        .unwrap()
        .iter()
        .filter(|(path, _)| path.starts_with("/v1/"))
    {
        for (method, operation) in item.as_object().unwrap() {
            let method = method.to_uppercase();
            let body = match operation["requestBody"]["content"]
                .as_object()
                .and_then(|content| content.values().next())
            {
                Some(content) => {
                    let first_of_several = &content["examples"]["first"]["value"];
                    let example = content.get("example").unwrap_or(first_of_several);
                    example.as_str().map_or(example.to_string(), String::from)
                }
                None => String::new(),
            };
            for (credential, answers) in TABLE {
                let game = create();
                let url = path
                    .replace("{id}", &game.id)
                    .replace("{player}", "b")
                    .replace("{color}", "black");
                let request = skak.request(&method, &url).body(body.clone());
                let status = present(request, credential, &game, &other)
                    .stream()
                    .unwrap()
                    .0
                    .status;
                let has_no_rematch = status == 404 && path.ends_with("/rematch");
                let answer = if has_no_rematch || matches!(status, 200 | 201 | 204 | 409 | 422) {
                    IN
                } else {
                    status
                };
                assert_eq!(
                    answer,
                    answers[kind_of(&method, path) as usize],
                    "{method} {path} with {credential}"
                );
                assert!(answer == IN || game.read()["version"] == 1);
            }
            routes += 1;
        }
    }
    assert_eq!(routes, 57);
}

#[test]
fn an_api_key_names_who_acts_and_a_muddled_name_acts_as_no_one() {
    let (skak, _redis) = on_redis();
    let game = Game::create(
        &skak,
        json!({"white": {"id": "Søren Å"}, "black": {"id": "b"}}),
    );
    let resign = |headers: &[(&str, &str)]| {
        let request = game.request("POST", "/resign").bearer(KEY);
        headers
            .iter()
            .fold(request, |request, (name, value)| {
                request.header(name, value)
            })
            .send()
    };
    for headers in [
        &[("Skak-Player", "")][..],
        &[("Skak-Seat", "")],
        &[("Skak-Seat", "green")],
        &[("Skak-Player", "%ff")],
        &[("Skak-Player", "b"), ("Skak-Seat", "white")],
        &[("Skak-Player", "b"), ("Skak-Seat", "arbiter")],
        &[("Skak-Seat", "white"), ("Skak-Seat", "black")],
    ] {
        resign(headers).refused(400, "malformed_request");
    }
    resign(&[("Skak-Player", "c")]).refused(403, "not_a_player");
    game.act("white", "resign")
        .header("Skak-Seat", "black")
        .send()
        .refused(400, "malformed_request");
    assert_eq!(
        resign(&[
            ("Skak-Player", "S%C3%B8ren%20%C3%85"),
            ("Skak-Seat", "white")
        ])
        .ok()["game"]["outcome"]["result"],
        "0-1"
    );
}

#[test]
fn one_id_in_both_seats_is_the_side_to_move_and_its_retry_is_still_a_replay() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({"white": {"id": "me"}, "black": {"id": "me"}}));
    let play = |text: &str| {
        game.request("POST", "/moves")
            .bearer(KEY)
            .header("Skak-Player", "me")
            .key(text)
            .json(json!({"move": text}))
            .send()
    };
    assert_eq!(
        [play("e4"), play("e4"), play("e5")].map(|reply| reply.ok()["game"]["ply"].clone()),
        [1, 1, 2].map(Value::from)
    );
}

#[test]
fn with_no_api_key_configured_anyone_creates_and_no_one_lists() {
    let store = Store::embedded();
    let skak = Skak::with(&store.url(), &[("SKAK_API_KEYS", "")]);
    Game::from_reply(&skak, skak.post("/v1/games").send().ok()).play("e4");
    skak.post("/v1/games")
        .bearer(KEY)
        .send()
        .refused(401, "unauthenticated");
    for path in ["/v1/games", "/v1/feed"] {
        assert!(
            skak.get(path).send().refused(401, "unauthenticated")["detail"]
                .as_str()
                .unwrap()
                .contains("SKAK_API_KEYS")
        );
    }
    skak.post("/v1/games")
        .key(&"k".repeat(31))
        .send()
        .refused(400, "malformed_request");
    let keyed = skak.post("/v1/games").key(&"k".repeat(32));
    assert_eq!(keyed.send().ok(), keyed.send().ok());
}

/// The 16 bytes that the last 26 digits of a token or a game id spell, in Crockford's base 32.
fn decoded(text: &str) -> [u8; 16] {
    const DIGITS: &str = "0123456789abcdefghjkmnpqrstvwxyz";
    let mut value = 0_u128;
    for digit in text[text.len() - 26..].chars() {
        value = value * 32 + DIGITS.find(digit).unwrap() as u128;
    }
    value.to_be_bytes()
}

#[test]
fn no_token_is_stored() {
    for store in Store::both() {
        let name = store.name();
        let mut skak = Skak::start(&store.url());
        let body = json!({"white": {"name": "Ada Findable"}, "time_control": "1h"});
        let creation = skak
            .post("/v1/games")
            .bearer(KEY)
            .key("creation")
            .json(body);
        let game = Game::from_reply(&skak, creation.send().ok());

        // Each token is used with an idempotency key, so that a receipt is stored for its holder.
        game.moving("white", "e4").key("k").send().ok();
        game.moving("black", "e5").key("k").send().ok();
        game.act("arbiter", "abort").key("k").send().ok();
        let state = game.read().to_string();
        skak.kill();

        let contents = match &store {
            Store::Redis(redis) => Contents::of_redis(redis),
            Store::Embedded(folder) => {
                Contents(std::fs::read(folder.path().join("skak.redb")).unwrap())
            }
        };
        let is_stored = |bytes: &[u8]| contents.has(bytes);

        // The search finds what is stored, as text and as decoded bytes.
        assert!(is_stored(b"Ada Findable"), "{name}");
        assert!(is_stored(&decoded(&game.id)), "{name}");

        for seat in ["white", "black", "arbiter"] {
            let token = game.token(seat);
            let digits = &token[token.len() - 26..];
            assert!(
                !is_stored(digits.as_bytes()),
                "{name} holds the {seat} token as text"
            );
            assert!(
                !is_stored(&decoded(token)),
                "{name} holds the {seat} token as bytes"
            );
            assert!(!state.contains(digits), "the game shows the {seat} token");
        }
    }
}
