//! Wording a problem in the language that its request asks for.

use actix_web::Error;
use actix_web::body::BoxBody;
use actix_web::dev::ServiceResponse;
use actix_web::http::header::CONTENT_ENCODING;

use crate::http::locales::{self, content_language};
use crate::http::problem::Problem;
use crate::http::wire::to_json;

pub fn reword_problem(response: ServiceResponse) -> ServiceResponse {
    let Some(problem) = response
        .response()
        .error()
        .and_then(Error::as_error::<Problem>)
    else {
        return response;
    };
    let asked = locales::asked_for(response.request());
    let locale = problem.locale(asked);
    if locale == problem.locale(None) {
        return response;
    }
    let json = to_json(&problem.body(asked));
    response.map_body(|head, _| {
        let (name, value) = content_language(locale);
        head.headers.insert(name, value);
        // The body that this replaces may have been compressed.
        head.headers.remove(CONTENT_ENCODING);
        BoxBody::new(json)
    })
}
