//! The plugin in apps of its own.

mod conventions;
mod drawing;
mod editing;
mod loading;
mod moving;
mod physics;
mod released;
mod steering;
mod support;
#[path = "../../../crates/wormcast-rapier/tests/physics/trial.rs"]
mod trial;
mod worms;

#[path = "../../examples/worms/rules.rs"]
mod rules;
#[path = "../../examples/worms/screen.rs"]
mod screen;

/// The manual's tests have no Bevy, so it quotes the example that is built and played here.
#[test]
fn the_manual_shows_the_first_example_as_it_is() {
    let (_heading, code) = include_str!("../../examples/blast.rs").split_once("\n\n").unwrap();
    assert!(include_str!("../../../docs/engines.md").contains(code));
}
