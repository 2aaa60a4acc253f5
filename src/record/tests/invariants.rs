//! What holds in every game, whatever anyone does.

use std::collections::HashSet;
use std::mem::discriminant;

use super::{after_decision, blank, chance, read_back, records};
use crate::chess::Color;
use crate::game::tests::{Table, WHITE, typed};
use crate::game::{
    self, Action, ActionRequest, Actor, By, ExpectedPosition, Fact, HiddenState, Refusal, Sealed,
    Status, TimeSpan,
};
use crate::notation::uci;
use crate::record::{Receipt, Record, Replay, Revision};

const GAMES: u64 = 300;

#[test]
fn random_games_meet_every_kind_of_fact_and_status() {
    let (mut facts, mut statuses) = (HashSet::new(), HashSet::new());
    for decided in (0..GAMES).flat_map(|seed| chance::random_table(seed).decisions) {
        facts.extend(
            decided
                .events
                .iter()
                .map(|applied| discriminant(&applied.event.fact)),
        );
        statuses.insert(discriminant(&decided.game.status));
    }
    assert_eq!((facts.len(), statuses.len()), (30, 7));
}

/// The service remembers keyed refusals in the record. That must leave no trace in the game.
#[test]
fn a_refusal_changes_nothing() {
    let mut kinds = HashSet::new();
    for seed in 0..GAMES / 5 {
        let table = chance::random_table(seed);
        let undisturbed = records(&table);

        let mut record = blank(&table);
        for (index, decided) in table.decisions.iter().enumerate() {
            record = after_decision(&record, decided);
            let expected = &undisturbed[index];

            for (_, refusal) in table.refusals.iter().filter(|(made, _)| *made == index + 1) {
                kinds.insert(discriminant(&refusal.kind));
                let receipt = Receipt::new("refused", &record.bytes()[..9], b"request");
                record = after_refusal(&record, receipt, refusal);

                assert_eq!(record.game, expected.game, "seed {seed}");
                assert_eq!(record.etag, expected.etag, "seed {seed}");
                assert_eq!(record.bookkeeping.hidden, decided.hidden, "seed {seed}");
                assert_eq!(
                    record.bytes()[record.lasting_bytes()],
                    expected.bytes()[expected.lasting_bytes()],
                    "seed {seed}"
                );
                let replay = record.replay(receipt).unwrap();
                assert!(matches!(replay, Some(Replay::Refused(again)) if again == *refusal));
            }
        }
    }
    assert!(kinds.len() >= 12, "{}", kinds.len());
}

/// The record as it is read back once it has remembered this refusal and the one before.
fn after_refusal(record: &Record, receipt: Receipt, refusal: &Refusal) -> Record {
    let mut bookkeeping = record.bookkeeping.clone();
    if bookkeeping.refusals.len() == 2 {
        bookkeeping.refusals.remove(0);
    }
    bookkeeping.refusals.push((receipt, refusal.clone()));
    let revised = record.revise(Revision {
        game: record.game.clone(),
        events: &[],
        receipt: None,
        bookkeeping,
    });
    read_back(&revised)
}

#[test]
fn only_the_arbiter_lets_a_finished_game_go_on() {
    for seed in 0..GAMES {
        chance::game(seed, |table, before| {
            if before.is_finished() && !table.game.is_finished() {
                let first = &table.decisions.last().unwrap().events[0].event;
                assert!(matches!(first.fact, Fact::Reopened { .. }), "seed {seed}");
                assert_eq!(first.by, By::Arbiter, "seed {seed}");
                assert!(matches!(table.game.status, Status::Paused { .. }));
            } else if before.is_finished() {
                assert_eq!(table.game.deadline(), None, "seed {seed}");
                assert_eq!(
                    (&table.game.board, table.game.clock),
                    (&before.board, before.clock),
                    "seed {seed}"
                );
            }
        });
    }
}

