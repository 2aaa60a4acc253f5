//! What the latest inspection of each primary found, and so whether it may be written to.

use std::fmt;
use std::sync::Mutex;

use redis::{RedisError, RedisResult, make_extension_error};

use super::target::Address;
use crate::lock::lock;

/// The codes of our own refusals to write, in the style of Redis's.
pub const UNSAFE: &str = "UNSAFE";
pub const CUT_OFF: &str = "CUTOFF";

#[derive(Default)]
pub struct Verdicts(Mutex<Vec<(Address, Verdict)>>);

#[derive(Clone, PartialEq, Eq)]
pub struct Verdict {
    pub replicas: Replicas,
    pub own_danger: Option<Danger>,
    pub replica_danger: Option<Danger>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Replicas {
    /// Some replica can confirm a write.
    Following,
    /// None can, and a failover may be under way.
    JustVanished,
    /// None can, and no other server has taken over.
    Down,
    None,
}

/// Why a server could lose games.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Danger {
    /// One line.
    pub cause: String,
    pub remedy: String,
}

impl fmt::Display for Danger {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.\n{}", self.cause, self.remedy)
    }
}

impl Verdict {
    pub fn danger(&self) -> Option<&Danger> {
        self.own_danger.as_ref().or(self.replica_danger.as_ref())
    }
}

impl Verdicts {
    pub fn of(&self, primary: &Address) -> Option<Verdict> {
        let verdicts = lock(&self.0);
        let (_, verdict) = verdicts.iter().find(|(address, _)| address == primary)?;
        Some(verdict.clone())
    }

    pub fn replicas_of(&self, primary: &Address) -> Option<Replicas> {
        let verdicts = lock(&self.0);
        let (_, verdict) = verdicts.iter().find(|(address, _)| address == primary)?;
        Some(verdict.replicas)
    }

    pub fn set_own(&self, primary: &Address, replicas: Replicas, own_danger: Option<Danger>) {
        let mut verdicts = lock(&self.0);
        match verdicts.iter_mut().find(|(address, _)| address == primary) {
            Some((_, verdict)) => {
                verdict.replicas = replicas;
                verdict.own_danger = own_danger;
            }
            None => {
                let verdict = Verdict {
                    replicas,
                    own_danger,
                    replica_danger: None,
                };
                verdicts.push((primary.clone(), verdict));
            }
        }
    }

    pub fn set_replica_danger(&self, primary: &Address, danger: Option<Danger>) {
        let mut verdicts = lock(&self.0);
        if let Some((_, verdict)) = verdicts.iter_mut().find(|(address, _)| address == primary) {
            verdict.replica_danger = danger;
        }
    }

    /// Fails if any of the primaries that `is_in_use` is unsafe.
    pub fn require_safe(&self, is_in_use: impl Fn(&Address) -> bool) -> RedisResult<()> {
        for (address, verdict) in lock(&self.0).iter() {
            if let Some(danger) = verdict.danger()
                && is_in_use(address)
            {
                return Err(refusal(UNSAFE, &danger.cause));
            }
        }
        Ok(())
    }
}

pub fn refusal(code: &str, cause: &str) -> RedisError {
    make_extension_error(code.into(), Some(cause.into()))
}
