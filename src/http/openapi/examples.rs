//! Example replies, from a game that is really played, so that none goes stale.

use std::sync::Arc;

use serde_json::{Value, json};
use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::{Components, Ref, RefOr, Response};

use crate::chess::{ByColor, Color, Position, Score};
use crate::game::{
    self, Action, ActionRequest, Actor, Decided, ExpectedPosition, Player, Setup, TimeControl,
    TimeSpan, Timing,
};
use crate::http::wire::{Include, LegalMove, Move, Update, View};
use crate::id::GameId;
use crate::notation::TypedMove;
use crate::record::{Bookkeeping, Origin, Record, Revision, Signer};
use crate::service::Findings;

const JSON: &str = "application/json";

/// Adds an example of each reply, under the name of its schema.
pub fn add_to(components: &mut Components) {
    for (name, value) in replies().expect("the example game is legal") {
        let example = ExampleBuilder::new().value(Some(value)).build();
        components.examples.insert(name.into(), example.into());
    }
}

/// Gives a JSON response that has no example the one for its schema.
pub fn refer_to(response: &mut Response) {
    if let Some(name) = body_name(response)
        && let Some(RefOr::T(content)) = response.content.get_mut(JSON)
        && content.example.is_none()
    {
        let example = Ref::new(format!("#/components/examples/{name}"));
        content.examples.insert(name, RefOr::Ref(example));
    }
}

/// The name of a JSON response's schema.
pub fn body_name(response: &Response) -> Option<String> {
    let RefOr::T(content) = response.content.get(JSON)? else {
        return None;
    };
    let RefOr::Ref(schema) = content.schema.as_ref()? else {
        return None;
    };
    schema.ref_location.rsplit('/').next().map(String::from)
}

fn replies() -> Option<Vec<(&'static str, Value)>> {
    let record = after_e4(&new_game()?)?;
    let plain = Include::default();
    let created = update(&record, 1)?;
    let moved = update(&record, 2)?;
    let moves = Move::list(record.game.board.last_move.as_slice(), plain);
    let some_moves = record.game.permitted_moves().into_iter().take(2);
    let legal_moves = LegalMove::list(record.game.position(), some_moves, plain);
    let tokens = json!({"white": "skak_1…", "black": "skak_2…", "arbiter": "skak_a…"});
    let rematch = update(&rematch_of(&record)?, 1)?;
    let own_token = json!({"white": null, "black": "skak_2…", "arbiter": null});
    let imported = json!({
        "index": 0, "game": created["game"], "tokens": tokens, "problem": null, "warnings": [],
    });
    Some(vec![
        (
            "CreatedGame",
            json!({"game": created["game"], "events": created["events"], "tokens": tokens}),
        ),
        (
            "Rematch",
            json!({"game": rematch["game"], "events": rematch["events"], "tokens": own_token}),
        ),
        ("Import", json!({"games": [imported]})),
        ("Game", moved["game"].clone()),
        (
            "GamePage",
            json!({"games": [moved["game"]], "next_cursor": null}),
        ),
        ("ClockReading", moved["game"]["clock"].clone()),
        ("EventList", json!({"events": moved["events"]})),
        ("MoveList", json!({"moves": moves})),
        ("LegalMoveList", json!({"moves": legal_moves})),
        (
            "LeaveReport",
            json!({"games": [{"id": moved["game"]["id"], "until": null, "problem": null}]}),
        ),
        ("Tokens", tokens),
        ("Update", moved),
    ])
}

fn update(record: &Record, version: u32) -> Option<Value> {
    let update = record.update_at(version).ok()??;
    let view = View::of_participant(Include::default(), None);
    Some(json!(Update::of(record, &update, view).ok()?))
}

fn new_game() -> Option<Record> {
    let control: TimeControl = "5m+3s".parse().ok()?;
    let white = Player {
        id: Some("U1".into()),
        name: Some("Ada".into()),
    };
    let setup = Setup {
        players: ByColor {
            white,
            black: Player::default(),
        },
        reference: Some("channel-42".into()),
        timing: Some(Timing::new(ByColor::from_fn(|_| control.clone()))),
        ..Setup::new(Position::standard())
    };
    begin(GameId(*b"an example game."), setup)
}

fn rematch_of(old: &Record) -> Option<Record> {
    let setup = old.game.rematch(old.id, Actor::Player(Color::White));
    begin(GameId(*b"and its rematch."), setup)
}

fn begin(id: GameId, setup: Setup) -> Option<Record> {
    let setup = Arc::new(setup);
    let origin = Origin {
        created_micros: 1_893_456_000_000_000,
        tenant: None,
        nonce: [0; 8],
        signer: Signer::Store,
        setup: setup.clone(),
    };
    let blank = Record::blank(id, origin);
    let findings = Findings::default();
    let now = blank.game.created_at;
    let decided = game::begin(setup, &[], Score::Unscored, now, &findings.about(&blank));
    Some(revised(&blank, decided.ok()?))
}

fn after_e4(record: &Record) -> Option<Record> {
    let game = &record.game;
    let typed = TypedMove::parse("e4", game.setup.language).ok()?;
    let request = ActionRequest {
        actor: Actor::Player(game.turn()),
        action: Action::Move {
            typed,
            offer_draw: false,
            think_time: None,
            note: None,
        },
        expected: ExpectedPosition::default(),
        outdated: false,
    };
    let findings = Findings::default();
    let now = game.created_at + TimeSpan(4250);
    let decided = game::decide(
        game,
        &record.bookkeeping.hidden,
        &request,
        now,
        &findings.about(record),
    );
    Some(revised(record, decided.ok()?))
}

fn revised(record: &Record, decided: Decided) -> Record {
    record.revise(Revision {
        game: decided.game,
        events: &decided.events,
        receipt: None,
        bookkeeping: Bookkeeping::default(),
    })
}
