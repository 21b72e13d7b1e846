//! Converting the fields of settings between Rust's types and C's. `settings.rs` is built on this.

use wormcast::{Bounce, Layer, Material};

pub(crate) use crate::basics::{WcBounce, WcLayer, WcVec};
use crate::boundary::{byte, choose, length};
use crate::errors::Checked;
pub(crate) use crate::materials::WcMaterial;
use crate::materials::{read_material, write_material};

/// The C form of a value of type `Own`.
pub(crate) trait CForm<Own>: Sized {
    fn of(own: &Own) -> Self;

    /// Checks the value and stores it in `own`. An error calls it `name`.
    fn store(&self, own: &mut Own, name: &str) -> Checked<()>;
}

/// Implements `CForm` for a struct of settings, field by field.
macro_rules! c_form {
    ($form:ident for $own:ident { $($field:ident,)+ }) => {
        impl CForm<wormcast::$own> for $form {
            fn of(own: &wormcast::$own) -> Self {
                Self { $($field: CForm::of(&own.$field),)+ reserved: Default::default() }
            }

            fn store(&self, own: &mut wormcast::$own, _: &str) -> $crate::errors::Checked<()> {
                $crate::boundary::check_reserved(&self.reserved, stringify!($form))?;
                $(self.$field.store(&mut own.$field, stringify!($field))?;)+
                Ok(())
            }
        }
    };
}
pub(crate) use c_form;

/// Returns the settings that a C struct stands for.
pub(crate) fn read<Own: Default>(form: &impl CForm<Own>) -> Checked<Own> {
    let mut own = Own::default();
    form.store(&mut own, "").map(|()| own)
}

macro_rules! field_forms {
    ($($own:ty as $form:ty: $of:expr, $read:expr;)+) => {$(
        impl CForm<$own> for $form {
            fn of(own: &$own) -> Self {
                $of(*own)
            }

            fn store(&self, own: &mut $own, name: &str) -> Checked<()> {
                let read: fn($form, &str) -> Checked<$own> = $read;
                read(*self, name).map(|value| *own = value)
            }
        }
    )+};
}

field_forms! {
    bool as bool: bool::from, |value, _| Ok(value);
    f32 as f32: f32::from, |value, _| Ok(value);
    u8 as i32: i32::from, byte;
    u32 as i32: u32::cast_signed, length;
    [f32; 2] as WcVec: WcVec::from, |value, _| Ok(value.into());
    Layer as WcLayer: layer_constant, |value, _| crate::basics::read_layer(value);
    Bounce as WcBounce: bounce_constant, |value, _| choose(value, &[Bounce::Normal, Bounce::Axis, Bounce::Stop], "WcBounce");
    Option<f32> as f32: infinity_for_none, |value, _| Ok(Some(value).filter(|&value| value != f32::INFINITY));
    Option<Material> as WcMaterial: write_material, |value, _| Ok(Some(read_material(value)?).filter(|&own| own != Material::AIR));
}

fn layer_constant(layer: Layer) -> WcLayer {
    layer as WcLayer
}

fn bounce_constant(bounce: Bounce) -> WcBounce {
    bounce as WcBounce
}

fn infinity_for_none(limit: Option<f32>) -> f32 {
    limit.unwrap_or(f32::INFINITY)
}
