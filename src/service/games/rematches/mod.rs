//! Offering, answering and reading a game's rematch.
//!
//! The old game never changes, and the rematch's id is derived from its id. So an offer creates the
//! new game unless it is there, and of racing offers all but one find it made.

mod answering;
mod offering;
mod reply;

use std::sync::Arc;
use std::time::Duration;

use tokio::time::{sleep, timeout};

use super::allowances::Allowances;
use super::conditions::{ExpectedVersion, IdempotencyKey};
use super::first_version::FirstVersions;
use super::one_game::Games;
use super::records::Records;
use super::transaction::{Settle, Step, Transaction};
use crate::chess::ByColor;
use crate::game::{Actor, Audience, Refusal, RefusalKind, TimeSpan, messages};
use crate::id::GameId;
use crate::language::Message;
use crate::record::{Receipt, Record, Unreadable, Update};
use crate::service::access::{Caller, GameTokens, IdentitySource, Role};
use crate::service::shared::client::Client;
use crate::service::shared::draining::Draining;
use crate::service::shared::error::ServiceError;
use crate::service::shared::pool::Kind;
use crate::store::{RECHECK_INTERVAL, Topic};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RematchAction {
    /// The wait for a first move applies where the old game has none.
    Offer {
        first_move_within: Option<TimeSpan>,
    },
    Accept,
    Decline,
}

impl RematchAction {
    fn is_offer(self) -> bool {
        matches!(self, Self::Offer { .. })
    }
}

pub struct RematchCommand<'a> {
    /// The old game's, as are the caller's credential and the expected version.
    pub id: GameId,
    pub caller: &'a Caller,
    pub client: &'a Client,
    pub role: Role,
    pub key: Option<&'a IdempotencyKey>,
    /// An error means a bad body. It is reported only if the request turns out to be no replay.
    pub action: Result<RematchAction, Refusal>,
    pub expected_version: &'a ExpectedVersion,
}

/// A version of the new game, with the tokens that the caller may have there.
pub struct Rematch {
    pub update: Update,
    pub record: Arc<Record>,
    pub player_tokens: ByColor<Option<String>>,
    pub arbiter_token: Option<String>,
    pub audience: Audience,
    pub replayed: bool,
}

pub struct Rematches {
    pub records: Arc<Records>,
    pub games: Arc<Games>,
    pub first_versions: Arc<FirstVersions>,
    pub allowances: Arc<Allowances>,
    pub identity: Arc<IdentitySource>,
    pub tokens: Arc<GameTokens>,
    pub draining: Draining,
}

/// A request under way.
struct Rematching<'a> {
    rematches: &'a Rematches,
    records: &'a Records,
    caller: &'a Caller,
    old: Arc<Record>,
    /// Who the caller is in the old game.
    actor: Actor,
    new_id: GameId,
}

/// What the store holds under the new game's id.
enum Offered<'a> {
    Never,
    Deleted,
    Game(Box<Transaction<'a>>),
}

impl Rematches {
    pub async fn act(&self, command: RematchCommand<'_>) -> Result<Rematch, ServiceError> {
        let rematching = Rematching::new(self, command.id, command.caller, command.role).await?;
        let scope = command.caller.key_scope();
        // A key that was used on another of the old game's routes has its receipt in that game.
        if let Some(key) = command.key
            && self
                .records
                .find_replay(&rematching.old, key.receipt(&scope))
                .await?
                .is_some()
        {
            return Err(ServiceError::KeyReused);
        }

        // The receipt is kept in the new game, where the same scope would mean another caller.
        let receipt = command
            .key
            .map(|key| key.receipt(&format!("rematch {scope}")));
        loop {
            if let Step::Done(rematch) = rematching.attempt(&command, receipt).await? {
                return Ok(rematch);
            }
        }
    }

