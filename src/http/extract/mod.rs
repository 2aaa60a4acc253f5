//! Extractors. A handler's first argument says who may call it, and is the only way to the service.
//!
//! | Argument | Lets in |
//! |---|---|
//! | [`ReadRequest`] | anyone who knows the game's id, as its visibility allows |
//! | [`PlayerRequest`], [`AsPlayer`] | a player of the game |
//! | [`ArbiterRequest`], [`AsArbiter`] | its arbiter |
//! | [`PlayerOrArbiterRequest`] | either |
//! | [`JoinRequest`] | a player, or one who asks for an open seat |
//! | [`AsParticipant`], [`ReadRematchRequest`] | either, and an API key need not say which |
//! | [`TenantRequest`], [`ForPlayer`] | an API key |
//! | [`ListRequest`], [`ForOrByPlayer`] | an API key, or a player key for its own player |
//! | [`CreatorRequest`] | an API key, or anyone while none is configured |
//!
//! actix runs a handler's extractors concurrently, so a fault in the body could outrun a 401. Each of
//! these therefore reads the whole request, credentials first.

mod acting;
mod admission;
pub mod body;
mod conditions;
mod creating;
mod credentials;
mod faults;
pub mod fields;
pub mod params;
mod player;
pub mod query;
mod reading;
mod rematch;
mod roles;
mod tenant;

pub use acting::{
    ActionBody, ArbiterRequest, JoinBody, JoinRequest, NoBody, PlayerOrArbiterRequest,
    PlayerRequest,
};
pub use admission::Admitted;
pub use creating::CreatorRequest;
pub use player::{ForOrByPlayer, ForPlayer};
pub use reading::ReadRequest;
pub use rematch::{ReadRematchRequest, RematchQuery};
pub use roles::{AsArbiter, AsParticipant, AsPlayer};
pub use tenant::{ListRequest, PlayerQuery, TenantRequest};
