use std::collections::{BTreeMap, BTreeSet};

use super::{Language, Locale, Message, MovesToType, PlayedMove, Wording, examples};
use crate::chess::{Color, Piece, Square};
use crate::game::{Moment, TimeSpan, messages};
use crate::notation;

/// Names, units and examples to type.
const NEVER_TRANSLATED: &str = "api delay fen kib kqkq kqrbnp mib utc";

/// The words that a locale's file lists as its own, though they are English too.
fn also_english(locale: Locale) -> String {
    let file = std::fs::read_to_string(format!("src/locales/{}.ftl", locale.code())).unwrap();
    let mut lines = file.lines();
    let listed = lines.find_map(|line| line.strip_prefix("### Also English words: "));
    format!("{NEVER_TRANSLATED} {}", listed.unwrap_or_default())
}

fn in_locale(code: &str) -> Wording {
    Wording::new(Some(Locale::named(code).unwrap()), Language::English)
}

fn word(locale: Locale, message: &Message) -> String {
    let mut faults = Vec::new();
    let sentence = in_locale(locale.code()).word_noting_faults(message, &mut faults);
    assert_eq!(faults, [], "{} in {}", message.id, locale.code());
    sentence
}

fn words_of(locale: Locale) -> BTreeSet<String> {
    let mut words = BTreeSet::new();
    for message in examples::all() {
        for word in word(locale, &message).to_lowercase().split(' ') {
            let word = word.trim_matches(|c: char| c.is_ascii_punctuation());
            if word.chars().count() > 2 && word.chars().all(char::is_alphabetic) {
                words.insert(word.to_owned());
            }
        }
    }
    words
}

#[test]
fn every_message_is_a_clean_sentence_in_every_language() {
    assert!(Locale::all().count() >= 6);
    for locale in Locale::all() {
        for message in examples::all() {
            let place = format!("{} in {}", message.id, locale.code());
            assert_eq!(locale.or_english_for(&message), locale, "no {place}");

            let sentence = word(locale, &message);
            let is_visible = |c: char| c.is_ascii_graphic() || c.is_alphabetic() || c == ' ';
            assert!(sentence.chars().all(is_visible), "{place}: {sentence:?}");
            assert!(
                !sentence.contains(['{', '}', '$', '_']),
                "{place}: {sentence}"
            );
            assert!(!sentence.contains("  "), "{place}: {sentence}");
            assert!(
                !sentence.starts_with(char::is_lowercase),
                "{place}: {sentence}"
            );
            assert!(
                sentence.ends_with('.') && !sentence.ends_with(".."),
                "{place}: {sentence}"
            );
        }
    }
}

/// A missing variant would quietly take the default, and say "king" for a queen.
#[test]
fn every_language_tells_apart_what_english_does() {
    let english = Locale::ENGLISH;
    for locale in Locale::all() {
        let mut meanings = BTreeMap::new();
        for message in examples::all() {
            let (sentence, meaning) = (word(locale, &message), word(english, &message));
            let earlier = meanings.entry(sentence.clone()).or_insert(meaning.clone());
            assert_eq!(*earlier, meaning, "both are: {sentence}");
        }
    }
}

#[test]
fn every_language_uses_the_variables_that_english_does() {
    for message in examples::all() {
        for index in 0..message.variables.len() {
            let mut lacking = message.clone();
            let (name, _) = lacking.variables.remove(index);
            let misses_it = |locale: Locale| {
                let mut faults = Vec::new();
                in_locale(locale.code()).word_noting_faults(&lacking, &mut faults);
                !faults.is_empty()
            };
            if misses_it(Locale::ENGLISH) {
                let without: Vec<_> = Locale::all()
                    .filter(|&it| !misses_it(it))
                    .map(Locale::code)
                    .collect();
                assert!(
                    without.is_empty(),
                    "{} has no {name} in {without:?}",
                    message.id
                );
            }
        }
    }
}

#[test]
fn no_english_is_left_in_another_language() {
    let english = words_of(Locale::ENGLISH);
    let mut left = Vec::new();
    for locale in Locale::all().filter(|&locale| locale != Locale::ENGLISH) {
        let allowed = also_english(locale);
        for word in words_of(locale).intersection(&english) {
            if !allowed.split(' ').any(|allowed| allowed == word) {
                left.push(format!("{word} in {}", locale.code()));
            }
        }
    }
    assert!(left.is_empty(), "{left:?}");
}

