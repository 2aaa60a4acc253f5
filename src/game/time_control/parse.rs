//! Reading a time control, and refusing one that could mean two things.
//!
//! Where a refusal offers the caller's own control respelled, it gives the whole
//! control and says what each spelling means.

use std::str::FromStr;

use super::written::{Sign, WrittenBonus, WrittenPeriod, WrittenTime, may_be_a_period, read_span};
use super::{Bonus, Period, Schedule, TimeControl, announcement, shorthand};
use crate::game::messages;
use crate::game::time::TimeSpan;
use crate::language::Message;

const MAX_LENGTH: usize = 300;
const MAX_PERIODS: usize = 8;

/// From here up, a bare number could be PGN's seconds.
const LEAST_DOUBTFUL_MINUTES: f64 = 60.0;

impl FromStr for TimeControl {
    type Err = Message;

    fn from_str(text: &str) -> Result<Self, Message> {
        if text.len() > MAX_LENGTH {
            return Err(messages::control_unreadable());
        }
        let text = text.to_lowercase().replace('|', "+");
        read(&shorthand::expand(&text)).or_else(|advice| match announcement::respell(&text) {
            Some(respelled) => read(&respelled),
            None => Err(advice),
        })
    }
}

/// Reads the standard spelling.
fn read(text: &str) -> Result<TimeControl, Message> {
    let text = without_spaces(text)?;
    let per_move = text.strip_suffix("/move").or(text.strip_suffix("permove"));
    match per_move {
        Some(time) => read_per_move(time),
        None => read_periods(&text),
    }
}

/// A space where a `+` could be is refused: `5 3` is not 53 minutes, and `5m 3s` or `1h 30s` has two readings.
fn without_spaces(text: &str) -> Result<String, Message> {
    let mut joined = String::new();
    let words: Vec<_> = text.split_whitespace().collect();
    for (index, word) in words.iter().enumerate() {
        let is_number = word.starts_with(|first: char| first.is_ascii_digit() || first == '.');
        let skips_minutes = || ends_with_hours(&joined) && counts_seconds(&words[index..]);
        if is_number && (ends_with_minutes(&joined) || skips_minutes()) {
            return Err(messages::control_with_space());
        }
        joined += word;
    }
    Ok(joined)
}

fn unit_at_end(text: &str) -> &str {
    &text[text.trim_end_matches(char::is_alphabetic).len()..]
}

fn ends_with_hours(text: &str) -> bool {
    matches!(unit_at_end(text), "h" | "hr" | "hrs" | "hour" | "hours")
}

/// Whether the number that these words begin with has a unit of seconds.
fn counts_seconds(words: &[&str]) -> bool {
    let mut symbols = words.iter().flat_map(|word| word.chars());
    symbols.find(|&symbol| !symbol.is_ascii_digit() && symbol != '.') == Some('s')
}

/// With a unit of minutes, or with a bare number.
fn ends_with_minutes(text: &str) -> bool {
    let unit = unit_at_end(text);
    match unit {
        "" => text.ends_with(|last: char| last.is_ascii_digit()),
        "m" => true,
        _ => unit.starts_with("min") && !unit.ends_with("delay"),
    }
}

fn read_per_move(text: &str) -> Result<TimeControl, Message> {
    match WrittenTime::read(text)? {
        WrittenTime::Bare(0.0) => Err(messages::control_without_time()),
        WrittenTime::Bare(number) => {
            Err(messages::control_per_move_without_unit(number.to_string()))
        }
        WrittenTime::Given(time) if time.span == TimeSpan::ZERO => {
            Err(messages::control_without_time())
        }
        WrittenTime::Given(time) => Ok(TimeControl {
            spelling: time.spelling + "/move",
            schedule: Schedule::PerMove(time.span),
        }),
    }
}

fn read_periods(text: &str) -> Result<TimeControl, Message> {
    let mut written = text
        .split(':')
        .map(WrittenPeriod::read)
        .collect::<Result<Vec<_>, _>>()?;
    check_move_counts(&written)?;
    check_for_a_misspelt_delay(&written)?;
    check_for_a_misspelt_period(&written)?;

    if let [only] = &mut written[..]
        && only.moves.is_none()
        && let WrittenTime::Bare(minutes @ ..LEAST_DOUBTFUL_MINUTES) = only.time
    {
        only.time = WrittenTime::Given(read_span(&format!("{minutes}m"))?);
    }

    let mut periods = Vec::new();
    for period in &written {
        let time = match &period.time {
            WrittenTime::Given(time) => time.span,
            WrittenTime::Bare(0.0) => TimeSpan::ZERO,
            WrittenTime::Bare(number) => return Err(missing_unit(*number, &written)),
        };
        periods.push(Period {
            moves: period.moves,
            time,
            bonus: bonus_of(period),
        });
    }

    let spelling = spell(&written, "");
    if let [only] = &mut periods[..]
        && only.moves.is_none()
    {
        check_whole_game(only, &spelling)?;

        // `0+5` starts with its increment, or the first player would lose at once.
        if only.time == TimeSpan::ZERO
            && let Bonus::Increment(increment) = only.bonus
        {
            only.time = increment;
        }
    }

    let last = periods.pop().ok_or_else(messages::control_unreadable)?;
    // What follows the counted moves may add no time, as where it only ends the increment.
    let last_needs_time = periods.is_empty() || last.moves.is_some();
    if periods.iter().any(|period| period.time == TimeSpan::ZERO)
        || (last_needs_time && last.time == TimeSpan::ZERO)
    {
        return Err(messages::control_without_time());
    }
    Ok(TimeControl {
        spelling,
        schedule: Schedule::Periods {
            earlier: periods,
            last,
        },
    })
}

