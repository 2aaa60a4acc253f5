//! Time controls (6.3), and what each move earns under one.

mod announcement;
mod draft;
mod parse;
mod shorthand;
mod tokens;
mod words;
mod written;

use super::TimeSpan;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The control in its standard spelling, with the units that the creator chose.
    pub spelling: String,
    pub schedule: Schedule,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// Each move has this time afresh.
    PerMove(TimeSpan),
    /// The last period lasts for the rest of the game, or repeats if it has a move count.
    Periods { earlier: Vec<Period>, last: Period },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Period {
    pub moves: Option<u32>,
    pub time: TimeSpan,
    pub bonus: Bonus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bonus {
    None,
    Increment(TimeSpan),
    Delay(TimeSpan),
}

/// Where in its control a player is.
struct Progress {
    period: Period,
    /// How many of their moves were made in that period.
    moves_made: u32,
}

impl TimeControl {
    pub fn initial(&self) -> TimeSpan {
        self.progress(0).period.time
    }

    /// Whether it was written with no time but its increment, as `0+5` is.
    pub fn is_increment_only(&self) -> bool {
        let written_time = self.spelling.split_once('+').map(|(time, _)| time.parse());
        written_time == Some(Ok(TimeSpan::ZERO))
    }

    /// The delay on a player's next move.
    pub fn delay(&self, moves_made: u32) -> TimeSpan {
        match self.progress(moves_made).period.bonus {
            Bonus::Delay(delay) => delay,
            Bonus::None | Bonus::Increment(_) => TimeSpan::ZERO,
        }
    }

    /// What a player has once their next move is made with `remaining` on the clock.
    pub fn after_move(&self, moves_made: u32, mut remaining: TimeSpan) -> TimeSpan {
        if let Schedule::PerMove(time) = self.schedule {
            return time;
        }
        if let Bonus::Increment(increment) = self.progress(moves_made).period.bonus {
            remaining += increment;
        }

        let next = self.progress(moves_made + 1);
        let begins_a_period = next.moves_made == 0;
        if begins_a_period {
            remaining += next.period.time;
        }
        remaining
    }

    /// Whether sixty moves get under an hour, which makes a game rapid or blitz (A.1).
    /// A delay counts as an increment does.
    pub fn is_rapid(&self) -> bool {
        if let Schedule::PerMove(time) = self.schedule {
            return time.times(60) < TimeSpan::HOUR;
        }
        let mut total = self.initial();
        for moves_made in 0..60 {
            total = self.after_move(moves_made, total) + self.delay(moves_made);
        }
        // A period that begins after the sixtieth move gives those nothing.
        let next = self.progress(60);
        if next.moves_made == 0 {
            total -= next.period.time;
        }
        total < TimeSpan::HOUR
    }

    fn progress(&self, mut moves_made: u32) -> Progress {
        let (earlier, last) = match &self.schedule {
            Schedule::Periods { earlier, last } => (earlier, *last),
            Schedule::PerMove(time) => {
                let period = Period {
                    moves: Some(1),
                    time: *time,
                    bonus: Bonus::None,
                };
                return Progress {
                    period,
                    moves_made: 0,
                };
            }
        };

        for &period in earlier {
            match period.moves {
                Some(moves) if moves_made >= moves => moves_made -= moves,
                _ => return Progress { period, moves_made },
            }
        }
        if let Some(moves @ 1..) = last.moves {
            moves_made %= moves;
        }
        Progress {
            period: last,
            moves_made,
        }
    }
}