    /// The latest version of the rematch of the game with this id.
    pub async fn read(&self, id: GameId, caller: &Caller) -> Result<Rematch, ServiceError> {
        let rematching = Rematching::new(self, id, caller, Role::Participant).await?;
        let Offered::Game(new) = rematching.open().await? else {
            return Err(ServiceError::NoRematch.of_game(&rematching.old.game));
        };
        let latest = |record: &Record| {
            record
                .update_at(record.game.version)?
                .ok_or(Unreadable::Damaged)
        };
        let (pool, owner) = (&self.records.pool, Client::owner_of(&new.record));
        let update = pool
            .read_log(&owner, Kind::Read, &new.record, latest)
            .await?;
        rematching.reply(new.record, update).await
    }

    /// Whether the game's rematch had been made by the end of the wait.
    pub async fn wait(
        &self,
        id: GameId,
        caller: &Caller,
        wait: Duration,
    ) -> Result<bool, ServiceError> {
        let Rematching { old, new_id, .. } =
            Rematching::new(self, id, caller, Role::Participant).await?;
        let store = &self.records.store;
        let mut watch = store.watch(Topic::game(old.tenant().unwrap_or_default(), new_id));

        let mut time_is_up = std::pin::pin!(sleep(wait));
        while store.load(new_id).await?.is_none() {
            tokio::select! {
                _ = timeout(RECHECK_INTERVAL, watch.woken()) => {}
                () = &mut time_is_up => return Ok(false),
                () = self.draining.until_begun() => return Ok(false),
            }
        }
        Ok(true)
    }
}

impl<'a> Rematching<'a> {
    async fn new(
        rematches: &'a Rematches,
        id: GameId,
        caller: &'a Caller,
        role: Role,
    ) -> Result<Self, ServiceError> {
        let (old, actor) = rematches.games.read_as(id, caller, role).await?;
        Ok(Self {
            rematches,
            records: &rematches.records,
            caller,
            old,
            actor,
            new_id: rematches.identity.get().await?.rematch_id(id),
        })
    }

    /// The new game as it stands, with any expiry committed.
    async fn open(&self) -> Result<Offered<'a>, ServiceError> {
        if self.records.store.load(self.new_id).await?.is_none() {
            return Ok(Offered::Never);
        }
        let mut new = match Transaction::open(self.records, self.new_id).await {
            Err(ServiceError::GameNotFound) => return Ok(Offered::Deleted),
            opened => opened?,
        };
        new.settle(self.records.clock.now().await?, Settle::ForReading)
            .await?;
        Ok(Offered::Game(Box::new(new)))
    }

    async fn attempt(
        &self,
        command: &RematchCommand<'_>,
        receipt: Option<Receipt>,
    ) -> Result<Step<Rematch>, ServiceError> {
        let offered = self.open().await?;
        if let (Offered::Game(new), Some(receipt)) = (&offered, receipt)
            && let Some(replay) = self.records.find_replay(&new.record, receipt).await?
        {
            let rematch = self.replay(new.record.clone(), replay).await?;
            return Ok(Step::Done(rematch));
        }

        let action = command.action.clone()?;
        if !command.expected_version.matches(self.old.etag) {
            return Err(self.refused(Refusal::outdated()));
        }
        if action.is_offer() {
            self.require_rematch_possible().await?;
        }
        match (offered, action) {
            (Offered::Never, RematchAction::Offer { first_move_within }) => {
                self.create(command.client, first_move_within, receipt)
                    .await
            }
            (Offered::Never, _) => {
                Err(self.refusal(RefusalKind::NoOffer, messages::rematch_not_offered()))
            }
            (Offered::Deleted, _) => {
                Err(self.refusal(RefusalKind::TooLate, messages::rematch_deleted()))
            }
            (Offered::Game(new), _) => self.answer(*new, action, receipt).await,
        }
    }

    fn refusal(&self, kind: RefusalKind, message: Message) -> ServiceError {
        self.refused(kind.because(message))
    }

    /// A refusal carries the old game, since that is the one in the request's path.
    fn refused(&self, refusal: Refusal) -> ServiceError {
        ServiceError::refused_by(self.old.clone(), refusal)
    }
}
