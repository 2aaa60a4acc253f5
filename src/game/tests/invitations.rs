use super::*;
use crate::game::Invited::{Anyone, Holder, Nobody};

/// White is Ada. Black is Bob, unless that seat is open.
fn inviting(white: Invited, black: Invited, colors: Colors, mut setup: Setup) -> Table {
    let seats = ByColor { white, black };
    for (color, id) in [(Color::White, "ada"), (Color::Black, "bob")] {
        if seats[color] != Anyone {
            setup.players[color].id = Some(id.into());
        }
    }
    setup.lot = colors == Colors::Lot;
    setup.invitation = Some(Invitation {
        seats,
        expires_in: span("1h"),
        colors,
    });
    Table::new(setup)
}

const JOIN: Action = Action::Join(Player {
    id: None,
    name: None,
});

fn join_as(id: &str) -> Action {
    Action::Join(Player {
        id: Some(id.into()),
        name: Some(id.to_uppercase()),
    })
}

fn ids(table: &Table) -> [&str; 2] {
    Color::ALL.map(|color| table.game.player(color).id.as_deref().unwrap_or("nobody"))
}

#[test]
fn the_clock_and_the_wait_for_a_first_move_count_from_the_last_join() {
    let setup = Setup {
        first_move_within: Some(span("30s")),
        ..timed("5m")
    };
    let mut table = inviting(Holder, Holder, Colors::AsGiven, setup);
    table.wait("20m").act(BLACK, JOIN).outage("10m");
    assert_eq!(Vec::from_iter(table.game.yet_to_join()), [Color::White]);
    assert_eq!(table.game.expires_at(), Some(table.now + span("30m")));

    table.act(WHITE, JOIN).reads("5m", "5m");
    assert_eq!((table.game.status, table.game.version), (Status::Active, 3));
    assert_eq!(table.game.expires_at(), Some(table.now + span("30s")));
    table.wait("10s").reads("4m50s", "5m");
}

#[test]
fn a_waiting_game_can_only_be_joined_declined_or_withdrawn() {
    let waiting = || inviting(Nobody, Holder, Colors::Lot, strict(timed("5m")));
    let mut table = waiting();
    for (actor, action) in [
        (WHITE, moving("e4")),
        (WHITE, Action::ChooseColor(Color::White)),
        (BLACK, Action::Resign),
        (BLACK, START_LEAVE),
        (BLACK, Action::DropConditionalMoves),
        (Actor::Arbiter, Action::PlaceClock(ClockSide::WhiteLeft)),
        (Actor::Arbiter, ruling(Ruling::Warn(Color::White))),
        (Actor::Arbiter, ruling(Ruling::DeclareResult(Score::Draw))),
    ] {
        table.refuses(actor, action, RefusalKind::WrongStatus);
    }
    table.refuses(WHITE, JOIN, RefusalKind::NotAllowed).refuses(
        WHITE,
        Action::DeclineInvitation,
        RefusalKind::NotAllowed,
    );

    assert_eq!(
        table.act(BLACK, Action::DeclineInvitation).result(),
        "* declined"
    );
    assert!(!table.game.has_begun());
    for actor in [WHITE, BLACK, Actor::Arbiter] {
        assert_eq!(waiting().act(actor, Action::Abort).result(), "* aborted");
    }
    waiting()
        .act(BLACK, JOIN)
        .refuses(BLACK, JOIN, RefusalKind::WrongStatus)
        .refuses(BLACK, Action::DeclineInvitation, RefusalKind::WrongStatus)
        .refuses(BLACK, Action::Abort, RefusalKind::NotAllowed);
}

#[test]
fn an_invitation_expires_at_its_deadline_and_not_once_it_is_accepted() {
    let mut table = inviting(Nobody, Holder, Colors::AsGiven, untimed());
    table
        .wait("2h")
        .refuses(BLACK, JOIN, RefusalKind::GameFinished);
    assert_eq!(table.result(), "* expired");
    assert_eq!(table.game.updated_at, table.game.created_at + span("1h"));

    let mut table = inviting(Nobody, Holder, Colors::AsGiven, untimed());
    table.wait("59m59s999ms").act(BLACK, JOIN).wait("2h");
    assert_eq!(table.result(), "ongoing");
}

#[test]
fn an_open_seat_takes_the_first_to_come_but_not_the_opponent() {
    let mut table = inviting(Anyone, Anyone, Colors::AsGiven, untimed());
    assert_eq!(table.game.seat_for_newcomer(), Some(Color::White));
    table
        .act(WHITE, join_as("cy"))
        .refuses(WHITE, join_as("di"), RefusalKind::SeatTaken)
        .refuses(BLACK, join_as("cy"), RefusalKind::NotAllowed);
    assert_eq!(table.game.seat_for_newcomer(), Some(Color::Black));
    table
        .act(BLACK, join_as("di"))
        .refuses(BLACK, join_as("ed"), RefusalKind::SeatTaken);
    assert_eq!(ids(&table), ["cy", "di"]);
    assert_eq!(table.game.player(Color::Black).name.as_deref(), Some("DI"));

    inviting(Nobody, Anyone, Colors::AsGiven, untimed())
        .act(BLACK, JOIN)
        .refuses(BLACK, join_as("cy"), RefusalKind::SeatTaken)
        .refuses(BLACK, JOIN, RefusalKind::SeatTaken);
}

/// The table's coin swaps the colours in an odd millisecond.
#[test]
fn colours_are_drawn_as_the_game_begins() {
    for (wait, drawn) in [("2ms", ["ada", "cy"]), ("1ms", ["cy", "ada"])] {
        let mut table = inviting(Nobody, Anyone, Colors::Random, untimed());
        table.wait(wait).act(BLACK, join_as("cy"));
        assert_eq!(ids(&table), drawn);
        let events = &table.decisions[1].events;
        let By::Player(joiner) = events[0].event.by else {
            panic!("{events:?}")
        };
        assert_eq!(table.game.player(joiner).id.as_deref(), Some("cy"));
        assert!(events[1].message().to_string().contains("at random"));

        for (chosen, [white, black]) in [(Color::White, [0, 1]), (Color::Black, [1, 0])] {
            let mut table = inviting(Nobody, Anyone, Colors::Lot, untimed());
            table.wait(wait).act(BLACK, join_as("cy"));
            table.act(WHITE, Action::ChooseColor(chosen));
            assert_eq!(ids(&table), [drawn[white], drawn[black]]);
        }

        let mut table = inviting(Nobody, Anyone, Colors::AsGiven, untimed());
        table.wait(wait).act(BLACK, join_as("cy"));
        assert_eq!(ids(&table), ["ada", "cy"]);
    }
}
