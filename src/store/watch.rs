//! Wakes an instance's watchers. A wake-up carries nothing: they read what is new from the store.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use tokio::sync::{Notify, watch};

use super::player::PlayerDigest;
use crate::id::GameId;
use crate::lock::lock;

/// A wake-up can be lost, so followers look for themselves this often.
pub const RECHECK_INTERVAL: Duration = Duration::from_secs(15);

/// What can be watched.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Topic {
    Game {
        tenant: String,
        id: GameId,
    },
    Tenant(String),
    /// The nonce of this player's keys.
    Player(PlayerDigest),
}

impl Topic {
    pub fn game(tenant: &str, id: GameId) -> Self {
        Self::Game {
            tenant: tenant.into(),
            id,
        }
    }

    pub fn tenant(tenant: &str) -> Self {
        Self::Tenant(tenant.into())
    }
}

/// All of an instance's watchers, by topic.
#[derive(Default)]
pub struct Watchers(Mutex<State>);

#[derive(Default)]
struct State {
    topics: HashMap<Topic, watch::Sender<()>>,
    observers: Vec<Weak<ChangedTopics>>,
}

impl State {
    fn note_change(&self, topic: &Topic) {
        for observer in self.observers.iter().filter_map(Weak::upgrade) {
            lock(&observer.topics).insert(topic.clone());
            observer.added.notify_one();
        }
    }
}

impl Watchers {
    pub fn watch(self: &Arc<Self>, topic: Topic) -> Watch {
        let mut state = lock(&self.0);
        if !state.topics.contains_key(&topic) {
            state.note_change(&topic);
        }

        let receiver = state.topics.entry(topic.clone()).or_default().subscribe();
        Watch {
            watchers: self.clone(),
            topic,
            receiver: Some(receiver),
        }
    }

    pub fn wake(&self, topic: &Topic) {
        if let Some(sender) = lock(&self.0).topics.get(topic) {
            sender.send_replace(());
        }
    }

    pub fn wake_all(&self, is_chosen: impl Fn(&Topic) -> bool) {
        for (topic, sender) in &lock(&self.0).topics {
            if is_chosen(topic) {
                sender.send_replace(());
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        lock(&self.0).topics.is_empty()
    }

    pub fn is_watched(&self, topic: &Topic) -> bool {
        lock(&self.0).topics.contains_key(topic)
    }

    /// Starts to collect the topics that come and go, beginning with all that are watched now.
    pub fn observe(&self) -> Arc<ChangedTopics> {
        let mut state = lock(&self.0);
        let observer = Arc::new(ChangedTopics {
            topics: Mutex::new(state.topics.keys().cloned().collect()),
            added: Notify::new(),
        });
        observer.added.notify_one();

        state.observers.retain(|other| other.strong_count() > 0);
        state.observers.push(Arc::downgrade(&observer));
        observer
    }
}

/// The topics that have gained their first watcher or lost their last.
pub struct ChangedTopics {
    topics: Mutex<HashSet<Topic>>,
    added: Notify,
}

impl ChangedTopics {
    /// Waits for changes, and takes all that there are.
    pub async fn take(&self) -> HashSet<Topic> {
        self.added.notified().await;
        std::mem::take(&mut lock(&self.topics))
    }
}

/// Woken after each commit that follows its making, and sometimes for nothing.
pub struct Watch {
    watchers: Arc<Watchers>,
    topic: Topic,
    /// `None` only while dropping, so that the last watcher is counted out under the lock.
    receiver: Option<watch::Receiver<()>>,
}

impl Watch {
    pub async fn woken(&mut self) {
        if let Some(receiver) = &mut self.receiver {
            // The sender lives as long as any watcher does.
            let _ = receiver.changed().await;
        }
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let mut state = lock(&self.watchers.0);
        self.receiver = None;

        if let Some(sender) = state.topics.get(&self.topic)
            && sender.receiver_count() == 0
        {
            state.topics.remove(&self.topic);
            state.note_change(&self.topic);
        }
    }
}
