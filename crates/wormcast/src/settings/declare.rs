//! The macro that declares a settings struct.

/// Declares a settings struct, its `Default`, and a `with_*` method for each field.
///
/// Each field is `name: Type = default`, optionally followed by `=> method` to name its method.
/// The method for an `Option<T>` takes a `T`. `struct Name: Stored` adds the `serde` form.
///
/// `cargo xtask bindings` reads these declarations to write the C and JavaScript forms. Add new
/// fields at the end, because their order is the order of the C struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __settings {
    (
        $(#[$about:meta])*
        pub struct $name:ident $(: $stored:ident)? {$(
            $(#[doc = $doc:literal])*
            $visibility:vis $field:ident: $kind:tt $(<$inner:ty>)? = $default:expr $(=> $method:ident)?,
        )+}
    ) => {
        $(#[$about])*
        #[derive(Clone, Debug)]
        #[non_exhaustive]
        pub struct $name {$(
            $(#[doc = $doc])*
            #[doc = concat!("\n\nDefault: `", stringify!($default), "`.")]
            $visibility $field: $kind $(<$inner>)?,
        )+}

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default),+ }
            }
        }

        impl $name {
            $($crate::__settings!(@method [$($method)?] $visibility $field: $kind $(<$inner>)?);)+
        }

        $crate::__settings!(@stored [$($stored)?] $name { $($field),+ });
    };
    (@method [] $visibility:vis $field:ident: $($kind:tt)+) => {
        $crate::__paste! { $crate::__settings!(@method [[<with_ $field>]] $visibility $field: $($kind)+); }
    };
    (@method [$method:ident] $visibility:vis $field:ident: Option<$kind:ty>) => {
        $crate::__settings!(@setter $visibility $method($field: $kind) = Some($field));
    };
    (@method [$method:ident] $visibility:vis $field:ident: $kind:ty) => {
        $crate::__settings!(@setter $visibility $method($field: $kind) = $field);
    };
    (@setter $visibility:vis $method:ident($field:ident: $kind:ty) = $value:expr) => {
        #[doc = concat!("Returns these settings with [`", stringify!($field), "`](Self::", stringify!($field), ") changed.")]
        #[must_use]
        $visibility fn $method(mut self, $field: $kind) -> Self {
            self.$field = $value;
            self
        }
    };
    (@stored [] $($rest:tt)+) => {};
    (@stored [Stored] $($rest:tt)+) => {
        #[cfg(feature = "serde")]
        $crate::settings::named::stored_by_name!($($rest)+);
    };
}

pub(crate) use __settings as settings;
