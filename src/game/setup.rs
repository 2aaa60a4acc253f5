//! What is fixed when a game is created.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Moment, TimeControl, TimeSpan, Visibility};
use crate::chess::{ByColor, Color, Position, color_name};
use crate::id::GameId;
use crate::language::Language;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// As first seated. A drawing of colours, or the winner of a lot, may swap them.
    pub players: ByColor<Player>,
    pub reference: Option<String>,
    pub start: Position,
    pub language: Language,
    pub rules: Rules,
    /// Whether play begins with the winner of a lot, seated as White, choosing a colour.
    pub lot: bool,
    pub timing: Option<Timing>,
    /// The PGN tags that the game was imported with, or that its creator added. Those about White
    /// or Black go by first seat.
    pub tags: Option<Vec<(String, String)>>,
    /// Whether `tags` are its creator's, which leave out those that the game itself gives.
    pub tags_are_added: bool,
    /// How long each player has for their first move.
    pub first_move_within: Option<TimeSpan>,
    /// The most travel time that is forgiven on one move.
    pub lag_allowance: TimeSpan,
    /// The readings of a running clock at which its player is reminded.
    pub remind_before: Vec<TimeSpan>,
    pub invitation: Option<Invitation>,
    /// The creator's own, to list the game by.
    pub labels: Vec<String>,
    pub rematch_of: Option<GameId>,
    pub visibility: Visibility,
    /// The game waits until then.
    pub starts_at: Option<Moment>,
    /// The longest that a clock may run on one turn.
    pub max_per_move: Option<TimeSpan>,
}

impl Setup {
    /// An untimed game from this position, between unnamed players.
    pub fn new(start: Position) -> Self {
        Self {
            players: ByColor::default(),
            reference: None,
            start,
            language: Language::default(),
            rules: Rules::default(),
            lot: false,
            timing: None,
            tags: None,
            first_move_within: None,
            lag_allowance: TimeSpan::ZERO,
            remind_before: Vec::new(),
            tags_are_added: false,
            invitation: None,
            labels: Vec::new(),
            rematch_of: None,
            visibility: Visibility::default(),
            starts_at: None,
            max_per_move: None,
        }
    }

    pub fn is_imported(&self) -> bool {
        self.tags.is_some() && !self.tags_are_added
    }

    pub(super) fn added_tags(&self) -> &[(String, String)] {
        match &self.tags {
            Some(tags) if self.tags_are_added => tags,
            _ => &[],
        }
    }

    /// Gives each player the other's first seat, and their tags with it.
    pub fn swap_players(&mut self) {
        std::mem::swap(&mut self.players.white, &mut self.players.black);
        for (name, _) in self.tags.iter_mut().flatten() {
            *name = tag_for_other_side(name);
        }
    }
}

/// The side that a PGN tag is about, as `WhiteElo` is about White.
pub(super) fn side_of_tag(name: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&color| {
        let side = color_name(color);
        name.get(..side.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(side))
    })
}

/// `BlackElo` for `WhiteElo`, and `blackNick` for `whiteNick`. A tag about neither side keeps its name.
pub(super) fn tag_for_other_side(name: &str) -> String {
    let Some(side) = side_of_tag(name) else {
        return name.into();
    };
    let (start, rest) = name.split_at(color_name(side).len());
    let letters = start.chars().zip(color_name(!side).chars());
    let other_start = letters.map(|(old, new)| {
        if old.is_ascii_uppercase() {
            new.to_ascii_uppercase()
        } else {
            new.to_ascii_lowercase()
        }
    });
    other_start.chain(rest.chars()).collect()
}

/// Who must join before a game begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Invitation {
    /// By first seat.
    pub seats: ByColor<Invited>,
    pub expires_in: TimeSpan,
    /// How the colours are settled once all have joined.
    pub colors: Colors,
}

impl Invitation {
    pub const DEFAULT_WAIT: TimeSpan = TimeSpan::DAY;
    pub const LONGEST_WAIT: TimeSpan = TimeSpan::DAY.times(366);
}

/// Who is invited to a seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Invited {
    /// Its player needn't join.
    Nobody,
    /// The player who has its id or its token.
    Holder,
    /// The holder of its token, or the first player to come.
    Anyone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Colors {
    AsGiven,
    Random,
    /// The winner of a lot chooses.
    Lot,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub id: Option<String>,
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    pub strict: bool,
    pub takebacks: bool,
    /// Whether a rematch may be offered with no API key.
    pub rematch: bool,
    /// The first move number at which a draw may be offered.
    pub draw_from_move: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Timing {
    pub controls: ByColor<TimeControl>,
    pub start: ClockStart,
    /// Each player's holiday allowance.
    pub leave: TimeSpan,
}

impl Timing {
    /// Correspondence clocks start at once, or a game whose first move never comes would never end.
    pub fn new(controls: ByColor<TimeControl>) -> Self {
        let start = if controls.white.initial() >= TimeSpan::DAY {
            ClockStart::Now
        } else {
            ClockStart::FirstMove
        };
        Self {
            controls,
            start,
            leave: TimeSpan::ZERO,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum ClockStart {
    FirstMove,
    Now,
}
