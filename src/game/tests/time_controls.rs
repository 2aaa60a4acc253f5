use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

#[test]
fn a_control_reads_the_same_however_it_is_typed() {
    let cases: &[(&str, &[&str])] = &[
        ("30s", &["1/2+0", "½+0", "1/2", "½ | 0", " 1 / 2 + 0 "]),
        ("15s+1s", &["1/4+1", "¼+1"]),
        ("90s+2s", &["1½+2", "1 1/2 + 2"]),
        ("20s", &["1/3+0"]),
        ("1/2m", &["1/2 min"]),
        ("0m+5s", &["0+5", "0|5"]),
        (
            "90m delay 5s",
            &[
                "G/90;d5",
                "g/90 d5",
                "G90d5",
                "G/90, d/5",
                "Game/90; delay 5",
                "90;d5",
            ],
        ),
        (
            "45m+30s",
            &["G/45+30", "G/45;+30", "G/45 inc30", "G/45;inc/30"],
        ),
        ("30m", &["G/30", "G/30;d0"]),
        (
            "40/120m delay 5s:30m delay 5s",
            &["40/120,SD/30;d5", "40/120 SD/30 d5", "40/120 d5, SD/30 d5"],
        ),
        ("72h+1d", &["72 hours + 1 day"]),
        (
            "10m",
            &[
                "10",
                " 10 min ",
                "10M",
                "10+0",
                "10 minutes",
                "10m delay 0s",
            ],
        ),
        (
            "5m+3s",
            &[
                "5+3",
                "5 + 3",
                "5|3",
                "5m+3",
                "5+3s",
                "5min+3sec",
                "5\u{a0}+\u{a0}3",
            ],
        ),
        ("0.5m+1s", &["0.5+1", ".5+1"]),
        ("1h30m", &["1 hour 30 minutes"]),
        (
            "5m delay 3s",
            &["5 delay 3", "5 min delay 3", "5M DELAY 3S"],
        ),
        ("40/90m+30s:30m+30s", &["40/90m + 30s : 30m + 30"]),
        ("10/50d", &["10 / 50 days"]),
        ("3d/move", &["3 days per move", "3D/Move"]),
        ("72h", &["72 hrs"]),
    ];
    check_spellings(cases);
}

#[test]
fn a_control_may_be_given_as_tournaments_announce_it() {
    check_spellings(&[
        (
            "25m+10s",
            &[
                "25'+10\"",
                "25′ + 10″",
                "25’+10’’",
                "25 min + 10 sec / move",
                "25 min. + 10 sec. per move",
                "25 minutes plus 10 seconds increment",
                "25 minutes with a 10-second increment",
                "25 min (increment of 10 s per move from move 1)",
                "25 minutes per player, 10 seconds added per move",
                "Rapid 25+10",
                "G/25, 10 second increment",
                "25 min / game + 10 s / move",
                "0:25:00+10",
                "25 Minuten + 10 Sekunden pro Zug",
                "25 minutter + 10 sek. pr. træk",
                "25 mn + 10 s par coup",
                "25 minutos + 10 segundos por jugada",
                "25 minut + 10 sekund na ruch",
                "25 минут + 10 секунд на ход",
                "25 perc + 10 mp",
            ],
        ),
        (
            "25m delay 5s",
            &["25 minutes with a 5 second delay", "25' delay 5\""],
        ),
        (
            "1h15m+30s",
            &[
                "1h15+30",
                "1 h 15 + 30 s",
                "1:15:00+30",
                "1 Stunde 15 Minuten + 30 Sek.",
            ],
        ),
        ("1h15m", &["1h15", "01:15:00"]),
        ("1.5m+1s", &["1,5+1", "1,5 min + 1 s"]),
        (
            "10/40d",
            &[
                "10 moves in 40 days",
                "40 days for 10 moves",
                "10 træk på 40 dage",
                "40 days/10 moves",
            ],
        ),
        (
            "10/30d+1d",
            &["10 moves in 30 days + 1 day per move", "10/30d+1d"],
        ),
        (
            "7d/move",
            &[
                "1 week per move",
                "1w/move",
                "7 Tage pro Zug",
                "1 semaine par coup",
            ],
        ),
        (
            "40/90m+30s:30m+30s",
            &[
                "40/90m+30m+30s",
                "90'/40+30'+30\"",
                "90 min/40 moves + 30 min + 30 sec/move",
                "40 moves in 90 minutes, then 30 minutes, with 30 seconds per move",
                "90 minutes for the first 40 moves followed by 30 minutes for the rest of the game \
                 with an increment of 30 seconds per move starting from move one",
            ],
        ),
        (
            "40/2h:20/1h:30m",
            &["40 moves in 2 hours, 20 moves in 1 hour, then 30 minutes"],
        ),
        ("40/2h+1800s", &["40/2h+1800"]),
        ("40/2h+1m", &["40/2h + 1 min"]),
    ]);
}

