//! Creating games.
//!
//! With an idempotency key, a game's id is derived from the key, so a repeat finds the same game.

use std::sync::Arc;

use super::allowances::Allowances;
use super::conditions::IdempotencyKey;
use super::first_version::{FirstVersions, NewGame, forget_imported_moves};
use super::records::Records;
use super::spec::GameSpec;
use crate::id::GameId;
use crate::record::{Receipt, Record, Replay, Update};
use crate::service::access::{Caller, Credential, GameTokens, IdentitySource, Permissions, Tokens};
use crate::service::shared::client::Client;
use crate::service::shared::error::ServiceError;
use crate::store::Committed;

/// With no API key, the idempotency key is all that guards a new game's tokens.
const MIN_ANONYMOUS_KEY_LENGTH: usize = 32;

pub struct Creation {
    pub records: Arc<Records>,
    pub first_versions: Arc<FirstVersions>,
    pub allowances: Arc<Allowances>,
    pub identity: Arc<IdentitySource>,
    pub permissions: Arc<Permissions>,
    pub tokens: Arc<GameTokens>,
}

/// A caller who may create games.
pub struct Creator {
    pub(super) creation: Arc<Creation>,
    pub(super) client: Client,
    key: Option<IdempotencyKey>,
}

pub struct Created {
    /// The game's first version.
    pub update: Update,
    pub record: Arc<Record>,
    pub tokens: Tokens,
    pub replayed: bool,
}

impl Creation {
    /// While no API key is configured, anyone may create games.
    pub fn creator(
        self: &Arc<Self>,
        caller: &Caller,
        client: Client,
    ) -> Result<Creator, ServiceError> {
        let is_anonymous = matches!(caller.credential, Credential::None);
        let client = if is_anonymous && self.records.policy.serves(None) {
            client
        } else {
            Client::tenant(self.permissions.tenant(caller)?)
        };
        Ok(Creator {
            creation: self.clone(),
            client,
            key: None,
        })
    }
}

impl Creator {
    pub fn with_key(self, key: Option<IdempotencyKey>) -> Result<Self, ServiceError> {
        if let Some(key) = &key
            && self.client.tenant_name().is_none()
            && String::from_utf8_lossy(&key.key).chars().count() < MIN_ANONYMOUS_KEY_LENGTH
        {
            return Err(ServiceError::KeyTooShort {
                min_length: MIN_ANONYMOUS_KEY_LENGTH,
            });
        }
        Ok(Self { key, ..self })
    }

    /// The first game that an earlier request with this key made, if there was one.
    pub async fn find_earlier(&self) -> Result<Option<Created>, ServiceError> {
        if self.key.is_none() {
            return Ok(None);
        }
        let id = self.game_id(0).await?;
        let stored = self.creation.records.store.load(id).await?;
        if stored.is_none() {
            return Ok(None);
        }
        let record = self.creation.records.cache.refresh(id, stored)?;
        Ok(Some(self.replay(record).await?))
    }

    pub async fn create(&self, spec: GameSpec) -> Result<Created, ServiceError> {
        let game = NewGame::unplayed(spec.draw_lots());
        self.creation
            .allowances
            .spend_on_games(&self.client, &[&game])
            .await?;
        self.create_nth(0, game).await
    }

    /// Creates the request's `index`th game, or finds that an earlier request with its key did.
    pub(super) async fn create_nth(
        &self,
        index: u32,
        game: NewGame,
    ) -> Result<Created, ServiceError> {
        let id = self.game_id(index).await?;
        let first = self
            .creation
            .first_versions
            .make(&self.client, id, game, self.receipt())
            .await?;
        let cache = &self.creation.records.cache;
        match self.creation.records.store.commit(first.commit).await? {
            Committed::Done => {
                let record = Arc::new(first.record);
                cache.insert(&record);
                self.with_tokens(record, first.update).await
            }
            Committed::Conflict(stored) => self.replay(cache.refresh(id, stored)?).await,
        }
    }

    fn receipt(&self) -> Option<Receipt> {
        self.key.as_ref().map(|key| key.receipt("creator"))
    }

    async fn game_id(&self, index: u32) -> Result<GameId, ServiceError> {
        let Some(key) = &self.key else {
            return Ok(GameId(rand::random()));
        };
        let tenant = self.client.tenant_name().unwrap_or_default();
        let identity = self.creation.identity.get().await?;
        Ok(identity.game_id(tenant, &key.key, index))
    }

    /// Answers as the request that created `record` was answered, if that was this request.
    async fn replay(&self, record: Arc<Record>) -> Result<Created, ServiceError> {
        let receipt = self.receipt().ok_or(ServiceError::KeyReused)?;
        let Some(Replay::Done(mut update)) =
            self.creation.records.find_replay(&record, receipt).await?
        else {
            return Err(ServiceError::KeyReused);
        };
        self.creation.records.until_durable(&record).await?;
        forget_imported_moves(&mut update);
        let created = self.with_tokens(record, *update).await?;
        Ok(Created {
            replayed: true,
            ..created
        })
    }

    async fn with_tokens(
        &self,
        record: Arc<Record>,
        update: Update,
    ) -> Result<Created, ServiceError> {
        let tokens = self.creation.tokens.first(&record, &update.game).await?;
        Ok(Created {
            update,
            record,
            tokens,
            replayed: false,
        })
    }
}
