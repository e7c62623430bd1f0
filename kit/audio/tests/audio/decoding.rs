use twinpipe_audio::{Error, Sound};

use crate::rig::{Rig, assert_near, flat, jump, level_at};

const OGG: &[u8] = include_bytes!("../tones/tone.ogg");
const OGG_PAGES: &[u8] = include_bytes!("../tones/pages.ogg");
const MP3: &[u8] = include_bytes!("../tones/tone.mp3");
const HEADERLESS_MP3: &[u8] = include_bytes!("../tones/headerless.mp3");
const OPUS: &[u8] = include_bytes!("../tones/tone.opus");
const PCM: u16 = 1;
const FLOAT: u16 = 3;

fn wav(format: u16, channels: u16, bits: u16, rate: u32, data: &[u8]) -> Vec<u8> {
    let block = channels * bits / 8;
    let size = data.len() as u32;
    let parts: [&[u8]; 13] = [
        b"RIFF",
        &(size + 36).to_le_bytes(),
        b"WAVEfmt ",
        &16_u32.to_le_bytes(),
        &format.to_le_bytes(),
        &channels.to_le_bytes(),
        &rate.to_le_bytes(),
        &(rate * u32::from(block)).to_le_bytes(),
        &block.to_le_bytes(),
        &bits.to_le_bytes(),
        b"data",
        &size.to_le_bytes(),
        data,
    ];
    parts.concat()
}

fn heard(sound: &Sound) -> [f32; 2] {
    let mut rig = Rig::new();
    rig.audio.play(sound);
    rig.after(0.05)
}

#[test]
fn wav_is_read_at_every_depth() {
    let floats = [0.5_f32.to_le_bytes(), (-0.25_f32).to_le_bytes()].concat();
    let frames: [(u16, u16, &[u8]); 5] = [
        (PCM, 8, &[192, 96]),
        (PCM, 16, &[0, 64, 0, 224]),
        (PCM, 24, &[0, 0, 64, 0, 0, 224]),
        (PCM, 32, &[0, 0, 0, 64, 0, 0, 0, 224]),
        (FLOAT, 32, &floats),
    ];
    for (format, bits, frame) in frames {
        let sound = Sound::decode(wav(format, 2, bits, 22_050, &frame.repeat(2205))).unwrap();
        assert_eq!((sound.duration(), sound.bytes()), (0.1, 2205 * 8));
        assert_eq!(heard(&sound), [0.5, -0.25], "{bits} bits");
    }
    let mono = Sound::decode(wav(PCM, 1, 8, 8000, &[192; 800])).unwrap();
    assert_eq!(heard(&mono), [0.5, 0.5]);
}

#[test]
fn ogg_and_mp3_loop_without_a_gap() {
    for (bytes, seconds) in [(OGG, 0.25), (MP3, 0.25), (OGG_PAGES, 4.0)] {
        assert_eq!(Sound::decode(bytes).unwrap().duration(), seconds);
    }
    for bytes in [OGG, MP3] {
        let mut rig = Rig::new();
        rig.audio.play_music(Sound::decode(bytes).unwrap(), 0.0);
        let samples = rig.run(1.0);
        assert_near(level_at(&samples, 440.0), 0.5, 0.02);
        // The wave's own steepest step is 0.029.
        assert!(jump(&samples) < 0.05, "{}", jump(&samples));
    }
}

#[test]
fn an_mp3_with_no_header_keeps_all_its_frames() {
    assert_eq!(Sound::decode(HEADERLESS_MP3).unwrap().bytes(), 12 * 1152 * 8);
}

#[test]
fn each_bad_file_has_its_error() {
    let error = |bytes: &[u8]| Sound::decode(bytes).unwrap_err();
    assert_eq!(error(&[]), Error::Empty);
    assert_eq!(error(&wav(PCM, 1, 16, 8000, &[])), Error::Empty);
    assert_eq!(error(b"<html>Not found</html>"), Error::UnknownFormat);
    assert_eq!(error(OPUS), Error::Opus);
    assert_eq!(error(&wav(PCM, 6, 16, 8000, &[0; 120])), Error::Channels(6));
    assert_eq!(error(&wav(PCM, 1, 8, 9_000_000, &[0; 8])), Error::SampleRate(9_000_000));
    for whole in [&wav(PCM, 1, 16, 8000, &[0; 8000]), OGG, OGG_PAGES, MP3] {
        for kept in [whole.len() / 2, whole.len() * 9 / 10] {
            assert_eq!(error(&whole[..kept]), Error::Truncated, "{kept} of {}", whole.len());
        }
    }
}

#[test]
fn a_damaged_header_is_refused_or_plays() {
    for whole in [&wav(PCM, 2, 16, 8000, &[1; 400]), MP3] {
        for (index, byte) in (0..48).flat_map(|index| [(index, 0), (index, 255)]) {
            let mut bytes = whole.to_vec();
            bytes[index] = byte;
            if let Ok(sound) = Sound::decode(bytes) {
                assert!(heard(&sound).iter().all(|sample| sample.abs() <= 1.0));
            }
        }
    }
}

#[test]
fn a_sound_that_is_too_long_is_refused() {
    assert_eq!(Sound::from_fn(f32::INFINITY, |_| 0.0), Err(Error::TooLong));
    // Each of these 24 bytes is a frame of MPEG-2, and decodes to 4,608.
    let mut frame = [0; 24];
    frame[..4].copy_from_slice(&[0xff, 0xf3, 0x14, 0xc0]);
    assert_eq!(Sound::decode(frame.repeat(120_000)), Err(Error::TooLong));
}

#[test]
fn made_sounds_are_checked() {
    assert_eq!(Sound::from_fn(f32::NAN, |_| 0.0), Err(Error::Empty));
    assert_eq!(Sound::from_samples(0, [[0.0; 2]]), Err(Error::SampleRate(0)));
    assert_eq!(heard(&flat(f32::NAN)), [0.0; 2]);
}

#[test]
fn a_replaced_sound_is_heard_from_the_next_play() {
    let mut rig = Rig::new();
    let sound = flat(0.25);
    assert!(!sound.has_clones());
    rig.audio.play(&sound);
    assert!(sound.has_clones());
    sound.clone().replace(flat(0.5));
    sound.replace(sound.clone());
    assert_eq!(rig.after(0.1), [0.25; 2]);
    assert_eq!(heard(&sound), [0.5; 2]);
}
