//! The application that each worker thread serves: its routes, inside its middleware.

use std::rc::Rc;

use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::web::{Data, ThinData};
use actix_web::{App, Error};
use utoipa_actix_web::AppExt;

use super::middleware::{answer_if_no_handler_does, complete_reply, log_request};
use super::settings::Settings;
use super::worker::Worker;
use super::{openapi, page, routes};
use crate::service::Service;

pub fn app(
    service: Service,
    settings: Data<Settings>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse,
        Error = Error,
        InitError = (),
    >,
> {
    let (app, routes) = App::new()
        .into_utoipa_app()
        .configure(routes::api)
        .split_for_parts();

    let app = app.configure(routes::docs::outside_the_api);
    let app = if settings.has_page {
        app.configure(page::configure)
    } else {
        app
    };

    let service = Rc::new(service);
    let worker = Rc::new(Worker::new(service.clone(), settings.clone()));
    let [inner, middle, outer] = [worker.clone(), worker.clone(), worker];

    // The last to be wrapped is the first to see a request.
    app.app_data(Data::new(openapi::document(routes)))
        .app_data(ThinData(service))
        .app_data(settings)
        .wrap_fn(move |request, next| answer_if_no_handler_does(inner.clone(), request, next))
        .wrap_fn(move |request, next| log_request(middle.clone(), request, next))
        .wrap_fn(move |request, next| complete_reply(outer.clone(), request, next))
}
