//! Events on the wire.

use serde::Serialize;
use utoipa::ToSchema;

use super::enums::{By, Color};
use super::moves::Move;
use super::outcome::Outcome;
use super::schema;
use super::text::Text;
use super::view::View;
use crate::chess::Square;
use crate::game::{self, AppliedEvent, ClockSide, Fact, Moment, OfferKind, Played};
use crate::language::Wording;

/// Something that happened. Fields past `text` are there where they apply.
#[derive(Serialize, ToSchema)]
pub struct Event<'a> {
    version: u32,
    #[schema(value_type = String, format = DateTime)]
    at: Text<Moment>,
    #[schema(schema_with = schema::open::<EventType>)]
    r#type: EventType,
    #[schema(schema_with = schema::open::<By>)]
    by: By,
    /// One sentence that a bot can post, in the language of the reply. It never holds a user's text.
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(super) r#move: Option<Move>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    outcome: Option<Outcome>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = schema::closed::<Color>)]
    color: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    duration_ms: Option<i64>,
    /// What the player had left when they were reminded.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    remaining_ms: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, nullable = false)]
    square: Option<Text<Square>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(schema_with = schema::open::<ClockSide>)]
    side: Option<ClockSide>,
    /// How many half-moves were taken back.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime, nullable = false)]
    resume_at: Option<Text<Moment>>,
    /// The end that a player named for their leave.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<String>, format = DateTime, nullable = false)]
    until: Option<Text<Moment>>,
    /// The arbiter's own words on a ruling, or a player's on a move. Never for a spectator.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    note: Option<&'a str>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum EventType {
    Created,
    ColorChosen,
    Moved,
    DrawOffered,
    DrawDeclined,
    ClaimRejected,
    TakebackOffered,
    TakebackDeclined,
    TakenBack,
    Touched,
    Adjusted,
    AdjournmentOffered,
    AdjournmentDeclined,
    SealingStarted,
    MoveSealed,
    ReadyToResume,
    Paused,
    Resumed,
    LeaveStarted,
    LeaveEnded,
    Warned,
    TimeAdded,
    TimeRemoved,
    ClockPlaced,
    Finished,
    OutcomeAmended,
    LeaveAdded,
    LowTime,
    PlayerRenamed,
    PlayerErased,
    Joined,
    Began,
    Reopened,
}

impl<'a> Event<'a> {
    pub fn new(applied: &'a AppliedEvent, view: View, wording: Wording) -> Self {
        let outcome_of = |outcome| {
            let text = wording.word(&applied.message_for(outcome));
            Outcome::new(outcome, text, applied.at)
        };
        let played = applied.played.as_ref();
        let texts = played.map(Played::texts);
        let mut event = Self {
            version: applied.version,
            at: Text(applied.at),
            r#type: event_type(&applied.event.fact),
            by: applied.event.by.into(),
            text: wording.word(&applied.message_with(texts)),
            r#move: played
                .zip(texts)
                .map(|(played, texts)| Move::with_texts(played, texts, view.include)),
            outcome: None,
            color: None,
            duration_ms: None,
            remaining_ms: None,
            square: None,
            side: None,
            plies: None,
            resume_at: None,
            until: None,
            note: view.audience.confide(applied.event.note.as_deref()),
        };
        match applied.event.fact {
            Fact::Finished(outcome) | Fact::OutcomeAmended(outcome) => {
                event.outcome = Some(outcome_of(outcome))
            }
            Fact::ColorChosen(color)
            | Fact::ReadyToResume(color)
            | Fact::LeaveStarted(color)
            | Fact::LeaveEnded(color)
            | Fact::PlayerRenamed(color)
            | Fact::PlayerErased(color)
            | Fact::Warned(color) => event.color = Some(color.into()),
            Fact::TimeAdded(color, time)
            | Fact::TimeRemoved(color, time)
            | Fact::LeaveAdded(color, time) => {
                event.color = Some(color.into());
                event.duration_ms = Some(time.0);
            }
            Fact::OutageCredited { color, clock, wait } => {
                event.color = Some(color.into());
                event.duration_ms = Some(if clock.0 > 0 { clock.0 } else { wait.0 });
            }
            Fact::LowTime { color, remaining } => {
                event.color = Some(color.into());
                event.remaining_ms = Some(remaining.0);
            }
            Fact::LeaveStartedUntil(color, _) => {
                event.color = Some(color.into());
                event.until = applied.leave_ends_at.map(Text);
            }
            Fact::NoShow(color) => {
                event.color = Some(color.into());
                event.outcome = Some(outcome_of(game::Outcome::NO_SHOW));
            }
            Fact::Touched(square) | Fact::Adjusted(square) => event.square = Some(Text(square)),
            Fact::ClockPlaced(side) => event.side = Some(side),
            Fact::TakenBack(ref undo) => event.plies = Some(undo.plies),
            Fact::Reopened {
                ref undo,
                resume_at,
            } => {
                event.plies = Some(undo.plies);
                event.resume_at = resume_at.map(Text);
            }
            Fact::Offered { resume_at, .. } | Fact::Paused { resume_at } => {
                event.resume_at = resume_at.map(Text)
            }
            Fact::SealingStarted { resume_at } => event.resume_at = Some(Text(resume_at)),
            Fact::Created
            | Fact::Joined { .. }
            | Fact::Began { .. }
            | Fact::Moved { .. }
            | Fact::Declined(_)
            | Fact::ClaimRejected
            | Fact::MoveSealed
            | Fact::Resumed => {}
        }
        event
    }
}

