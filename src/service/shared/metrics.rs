//! Prometheus metrics. Label values come from the code or the operator, never from a request.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};

use super::error::ServiceError;
use super::limits::Limits;
use super::policy::WebhookId;

const BUCKETS_IN_SECONDS: [f64; 14] = [
    0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, 60.0,
];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct OperationLabels {
    operation: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    operation: String,
    status: u16,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct WebhookLabels {
    tenant: String,
    webhook: u8,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct DeliveryLabels {
    tenant: String,
    webhook: u8,
    outcome: &'static str,
}

/// For the requests of one operation that get one status.
pub struct RequestMetrics {
    count: Counter,
    latency: Histogram,
}

impl RequestMetrics {
    pub fn observe(&self, took: Duration) {
        self.count.inc();
        self.latency.observe(took.as_secs_f64());
    }
}

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<OperationLabels, Histogram>,
    pub store_errors: Counter,
    pub store_emptied: Counter,
    pub conflicts: Counter,
    pub deadline_lag: Histogram,
    pub missing_secret: Counter,
    pub outage_credits: Counter,
    webhook_backlog: Family<WebhookLabels, Gauge>,
    webhook_deliveries: Family<DeliveryLabels, Counter>,
    requests_in_flight: Gauge,
    open_streams: Gauge,
}

impl Metrics {
    pub fn new() -> Self {
        let mut registry = Registry::with_prefix("skak");
        Self {
            requests: register(
                &mut registry,
                "http_requests",
                "Requests answered",
                Family::default(),
            ),
            latency: register(
                &mut registry,
                "http_request_duration_seconds",
                "Time until the reply began",
                Family::<_, _>::new_with_constructor(histogram),
            ),
            store_errors: register(
                &mut registry,
                "store_errors",
                "Failures to reach or write the store",
                Counter::default(),
            ),
            store_emptied: register(
                &mut registry,
                "store_emptied",
                "Times that the store was found to have lost its data",
                Counter::default(),
            ),
            conflicts: register(
                &mut registry,
                "commit_conflicts",
                "Commits that met another revision",
                Counter::default(),
            ),
            deadline_lag: register(
                &mut registry,
                "deadline_lag_seconds",
                "From a deadline to its commit",
                histogram(),
            ),
            missing_secret: register(
                &mut registry,
                "missing_secret",
                "Uses of tokens in games that need SKAK_SECRET, while it is not set",
                Counter::default(),
            ),
            outage_credits: register(
                &mut registry,
                "outage_credits",
                "Clocks credited for an outage",
                Counter::default(),
            ),
            webhook_backlog: register(
                &mut registry,
                "webhook_backlog",
                "Games with Updates to deliver",
                Family::default(),
            ),
            webhook_deliveries: register(
                &mut registry,
                "webhook_deliveries",
                "Webhook attempts, by outcome",
                Family::default(),
            ),
            requests_in_flight: register(
                &mut registry,
                "requests_in_flight",
                "Requests being served",
                Gauge::default(),
            ),
            open_streams: register(
                &mut registry,
                "open_streams",
                "Event streams and long polls",
                Gauge::default(),
            ),
            registry,
        }
    }

    pub fn of_requests(&self, operation: &str, status: u16) -> RequestMetrics {
        let operation = operation.to_owned();
        let labels = RequestLabels { operation, status };
        let count = self.requests.get_or_create(&labels).clone();

        let operation = labels.operation;
        let latency = self.latency.get_or_create(&OperationLabels { operation });
        RequestMetrics {
            count,
            latency: latency.clone(),
        }
    }

    /// Counts the error if the store caused it.
    pub fn count_error(&self, error: &ServiceError) {
        if matches!(error, ServiceError::Unavailable(_)) {
            self.store_errors.inc();
        }
    }

    pub fn webhook_backlog(&self, webhook: &WebhookId) -> Gauge {
        let labels = WebhookLabels {
            tenant: webhook.tenant.clone(),
            webhook: webhook.number,
        };
        self.webhook_backlog.get_or_create(&labels).clone()
    }

    pub fn count_delivery(&self, webhook: &WebhookId, outcome: &'static str) {
        let labels = DeliveryLabels {
            tenant: webhook.tenant.clone(),
            webhook: webhook.number,
            outcome,
        };
        self.webhook_deliveries.get_or_create(&labels).inc();
    }

    pub fn text(&self, limits: &Limits) -> String {
        self.requests_in_flight.set(limits.requests.in_use() as i64);
        self.open_streams.set(limits.streams.in_use() as i64);

        let mut text = String::new();
        // Writing to a string can't fail.
        let _ = prometheus_client::encoding::text::encode(&mut text, &self.registry);
        text
    }
}

fn register<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
    registry.register(name, help, metric.clone());
    metric
}

fn histogram() -> Histogram {
    Histogram::new(BUCKETS_IN_SECONDS)
}
