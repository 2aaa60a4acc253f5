//! A bound on how much is taken at once, shared so that no one can take it all.
//!
//! A group may take only a part of what the others leave free, and a member only a part of what its
//! group has left. So one that is alone gets most, and leaves room for the next. A few can still fill
//! it between them, which is what a reserve is for.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use foldhash::HashMap;

use super::client::{Client, Group, Member};
use super::error::ServiceError;
use crate::lock::lock;

/// The part of what its group has left that one member may take.
const MEMBER_SHARE: f64 = 3.0 / 4.0;
/// How many groups it takes to fill a reserve.
const GROUPS_IN_RESERVE: usize = 64;

#[derive(Clone)]
pub struct Limit<G = Group> {
    capacity: usize,
    /// The part of what others leave free that one group may take.
    share: f64,
    most_for_a_member: usize,
    /// Beyond the capacity, for groups that hold little.
    reserve: usize,
    usage: Arc<Mutex<Usage<G>>>,
}

struct Usage<G> {
    total: usize,
    groups: HashMap<G, usize>,
    members: HashMap<Member, usize>,
}

/// A part of a [`Limit`], held until it is dropped.
pub struct Permit<G: Hash + Eq = Group> {
    usage: Arc<Mutex<Usage<G>>>,
    group: G,
    member: Option<Member>,
    amount: usize,
}

impl Limit {
    pub fn try_acquire(&self, client: &Client) -> Result<Permit, ServiceError> {
        self.try_acquire_many(client, 1)
    }

    pub fn try_acquire_many(&self, client: &Client, amount: usize) -> Result<Permit, ServiceError> {
        self.try_acquire_for(&client.group, client.member.as_ref(), amount)
    }
}

impl<G: Hash + Eq + Clone> Limit<G> {
    pub fn new(capacity: usize, share: f64) -> Self {
        let usage = Usage {
            total: 0,
            groups: HashMap::default(),
            members: HashMap::default(),
        };
        Self {
            capacity,
            share,
            most_for_a_member: capacity,
            reserve: 0,
            usage: Arc::new(Mutex::new(usage)),
        }
    }

    pub fn with_most_for_a_member(self, most_for_a_member: usize) -> Self {
        Self {
            most_for_a_member,
            ..self
        }
    }

    /// Keeps as much again for groups that come when the others have taken everything.
    pub fn with_reserve(self) -> Self {
        Self {
            reserve: self.capacity,
            ..self
        }
    }

    /// How much one group may hold while the others hold that much.
    fn allowed_beside(&self, others: usize) -> usize {
        let left = self.capacity.saturating_sub(others);
        let share = (left as f64 * self.share).ceil() as usize;
        let left_in_reserve = (self.capacity + self.reserve).saturating_sub(others);
        share.max(
            self.reserve
                .div_ceil(GROUPS_IN_RESERVE)
                .min(left_in_reserve),
        )
    }

    pub fn try_acquire_for(
        &self,
        group: &G,
        member: Option<&Member>,
        amount: usize,
    ) -> Result<Permit<G>, ServiceError> {
        let mut usage = lock(&self.usage);
        let held = usage.groups.get(group).copied().unwrap_or(0);
        let allowed = self.allowed_beside(usage.total - held);
        if held + amount > allowed {
            return Err(ServiceError::Overloaded);
        }

        if let Some(member) = member {
            let own = usage.members.get(member).copied().unwrap_or(0);
            let left_by_others = allowed - held.saturating_sub(own);
            let allowed = (left_by_others as f64 * MEMBER_SHARE) as usize;
            if own + amount > allowed.min(self.most_for_a_member).max(1) {
                return Err(ServiceError::Overloaded);
            }
            usage.members.insert(member.clone(), own + amount);
        }
        usage.groups.insert(group.clone(), held + amount);
        usage.total += amount;
        Ok(Permit {
            usage: self.usage.clone(),
            group: group.clone(),
            member: member.cloned(),
            amount,
        })
    }

    pub fn in_use(&self) -> usize {
        lock(&self.usage).total
    }
}

impl<G: Hash + Eq> Drop for Permit<G> {
    fn drop(&mut self) {
        let mut usage = lock(&self.usage);
        usage.total -= self.amount;
        release(&mut usage.groups, &self.group, self.amount);
        if let Some(member) = &self.member {
            release(&mut usage.members, member, self.amount);
        }
    }
}

fn release<K: Hash + Eq>(holders: &mut HashMap<K, usize>, holder: &K, amount: usize) {
    match holders.get_mut(holder) {
        Some(held) if *held > amount => *held -= amount,
        _ => {
            holders.remove(holder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take_all(limit: &Limit<u8>, group: u8, member: Option<u8>) -> Vec<Permit<u8>> {
        let member = member.map(|number| Member::Token([number; 16]));
        std::iter::from_fn(|| limit.try_acquire_for(&group, member.as_ref(), 1).ok()).collect()
    }

    #[test]
    fn each_greedy_group_leaves_room_for_the_next_and_the_limit_is_never_passed() {
        let limit = Limit::new(16, 0.5);
        let held = [0, 1, 2, 3, 4, 5].map(|group| take_all(&limit, group, None));
        assert_eq!(held.each_ref().map(Vec::len), [8, 4, 2, 1, 1, 0]);

        drop(held);
        assert_eq!(limit.in_use(), 0);
        assert!(lock(&limit.usage).groups.is_empty());
    }

    #[test]
    fn a_reserve_has_room_for_many_more_groups_and_an_end() {
        let limit = Limit::new(256, 7.0 / 8.0).with_reserve();
        let held: Vec<_> = (0..70).map(|group| take_all(&limit, group, None)).collect();
        let counts: Vec<_> = held.iter().map(Vec::len).collect();
        assert_eq!(counts[..2], [224, 28]);
        assert_eq!(counts[2..67], [4; 65]);
        assert_eq!((counts[67], limit.in_use()), (0, 512));
    }

    #[test]
    fn a_group_gives_way_once_others_come() {
        let limit = Limit::new(16, 0.5);
        let mut first = take_all(&limit, 0, None);
        let _second = take_all(&limit, 1, None);
        first.truncate(2);
        assert_eq!(first.len() + take_all(&limit, 0, None).len(), 6);
    }

    #[test]
    fn each_greedy_member_leaves_room_in_its_group() {
        let limit = Limit::new(32, 0.5);
        let held = [0, 1, 2, 3].map(|member| take_all(&limit, 0, Some(member)));
        assert_eq!(held.each_ref().map(Vec::len), [12, 3, 1, 0]);

        drop(held);
        assert!(lock(&limit.usage).members.is_empty());
    }

    #[test]
    fn a_member_has_one_bound_in_however_many_groups() {
        let limit = Limit::new(1000, 0.5).with_most_for_a_member(5);
        let held = [0, 1].map(|group| take_all(&limit, group, Some(7)));
        assert_eq!(held.each_ref().map(Vec::len), [5, 0]);
    }
}
