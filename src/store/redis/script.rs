//! A Lua script, called by its hash.

use std::sync::OnceLock;

use redis::Cmd;

pub struct Script {
    flags: &'static str,
    body: &'static str,
    hash: OnceLock<String>,
}

impl Script {
    pub const fn new(flags: &'static str, body: &'static str) -> Self {
        Self {
            flags,
            body,
            hash: OnceLock::new(),
        }
    }

    pub fn source(&self) -> String {
        format!("#!lua {}\n{}", self.flags, self.body)
    }

    /// The call up to its arguments.
    pub fn with_keys(&self, keys: &[String]) -> Cmd {
        let hash = self
            .hash
            .get_or_init(|| redis::Script::new(&self.source()).get_hash().into());
        // Room for an ordinary move's commit.
        let mut call = Cmd::with_capacity(14, 1400);
        call.arg("EVALSHA").arg(hash).arg(keys.len()).arg(keys);
        call
    }
}
