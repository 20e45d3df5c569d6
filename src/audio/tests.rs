//! Measures what the mixer plays.

use std::collections::BTreeSet;

use strum::VariantArray;

use super::library::LIBRARY;
use super::limiter::CEILING;
use super::measure::*;
use super::mixer::{Mixer, Settings};
use super::song::Song;
use super::{Effect, Track, effects, song_player};
use crate::level::Zone;

const TICK: f64 = 1.0 / 60.0;

/// Plays all of `effects` on every tick.
fn barrage(mixer: &mut Mixer, effects: &[Effect], seconds: f64) -> Vec<f32> {
    let tick = |_| {
        effects.iter().for_each(|&effect| mixer.play(effect, 0.0));
        render(mixer, TICK)
    };
    (0..(seconds / TICK) as usize).flat_map(tick).collect()
}

#[test]
fn every_effect_sounds_at_once_and_ends() {
    for &effect in Effect::VARIANTS {
        let mut mixer = mixer(None);
        mixer.play(effect, 0.0);
        let samples = render(&mut mixer, 4.0);
        assert!(peak(&samples[..span(0.01)]) > 0.002, "{effect:?} is late");
        assert!((0.03..0.8).contains(&peak(&samples)), "{effect:?} peaks at {}", peak(&samples));
        assert_eq!(mixer.effects.voices.count(), 0, "{effect:?} goes on");
    }
}

#[test]
fn every_track_sounds_all_the_way_round_with_voices_to_spare() {
    // A low rate keeps this quick.
    const RATE: u32 = 4000;
    for track in Track::all() {
        let seconds = LIBRARY.songs[track.0].seconds;
        assert!((50.0..=90.0).contains(&seconds), "{track:?} lasts {seconds} s");
        let mut mixer = Mixer::new(RATE, Settings { track: Some(track), ..Settings::default() });
        let mut samples = vec![0.0; 2 * RATE as usize];
        for second in 0..=seconds as usize {
            for chunk in samples.chunks_mut(400) {
                mixer.fill(chunk);
                assert!(mixer.players[0].voices.count() < song_player::VOICE_CAP, "{track:?} at {second} s");
            }
            let (level, offset) = (loudness(&samples), samples.iter().sum::<f32>() / samples.len() as f32);
            assert!((-33.0..-15.0).contains(&level), "{track:?} is at {level} dB at {second} s");
            assert!(offset.abs() < 0.002, "{track:?} is off centre by {offset} at {second} s");
        }
    }
}

#[test]
fn no_loop_clicks_at_its_seam() {
    for track in Track::all() {
        assert_seamless(&render(&mut before_seam(track, 1.0), 2.0), span(1.0), track);
    }
}

/// Drums can hide a small click from the test above, so this one compares every sample.
#[test]
fn going_round_sounds_the_same_as_a_track_written_out_twice() {
    // Not a round number, so that no note falls on the edge between two blocks.
    const LEAD_IN: f64 = 0.400_13;
    for track in Track::all() {
        let Song { ref notes, seconds, step } = LIBRARY.songs[track.0];
        let again = notes.iter().map(|&(start, note)| (start + seconds, note));
        let twice =
            Song { notes: notes.iter().copied().chain(again).collect(), seconds: 2.0 * seconds, step };
        let mut straight = mixer(None);
        straight.players[0].start(Box::leak(Box::new(twice)), seconds - LEAD_IN);
        assert!(render(&mut straight, 0.8) == render(&mut before_seam(track, LEAD_IN), 0.8), "{track:?}");
    }
}

#[test]
fn everything_at_once_never_clips() {
    for track in Track::all() {
        let peak = peak(&barrage(&mut mixer(Some(track)), Effect::VARIANTS, 1.0));
        assert!((0.6..CEILING + 1e-5).contains(&peak), "{track:?} peaks at {peak}");
    }
}

#[test]
fn voices_are_capped_and_a_dense_scene_leaves_room_for_the_warning() {
    let most_voices = |mixer: &mut Mixer, effects| {
        let after_tick = |_| {
            barrage(mixer, effects, TICK);
            mixer.effects.voices.count()
        };
        (0..120).map(after_tick).max().unwrap()
    };
    assert_eq!(most_voices(&mut mixer(None), Effect::VARIANTS), effects::VOICE_CAP);

    let mut mixer = mixer(None);
    let ordinary = [&[Effect::EnemyDown, Effect::Item], &Effect::VARIANTS[Effect::Pop as usize..]].concat();
    assert_eq!(most_voices(&mut mixer, &ordinary), effects::ORDINARY_VOICE_CAP);
    let before = mixer.effects.voices.count();
    mixer.play(Effect::ShipHit, 0.0);
    assert!(mixer.effects.voices.count() > before);
}

#[test]
fn an_effect_on_every_tick_is_hardly_louder_than_five_a_second() {
    for effect in [Effect::Shot, Effect::EnemyDown, Effect::Graze, Effect::Pop] {
        let mut sparse = mixer(None);
        let beat = |_| [barrage(&mut sparse, &[effect], TICK), render(&mut sparse, 0.2 - TICK)].concat();
        let sparse: Vec<f32> = (0..10).flat_map(beat).collect();
        let rise = loudness(&barrage(&mut mixer(None), &[effect], 2.0)) - loudness(&sparse);
        assert!(rise < 3.0, "{effect:?} rises by {rise} dB");
    }
}