#[test]
fn nothing_is_played_or_charged_until_the_game_begins_and_a_seat_never_changes_hands() {
    let mut began = 0;
    for seed in 0..GAMES {
        chance::game(seed, |table, before| {
            let game = &table.game;
            if !before.has_begun() {
                let fresh = game.setup.timing.as_ref().map(game::Clock::new);
                let remaining = |clock: game::Clock| Color::ALL.map(|c| clock.dials[c].remaining);
                assert_eq!(game.ply(), 0, "seed {seed}");
                assert_eq!(
                    game.clock.map(remaining),
                    fresh.map(remaining),
                    "seed {seed}"
                );
                assert!(!game.has_begun() || Some(game.updated_at) >= game.setup.starts_at);
                began += usize::from(game.has_begun());
            }
            for seat in Color::ALL {
                assert!(before.joined[seat].is_none() || before.joined[seat] == game.joined[seat]);
            }
        });
    }
    assert!(began > 30, "{began}");
}

#[test]
fn every_status_leaves_a_way_to_end() {
    let decide = |table: &Table, actor, action| {
        let request = ActionRequest {
            actor,
            action,
            expected: ExpectedPosition::default(),
            outdated: false,
        };
        game::decide(&table.game, &table.hidden, &request, table.now, table)
            .unwrap()
            .game
    };
    for seed in 0..GAMES / 5 {
        chance::game(seed, |table, _| {
            table.pass(TimeSpan::ZERO).solver_is_busy = false;
            match table.game.status {
                Status::Finished(_) => return,
                // With nobody to wait for, it begins by itself.
                Status::Waiting if table.game.yet_to_join().next().is_none() => {
                    assert_eq!(table.game.deadline(), table.game.setup.starts_at);
                }
                Status::Waiting => assert!(decide(table, WHITE, Action::Abort).is_finished()),
                Status::ChoosingColor => {
                    assert_eq!(
                        decide(table, WHITE, Action::ChooseColor(Color::Black)).status,
                        Status::Active
                    )
                }
                _ => {
                    // A player whose clock is at zero may only move.
                    let mut game = table.game.clone();
                    game.open_change(table.now.max(game.updated_at));
                    for color in Color::ALL {
                        if game.out_of_time() != Some(color) {
                            assert!(
                                decide(table, Actor::Player(color), Action::Resign).is_finished()
                            );
                        }
                    }
                }
            }
            assert!(decide(table, Actor::Arbiter, Action::Abort).is_finished());
        });
    }
}

/// Two games that differ only in their secrets must look alike until a secret is played.
#[test]
fn a_sealed_or_conditional_move_shows_in_nothing_that_others_can_read() {
    let (mut sealed, mut prepared) = (0, 0);
    for seed in 0..GAMES {
        let mut table = chance::random_table(seed);
        let stored = records(&table);
        for [before, after] in table.decisions.array_windows() {
            prepared += usize::from(after.events.is_empty() && !after.hidden.lines.is_empty());
            assert!(!after.events.is_empty() || after.game == before.game);
            if before.hidden.sealed.is_none()
                && matches!(after.hidden.sealed, Some(Sealed::Legal(_)))
            {
                sealed += 1;
                for other in before.game.permitted_moves() {
                    let action = Action::Seal(typed(&uci(before.game.position(), other)));
                    let request = ActionRequest {
                        actor: Actor::Player(before.game.turn()),
                        action,
                        expected: ExpectedPosition::default(),
                        outdated: false,
                    };
                    let twin = game::decide(
                        &before.game,
                        &before.hidden,
                        &request,
                        after.game.updated_at,
                        &table,
                    )
                    .unwrap();
                    assert_eq!(
                        (&twin.game, &twin.events),
                        (&after.game, &after.events),
                        "seed {seed}"
                    );
                }
            }
        }
        table
            .decisions
            .iter_mut()
            .for_each(|decided| decided.hidden = HiddenState::default());
        assert!(
            records(&table)
                .iter()
                .zip(&stored)
                .all(|(blind, stored)| blind.etag == stored.etag),
            "seed {seed}"
        );
    }
    assert!(sealed > 50 && prepared > 50, "{sealed} {prepared}");
}
