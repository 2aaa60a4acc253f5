//! One request's work on one game: a record that may be a guess, and commits that confirm it.
//!
//! When the store turns out to hold another record, the transaction takes that one and answers
//! [`Step::Retry`]. Whatever was decided on the old record must then be decided again.
//!
//! A move's future is copied whole, so it is kept small, here and in `acting`: rare paths are boxed,
//! and what takes a game by value is no `async fn`, which would hold it twice.

use std::sync::Arc;

use bytes::Bytes;

use super::commits::{self, Cause};
use super::findings::Findings;
use super::outages::{self, Vouched};
use super::records::Records;
use crate::chess::Question;
use crate::game::{self, AppliedEvent, Decided, Fact, Moment, Need, Undecided};
use crate::id::GameId;
use crate::record::{Bookkeeping, Receipt, Record, Revision, Unreadable};
use crate::service::shared::error::ServiceError;
use crate::service::shared::threads::Purpose;
use crate::store::{Commit, Committed};

/// Each lost race means that another request succeeded, so only a flooded game gets this far.
const MAX_CONFLICTS: u32 = 200;

pub struct Transaction<'s> {
    records: &'s Records,
    pub record: Arc<Record>,
    pub findings: Findings,
    /// Whether the store has shown `record` since the request began.
    confirmed: bool,
    conflicts: u32,
    /// Whether the store has shown another revision than the transaction had.
    was_outdated: bool,
}

/// How one step of a transaction ended.
#[must_use]
pub enum Step<T = ()> {
    Done(T),
    /// The record or the findings have changed, so look at them again.
    Retry,
}

impl<T> Step<T> {
    pub fn is_done(&self) -> bool {
        matches!(self, Self::Done(_))
    }
}

/// How much of what is due must be committed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Settle {
    /// Deadlines only. A check for a dead position may still be owed.
    ForReading,
    /// Deadlines and any check that is owed.
    ForActing,
    /// Likewise, for a game that is about to be ended whatever its clock says, even amid an outage.
    BeforeEnding,
}

/// The game as it stands, with any flag that has fallen committed.
pub async fn current(records: &Records, id: GameId) -> Result<Arc<Record>, ServiceError> {
    let now = records.clock.now().await?;
    let mut transaction = Transaction::open(records, id).await?;
    transaction.settle(now, Settle::ForReading).await?;
    Ok(transaction.record)
}

impl<'s> Transaction<'s> {
    /// Starts from the store's own record.
    pub async fn open(records: &'s Records, id: GameId) -> Result<Self, ServiceError> {
        Ok(Self {
            confirmed: true,
            ..Self::guessing(records, records.load(id).await?)
        })
    }

    /// Starts from a record that the store may no longer hold.
    pub fn guessing(records: &'s Records, record: Arc<Record>) -> Self {
        Self {
            records,
            record,
            findings: Findings::default(),
            confirmed: false,
            conflicts: 0,
            was_outdated: false,
        }
    }

    /// How many races with other commits it has lost.
    pub fn conflicts(&self) -> u32 {
        self.conflicts
    }

    pub fn was_outdated(&self) -> bool {
        self.was_outdated
    }

    pub async fn reload(&mut self) -> Result<(), ServiceError> {
        let stored = self.records.store.load(self.record.id).await?;
        self.replace_record(stored)
    }

    /// Checks that the record is the store's.
    pub async fn confirm(&mut self) -> Result<Step, ServiceError> {
        if self.confirmed {
            return Ok(Step::Done(()));
        }
        let guess = self.record.clone();
        self.reload().await?;
        if guess.is_same_revision(&self.record) {
            Ok(Step::Done(()))
        } else {
            Ok(Step::Retry)
        }
    }

    fn replace_record(&mut self, stored: Option<Bytes>) -> Result<(), ServiceError> {
        let record = self.records.cache.refresh(self.record.id, stored)?;
        self.was_outdated |= !record.is_same_revision(&self.record);
        self.record = record;
        self.confirmed = true;
        Ok(())
    }

    async fn commit(&mut self, commit: Commit) -> Result<Step, ServiceError> {
        let Committed::Conflict(stored) = self.records.store.commit(commit).await? else {
            return Ok(Step::Done(()));
        };
        self.records.metrics.conflicts.inc();
        self.conflicts += 1;
        if self.conflicts > MAX_CONFLICTS {
            return Err(ServiceError::Overloaded);
        }
        self.replace_record(stored)?;
        Ok(Step::Retry)
    }

    fn revise(&self, revision: Revision, cause: Cause) -> (Arc<Record>, Commit) {
        let (record, commit) = commits::revise(&self.records.policy, &self.record, revision, cause);
        (Arc::new(record), commit)
    }

    async fn commit_record(
        &mut self,
        record: Arc<Record>,
        commit: Commit,
    ) -> Result<Step, ServiceError> {
        let step = self.commit(commit).await?;
        if step.is_done() {
            self.records.cache.insert(&record);
            self.record = record;
            self.confirmed = true;
        }
        Ok(step)
    }

    /// Commits a decision, and hands back its events.
    pub async fn commit_decision(
        &mut self,
        decided: Decided,
        receipt: Option<Receipt>,
        cause: Cause,
    ) -> Result<Step<Vec<AppliedEvent>>, ServiceError> {
        let bookkeeping = self.record.bookkeeping.clone();
        self.commit_decision_with(decided, bookkeeping, receipt, cause)
            .await
    }

