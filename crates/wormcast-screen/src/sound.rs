//! Sound effects, synthesised.

use oorandom::Rand32;

/// Samples per second.
pub const SAMPLE_RATE: u32 = 22_050;

/// A sound effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Sound {
    Gun,
    Boom,
    Launch,
    Throw,
    Zap,
    Hiss,
    Pop,
    Blast,
    Bounce,
    Dig,
    Jump,
    Rope,
    Hook,
    Hurt,
    Death,
    Spawn,
    PickUp,
    Click,
    Splash,
    Rumble,
}

impl Sound {
    /// Seconds, the pitch in hertz at the start and at the end, the share of noise, and loudness.
    fn recipe(self) -> (f32, [f32; 2], f32, f32) {
        match self {
            Self::Gun => (0.07, [900.0, 200.0], 0.85, 0.35),
            Self::Boom => (0.28, [600.0, 50.0], 0.9, 0.7),
            Self::Launch => (0.4, [120.0, 700.0], 0.9, 0.45),
            Self::Throw => (0.1, [220.0, 480.0], 0.4, 0.3),
            Self::Zap => (0.08, [1500.0, 700.0], 0.0, 0.12),
            Self::Hiss => (0.1, [1200.0, 900.0], 1.0, 0.14),
            Self::Pop => (0.22, [300.0, 50.0], 0.8, 0.5),
            Self::Blast => (0.8, [220.0, 22.0], 0.85, 0.9),
            Self::Bounce => (0.05, [330.0, 200.0], 0.1, 0.25),
            Self::Dig => (0.08, [260.0, 120.0], 1.0, 0.3),
            Self::Jump => (0.12, [200.0, 520.0], 0.0, 0.2),
            Self::Rope => (0.14, [500.0, 1400.0], 0.6, 0.2),
            Self::Hook => (0.05, [1700.0, 1300.0], 0.2, 0.2),
            Self::Hurt => (0.11, [620.0, 330.0], 0.1, 0.25),
            Self::Death => (0.7, [700.0, 60.0], 0.25, 0.5),
            Self::Spawn => (0.35, [180.0, 900.0], 0.0, 0.2),
            Self::PickUp => (0.2, [660.0, 1500.0], 0.0, 0.25),
            Self::Splash => (0.3, [1400.0, 400.0], 0.9, 0.35),
            Self::Rumble => (1.3, [60.0, 28.0], 0.9, 0.9),
            Self::Click => (0.035, [880.0, 880.0], 0.0, 0.15),
        }
    }

    /// Its samples, in mono, from -1 to 1: a gliding tone, and noise filtered to follow it.
    pub fn samples(self) -> Vec<f32> {
        const ATTACK_SAMPLES: f32 = 40.0;
        let (seconds, [from, to], noisiness, loudness) = self.recipe();
        let count = (seconds * SAMPLE_RATE as f32) as usize;
        let mut random = Rand32::new(self as u64);
        let mut phase = 0.0;
        let mut noise = 0.0;
        let samples = (0..count).map(|i| {
            let progress = i as f32 / count as f32;
            let step = from * libm::powf(to / from, progress) / SAMPLE_RATE as f32;
            phase = (phase + step) % 1.0;
            let triangle = 4.0 * (phase - 0.5_f32).abs() - 1.0;
            let openness = (step * 14.0).min(1.0);
            noise += (random.rand_float() * 2.0 - 1.0 - noise) * openness;
            let wave = triangle * (1.0 - noisiness) + noise / openness.sqrt() * noisiness;
            let envelope =
                (i as f32 / ATTACK_SAMPLES).min(1.0) * (1.0 - progress) * (1.0 - progress);
            wave.clamp(-1.0, 1.0) * envelope * loudness * 0.6
        });
        samples.collect()
    }
}

#[test]
fn a_sound_is_audible_and_has_no_click_at_either_end() {
    for sound in [Sound::Blast, Sound::Hiss, Sound::Click] {
        let samples = sound.samples();
        let peak = samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        assert!((0.03..=1.0).contains(&peak));
        assert!(samples[0] == 0.0 && samples[samples.len() - 1].abs() < 0.001);
    }
}