fn event_type(fact: &Fact) -> EventType {
    match fact {
        Fact::Created => EventType::Created,
        Fact::Joined { .. } => EventType::Joined,
        Fact::Began { .. } => EventType::Began,
        Fact::ColorChosen(_) => EventType::ColorChosen,
        Fact::Moved { .. } => EventType::Moved,
        Fact::Offered {
            kind: OfferKind::Draw,
            ..
        } => EventType::DrawOffered,
        Fact::Offered {
            kind: OfferKind::Takeback,
            ..
        } => EventType::TakebackOffered,
        Fact::Offered {
            kind: OfferKind::Adjournment,
            ..
        } => EventType::AdjournmentOffered,
        Fact::Declined(OfferKind::Draw) => EventType::DrawDeclined,
        Fact::Declined(OfferKind::Takeback) => EventType::TakebackDeclined,
        Fact::Declined(OfferKind::Adjournment) => EventType::AdjournmentDeclined,
        Fact::ClaimRejected => EventType::ClaimRejected,
        Fact::TakenBack(_) => EventType::TakenBack,
        Fact::Touched(_) => EventType::Touched,
        Fact::Adjusted(_) => EventType::Adjusted,
        Fact::SealingStarted { .. } => EventType::SealingStarted,
        Fact::MoveSealed => EventType::MoveSealed,
        Fact::ReadyToResume(_) => EventType::ReadyToResume,
        Fact::Paused { .. } => EventType::Paused,
        Fact::Resumed => EventType::Resumed,
        Fact::LeaveAdded(..) => EventType::LeaveAdded,
        Fact::LeaveStarted(_) | Fact::LeaveStartedUntil(..) => EventType::LeaveStarted,
        Fact::LeaveEnded(_) => EventType::LeaveEnded,
        Fact::PlayerRenamed(_) => EventType::PlayerRenamed,
        Fact::PlayerErased(_) => EventType::PlayerErased,
        Fact::Warned(_) => EventType::Warned,
        Fact::LowTime { .. } => EventType::LowTime,
        Fact::TimeAdded(..) | Fact::OutageCredited { .. } => EventType::TimeAdded,
        Fact::TimeRemoved(..) => EventType::TimeRemoved,
        Fact::ClockPlaced(_) => EventType::ClockPlaced,
        Fact::Finished(_) | Fact::NoShow(_) => EventType::Finished,
        Fact::OutcomeAmended(_) => EventType::OutcomeAmended,
        Fact::Reopened { .. } => EventType::Reopened,
    }
}
