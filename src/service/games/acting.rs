//! Carrying out a player's or the arbiter's action.

use std::sync::Arc;

use super::allowances::Allowances;
use super::commits::Cause;
use super::conditions::{ExpectedVersion, IdempotencyKey};
use super::findings::Findings;
use super::records::Records;
use super::token_renewal::TokenRenewal;
use super::transaction::{Settle, Step, Transaction};
use crate::game::{
    self, Action, ActionRequest, Actor, AppliedEvent, Decided, ExpectedPosition, Moment, Refusal,
    Undecided,
};
use crate::id::GameId;
use crate::language::Language;
use crate::record::{Receipt, Record, Replay, Unreadable, Update, UpdateRef};
use crate::service::access::{Caller, Permissions, Role};
use crate::service::shared::client::Client;
use crate::service::shared::error::ServiceError;
use crate::service::shared::pool::Kind;
use crate::service::shared::threads::{Purpose, Turn, Turns};
use crate::store::LARGE_RECORD_BYTES;

const REMEMBERED_REFUSALS: usize = 16;
/// One conflict is usual, where another instance made the last move.
const CONFLICTS_IN_A_CROWD: u32 = 2;

/// A request to act on a game.
pub struct Command<'a> {
    pub id: GameId,
    pub caller: &'a Caller,
    pub client: &'a Client,
    pub role: Role,
    pub key: Option<&'a IdempotencyKey>,
    /// Whether the action is to replace the seat's token that the caller has sent.
    pub renews_token: bool,
    /// The action, given the game's language. It is read late, as a replay outranks a bad body.
    pub action: &'a dyn Fn(Language) -> Result<Action, Refusal>,
    pub expected: ExpectedPosition,
    pub expected_version: &'a ExpectedVersion,
}

pub struct Acted {
    pub change: Change,
    /// The game as it is now, which may be later than a change that is replayed.
    pub record: Arc<Record>,
    pub actor: Actor,
    /// The token that has replaced the caller's.
    pub token: Option<String>,
}

pub enum Change {
    /// By these events, which have led to the record's present version.
    Made(Vec<AppliedEvent>),
    Replayed(Box<Update>),
}

impl Acted {
    pub fn update(&self) -> UpdateRef<'_> {
        match &self.change {
            Change::Made(events) => UpdateRef {
                id: self.record.id,
                etag: self.record.etag,
                game: &self.record.game,
                events,
            },
            Change::Replayed(update) => (&**update).into(),
        }
    }

    pub fn is_replayed(&self) -> bool {
        matches!(self.change, Change::Replayed(_))
    }
}

pub struct Actions {
    pub records: Arc<Records>,
    pub permissions: Arc<Permissions>,
    pub allowances: Arc<Allowances>,
    pub turns: Turns<GameId>,
}

/// A command under way.
struct Acting<'a> {
    actions: &'a Actions,
    command: &'a Command<'a>,
    transaction: Transaction<'a>,
    receipt: Option<Receipt>,
    renewal: Option<TokenRenewal>,
    now: Moment,
    turn: Option<Turn>,
    /// Whether the change has been counted against its caller's allowance, which a retry mustn't repeat.
    has_spent: bool,
}

impl Actions {
    pub async fn act(&self, command: Command<'_>) -> Result<Acted, ServiceError> {
        let records = &*self.records;
        let now = records.clock.now().await?;
        let guess = records.cache.get(command.id);
        let transaction = match &guess {
            Some(record) if records.guessing.pays() => {
                Transaction::guessing(records, record.clone())
            }
            _ => Box::pin(Transaction::open(records, command.id)).await?,
        };
        // Commits compare revisions, which can change while the version stays.
        let began_on_guess = guess.map(|guess| guess.is_same_revision(&transaction.record));
        let renewal = if command.renews_token {
            TokenRenewal::new(command.caller, command.key)
        } else {
            None
        };
        let receipt = match renewal {
            Some(renewal) => renewal.receipt,
            None => command
                .key
                .map(|key| key.receipt(&command.caller.key_scope())),
        };
        let mut acting = Acting {
            actions: self,
            command: &command,
            transaction,
            receipt,
            renewal,
            now,
            turn: None,
            has_spent: false,
        };
        loop {
            if let Step::Done(mut acted) = acting.attempt().await? {
                if let Some(TokenRenewal {
                    first_seat, nonce, ..
                }) = renewal
                {
                    let token = self
                        .permissions
                        .tokens
                        .of_seat(&acted.record, first_seat, nonce);
                    acted.token = Some(Box::pin(token).await?);
                }
                if let Some(began_on_guess) = began_on_guess {
                    let was_right = began_on_guess && !acting.transaction.was_outdated();
                    records.guessing.note(was_right);
                }
                return Ok(acted);
            }
        }
    }
}

