//! Whose share of the instance some work counts against.

use std::net::{IpAddr, Ipv6Addr};
use std::sync::Arc;

use crate::record::Record;
use crate::store::{KeyNonce, PlayerDigest};

/// Shares nest: a member's within its group's, and a group's within the instance.
#[derive(Clone, Debug)]
pub struct Client {
    pub group: Group,
    pub member: Option<Member>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Group {
    Tenant(Arc<str>),
    /// Those at one address who send no credential.
    Address(IpAddr),
    /// Those at one address who send a token. A token is not known to be genuine until its game
    /// has been read, so it can't count against that game's tenant.
    TokensAt(IpAddr),
    /// Whoever created a game with no API key. The game keeps no address, only this digest of it.
    KeylessCreator([u8; 2]),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Member {
    /// By its signature.
    Token([u8; 16]),
    /// With the nonce of their keys, so that revoked ones take no place from new ones.
    Player(PlayerDigest, Option<KeyNonce>),
    /// By tenant.
    Webhooks(Arc<str>),
}

impl From<Group> for Client {
    fn from(group: Group) -> Self {
        Self {
            group,
            member: None,
        }
    }
}

impl Client {
    pub fn tenant(tenant: &str) -> Self {
        Group::Tenant(tenant.into()).into()
    }

    /// Whoever answers for the work that a game causes.
    pub fn owner_of(record: &Record) -> Self {
        // With no tenant, the nonce begins with the digest of the creator's address.
        let [first, second, ..] = record.origin.nonce;
        match record.tenant() {
            Some(tenant) => Self::tenant(tenant),
            None => Group::KeylessCreator([first, second]).into(),
        }
    }

    /// The webhooks that are told of this game, which must leave their tenant room.
    pub fn webhooks_of(record: &Record) -> Self {
        Self {
            member: record
                .tenant()
                .map(|tenant| Member::Webhooks(tenant.into())),
            ..Self::owner_of(record)
        }
    }

    pub fn tenant_name(&self) -> Option<&str> {
        match &self.group {
            Group::Tenant(tenant) => Some(tenant),
            _ => None,
        }
    }

    /// Of a caller who has no tenant.
    pub fn address(&self) -> Option<IpAddr> {
        match self.group {
            Group::Address(address) | Group::TokensAt(address) => Some(address),
            Group::Tenant(_) | Group::KeylessCreator(_) => None,
        }
    }
}

/// The address that stands for all of one subscriber's, who has a whole /64 of IPv6.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}
