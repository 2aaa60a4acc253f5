use super::*;

const ACCEPT: Action = Action::Accept(OfferKind::Draw);
const CLAIM: Action = Action::ClaimDraw {
    claim: None,
    intended: None,
};

fn offering(text: &str) -> Action {
    Action::Move {
        typed: typed(text),
        offer_draw: true,
        think_time: None,
        note: None,
    }
}

fn claiming(text: &str) -> Action {
    Action::ClaimDraw {
        claim: None,
        intended: Some(typed(text)),
    }
}

#[test]
fn a_draw_is_offered_from_the_second_move_and_once_a_ply() {
    let mut table = Table::new(untimed());
    table
        .refuses(WHITE, offering("e4"), RefusalKind::TooEarly)
        .play("e4")
        .refuses(BLACK, Action::OfferDraw, RefusalKind::TooEarly);
    table
        .act(BLACK, offering("e5"))
        .refuses(BLACK, Action::OfferDraw, RefusalKind::AlreadyOffered);
    table.act(WHITE, Action::Decline(OfferKind::Draw)).refuses(
        BLACK,
        Action::OfferDraw,
        RefusalKind::AlreadyOffered,
    );
    table.play("Nf3").act(BLACK, Action::OfferDraw).refuses(
        BLACK,
        offering("Nc6"),
        RefusalKind::AlreadyOffered,
    );
    assert_eq!(
        table.act(WHITE, Action::OfferDraw).result(),
        "1/2-1/2 agreement"
    );
}

#[test]
fn a_move_with_an_offer_declines_the_standing_one_and_offers_anew() {
    let mut table = Table::new(untimed());
    let facts = table
        .play("e4")
        .act(BLACK, offering("e5"))
        .attempt(WHITE, offering("Nf3"))
        .unwrap();
    assert!(matches!(
        facts[..],
        [
            Fact::Declined(OfferKind::Draw),
            Fact::Moved { .. },
            Fact::Offered { .. }
        ]
    ));
    assert_eq!(
        table
            .refuses(WHITE, ACCEPT, RefusalKind::NoOffer)
            .act(BLACK, ACCEPT)
            .result(),
        "1/2-1/2 agreement"
    );
}

#[test]
fn a_move_that_ends_the_game_offers_nothing() {
    let mut table = Table::new(untimed());
    assert_eq!(
        table.play("f3 e5 g4").act(BLACK, offering("Qh4")).result(),
        "0-1 checkmate"
    );
    assert_eq!(table.game.offers, Offers::default());
}

#[test]
fn a_touch_declines_a_draw_and_an_adjustment_does_not() {
    let square = "g1".parse().unwrap();
    let mut table = Table::new(untimed());
    table
        .play("e4")
        .act(BLACK, offering("e5"))
        .act(WHITE, Action::Adjust(square));
    assert_eq!(
        table.attempt(WHITE, Action::Touch(square)).unwrap(),
        [Fact::Declined(OfferKind::Draw), Fact::Touched(square)]
    );
}

#[test]
fn a_wrong_claim_plays_no_move_and_a_claim_valid_already_needs_none() {
    let mut table = Table::new(untimed());
    table.play(SHUFFLE).refuses(
        WHITE,
        claiming("e4"),
        RefusalKind::ClaimNotValid {
            repetitions: 2,
            halfmove_clock: 4,
        },
    );
    table
        .play(SHUFFLE)
        .refuses(BLACK, claiming("e5"), RefusalKind::NotYourTurn);
    let fifty = Action::ClaimDraw {
        claim: Some(Claim::FiftyMoves),
        intended: None,
    };
    table.refuses(
        WHITE,
        fifty,
        RefusalKind::ClaimNotValid {
            repetitions: 3,
            halfmove_clock: 8,
        },
    );
    assert_eq!(
        table.game.claimable().collect::<Vec<_>>(),
        [Claim::ThreefoldRepetition]
    );
    assert_eq!(
        (
            table.act(WHITE, claiming("e4")).result().as_str(),
            table.game.ply()
        ),
        ("1/2-1/2 threefold_repetition", 8)
    );
}

#[test]
fn a_claim_whose_move_ends_the_game_keeps_that_ending() {
    let mut table = Table::new(from_fen("7k/8/6K1/8/8/8/8/R7 w - - 99 120"));
    assert_eq!(table.act(WHITE, claiming("Ra8")).result(), "1-0 checkmate");
}

