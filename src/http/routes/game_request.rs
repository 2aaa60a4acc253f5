//! The body of a request to create a game.

use std::collections::BTreeMap;

use serde::Deserialize;
use utoipa::ToSchema;

use super::tags;
use crate::chess::{ByColor, Color, Position, Variant};
use crate::game::{
    ClockStart, Colors, Invitation, Invited, MAX_LAG_ALLOWANCE, MAX_REMINDERS, Player, Refusal,
    Rules, TimeControl, TimeSpan, Timing, Visibility,
};
use crate::http::extract::body::Object;
use crate::http::extract::fields;
use crate::http::problem::{Code, Problem};
use crate::http::wire::{AnyCase, Invite, schema};
use crate::language::Language;
use crate::notation::fen;
use crate::service::{GameSpec, StartPosition};

const MAX_LABELS: usize = 8;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct GameRequest {
    #[schema(value_type = Option<PlayerFields>)]
    white: Option<Object<PlayerFields>>,
    #[schema(value_type = Option<PlayerFields>)]
    black: Option<Object<PlayerFields>>,
    #[schema(schema_with = schema::closed::<Colors>)]
    colors: Option<AnyCase<Colors>>,
    /// The caller's own reference, such as a channel, to find the game by.
    #[schema(min_length = 1, max_length = 200)]
    r#ref: Option<String>,
    /// The caller's own labels, such as a tournament, to list the game by.
    #[schema(max_items = 8)]
    labels: Option<Vec<String>>,
    /// PGN tags, such as `Event` and `Round`. One that is written from the game itself is refused.
    #[schema(value_type = Option<BTreeMap<String, String>>)]
    tags: Option<BTreeMap<String, Option<String>>>,
    #[schema(schema_with = schema::closed::<Invite>)]
    invite: Option<AnyCase<Invite>>,
    /// How long those who are invited have to join: `24h` by default, and a year at most.
    expires_in: Option<String>,
    /// The game waits until this instant, which must be within a year.
    #[schema(format = DateTime)]
    starts_at: Option<String>,
    #[schema(schema_with = schema::closed::<Variant>)]
    variant: Option<AnyCase<Variant>>,
    /// 518 is the standard position. With neither this nor `fen`, one is drawn at random.
    #[schema(maximum = 959)]
    chess960_position: Option<u32>,
    fen: Option<String>,
    /// `10m`, `5m+3s`, `5+3`, `5m delay 3s`, `40/90m+30s:30m+30s`, `10/50d` or `3d/move`.
    /// Also `1/2+0`, `0+5`, `G/90;d5`, `25'+10"` and `10 moves in 40 days`. Absent: untimed.
    time_control: Option<String>,
    /// Black's control, where it differs.
    black_time_control: Option<String>,
    #[schema(schema_with = schema::closed::<ClockStart>)]
    clock_start: Option<AnyCase<ClockStart>>,
    /// Each player's holiday allowance, such as `30d`.
    leave: Option<String>,
    /// How long each player has for their first move, such as `30s`. Absent: no limit.
    first_move_within: Option<String>,
    /// The longest that a clock may run on one turn, such as `40d`. Past it the flag falls.
    max_per_move: Option<String>,
    /// The most travel time that is forgiven on one move, up to `5s`. See a move's `think_time`.
    lag_allowance: Option<String>,
    /// A `low_time` event is made when a running clock passes each of these, such as `24h`.
    #[schema(max_items = 4)]
    remind_before: Option<Vec<String>>,
    #[schema(schema_with = schema::closed::<Language>)]
    language: Option<AnyCase<Language>>,
    #[schema(value_type = Option<RulesFields>)]
    rules: Option<Object<RulesFields>>,
    #[schema(schema_with = schema::closed::<Visibility>)]
    visibility: Option<AnyCase<Visibility>>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = PlayerRequest)]
struct PlayerFields {
    /// The caller's own user id.
    #[schema(min_length = 1, max_length = 200)]
    id: Option<String>,
    #[schema(max_length = 200)]
    name: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = RulesRequest)]
struct RulesFields {
    /// FIDE's tournament rules, in place of the rules as people play them.
    strict: Option<bool>,
    takebacks: Option<bool>,
    /// Whether a token or a player key may offer a rematch. An API key always may.
    rematch: Option<bool>,
    /// No draw may be offered before this move number. Claims are unaffected.
    #[schema(minimum = 1)]
    draw_from_move: Option<u32>,
}

