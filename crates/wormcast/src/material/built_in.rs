//! The built-in materials, fluids and reactions.

use super::textures::{self, Ramp};
use super::{Fluid, FluidSpec, Look, Material, MaterialSpec, Reaction, Substance};
use crate::picture::image::CLEAR;

fn texture(ramp: &Ramp, side: i32, pebbles: u32) -> Look {
    Look::Texture(textures::ground(ramp, side, pebbles))
}

pub fn material_spec(id: u8) -> MaterialSpec {
    let ground =
        |name: &str, ramp, side, pebbles| MaterialSpec::new(name, texture(ramp, side, pebbles));
    let hardness = MaterialSpec::INDESTRUCTIBLE;
    match Material::from_id(id) {
        Some(Material::AIR) => MaterialSpec {
            stops_bodies: false,
            stops_shots: false,
            hardness: 0,
            friction: 0.0,
            ..MaterialSpec::new("air", Look::Colour(CLEAR))
        },
        Some(Material::DIRT) => ground("dirt", &textures::DIRT, 128, 34),
        Some(Material::ROCK) => ground("rock", &textures::ROCK, 64, 10).with_hardness(hardness),
        Some(Material::LOOSE_DIRT) => {
            ground("loose dirt", &textures::SAND, 32, 0).with_hardness(5).with_stops_bodies(false)
        }
        Some(Material::BARRIER) => MaterialSpec {
            stops_shots: false,
            hardness,
            ..MaterialSpec::new("barrier", Look::Texture(textures::bars()))
        },
        Some(Material::ICE) => ground("ice", &textures::ICE, 32, 1).with_friction(0.03),
        Some(Material::BOUNCY) => ground("bouncy", &textures::RUBBER, 32, 5).with_restitution(0.9),
        Some(Material::SAND) => {
            ground("sand", &textures::BEACH, 64, 0).with_hardness(3).with_powder(true)
        }
        Some(Material::WOOD) => MaterialSpec::new("wood", Look::Texture(textures::planks())),
        Some(Material::EMBER) => ground("ember", &textures::EMBER, 32, 0).with_hardness(4),
        Some(Material::CHARCOAL) => ground("charcoal", &textures::SOOT, 16, 0).with_hardness(4),
        Some(Material::STONE) => ground("stone", &textures::BASALT, 32, 3).with_hardness(30),
        Some(Material::GUNPOWDER) => {
            ground("gunpowder", &textures::GUNPOWDER, 16, 0).with_hardness(3).with_powder(true)
        }
        Some(Material::BURNING_GUNPOWDER) => {
            ground("burning gunpowder", &textures::SPARKS, 16, 0).with_hardness(3).with_powder(true)
        }
        Some(Material::ORE) => ground("ore", &textures::GOLD, 32, 14).with_hardness(60),
        _ => MaterialSpec::default().with_name(format!("material {id}")),
    }
}

pub fn fluid_spec(id: u8) -> FluidSpec {
    let plain = |name: &str, colour| FluidSpec::new(name, Look::Colour(colour));
    match Fluid::from_id(id) {
        Some(Fluid::WATER) => plain("water", [8, 92, 150, 185]),
        Some(Fluid::OIL) => {
            plain("oil", [52, 38, 22, 240]).with_density(0.8).with_viscosity(0.4).with_drag(1.5)
        }
        Some(Fluid::LAVA) => FluidSpec::new("lava", texture(&textures::LAVA, 32, 0))
            .with_density(2.5)
            .with_viscosity(0.8)
            .with_drag(4.0),
        Some(Fluid::ACID) => {
            plain("acid", [120, 225, 40, 215]).with_density(1.2).with_viscosity(0.1)
        }
        Some(Fluid::STEAM) => plain("steam", [232, 238, 245, 170]).with_gas(true).with_lifetime(70),
        Some(Fluid::SMOKE) => plain("smoke", [62, 60, 66, 150]).with_gas(true).with_lifetime(90),
        Some(Fluid::FIRE) => FluidSpec::new("fire", texture(&textures::FLAME, 32, 0))
            .with_gas(true)
            .with_lifetime(12),
        Some(Fluid::BURNING_OIL) => plain("burning oil", [112, 46, 18, 245])
            .with_density(0.7)
            .with_viscosity(0.4)
            .with_drag(1.5),
        _ => FluidSpec::default().with_name(format!("fluid {id}")),
    }
}

