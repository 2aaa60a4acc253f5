//! Instances and Redis killed, replies lost and primaries replaced, at random, under load.

use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

use super::pair;
use crate::support::history::{Audit, Harm};
use crate::support::load::{CLIENTS, Load};
use crate::support::proxy::{Loss, Proxy};
use crate::support::redis::Redis;
use crate::support::topology::{End, Topology, await_replicas};

#[derive(Clone, Copy)]
enum Fault {
    KillOneInstance,
    KillRedis,
    KillEverything,
    Lose(Loss),
}

/// Each silence holds play up for three seconds, so there are fewer of those.
const ROUND: [Fault; 10] = [
    Fault::KillOneInstance,
    Fault::KillOneInstance,
    Fault::KillOneInstance,
    Fault::KillRedis,
    Fault::KillRedis,
    Fault::KillEverything,
    Fault::KillEverything,
    Fault::Lose(Loss::Closed),
    Fault::Lose(Loss::Closed),
    Fault::Lose(Loss::Silent),
];

/// That many rounds of faults, in an order that the seed gives. Play must resume after each.
fn run(seed: u64, clients: u64, rounds: usize, moves_between_faults: usize) -> Audit {
    let (mut random, mut redis) = (StdRng::seed_from_u64(seed), Redis::start());
    let (proxy, mut losses) = (Proxy::before(redis.port), 0);
    let mut instances = pair(&proxy.url(), &[]);
    let began = Instant::now();
    let load = Load::with_clients(clients, &instances, seed);
    let mut faults = ROUND.repeat(rounds);
    faults.shuffle(&mut random);
    for (count, fault) in faults.into_iter().enumerate() {
        if count % 100 == 0 {
            println!("{count} faults after {:.0?}", began.elapsed());
        }
        load.await_moves(moves_between_faults);
        match fault {
            Fault::KillOneInstance => instances[random.random_range(0..2)].restart(),
            Fault::KillRedis => redis.restart(),
            Fault::KillEverything => {
                redis.kill();
                instances.iter_mut().for_each(|instance| instance.restart());
                redis.restart();
            }
            Fault::Lose(loss) => {
                losses += 1;
                proxy.lose_next_commit(loss);
                proxy.await_losses(losses);
            }
        }
    }
    load.await_moves(moves_between_faults);
    let history = load.finish();
    println!("all faults after {:.0?}", began.elapsed());
    // So that the audit reads what is on disk.
    redis.restart();
    let audit = history.audit(&instances[0]);
    assert_eq!(audit.harm, Harm::default(), "{audit:?}");
    assert!(audit.retried > 0 && audit.refused > 0, "{audit:?}");
    audit
}

#[test]
fn under_faults_each_acknowledged_change_is_there_once_and_no_refused_one_is() {
    run(5, CLIENTS, 1, 150);
}

#[test]
#[ignore = "takes over ten minutes, on a release build"]
fn the_same_holds_for_a_million_moves_and_a_thousand_faults() {
    let audit = run(6, 32, 101, 1000);
    println!("{audit:#?}");
    assert!(audit.moves > 1_000_000);
}

#[derive(Clone, Copy)]
enum SentinelFault {
    KillOneInstance,
    KillBothInstances,
    /// Whatever replies are on their way are lost.
    CloseConnections,
    FailOver(End),
}

const SENTINEL_ROUND: [SentinelFault; 10] = [
    SentinelFault::KillOneInstance,
    SentinelFault::KillOneInstance,
    SentinelFault::KillOneInstance,
    SentinelFault::KillBothInstances,
    SentinelFault::CloseConnections,
    SentinelFault::CloseConnections,
    SentinelFault::FailOver(End::Killed),
    SentinelFault::FailOver(End::CutOffAndKilled),
    SentinelFault::FailOver(End::Frozen),
    SentinelFault::FailOver(End::ReplacedOnCommand),
];

#[test]
#[ignore = "takes over ten minutes, on a release build"]
fn the_same_holds_for_a_million_moves_and_forty_failovers() {
    let mut random = StdRng::seed_from_u64(7);
    let mut set = Topology::sentinel(Duration::from_secs(2));
    let mut instances = pair(&set.url(), &[]);
    let began = Instant::now();
    let load = Load::with_clients(32, &instances, 7);
    let mut faults = SENTINEL_ROUND.repeat(10);
    faults.shuffle(&mut random);
    for (count, fault) in faults.into_iter().enumerate() {
        println!("{count} faults after {:.0?}", began.elapsed());
        load.await_moves(10_000);
        // Each fault meets a whole set, with the last primary back as a replica.
        let primary = &set.servers[set.primary_other_than(None)];
        await_replicas(primary, 2);
        match fault {
            SentinelFault::KillOneInstance => instances[random.random_range(0..2)].restart(),
            SentinelFault::KillBothInstances => instances.iter_mut().for_each(|it| it.restart()),
            SentinelFault::CloseConnections => primary.command("CLIENT KILL USER skak"),
            SentinelFault::FailOver(end) => {
                set.fail_over(end);
            }
        }
    }
    load.await_moves(10_000);
    let audit = load.finish().audit(&instances[0]);
    println!("{audit:#?} after {:.0?}", began.elapsed());
    assert_eq!(audit.harm, Harm::default());
    assert!(audit.moves > 1_000_000);
}
