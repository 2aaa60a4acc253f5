//! Cutting an announced time control into amounts and words. All text here is in lower case.

use super::words::{self, Unit, Word};
use crate::game::time::take_while;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    /// With no unit.
    Number(f64),
    /// In the standard spelling, such as `1h30m`.
    Time(String),
    /// "40 moves".
    Moves(f64),
    Word(Word),
    Slash,
    Comma,
}

/// `None` if the text has any word or sign that isn't known.
pub fn split(text: &str) -> Option<Vec<Token>> {
    let text = text
        .replace(['′', '’', '´'], "'")
        .replace("''", "\"")
        .replace(['″', '”'], "\"");
    let mut rest = text.trim();
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        let token = if first.is_ascii_digit() {
            take_amount(&mut rest)?
        } else if first.is_alphabetic() {
            Token::Word(words::word(take_while(&mut rest, char::is_alphabetic))?)
        } else {
            rest = rest[first.len_utf8()..].trim_start();
            match first {
                '+' => Token::Word(Word::Plus),
                '/' => Token::Slash,
                ',' | ';' => Token::Comma,
                // The full stop of `.5` is no punctuation.
                '.' if rest.starts_with(|next: char| next.is_ascii_digit()) => return None,
                '.' | '(' | ')' => Token::Word(Word::Filler),
                _ => return None,
            }
        };
        // Beside a count of moves a slash only says "per".
        let is_about_moves = matches!(token, Token::Moves(_) | Token::Word(Word::Move));
        if is_about_moves && tokens.last() == Some(&Token::Slash) {
            tokens.pop();
        }
        let is_needless = token == Token::Word(Word::Filler)
            || (token == Token::Slash && matches!(tokens.last(), Some(Token::Moves(_))));
        if !is_needless {
            tokens.push(token);
        }
    }
    Some(tokens)
}

/// A number, with its unit or the word "moves" if one follows.
fn take_amount(text: &mut &str) -> Option<Token> {
    if let Some(time) = take_clock_reading(text) {
        return Some(Token::Time(time));
    }
    let number = take_number(text)?;
    if let Some(unit) = take_unit(text) {
        let smaller = take_smaller_unit(text, unit).unwrap_or_default();
        return Some(Token::Time(spell(number, unit) + &smaller));
    }

    let mut rest = *text;
    if words::word(take_while(&mut rest, char::is_alphabetic)) == Some(Word::Move) {
        *text = rest;
        return Some(Token::Moves(number));
    }
    Some(Token::Number(number))
}

/// `1:15:00`. With just one colon it could be hours or minutes.
fn take_clock_reading(text: &mut &str) -> Option<String> {
    let mut rest = *text;
    let reading = take_while(&mut rest, |c| c.is_ascii_digit() || c == ':');
    let [hours, minutes, seconds] = reading.split(':').collect::<Vec<_>>()[..] else {
        return None;
    };
    let mut time = format!("{}h", hours.parse().ok().filter(|&it: &u8| it <= 24)?);
    for (digits, symbol) in [(minutes, 'm'), (seconds, 's')] {
        match sixtieths(digits)? {
            0 => {}
            count => time += &format!("{count}{symbol}"),
        }
    }
    *text = rest;
    Some(
        time.strip_prefix("0h")
            .filter(|it| !it.is_empty())
            .unwrap_or(&time)
            .into(),
    )
}

/// Two digits from 00 to 59.
fn sixtieths(digits: &str) -> Option<u8> {
    digits
        .parse()
        .ok()
        .filter(|&it| it < 60 && digits.len() == 2)
}

/// A comma is a decimal one only before a half or a quarter, and if more than a number follows. A lone
/// `5,5` may be `5+5`, and `40/90,30min` is two periods.
fn take_number(text: &mut &str) -> Option<f64> {
    let is_digit = |c: char| c.is_ascii_digit();
    let after_whole = text.trim_start_matches(is_digit);
    let mut rest = after_whole;
    if let Some(decimals) = after_whole.strip_prefix(['.', ',']) {
        let after = decimals.trim_start_matches(is_digit);
        let is_decimal = match decimals.len() - after.len() {
            0 => false,
            _ if after_whole.starts_with('.') => true,
            digits => {
                let is_usual = matches!(&decimals[..digits], "5" | "25" | "75");
                is_usual && !after.is_empty() && !after.starts_with('/')
            }
        };
        if is_decimal {
            rest = after;
        }
    }
    let number = text[..text.len() - rest.len()].replace(',', ".");
    *text = rest.trim_start();
    number.parse().ok()
}

fn take_unit(text: &mut &str) -> Option<Unit> {
    // As in "30-second increment".
    let mut rest = text.strip_prefix('-').unwrap_or(text);
    let unit = match take_while(&mut rest, |c| c.is_alphabetic() || c == '\'' || c == '"') {
        "'" => Unit::Minute,
        "\"" => Unit::Second,
        name => words::unit(name)?,
    };
    // An abbreviation's full stop.
    *text = rest.strip_prefix(". ").unwrap_or(rest);
    Some(unit)
}

/// The rest of `1 hour 30 minutes`, `1h15` or `2 days 12 hours`. Seconds after minutes may be an increment.
fn take_smaller_unit(text: &mut &str, larger: Unit) -> Option<String> {
    let mut rest = *text;
    let digits = take_while(&mut rest, |c| c.is_ascii_digit());
    let smaller = match (larger, take_unit(&mut rest)) {
        (Unit::Day, Some(Unit::Hour)) => format!("{}h", digits.parse::<u8>().ok()?),
        (Unit::Hour, Some(Unit::Minute)) => format!("{}m", digits.parse::<u8>().ok()?),
        (Unit::Hour, None) if rest.is_empty() || rest.starts_with(['+', '/', ',']) => {
            format!("{}m", sixtieths(digits)?)
        }
        _ => return None,
    };
    *text = rest;
    Some(smaller)
}

fn spell(number: f64, unit: Unit) -> String {
    match unit {
        Unit::Week => format!("{}d", number * 7.0),
        Unit::Day => format!("{number}d"),
        Unit::Hour => format!("{number}h"),
        Unit::Minute => format!("{number}m"),
        Unit::Second => format!("{number}s"),
    }
}