#[test]
fn each_volume_scales_only_its_own_sounds() {
    let level = |track: Option<Track>, music_volume, effects_volume| {
        let mut mixer = Mixer::new(RATE, Settings { track, music_volume, effects_volume, muffled: false });
        loudness(&barrage(&mut mixer, if track.is_some() { &[] } else { &[Effect::Bell] }, 0.5))
    };
    let title = Track::named("title");
    assert!((level(title, 1.0, 1.0) - level(title, 0.5, 0.0) - 12.04).abs() < 0.05);
    assert!((level(None, 1.0, 1.0) - level(None, 0.0, 0.5) - 12.04).abs() < 0.05);
    assert!(level(title, 0.0, 1.0) < -200.0 && level(None, 1.0, 0.0) < -200.0);
    assert_eq!(level(title, 7.0, 1.0), level(title, 1.0, 1.0));
    assert!(level(title, f32::NAN, 1.0) < -200.0);
}

#[test]
fn pan_moves_an_effect_and_bears_any_number() {
    let lean = |pan| {
        let mut mixer = mixer(None);
        mixer.play(Effect::Pop, pan);
        let samples = render(&mut mixer, 0.1);
        let side = |first: usize| loudness(&samples[first..].iter().copied().step_by(2).collect::<Vec<_>>());
        side(1) - side(0)
    };
    assert!(lean(-1.0) < -6.0 && lean(1.0) > 6.0);
    assert_eq!([lean(0.0), lean(f32::NAN), lean(f32::INFINITY)], [0.0, 0.0, lean(1.0)]);
}

#[test]
fn muffling_dulls_the_music() {
    let treble = |muffled| {
        let mut mixer = mixer(Track::named("twilight"));
        mixer.settings.muffled = muffled;
        loudness(&edges(&render(&mut mixer, 1.0)[span(0.5)..]))
    };
    assert!(treble(true) < treble(false) - 25.0);
}

#[test]
fn tracks_cross_fade_with_no_gap_or_click_however_fast_they_change() {
    let mut mixer = mixer(Track::named("title"));
    let mut samples = render(&mut mixer, 0.5);
    for track in ["ending", "abyss", "title", "ending"].map(|name| Track::named(name).unwrap()) {
        mixer.settings.track = Some(track);
        samples.extend(render(&mut mixer, 0.2));
    }
    samples.extend(render(&mut mixer, 1.5));
    assert!(samples[span(0.3)..].chunks(span(0.1)).all(|chunk| loudness(chunk) > -40.0));
    assert!(peak(&edges(&samples)) < 0.06, "{}", peak(&edges(&samples)));

    mixer.settings.track = None;
    assert!(loudness(&render(&mut mixer, 4.0)[span(3.5)..]) < -70.0);
}

#[test]
fn buffer_sizes_and_asking_for_the_same_track_change_nothing() {
    let whole = render(&mut mixer(Track::named("abyss_boss")), 0.5);
    let (mut mixer, mut pieces) = (mixer(None), vec![0.0; whole.len()]);
    for piece in pieces.chunks_mut(77) {
        mixer.settings.track = Track::named("abyss_boss");
        mixer.fill(piece);
    }
    assert!(pieces == whole);
}

#[test]
fn pitch_is_the_same_at_any_sample_rate() {
    for rate in [8000, 22_050, 44_100, 96_000, 192_000] {
        let mut mixer = Mixer::new(rate, Settings::default());
        mixer.play(Effect::MenuMove, 0.0);
        let mut frames = vec![[0.0; 2]; rate as usize * 8 / 100];
        mixer.fill(frames.as_flattened_mut());
        // A5 is 880 Hz, which is 44 cycles in the 50 ms after its bend.
        let steady = &frames[rate as usize * 3 / 100..];
        let cycles = steady.windows(2).filter(|pair| pair[0][0] < 0.0 && pair[1][0] >= 0.0).count();
        assert!((43..=45).contains(&cycles), "{cycles} cycles at {rate} Hz");
    }
}

#[test]
fn a_mistake_in_a_track_names_its_place() {
    let instruments = toml::from_str("flute = {}").unwrap();
    let mistake = |section: &str| {
        let head = "tempo = 100\nform = ['a']\nparts.lead.instrument = 'flute'\n[sections.a]\nchords = 'C'\n";
        Song::parse(&format!("{head}{section}"), &instruments).err().unwrap()
    };
    assert_eq!(mistake("lead = 'c4:15'"), "section a: lead: bar 1: 1 sixteenths are missing");
    assert_eq!(mistake("laed = 'c4:16'"), "section a: there is no part `laed`");
    assert_eq!(mistake("like = 'a'"), "section a: `like` goes round in a circle");
}

#[test]
fn every_track_is_that_of_a_zone_or_a_screen_and_none_is_missing() {
    let of_zones = Zone::all().flat_map(|zone| [&*zone.info().music, &zone.info().boss_music]);
    let wanted = BTreeSet::from_iter(of_zones.chain(["title", "ending"]));
    assert_eq!(wanted, Track::all().map(Track::name).collect());
}