    /// Likewise, together with a change to the bookkeeping.
    pub fn commit_decision_with(
        &mut self,
        decided: Decided,
        bookkeeping: Bookkeeping,
        receipt: Option<Receipt>,
        cause: Cause,
    ) -> impl Future<Output = Result<Step<Vec<AppliedEvent>>, ServiceError>> {
        let Decided {
            game,
            hidden,
            events,
        } = decided;
        let revision = Revision {
            game,
            events: &events,
            receipt,
            bookkeeping: Bookkeeping {
                hidden,
                ..bookkeeping
            },
        };
        let (record, commit) = self.revise(revision, cause);
        async move {
            match self.commit_record(record, commit).await? {
                Step::Done(()) => Ok(Step::Done(events)),
                Step::Retry => Ok(Step::Retry),
            }
        }
    }

    /// Commits a decision that was made on a rewriting of the record.
    pub async fn commit_rewrite(
        &mut self,
        rewritten: &Record,
        decided: Decided,
        cause: Cause,
    ) -> Result<Step, ServiceError> {
        let revision = Revision {
            game: decided.game,
            events: &decided.events,
            receipt: None,
            bookkeeping: Bookkeeping {
                hidden: decided.hidden,
                ..rewritten.bookkeeping.clone()
            },
        };
        let policy = &self.records.policy;
        let (record, commit) = commits::rewrite(policy, &self.record, rewritten, revision, cause);
        self.commit_record(Arc::new(record), commit).await
    }

    /// Commits a change that makes no new version.
    pub async fn commit_bookkeeping(
        &mut self,
        bookkeeping: Bookkeeping,
        cause: Cause,
    ) -> Result<Step, ServiceError> {
        let revision = Revision {
            game: self.record.game.clone(),
            events: &[],
            receipt: None,
            bookkeeping,
        };
        let (record, commit) = self.revise(revision, cause);
        self.commit_record(record, commit).await
    }

    pub async fn commit_deletion(&mut self) -> Result<Step, ServiceError> {
        self.records.cache.remove(self.record.id);
        self.commit(commits::delete(&self.record)?).await
    }

    /// Adds what a decision needs to the findings.
    pub async fn find(&mut self, need: Need, purpose: Purpose) -> Result<(), ServiceError> {
        // A full search is too expensive to spend on a guess.
        if let Need::Answer(question) = &need
            && matches!(**question, Question::CannotMate(..))
            && !self.confirm().await?.is_done()
        {
            return Ok(());
        }
        self.findings
            .find(need, self.records, &self.record, purpose)
            .await
    }

    /// Commits all that is due by `now`.
    pub async fn settle(&mut self, now: Moment, settle: Settle) -> Result<(), ServiceError> {
        while !self.settle_step(now, settle).await?.is_done() {}
        Ok(())
    }

    /// Takes one step towards committing what is due by `now`. It is done when nothing is due.
    pub async fn settle_step(&mut self, now: Moment, settle: Settle) -> Result<Step, ServiceError> {
        let vouched = outages::look_for(self.records, &self.record, now, &mut self.findings).await;
        let until = match vouched {
            Vouched::UpToNow => now,
            Vouched::OnlyUpTo(moment, _) => moment.min(now),
        };

        match self.next_due_change(until, settle) {
            Ok(None) => {
                // An action would be charged for time that may turn out to be an outage.
                if let Vouched::OnlyUpTo(_, cause) = vouched
                    && settle == Settle::ForActing
                {
                    return Err(cause.into());
                }
                return Ok(Step::Done(()));
            }
            Ok(Some(decided)) => Box::pin(self.commit_due_change(decided)).await?,
            Err(Undecided::Needs(need)) => {
                Box::pin(self.find(need, Purpose::Deadline)).await?;
            }
            Err(Undecided::Refused(_) | Undecided::Overtaken(_) | Undecided::Unreadable) => {
                return Err(Unreadable::Damaged.into());
            }
        }
        Ok(Step::Retry)
    }

    fn next_due_change(&self, now: Moment, settle: Settle) -> Result<Option<Decided>, Undecided> {
        let game = &self.record.game;
        let hidden = &self.record.bookkeeping.hidden;
        let evidence = self.findings.about(&self.record);
        if settle != Settle::ForReading && hidden.unexamined {
            game::examine(game, hidden, &evidence)
        } else {
            game::settle(game, hidden, now, &evidence)
        }
    }

    /// Commits a change that the game makes by itself.
    pub async fn commit_due_change(&mut self, decided: Decided) -> Result<(), ServiceError> {
        // Leaving an early timer where it is spares a write, and keeps a sweep from meeting the game twice.
        let cause = match self.record.bookkeeping.timer {
            Some(timer) if timer.at > decided.game.updated_at => Cause::AheadOfTimer,
            _ => Cause::TimerFired,
        };
        let Step::Done(events) = self.commit_decision(decided, None, cause).await? else {
            return Ok(());
        };

        let metrics = &self.records.metrics;
        match events.first() {
            Some(first) if matches!(first.event.fact, Fact::OutageCredited { .. }) => {
                metrics.outage_credits.inc();
            }
            Some(first) => {
                let lag = self.records.clock.now().await? - first.at;
                metrics.deadline_lag.observe(lag.0 as f64 / 1000.0);
            }
            None => {}
        }
        Ok(())
    }
}