impl Acting<'_> {
    /// One try on the transaction's record. No answer is given until the store has confirmed it.
    async fn attempt(&mut self) -> Result<Step<Acted>, ServiceError> {
        let Actions {
            records,
            permissions,
            ..
        } = self.actions;
        let Command { caller, role, .. } = *self.command;
        let record = &self.transaction.record;
        let actor = match permissions.authorize(record, caller, role).await {
            Ok(actor) => actor,
            Err(error) => return Box::pin(self.turn_away(error)).await,
        };

        if let Some(receipt) = self.receipt
            && let Some(replay) = records.find_replay(record, receipt).await?
        {
            return Box::pin(self.replay(replay, actor)).await;
        }

        if self.must_wait_for_turn() {
            self.turn = Some(Box::pin(self.actions.turns.take(&self.command.id)).await);
            Box::pin(self.transaction.reload()).await?;
            return Ok(Step::Retry);
        }

        let settled = self
            .transaction
            .settle_step(self.now, Settle::ForActing)
            .await?;
        if !settled.is_done() {
            return Ok(Step::Retry);
        }

        match self.decide(actor).await? {
            Ok(decided) => self.commit(decided, actor).await,
            Err(Undecided::Needs(need)) => {
                Box::pin(self.transaction.find(need, Purpose::Request)).await?;
                Ok(Step::Retry)
            }
            Err(Undecided::Overtaken(first)) => {
                Box::pin(self.transaction.commit_due_change(*first)).await?;
                Ok(Step::Retry)
            }
            Err(Undecided::Refused(refusal)) => Box::pin(self.refuse(refusal)).await,
            Err(Undecided::Unreadable) => Err(Unreadable::Damaged.into()),
        }
    }

    /// The one request that a dead token may still make is a repeat of the one that replaced it.
    async fn turn_away(&mut self, error: ServiceError) -> Result<Step<Acted>, ServiceError> {
        let record = &self.transaction.record;
        if let Some(renewal) = self.renewal
            && let Some(receipt) = renewal.receipt
            && let Some(replay @ Replay::Done(_)) =
                self.actions.records.find_replay(record, receipt).await?
        {
            let actor = Actor::Player(record.game.first_seat(renewal.first_seat));
            return self.replay(replay, actor).await;
        }
        self.fail_once_confirmed(error).await
    }

    /// Actions that race could keep one of them from ever winning, and each copies the whole record.
    /// So in a game that is crowded or large, they go one at a time.
    fn must_wait_for_turn(&self) -> bool {
        self.turn.is_none()
            && (self.transaction.conflicts() >= CONFLICTS_IN_A_CROWD
                || self.transaction.record.bytes().len() > LARGE_RECORD_BYTES
                || self.actions.turns.is_taken(&self.command.id))
    }

    async fn decide(&self, actor: Actor) -> Result<Result<Box<Decided>, Undecided>, ServiceError> {
        let Transaction {
            record, findings, ..
        } = &self.transaction;
        let action = match (self.command.action)(record.game.setup.language) {
            Ok(action) => action,
            Err(refusal) => return Ok(Err(refusal.into())),
        };
        let request = ActionRequest {
            actor,
            action,
            expected: self.command.expected.clone(),
            outdated: !self.command.expected_version.matches(record.etag),
        };
        if !request.action.needs_the_past() {
            return Ok(decide(record, findings, &request, self.now));
        }

        let (findings, now) = (findings.clone(), self.now);
        let judge = move |record: &Record| Ok(decide(record, &findings, &request, now));
        let (pool, owner) = (&self.actions.records.pool, Client::owner_of(record));
        Box::pin(pool.read_log(&owner, Kind::Action, record, judge)).await
    }

    async fn commit(
        &mut self,
        decided: Box<Decided>,
        actor: Actor,
    ) -> Result<Step<Acted>, ServiceError> {
        let (allowances, record) = (&self.actions.allowances, &self.transaction.record);
        if !self.has_spent {
            let spending = allowances.spend_on_change(self.command.client, record, &decided);
            if let Err(error) = spending.await {
                return Box::pin(self.fail_once_confirmed(error)).await;
            }
            self.has_spent = true;
        }

        let mut bookkeeping = record.bookkeeping.clone();
        if let Some(renewal) = self.renewal {
            bookkeeping.token_nonces[renewal.first_seat] = Some(renewal.nonce);
        }
        let commit = self.transaction.commit_decision_with(
            *decided,
            bookkeeping,
            self.receipt,
            Cause::Request,
        );
        let Step::Done(events) = commit.await? else {
            return Ok(Step::Retry);
        };
        Ok(Step::Done(Acted {
            change: Change::Made(events),
            record: self.transaction.record.clone(),
            actor,
            token: None,
        }))
    }

    /// Answers as the first request with this key was answered.
    async fn replay(&mut self, replay: Replay, actor: Actor) -> Result<Step<Acted>, ServiceError> {
        if !self.transaction.confirm().await?.is_done() {
            return Ok(Step::Retry);
        }
        // A repeated refusal shows the present game, so any fallen flag must be in it.
        if matches!(replay, Replay::Refused(_)) {
            let settled = self
                .transaction
                .settle_step(self.now, Settle::ForReading)
                .await?;
            if !settled.is_done() {
                return Ok(Step::Retry);
            }
        }

        let record = self.transaction.record.clone();
        self.actions.records.until_durable(&record).await?;
        match replay {
            Replay::Done(update) => Ok(Step::Done(Acted {
                change: Change::Replayed(update),
                record,
                actor,
                token: None,
            })),
            Replay::Refused(refusal) => Err(ServiceError::Refused {
                refusal,
                record: Some(record),
                replayed: true,
            }),
            Replay::Mismatch => Err(ServiceError::KeyReused),
        }
    }

    async fn refuse(&mut self, refusal: Refusal) -> Result<Step<Acted>, ServiceError> {
        // A keyed refusal is remembered, so that a message delivered twice isn't played later.
        if let Some(receipt) = self.receipt
            && refusal.kind.is_on_the_merits()
            && !self.transaction.record.game.is_finished()
            && !self.remember(receipt, refusal.clone()).await?.is_done()
        {
            return Ok(Step::Retry);
        }
        let error = ServiceError::refused_by(self.transaction.record.clone(), refusal);
        self.fail_once_confirmed(error).await
    }

    async fn remember(&mut self, receipt: Receipt, refusal: Refusal) -> Result<Step, ServiceError> {
        let mut bookkeeping = self.transaction.record.bookkeeping.clone();
        bookkeeping.refusals.push((receipt, refusal));
        if bookkeeping.refusals.len() > REMEMBERED_REFUSALS {
            bookkeeping.refusals.remove(0);
        }
        self.transaction
            .commit_bookkeeping(bookkeeping, Cause::Request)
            .await
    }

    /// An error that came from a stale guess is no answer.
    async fn fail_once_confirmed(
        &mut self,
        error: ServiceError,
    ) -> Result<Step<Acted>, ServiceError> {
        match self.transaction.confirm().await? {
            Step::Done(()) => Err(error),
            Step::Retry => Ok(Step::Retry),
        }
    }
}

fn decide(
    record: &Record,
    findings: &Findings,
    request: &ActionRequest,
    now: Moment,
) -> Result<Box<Decided>, Undecided> {
    let hidden = &record.bookkeeping.hidden;
    game::decide(&record.game, hidden, request, now, &findings.about(record)).map(Box::new)
}