#[test]
fn every_language_has_all_the_page_s_words_with_their_variables() {
    let variables = |text: &str| -> BTreeSet<String> {
        let after_braces = text.split('{').skip(1);
        let name = |rest: &str| rest.split_once('}').unwrap().0.to_owned();
        after_braces.map(name).collect()
    };
    let english = Locale::ENGLISH.own_page_words();
    assert_eq!(english["against"], "Against {$name}");

    for locale in Locale::all().filter(|&locale| locale != Locale::ENGLISH) {
        let words = locale.own_page_words();
        assert!(words.keys().eq(english.keys()), "{}", locale.code());
        for (id, text) in &words {
            let place = format!("{id} in {}", locale.code());
            assert_eq!(variables(text), variables(&english[id]), "{place}");
            // A lone word, such as Blitz, may be the same.
            let is_phrase = text.contains(' ');
            assert!(!is_phrase || *text != english[id], "{place} is English");
        }
    }
}

#[test]
fn a_message_that_a_language_lacks_is_given_in_english() {
    let message = Message::english("Only in { English }.");
    let danish = Locale::named("da").unwrap();
    assert_eq!(danish.or_english_for(&message), Locale::ENGLISH);
    assert_eq!(word(danish, &message), "Only in { English }.");
    assert_eq!(
        word(danish, &Message::new("from_a_later_release")),
        "That was refused."
    );
}

#[test]
fn plurals_dates_genders_and_cases_are_right() {
    let gains = |count| messages::time_added(Color::White, TimeSpan::MINUTE.times(count));
    let on_leave = messages::leave_started_until(Color::Black, Moment(1_898_618_700_000));
    let pinned = |piece| notation::messages::pinned(piece, Square::E2);
    let lacks = notation::messages::no_such_piece;
    for (code, message, sentence) in [
        ("en", gains(1), "White gains 1 minute."),
        ("da", gains(2), "Hvid får 2 minutter ekstra."),
        ("pl", gains(1), "Białe otrzymują 1 minutę."),
        ("pl", gains(22), "Białe otrzymują 22 minuty."),
        ("pl", gains(12), "Białe otrzymują 12 minut."),
        (
            "en",
            on_leave.clone(),
            "Black goes on leave until 1 March 2030 at 18:05 UTC.",
        ),
        (
            "da",
            on_leave.clone(),
            "Sort holder ferie indtil den 1. marts 2030 kl. 18.05 UTC.",
        ),
        (
            "fr",
            on_leave.clone(),
            "Les Noirs sont en congé jusqu'au 1er mars 2030 à 18 h 05 UTC.",
        ),
        (
            "pl",
            on_leave,
            "Czarne biorą urlop do 1 marca 2030 r., do godz. 18:05 UTC.",
        ),
        (
            "es",
            pinned(Piece::Rook),
            "La torre de e2 está clavada: dejaría a tu rey en jaque.",
        ),
        (
            "es",
            pinned(Piece::Knight),
            "El caballo de e2 está clavado: dejaría a tu rey en jaque.",
        ),
        ("da", lacks(Piece::Rook), "Du har intet tårn."),
        ("de", lacks(Piece::Pawn), "Du hast keinen Bauern."),
        ("de", lacks(Piece::Queen), "Du hast keine Dame."),
        ("pl", lacks(Piece::Bishop), "Nie masz gońca."),
    ] {
        assert_eq!(in_locale(code).word(&message), sentence);
    }
}

#[test]
fn only_the_games_own_language_writes_moves_in_its_letters() {
    let moved = messages::moved(Color::White, PlayedMove("Nf3".into()));
    for (asked, game, sentence) in [
        (None, Language::Danish, "Hvid spiller Sf3."),
        (Some("en"), Language::Danish, "White plays Nf3."),
        (Some("de"), Language::Danish, "Weiß zieht Nf3."),
        (Some("da"), Language::English, "Hvid spiller Nf3."),
        (None, Language::Swedish, "White plays Nf3."),
    ] {
        let wording = Wording::new(asked.and_then(Locale::named), game);
        assert_eq!(wording.word(&moved), sentence);
    }
}

#[test]
fn an_example_keeps_no_english_letter_that_would_be_misread() {
    let touched = messages::touch_move(MovesToType::new("Nf3, Rd1, Kf1", Language::French));
    assert!(in_locale("fr").word(&touched).ends_with("Cf3, Td1, Rf1."));
    assert!(in_locale("en").word(&touched).ends_with("Nf3, Td1, Kf1."));
}
