//! The query parameters that filter a tenant's games.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::http::problem::Problem;
use crate::service::Progress;

/// Declares a query with every filter and these fields too. serde can't both flatten the filters
/// into it and refuse unknown parameters.
macro_rules! query_with_filters {
    ($name:ident { $($more:tt)* }) => {
        #[derive(Deserialize, IntoParams)]
        #[serde(deny_unknown_fields)]
        #[into_params(parameter_in = Query)]
        struct $name {
            /// A player's id.
            player: Option<String>,
            /// The `ref` given at creation.
            r#ref: Option<String>,
            /// One of the game's `labels`.
            label: Option<String>,
            /// A waiting game is ongoing too.
            #[param(value_type = Option<Status>, inline)]
            status: Option<AnyCase<Status>>,
            /// Whether `player` must join, move, seal or choose a colour.
            #[param(value_type = Option<bool>)]
            to_move: Option<AnyCase<Boolean>>,
            /// Whether `player` is to move, or has an offer to answer.
            #[param(value_type = Option<bool>)]
            needs_action: Option<AnyCase<Boolean>>,
            /// The id of `player`'s opponent.
            opponent: Option<String>,
            /// The colour that `player` has.
            #[param(value_type = Option<Color>, inline)]
            color: Option<AnyCase<Color>>,
            /// The result for `player`. Half a point is a draw.
            #[param(value_type = Option<OwnResult>, inline)]
            result: Option<AnyCase<OwnResult>>,
            /// Games created at this instant or later.
            #[param(format = DateTime)]
            since: Option<String>,
            /// Games created before this instant.
            #[param(format = DateTime)]
            until: Option<String>,
            $($more)*
        }

        impl PlayerQuery for $name {
            fn player_mut(&mut self) -> &mut Option<String> {
                &mut self.player
            }
        }

        impl $name {
            fn filter(&self) -> Result<Filter, Problem> {
                Ok(Filter {
                    player: self.player_filter()?,
                    reference: fields::short_text("ref", self.r#ref.as_deref())?,
                    label: fields::short_text("label", self.label.as_deref())?,
                    progress: self.status.map(|AnyCase(status)| status.into()),
                    since: fields::instant_in_query("since", self.since.as_deref())?,
                    until: fields::instant_in_query("until", self.until.as_deref())?,
                })
            }

            fn player_filter(&self) -> Result<Option<PlayerFilter>, Problem> {
                let Some(id) = fields::short_text("player", self.player.as_deref())? else {
                    refuse_without_player([
                        ("to_move", "true", self.to_move.is_some()),
                        ("needs_action", "true", self.needs_action.is_some()),
                        ("opponent", "U2", self.opponent.is_some()),
                        ("color", "white", self.color.is_some()),
                        ("result", "win", self.result.is_some()),
                    ])?;
                    return Ok(None);
                };
                Ok(Some(PlayerFilter {
                    id,
                    opponent: fields::short_text("opponent", self.opponent.as_deref())?,
                    color: self.color.map(|AnyCase(color)| color.into()),
                    result: self.result.map(|AnyCase(result)| result),
                    to_move: self.to_move.map(|AnyCase(value)| value.into()),
                    needs_action: self.needs_action.map(|AnyCase(value)| value.into()),
                }))
            }
        }
    };
}

pub(super) use query_with_filters;

/// Each parameter comes with an example of its value, and whether it was given.
pub fn refuse_without_player(parameters: [(&str, &str, bool); 5]) -> Result<(), Problem> {
    for (name, example, is_given) in parameters {
        if is_given {
            let detail = format!(
                "The query parameter {name} needs a player, as in ?player=U1&{name}={example}."
            );
            return Err(Problem::invalid(name, detail));
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Waiting,
    Ongoing,
    Finished,
}

impl From<Status> for Progress {
    fn from(status: Status) -> Self {
        match status {
            Status::Waiting => Self::Waiting,
            Status::Ongoing => Self::Ongoing,
            Status::Finished => Self::Finished,
        }
    }
}

/// Python, for one, puts `True` in a query.
#[derive(Clone, Copy, PartialEq, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum Boolean {
    True,
    False,
}

impl From<Boolean> for bool {
    fn from(value: Boolean) -> Self {
        value == Boolean::True
    }
}
