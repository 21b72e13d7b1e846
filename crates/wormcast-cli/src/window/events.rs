//! The window's input, as the scenes take it.

use winit::event::{Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::{ModifiersState, PhysicalKey};
use wormcast_screen::{App, Code, Event, Phase, Pointer};

/// A touchpad scrolls this many pixels for one notch of a wheel.
const NOTCH: f32 = 100.0;

/// Fingers on a Mac's touchpad that spread by this share are one notch.
const PINCH_NOTCH: f32 = 0.25;

#[derive(Default)]
pub struct Translator {
    mouse: [i32; 2],
    modifiers: ModifiersState,
}

impl Translator {
    pub fn translate(&mut self, event: &WindowEvent, app: &App) -> Vec<Event> {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(event, app),
            WindowEvent::Ime(Ime::Commit(text)) => text.chars().map(Event::Typed).collect(),
            WindowEvent::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers.state();
                Vec::new()
            }
            _ => self.pointer(event).into_iter().collect(),
        }
    }

    fn key(&self, event: &KeyEvent, app: &App) -> Vec<Event> {
        // Both take their names from the W3C, but for the key with a logo.
        let code = match event.physical_key {
            PhysicalKey::Code(key) => format!("{key:?}").replace("Super", "Meta").parse().ok(),
            PhysicalKey::Unidentified(_) => None,
        };
        let code = code.unwrap_or(Code::Unidentified);
        let letter = event.logical_key.to_text().and_then(|text| text.parse().ok());
        let code = app.key_for(code, letter);
        if !event.state.is_pressed() {
            vec![Event::KeyUp(code)]
        } else if (self.modifiers.control_key() || self.modifiers.super_key()) && letter.is_some() {
            Event::shortcut(code, letter, self.modifiers.shift_key()).into_iter().collect()
        } else {
            let typed = event.text.iter().flat_map(|text| text.chars()).map(Event::Typed);
            typed.chain([Event::KeyDown(code)]).collect()
        }
    }

    fn pointer(&mut self, event: &WindowEvent) -> Option<Event> {
        Some(match *event {
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => {
                Event::Wheel(delta as f32 / PINCH_NOTCH, self.mouse)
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
                    TouchPhase::Ended => Phase::Up,
                    TouchPhase::Cancelled => Phase::Cancel,
                };
                Event::Pointer(Pointer::Touch(touch.id), phase, touch.location.into())
            }
            WindowEvent::Focused(false) => Event::FocusLost,
            _ => return None,
        })
    }
}
