//! Checking a caller against a game or a tenant.

use std::sync::Arc;

use super::caller::{Caller, Credential};
use super::tokens::GameTokens;
use crate::chess::Color;
use crate::game::{Actor, Audience, Game, Invited};
use crate::record::Record;
use crate::service::shared::error::{AccessError, ServiceError};
use crate::service::shared::policy::Policy;

/// Who may make a request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Player,
    Arbiter,
    PlayerOrArbiter,
    /// A player, or one who asks for an open seat.
    Joiner,
    /// As `PlayerOrArbiter`, but an API key that names nobody is the arbiter.
    Participant,
}

/// One who has been let in to read a game.
#[derive(Clone, Copy)]
pub struct Viewer {
    pub audience: Audience,
    /// With a player's token: its first seat, and that seat's nonce at the time.
    token: Option<(Color, Option<[u8; 8]>)>,
}

impl Viewer {
    /// Whether they may read this later revision of the game too.
    pub fn may_see(self, record: &Record) -> bool {
        let nonces = &record.bookkeeping.token_nonces;
        record.game.is_open_to(self.audience)
            && self.token.is_none_or(|(seat, nonce)| nonces[seat] == nonce)
    }
}

pub struct Permissions {
    pub policy: Arc<Policy>,
    pub tokens: Arc<GameTokens>,
}

impl Permissions {
    /// Checks any credential against a game. If it is a token, gives who holds it.
    async fn check_credential(
        &self,
        record: &Record,
        caller: &Caller,
    ) -> Result<Option<Actor>, ServiceError> {
        match &caller.credential {
            Credential::None => Ok(None),
            Credential::ApiKey(tenant) if record.tenant() == Some(tenant) => Ok(None),
            Credential::PlayerKey(key) if record.tenant() == Some(&key.player.tenant) => Ok(None),
            Credential::ApiKey(_) | Credential::PlayerKey(_) => {
                Err(AccessError::OtherTenant.into())
            }
            Credential::Token(token) => match self.tokens.holder(record, token).await? {
                Some(holder) => Ok(Some(holder)),
                None => Err(AccessError::WrongToken.into()),
            },
        }
    }

    /// Lets the caller read the game. A player key is a credential only for its player's own games.
    pub async fn viewer(&self, record: &Record, caller: &Caller) -> Result<Viewer, ServiceError> {
        let holder = self.check_credential(record, caller).await?;
        let refusal_if_hidden = match &caller.credential {
            Credential::None => Some(AccessError::Hidden),
            _ if is_stranger(record, caller) => Some(AccessError::NotAPlayer),
            _ => None,
        };
        let audience = match refusal_if_hidden {
            None => Audience::Participant,
            Some(_) if record.game.is_open_to(Audience::Spectator) => Audience::Spectator,
            Some(refusal) => return Err(refusal.into()),
        };

        let mut token = None;
        if let Some(Actor::Player(color)) = holder {
            let seat = record.game.first_seat(color);
            token = Some((seat, record.bookkeeping.token_nonces[seat]));
        }
        Ok(Viewer { audience, token })
    }

    /// Who the caller acts as in this game, provided that they have the role.
    pub async fn authorize(
        &self,
        record: &Record,
        caller: &Caller,
        role: Role,
    ) -> Result<Actor, ServiceError> {
        caller.require_credential()?;
        let holder = self.check_credential(record, caller).await?;
        let game = &record.game;
        actor_in_role(game, caller, holder, role).map_err(|error| {
            if is_stranger(record, caller) && !game.is_open_to(Audience::Spectator) {
                // They must learn nothing of a hidden game, not even its language.
                error.into()
            } else {
                ServiceError::from(error).of_game(game)
            }
        })
    }

    /// The tenant of a caller who must have an API key.
    pub fn tenant<'a>(&self, caller: &'a Caller) -> Result<&'a str, AccessError> {
        match &caller.credential {
            Credential::ApiKey(tenant) => Ok(tenant),
            Credential::Token(_) => Err(AccessError::TokenIsNoApiKey),
            Credential::PlayerKey(_) => Err(AccessError::PlayerKeyIsNoApiKey),
            Credential::None if self.policy.tenants.is_empty() => {
                Err(AccessError::NoApiKeyConfigured)
            }
            Credential::None => Err(AccessError::ApiKeyNeeded),
        }
    }
}

/// Whether the caller has the key of a player who isn't in this game.
fn is_stranger(record: &Record, caller: &Caller) -> bool {
    match &caller.credential {
        Credential::PlayerKey(key) => key.player.colors_in(record).is_empty(),
        _ => false,
    }
}

fn actor_in_role(
    game: &Game,
    caller: &Caller,
    token_holder: Option<Actor>,
    role: Role,
) -> Result<Actor, AccessError> {
    if role == Role::Joiner
        && let Some(color) = open_seat_asked_for(game, caller)
    {
        return Ok(Actor::Player(color));
    }
    let actor = match named_actor(game, caller, token_holder)? {
        Some(actor) => actor,
        None if matches!(role, Role::Arbiter | Role::Participant) => Actor::Arbiter,
        None => return Err(AccessError::ActorNotNamed),
    };
    match (actor, role) {
        (Actor::Arbiter, Role::Player | Role::Joiner) => Err(AccessError::PlayersOnly),
        (Actor::Player(_), Role::Arbiter) => Err(AccessError::ArbiterOnly),
        _ => Ok(actor),
    }
}

/// Only an API key can bring a newcomer, since it alone vouches for an id. The arbiter judges
/// whether the seat is still free.
fn open_seat_asked_for(game: &Game, caller: &Caller) -> Option<Color> {
    let (Credential::ApiKey(_), Some(player)) = (&caller.credential, &caller.naming.player) else {
        return None;
    };
    let plays = |color| game.player(color).id.as_ref() == Some(player);
    match caller.naming.seat {
        Some(Actor::Player(color)) if game.invited(color) == Invited::Anyone => Some(color),
        None if !Color::ALL.into_iter().any(plays) => game.seat_for_newcomer(),
        _ => None,
    }
}

/// The one actor that the token, the named seat and the named player agree on.
fn named_actor(
    game: &Game,
    caller: &Caller,
    token_holder: Option<Actor>,
) -> Result<Option<Actor>, AccessError> {
    let naming = &caller.naming;
    let seat = match (token_holder, naming.seat) {
        (Some(holder), Some(seat)) if holder != seat => {
            return Err(AccessError::ContradictoryNames);
        }
        (holder, seat) => holder.or(seat),
    };
    let Some(player) = &naming.player else {
        return Ok(seat);
    };

    let plays = |color| game.player(color).id.as_ref() == Some(player);
    // One who has both seats acts for the side that is awaited.
    let awaited = game
        .yet_to_join()
        .next()
        .or(game.awaited())
        .unwrap_or(game.turn());
    let Some(color) = [awaited, !awaited].into_iter().find(|&color| plays(color)) else {
        return Err(AccessError::NotAPlayer);
    };
    match seat {
        None => Ok(Some(Actor::Player(color))),
        Some(Actor::Player(color)) if plays(color) => Ok(seat),
        Some(_) if matches!(caller.credential, Credential::PlayerKey(_)) => {
            Err(AccessError::OtherPlayer)
        }
        Some(_) => Err(AccessError::ContradictoryNames),
    }
}
