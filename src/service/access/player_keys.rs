//! Player keys: credentials that act as one player in all their games.
//!
//! A key is its own claims and a signature, so none is ever stored. The store holds at most a nonce
//! for each player. A key is good while it names that nonce, and revoking replaces the nonce.
//! A key that names none is good only while the store is sure that it never had one.

use std::sync::Arc;
use std::time::Duration;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use subtle::ConstantTimeEq;
use tokio::time::timeout;

use super::identity::{Identity, IdentitySource, Revocations};
use super::player_id::PlayerId;
use crate::game::{Moment, TimeSpan};
use crate::record::{Codec, Unreadable};
use crate::service::shared::client::{Client, Member};
use crate::service::shared::clock::StoreClock;
use crate::service::shared::error::{AccessError, ServiceError};
use crate::service::shared::policy::Policy;
use crate::service::shared::secret::Secret;
use crate::store::{KeyNonce, PlayerDigest, Store, StoredNonce, Topic};

const PREFIX: &str = "skak_p";
/// A revocation wakes a key's streams. They look for themselves this often, in case it was lost.
const REVOCATION_RECHECK: Duration = Duration::from_secs(60);
const STORE_RETRY: Duration = Duration::from_secs(1);

/// A key's claims. Other modules get one only after it has been checked.
#[derive(Clone)]
pub struct PlayerKey {
    pub player: PlayerId,
    expires_at: Moment,
    nonce: Option<KeyNonce>,
}

/// Has the form of a player key.
pub struct UncheckedKey {
    claims: PlayerKey,
    signature: [u8; 16],
}

/// Is signed by us and has not expired. Only the store knows whether it has been revoked.
pub struct SignedKey {
    claims: PlayerKey,
    digest: PlayerDigest,
}

impl SignedKey {
    pub fn client(&self) -> Client {
        Client {
            member: Some(Member::Player(self.digest, self.claims.nonce)),
            ..Client::tenant(&self.claims.player.tenant)
        }
    }
}

pub struct NewKey {
    pub text: String,
    pub expires_at: Moment,
}

impl Codec for PlayerKey {
    fn encode(&self, out: &mut Vec<u8>) {
        self.player.tenant.encode(out);
        self.player.id.encode(out);
        self.expires_at.encode(out);
        self.nonce.encode(out);
    }

    fn decode(input: &mut &[u8]) -> Result<Self, Unreadable> {
        Ok(Self {
            player: PlayerId {
                tenant: Codec::decode(input)?,
                id: Codec::decode(input)?,
            },
            expires_at: Codec::decode(input)?,
            nonce: Codec::decode(input)?,
        })
    }
}

impl PlayerKey {
    fn bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        self.encode(&mut bytes);
        bytes
    }

    /// The digest ties the key to this deployment, whose store alone knows if it is revoked.
    fn sign(&self, secret: &Secret, digest: PlayerDigest) -> [u8; 16] {
        secret.sign(&[b"player key", &digest.0, &self.bytes()])
    }
}

impl UncheckedKey {
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix(PREFIX)?;
        let bytes = BASE64_URL_SAFE_NO_PAD.decode(digits).ok()?;
        let (mut claims, &signature) = bytes.split_last_chunk()?;
        let key = Self {
            claims: PlayerKey::decode(&mut claims).ok()?,
            signature,
        };
        if claims.is_empty() { Some(key) } else { None }
    }
}

pub struct PlayerKeys {
    pub store: Arc<dyn Store>,
    pub clock: Arc<StoreClock>,
    pub identity: Arc<IdentitySource>,
    pub policy: Arc<Policy>,
}

impl PlayerKeys {
    pub async fn make(
        &self,
        player: &PlayerId,
        lifetime: TimeSpan,
    ) -> Result<NewKey, ServiceError> {
        let identity = self.identity.get().await?;
        let digest = identity.player_digest(player);
        let nonce = match self.stored_nonce(digest).await? {
            StoredNonce::Present(nonce) => Some(nonce),
            StoredNonce::NeverSet => None,
            StoredNonce::MaybeLost => Some(self.store.key_nonce_or(digest, rand::random()).await?),
        };
        let key = PlayerKey {
            player: player.clone(),
            expires_at: self.clock.now().await? + lifetime,
            nonce,
        };

        let mut bytes = key.bytes();
        bytes.extend(key.sign(&self.secrets(&identity)[0], digest));
        Ok(NewKey {
            text: format!("{PREFIX}{}", BASE64_URL_SAFE_NO_PAD.encode(bytes)),
            expires_at: key.expires_at,
        })
    }

