//! Making the new game, where the old one allows it.

use std::sync::Arc;

use super::{Rematch, Rematches, Rematching};
use crate::game::{RefusalKind, TimeSpan, messages};
use crate::record::{Receipt, Record};
use crate::service::access::Credential;
use crate::service::games::first_version::NewGame;
use crate::service::games::transaction::{Step, Transaction};
use crate::service::shared::client::Client;
use crate::service::shared::error::ServiceError;
use crate::service::shared::pool::Kind;
use crate::store::Committed;

impl Rematching<'_> {
    pub(super) async fn require_rematch_possible(&self) -> Result<(), ServiceError> {
        let game = &self.old.game;
        if !game.is_finished() {
            return Err(self.refusal(RefusalKind::TooEarly, messages::rematch_too_early()));
        }
        let message = if !game.has_begun() {
            messages::rematch_of_game_never_begun()
        } else if game.has_erased_player {
            messages::rematch_with_erased_player()
        } else if self.is_imported_record().await? {
            messages::rematch_of_game_played_elsewhere()
        } else {
            return Ok(());
        };
        Err(self.refusal(RefusalKind::NotAllowed, message))
    }

    /// Whether the old game was over when it was imported.
    async fn is_imported_record(&self) -> Result<bool, ServiceError> {
        if !self.old.game.setup.is_imported() {
            return Ok(false);
        }
        let was_over = |old: &Record| Ok(old.history_at(1)?.update.game.is_finished());
        let (pool, owner) = (&self.records.pool, Client::owner_of(&self.old));
        pool.read_log(&owner, Kind::Action, &self.old, was_over)
            .await
    }

    pub(super) async fn create(
        &self,
        client: &Client,
        first_move_within: Option<TimeSpan>,
        receipt: Option<Receipt>,
    ) -> Result<Step<Rematch>, ServiceError> {
        let has_api_key = matches!(self.caller.credential, Credential::ApiKey(_));
        if !has_api_key && !self.old.game.setup.rules.rematch {
            return Err(self.refusal(RefusalKind::NotAllowed, messages::rematch_not_in_rules()));
        }

        if !self.records.policy.serves(self.old.tenant()) {
            return Err(self.refusal(RefusalKind::NotAllowed, messages::rematch_without_creator()));
        }

        // The rematch belongs to the old game's tenant, even if the caller has only a token.
        let creator = self.old.tenant().map_or(client.clone(), Client::tenant);
        let Rematches {
            allowances,
            first_versions,
            ..
        } = self.rematches;
        let mut setup = self.old.game.rematch(self.old.id, self.actor);
        setup.first_move_within = setup.first_move_within.or(first_move_within);
        let game = NewGame::unplayed(setup);
        allowances.spend_on_games(&creator, &[&game]).await?;
        let first = first_versions
            .make(&creator, self.new_id, game, receipt)
            .await?;
        if self.records.store.commit(first.commit).await? != Committed::Done {
            return Ok(Step::Retry);
        }
        let record = Arc::new(first.record);
        self.records.cache.insert(&record);
        self.recheck_old_game().await?;
        self.reply(record, first.update).await.map(Step::Done)
    }

    /// An erasure or a revocation since the old game was read may have missed the new one. After an
    /// erasure the new game is deleted, since it names the player. A revoked token gets no new one.
    async fn recheck_old_game(&self) -> Result<(), ServiceError> {
        match self.records.load_uncached(self.old.id).await {
            Ok(old) if old.game.has_erased_player => {
                let mut new = Transaction::open(self.records, self.new_id).await?;
                while !new.commit_deletion().await?.is_done() {}
                let refusal =
                    RefusalKind::NotAllowed.because(messages::rematch_with_erased_player());
                Err(ServiceError::refused_by(old, refusal))
            }
            Ok(old) => {
                let permissions = &self.rematches.games.permissions;
                permissions.viewer(&old, self.caller).await.map(drop)
            }
            Err(ServiceError::GameNotFound) => Ok(()),
            Err(error) => Err(error),
        }
    }
}
