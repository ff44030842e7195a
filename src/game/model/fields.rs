//! Reaches a model's fields by name, so that the table of keys can say what is done with each.

use std::any::Any;

use serde::Serialize;
use serde_json::Value;

pub trait FieldValue: Any {
    fn to_json(&self) -> Value;
}

impl<T: Any + Serialize> FieldValue for T {
    fn to_json(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }
}

pub trait Fields {
    /// `None` if there is no such field.
    fn field(&self, name: &str) -> Option<&dyn FieldValue>;

    /// Gives the field the value that it has in `other`.
    fn copy_field(&mut self, name: &str, other: &Self);
}

/// `type` for `r#type`.
#[inline]
pub fn plain_name(identifier: &str) -> &str {
    identifier.strip_prefix("r#").unwrap_or(identifier)
}

/// Declares a struct as it is written, and implements [`Fields`] for it.
macro_rules! with_fields {
    (
        $(#[$attribute:meta])*
        pub struct $name:ident {
            $($(#[$field_attribute:meta])* pub $field:ident: $type:ty,)+
        }
    ) => {
        $(#[$attribute])*
        pub struct $name {
            $($(#[$field_attribute])* pub $field: $type,)+
        }

        impl $crate::game::model::fields::Fields for $name {
            fn field(&self, name: &str) -> Option<&dyn $crate::game::model::fields::FieldValue> {
                $(if name == $crate::game::model::fields::plain_name(stringify!($field)) {
                    return Some(&self.$field);
                })+
                None
            }

            fn copy_field(&mut self, name: &str, other: &Self) {
                $(if name == $crate::game::model::fields::plain_name(stringify!($field)) {
                    self.$field.clone_from(&other.$field);
                })+
            }
        }
    };
}
pub(super) use with_fields;