    /// The nonce is random, since a count would come round again after a restore or a failover.
    pub async fn revoke_all(&self, player: &PlayerId) -> Result<(), ServiceError> {
        let digest = self.identity.get().await?.player_digest(player);
        Ok(self.store.set_key_nonce(digest, rand::random()).await?)
    }

    /// Costs the store nothing, so that a request can be given its place before the store is asked.
    pub async fn check_signature(&self, key: UncheckedKey) -> Result<SignedKey, ServiceError> {
        let UncheckedKey { claims, signature } = key;
        let identity = self.identity.get().await?;
        let digest = identity.player_digest(&claims.player);

        let mut secrets = self.secrets(&identity).iter();
        let is_genuine = secrets.any(|secret| claims.sign(secret, digest).ct_eq(&signature).into());
        if !is_genuine || !self.policy.tenants.contains(&claims.player.tenant) {
            return Err(AccessError::UnknownPlayerKey.into());
        }
        self.time_left(&claims).await?;
        Ok(SignedKey { claims, digest })
    }

    pub async fn check_not_revoked(&self, key: SignedKey) -> Result<PlayerKey, ServiceError> {
        self.require_nonce(&key.claims, key.digest).await?;
        Ok(key.claims)
    }

    /// Waits until the key has expired or been revoked, and says which.
    pub async fn until_dead(&self, key: &PlayerKey) -> ServiceError {
        // The key has been checked, so the identity is at hand.
        let digest = match self.identity.get().await {
            Ok(identity) => identity.player_digest(&key.player),
            Err(error) => return error,
        };
        let mut watch = self.store.watch(Topic::Player(digest));
        loop {
            let check = async {
                let left = self.time_left(key).await?;
                self.require_nonce(key, digest).await?;
                Ok(left)
            };
            let pause = match Box::pin(check).await {
                Ok(left) => REVOCATION_RECHECK.min(left),
                Err(ServiceError::Unavailable(_)) => STORE_RETRY,
                Err(error) => return error,
            };
            // Woken or not, it is time to look again.
            let _ = timeout(pause, watch.woken()).await;
        }
    }

    /// The secrets that verify player keys. The first also signs them.
    fn secrets<'a>(&'a self, identity: &'a Identity) -> &'a [Secret] {
        if self.policy.secrets.is_empty() {
            std::slice::from_ref(&identity.secret)
        } else {
            &self.policy.secrets
        }
    }

    async fn time_left(&self, key: &PlayerKey) -> Result<Duration, ServiceError> {
        let left = key.expires_at - self.clock.now().await?;
        if left <= TimeSpan::ZERO {
            return Err(AccessError::PlayerKeyExpired.into());
        }
        Ok(Duration::from_millis(left.0.cast_unsigned()))
    }

    async fn require_nonce(
        &self,
        key: &PlayerKey,
        digest: PlayerDigest,
    ) -> Result<(), ServiceError> {
        let expected = key
            .nonce
            .map_or(StoredNonce::NeverSet, StoredNonce::Present);
        if self.stored_nonce(digest).await? != expected {
            return Err(AccessError::PlayerKeyRevoked.into());
        }
        Ok(())
    }

    async fn stored_nonce(&self, digest: PlayerDigest) -> Result<StoredNonce, ServiceError> {
        let revocations = self.identity.get().await?.revocations;
        Ok(match (self.store.key_nonce(digest).await?, revocations) {
            (StoredNonce::MaybeLost, Revocations::Unlisted) => StoredNonce::NeverSet,
            (StoredNonce::NeverSet, Revocations::Lost) => StoredNonce::MaybeLost,
            (stored, _) => stored,
        })
    }
}
