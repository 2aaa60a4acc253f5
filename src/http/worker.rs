//! What the middleware of one worker thread shares.

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use actix_web::web::Data;
use foldhash::HashMap;

use super::request_state::OperationName;
use super::settings::Settings;
use crate::service::{RequestMetrics, Service};

/// Behind an `Rc`, so that handing it to each request touches no memory of another thread's.
pub struct Worker {
    pub service: Rc<Service>,
    pub settings: Data<Settings>,
    /// By operation and status. Finding them among all the metrics takes two locks and two strings.
    request_metrics: RefCell<HashMap<(OperationName, u16), RequestMetrics>>,
}

impl Worker {
    pub fn new(service: Rc<Service>, settings: Data<Settings>) -> Self {
        Self {
            service,
            settings,
            request_metrics: RefCell::default(),
        }
    }

    pub fn count_request(&self, operation: &str, status: u16, took: Duration) {
        let find = || self.service.metrics.of_requests(operation, status);
        let name = OperationName::from(operation).unwrap_or_default();
        let mut found = self.request_metrics.borrow_mut();
        found
            .entry((name, status))
            .or_insert_with(find)
            .observe(took);
    }
}
