//! Tokens are derived from a secret and the game, so none is ever stored.

use std::net::IpAddr;
use std::sync::Arc;

use subtle::ConstantTimeEq;

use super::identity::{Identity, IdentitySource};
use crate::chess::{ByColor, Color};
use crate::game::{Actor, Game};
use crate::id::{from_base32, to_base32};
use crate::record::{Record, Signer};
use crate::service::shared::client::{Client, Group, Member};
use crate::service::shared::error::ServiceError;
use crate::service::shared::metrics::Metrics;
use crate::service::shared::policy::Policy;
use crate::service::shared::secret::Secret;

const PREFIX: &str = "skak_";
const HOLDERS: [Actor; 3] = [
    Actor::Player(Color::White),
    Actor::Player(Color::Black),
    Actor::Arbiter,
];

/// Has the form of a token. Whether it is one depends on the game.
pub struct Token {
    /// A player's token names their first seat, so that it follows them when colours are swapped.
    holder: Actor,
    signature: [u8; 16],
}

pub struct Tokens {
    pub players: ByColor<String>,
    pub arbiter: String,
}

impl Token {
    pub fn parse(text: &str) -> Option<Self> {
        let (letter, signature) = text.strip_prefix(PREFIX)?.split_at_checked(1)?;
        let holder = HOLDERS
            .into_iter()
            .find(|&holder| letter_of(holder) == letter)?;
        let signature = from_base32(signature)?;
        Some(Self { holder, signature })
    }

    pub fn client(&self, address: IpAddr) -> Client {
        Client {
            group: Group::TokensAt(address),
            member: Some(Member::Token(self.signature)),
        }
    }

    /// `None` for the arbiter's.
    pub(in crate::service) fn first_seat(&self) -> Option<Color> {
        match self.holder {
            Actor::Player(seat) => Some(seat),
            Actor::Arbiter => None,
        }
    }

    /// Tells this token from every other.
    pub(in crate::service) fn own_key_scope(&self) -> String {
        format!("token {}", to_base32(self.signature))
    }

    /// Tells this token from the game's other two.
    pub(super) fn holder_letter(&self) -> &'static str {
        letter_of(self.holder)
    }
}

pub struct GameTokens {
    pub identity: Arc<IdentitySource>,
    pub policy: Arc<Policy>,
    pub metrics: Arc<Metrics>,
}

impl GameTokens {
    /// The secrets that verify this game's tokens. The first also signs them.
    fn secrets<'a>(&'a self, identity: &'a Identity, record: &Record) -> &'a [Secret] {
        match record.origin.signer {
            Signer::Operator if !self.policy.secrets.is_empty() => &self.policy.secrets,
            Signer::Operator => {
                self.metrics.missing_secret.inc();
                tracing::error!(
                    game = %record.id,
                    "SKAK_SECRET is not set, but this game's tokens were signed under it. They are \
                     refused until it is set again, and tokens given out now will stop working then"
                );
                std::slice::from_ref(&identity.secret)
            }
            Signer::Store => std::slice::from_ref(&identity.secret),
        }
    }

    /// Who holds the token now, if it is one of this game's.
    pub(super) async fn holder(
        &self,
        record: &Record,
        token: &Token,
    ) -> Result<Option<Actor>, ServiceError> {
        let identity = self.identity.get().await?;
        let nonce = present_nonce(record, token.holder);
        let is_genuine = self.secrets(&identity, record).iter().any(|secret| {
            let expected = sign(secret, record, token.holder, nonce);
            expected.ct_eq(&token.signature).into()
        });
        Ok(is_genuine.then(|| match token.holder {
            Actor::Player(seat) => Actor::Player(record.game.first_seat(seat)),
            Actor::Arbiter => Actor::Arbiter,
        }))
    }

    /// The tokens that work now, by the colours that their holders have in `game`.
    pub async fn present(&self, record: &Record, game: &Game) -> Result<Tokens, ServiceError> {
        let nonce_of = |holder| present_nonce(record, holder);
        self.sign_all(record, game, nonce_of).await
    }

    /// The tokens that the game was created with, even if some have been replaced since.
    pub async fn first(&self, record: &Record, game: &Game) -> Result<Tokens, ServiceError> {
        self.sign_all(record, game, |_| record.origin.nonce).await
    }

    /// The token that a first seat has with this nonce.
    pub async fn of_seat(
        &self,
        record: &Record,
        seat: Color,
        nonce: [u8; 8],
    ) -> Result<String, ServiceError> {
        let identity = self.identity.get().await?;
        let secret = &self.secrets(&identity, record)[0];
        Ok(write_token(secret, record, Actor::Player(seat), nonce))
    }

    async fn sign_all(
        &self,
        record: &Record,
        game: &Game,
        nonce_of: impl Fn(Actor) -> [u8; 8],
    ) -> Result<Tokens, ServiceError> {
        let identity = self.identity.get().await?;
        let secret = &self.secrets(&identity, record)[0];
        let token = |holder| write_token(secret, record, holder, nonce_of(holder));
        Ok(Tokens {
            players: ByColor::from_fn(|color| token(Actor::Player(game.first_seat(color)))),
            arbiter: token(Actor::Arbiter),
        })
    }
}

fn write_token(secret: &Secret, record: &Record, holder: Actor, nonce: [u8; 8]) -> String {
    let signature = to_base32(sign(secret, record, holder, nonce));
    format!("{PREFIX}{}{signature}", letter_of(holder))
}

fn letter_of(holder: Actor) -> &'static str {
    match holder {
        Actor::Player(Color::White) => "1",
        Actor::Player(Color::Black) => "2",
        Actor::Arbiter => "a",
    }
}

fn present_nonce(record: &Record, holder: Actor) -> [u8; 8] {
    let renewed = match holder {
        Actor::Player(first_seat) => record.bookkeeping.token_nonces[first_seat],
        Actor::Arbiter => None,
    };
    renewed.unwrap_or(record.origin.nonce)
}

fn sign(secret: &Secret, record: &Record, holder: Actor, nonce: [u8; 8]) -> [u8; 16] {
    let letter = letter_of(holder).as_bytes();
    secret.sign(&[b"token", &record.id.0, &nonce, letter])
}