#[test]
fn an_announcement_that_could_mean_two_things_is_refused() {
    for text in [
        "5,3",
        "5,400+30",
        "3'2\"",
        "5 min 3 sek",
        "5m30",
        "5m/3",
        "90:30:15",
        "1h5",
        "1:30+30",
        "1 hour and 30 minutes",
        "2 t + 30",
        "1 week",
        "1 month per move",
        "5 min / 3 sec",
        "+30s",
        "90 min + 30 s + 5 s",
        "40 moves in 2 hours, then 1 hour, plus 30 seconds from move 41",
    ] {
        assert!(text.parse::<TimeControl>().is_err(), "{text}");
    }
}

/// Each standard spelling, with others that give the same control.
fn check_spellings(cases: &[(&str, &[&str])]) {
    for &(spelling, others) in cases {
        let control: TimeControl = spelling.parse().unwrap();
        assert_eq!(control.spelling, spelling);
        for other in others {
            assert_eq!(other.parse(), Ok(control.clone()), "{other}");
        }
    }
}

#[test]
fn a_control_that_makes_no_sense_is_refused_with_spellings_that_work() {
    let cases: &[(&str, &[&str])] = &[
        ("5+2d", &["5m delay 2s"]),
        ("90+5d", &["90m delay 5s"]),
        ("1h30m+5d", &["1h30m delay 5s"]),
        ("5m delay 2 days", &["5m delay 2s"]),
        ("40/90m+5d:30m+5d", &["40/90m delay 5s:30m delay 5s"]),
        ("40/2h+30min", &["40/2h:30m", "40/2h+1800s"]),
        ("40/2h:20/1h+15m", &["40/2h:20/1h:15m", "40/2h:20/1h+900s"]),
        ("40/2h+20/1h+30min", &["40/2h:20/1h:30m"]),
        ("40 moves in 2 hours + 1 hour", &["40/2h:1h"]),
        ("40/90:30", &["40/90m:30m", "40/90s:30s"]),
        ("40/2, SD/1", &["40/2h:1h", "40/2m:1m"]),
        ("1/3", &["1/3d"]),
        ("1:30", &["1h30m"]),
        ("0 delay 10", &["10s/move"]),
        ("G/90;d5;+30", &["5m delay 3s"]),
        ("5 3", &["5+3"]),
        ("5m 3s", &["5+3", "5m30s"]),
        ("60", &["60m", "60s"]),
        ("300+3", &["300m+3s", "300s+3s"]),
        ("40/90", &["40/90m", "40/90s"]),
        ("40/90m:30", &["40/90m:30m", "40/90m:30s"]),
        ("3d", &["3d/move", "72h"]),
        ("3/move", &["3d/move"]),
        ("90m:30m", &["40/90m:30m"]),
        ("0/5m", &["40/90m"]),
        ("0+0", &["5s+1s"]),
        ("5m+3s delay 2s", &["5m delay 3s"]),
        ("-5m", &["10m"]),
        ("", &["5m+3s"]),
    ];
    for &(text, spellings) in cases {
        let advice = text.parse::<TimeControl>().unwrap_err().to_string();
        for spelling in spellings {
            assert!(
                advice.contains(spelling) && spelling.parse::<TimeControl>().is_ok(),
                "{text}: {advice}"
            );
        }
    }
}

