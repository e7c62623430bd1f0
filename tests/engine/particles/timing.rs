//! When particles are born and die.

use twinpipe::limits::{MAX_PARTICLES, MAX_STEERED_PARTICLE_SECONDS};

use super::*;

/// Emitters that run at their capacity, with every kind of motion.
fn busy() -> [EmitterSettings; 3] {
    let free = GravityMotion { speed: Varied::new(50.0, 20.0), ..launched(0.0, [3.0, -20.0]) };
    let steered = GravityMotion {
        radial_acceleration: Varied::new(-200.0, 50.0),
        tangential_acceleration: Varied::new(20.0, 40.0),
        ..free
    };
    let circling = RadiusMotion {
        start_radius: Varied::new(80.0, 20.0),
        end_radius: Some(0.0.into()),
        degrees_per_second: Varied::new(90.0, 200.0),
    };
    [free.into(), steered.into(), circling.into()].map(|motion| EmitterSettings {
        motion,
        capacity: 150,
        rate: 5000.0,
        burst: 30,
        lifespan: Varied::new(0.7, 0.9),
        position_variance: vec2(5.0, 5.0),
        end_rotation: Some(Varied::new(0.0, 360.0)),
        ..Default::default()
    })
}

#[test]
fn the_state_is_the_same_however_time_is_cut() {
    let mut rng = fastrand::Rng::with_seed(5);
    for settings in busy() {
        // Multiples of a power of two add up exactly.
        let steps = Vec::from_iter((0..600).map(|_| rng.u32(0..300) as f32 / 4096.0));
        let mut emitter = Emitter::new(settings.clone()).unwrap();
        let mut total = 0.0;
        let mut most = 0;
        for (index, seconds) in steps.into_iter().enumerate() {
            emitter.advance(seconds, &Mat4::IDENTITY);
            total += seconds;
            most = most.max(emitter.live_count());
            if index % 20 == 0 {
                assert_eq!(particles(&emitter), particles(&after(settings.clone(), [total])));
            }
        }
        assert_eq!(most, 150);
    }
}

#[test]
fn common_frame_rates_agree_to_rounding() {
    let [free, _, circling] = busy();
    for settings in [free, circling] {
        let at =
            |rate: usize| positions(&after(settings.clone(), vec![1.0 / rate as f32; 3 * rate]));
        for found in [at(30), at(144)] {
            assert_eq!(found.len(), at(60).len());
            found.into_iter().zip(at(60)).for_each(|(a, b)| assert_near(a, b.into(), 1e-3));
        }
    }
}

#[test]
fn a_huge_step_lands_in_the_steady_state() {
    for settings in busy() {
        let emitter = after(settings, [f32::MAX, 1e9, f32::INFINITY, f32::NAN, -1.0, 0.1]);
        assert!((120..=150).contains(&emitter.live_count()), "{emitter:?}");
        assert!(positions(&emitter).iter().all(|place| place.length() < 500.0));
    }
}

#[test]
fn a_seed_decides_the_particles_and_a_restart_repeats_them() {
    let seeded = |seed| after(EmitterSettings { seed, ..Default::default() }, [0.5]);
    let mut emitter = seeded(1);
    let others = positions(&seeded(2));
    assert!(positions(&emitter).iter().all(|place| !others.contains(place)));
    emitter.prewarm(3.0);
    emitter.restart();
    assert_eq!(emitter.live_count(), 0);
    emitter.prewarm(0.5);
    assert_eq!(particles(&emitter), particles(&seeded(1)));
}

#[test]
fn it_emits_for_its_duration_and_then_finishes() {
    let mut emitter = after(EmitterSettings { duration: Some(0.5), ..Default::default() }, []);
    let mut step = |seconds| {
        let has_changed = !emitter.advance(seconds, &Mat4::IDENTITY).is_empty();
        (emitter.live_count(), emitter.is_emitting(), emitter.is_finished(), has_changed)
    };
    assert_eq!(step(0.25), (25, true, false, true));
    assert_eq!(step(0.0), (25, true, false, false));
    assert_eq!(step(0.5), (50, false, false, true));
    assert_eq!(step(0.5), (25, false, false, true));
    assert_eq!(step(0.5), (0, false, true, true));
    assert_eq!(step(0.5), (0, false, true, false));
}

#[test]
fn it_stops_starts_bursts_and_changes_rate() {
    let mut emitter = after(EmitterSettings { lifespan: 5.0.into(), ..Default::default() }, [1.0]);
    let mut count_after = |act: fn(&mut Emitter)| {
        act(&mut emitter);
        emitter.prewarm(0.5);
        particles(&emitter).len()
    };
    assert_eq!(count_after(Emitter::stop), 100);
    assert_eq!(count_after(|emitter| emitter.burst(7)), 107);
    assert_eq!(count_after(Emitter::start), 157);
    assert_eq!(count_after(|emitter| emitter.edit(|it| it.rate = 10.0).unwrap()), 162);
    assert_eq!(count_after(|emitter| emitter.edit(|it| it.capacity = 50).unwrap()), 50);
    assert_eq!(count_after(|emitter| emitter.burst(u32::MAX)), 50);
}

#[test]
fn a_full_emitter_ends_its_oldest() {
    let motion = launched(10.0, [0.0; 2]).into();
    let mut emitter = after(EmitterSettings { capacity: 2, motion, ..single() }, [1.0]);
    for _ in 0..2 {
        emitter.burst(1);
        emitter.prewarm(1.0);
    }
    assert_eq!(positions(&emitter), [vec2(20.0, 0.0), vec2(10.0, 0.0)]);
}

#[test]
fn a_long_life_outlasts_many_short_ones() {
    let motion = launched(10.0, [0.0; 2]).into();
    let mut emitter = after(EmitterSettings { motion, ..single() }, [0.5]);
    emitter.edit(|it| (it.rate, it.lifespan) = (320.0, 0.0625.into())).unwrap();
    (0..96).for_each(|_| emitter.prewarm(1.0 / 32.0));
    assert_eq!((positions(&emitter)[0], emitter.live_count()), (vec2(35.0, 0.0), 21));
}

#[test]
fn unusable_settings_are_refused_by_name() {
    let refusal = |spoil: fn(&mut EmitterSettings)| {
        let mut emitter = after(busy()[1].clone(), [0.1]);
        let message = emitter.edit(spoil).unwrap_err().to_string();
        assert_eq!(emitter.settings(), &busy()[1]);
        message
    };
    assert!(refusal(|it| it.rate = f32::NAN).contains("`rate`"));
    assert!(refusal(|it| it.duration = Some(-1.0)).contains("`duration`"));
    assert!(refusal(|it| it.start_size.variance = f32::INFINITY).contains("`start_size`"));
    assert!(refusal(|it| it.capacity = u32::MAX).contains(&MAX_PARTICLES.to_string()));
    assert!(refusal(|it| it.lifespan = 1e9.into()).contains("3600"));
    let costly = refusal(|it| (it.capacity, it.lifespan) = (1_000_000, 100.0.into()));
    assert!(costly.contains(&MAX_STEERED_PARTICLE_SECONDS.to_string()));
}

#[test]
fn an_emitter_with_no_room_life_or_time_shows_nothing() {
    let spoilers: [fn(&mut EmitterSettings); 3] =
        [|it| it.capacity = 0, |it| it.lifespan = 0.0.into(), |it| it.duration = Some(0.0)];
    for spoil in spoilers {
        let mut settings = EmitterSettings { rate: f32::INFINITY, ..Default::default() };
        spoil(&mut settings);
        assert_eq!(particles(&after(settings, [0.01, 0.5])), []);
    }
}
