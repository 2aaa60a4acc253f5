//! Which games a listing asks for.

use serde::Deserialize;
use utoipa::ToSchema;

use super::lists::{ListedBy, Progress};
use crate::chess::{Color, Score};
use crate::game::{Game, Moment};
use crate::record::Record;

#[derive(Clone, Debug, Default)]
pub struct Filter {
    pub player: Option<PlayerFilter>,
    pub reference: Option<String>,
    pub label: Option<String>,
    pub progress: Option<Progress>,
    /// The earliest time of creation.
    pub since: Option<Moment>,
    /// The first time of creation that is too late.
    pub until: Option<Moment>,
}

/// One player's games, as that player sees them.
#[derive(Clone, Debug, Default)]
pub struct PlayerFilter {
    pub id: String,
    pub opponent: Option<String>,
    pub color: Option<Color>,
    pub result: Option<OwnResult>,
    /// Whether they must join, move, seal or choose a colour.
    pub to_move: Option<bool>,
    /// Whether they are to move, or have an offer to answer.
    pub needs_action: Option<bool>,
}

/// A result by the points that it gave one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum OwnResult {
    Win,
    Loss,
    Draw,
}

impl Filter {
    /// The record decides, since a list entry may be out of date. The entry alone decides on `since` and `until`.
    pub(super) fn matches(&self, tenant: &str, record: &Record) -> bool {
        let game = &record.game;
        record.tenant() == Some(tenant)
            && self
                .player
                .as_ref()
                .is_none_or(|player| player.matches(game))
            && (self.reference.is_none() || game.setup.reference == self.reference)
            && self
                .label
                .as_ref()
                .is_none_or(|label| game.setup.labels.contains(label))
            && self
                .progress
                .is_none_or(|progress| Progress::of(record).contains(&progress))
    }

    /// The lists that each hold every match.
    pub(super) fn listed_by(&self) -> Vec<ListedBy<'_>> {
        let mut lists = Vec::new();
        if let Some(player) = &self.player {
            lists.push(ListedBy::Player(&player.id));
            lists.extend(player.opponent.as_deref().map(ListedBy::Player));
        }
        lists.extend(self.reference.as_deref().map(ListedBy::Reference));
        lists.extend(self.label.as_deref().map(ListedBy::Label));
        if lists.is_empty() {
            lists.push(ListedBy::Tenant);
        }
        lists
    }

    /// The progress that a match can have.
    pub(super) fn possible_progress(&self) -> Vec<Progress> {
        let implied = self.player.as_ref().and_then(PlayerFilter::progress);
        match self.progress.or(implied) {
            Some(progress) => vec![progress],
            None => vec![Progress::Ongoing, Progress::Finished],
        }
    }
}

impl PlayerFilter {
    fn matches(&self, game: &Game) -> bool {
        // Two colours, for one who has both seats.
        let mut colors = game.colors_of(&self.id);
        colors.retain(|&color| self.matches_seat(game, color));

        let must_move = |&color: &Color| game.awaited() == Some(color) || game.must_join(color);
        let is_to_move = colors.iter().any(must_move);
        let has_offer = colors.iter().any(|&color| game.has_offer_to_answer(color));
        !colors.is_empty()
            && self.to_move.is_none_or(|wanted| wanted == is_to_move)
            && self
                .needs_action
                .is_none_or(|wanted| wanted == (is_to_move || has_offer))
    }

    fn matches_seat(&self, game: &Game, color: Color) -> bool {
        self.color.is_none_or(|wanted| wanted == color)
            && (self.opponent.is_none() || game.player(!color).id == self.opponent)
            && (self.result.is_none() || OwnResult::of(game, color) == self.result)
    }

    fn progress(&self) -> Option<Progress> {
        if self.to_move == Some(true) || self.needs_action == Some(true) {
            Some(Progress::Ongoing)
        } else {
            self.result.map(|_| Progress::Finished)
        }
    }
}

impl OwnResult {
    fn of(game: &Game, color: Color) -> Option<Self> {
        match game.outcome()?.score {
            Score::Win(winner) if winner == color => Some(Self::Win),
            Score::Draw => Some(Self::Draw),
            Score::HalfPoint(scorer) if scorer == color => Some(Self::Draw),
            Score::Win(_) | Score::HalfPoint(_) | Score::BothLose => Some(Self::Loss),
            Score::Unscored => None,
        }
    }
}
