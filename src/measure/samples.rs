use std::time::Duration;

/// A gap between medians that is smaller than this is never called a difference.
const LEAST_GAP: f64 = 1.05;

/// One time for each measured frame, in milliseconds and in the order of the frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples(pub Vec<f64>);

/// Times that round to one microsecond are the same reading of a clock.
fn is_tie(a: &f64, b: &f64) -> bool {
    (a * 1000.0).round() == (b * 1000.0).round()
}

impl Samples {
    /// The time that this fraction of the frames stayed within; 0 if there are none.
    ///
    /// Equal times stand at the middle of their ranks. That finds times between the ticks of a
    /// coarse clock, such as a browser's: work of a third of a tick reads 1 in a third of its frames.
    pub fn quantile(&self, fraction: f64) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        let wanted = fraction.clamp(0.0, 1.0) * sorted.len().saturating_sub(1) as f64;
        let mut passed = 0;
        let mut below = None;
        for ties in sorted.chunk_by(is_tie) {
            let rank = passed as f64 + (ties.len() - 1) as f64 / 2.0;
            let time = ties[ties.len() / 2];
            if rank >= wanted {
                let between = |(low_rank, low_time): (f64, f64)| {
                    time - (time - low_time) * (rank - wanted) / (rank - low_rank)
                };
                return below.map_or(time, between);
            }
            passed += ties.len();
            below = Some((rank, time));
        }
        self.worst()
    }

    /// The longest time; 0 if there are none.
    pub fn worst(&self) -> f64 {
        self.0.iter().copied().fold(0.0, f64::max)
    }

    /// The middle time.
    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// The average, which unlike the median counts rare slow frames in full.
    pub fn mean(&self) -> f64 {
        self.0.iter().sum::<f64>() / self.0.len().max(1) as f64
    }

    /// Whether these times are lower than those of the same frames in `other`, beyond noise: by
    /// 5%, and in so many frames that a sign test gives chance at most 1 in 20.
    pub fn beats(&self, other: &Self) -> bool {
        let decided = self.0.iter().zip(&other.0).filter(|(own, other)| !is_tie(own, other));
        let frames = decided.clone().count() as f64;
        let wins = decided.filter(|(own, other)| own < other).count() as f64;
        let is_consistent = wins - 0.5 - frames / 2.0 >= 0.98 * frames.sqrt();
        is_consistent && other.median() > self.median() * LEAST_GAP
    }
}

impl FromIterator<Duration> for Samples {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        Self(times.into_iter().map(|time| time.as_secs_f64() * 1000.0).collect())
    }
}
