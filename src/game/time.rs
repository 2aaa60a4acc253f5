//! Instants and durations, in whole milliseconds.

use std::cell::RefCell;
use std::fmt;
use std::ops::{Add, AddAssign, Sub, SubAssign};
use std::str::FromStr;

use jiff::Timestamp;
use jiff::fmt::temporal::DateTimePrinter;

/// Milliseconds since 1970, by the store's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Moment(pub i64);

/// A length of time in milliseconds, which may be negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeSpan(pub i64);

impl TimeSpan {
    pub const ZERO: Self = Self(0);
    pub const SECOND: Self = Self(1000);
    pub const MINUTE: Self = Self::SECOND.times(60);
    pub const HOUR: Self = Self::MINUTE.times(60);
    pub const DAY: Self = Self::HOUR.times(24);
    /// The longest duration that can be written: ten years, leap days included.
    pub const LONGEST: Self = Self::DAY.times(3653);

    pub const fn times(self, count: i64) -> Self {
        Self(self.0.saturating_mul(count))
    }

    /// Such as 2 and "minute".
    pub(super) fn in_largest_exact_unit(self) -> (i64, &'static str) {
        let unit = self.largest_exact_unit();
        (self.0 / unit.length.0, unit.word)
    }

    /// Rounded for a sentence: to seconds, or from ten minutes up to minutes. Under a second it stays as it is.
    pub fn roughly(self) -> Self {
        if self < Self::SECOND {
            return self;
        }
        let step = if self < Self::MINUTE.times(10) {
            Self::SECOND
        } else {
            Self::MINUTE
        };
        step.times(self.0.saturating_add(step.0 / 2) / step.0)
    }

    fn largest_exact_unit(self) -> &'static Unit {
        let [larger @ .., millisecond] = &UNITS;
        larger
            .iter()
            .find(|unit| self >= unit.length && self.0 % unit.length.0 == 0)
            .unwrap_or(millisecond)
    }
}

struct Unit {
    length: TimeSpan,
    symbol: &'static str,
    short: &'static str,
    word: &'static str,
}

impl Unit {
    /// By its symbol, or by its short or full name in the singular or plural.
    fn named(name: &str) -> Option<&'static Self> {
        let singular = name.strip_suffix('s').unwrap_or(name);
        UNITS
            .iter()
            .find(|unit| name == unit.symbol || singular == unit.short || singular == unit.word)
    }
}

/// From the largest to the smallest.
static UNITS: [Unit; 5] = [
    Unit {
        length: TimeSpan::DAY,
        symbol: "d",
        short: "day",
        word: "day",
    },
    Unit {
        length: TimeSpan::HOUR,
        symbol: "h",
        short: "hr",
        word: "hour",
    },
    Unit {
        length: TimeSpan::MINUTE,
        symbol: "m",
        short: "min",
        word: "minute",
    },
    Unit {
        length: TimeSpan::SECOND,
        symbol: "s",
        short: "sec",
        word: "second",
    },
    Unit {
        length: TimeSpan(1),
        symbol: "ms",
        short: "msec",
        word: "millisecond",
    },
];

#[derive(Debug, PartialEq, Eq)]
pub enum TimeSpanError {
    Unreadable,
    TooLong,
}

/// A duration, with the units that its writer chose.
#[derive(Clone)]
pub(super) struct WrittenSpan {
    pub span: TimeSpan,
    /// With the units' symbols and no spaces: `1h30m`.
    pub spelling: String,
}

/// Reads `1h30m`, `1.5 hours` and the like.
impl FromStr for WrittenSpan {
    type Err = TimeSpanError;

    fn from_str(text: &str) -> Result<Self, TimeSpanError> {
        let text = text.to_lowercase();
        let mut rest = text.trim();
        let mut millis = 0.0;
        let mut spelling = String::new();
        let mut previous_unit = TimeSpan(i64::MAX);
        loop {
            let number = take_while(&mut rest, |c| c.is_ascii_digit() || c == '.');
            let count: f64 = number.parse().map_err(|_| TimeSpanError::Unreadable)?;
            let name = take_while(&mut rest, char::is_alphabetic);
            let unit = Unit::named(name).ok_or(TimeSpanError::Unreadable)?;

            // Units must descend, so that a slip such as 5m3m isn't quietly summed.
            if unit.length >= previous_unit {
                return Err(TimeSpanError::Unreadable);
            }
            previous_unit = unit.length;

            millis += count * unit.length.0 as f64;
            if millis > TimeSpan::LONGEST.0 as f64 {
                return Err(TimeSpanError::TooLong);
            }
            spelling += &format!("{count}{}", unit.symbol);

            if rest.is_empty() {
                let span = TimeSpan(millis.round() as i64);
                return Ok(Self { span, spelling });
            }
        }
    }
}

/// Takes the matching characters off the front of `text`, and drops any spaces after them.
pub(super) fn take_while<'a>(text: &mut &'a str, matches: impl Fn(char) -> bool) -> &'a str {
    let end = text.find(|c| !matches(c)).unwrap_or(text.len());
    let (taken, rest) = text.split_at(end);
    *text = rest.trim_start();
    taken
}

impl FromStr for TimeSpan {
    type Err = TimeSpanError;

    fn from_str(text: &str) -> Result<Self, TimeSpanError> {
        Ok(text.parse::<WrittenSpan>()?.span)
    }
}

impl fmt::Display for TimeSpan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = self.largest_exact_unit();
        write!(f, "{}{}", self.0 / unit.length.0, unit.symbol)
    }
}

impl Moment {
    /// The date and time in UTC.
    pub fn civil(self) -> jiff::civil::DateTime {
        jiff::tz::Offset::UTC.to_datetime(self.timestamp())
    }

    fn timestamp(self) -> Timestamp {
        Timestamp::from_millisecond(self.0).unwrap_or(Timestamp::MAX)
    }
}

/// RFC 3339, in UTC, with milliseconds.
impl fmt::Display for Moment {
    /// An Update names its own moment five times, so the last text is kept.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        static PRINTER: DateTimePrinter = DateTimePrinter::new().precision(Some(3));
        thread_local! {
            static LAST: RefCell<(Option<Moment>, String)> = RefCell::default();
        }
        LAST.with_borrow_mut(|(moment, text)| {
            if *moment != Some(*self) {
                *moment = Some(*self);
                text.clear();
                // Writing to a string can't fail.
                let _ = PRINTER.print_timestamp(&self.timestamp(), &mut *text);
            }
            f.write_str(text)
        })
    }
}

impl Add<TimeSpan> for Moment {
    type Output = Self;

    fn add(self, span: TimeSpan) -> Self {
        Self(self.0.saturating_add(span.0))
    }
}

impl Sub<TimeSpan> for Moment {
    type Output = Self;

    fn sub(self, span: TimeSpan) -> Self {
        Self(self.0.saturating_sub(span.0))
    }
}

impl Sub for Moment {
    type Output = TimeSpan;

    fn sub(self, earlier: Self) -> TimeSpan {
        TimeSpan(self.0.saturating_sub(earlier.0))
    }
}

impl Add for TimeSpan {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for TimeSpan {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for TimeSpan {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for TimeSpan {
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}
