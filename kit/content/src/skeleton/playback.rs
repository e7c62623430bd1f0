/// An animation, and how to play it. A bare name converts into one that plays as its file says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Playback<'a> {
    /// Its name.
    pub animation: &'a str,
    /// Each track plays one animation, over what the lower ones have made.
    pub track: u32,
    /// The seconds of the cross-fade from what its track played; `None` leaves that to the file.
    pub fade: Option<f32>,
    /// How many times it plays, with 0 for ever; `None` leaves that to the file.
    pub times: Option<u32>,
    /// How fast it plays: 1 is as it was made.
    pub speed: f32,
    /// How far its track covers the lower ones, from 0 to 1.
    pub weight: f32,
    /// The seconds that it has played. Giving this starts it again if it is playing.
    pub time: Option<f32>,
    /// The bone that it is confined to, with all that hangs from that.
    pub under: Option<&'a str>,
}

impl<'a> Playback<'a> {
    /// On track 0, as its file says.
    pub fn new(animation: &'a str) -> Self {
        let (fade, times, time, under) = Default::default();
        Self { animation, track: 0, fade, times, speed: 1.0, weight: 1.0, time, under }
    }

    twinpipe_core::builders! {
        track: u32 => track,
        fade: f32 => Some(fade),
        times: u32 => Some(times),
        speed: f32 => speed,
        weight: f32 => weight,
        time: f32 => Some(time),
        under: &'a str => Some(under),
    }

    pub(super) fn check(&self) -> Result<(), twinpipe_core::Error> {
        let Self { fade, speed, weight, time, .. } = *self;
        let numbers = [
            ("fade", fade.unwrap_or(0.0), f32::MAX),
            ("time", time.unwrap_or(0.0), f32::MAX),
            ("speed", speed, twinpipe_core::MAX_SPEED),
            ("weight", weight, 1.0),
        ];
        let Some((name, value, most)) =
            numbers.into_iter().find(|(_, it, most)| !(0.0..=*most).contains(it))
        else {
            return Ok(());
        };
        let rule = if most == f32::MAX {
            "finite and not negative".into()
        } else {
            format!("from 0 to {most}")
        };
        let why = format!("its {name} must be {rule}, but is {value}");
        Err(twinpipe_core::Error::Invalid { what: "playback", why })
    }
}

impl<'a> From<&'a str> for Playback<'a> {
    fn from(animation: &'a str) -> Self {
        Self::new(animation)
    }
}
