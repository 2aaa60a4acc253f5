//! Calls from web pages.

use serde_json::json;

use crate::support::client::Reply;
use crate::support::game::Game;
use crate::support::skak::{Skak, Store};

const APP: &str = "https://app.example";
const ALLOWED: &str = "access-control-allow-origin";

fn allowing(origins: &str, test: impl FnOnce(Game)) {
    let store = Store::embedded();
    let skak = Skak::with(&store.url(), &[("SKAK_CORS_ORIGINS", origins)]);
    test(Game::create(&skak, json!({})));
}

fn preflight(game: &Game, origin: &str) -> Reply {
    game.request("OPTIONS", "/moves")
        .header("Origin", origin)
        .header("Access-Control-Request-Method", "POST")
        .send()
}

#[test]
fn a_listed_origin_may_send_credentials_and_read_replies_refusals_and_streams() {
    allowing("http://localhost:3000, https://APP.example/", |game| {
        let leave = preflight(&game, APP);
        assert_eq!((leave.status, leave.header(ALLOWED)), (204, Some(APP)));
        assert!(
            leave
                .header("access-control-allow-methods")
                .unwrap()
                .contains("POST")
        );
        for name in [
            "authorization",
            "content-type",
            "idempotency-key",
            "if-match",
            "last-event-id",
            "tracestate",
        ] {
            assert!(
                leave
                    .header("access-control-allow-headers")
                    .unwrap()
                    .contains(name),
                "{name}"
            );
        }
        for (request, status) in [
            (game.moving("white", "e4"), 200),
            (game.moving("white", "d4"), 409),
            (game.get("/stream"), 200),
        ] {
            let (reply, _) = request.header("Origin", APP).stream().unwrap();
            assert_eq!(
                (reply.status, reply.header(ALLOWED), reply.header("vary")),
                (status, Some(APP), Some("origin"))
            );
            assert!(
                reply
                    .header("access-control-expose-headers")
                    .unwrap()
                    .contains("etag")
            );
        }
    });
}

#[test]
fn any_other_origin_gets_no_leave() {
    for listed in ["", APP] {
        allowing(listed, |game| {
            for origin in [
                "http://app.example",
                "https://app.example.other.example",
                "https://app.example:8443",
                "null",
            ] {
                assert_eq!(preflight(&game, origin).header(ALLOWED), None);
                assert_eq!(
                    game.get("").header("Origin", origin).send().header(ALLOWED),
                    None
                );
            }
        });
    }
}

#[test]
fn a_star_lists_every_origin() {
    allowing("*", |game| {
        assert_eq!(preflight(&game, APP).header(ALLOWED), Some(APP))
    });
}
