//! The window's input, as the scenes take it.

use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;
use wormcast_screen::{Event, Phase, Pointer};

/// A touchpad scrolls this many pixels for one notch of a wheel.
const NOTCH: f32 = 100.0;

#[derive(Default)]
pub struct Translator {
    mouse: [i32; 2],
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent) -> Option<Event> {
        Some(match *event {
            WindowEvent::KeyboardInput {
                event: KeyEvent { physical_key: PhysicalKey::Code(key), state, .. },
                is_synthetic: false,
                ..
            } => {
                // Both take their names from the W3C.
                let code = format!("{key:?}").parse().ok()?;
                if state.is_pressed() { Event::KeyDown(code) } else { Event::KeyUp(code) }
            }
            WindowEvent::CursorMoved { position, .. } => {
                self.mouse = position.into();
                Event::Pointer(Pointer::Mouse, Phase::Move, self.mouse)
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let pointer =
                    if button == MouseButton::Left { Pointer::Mouse } else { Pointer::OtherButton };
                Event::Pointer(
                    pointer,
                    if state.is_pressed() { Phase::Down } else { Phase::Up },
                    self.mouse,
                )
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                Event::Wheel(notches, self.mouse)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(by), .. } => {
                Event::Wheel(by.y as f32 / NOTCH, self.mouse)
            }
            WindowEvent::Touch(touch) => {
                let phase = match touch.phase {
                    TouchPhase::Started => Phase::Down,
                    TouchPhase::Moved => Phase::Move,
                    TouchPhase::Ended | TouchPhase::Cancelled => Phase::Up,
                };
                Event::Pointer(Pointer::Touch(touch.id), phase, touch.location.into())
            }
            WindowEvent::Focused(false) => Event::FocusLost,
            _ => return None,
        })
    }
}
