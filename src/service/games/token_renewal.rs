//! Replacing the token that a request was sent with, so that an invitation's link works once.

use super::conditions::IdempotencyKey;
use crate::chess::Color;
use crate::record::Receipt;
use crate::service::access::{Caller, Credential};

#[derive(Clone, Copy)]
pub(super) struct TokenRenewal {
    pub first_seat: Color,
    pub nonce: [u8; 8],
    /// It is of the very token that was sent, so it vouches for a repeat though that token is dead.
    pub receipt: Option<Receipt>,
}

impl TokenRenewal {
    /// `None` unless the caller has a seat's token.
    pub fn new(caller: &Caller, key: Option<&IdempotencyKey>) -> Option<Self> {
        let Credential::Token(token) = &caller.credential else {
            return None;
        };
        let receipt = key.map(|key| key.receipt(&token.own_key_scope()));
        // A repeat must get the same token as before, and never one that has replaced it since.
        let nonce = match receipt {
            Some(receipt) => std::array::from_fn(|index| receipt.key[index]),
            None => rand::random(),
        };
        Some(Self {
            first_seat: token.first_seat()?,
            nonce,
            receipt,
        })
    }
}
