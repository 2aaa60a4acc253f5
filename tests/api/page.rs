//! How the page is served. `tests/page/` plays in it.

use std::fs;

use serde_json::json;

use crate::support::game::Game;
use crate::support::redis::Redis;
use crate::support::skak::{Skak, on_redis};

/// The content of an Open Graph tag.
#[track_caller]
fn preview(html: &str, property: &str) -> String {
    let start = format!("<meta property=\"og:{property}\" content=\"");
    let (_, rest) = html.split_once(&start).unwrap();
    rest.split_once('"').unwrap().0.into()
}

#[test]
fn every_page_forbids_other_sources_and_sends_no_referrer() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({}));
    for (path, status) in [
        ("/play".into(), 200),
        (format!("/play/{}", game.id), 200),
        ("/play/no-such-game".into(), 404),
    ] {
        let reply = skak.get(&path).send();
        assert_eq!(reply.status, status, "{path}");
        assert_eq!(
            reply.header("content-type"),
            Some("text/html; charset=utf-8")
        );
        assert_eq!(reply.header("referrer-policy"), Some("no-referrer"));

        let policy = reply.header("content-security-policy").unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
    }
}

#[test]
fn the_start_page_has_its_form_only_where_anyone_may_create_games() {
    let (closed, redis) = on_redis();
    let open = Skak::with(&redis.url(), &[("SKAK_API_KEYS", "")]);
    assert!(open.get("/play").send().text().contains("<form"));

    let page = closed.get("/play").send().text();
    assert!(!page.contains("<form") && page.contains("<p>Creating a game here takes an API key."));
}

#[test]
fn the_root_leads_a_browser_to_the_page_where_that_can_start_a_game() {
    let (closed, redis) = on_redis();
    let open = Skak::with(&redis.url(), &[("SKAK_API_KEYS", "")]);
    let off = Skak::with(
        &redis.url(),
        &[("SKAK_API_KEYS", ""), ("SKAK_PAGE", "false")],
    );
    let browser = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8";
    for (skak, accept, location) in [
        (&open, browser, "./play"),
        (&open, "*/*", "/docs"),
        (&closed, browser, "./docs"),
        (&off, browser, "./docs"),
    ] {
        let reply = skak.get("/").header("Accept", accept).send();
        assert_eq!(reply.header("location"), Some(location));
    }
}

#[test]
fn the_page_is_in_the_browser_s_language_or_else_the_game_s() {
    let (skak, _redis) = on_redis();
    let body = json!({"language": "da", "white": {"name": "{{loading}}"}});
    let game = format!("/play/{}", Game::create(&skak, body).id);
    for (path, asked, language, loading) in [
        (&game[..], "fr-CH, en;q=0.5", "fr", ">Chargement…<"),
        (&game, "sv", "da", ">Henter…<"),
        ("/play", "pl", "pl", ">Twoje partie<"),
        ("/play", "sv", "en", ">Your games<"),
    ] {
        let reply = skak.get(path).header("Accept-Language", asked).send();
        assert_eq!(reply.header("content-language"), Some(language));
        let html = reply.text();
        assert!(html.contains(&format!("<html lang=\"{language}\">")));
        assert!(html.contains(loading), "{asked}");
    }
    let html = skak.get(&game).send().text();
    assert_eq!(preview(&html, "title"), "{{loading}} – Black");
}

#[test]
fn a_link_s_preview_has_the_names_as_text_and_the_present_board() {
    let (skak, _redis) = on_redis();
    let game = Game::create(&skak, json!({"white": {"name": "\"><script>"}}));
    let page = || skak.get(&format!("/play/{}", game.id)).send().text();
    let before = preview(&page(), "image");
    game.play("e4");

    let html = page();
    assert_eq!(preview(&html, "title"), "&quot;&gt;&lt;script&gt; – Black");
    assert!(preview(&html, "description").contains("Black to play"));

    let picture = preview(&html, "image").replace("&amp;", "&");
    assert_ne!(preview(&html, "image"), before);
    let reply = skak
        .get(picture.strip_prefix("http://localhost").unwrap())
        .send();
    assert_eq!(reply.header("content-type"), Some("image/png"));
}

#[test]
fn an_invitation_s_preview_names_no_colour() {
    let (skak, _redis) = on_redis();
    let body = json!({"white": {"name": "Hvid"}, "invite": "black", "colors": "random"});
    let game = Game::create(&skak, body);
    let html = skak.get(&format!("/play/{}", game.id)).send().text();
    assert_eq!(preview(&html, "title"), "Hvid – ?");
}

#[test]
fn a_preview_uses_the_public_address_where_there_is_one() {
    let redis = Redis::start();
    let address = ("SKAK_PUBLIC_URL", "https://club.example/chess/");
    let skak = Skak::with(&redis.url(), &[address]);
    let game = Game::create(&skak, json!({}));

    let html = skak.get(&format!("/play/{}", game.id)).send().text();
    let board = format!("https://club.example/chess/v1/games/{}/board.png?", game.id);
    assert!(preview(&html, "image").starts_with(&board));
}

#[test]
fn every_script_and_style_sheet_is_served_and_can_be_revalidated() {
    let (skak, _redis) = on_redis();
    let mut served = 0;
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/page")).unwrap() {
        let file = file.unwrap();
        let name = file.file_name().into_string().unwrap();
        if !name.ends_with(".js") && !name.ends_with(".css") {
            continue;
        }
        let request = skak.get(&format!("/play/files/{name}"));
        let reply = request.send();
        assert_eq!(reply.body, fs::read(file.path()).unwrap(), "{name}");

        let again = request.header("If-None-Match", reply.header("etag").unwrap());
        assert_eq!(again.send().status, 304);
        served += 1;
    }
    assert!(served > 0);
    skak.get("/play/files/..%2Fmain.rs")
        .send()
        .refused(404, "not_found");
}

#[test]
fn the_page_can_be_turned_off() {
    let redis = Redis::start();
    let skak = Skak::with(&redis.url(), &[("SKAK_PAGE", "false")]);
    let game = Game::create(&skak, json!({}));
    for path in [
        "/play",
        &format!("/play/{}", game.id),
        "/play/files/game.js",
    ] {
        skak.get(path).send().refused(404, "not_found");
    }
    assert_eq!(skak.get("/docs").send().status, 200);
}
