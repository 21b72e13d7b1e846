//! The `with_*` methods of settings.

/// For each `method => field: Type`, a method that sets that field. An `Option` adds `as Some`.
macro_rules! builders {
    ($settings:ident { $($method:ident => $field:ident: $kind:ty $(as $wrap:ident)?,)* }) => {
        impl $settings {$(
            #[doc = concat!("This, with that [`", stringify!($field), "`](Self::", stringify!($field), ").")]
            #[must_use]
            pub fn $method(self, $field: $kind) -> Self {
                Self { $field: $($wrap)?($field), ..self }
            }
        )*}
    };
}

pub(crate) use builders;