#[test]
fn the_cases_give_their_starting_time_or_their_advice() {
    let tables = [
        include_str!("../../../tests/cases/time-controls.tsv"),
        include_str!("../../../tests/cases/time-controls-3.tsv"),
    ];
    for line in tables.iter().flat_map(|table| table.lines().skip(1)) {
        let (typed, expected) = line.split_once('\t').unwrap();
        let control = typed.parse::<TimeControl>();
        match expected.strip_prefix("refused: ") {
            Some(advice) => assert!(control.unwrap_err().to_string().contains(advice), "{typed}"),
            None => assert_eq!(
                control.unwrap().initial().0.to_string(),
                expected,
                "{typed}"
            ),
        }
    }
}

#[test]
fn a_control_with_only_an_increment_starts_with_it_once() {
    let mut table = Table::new(timed("0+5"));
    table
        .reads("5s", "5s")
        .wait("1s")
        .play("e4")
        .reads("9s", "5s");
    assert!(
        table
            .game
            .pgn(&[], None, Audience::Participant)
            .contains("[TimeControl \"0+5\"]")
    );
}

#[test]
fn a_delay_counts_as_an_increment_does_in_making_a_game_rapid() {
    let is_rapid = |text: &str| text.parse::<TimeControl>().unwrap().is_rapid();
    assert_eq!(
        ["55m+4s", "55m delay 4s", "59s/move"].map(is_rapid),
        [true; 3]
    );
    assert_eq!(
        ["55m+5s", "55m delay 5s", "60s/move"].map(is_rapid),
        [false; 3]
    );
}

#[test]
fn a_duration_needs_descending_units_and_ten_years_at_most() {
    assert_eq!(
        ["90s", "1h30m", "1.5h", "1ms", "3653d"].map(|text| span(text).0),
        [90_000, 5_400_000, 5_400_000, 1, TimeSpan::LONGEST.0]
    );
    for text in [
        "",
        "5",
        "m",
        "5m3m",
        "30m1h",
        "1e3s",
        "-1s",
        "3653d1ms",
        "1..5s",
        "5 fortnights",
        "9999999999999999999999d",
    ] {
        assert!(text.parse::<TimeSpan>().is_err(), "{text}");
    }
}

#[test]
fn any_control_that_is_accepted_reads_back_from_its_spelling_and_can_be_played() {
    let parts = [
        "0", "1", "5", "40", "3653", ".", "m", "s", "ms", "h", "d", "+", "/", ":", " delay ",
        "move", " ", "é", "-", "|", "2", "g", ";", "½",
    ];
    let (mut rng, mut accepted) = (StdRng::seed_from_u64(1), 0);
    for _ in 0..100_000 {
        let text: String = (0..rng.random_range(1..9))
            .map(|_| *parts.choose(&mut rng).unwrap())
            .collect();
        if let Ok(control) = text.parse::<TimeControl>() {
            assert_eq!(control.spelling.parse(), Ok(control.clone()), "{text}");
            assert!(
                control.initial() > TimeSpan::ZERO
                    && control.after_move(8999, TimeSpan(1)) > TimeSpan::ZERO,
                "{text}"
            );
            accepted += 1;
        }
    }
    assert!(accepted > 1000, "{accepted}");
}

#[test]
fn time_that_comes_after_the_sixtieth_move_makes_no_game_slow() {
    let is_rapid = |text: &str| text.parse::<TimeControl>().unwrap().is_rapid();
    assert_eq!(["30/20m", "60/30m:30m"].map(is_rapid), [true; 2]);
    assert_eq!(["30/30m", "59/30m:30m"].map(is_rapid), [false; 2]);
}

#[test]
fn neither_a_comma_nor_a_space_runs_two_times_into_one() {
    let initial = |text: &str| text.parse::<TimeControl>().ok().map(|it| it.initial().0);
    assert_ne!(initial("40/90,30min+30s"), Some(5_418_000));
    for text in ["5,3s", "1h 30s", "1 hour 30 seconds"] {
        assert_eq!(initial(text), None, "{text}");
    }
    assert_eq!(initial("1h 30m"), Some(5_400_000));
}