impl GameRequest {
    pub fn spec(&self) -> Result<GameSpec, Problem> {
        self.read()
            .map_err(|problem| problem.of_game_in(self.language()))
    }

    fn language(&self) -> Language {
        self.language
            .map(|AnyCase(language)| language)
            .unwrap_or_default()
    }

    fn read(&self) -> Result<GameSpec, Problem> {
        let start = self.start()?;
        let timing = self.timing()?;
        let players = ByColor {
            white: player("white", &self.white)?,
            black: player("black", &self.black)?,
        };
        Ok(GameSpec {
            start,
            timing,
            invitation: self.invitation(&players)?,
            players,
            colors: self.colors(),
            labels: self.labels()?,
            tags: match &self.tags {
                Some(given) => tags::read(given)?,
                None => Vec::new(),
            },
            reference: fields::short_text("ref", self.r#ref.as_deref())?,
            language: self.language(),
            rules: self.rules()?,
            visibility: self
                .visibility
                .map(|AnyCase(visibility)| visibility)
                .unwrap_or_default(),
            first_move_within: fields::duration_above_zero(
                "first_move_within",
                self.first_move_within.as_deref(),
            )?,
            starts_at: fields::instant("starts_at", self.starts_at.as_deref())?,
            max_per_move: fields::duration_above_zero(
                "max_per_move",
                self.max_per_move.as_deref(),
            )?,
            lag_allowance: self.lag_allowance()?,
            remind_before: self.remind_before()?,
        })
    }

    fn colors(&self) -> Colors {
        self.colors
            .map_or(Colors::AsGiven, |AnyCase(colors)| colors)
    }

    fn invitation(&self, players: &ByColor<Player>) -> Result<Option<Invitation>, Refusal> {
        let refuse = |detail| Refusal::invalid("expires_in", detail);
        let expires_in = fields::duration_above_zero("expires_in", self.expires_in.as_deref())?;
        if expires_in.is_some_and(|wait| wait > Invitation::LONGEST_WAIT) {
            return Err(refuse("The field expires_in may be a year at most."));
        }
        let Some(AnyCase(invite)) = self.invite else {
            if expires_in.is_some() {
                return Err(refuse(
                    "The field expires_in needs invite, such as \"black\".",
                ));
            }
            return Ok(None);
        };

        let invited = |color: Color| match players[color].id {
            _ if !invite.includes(color) => Invited::Nobody,
            Some(_) => Invited::Holder,
            None => Invited::Anyone,
        };
        Ok(Some(Invitation {
            seats: ByColor::from_fn(invited),
            expires_in: expires_in.unwrap_or(Invitation::DEFAULT_WAIT),
            colors: self.colors(),
        }))
    }

    fn labels(&self) -> Result<Vec<String>, Refusal> {
        let texts = self.labels.as_deref().unwrap_or_default();
        if texts.len() > MAX_LABELS {
            let detail = format!("A game may have {MAX_LABELS} labels at most.");
            return Err(Refusal::invalid("labels", detail));
        }

        let mut labels = Vec::new();
        for (index, text) in texts.iter().enumerate() {
            if let Some(label) = fields::short_text(&format!("labels[{index}]"), Some(text))?
                && !labels.contains(&label)
            {
                labels.push(label);
            }
        }
        Ok(labels)
    }

    fn lag_allowance(&self) -> Result<TimeSpan, Refusal> {
        let allowance =
            fields::duration("lag_allowance", self.lag_allowance.as_deref())?.unwrap_or_default();
        if allowance > MAX_LAG_ALLOWANCE {
            let detail = format!(
                "The field lag_allowance may be {MAX_LAG_ALLOWANCE} at most, such as 500ms."
            );
            return Err(Refusal::invalid("lag_allowance", detail));
        }
        Ok(allowance)
    }

    fn remind_before(&self) -> Result<Vec<TimeSpan>, Refusal> {
        let texts = self.remind_before.as_deref().unwrap_or_default();
        if texts.len() > MAX_REMINDERS {
            let detail =
                format!("The field remind_before may hold {MAX_REMINDERS} durations at most.");
            return Err(Refusal::invalid("remind_before", detail));
        }

        let mut marks = Vec::new();
        for text in texts {
            if let Some(mark) = fields::duration_above_zero("remind_before", Some(text))?
                && !marks.contains(&mark)
            {
                marks.push(mark);
            }
        }
        Ok(marks)
    }

    fn rules(&self) -> Result<Rules, Refusal> {
        let Some(Object(rules)) = &self.rules else {
            return Ok(Rules::default());
        };
        if rules.draw_from_move == Some(0) {
            let detail = "The field rules.draw_from_move must be a move number, such as 30.";
            return Err(Refusal::invalid("rules.draw_from_move", detail));
        }
        Ok(Rules {
            strict: rules.strict.unwrap_or(false),
            takebacks: rules.takebacks.unwrap_or(false),
            rematch: rules.rematch.unwrap_or(false),
            draw_from_move: rules.draw_from_move,
        })
    }

    fn start(&self) -> Result<StartPosition, Problem> {
        let refuse = |detail| Problem::invalid("chess960_position", detail);
        let variant = self
            .variant
            .map(|AnyCase(variant)| variant)
            .unwrap_or_default();
        let position = match (variant, &self.fen, self.chess960_position) {
            (Variant::Standard, _, Some(_)) => {
                return Err(refuse(
                    "The field chess960_position needs \"variant\": \"chess960\".",
                ));
            }
            (_, Some(_), Some(_)) => {
                return Err(refuse(
                    "Give either fen or chess960_position, and not both.",
                ));
            }
            (_, Some(text), None) => fen::read(text, variant).map_err(|fault| {
                Problem::new(Code::InvalidFen, fault.message()).with_field("fen")
            })?,
            (Variant::Standard, None, None) => Position::standard(),
            (Variant::Chess960, None, None) => return Ok(StartPosition::RandomChess960),
            (Variant::Chess960, None, Some(number)) => Position::chess960(number)
                .ok_or_else(|| refuse("The field chess960_position must be from 0 to 959."))?,
        };
        Ok(StartPosition::Given(position))
    }

    fn timing(&self) -> Result<Option<Timing>, Refusal> {
        let white = time_control("time_control", self.time_control.as_deref())?;
        let black = time_control("black_time_control", self.black_time_control.as_deref())?;
        let leave = fields::duration("leave", self.leave.as_deref())?;
        let Some(white) = white else {
            self.refuse_clock_settings()?;
            return Ok(None);
        };

        let black = black.unwrap_or_else(|| white.clone());
        let mut timing = Timing::new(ByColor { white, black });
        timing.leave = leave.unwrap_or_default();
        if let Some(AnyCase(start)) = self.clock_start {
            timing.start = start;
        }
        Ok(Some(timing))
    }

    /// For a game with no time control.
    fn refuse_clock_settings(&self) -> Result<(), Refusal> {
        let settings = [
            ("black_time_control", self.black_time_control.is_some()),
            ("clock_start", self.clock_start.is_some()),
            ("leave", self.leave.is_some()),
            ("max_per_move", self.max_per_move.is_some()),
            ("lag_allowance", self.lag_allowance.is_some()),
            (
                "remind_before",
                self.remind_before
                    .as_ref()
                    .is_some_and(|marks| !marks.is_empty()),
            ),
        ];
        for (field, is_given) in settings {
            if is_given {
                let detail =
                    format!("The field {field} needs a time_control, such as \"3d/move\".");
                return Err(Refusal::invalid(field, detail));
            }
        }
        Ok(())
    }
}

fn time_control(field: &str, text: Option<&str>) -> Result<Option<TimeControl>, Refusal> {
    text.map(str::parse::<TimeControl>)
        .transpose()
        .map_err(|advice| Refusal::invalid(field, advice))
}

fn player(side: &str, given: &Option<Object<PlayerFields>>) -> Result<Player, Refusal> {
    let Some(Object(player)) = given else {
        return Ok(Player::default());
    };
    let name = player.name.as_deref().filter(|name| !name.is_empty());
    Ok(Player {
        name: fields::name(&format!("{side}.name"), name)?,
        id: fields::short_text(&format!("{side}.id"), player.id.as_deref())?,
    })
}
