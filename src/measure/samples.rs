use std::time::Duration;

/// A gap between medians that is smaller than this is never called a difference.
const LEAST_GAP: f64 = 1.05;

/// One time for each measured frame, in milliseconds and in the order of the frames.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Samples(pub Vec<f64>);

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values
}

impl Samples {
    /// The time that this fraction of the frames stayed within; 0 if there are none.
    pub fn quantile(&self, fraction: f64) -> f64 {
        let sorted = sorted(self.0.iter().copied());
        let place = fraction.clamp(0.0, 1.0) * sorted.len().saturating_sub(1) as f64;
        let at = |index: f64| sorted.get(index as usize).copied().unwrap_or_default();
        at(place.floor()) + (at(place.ceil()) - at(place.floor())) * place.fract()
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
        let frames = self.0.len().min(other.0.len()) as f64;
        let wins = self.0.iter().zip(&other.0).filter(|(own, other)| own < other).count() as f64;
        let is_consistent = wins - 0.5 - frames / 2.0 >= 0.98 * frames.sqrt();
        is_consistent && other.median() > self.median() * LEAST_GAP
    }
}

impl FromIterator<Duration> for Samples {
    fn from_iter<I: IntoIterator<Item = Duration>>(times: I) -> Self {
        Self(times.into_iter().map(|time| time.as_secs_f64() * 1000.0).collect())
    }
}
