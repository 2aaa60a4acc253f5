//! An Update on the wire.

use serde::Serialize;
use utoipa::ToSchema;

use super::event::Event;
use super::game::Game;
use super::include::Include;
use super::schema;
use super::text::Text;
use super::view::View;
use crate::game::{Moment, Past};
use crate::record::{self, Record, Unreadable, UpdateRef};

/// One change, and the game after it: the reply to every action, and what streams and webhooks carry.
#[derive(Serialize, ToSchema)]
pub struct Update<'a> {
    pub game: Game<'a>,
    pub events: Vec<Event<'a>>,
    /// Only in the reply to a join with `new_token`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub token: Option<&'a str>,
}

impl<'a> Update<'a> {
    /// `record` must have the Update in its log.
    pub fn of(
        record: &Record,
        update: impl Into<UpdateRef<'a>>,
        view: View,
    ) -> Result<Self, Unreadable> {
        let update = update.into();
        let past = view.past(record, update.game.version)?;
        Ok(Self::new(update, view, &past))
    }

    /// `past` is what [`View::past`] gives for this version.
    pub fn new(update: impl Into<UpdateRef<'a>>, view: View, past: &Past) -> Self {
        let UpdateRef {
            id,
            etag,
            game,
            events,
        } = update.into();
        let wording = view.wording(game);
        let events: Vec<_> = events
            .iter()
            .map(|applied| Event::new(applied, view, wording))
            .collect();
        // A move's event has written it out already.
        let last_move = events.last().and_then(|event| event.r#move.clone());
        Self {
            game: Game::with_last_move(id, etag, game, view, past, last_move),
            events,
            token: None,
        }
    }
}

/// What a webhook is sent.
#[derive(Serialize, ToSchema)]
pub struct WebhookEvent<'a> {
    #[schema(schema_with = schema::open::<WebhookEventType>)]
    r#type: WebhookEventType,
    /// When the change was made.
    #[schema(value_type = String, format = DateTime)]
    timestamp: Text<Moment>,
    data: Update<'a>,
}

#[derive(Serialize, ToSchema)]
enum WebhookEventType {
    #[serde(rename = "game.updated")]
    GameUpdated,
}

impl<'a> WebhookEvent<'a> {
    pub fn new(update: &'a record::Update) -> Self {
        Self {
            r#type: WebhookEventType::GameUpdated,
            timestamp: Text(update.game.updated_at),
            data: Update::new(
                update,
                View::of_participant(Include::default(), None),
                &Past::default(),
            ),
        }
    }
}