fn bonus_of(period: &WrittenPeriod) -> Bonus {
    match &period.bonus {
        None => Bonus::None,
        Some(bonus) if bonus.sign == Sign::Plus => Bonus::Increment(bonus.amount.span),
        Some(bonus) => Bonus::Delay(bonus.amount.span),
    }
}

fn spell(periods: &[WrittenPeriod], unit: &str) -> String {
    let spellings: Vec<_> = periods.iter().map(|period| period.spell(unit)).collect();
    spellings.join(":")
}

fn check_move_counts(periods: &[WrittenPeriod]) -> Result<(), Message> {
    if periods.len() > MAX_PERIODS {
        return Err(messages::control_with_too_many_periods(MAX_PERIODS));
    }
    if periods
        .iter()
        .rev()
        .skip(1)
        .any(|period| period.moves.is_none())
    {
        return Err(messages::control_colon());
    }
    Ok(())
}

/// Players write a delay of two seconds as `5+2d` or `5d2`. To skak, `d` is days.
fn check_for_a_misspelt_delay(periods: &[WrittenPeriod]) -> Result<(), Message> {
    let mut respelled = periods.to_vec();
    let mut is_misspelt = false;
    for period in &mut respelled {
        if let Some(amount) = misspelt_delay(period) {
            is_misspelt = true;
            period.bonus = Some(WrittenBonus {
                sign: Sign::Delay,
                amount: read_span(&amount)?,
            });
        }
    }
    if !is_misspelt {
        return Ok(());
    }
    Err(messages::control_misspelt_delay(spell(&respelled, "m")))
}

/// The delay that was probably meant, if the period's `d` is in doubt.
fn misspelt_delay(period: &WrittenPeriod) -> Option<String> {
    let bonus = period.bonus.as_ref()?;
    let is_long = match &period.time {
        WrittenTime::Bare(_) => false,
        WrittenTime::Given(time) => time.spelling.contains('d') || time.spelling.ends_with('h'),
    };

    if bonus.sign == Sign::LetterD {
        return Some(bonus.amount.spelling.clone());
    }
    match bonus.amount.spelling.split_once('d') {
        Some((number, _)) if !is_long => Some(format!("{number}s")),
        _ => None,
    }
}

/// Players write a second period as `40/2h+30min`. An increment that long must be given in seconds.
fn check_for_a_misspelt_period(periods: &[WrittenPeriod]) -> Result<(), Message> {
    let Some((last, earlier)) = periods.split_last() else {
        return Ok(());
    };
    let (Some(_), WrittenTime::Given(time), Some(bonus)) = (last.moves, &last.time, &last.bonus)
    else {
        return Ok(());
    };
    let amount = &bonus.amount;
    let is_in_seconds = amount.spelling.trim_end_matches('s').parse::<f64>().is_ok();
    if bonus.sign != Sign::Plus || is_in_seconds || !may_be_a_period(amount.span, time.span) {
        return Ok(());
    }

    let plain_last = WrittenPeriod {
        bonus: None,
        ..last.clone()
    };
    let start = spell(&[earlier, &[plain_last]].concat(), "");
    let seconds = amount.span.0 as f64 / TimeSpan::SECOND.0 as f64;
    Err(messages::control_misspelt_period(
        format!("{start}:{}", amount.spelling),
        format!("{start}+{seconds}s"),
    ))
}

/// Offers each unit that is plausible.
fn missing_unit(number: f64, periods: &[WrittenPeriod]) -> Message {
    let [minutes, seconds, days, hours] = ["m", "s", "d", "h"].map(|unit| spell(periods, unit));
    let Some(moves) = periods[0].moves else {
        return messages::control_without_unit(number.to_string(), minutes, seconds);
    };
    let choices = match number {
        ..10.0 => 4,
        ..=100.0 => 3,
        _ => 2,
    };
    messages::period_without_unit(
        number.to_string(),
        moves,
        choices,
        minutes,
        seconds,
        days,
        hours,
    )
}

/// Refuses one period for the whole game where a time for each move is likelier to be meant.
fn check_whole_game(period: &Period, spelling: &str) -> Result<(), Message> {
    let is_empty = period.time == TimeSpan::ZERO;
    match period.bonus {
        Bonus::Delay(delay) if is_empty => {
            Err(messages::control_only_delay(format!("{delay}/move")))
        }
        Bonus::None if !is_empty && spelling.contains('d') => {
            let hours = period.time.0 as f64 / TimeSpan::HOUR.0 as f64;
            Err(messages::control_in_days(
                format!("{spelling}/move"),
                format!("{hours}h"),
            ))
        }
        _ => Ok(()),
    }
}