#[test]
fn a_wrong_claim_under_strict_rules_costs_two_minutes_or_one_in_a_game_under_an_hour() {
    for (control, black) in [
        ("60m", "62m"),
        ("59m", "60m"),
        ("50m+10s", "52m10s"),
        ("40/30m:30m", "32m"),
        ("3d/move", "3d2m"),
    ] {
        let mut table = Table::new(strict(timed(control)));
        let facts = table.play("e4 e5").attempt(WHITE, claiming("Nf3")).unwrap();
        assert!(matches!(
            facts[..],
            [
                Fact::ClaimRejected,
                Fact::TimeAdded(..),
                Fact::Moved { .. },
                Fact::Offered { .. }
            ]
        ));
        assert_eq!(
            table.game.clock.unwrap().dials.black.remaining,
            span(black),
            "{control}"
        );
    }
}

#[test]
fn a_wrong_claim_is_no_offer_before_both_have_moved_and_an_agreement_if_it_meets_one() {
    let mut table = Table::new(strict(untimed()));
    assert_eq!(table.attempt(WHITE, CLAIM).unwrap(), [Fact::ClaimRejected]);
    assert_eq!(
        table
            .play("e4")
            .act(BLACK, offering("e5"))
            .act(WHITE, CLAIM)
            .result(),
        "1/2-1/2 agreement"
    );
}

#[test]
fn a_touch_forfeits_only_the_touchers_claim() {
    let mut table = Table::new(untimed());
    table
        .play(SHUFFLE)
        .play(SHUFFLE)
        .act(WHITE, Action::Touch("a1".parse().unwrap()));
    assert_eq!(
        table
            .refuses(WHITE, CLAIM, RefusalKind::ClaimForfeited)
            .act(BLACK, CLAIM)
            .result(),
        "1/2-1/2 threefold_repetition"
    );
}

#[test]
fn the_sign_after_a_move_offers_a_draw_where_it_may_and_never_costs_the_move() {
    let offered_by = |table: &Table| table.game.offers.draw.map(|offer| offer.by);
    let mut table = Table::new(untimed());
    assert_eq!(offered_by(table.play("f3(=)")), None);
    assert_eq!(offered_by(table.play("e5(=)")), Some(Color::Black));
    assert_eq!(offered_by(table.play("g4=")), None);

    // Black's own offer still stands, and then the move ends the game.
    table.act(BLACK, Action::OfferDraw).play("a6(=) a3 Qh4(=)");
    assert_eq!(table.result(), "0-1 checkmate");
}

#[test]
fn the_sign_after_a_sealed_move_offers_a_draw() {
    let mut table = Table::new(untimed());
    table
        .play("e4 e5")
        .act(WHITE, Action::OfferAdjournment { resume_at: None })
        .act(BLACK, Action::Accept(OfferKind::Adjournment))
        .act(WHITE, Action::Seal(typed("Nf3 (=)")));
    assert_eq!(table.act(BLACK, ACCEPT).result(), "1/2-1/2 agreement");
}

#[test]
fn no_draw_is_offered_before_the_move_that_the_rules_name_but_one_may_be_claimed() {
    let mut setup = untimed();
    setup.rules.draw_from_move = Some(6);
    let mut table = Table::new(setup.clone());
    table.play("e4 e5 d4 d5 c4 c5 b4 b5 a4(=)").refuses(
        BLACK,
        Action::OfferDraw,
        RefusalKind::TooEarly,
    );
    assert_eq!(table.game.offers.draw, None);
    table.play("a5").act(WHITE, Action::OfferDraw);

    let claim = Action::ClaimDraw {
        claim: None,
        intended: None,
    };
    let mut table = Table::new(setup);
    table.play(SHUFFLE).play(SHUFFLE).act(WHITE, claim);
    assert_eq!(table.result(), "1/2-1/2 threefold_repetition");
}

#[test]
fn a_sealed_move_counts_towards_the_first_move_for_offers() {
    let mut setup = untimed();
    setup.rules.draw_from_move = Some(3);
    let mut table = Table::new(setup);
    table
        .play("e4 e5 Nf3")
        .act(Actor::Arbiter, ruling(Ruling::Adjourn { resume_at: None }))
        .act(BLACK, Action::Seal(typed("Nc6 (=)")));
    assert_eq!(table.act(WHITE, ACCEPT).result(), "1/2-1/2 agreement");
}

#[test]
fn an_offer_is_not_accepted_once_the_moves_that_allowed_it_are_taken_back() {
    Table::new(untimed())
        .play("e4 e5(=)")
        .act(Actor::Arbiter, ruling(Ruling::TakeBack(2)))
        .refuses(WHITE, ACCEPT, RefusalKind::TooEarly);
}
