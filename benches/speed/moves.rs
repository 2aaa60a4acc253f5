//! Moves a second, beside a server that does the same HTTP and Redis work and no chess.

use crate::baseline;
use crate::driver::{Clients, Timing, block_on, median};
use crate::games::{Boards, Script, eighty_plies};
use crate::support::redis::Redis;
use crate::support::skak::{Skak, Store};
use crate::support::usage;

pub const GAMES: usize = 3000;
const ROUNDS: usize = 5;

/// One way of running skak.
struct Setup {
    name: &'static str,
    instances: usize,
    keyed: bool,
    caller: Caller,
    wait_for_replicas: &'static str,
}

#[derive(Clone, Copy)]
enum Caller {
    ApiKey,
    Token,
    PlayerKey,
}

const ONE_INSTANCE: Setup = Setup {
    name: "one instance",
    instances: 1,
    keyed: false,
    caller: Caller::ApiKey,
    wait_for_replicas: "auto",
};
const WITH_KEYS: Setup = Setup {
    name: "with keys",
    keyed: true,
    ..ONE_INSTANCE
};
const WITH_TOKENS: Setup = Setup {
    name: "with tokens and keys",
    caller: Caller::Token,
    ..WITH_KEYS
};
const WITH_PLAYER_KEYS: Setup = Setup {
    name: "with player keys and keys",
    caller: Caller::PlayerKey,
    ..WITH_KEYS
};
const TWO_INSTANCES: Setup = Setup {
    name: "two instances",
    instances: 2,
    ..ONE_INSTANCE
};

const WAITING: Setup = Setup {
    name: "waiting",
    ..ONE_INSTANCE
};
const NOT_WAITING: Setup = Setup {
    name: "not waiting",
    wait_for_replicas: "0",
    ..ONE_INSTANCE
};

pub fn beside_the_baseline() {
    compare(
        || vec![Redis::start()],
        &[
            ONE_INSTANCE,
            WITH_KEYS,
            WITH_TOKENS,
            WITH_PLAYER_KEYS,
            TWO_INSTANCES,
        ],
    );
}

pub fn with_every_write_synced() {
    let start_redis = || vec![Redis::configured("appendonly yes\nappendfsync always")];
    compare(start_redis, &[ONE_INSTANCE]);
}

/// What waiting costs. The baseline has the same servers, and doesn't wait.
pub fn with_a_replica() {
    let start_redis = || Redis::replicated("appendonly yes\nappendfsync everysec").into();
    compare(start_redis, &[NOT_WAITING, WAITING]);
}

/// The many games are played in parts, each followed by a whole round of the few.
pub fn many_games() {
    const MANY: usize = 50_000;
    const PLIES_IN_A_PART: usize = 16;
    let scripts = eighty_plies();
    let redis = Redis::start();
    let skak = Skak::unheard(&redis.url());
    let connect = async || Clients::connect(&[skak.port]).await;
    let boards = block_on(async { Boards::create(&mut connect().await, MANY, &scripts).await });

    let mut many = Timing::default();
    let mut few = Timing::default();
    for first in (0..80).step_by(PLIES_IN_A_PART) {
        let plies = first..first + PLIES_IN_A_PART;
        many.add(block_on(async {
            boards.play(&mut connect().await, plies).await
        }));
        few.add(play(&Redis::start().url(), &ONE_INSTANCE, &scripts));
    }
    println!("{GAMES} games: {few}");
    println!("{MANY} games: {many}");
    println!(
        "{:.2} of the rate; the instance peaked at {:.0} MB",
        many.rate() / few.rate(),
        usage::peak_mb(&skak.process)
    );
}

pub fn embedded() {
    let store = Store::embedded();
    let skak = Skak::unheard(&store.url());
    let timing = play_on(&[skak.port], &ONE_INSTANCE, &eighty_plies());
    println!("durable moves: {timing}");
    println!("peak memory {:.0} MB", usage::peak_mb(&skak.process));
}

/// Every run has fresh servers, of which the first is the primary. Ratios are taken within a round, since the machine's speed drifts.
fn compare(start_redis: fn() -> Vec<Redis>, setups: &[Setup]) {
    let scripts = eighty_plies();
    let mut baselines = Vec::new();
    let mut timings: Vec<Vec<Timing>> = setups.iter().map(|_| Vec::new()).collect();
    for _ in 0..ROUNDS {
        baselines.push(play_baseline(&start_redis()[0].url(), &scripts));
        for (setup, timings) in setups.iter().zip(&mut timings) {
            timings.push(play(&start_redis()[0].url(), setup, &scripts));
        }
    }

    println!(
        "medians of {ROUNDS} rounds, each {GAMES} games of 80 plies from {} scripts",
        scripts.len()
    );
    report("baseline", &baselines, &baselines);
    for (setup, timings) in setups.iter().zip(&timings) {
        report(setup.name, timings, &baselines);
    }
}

fn report(name: &str, timings: &[Timing], baselines: &[Timing]) {
    let median_and_ratio = |figure: fn(&Timing) -> f64| {
        let rounds = timings.iter().zip(baselines);
        let ratios = rounds.map(|(ours, baseline)| figure(ours) / figure(baseline));
        let figures = timings.iter().map(figure);
        (median(figures.collect()), median(ratios.collect()))
    };
    let (rate, rate_ratio) = median_and_ratio(Timing::rate);
    let (p99, p99_ratio) = median_and_ratio(|timing| timing.percentile(99));
    println!(
        "{name}: {rate:.0} moves/s, {rate_ratio:.2} of the baseline; \
         p99 {p99:.2} ms, {p99_ratio:.2} of the baseline"
    );
}

fn play(store: &str, setup: &Setup, scripts: &[Script]) -> Timing {
    let variables = [("SKAK_WAIT_FOR_REPLICAS", setup.wait_for_replicas)];
    let start = |_| Skak::unheard_with(store, &variables);
    let instances: Vec<_> = (0..setup.instances).map(start).collect();
    let ports: Vec<_> = instances.iter().map(|skak| skak.port).collect();
    play_on(&ports, setup, scripts)
}

fn play_on(ports: &[u16], setup: &Setup, scripts: &[Script]) -> Timing {
    block_on(async {
        let mut clients = Clients::connect(ports).await;
        let mut boards = Boards::create(&mut clients, GAMES, scripts).await;
        boards.keyed = setup.keyed;
        match setup.caller {
            Caller::ApiKey => {}
            Caller::Token => boards.use_tokens(&mut clients).await,
            Caller::PlayerKey => boards.use_player_keys(&mut clients).await,
        }
        boards.play(&mut clients, 0..80).await
    })
}

fn play_baseline(redis_url: &str, scripts: &[Script]) -> Timing {
    let (_server, port) = baseline::start(redis_url);
    let boards = Boards {
        ids: (0..GAMES).map(|n| format!("{n:026}")).collect(),
        scripts,
        keyed: false,
        checked: false,
        credentials: Vec::new(),
    };
    block_on(async {
        let mut clients = Clients::connect(&[port]).await;
        boards.play(&mut clients, 0..80).await
    })
}
