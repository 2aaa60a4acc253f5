//! What all of an instance's threads share about Redis: its settings, and where the primaries are.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use tokio::sync::{Mutex, watch};
use tokio::time::Instant;

use super::channels::Channels;
use super::keys::Shard;
use super::standbys::Standbys;
use super::target::{Address, Target, Topology};
use super::transport::Transport;
use super::verdicts::{Replicas, Verdicts};
use crate::store::heartbeat::LastSeen;
use crate::store::watch::Watchers;
use crate::store::{Durability, WaitForReplicas};

pub struct Deployment {
    pub(super) target: Target,
    pub(super) transport: Transport,
    pub(super) durability: Durability,
    pub(super) verdicts: Verdicts,
    /// Empty unless writes [wait for all replicas](Self::waits_for_all_replicas).
    pub(super) standbys: Standbys,
    /// Whether Redis refuses a command whose keys lie in several shards.
    pub(super) one_slot_per_command: AtomicBool,
    pub(super) watchers: Arc<Watchers>,
    pub(super) heartbeats: LastSeen,
    /// When the primaries were last looked up. Locked during a look-up.
    pub(super) last_lookup: Mutex<Option<Instant>>,
    routes: watch::Sender<Routes>,
}

#[derive(Default)]
pub struct Routes {
    /// Each shard's primary, where it is known.
    pub primaries: [Option<Arc<Address>>; Shard::COUNT],
    /// Raised to make every thread reconnect, when an address has come to mean another server.
    pub generation: u64,
}

impl Routes {
    pub fn shards_by_primary(&self) -> Vec<(Arc<Address>, Vec<Shard>)> {
        let mut groups: Vec<(Arc<Address>, Vec<Shard>)> = Vec::new();
        for shard in Shard::all() {
            let Some(primary) = &self.primaries[shard.index()] else {
                continue;
            };
            match groups.iter_mut().find(|(other, _)| other == primary) {
                Some((_, shards)) => shards.push(shard),
                None => groups.push((primary.clone(), vec![shard])),
            }
        }
        groups
    }
}

impl Deployment {
    pub(super) fn new(target: Target, durability: Durability) -> Result<Self, String> {
        let mut routes = Routes::default();
        if target.topology == Topology::Standalone {
            routes
                .primaries
                .fill(Some(Arc::new(target.seeds[0].clone())));
        }
        Ok(Self {
            transport: Transport::new(target.tls.as_ref())?,
            one_slot_per_command: AtomicBool::new(target.topology == Topology::Cluster),
            target,
            durability,
            verdicts: Verdicts::default(),
            standbys: Standbys::default(),
            watchers: Arc::default(),
            heartbeats: LastSeen::new(Shard::COUNT),
            last_lookup: Mutex::default(),
            routes: watch::Sender::new(routes),
        })
    }

    pub(super) fn channels(&self) -> Channels {
        Channels::of(&self.target.topology)
    }

    pub(super) fn watch_routes(&self) -> watch::Receiver<Routes> {
        self.routes.subscribe()
    }

    pub(super) fn shards_by_primary(&self) -> Vec<(Arc<Address>, Vec<Shard>)> {
        self.routes.borrow().shards_by_primary()
    }

    pub(super) fn primary(&self, shard: Shard) -> Option<Arc<Address>> {
        self.routes.borrow().primaries[shard.index()].clone()
    }

    pub(super) fn first_shard_of(&self, primary: &Address) -> Option<Shard> {
        Shard::all().find(|&shard| self.primary(shard).as_deref() == Some(primary))
    }

    pub(super) fn is_primary(&self, server: &Address) -> bool {
        self.first_shard_of(server).is_some()
    }

    /// `None` until the primary has been inspected.
    pub(super) fn replicas_of(&self, primary: &Address) -> Option<Replicas> {
        self.verdicts.replicas_of(primary)
    }

    /// How many replicas must confirm a write to this primary.
    pub(super) fn replicas_needed(&self, primary: &Address) -> usize {
        match self.durability.wait_for_replicas {
            WaitForReplicas::Count(count) => count,
            WaitForReplicas::Auto => match self.replicas_of(primary) {
                Some(Replicas::Down | Replicas::None) => 0,
                Some(Replicas::Following | Replicas::JustVanished) | None => 1,
            },
        }
    }

    /// Whether a write also waits, briefly, for the replicas beyond those that it needs.
    pub(super) fn waits_for_all_replicas(&self) -> bool {
        self.durability.wait_for_replicas == WaitForReplicas::Auto
            || matches!(self.target.topology, Topology::Sentinel(_))
    }

    pub(super) fn set_primary(&self, shard: Shard, address: Address) {
        if self.primary(shard).as_deref() != Some(&address) {
            self.routes
                .send_modify(|routes| routes.primaries[shard.index()] = Some(Arc::new(address)));
        }
    }

    /// Under Sentinel, stops the use of this server until the sentinels name it afresh. A primary
    /// that has been replaced accepts writes until it is told so, even after a restart.
    /// A cluster node finds that out by itself.
    pub(super) fn doubt_primary(&self, address: &Address) {
        let is_primary = self.primary(Shard::FIRST).as_deref() == Some(address);
        if is_primary && matches!(self.target.topology, Topology::Sentinel(_)) {
            self.routes
                .send_modify(|routes| routes.primaries.fill(None));
            if let Ok(mut last_lookup) = self.last_lookup.try_lock() {
                *last_lookup = None;
            }
        }
    }

    pub(super) fn generation(&self) -> u64 {
        self.routes.borrow().generation
    }

    pub(super) fn reconnect_everywhere(&self) {
        self.routes.send_modify(|routes| routes.generation += 1);
    }
}
