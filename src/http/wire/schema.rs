//! How enumerations appear in the OpenAPI document.
//!
//! In a request one is closed. In a reply it is a string whose known values are only listed, so that a
//! generated client survives a new one: generators make a closed type of `enum`, and an empty class of
//! `anyOf`. Both are written in place, since a name would become a class in that client.

use serde_json::Value;
use utoipa::PartialSchema;
use utoipa::openapi::extensions::Extensions;
use utoipa::openapi::schema::SchemaType;
use utoipa::openapi::{Array, Object, ObjectBuilder, RefOr, Schema, Type};

/// The spellings that serde gives an enumeration's values.
pub fn known_values<T: PartialSchema>() -> Vec<String> {
    let RefOr::T(Schema::Object(schema)) = T::schema() else {
        return Vec::new();
    };
    let values = schema.enum_values.unwrap_or_default();
    values
        .iter()
        .filter_map(Value::as_str)
        .map(String::from)
        .collect()
}

pub fn closed<T: PartialSchema>() -> Object {
    ObjectBuilder::new()
        .schema_type(Type::String)
        .enum_values(Some(known_values::<T>()))
        .build()
}

pub fn closed_list<T: PartialSchema>() -> Array {
    Array::new(closed::<T>())
}

pub fn closed_or_null<T: PartialSchema>() -> Object {
    let mut schema = closed::<T>();
    schema.schema_type = string_or_null();
    schema.enum_values.get_or_insert_default().push(Value::Null);
    schema
}

/// One of the known values, or any other string.
pub fn open<T: PartialSchema>() -> Object {
    let known = known_values::<T>();
    let description = format!("Known values: `{}`. Expect others.", known.join("`, `"));
    ObjectBuilder::new()
        .schema_type(Type::String)
        .description(Some(description))
        .extensions(Some(Extensions::from_iter([("x-extensible-enum", known)])))
        .build()
}

pub fn open_or_null<T: PartialSchema>() -> Object {
    let mut schema = open::<T>();
    schema.schema_type = string_or_null();
    schema
}

pub fn open_list<T: PartialSchema>() -> Array {
    Array::new(open::<T>())
}

fn string_or_null() -> SchemaType {
    SchemaType::from_iter([Type::String, Type::Null])
}