/// Every chain of these uses something up, so all comes to rest.
pub fn reactions() -> Vec<Reaction> {
    use {Fluid as F, Material as M};
    const AT_ONCE: f32 = 0.25;
    let mut table = vec![
        Reaction::new((F::LAVA, F::WATER), (M::STONE, F::STEAM), AT_ONCE).with_crumbles(true),
        Reaction::new((F::FIRE, F::WATER), (M::AIR, F::WATER), AT_ONCE),
        Reaction::new((M::EMBER, F::WATER), (M::CHARCOAL, F::STEAM), AT_ONCE),
        // The cold spreads faster than the fire, or wood would go on burning inside, under water.
        Reaction::new((M::EMBER, M::CHARCOAL), (M::CHARCOAL, M::CHARCOAL), 0.15),
        Reaction::new((M::BURNING_GUNPOWDER, F::WATER), (M::GUNPOWDER, F::STEAM), AT_ONCE),
        Reaction::new((F::BURNING_OIL, F::WATER), (F::OIL, F::WATER), 0.03),
        Reaction::new((F::ACID, F::WATER), (F::WATER, F::WATER), 0.002),
        Reaction::new((F::LAVA, M::ICE), (F::LAVA, F::WATER), 0.05),
        Reaction::new((F::FIRE, M::ICE), (M::AIR, F::WATER), 0.02),
        Reaction::decay(F::FIRE, F::SMOKE, 0.016),
        // Less than a flame's chance to go out, so it makes tongues of fire and then dies.
        Reaction::new((F::FIRE, M::AIR), (F::FIRE, F::FIRE), 0.016),
    ];
    // Each source of heat, and its chances to light wood and oil.
    let heat: [(Substance, f32, f32); 5] = [
        (F::FIRE.into(), 0.15, AT_ONCE),
        (F::LAVA.into(), 0.05, AT_ONCE),
        (M::EMBER.into(), 0.05, AT_ONCE),
        (F::BURNING_OIL.into(), 0.05, AT_ONCE),
        (M::BURNING_GUNPOWDER.into(), AT_ONCE, AT_ONCE),
    ];
    for (heat, wood, oil) in heat {
        table.extend([
            Reaction::new((heat, M::WOOD), (heat, M::EMBER), wood),
            Reaction::new((heat, F::OIL), (heat, F::BURNING_OIL), oil),
            Reaction::new((heat, M::GUNPOWDER), (heat, M::BURNING_GUNPOWDER), AT_ONCE),
        ]);
    }
    // An ember burns away only where it meets air, so that a log shrinks from the outside.
    table.extend([
        Reaction::new((M::EMBER, M::AIR), (F::FIRE, F::FIRE), 0.016),
        Reaction::new((M::EMBER, F::FIRE), (F::FIRE, F::SMOKE), 0.016),
        // Oil burns away under its own flames, so even a film lasts until it has passed the fire on.
        Reaction::new((F::BURNING_OIL, F::FIRE), (F::FIRE, F::FIRE), 0.08),
        Reaction::decay(F::BURNING_OIL, F::FIRE, 0.002),
        Reaction::decay(M::BURNING_GUNPOWDER, F::FIRE, 0.04),
    ]);
    for burning in [M::EMBER.into(), F::BURNING_OIL.into(), Substance::from(M::BURNING_GUNPOWDER)] {
        table.push(Reaction::new((burning, M::AIR), (burning, F::FIRE), AT_ONCE));
    }
    let soluble = [
        M::DIRT,
        M::LOOSE_DIRT,
        M::ICE,
        M::BOUNCY,
        M::SAND,
        M::WOOD,
        M::CHARCOAL,
        M::STONE,
        M::GUNPOWDER,
        M::EMBER,
        M::BURNING_GUNPOWDER,
        M::ORE,
    ];
    for material in soluble {
        table.push(Reaction::new((F::ACID, material), (F::ACID, M::AIR), 0.03));
        table.push(Reaction::new((F::ACID, material), (F::SMOKE, M::AIR), 0.02));
    }
    table
}
