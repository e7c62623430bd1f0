//! From a file's bytes to samples. kira's own loader has no limit, and cannot say what went wrong.

use std::io::{Cursor, ErrorKind};

use symphonia::core::codecs::CodecParameters;
use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_OPUS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoderOptions};
use symphonia::core::errors::Error as Fault;
use symphonia::core::formats::well_known::FORMAT_ID_WAVE;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

use super::samples::{Samples, check_length, frame};
use crate::error::Error;

/// An MP3's stated length may be out by this, if it counts the packet that states it.
const MP3_PACKET_FRAMES: u64 = 1152;

pub(super) fn decode(bytes: &[u8]) -> Result<Samples, Error> {
    if bytes.is_empty() {
        return Err(Error::Empty);
    }
    // Counting needs no decoding, so a sound that is too long is refused before it takes memory.
    let count_and_decode = || Reader::open(bytes)?.decode(Reader::open(bytes)?.count_frames()?);
    // symphonia panics on some impossible headers.
    std::panic::catch_unwind(count_and_decode)
        .unwrap_or_else(|_| Err(Error::Damaged("the decoder gave up".into())))
}

/// The sound track of a file.
struct Reader<'a> {
    format: Box<dyn FormatReader + 'a>,
    track: u32,
    codec: AudioCodecParameters,
    /// The length that the file states.
    stated_frames: Option<u64>,
    /// Whether the file says which samples are its encoder's padding.
    is_trimmed: bool,
}

impl<'a> Reader<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let format = symphonia::default::get_probe()
            .probe(&Default::default(), stream, Default::default(), Default::default())
            .map_err(|fault| match fault {
                Fault::Unsupported(why) if why.contains("probe") => Error::UnknownFormat,
                fault => explain(fault),
            })?;
        let track = format.default_track(TrackType::Audio).ok_or(Error::Empty)?;
        let Some(CodecParameters::Audio(codec)) = track.codec_params.clone() else {
            return Err(Error::UnknownFormat);
        };
        if codec.codec == CODEC_ID_OPUS {
            return Err(Error::Opus);
        }
        if let Some(count @ 3..) = codec.channels.as_ref().map(|channels| channels.count()) {
            return Err(Error::Channels(count));
        }
        // symphonia guesses the length of an MP3 with no encoder's header, and would cut it there.
        let is_trimmed = codec.codec != CODEC_ID_MP3 || track.delay.is_some();
        let stated_frames = track.num_frames.filter(|_| is_trimmed);
        Ok(Self { track: track.id, codec, stated_frames, is_trimmed, format })
    }

    /// A WAV file that was written to a pipe states no length, and just ends.
    fn is_piped_wav(&self) -> bool {
        self.stated_frames.is_none() && self.format.format_info().format == FORMAT_ID_WAVE
    }

    fn next_packet(&mut self) -> Result<Option<Packet>, Error> {
        loop {
            match self.format.next_packet().map_err(explain) {
                Ok(Some(packet)) if packet.track_id != self.track => {}
                Err(Error::Truncated) if self.is_piped_wav() => return Ok(None),
                result => return result,
            }
        }
    }

    fn count_frames(mut self) -> Result<usize, Error> {
        let mut count = 0_u64;
        while let Some(packet) = self.next_packet()? {
            count = count.saturating_add(packet.block_dur().get());
            check_length(count)?;
        }
        Ok(count as usize)
    }

    fn decode(mut self, count: usize) -> Result<Samples, Error> {
        let options = AudioDecoderOptions::default().gapless(self.is_trimmed);
        let mut decoder = symphonia::default::get_codecs()
            .make_audio_decoder(&self.codec, &options)
            .map_err(explain)?;
        let mut frames = Vec::with_capacity(count);
        let mut planes: Vec<Vec<f32>> = Vec::new();
        while let Some(packet) = self.next_packet()? {
            decoder.decode(&packet).map_err(explain)?.copy_to_vecs_planar(&mut planes);
            let ([left @ right] | [left, right]) = planes.as_slice() else {
                return Err(Error::Channels(planes.len()));
            };
            check_length((frames.len() + left.len()) as u64)?;
            frames.extend(left.iter().zip(right).map(|(&left, &right)| frame(left, right)));
        }
        // MP3 has no mark for its end, so only its length shows that it was cut.
        let missing = self.stated_frames.unwrap_or(0).saturating_sub(frames.len() as u64);
        if self.codec.codec == CODEC_ID_MP3 && missing > MP3_PACKET_FRAMES {
            return Err(Error::Truncated);
        }
        Samples::new(self.codec.sample_rate.unwrap_or(0), frames)
    }
}

fn explain(fault: Fault) -> Error {
    match fault {
        Fault::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Error::Truncated,
        Fault::Unsupported(what) => Error::Unsupported(what.into()),
        Fault::ResetRequired => Error::Unsupported("several streams, one after another".into()),
        Fault::DecodeError(why) => Error::Damaged(why.into()),
        fault => Error::Damaged(fault.to_string()),
    }
}
