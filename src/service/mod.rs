//! The arbiter joined to a store: load, decide, commit. Also following games, and background work.
//!
//! Each part is a struct that holds what it uses, and `parts` builds them all. Imports run one way:
//! `following` → `players` → `games` → `access` → `shared`.

mod access;
pub mod backup;
mod following;
mod games;
mod parts;
mod players;
mod shared;
mod store_check;

pub use access::{Caller, Credential, Naming, PlayerId, Role, Token, Tokens, UncheckedKey};
pub use following::{
    DeliveryError, Payload, PlayerNews, Resume, SharedUpdate, SlowDown, ViewKey, WebhookReceiver,
};
pub use games::{
    Acted, Command, Created, Creator, ExpectedVersion, Filter, Findings, GameRead, GameSpec,
    IdempotencyKey, ImportError, ImportOptions, ImportedGame, OwnResult, PageSize, PlayerFilter,
    Progress, Rematch, RematchAction, RematchCommand, StartPosition,
};
pub use parts::Service;
pub use players::Leave;
pub use shared::client::{Client, Group, network_of};
pub use shared::error::{AccessError, ServiceError};
pub use shared::limit::Permit;
pub use shared::limits::Lane;
pub use shared::metrics::RequestMetrics;
pub use shared::policy::{Policy, WebhookId};
pub use shared::pool::{Kind, LARGE_REPLY_BYTES, Recipient, counted};
pub use shared::secret::Secret;
