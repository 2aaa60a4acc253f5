//! What the operator has asked of the HTTP interface.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use ipnet::IpNet;
use sha2::{Digest, Sha256};

#[derive(Default)]
pub struct Settings {
    pub api_keys: ApiKeys,
    /// Origins whose pages may call the service, or `*`.
    pub cors_origins: Vec<String>,
    /// Proxies whose `X-Forwarded-For` is believed.
    pub trusted_proxies: Vec<IpNet>,
    /// Whether `/play` is served.
    pub has_page: bool,
    /// Where people reach the service, with no `/` at the end.
    pub public_url: Option<String>,
    /// How long an idle connection stays open. Zero closes each after its reply.
    pub keep_alive: Duration,
    /// How long to go on serving after SIGTERM, while load balancers notice that we are unready.
    pub drain: Duration,
}

impl Settings {
    pub fn page_can_start_games(&self) -> bool {
        self.has_page && self.api_keys.is_empty()
    }
}

/// Tenants by the digests of their keys, so that a look-up's timing says nothing about any key.
#[derive(Default)]
pub struct ApiKeys(HashMap<[u8; 32], Arc<str>>);

impl ApiKeys {
    pub fn add(&mut self, tenant: &str, key: &str) {
        self.0.insert(Sha256::digest(key).into(), tenant.into());
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn tenant(&self, key: &str) -> Option<&Arc<str>> {
        let digest: [u8; 32] = Sha256::digest(key).into();
        self.0.get(&digest)
    }
}
